//! The tab on which keys are rebound.

use crate::base::names;
use crate::data::words::counted;
use crate::ui::shell::dialogs;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, BINDINGS, Binding, Keymap, Preset, Scope};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};

/// The list of actions, and any change that is under way.
#[derive(Default)]
pub struct KeysTab {
    list: List,
    /// Counted from 1. With 0, every section is listed.
    section: usize,
    /// Letters are typed here once it has been opened, and are the presets' keys until then.
    search: Option<String>,
    /// The next key pressed is bound to this.
    rebinding: Option<Action>,
    /// A preset that would replace the player's own keys, until that is confirmed.
    unconfirmed: Option<Preset>,
    /// What the last change came to.
    status: String,
}

impl KeysTab {
    /// Takes the input if it is the key that is being waited for.
    pub fn take_new_key(&mut self, ui: &mut Ui) {
        if let (Some(action), Some(Input::Press(key))) = (self.rebinding, &ui.input) {
            self.status = rebind(&mut ui.settings.keys, action, *key);
            self.rebinding = None;
            ui.input = None;
        }
    }

    /// Returns the text for the foot of the dialog.
    pub fn show(&mut self, ui: &mut Ui, mut area: Area, key_bar: &mut Area) -> String {
        let bindings = self.show_filters(ui, area.cut_top(40.0).inset(0.0, 4.0));
        let rows: Vec<_> = bindings.iter().map(|it| self.row(it, &ui.settings.keys)).collect();
        self.list.unlettered = true;
        let mut chosen = self.list.show(ui, area, &rows);
        if ui.button(key_bar, Key::Enter, "Rebind") {
            chosen = Some(self.list.selected);
        }
        if let Some(binding) = chosen.and_then(|index| bindings.get(index)) {
            self.rebinding = Some(binding.action);
        }
        for (letter, preset) in [('a', Preset::Angband), ('v', Preset::Vi)] {
            if ui.button(key_bar, Key::Char(letter), preset_name(preset)) {
                self.rebinding = None;
                if ui.settings.keys.custom_count() == 0 {
                    self.use_preset(ui, preset);
                } else {
                    self.unconfirmed = Some(preset);
                }
            }
        }
        if self.rebinding.is_some() {
            "Press the new key, or Esc to keep the old.".into()
        } else {
            self.status.clone()
        }
    }

    /// The choice of section and the search. Returns the bindings that pass both.
    fn show_filters(&mut self, ui: &mut Ui, mut row: Area) -> Vec<&'static Binding> {
        let mut sections: Vec<_> =
            ["All keys"].into_iter().chain(BINDINGS.iter().map(|it| it.section)).collect();
        sections.dedup();
        let (stepper, name) = (row.cut_left(300.0), sections[self.section]);
        ui.stepper(stepper, &mut self.section, sections.len(), name, true);
        row.cut_left(16.0);
        match &mut self.search {
            Some(search) => ui.field(row, search, "Type to search", 40, true),
            None => self.search = ui.button(&mut row, Key::Char('/'), "Search").then(String::new),
        }
        let search = names::fold(self.search.as_deref().unwrap_or_default());
        let is_listed = |it: &&Binding| {
            it.action != Action::Menu
                && (self.section == 0 || it.section == sections[self.section])
                && names::fold(&format!("{} {}", it.name, it.help)).contains(&search)
        };
        BINDINGS.iter().filter(is_listed).collect()
    }

    fn row(&self, binding: &Binding, keymap: &Keymap) -> Row {
        let prefix = if binding.scope == Scope::Holdout { "Holdout: " } else { "" };
        let keys = if self.rebinding == Some(binding.action) {
            "Press a key".into()
        } else {
            keymap.keys(binding.action).iter().map(Key::to_string).collect::<Vec<_>>().join("  ")
        };
        Row::new(format!("{prefix}{}", binding.help)).noted(keys, theme::GOLD)
    }

    /// Whether [`Self::show_question`] has a question to ask.
    pub fn is_asking(&self) -> bool {
        self.unconfirmed.is_some()
    }

    /// Asks whether a preset may replace the player's own keys.
    pub fn show_question(&mut self, ui: &mut Ui) {
        let Some(preset) = self.unconfirmed else { return };
        let actions = counted(ui.settings.keys.custom_count(), "action");
        let question = format!("{} will replace the keys that you chose for {actions}.", preset_name(preset));
        let Some(is_confirmed) = dialogs::confirm(ui, ui.screen, &question) else { return };
        self.unconfirmed = None;
        if is_confirmed {
            self.use_preset(ui, preset);
        }
    }

    fn use_preset(&mut self, ui: &mut Ui, preset: Preset) {
        ui.settings.keys = Keymap::of(preset);
        self.status = format!("{} are in use.", preset_name(preset));
    }
}

fn preset_name(preset: Preset) -> &'static str {
    match preset {
        Preset::Angband => "Angband keys",
        Preset::Vi => "Vi keys",
    }
}

/// Binds the key if it can be bound, and says what came of it.
fn rebind(keymap: &mut Keymap, action: Action, key: Key) -> String {
    match key {
        Key::Escape => String::new(),
        Key::Arrow(_) | Key::ShiftArrow(_) => "The arrows always move.".into(),
        key => {
            let displaced = keymap.bind(action, key);
            let changed = [action].into_iter().chain(displaced);
            changed.map(|it| format!("{} is now {}. ", it.binding().name, keymap.key(it))).collect()
        }
    }
}
