//! The holdout's part of the game screen. It sends commands to its client, and draws the views that come back.

use super::action::{Page, UiAction};
use super::choices::{self, SceneDialog};
use super::ending::Ending;
use super::night::{NightShow, Outcome};
use super::page_dialog::PageDialog;
use super::routes::{self, Walk};
use super::talk::{Gestures, Saying};
use super::viewport::Viewport;
use super::{gazette, hints, keys, map, mouse, reminders, sidebar, sounds};
use crate::base::{BlockPos, Seed};
use crate::data::Cue;
use crate::data::words::Tone;
use crate::holdout::layout::Spot;
use crate::holdout::{Command, Event, Game, Place, Refusal, Seat, SeatView, check, text};
use crate::session::{HoldoutClient, HoldoutSession, LocalClient, RunningSession, Update};
use crate::ui::shell::layout::Layout;
use crate::ui::shell::mode::{Cover, KeyBar, LocalScreen, ModeScreen, ShellRequest};
use crate::ui::shell::movement::{Move, Movement};
use crate::ui::shell::{Exit, Next};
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
    Night(NightShow),
    /// The day's event.
    Vote,
    Scene(SceneDialog),
    Gazette,
    Saying(Saying),
}

/// A command that has been sent and not yet answered.
struct Unanswered {
    sound: Option<Cue>,
    sent_from: Place,
}

/// One seat's screen.
pub struct HoldoutScreen<C = LocalClient> {
    pub client: C,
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
    /// The card at the end, once that has been shown.
    ending: Option<Ending>,
    /// Whether that card has been put away, to watch the town from among the dead.
    is_spectating: bool,
    gestures: Gestures,
    /// The zone whose ruin's scene has been opened since the citizen came there.
    noticed_ruin: Option<BlockPos>,
}

/// A guest does not know the town's seed, so its name places the scenery.
fn viewport_of(client: &impl HoldoutClient, view: &SeatView) -> Viewport {
    Viewport::new(view, client.seed().unwrap_or_else(|| Seed::from_text(&view.town.name)))
}

impl<C: HoldoutClient> HoldoutScreen<C> {
    /// `view` is the client's first.
    pub fn with_client(client: C, view: SeatView) -> Self {
        HoldoutScreen {
            viewport: viewport_of(&client, &view),
            client,
            view,
            movement: Movement::default(),
            overlay: None,
            unsent: VecDeque::new(),
            unanswered: None,
            afterwards: None,
            ending: None,
            is_spectating: false,
            gestures: Gestures::default(),
            noticed_ruin: None,
        }
    }

    /// Whether pages open with no walk to them, and nobody is moved.
    fn only_looks(&self) -> bool {
        self.running().is_watched() || !self.view.me.is_alive()
    }

    /// The view, unless it holds the result of an attack that is still being shown.
    pub fn revealed_view(&self) -> Option<&SeatView> {
        if matches!(self.overlay, Some(Overlay::Night(_))) { None } else { Some(&self.view) }
    }

    fn is_waiting(&self) -> bool {
        self.unanswered.is_some() || !self.unsent.is_empty()
    }

    /// Whether the next command is being kept until the town's clock has caught up.
    fn is_held_up(&self) -> bool {
        self.unsent.front().is_some_and(|next| matches!(check(&self.view, next), Err(Refusal::Ahead(_))))
    }

    /// A command that is held up gives way to a new one.
    fn send(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) -> Option<Request> {
        if self.is_held_up() {
            self.unsent.clear();
        }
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
            if self.is_held_up() {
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
        self.gestures.note(event, ui.seconds);
        self.viewport.fights.note(&self.view, event);
        match (&mut self.overlay, event) {
            (Some(Overlay::Night(_)), _) => {}
            (_, Event::Wave | Event::Night) => {
                self.overlay = Some(Overlay::Night(NightShow::default()));
                self.unsent.clear();
                self.afterwards = None;
            }
            (_, Event::Encountered) => self.meet(),
            (Some(Overlay::Scene(dialog)), _) => dialog.report_event(&self.view, event),
            (Some(Overlay::Page(dialog)), _) => dialog.report_event(&self.view, event),
            _ => {}
        }
    }

    /// Opens the citizen's scene, unless a night is being shown or this is a replay.
    fn meet(&mut self) {
        let is_free = self.revealed_view().is_some() && !self.running().is_watched();
        if let Some(dialog) = SceneDialog::of(&self.view).filter(|_| is_free) {
            self.overlay = Some(Overlay::Scene(dialog));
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

    /// A ruin's scene opens once, when the citizen comes to a stop in its zone.
    fn notice_ruin(&mut self) {
        let is_still = self.overlay.is_none() && self.movement.route().is_none() && !self.is_waiting();
        let zone = self.view.encounter.as_ref().and_then(|it| it.earlier_tries).map(|_| self.view.zone());
        if zone.is_none() || (is_still && zone != self.noticed_ruin) {
            self.noticed_ruin = zone;
            if zone.is_some() {
                self.meet();
            }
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
        self.running_mut().say(Tone::Plain, refusal.to_string());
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
            self.client.running_mut().say(Tone::Plain, advice);
            self.movement.follow(Walk::to_spot(view, Spot::Gate));
        } else {
            self.movement.follow(Walk::to_zone(view, zone));
        }
    }

    fn handle_key(&mut self, ui: &mut Ui, action: Action) -> Option<Request> {
        match action {
            Action::Menu if self.is_held_up() => {
                self.unsent.clear();
                self.movement.stop();
            }
            Action::Map => self.overlay = Some(Overlay::Map { picked: self.view.zone() }),
            Action::Gazette => self.overlay = Some(Overlay::Gazette),
            Action::Vote => self.overlay = Some(Overlay::Vote),
            _ => {
                return match keys::meaning(&self.view, action, self.only_looks()) {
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

impl LocalScreen for HoldoutScreen {
    type Mode = Game;

    fn new(session: HoldoutSession) -> HoldoutScreen {
        let view = session.view();
        let is_new = view.revision == 0 && !session.is_watched();
        let screen = HoldoutScreen::with_client(LocalClient::new(session), view);
        HoldoutScreen { overlay: is_new.then_some(Overlay::Gazette), ..screen }
    }

    fn session_mut(&mut self) -> &mut HoldoutSession {
        &mut self.client.session
    }

    fn reset(&mut self) {
        self.watch(self.view.seat);
    }

    /// Only once a shared town has fallen, since each seat has its secrets.
    fn has_other_seats(session: &mut HoldoutSession, end: impl FnOnce(&mut HoldoutSession)) -> bool {
        if session.state().sharing.is_none() {
            return false;
        }
        end(session);
        session.state().is_over()
    }

    fn watch_next_seat(&mut self) {
        self.watch(Seat((self.view.seat.0 + 1) % self.view.roll.len() as u8));
    }
}

impl HoldoutScreen {
    fn watch(&mut self, seat: Seat) {
        self.client.session.read_as(seat);
        self.view = self.client.session.view();
        self.viewport = viewport_of(&self.client, &self.view);
        self.ending = None;
        self.overlay = None;
    }
}

impl<C: HoldoutClient> ModeScreen for HoldoutScreen<C> {
    type UiAction = UiAction;
    const SCOPE: Scope = Scope::Holdout;

    fn running(&self) -> &dyn RunningSession {
        self.client.running()
    }

    fn running_mut(&mut self) -> &mut dyn RunningSession {
        self.client.running_mut()
    }

    fn seed(&self) -> Option<Seed> {
        self.client.seed()
    }

    fn camera(&mut self) -> &mut FollowCamera {
        &mut self.viewport.camera
    }

    fn cover(&self) -> Cover {
        match self.overlay {
            Some(Overlay::Night(_)) => Cover::All,
            None if !self.view.has_ended() || self.is_spectating => Cover::Nothing,
            _ => Cover::Part,
        }
    }

    fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    fn key_bar(&self) -> KeyBar {
        match self.overlay {
            Some(Overlay::Saying(_)) => KeyBar::Blank,
            _ if self.is_held_up() => KeyBar::Status(
                "You are ahead of the others, and will go on when the clock catches up. Esc cancels.",
            ),
            _ if self.running().is_watched() => KeyBar::Actions(keys::IN_A_REPLAY.into()),
            _ => KeyBar::Actions(keys::useful_here(&self.view)),
        }
    }

    fn menu_entries(&self) -> Vec<(&'static str, Action)> {
        let mut entries = vec![
            ("The desert's map", Action::Map),
            ("The gazette", Action::Gazette),
            ("The day's vote", Action::Vote),
            ("The town", Action::Town),
            ("Your bag", Action::Bag),
        ];
        if self.view.sharing.is_some() && !self.running().is_watched() {
            entries.extend([("Say something", Action::Say), ("People", Action::People)]);
        }
        entries
    }

    fn update(&mut self, ui: &mut Ui, has_dialog: bool) -> Option<Request> {
        let mut request = self.exchange(ui);
        // A town that is opened or joined between two waves.
        if let Some(battle) = self.view.battle().filter(|_| self.revealed_view().is_some()) {
            self.overlay = Some(Overlay::Night(NightShow::resumed(battle)));
        }
        self.notice_ruin();
        if has_dialog || self.cover() != Cover::Nothing || self.only_looks() {
            self.movement.stop();
        } else if request.is_none() {
            request = self.make_moves(ui);
        }
        self.gestures.expire(ui.seconds);
        self.viewport.follow(ui, &self.view);
        ui.window.ambience = Some(sounds::ambience(&self.view));
        request
    }

    fn draw_scene(&mut self, ui: &mut Ui, layout: Layout) {
        let ahead = self.movement.route().into_iter().flat_map(|walk| walk.grids.iter().copied());
        self.viewport.draw(ui, layout.scene, &self.view, ahead, &self.gestures);
    }

    fn show_hint(&self, ui: &mut Ui, layout: Layout) {
        if self.view.me.is_alive() {
            let camera = self.viewport.camera.fitted_to(ui, layout.scene);
            hints::show(ui, layout.scene, camera, &self.view);
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let is_free = self.overlay.is_none() && !self.only_looks();
        let reminded = if is_free { reminders::show(ui, layout.scene, &self.view) } else { None };
        sidebar::show(ui, layout.sidebar, &self.view, &self.gestures).or(reminded)
    }

    fn point(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let camera = self.viewport.camera.fitted_to(ui, layout.scene);
        mouse::point(ui, layout.scene, camera, &self.view)
    }

    fn show_overlay(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let view = &self.view;
        let session = self.client.running();
        match &mut self.overlay {
            Some(Overlay::Page(dialog)) => dialog.show(ui, layout.main, view),
            Some(Overlay::Map { picked }) => map::show(ui, layout.main, view, picked, &self.gestures),
            Some(Overlay::Saying(saying)) => saying.show(ui, layout.key_bar, view),
            Some(Overlay::Gazette) => gazette::show(ui, layout.main, view),
            Some(Overlay::Vote) => choices::show_event(ui, layout.main, view),
            Some(Overlay::Scene(dialog)) => dialog.show(ui, layout.main, view),
            Some(Overlay::Night(night)) => {
                match night.show(
                    ui,
                    &mut self.viewport,
                    view,
                    !session.is_watched() && self.unanswered.is_none(),
                ) {
                    Outcome::Playing => return None,
                    Outcome::Ordered(order) => return Some(order),
                    Outcome::Over => {}
                }
                ui.sound(Cue::Bell);
                self.is_spectating &= !view.is_over;
                Some(if session.is_watched() { UiAction::Close } else { Action::Gazette.into() })
            }
            None => {
                if self.ending.is_none() {
                    self.ending = self.client.paid_stay().map(Ending::of);
                }
                self.ending.as_mut()?.show(ui, layout.main, view, &self.client)
            }
        }
    }

    fn handle(&mut self, ui: &mut Ui, action: UiAction) -> Option<Request> {
        let is_allowed_in_replay =
            matches!(action, UiAction::Close | UiAction::Key(_) | UiAction::Open(_) | UiAction::LeaveToTitle);
        if self.running().is_watched() && !is_allowed_in_replay {
            return None;
        }
        match (&mut self.overlay, &action) {
            (Some(Overlay::Page(dialog)), UiAction::Send(_) | UiAction::Confirm { .. }) => {
                dialog.clear_report()
            }
            (
                Some(Overlay::Map { .. } | Overlay::Night(_) | Overlay::Vote | Overlay::Scene(_)),
                UiAction::Send(_),
            ) => {}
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
            UiAction::Meet => self.meet(),
            UiAction::Write(channel) => self.overlay = Some(Overlay::Saying(Saying::to(channel))),
            UiAction::Spectate => self.is_spectating = true,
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
