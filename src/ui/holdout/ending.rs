//! The card that sums up a stay, with the town's story, its ranking and its cemetery.

use super::action::UiAction;
use super::gazette;
use super::sprites::face;
use crate::data::words::{capitalised, counted, listed, word};
use crate::holdout::{Channel, Command, Grave, LastWords, SeatView, text};
use crate::session::HoldoutClient;
use crate::storage::Stay;
use crate::ui::shell::holdout_facts::chronicle_lines;
use crate::ui::shell::run_info;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Reader, Row, Ui};
use std::cmp::Reverse;

const TABS: [&str; 4] = ["Your stay", "The town's story", "Ranking", "Cemetery"];

pub struct Ending {
    stay: Stay,
    tab: usize,
    reader: Reader,
    list: List,
}

fn town_fate(view: &SeatView) -> String {
    match (view.town.fell_on, view.town.last_standing) {
        (Some(day), Some(last)) => {
            format!("The town fell on night {day}. {} was the last one standing.", view.name(last))
        }
        (Some(day), None) => format!("The town fell on night {day}."),
        (None, _) => format!("The town still stands, with {} alive.", view.alive),
    }
}

fn own_grave(view: &SeatView) -> Option<&Grave> {
    view.town.affairs.grave_of(view.seat)
}

fn ranking(view: &SeatView) -> Vec<Row> {
    let mut citizens: Vec<_> = view.roll.iter().collect();
    citizens.sort_by_key(|it| Reverse(it.score));
    let row = |(place, citizen): (u8, &crate::holdout::Neighbour)| {
        let fate = citizen.death.map_or("Still alive.".into(), text::death);
        Row::new(format!("{place}. {}. {fate}", text::titled(view, citizen.seat)))
            .with_icon(face(view, citizen.seat))
            .noted(citizen.score.to_string(), theme::SKY)
            .coloured(if citizen.seat == view.seat { theme::GOLD } else { theme::PARCHMENT })
    };
    (1..).zip(citizens).map(row).collect()
}

fn cemetery(view: &SeatView) -> Vec<Row> {
    let row = |grave: &Grave| {
        let words = text::last_words(view, grave).map_or(String::new(), |words| format!(": “{words}”"));
        let death =
            view.neighbour(grave.seat).death.map(|it| format!("{}, day {}", text::cause(it.cause), it.day));
        Row::new(format!("{}{words}", text::titled(view, grave.seat)))
            .with_icon(face(view, grave.seat))
            .noted(death.unwrap_or_default(), theme::QUIET)
    };
    view.town.affairs.graves.iter().map(row).collect()
}

impl Ending {
    pub fn of(stay: Stay) -> Ending {
        Ending { stay, tab: 0, reader: Reader::default(), list: List::default() }
    }

    fn draw_heading(&self, ui: &mut Ui, mut area: Area, view: &SeatView) {
        let portrait = area.cut_left(68.0).inset(0.0, 4.0);
        ui.fill(portrait, theme::RAISED);
        ui.icon(portrait.inset(6.0, 6.0), face(view, view.seat));
        let mut area = area.inset(12.0, 10.0);
        let profession = capitalised(&self.stay.profession.map_or("resident".into(), word));
        ui.fitted_label(area.cut_top(30.0), &text::titled(view, view.seat), theme::TITLE);
        ui.fitted_label(area, &format!("{profession} of {}", self.stay.town), theme::NOTE);
    }

    fn draw_stay(&self, ui: &mut Ui, mut body: Area, view: &SeatView) {
        let stay = &self.stay;
        let mut left = body.cut_left(body.w * 0.47).inset(0.0, 4.0);
        let mut right = body.inset(10.0, 4.0).moved(10.0, 0.0);
        let names = listed(
            stay.distinctions
                .iter()
                .map(|(name, count)| if *count > 1 { format!("{name} ×{count}") } else { name.clone() }),
        );
        let distinctions =
            [(format!("Distinctions: {names}."), theme::BODY.sized(13.0).coloured(theme::GOLD))];
        if !names.is_empty() {
            let height = ui.height_of(&distinctions, right.w).min(right.h / 2.0);
            ui.lines(&mut right.cut_bottom(height), &distinctions);
        }
        gazette::graph(ui, right, view);

        self.draw_heading(ui, left.cut_top(76.0), view);
        if let Some(words) = own_grave(view).and_then(|grave| text::last_words(view, grave)) {
            ui.paragraph(&mut left, &format!("“{words}”"), theme::ROW);
        }
        ui.paragraph(
            &mut left,
            &stay.fate,
            theme::ROW.coloured(if view.is_job_done { theme::GOLD } else { theme::RED }),
        );
        ui.paragraph(&mut left, &town_fate(view), theme::NOTE);
        left.cut_top(8.0);
        let place = 1 + view.roll.iter().filter(|it| it.score > stay.score).count();
        let figures = [
            ("Score", format!("{}, number {place} of {}", stay.score, view.roll.len())),
            ("Nights survived", stay.nights.to_string()),
            ("Soul points", stay.soul_points.to_string()),
            ("Hero days earned", stay.hero_days_earned.to_string()),
            ("Hero days spent", stay.hero_days_spent.to_string()),
            ("Given to the town", view.me.given.to_string()),
            ("Sites standing", view.town.buildings(&view.data).count().to_string()),
            ("Friends", format!("{}, and {}", stay.friends.len(), counted(stay.enemies.len(), "enemy"))),
        ];
        for (name, figure) in figures {
            ui.pair(left.cut_top(22.0), (name, theme::NOTE), (&figure, theme::BODY));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        within: Area,
        view: &SeatView,
        client: &impl HoldoutClient,
    ) -> Option<UiAction> {
        let title = if view.is_job_done { "The town was held" } else { "The desert has you" };
        let mut dialog = ui.dialog(within, (940.0, 590.0), title);
        let mut tabs = dialog.body.cut_top(32.0);
        let turns = ui.button(&mut tabs.cut_right(110.0), Key::Tab, "Next");
        let tab = (ui.tabs(tabs, &TABS, self.tab) + usize::from(turns)) % TABS.len();
        if tab != self.tab {
            (self.tab, self.list) = (tab, List::default());
        }

        let mut buttons = Vec::new();
        if view.nights_agreed.is_some() {
            buttons.push((Key::Enter, "Back to the adventure", UiAction::ReturnToAdventure));
        } else {
            buttons.push((Key::Enter, "To the title", UiAction::LeaveToTitle));
            if view.sharing.is_some() {
                buttons.push((Key::Char('N'), "Stay among the dead", UiAction::Spectate));
            } else if !view.is_over {
                buttons.push((Key::Char('N'), "Watch the next night", Command::Sleep.into()));
            }
        }
        if own_grave(view).is_some_and(|grave| grave.last_words == LastWords::Unsaid) {
            buttons.push((Key::Char('W'), "Last words", UiAction::Write(Channel::Grave)));
        }
        let chosen = ui.buttons(&mut dialog.keys, buttons);
        let body = dialog.body.inset(0.0, 4.0);
        match self.tab {
            0 => self.draw_stay(ui, body, view),
            1 => self.reader.show(ui, body, &chronicle_lines(&text::chronicle(view)), true),
            2 => _ = self.list.show(ui, body, &ranking(view)),
            _ => _ = self.list.show(ui, body, &cemetery(view)),
        }
        run_info::sign_card(ui, &mut dialog, client.running(), client.seed());
        chosen
    }
}
