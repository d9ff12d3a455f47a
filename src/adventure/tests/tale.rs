//! The tale, the next step, the people who have names, and the epilogue.

use super::harness::{Trial, seeds, world};
use super::laboratory::said;
use super::wilderness::occupants;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::Context;
use crate::adventure::population::uniques::Fate;
use crate::adventure::powers::Cause;
use crate::adventure::tale::next::{self, Goal};
use crate::adventure::tale::{self, Story, gossip};
use crate::adventure::town::townsfolk;
use crate::adventure::{ActorId, Beginning, Command, Game, HERO, Pin, TaleView, Talk, Wizard, allies, war};
use crate::base::Dir;
use crate::campaign::{Odds, Relief};
use crate::data::{GameData, Inhabitants, Prompt};
use crate::world::{Landmark, Place, PlaceId};

impl Trial {
    /// Calls the rules directly, and lets the tale take notice as it does after a command.
    pub fn bring_about(&mut self, rules: impl FnOnce(&mut Context)) -> String {
        said(&self.act(|cx| {
            rules(cx);
            tale::follow(cx);
        }))
    }

    fn slay(&mut self, id: ActorId) -> String {
        self.bring_about(|cx| {
            damage::damage(cx, &Cause::by(cx.read(), HERO, Source::Wizard), id, None, i32::MAX)
        })
    }

    fn slay_keeper_of(&mut self, dungeon: &str) -> String {
        let data = self.world.data.clone();
        self.delve(dungeon, data.dungeons[data.dungeons.find(dungeon).unwrap()].depths.max);
        self.slay(self.find(|it| self.species_of(it).keeps.is_some()).unwrap())
    }

    fn told(&self) -> Vec<&str> {
        self.game.state.story.told.iter().map(String::as_str).collect()
    }

    fn goal(&self) -> Goal {
        TaleView::of(self.view()).next_step().goal
    }

    /// Opens a conversation with one of a species.
    #[track_caller]
    pub fn speak_to(&mut self, species: &str) {
        let pos = self.pos_of(self.find(|it| self.species_of(it).id == species).expect(species));
        self.apply(Command::Talk(pos)).unwrap();
    }

    fn speech(&self) -> String {
        Talk::open(self.view()).unwrap().speech.lines.join(" ")
    }

    /// Lets days pass, with the hero at home, until a siege is laid.
    pub fn await_siege(&mut self) -> PlaceId {
        for _ in 0..30 {
            if let Some(siege) = self.game.state.campaign.sieges().first() {
                return siege.place;
            }
            self.wizard(Wizard::Days(1));
        }
        panic!("no siege in 30 days");
    }

    /// The same, until a place has fallen.
    pub fn await_fall(&mut self) -> PlaceId {
        for _ in 0..75 {
            self.wizard(Wizard::Days(1));
            if let Some(place) = self.world.places.iter().find(|it| self.game.state.campaign.holds(it.id)) {
                return place.id;
            }
        }
        panic!("nothing fell in 75 days");
    }

    fn epilogue(&self) -> Vec<String> {
        TaleView::of(self.view()).epilogue().unwrap().sentences()
    }
}

/// A hero in the square of the first place that has such a person.
fn beside(species: &str) -> Trial {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    for place in world.places.iter().filter(|place| !place.inhabitants.is_fallen()) {
        trial.goto(place.layout.meeting_point);
        if let Some(id) = trial.find(|it| trial.species_of(it).id == species && place.rect.contains(it.pos()))
        {
            trial.stand_on(trial.pos_of(id).step(Dir::S));
            trial.speak_to(species);
            return trial;
        }
    }
    panic!("no place has a {species}");
}

/// All that the people behind a place's doors have on their minds today.
fn talk_in(trial: &Trial, place: &Place) -> String {
    place.rect.grids().take(60).filter_map(|pos| gossip::saying(trial.game.read(), place, pos)).collect()
}

#[test]
fn the_reeve_is_in_sight_and_gives_her_charge_before_the_first_command_without_blocking_it() {
    for seed in seeds(8) {
        let world = world(seed);
        let class = world.data.classes.find("warrior").unwrap();
        let people = world.data.peoples.find("marcher").unwrap();
        let beginning = Beginning { world: world.spec, name: "Ada".into(), class, people, wizard: false };
        let (mut game, events) = Game::begin_in(world, &beginning);
        let welcome = said(&game.view().narrator().narrate(events));
        assert!(["Hester Quill", "King Nobody", "Ada"].iter().all(|it| welcome.contains(it)), "{welcome}");
        assert!(game.view().creatures().any(|it| it.name() == "Hester Quill, reeve"), "seed {seed}");
        assert!(!Talk::is_open(game.view()));
        game.apply(&Command::Descend).unwrap();
    }
}

#[test]
fn the_keepers_tell_three_acts_in_order_and_each_passage_once() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let data = trial.world.data.clone();
    for (_, dungeon) in data.dungeons.iter() {
        trial.delve(&dungeon.id, dungeon.depths.min);
        trial = trial.copy();
        let before = trial.told().len();
        trial.slay_keeper_of(&dungeon.id);
        assert!(trial.told().len() > before, "{} has no passage", dungeon.id);
    }
    let is_of_the_dungeons = |when: &Prompt| {
        matches!(when, Prompt::Start | Prompt::Enters(_) | Prompt::Slays(_) | Prompt::Depth(_))
    };
    let mut expected: Vec<&str> = data
        .passages
        .iter()
        .filter(|(_, it)| is_of_the_dungeons(&it.when))
        .map(|(_, it)| it.id.as_str())
        .collect();
    let mut told = trial.told();
    let acts: Vec<u8> = told.iter().map(|id| data.passages[data.passages.find(id).unwrap()].act).collect();
    assert!(acts.is_sorted() && acts.last() == Some(&3), "{acts:?}");
    expected.sort();
    told.sort();
    assert_eq!(told, expected);
    assert!(trial.epilogue()[0].contains("Tester"));
    assert!(trial.epilogue()[1].contains("13 keepers, from The Old Reeve"), "{}", trial.epilogue()[1]);
}

#[test]
fn the_captain_of_a_taken_place_has_last_words_and_winning_it_brings_a_letter() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    let place = world.places.iter().find(|it| it.inhabitants == Inhabitants::Monsters).unwrap();
    trial.set_time(12, 0);
    trial.goto(place.layout.meeting_point);
    let chief = trial.find(|it| it.title().is_some()).unwrap();
    trial.stand_on(trial.pos_of(chief).step(Dir::S));
    trial.slay(chief);
    while let Some(&holder) = occupants(&trial, place).first() {
        trial.slay(holder);
    }
    assert_eq!(trial.told(), ["charge", "captain_pay", "first_won"]);
}

#[test]
fn a_game_from_before_the_tale_gets_one_letter_and_nothing_of_keepers_already_dead() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    trial.slay_keeper_of("barrow");
    trial.game.state.story = Story::default();
    assert!(said(&trial.apply(Command::Wait).unwrap()).contains("Hester Quill"));
    trial.delve("barrow", 2);
    assert_eq!(trial.told(), ["summons"]);
}

#[test]
fn the_next_step_suits_every_level_and_leads_to_a_way_in() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let mut deepest = 0;
    for level in 1..=50 {
        trial.wizard(Wizard::Level(level));
        let step = TaleView::of(trial.view()).next_step();
        let (mouth, depth) = match step.goal {
            Goal::Explore { mouth, depth } => (mouth, depth),
            Goal::Slay { mouth, .. } => (mouth, world.dungeon(mouth).depths.max),
            other => panic!("{other:?} at level {level}"),
        };
        let suited = next::suited_depth(trial.game.read());
        assert!(depth <= suited + 1 && depth + 8 >= suited.min(60) && depth >= deepest, "{depth} at {level}");
        assert!(step.pos == world.mouth(mouth).pos || step.pos == world.home().layout.meeting_point);
        deepest = depth;
    }
    let Goal::Slay { keeper, .. } = trial.goal() else { panic!("{:?}", trial.goal()) };
    trial.game.state.uniques.insert(world.data.species[keeper].id.clone(), Fate::Slain);
    assert!(trial.view().narrator().goal(trial.goal()).contains("King Nobody"));
}

#[test]
fn the_next_step_follows_what_the_hero_does() {
    let mut mage = Trial::begin(world(1), "mage", true);
    assert_eq!(mage.goal(), Goal::BuyBook);
    mage.follow(TaleView::of(mage.view()).journey().unwrap().walk(mage.view()).unwrap());
    mage.choose("Buy");
    assert!(matches!(mage.goal(), Goal::Explore { depth: 2, .. }), "{:?}", mage.goal());

    let mut trial = Trial::lively(1);
    trial.toughen();
    trial.wizard(Wizard::Level(5));
    assert!(trial.view().narrator().goal(trial.goal()).contains("The Old Reeve,"));
    trial.slay_keeper_of("barrow");
    assert!(trial.view().narrator().goal(trial.goal()).contains("Rootgallow"));
    trial.wizard(Wizard::Level(9));
    trial.delve("mine", 14);
    assert!(!matches!(trial.goal(), Goal::Climb { .. }));
    trial.delve("sunken", 18);
    assert_eq!(trial.goal(), Goal::Climb { depth: 9 });
}

#[test]
fn a_siege_is_the_next_step_only_for_a_hero_who_is_needed_and_is_a_match_for_it() {
    let mut trial = Trial::lively(1);
    let place = trial.await_siege();
    let mut goal_with = |level, odds| {
        let siege = &mut trial.game.state.news.sieges[0];
        (siege.level, siege.odds) = (level, odds);
        trial.goal()
    };
    assert_eq!(goal_with(1, Odds::WillFall), Goal::Relieve(place));
    assert_ne!(goal_with(9, Odds::WillFall), Goal::Relieve(place));
    assert_ne!(goal_with(1, Odds::WillHold), Goal::Relieve(place));
}

#[test]
fn every_living_place_has_named_people_who_keep_their_names_and_are_never_doubled() {
    for seed in seeds(2) {
        let mut trial = Trial::lively(seed);
        trial.toughen();
        let world = trial.world.clone();
        let mut names_in = |place: &Place| {
            trial = trial.copy();
            trial.goto(place.layout.meeting_point);
            let here = trial.living().filter(|it| place.rect.contains(it.pos()));
            here.filter_map(|it| townsfolk::title_of(&world.data, it)).collect::<Vec<_>>()
        };
        let first: Vec<_> = world.places.iter().map(&mut names_in).collect();
        for (place, names) in world.places.iter().zip(first) {
            assert_eq!((2..=5).contains(&names.len()), !place.inhabitants.is_fallen(), "{names:?}");
            let mut again = names_in(place);
            let mut names = names;
            again.sort();
            names.sort();
            assert_eq!(again, names);
        }
    }
}

#[test]
fn a_rumour_becomes_a_pin_that_comes_off_when_the_place_is_found() {
    let mut trial = Trial::peaceful(1);
    let beside = trial.pos().step(Dir::S);
    for _ in 0..12 {
        trial.keep_only(|_| false);
        trial.spawn("elder", beside);
        trial.apply(Command::Talk(beside)).unwrap();
    }
    let world = trial.world.clone();
    let is_pinned = |trial: &Trial, landmark| {
        Pin::all(trial.view()).iter().any(|it| it.pos == world.arrival_at(landmark))
    };
    let landmark = world.landmarks().find(|&it| is_pinned(&trial, it)).unwrap();
    trial = trial.copy();
    assert!(is_pinned(&trial, landmark));
    trial.act(|cx| _ = cx.state.knowledge.found.insert(landmark));
    assert!(!is_pinned(&trial, landmark));
}

#[test]
fn a_carter_pins_the_way_and_a_veteran_sells_each_keeper_once() {
    let mut trial = beside("carter");
    trial.reply("Ask the way").unwrap();
    trial.reply("Ask the way").unwrap();
    assert_eq!(Pin::all(trial.view()).len(), 2);

    let mut trial = beside("veteran");
    let gold = trial.gold();
    assert!(trial.reply("Ask how to fight The Old Reeve").unwrap().contains("level 5"));
    assert_eq!(gold - trial.gold(), 40);
    assert!(trial.view().bestiary().iter().any(|(species, _)| species.id == "old_reeve"));
    assert!(
        Talk::open(trial.view()).unwrap().speech.options.iter().all(|it| !it.label.contains("Old Reeve"))
    );
}

#[test]
fn a_rabbit_seller_sells_the_way_to_something_new_each_time() {
    let mut trial = beside("rabbit_seller");
    let before = (trial.game.state.surface.set_pieces.len(), trial.gold());
    trial.reply("Ask what lies").unwrap();
    trial.reply("Ask what lies").unwrap();
    assert_eq!((trial.game.state.surface.set_pieces.len(), trial.gold()), (before.0 + 2, before.1 - 150));
}

#[test]
fn people_speak_of_what_has_happened_and_not_before_or_for_ever() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    assert!(!talk_in(&trial, world.home()).contains("Jack Slipknot"));
    trial.slay_keeper_of("hollow");
    trial.goto(world.home().layout.meeting_point);
    assert!(talk_in(&trial, world.home()).contains("Jack Slipknot"));
    trial.speak_to("crier");
    trial.reply("What is the news").unwrap();
    assert!(trial.speech().contains("Jack Slipknot was killed"), "{}", trial.speech());

    let besieged = world.place(trial.await_siege());
    assert!(talk_in(&trial, world.home()).contains(&besieged.name));
    trial.wizard(Wizard::Days(13));
    assert!(!talk_in(&trial, world.home()).contains("Jack Slipknot"));
}

#[test]
fn a_shopkeeper_has_a_name_and_the_heros_house_has_none() {
    let name = |premises| TaleView::of(Trial::inside(premises).view()).shopkeeper().map(|it| it.name);
    assert!(
        name("armoury").is_some() && name("armoury") == name("armoury") && name("armoury") != name("inn")
    );
    assert_eq!(name("house"), None);
}

#[test]
fn the_epilogue_tells_what_became_of_each_place_and_ally() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    let lost = trial.await_fall();
    let day = trial.view().clock.day();
    let relieved = trial.await_siege();
    trial.bring_about(|cx| war::change(cx, |campaign, _| campaign.lift(&world, relieved, Relief::GateHeld)));
    let [fallen, faithful] = [Dir::S, Dir::N].map(|dir| {
        let id = trial.spawn("hired_archer", trial.pos().step(dir));
        trial.bring_about(|cx| assert!(allies::recruit(cx, id)));
        (id, trial.name_of(id))
    });
    trial.slay(fallen.0);
    assert!(TaleView::of(trial.view()).epilogue().is_none());
    trial = trial.copy();
    trial.wizard(Wizard::Hurt(u32::MAX));

    let sentences = trial.epilogue();
    assert_eq!(sentences.len(), 1 + 2 + world.places.len());
    let of_place = |id: PlaceId| &sentences[3 + usize::from(id.0)];
    assert!(world.places.iter().all(|place| of_place(place.id).contains(&place.name)));
    assert!([day - 1, day].iter().any(|day| of_place(lost).contains(&format!("fell on day {day}"))));
    assert!(of_place(relieved).contains("Tester"));
    let home = world.name_of(Landmark::Place(PlaceId::HOME));
    assert!(sentences[1].contains(&fallen.1) && sentences[1].contains(home), "{}", sentences[1]);
    assert!(sentences[2].contains(&faithful.1) && !sentences[2].contains("day "), "{}", sentences[2]);
}

#[test]
fn a_mods_mistakes_in_the_tale_are_named() {
    let passage = |fields: &str| format!(r#"(passages: [(id: "x", title: "X", from: "Y", {fields})])"#);
    let notice = |fields: &str| format!(r#"(board: [(id: "x", title: "X", text: "Y", {fields})])"#);
    let cases = [
        (passage(r#"act: 4, when: Start, lines: ["a"]"#), "no such act"),
        (passage(r#"act: 1, when: Start, lines: []"#), "1 to 4 lines"),
        (passage(r#"act: 1, when: Start, lines: ["{villain}"]"#), "{hero} {home}"),
        (passage(r#"act: 1, when: Slays("moon"), lines: ["a"]"#), "no dungeon called"),
        (notice(r#"errand: Letter, twists: [(chance: 5, text: "a", then: Further)]"#), "only a search"),
        (notice(r#"errand: Search, twists: [(chance: 101, text: "a", then: Windfall)]"#), "more than 100"),
        (r#"(townsfolk: [(id: "x", species: "wolf", offers: News, greetings: ["a"])])"#.into(), "Peaceful"),
    ];
    for (patch, cause) in cases {
        let error = GameData::load(&[("x.patch.ron".into(), patch)].into()).err().expect(cause);
        assert!(error.cause.contains(cause), "{error}");
    }
}
