//! The game in a real window, on a virtual display of its own. Nothing here waits for a fixed time: each wait
//! is for something on the screen or in the saved game.

use crate::common::Home;
use crate::picture::{Area, Picture};
use crate::screen;
use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const HERO: &str = "Ada";
/// Only a failure waits this long.
const TIMEOUT: Duration = Duration::from_secs(90);

/// A process that is killed when dropped, so that a failed test leaves nothing running.
pub struct Process {
    pub child: Child,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A virtual display.
pub struct Display {
    name: String,
    _server: Process,
    /// Xvfb keeps its pixels in a file here.
    folder: TempDir,
    /// Drawing in software takes every core, and a starved window would see a tap as a held key.
    _lock: MutexGuard<'static, ()>,
}

impl Display {
    /// `layout` is an XKB name, such as `us`.
    pub fn start(layout: &str) -> Display {
        Display::with_options(layout, &["-screen", "0", "1280x720x24"])
    }

    /// 1920×1080, which leaves room beside the window.
    pub fn large() -> Display {
        Display::with_options("us", &["-screen", "0", "1920x1080x24"])
    }

    pub fn without_opengl() -> Display {
        Display::with_options("us", &["-screen", "0", "640x480x24", "-extension", "GLX"])
    }

    /// 1920×1080, with the desktop's scale at 150%.
    pub fn scaled() -> Display {
        let display = Display::large();
        let resources = display.folder.path().join("resources");
        fs::write(&resources, "Xft.dpi: 144\n").unwrap();
        display.run("xrdb", &["-nocpp", resources.to_str().unwrap()]).expect("the scale cannot be set");
        display
    }

    fn with_options(layout: &str, options: &[&str]) -> Display {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(options).args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir"]);
        command.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process { child: command.spawn().expect("these tests need Xvfb") };
        let mut number = String::new();
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = Display { name: format!(":{}", number.trim()), _server: server, folder, _lock };
        display.run("setxkbmap", &[layout]).expect("the layout cannot be set");
        display
    }

    /// The tool's output, if it succeeds.
    fn run(&self, tool: &str, args: &[&str]) -> Option<String> {
        let output = Command::new(tool).args(args).env("DISPLAY", &self.name).output();
        let output = output.unwrap_or_else(|error| panic!("these tests need {tool}: {error}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
    }

    /// Where the game looks for a sound server, so that no test plays through the desktop's.
    pub fn sound_socket(&self) -> PathBuf {
        self.folder.path().join("sound")
    }

    /// The command that runs the game on this display.
    pub fn command(&self, home: &Home, args: &[&str]) -> Command {
        let mut command = home.command(args);
        command
            .env("DISPLAY", &self.name)
            .env("PULSE_SERVER", format!("unix:{}", self.sound_socket().display()));
        command
    }

    /// Starts the game, and resumes the only hero.
    pub fn resume<'a>(&'a self, home: &'a Home) -> Window<'a> {
        let window = self.open(home, &[]);
        window.await_picture("the title", screen::is_title);
        window.keys("Return");
        window.await_picture("the street", screen::is_street);
        window
    }

    /// Starts the game, and waits until it has drawn something and has the keyboard.
    pub fn open<'a>(&'a self, home: &'a Home, args: &[&str]) -> Window<'a> {
        let game = Process { child: self.command(home, args).spawn().unwrap() };
        let find = || self.run("xdotool", &["search", "--onlyvisible", "--name", "^Outmarch$"]);
        let id = self.wait_for("a window titled Outmarch", find).trim().to_string();
        let window = Window { display: self, home, game, id };
        window.await_picture("the first frame", |it| it.share(Area::new(0, 0, 320, 200), 0) < 0.9);
        window.focus();
        window
    }

    /// Calls `found` until it gives something.
    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(began.elapsed() < TIMEOUT, "no sign of {what}; see {}", self.picture().save());
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn picture(&self) -> Picture {
        Picture::from_xwd(&fs::read(self.folder.path().join("Xvfb_screen0")).unwrap())
    }
}

/// The game's window. Dropping it kills the game.
pub struct Window<'a> {
    display: &'a Display,
    home: &'a Home,
    game: Process,
    id: String,
}

impl Window<'_> {
    #[track_caller]
    fn xdotool(&self, args: &[&str]) -> String {
        self.display.run("xdotool", args).unwrap_or_else(|| panic!("xdotool {args:?} failed"))
    }

    /// Runs a line of xdotool's commands, such as `mousemove 10 10 mousedown 1`.
    #[track_caller]
    pub fn send(&self, commands: &str) {
        self.xdotool(&commands.split(' ').collect::<Vec<_>>());
    }

    /// With no window manager, nothing else gives it the keyboard.
    pub fn focus(&self) {
        self.xdotool(&["windowfocus", "--sync", &self.id]);
    }

    /// Gives the keyboard to the root window, and takes the pointer to the far corner of a large display.
    pub fn unfocus(&self) {
        let root = self.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.xdotool(&["mousemove", "1919", "1079", "windowfocus", root.trim()]);
    }

    /// Where it is on the display.
    pub fn area(&self) -> Area {
        let geometry = self.xdotool(&["getwindowgeometry", "--shell", &self.id]);
        let value = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap();
        Area::new(value("X="), value("Y="), value("WIDTH="), value("HEIGHT="))
    }

    pub fn move_to(&self, x: usize, y: usize) {
        self.xdotool(&["windowmove", "--sync", &self.id, &x.to_string(), &y.to_string()]);
    }

    /// Taps each in turn: key names such as `Return` or `ctrl+x`, or X key codes such as `94`.
    pub fn keys(&self, keys: &str) {
        self.send(&format!("key --delay 0 {keys}"));
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.xdotool(&["windowsize", "--sync", &self.id, &width.to_string(), &height.to_string()]);
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--", text]);
    }

    pub fn click(&self, (x, y): (usize, usize)) {
        self.send(&format!("mousemove {x} {y} click 1"));
    }

    /// Turns the wheel away from the player.
    pub fn scroll(&self, (x, y): (usize, usize), notches: u32) {
        self.send(&format!("mousemove {x} {y} click --repeat {notches} 4"));
    }

    #[track_caller]
    pub fn await_picture(&self, what: &str, holds: impl Fn(&Picture) -> bool) -> Picture {
        self.display.wait_for(what, || Some(self.display.picture()).filter(&holds))
    }

    /// The same, and then until the scene is the same in two pictures running, so that it is not half drawn.
    #[track_caller]
    pub fn await_still_picture(&self, what: &str, holds: impl Fn(&Picture) -> bool) -> Picture {
        let mut last = self.await_picture(what, holds);
        self.display.wait_for(what, || {
            let earlier = std::mem::replace(&mut last, self.display.picture());
            (last.change(screen::FIELD, &earlier) < 0.001).then_some(earlier)
        })
    }

    /// Waits until the only hero's state, as `script` gives it, is as wanted.
    #[track_caller]
    pub fn await_state(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.display.wait_for(what, || self.saved_state().filter(&holds))
    }

    /// The window holds the hero's lock, so this loads a copy of the files, as a crash would leave them.
    fn saved_state(&self) -> Option<Value> {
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
    pub fn quit(self) {
        self.quit_by("ctrl+x");
    }

    /// The same, for a layout on which the keys must be given by their codes.
    #[track_caller]
    pub fn quit_by(mut self, keys: &str) {
        self.keys(keys);
        let status = self.display.wait_for("the game ending", || self.game.child.try_wait().unwrap());
        assert_eq!(status.code(), Some(0));
    }
}
