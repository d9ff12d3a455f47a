//! The loop of `outmarch script`: a command a line in, a line of JSON out.

use super::input::{Line, Lines};
use super::{adventure, holdout};
use crate::adventure::Itinerary;
use crate::cli::{Failure, print};
use crate::session::{AnySession, HoldoutSession, RunningSession, Session, SessionMode};
use crate::storage::Home;
use serde_json::Value;
use std::io;
use std::panic::{self, AssertUnwindSafe};

/// Obeys standard input to its end, and then saves.
pub fn play(game: AnySession, home: &Home) -> Result<(), Failure> {
    let mut game = game.follow_inn_job(home)?;
    let mut itinerary = Itinerary::default();
    let mut outcome = Ok(());
    for line in Lines::new(io::stdin().lock()) {
        outcome = match line {
            Ok(line) => answer(&mut game, &mut itinerary, &line),
            Err(error) => Err(error.into()),
        };
        match outcome {
            Ok(()) => game = game.follow_inn_job(home)?,
            // The state may be half changed, so it is not saved. The journal has all that came before.
            Err(Failure::Panic(_)) => return outcome,
            Err(_) => break,
        }
    }
    match &mut game {
        AnySession::Adventure(session) => session.save()?,
        AnySession::Holdout(session) => session.save()?,
    }
    outcome
}

/// Obeys a line if it can, and prints the reply.
fn answer(game: &mut AnySession, itinerary: &mut Itinerary, line: &Line) -> Result<(), Failure> {
    match game {
        AnySession::Adventure(session)
            if line.text().is_ok_and(|text| text.eq_ignore_ascii_case("points")) =>
        {
            let mut reply = adventure_reply(session, None);
            reply["points_of_interest"] = adventure::all_points(session.view());
            print(&reply)
        }
        AnySession::Adventure(session) => {
            let refusal = try_line(session, line, |session, text| adventure::obey(session, itinerary, text))?;
            print(&adventure_reply(session, refusal))
        }
        AnySession::Holdout(session) => {
            let refusal = try_line(session, line, obey_in_holdout)?;
            let state = holdout::state(&session.view(), session.key());
            print(&completed(session, state, refusal))
        }
    }
}

pub fn adventure_reply(session: &mut Session, refusal: Option<String>) -> Value {
    let mut state = adventure::state(session.view());
    state["met"] = super::war::met(session);
    completed(session, state, refusal)
}

fn obey_in_holdout(session: &mut HoldoutSession, text: &str) -> Result<(), String> {
    session.order(holdout::parse(text)?).map_err(|refusal| refusal.to_string())
}

/// Does what the words of both modes say, and leaves the rest to `obey`. Returns why the line was refused, if it was.
fn try_line<M: SessionMode>(
    session: &mut Session<M>,
    line: &Line,
    obey: impl FnOnce(&mut Session<M>, &str) -> Result<(), String>,
) -> Result<Option<String>, Failure> {
    let text = match line.text() {
        Ok(text) => text,
        Err(refusal) => return Ok(Some(refusal)),
    };
    match text.to_lowercase().as_str() {
        "state" => Ok(None),
        "save" => Ok(session.save().err().map(|error| error.to_string())),
        _ => match panic::catch_unwind(AssertUnwindSafe(|| obey(session, text))) {
            Ok(outcome) => Ok(outcome.err()),
            Err(cause) => Err(Failure::Panic(session.report_panic(&*cause))),
        },
    }
}

/// Adds the keys of both modes to a mode's own.
fn completed<M: SessionMode>(session: &mut Session<M>, mut reply: Value, refusal: Option<String>) -> Value {
    reply["messages"] = session.take_events().iter().filter_map(M::log_line).map(|(_, text)| text).collect();
    reply["ok"] = refusal.is_none().into();
    reply["error"] = refusal.into();
    reply["turn"] = session.turn().into();
    reply["hash"] = format!("{:016x}", session.hash()).into();
    reply
}
