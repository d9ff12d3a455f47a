//! The game in a real window, on a virtual display of its own. Nothing here waits for a fixed time: each wait
//! is for something on the screen or in the saved game.

use crate::common::Home;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const HERO: &str = "Ada";
/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// Left, top, width and height, in pixels.
pub type Area = (usize, usize, usize, usize);

/// Killed when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    name: String,
    _server: Process,
    /// Xvfb keeps its pixels in a file here.
    folder: TempDir,
    /// Drawing in software takes every core, and a starved window would see a tap as a held key.
    _turn: MutexGuard<'static, ()>,
}

impl Display {
    /// `layout` is an XKB name, such as `us`.
    pub fn start(layout: &str) -> Display {
        Display::of_size(layout, "1280x720x24")
    }

    /// 1920×1080, with the desktop's scale at 150%.
    pub fn scaled() -> Display {
        let display = Display::of_size("us", "1920x1080x24");
        let resources = display.folder.path().join("resources");
        fs::write(&resources, "Xft.dpi: 144\n").unwrap();
        display.run("xrdb", &["-nocpp", resources.to_str().unwrap()]).expect("the scale cannot be set");
        display
    }

    fn of_size(layout: &str, screen: &str) -> Display {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset", "-fbdir"]);
        command.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(command.spawn().expect("these tests need Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = Display { name: format!(":{}", number.trim()), _server: server, folder, _turn };
        display.run("setxkbmap", &[layout]).expect("the layout cannot be set");
        display
    }

    /// The tool's output, if it succeeds.
    fn run(&self, tool: &str, args: &[&str]) -> Option<String> {
        let output = Command::new(tool).args(args).env("DISPLAY", &self.name).output();
        let output = output.unwrap_or_else(|error| panic!("these tests need {tool}: {error}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
    }

    /// Starts the game, and waits until it has drawn something and has the keyboard.
    pub fn open<'a>(&'a self, home: &'a Home, args: &[&str]) -> Window<'a> {
        let game = Process(home.command(args).env("DISPLAY", &self.name).spawn().unwrap());
        let find = || self.run("xdotool", &["search", "--onlyvisible", "--name", "^Outmarch$"]);
        let id = self.until("a window titled Outmarch", find).trim().to_string();
        let window = Window { display: self, home, game, id };
        window.await_picture("the first frame", |it| it.share((0, 0, 320, 200), 0) < 0.1);
        // With no window manager, nothing else gives it the focus.
        window.xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }

    #[track_caller]
    fn until<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(began.elapsed() < PATIENCE, "no sign of {what}; see {}", self.picture().keep());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn picture(&self) -> Picture {
        // The file is in XWD format: a header of big-endian words, a colour table, then the pixels.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(file[index * 4..][..4].try_into().unwrap()) as usize;
        let (header, width, height, colours) = (word(0), word(4), word(5), word(19));
        let pixels = file[header + colours * 12..].chunks_exact(4).take(width * height);
        Picture { width, pixels: pixels.map(|it| u32::from_le_bytes([it[0], it[1], it[2], 0])).collect() }
    }
}

pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn within(&self, (x, y, w, h): Area) -> impl Iterator<Item = u32> {
        (y..y + h).flat_map(move |row| &self.pixels[row * self.width + x..][..w]).copied()
    }

    /// How much of an area is of exactly this `0xrrggbb`, from 0 to 1.
    pub fn share(&self, area: Area, colour: u32) -> f32 {
        self.within(area).filter(|&pixel| pixel == colour).count() as f32 / (area.2 * area.3) as f32
    }

    /// How much of an area is not as it was in `earlier`, from 0 to 1.
    pub fn change(&self, area: Area, earlier: &Picture) -> f32 {
        let changed = self.within(area).zip(earlier.within(area)).filter(|(now, then)| now != then);
        changed.count() as f32 / (area.2 * area.3) as f32
    }

    pub fn colours(&self, area: Area) -> usize {
        self.within(area).collect::<std::collections::BTreeSet<_>>().len()
    }

    fn keep(&self) -> String {
        let test = std::thread::current().name().unwrap_or("window").replace(':', "_");
        let path = format!("{}/{test}.png", env!("CARGO_TARGET_TMPDIR"));
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1)).collect();
        let (width, height) = (self.width as u32, self.height() as u32);
        image::save_buffer(&path, &bytes, width, height, image::ColorType::Rgb8).unwrap();
        path
    }
}

/// Dropping it kills the game.
pub struct Window<'a> {
    display: &'a Display,
    home: &'a Home,
    game: Process,
    id: String,
}

impl Window<'_> {
    #[track_caller]
    fn xdotool(&self, args: &[&str]) {
        assert!(self.display.run("xdotool", args).is_some(), "xdotool {args:?} failed");
    }

    /// Taps each in turn: key names such as `Return` or `ctrl+x`, or X key codes such as `94`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&["key", "--delay", "0"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.xdotool(&["windowsize", "--sync", &self.id, &width.to_string(), &height.to_string()]);
    }

    pub fn write(&self, text: &str) {
        self.xdotool(&["type", "--", text]);
    }

    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    /// Turns the wheel away from the player.
    pub fn scroll(&self, (x, y): (usize, usize), notches: u32) {
        let [x, y, notches] = [x.to_string(), y.to_string(), notches.to_string()];
        self.xdotool(&["mousemove", &x, &y, "click", "--repeat", &notches, "4"]);
    }

    #[track_caller]
    pub fn await_picture(&self, what: &str, holds: impl Fn(&Picture) -> bool) -> Picture {
        self.display.until(what, || Some(self.display.picture()).filter(&holds))
    }

    /// Waits until the only hero's state, as `script` gives it, is as wanted.
    #[track_caller]
    pub fn await_state(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.display.until(what, || self.peek().filter(&holds))
    }

    /// The window holds the hero's lock, so this loads a copy of the files, as a crash would leave them.
    fn peek(&self) -> Option<Value> {
        let copy = Home::new();
        for file in self.home.files() {
            let to = copy.path.join(file.strip_prefix(&self.home.path).unwrap());
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(file, to).ok()?;
        }
        let save = copy.files().into_iter().find(|it| it.extension().is_some_and(|it| it == "gz"))?;
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(fs::File::open(save).ok()?)).ok()?;
        let name = text.split_once("name:\"")?.1.split_once('"')?.0;
        serde_json::from_str(&copy.run(&["script", "--load", name], "state").out).ok()
    }

    /// Saves and quits by the key for it. The game must exit with success.
    #[track_caller]
    pub fn quit(mut self) {
        self.keys("ctrl+x");
        let status = self.display.until("the game ending", || self.game.0.try_wait().unwrap());
        assert_eq!(status.code(), Some(0));
    }
}
