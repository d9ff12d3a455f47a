//! The Mayor's form, which founds a private town.

use super::new_game::LONGEST_SEED;
use crate::base::Seed;
use crate::data::GameData;
use crate::data::words::{capitalised, word};
use crate::holdout::{Charter, Kind};
use crate::session;
use crate::storage::LONGEST_NAME;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Form, Ui};

/// The choices for the water and the horde, in tenths of the usual.
const STRENGTHS: [u8; 9] = [3, 5, 7, 10, 12, 15, 20, 25, 30];
const USUAL: usize = 3;

/// How the form is closed.
pub enum FoundingResult {
    Found(Charter),
    Back,
}

/// What has been chosen so far. Each `usize` is an index into its list of choices.
#[derive(Default)]
pub struct FoundingForm {
    form: Form,
    kind: usize,
    seed: String,
    /// The seed, while none is typed.
    random_seed: u64,
    name: String,
    water: usize,
    attack: usize,
    theme: usize,
    citizens: String,
}

impl FoundingForm {
    pub fn new() -> FoundingForm {
        FoundingForm {
            random_seed: session::fresh_seed().0,
            water: USUAL,
            attack: USUAL,
            ..Default::default()
        }
    }

    fn charter(&self) -> Charter {
        let tidy = |name: &str| name.replace('/', " ").trim().chars().take(LONGEST_NAME).collect::<String>();
        Charter {
            kind: Kind::ALL[self.kind],
            seed: if self.seed.trim().is_empty() {
                Seed(self.random_seed)
            } else {
                Seed::from_text(&self.seed)
            },
            water: STRENGTHS[self.water],
            attack: STRENGTHS[self.attack],
            theme: self.theme as u8,
            name: tidy(&self.name),
            citizens: self.citizens.split(',').map(tidy).filter(|name| !name.is_empty()).collect(),
            generator: crate::data::GeneratorVersion::NEWEST,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, data: &GameData) -> Option<FoundingResult> {
        let mut dialog = ui.dialog(ui.screen, (760.0, 540.0), "A private town");
        let charter = self.charter();
        let themes = &data.holdout.rules.themes;
        let body = &mut dialog.body;
        self.form.begin(ui, 110.0);
        let (row, focused) = self.form.row(ui, body, "Kind");
        ui.stepper(row, &mut self.kind, Kind::ALL.len(), &capitalised(&word(charter.kind)), focused);
        let (row, focused) = self.form.row(ui, body, "Seed");
        ui.secret_field(
            row,
            &mut self.seed,
            "A number or any words; blank for chance",
            LONGEST_SEED,
            focused,
        );
        let (row, focused) = self.form.row(ui, body, "Name");
        ui.field(row, &mut self.name, &charter.town_name(data), LONGEST_NAME, focused);
        for (label, index) in [("Water", &mut self.water), ("Horde", &mut self.attack)] {
            let (row, focused) = self.form.row(ui, body, label);
            let text = format!("{}0% of the usual", STRENGTHS[*index]);
            ui.stepper(row, index, STRENGTHS.len(), &text, focused);
        }
        let (row, focused) = self.form.row(ui, body, "Country");
        let country = &data.countries[&themes[self.theme]];
        ui.stepper(row, &mut self.theme, themes.len().min(8), &capitalised(&country.name), focused);
        let (row, focused) = self.form.row(ui, body, "Citizens");
        ui.field(row, &mut self.citizens, "Names, with commas between", 1700, focused);
        let code = charter.code();
        let shown = if ui.settings.stream_mode {
            "Its code is hidden".into()
        } else if let Some((letters, _)) = code.split_once('/') {
            format!("Its code is {letters}, then its names")
        } else {
            format!("Its code is {code}")
        };
        body.cut_top(10.0);
        ui.paragraph(
            body,
            &format!("{shown}. Copy it, and a friend can join the same town."),
            theme::BODY.coloured(theme::GOLD),
        );
        if ui.button(&mut dialog.keys, Key::Enter, "Found it") {
            return Some(FoundingResult::Found(charter));
        }
        if ui.button(&mut dialog.keys, Key::Ctrl('c'), "Copy the code") {
            ui.window.clipboard = Some(code);
        }
        ui.button(&mut dialog.keys, Key::Escape, "Back").then_some(FoundingResult::Back)
    }
}
