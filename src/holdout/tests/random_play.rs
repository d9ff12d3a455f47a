//! What holds whatever is commanded.

use super::harness::*;
use crate::base::Random;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Often one that makes no sense, and sometimes one that names nothing real.
pub fn any_command(view: View, random: &mut Random) -> Command {
    let holdout = &view.data.holdout;
    let all: Vec<&str> = holdout.supplies.iter().map(|(_, it)| it.id.as_str()).chain(["nothing"]).collect();
    let heaps = [&view.me.bag, &view.me.chest].into_iter().chain(view.at_hand());
    let near: Vec<&str> =
        heaps.flat_map(|heap| heap.lines(view.data)).map(|(it, _)| it.id.as_str()).collect();
    let choices = if near.is_empty() || random.percent(25.0) { all } else { near };
    let thing = random.pick(&choices).unwrap().to_string();
    let sites: Vec<&str> = view.sites().map(|(it, _)| it.id.as_str()).chain(["nowhere"]).collect();
    let site = random.pick(&sites).unwrap().to_string();
    let (dir, seat) = (Dir::N.turned(random.between(0, 7)), Seat(random.below(42) as u8));
    let (yes, number) = (random.percent(50.0), random.below(256) as u8);
    let calls = [
        Call::Propose(site.clone()),
        Call::Ration(yes),
        Call::Rescue(if yes { ME } else { seat }),
        Call::Accuse(seat),
        Call::Expedition,
        Call::Answer(number.into(), yes),
    ];
    let with_thing = [Use, Give, Take, Stow, Fetch, Convert].map(|command| command(thing.clone()));
    let with_seat = [Steal, Complain, Assault, Devour, Cure].map(|command| command(seat));
    let plain = [Leave, Enter, Draw, Upgrade, Scan, Gate, Rain, Search, Fight, Camp, Explore, Knack];
    let others = [Step(dir), Go(dir), Flee(dir), Wait(number.into()), Build(site, number), Watch(yes)];
    let social = [Vote([Office::Guide, Office::Shaman][usize::from(yes)], seat), Follow(yes.then_some(seat))];
    let commands = [&with_thing[..], &with_seat, &plain, &others, &social, &calls.map(Post)].concat();
    random.pick(&commands).unwrap().clone()
}

pub fn assert_nothing_is_lost(game: &Game) {
    assert_eq!(in_existence(&mut game.clone()), game.state.made - game.state.used);
}

fn in_existence(game: &mut Game) -> u32 {
    game.state.town.well + game.state.heaps_mut().map(|heap| heap.len() as u32).sum::<u32>()
}

fn all_water(game: &mut Game) -> u32 {
    game.state.town.well + u32::from(game.anywhere("water"))
}

fn reloaded(game: &Game) -> Game {
    let saved = ron::to_string(game.state()).unwrap();
    Game::resume(GameData::built_in(), ron::from_str(&saved).unwrap()).unwrap()
}

fn begin(seed: u64, kind: usize, profession: usize) -> Game {
    let charter = Charter::usual(Kind::ALL[kind], Seed(seed));
    Game::begin(GameData::built_in(), &arrival(charter, Profession::ALL.get(profession).copied()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_is_lost_a_refusal_changes_nothing_and_neither_does_reloading(
        seed: u64,
        kind in 0..3_usize,
        profession in 0..7_usize,
    ) {
        let mut game = begin(seed, kind, profession);
        let (mut twin, mut random) = (game.clone(), Seed(seed).part("commands").stream());
        // Sensible commands between the wild ones keep the player alive, and take them out into the desert.
        let mut steward = Steward::new(Seed(seed));
        for _ in 0..300 {
            let command = match game.me() {
                view if view.me.death.is_some() && random.percent(50.0) => Sleep,
                view if view.me.death.is_none() && random.percent(55.0) => steward.decide(view),
                view => any_command(view, &mut random),
            };
            let foreseen = game.me().refusal(&command);
            let before = foreseen.is_some().then(|| game.hash());
            let outcome = game.apply(ME, &command);
            if let Err(refusal) = &outcome {
                prop_assert!(game.me().is_over() || Some(refusal) == foreseen.as_ref());
                prop_assert!(refusal.to_string().ends_with('.') && game.events.is_empty());
                prop_assert!(before.is_none_or(|it| it == game.hash()), "{command:?} changed something");
            }
            prop_assert_eq!(in_existence(&mut game), game.state.made - game.state.used, "{:?}", command);
            prop_assert!(game.state.citizens.iter().all(|it| it.bag.len() <= game.rules().bag));
            if random.percent(4.0) {
                twin = reloaded(&twin);
            }
            prop_assert_eq!(twin.apply(ME, &command), outcome);
            if game.me().is_over() {
                break;
            }
        }
        prop_assert_eq!(twin.hash(), game.hash());
    }

    #[test]
    fn water_changes_only_by_drinking_finding_digging_and_rain(seed: u64, kind in 0..3_usize) {
        let (mut game, mut random) = (begin(seed, kind, 6), Seed(seed).part("commands").stream());
        game.apply(ME, &Wait(600)).unwrap();
        for _ in 0..1500 {
            let seat = Seat(random.below(40) as u8);
            let (command, before) = (any_command(game.view(seat), &mut random), all_water(&mut game));
            let drinkers = |game: &Game| game.state.citizens.iter().filter(|it| it.today.drank).count() as i64;
            let had_drunk = drinkers(&game);
            let is_done = game.perform(seat, &command).is_ok();
            let change = i64::from(all_water(&mut game)) - i64::from(before);
            let allowed = match &command {
                Use(id) if is_done && id == "water" => [-1, -1],
                // Followers drink on the march.
                Go(_) | Flee(_) | Step(_) if is_done => [had_drunk - drinkers(&game); 2],
                Search if is_done => [0, 1],
                Rain if is_done => [0, game.rules().called_rain.1.into()],
                Build(id, _) if is_done => [0, game.data.holdout.constructions[game.site(id).unwrap()].water.into()],
                _ => [0, 0],
            };
            prop_assert!(allowed.contains(&change), "{command:?} changed the water by {change}");
            prop_assert_eq!(in_existence(&mut game), game.state.made - game.state.used);
        }
    }
}
