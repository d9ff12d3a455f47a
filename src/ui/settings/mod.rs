//! The settings, on three tabs. Each change takes effect at once.

mod keys;
mod options;

use crate::storage::Home;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Form, Ui};
use keys::KeysTab;
use options::OptionRows;

const TABS: [&str; 3] = ["Window", "Streaming", "Keys"];
const WINDOW_TAB: usize = 0;
const STREAMING_TAB: usize = 1;

/// The settings dialog.
#[derive(Default)]
pub struct SettingsPage {
    /// An index into [`TABS`].
    tab: usize,
    form: Form,
    keys: KeysTab,
}

impl SettingsPage {
    /// Returns whether it has been closed. `chat` is the state of the link to a stream's chat, in words.
    pub fn show(&mut self, ui: &mut Ui, home: &Home, chat: &str) -> bool {
        if self.keys.is_asking() {
            ui.behind(|ui| _ = self.show_tabs(ui, home, chat));
            self.keys.show_question(ui);
            return false;
        }
        self.keys.take_new_key(ui);
        self.show_tabs(ui, home, chat)
    }

    fn show_tabs(&mut self, ui: &mut Ui, home: &Home, chat: &str) -> bool {
        let mut dialog = ui.dialog(ui.screen, (760.0, 620.0), "Settings");
        let next = usize::from(ui.button(&mut dialog.keys, Key::Tab, "Next page"));
        let tab = (ui.tabs(dialog.corner.cut_right(330.0), &TABS, self.tab) + next) % TABS.len();
        if tab != self.tab {
            *self = SettingsPage { tab, ..Default::default() };
        }
        let mut footer = dialog.body.cut_bottom(64.0);
        footer.cut_top(4.0);
        let help = match self.tab {
            WINDOW_TAB => OptionRows::begin(ui, &mut self.form, dialog.body).show_window_tab(),
            STREAMING_TAB => {
                OptionRows::begin(ui, &mut self.form, dialog.body).show_streaming_tab(home, chat)
            }
            _ => self.keys.show(ui, dialog.body, &mut dialog.keys),
        };
        ui.paragraph(&mut footer, &help, theme::NOTE);
        ui.button(&mut dialog.keys, Key::Escape, "Close")
    }
}
