//! `outmarch script --join`: plays one seat of a town on another computer.

use super::holdout;
use super::input::{Line, lines_in_background};
use super::words::number;
use crate::base::{Fingerprint, to_ron};
use crate::cli::{Failure, print};
use crate::data::words::word;
use crate::holdout::{SeatView, text};
use crate::session::{HoldoutClient, Update};
use crate::together::{Guest, Moment, Stage};
use serde_json::{Value, json};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// The script ends if a command has had no answer for this many seconds.
const TIMEOUT_SECONDS: f64 = 60.0;
const IDLE_PAUSE: Duration = Duration::from_millis(20);
const WAITING_PAUSE: Duration = Duration::from_micros(500);
/// Only the latest messages are kept for the next reply.
const MOST_MESSAGES: usize = 2000;

struct Script {
    guest: Guest,
    messages: Vec<String>,
    /// Why the last command was refused.
    refusal: Option<String>,
}

/// Obeys standard input to its end. The seat is kept.
pub fn play_as_guest(guest: Guest) -> Result<(), Failure> {
    let mut script = Script { guest, messages: Vec::new(), refusal: None };
    script.wait().map_err(|reason| Failure::Other(format!("cannot join: {reason}")))?;
    let lines = lines_in_background();
    loop {
        match lines.recv_timeout(IDLE_PAUSE) {
            Ok(line) => script.answer(&line?)?,
            Err(RecvTimeoutError::Timeout) => script.exchange(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

impl Script {
    fn exchange(&mut self) {
        self.guest.exchange(Moment::now().seconds);
        let mut latest = None;
        for update in self.guest.poll() {
            match update {
                Update::View(view) => latest = Some(view),
                Update::Event(event) => {
                    let sentence = latest.as_ref().and_then(|view| text::sentence(view, &event));
                    self.messages.extend(sentence.map(|it| it.text));
                }
                Update::Answer(answer) => self.refusal = answer.err().map(|refusal| refusal.to_string()),
            }
        }
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    /// Until all that has been asked is answered. It fails with the reason why that will not happen.
    fn wait(&mut self) -> Result<(), String> {
        let deadline = Moment::now().seconds + TIMEOUT_SECONDS;
        loop {
            self.exchange();
            match self.guest.stage() {
                Stage::Ended(reason) => return Err(reason.clone()),
                _ if !self.guest.is_waiting() => return Ok(()),
                _ if Moment::now().seconds > deadline => {
                    return Err(format!("the host has not answered for {TIMEOUT_SECONDS} seconds"));
                }
                _ => std::thread::sleep(WAITING_PAUSE),
            }
        }
    }

    fn answer(&mut self, line: &Line) -> Result<(), Failure> {
        self.refusal = None;
        self.guest.lobby_refusal = None;
        let unsent = line.text().and_then(|text| self.send(text)).err();
        let ending = self.wait().err();
        let error = (ending.clone().or(unsent)).or(self.refusal.take()).or(self.guest.lobby_refusal.take());
        let mut reply = match (self.guest.view(), self.guest.stage()) {
            (Some(view), _) => seated(view, self.guest.id()),
            (None, Stage::Lobby { offers, soul_points }) => {
                let towns = offers.iter().enumerate().map(|(index, it)| {
                    json!({ "index": index, "name": it.name, "kind": word(it.kind), "people": it.people, "barred": it.barred })
                });
                json!({ "started": false, "seat": null, "towns": towns.collect::<Value>(), "soul_points": soul_points })
            }
            (None, _) => json!({}),
        };
        reply["messages"] = std::mem::take(&mut self.messages).into();
        reply["ok"] = error.is_none().into();
        reply["error"] = error.into();
        print(&reply)?;
        ending.map_or(Ok(()), |reason| Err(Failure::Other(reason)))
    }

    fn send(&mut self, line: &str) -> Result<(), String> {
        let is_in_lobby = self.guest.view().is_none();
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            // The host has stored whatever it has answered.
            ["state" | "save"] => self.guest.look(),
            ["towns"] if is_in_lobby => self.guest.look(),
            ["join", index] if is_in_lobby => self.guest.join(number(index)?),
            ["towns"] | ["join", _] => return Err("You are in a town already.".into()),
            _ if is_in_lobby => return Err("At a lobby the commands are state, towns and join I.".into()),
            _ => self.guest.send(holdout::parse(line)?),
        }
        Ok(())
    }
}

/// The hash is of the seat's view, since a guest has nothing more.
fn seated(view: &SeatView, id: &str) -> Value {
    let mut reply = holdout::state(view, id);
    reply["started"] = view.has_started().into();
    reply["turn"] = view.revision.into();
    reply["hash"] = format!("{:016x}", Fingerprint::of(&to_ron(view).unwrap_or_default())).into();
    reply
}
