//! The form that begins a game. Everything on it has a default, so Enter alone starts one.

use super::action::UiAction;
use crate::adventure::{Beginning, Hero, Sheet};
use crate::base::Seed;
use crate::data::words::{capitalised, word};
use crate::data::{GameData, Perk, Stat};
use crate::session;
use crate::storage::{Home, LONGEST_NAME};
use crate::ui::scene::doll;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Form, Ui, gap};
use crate::world::WorldSpec;
use std::sync::Arc;

pub const LONGEST_SEED: usize = 200;
/// The choices of width in blocks, and their names.
const WIDTHS: [(i32, &str); 5] =
    [(129, "Usual"), (193, "Large"), (257, "Huge"), (385, "Vast"), (513, "Boundless")];

/// What has been chosen so far. Each `usize` is an index into its list of choices.
pub struct NewGameForm {
    form: Form,
    /// The daily seed. With it, neither the seed nor the width can be chosen.
    daily: Option<Seed>,
    name: String,
    default_name: String,
    class: usize,
    people: usize,
    seed: String,
    width: usize,
}

impl NewGameForm {
    pub fn new(home: &Home, data: &GameData, daily: Option<Seed>) -> Self {
        let default_name = session::unused_name(home, data, session::fresh_seed());
        Self {
            form: Form::default(),
            daily,
            name: String::new(),
            default_name,
            class: 0,
            people: 0,
            seed: String::new(),
            width: 0,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<UiAction> {
        let mut dialog = ui.dialog(
            ui.screen,
            (900.0, 500.0),
            if self.daily.is_some() { "The daily seed" } else { "A new hero" },
        );
        self.form.begin(ui, 70.0);
        let (class_id, class) = data.classes.iter().nth(self.class)?;
        let (people_id, people) = data.peoples.iter().nth(self.people)?;
        let (blocks, size) = WIDTHS[self.width];
        let world = WorldSpec { blocks, ..WorldSpec::of(Seed(0)) };
        let beginning =
            Beginning { world, name: String::new(), class: class_id, people: people_id, wizard: false };
        preview(ui, dialog.body.cut_right(380.0).inset(14.0, 6.0).moved(14.0, 0.0), data, &beginning);

        dialog.body.cut_top(6.0);
        let (row, focused) = self.form.row(ui, &mut dialog.body, "Name");
        ui.field(row, &mut self.name, &self.default_name, LONGEST_NAME, focused);
        let (row, focused) = self.form.row(ui, &mut dialog.body, "Class");
        ui.stepper(row, &mut self.class, data.classes.len(), &class.name, focused);
        let (row, focused) = self.form.row(ui, &mut dialog.body, "People");
        ui.stepper(row, &mut self.people, data.peoples.len(), &people.name, focused);
        if self.daily.is_some() {
            dialog.body.cut_top(10.0);
            ui.paragraph(
                &mut dialog.body,
                "Everybody who begins before midnight UTC gets this same world.",
                theme::NOTE,
            );
        } else {
            let (row, focused) = self.form.row(ui, &mut dialog.body, "Seed");
            ui.secret_field(
                row,
                &mut self.seed,
                "A number or any words; blank for chance",
                LONGEST_SEED,
                focused,
            );
            let (row, focused) = self.form.row(ui, &mut dialog.body, "World");
            ui.stepper(row, &mut self.width, WIDTHS.len(), &format!("{size}: {blocks} blocks wide"), focused);
        }
        if ui.button(&mut dialog.keys, Key::Enter, "Begin") {
            let seed = self.daily.unwrap_or_else(|| session::seed_from(&self.seed));
            let name = if self.name.trim().is_empty() { &self.default_name } else { self.name.trim() };
            let beginning = Beginning { world: WorldSpec { seed, ..world }, name: name.into(), ..beginning };
            return Some(UiAction::Begin(beginning));
        }
        if ui.button(&mut dialog.keys, Key::Ctrl('r'), "Random hero") {
            let mut random = session::fresh_seed().stream();
            self.class = random.below(data.classes.len());
            self.people = random.below(data.peoples.len());
            self.default_name = session::unused_name(home, data, session::fresh_seed());
        }
        ui.button(&mut dialog.keys, Key::Escape, "Back").then_some(UiAction::Back)
    }
}

/// Draws the portrait, figures and description of the hero that would begin.
fn preview(ui: &mut Ui, mut area: Area, data: &GameData, beginning: &Beginning) {
    let class = &data.classes[beginning.class];
    let people = &data.peoples[beginning.people];
    let hero = Hero::new(data, beginning);
    let sheet = Sheet::of(data, &hero, &Default::default());
    let mut head = area.cut_top(140.0);
    let frame = head.cut_left(128.0).inset(0.0, 6.0);
    doll::dress(ui, data, &hero);
    ui.portrait(frame, 2.0, doll::sprite(data, &hero));
    head.cut_left(20.0);
    let stats = Stat::ALL.map(|stat| (capitalised(&word(stat)), sheet.stat(stat)));
    for (name, figure) in
        [("Health".into(), sheet.max_health), ("Mana".into(), sheet.max_mana)].into_iter().chain(stats)
    {
        ui.pair(head.cut_top(20.0), (&name, theme::NOTE), (&figure.to_string(), theme::BODY));
    }
    let learning = match people.learning {
        100 => None,
        share @ ..100 => Some(format!("levels take {}% less experience", 100 - share)),
        share => Some(format!("levels take {}% more experience", share - 100)),
    };
    let perks = people.perks.iter().filter(|perk| !matches!(perk, Perk::Stat(..)));
    let perks: Vec<String> = perks.map(|perk| perk.words(data)).chain(learning).collect();
    let about = [
        (class.name.clone(), theme::HEADING),
        (class.description.clone(), theme::NOTE),
        gap(),
        (people.name.clone(), theme::HEADING),
        (people.description.clone(), theme::NOTE),
        (capitalised(&perks.join("; ")) + ".", theme::BODY.sized(13.0).coloured(theme::GREEN)),
    ];
    area.cut_top(8.0);
    ui.lines(&mut area, &about);
}
