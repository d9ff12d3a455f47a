//! The title menu, over a village at dusk.

mod hall;
mod load;
mod lobby;
mod making;
mod mayor;
mod new_game;

use crate::adventure::{Beginning, capitalised};
use crate::base::{Seed, Vec2};
use crate::data::{Ambience, GameData};
use crate::session::{self, Playing, Session, SessionError};
use crate::storage::{Home, Life, NamedPath};
use crate::ui::scene::{self, Scene, SceneData};
use crate::ui::shell::Next;
use crate::ui::toolkit::camera::{Camera, TILE};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::widgets::{Align, List, Row, Ui};
use crate::ui::toolkit::{Request, theme};
use crate::world::{World, WorldError, WorldSpec};
use load::Stored;
use lobby::Lobby;
use making::Making;
use new_game::NewGame;
use std::sync::Arc;

const BACKDROP_SEED: Seed = Seed(7);
const BACKDROP_DAYLIGHT: f32 = 0.3;

enum Page {
    Menu,
    NewGame(NewGame),
    Lobby(Box<Lobby>),
    Load(List),
    Hall(List),
}

/// What a page of the title asks for.
enum UiAction {
    Back,
    /// Its world has yet to be made.
    Begin(Beginning),
    Start(Result<Playing, SessionError>),
    Watch(NamedPath),
}

#[derive(Clone, Copy)]
enum Entry {
    Continue,
    NewGame,
    Daily,
    Holdout,
    Load,
    Hall,
    Ask(Action),
    Quit,
}

pub struct Title {
    home: Home,
    data: Arc<GameData>,
    /// None if the data makes no world from that seed.
    backdrop: Option<World>,
    scene: Scene,
    stored: Vec<Stored>,
    hall: Vec<Life>,
    menu: List,
    page: Page,
    error: Option<String>,
    making: Option<Making>,
}

impl Title {
    pub fn new(home: Home, data: Arc<GameData>) -> Title {
        let backdrop = World::generate(data.clone(), WorldSpec::of(BACKDROP_SEED)).ok();
        session::rebuild_records(&home, &data);
        let (scene, menu) = Default::default();
        Title {
            stored: load::stored(&home, &data),
            making: None,
            hall: home.hall(),
            home,
            data,
            backdrop,
            scene,
            menu,
            page: Page::Menu,
            error: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        match ui.input {
            Some(Input::Close) => return Some(Next::Quit),
            Some(Input::Press(_) | Input::ButtonDown(_)) => self.error = None,
            _ => {}
        }
        self.draw_backdrop(ui);
        ui.wants.ambience = Some(Ambience::Night);
        if self.making.is_some() {
            let (world, beginning) = self.making.take_if(|it| it.show(ui))?.finish();
            return self.begin(world, &beginning);
        }
        let wish = match &mut self.page {
            Page::Menu => match self.show_menu(ui) {
                Some(Entry::Quit) => return Some(Next::Quit),
                entry => entry.and_then(|entry| self.open(ui, entry)),
            },
            Page::NewGame(form) => form.show(ui, &self.home, &self.data),
            Page::Hall(list) => hall::show(ui, list, &self.hall),
            Page::Lobby(lobby) => lobby.show(ui, &self.home, &self.data),
            Page::Load(list) => load::show(ui, list, &self.stored, &self.home, &self.data),
        };
        match wish {
            Some(UiAction::Back) => self.page = Page::Menu,
            Some(UiAction::Begin(beginning)) if beginning.world.is_wide() => {
                self.making = Some(Making::start(self.data.clone(), beginning))
            }
            Some(UiAction::Begin(beginning)) => {
                return self.begin(World::generate(self.data.clone(), beginning.world), &beginning);
            }
            Some(UiAction::Start(started)) => return self.start(started),
            Some(UiAction::Watch(path)) => return Some(Next::Watch(path)),
            None => {}
        }
        if let Some(error) = &self.error {
            let style = theme::BODY.coloured(theme::RED);
            let height = ui.height_of(&[(error.clone(), style)], 860.0) + 24.0;
            let card = Area::new(ui.screen.centre().x - 450.0, ui.screen.h - height - 10.0, 900.0, height);
            ui.panel(card);
            ui.paragraph(&mut card.inset(20.0, 12.0), error, style);
        }
        None
    }

    fn begin(&mut self, world: Result<World, WorldError>, beginning: &Beginning) -> Option<Next> {
        let session = world
            .map_err(SessionError::from)
            .and_then(|world| Session::begin_in(&self.home, world, beginning));
        self.start(session.map(|session| Playing::Adventure(session.into())))
    }

    fn start(&mut self, started: Result<Playing, SessionError>) -> Option<Next> {
        started
            .map(Next::Play)
            .map_err(|error| self.error = Some(format!("{}.", capitalised(&error.to_string()))))
            .ok()
    }

    fn draw_backdrop(&mut self, ui: &mut Ui) {
        let Some(world) = &self.backdrop else { return ui.fill(ui.screen, theme::MIST) };
        let area = ui.in_pixels(ui.screen);
        let zoom = TILE * (2.0 * ui.scale).round().max((area.w.max(area.h) / TILE / scene::WIDEST).ceil());
        let camera = Camera { area, centre: world.home().rect.centre().vec() + Vec2::new(16.0, 1.0), zoom };
        self.scene.draw(ui, camera, &SceneData::of_world(world, scene::reach(camera), BACKDROP_DAYLIGHT));
    }

    fn show_menu(&mut self, ui: &mut Ui) -> Option<Entry> {
        let mut entries = Vec::from_iter(
            load::latest(&self.stored)
                .map(|it| (Entry::Continue, Row::new(format!("Continue as {}", it.name)))),
        );
        entries.extend([
            (Entry::NewGame, Row::new("New game")),
            (Entry::Daily, Row::new("The daily seed").noted("one world for all", theme::QUIET)),
            (Entry::Holdout, Row::new("The holdout").noted("defend a town", theme::QUIET)),
        ]);
        entries.extend((!self.stored.is_empty()).then(|| (Entry::Load, Row::new("Saved games"))));
        entries.extend((!self.hall.is_empty()).then(|| (Entry::Hall, Row::new("Hall of fame"))));
        entries.extend([
            (Entry::Ask(Action::Settings), Row::new("Settings")),
            (Entry::Ask(Action::Help), Row::new("Manual")),
            (Entry::Quit, Row::new("Quit")),
        ]);
        let (entries, rows): (Vec<Entry>, Vec<Row>) = entries.into_iter().unzip();

        let centre = ui.screen.centre();
        ui.edged(centre - Vec2::new(0.0, 210.0), "Outmarch", theme::TITLE.sized(92.0).coloured(theme::GOLD));
        ui.edged(
            centre - Vec2::new(0.0, 138.0),
            "Where the law ends, the road goes on",
            theme::HEADING.sized(20.0),
        );
        let panel = Area::new(centre.x - 200.0, centre.y, 400.0, rows.len() as f32 * List::ROW_HEIGHT + 29.0)
            .kept_in(ui.screen.inset(0.0, 24.0));
        ui.panel(panel);
        let version = Area::new(0.0, ui.screen.h - 26.0, ui.screen.w - 12.0, 20.0);
        ui.aligned(version, Align::Right, concat!("version ", env!("CARGO_PKG_VERSION")), theme::SMALL);
        self.menu.show(ui, panel.inset(14.0, 14.0), &rows).map(|index| entries[index])
    }

    fn open(&mut self, ui: &mut Ui, entry: Entry) -> Option<UiAction> {
        match entry {
            Entry::Continue => {
                return Some(UiAction::Start(load::latest(&self.stored)?.resume(&self.home, &self.data)));
            }
            Entry::NewGame | Entry::Daily => {
                self.page = Page::NewGame(NewGame::new(
                    &self.home,
                    &self.data,
                    matches!(entry, Entry::Daily).then(session::daily_seed),
                ))
            }
            Entry::Holdout => self.page = Page::Lobby(Lobby::new(&self.home, &self.data).into()),
            Entry::Ask(action) => ui.request = Some(Request::Act(action)),
            Entry::Load => self.page = Page::Load(List::default()),
            Entry::Hall => self.page = Page::Hall(List::default()),
            Entry::Quit => {}
        }
        None
    }
}
