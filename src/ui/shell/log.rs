//! Messages: the last few over the scene, and all of them in a searchable history.

use crate::base::names;
use crate::session::{LogLine, Session, SessionMode};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Reader, Ui};

const RECENT_LINES: usize = 6;
/// Turns for which a message is bright, and for which it is shown at all.
const FRESH: u64 = 2;
const STALE: u64 = 90;

fn text(line: &LogLine) -> String {
    if line.repeats > 1 { format!("{} (×{})", line.text, line.repeats) } else { line.text.clone() }
}

pub fn recent(ui: &mut Ui, field: Area, session: &Session<impl SessionMode>) {
    let mut area = field;
    if let Some(trouble) = session.trouble() {
        let mut banner = area.cut_top(46.0);
        ui.fill(banner, theme::BLOOD);
        banner = banner.inset(14.0, 3.0);
        ui.paragraph(&mut banner, trouble, theme::BODY.coloured(theme::BRIGHT));
    }
    area.cut_bottom(6.0);
    let (turn, mut left) = (session.turn(), RECENT_LINES);
    let plain = theme::BODY.sized(if ui.settings.stream_mode { 20.0 } else { 14.0 });
    for line in session.log().iter().rev().take_while(|line| turn.saturating_sub(line.turn) < STALE) {
        let opacity = if turn.saturating_sub(line.turn) < FRESH { 1.0 } else { 0.85 };
        let (text, style) =
            (ui.shown(&text(line)).into_owned(), plain.coloured(theme::tone(line.tone).faded(opacity)));
        for part in ui.wrap(&text, area.w - 28.0, style).into_iter().rev() {
            let Some(fewer) = left.checked_sub(1) else { return };
            left = fewer;
            let row = Area { w: ui.width(part, style) + 28.0, ..area.cut_bottom(style.line_height() + 1.0) };
            ui.fill(row, theme::PANEL.faded(0.92));
            ui.label(row.inset(14.0, 0.0), part, style);
        }
    }
}

pub struct History {
    sought: String,
    reader: Reader,
}

impl Default for History {
    fn default() -> Self {
        History { sought: String::new(), reader: Reader::at_the_end() }
    }
}

impl History {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, within: Area, session: &Session<impl SessionMode>) -> bool {
        let mut dialog = ui.dialog(within, (860.0, 620.0), "Messages");
        let before = self.sought.clone();
        ui.field(
            dialog.corner.cut_right(300.0).inset(0.0, 4.0),
            &mut self.sought,
            "Type to search",
            60,
            true,
        );
        if before != self.sought {
            self.reader = Reader::at_the_end();
        }
        dialog.body.cut_top(8.0);
        let found =
            session.log().iter().filter(|line| names::fold(&line.text).contains(&names::fold(&self.sought)));
        let lines: Vec<_> =
            found.map(|line| (text(line), theme::BODY.coloured(theme::tone(line.tone)))).collect();
        self.reader.show(ui, dialog.body, &lines, true);
        ui.hint(&mut dialog.keys, Key::Escape, "Close")
    }
}
