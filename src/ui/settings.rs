//! The settings, on three tabs. Each change takes effect at once.

use crate::storage::Home;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, BINDINGS, Keymap, Preset, Scope};
use crate::ui::toolkit::settings::Within;
use crate::ui::toolkit::theme::{self, Palette};
use crate::ui::toolkit::widgets::{Form, List, Row, Ui};

const TABS: [&str; 3] = ["Window", "Streaming", "Keys"];

#[derive(Default)]
pub struct SettingsPage {
    tab: usize,
    form: Form,
    keys: List,
    /// The next key pressed is bound to this.
    listening: Option<Action>,
    news: String,
}

/// The rows of a tab, and the explanation of the one in focus.
struct Rows<'a> {
    ui: &'a mut Ui,
    form: &'a mut Form,
    area: Area,
    about: String,
}

impl Rows<'_> {
    fn choice(&mut self, name: &str, about: &str, choices: &[String], mut index: usize) -> usize {
        let (row, focused) = self.form.row(self.ui, &mut self.area, name);
        let text = &choices[index];
        self.ui.stepper(row, &mut index, choices.len(), text, focused);
        if focused {
            self.about = about.into();
        }
        index
    }

    fn switch(&mut self, name: &str, about: &str, is_on: &mut bool) {
        *is_on = self.choice(name, about, &["Off".into(), "On".into()], usize::from(*is_on)) == 1;
    }

    fn number<const LEAST: i32, const MOST: i32>(
        &mut self,
        name: &str,
        about: &str,
        value: &mut Within<LEAST, MOST>,
    ) {
        let step = if MOST - LEAST > 10 { 10 } else { 1 };
        let text = |number| {
            if step == 1 { format!("{number:+}").replace("+0", "Usual") } else { format!("{number}%") }
        };
        let (choices, was): (Vec<_>, _) =
            ((LEAST..=MOST).step_by(step).map(text).collect(), (value.0 - LEAST) as usize / step);
        let index = self.choice(name, about, &choices, was);
        // Asking for more at the top must not give the least.
        value.0 = if index.abs_diff(was) != 1 { value.0 } else { LEAST + (index * step) as i32 };
    }
}

impl SettingsPage {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, home: &Home) -> bool {
        if let (Some(action), Some(Input::Press(key))) = (self.listening, ui.input.clone()) {
            (ui.input, self.listening) = (None, None);
            self.news = rebind(&mut ui.settings.keys, action, key);
        }
        let mut dialog = ui.dialog(ui.screen, (760.0, 620.0), "Settings");
        let turned = usize::from(ui.hint(&mut dialog.keys, Key::Tab, "Next page"));
        let tab = (ui.tabs(dialog.corner.cut_right(330.0), &TABS, self.tab) + turned) % TABS.len();
        if tab != self.tab {
            *self = SettingsPage { tab, ..Default::default() };
        }
        let mut foot = dialog.body.cut_bottom(64.0);
        foot.cut_top(4.0);
        let about = if self.tab == 2 {
            self.show_keys(ui, dialog.body, &mut dialog.keys)
        } else {
            self.show_form(ui, dialog.body, home)
        };
        ui.paragraph(&mut foot, &about, theme::NOTE);
        ui.hint(&mut dialog.keys, Key::Escape, "Close")
    }

    fn show_form(&mut self, ui: &mut Ui, area: Area, home: &Home) -> String {
        let mut it = ui.settings.clone();
        self.form.begin(ui, 250.0);
        let mut rows = Rows { ui, form: &mut self.form, area, about: String::new() };
        if self.tab == 0 {
            rows.number(
                "Interface scale",
                "The size of text and panels. At 100% they follow the size of the window.",
                &mut it.scale,
            );
            rows.number(
                "Tile zoom",
                "The size of the world's tiles. The wheel changes it for a while.",
                &mut it.zoom,
            );
            rows.switch("Fullscreen", "Fills the screen.", &mut it.fullscreen);
            rows.number(
                "Volume",
                "Of effects and ambience. With no sound device, the game is silent.",
                &mut it.volume,
            );
            rows.switch(
                "Reduced motion",
                "Nothing slides, flashes, flickers or flies.",
                &mut it.reduced_motion,
            );
            let palettes =
                ["Usual", "For red–green blindness", "For blue–yellow blindness"].map(String::from);
            it.palette = Palette::ALL[rows.choice(
                "Colours",
                "Of text, bars, marks and the map's law.",
                &palettes,
                it.palette as usize,
            )];
            rows.switch(
                "Glyphs",
                "Letters in place of tiles: you are @, the magetower is 9, and other services are +.",
                &mut it.glyphs,
            );
            let had_hints = it.hints;
            rows.switch(
                "Hints",
                "Each is shown once, when it first matters. Turning them off and on shows them all again.",
                &mut it.hints,
            );
            if it.hints && !had_hints {
                rows.ui.hints.seen.clear();
            }
        } else {
            let path = |name: &str| home.path().join(name).display().to_string();
            rows.switch(
                "Stream mode",
                "Hides seeds, town codes and file paths, and enlarges the messages.",
                &mut it.stream_mode,
            );
            rows.switch(
                "Overlay feed",
                &format!(
                    "Keeps a map and small text files up to date, for your sources to read, in {}",
                    path("feed")
                ),
                &mut it.feed,
            );
            rows.switch("Run timer", "Shows the time played, with the latest splits.", &mut it.timer);
            rows.switch(
                "Viewers' names",
                &format!(
                    "A new holdout's citizens take their names, one a line, from {}",
                    path("viewers.txt")
                ),
                &mut it.viewers,
            );
        }
        let about = rows.about;
        ui.settings = it;
        about
    }

    fn show_keys(&mut self, ui: &mut Ui, area: Area, keys: &mut Area) -> String {
        let keymap = ui.settings.keys.clone();
        let bindings: Vec<_> = BINDINGS.iter().filter(|it| it.action != Action::Menu).collect();
        let rows = bindings.iter().map(|it| {
            let names: Vec<String> = keymap.keys(it.action).iter().map(Key::to_string).collect();
            let label =
                if it.scope == Scope::Holdout { format!("Holdout: {}", it.help) } else { it.help.into() };
            Row::new(label).noted(
                if self.listening == Some(it.action) { "Press a key".into() } else { names.join("  ") },
                theme::GOLD,
            )
        });
        self.keys.unlettered = true;
        let chosen = self.keys.show(ui, area, &rows.collect::<Vec<_>>());
        if let Some(index) = chosen.or(ui.hint(keys, Key::Enter, "Rebind").then_some(self.keys.selected)) {
            self.listening = Some(bindings[index].action);
        }
        for (letter, name, preset) in [('a', "Angband keys", Preset::Angband), ('v', "Vi keys", Preset::Vi)] {
            if ui.hint(keys, Key::Char(letter), name) {
                (ui.settings.keys, self.news) = (Keymap::of(preset), format!("{name} it is."));
            }
        }
        if self.listening.is_some() {
            "Press the new key, or Esc to keep the old.".into()
        } else {
            self.news.clone()
        }
    }
}

/// Says what came of it.
fn rebind(keymap: &mut Keymap, action: Action, key: Key) -> String {
    match key {
        Key::Escape => String::new(),
        Key::Arrow(_) | Key::ShiftArrow(_) => "The arrows always move.".into(),
        key => {
            let losers = keymap.bind(action, key);
            [action]
                .into_iter()
                .chain(losers)
                .map(|it| format!("{} is now {}. ", it.binding().name, keymap.key(it)))
                .collect()
        }
    }
}
