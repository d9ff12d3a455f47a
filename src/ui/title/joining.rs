//! The form for joining somebody else's town.

use super::action::UiAction;
use super::hosting::usual_name;
use crate::data::GameData;
use crate::net::Network;
use crate::storage::{Home, LONGEST_NAME, clean_name};
use crate::together::{Guest, Introduction, Invite};
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Form, Ui};
use std::sync::Arc;

pub struct JoinForm {
    form: Form,
    invite: String,
    name: String,
    usual_name: String,
    coalition: String,
}

impl JoinForm {
    /// It holds the last invite, so that a town is easy to go back to.
    pub fn new(home: &Home, data: &GameData) -> JoinForm {
        JoinForm {
            form: Form::default(),
            invite: home.last_invite(),
            name: String::new(),
            usual_name: usual_name(home, data),
            coalition: String::new(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        home: &Home,
        data: &Arc<GameData>,
        network: &Arc<dyn Network>,
    ) -> Option<UiAction> {
        let mut dialog = ui.dialog(ui.screen, (760.0, 350.0), "Join a town");
        self.form.begin(ui, 110.0);
        let (row, is_focused) = self.form.row(ui, &mut dialog.body, "Invite");
        if is_focused && matches!(ui.input, Some(Input::Paste(_))) {
            self.invite.clear();
        }
        ui.secret_field(row, &mut self.invite, "Paste what the host sent you", Invite::LONGEST, is_focused);
        let (row, is_focused) = self.form.row(ui, &mut dialog.body, "Your name");
        ui.field(row, &mut self.name, &self.usual_name, LONGEST_NAME, is_focused);
        let (row, is_focused) = self.form.row(ui, &mut dialog.body, "Coalition");
        let placeholder = "On a server, friends who give one word stay together";
        ui.secret_field(row, &mut self.coalition, placeholder, LONGEST_NAME, is_focused);

        let invite = self.invite.parse::<Invite>();
        let (note, colour) = match invite.as_ref().map(|it| &it.address.relay) {
            _ if self.invite.is_empty() => (String::new(), theme::QUIET),
            Ok(None) => ("The game will contact the host, and nobody else.".into(), theme::GREEN),
            Ok(Some(_)) if ui.settings.stream_mode => {
                ("The game will contact the host and its relay.".into(), theme::GREEN)
            }
            Ok(Some(relay)) => {
                (format!("The game will contact the host and its relay, {}.", relay.host()), theme::GREEN)
            }
            Err(error) => (theme::sentence_case(&format!("{error}.")), theme::ORANGE),
        };
        dialog.body.cut_top(10.0);
        ui.paragraph(&mut dialog.body, &note, theme::BODY.coloured(colour));
        if ui.button(&mut dialog.keys, Key::Enter, "Join") {
            let guest =
                invite.map_err(|error| error.to_string()).and_then(|it| self.join(home, data, network, it));
            return Some(UiAction::Share(guest));
        }
        ui.button(&mut dialog.keys, Key::Escape, "Back").then_some(UiAction::Back)
    }

    fn join(
        &self,
        home: &Home,
        data: &Arc<GameData>,
        network: &Arc<dyn Network>,
        invite: Invite,
    ) -> Result<Box<Guest>, String> {
        let key = home.player_key().map_err(|error| error.to_string())?;
        // At worst it has to be pasted again.
        let _ = home.save_last_invite(&invite.to_string());
        let introduction = Introduction {
            name: clean_name(&self.name).unwrap_or_else(|_| self.usual_name.clone()),
            profession: None,
            coalition: clean_name(&self.coalition).ok(),
            days_as_hero: home.profile().days_as_hero(),
        };
        Ok(Guest::new(network.clone(), (home.clone(), key), data.clone(), invite, introduction).into())
    }
}
