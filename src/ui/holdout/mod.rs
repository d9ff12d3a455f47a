//! A holdout in play: the town or the desert, the sidebar and the log, with at most one overlay over them.

mod actions;
mod counter;
mod map;
mod morning;
mod night;
mod pages;
mod pointing;
mod senses;
mod sidebar;
mod stage;
mod vistas;
mod walk;
mod words;

pub use map::zone_colour;

use crate::base::{BlockPos, GridPos};
use crate::data::Cue;
use crate::holdout::ground::Spot;
use crate::holdout::{Command, Event, Place, View};
use crate::session::HoldoutSession;
use crate::ui::shell::frame::{self, Choice, Exit};
use crate::ui::shell::{GameScreen, Next, log};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Ui};
use counter::Counter;
use pages::Page;
use stage::Stage;
use walk::Walker;

enum Overlay {
    Counter(Counter),
    /// With the zone picked.
    Map(BlockPos),
    Log(log::History),
    Menu(List),
    /// With its age in seconds.
    Night(f32),
    Gazette,
    /// A question, and what yes does.
    Confirm(String, Box<UiAction>),
    Unsaved(Exit),
}

/// What the player asked for.
#[derive(Clone)]
enum UiAction {
    Close,
    Act(Action),
    /// In order, until one is refused. An open page stays open.
    Orders(Vec<Command>),
    /// The same, closing it first.
    GoAndDo(Vec<Command>),
    /// Asks first.
    Risk(String, Box<UiAction>),
    Open(Page),
    /// Walks up to it, and opens its page.
    Visit(Spot),
    WalkTo(GridPos),
    /// Walks to the middle of a zone, and into the town if it is the town's.
    Trek(BlockPos),
    /// Drinks or eats this, and takes up the trek again.
    Refill(String),
    Leave(Exit),
    Abandon(Exit),
    /// Back to the adventure.
    Onward,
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

impl From<Command> for UiAction {
    fn from(command: Command) -> UiAction {
        UiAction::Orders(vec![command])
    }
}

pub struct HoldoutScreen {
    pub holding: HoldoutSession,
    stage: Stage,
    walker: Walker,
    overlay: Option<Overlay>,
    /// Where the last trek was to.
    trek: Option<BlockPos>,
    /// What the last deed on the open page came to.
    news: String,
}

impl GameScreen for HoldoutScreen {
    type Mode = crate::holdout::Game;

    fn new(holding: HoldoutSession) -> HoldoutScreen {
        HoldoutScreen {
            stage: Stage::new(holding.view()),
            holding,
            walker: Walker::default(),
            overlay: None,
            trek: None,
            news: String::new(),
        }
    }

    fn session(&mut self) -> &mut HoldoutSession {
        &mut self.holding
    }

    fn forget(&mut self) {
        (self.stage, self.overlay) = (Stage::new(self.holding.view()), None);
    }

    fn is_covered(&self) -> bool {
        self.overlay.is_some()
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        if ui.input == Some(Input::Close) {
            let insists = matches!(self.overlay, Some(Overlay::Unsaved(_)));
            return self.handle(
                ui,
                if insists { UiAction::Abandon(Exit::Quit) } else { UiAction::Leave(Exit::Quit) },
            );
        }
        let in_the_open = |hold: &HoldoutScreen| hold.overlay.is_none() && !hold.holding.view().has_ended();
        if !in_the_open(self) || self.holding.is_watched() {
            self.walker.stop();
        }
        while let Some(wish) =
            (in_the_open(self)).then(|| self.walker.steer(ui, self.holding.view())).flatten()
        {
            self.handle(ui, wish);
        }
        self.holding.tick();
        for event in self.holding.take_events() {
            match event {
                Event::Night => {
                    self.overlay = Some(Overlay::Night(0.0));
                    ui.sound(Cue::Horde);
                }
                Event::Said(_, text) if self.overlay.is_some() => self.news = text,
                _ => {}
            }
        }
        self.stage.follow(ui, self.holding.view());
        ui.wants.ambience = Some(senses::ambience(self.holding.view()));
        let wish = if in_the_open(self) { self.show_surroundings(ui) } else { self.show_overlay(ui) };
        self.handle(ui, wish?)
    }
}

impl HoldoutScreen {
    fn show_surroundings(&mut self, ui: &mut Ui) -> Option<UiAction> {
        let ([field, side, keys], view) = (frame::layout(ui), self.holding.view());
        let camera = self.stage.draw(ui, field, view, self.walker.ahead());
        log::recent(ui, field, &self.holding);
        frame::timer(ui, field, &self.holding);
        if self.overlay.is_none() && !view.has_ended() && !self.holding.is_watched() {
            senses::hint(ui, field, view);
        }
        let from_sidebar = sidebar::show(ui, side, view);
        ui.fill(keys, theme::PANEL);
        let pages =
            || vec![Action::Map, Action::Visit(Spot::Forum), Action::Visit(Spot::Roll), Action::Gazette];
        let shown = if self.holding.is_watched() { pages() } else { worth_showing(view) };
        let action = ui.key_bar(&mut keys.inset(10.0, 0.0), shown);
        (action.or(frame::take_action(ui, Scope::Holdout, field)).map(UiAction::Act).or(from_sidebar))
            .or_else(|| pointing::point(ui, field, camera, view))
    }

    fn show_overlay(&mut self, ui: &mut Ui) -> Option<UiAction> {
        let [field, ..] = frame::layout(ui);
        if !matches!(self.overlay, Some(Overlay::Night(_))) {
            ui.behind(|ui| _ = self.show_surroundings(ui));
        }
        let (view, whole) = (self.holding.view(), Area { h: ui.screen.h, ..field });
        match &mut self.overlay {
            Some(Overlay::Counter(counter)) => counter.show(ui, whole, view, &self.news),
            Some(Overlay::Map(zone)) => map::show(ui, whole, view, zone),
            Some(Overlay::Log(history)) => history.show(ui, whole, &self.holding).then_some(UiAction::Close),
            Some(Overlay::Menu(list)) => {
                let own = [
                    ("The desert's map", Action::Map),
                    ("The gazette", Action::Gazette),
                    ("Your bag", Action::Bag),
                ];
                frame::menu(ui, whole, list, &own, &frame::seed_line(ui, view.charter().seed))
                    .map(UiAction::from)
            }
            Some(Overlay::Night(age)) => night::show(ui, &mut self.stage.scene, view, age).then(|| {
                ui.sound(Cue::Bell);
                if self.holding.is_watched() { UiAction::Close } else { UiAction::Act(Action::Gazette) }
            }),
            Some(Overlay::Gazette) => morning::gazette(ui, whole, view),
            Some(Overlay::Confirm(question, wish)) => frame::confirm(ui, whole, question)
                .map(|agrees| if agrees { (**wish).clone() } else { UiAction::Close }),
            Some(Overlay::Unsaved(exit)) => {
                frame::unsaved(ui, whole, *exit, self.holding.trouble().unwrap_or_default())
                    .map(UiAction::from)
            }
            None => morning::ending(ui, whole, &self.holding),
        }
    }
}

/// The actions on the key bar, which follow what could be done here.
fn worth_showing(view: View) -> Vec<Action> {
    let has_loot = view.at_hand().is_some_and(|heap| heap.len() > 0);
    let mut actions = match view.me.place {
        Place::Town => [Spot::Well, Spot::Bank, Spot::Works, Spot::Forum, Spot::Roll, Spot::Gate]
            .map(Action::Visit)
            .into_iter()
            .chain([Action::Home])
            .collect(),
        Place::Desert(zone) => {
            let here = [
                (Action::Search, zone != view.centre()),
                (Action::Fight, view.control().1 > 0),
                (Action::PickUp, has_loot),
            ];
            let here = here.into_iter().filter(|(_, applies)| *applies).map(|(action, _)| action);
            here.chain([Action::Deeds, Action::Map, Action::Visit(Spot::Gate), Action::Visit(Spot::Forum)])
                .collect()
        }
        Place::Ruin(_) => vec![Action::PickUp, Action::Visit(Spot::Gate)],
    };
    actions.extend([Action::Bag, Action::EndDay, Action::Menu, Action::Help]);
    actions
}
