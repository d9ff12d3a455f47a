//! `outmarch serve`: hosts a town or a lobby with no window, and obeys its standard input.

use super::args::ServeArgs;
use super::script::{Line, lines_in_background};
use super::{Failure, print};
use crate::data::GameData;
use crate::holdout::{Phase, Seat, Terms};
use crate::net::Network;
use crate::storage::Home;
use crate::together::chat::Chat;
use crate::together::{Moment, Plan, Server, Settings, SharedTown};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tracing_subscriber::prelude::*;

static IS_TOLD_TO_STOP: AtomicBool = AtomicBool::new(false);

fn plan(args: &ServeArgs) -> Plan {
    let pace = args.pace.unwrap_or_default();
    let terms = Terms {
        pace,
        forbids_theft: args.no_theft,
        forbids_assault: args.no_assault,
        forbids_late_gate: args.no_late_gate,
    };
    match (args.town, &args.load) {
        (Some(kind), _) => Plan::Town { kind, seed: args.seed, terms },
        (None, Some(id)) => Plan::Load(id.clone()),
        (None, None) => Plan::Lobby(pace),
    }
}

pub fn serve(
    network: &dyn Network,
    home: &Home,
    data: Arc<GameData>,
    args: ServeArgs,
) -> Result<(), Failure> {
    // The network's crates log too much to be of use to a host.
    let only_ours = tracing_subscriber::filter::Targets::new().with_target("outmarch", tracing::Level::INFO);
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    tracing_subscriber::registry().with(log).with(only_ours).init();
    ctrlc::set_handler(|| IS_TOLD_TO_STOP.store(true, Ordering::Relaxed))
        .map_err(|error| Failure::Other(format!("cannot listen for signals: {error}")))?;
    let settings = Settings {
        relay: network.own_relay().cloned(),
        day_seconds: args.day_seconds,
        wait_seconds: args.wait_seconds,
    };
    let mut server = Server::open(network, home, data, plan(&args), settings)?;
    if server.is_lobby() && args.twitch.is_some() {
        return Err(Failure::Usage("a lobby has many towns, and --twitch is for one".into()));
    }
    let mut chat = Chat::new(home);
    chat.set_channel(network, args.twitch);
    print(&json!({ "invite": server.invite().to_string(), "id": server.id() }))?;
    tracing::info!(id = server.id(), "open");

    let lines = lines_in_background();
    let mut chat_state = None;
    while !IS_TOLD_TO_STOP.load(Ordering::Relaxed) {
        let now = Moment::now();
        server.poll(now);
        if !server.is_lobby() {
            chat.listen(now.seconds);
            chat.serve_town(&mut server.towns()[0].session);
        }
        if let Some((channel, state)) = chat.channel().filter(|(_, state)| chat_state.as_ref() != Some(state))
        {
            tracing::info!(%channel, %state, "chat");
            chat_state = Some(state);
        }
        match lines.try_recv() {
            // Whoever was reading the replies may have gone, and the guests have not.
            Ok(Ok(line)) => _ = print(&answer(&mut server, &line, now)),
            _ => Server::pause(server.is_busy()),
        }
    }
    server.save()?;
    tracing::info!("saved and closed");
    Ok(())
}

fn answer(server: &mut Server, line: &Line, now: Moment) -> Value {
    let outcome = line.text().and_then(|text| obey(server, &text.to_lowercase(), now));
    let mut reply = if server.is_lobby() {
        let towns: Value = server.towns().iter().map(describe).collect();
        json!({ "started": false, "day": null, "time": null, "citizens": [], "towns": towns })
    } else {
        describe(&server.towns()[0])
    };
    reply["ok"] = outcome.is_ok().into();
    reply["error"] = outcome.err().into();
    reply
}

/// At a lobby, a command for a town ends with the town's id.
fn obey(server: &mut Server, line: &str, now: Moment) -> Result<(), String> {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["state"] => return Ok(()),
        ["quit"] => {
            IS_TOLD_TO_STOP.store(true, Ordering::Relaxed);
            return server.save().map_err(|error| error.to_string());
        }
        _ => {}
    }
    let id = if server.is_lobby() { words.pop() } else { None };
    let town = server.towns().iter_mut().find(|town| id.is_none_or(|id| id == town.session.key()));
    let town = town.ok_or("At a lobby, end the command with a town's id. `state` lists them.")?;
    match words[..] {
        ["start"] => Ok(town.start(now)?),
        [word @ ("pause" | "resume")] => Ok(town.set_paused(word == "pause")?),
        [word @ ("kick" | "ban"), seat] => {
            let seat = seat.parse().map_err(|_| format!("\"{seat}\" is not a seat's number."))?;
            town.remove(Seat(seat), word == "ban").map_err(|refusal| refusal.to_string())
        }
        _ => Err("The commands are state, start, pause, resume, kick SEAT, ban SEAT and quit.".into()),
    }
}

fn describe(town: &SharedTown) -> Value {
    let state = town.state();
    let citizen = |seat: Seat| {
        let it = &state[seat];
        json!({ "seat": seat, "name": it.name, "alive": it.is_alive(), "controller": it.controller.word() })
    };
    json!({
        "id": town.session.key(), "name": state.town_name(), "started": town.phase() != Phase::Gathering,
        "paused": town.phase() == Phase::Paused, "fallen": state.is_over(), "day": state.day,
        "time": state.time.to_string(), "citizens": state.seats().map(citizen).collect::<Value>(),
    })
}
