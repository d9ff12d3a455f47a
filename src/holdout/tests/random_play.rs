//! What holds whatever is commanded.

use super::harness::*;
use super::knowledge::change_secrets;
use crate::base::{Random, to_ron};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Often one that makes no sense, and sometimes one that names nothing real.
pub fn any_command(view: &SeatView, random: &mut Random) -> Command {
    let all: Vec<&str> =
        view.data.holdout.supplies.iter().map(|(_, it)| it.id.as_str()).chain(["nothing"]).collect();
    let in_reach = [&view.me.bag, &view.me.chest].into_iter().chain(&view.at_hand);
    let near: Vec<&str> =
        in_reach.flat_map(|it| it.stacks(&view.data)).map(|(it, _)| it.id.as_str()).collect();
    let supplies = if near.is_empty() || random.percent(25.0) { all } else { near };
    let supply = random.pick(&supplies).unwrap().to_string();
    let sites: Vec<&str> = view.sites().map(|(it, _)| it.id.as_str()).chain(["nowhere"]).collect();
    let site = random.pick(&sites).unwrap().to_string();
    let dir = Dir::N.turned(random.between(0, 7));
    let seat = Seat(random.below(42) as u8);
    let office = *random.pick(&Office::ALL).unwrap();
    let yes = random.percent(50.0);
    let number = random.below(256) as u8;
    let calls = [
        Call::Propose(site.clone()),
        Call::Ration(yes),
        Call::Rescue(if yes { view.seat } else { seat }),
        Call::Accuse(seat),
        Call::Expedition,
        Call::Muster,
        Call::AllHands,
        Call::Answer(number.into(), yes),
    ];
    let with_supply = [Use, Give, Take, Stow, Fetch, Convert].map(|command| command(supply.clone()));
    let with_seat =
        [Steal, Complain, Assault, Devour, Cure, Offer, Poison, Frame].map(|command| command(seat));
    let plain = [Leave, Enter, Draw, Upgrade, Scan, Gate, Rain, Search, Fight, Camp, Explore, Knack];
    let others =
        [Step(dir), Go(dir), Flee(dir), Wait(Minutes(number.into())), Build(site, number), Watch(yes)];
    let social = [Vote(office, seat), Follow(yes.then_some(seat))];
    let holdout = &view.data.holdout;
    let recipes: Vec<&str> =
        holdout.recipes.iter().map(|(_, it)| it.id.as_str()).chain(["nothing"]).collect();
    let skills: Vec<&str> = holdout.skills.iter().map(|(_, it)| it.id.as_str()).chain(["nothing"]).collect();
    let skill = random.pick(&skills).unwrap().to_string();
    let choices = [
        Choose(number % 5),
        Answer(number % 5),
        OddJob(random.pick(&view.town.affairs.odd_jobs).cloned().unwrap_or_default(), number % 3),
        Cast(number % 5),
        Argue(number % 5),
        Back(random.pick(&sites).unwrap().to_string()),
        Craft(random.pick(&recipes).unwrap().to_string()),
        Learn(skill.clone()),
        Perform(skill),
        Guard(*random.pick(&Side::ALL).unwrap()),
        Order(*random.pick(&WatchOrder::ALL).unwrap()),
    ];
    let commands =
        [&with_supply[..], &with_seat, &plain, &others, &social, &choices, &calls.map(Post)].concat();
    random.pick(&commands).unwrap().clone()
}

#[track_caller]
pub fn assert_nothing_is_lost(game: &Game) {
    let mut state = game.state.clone();
    let supplies: usize = state.inventories_mut().map(|inventory| inventory.len()).sum();
    assert_eq!(state.town.well + supplies as u32, state.items_made - state.items_used);
}

fn all_water(game: &mut Game) -> i64 {
    i64::from(game.state.town.well) + i64::from(game.count_everywhere("water"))
}

/// `profession` is an index, and past the last means none.
fn begin(seed: u64, kind: usize, profession: usize) -> Game {
    let charter = Charter::usual(Kind::ALL[kind], Seed(seed));
    Game::begin(GameData::built_in(), &arrival(charter, Profession::ALL.get(profession).copied()))
}

/// What a guest would say of a command: it has only a copy of its view, of a town whose secrets may be anything.
fn guests_verdict(game: &Game, seat: Seat, command: &Command) -> Result<(), Refusal> {
    let mut other_town = game.clone();
    change_secrets(&mut other_town, seat);
    let sent = to_ron(&other_town.view(seat)).unwrap();
    check(&SeatView::from_ron(game.data.clone(), &sent), command)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    /// The rules fail if they are asked to spend or take what is not there. So the guest's verdict can agree with the
    /// outcome only if `check` is strict enough, and needs no secret.
    #[test]
    #[ignore = "long"]
    fn a_guest_foresees_each_refusal_nothing_is_lost_and_reloading_changes_nothing(
        seed: u64,
        kind in 0..3_usize,
        profession in 0..7_usize,
    ) {
        let mut game = begin(seed, kind, profession);
        game.apply(&Input::SetController(ANN, Controller::Person)).unwrap();
        let mut twin = game.clone();
        let mut random = Seed(seed).part("commands").stream();
        // Sensible commands between the wild ones keep the people alive, and take them out into the desert.
        let mut players = [0, 1].map(|it| GoodPlayer::new(Seed(seed ^ it)));
        for _ in 0..400 {
            let seat = Seat(random.below(2) as u8);
            let view = game.view(seat);
            let command = if !view.me.is_alive() && random.percent(50.0) {
                Sleep
            } else if view.me.is_alive() && random.percent(55.0) {
                players[seat.index()].decide(&view)
            } else {
                any_command(&view, &mut random)
            };
            let (carried, size) = (view.me.bag.len(), view.bag_size());
            let foreseen = guests_verdict(&game, seat, &command);
            let before = foreseen.is_err().then(|| game.hash());
            let input = Input::Turn(seat, command);
            let outcome = game.apply(&input);
            prop_assert_eq!(outcome.as_ref().err(), foreseen.as_ref().err(), "{:?}", input);
            if let Err(refusal) = &outcome {
                prop_assert!(refusal.to_string().ends_with('.'));
                prop_assert_eq!(before, Some(game.hash()), "{:?} changed something", input);
            }
            assert_nothing_is_lost(&game);
            // A bag that has lost its rucksack may be too full, but cannot then grow.
            prop_assert!(game.state[seat].bag.len() <= carried.max(size).max(game.view(seat).bag_size()));
            if random.percent(4.0) {
                twin = twin.reloaded();
            }
            prop_assert_eq!(twin.apply(&input), outcome);
            if game.state.is_over() {
                break;
            }
        }
        prop_assert_eq!(twin.hash(), game.hash());
    }

    #[test]
    fn water_changes_only_by_drinking_finding_digging_and_rain(seed: u64, kind in 0..3_usize) {
        let mut game = begin(seed, kind, Profession::ALL.len());
        let mut random = Seed(seed).part("commands").stream();
        let drinkers = |game: &Game| game.state.citizens.iter().filter(|it| it.today.drank).count() as i64;
        game.turn(Wait(Minutes(600)));
        for _ in 0..1500 {
            let seat = Seat(random.below(40) as u8);
            let command = any_command(&game.view(seat), &mut random);
            let water_before = all_water(&mut game);
            let drinkers_before = drinkers(&game);
            let is_done = game.try_perform(seat, &command).is_ok();
            let change = all_water(&mut game) - water_before;
            let constructions = &game.data.holdout.constructions;
            let allowed = match &command {
                // These do what their data says, and the count below covers them.
                Choose(_) | Answer(_) | OddJob(..) | Cast(_) | Craft(_) | Perform(_) if is_done => [change; 2],
                Use(id) if is_done && id == "water" => [-1, -1],
                // Followers drink on the march.
                Go(_) | Flee(_) | Step(_) if is_done => [drinkers_before - drinkers(&game); 2],
                Search if is_done => [0, 1],
                Rain if is_done => [0, game.rules().called_rain.rations.into()],
                Build(id, _) if is_done => [0, constructions[constructions.find(id).unwrap()].water.into()],
                _ => [0, 0],
            };
            prop_assert!(allowed.contains(&change), "{command:?} changed the water by {change}");
        }
        assert_nothing_is_lost(&game);
    }
}
