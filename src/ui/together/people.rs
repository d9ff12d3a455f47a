//! The people and viewers in a shared town, and what can be done about each.

use crate::data::words::word;
use crate::holdout::{Controller, Neighbour, Phase, Seat, SeatView, text};
use crate::together::Guest;
use crate::ui::shell::dialogs;
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};

/// People first, and then viewers.
pub fn listed(view: &SeatView) -> Vec<&Neighbour> {
    let mut all: Vec<&Neighbour> =
        view.roll.iter().filter(|it| it.controller != Controller::Computer).collect();
    all.sort_by_key(|it| it.controller == Controller::Viewer);
    all
}

pub fn row(guest: &Guest, view: &SeatView, them: &Neighbour) -> Row {
    let you = if them.seat == view.seat { " (you)" } else { "" };
    let muted = if guest.muted.contains(them.seat) { "muted, " } else { "" };
    let (status, colour) = match them.controller {
        _ if !them.is_alive() => ("dead".into(), theme::FAINT),
        Controller::Viewer => {
            (them.deed.map_or("from chat".into(), |it| text::deed(view, it)), theme::PURPLE)
        }
        Controller::Caretaker => ("away".into(), theme::ORANGE),
        _ if them.is_ready => ("ready".into(), theme::GREEN),
        _ => (them.profession.map_or("resident".into(), word), theme::QUIET),
    };
    Row::new(format!("{}{you}", view.name(them.seat)))
        .with_icon(view.data.sprites[&view.data.kit.citizen].member(them.face.into()))
        .noted(format!("{muted}{status}"), colour)
}

/// A button that copies the invite, and says so once it has.
pub fn copy_invite(ui: &mut Ui, keys: &mut Area, guest: &Guest, is_copied: &mut bool) {
    if ui.button(keys, Key::Ctrl('c'), if *is_copied { "Copied" } else { "Copy the invite" }) {
        ui.window.clipboard = Some(guest.invite().to_string());
        *is_copied = true;
    }
}

/// It does nothing for a guest who is not the host, or if the seat has been left already.
pub fn remove(guest: &Guest, seat: Seat, is_banned: bool) {
    if let Some(hosting) = &guest.hosting {
        hosting.with_town(|town| town.remove(seat, is_banned));
    }
}

#[derive(Default)]
pub struct PeopleDialog {
    list: List,
    is_copied: bool,
    /// Whom the host is being asked about, and whether it is to ban them.
    removing: Option<(Seat, bool)>,
}

impl PeopleDialog {
    /// Returns whether it has been closed.
    pub fn show(&mut self, ui: &mut Ui, guest: &mut Guest) -> bool {
        let Some(view) = guest.view().cloned() else { return true };
        let within = Layout::of(ui).main;
        if let Some((seat, is_banned)) = self.removing {
            let (verb, modal) = if is_banned { ("Ban", "cannot") } else { ("Remove", "can") };
            let question = format!(
                "{verb} {}? The computer takes the seat, and they {modal} join again.",
                view.name(seat)
            );
            if let Some(agrees) = dialogs::confirm(ui, within, &question) {
                self.removing = None;
                if agrees {
                    remove(guest, seat, is_banned);
                }
            }
            return false;
        }
        let mut dialog = ui.dialog(within, (760.0, 540.0), "People");
        let is_paused = view.sharing.is_some_and(|it| it.phase == Phase::Paused);
        if is_paused {
            ui.aligned(
                dialog.corner,
                Align::Right,
                "The clock is paused",
                theme::ROW.coloured(theme::ORANGE),
            );
        }
        let people = listed(&view);
        let rows: Vec<Row> = people.iter().map(|them| row(guest, &view, them)).collect();
        let mut own_keys = dialog.body.cut_bottom(30.0);
        self.list.selects_first = true;
        self.list.show(ui, dialog.body, &rows);
        if let Some(them) = people.get(self.list.selected).filter(|them| them.seat != view.seat) {
            let is_muted = guest.muted.contains(them.seat);
            let label = if is_muted { "Hear again" } else { "Mute" };
            if them.controller != Controller::Viewer && ui.button(&mut own_keys, Key::Char('M'), label) {
                guest.set_muted(them.seat, !is_muted);
            }
            if guest.hosting.is_some() {
                let buttons = [(Key::Char('K'), "Kick", false), (Key::Char('B'), "Ban", true)];
                self.removing = ui.buttons(&mut own_keys, buttons).map(|is_banned| (them.seat, is_banned));
            }
        }
        if let Some(hosting) = guest.hosting.as_ref().filter(|_| !view.is_over)
            && ui.button(&mut dialog.keys, Key::Char('P'), if is_paused { "Resume" } else { "Pause" })
        {
            hosting.with_town(|town| town.set_paused(!is_paused));
        }
        copy_invite(ui, &mut dialog.keys, guest, &mut self.is_copied);
        ui.button(&mut dialog.keys, Key::Escape, "Close")
    }
}
