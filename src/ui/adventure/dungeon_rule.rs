//! A dungeon's rule on the screen: its row of the sidebar, the numbers on the grids that it has marked, and tooltips.

use crate::adventure::{RuleView, View};
use crate::base::{GridPos, Vec2};
use crate::data::DungeonRule;
use crate::data::words::capitalised;
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Line, Ui};

/// A countdown is red with this many turns left, or fewer.
const URGENT_TURNS: u16 = 4;
/// Marked grids show their turns left within this many steps of the hero.
const NUMBERED_REACH: i32 = 1;

pub fn describe(rule: &DungeonRule) -> Vec<Line> {
    vec![
        (rule.name.clone(), theme::HEADING.coloured(theme::GOLD)),
        (rule.told.clone(), theme::BODY),
        (rule.lesson.clone(), theme::NOTE),
    ]
}

pub fn describe_tract(view: View, pos: GridPos) -> Option<Vec<Line>> {
    let tract = RuleView::of(view)?.tract_at(pos)?;
    Some(vec![(capitalised(&tract.name), theme::HEADING), (tract.help.clone(), theme::BODY)])
}

/// Takes a row of `area` if the floor has a rule. Returns the row and its tooltip if it is under the pointer.
pub fn show_row(ui: &mut Ui, area: &mut Area, view: View) -> Option<(Area, Vec<Line>)> {
    let known = RuleView::of(view)?;
    let row = area.cut_top(20.0);
    let style = theme::BODY.sized(13.0);
    let (countdown, colour) = match known.countdown() {
        Some((words, turns)) => {
            (format!("{words} {turns}"), if turns <= URGENT_TURNS { theme::RED } else { theme::PARCHMENT })
        }
        None => (String::new(), theme::PARCHMENT),
    };
    ui.pair(row, (&known.rule.name, style.coloured(theme::GOLD)), (&countdown, style.coloured(colour)));
    ui.hovers(row).then(|| (row, describe(known.rule)))
}

pub fn draw_turns_left(ui: &mut Ui, camera: Camera, view: View) {
    for (pos, turns) in RuleView::of(view).into_iter().flat_map(RuleView::marked) {
        if pos.steps_to(view.pos) <= NUMBERED_REACH && view.is_visible(pos) {
            let at = camera.to_points(ui, middle(pos) + Vec2::new(0.3, 0.25));
            ui.outlined_text(at, &turns.to_string(), theme::HEADING.sized(13.0));
        }
    }
}
