//! Messages: the last few over the scene, and all of them in a searchable history.

use crate::base::names;
use crate::data::words::Tone;
use crate::session::{LogLine, RunningSession};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Corner, Line, Reader, Ui};

pub const USUAL_CORNER: Corner = Corner::BottomLeft;
const RECENT_ROWS: usize = 6;
/// The most of the scene's width that a row takes.
const WIDEST_SHARE: f32 = 0.65;
const PADDING: f32 = 10.0;
/// Turns for which a message is bright, and for which it is shown at all.
const BRIGHT_TURNS: u64 = 2;
const SHOWN_TURNS: u64 = 90;

fn text(line: &LogLine) -> String {
    if line.repeats > 1 { format!("{} (×{})", line.text, line.repeats) } else { line.text.clone() }
}

/// Draws the latest messages in a corner of the scene, and a banner at its top while anything is wrong.
/// They stay in `corner` until they would cover something there, or have all faded.
pub fn recent(ui: &mut Ui, scene: Area, session: &dyn RunningSession, corner: &mut Corner) {
    let mut area = scene;
    if let Some(trouble) = session.trouble() {
        let banner = area.cut_top(46.0);
        ui.fill(banner, theme::BLOOD);
        ui.paragraph(&mut banner.inset(14.0, 3.0), &trouble, theme::BODY.coloured(theme::BRIGHT));
    }
    let age = |line: &LogLine| session.turn().saturating_sub(line.turn);
    let latest = session.log().iter().rev().take_while(|line| age(line) < SHOWN_TURNS);
    let mut rows: Vec<Line> = Vec::new();
    for line in latest.filter(|line| line.tone != Tone::Tale).take(RECENT_ROWS) {
        let opacity = if age(line) < BRIGHT_TURNS { 1.0 } else { 0.85 };
        let style = theme::BODY.coloured(theme::tone(line.tone).faded(opacity));
        let text = text(line);
        let parts = ui.wrap(&text, area.w * WIDEST_SHARE - 2.0 * PADDING, style);
        rows.extend(parts.into_iter().rev().map(|part| (part.to_string(), style)));
    }
    rows.truncate(RECENT_ROWS);
    let Some(height) = rows.first().map(|(_, style)| style.line_height() + 1.0) else {
        *corner = USUAL_CORNER;
        return;
    };
    let widest = rows.iter().map(|(text, style)| ui.width(text, *style)).fold(0.0, f32::max);
    let to_be_seen = ui.kept_clear.clone();
    let mut block = ui.in_last_corner(area, corner, widest + 2.0 * PADDING, height * rows.len() as f32);
    for (text, style) in &rows {
        let row = Area { w: ui.width(text, *style) + 2.0 * PADDING, ..block.cut_bottom(height) };
        // In a battle every corner may have someone in it.
        let is_in_the_way = to_be_seen.iter().any(|it| it.overlaps(row));
        ui.fill(row, theme::PANEL.faded(if is_in_the_way { 0.4 } else { 0.92 }));
        ui.label(row.inset(PADDING, 0.0), text, *style);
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
