//! The title menu, over a village at dusk.

mod hall;
mod load;
mod new_game;

use super::camera::{Camera, TILE};
use super::draw::Area;
use super::input::Input;
use super::scene::{self, Scene, Vista};
use super::widgets::{Align, List, Row, Ui};
use super::{Next, theme};
use crate::adventure::capitalised;
use crate::base::{Seed, Vec2};
use crate::data::GameData;
use crate::session::{Session, SessionError};
use crate::storage::{Home, Life, StorageError, Summary};
use crate::world::{World, WorldSpec};
use new_game::NewGame;
use std::sync::Arc;

const BACKDROP_SEED: Seed = Seed(7);
const BACKDROP_DAYLIGHT: f32 = 0.3;

enum Page {
    Menu,
    NewGame(NewGame),
    Load(List),
    Hall(List),
}

/// What a page of the title asks for.
#[expect(clippy::large_enum_variant, reason = "it is taken apart as soon as it is made")]
enum Wish {
    Back,
    Start(Result<Session, SessionError>),
}

#[derive(Clone, Copy)]
enum Entry {
    Continue,
    NewGame,
    Load,
    Hall,
    Quit,
}

pub struct Title {
    home: Home,
    data: Arc<GameData>,
    /// None if the data makes no world from that seed.
    backdrop: Option<World>,
    scene: Scene,
    heroes: Vec<Result<Summary, StorageError>>,
    hall: Vec<Life>,
    menu: List,
    page: Page,
    error: Option<String>,
}

impl Title {
    pub fn new(home: Home, data: Arc<GameData>) -> Title {
        let backdrop = World::generate(data.clone(), WorldSpec::of(BACKDROP_SEED)).ok();
        let (scene, menu) = Default::default();
        Title {
            heroes: home.heroes(),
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
        let wish = match &mut self.page {
            Page::Menu => match self.show_menu(ui) {
                Some(Entry::Quit) => return Some(Next::Quit),
                entry => entry.and_then(|entry| self.open(entry)),
            },
            Page::NewGame(form) => form.show(ui, &self.home, &self.data),
            Page::Hall(list) => hall::show(ui, list, &self.hall),
            Page::Load(list) => load::show(ui, list, &self.heroes, &self.home, &self.data),
        };
        match wish {
            Some(Wish::Back) => self.page = Page::Menu,
            Some(Wish::Start(Ok(session))) => return Some(Next::Play(session.into())),
            Some(Wish::Start(Err(error))) => {
                self.error = Some(format!("{}.", capitalised(&error.to_string())))
            }
            None => {}
        }
        if let Some(error) = &self.error {
            let style = theme::BODY.coloured(theme::RED);
            let height = ui.wrap(error, 860.0, style).len() as f32 * style.line_height() + 24.0;
            let card = Area::new(ui.screen.centre().x - 450.0, ui.screen.h - height - 10.0, 900.0, height);
            ui.panel(card);
            ui.paragraph(&mut card.inset(20.0, 12.0), error, style);
        }
        None
    }

    fn draw_backdrop(&mut self, ui: &mut Ui) {
        let Some(world) = &self.backdrop else { return ui.fill(ui.screen, theme::MIST) };
        let area = ui.in_pixels(ui.screen);
        let zoom = TILE * (2.0 * ui.scale).round().max((area.w.max(area.h) / TILE / scene::WIDEST).ceil());
        let camera = Camera { area, centre: world.home().rect.centre().vec() + Vec2::new(16.0, 1.0), zoom };
        self.scene.draw(ui, camera, &Vista::of_world(world, scene::reach(camera), BACKDROP_DAYLIGHT));
    }

    fn latest_living(&self) -> Option<&Summary> {
        self.heroes.iter().flatten().find(|summary| summary.state.ending.is_none())
    }

    fn show_menu(&mut self, ui: &mut Ui) -> Option<Entry> {
        let mut entries = vec![(Entry::NewGame, Row::new("New game"))];
        if let Some(summary) = self.latest_living() {
            entries
                .insert(0, (Entry::Continue, Row::new(format!("Continue as {}", summary.state.hero.name))));
        }
        entries.extend((!self.heroes.is_empty()).then(|| (Entry::Load, Row::new("Load a hero"))));
        entries.extend((!self.hall.is_empty()).then(|| (Entry::Hall, Row::new("Hall of fame"))));
        entries.push((Entry::Quit, Row::new("Quit")));
        let (entries, rows): (Vec<Entry>, Vec<Row>) = entries.into_iter().unzip();

        let centre = ui.screen.centre();
        ui.edged(centre - Vec2::new(0.0, 190.0), "Outmarch", theme::TITLE.sized(92.0).coloured(theme::GOLD));
        ui.edged(
            centre - Vec2::new(0.0, 118.0),
            "Where the law ends, the road goes on",
            theme::HEADING.sized(20.0),
        );
        let panel =
            Area::new(centre.x - 190.0, centre.y + 70.0, 380.0, rows.len() as f32 * List::ROW_HEIGHT + 29.0);
        ui.panel(panel);
        let version = Area::new(0.0, ui.screen.h - 26.0, ui.screen.w - 12.0, 20.0);
        ui.aligned(version, Align::Right, concat!("version ", env!("CARGO_PKG_VERSION")), theme::SMALL);
        self.menu.show(ui, panel.inset(14.0, 14.0), &rows).map(|index| entries[index])
    }

    fn open(&mut self, entry: Entry) -> Option<Wish> {
        match entry {
            Entry::Continue => {
                let name = &self.latest_living()?.state.hero.name;
                return Some(Wish::Start(Session::resume(&self.home, self.data.clone(), name)));
            }
            Entry::NewGame => self.page = Page::NewGame(NewGame::new(&self.home, &self.data)),
            Entry::Load => self.page = Page::Load(List::default()),
            Entry::Hall => self.page = Page::Hall(List::default()),
            Entry::Quit => {}
        }
        None
    }
}
