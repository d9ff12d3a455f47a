//! The command line, and the commands that need no window.

mod args;
mod bench;
mod bot_run;
mod campaign_sim;
mod crowd;
pub(crate) mod holdout_sim;
mod script;
mod serve;
mod survey;
#[cfg(test)]
pub mod tests;
mod verify;

use crate::adventure::{Beginning, Ending, View};
use crate::data::{Entry, GameData, Id, Table};
use crate::holdout::Charter;
use crate::net::{ChatServer, Network, Sockets};
use crate::platform::{self, WindowError};
use crate::session::{self, AnySession, HoldoutSession, Session, SessionError, joining::Applicant};
use crate::storage::{self, Home, NamedPath, StorageError};
use crate::together::{Guest, HostError, Introduction};
use crate::ui::App;
use crate::world::{Progress, World, WorldError, WorldSpec};
use args::{Args, HeroArgs, NetworkArgs, ScriptArgs, Task, WorldArgs};
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

/// Why a command failed, in words for standard error.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// A mistake in the arguments that only the game's data can show.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    /// A panic that was caught, and for which a report has been written.
    #[error("{0}")]
    Panic(String),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(transparent)]
    Bot(#[from] crate::bot::Stuck),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("cannot read the input or write the output: {0}")]
    Stream(#[from] io::Error),
}

impl Failure {
    /// Whether the message names a file from the home.
    fn is_about_home(&self) -> bool {
        match self {
            Failure::Storage(error) | Failure::Session(SessionError::Storage(error)) => error.is_about_home(),
            Failure::Panic(_) => true,
            _ => false,
        }
    }
}

/// Runs the program on this process's arguments.
pub fn run() -> ExitCode {
    let args = Args::read();
    let home = args.home.clone();
    match perform(args) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has had all that it wants, as `head` does.
        Err(Failure::Stream(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "outmarch: {failure}");
            if failure.is_about_home()
                && let Ok(home) = Home::at(home)
            {
                let _ = writeln!(io::stderr(), "The game's folder is {}", home.path().display());
            }
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn perform(Args { home, data: mods, size, network, task }: Args) -> Result<(), Failure> {
    let data = Arc::new(storage::load_data(&mods)?);
    for notice in &data.warnings {
        let _ = writeln!(io::stderr(), "outmarch: {notice}");
    }
    let network = sockets(network)?;
    let new_app = |home: Home| App::new(home, data.clone(), mods, network.clone());
    let generate = |world: WorldArgs| make_world(&data, world.spec());
    let Some(task) = task else {
        return platform::run(size, new_app(Home::at(home)?), |_| Ok(()));
    };
    match task {
        Task::New { seed, blocks, generator, hero } => {
            let home = Home::at(home)?;
            let spec = WorldSpec { seed: seed.unwrap_or_else(session::fresh_seed), blocks, generator };
            let beginning = beginning(&home, &data, spec, hero)?;
            // The hero is stored only once there is a window to play in.
            platform::run(size, new_app(home.clone()), move |app| {
                app.play(begin_adventure(&home, &data, &beginning)?);
                Ok(())
            })
        }
        Task::World(world) => print(&survey::world(&generate(world)?)),
        Task::Grids { world, rect } => survey::grids(&generate(world)?, rect),
        Task::Floor { world, dungeon, depth } => {
            let dungeon = entry_named(&data.for_generator(world.generator).dungeons, Some(dungeon))?;
            survey::floor(&generate(world)?, dungeon, depth)
        }
        Task::Map { world, out } => survey::map(&generate(world)?, &out),
        Task::Script(ScriptArgs { join: Some(mut invite), hero, profession, coalition, .. }) => {
            let home = Home::at(home)?;
            // An invite is not enough to make a script or a crowd contact a third party.
            invite.address.relay = network.own_relay().cloned();
            let name = hero.name.unwrap_or_else(|| session::unused_name(&home, &data, session::fresh_seed()));
            let identity = (home.clone(), home.player_key()?);
            let introduction =
                Introduction { name, profession, coalition, days_as_hero: home.profile().days_as_hero() };
            script::play_as_guest(Guest::new(network.clone(), identity, data, invite, introduction))
        }
        Task::Serve(args) => serve::serve(&*network, &Home::at(home)?, data, args),
        Task::Crowd { mut invite, guests, seconds } => {
            invite.address.relay = network.own_relay().cloned();
            print(&crowd::measure(network.clone(), &data, &invite, guests, seconds)?)
        }
        Task::Script(args) => {
            let home = Home::at(home)?;
            script::play(game_for_script(&home, data, args)?, &home)
        }
        Task::Replay { file, verify: true } => print(&verify::verify(data, &file)?),
        Task::Replay { file, verify: false } => {
            let mut app = new_app(Home::at(home)?);
            app.watch(NamedPath::by_file_name(&file))?;
            platform::run(size, app, |_| Ok(()))
        }
        Task::Bot { world, class, skill, path, first_keeper, turns, record, snapshot_every } => {
            let class = class.map(|class| entry_named(&data.classes, Some(class))).transpose()?;
            let path = path.map(|path| bot_run::path_named(&data, &path, class)).transpose()?;
            let style = crate::bot::Style { skill, path: path.map(|(path, _)| path) };
            let class = path.map(|(_, class)| class).or(class);
            let limit = bot_run::Limit { turns, stops_at_first_keeper: first_keeper };
            print(&bot_run::report(generate(world)?, class, style, limit, record.as_deref(), snapshot_every)?)
        }
        Task::HoldoutSim { kind, seed, generator, player } => {
            print(&holdout_sim::report(data, Charter { generator, ..Charter::usual(kind, seed) }, player))
        }
        Task::CampaignSim { world, days } => print(&campaign_sim::report(&generate(world)?, days)),
        Task::CheckData => print(&survey::counts(&data)),
        Task::Bench => print(&bench::measure(&data)?),
    }
}

/// It opens nothing until it is used.
fn sockets(
    NetworkArgs { bind, relay, chat_server, chat_ca }: NetworkArgs,
) -> Result<Arc<dyn Network>, Failure> {
    let mut chat_server = chat_server.unwrap_or_else(ChatServer::twitch);
    if let Some(file) = chat_ca {
        chat_server = chat_server.trusting(&file).map_err(Failure::Usage)?;
    }
    Ok(Arc::new(Sockets::new(bind, relay, chat_server)))
}

/// Opens or begins the game that `outmarch script` is to play.
fn game_for_script(home: &Home, data: Arc<GameData>, args: ScriptArgs) -> Result<AnySession, Failure> {
    let ScriptArgs { seed, blocks, generator, hero, holdout, profession, load, .. } = args;
    if let Some(name) = load {
        if home.host_record(&name)?.is_some() {
            return Err(Failure::Usage(format!("{name} is shared: open it with serve --load, and join it")));
        }
        return Ok(if home.has::<crate::holdout::Game>(&name) {
            AnySession::Holdout(HoldoutSession::open(home, data, &name)?.into())
        } else {
            AnySession::Adventure(Session::open(home, data, &name)?.into())
        });
    }
    let seed = seed.unwrap_or_else(session::fresh_seed);
    if let Some(kind) = holdout {
        let name = hero.name.unwrap_or_else(|| session::unused_name(home, &data, seed));
        let applicant = Applicant { name, profession, friends: Vec::new() };
        let arrival = applicant.arrival(home, Charter { generator, ..Charter::usual(kind, seed) });
        return Ok(AnySession::Holdout(HoldoutSession::join(home, data, &arrival)?.into()));
    }
    let beginning = beginning(home, &data, WorldSpec { seed, blocks, generator }, hero)?;
    begin_adventure(home, &data, &beginning)
}

fn begin_adventure(home: &Home, data: &Arc<GameData>, beginning: &Beginning) -> Result<AnySession, Failure> {
    let world = make_world(data, beginning.world)?;
    Ok(AnySession::Adventure(Session::begin_in(home, world, beginning)?.into()))
}

/// Generates a world, with progress on standard error if it is a wide one.
fn make_world(data: &Arc<GameData>, spec: WorldSpec) -> Result<World, WorldError> {
    World::generate_with_progress(data.clone(), spec, &mut |Progress { percent, doing }| {
        if spec.is_wide() {
            let _ = writeln!(io::stderr(), "{percent:2}% {doing}");
        }
    })
}

/// The entry that an argument names, or with none the first.
fn entry_named<T: Entry>(table: &Table<T>, wanted: Option<String>) -> Result<Id<T>, Failure> {
    let wanted = wanted.map(|name| name.to_lowercase());
    let found = table.iter().find(|(_, entry)| wanted.as_ref().is_none_or(|wanted| wanted == entry.id()));
    found.map(|(id, _)| id).ok_or_else(|| {
        let all: Vec<&str> = table.iter().map(|(_, entry)| entry.id()).collect();
        Failure::Usage(format!(
            "there is no {} called {}; choose from {}",
            T::KIND,
            wanted.unwrap_or_default(),
            all.join(", ")
        ))
    })
}

fn beginning(home: &Home, data: &GameData, world: WorldSpec, hero: HeroArgs) -> Result<Beginning, Failure> {
    let class = entry_named(&data.classes, hero.class)?;
    let people = entry_named(&data.peoples, hero.people)?;
    let name = hero.name.unwrap_or_else(|| session::unused_name(home, data, world.seed));
    Ok(Beginning { world, name, class, people, wizard: hero.wizard })
}

/// Prints one line of JSON on standard output.
fn print(value: &serde_json::Value) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{value}\n").as_bytes())?;
    Ok(out.flush()?)
}

/// The word that scripts know a game's state by.
fn outcome(view: View) -> &'static str {
    match view.ending() {
        None => "alive",
        Some(Ending::Killed(_)) => "dead",
        Some(Ending::Won) => "won",
    }
}
