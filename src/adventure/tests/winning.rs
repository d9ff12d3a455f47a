//! Chiefs, elders and works.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use super::wilderness::occupants;
use crate::adventure::clock::Ticks;
use crate::adventure::time::{self, Elapse};
use crate::adventure::{ActorId, Command, HERO, Refusal, Talk, WinningView, Wizard, war};
use crate::data::{Band, Inhabitants};
use crate::world::PlaceId;
use std::collections::BTreeSet;

impl Trial {
    /// A tough hero in the square of the first town or city that is held so.
    pub fn in_held(inhabitants: Inhabitants) -> (Trial, PlaceId) {
        let found = |mut trial: Trial| {
            let world = trial.world.clone();
            let place =
                world.places.iter().find(|it| it.inhabitants == inhabitants && it.band >= Band::Town)?;
            trial.wizard(Wizard::Weather("clear".into()));
            trial.toughen();
            trial.goto(place.layout.meeting_point);
            trial.keep_only(|it| it.post.is_some());
            Some((trial, place.id))
        };
        seeds(20).map(Trial::lively).find_map(found).unwrap()
    }

    pub fn skip_days(&mut self, days: u64) -> String {
        said(&self.act(|cx| time::advance_time(cx, Elapse::Skipped(Ticks::DAY * days))))
    }

    /// Gives the reply of the open conversation that begins so.
    #[track_caller]
    pub fn reply(&mut self, label: &str) -> Result<String, Refusal> {
        let options = Talk::open(self.view()).unwrap().speech.options;
        let index = options.iter().position(|option| option.label.starts_with(label)).expect(label);
        self.apply(Command::Choose(index)).map(|messages| said(&messages))
    }

    fn chief(&self) -> ActorId {
        self.find(|it| it.title().is_some()).unwrap()
    }

    fn come_back(&mut self, place: PlaceId) -> String {
        self.goto(self.world.home().layout.meeting_point);
        *self = self.copy();
        said(
            &self.apply(Command::Wizard(Wizard::Goto(self.world.place(place).layout.meeting_point))).unwrap(),
        )
    }

    fn tell_elder(&mut self, label: &str) -> Result<String, Refusal> {
        let elder = self.find(|it| self.species_of(it).id == "town_elder").unwrap();
        self.apply(Command::Talk(self.pos_of(elder))).unwrap();
        self.reply(label)
    }

    fn props_in(&self, place: PlaceId) -> usize {
        let hazards = self.view().hazards();
        self.world.place(place).rect.grids().filter(|&pos| hazards.prop_at(pos).is_some()).count()
    }
}

/// A taken place that has been won, with a work chosen and its people back.
fn rebuilt(work: &str) -> (Trial, PlaceId) {
    let (mut trial, place) = Trial::in_held(Inhabitants::Monsters);
    while let Some(&holder) = occupants(&trial, trial.world.place(place)).first() {
        trial.kill(holder);
    }
    trial.keep_only(|it| it.post.is_none());
    assert!(WinningView::of(trial.view()).waiting_elder().is_some());
    assert!(trial.tell_elder(&format!("Build {work}")).unwrap().contains("Your boon, for life"));
    assert!(trial.skip_days(1).contains("People are back"));
    (trial, place)
}

#[test]
fn every_held_place_has_one_named_chief_with_ground_round_it_and_all_kinds_occur() {
    let mut kinds = BTreeSet::new();
    for seed in seeds(8) {
        let mut trial = Trial::lively(seed);
        let world = trial.world.clone();
        let mut names = BTreeSet::new();
        for place in world.places.iter().filter(|it| it.inhabitants.is_held()) {
            let log = said(&trial.apply(Command::Wizard(Wizard::Goto(place.layout.meeting_point))).unwrap());
            let chiefs: Vec<_> = occupants(&trial, place)
                .into_iter()
                .filter(|&it| trial.creature(it).title().is_some())
                .collect();
            assert_eq!(chiefs.len(), 1, "seed {seed}, {}", place.name);
            let chief = trial.creature(chiefs[0]);
            let title = chief.title().unwrap().id();
            assert!(
                log.contains(&title.words(&world.data)) && names.insert(title.words(&world.data)),
                "{log}"
            );
            kinds.insert(title.kind.index());
            let is_dressed = |pos| {
                let feature = trial.game.map.tiles[pos].feature;
                trial.game.map.flags_at(pos).hazards.has_any()
                    || world
                        .data
                        .props
                        .iter()
                        .any(|(_, prop)| prop.features.iter().any(|it| Some(it.id()) == feature))
            };
            assert!(
                chief.pos().around(7).filter(|&pos| is_dressed(pos)).count() >= 3,
                "seed {seed}, {}",
                place.name
            );
        }
        trial.goto(world.home().layout.meeting_point);
        assert!(
            trial
                .game
                .state
                .surface
                .overlay
                .patches()
                .all(|(pos, _)| trial.window().grown(132).contains(pos))
        );
    }
    assert_eq!(kinds.len(), Trial::lively(0).world.data.chiefs.len());
}

#[test]
fn every_kind_of_chief_speaks_warns_and_calls_for_help_at_half_health() {
    let (start, _) = Trial::in_held(Inhabitants::Monsters);
    let data = start.world.data.clone();
    for (kind, rules) in data.chiefs.iter() {
        let mut trial =
            Trial::on("@..x\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n...y".replace('\n', "\n.").as_str());
        trial.toughen();
        let [chief, help] = ['x', 'y'].map(|mark| trial.spawn_tough("wolf", trial.mark(mark)));
        trial.game.state.actors[help].mood = crate::adventure::Mood::Asleep;
        let mut title = start.creature(start.chief()).title().unwrap().clone();
        title.kind = data.chiefs.refer(kind);
        let name = title.id().words(&data);
        let actor = &mut trial.game.state.actors[chief];
        actor.rank = Some(crate::adventure::winning::chiefs::Rank::Chief(title));
        actor.phases_begun = Some(0);
        actor.hunt(HERO, 999);
        for (phase, health) in rules.phases.iter().zip([300, 120]) {
            let mut log = String::new();
            for _ in 0..25 {
                // Or a chief's own fires would move it on a phase, or kill it.
                trial.game.state.actors[chief].health = health;
                log += &said(&trial.apply(Command::Wait).unwrap());
            }
            let mut warnings = phase.abilities.iter().flatten().filter_map(|it| it.warning.as_ref());
            assert!(log.contains(&phase.says.replace("{}", &name)), "{log}");
            assert!(warnings.any(|warning| log.contains(warning)), "{log}");
        }
        assert!(trial.is_hunting(help), "{}", rules.id);
    }
}

#[test]
fn a_garrison_whose_captain_is_dead_is_weaker_even_after_a_reload() {
    let (mut trial, place) = Trial::in_held(Inhabitants::Monsters);
    let strength = |trial: &Trial| {
        let rest = occupants(trial, trial.world.place(place))
            .into_iter()
            .filter(|&it| trial.creature(it).title().is_none());
        rest.map(|id| trial.game.read().stats(id).strength()).sum::<i32>()
    };
    let led = strength(&trial);
    assert!(trial.kill(trial.chief()).contains("lose heart"));
    let leaderless = strength(&trial);
    assert!(leaderless * 100 <= led * 70 && leaderless > 0);
    assert!(!trial.come_back(place).contains("Its captain is"));
    assert_eq!(strength(&trial), leaderless);
}

#[test]
fn a_brood_mother_comes_for_whoever_destroys_a_den_and_without_her_the_dens_are_barren() {
    let (start, _) = Trial::in_held(Inhabitants::Beasts);
    let den = start.find(|it| start.species_of(it).id == "den").unwrap();
    let mut trial = start.copy();
    assert!(trial.kill(den).contains("is coming") && trial.is_hunting(trial.chief()));
    for kills_her in [false, true] {
        let mut trial = start.copy();
        if kills_her {
            trial.kill(trial.chief());
        }
        trial.keep_only(|it| it.id == den);
        trial.wait(60);
        assert_eq!(trial.living().any(|it| it.is_summoned), !kills_her);
    }
}

#[test]
fn each_work_stands_in_the_square_and_gives_a_boon_that_lasts() {
    let data = Trial::lively(0).world.data.clone();
    for (id, work) in data.works.iter() {
        let (mut trial, place) = rebuilt(&work.name);
        trial.come_back(place);
        let stands = |pos| trial.game.map.tiles[pos].feature == Some(work.features[0].id());
        assert!(trial.world.place(place).layout.square.grown(1).grids().any(stands), "{}", work.id);
        assert!(trial.hero().boons.iter().map(|boon| boon.id()).eq([id]));
        assert!(
            !WinningView::of(trial.view()).awaits_choice(trial.world.place(place))
                && trial.props_in(place) == 0
        );
        let figures = |trial: &Trial| {
            let sheet = trial.sheet();
            [sheet.armour, sheet.capacity, sheet.melee.skill, sheet.saving]
        };
        let with_boon = figures(&trial);
        trial.act(|cx| cx.state.hero.boons.clear());
        assert!(with_boon > figures(&trial), "{}", work.id);
    }
}

#[test]
fn a_market_pays_dues_for_ten_days_at_most_and_sells_cheaper() {
    let [(mut market, place), (mut walled, _)] = ["a market", "walls"].map(rebuilt);
    let mut collect = |days| {
        market.skip_days(days);
        market.come_back(place);
        let before = market.gold();
        market.tell_elder("Collect").map(|_| market.gold() - before)
    };
    let daily = collect(0).unwrap();
    assert_eq!([0, 3, 30].map(&mut collect), [Err(Refusal::NotToday), Ok(3 * daily), Ok(10 * daily)]);
    let world = walled.world.clone();
    let [cheap, usual] = [&mut market, &mut walled].map(|trial| {
        trial.call_at(world.place(place), "general_store");
        trial.options()[trial.option("Buy lantern")].price.unwrap()
    });
    assert_eq!(cheap, usual * 85 / 100);
}

#[test]
fn a_shrine_heals_once_a_day_and_a_watch_maps_the_country() {
    let (mut trial, place) = rebuilt("a shrine");
    trial.come_back(place);
    trial.wizard(Wizard::Hurt(50));
    trial.tell_elder("Be prayed for").unwrap();
    assert_eq!((trial.hurt(), trial.tell_elder("Be prayed for")), (0, Err(Refusal::NotToday)));

    let (mut trial, place) = rebuilt("a watch");
    trial.come_back(place);
    let known = trial.view().found().count();
    trial.tell_elder("Read").unwrap();
    assert!(trial.view().found().count() > known);
}

#[test]
fn the_people_of_a_won_place_welcome_the_hero_and_thank_them() {
    let (mut trial, place) = rebuilt("walls");
    trial.skip_days(20);
    let data = trial.world.data.clone();
    let holds_one = |log: &str, lines: &[String]| {
        lines.iter().any(|it| {
            log.contains(it.split('{').max_by_key(|part| part.len()).unwrap().rsplit('}').next().unwrap())
        })
    };
    assert!(holds_one(&trial.come_back(place), &data.winning.welcomes));
    let spot = trial
        .pos()
        .nearest(2, |&pos| trial.game.state.actors.is_vacant(pos) && trial.kind(pos).is_firm())
        .unwrap();
    let mut thanks = 0;
    for _ in 0..16 {
        trial.keep_only(|_| false);
        trial.spawn("sellsword", spot);
        let log = said(&trial.apply(Command::Talk(spot)).unwrap());
        assert!(!log.contains('{'), "{log}");
        thanks += u32::from(holds_one(&log, &data.winning.thanks));
    }
    assert_eq!(thanks, 8);
}

#[test]
fn walls_and_a_watch_count_in_the_campaign() {
    let defences = ["walls", "a watch", "a shrine"].map(|work| {
        let (trial, place) = rebuilt(work);
        let defences = trial.game.state.campaign.defences_of(place);
        (defences.walls, defences.has_watch)
    });
    assert_eq!(defences, [(2, false), (0, true), (0, false)]);
}

#[test]
fn a_counter_attack_comes_for_some_won_places_and_one_that_falls_has_a_new_chief_but_no_second_boon() {
    let (mut start, place) = Trial::in_held(Inhabitants::Monsters);
    let world = start.world.clone();
    let first = start.creature(start.chief()).title().unwrap().id().words(&world.data);
    let win = |trial: &mut Trial| {
        while let Some(&holder) = occupants(trial, world.place(place)).first() {
            trial.kill(holder);
        }
        trial.tell_elder("Build a shrine").unwrap()
    };
    win(&mut start);
    start.goto(world.home().layout.meeting_point);
    let coveted = (0..30).filter_map(|luck| {
        let mut trial = start.copy();
        trial.game.state.random = crate::base::Seed(luck).stream();
        trial.skip_days(1).contains("A host is on the road").then_some(trial)
    });
    let coveted: Vec<Trial> = coveted.collect();
    assert!((5..20).contains(&coveted.len()), "{}", coveted.len());

    let mut trial = coveted.into_iter().next().unwrap();
    // A host of the usual size may be beaten off, so this one is sent until the place falls.
    for _ in 0..60 {
        if !trial.game.state.campaign.holds(place) {
            trial.act(|cx| _ = war::change(cx, |campaign, situation| campaign.muster(situation, place, 40)));
            trial.wizard(Wizard::Days(1));
        }
    }
    let log = trial.come_back(place);
    assert!(log.contains("Its captain is") && !log.contains(&first), "{log}");
    assert!(!win(&mut trial).contains("boon") && trial.hero().boons.len() == 1);
}
