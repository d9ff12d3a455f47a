//! Messages: the last few over the scene, and all of them in a searchable history.

use super::Wish;
use crate::base::Dir;
use crate::session::{LogLine, Session};
use crate::ui::draw::Area;
use crate::ui::input::Key;
use crate::ui::theme;
use crate::ui::widgets::Ui;

const RECENT_LINES: usize = 6;
/// Turns for which a message is bright, and for which it is shown at all.
const FRESH: u64 = 2;
const STALE: u64 = 90;

fn text(line: &LogLine) -> String {
    if line.repeats > 1 { format!("{} (×{})", line.text, line.repeats) } else { line.text.clone() }
}

pub fn recent(ui: &mut Ui, field: Area, session: &Session) {
    let mut area = field;
    if let Some(trouble) = session.trouble() {
        let mut banner = area.cut_top(46.0);
        ui.fill(banner, theme::BLOOD);
        banner = banner.inset(14.0, 3.0);
        ui.paragraph(&mut banner, trouble, theme::BODY.coloured(theme::BRIGHT));
    }
    area.cut_bottom(6.0);
    let (turn, mut left) = (session.view().clock.turn(), RECENT_LINES);
    for line in session.log().iter().rev().take_while(|line| turn - line.turn < STALE) {
        let opacity = if turn - line.turn < FRESH { 1.0 } else { 0.72 };
        let (text, style) = (text(line), theme::BODY.coloured(theme::tone(line.tone).faded(opacity)));
        for part in ui.wrap(&text, area.w - 28.0, style).into_iter().rev() {
            let Some(fewer) = left.checked_sub(1) else { return };
            left = fewer;
            let row = Area { w: ui.width(part, style) + 28.0, ..area.cut_bottom(21.0) };
            ui.fill(row, theme::PANEL.faded(0.8));
            ui.label(row.inset(14.0, 0.0), part, style);
        }
    }
}

#[derive(Default)]
pub struct History {
    sought: String,
    /// Lines back from the newest.
    back: usize,
}

impl History {
    pub fn show(&mut self, ui: &mut Ui, within: Area, session: &Session) -> Option<Wish> {
        let mut dialog = ui.dialog(within, (860.0, 620.0), "Messages");
        ui.field(
            dialog.corner.cut_right(300.0).inset(0.0, 4.0),
            &mut self.sought,
            "Type to search",
            60,
            true,
        );
        dialog.body.cut_top(8.0);
        let (sought, mut lines) = (self.sought.to_lowercase(), Vec::new());
        for line in session.log().iter().filter(|line| line.text.to_lowercase().contains(&sought)) {
            let style = theme::BODY.coloured(theme::tone(line.tone));
            lines.extend(
                ui.wrap(&text(line), dialog.body.w, style).into_iter().map(|part| (part.to_string(), style)),
            );
        }
        let shown = (dialog.body.h / theme::BODY.line_height()) as usize;
        let keyed = ui.take_key(|key| match key {
            Key::Arrow(dir @ (Dir::N | Dir::S)) => Some(-dir.delta().1),
            Key::Arrow(dir @ (Dir::NE | Dir::SE)) => Some(-dir.delta().1 * shown as i32),
            _ => None,
        });
        let scroll = keyed.unwrap_or(0) + 3 * ui.wheel(within);
        self.back = self.back.saturating_add_signed(scroll as isize).min(lines.len().saturating_sub(shown));
        let end = lines.len() - self.back;
        ui.lines(&mut dialog.body, &lines[end.saturating_sub(shown)..end]);
        super::closes(ui, &mut dialog.keys)
    }
}
