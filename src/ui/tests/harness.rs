//! Stands in for the window: it sends inputs, and reads what would be drawn.

use crate::adventure::{Beginning, Command, View, Walk, Wizard};
use crate::base::{GridPos, Seed, Vec2};
use crate::data::GameData;
use crate::session::Session;
use crate::storage::Home;
use crate::ui::camera::TILE;
use crate::ui::draw::Area;
use crate::ui::{App, Button, DrawList, Input, Key, Paint};
use crate::world::{World, WorldSpec};
use std::sync::LazyLock;
use tempfile::TempDir;

pub static WORLD: LazyLock<World> =
    LazyLock::new(|| World::generate(GameData::built_in(), WorldSpec::of(Seed(1))).unwrap());

pub struct Player {
    app: App,
    size: Vec2,
    seconds: f64,
    pub has_quit: bool,
    _folder: TempDir,
}

impl Player {
    fn new(session: impl FnOnce(&Home) -> Option<Session>) -> Player {
        let folder = TempDir::new().unwrap();
        let home = Home::at(Some(folder.path().into())).unwrap();
        let app = App::new(home.clone(), GameData::built_in(), session(&home));
        let size = Vec2::new(1280.0, 720.0);
        let mut player = Player { app, size, seconds: 0.0, has_quit: false, _folder: folder };
        player.send([]);
        player
    }

    pub fn at_title() -> Player {
        Player::new(|_| None)
    }

    /// A wizard at home in [`WORLD`], with no creatures about.
    pub fn at_home() -> Player {
        let data = GameData::built_in();
        let class = data.classes.find("warrior").unwrap();
        let beginning = Beginning {
            world: WORLD.spec,
            name: "Tester".into(),
            class,
            people: GameData::built_in().peoples.find("marcher").unwrap(),
            wizard: true,
        };
        let mut player = Player::new(|home| Some(Session::begin(home, data, &beginning).unwrap()));
        player.wish(Wizard::Peace);
        player
    }

    pub fn session(&mut self) -> &mut Session {
        self.app.session().expect("no game is being played")
    }

    pub fn view(&mut self) -> View<'_> {
        self.session().view()
    }

    pub fn pos(&mut self) -> GridPos {
        self.view().hero.pos
    }

    pub fn wish(&mut self, wish: Wizard) {
        self.session().apply(&Command::Wizard(wish)).unwrap();
        self.send([]);
    }

    /// Goes in at a door of the place that the hero is in.
    pub fn enter(&mut self, premises: &str) {
        let view = self.view();
        let wanted = view.data.premises.find(premises).unwrap();
        let (_, door) = view.place().unwrap().doors().find(|(it, _)| it.premises == wanted).unwrap();
        let mut walk = Walk::to(view, door).unwrap();
        while let Some(command) = walk.next(self.view()).unwrap() {
            self.session().apply(&command).unwrap();
        }
        self.settle();
        assert!(self.view().is_indoors(), "did not get into the {premises}");
    }

    /// One frame, a sixtieth of a second after the last.
    pub fn send(&mut self, inputs: impl Into<Vec<Input>>) {
        self.seconds += 1.0 / 60.0;
        let list = self.app.frame(inputs.into(), self.size, self.seconds);
        self.has_quit = list.map(|list| list.patches.clear()).is_none();
        // What an input opens or closes is laid out by the frame after it.
        self.app.frame(Vec::new(), self.size, self.seconds);
    }

    /// Runs frames until nothing moves.
    pub fn settle(&mut self) {
        let settled = (0..10_000).any(|_| {
            self.send([]);
            !self.app.is_animating()
        });
        assert!(settled, "the screen never comes to rest");
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.size = Vec2::new(width, height);
        self.send([]);
    }

    pub fn press(&mut self, key: Key) {
        self.send([Input::Press(key), Input::Release(key.dir())]);
    }

    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.press(Key::Char(letter)));
    }

    pub fn click(&mut self, pixel: Vec2) {
        self.send([Input::Pointer(pixel), Input::ButtonDown(Button::Left), Input::ButtonUp(Button::Left)]);
    }

    /// Clicks the topmost piece of text that reads exactly so.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        let found = self.list().texts.iter().rfind(|(drawn, _)| drawn == text);
        let (_, area) = found.unwrap_or_else(|| panic!("no \"{text}\" in: {}", self.text()));
        self.click(self.app.ui.in_pixels(*area).centre());
    }

    pub fn list(&self) -> &DrawList {
        &self.app.ui.list
    }

    /// All that is written on the screen, with wrapped lines joined again.
    pub fn text(&self) -> String {
        self.list().texts.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        assert!(self.text().contains(words), "no \"{words}\" in: {}", self.text());
    }

    /// The pixels that the scene fills.
    pub fn field(&self) -> Area {
        self.list().batches.iter().find(|batch| batch.paint == Paint::Ground).unwrap().clip.unwrap()
    }

    /// The pixels of the grid that the hero is drawn on. It comes from the sprite, so owes nothing to the
    /// sums that turn a click into a grid.
    pub fn hero_grid(&mut self) -> Area {
        let view = self.view();
        let sprite = view.data.sprites[&view.data.classes[&view.hero.class].sprite].first();
        let standing = self.list().batches().filter(|(batch, _)| batch.paint == Paint::Standing);
        let quad = standing.flat_map(|(_, quads)| quads).find(|quad| {
            let drawn = quad.source;
            (drawn.x.min(drawn.x + drawn.w), drawn.y) == (sprite.x, sprite.y)
        });
        let [top_left, _, bottom_right, _] = quad.expect("the hero is not drawn").corners;
        let scale = (bottom_right.y - top_left.y) / sprite.h;
        // A figure stands one of its own pixels above the bottom of its grid.
        let (side, bottom) = (TILE * scale, bottom_right.y + scale);
        Area::new((top_left.x + bottom_right.x - side) / 2.0, bottom - side, side, side)
    }
}
