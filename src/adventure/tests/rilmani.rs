//! The rilmani's day, their books, their wares and their errands.

use super::harness::Trial;
use crate::adventure::frontier::outlands;
use crate::adventure::rilmani::change_standing;
use crate::adventure::{Command, Pin, Refusal, Standing, Talk, Wizard};
use crate::data::{ErrandTask, Temper};
use crate::world::Settlement;

impl Trial {
    fn standing(&self) -> i16 {
        Standing::of(self.view()).points
    }

    /// Goes to a settlement at noon, with nothing else about.
    fn visit(&mut self, settlement: &Settlement) {
        self.set_time(12, 0);
        self.goto(settlement.rect.origin().offset(-2, -2));
        self.keep_only(|it| it.post.is_some_and(|post| settlement.rect.contains(post)));
    }

    /// Stands by one of the rilmani who are in play, and speaks.
    fn address(&mut self) {
        let speaker = self.pos_of(self.find(|it| it.is_aloof(&self.world.data)).unwrap());
        let is_free = |&pos: &_| {
            pos == self.pos() || (self.game.state.actors.is_vacant(pos) && self.kind(pos).is_firm())
        };
        let beside = speaker.nearest(2, is_free).unwrap();
        self.stand_on(beside);
        self.apply(Command::Talk(speaker)).unwrap();
    }
}

fn tough_hero() -> Trial {
    let mut trial = Trial::lively(1);
    trial.wizard(Wizard::Weather("clear".into()));
    trial.wizard(Wizard::Gold(10_000));
    trial.toughen();
    trial
}

fn homesteads(trial: &Trial) -> Vec<Settlement> {
    trial.world.settlements.iter().filter(|it| it.kind.name() == "Plumach homesteads").cloned().collect()
}

#[test]
fn the_plumach_are_out_of_doors_by_day_and_in_by_night() {
    let mut trial = tough_hero();
    let world = trial.world.clone();
    let (mut out_by_day, mut out_by_night, mut all) = (0, 0, 0);
    for settlement in world.settlements.iter().filter(|it| it.kind.name() != "Ferrumach tower").step_by(6) {
        trial.visit(settlement);
        trial.keep_only(|it| it.temper(&world.data) == Temper::Wary);
        trial.game.state.peace = true;
        let is_plumach =
            |it: &&crate::adventure::actors::Actor| it.species(&world.data).unwrap().id == "plumach";
        let out = |trial: &Trial| {
            trial.living().filter(is_plumach).filter(|it| settlement.room_at(it.pos()).is_none()).count()
        };
        all += trial.living().filter(is_plumach).count();
        trial.wait(25);
        out_by_day += out(&trial);
        trial.set_time(23, 0);
        trial.wait(25);
        out_by_night += out(&trial);
        trial.game.state.peace = false;
    }
    assert!(
        all > 40 && out_by_day * 10 >= all * 9 && out_by_night * 20 <= all,
        "{out_by_day}, {out_by_night} of {all}"
    );
}

#[test]
fn wares_follow_standing_and_nothing_is_sold_at_night() {
    let mut trial = tough_hero();
    trial.visit(&homesteads(&trial)[0]);
    trial.address();
    trial.reply("Buy a plumb bob").unwrap();
    assert!(matches!(trial.reply("Buy a lodestone"), Err(Refusal::Ungraded(..))));
    trial.act(|cx| change_standing(cx, 2));
    trial.reply("Buy a lodestone").unwrap();
    assert_eq!([trial.count("plumb_bob"), trial.count("lodestone"), trial.gold()], [1, 1, 10_000 - 35 - 420]);
    trial.set_time(23, 0);
    trial.address();
    assert!(Talk::open(trial.view()).unwrap().speech.options.iter().all(|it| it.label.starts_with("Ask")));
}

#[test]
fn a_wrong_in_one_settlement_is_known_in_all_and_amends_calm_it() {
    let mut trial = tough_hero();
    let [wronged, other, ..] = &homesteads(&trial)[..] else { panic!("too few homesteads") };
    trial.visit(wronged);
    trial.act(|cx| outlands::anger_settlement(cx, wronged.rect.centre()));
    trial.kill(trial.find(|_| true).unwrap());
    let mut trial = trial.copy();
    trial.visit(other);
    trial.address();
    assert!(Talk::open(trial.view()).unwrap().speech.options.iter().all(|it| !it.label.starts_with("Buy")));
    let before = (trial.standing(), trial.gold());
    trial.reply("Make amends").unwrap();
    assert_eq!((before.0, before.1 - trial.gold(), trial.standing()), (-6, 7 * 120, 0));
    assert!(trial.view().settlements().all(|(_, is_angry)| !is_angry));
}

#[test]
fn at_iron_a_tower_keeps_a_truce_until_one_of_it_is_struck() {
    let mut trial = tough_hero();
    let world = trial.world.clone();
    let tower = world.settlements.iter().find(|it| it.kind.name() == "Ferrumach tower").unwrap();
    let hostile = |trial: &Trial| trial.living().map(|it| it.is_hostile(&world.data)).collect::<Vec<_>>();
    trial.visit(tower);
    assert!(hostile(&trial).len() >= 4 && !hostile(&trial).contains(&false));
    trial.act(|cx| change_standing(cx, 9));
    assert!(!hostile(&trial).contains(&true));
    trial.goto(world.home().rect.centre());
    trial.visit(tower);
    assert!(!hostile(&trial).contains(&true));
    let victim = trial.find(|_| true).unwrap();
    trial.act(|cx| crate::adventure::ai::awareness::provoke(cx, victim, crate::adventure::HERO));
    assert!(!hostile(&trial).contains(&false) && trial.standing() == 5);
}

#[test]
fn each_sort_of_errand_can_be_taken_done_and_paid_for_across_a_reload() {
    let mut sorts = Vec::new();
    let start = tough_hero();
    let world = start.world.clone();
    for settlement in homesteads(&start) {
        let mut trial = start.copy();
        trial.visit(&settlement);
        trial.address();
        let errand = trial.game.state.rilmani.offer.clone().unwrap();
        let task = errand.task(&world.data);
        if sorts.contains(&std::mem::discriminant(task)) {
            continue;
        }
        sorts.push(std::mem::discriminant(task));
        trial.reply("Take the errand").unwrap();
        assert_eq!(Pin::all(trial.view()).last().map(|pin| pin.pos), errand.pin);
        let mut trial = trial.copy();
        trial.address();
        assert!(matches!(trial.reply("Report"), Err(Refusal::Undone(_))));
        let mut report_at = &settlement;
        match *task {
            ErrandTask::Gather(_) => {
                trial.goto(errand.pin.unwrap().offset(1, 1));
                trial.goto(errand.pin.unwrap());
            }
            ErrandTask::Carry(_) => report_at = world.settlement_at(errand.pin.unwrap()).unwrap(),
            ErrandTask::Cull(count) => {
                for _ in 0..count {
                    let rat = trial.spawn(
                        "giant_rat",
                        settlement
                            .rect
                            .centre()
                            .nearest(5, |&pos| trial.game.state.actors.is_vacant(pos))
                            .unwrap(),
                    );
                    trial.kill(rat);
                }
            }
            ErrandTask::Gauge(turns) => {
                trial.wizard(Wizard::Weather("rain".into()));
                trial.wait(turns.into());
            }
        }
        trial.visit(report_at);
        trial.address();
        let gold = trial.gold();
        trial.reply("Report").unwrap();
        assert_eq!(trial.gold() - gold, errand.pay);
        assert!(trial.standing() > 0 && Standing::of(trial.view()).errand.is_none());
        assert!(trial.hero().pack.iter().all(|(_, item)| Some(item.kind.id()) != errand.goods(&world.data)));
        assert_eq!(trial.game.state.rilmani.offer.is_some(), report_at.id != settlement.id);
        if sorts.len() == 4 {
            return;
        }
    }
    panic!("only {} sorts were offered", sorts.len());
}
