//! The tale, and the words in which people speak of what has happened.

use super::checks::checker_for;
use super::table::{Fault, Ref, Table, entry};
use super::{Dungeon, SpriteSet};
use crate::base::{GridPos, along_curve, hash_at};
use serde::Deserialize;

/// A passage is read at a glance, so it has at most this many lines.
const MOST_LINES: usize = 4;
const LONGEST_LINE: usize = 240;
const MOST_NOTICES: u8 = 6;

/// `tale.ron`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tale {
    /// Their titles.
    pub acts: Vec<String>,
    /// The name of the reeve at home.
    pub reeve: String,
    /// By the hero's level, the depth or danger that the next step keeps to.
    pub suited_depth: Vec<(f32, f32)>,
    /// How many an inn posts in a day, besides its job.
    pub notices_at_an_inn: u8,
    /// The percentage of its gold that a notice still pays when it gives gear or a favour.
    pub gold_beside_goods: u8,
    pub given_names: Vec<String>,
    pub surnames: Vec<String>,
    pub sayings: Vec<Saying>,
    pub fates: Vec<FateLines>,
}

/// What people may say of one kind of happening. `{place}` is where it was, and `{name}` whom it concerns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saying {
    pub about: Subject,
    /// It is said in the place where it happened, and nowhere else.
    #[serde(default)]
    pub here: bool,
    pub lines: Vec<String>,
}

/// A kind of happening.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Subject {
    /// Small talk.
    Nothing,
    /// What a shopkeeper says in a fallen place.
    Ruin,
    KeeperSlain,
    PlaceWon,
    AllyDied,
    SiegeBegan,
    SiegeLifted,
    PlaceFell,
    CaravanLost,
    CaravanArrived,
    WarbandMustered,
    CaptainSlain,
}

/// What the epilogue may say of one fate, with `{hero}`, `{place}`, `{day}` and an ally's `{name}`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FateLines {
    pub of: Afterwards,
    /// Left out, it suits a game that was won or lost.
    pub won: Option<bool>,
    pub lines: Vec<String>,
}

/// What became of a place, an ally or the hero.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Afterwards {
    Home,
    Untouched,
    Held,
    Relieved,
    Besieged,
    Lost,
    WonBack,
    NeverWon,
    AllyStayed,
    AllyDied,
    AllyUnpaid,
    AllyDismissed,
    AllyLeftBehind,
    Hero,
}

/// A few lines of the tale. In `from` and `lines`, `{hero}` and `{home}` are names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    pub id: String,
    /// From 1.
    pub act: u8,
    pub when: Prompt,
    pub title: String,
    /// Who says it, or what it is written on.
    pub from: String,
    /// Left out, a letter.
    pub portrait: Option<Ref<SpriteSet>>,
    pub lines: Vec<String>,
}
entry!(Passage, "passage");

/// What has a passage told.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Prompt {
    Start,
    /// A game from before there was a tale goes on.
    Joining,
    /// While its keeper lives.
    Enters(Ref<Dungeon>),
    /// Its keeper.
    Slays(Ref<Dungeon>),
    Depth(u8),
    /// Each of these tells one passage, of an act that has begun.
    Captain,
    PlaceWon,
    PlaceLost,
}

/// The text with each `{blank}` replaced.
pub fn filled(text: &str, blanks: &[(&str, &str)]) -> String {
    let mut parts = text.split('{');
    let mut result = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let (blank, rest) = part.split_once('}').unwrap_or(("", part));
        result.extend(blanks.iter().find(|(name, _)| *name == blank).map(|(_, value)| *value));
        result += rest;
    }
    result
}

/// Checks that each line is short, and has only these blanks.
pub(super) fn check_lines<'a>(
    lines: impl IntoIterator<Item = &'a String>,
    blanks: &[&str],
) -> Result<(), Fault> {
    for line in lines {
        let near = line.split(['"', '\\']).next().unwrap_or_default();
        let cause = format!("a line has at most {LONGEST_LINE} characters");
        Fault::ensure(line.chars().count() <= LONGEST_LINE, near, cause)?;
        let is_known = |part: &str| part.split_once('}').is_some_and(|(blank, _)| blanks.contains(&blank));
        if !line.split('{').skip(1).all(is_known) {
            let names: Vec<String> = blanks.iter().map(|blank| format!("{{{blank}}}")).collect();
            return Fault::ensure(false, near, format!("the blanks here are: {}", names.join(" ")));
        }
    }
    Ok(())
}

impl Tale {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        let curve = &self.suited_depth;
        let rises = !curve.is_empty() && curve.is_sorted_by(|a, b| a.0 < b.0);
        Fault::ensure(rises, "suited_depth", "its levels must rise")?;
        let cause = format!("an inn has at most {MOST_NOTICES} notices");
        Fault::ensure(self.notices_at_an_inn <= MOST_NOTICES, "notices_at_an_inn", cause)?;
        let lists = [("acts", &self.acts), ("given_names", &self.given_names), ("surnames", &self.surnames)];
        for (field, list) in lists {
            Fault::ensure(!list.is_empty(), field, format!("`{field}` cannot be empty"))?;
        }
        check_lines(self.sayings.iter().flat_map(|it| &it.lines), &["place", "name"])?;
        check_lines(self.fates.iter().flat_map(|it| &it.lines), &["hero", "place", "name", "day"])
    }

    pub fn depth_for(&self, level: u8) -> u8 {
        along_curve(&self.suited_depth, level.into()) as u8
    }

    /// The name of whoever belongs to a grid, such as a shop's door.
    pub fn name_at(&self, pos: GridPos) -> String {
        let part = |salt, names: &[String]| {
            let index = (hash_at(salt, pos) % names.len().max(1) as u64) as usize;
            names.get(index).cloned().unwrap_or_default()
        };
        format!("{} {}", part(1, &self.given_names), part(2, &self.surnames))
    }
}

impl Passage {
    pub(super) fn link(
        &mut self,
        tale: &Tale,
        dungeons: &Table<Dungeon>,
        sprites: &Table<SpriteSet>,
    ) -> Result<(), Fault> {
        let check = checker_for(&self.id);
        check((1..=tale.acts.len()).contains(&self.act.into()), "there is no such act")?;
        check((1..=MOST_LINES).contains(&self.lines.len()), &format!("it has 1 to {MOST_LINES} lines"))?;
        check_lines(self.lines.iter().chain([&self.from]), &["hero", "home"])?;
        if let Prompt::Enters(dungeon) | Prompt::Slays(dungeon) = &mut self.when {
            dungeons.link([dungeon])?;
        }
        sprites.link(&mut self.portrait)
    }
}
