//! Stands in for the window: it sends inputs, and reads what would be drawn.

use crate::adventure::{Beginning, Command, View, Walk, Wizard};
use crate::base::{GridPos, Seed, Vec2};
use crate::data::GameData;
use crate::holdout::{Charter, Kind};
use crate::net::Memory;
use crate::session::joining::Applicant;
use crate::session::{AnySession, HoldoutSession, Session};
use crate::storage::{Home, load_data};
use crate::ui::app::screen::Screen;
use crate::ui::shell::mode::LocalScreen;
use crate::ui::toolkit::camera::TILE;
use crate::ui::toolkit::draw::Area;
use crate::ui::{App, Button, DrawList, Input, Key, Paint};
use crate::world::{World, WorldSpec};
use std::fs;
use std::sync::{Arc, LazyLock};
use tempfile::TempDir;

pub static WORLD: LazyLock<World> =
    LazyLock::new(|| World::generate(GameData::built_in(), WorldSpec::of(Seed(1))).unwrap());

/// An app with a home of its own, and the inputs that a player would give it.
pub struct Player {
    pub app: App,
    pub home: Home,
    pub network: Arc<Memory>,
    size: Vec2,
    seconds: f64,
    pub has_quit: bool,
    pub clipboard: String,
    folder: TempDir,
}

impl Player {
    pub fn at_title() -> Player {
        Player::with_files(&[])
    }

    /// At the title, with these already in the home. A folder called `mod` among them is laid over the data.
    pub fn with_files(files: &[(&str, &[u8])]) -> Player {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Player::in_folder(folder, Arc::default())
    }

    /// Another player, who can reach this one.
    pub fn friend(&self) -> Player {
        Player::in_folder(TempDir::new().unwrap(), self.network.clone())
    }

    fn in_folder(folder: TempDir, network: Arc<Memory>) -> Player {
        let home = Home::at(Some(folder.path().into())).unwrap();
        let mods = Vec::from_iter(Some(folder.path().join("mod")).filter(|it| it.exists()));
        let data = if mods.is_empty() { GameData::built_in() } else { load_data(&mods).unwrap().into() };
        let app = App::new(home.clone(), data, mods, network.clone());
        let size = Vec2::new(1280.0, 720.0);
        let mut player = Player {
            app,
            home,
            network,
            size,
            clipboard: String::new(),
            seconds: 0.0,
            has_quit: false,
            folder,
        };
        player.send([]);
        player
    }

    /// Ends the program with no chance to save, and starts it again.
    pub fn restarted(self) -> Player {
        drop(self.app);
        Player::in_folder(self.folder, self.network)
    }

    /// A wizard at home in [`WORLD`], with no creatures about.
    pub fn at_home() -> Player {
        let mut player = Player::at_title();
        player.begin("warrior", WORLD.spec.seed);
        player
    }

    /// Begins a game with no creatures or parties about.
    pub fn begin(&mut self, class: &str, seed: Seed) {
        self.begin_lively(class, seed);
        self.wizard(Wizard::Peace);
    }

    pub fn begin_lively(&mut self, class: &str, seed: Seed) {
        let data = self.app.data().clone();
        let beginning = Beginning {
            world: WorldSpec::of(seed),
            name: self.home.free_name::<crate::adventure::Game>("Tester"),
            class: data.classes.find(class).unwrap(),
            people: data.peoples.find("marcher").unwrap(),
            wizard: true,
        };
        self.app.play(AnySession::Adventure(Session::begin(&self.home, data, &beginning).unwrap().into()));
    }

    pub fn in_a_holdout(kind: Kind) -> Player {
        let mut player = Player::at_title();
        player.join(kind, Seed(1));
        player
    }

    pub fn join(&mut self, kind: Kind, seed: Seed) {
        self.arrive(kind, seed);
        self.put_off();
    }

    /// Closes the gazette, and puts off the vote or a scene.
    pub fn put_off(&mut self) {
        self.send([]);
        while ["Any key skips", "Go on", "Vote later", "Leave it for now"]
            .iter()
            .any(|it| self.text().contains(it))
        {
            self.press(Key::Escape);
        }
    }

    /// As far as the first gazette.
    pub fn arrive(&mut self, kind: Kind, seed: Seed) {
        let applicant = Applicant { name: "Tester".into(), ..Applicant::default() };
        let arrival = applicant.arrival(&self.home, Charter::usual(kind, seed));
        let session = HoldoutSession::join(&self.home, self.app.data().clone(), &arrival).unwrap();
        self.app.play(AnySession::Holdout(session.into()));
        self.send([]);
    }

    #[track_caller]
    pub fn holdout(&mut self) -> &mut HoldoutSession {
        let Screen::Holdout(hold) = &mut self.app.screen else { panic!("no holdout is being played") };
        hold.mode.session_mut()
    }

    /// The hash of the game in the viewer.
    #[track_caller]
    pub fn watched(&mut self) -> u64 {
        match &mut self.app.screen {
            Screen::AdventureReplay(viewer) => viewer.screen.mode.session.hash(),
            Screen::HoldoutReplay(viewer) => viewer.screen.mode.client.session.hash(),
            _ => panic!("nothing is being watched"),
        }
    }

    /// Whichever living place has the most doors.
    pub fn go_to_the_capital(&mut self) {
        let world = World::generate(self.app.data().clone(), self.view().world()).unwrap();
        let living = world.places.iter().filter(|it| !it.inhabitants.is_fallen());
        self.wizard(Wizard::Goto(
            living.max_by_key(|it| it.establishments.len()).unwrap().layout.meeting_point,
        ));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.home.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// One frame, so long after the last.
    pub fn skip(&mut self, seconds: f64) {
        self.seconds += seconds;
        self.send([]);
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0) as u32 {
            self.send([]);
        }
    }

    pub fn session(&mut self) -> &mut Session {
        self.app.session().expect("no game is being played")
    }

    pub fn view(&mut self) -> View<'_> {
        self.session().view()
    }

    pub fn pos(&mut self) -> GridPos {
        self.view().pos
    }

    pub fn wizard(&mut self, command: Wizard) {
        self.session().apply(&Command::Wizard(command)).unwrap();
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
        let requests = self.app.take_window_requests();
        if let Some(text) = requests.clipboard {
            self.clipboard = text;
        }
        if requests.picture {
            self.app.receive_picture(image::RgbaImage::new(self.size.x as u32, self.size.y as u32));
        }
        // What an input opens or closes is laid out by the frame after it.
        self.app.frame(Vec::new(), self.size, self.seconds);
    }

    /// Settles, and goes on past each thing that a walk pauses for.
    pub fn walk_on(&mut self) {
        self.settle();
        while self.text().contains("Go on") && !self.view().is_indoors() {
            let before = self.pos();
            self.write(" ");
            self.settle();
            if self.pos() == before {
                break;
            }
        }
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

    pub fn press_each(&mut self, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            self.press(key);
        }
    }

    pub fn write(&mut self, text: &str) {
        for letter in text.chars() {
            self.press(Key::Char(letter));
        }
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
    pub fn scene(&self) -> Area {
        self.list().batches.iter().find(|batch| batch.paint == Paint::Ground).unwrap().clip.unwrap()
    }

    /// The pixels of the grid that the hero is drawn on. It comes from the sprite, so owes nothing to the
    /// sums that turn a click into a grid.
    pub fn hero_grid(&mut self) -> Area {
        let view = self.view();
        let sprite = crate::ui::scene::doll::sprite(view.data, view.hero);
        let standing = self.list().batches().filter(|(batch, _)| batch.paint == Paint::Standing);
        let quad = standing.flat_map(|(_, quads)| quads).find(|quad| {
            let drawn = quad.source;
            (drawn.x.min(drawn.x + drawn.w), drawn.y + drawn.h, drawn.w.abs())
                == (sprite.x, sprite.y + sprite.h, sprite.w)
        });
        // The part with the feet, since the rest rises and falls with its breath.
        let quad = quad.expect("the hero is not drawn");
        let [top_left, _, bottom_right, _] = quad.corners;
        let scale = (bottom_right.y - top_left.y) / quad.source.h;
        // A figure stands one of its own pixels above the bottom of its grid.
        let side = TILE * scale;
        let bottom = bottom_right.y + scale;
        Area::new((top_left.x + bottom_right.x - side) / 2.0, bottom - side, side, side)
    }
}
