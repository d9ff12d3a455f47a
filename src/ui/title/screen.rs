//! The title menu, over a village at dusk.

use super::action::UiAction;
use super::backdrop::Backdrop;
use super::hall;
use super::hosting::HostForm;
use super::joining::JoinForm;
use super::load::{self, SavedGame};
use super::lobby::Lobby;
use super::new_game::NewGameForm;
use super::world_job::WorldJob;
use crate::adventure::Beginning;
use crate::base::Vec2;
use crate::data::GameData;
use crate::net::Network;
use crate::session::{self, AnySession, Session, SessionError};
use crate::storage::{Home, Life};
use crate::ui::shell::Next;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};
use crate::ui::toolkit::{Request, theme};
use crate::world::{World, WorldError};
use std::sync::Arc;

enum Page {
    Menu,
    NewGame(NewGameForm),
    Lobby(Box<Lobby>),
    Host(HostForm),
    Join(JoinForm),
    Load(List),
    Hall(List),
}

#[derive(Clone, Copy)]
enum MenuEntry {
    Continue,
    NewGame,
    Daily,
    Holdout,
    Host,
    Join,
    Load,
    Hall,
    /// One that the app handles.
    Key(Action),
    Quit,
}

/// The screen that the game opens at.
pub struct TitleScreen {
    home: Home,
    data: Arc<GameData>,
    network: Arc<dyn Network>,
    backdrop: Backdrop,
    saved_games: Vec<SavedGame>,
    hall: Vec<Life>,
    menu: List,
    page: Page,
    /// Why the last game could not be started. It is shown until a key or a click.
    error: Option<String>,
    world_job: Option<WorldJob>,
}

impl TitleScreen {
    pub fn new(home: Home, data: Arc<GameData>, network: Arc<dyn Network>) -> TitleScreen {
        session::rebuild_records(&home, &data);
        TitleScreen {
            backdrop: Backdrop::new(data.clone()),
            saved_games: load::saved_games(&home, &data),
            hall: home.hall(),
            menu: List::default(),
            page: Page::Menu,
            error: None,
            world_job: None,
            home,
            data,
            network,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        match ui.input {
            Some(Input::Close) => return Some(Next::Quit),
            Some(Input::Press(_) | Input::ButtonDown(_)) => self.error = None,
            _ => {}
        }
        ui.make_room_for_a_screen();
        self.backdrop.draw(ui);
        if let Some(job) = &mut self.world_job {
            job.show(ui);
            let (world, beginning) = self.world_job.take_if(|job| job.is_finished())?.finish();
            return self.begin(world, &beginning);
        }
        let action = match &mut self.page {
            Page::Menu => match self.show_menu(ui) {
                Some(entry) => return self.choose(ui, entry),
                None => None,
            },
            Page::NewGame(form) => form.show(ui, &self.home, &self.data),
            Page::Hall(list) => hall::show(ui, list, &self.hall),
            Page::Lobby(lobby) => lobby.show(ui, &self.home, &self.data),
            Page::Host(form) => form.show(ui, &self.home, &self.data, &self.network),
            Page::Join(form) => form.show(ui, &self.home, &self.data, &self.network),
            Page::Load(list) => load::show(ui, list, &self.saved_games, &self.home, &self.data),
        };
        self.draw_error(ui);
        self.handle(action?)
    }

    fn handle(&mut self, action: UiAction) -> Option<Next> {
        match action {
            UiAction::Back => self.page = Page::Menu,
            UiAction::Begin(beginning) if beginning.world.is_wide() => {
                self.world_job = Some(WorldJob::start(self.data.clone(), beginning));
            }
            UiAction::Begin(beginning) => {
                return self.begin(World::generate(self.data.clone(), beginning.world), &beginning);
            }
            UiAction::Start(Ok(playing)) => return Some(Next::Play(playing)),
            UiAction::Start(Err(error)) => self.fail(&error.to_string()),
            UiAction::HostAgain(id) => self.host(Some(id)),
            UiAction::Share(Ok(guest)) => return Some(Next::Share(guest)),
            UiAction::Share(Err(error)) => self.fail(&error),
            UiAction::Watch(path) => return Some(Next::Watch(path)),
        }
        None
    }

    fn fail(&mut self, error: &str) {
        self.error = Some(format!("{}.", theme::sentence_case(error)));
    }

    fn host(&mut self, stored: Option<String>) {
        self.page = Page::Host(HostForm::new(&self.home, &self.data, &*self.network, stored));
    }

    fn begin(&mut self, world: Result<World, WorldError>, beginning: &Beginning) -> Option<Next> {
        let session = world
            .map_err(SessionError::from)
            .and_then(|world| Session::begin_in(&self.home, world, beginning));
        self.handle(UiAction::Start(session.map(|session| AnySession::Adventure(session.into()))))
    }

    fn choose(&mut self, ui: &mut Ui, entry: MenuEntry) -> Option<Next> {
        match entry {
            MenuEntry::Continue => {
                return self.handle(load::latest(&self.saved_games)?.resume(&self.home, &self.data));
            }
            MenuEntry::NewGame => self.page = Page::NewGame(NewGameForm::new(&self.home, &self.data, None)),
            MenuEntry::Daily => {
                self.page =
                    Page::NewGame(NewGameForm::new(&self.home, &self.data, Some(session::daily_seed())));
            }
            MenuEntry::Holdout => self.page = Page::Lobby(Lobby::new(&self.home, &self.data).into()),
            MenuEntry::Host => self.host(None),
            MenuEntry::Join => self.page = Page::Join(JoinForm::new(&self.home, &self.data)),
            MenuEntry::Load => self.page = Page::Load(List::default()),
            MenuEntry::Hall => self.page = Page::Hall(List::default()),
            MenuEntry::Key(action) => ui.request = Some(Request::Act(action)),
            MenuEntry::Quit => return Some(Next::Quit),
        }
        None
    }

    fn draw_error(&self, ui: &mut Ui) {
        let Some(error) = &self.error else { return };
        let lines = [(error.clone(), theme::BODY.coloured(theme::RED))];
        let height = ui.height_of(&lines, 860.0) + 24.0;
        let panel = Area::new(ui.screen.centre().x - 450.0, ui.screen.h - height - 10.0, 900.0, height);
        ui.panel(panel);
        ui.lines(&mut panel.inset(20.0, 12.0), &lines);
    }

    fn menu_entries(&self) -> Vec<(MenuEntry, Row)> {
        let mut entries = Vec::new();
        if let Some(latest) = load::latest(&self.saved_games) {
            entries.push((MenuEntry::Continue, Row::new(latest.resume_label())));
        }
        entries.extend([
            (MenuEntry::NewGame, Row::new("New game")),
            (MenuEntry::Daily, Row::new("The daily seed").noted("one world for all", theme::QUIET)),
            (MenuEntry::Holdout, Row::new("The holdout").noted("defend a town", theme::QUIET)),
            (MenuEntry::Host, Row::new("Host a town").noted("for friends", theme::QUIET)),
            (MenuEntry::Join, Row::new("Join").noted("with an invite", theme::QUIET)),
        ]);
        if !self.saved_games.is_empty() {
            entries.push((MenuEntry::Load, Row::new("Saved games")));
        }
        if !self.hall.is_empty() {
            entries.push((MenuEntry::Hall, Row::new("Hall of fame")));
        }
        entries.extend([
            (MenuEntry::Key(Action::Settings), Row::new("Settings")),
            (MenuEntry::Key(Action::Help), Row::new("Manual")),
            (MenuEntry::Quit, Row::new("Quit")),
        ]);
        entries
    }

    fn show_menu(&mut self, ui: &mut Ui) -> Option<MenuEntry> {
        let (entries, rows): (Vec<MenuEntry>, Vec<Row>) = self.menu_entries().into_iter().unzip();
        let centre = ui.screen.centre();
        ui.outlined_text(
            centre - Vec2::new(0.0, 210.0),
            "Outmarch",
            theme::TITLE.sized(92.0).coloured(theme::GOLD),
        );
        let motto = "Where the law ends, the road goes on";
        ui.outlined_text(centre - Vec2::new(0.0, 138.0), motto, theme::HEADING.sized(20.0));
        let panel = Area::new(centre.x - 200.0, centre.y, 400.0, rows.len() as f32 * List::ROW_HEIGHT + 29.0)
            .kept_in(ui.screen.inset(0.0, 24.0));
        ui.panel(panel);
        let version = Area::new(0.0, ui.screen.h - 26.0, ui.screen.w - 12.0, 20.0);
        ui.aligned(version, Align::Right, concat!("version ", env!("CARGO_PKG_VERSION")), theme::SMALL);
        self.menu.show(ui, panel.inset(14.0, 14.0), &rows).map(|index| entries[index])
    }
}
