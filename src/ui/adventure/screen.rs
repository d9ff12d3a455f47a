//! Holds the adventure's screen together: it takes in events, shows the parts, and carries out what they ask for.

use super::action::{Intent, Overlay, UiAction};
use super::indoors::Indoors;
use super::markers::grid_area;
use super::mouse::Mouse;
use super::sounds::Sounds;
use super::talk::Talking;
use super::viewport::Viewport;
use super::walking::{Question, Walker};
use super::world_map::MapChoice;
use super::{
    bestiary, character, cursor, deed, dream, ending, hints, intent, jobs, keys, kick, minimap, news, orders,
    pack, pick, quickbar, set_pieces, sidebar, spells, tale, talents, travel, wizard,
};
use crate::adventure::{
    Dilemma, Event, Game, HeroEvent, Itinerary, Message, Refusal, TalentView, Talk, View, Walk, Wanted,
};
use crate::base::Seed;
use crate::data::words::Tone;
use crate::data::{Id, ItemKind};
use crate::session::{RunningSession, Session};
use crate::ui::map::Chart;
use crate::ui::shell::Next;
use crate::ui::shell::layout::Layout;
use crate::ui::shell::mode::{Cover, KeyBar, LocalScreen, ModeScreen, ShellRequest};
use crate::ui::toolkit::camera::FollowCamera;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::{List, Ui};
use crate::world::Landmark;

/// Seconds between the end of the game and its summary, so that a key meant for the fight does not skip it.
const ENDING_DELAY: f32 = 0.9;
/// After the hero loses this percentage of full health at once, input is ignored for a moment.
const HEAVY_BLOW_PERCENT: i32 = 20;
const HEAVY_BLOW_SECONDS: f64 = 0.45;

type Request = ShellRequest<UiAction>;

/// The last shot, spell or throw that was aimed.
#[derive(Clone, Copy)]
struct LastAimed {
    intent: Intent,
    /// The kind of item used. Its slot may have changed since.
    item: Option<Id<ItemKind>>,
}

/// The adventure's part of the game screen.
pub struct AdventureScreen {
    pub session: Session,
    pub chart: Chart,
    viewport: Viewport,
    sounds: Sounds,
    walker: Walker,
    itinerary: Itinerary,
    mouse: Mouse,
    overlay: Option<Overlay>,
    indoors: Indoors,
    talking: Talking,
    /// The options of a set piece, while they are open.
    choices: List,
    unread: tale::Unread,
    summary: ending::Summary,
    last_aimed: Option<LastAimed>,
    /// Deeds that have taken effect, whose cards wait for a quiet moment.
    unshown_deeds: Vec<Landmark>,
    /// Whether the card for a pick is waiting for a quiet moment.
    has_unshown_pick: bool,
    seconds_since_ending: f32,
    is_pointer_on_panel: bool,
}

impl LocalScreen for AdventureScreen {
    type Mode = Game;

    fn new(session: Session) -> AdventureScreen {
        AdventureScreen {
            chart: Chart::new(),
            viewport: Viewport::new(session.view()),
            sounds: Sounds::new(session.view()),
            walker: Walker::default(),
            itinerary: Itinerary::default(),
            mouse: Mouse::default(),
            overlay: None,
            indoors: Indoors::default(),
            talking: Talking::default(),
            choices: List::default(),
            unread: tale::Unread::default(),
            summary: ending::Summary::default(),
            last_aimed: None,
            unshown_deeds: Vec::new(),
            has_unshown_pick: false,
            seconds_since_ending: 0.0,
            is_pointer_on_panel: false,
            session,
        }
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn reset(&mut self) {
        self.chart = Chart::new();
        self.viewport = Viewport::new(self.session.view()).without_banner();
        self.sounds = Sounds::new(self.session.view());
        self.mouse = Mouse::default();
        self.overlay = None;
        self.indoors = Indoors::default();
        self.unread = tale::Unread::default();
        self.last_aimed = None;
        self.seconds_since_ending = 0.0;
    }
}

impl ModeScreen for AdventureScreen {
    type UiAction = UiAction;
    const SCOPE: Scope = Scope::Adventure;

    fn running(&self) -> &dyn RunningSession {
        &self.session
    }

    fn running_mut(&mut self) -> &mut dyn RunningSession {
        &mut self.session
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.session.view().world().seed)
    }

    fn camera(&mut self) -> &mut FollowCamera {
        &mut self.viewport.camera
    }

    fn cover(&self) -> Cover {
        let view = self.session.view();
        match self.overlay {
            Some(Overlay::WorldMap(_)) if !self.is_delaying_ending() => Cover::All,
            None if Talk::is_open(view) => Cover::Part,
            None if !view.is_indoors() && !Dilemma::is_open(view) && view.ending().is_none() => {
                Cover::Nothing
            }
            _ => Cover::Part,
        }
    }

    fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    fn key_bar(&self) -> KeyBar {
        if let Some(Overlay::Look(_) | Overlay::Kick(_) | Overlay::Aim(..) | Overlay::Orders(..)) =
            self.overlay
        {
            KeyBar::Blank
        } else if self.session.is_watched() {
            KeyBar::Actions(keys::IN_A_REPLAY.into())
        } else if let Some(status) = self.walker.status() {
            KeyBar::Status(status)
        } else {
            let view = self.session.view();
            let can_go_on = self.walker.is_paused(view)
                || (self.walker.walk().is_none() && self.itinerary.to_resume(view).is_some());
            let resume = can_go_on.then_some(Action::Resume);
            KeyBar::Actions(resume.into_iter().chain(keys::useful_here(view)).collect())
        }
    }

    fn menu_entries(&self) -> Vec<(&'static str, Action)> {
        let mut entries = vec![
            ("Character", Action::Character),
            ("Talents", Action::Talents),
            ("Creatures met", Action::Bestiary),
            ("Jobs", Action::Jobs),
            ("The tale", Action::Tale),
            ("News", Action::News),
            ("Map", Action::Map),
        ];
        if self.session.view().is_wizard() {
            entries.push(("Wizard", Action::Wizard));
        }
        entries
    }

    fn update(&mut self, ui: &mut Ui, has_dialog: bool) -> Option<Request> {
        let is_watched = self.session.is_watched();
        if self.session.view().posting().is_some() && !is_watched {
            return Some(ShellRequest::Go(Next::Onward));
        }
        let mut question = None;
        if has_dialog || is_watched || self.cover() != Cover::Nothing {
            self.walker.stop();
        } else {
            question = self.walker.update(ui, &mut self.session);
        }
        self.itinerary.update(self.session.view());
        self.take_events(ui);
        if self.is_delaying_ending() {
            self.seconds_since_ending += ui.elapsed;
            ui.animating = true;
        }
        let is_clear = !has_dialog && question.is_none() && self.cover() == Cover::Nothing;
        if is_clear && self.session.view().threats().next().is_none() {
            self.overlay = self.next_card();
        }
        question.map(confirmation)
    }

    fn draw_scene(&mut self, ui: &mut Ui, layout: Layout) {
        let view = self.session.view();
        self.viewport.draw(ui, layout.scene, view, self.walker.walk());
        if let Some(pos) = self.walker.paused_for(view).and_then(|sight| sight.pos(view)) {
            let camera = self.viewport.camera.fitted_to(ui, layout.scene);
            ui.kept_clear.push(grid_area(ui, camera, pos));
        }
    }

    fn show_hint(&self, ui: &mut Ui, layout: Layout) {
        let view = self.session.view();
        if !self.unread.crowds(layout.scene, view) && self.walker.paused_for(view).is_none() {
            hints::show(ui, layout.scene, view);
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        let view = self.session.view();
        let quickbar = quickbar::show(ui, layout.scene, view, self.last_intent());
        let is_clear = self.cover() == Cover::Nothing && self.walker.paused_for(view).is_none();
        let passage = if is_clear { self.unread.show(ui, layout.scene, view) } else { None };
        self.is_pointer_on_panel = quickbar.is_hovered || passage.is_some_and(|panel| ui.hovers(panel));
        let from_sidebar = sidebar::show(ui, layout, view, &self.chart, self.viewport.hero_centre());
        let mut from_card = None;
        let paused_for = self.walker.paused_for(view).filter(|_| self.overlay.is_none());
        if let Some((card, action)) = paused_for.and_then(|sight| sight.show_card(ui, layout.scene, view)) {
            self.is_pointer_on_panel |= ui.hovers(card);
            from_card = action;
            if ui.pressed(Key::Escape) {
                self.walker.dismiss_sight();
            }
        }
        from_sidebar.or(quickbar.action).or(from_card)
    }

    fn point(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        if self.is_pointer_on_panel {
            return None;
        }
        let camera = self.viewport.camera.fitted_to(ui, layout.scene);
        let last_intent = self.last_intent();
        self.mouse.point(ui, layout, camera, self.session.view(), last_intent, &self.walker)
    }

    fn show_overlay(&mut self, ui: &mut Ui, layout: Layout) -> Option<UiAction> {
        if self.is_delaying_ending() {
            return None;
        }
        let view = self.session.view();
        let within = layout.main;
        let camera = self.viewport.camera.fitted_to(ui, layout.scene);
        let chart = &mut self.chart;
        let Some(overlay) = &mut self.overlay else {
            if let Some(dilemma) = Dilemma::open(view) {
                return set_pieces::show(ui, within, view, &dilemma, &mut self.choices);
            }
            if let Some(talk) = Talk::open(view) {
                return self.talking.show(ui, within, view, &talk);
            }
            return match view.dialog() {
                Some(dialog) => self.indoors.show(ui, within, view, &dialog, chart),
                None => ending::show(ui, within, &self.session, chart, &mut self.summary),
            };
        };
        match overlay {
            Overlay::WorldMap(map) => Some(match map.show(ui, layout, view, chart)? {
                MapChoice::Close => UiAction::Close,
                MapChoice::Travel(journey) => UiAction::Travel(journey),
            }),
            Overlay::FloorMap => minimap::enlarged(ui, within, view, chart, self.viewport.hero_centre()),
            Overlay::Look(pos) => cursor::look(ui, layout, camera, view, pos),
            Overlay::Kick(pos) => kick::show(ui, layout, camera, view, pos),
            Overlay::Travel(list, preview) => travel::show(ui, within, view, &self.itinerary, list, preview),
            Overlay::Wizard { list, search } => wizard::show(ui, within, view, list, search),
            Overlay::Pack(purpose, list) => pack::show(ui, within, view, *purpose, list),
            Overlay::Spells(list) => spells::show(ui, within, view, list),
            Overlay::Talents(list) => talents::show(ui, within, view, list),
            Overlay::Pick { selected, age } => pick::show(ui, within, view, selected, age),
            Overlay::Aim(intent, aim, pos) => intent::aim(ui, layout, camera, view, *intent, *aim, pos),
            Overlay::Choose(intent, list) => intent::choose(ui, within, view, *intent, list),
            Overlay::Deed { landmark, age } => deed::show(ui, within, view, *landmark, age, chart),
            Overlay::Orders(to, pos) => orders::show(ui, layout, camera, view, to, pos),
            Overlay::Character => character::show(ui, within, view),
            Overlay::Bestiary(list) => bestiary::show(ui, within, view, list),
            Overlay::News(list, preview) => news::show(ui, within, view, list, preview),
            Overlay::Jobs(list, preview) => jobs::show(ui, within, view, list, preview),
            Overlay::Tale(list, preview) => {
                self.unread = tale::Unread::default();
                tale::show(ui, within, view, list, preview)
            }
            Overlay::Dream { dream, age } => dream::show(ui, within, view, dream.as_ref(), age, chart),
        }
    }

    fn handle(&mut self, ui: &mut Ui, action: UiAction) -> Option<Request> {
        self.overlay = None;
        self.carry_out(ui, action).unwrap_or_else(|refusal| {
            self.session.say(Tone::Plain, refusal.to_string());
            None
        })
    }
}

impl AdventureScreen {
    fn is_delaying_ending(&self) -> bool {
        self.session.view().ending().is_some() && self.seconds_since_ending < ENDING_DELAY
    }

    /// Takes the next of the cards that wait for a quiet moment.
    fn next_card(&mut self) -> Option<Overlay> {
        if let Some(landmark) = self.unshown_deeds.pop() {
            return Some(Overlay::Deed { landmark, age: 0.0 });
        }
        let is_due = std::mem::take(&mut self.has_unshown_pick);
        (is_due && TalentView::of(self.session.view()).has_pick()).then_some(Overlay::PICK)
    }

    /// Passes what has happened to each part of the screen that follows it.
    fn take_events(&mut self, ui: &mut Ui) {
        let mut events = Vec::new();
        let mut lines = Vec::new();
        for message in self.session.take_events() {
            match message {
                Message::Event(event) => events.push(*event),
                Message::Line(_, text) => lines.push(text),
            }
        }
        let view = self.session.view();
        self.viewport.update(ui, view, &events);
        self.chart.update(ui, view);
        self.sounds.update(ui, view, &events);
        self.unread.update(view);
        if !Dilemma::is_open(view) {
            self.choices = List::default();
        }
        if !Talk::is_open(view) {
            self.talking = Talking::default();
        }
        if !view.is_indoors() {
            self.indoors = Indoors::default();
        }
        if self.session.is_watched() {
            return;
        }
        if is_heavy_blow(view, &events) {
            ui.ignore_input_until = ui.seconds + HEAVY_BLOW_SECONDS;
        }
        for event in events {
            match event {
                Event::Slept(dream) => self.overlay = Some(Overlay::Dream { dream, age: 0.0 }),
                Event::Told(telling) => self.unread.add(telling),
                Event::LawRose(landmark) => self.unshown_deeds.push(landmark),
                // A player who has left a pick waiting is not asked again.
                Event::Hero(HeroEvent::EarnedPick) => {
                    self.has_unshown_pick = TalentView::of(view).owed().len() == 1
                }
                _ => {}
            }
        }
        for line in lines {
            self.indoors.add_to_outcome(&line);
            self.talking.add_to_outcome(&line);
        }
    }

    fn carry_out(&mut self, ui: &mut Ui, action: UiAction) -> Result<Option<Request>, Refusal> {
        if self.session.is_watched() && action.changes_the_game() {
            return Ok(None);
        }
        let view = self.session.view();
        match action {
            UiAction::Close => {}
            UiAction::Open(overlay) => self.overlay = Some(overlay),
            UiAction::Leave(exit) => return Ok(Some(ShellRequest::Leave(exit))),
            UiAction::Watch => {
                // Saving writes the end of the recording. A failure is told in the log.
                let recording = self.session.save().ok().and_then(|()| self.session.recording());
                return Ok(recording.map(|path| ShellRequest::Go(Next::Watch(path))));
            }
            UiAction::Key(Action::Run) => self.walker.ask_direction(),
            UiAction::Key(Action::Resume) if !self.session.is_watched() => {
                let walk = match self.walker.take_paused(view) {
                    Some(walk) => walk,
                    None => self.itinerary.to_resume(view).ok_or(Refusal::NothingToResume)?.walk(view)?,
                };
                self.walker.follow(walk);
            }
            UiAction::Key(key) => {
                if let Some(action) = self.walker.paused_for(view).and_then(|sight| sight.meaning(view, key))
                {
                    return self.carry_out(ui, action);
                }
                return match keys::meaning(view, key, self.last_intent())? {
                    Some(action) => self.carry_out(ui, action),
                    None => Ok(Some(ShellRequest::Key(key))),
                };
            }
            UiAction::Intend(intent) => {
                self.remember(intent);
                let action = intent.resolve(self.session.view(), false)?;
                return self.carry_out(ui, action);
            }
            UiAction::CommandThen(command, overlay) => {
                self.overlay = Some(overlay);
                return self.carry_out(ui, UiAction::Command(command));
            }
            UiAction::Confirm { question, command } => {
                return Ok(Some(confirmation(Question { text: question, command })));
            }
            UiAction::Command(command) => {
                if view.is_indoors() {
                    self.indoors.start_outcome();
                }
                return Ok(self.walker.attempt(ui, &mut self.session, command).map(confirmation));
            }
            UiAction::Walk(walk) => self.walker.follow(walk),
            UiAction::WalkTo(goal) => self.walker.follow(Walk::to(view, goal)?),
            UiAction::Travel(journey) => self.walker.follow(self.itinerary.set_out(view, &journey)?),
        }
        Ok(None)
    }

    /// The last shot, spell or throw, with its item found again in the pack.
    fn last_intent(&self) -> Option<Intent> {
        let last = self.last_aimed?;
        let pack = &self.session.view().hero.pack;
        let same_kind = pack.iter().filter(|(_, item)| Some(item.kind.id()) == last.item);
        let slot = same_kind.max_by_key(|(_, item)| item.charges).map(|(slot, _)| slot);
        match last.intent {
            Intent::Use(_) => slot.map(Intent::Use),
            Intent::Throw(_) => slot.map(Intent::Throw),
            Intent::Cast(_) | Intent::Perform(_) | Intent::Fire => Some(last.intent),
        }
    }

    /// Only what is aimed is remembered, so that the repeat key never drinks a potion.
    fn remember(&mut self, intent: Intent) {
        let view = self.session.view();
        if !matches!(intent.wants(view), Ok(Wanted::Grid(_))) {
            return;
        }
        let item = match intent {
            Intent::Use(slot) | Intent::Throw(slot) => Some(view.hero.pack[slot].kind.id()),
            Intent::Cast(_) | Intent::Fire => None,
            // It has a cooldown, and a key of its own.
            Intent::Perform(_) => return,
        };
        self.last_aimed = Some(LastAimed { intent, item });
    }
}

fn confirmation(question: Question) -> Request {
    ShellRequest::Confirm { question: question.text, on_yes: UiAction::Command(question.command) }
}

fn is_heavy_blow(view: View, events: &[Event]) -> bool {
    let mut lost: i32 = 0;
    for event in events {
        if let Event::Damaged(hit) = event
            && hit.victim.is_hero()
        {
            lost = lost.saturating_add(hit.amount);
        }
    }
    lost >= (view.sheet.max_health * HEAVY_BLOW_PERCENT / 100).max(1)
}
