//! Messages: the last few over the scene, and all of them in a searchable history.

use crate::base::names;
use crate::data::words::Tone;
use crate::session::{LogLine, RunningSession};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Reader, Ui};

const RECENT_ROWS: usize = 6;
/// Turns for which a message is bright, and for which it is shown at all.
const BRIGHT_TURNS: u64 = 2;
const SHOWN_TURNS: u64 = 90;

fn text(line: &LogLine) -> String {
    if line.repeats > 1 { format!("{} (×{})", line.text, line.repeats) } else { line.text.clone() }
}

/// Draws the latest messages at the foot of the scene, and a banner at its top while anything is wrong.
pub fn recent(ui: &mut Ui, scene: Area, session: &dyn RunningSession) {
    let mut area = scene;
    if let Some(trouble) = session.trouble() {
        let banner = area.cut_top(46.0);
        ui.fill(banner, theme::BLOOD);
        ui.paragraph(&mut banner.inset(14.0, 3.0), &trouble, theme::BODY.coloured(theme::BRIGHT));
    }
    area.cut_bottom(6.0);
    let size = if ui.settings.stream_mode { 20.0 } else { 14.0 };
    let age = |line: &LogLine| session.turn().saturating_sub(line.turn);
    let mut rows_left = RECENT_ROWS;
    let latest = session.log().iter().rev().take_while(|line| age(line) < SHOWN_TURNS);
    for line in latest.filter(|line| line.tone != Tone::Tale) {
        let opacity = if age(line) < BRIGHT_TURNS { 1.0 } else { 0.85 };
        let style = theme::BODY.sized(size).coloured(theme::tone(line.tone).faded(opacity));
        let text = text(line);
        for part in ui.wrap(&text, area.w - 28.0, style).into_iter().rev() {
            if rows_left == 0 {
                return;
            }
            rows_left -= 1;
            let row = Area { w: ui.width(part, style) + 28.0, ..area.cut_bottom(style.line_height() + 1.0) };
            ui.fill(row, theme::PANEL.faded(0.92));
            ui.label(row.inset(14.0, 0.0), part, style);
        }
    }
}

/// The dialog that lists every message.
pub struct History {
    search: String,
    reader: Reader,
}

impl Default for History {
    fn default() -> Self {
        History { search: String::new(), reader: Reader::at_the_end() }
    }
}

impl History {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, within: Area, session: &dyn RunningSession) -> bool {
        let mut dialog = ui.dialog(within, (860.0, 620.0), "Messages");
        let search_before = self.search.clone();
        ui.field(
            dialog.corner.cut_right(300.0).inset(0.0, 4.0),
            &mut self.search,
            "Type to search",
            60,
            true,
        );
        if self.search != search_before {
            self.reader = Reader::at_the_end();
        }
        dialog.body.cut_top(8.0);
        let search = names::fold(&self.search);
        let found = session.log().iter().filter(|line| names::fold(&line.text).contains(&search));
        let lines: Vec<_> =
            found.map(|line| (text(line), theme::BODY.coloured(theme::tone(line.tone)))).collect();
        self.reader.show(ui, dialog.body, &lines, true);
        ui.button(&mut dialog.keys, Key::Escape, "Close")
    }
}
