//! Tokens, lessons, oaths and burdens, and that the roadside deals in them.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::hero::keepsakes;
use crate::adventure::{Command, Dilemma, Refusal, Wizard};
use crate::data::{Cost, GameData, KeepsakeSort, Outcome, SetPiece, Setting, Side, Stat};

impl Trial {
    pub fn take(&mut self, id: &str) {
        let id = self.world.data.keepsakes.find(id).unwrap();
        self.act(|cx| keepsakes::take(cx, id));
    }

    pub fn keepsakes(&self) -> Vec<(&str, Option<u16>)> {
        self.hero().keepsakes.held.iter().map(|held| (held.keepsake.name(), held.kills_left)).collect()
    }

    fn cull(&mut self, species: &str, count: usize) {
        for _ in 0..count {
            let is_free = |&pos: &_| self.game.state.actors.is_vacant(pos) && self.kind(pos).is_firm();
            let victim = self.spawn(species, self.pos().nearest(5, is_free).unwrap());
            self.kill(victim);
        }
    }
}

#[test]
fn a_token_displaces_a_token_but_not_a_lesson_and_the_stakes_say_so() {
    let mut trial = Trial::at_piece("wayside_shrine");
    let speed = trial.view().sheet.speed;
    trial.take("hares_foot");
    trial.take("thrift");
    assert_eq!(trial.view().sheet.speed, speed + 8);

    trial.step_up_to(trial.point("wayside_shrine").part(trial.view()).unwrap());
    let stakes = format!("{:?}", Dilemma::open(trial.view()).unwrap().options[0].stakes);
    assert!(
        stakes.contains("Its flaw: -7% damage") && stakes.contains("You give up Hare's Foot (+8% speed"),
        "{stakes}"
    );
    assert!(said(&trial.apply(Command::Choose(0)).unwrap()).contains("in place of Hare's Foot"));
    let trial = trial.reloaded();
    assert_eq!(trial.keepsakes(), [("thrift", None), ("saints_medal", None)]);
    assert_eq!(trial.view().sheet.speed, speed);
}

#[test]
fn a_burden_outlasts_rest_and_small_fry_and_ends_with_its_last_kill() {
    let mut trial = Trial::peaceful(1);
    trial.wizard(Wizard::Level(10));
    let speed = trial.view().sheet.speed;
    trial.take("limp");
    trial.wizard(Wizard::Heal);
    trial.wizard(Wizard::Days(2));
    trial.cull("giant_rat", 3);
    assert_eq!(trial.keepsakes(), [("limp", Some(30))]);
    trial.cull("wolf", 29);
    assert_eq!((trial.keepsakes(), trial.view().sheet.speed), (vec![("limp", Some(1))], speed - 11));

    let mut again = trial.copy();
    again.take("limp");
    assert_eq!((again.keepsakes(), again.view().sheet.speed), (vec![("limp", Some(31))], speed - 11));
    trial.cull("wolf", 1);
    assert_eq!((trial.keepsakes(), trial.view().sheet.speed), (vec![], speed));
}

#[test]
fn an_oath_shuts_out_another_and_pays_once_in_a_life() {
    let mut trial = Trial::at_piece("wayside_shrine");
    let shrine = trial.point("wayside_shrine").part(trial.view()).unwrap();
    let mut sworn = trial.copy();
    sworn.take("oath_pebble");
    sworn.step_up_to(shrine);
    assert!(matches!(sworn.refusal(Command::Choose(1)), Refusal::UnderOath(_)));

    trial.wizard(Wizard::Level(10));
    trial.take("oath_bare_head");
    trial.cull("wolf", 39);
    assert_eq!(trial.hero().gained, [0; 5]);
    trial.cull("wolf", 1);
    assert_eq!(trial.hero().gained[Stat::Vigour as usize], 1);
    let mut trial = trial.reloaded();
    trial.step_up_to(shrine);
    assert!(matches!(trial.refusal(Command::Choose(1)), Refusal::OathFulfilled(_)));
}

#[test]
fn every_token_and_lesson_has_a_gift_and_a_flaw() {
    for (_, keepsake) in GameData::built_in().keepsakes.iter().filter(|(_, it)| !it.sort.wears_off()) {
        let flaws = keepsake.perks.iter().filter(|perk| perk.is_drawback()).count();
        assert!((1..keepsake.perks.len()).contains(&flaws), "{}", keepsake.id);
    }
}

/// Whether any of them, or of what follows a fight, leaves the hero something besides gold.
fn gives_what_lasts(data: &GameData, piece: &SetPiece, outcomes: &[Outcome]) -> bool {
    outcomes.iter().any(|outcome| match outcome {
        Outcome::Keep(keepsake) => data.keepsakes[keepsake].sort != KeepsakeSort::Burden,
        Outcome::Give(_) | Outcome::Item(..) | Outcome::Release(_, Side::Ally) => true,
        Outcome::Stage(stage) => {
            piece.events_in(stage).any(|event| gives_what_lasts(data, piece, &event.then))
        }
        _ => false,
    })
}

#[test]
fn every_kind_by_a_road_offers_what_lasts_and_none_sells_it_for_health_or_hours_alone() {
    let data = GameData::built_in();
    let is_by_road = |piece: &SetPiece| {
        piece
            .site
            .as_ref()
            .unwrap()
            .settings
            .iter()
            .any(|it| matches!(it, Setting::Roadside | Setting::Bridge))
    };
    for (_, piece) in data.point_kinds().filter(|(_, piece)| is_by_road(piece)) {
        let first = || piece.choices.iter().filter(|choice| choice.is_in("start"));
        assert!(first().any(|choice| gives_what_lasts(&data, piece, &choice.then)), "{}", piece.id);
        for choice in first() {
            let is_refunded =
                choice.costs.iter().any(|cost| matches!(cost, Cost::Health(_) | Cost::Hours(_)));
            let has_lasting_price = choice.then.iter().any(|it| matches!(it, Outcome::Keep(_)))
                || choice.costs.iter().any(|cost| matches!(cost, Cost::Gold(_)));
            assert!(!is_refunded || has_lasting_price, "{}: {}", piece.id, choice.label);
        }
    }
}

#[test]
fn a_mods_mistakes_are_named() {
    let page = include_str!("../../../docs/content.md").split_once("## Keepsakes").unwrap().1;
    let example = page.split("```").nth(1).unwrap().trim_start_matches("ron");
    let load = |text: String| GameData::load(&[("goose.patch.ron".into(), text)].into());
    assert!(load(example.into()).unwrap().troubles.find("spare_goose").is_some());
    for (from, to, cause) in [
        ("sort: Token", "sort: Burden", "needs its kills"),
        ("sort: Token", "sort: Token, kills: 3", "has no kills"),
        ("Keep(\"goose\")", "Keep(\"gander\")", "no keepsake called"),
        ("Keep(\"goose\")", "Hire(\"wolf\")", "with a fee"),
        ("[Caravan]", "[Host]", "only travellers"),
    ] {
        let error = load(example.replace(from, to)).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
