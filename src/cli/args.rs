//! The command line's grammar. Scripts depend on these names: add, but never rename.

use crate::base::{Rect, Seed};
use crate::data::words::word;
use crate::data::{GeneratorVersion, WORLD_WIDTHS};
use crate::holdout::{Kind, Pace, Profession};
use crate::net::{Channel, ChatServer, Relay};
use crate::platform::Size;
use crate::storage::clean_name;
use crate::together::Invite;
use crate::world::WorldSpec;
use clap::{ArgGroup, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::net::SocketAddr;
use std::path::PathBuf;

const USUAL_WIDTH: i32 = *WORLD_WIDTHS.start();

/// An open-world roguelike. With no command, opens the title menu.
#[derive(Parser)]
#[command(name = "outmarch", version, propagate_version = true)]
pub struct Args {
    /// Keep all stored files in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// Lay the RON files and PNG tiles in this folder over the built-in ones. Repeat it for several mods
    #[arg(long, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// The window's size [default: as it last was, or 1280x720 at the desktop's scale]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    #[command(flatten)]
    pub network: NetworkArgs,
    #[command(subcommand)]
    pub task: Option<Task>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Playing together")]
pub struct NetworkArgs {
    /// Use this socket and no other, for hosting or joining
    #[arg(long, global = true, value_name = "IP:PORT")]
    pub bind: Option<SocketAddr>,
    /// Reach other computers through this iroh relay [default: none]
    #[arg(long, global = true, value_name = "URL")]
    pub relay: Option<Relay>,
    /// Read chat from this server in place of Twitch's
    #[arg(long, global = true, value_name = "irc[s]://HOST:PORT")]
    pub chat_server: Option<ChatServer>,
    /// Trust only the certificates in this PEM file, for that server
    #[arg(long, global = true, value_name = "FILE")]
    pub chat_ca: Option<PathBuf>,
}

impl Args {
    /// This process's arguments. Exits with a message if they are wrong.
    pub fn read() -> Args {
        // Were `--data` a global option, those after the command would replace those before it.
        let command = Args::command();
        let data: Vec<_> = command.get_arguments().filter(|it| it.get_id() == "data").cloned().collect();
        let matches = command.mut_subcommands(|task| task.args(&data)).get_matches();
        let mut args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let Some((_, task)) = matches.subcommand() {
            args.data.extend(task.get_many::<PathBuf>("data").into_iter().flatten().cloned());
        }
        args
    }
}

#[derive(Subcommand)]
pub enum Task {
    /// Go straight into a new game
    New {
        /// A number or any words [default: chance]
        #[arg(long, value_parser = seed, allow_negative_numbers = true)]
        seed: Option<Seed>,
        /// The world's width, from 129 to 513
        #[arg(long, default_value_t = USUAL_WIDTH, value_parser = width)]
        blocks: i32,
        /// The version of the generator that makes the world
        #[arg(long, value_name = "N", default_value_t = GeneratorVersion::NEWEST, value_parser = generator)]
        generator: GeneratorVersion,
        #[command(flatten)]
        hero: HeroArgs,
    },
    /// Print a world as JSON
    World(WorldArgs),
    /// Print a rectangle of a world's grids as text
    Grids {
        #[command(flatten)]
        world: WorldArgs,
        /// In grids, from the top left of the world
        #[arg(long, value_name = "X,Y,W,H", value_parser = rect, allow_hyphen_values = true)]
        rect: Rect,
    },
    /// Print a dungeon's floor as text
    Floor {
        #[command(flatten)]
        world: WorldArgs,
        /// An id from dungeons.ron, such as barrow
        #[arg(long, value_name = "ID")]
        dungeon: String,
        /// One of that dungeon's depths
        #[arg(long, value_name = "D")]
        depth: u8,
    },
    /// Draw a world's whole map
    Map {
        #[command(flatten)]
        world: WorldArgs,
        /// The picture to write
        #[arg(long, value_name = "FILE.png")]
        out: PathBuf,
    },
    /// Play commands from standard input, with a line of JSON in reply to each
    Script(ScriptArgs),
    /// Host a town or a lobby with no window. The first line printed holds the invite
    Serve(ServeArgs),
    /// Join a host with many guests at once, and print how quickly it answers as JSON
    Crowd {
        #[arg(value_parser = invite)]
        invite: Invite,
        #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..=2000))]
        guests: u16,
        /// How long to measure for, once every town has started
        #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
        seconds: f64,
    },
    /// Let the computer play an adventure, and print how it went as JSON
    Bot {
        #[command(flatten)]
        world: WorldArgs,
        /// The hero's class [default: one chosen by the seed]
        #[arg(long)]
        class: Option<String>,
        /// How well it plays
        #[arg(long, value_enum, default_value = "full")]
        skill: crate::bot::Skill,
        /// The path to pick, which also gives the class [default: one chosen by the seed]
        #[arg(long, value_name = "ID")]
        path: Option<String>,
        /// Stop as soon as the keeper of the shallowest dungeon is dead
        #[arg(long)]
        first_keeper: bool,
        /// Stop after this many turns
        #[arg(long, default_value_t = 20_000)]
        turns: u64,
        /// Write its recording to this file
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Commands between the recording's snapshots [default: 400 at first, and more as the game grows]
        #[arg(long, value_name = "N", requires = "record")]
        snapshot_every: Option<std::num::NonZeroUsize>,
    },
    /// Play the campaign with an idle hero, and print what happens as JSON
    CampaignSim {
        #[command(flatten)]
        world: WorldArgs,
        /// From 1 to 1000
        #[arg(long, value_name = "N", default_value_t = 75, value_parser = clap::value_parser!(u16).range(1..=1000))]
        days: u16,
    },
    /// Let the computer play a holdout to its end, and print how it went as JSON
    HoldoutSim {
        /// small, distant or hardcore
        #[arg(long, value_parser = kind)]
        kind: Kind,
        /// A number or any words
        #[arg(long, value_parser = seed, allow_negative_numbers = true)]
        seed: Seed,
        /// The version of the generator that makes the town
        #[arg(long, value_name = "N", default_value_t = GeneratorVersion::NEWEST, value_parser = generator)]
        generator: GeneratorVersion,
        /// How the player's own citizen behaves
        #[arg(long, value_enum, default_value = "passive")]
        player: super::holdout_sim::Player,
    },
    /// Watch a recording, or open a bug report at its moment
    Replay {
        file: PathBuf,
        /// Open no window: play it through, and fail unless it goes as it was recorded
        #[arg(long)]
        verify: bool,
    },
    /// Check the game's data, and print counts as JSON
    CheckData,
    /// Print timings as JSON
    Bench,
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("hosted").required(true).args(["town", "lobby", "load"])))]
pub struct ServeArgs {
    /// Host one new town: small, distant or hardcore
    #[arg(long, value_name = "KIND", value_parser = kind)]
    pub town: Option<Kind>,
    /// A number or any words [default: one that nobody can guess]
    #[arg(long, value_parser = seed, allow_negative_numbers = true, conflicts_with_all = ["lobby", "load"])]
    pub seed: Option<Seed>,
    /// Keep six towns on offer, which start as they fill
    #[arg(long)]
    pub lobby: bool,
    /// Carry on with the town or the lobby that was printed with this id
    #[arg(long, value_name = "ID")]
    pub load: Option<String>,
    /// brisk, or slow for one attack each day at 23:00 [default: brisk]
    #[arg(long, value_parser = pace, conflicts_with = "load")]
    pub pace: Option<Pace>,
    /// The real seconds in a day [default: 600 if brisk]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub day_seconds: Option<f64>,
    /// How long a lobby's town waits to fill [default: 120]
    #[arg(long, value_name = "N", value_parser = seconds, conflicts_with = "town")]
    pub wait_seconds: Option<f64>,
    /// Forbid robbing the living
    #[arg(long, conflicts_with_all = ["lobby", "load"])]
    pub no_theft: bool,
    /// Forbid assault
    #[arg(long, conflicts_with_all = ["lobby", "load"])]
    pub no_assault: bool,
    /// Forbid opening the gate in the last hour
    #[arg(long, conflicts_with_all = ["lobby", "load"])]
    pub no_late_gate: bool,
    /// Let the viewers of this Twitch channel take seats
    #[arg(long, value_name = "CHANNEL", conflicts_with = "lobby")]
    pub twitch: Option<Channel>,
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("in_a_town").args(["holdout", "join"])))]
pub struct ScriptArgs {
    /// Begin a game in this world: a number or any words
    #[arg(long, value_parser = seed, allow_negative_numbers = true, required_unless_present_any = ["load", "join"])]
    pub seed: Option<Seed>,
    /// The world's width, from 129 to 513
    #[arg(long, default_value_t = USUAL_WIDTH, value_parser = width)]
    pub blocks: i32,
    /// The version of the generator that makes the world
    #[arg(long, value_name = "N", default_value_t = GeneratorVersion::NEWEST, value_parser = generator)]
    pub generator: GeneratorVersion,
    #[command(flatten)]
    pub hero: HeroArgs,
    /// Play a holdout instead: small, distant or hardcore
    #[arg(long, value_name = "KIND", value_parser = kind, conflicts_with_all = ["blocks", "class", "people", "wizard"])]
    pub holdout: Option<Kind>,
    /// The citizen's profession in a holdout [default: none]
    #[arg(long, value_parser = profession, requires = "in_a_town")]
    pub profession: Option<Profession>,
    /// Carry on with this hero, or with the holdout whose replies gave this id
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "blocks", "generator", "HeroArgs", "holdout"])]
    pub load: Option<String>,
    /// Take a seat in a town that somebody is hosting
    #[arg(long, value_name = "INVITE", value_parser = invite,
        conflicts_with_all = ["seed", "blocks", "generator", "class", "people", "wizard", "load"])]
    pub join: Option<Invite>,
    /// At a lobby, those who give the same word go to a town together
    #[arg(long, value_name = "WORD", value_parser = clean_name, requires = "join")]
    pub coalition: Option<String>,
}

#[derive(clap::Args)]
pub struct WorldArgs {
    /// A number or any words
    #[arg(long, value_parser = seed, allow_negative_numbers = true)]
    pub seed: Seed,
    /// The world's width, from 129 to 513
    #[arg(long, default_value_t = USUAL_WIDTH, value_parser = width)]
    pub blocks: i32,
    /// The version of the generator that makes the world
    #[arg(long, value_name = "N", default_value_t = GeneratorVersion::NEWEST, value_parser = generator)]
    pub generator: GeneratorVersion,
}

impl WorldArgs {
    pub fn spec(&self) -> WorldSpec {
        WorldSpec { seed: self.seed, blocks: self.blocks, generator: self.generator }
    }
}

#[derive(clap::Args, Default)]
pub struct HeroArgs {
    /// The hero's name, up to 40 characters [default: one not yet in use]
    #[arg(long, value_parser = clean_name)]
    pub name: Option<String>,
    /// The hero's class [default: warrior]
    #[arg(long)]
    pub class: Option<String>,
    /// The hero's people [default: marcher]
    #[arg(long)]
    pub people: Option<String>,
    /// Allow the wizard's commands
    #[arg(long)]
    pub wizard: bool,
}

fn seed(text: &str) -> Result<Seed, std::convert::Infallible> {
    Ok(Seed::from_text(text))
}

/// The one of `all` whose word this is, in any case.
fn among<T: Copy + std::fmt::Debug>(all: &[T], text: &str) -> Option<T> {
    all.iter().copied().find(|it| word(it) == text.to_lowercase())
}

fn kind(text: &str) -> Result<Kind, &'static str> {
    among(&Kind::ALL, text).ok_or("expected small, distant or hardcore")
}

fn pace(text: &str) -> Result<Pace, &'static str> {
    among(&[Pace::Brisk, Pace::Slow], text).ok_or("expected brisk or slow")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.01..=1e7).contains(it))
        .ok_or("expected a number of seconds from 0.01 to 10000000")
}

fn invite(text: &str) -> Result<Invite, String> {
    text.parse::<Invite>().map_err(|error| error.to_string())
}

fn profession(text: &str) -> Result<Profession, String> {
    among(&Profession::ALL, text).ok_or(format!("expected one of {}", Profession::ALL.map(word).join(", ")))
}

fn width(text: &str) -> Result<i32, String> {
    let width = text.parse().ok().filter(|width| WORLD_WIDTHS.contains(width));
    width.ok_or(format!("a world is {} to {} blocks wide", WORLD_WIDTHS.start(), WORLD_WIDTHS.end()))
}

fn generator(text: &str) -> Result<GeneratorVersion, String> {
    let number: u32 =
        text.parse().map_err(|_| format!("expected a number from 1 to {}", GeneratorVersion::NEWEST))?;
    GeneratorVersion::try_from(number).map_err(|error| error.to_string())
}

fn size(text: &str) -> Result<Size, &'static str> {
    match text.split_once(['x', 'X', '×']).map(|(w, h)| (w.parse(), h.parse())) {
        Some((Ok(width), Ok(height))) if (Size { width, height }).is_allowed() => Ok(Size { width, height }),
        _ => Err("expected a size from 320x200 to 16384x16384, such as 1280x720"),
    }
}

fn rect(text: &str) -> Result<Rect, &'static str> {
    match text.split(',').map(|number| number.trim().parse()).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y), Ok(w @ 1..), Ok(h @ 1..)] => Ok(Rect::new(x, y, w, h)),
        _ => Err("expected four whole numbers such as 100,200,80,24, with a width and height of at least 1"),
    }
}
