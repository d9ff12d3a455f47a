//! Joining a holdout: the list of towns, and the way to the pages that say who goes.

use super::action::UiAction;
use super::applicant;
use super::hosting::usual_name;
use super::mayor::{FoundingForm, FoundingResult};
use super::past_towns::PastTowns;
use crate::data::GameData;
use crate::data::words::{Tone, capitalised, counted, word};
use crate::holdout::{Charter, Friend};
use crate::session::joining::{self, Applicant};
use crate::session::{self, AnySession, HoldoutSession, SessionError};
use crate::storage::{Home, LONGEST_NAME, Profile, clean_name};
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, FACT, FLAVOUR, Line, List, Row, Ui, split};
use std::sync::Arc;

const PREMISE: &str =
    "Forty citizens, one desert, and an attack every night. The town will fall; the question is when.";
const LONGEST_CODE: usize = 2000;

enum Page {
    Towns,
    /// With what has been typed.
    Name(String),
    Profession(List),
    Coalition(List),
    PastTowns(PastTowns),
    Code {
        code: String,
        error: String,
    },
    Founding(FoundingForm),
}

enum LobbyAction {
    Join(Charter),
    JoinDaily,
    Open(Page),
    /// To the list of towns, or from there to the title's menu.
    Back,
}

/// A row of the lobby's list.
struct Entry {
    row: Row,
    /// The paragraphs of its card.
    about: Vec<String>,
    action: LobbyAction,
    /// Why it cannot be chosen.
    refusal: Option<String>,
}

/// The title's page for the holdout.
pub struct Lobby {
    profile: Profile,
    friends: Vec<Friend>,
    /// The day's public towns.
    offers: Vec<Charter>,
    daily: Charter,
    /// A random number that picks among the towns that a resident could be sent to.
    lottery: usize,
    applicant: Applicant,
    list: List,
    page: Page,
}

impl Lobby {
    pub fn new(home: &Home, data: &GameData) -> Lobby {
        let profile = home.profile();
        let name = usual_name(home, data);
        let mut list = List::default();
        list.selects_first = true;
        Lobby {
            friends: profile.friends(),
            profile,
            offers: joining::offers(home, data, session::daily_seed()),
            daily: joining::daily_town(session::daily_seed()),
            lottery: session::fresh_seed().0 as usize,
            applicant: Applicant { name, ..Applicant::default() },
            list,
            page: Page::Towns,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<UiAction> {
        let action = self.show_page(ui, data);
        match action {
            Some(LobbyAction::Join(charter)) => {
                return Some(UiAction::Start(self.join(home, data, charter, ui.settings.viewers)));
            }
            Some(LobbyAction::JoinDaily) => {
                let arrival = joining::daily_arrival(home, self.daily.clone(), self.applicant.name.clone());
                let town = HoldoutSession::join(home, data.clone(), &arrival);
                return Some(UiAction::Start(town.map(|town| AnySession::Holdout(town.into()))));
            }
            Some(LobbyAction::Back) if matches!(self.page, Page::Towns) => return Some(UiAction::Back),
            Some(LobbyAction::Back) => self.page = Page::Towns,
            Some(LobbyAction::Open(page)) => self.page = page,
            None => {}
        }
        None
    }

    fn show_page(&mut self, ui: &mut Ui, data: &GameData) -> Option<LobbyAction> {
        match &mut self.page {
            Page::Towns => self.show_towns(ui, data),
            Page::Name(name) => {
                let field =
                    |ui: &mut Ui, area| ui.field(area, name, &self.applicant.name, LONGEST_NAME, true);
                let is_accepted = prompt(ui, "Your name", "", field)?;
                if is_accepted && let Ok(name) = clean_name(name) {
                    self.applicant.name = name;
                }
                Some(LobbyAction::Back)
            }
            Page::Code { code, error } => {
                let field = |ui: &mut Ui, area| {
                    ui.secret_field(area, code, "Type or paste its code", LONGEST_CODE, true)
                };
                let is_accepted = prompt(ui, "A friend's town", error, field)?;
                if !is_accepted {
                    return Some(LobbyAction::Back);
                }
                match Charter::from_code(code) {
                    Ok(charter) => Some(LobbyAction::Join(charter)),
                    Err(cause) => {
                        *error = capitalised(&cause.to_string()) + ".";
                        None
                    }
                }
            }
            Page::Profession(list) => {
                applicant::pick_profession(ui, data, list, &mut self.applicant.profession)
                    .then_some(LobbyAction::Back)
            }
            Page::Coalition(list) => {
                applicant::pick_friends(ui, data, list, &self.friends, &mut self.applicant.friends)
                    .then_some(LobbyAction::Back)
            }
            Page::PastTowns(page) => page.show(ui, data, &self.profile).then_some(LobbyAction::Back),
            Page::Founding(form) => match form.show(ui, data)? {
                FoundingResult::Found(charter) => Some(LobbyAction::Join(charter)),
                FoundingResult::Back => Some(LobbyAction::Back),
            },
        }
    }

    fn join(
        &self,
        home: &Home,
        data: &Arc<GameData>,
        mut charter: Charter,
        uses_viewers: bool,
    ) -> Result<AnySession, SessionError> {
        let mut notice = None;
        if uses_viewers && charter.citizens.is_empty() {
            let viewers = home.viewers(data.holdout.rules.citizens.into());
            charter.citizens = viewers.names;
            notice = viewers.notice;
        }
        let mut town = HoldoutSession::join(home, data.clone(), &self.applicant.arrival(home, charter))?;
        if let Some(notice) = notice {
            town.say(Tone::Danger, notice);
        }
        Ok(AnySession::Holdout(town.into()))
    }

    /// Why the applicant cannot play in any town.
    fn refusal_to_play(&self, data: &GameData) -> Option<String> {
        self.applicant.may_play(data, &self.profile).err().map(|refusal| refusal.to_string())
    }

    /// A town by chance, and then each of the day's towns.
    fn town_entries(&self, data: &GameData) -> Vec<Entry> {
        let mut entries = Vec::new();
        let kind = self.applicant.sent_to(data, &self.profile);
        let candidates: Vec<&Charter> = self.offers.iter().filter(|charter| charter.kind == kind).collect();
        if !candidates.is_empty() {
            entries.push(Entry {
                row: Row::new("Join a town")
                    .with_icon(data.sprites[&data.kit.town].first())
                    .coloured(theme::GOLD),
                about: vec![PREMISE.into(), format!("You will be sent to a {} town.", word(kind))],
                action: LobbyAction::Join(candidates[self.lottery % candidates.len()].clone()),
                refusal: self.refusal_to_play(data),
            });
        }
        for charter in &self.offers {
            let colour = [theme::GREEN, theme::GOLD, theme::RED][charter.kind as usize];
            let row = Row::new(charter.town_name(data)).with_icon(data.sprites[&data.kit.scaffold].first());
            let refusal = self.applicant.may_pick(data, &self.profile, charter.kind).err();
            entries.push(Entry {
                row: row.noted(word(charter.kind), colour),
                about: holdout_facts::kind_facts(data, charter.kind),
                action: LobbyAction::Join(charter.clone()),
                refusal: refusal.map(|refusal| refusal.to_string()),
            });
        }
        entries
    }

    fn daily_entry(&self, data: &GameData) -> Entry {
        let best = joining::best_score(&self.profile, &self.daily);
        let about = "It is the same small town for everybody until midnight UTC. You come as a resident and a stranger, so scores can be compared.";
        Entry {
            row: Row::new("The daily town")
                .with_icon(data.sprites[&data.kit.moon].first())
                .noted(best.map_or(String::new(), |score| format!("your best: {score}")), theme::SKY),
            about: vec![format!("Today it is {}.", self.daily.town_name(data)), about.into()],
            action: LobbyAction::JoinDaily,
            refusal: None,
        }
    }

    /// The rows that open the lobby's other pages.
    fn page_entries(&self, data: &GameData) -> [Entry; 6] {
        let rules = &data.holdout.rules;
        let entry = |name: &str, note: &str, about: &str, page: Page, refusal: Option<String>| Entry {
            row: Row::new(name).noted(note, theme::QUIET),
            about: vec![about.into()],
            action: LobbyAction::Open(page),
            refusal,
        };
        let no_friends = "You have no friends yet. Lead an expedition, or rescue somebody.";
        let refusal_to_found = if self.profile.is_mayor(rules) {
            self.refusal_to_play(data)
        } else {
            let played = self.profile.days_as_hero();
            Some(format!("You have played {played} of the {} hero days that make a Mayor.", rules.mayor))
        };
        [
            entry(
                "Name",
                &self.applicant.name,
                "What the town will call you.",
                Page::Name(String::new()),
                None,
            ),
            entry(
                "Play as",
                &applicant::profession_name(self.applicant.profession),
                "A hero picks the town and has a profession, for a hero day each day.",
                Page::Profession(List::default()),
                None,
            ),
            entry(
                "Coalition",
                &format!("{} with you", self.applicant.friends.len()),
                "Up to four friends from earlier towns can come too. One with enough soul points pulls in the rest.",
                Page::Coalition(List::default()),
                self.friends.is_empty().then(|| no_friends.into()),
            ),
            entry(
                "A friend's town",
                "",
                "A private town's code gives you the same town as its Mayor.",
                Page::Code { code: String::new(), error: String::new() },
                self.refusal_to_play(data),
            ),
            entry(
                "Found a private town",
                "",
                "Choose its kind, seed, name, water, horde, look and citizens.",
                Page::Founding(FoundingForm::new()),
                refusal_to_found,
            ),
            entry(
                "Past towns",
                &self.profile.stays.len().to_string(),
                "The story of each, and your distinctions.",
                Page::PastTowns(PastTowns::default()),
                None,
            ),
        ]
    }

    fn card(&self, entry: &Entry) -> Card {
        let warning = FLAVOUR.coloured(theme::ORANGE);
        let mut lines: Vec<Line> = entry.about.iter().map(|text| (text.clone(), FACT)).collect();
        if let Some(refusal) = &entry.refusal {
            lines.push((refusal.clone(), warning));
        }
        if let Some(error) = self.profile.unreadable.first() {
            lines.push((format!("Part of your profile is not counted: {error}."), warning));
        }
        Card { icon: entry.row.icon, title: entry.row.label.clone(), lines, ..Card::default() }
    }

    fn show_towns(&mut self, ui: &mut Ui, data: &GameData) -> Option<LobbyAction> {
        let mut dialog = ui.dialog(ui.screen, (900.0, 640.0), "The holdout");
        let soul_points = counted(self.profile.soul_points(), "soul point");
        let hero_days = counted(self.profile.hero_days(&data.holdout.rules), "hero day");
        let totals = format!("{soul_points}, {hero_days}");
        ui.aligned(dialog.corner, Align::Right, &totals, theme::ROW.coloured(theme::SKY));

        let [list_area, mut card_area] = split(ui, dialog.body);
        let mut entries = self.town_entries(data);
        entries.extend(self.page_entries(data));
        entries.push(self.daily_entry(data));
        let row = |entry: &Entry| match entry.refusal {
            Some(_) => entry.row.clone().coloured(theme::FAINT),
            None => entry.row.clone(),
        };
        let chosen = self.list.show(ui, list_area, &entries.iter().map(row).collect::<Vec<_>>());
        let is_pressed = ui.button(&mut dialog.keys, Key::Enter, "Choose");
        let selected = entries.swap_remove(self.list.selected);
        self.card(&selected).show(ui, &mut card_area);
        if ui.button(&mut dialog.keys, Key::Escape, "Back") {
            return Some(LobbyAction::Back);
        }
        ((is_pressed || chosen.is_some()) && selected.refusal.is_none()).then_some(selected.action)
    }
}

/// A dialog with one field. Returns whether it was accepted, once it is closed.
fn prompt(ui: &mut Ui, title: &str, error: &str, field: impl FnOnce(&mut Ui, Area)) -> Option<bool> {
    let mut dialog = ui.dialog(ui.screen, (640.0, 190.0), title);
    field(ui, dialog.body.cut_top(50.0).inset(0.0, 7.0));
    ui.paragraph(&mut dialog.body, error, theme::BODY.coloured(theme::RED));
    ui.buttons(&mut dialog.keys, [(Key::Enter, "Accept", true), (Key::Escape, "Back", false)])
}
