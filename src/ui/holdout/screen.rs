//! The holdout's part of the game screen. It sends commands to its client, and draws the views that come back.

use super::action::{Page, UiAction};
use super::page_dialog::PageDialog;
use super::routes::{self, Walk};
use super::viewport::Viewport;
use super::{ending, gazette, hints, keys, map, mouse, night, sidebar, sounds};
use crate::base::{BlockPos, Seed};
use crate::data::Cue;
use crate::data::words::Tone;
use crate::holdout::layout::Spot;
use crate::holdout::{Command, Event, Game, Place, Refusal, SeatView, text};
use crate::session::{HoldoutClient, HoldoutSession, LocalClient, Update};
use crate::storage::Stay;
use crate::ui::shell::Exit;
use crate::ui::shell::Next;
use crate::ui::shell::layout::Layout;
use crate::ui::shell::mode::{Cover, KeyBar, ModeScreen, ShellRequest};
use crate::ui::shell::movement::{Move, Movement};
use crate::ui::toolkit::camera::FollowCamera;
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::Ui;
use std::collections::VecDeque;

type Request = ShellRequest<UiAction>;

/// What is open over the scene.
enum Overlay {
    Page(PageDialog),
    Map {
        picked: BlockPos,
    },
    /// The attack, some seconds in.
    Night {
        seconds: f32,
    },
    Gazette,
}

/// A command that has been sent and not yet answered.
struct Unanswered {
    sound: Option<Cue>,
    sent_from: Place,
}

/// One seat's screen.
pub struct HoldoutScreen {
    client: Box<dyn HoldoutClient>,
    /// The last view that the client sent.
    view: SeatView,
    viewport: Viewport,
    movement: Movement<Walk>,
    overlay: Option<Overlay>,
    /// Commands go one at a time, so that a refusal can cancel the rest.
    unsent: VecDeque<Command>,
    unanswered: Option<Unanswered>,
    /// What to do once every command has been carried out.
    afterwards: Option<UiAction>,
    /// The summary on the card at the end, once that has been shown.
    stay: Option<Stay>,
}

impl HoldoutScreen {
    /// `view` is the client's first.
    pub fn with_client(client: Box<dyn HoldoutClient>, view: SeatView) -> HoldoutScreen {
        HoldoutScreen {
            viewport: Viewport::new(&view, client.session().charter().seed),
            client,
            view,
            movement: Movement::default(),
            overlay: None,
            unsent: VecDeque::new(),
            unanswered: None,
            afterwards: None,
            stay: None,
        }
    }

    pub fn into_session(self) -> HoldoutSession {
        self.client.into_session()
    }

    /// The view, unless it holds the result of an attack that is still being shown.
    pub fn revealed_view(&self) -> Option<&SeatView> {
        if matches!(self.overlay, Some(Overlay::Night { .. })) { None } else { Some(&self.view) }
    }

    fn is_waiting(&self) -> bool {
        self.unanswered.is_some() || !self.unsent.is_empty()
    }

    fn send(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) -> Option<Request> {
        self.unsent.extend(commands);
        self.exchange(ui)
    }

    /// Takes in all that the client has, and sends the next command whenever the last has been answered.
    fn exchange(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        loop {
            for update in self.client.poll() {
                match update {
                    Update::View(view) => self.view = *view,
                    Update::Event(event) => self.show_event(ui, &event),
                    Update::Answer(Ok(())) => self.show_success(ui),
                    Update::Answer(Err(refusal)) => request = self.show_refusal(ui, &refusal),
                }
            }
            if self.unanswered.is_some() {
                ui.animating = true;
                return request;
            }
            let Some(command) = self.unsent.pop_front() else { break };
            self.unanswered =
                Some(Unanswered { sound: sounds::of_command(&command), sent_from: self.view.me.place });
            self.client.send(command);
        }
        match self.afterwards.take() {
            Some(action) => self.handle(ui, action),
            None => request,
        }
    }

    fn show_event(&mut self, ui: &mut Ui, event: &Event) {
        if *event == Event::Night {
            self.overlay = Some(Overlay::Night { seconds: 0.0 });
            self.afterwards = None;
            ui.sound(Cue::Horde);
        } else if let Some(Overlay::Page(dialog)) = &mut self.overlay {
            dialog.report_event(&self.view, event);
        }
    }

    fn show_success(&mut self, ui: &mut Ui) {
        let Some(command) = self.unanswered.take() else { return };
        if let Some(cue) = command.sound {
            ui.sound(cue);
        }
        if self.view.is_pinned && self.view.me.place != command.sent_from {
            ui.sound(Cue::Alert);
            self.movement.stop();
        }
    }

    /// A citizen who is walking and has run out of action points is offered a refill.
    fn show_refusal(&mut self, ui: &mut Ui, refusal: &Refusal) -> Option<Request> {
        let destination = self.movement.route().and_then(|walk| walk.destination);
        self.movement.stop();
        self.unanswered = None;
        self.unsent.clear();
        self.afterwards = None;
        ui.sound(Cue::Refuse);
        self.client.session_mut().say(Tone::Plain, refusal.to_string());
        if let Some(Overlay::Page(dialog)) = &mut self.overlay {
            dialog.report_refusal(refusal);
        }
        if !matches!(refusal, Refusal::Tired { .. }) || self.overlay.is_some() {
            return None;
        }
        let supply = self.view.me.refills(&self.view.data).next()?;
        Some(ShellRequest::Confirm {
            question: format!("Your action points are spent. Refill them with your {}?", supply.name),
            on_yes: UiAction::Refill { supply: supply.id.clone(), destination },
        })
    }

    /// Makes the moves that are due, for as long as each is answered at once.
    fn make_moves(&mut self, ui: &mut Ui) -> Option<Request> {
        self.movement.update(ui);
        while self.cover() == Cover::Nothing
            && let Some(next) = self.movement.next_move()
        {
            let action = match next {
                Move::Step(dir) | Move::Run(dir) => Some(routes::step(&self.view, dir)),
                // Where these lead depends on a view that has not come yet.
                Move::Repeat(_) | Move::FollowRoute if self.is_waiting() => None,
                Move::Repeat(dir) if routes::is_free_step(&self.view, dir) => Some(Command::Step(dir).into()),
                Move::Repeat(_) => {
                    self.movement.stop();
                    None
                }
                Move::FollowRoute => self.follow_route(),
            };
            if let Some(request) = action.and_then(|action| self.handle(ui, action)) {
                return Some(request);
            }
        }
        None
    }

    /// The route's next step, or at its end what it was for.
    fn follow_route(&mut self) -> Option<UiAction> {
        let walk = self.movement.route_mut()?;
        if let Some(next) = walk.grids.pop_front() {
            return self.view.me.pos.dir_to(next).map(|dir| routes::step(&self.view, dir));
        }
        let on_arrival = walk.on_arrival.take();
        self.movement.stop();
        on_arrival
    }

    fn travel_to(&mut self, zone: BlockPos) {
        let view = &self.view;
        if view.me.is_in_town() && !view.town.gate_open {
            let advice =
                format!("The gate must be opened before you can set out for {}.", text::bearing(view, zone));
            self.client.session_mut().say(Tone::Plain, advice);
            self.movement.follow(Walk::to_spot(view, Spot::Gate));
        } else {
            self.movement.follow(Walk::to_zone(view, zone));
        }
    }

    fn handle_key(&mut self, ui: &mut Ui, action: Action) -> Option<Request> {
        match action {
            Action::Map => self.overlay = Some(Overlay::Map { picked: self.view.zone() }),
            Action::Gazette => self.overlay = Some(Overlay::Gazette),
            _ => {
                return match keys::meaning(&self.view, action, self.session().is_watched()) {
                    Some(meaning) => self.handle(ui, meaning),
                    None => Some(ShellRequest::Key(action)),
                };
            }
        }
        None
    }

    fn open(&mut self, page: Page) {
        self.overlay = Some(Overlay::Page(PageDialog::open(page, &self.view)));
    }
}

impl ModeScreen for HoldoutScreen {
    type Mode = Game;
    type UiAction = UiAction;
    const SCOPE: Scope = Scope::Holdout;

    fn new(session: HoldoutSession) -> HoldoutScreen {
        let view = session.view();
        HoldoutScreen::with_client(Box::new(LocalClient::new(session)), view)
    }

    fn session(&self) -> &HoldoutSession {
        self.client.session()
    }

    fn session_mut(&mut self) -> &mut HoldoutSession {
        self.client.session_mut()
    }

    fn reset(&mut self) {
        self.view = self.session().view();
        self.viewport = Viewport::new(&self.view, self.seed());
        self.stay = None;
        self.overlay = None;
    }

    fn seed(&self) -> Seed {
        self.session().charter().seed
    }

    fn camera(&mut self) -> &mut FollowCamera {
        &mut self.viewport.camera
    }

    fn cover(&self) -> Cover {
        match self.overlay {
            Some(Overlay::Night { .. }) => Cover::All,
            None if !self.view.has_ended() => Cover::Nothing,
            _ => Cover::Part,
        }
    }

    fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    fn key_bar(&self) -> KeyBar {
        let is_watched = self.session().is_watched();
        KeyBar::Actions(if is_watched { keys::IN_A_REPLAY.into() } else { keys::useful_here(&self.view) })
    }

    fn menu_entries(&self) -> Vec<(&'static str, Action)> {
        vec![("The desert's map", Action::Map), ("The gazette", Action::Gazette), ("Your bag", Action::Bag)]
    }

    fn update(&mut self, ui: &mut Ui, has_dialog: bool) -> Option<Request> {
        let mut request = self.exchange(ui);
        if has_dialog || self.cover() != Cover::Nothing || self.session().is_watched() {
            self.movement.stop();
        } else if request.is_none() {
            request = self.make_moves(ui);
        }
        self.viewport.follow(ui, &self.view);
        ui.window.ambience = Some(sounds::ambience(&self.view));
        request
    }

    fn draw_scene(&mut self, ui: &mut Ui, layout: Layout) {
        let ahead = self.movement.route().into_iter().flat_map(|walk| walk.grids.iter().copied());
        self.viewport.draw(ui, layout.scene, &self.view, ahead);
    }

    fn show_hint(&self, ui: &mut Ui, layout: Layout) {
        hints::show(ui, layout.scene, &self.view);
    }

    fn show_panels(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        sidebar::show(ui, layout.sidebar, &self.view)
    }

    fn point(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let camera = self.viewport.camera.fitted_to(ui, layout.scene);
        mouse::point(ui, layout.scene, camera, &self.view)
    }

    fn show_overlay(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let view = &self.view;
        let session = self.client.session();
        match &mut self.overlay {
            Some(Overlay::Page(dialog)) => dialog.show(ui, layout.main, view),
            Some(Overlay::Map { picked }) => map::show(ui, layout.main, view, picked),
            Some(Overlay::Gazette) => gazette::show(ui, layout.main, view),
            Some(Overlay::Night { seconds }) => {
                let is_over = night::show(ui, &mut self.viewport, view, seconds);
                if !is_over {
                    return None;
                }
                ui.sound(Cue::Bell);
                Some(if session.is_watched() { UiAction::Close } else { Action::Gazette.into() })
            }
            None => {
                if self.stay.is_none() {
                    self.stay = ending::paid_stay(session);
                }
                ending::show(ui, layout.main, view, session, self.stay.as_ref()?)
            }
        }
    }

    fn handle(&mut self, ui: &mut Ui, action: UiAction) -> Option<Request> {
        let only_looks =
            matches!(action, UiAction::Close | UiAction::Key(_) | UiAction::Open(_) | UiAction::LeaveToTitle);
        if self.session().is_watched() && !only_looks {
            return None;
        }
        match (&mut self.overlay, &action) {
            (Some(Overlay::Page(dialog)), UiAction::Send(_) | UiAction::Confirm { .. }) => {
                dialog.clear_report()
            }
            _ => self.overlay = None,
        }
        match action {
            UiAction::Close => {}
            UiAction::Key(action) => return self.handle_key(ui, action),
            UiAction::Send(commands) => return self.send(ui, commands),
            UiAction::CloseAndSend(command) => return self.send(ui, [command]),
            UiAction::Confirm { question, on_yes } => {
                return Some(ShellRequest::Confirm { question, on_yes: *on_yes });
            }
            UiAction::Open(page) => self.open(page),
            UiAction::Visit(spot) => self.movement.follow(Walk::to_spot(&self.view, spot)),
            UiAction::WalkTo(goal) => self.movement.follow(Walk::to_grid(&self.view, goal)),
            UiAction::TravelTo(zone) => self.travel_to(zone),
            UiAction::Refill { supply, destination } => {
                self.afterwards = destination.map(UiAction::TravelTo);
                return self.send(ui, [Command::Use(supply)]);
            }
            UiAction::LeaveToTitle => return Some(ShellRequest::Leave(Exit::ToTitle)),
            UiAction::ReturnToAdventure => return Some(ShellRequest::Go(Next::Onward)),
        }
        None
    }
}
