//! All that comes before a shared town starts: connecting, a server's lobby, and the room.

use super::people;
use crate::data::GameData;
use crate::data::words::{Tone, capitalised, counted, listed, word};
use crate::holdout::{Channel, Command, LONGEST_SAYING, Pace, Profession, SeatView, Terms};
use crate::session::{HoldoutClient, RunningSession, Update};
use crate::together::{Guest, Moment, Offer, Stage};
use crate::ui::shell::{Exit, holdout_facts};
use crate::ui::title::Backdrop;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, FACT, Line, List, Row, Ui, split};
use std::sync::Arc;

const SIZE: (f32, f32) = (980.0, 620.0);

pub struct Waiting {
    backdrop: Backdrop,
    list: List,
    /// What is being typed.
    saying: String,
    is_copied: bool,
}

fn terms_in_words(view: &SeatView, terms: Terms) -> String {
    let pace = match terms.pace {
        Pace::Brisk => "A day takes minutes, and ends as soon as everybody is ready.",
        Pace::Slow => "The attack comes once each real day, at 23:00 by the host's clock.",
    };
    let rules = [
        (terms.forbids_theft, "theft"),
        (terms.forbids_assault, "assault"),
        (terms.forbids_late_gate, "opening the gate late"),
    ];
    let forbidden = listed(rules.into_iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name.to_string()));
    let forbidden = if forbidden.is_empty() { forbidden } else { format!(" The host forbids {forbidden}.") };
    format!("A {} town. {pace}{forbidden}", word(view.kind))
}

/// A stepper, with the help of the profession that it shows.
fn choose_profession(ui: &mut Ui, area: &mut Area, guest: &mut Guest) {
    let all: Vec<_> = [None].into_iter().chain(Profession::ALL.map(Some)).collect();
    let own = guest.introduction.profession;
    let mut index = all.iter().position(|&it| it == own).unwrap_or(0);
    let name = format!("Play as a {}", own.map_or("resident".into(), word));
    ui.stepper(area.cut_top(40.0).inset(0.0, 3.0), &mut index, all.len(), &name, true);
    ui.paragraph(
        &mut area.cut_top(44.0),
        &own.map_or("A resident has no knack.".into(), |it| it.help(guest.data())),
        theme::NOTE,
    );
    if all[index] != own {
        guest.choose(all[index]);
    }
}

impl Waiting {
    pub fn new(data: Arc<GameData>) -> Waiting {
        Waiting {
            backdrop: Backdrop::new(data),
            list: List::default(),
            saying: String::new(),
            is_copied: false,
        }
    }

    /// Returns the way out, if the player leaves.
    pub fn show(&mut self, ui: &mut Ui, guest: &mut Guest) -> Option<Exit> {
        if ui.input == Some(Input::Close) {
            return Some(Exit::Quit);
        }
        self.backdrop.draw(ui);
        for update in guest.poll() {
            if let Update::Answer(Err(refusal)) = update {
                guest.say(Tone::Danger, refusal.to_string());
            }
        }
        let mut keys = match (guest.view().cloned(), guest.stage().clone()) {
            (Some(view), _) => self.show_room(ui, guest, &view),
            (None, Stage::Lobby { offers, soul_points }) => self.show_lobby(ui, guest, &offers, soul_points),
            (None, _) => {
                let mut dialog = ui.dialog(ui.screen, (520.0, 170.0), "Joining");
                ui.paragraph(
                    &mut dialog.body,
                    "Calling the host. This takes at most ten seconds.",
                    theme::ROW,
                );
                dialog.keys
            }
        };
        let leaves = ui.button(&mut keys, Key::Escape, "Leave");
        if let Some(trouble) = guest.trouble().filter(|_| *guest.stage() != Stage::Connecting) {
            let banner = { ui.screen }.cut_top(32.0);
            ui.fill(banner, theme::BLOOD);
            ui.aligned(banner, Align::Centre, &trouble, theme::BODY.coloured(theme::BRIGHT));
        }
        leaves.then_some(Exit::ToTitle)
    }

    /// Each of these returns the rest of its row of buttons.
    fn show_lobby(&mut self, ui: &mut Ui, guest: &mut Guest, offers: &[Offer], soul_points: u32) -> Area {
        let mut dialog = ui.dialog(ui.screen, SIZE, "Towns that are filling");
        let points = format!("{} on this server", counted(soul_points, "soul point"));
        ui.aligned(dialog.corner, Align::Right, &points, theme::ROW.coloured(theme::SKY));
        let [left, mut right] = split(ui, dialog.body);
        choose_profession(ui, &mut right, guest);
        let row = |offer: &Offer| {
            Row::new(&offer.name)
                .noted(format!("{}, {} waiting", word(offer.kind), offer.people), theme::QUIET)
                .coloured(if offer.barred.is_some() { theme::FAINT } else { theme::PARCHMENT })
        };
        self.list.selects_first = true;
        let is_chosen = self.list.show(ui, left, &offers.iter().map(row).collect::<Vec<_>>()).is_some();
        let Some(offer) = offers.get(self.list.selected) else { return dialog.keys };
        let facts = holdout_facts::kind_facts(guest.data(), offer.kind).into_iter().map(|fact| (fact, FACT));
        let refusal = offer.barred.iter().chain(&guest.lobby_refusal).take(1);
        let lines: Vec<Line> =
            facts.chain(refusal.map(|it| (it.clone(), FACT.coloured(theme::ORANGE)))).collect();
        ui.label(right.cut_top(30.0), &capitalised(&word(offer.kind)), theme::HEADING);
        ui.lines(&mut right, &lines);
        if (ui.button(&mut dialog.keys, Key::Enter, "Join") || is_chosen) && !guest.is_waiting() {
            guest.join(self.list.selected as u8);
        }
        dialog.keys
    }

    fn show_room(&mut self, ui: &mut Ui, guest: &mut Guest, view: &SeatView) -> Area {
        let mut dialog = ui.dialog(ui.screen, SIZE, &view.town.name);
        let status = match (guest.starts_in, &guest.hosting) {
            (Some(seconds), _) => format!("It starts within {}", theme::timed(seconds.into())),
            (None, Some(_)) => "Start when everybody is here".into(),
            (None, None) => "Waiting for the host to start".into(),
        };
        ui.aligned(dialog.corner, Align::Right, &status, theme::ROW.coloured(theme::SKY));
        let [mut left, mut right] = split(ui, dialog.body);
        let terms = view.sharing.map(|it| it.terms).unwrap_or_default();
        ui.paragraph(&mut right, &terms_in_words(view, terms), theme::BODY);
        if guest.hosting.is_some() {
            let reach = match &guest.invite().address.relay {
                Some(_) if ui.settings.stream_mode => "It is open over the internet.".into(),
                Some(relay) => format!("It is open over the internet, through {}.", relay.host()),
                None => "It is open to this network only.".into(),
            };
            ui.paragraph(&mut right, &format!("{reach} Whoever has the invite can join."), theme::NOTE);
            let invite = if ui.settings.stream_mode {
                "The invite is hidden".into()
            } else {
                guest.invite().to_string()
            };
            ui.paragraph(&mut right, &invite, theme::SMALL.coloured(theme::GOLD));
        }
        // A lobby has judged the guest by the profession that they came with.
        if guest.starts_in.is_none() {
            choose_profession(ui, &mut right, guest);
        }
        self.show_talk(ui, right, guest);

        let people = people::listed(view);
        let rest = counted(view.roll.len() - people.len(), "seat");
        ui.label(left.cut_bottom(24.0), &format!("The computer takes the other {rest}."), theme::NOTE);
        self.list.unlettered = true;
        self.list.show(
            ui,
            left,
            &people.iter().map(|them| people::row(guest, view, them)).collect::<Vec<_>>(),
        );
        if let Some(hosting) = &guest.hosting
            && ui.button(&mut dialog.keys, Key::Ctrl('g'), "Start")
        {
            hosting.with_town(|town| town.start(Moment::now()));
        }
        people::copy_invite(ui, &mut dialog.keys, guest, &mut self.is_copied);
        if let Some(them) = people.get(self.list.selected).filter(|them| them.seat != view.seat) {
            let is_muted = guest.muted.contains(them.seat);
            if ui.button(&mut dialog.keys, Key::Ctrl('u'), if is_muted { "Hear again" } else { "Mute" }) {
                guest.set_muted(them.seat, !is_muted);
            }
            let buttons = [(Key::Ctrl('k'), "Kick", false), (Key::Ctrl('n'), "Ban", true)];
            if let Some(is_banned) =
                guest.hosting.as_ref().and_then(|_| ui.buttons(&mut dialog.keys, buttons))
            {
                people::remove(guest, them.seat, is_banned);
            }
        }
        dialog.keys
    }

    /// What has been said, over the field to say more in.
    fn show_talk(&mut self, ui: &mut Ui, mut area: Area, guest: &mut Guest) {
        ui.field(
            area.cut_bottom(36.0),
            &mut self.saying,
            "Say something, and press Enter",
            LONGEST_SAYING,
            true,
        );
        if ui.pressed(Key::Enter) && !self.saying.trim().is_empty() {
            guest.send(Command::Say(Channel::Nearby, std::mem::take(&mut self.saying)));
        }
        area.cut_bottom(6.0);
        for line in guest.log().iter().rev() {
            let style = theme::BODY.coloured(theme::tone(line.tone));
            for part in ui.wrap(&line.text, area.w, style).into_iter().rev() {
                if area.h < style.line_height() {
                    return;
                }
                ui.label(area.cut_bottom(style.line_height()), part, style);
            }
        }
    }
}
