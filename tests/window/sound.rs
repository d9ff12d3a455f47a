//! What the game plays, recorded from a real PulseAudio server.

use crate::common::Home;
use crate::harness::{Display, HERO, Process};
use std::fs::{self, File};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// The ambience stays below this, and picking something up rises above it.
const LOUD: f32 = 0.13;

/// A server whose only output goes nowhere, and a recorder of that output.
struct Server {
    _processes: [Process; 2],
    recording: TempDir,
}

impl Server {
    fn start(display: &Display) -> Server {
        let socket = &display.sound_socket();
        let recording = TempDir::new().unwrap();
        let spawn = |command: &mut Command| {
            let command = command.env("HOME", recording.path()).env("XDG_RUNTIME_DIR", recording.path());
            Process { child: command.stderr(Stdio::null()).spawn().expect("this test needs PulseAudio") }
        };
        let _ = fs::remove_file(socket);
        let protocol = format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
        let server = spawn(Command::new("pulseaudio").args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--load=module-null-sink sink_name=nowhere",
            "-L",
            &protocol,
        ]));
        display.wait_for("the sound server", || socket.exists().then_some(()));
        let recorder = spawn(
            Command::new("parec")
                .args(["--device=nowhere.monitor", "--format=float32le", "--channels=1", "--latency-msec=50"])
                .arg(format!("--server=unix:{}", socket.display()))
                .stdout(File::create(recording.path().join("samples")).unwrap()),
        );
        Server { _processes: [recorder, server], recording }
    }

    fn peak(&self) -> f32 {
        let bytes = fs::read(self.recording.path().join("samples")).unwrap();
        bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).abs()).fold(0.0, f32::max)
    }
}

#[test]
fn the_town_and_a_deed_are_heard_and_sound_returns_after_the_server_is_restarted() {
    let display = Display::start("us");
    let home = Home::new();
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], "wizard peace");
    fs::write(home.path.join("settings.ron"), "(volume: 100)").unwrap();
    let server = Server::start(&display);
    let window = display.resume(&home);
    display.wait_for("the town's ambience", || (server.peak() > 0.005).then_some(()));
    drop(server);

    let server = Server::start(&display);
    display.wait_for("the ambience again", || (server.peak() > 0.005).then_some(()));
    assert!(server.peak() < LOUD, "the ambience peaks at {}", server.peak());
    window.keys("d Return g");
    display.wait_for("the sound of picking up", || (server.peak() > LOUD).then_some(()));
    window.quit();
}
