//! Joining a holdout: who goes, with whom, and to which town.

use super::UiAction;
use super::mayor::Founding;
use crate::data::words::{capitalised, listed, word};
use crate::data::{Family, GameData, Ref};
use crate::holdout::{Charter, Friend, Profession};
use crate::session::joining::{self, MOST_FRIENDS, Party};
use crate::session::{self, HoldoutSession, Playing, SessionError};
use crate::storage::{Home, LONGEST_NAME, Profile, clean_name};
use crate::ui::shell::holdout_facts;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Align, Card, FACT, FLAVOUR, Line, List, Row, Ui, split};
use std::sync::Arc;

const PREMISE: &str =
    "Forty citizens, one desert, and an attack every night. The town will fall; the question is when.";
const LONGEST_CODE: usize = 2000;

enum Page {
    Towns,
    Name(String),
    Calling(List),
    Coalition(List),
    Past(List),
    /// With what was wrong with it.
    Code(String, String),
    Founding(Founding),
}

enum Choice {
    Join(Charter),
    Open(Page),
}

/// A row, its card's text, and what it does or why it cannot.
type Entry = (Row, Vec<String>, Result<Choice, String>);

pub struct Lobby {
    profile: Profile,
    friends: Vec<Friend>,
    offers: Vec<Charter>,
    /// Picks among the towns that a resident could be sent to.
    luck: usize,
    party: Party,
    list: List,
    page: Page,
}

fn calling(profession: Option<Profession>) -> String {
    profession.map_or("Resident".into(), |it| format!("Hero: {}", word(it)))
}

impl Lobby {
    pub fn new(home: &Home, data: &GameData) -> Lobby {
        let profile = home.profile();
        let name = profile
            .stays
            .first()
            .map_or_else(|| session::unused_name(home, data, session::fresh_seed()), |it| it.name.clone());
        let mut list = List::default();
        list.careful = true;
        let (offers, party) =
            (joining::offers(home, data, session::daily_seed()), Party { name, ..Party::default() });
        Lobby {
            friends: profile.friends(),
            profile,
            offers,
            luck: session::fresh_seed().0 as usize,
            party,
            list,
            page: Page::Towns,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<UiAction> {
        let choice = match &mut self.page {
            Page::Towns => return self.show_towns(ui, home, data),
            Page::Name(name) => prompt(ui, "Your name", "", |ui, area| {
                ui.field(area, name, &self.party.name, LONGEST_NAME, true)
            })
            .map(|accepts| {
                if accepts && let Ok(name) = clean_name(name) {
                    self.party.name = name;
                }
                Choice::Open(Page::Towns)
            }),
            Page::Code(code, mistake) => match prompt(ui, "A friend's town", mistake, |ui, area| {
                ui.secret_field(area, code, "Type or paste its code", LONGEST_CODE, true)
            })? {
                true => Charter::from_code(code)
                    .map(Choice::Join)
                    .map_err(|error| *mistake = capitalised(&error.to_string()) + ".")
                    .ok(),
                false => Some(Choice::Open(Page::Towns)),
            },
            Page::Calling(list) => {
                pick_calling(ui, list, &mut self.party.profession).then_some(Choice::Open(Page::Towns))
            }
            Page::Coalition(list) => pick_friends(ui, data, list, &self.friends, &mut self.party.friends)
                .then_some(Choice::Open(Page::Towns)),
            Page::Past(list) => show_past(ui, list, &self.profile).then_some(Choice::Open(Page::Towns)),
            Page::Founding(form) => {
                form.show(ui, data).map(|charter| charter.map_or(Choice::Open(Page::Towns), Choice::Join))
            }
        };
        self.choose(ui, home, data, choice?)
    }

    fn choose(&mut self, ui: &Ui, home: &Home, data: &Arc<GameData>, choice: Choice) -> Option<UiAction> {
        let mut charter = match choice {
            Choice::Join(charter) => charter,
            Choice::Open(page) => {
                self.page = page;
                return None;
            }
        };
        let mut join = || -> Result<_, SessionError> {
            let mut notice = None;
            if ui.settings.viewers && charter.citizens.is_empty() {
                let viewers = home.viewers(data.holdout.rules.citizens.into());
                charter.citizens = viewers.names;
                notice = viewers.notice;
            }
            let mut town =
                HoldoutSession::join(home, data.clone(), &self.party.arrival(home, charter.clone()))?;
            if let Some(notice) = notice {
                town.say(crate::data::words::Tone::Danger, notice);
            }
            Ok(Playing::Holdout(town.into()))
        };
        Some(UiAction::Start(join()))
    }

    fn entries(&self, data: &GameData) -> Vec<Entry> {
        let (party, profile, rules) = (&self.party, &self.profile, &data.holdout.rules);
        let icon = |family: &Ref<Family>| data.sprites[family].first();
        let may_play = |choice| party.may_play(data, profile).map(|()| choice).map_err(|it| it.to_string());
        let sent: Vec<&Charter> =
            self.offers.iter().filter(|it| it.kind == party.sent_to(data, profile)).collect();
        let sent = sent.get(self.luck % sent.len().max(1)).map(|&it| {
            let about = [PREMISE.into(), format!("You will be sent to a {} town.", word(it.kind))];
            (
                Row::new("Join a town").with_icon(icon(&data.kit.town)).coloured(theme::GOLD),
                about.into(),
                may_play(Choice::Join(it.clone())),
            )
        });
        let offers = self.offers.iter().map(|it| {
            let (row, picked) = (
                Row::new(it.town_name(data)).with_icon(icon(&data.kit.scaffold)),
                party.may_pick(data, profile, it.kind),
            );
            let colour = [theme::GREEN, theme::GOLD, theme::RED][it.kind as usize];
            (
                row.noted(word(it.kind), colour),
                holdout_facts::kind_facts(data, it.kind),
                picked.map(|()| Choice::Join(it.clone())).map_err(|it| it.to_string()),
            )
        });
        let page = |name: &str, note: String, about: &str, page: Result<Page, String>| {
            (Row::new(name).noted(note, theme::QUIET), vec![about.into()], page.map(Choice::Open))
        };
        let unless =
            |is_barred: bool, reason: String, page: Page| if is_barred { Err(reason) } else { Ok(page) };
        let can_play = |page: Page| party.may_play(data, profile).map(|()| page).map_err(|it| it.to_string());
        let not_mayor = format!(
            "You have played {} of the {} hero days that make a Mayor.",
            profile.days_as_hero(),
            rules.mayor
        );
        let own = [
            page("Name", party.name.clone(), "What the town will call you.", Ok(Page::Name(String::new()))),
            page(
                "Play as",
                calling(party.profession),
                "A hero picks the town and has a profession, for a hero day each day.",
                Ok(Page::Calling(List::default())),
            ),
            page(
                "Coalition",
                format!("{} with you", party.friends.len()),
                "Up to four friends from earlier towns can come too. One with enough soul points pulls in the rest.",
                unless(
                    self.friends.is_empty(),
                    "You have no friends yet. Lead an expedition, or rescue somebody.".into(),
                    Page::Coalition(List::default()),
                ),
            ),
            page(
                "A friend's town",
                String::new(),
                "A private town's code gives you the same town as its Mayor.",
                can_play(Page::Code(String::new(), String::new())),
            ),
            page(
                "Found a private town",
                String::new(),
                "Choose its kind, seed, name, water, horde, look and citizens.",
                unless(!profile.is_mayor(rules), not_mayor, Page::Founding(Founding::new()))
                    .and_then(can_play),
            ),
            page(
                "Past towns",
                profile.stays.len().to_string(),
                "Where you have been, and your distinctions.",
                Ok(Page::Past(List::default())),
            ),
        ];
        sent.into_iter().chain(offers).chain(own).collect()
    }

    fn show_towns(&mut self, ui: &mut Ui, home: &Home, data: &Arc<GameData>) -> Option<UiAction> {
        let mut dialog = ui.dialog(ui.screen, (900.0, 600.0), "The holdout");
        let figures = format!(
            "{} soul points, {} hero days",
            self.profile.soul_points(),
            self.profile.hero_days(&data.holdout.rules)
        );
        ui.aligned(dialog.corner, Align::Right, &figures, theme::ROW.coloured(theme::SKY));
        let ([left, mut card], mut entries) = (split(ui, dialog.body), self.entries(data));
        let dimmed = |(row, _, choice): &mut Entry| {
            let row = std::mem::replace(row, Row::new(row.label.clone()));
            if choice.is_ok() { row } else { row.coloured(theme::FAINT) }
        };
        let rows: Vec<Row> = entries.iter_mut().map(dimmed).collect();
        let chosen =
            self.list.show(ui, left, &rows).is_some() | ui.hint(&mut dialog.keys, Key::Enter, "Choose");
        let (row, about, choice) = entries.swap_remove(self.list.selected);
        let reasons = choice.as_ref().err().cloned().into_iter().chain(
            self.profile
                .unreadable
                .first()
                .map(|error| format!("Part of your profile is not counted: {error}.")),
        );
        let lines: Vec<Line> = about
            .into_iter()
            .map(|it| (it, FACT))
            .chain(reasons.map(|it| (it, FLAVOUR.coloured(theme::ORANGE))))
            .collect();
        Card { icon: rows[self.list.selected].icon, title: (row.label, None), lines, ..Card::default() }
            .show(ui, &mut card);
        if ui.hint(&mut dialog.keys, Key::Escape, "Back") {
            return Some(UiAction::Back);
        }
        self.choose(ui, home, data, choice.ok().filter(|_| chosen)?)
    }
}

/// Whether it was accepted, once it is closed.
fn prompt(
    ui: &mut Ui,
    title: &str,
    mistake: &str,
    field: impl FnOnce(&mut Ui, crate::ui::toolkit::draw::Area),
) -> Option<bool> {
    let mut dialog = ui.dialog(ui.screen, (640.0, 190.0), title);
    field(ui, dialog.body.cut_top(50.0).inset(0.0, 7.0));
    ui.paragraph(&mut dialog.body, mistake, theme::BODY.coloured(theme::RED));
    let accepts = ui.hint(&mut dialog.keys, Key::Enter, "Accept");
    (ui.hint(&mut dialog.keys, Key::Escape, "Back") || accepts).then_some(accepts)
}

/// This and the next two return whether they have been closed.
fn pick_calling(ui: &mut Ui, list: &mut List, profession: &mut Option<Profession>) -> bool {
    let all: Vec<_> = [None].into_iter().chain(Profession::ALL.map(Some)).collect();
    let mut dialog = ui.dialog(ui.screen, (900.0, List::dialog_height(all.len())), "Play as");
    let row = |&it: &Option<Profession>| {
        Row::new(calling(it)).noted(
            it.map_or("Spends no hero days, and is sent to a town by chance.", Profession::help),
            theme::QUIET,
        )
    };
    let chosen = list.show(ui, dialog.body, &all.iter().map(row).collect::<Vec<_>>());
    *profession = chosen.map_or(*profession, |index| all[index]);
    ui.hint(&mut dialog.keys, Key::Escape, "Back") || chosen.is_some()
}

fn pick_friends(
    ui: &mut Ui,
    data: &GameData,
    list: &mut List,
    friends: &[Friend],
    coming: &mut Vec<Friend>,
) -> bool {
    let mut dialog = ui.dialog(ui.screen, (620.0, 520.0), "Your coalition");
    ui.aligned(
        dialog.corner,
        Align::Right,
        &format!("{} of {MOST_FRIENDS} coming", coming.len()),
        theme::NOTE,
    );
    let row = |it: &Friend| {
        let (mark, colour) =
            if coming.contains(it) { ("coming, ", theme::GREEN) } else { ("", theme::QUIET) };
        Row::new(&it.name)
            .with_icon(data.sprites[&data.kit.citizen].member(it.face.into()))
            .noted(format!("{mark}{} soul points", it.points), colour)
    };
    match list
        .show(ui, dialog.body, &friends.iter().map(row).collect::<Vec<_>>())
        .map(|index| &friends[index])
    {
        Some(friend) if coming.contains(friend) => coming.retain(|it| it != friend),
        friend => coming.extend(friend.filter(|_| coming.len() < MOST_FRIENDS).cloned()),
    }
    ui.hint(&mut dialog.keys, Key::Escape, "Back")
}

fn show_past(ui: &mut Ui, list: &mut List, profile: &Profile) -> bool {
    let mut dialog = ui.dialog(ui.screen, (900.0, 560.0), "Past towns");
    let distinctions = listed(
        profile.distinctions().into_iter().map(|(name, count)| format!("{} ×{count}", name.to_lowercase())),
    );
    let distinctions = if distinctions.is_empty() {
        "No distinctions yet.".into()
    } else {
        format!("Distinctions: {distinctions}.")
    };
    ui.paragraph(&mut dialog.body.cut_bottom(40.0), &distinctions, theme::BODY.coloured(theme::GOLD));
    let rows = profile.stays.iter().map(|it| {
        let mark = if it.mods.is_empty() { "" } else { ", modded" };
        Row::new(format!("{}, {}{mark}. {}", it.town, word(it.kind), it.fate))
            .noted(format!("+{}", it.soul_points), theme::SKY)
    });
    list.show(ui, dialog.body, &rows.collect::<Vec<_>>());
    ui.hint(&mut dialog.keys, Key::Escape, "Back")
}
