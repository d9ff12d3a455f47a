//! The game in play: the scene, the sidebar and the log, with at most one overlay over them.

mod actions;
mod cards;
mod ending;
mod flourish;
mod indoors;
mod inspect;
mod intent;
mod journal;
mod law;
mod log;
mod map;
mod menus;
mod minimap;
mod motion;
mod pack;
mod pilot;
mod quickbar;
mod sidebar;
mod stage;

pub use pack::Purpose;

use super::Next;
use super::chart::Chart;
use super::draw::Area;
use super::input::{Input, Key};
use super::keymap::Action;
use super::theme;
use super::widgets::{List, Ui};
use crate::adventure::{Command, Dream, Event, Refusal, Tone, View, Walk};
use crate::base::GridPos;
use crate::data::{Aim, Id, ItemKind, TileKind};
use crate::session::Session;
use indoors::Indoors;
use intent::Intent;
use pilot::Pilot;
use stage::Stage;

const SIDEBAR: f32 = 240.0;
const KEY_BAR: f32 = 34.0;
/// After the end, keys are ignored for this many seconds, so that one meant for the fight does not skip the summary.
const LAST_BREATH: f32 = 0.9;

enum Overlay {
    Map(Box<map::WorldMap>),
    Look(GridPos),
    Travel(List),
    Log(log::History),
    Menu(List),
    Help,
    Pack(Purpose, List),
    Spells(List),
    Aim(Intent, Aim, GridPos),
    Choose(Intent, List),
    /// A question, and what yes does.
    Confirm(String, Command),
    Character,
    Bestiary(List),
    Jobs(List),
    /// With its age in seconds.
    Night(Option<Dream>, f32),
    Law(crate::world::Landmark, f32),
    /// The game could not be saved on the way out.
    Unsaved(Exit),
}

#[derive(Clone, Copy)]
enum Exit {
    ToTitle,
    Quit,
}

/// What the player asked for.
enum Wish {
    Close,
    Act(Action),
    Command(Command),
    Open(Overlay),
    Intend(Intent),
    Walk(Walk),
    WalkTo(GridPos),
    Leave(Exit),
    /// Without saving.
    Abandon(Exit),
}

pub struct Play {
    pub session: Session,
    stage: Stage,
    chart: Chart,
    pilot: Pilot,
    overlay: Option<Overlay>,
    indoors: Indoors,
    /// What the last deal in here came to.
    news: Option<String>,
    /// The last thing aimed, and its kind if it was an item.
    last: Option<(Intent, Option<Id<ItemKind>>)>,
    /// Deeds that have taken effect, to be shown once there is a quiet moment.
    tidings: Vec<crate::world::Landmark>,
    /// Seconds since the game ended.
    ended: f32,
}

impl Play {
    pub fn new(session: Session) -> Play {
        let stage = Stage::new(session.view());
        Play {
            session,
            stage,
            chart: Chart::new(),
            pilot: Pilot::default(),
            overlay: None,
            indoors: Indoors::default(),
            news: None,
            last: None,
            tidings: Vec::new(),
            ended: 0.0,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        if ui.input == Some(Input::Close) {
            let insists = matches!(self.overlay, Some(Overlay::Unsaved(_)));
            return self.grant(ui, if insists { Wish::Abandon(Exit::Quit) } else { Wish::Leave(Exit::Quit) });
        }
        let in_the_open = |play: &Play| {
            let view = play.session.view();
            play.overlay.is_none() && !view.is_indoors() && view.ending().is_none()
        };
        if in_the_open(self) {
            self.pilot.steer(ui, &mut self.session);
            self.overlay = self.pilot.take_question().map(|(text, command)| Overlay::Confirm(text, command));
        } else {
            self.pilot.stop();
        }
        self.session.tick();
        let events = self.session.take_events();
        self.stage.follow(ui, self.session.view(), &events);
        self.chart.update(ui, self.session.view());
        if !self.session.view().is_indoors() {
            (self.indoors, self.news) = Default::default();
        }
        for event in events {
            match event {
                Event::Slept(dream) => self.overlay = Some(Overlay::Night(dream, 0.0)),
                Event::LawRose(at) => self.tidings.push(at),
                Event::Said(_, text) if self.news.is_some() => {
                    self.news.iter_mut().for_each(|news| *news += &format!("{text} "))
                }
                _ => {}
            }
        }
        if self.session.view().ending().is_some() && self.ended < LAST_BREATH {
            (self.ended, ui.animating) = (self.ended + ui.elapsed, true);
            ui.behind(|ui| _ = self.show_surroundings(ui));
            return None;
        }

        if in_the_open(self) && self.session.view().threats().next().is_none() {
            self.overlay = self.tidings.pop().map(|at| Overlay::Law(at, 0.0));
        }
        let wish = if in_the_open(self) { self.show_surroundings(ui) } else { self.show_overlay(ui) };
        self.grant(ui, wish?)
    }

    fn layout(ui: &Ui) -> [Area; 3] {
        let mut field = ui.screen;
        let sidebar = field.cut_right(SIDEBAR);
        let keys = field.cut_bottom(KEY_BAR);
        [field, sidebar, keys]
    }

    fn show_surroundings(&mut self, ui: &mut Ui) -> Option<Wish> {
        let ([field, side, mut keys], view) = (Self::layout(ui), self.session.view());
        let camera = self.stage.draw(ui, field, view, self.pilot.walk());
        log::recent(ui, field, &self.session);
        let last = self.last_intent();
        let (on_button, from_buttons) = quickbar::show(ui, field, view, last);
        let open = if on_button { Area::default() } else { field };
        let from_buttons =
            sidebar::show(ui, side, view, &self.chart, self.stage.hero_shown()).or(from_buttons);

        ui.fill(keys, theme::PANEL);
        keys = keys.inset(14.0, 0.0);
        let mut action = None;
        if let Some(Overlay::Look(_) | Overlay::Aim(..)) = self.overlay {
            return None;
        } else if let Some(status) = self.pilot.status() {
            ui.label(keys, status, theme::BODY.coloured(theme::GOLD));
        } else {
            for shown in worth_showing(view) {
                action = action.or(ui.hint(&mut keys, shown.key(), shown.binding().name).then_some(shown));
            }
        }
        // Only waiting goes on while its key is held.
        let repeats = matches!(ui.input, Some(Input::Repeat(_)));
        let action = action
            .or(ui.take_key(|key| Action::of(key).filter(|&action| !repeats || action == Action::Wait)));
        let zoom = match ui.wheel(field) {
            0 => None,
            notches => Some(if notches > 0 { Action::ZoomIn } else { Action::ZoomOut }),
        };
        (action.or(zoom).map(Wish::Act).or(from_buttons))
            .or_else(|| self.stage.point(ui, [open, keys], camera, view, last, &self.pilot))
    }

    fn show_overlay(&mut self, ui: &mut Ui) -> Option<Wish> {
        let [field, side, keys] = Self::layout(ui);
        if !matches!(self.overlay, Some(Overlay::Map(_))) {
            ui.behind(|ui| _ = self.show_surroundings(ui));
        }
        let (view, whole) = (self.session.view(), Area { h: ui.screen.h, ..field });
        match &mut self.overlay {
            Some(Overlay::Map(map)) => map.show(ui, whole, side, view, &mut self.chart),
            Some(Overlay::Look(cursor)) => {
                inspect::look(ui, [field, keys], self.stage.camera(ui, field), view, cursor)
            }
            Some(Overlay::Travel(list)) => menus::travel(ui, whole, list, view),
            Some(Overlay::Log(history)) => history.show(ui, whole, &self.session),
            Some(Overlay::Menu(list)) => menus::menu(ui, whole, list, view),
            Some(Overlay::Help) => menus::help(ui, whole),
            Some(Overlay::Unsaved(exit)) => {
                menus::unsaved(ui, whole, *exit, self.session.trouble().unwrap_or_default())
            }
            Some(Overlay::Pack(purpose, list)) => pack::show(ui, whole, view, *purpose, list),
            Some(Overlay::Spells(list)) => pack::spells(ui, whole, view, list),
            Some(Overlay::Aim(intent, aim, cursor)) => {
                intent::aim(ui, [field, keys], self.stage.camera(ui, field), view, (*intent, *aim), cursor)
            }
            Some(Overlay::Choose(intent, list)) => intent::choose(ui, whole, view, *intent, list),
            Some(Overlay::Confirm(question, command)) => menus::confirm(ui, whole, question, command),
            Some(Overlay::Law(at, age)) => law::spreading(ui, whole, view, *at, age, &mut self.chart),
            Some(Overlay::Character) => journal::character(ui, whole, view),
            Some(Overlay::Bestiary(list)) => journal::bestiary(ui, whole, view, list),
            Some(Overlay::Jobs(list)) => journal::jobs(ui, whole, view, list),
            Some(Overlay::Night(dream, age)) => {
                indoors::dream::show(ui, whole, view, dream.as_ref(), age, &mut self.chart)
            }
            None => match view.dialog() {
                Some(dialog) => {
                    self.indoors.show(ui, whole, view, &dialog, &mut self.chart, self.news.as_deref())
                }
                None => ending::show(ui, whole, &self.session, &mut self.chart),
            },
        }
    }

    fn grant(&mut self, ui: &mut Ui, wish: Wish) -> Option<Next> {
        self.overlay = None;
        let follows = match wish {
            Wish::Close => return None,
            Wish::Act(action) => self.act(ui, action),
            Wish::Intend(intent) => {
                self.remember(intent);
                intent.pursue(self.session.view(), false)
            }
            Wish::WalkTo(goal) => Walk::to(self.session.view(), goal).map(Wish::Walk),
            Wish::Command(command) => {
                self.news = self.session.view().is_indoors().then(String::new);
                self.pilot.attempt(&mut self.session, command);
                Ok(self
                    .pilot
                    .take_question()
                    .map_or(Wish::Close, |(text, command)| Wish::Open(Overlay::Confirm(text, command))))
            }
            Wish::Open(overlay) => {
                self.overlay = Some(overlay);
                return None;
            }
            Wish::Walk(walk) => {
                self.pilot.set_out(walk);
                return None;
            }
            Wish::Leave(exit) if self.session.save().is_err() => Ok(Wish::Open(Overlay::Unsaved(exit))),
            Wish::Leave(Exit::ToTitle) | Wish::Abandon(Exit::ToTitle) => return Some(Next::Title),
            Wish::Leave(Exit::Quit) | Wish::Abandon(Exit::Quit) => return Some(Next::Quit),
        };
        let next =
            follows.map_err(|refusal: Refusal| self.session.say(Tone::Plain, refusal.to_string())).ok()?;
        self.grant(ui, next)
    }
}

/// The actions on the key bar, which follow what could be done here.
fn worth_showing(view: View) -> impl Iterator<Item = Action> {
    let (here, underground) = (view.hero.pos, view.floor().is_some());
    let underfoot = view.tile(here).map(|tile| tile.kind);
    let (has_loot, at_war) = (view.loot().any(|(pos, _)| pos == here), view.threats().next().is_some());
    let shown = [
        (Action::Map, !underground),
        (Action::Travel, !underground),
        (Action::Run, !underground && !at_war && view.place().is_none()),
        (Action::Explore, underground),
        (Action::Pack(Purpose::Browse), true),
        (Action::Cast, view.sheet.max_mana > 0),
        (Action::Fight, at_war),
        (Action::Rest, !at_war),
        (Action::Look, !has_loot),
        (Action::PickUp, has_loot),
        (Action::Descend, underground || underfoot == Some(TileKind::WayDown)),
        (Action::Ascend, underground),
        (Action::Help, true),
        (Action::Menu, true),
    ];
    shown.into_iter().filter(|(_, shown)| *shown).map(|(action, _)| action)
}

/// The hint that ends most overlays.
fn closes(ui: &mut Ui, keys: &mut Area) -> Option<Wish> {
    ui.hint(keys, Key::Escape, "Close").then_some(Wish::Close)
}
