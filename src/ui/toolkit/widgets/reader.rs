//! A scrolling page of text.

use super::{Line, Ui};
use crate::base::Dir;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;

const LINES_PER_NOTCH: i32 = 3;

/// A page that scrolls by the wheel, its bar, and Page Up and Page Down.
#[derive(Default)]
pub struct Reader {
    /// The first line in view.
    top: usize,
}

impl Reader {
    pub fn at_the_end() -> Reader {
        Reader { top: usize::MAX }
    }

    /// With `takes_arrows`, Up and Down scroll it too.
    pub fn show(&mut self, ui: &mut Ui, mut area: Area, paragraphs: &[Line], takes_arrows: bool) {
        let track = area.cut_right(14.0);
        let mut lines: Vec<Line> = Vec::new();
        for (text, style) in paragraphs {
            for line in ui.wrap(text, area.w, *style) {
                lines.push((line.to_string(), *style));
            }
        }
        let on_last_page = count_fitting(lines.iter().rev(), area.h);
        let page = (on_last_page as i32 - 2).max(1);
        let by_key = ui.take_key(|key| match key {
            Key::Arrow(Dir::N) if takes_arrows => Some(-1),
            Key::Arrow(Dir::S) if takes_arrows => Some(1),
            Key::Arrow(Dir::NE) => Some(-page),
            Key::Arrow(Dir::SE) => Some(page),
            _ => None,
        });
        let scroll = by_key.unwrap_or(0) - LINES_PER_NOTCH * ui.wheel(area);
        let lowest_top = lines.len() - on_last_page;
        self.top = self.top.min(lowest_top).saturating_add_signed(scroll as isize).min(lowest_top);
        if lowest_top > 0 {
            ui.scroll_bar(track, &mut self.top, on_last_page, lines.len());
        }
        let from_top = &lines[self.top..];
        for (text, style) in &from_top[..count_fitting(from_top.iter(), area.h)] {
            ui.label(area.cut_top(style.line_height()), text, *style);
        }
    }
}

/// How many of the lines, from the first, fit in a height.
fn count_fitting<'a>(lines: impl Iterator<Item = &'a Line>, mut room: f32) -> usize {
    let mut count = 0;
    for (_, style) in lines {
        room -= style.line_height();
        if room < 0.0 {
            break;
        }
        count += 1;
    }
    count
}
