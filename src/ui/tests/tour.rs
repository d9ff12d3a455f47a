//! Visits every screen of both modes, for the tests of what must hold on all of them.

use super::harness::Player;
use crate::adventure::{Command, Slot, TalentView, Wizard};
use crate::base::{Dir, Seed};
use crate::data::GameData;
use crate::holdout::{self, Friend, GoodPlayer, Kind, Place};
use crate::storage::Stay;
use crate::ui::Key;
use std::collections::BTreeSet;

/// The seed of every game on the tour.
pub const SEED: Seed = Seed(918_273_645);
const DOWN: Key = Key::Arrow(Dir::S);

/// A player, and what to check on each screen that they reach.
pub struct Tour<'a> {
    pub player: &'a mut Player,
    /// What is called on each screen, with a name for it.
    pub look: &'a mut dyn FnMut(&str, &mut Player),
}

impl Tour<'_> {
    pub fn take(&mut self) {
        self.adventure();
        self.holdouts();
        self.title();
    }

    fn see(&mut self, name: &str) {
        (self.look)(name, self.player);
    }

    /// Sees what is open, with each of so many rows selected in turn.
    fn browse(&mut self, name: &str, rows: usize) {
        for _ in 0..rows {
            self.see(name);
            self.player.press(DOWN);
        }
    }

    /// Opens it by a key, browses it and closes it.
    fn visit(&mut self, name: &str, key: Key, rows: usize) {
        self.player.press(key);
        self.player.settle();
        self.browse(name, rows);
        self.player.press(Key::Escape);
    }

    fn adventure(&mut self) {
        let data = GameData::built_in();
        self.player.begin("mage", SEED);
        self.see("the street");
        self.player.wizard(Wizard::Level(50));
        self.player.wizard(Wizard::Gold(1_234_567));
        for _ in 0..4 {
            self.player.wizard(Wizard::Mutate);
        }
        self.talents("a");
        self.content(&data);
        self.player.go_to_the_capital();
        let view = self.player.view();
        let doors: Vec<String> =
            view.place().unwrap().doors().map(|(it, _)| view.data.premises[it.premises].id.clone()).collect();
        for premises in doors {
            self.player.enter(&premises);
            self.browse(&premises, 24);
            self.player.press(Key::Tab);
            self.browse(&premises, 6);
            self.player.press(Key::Escape);
        }
        self.player.wizard(Wizard::Time(23 * 60));
        self.player.enter("inn");
        self.player.press(Key::Enter);
        self.player.click_on("Sleep until dawn");
        self.player.click_on("Sleep");
        self.player.settle();
        self.see("a night at the inn");
        self.player.click_on("Wake");
        self.player.wizard(Wizard::Reveal);
        let overlays = [
            ("character", 'C', 1),
            ("jobs", 'J', 2),
            ("the tale", 'W', 2),
            ("travel", 'T', 40),
            ("look", 'l', 4),
            ("wizard", '&', 2),
        ];
        for (name, key, rows) in overlays {
            self.visit(name, Key::Char(key), rows);
        }
        self.player.write("M");
        for _ in 0..26 {
            self.see("the map");
            self.player.press(Key::Tab);
        }
        self.player.press(Key::Escape);
        self.utilities();
        self.player.wizard(Wizard::Delve(data.dungeons.iter().next().unwrap().1.id.clone(), 1));
        self.see("a dungeon");
        self.player.wizard(Wizard::Hurt(u32::MAX));
        self.player.settle();
        self.see("a death");
        self.player.press(Key::Tab);
        self.see("a life's journey");
        self.player.press(Key::Enter);
    }

    /// A life of each class on each path.
    pub fn every_pick(&mut self) {
        for (_, class) in GameData::built_in().classes.iter() {
            for choice in ["a", "b", "c"] {
                self.player.begin(&class.id, SEED);
                self.player.wizard(Wizard::Level(40));
                self.talents(choice);
            }
        }
    }

    /// Each pick of one life, made by one key, and the list of what was picked.
    fn talents(&mut self, choice: &str) {
        self.player.write("P");
        while !TalentView::of(self.player.view()).offer().is_empty() {
            self.player.write(choice);
            self.see("a pick");
            self.player.press(Key::Enter);
        }
        self.player.settle();
        self.visit("talents", Key::Char('P'), 11);
    }

    /// The card of every item, spell and creature.
    fn content(&mut self, data: &GameData) {
        for id in data.items.iter().map(|(_, it)| &it.id).chain(data.artifacts.iter().map(|(_, it)| &it.id)) {
            while self.player.session().apply(&Command::Drop(Slot(0), u32::MAX)).is_ok() {}
            self.player.wizard(Wizard::Give(id.clone(), 1));
            let rows = self.player.view().hero.pack.iter().count();
            self.visit(id, Key::Char('i'), rows);
        }
        for (_, book) in data.items.iter().filter(|(_, it)| !it.spells.is_empty()) {
            self.player.wizard(Wizard::Give(book.id.clone(), 1));
        }
        self.visit("spells", Key::Char('m'), 30);
        for (_, species) in data.species.iter() {
            let spawned = self.player.session().apply(&Command::Wizard(Wizard::Spawn(species.id.clone())));
            assert!(
                spawned.is_ok() || species.has(crate::data::Habit::Aquatic),
                "{} finds no room in a street",
                species.id
            );
            self.player.send([]);
            self.see(&species.id);
            self.player.wizard(Wizard::Peace);
        }
        self.visit("the bestiary", Key::Char('B'), data.species.len());
    }

    fn utilities(&mut self) {
        self.visit("the menu", Key::Escape, 1);
        self.visit("the log", Key::Ctrl('p'), 1);
        self.visit("the manual", Key::Char('?'), GameData::built_in().manual.pages.len());
        self.player.press(Key::Function(8));
        self.see("a report");
        self.player.press(Key::Enter);
        self.see("a report written");
        self.player.press(Key::Function(12));
        self.see("a screenshot taken");
        self.player.press(Key::Function(2));
        for rows in [8, 4, 60] {
            self.browse("the settings", rows);
            self.player.press(Key::Tab);
        }
        self.player.press(Key::Escape);
    }

    fn holdouts(&mut self) {
        for kind in [Kind::Small, Kind::Hardcore] {
            self.player.arrive(kind, SEED);
            self.see("a holdout's welcome");
            self.player.press(Key::Enter);
            self.see("the vote");
            self.player.put_off();
            self.see("a holdout's first morning");
            self.utilities();
            let mut good_player = GoodPlayer::new(SEED);
            let mut browsed = BTreeSet::new();
            while self.player.holdout().view().me.death.is_none() {
                let view = self.player.holdout().view();
                let day = view.day;
                let is_in_town = view.me.place == Place::Town;
                // Once at home and once far out, on every fourth day.
                if (is_in_town || view.distance_home(view.zone()) > 1)
                    && browsed.insert((day / 4, is_in_town))
                {
                    self.pages(is_in_town);
                }
                if view.battle().is_some() {
                    self.player.send([]);
                    self.player.press(Key::Char(' '));
                    self.see("the watch's orders");
                }
                let session = self.player.holdout();
                let command = good_player.decide(&session.view());
                let is_answer = matches!(command, holdout::Command::Cast(_) | holdout::Command::Choose(_));
                session.order(command).or_else(|_| session.order(holdout::Command::Wait(10.into()))).unwrap();
                let now = session.view();
                if now.day == day && (is_answer || (now.encounter.is_some() && view.encounter.is_none())) {
                    self.player.send([]);
                    self.see("a scene, or what came of a choice");
                }
                if now.day != day {
                    self.player.wait(0.1);
                    self.see("the attack");
                    self.player.press(Key::Char(' '));
                    self.see("the gazette");
                    self.player.press(Key::Enter);
                    self.see("the vote");
                }
            }
            self.player.settle();
            for _ in 0..4 {
                self.see("the end of a stay");
                self.player.press(Key::Tab);
            }
            self.player.click_on("To the title");
        }
    }

    fn pages(&mut self, is_in_town: bool) {
        self.player.put_off();
        self.see("a holdout");
        let inside = [('w', 2), ('b', 20), ('c', 45), ('r', 40), ('f', 30), ('h', 4), ('o', 3)];
        let anywhere = [('i', 6), ('z', 4), ('M', 3), ('G', 1), ('a', 9), ('m', 12), ('T', 8), ('P', 8)];
        for (key, rows) in inside.into_iter().filter(|_| is_in_town).chain(anywhere) {
            if self.player.holdout().view().time_left() > 120.into() {
                self.visit(&format!("a holdout's {key}"), Key::Char(key), rows);
            }
        }
    }

    fn title(&mut self) {
        let friend = Friend {
            name: "Odalys".into(),
            face: 3,
            temperament: crate::data::Temperament::Builder,
            points: 120,
        };
        let stay = self.player.home.profile().stays.remove(0);
        let veteran = Stay { hero_days_spent: 30, hero_days_earned: 60, friends: vec![friend], ..stay };
        self.player.home.record_stay("a veteran's", &veteran).unwrap();
        self.see("the title");
        self.player.click_on("New game");
        for label in ["Class", "People", "World"] {
            self.player.click_on(label);
            for _ in 0..6 {
                self.see("a new hero");
                self.player.press(Key::Arrow(Dir::E));
            }
        }
        self.player.click_on("Seed");
        self.player.write(&SEED.to_string());
        self.see("a seed typed");
        self.player.press(Key::Escape);
        self.player.click_on("The daily seed");
        self.see("the daily seed");
        self.player.press(Key::Escape);

        self.player.click_on("The holdout");
        self.browse("the lobby", 14);
        for page in ["Name", "Play as", "Coalition", "A friend's town", "Found a private town"] {
            self.player.click_on(page);
            self.player.press(Key::Enter);
            self.see(page);
            self.player.press(Key::Escape);
        }
        self.player.click_on("Past towns");
        self.player.press(Key::Enter);
        self.see("past towns");
        self.player.click_on("Read its story");
        self.see("a past town's story");
        self.player.press(Key::Escape);
        self.player.press(Key::Escape);
        self.player.press(Key::Escape);
        for downs in 0..3 {
            self.player.click_on("Saved games");
            self.browse("saved games", downs + 3);
            self.player.write("W");
            self.player.wait(0.5);
            self.see("the viewer");
            self.player.press(Key::Escape);
        }
    }
}
