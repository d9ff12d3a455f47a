//! Picks, and the built-in talents as a whole.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::{Command, Refusal, Shortcut, TalentView, Wizard};
use crate::data::{GameData, Perk, Talent};
use std::collections::BTreeSet;

impl Trial {
    fn offer(&self) -> Vec<&Talent> {
        let view = self.view();
        TalentView::of(view).offer().into_iter().map(|id| &view.data.talents[id]).collect()
    }

    /// Takes the nth of what is on offer.
    fn pick(&mut self, nth: usize) {
        self.apply(Command::Learn(self.offer()[nth].id.clone())).unwrap();
    }

    /// Gives the hero talents, whatever their class and level.
    pub fn teach(&mut self, ids: &[&str]) {
        let data = self.world.data.clone();
        for id in ids {
            let id = data.talents.find(id).unwrap_or_else(|| panic!("there is no {id}"));
            self.hero_mut().talents.picked.push(data.talents.refer(id));
        }
        self.wizard(Wizard::Heal);
    }
}

fn of_class<'a>(data: &'a GameData, class: &str) -> Vec<&'a Talent> {
    let all = data.talents.iter().map(|(_, talent)| talent);
    all.filter(|talent| talent.class.as_ref().is_some_and(|own| own.as_str() == class)).collect()
}

#[test]
fn each_class_has_thirty_talents_three_paths_a_third_moves_and_few_plain_numbers() {
    let data = GameData::built_in();
    let is_number = |perk: &Perk| match perk {
        Perk::Deals(_, requires) | Perk::Takes(_, requires) => requires.is_empty(),
        perk => perk.words(&data).starts_with(['+', '-']),
    };
    for (_, class) in data.classes.iter() {
        let talents = of_class(&data, &class.id);
        let count = |wanted: &dyn Fn(&Talent) -> bool| talents.iter().filter(|it| wanted(it)).count();
        assert!(talents.len() >= 30, "{}", class.id);
        assert_eq!(count(&|it| it.is_path), 3, "{}", class.id);
        assert!(count(&Talent::is_move) * 3 >= talents.len(), "{}", class.id);
        let plain = count(&|it| !it.is_move() && it.triggers.is_empty() && it.perks.iter().all(is_number));
        assert!(plain * 5 <= talents.len(), "{}", class.id);
        assert_eq!(TalentView::of(Trial::as_class(&class.id, 1).view()).moves().count(), 1, "{}", class.id);
    }
}

#[test]
fn no_two_talents_of_a_class_have_the_same_rules_or_icon() {
    let data = GameData::built_in();
    for (_, class) in data.classes.iter() {
        let talents = of_class(&data, &class.id);
        let rules: BTreeSet<_> = talents.iter().map(|it| it.sentences(&data, 100)).collect();
        let icons: BTreeSet<_> = talents.iter().map(|it| it.sprite.name()).collect();
        assert_eq!((rules.len(), icons.len()), (talents.len(), talents.len()), "{}", class.id);
    }
}

#[test]
fn a_life_has_nine_picks_of_three_and_the_fourth_is_the_path() {
    let data = GameData::built_in();
    for (_, class) in data.classes.iter() {
        let mut ever_offered = BTreeSet::new();
        for (seed, path) in seeds(2).zip(0..3) {
            let mut trial = Trial::as_class(&class.id, seed);
            let mut picks = Vec::new();
            let mut open = BTreeSet::new();
            for level in 1..=40 {
                trial.wizard(Wizard::Level(level));
                let offer = trial.offer();
                if !offer.is_empty() {
                    assert_eq!(offer.len(), 3, "{} at {level}", class.id);
                    assert!(offer.iter().all(|talent| talent.is_path == (level == 11)));
                    open.extend(offer.iter().map(|talent| talent.id.clone()));
                    picks.push(level);
                    trial.pick(path);
                }
            }
            assert_eq!(picks, [2, 5, 8, 11, 15, 19, 24, 29, 35]);
            assert!(picks.len() * 2 < open.len(), "a {} had half of what was open", class.id);
            ever_offered.extend(open);
        }
        let missed: Vec<_> = of_class(&data, &class.id)
            .into_iter()
            .filter(|it| it.level > 1 && !ever_offered.contains(&it.id))
            .collect();
        assert!(missed.is_empty(), "{} is never offered", missed[0].id);
    }
}

#[test]
fn a_pick_waits_takes_no_time_and_outlasts_a_drain() {
    let mut trial = Trial::as_class("warrior", 1);
    assert_eq!(trial.refusal(Command::Learn("charge".into())), Refusal::NoPick);
    assert!(
        said(&trial.apply(Command::Wizard(Wizard::Level(5))).unwrap()).contains("You can pick a talent.")
    );
    trial.wait(3);
    trial.undergo("DrainExperience(100)");
    assert_eq!((trial.sheet().level, TalentView::of(trial.view()).owed()), (1, vec![2, 5]));
    assert_eq!(trial.refusal(Command::Learn("reap".into())), Refusal::NotOffered("Reap".into()));

    let turn = trial.turn();
    assert_eq!(said(&trial.apply(Command::Learn("charge".into())).unwrap()), "You learn Charge.");
    assert_eq!(trial.turn(), turn);
    assert!(trial.reloaded().offer().iter().any(|talent| talent.id == "reap"));
}

#[test]
fn a_path_brings_its_move_and_opens_only_its_own_talents() {
    let mut trial = Trial::as_class("warrior", 1);
    trial.wizard(Wizard::Level(40));
    while !trial.offer()[0].is_path {
        trial.pick(2);
    }
    trial.apply(Command::Learn("reaver".into())).unwrap();
    let shortcuts = TalentView::of(trial.view()).shortcuts();
    assert_eq!(shortcuts.last(), Some(&Shortcut::Move("into_the_thick".into())));
    while !trial.offer().is_empty() {
        assert!(
            trial.offer().iter().all(|it| it.needs.as_ref().is_none_or(|path| path.as_str() == "reaver"))
        );
        trial.pick(0);
    }
}

#[test]
fn the_quick_bar_keeps_its_keys_until_it_is_arranged() {
    let mut trial = Trial::as_class("mage", 1);
    trial.wizard(Wizard::Give("book_arcane_first".into(), 1));
    trial.wizard(Wizard::Level(2));
    let bar = |trial: &Trial| TalentView::of(trial.view()).shortcuts();
    let before = bar(&trial);
    trial.apply(Command::Learn("spill".into())).unwrap();
    assert_eq!(bar(&trial)[..before.len()], before);

    let spill = Shortcut::Move("spill".into());
    trial.apply(Command::Arrange(spill.clone(), 0)).unwrap();
    let after = bar(&trial.reloaded());
    assert_eq!((&after[0], after.last()), (&spill, before.first()));
    assert_eq!(trial.refusal(Command::Arrange(Shortcut::Move("charge".into()), 0)), Refusal::UnknownMove);
}
