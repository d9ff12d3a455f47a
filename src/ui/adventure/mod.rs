//! The game in play: the scene, the sidebar and the log, with at most one overlay over them.

mod actions;
mod cards;
mod ending;
mod indoors;
mod inspect;
mod intent;
mod journal;
mod law;
mod map;
mod minimap;
mod motion;
mod pack;
mod particles;
mod pilot;
mod quickbar;
mod senses;
mod sidebar;
mod stage;
mod travel;
mod wizard;

use crate::adventure::{Command, Dream, Event, Itinerary, Journey, Refusal, Tone, View, Walk};
use crate::base::GridPos;
use crate::data::{Aim, Cue, Id, ItemKind, TileKind};
use crate::session::Session;
use crate::ui::map::Chart;
use crate::ui::shell::frame::{self, Choice, Exit};
use crate::ui::shell::{GameScreen, Next, log};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Input, Key};
use crate::ui::toolkit::keymap::{Action, Purpose, Scope};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Ui};
use indoors::Indoors;
use intent::Intent;
use pilot::Pilot;
use stage::Stage;

/// After the end, keys are ignored for this many seconds, so that one meant for the fight does not skip the summary.
const LAST_BREATH: f32 = 0.9;

enum Overlay {
    Map(Box<map::WorldMap>),
    Plan,
    Look(GridPos),
    Travel(Box<travel::Menu>),
    Log(log::History),
    Menu(List),
    /// With what has been typed.
    Wizard(List, String),
    Pack(Purpose, List),
    Spells(List),
    Aim(Intent, Aim, GridPos),
    Choose(Intent, List),
    /// A question, and what yes does.
    Confirm(String, Command),
    Character,
    Bestiary(List),
    Jobs(List, Box<travel::Preview>),
    /// With its age in seconds.
    Night(Option<Dream>, f32),
    Law(crate::world::Landmark, f32),
    /// The game could not be saved on the way out.
    Unsaved(Exit),
}

/// What the player asked for.
enum UiAction {
    Close,
    Act(Action),
    Command(Command),
    Open(Overlay),
    Intend(Intent),
    Walk(Walk),
    WalkTo(GridPos),
    /// A walk that can be taken up again if it is stopped.
    Travel(Journey),
    Leave(Exit),
    /// Without saving.
    Abandon(Exit),
}

impl From<Choice> for UiAction {
    fn from(choice: Choice) -> UiAction {
        match choice {
            Choice::Close => UiAction::Close,
            Choice::Act(action) => UiAction::Act(action),
            Choice::Leave(exit) => UiAction::Leave(exit),
            Choice::Abandon(exit) => UiAction::Abandon(exit),
        }
    }
}

pub struct AdventureScreen {
    pub session: Session,
    stage: Stage,
    pub chart: Chart,
    heard: senses::Heard,
    pilot: Pilot,
    itinerary: Itinerary,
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

impl GameScreen for AdventureScreen {
    type Mode = crate::adventure::Game;

    fn new(session: Session) -> AdventureScreen {
        let (stage, heard) = (Stage::new(session.view()), senses::Heard::of(session.view()));
        AdventureScreen {
            heard,
            session,
            stage,
            chart: Chart::new(),
            pilot: Pilot::default(),
            itinerary: Itinerary::default(),
            overlay: None,
            indoors: Indoors::default(),
            news: None,
            last: None,
            tidings: Vec::new(),
            ended: 0.0,
        }
    }

    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn forget(&mut self) {
        let view = self.session.view();
        (self.stage, self.chart, self.heard) = (Stage::new(view), Chart::new(), senses::Heard::of(view));
        (self.overlay, self.last, self.ended, self.indoors) = Default::default();
    }

    fn is_covered(&self) -> bool {
        self.overlay.is_some()
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let is_watched = self.session.is_watched();
        if self.session.view().posting().is_some() && !is_watched {
            return Some(Next::Onward);
        }
        if ui.input == Some(Input::Close) {
            let insists = matches!(self.overlay, Some(Overlay::Unsaved(_)));
            return self.handle(
                ui,
                if insists { UiAction::Abandon(Exit::Quit) } else { UiAction::Leave(Exit::Quit) },
            );
        }
        let in_the_open = |play: &AdventureScreen| {
            let view = play.session.view();
            play.overlay.is_none() && !view.is_indoors() && view.ending().is_none()
        };
        if in_the_open(self) && !is_watched {
            self.pilot.steer(ui, &mut self.session);
            self.overlay = self.pilot.take_question().map(|(text, command)| Overlay::Confirm(text, command));
        } else {
            self.pilot.stop();
        }
        self.session.tick();
        self.itinerary.update(self.session.view());
        let events = self.session.take_events();
        self.stage.follow(ui, self.session.view(), &events);
        self.chart.update(ui, self.session.view());
        self.heard.listen(ui, self.session.view(), &events);
        ui.wants.cues.extend(std::mem::take(&mut self.pilot.was_refused).then_some(Cue::Refuse));
        if !is_watched {
            senses::flinch(ui, self.session.view(), &events);
        }
        if !self.session.view().is_indoors() {
            (self.indoors, self.news) = Default::default();
        }
        for event in events.into_iter().filter(|_| !is_watched) {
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
        self.handle(ui, wish?)
    }
}

impl AdventureScreen {
    fn show_surroundings(&mut self, ui: &mut Ui) -> Option<UiAction> {
        let ([field, side, mut keys], view) = (frame::layout(ui), self.session.view());
        let camera = self.stage.draw(ui, field, view, self.pilot.walk());
        log::recent(ui, field, &self.session);
        frame::timer(ui, field, &self.session);
        if self.overlay.is_none()
            && !view.is_indoors()
            && view.ending().is_none()
            && !self.session.is_watched()
        {
            senses::hint(ui, field, view);
        }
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
        } else if self.session.is_watched() {
            action = ui.key_bar(
                &mut keys,
                [Action::Map, Action::Pack(Purpose::Browse), Action::Character, Action::Look, Action::Log],
            );
        } else if let Some(status) = self.pilot.status() {
            ui.label(keys, status, theme::BODY.coloured(theme::GOLD));
        } else {
            action = ui.key_bar(&mut keys, worth_showing(view));
        }
        (action.or(frame::take_action(ui, Scope::Adventure, field)).map(UiAction::Act).or(from_buttons))
            .or_else(|| self.stage.point(ui, [open, keys], camera, view, last, &self.pilot))
    }

    fn show_overlay(&mut self, ui: &mut Ui) -> Option<UiAction> {
        let [field, side, keys] = frame::layout(ui);
        if !matches!(self.overlay, Some(Overlay::Map(_))) {
            ui.behind(|ui| _ = self.show_surroundings(ui));
        }
        let (view, whole) = (self.session.view(), Area { h: ui.screen.h, ..field });
        match &mut self.overlay {
            Some(Overlay::Map(map)) => map.show(ui, whole, side, view, &mut self.chart),
            Some(Overlay::Plan) => minimap::enlarged(ui, whole, view, &self.chart, self.stage.hero_shown()),
            Some(Overlay::Look(cursor)) => {
                inspect::look(ui, [field, keys], self.stage.lens.camera(ui, field), view, cursor)
            }
            Some(Overlay::Travel(menu)) => menu.show(ui, whole, view, &self.itinerary),
            Some(Overlay::Log(history)) => history.show(ui, whole, &self.session).then_some(UiAction::Close),
            Some(Overlay::Menu(list)) => {
                let own = [
                    ("Character", Action::Character),
                    ("Creatures met", Action::Bestiary),
                    ("Jobs", Action::Jobs),
                    ("Map", Action::Map),
                    ("Wizard", Action::Wizard),
                ];
                frame::menu(
                    ui,
                    whole,
                    list,
                    &own[..own.len() - usize::from(!view.is_wizard())],
                    &frame::seed_line(ui, view.world().seed),
                )
                .map(UiAction::from)
            }
            Some(Overlay::Wizard(list, sought)) => wizard::show(ui, whole, view, list, sought),
            Some(Overlay::Unsaved(exit)) => {
                frame::unsaved(ui, whole, *exit, self.session.trouble().unwrap_or_default())
                    .map(UiAction::from)
            }
            Some(Overlay::Pack(purpose, list)) => pack::show(ui, whole, view, *purpose, list),
            Some(Overlay::Spells(list)) => pack::spells(ui, whole, view, list),
            Some(Overlay::Aim(intent, aim, cursor)) => intent::aim(
                ui,
                [field, keys],
                self.stage.lens.camera(ui, field),
                view,
                (*intent, *aim),
                cursor,
            ),
            Some(Overlay::Choose(intent, list)) => intent::choose(ui, whole, view, *intent, list),
            Some(Overlay::Confirm(question, command)) => frame::confirm(ui, whole, question)
                .map(|agrees| if agrees { UiAction::Command(command.clone()) } else { UiAction::Close }),
            Some(Overlay::Law(at, age)) => law::spreading(ui, whole, view, *at, age, &mut self.chart),
            Some(Overlay::Character) => journal::character(ui, whole, view),
            Some(Overlay::Bestiary(list)) => journal::bestiary(ui, whole, view, list),
            Some(Overlay::Jobs(list, preview)) => journal::jobs(ui, whole, view, list, preview),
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

    fn handle(&mut self, ui: &mut Ui, wish: UiAction) -> Option<Next> {
        self.overlay = None;
        let follows = match wish {
            UiAction::Close => return None,
            UiAction::Command(_)
            | UiAction::Intend(_)
            | UiAction::Walk(_)
            | UiAction::WalkTo(_)
            | UiAction::Travel(_)
                if self.session.is_watched() =>
            {
                return None;
            }
            UiAction::Act(action) => self.act(ui, action),
            UiAction::Intend(intent) => {
                self.remember(intent);
                intent.pursue(self.session.view(), false)
            }
            UiAction::WalkTo(goal) => Walk::to(self.session.view(), goal).map(UiAction::Walk),
            UiAction::Travel(journey) => {
                self.itinerary.set_out(self.session.view(), &journey).map(UiAction::Walk)
            }
            UiAction::Command(command) => {
                self.news = self.session.view().is_indoors().then(String::new);
                self.pilot.attempt(&mut self.session, command);
                Ok(self.pilot.take_question().map_or(UiAction::Close, |(text, command)| {
                    UiAction::Open(Overlay::Confirm(text, command))
                }))
            }
            UiAction::Open(overlay) => {
                self.overlay = Some(overlay);
                return None;
            }
            UiAction::Walk(walk) => {
                self.pilot.set_out(walk);
                return None;
            }
            UiAction::Leave(exit) if self.session.save().is_err() => {
                Ok(UiAction::Open(Overlay::Unsaved(exit)))
            }
            UiAction::Leave(exit) | UiAction::Abandon(exit) => return Some(exit.into()),
        };
        let next =
            follows.map_err(|refusal: Refusal| self.session.say(Tone::Plain, refusal.to_string())).ok()?;
        self.handle(ui, next)
    }
}

/// The actions on the key bar, which follow what could be done here.
fn worth_showing(view: View) -> impl Iterator<Item = Action> {
    let (here, underground) = (view.hero.pos, view.floor().is_some());
    let underfoot = view.tile(here).map(|tile| tile.kind);
    let (has_loot, at_war) = (view.loot().any(|(pos, _)| pos == here), view.threats().next().is_some());
    let shown = [
        (Action::Map, true),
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
fn closes(ui: &mut Ui, keys: &mut Area) -> Option<UiAction> {
    ui.hint(keys, Key::Escape, "Close").then_some(UiAction::Close)
}
