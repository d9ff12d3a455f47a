//! The form for hosting a town, or for opening a hosted one again.

use super::action::UiAction;
use super::new_game::LONGEST_SEED;
use crate::data::GameData;
use crate::data::words::{capitalised, word};
use crate::holdout::{Kind, Pace, Terms};
use crate::net::{Network, Relay};
use crate::session;
use crate::storage::{Home, LONGEST_NAME, clean_name};
use crate::together::{Guest, Introduction, Plan};
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Form, Ui};
use std::sync::Arc;

const LONGEST_RELAY: usize = 200;

/// Who can reach a town.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    ThisNetwork,
    PublicRelay,
    OwnRelay,
}

/// The player's name in their last holdout, or else any.
pub fn usual_name(home: &Home, data: &GameData) -> String {
    let last = home.profile().stays.into_iter().next().map(|stay| stay.name);
    last.unwrap_or_else(|| session::unused_name(home, data, session::fresh_seed()))
}

/// The rows of a form, and the help of the one in focus.
struct Rows<'a> {
    ui: &'a mut Ui,
    form: &'a mut Form,
    area: Area,
    help: String,
}

impl Rows<'_> {
    fn next(&mut self, label: &str, help: &str) -> (Area, bool) {
        let (row, is_focused) = self.form.row(self.ui, &mut self.area, label);
        if is_focused {
            self.help = help.into();
        }
        (row, is_focused)
    }

    /// Each option has its value and its words.
    fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        help: &str,
        value: &mut T,
        options: &[(T, String)],
    ) {
        let (row, is_focused) = self.next(label, help);
        let mut index = options.iter().position(|(option, _)| option == value).unwrap_or(0);
        let words = &options[index].1;
        self.ui.stepper(row, &mut index, options.len(), words, is_focused);
        *value = options[index].0;
    }

    fn rule(&mut self, label: &str, help: &str, is_forbidden: &mut bool) {
        self.choice(label, help, is_forbidden, &[(false, "Allowed".into()), (true, "Forbidden".into())]);
    }
}

pub struct HostForm {
    form: Form,
    /// The id of the town that is being opened again.
    stored: Option<String>,
    name: String,
    usual_name: String,
    kind: Kind,
    terms: Terms,
    seed: String,
    reach: Reach,
    relay: String,
}

impl HostForm {
    pub fn new(home: &Home, data: &GameData, network: &dyn Network, stored: Option<String>) -> HostForm {
        let last_relay = stored.as_ref().and_then(|id| home.host_record(id).ok()??.relay);
        let relay = network.own_relay().cloned().or(last_relay);
        let reach = match &relay {
            None => Reach::ThisNetwork,
            Some(relay) if *relay == Relay::public() => Reach::PublicRelay,
            Some(_) => Reach::OwnRelay,
        };
        HostForm {
            form: Form::default(),
            stored,
            name: String::new(),
            usual_name: usual_name(home, data),
            kind: Kind::Small,
            terms: Terms::default(),
            seed: String::new(),
            reach,
            relay: relay.filter(|_| reach == Reach::OwnRelay).map(|it| it.to_string()).unwrap_or_default(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        home: &Home,
        data: &Arc<GameData>,
        network: &Arc<dyn Network>,
    ) -> Option<UiAction> {
        let (title, height) =
            if self.stored.is_some() { ("Host it again", 300.0) } else { ("Host a town", 620.0) };
        let mut dialog = ui.dialog(ui.screen, (760.0, height), title);
        let mut foot = dialog.body.cut_bottom(76.0);
        self.form.begin(ui, 190.0);
        let mut rows = Rows { ui, form: &mut self.form, area: dialog.body, help: String::new() };
        if self.stored.is_none() {
            let (row, is_focused) =
                rows.next("Your name", "You get an invite to send, and start when your friends have come. To let a stream's viewers play too, \
                 name your channel in the settings.");
            rows.ui.field(row, &mut self.name, &self.usual_name, LONGEST_NAME, is_focused);
            let facts = holdout_facts::kind_facts(data, self.kind);
            let kinds = Kind::ALL.map(|kind| (kind, capitalised(&word(kind))));
            rows.choice("Town", &facts[..facts.len().min(2)].join(" "), &mut self.kind, &kinds);
            let paces = [
                (Pace::Brisk, "Brisk: for an evening".into()),
                (Pace::Slow, "Slow: one attack a day".into()),
            ];
            let help = match self.terms.pace {
                Pace::Brisk => {
                    "A day takes about ten minutes, or less once everybody is ready. You can pause it."
                }
                Pace::Slow => {
                    "The horde comes at 23:00 by this computer's clock, so the game must be running then."
                }
            };
            rows.choice("Pace", help, &mut self.terms.pace, &paces);
            rows.rule("Theft", "Robbing the house of somebody who is alive.", &mut self.terms.forbids_theft);
            rows.rule("Assault", "It is also the only way to stop a ghoul.", &mut self.terms.forbids_assault);
            let help = "Opening the gate in the last hour. It saves a straggler, and can lose the town.";
            rows.rule("A late gate", help, &mut self.terms.forbids_late_gate);
            let (row, is_focused) =
                rows.next("Seed", "Whoever knows the seed can work out the town's secrets.");
            rows.ui.secret_field(row, &mut self.seed, "Blank for chance", LONGEST_SEED, is_focused);
        }
        let reaches = [
            (Reach::ThisNetwork, "This network only".into()),
            (Reach::PublicRelay, format!("The internet, through {}", Relay::public().host())),
            (Reach::OwnRelay, "The internet, through your own relay".into()),
        ];
        let help = match self.reach {
            Reach::ThisNetwork => "For computers in one home or on one VPN. The game contacts nobody else.",
            Reach::PublicRelay => {
                "A public relay, run by the makers of iroh. It sees addresses, but cannot read the game."
            }
            Reach::OwnRelay => "An iroh relay that you or a friend run. Your guests will use it too.",
        };
        rows.choice("Open to", help, &mut self.reach, &reaches);
        if self.reach == Reach::OwnRelay {
            let (row, is_focused) = rows.next("Relay", help);
            rows.ui.secret_field(
                row,
                &mut self.relay,
                "https://relay.example.org",
                LONGEST_RELAY,
                is_focused,
            );
        }
        let help = rows.help;
        ui.paragraph(&mut foot.cut_bottom(66.0), &help, theme::NOTE);
        if ui.button(&mut dialog.keys, Key::Enter, "Open the town") {
            return Some(UiAction::Share(self.open(home, data, network)));
        }
        ui.button(&mut dialog.keys, Key::Escape, "Back").then_some(UiAction::Back)
    }

    fn open(
        &self,
        home: &Home,
        data: &Arc<GameData>,
        network: &Arc<dyn Network>,
    ) -> Result<Box<Guest>, String> {
        let relay = match self.reach {
            Reach::ThisNetwork => None,
            Reach::PublicRelay => Some(Relay::public()),
            Reach::OwnRelay => Some(self.relay.parse()?),
        };
        let seed = Some(self.seed.trim()).filter(|it| !it.is_empty()).map(session::seed_from);
        let plan =
            self.stored.clone().map_or(Plan::Town { kind: self.kind, seed, terms: self.terms }, Plan::Load);
        let name = clean_name(&self.name).unwrap_or_else(|_| self.usual_name.clone());
        let introduction =
            Introduction { name, days_as_hero: home.profile().days_as_hero(), ..Introduction::default() };
        let guest = Guest::of_own_town(network.clone(), home, data, (plan, relay), introduction);
        guest.map(Box::new).map_err(|error| error.to_string())
    }
}
