//! A run of the program that is talked to a line at a time, as `serve` and `script --join` are.

use super::common::Home;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

pub const LOOPBACK: [&str; 2] = ["--bind", "127.0.0.1:0"];

/// Dropping it kills the process.
pub struct Talker {
    pub child: Child,
    pub replies: BufReader<ChildStdout>,
}

impl Talker {
    pub fn start(home: &Home, args: &[&str]) -> Talker {
        let mut command = home.command(&[args, &LOOPBACK].concat());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Talker { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Returns it with its invite and its id.
    pub fn serve(home: &Home, args: &[&str]) -> (Talker, String, String) {
        let mut host = Talker::start(home, &[&["serve"], args].concat());
        let first = host.read();
        (host, first["invite"].as_str().unwrap().into(), first["id"].as_str().unwrap().into())
    }

    #[track_caller]
    pub fn read(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("\"{line}\" is not a reply"))
    }

    pub fn tell(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The reply to a line that must be obeyed.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> Value {
        self.tell(line);
        let reply = self.read();
        assert_eq!(reply["ok"], true, "{line}: {}", reply["error"]);
        reply
    }

    /// Waits until the viewers in a host's town are just these.
    #[track_caller]
    pub fn wait_for_viewers(&mut self, wanted: &[&str]) {
        let began = Instant::now();
        loop {
            let reply = self.ask("state");
            let viewers =
                reply["citizens"].as_array().unwrap().iter().filter(|it| it["controller"] == "viewer");
            let names: Vec<&str> = viewers.map(|it| it["name"].as_str().unwrap()).collect();
            if names == wanted {
                return;
            }
            assert!(began.elapsed() < Duration::from_secs(60), "the viewers are {names:?}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Talker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
