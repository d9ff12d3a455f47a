//! The form that begins a game. Everything on it has a default, so Enter alone starts one.

use super::Wish;
use crate::adventure::Beginning;
use crate::base::{Dir, Seed};
use crate::data::GameData;
use crate::session::{self, Session};
use crate::storage::{Home, LONGEST_NAME};
use crate::ui::draw::Area;
use crate::ui::input::{Input, Key};
use crate::ui::theme;
use crate::ui::widgets::Ui;
use crate::world::WorldSpec;
use std::sync::Arc;

const LONGEST_SEED: usize = 200;
const WIDTHS: [(i32, &str); 5] =
    [(129, "Usual"), (193, "Large"), (257, "Huge"), (385, "Vast"), (513, "Boundless")];

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
    Class,
    Seed,
    Width,
}

const FIELDS: [(Field, &str); 4] =
    [(Field::Name, "Name"), (Field::Class, "Class"), (Field::Seed, "Seed"), (Field::Width, "World")];

pub struct NewGame {
    focus: usize,
    name: String,
    default_name: String,
    class: usize,
    seed: String,
    width: usize,
}

impl NewGame {
    pub fn new(home: &Home, data: &GameData) -> Self {
        let default_name = session::unused_name(home, data, session::fresh_seed());
        Self { focus: 0, name: String::new(), default_name, class: 0, seed: String::new(), width: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<Wish> {
        let mut dialog = ui.dialog(ui.screen, (760.0, 360.0), "A new hero");
        let step = ui.take_key(|key| match key {
            Key::Tab | Key::Arrow(Dir::S) => Some(1),
            Key::Arrow(Dir::N) => Some(FIELDS.len() - 1),
            _ => None,
        });
        self.focus = (self.focus + step.unwrap_or(0)) % FIELDS.len();

        let (class_id, class) = data.classes.iter().nth(self.class)?;
        let mut portrait = dialog.body.cut_right(230.0).inset(10.0, 12.0);
        let frame = Area::around(portrait.cut_top(120.0).centre(), 112.0, 112.0);
        ui.fill(frame, theme::RAISED);
        ui.icon(frame.inset(8.0, 8.0), data.sprites[&class.sprite].first());
        portrait.cut_top(8.0);
        ui.paragraph(&mut portrait, &class.description, theme::NOTE);

        dialog.body.cut_top(6.0);
        for (index, (field, label)) in FIELDS.into_iter().enumerate() {
            let mut row = dialog.body.cut_top(48.0).inset(0.0, 6.0);
            if ui.hovers(row) && matches!(ui.input, Some(Input::ButtonDown(_))) {
                self.focus = index;
            }
            ui.label(row.cut_left(70.0), label, theme::ROW.coloured(theme::QUIET));
            let (focused, (blocks, size)) = (self.focus == index, WIDTHS[self.width]);
            match field {
                Field::Name => ui.field(row, &mut self.name, &self.default_name, LONGEST_NAME, focused),
                Field::Class => ui.stepper(row, &mut self.class, data.classes.len(), &class.name, focused),
                Field::Seed => ui.field(
                    row,
                    &mut self.seed,
                    "A number or any words; blank for chance",
                    LONGEST_SEED,
                    focused,
                ),
                Field::Width => ui.stepper(
                    row,
                    &mut self.width,
                    WIDTHS.len(),
                    &format!("{size}: {blocks} blocks wide"),
                    focused,
                ),
            }
        }
        if ui.hint(&mut dialog.keys, Key::Enter, "Begin") {
            let seed =
                if self.seed.trim().is_empty() { session::fresh_seed() } else { Seed::from_text(&self.seed) };
            let name = if self.name.trim().is_empty() { &self.default_name } else { self.name.trim() };
            let world = WorldSpec { seed, blocks: WIDTHS[self.width].0 };
            let beginning = Beginning { world, name: name.into(), class: class_id, wizard: false };
            return Some(Wish::Start(Session::begin(home, data.clone(), &beginning)));
        }
        if ui.hint(&mut dialog.keys, Key::Tab, "Next field") {
            self.focus = (self.focus + 1) % FIELDS.len();
        }
        ui.hint(&mut dialog.keys, Key::Escape, "Back").then_some(Wish::Back)
    }
}
