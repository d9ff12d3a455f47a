//! Points of interest in play: finding them, every choice, leads, caves, fights that are run from, and graves.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::{
    Acquaintance, Command, Destination, Dilemma, Event, HERO, Journey, KnownPiece, KnownPoint, Message,
    Remains, SetPieceEvent, Walk, Wizard,
};
use crate::data::{Category, GameData, Setting};
use crate::world::Landmark;
use std::collections::BTreeSet;

impl Trial {
    pub(super) fn point(&self, id: &str) -> KnownPoint<'_> {
        KnownPoint::all(self.view()).find(|known| known.piece.id == id).unwrap()
    }

    fn enemies(&self) -> usize {
        self.living().filter(|actor| actor.is_hostile(&self.world.data)).count()
    }
}

/// Makes every choice that can be made from here, and every choice that each leads to. Returns whether any spends it.
fn try_every_choice(trial: &Trial, id: &str, made: &mut BTreeSet<(String, String)>) -> bool {
    let Some(stage) = trial.placed(id).stage.clone() else { return true };
    let known = KnownPiece::all(trial.view()).find(|known| known.piece.id == id).unwrap();
    let Some(part) = trial.point(id).part(trial.view()) else { return false };
    let mut there = trial.copy();
    there.walk_to(part);
    if there.placed(id).stage.as_ref() != Some(&stage) {
        return try_every_choice(&there, id, made);
    }
    assert!(Dilemma::is_open(there.view()), "{id} has no choices at {stage}");
    let mut can_be_spent = false;
    for (index, option) in Dilemma::open(there.view()).unwrap().options.iter().enumerate() {
        let label = option.choice.unwrap().label.clone();
        if option.refusal.is_some() || !made.insert((stage.clone(), label)) {
            continue;
        }
        assert!(!option.stakes.is_empty(), "{id}: {} has no stakes", option.label);
        let mut after = there.copy();
        after.apply(Command::Choose(index)).unwrap();
        if after.view().floor().is_some() {
            continue;
        }
        after.kill_enemies();
        after.wizard(Wizard::Heal);
        after.wait(1);
        can_be_spent |= try_every_choice(&after, id, made);
        while after.placed(id).pending(&after.world.data).next().is_some() {
            assert!(after.turn() < trial.turn() + 1000, "{} never comes to rest", known.piece.id);
            after.wait(1);
        }
        can_be_spent |= after.point(id).acquaintance() == Acquaintance::Spent;
    }
    can_be_spent
}

#[test]
fn every_kind_has_two_first_choices_that_can_be_made_and_can_be_spent() {
    let data = GameData::built_in();
    for (_, piece) in
        data.point_kinds().filter(|(_, it)| it.site.as_ref().unwrap().settings != [Setting::Grave])
    {
        let mut trial = Trial::at_piece(&piece.id);
        for needed in ["ration", "oil", "rope", "torch", "lockpicks", "potion_antidote", "wand_sparks"] {
            trial.give(needed, 3);
        }
        trial.hero_mut().food = 9000.0;
        for item in trial.hero_mut().pack.items_mut().filter(|item| item.category(&data) == Category::Weapon)
        {
            item.damage = 1;
        }
        let mut made = BTreeSet::new();
        assert!(try_every_choice(&trial, &piece.id, &mut made), "{} is never spent", piece.id);
        let first: Vec<_> = piece.choices.iter().filter(|choice| choice.is_in("start")).collect();
        assert!(first.len() >= 2, "{} poses no choice", piece.id);
        for choice in first {
            assert!(made.contains(&("start".into(), choice.label.clone())), "{}: {}", piece.id, choice.label);
        }
    }
}

/// Takes a walk, and returns the steps from each new point or place to the next.
fn gaps_in(trial: &mut Trial, mut walk: Walk) -> Vec<u32> {
    let is_sighting = |message: &Message| {
        let Message::Event(event) = message else { return false };
        matches!(**event, Event::SetPiece(SetPieceEvent::Sighted { .. }))
    };
    let mut gaps = Vec::new();
    let mut steps = 0;
    while let Some(command) = walk.next(trial.view()).unwrap() {
        let has_sighted = trial.apply(command).unwrap().iter().any(is_sighting);
        if !has_sighted && trial.place().is_none() {
            steps += 1;
        } else if steps > 0 {
            gaps.push(std::mem::take(&mut steps));
        }
    }
    gaps
}

#[test]
fn a_journey_comes_upon_something_every_150_steps_by_the_signs_and_mostly_across_country() {
    let (mut by_signs, mut across) = (Vec::new(), Vec::new());
    for seed in seeds(12) {
        let mut trial = Trial::peaceful(seed);
        let neighbour = Landmark::Place(trial.world.first_road.place);
        let walk = Journey::new("there", Destination::Signposted(neighbour)).walk(trial.view()).unwrap();
        by_signs.extend(gaps_in(&mut trial, walk));

        let others = trial.world.places[1..]
            .iter()
            .filter(|it| Some(it.id) != trial.place() && !it.inhabitants.is_fallen());
        let next =
            Landmark::Place(others.min_by_key(|it| it.rect.centre().steps_to(trial.pos())).unwrap().id);
        trial.game.state.knowledge.found.insert(next);
        let walk = trial.journey_to(next);
        across.extend(gaps_in(&mut trial, walk));
    }
    println!("by the signs: {by_signs:?}\nacross country: {across:?}");
    assert!(by_signs.iter().all(|&gap| gap <= 150));
    assert!(across.iter().filter(|&&gap| gap <= 150).count() * 10 >= across.len() * 9);
}

#[test]
fn a_lead_puts_another_on_the_map_and_what_is_spent_stays_so() {
    let mut trial = Trial::at_piece("gibbet");
    assert_eq!(trial.point("gibbet").acquaintance(), Acquaintance::Seen);
    let gallows = trial.point("gibbet").part(trial.view()).unwrap();
    let (began, look) = (trial.turn(), trial.view().tile(gallows).unwrap().feature);
    assert!(trial.decide("gibbet", "@", "Cut him down").contains("You hear of a buried cache"));
    assert!(trial.turn() >= began + 120);
    let here = trial.pos();
    trial.goto(trial.world.home().layout.meeting_point);
    let mut trial = trial.reloaded();
    assert_eq!(trial.point("cache").acquaintance(), Acquaintance::Rumoured);
    trial.goto(here);
    assert_eq!(trial.point("gibbet").acquaintance(), Acquaintance::Spent);
    assert_ne!(trial.view().tile(gallows).unwrap().feature, look);
}

#[test]
fn a_named_beast_that_is_run_from_waits_at_its_lair_with_the_prize() {
    let mut trial = Trial::at_piece("lair_sett");
    trial.decide("lair_sett", "@", "Call it out");
    let lair = trial.pos();
    trial.goto(trial.world.home().layout.meeting_point);
    trial.wait(2);
    let mut trial = trial.reloaded();
    assert_eq!(trial.enemies(), 0);
    trial.game.state.peace = false;
    trial.goto(lair);
    trial.keep_only(|_| false);
    trial.wait(1);
    let sextons = trial.living().filter(|it| trial.species_of(it).id == "the_sexton").count();
    assert_eq!((sextons, trial.placed("lair_sett").goods.len()), (1, 1));
    trial.kill_enemies();
    trial.wait(1);
    assert!(trial.placed("lair_sett").goods.is_empty());
    assert_eq!(trial.point("lair_sett").acquaintance(), Acquaintance::Spent);
}

#[test]
fn an_enemy_that_flees_out_of_sight_is_beaten_and_one_that_only_hides_is_not() {
    for flees in [false, true] {
        let mut trial = Trial::at_piece("cups");
        trial.decide("cups", "@", "Turn over");
        let foes = trial.placed("cups").foes.clone();
        trial.kill(foes[0]);
        let is_hidden = |&pos: &_| trial.pos().steps_to(pos) > 40 && trial.kind(pos).is_firm();
        let far = trial.pos().nearest(50, is_hidden).unwrap();
        let until = trial.turn() + 50;
        trial.game.state.actors.move_to(foes[1], far);
        if flees {
            trial.game.state.actors[foes[1]].flee(HERO, until);
        }
        trial.wait(1);
        assert_eq!(trial.placed("cups").goods.is_empty(), flees);
    }
}

#[test]
fn a_cave_is_one_floor_that_counts_for_no_depth_and_leads_back_to_its_mouth() {
    let mut trial = Trial::at_piece("cave");
    trial.game.state.peace = false;
    let text = trial.decide("cave", "@", "Go in");
    let floor = trial.view().floor().unwrap();
    assert!(floor.mouth.is_cave() && text.contains(&trial.world.dungeon(floor.mouth).name), "{text}");
    assert!(trial.enemies() > 0 && trial.living().all(|it| trial.species_of(it).keeps.is_none()));
    let mut trial = trial.reloaded();
    assert!(trial.view().greatest_depth() == 0 && trial.view().deepest_floors().is_empty());
    assert_eq!(trial.point("cave").acquaintance(), Acquaintance::Visited);
    trial.game.state.area_mut().set_pieces[0].stage = None;
    trial.apply(Command::Ascend).unwrap();
    assert!(trial.point("cave").rect.grown(1).contains(trial.pos()) && trial.view().floor().is_none());
    assert_eq!(trial.point("cave").acquaintance(), Acquaintance::Spent);
}

#[test]
fn a_beacon_tells_what_the_hero_has_not_heard() {
    let mut trial = Trial::at_piece("beacon");
    trial.decide("beacon", "@", "Ask what");
    assert!(trial.decide("beacon", "@", "Ask what").contains("no news"));
    trial.wizard(Wizard::Days(20));
    let known = trial.game.state.news.reports.len();
    trial.decide("beacon", "@", "Ask what");
    assert!(trial.game.state.news.reports.len() > known);
}

#[test]
fn a_carrier_takes_the_hero_to_a_place_that_they_know() {
    let mut trial = Trial::at_piece("carrier");
    trial.decide("carrier", "@", "Ride");
    assert_eq!(trial.place(), Some(trial.world.home().id));
}

#[test]
fn a_dead_heros_weapon_can_be_won_from_their_grave() {
    let mut first = Trial::peaceful(1);
    assert!(Remains::left_by(first.view()).is_none());
    let data = first.world.data.clone();
    let is_weapon =
        |item: &&mut crate::adventure::Item| item.worn && item.category(&data) == Category::Weapon;
    first.hero_mut().pack.items_mut().find(is_weapon).unwrap().damage = 7;
    first.kill(HERO);
    let remains = Remains::left_by(first.view()).unwrap();

    let mut heir = Trial::peaceful(1);
    let events = heir.game.lay_grave("Here lies Tester.", &remains);
    assert!(said(&heir.view().narrator().narrate(events)).contains("a hero's grave"));
    let mut heir = heir.reloaded();
    let grave = heir.point("heros_grave");
    assert_eq!(grave.description(&data), "Here lies Tester.");
    assert!(!grave.rect.overlaps(heir.world.home().rect));
    heir.goto(grave.goal(heir.view()));
    heir.follow(Walk::to_nearby_point(heir.view()).unwrap());
    heir.decide("heros_grave", "@", "Claim");
    assert_eq!(heir.enemies(), 1);
    heir.kill_enemies();
    heir.wait(1);
    assert!(heir.hero().pack.iter().any(|(_, item)| item.damage == 7));
}

#[test]
fn a_mods_mistakes_are_named_and_a_game_goes_on_when_a_mod_moves_the_points() {
    let page = include_str!("../../../docs/content.md").split_once("## Points of interest").unwrap().1;
    let example = page.split("```").nth(1).unwrap().trim_start_matches("ron");
    let load = |text: String| GameData::load(&[("ferry.patch.ron".into(), text)].into());
    for (from, to, cause) in [
        ("..@..", ".....", "needs a centrepiece"),
        ("[\"cache\"]", "[\"cash\"]", "not a point of interest"),
        ("Chart(5)", "Enter", "a site with caves"),
        ("Chart(5)", "Evict", "only for a floor"),
    ] {
        let error = load(example.replace(from, to)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut trial = Trial::at_piece("cave");
    trial.decide("cave", "@", "Go in");
    trial.apply(Command::Ascend).unwrap();
    let modded =
        crate::adventure::Game::resume(load(example.into()).unwrap().into(), trial.game.state.clone())
            .unwrap();
    let world = &modded.world;
    assert!(world.points_of_interest.iter().any(|it| world.data.set_pieces[it.kind].id == "lookout_tree"));
    assert!(
        KnownPoint::all(modded.view())
            .all(|known| world.points_in(known.rect).any(|it| it.rect == known.rect))
    );
}
