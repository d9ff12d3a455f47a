//! Several people in one town: their clocks, their events and their controllers.

use super::harness::*;
use crate::base::{from_ron, to_ron};

/// Two people's seats, and every input so far with what each has read.
struct TwoPeople {
    game: Game,
    journal: Vec<Input>,
    /// The founder's sentences, and Ann's.
    logs: [Vec<String>; 2],
}

impl TwoPeople {
    fn with_ann(game: Game) -> TwoPeople {
        let mut people = TwoPeople { game, journal: Vec::new(), logs: Default::default() };
        people.apply(Input::SetController(ANN, Controller::Person)).unwrap();
        people
    }

    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        for Delivery { seat, event } in self.game.apply(&input)? {
            if let Some(sentence) = text::sentence(&self.game.view(seat), &event) {
                self.logs[seat.index()].push(sentence.text);
            }
        }
        self.journal.push(input);
        Ok(())
    }

    #[track_caller]
    fn act(&mut self, seat: Seat, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.apply(Input::Act(seat, command)).unwrap();
        }
    }

    /// Whether the founder has read these words, and whether Ann has.
    fn who_read(&self, words: &str) -> [bool; 2] {
        self.logs.each_ref().map(|log| log.iter().any(|line| line.contains(words)))
    }

    fn view_text(&self, seat: Seat) -> String {
        to_ron(&self.game.view(seat)).unwrap()
    }
}

#[test]
fn two_people_play_one_day_each_with_their_own_messages_and_secrets() {
    let mut start = new_game(Small, 1);
    start.state[ANN].ghoul_hunger = Some(10);
    start.put_in_bag(ANN, "machete");
    let zone = start.put_in_desert(&[], 1, 0);
    let ann = start.me().name(ANN).to_string();
    let mut people = TwoPeople::with_ann(start.clone());

    // What one does alone, only that one reads. The gate is everybody's business.
    people.act(ME, [Draw, Use("water".into())]);
    assert_eq!(people.who_read("You draw a ration"), [true, false]);
    people.act(ANN, [Gate, Leave, Go(Dir::E), Search, Search]);
    assert_eq!(people.who_read(&format!("{ann} opened the gate")), [true, true]);
    assert_eq!(people.who_read("You find"), [false, true]);

    // Each knows their own bag, hunger and zone, and not the other's.
    for secret in ["machete", "ghoul:Some", "place:Desert"] {
        assert!(people.view_text(ANN).contains(secret) && !people.view_text(ME).contains(secret), "{secret}");
    }
    assert!(people.game.view(ANN).note(zone).is_some() && people.game.me().note(zone).is_none());
    assert!(!people.game.me().neighbour(ANN).is_inside);

    // Ann comes home with her news, and they quarrel. One event reads differently to each.
    people.act(ANN, [Go(Dir::W), Enter, Complain(ME)]);
    assert!(people.game.me().note(zone).is_some());
    assert_eq!(people.who_read(&format!("{ann} has complained of you")), [true, false]);
    people.act(ANN, [Use("tin".into()), Assault(ME)]);
    assert_eq!(people.who_read(&format!("{ann} sets about you")), [true, false]);
    assert_eq!(people.who_read("You set about You"), [false, true]);

    // The other thirty-eight have their day while the clock runs, and the night comes to both.
    assert!(people.game.state.living(|it| !it.is_person() && it.today.drawn > 0).is_empty());
    people.act(ME, [Sleep]);
    people.act(ANN, [Sleep]);
    people.apply(Input::Advance(Minutes(600))).unwrap();
    assert!(people.game.state.living(|it| !it.is_person() && it.today.drawn > 0).len() > 30);
    let night = people.game.clone().apply(&Input::Advance(Minutes(600))).unwrap();
    assert!([ME, ANN].iter().all(|&seat| events_for(seat, &night).contains(&Event::Night)));
    assert!(night.iter().all(|it| it.seat == ME || it.seat == ANN));
    people.apply(Input::Advance(Minutes(600))).unwrap();
    assert_eq!((people.game.me().day, people.game.view(ANN).day), (2, 2));
    assert_eq!([ME, ANN].map(|seat| people.game.view(seat).me.ghoul_hunger > Some(10)), [false, true]);

    // The journal alone gives the same day.
    for input in &people.journal {
        start.apply(&from_ron(&to_ron(input).unwrap()).unwrap()).unwrap();
    }
    assert_eq!(start.hash(), people.game.hash());
    assert_eq!(start.reloaded().hash(), people.game.hash());
}

#[test]
fn a_command_charges_its_own_seat_and_moves_nobody_else() {
    let mut people = TwoPeople::with_ann(new_game(Small, 1));
    let dawn = people.game.state.time;
    let others = |game: &Game| to_ron(&game.state.citizens[1..]).unwrap();
    let before = others(&people.game);
    people.act(ME, [Draw, Wait(Minutes(100))]);
    assert_eq!(people.game.me().me.busy_until - dawn, Minutes(105));
    assert_eq!(people.game.state.time, dawn);
    assert!(others(&people.game) == before);
}

#[test]
fn a_seat_that_has_run_ahead_to_the_attack_can_do_no_more_until_morning() {
    let mut people = TwoPeople::with_ann(still_town(Small));
    people.act(ME, [Wait(Minutes(2000))]);
    assert_eq!(people.apply(Input::Act(ME, Draw)), Err(Refusal::DayIsSpent));
    people.act(ANN, [Draw]);
    people.apply(Input::Advance(Minutes(60_000))).unwrap();
    assert_eq!(people.game.state.day, 2, "one advance passes one night at most");
    people.act(ME, [Draw]);
}

#[test]
fn a_solo_turn_is_an_act_and_then_an_advance() {
    let mut by_turns = new_game(Distant, 2);
    let mut by_halves = by_turns.clone();
    let mut player = GoodPlayer::new(Seed(2));
    while by_turns.state.day < 3 && by_turns.state[ME].is_alive() {
        let wanted = player.decide(&by_turns.me());
        let command = if check(&by_turns.me(), &wanted).is_ok() { wanted } else { Wait(Minutes(10)) };
        let events = by_turns.apply(&Input::Turn(ME, command.clone())).unwrap();
        let mut halves = by_halves.apply(&Input::Act(ME, command)).unwrap();
        let ahead = by_halves.state[ME].busy_until - by_halves.state.time;
        halves.extend(by_halves.apply(&Input::Advance(ahead)).unwrap());
        assert_eq!(events, halves);
    }
    assert_eq!(by_halves.state.commands, 2 * by_turns.state.commands);
    by_halves.state.commands = by_turns.state.commands;
    assert_eq!(by_halves.hash(), by_turns.hash());
}

#[test]
fn one_persons_sleep_does_not_bring_the_night_on_another_even_from_the_grave() {
    for is_dead in [false, true] {
        let mut people = TwoPeople::with_ann(still_town(Small));
        if is_dead {
            people.game.kill(ME);
        }
        people.apply(Input::Turn(ANN, Wait(Minutes(1)))).unwrap();
        people.apply(Input::Turn(ME, Sleep)).unwrap();
        assert_eq!((people.game.state.day, people.game.state.time), (1, people.game.state[ANN].busy_until));
        people.apply(Input::Turn(ANN, Sleep)).unwrap();
        assert_eq!(people.game.state.day, 2);
    }
}

#[test]
fn a_seat_passes_between_a_person_and_the_computer() {
    let mut game = new_game(Small, 1);
    assert_eq!(game.apply(&Input::Act(ANN, Draw)), Err(Refusal::NotAPerson));
    for input in [Input::Act(Seat(40), Draw), Input::SetController(Seat(200), Controller::Person)] {
        assert_eq!(game.apply(&input), Err(Refusal::NoSuch(Unknown::Seat)));
    }
    game.apply(&Input::SetController(ME, Controller::Computer)).unwrap();
    game.apply(&Input::SetController(ANN, Controller::Person)).unwrap();
    let mut game = game.reloaded();
    let deliveries = game.apply(&Input::Advance(Minutes(300))).unwrap();
    assert_eq!([ME, ANN].map(|seat| game.state[seat].today.drawn), [1, 0]);
    assert!(!deliveries.is_empty() && deliveries.iter().all(|it| it.seat == ANN));
    assert_eq!(game.view(ANN).neighbour(ME).controller, Controller::Computer);

    game.apply(&Input::SetController(ANN, Controller::Computer)).unwrap();
    game.apply(&Input::Advance(Minutes(60))).unwrap();
    assert_eq!(game.state[ANN].today.drawn, 1);
}

#[test]
fn of_two_people_who_take_the_last_plank_one_has_it() {
    let mut people = TwoPeople::with_ann(still_town(Small));
    people.game.put_in_bank("wood", 1);
    let take = Take("wood".into());
    assert!([ME, ANN].iter().all(|&seat| check(&people.game.view(seat), &take).is_ok()));
    people.act(ANN, [take.clone()]);
    assert_eq!(people.apply(Input::Act(ME, take)).unwrap_err().to_string(), "The bank lacks a plank.");
}

#[test]
fn only_those_in_the_same_place_see_an_assault_and_each_is_told_its_result() {
    let victim = Seat(3);
    let mut results = std::collections::BTreeSet::new();
    for luck in 0..10 {
        let mut people = TwoPeople::with_ann(still_town(Distant));
        people.game.state.random = Seed(luck).stream();
        let mut apart = TwoPeople::with_ann(people.game.clone());
        people.act(ME, [Assault(victim)]);
        let result = if people.game.state[victim].wounded { "wounded" } else { "unhurt" };
        assert_eq!(people.who_read(&format!("They are {result}")), [true, false]);
        assert_eq!(people.who_read(&format!("who is {result}")), [false, true]);
        results.insert(result);

        apart.game.put_in_desert(&[ANN], 1, 0);
        apart.act(ME, [Assault(victim)]);
        assert_eq!(apart.who_read(" about "), [true, false]);
    }
    assert_eq!(results.len(), 2);
}

#[test]
fn an_assault_with_no_ghoul_about_fails_only_when_tried_and_the_victim_knows() {
    let mut people = TwoPeople::with_ann(still_town(Small));
    assert_eq!(check(&people.game.me(), &Assault(ANN)), Ok(()));
    people.game.assert_assault_is_stopped(ME, ANN);
    people.act(ME, [Assault(ANN), Assault(BOB)]);
    assert_eq!(people.who_read("You raises a hand to you"), [false, true]);
    assert!([ANN, BOB].iter().all(|&seat| people.game.view(seat).neighbour(ME).complained_of));
}

#[test]
fn the_town_is_told_when_the_victims_of_assaults_have_someone_shunned() {
    let mut people = TwoPeople::with_ann(still_town(Small));
    for victim in (2..40).map(Seat) {
        if !people.game.me().is_shunned() {
            people.act(ME, [Assault(victim)]);
        }
    }
    assert_eq!(people.who_read("turned its back on"), [true, true]);
}

#[test]
fn each_person_has_their_own_friends_and_their_own_trust() {
    let mut people = TwoPeople::with_ann(new_game(Small, 1));
    let game = &mut people.game;
    game.state[ME].taken = 100;
    game.state[ANN].taken = 100;
    game.perform(BOB, Follow(Some(ANN)));
    let game = game.reloaded();
    assert_eq!([ME, ANN].map(|seat| game.friends_of(seat).len()), [0, 1]);
    assert_eq!([ME, ANN].map(|seat| game.view(seat).trusted_by), [Some(0), Some(1)]);
}
