//! The game in play: the scene, the sidebar and the log, with at most one overlay over them.

mod inspect;
mod log;
mod magetower;
mod map;
mod menus;
mod motion;
mod pilot;
mod premises;
mod sidebar;
mod stage;

use super::Next;
use super::chart::Chart;
use super::draw::Area;
use super::input::{Input, Key};
use super::keymap::Action;
use super::theme;
use super::widgets::{List, Ui};
use crate::adventure::{Command, Tone, Walk};
use crate::base::GridPos;
use crate::session::Session;
use pilot::Pilot;
use stage::Stage;

const SIDEBAR: f32 = 240.0;
const KEY_BAR: f32 = 34.0;
const ON_KEY_BAR: [Action; 7] =
    [Action::Map, Action::Travel, Action::Run, Action::Look, Action::Rest, Action::Help, Action::Menu];

enum Overlay {
    Map(Box<map::WorldMap>),
    Look(GridPos),
    Travel(List),
    Log(log::History),
    Menu(List),
    Help,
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
    /// The selection in the shop or service that the hero is inside.
    counter: List,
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
            counter: List::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        if ui.input == Some(Input::Close) {
            let insists = matches!(self.overlay, Some(Overlay::Unsaved(_)));
            return self.grant(ui, if insists { Wish::Abandon(Exit::Quit) } else { Wish::Leave(Exit::Quit) });
        }
        let in_the_open = |play: &Play| {
            let view = play.session.view();
            play.overlay.is_none() && !view.is_indoors() && view.hero.killed_by.is_none()
        };
        if in_the_open(self) {
            self.pilot.steer(ui, &mut self.session);
        } else {
            self.pilot.stop();
        }
        self.session.tick();
        let events = self.session.take_events();
        self.stage.follow(ui, self.session.view(), &events);
        self.chart.update(ui, self.session.view());
        if !self.session.view().is_indoors() {
            self.counter = List::default();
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
        let from_sidebar = sidebar::show(ui, side, view, &self.chart, self.stage.hero_shown());

        ui.fill(keys, theme::PANEL);
        keys = keys.inset(14.0, 0.0);
        let mut action = None;
        if let Some(Overlay::Look(_)) = self.overlay {
            return None;
        } else if let Some(status) = self.pilot.status() {
            ui.label(keys, status, theme::BODY.coloured(theme::GOLD));
        } else {
            for shown in ON_KEY_BAR {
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
        (action.or(zoom).map(Wish::Act).or(from_sidebar))
            .or_else(|| self.stage.point(ui, field, keys, camera, &mut self.session, &mut self.pilot))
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
            None => match view.dialog() {
                Some(dialog) => premises::show(ui, whole, view, &dialog, &mut self.counter, &mut self.chart),
                None => menus::death(ui, whole, view),
            },
        }
    }

    fn grant(&mut self, ui: &mut Ui, wish: Wish) -> Option<Next> {
        self.overlay = None;
        match wish {
            Wish::Close => {}
            Wish::Act(action) => return self.act(ui, action),
            Wish::Command(command) => _ = self.session.attempt(&command),
            Wish::WalkTo(goal) => self.pilot.set_out(Walk::to(self.session.view(), goal), &mut self.session),
            Wish::Leave(exit) if self.session.save().is_err() => self.overlay = Some(Overlay::Unsaved(exit)),
            Wish::Leave(Exit::ToTitle) | Wish::Abandon(Exit::ToTitle) => return Some(Next::Title),
            Wish::Leave(Exit::Quit) | Wish::Abandon(Exit::Quit) => return Some(Next::Quit),
        }
        None
    }

    fn act(&mut self, ui: &mut Ui, action: Action) -> Option<Next> {
        let view = self.session.view();
        match action {
            Action::Wait => _ = self.session.attempt(&Command::Wait),
            Action::Descend => _ = self.session.attempt(&Command::Descend),
            Action::Run => self.pilot.ask_direction(),
            Action::Rest => self.pilot.set_out(Walk::rest(view), &mut self.session),
            Action::Look => self.overlay = Some(Overlay::Look(inspect::first_sight(view))),
            Action::Map => self.overlay = Some(Overlay::Map(Default::default())),
            Action::Travel => self.overlay = Some(Overlay::Travel(List::default())),
            Action::Log => self.overlay = Some(Overlay::Log(Default::default())),
            Action::Help => self.overlay = Some(Overlay::Help),
            Action::Menu => self.overlay = Some(Overlay::Menu(List::default())),
            Action::ZoomIn => self.stage.zoom(ui, Self::layout(ui)[0], 1),
            Action::ZoomOut => self.stage.zoom(ui, Self::layout(ui)[0], -1),
            Action::Save => match self.session.save() {
                Ok(()) => self.session.say(Tone::Good, "Saved."),
                Err(error) => self.session.say(Tone::Danger, format!("Not saved: {error}.")),
            },
            Action::SaveAndQuit => return self.grant(ui, Wish::Leave(Exit::Quit)),
        }
        None
    }
}

/// The hint that ends most overlays.
fn closes(ui: &mut Ui, keys: &mut Area) -> Option<Wish> {
    ui.hint(keys, Key::Escape, "Close").then_some(Wish::Close)
}
