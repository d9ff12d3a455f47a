//! The summary of a life, with its journey drawn on the map, and the law as it found it and left it.

use super::{Overlay, UiAction};
use crate::adventure::{Ending, View};
use crate::base::{BLOCK, Rect};
use crate::session::Session;
use crate::ui::map::{Chart, marks};
use crate::ui::shell::frame::{self, Exit};
use crate::ui::toolkit::camera::middle;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Ui};

/// Blocks further apart than this in the journey were not walked between.
const STRIDE: i32 = 2;

/// With `law`, tinted as before the deeds at 0 and as after them at 1.
fn journey(ui: &mut Ui, area: Area, view: View, chart: &mut Chart, law: Option<f32>) {
    let extent = view
        .journey()
        .iter()
        .map(|block| block.rect().grown(7 * BLOCK))
        .reduce(Rect::union)
        .unwrap_or_default();
    let camera = marks::fitted(ui.in_pixels(area), extent, 16.0 * ui.scale);
    chart.draw_land(ui, camera);
    if let Some(progress) = law {
        chart.draw_law(ui, camera, view, progress);
        ui.edged(
            crate::base::Vec2::new(area.centre().x, area.y + 16.0),
            if progress == 0.0 { "The law before" } else { "The law after" },
            theme::HEADING.sized(14.0),
        );
        return ui.outline(area, theme::BORDER);
    }
    ui.list.clip = Some(camera.area);
    for (width, colour) in [(5.0, theme::INK), (2.5, theme::RED)] {
        for (index, block) in view.journey().iter().enumerate() {
            let before =
                view.journey()[..index].iter().rev().find(|earlier| earlier.steps_to(*block) <= STRIDE);
            if let Some(before) = before {
                let [from, to] = [before, block].map(|block| camera.to_screen(block.centre().vec()));
                ui.stroke(from, to, width, colour);
            }
        }
    }
    marks::landmarks(ui, camera, view, None);
    marks::hero(ui, camera, middle(view.surface_pos()));
    ui.outline(area, theme::BORDER);
}

pub fn show(ui: &mut Ui, within: Area, session: &Session, chart: &mut Chart) -> Option<UiAction> {
    let (view, life) = (session.view(), session.life());
    let won = view.ending() == Some(&Ending::Won);
    let mut dialog =
        ui.dialog(within, (1000.0, 660.0), if won { "The law runs again" } else { "The road ends here" });
    let mut left = dialog.body.cut_left(340.0).inset(0.0, 4.0);
    let mut maps = dialog.body.inset(10.0, 0.0).moved(10.0, 0.0);
    if view.deeds().next().is_some() {
        let mut row = maps.cut_bottom(230.0);
        journey(ui, row.cut_left(row.w / 2.0).inset(2.0, 4.0), view, chart, Some(0.0));
        journey(ui, row.inset(2.0, 4.0), view, chart, Some(1.0));
    }
    journey(ui, maps.inset(2.0, 4.0), view, chart, None);

    let mut head = left.cut_top(84.0);
    let portrait = head.cut_left(76.0).inset(0.0, 4.0);
    ui.fill(portrait, theme::RAISED);
    ui.icon(portrait.inset(6.0, 6.0), view.data.sprites[&view.data.classes[&view.hero.class].sprite].first());
    head = head.inset(12.0, 14.0);
    ui.fitted(head.cut_top(30.0), &life.name, theme::TITLE);
    ui.label(head, &life.calling, theme::NOTE);
    ui.paragraph(&mut left, &life.fate, theme::ROW.coloured(if won { theme::GOLD } else { theme::RED }));
    left.cut_top(8.0);
    for (name, value) in life.figures() {
        ui.pair(left.cut_top(23.0), (name, theme::NOTE), (&value, theme::BODY));
    }
    left.cut_top(8.0);
    let last: Vec<_> = session.log().iter().rev().take(5).collect();
    last.into_iter()
        .rev()
        .for_each(|line| ui.paragraph(&mut left, &line.text, theme::SMALL.coloured(theme::tone(line.tone))));

    let leaves =
        ui.hint(&mut dialog.keys, Key::Enter, "To the title").then_some(UiAction::Leave(Exit::ToTitle));
    let pages = [('C', "Character", Overlay::Character), ('L', "Messages", Overlay::Log(Default::default()))];
    let page = pages.into_iter().find(|(key, name, _)| ui.hint(&mut dialog.keys, Key::Char(*key), name));
    frame::sign_card(ui, &mut dialog, session, view.world().seed);
    let note = if view.is_wizard() {
        "A wizard has no place in the hall of fame."
    } else {
        "This life is in the hall of fame."
    };
    ui.aligned(dialog.keys, Align::Right, session.trouble().map_or(note, |_| ""), theme::SMALL);
    leaves.or(page.map(|(.., overlay)| UiAction::Open(overlay)))
}
