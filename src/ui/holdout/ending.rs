//! The card that sums up a stay.

use super::action::UiAction;
use super::gazette;
use super::sprites::face;
use crate::data::words::{capitalised, word};
use crate::holdout::{Command, SeatView};
use crate::session::HoldoutClient;
use crate::storage::Stay;
use crate::ui::shell::run_info;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Ui;

fn town_fate(view: &SeatView) -> String {
    match (view.town.fell_on, view.town.last_standing) {
        (Some(day), Some(last)) => {
            format!("The town fell on night {day}. {} was the last one standing.", view.name(last))
        }
        (Some(day), None) => format!("The town fell on night {day}."),
        (None, _) => format!("The town still stands, with {} alive.", view.alive),
    }
}

fn draw_heading(ui: &mut Ui, mut area: Area, view: &SeatView, stay: &Stay) {
    let portrait = area.cut_left(76.0).inset(0.0, 4.0);
    ui.fill(portrait, theme::RAISED);
    ui.icon(portrait.inset(6.0, 6.0), face(view, view.seat));
    let mut area = area.inset(12.0, 14.0);
    let calling = capitalised(&stay.profession.map_or("resident".into(), word));
    ui.fitted_label(area.cut_top(30.0), &stay.name, theme::TITLE);
    ui.fitted_label(area, &format!("{calling} of {}", stay.town), theme::NOTE);
}

pub fn show(
    ui: &mut Ui,
    within: Area,
    view: &SeatView,
    client: &impl HoldoutClient,
    stay: &Stay,
) -> Option<UiAction> {
    let title = if view.is_job_done { "The town was held" } else { "The desert has you" };
    let mut dialog = ui.dialog(within, (920.0, 540.0), title);
    let mut left = dialog.body.cut_left(380.0).inset(0.0, 4.0);
    gazette::graph(ui, dialog.body.inset(14.0, 10.0).moved(14.0, 0.0), view);
    draw_heading(ui, left.cut_top(84.0), view, stay);
    ui.paragraph(
        &mut left,
        &stay.fate,
        theme::ROW.coloured(if view.is_job_done { theme::GOLD } else { theme::RED }),
    );
    ui.paragraph(&mut left, &town_fate(view), theme::NOTE);
    left.cut_top(8.0);
    let figures = [
        ("Nights survived", stay.nights.into()),
        ("Soul points", stay.soul_points),
        ("Hero days earned", stay.hero_days_earned),
        ("Hero days spent", stay.hero_days_spent),
        ("Given to the town", view.me.given),
        ("Sites standing", view.town.buildings(&view.data).count() as u32),
        ("Friends", stay.friends.len() as u32),
    ];
    let distinctions = stay.distinctions.iter().map(|(name, count)| (name.as_str(), *count));
    for (name, figure) in figures.into_iter().chain(distinctions) {
        ui.pair(left.cut_top(23.0), (name, theme::NOTE), (&figure.to_string(), theme::BODY));
    }

    let mut buttons = Vec::new();
    if view.nights_agreed.is_some() {
        buttons.push((Key::Enter, "Back to the adventure", UiAction::ReturnToAdventure));
    } else {
        buttons.push((Key::Enter, "To the title", UiAction::LeaveToTitle));
        if view.sharing.is_some() {
            buttons.push((Key::Char('N'), "Stay among the dead", UiAction::Haunt));
        } else if !view.is_over {
            buttons.push((Key::Char('N'), "Watch the next night", Command::Sleep.into()));
        }
    }
    let chosen = ui.buttons(&mut dialog.keys, buttons);
    run_info::sign_card(ui, &mut dialog, client.running(), client.seed());
    chosen
}
