//! The summary of a life, with its journey drawn on the map, and the law as it found it and left it.

use super::action::{Overlay, UiAction};
use super::{cards, tale};
use crate::adventure::{Ending, View};
use crate::base::{BLOCK, Rect, Vec2};
use crate::session::Session;
use crate::ui::map::{Chart, marks};
use crate::ui::shell::{Exit, run_info};
use crate::ui::toolkit::camera::{Camera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Reader, Ui};

/// Blocks of the journey that are further apart than this were not walked between, and are not joined.
const LONGEST_LINK: i32 = 2;
const MESSAGES_SHOWN: usize = 5;

const TABS: [&str; 2] = ["Afterwards", "The journey"];

/// What the summary remembers.
#[derive(Default)]
pub struct Summary {
    tab: usize,
    epilogue: Reader,
}

/// The camera that shows the whole journey in `area`.
fn journey_camera(ui: &Ui, area: Area, view: View) -> Camera {
    let surroundings = view.journey().iter().map(|block| block.rect().grown(7 * BLOCK));
    marks::camera_for(
        ui.in_pixels(area),
        surroundings.reduce(Rect::union).unwrap_or_default(),
        16.0 * ui.scale,
    )
}

/// `progress` is 0 for the law before the hero's deeds, and 1 for the law after them.
fn draw_law(ui: &mut Ui, area: Area, view: View, chart: &mut Chart, progress: f32, caption: &str) {
    let camera = journey_camera(ui, area, view);
    chart.draw_land(ui, camera);
    chart.draw_law(ui, camera, view, progress);
    ui.outlined_text(Vec2::new(area.centre().x, area.y + 16.0), caption, theme::HEADING.sized(14.0));
    ui.outline(area, theme::BORDER);
}

fn draw_journey(ui: &mut Ui, area: Area, view: View, chart: &Chart) {
    let camera = journey_camera(ui, area, view);
    let journey = view.journey();
    chart.draw_land(ui, camera);
    ui.list.clip = Some(camera.area);
    for (width, colour) in [(5.0, theme::INK), (2.5, theme::RED)] {
        for (index, block) in journey.iter().enumerate() {
            if let Some(before) =
                journey[..index].iter().rfind(|earlier| earlier.steps_to(*block) <= LONGEST_LINK)
            {
                let [from, to] = [before, block].map(|block| camera.to_screen(block.centre().vec()));
                ui.stroke(from, to, width, colour);
            }
        }
    }
    marks::landmarks(ui, camera, view, None);
    marks::hero(ui, camera, middle(view.surface_pos()));
    ui.outline(area, theme::BORDER);
}

fn draw_maps(ui: &mut Ui, mut area: Area, view: View, chart: &mut Chart) {
    if view.deeds().next().is_some() {
        let mut row = area.cut_bottom(230.0);
        draw_law(ui, row.cut_left(row.w / 2.0).inset(2.0, 4.0), view, chart, 0.0, "The law before");
        draw_law(ui, row.inset(2.0, 4.0), view, chart, 1.0, "The law after");
    }
    draw_journey(ui, area.inset(2.0, 4.0), view, chart);
}

/// The hero's portrait, fate, figures and last messages.
fn draw_life(ui: &mut Ui, mut area: Area, session: &Session, has_won: bool) {
    let life = session.life();
    let mut head = area.cut_top(84.0);
    let portrait = head.cut_left(76.0).inset(0.0, 4.0);
    ui.portrait(portrait, 6.0, cards::hero_sprite(session.view()));
    head = head.inset(12.0, 14.0);
    ui.fitted_label(head.cut_top(30.0), &life.name, theme::TITLE);
    ui.label(head, &life.calling, theme::NOTE);
    ui.paragraph(&mut area, &life.fate, theme::ROW.coloured(if has_won { theme::GOLD } else { theme::RED }));
    area.cut_top(8.0);
    for (name, value) in life.figures() {
        ui.pair(area.cut_top(23.0), (name, theme::NOTE), (&value, theme::BODY));
    }
    area.cut_top(8.0);
    for line in session.log().iter().skip(session.log().len().saturating_sub(MESSAGES_SHOWN)) {
        ui.paragraph(&mut area, &line.text, theme::SMALL.coloured(theme::tone(line.tone)));
    }
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    session: &Session,
    chart: &mut Chart,
    summary: &mut Summary,
) -> Option<UiAction> {
    let view = session.view();
    let has_won = view.ending() == Some(&Ending::Won);
    let title = if has_won { "The law runs again" } else { "The road ends here" };
    let mut dialog = ui.dialog(within, (1000.0, 660.0), title);
    let life_area = dialog.body.cut_left(340.0).inset(0.0, 4.0);
    let mut page = dialog.body.inset(10.0, 0.0).moved(10.0, 0.0);
    summary.tab = ui.tabs(page.cut_top(32.0), &TABS, summary.tab);
    if summary.tab == 0 {
        summary.epilogue.show(ui, page.inset(14.0, 6.0), &tale::epilogue(view, has_won), true);
    } else {
        draw_maps(ui, page, view, chart);
    }
    draw_life(ui, life_area, session, has_won);

    let buttons = [
        (Key::Enter, "To the title", UiAction::Leave(Exit::ToTitle)),
        (Key::Char('C'), "Character", UiAction::Open(Overlay::Character)),
        (Key::Char('L'), "Messages", UiAction::Key(Action::Log)),
    ];
    let mut action = ui.buttons(&mut dialog.keys, buttons);
    if !session.is_watched() && ui.button(&mut dialog.keys, Key::Char('W'), "Watch") {
        action = Some(UiAction::Watch);
    }
    if ui.button(&mut dialog.keys, Key::Tab, TABS[1 - summary.tab]) {
        summary.tab = 1 - summary.tab;
    }
    run_info::sign_card(ui, &mut dialog, session, Some(view.world().seed));
    if session.save_failure().is_none() {
        let note = if view.is_wizard() { "Not in the hall." } else { "In the hall of fame." };
        ui.aligned(dialog.keys, Align::Right, note, theme::SMALL);
    }
    action
}
