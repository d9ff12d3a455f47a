//! The form that begins a game. Everything on it has a default, so Enter alone starts one.

use super::Wish;
use crate::adventure::{Beginning, Hero, Sheet, capitalised};
use crate::base::{Dir, Seed};
use crate::data::words::word;
use crate::data::{GameData, Perk, Stat};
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
    People,
    Seed,
    Width,
}

const FIELDS: [(Field, &str); 5] = [
    (Field::Name, "Name"),
    (Field::Class, "Class"),
    (Field::People, "People"),
    (Field::Seed, "Seed"),
    (Field::Width, "World"),
];

pub struct NewGame {
    focus: usize,
    name: String,
    default_name: String,
    class: usize,
    people: usize,
    seed: String,
    width: usize,
}

impl NewGame {
    pub fn new(home: &Home, data: &GameData) -> Self {
        let default_name = session::unused_name(home, data, session::fresh_seed());
        Self {
            focus: 0,
            name: String::new(),
            default_name,
            class: 0,
            people: 0,
            seed: String::new(),
            width: 0,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<Wish> {
        let mut dialog = ui.dialog(ui.screen, (900.0, 500.0), "A new hero");
        let step = ui.take_key(|key| match key {
            Key::Tab | Key::Arrow(Dir::S) => Some(1),
            Key::Arrow(Dir::N) => Some(FIELDS.len() - 1),
            _ => None,
        });
        self.focus = (self.focus + step.unwrap_or(0)) % FIELDS.len();

        let (class_id, class) = data.classes.iter().nth(self.class)?;
        let (people_id, people) = data.peoples.iter().nth(self.people)?;
        let world = WorldSpec { seed: Seed(0), blocks: WIDTHS[self.width].0 };
        let beginning =
            Beginning { world, name: String::new(), class: class_id, people: people_id, wizard: false };
        preview(ui, dialog.body.cut_right(380.0).inset(14.0, 6.0).moved(14.0, 0.0), data, &beginning);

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
                Field::People => ui.stepper(row, &mut self.people, data.peoples.len(), &people.name, focused),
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
            let beginning = Beginning { world: WorldSpec { seed, ..world }, name: name.into(), ..beginning };
            return Some(Wish::Start(Session::begin(home, data.clone(), &beginning)));
        }
        if ui.hint(&mut dialog.keys, Key::Tab, "Next field") {
            self.focus = (self.focus + 1) % FIELDS.len();
        }
        if ui.hint(&mut dialog.keys, Key::Ctrl('r'), "Random hero") {
            let mut random = session::fresh_seed().stream();
            (self.class, self.people) = (random.below(data.classes.len()), random.below(data.peoples.len()));
            self.default_name = session::unused_name(home, data, session::fresh_seed());
        }
        ui.hint(&mut dialog.keys, Key::Escape, "Back").then_some(Wish::Back)
    }
}

fn preview(ui: &mut Ui, mut area: Area, data: &GameData, beginning: &Beginning) {
    let (class, people) = (&data.classes[beginning.class], &data.peoples[beginning.people]);
    let sheet = Sheet::of(data, &Hero::new(data, beginning, Default::default()));
    let mut head = area.cut_top(140.0);
    let frame = head.cut_left(128.0).inset(0.0, 6.0);
    ui.fill(frame, theme::RAISED);
    ui.icon(frame.inset(8.0, 8.0), data.sprites[&class.sprite].first());
    head.cut_left(20.0);
    let stats = Stat::ALL.map(|stat| (capitalised(&word(stat)), sheet.stat(stat)));
    for (name, figure) in
        [("Health".into(), sheet.max_health), ("Mana".into(), sheet.max_mana)].into_iter().chain(stats)
    {
        ui.pair(head.cut_top(20.0), (&name, theme::NOTE), (&figure.to_string(), theme::BODY));
    }
    let gifts: Vec<String> = people
        .perks
        .iter()
        .filter(|perk| !matches!(perk, Perk::Stat(..)))
        .map(|perk| perk.words(data))
        .collect();
    let about = [
        (class.name.clone(), theme::HEADING),
        (class.description.clone(), theme::NOTE),
        (String::new(), theme::SMALL.sized(6.0)),
        (people.name.clone(), theme::HEADING),
        (people.description.clone(), theme::NOTE),
        (capitalised(&gifts.join("; ")) + ".", theme::BODY.sized(13.0).coloured(theme::GREEN)),
    ];
    area.cut_top(8.0);
    ui.lines(&mut area, &about);
}
