//! Set pieces: rooms that pose a decision, each a plan, a legend, and the choices and events of its stages.

use super::checks::checker_for;
use super::defaults::{hundred, one};
use super::table::{Fault, Ref, Table, entry};
use super::{
    CENTREPIECE, Category, Effect, Ego, Feature, Ground, Hazard, ItemKind, Keepsake, Kin, Mutation, Siting,
    Span, Species, Stat, TileKind,
};
use crate::base::{GridPos, Rect};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The stage in which every set piece is found.
pub const FIRST_STAGE: &str = "start";
pub const TALLEST_PLAN: i32 = 11;
pub const WIDEST_PLAN: i32 = 15;
/// The letters that need no legend: wall, floor, door, pillar and lamp, each as its dungeon builds them.
const PLAIN_LETTERS: &str = "#.+O*";

/// A room off a floor's passages, with one door; or, with a `site`, a point of interest in the open.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    pub id: String,
    /// With its article, such as "a bear pit".
    pub name: String,
    /// Said when it is first seen, and shown over its choices.
    pub description: String,
    /// In the open, the danger levels at which it is found.
    #[serde(default)]
    pub depths: Span,
    pub site: Option<Siting>,
    /// With 0 it is only ever a sequel.
    #[serde(default = "hundred")]
    pub commonness: u16,
    /// The id of a set piece that is then on the floor below.
    pub sequel: Option<String>,
    /// Keeps it off a dungeon's last floor, as a sequel does.
    #[serde(default)]
    pub needs_floor_below: bool,
    /// On a floor, its border is wall, with one door.
    pub plan: Vec<String>,
    pub legend: BTreeMap<Letter, Part>,
    pub choices: Vec<PieceChoice>,
    #[serde(default)]
    pub events: Vec<PieceEvent>,
}
entry!(SetPiece, "set piece");

/// One letter of a plan, written as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Letter(pub char);

impl TryFrom<String> for Letter {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Letter).map_err(|_| format!("\"{text}\" is not one letter"))
    }
}

/// What a letter stands for. With no field, it is floor that outcomes can name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub ground: Option<Ref<Ground>>,
    pub feature: Option<Ref<Feature>>,
    /// On show, until an outcome gives them. They need a solid feature.
    pub goods: Option<Prize>,
    /// It stands idle and out of reach, until an outcome releases it with any goods on its grid. It needs a solid
    /// feature, which goes when it does.
    pub creature: Option<Occupant>,
}

/// Goods, which are rolled for the floor's depth.
#[derive(Deserialize)]
pub enum Prize {
    /// One from about this depth, or a fine item if all of those have been made.
    Artifact,
    /// With plusses and an ego, where it can have them.
    Fine(Vec<Category>),
    Common(Vec<Category>),
    Item(Ref<ItemKind>, u8),
    /// So many heaps.
    Gold(u8),
}

/// A creature from so many depths further down. All that share a letter are of one species.
#[derive(Deserialize)]
pub enum Occupant {
    /// One that lives in the dungeon, or in that country.
    Dweller(i8),
    /// A dweller, if there is none of the kin near that level.
    Kin(Kin, i8),
    /// One of the kin, however far below the depth. It is meant to become an ally, who is scaled to the hero.
    Captive(Kin),
    /// That very species, at any depth.
    Named(Ref<Species>),
}

/// What the hero can do on stepping up to a solid part.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceChoice {
    pub label: String,
    /// The letters at which it is offered. Left out, every solid one of the legend.
    #[serde(default)]
    pub at: String,
    #[serde(default = "first_stages")]
    pub stages: Vec<String>,
    /// It is offered once for each such item in the pack, which is then *the pick*.
    pub pick: Option<Pick>,
    #[serde(default)]
    pub costs: Vec<Cost>,
    #[serde(default = "one")]
    pub turns: u8,
    /// Said when it is chosen.
    pub text: Option<String>,
    /// It is no longer offered once there is nothing left for one of these to give or release.
    pub then: Vec<Outcome>,
}

fn first_stages() -> Vec<String> {
    vec![FIRST_STAGE.into()]
}

/// Which of the hero's items a choice can be made with. An artifact never can.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub of: Vec<Category>,
    #[serde(default)]
    pub worn: bool,
    /// The least that its best plus may be.
    #[serde(default)]
    pub plus: u8,
}

/// What a choice takes. It is refused to a hero who cannot pay.
#[derive(Deserialize)]
pub enum Cost {
    /// So many of the depth's heaps.
    Gold(u8),
    /// This percentage of full health. It never kills.
    Health(u8),
    /// Turns of it.
    Food(u16),
    /// Points, for good.
    Stat(Stat, u8),
    Item(Ref<ItemKind>, u8),
    /// One of the pick.
    Pick,
    /// They pass at once, and cannot be spent with an enemy near. Only in the open.
    Hours(u8),
    /// The hero's first ally stays behind for good.
    Ally,
}

/// What happens by itself in a stage. Only turns that the hero spends on the floor count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceEvent {
    pub stage: String,
    pub on: Timing,
    pub text: String,
    pub then: Vec<Outcome>,
}

/// When an event comes.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Timing {
    /// So many turns into the stage.
    After(u16),
    /// No enemy that it released is left. In the open, any but a unique may have fled out of sight instead.
    Cleared,
    /// The hero is outside the room.
    Left,
}

/// Whose side a released creature is on.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Side {
    Foe,
    /// Fights the hero and the hero's foes alike.
    Rival,
    /// Fights for the hero, but does not follow.
    Friend,
    /// Joins the hero.
    Ally,
    /// A foe that runs.
    Thief,
}

/// What a choice or an event does. A string names the grids of each of its letters.
#[derive(Deserialize)]
pub enum Outcome {
    /// The goods go to the hero.
    Give(String),
    /// The goods and idle creatures are gone.
    Lose(String),
    Release(String, Side),
    /// The enemies that it released are gone, with all that they carry.
    Dismiss,
    /// The grids become what another letter stands for. A hero whom that shuts in can always force a way out.
    Turn(String, Letter),
    /// Lays a hazard on the grids.
    Cover(String, Ref<Hazard>),

    /// With no saving throw. Damage grows with depth, as a trap's does.
    Hero(Vec<Effect>),
    /// On everyone in the room.
    Room(Vec<Effect>),
    /// On every enemy on the floor but a unique.
    Floor(Vec<Effect>),
    /// Those enemies lose this percentage of their health.
    Blight(u8),
    /// Those enemies leave.
    Evict,

    /// So many of the depth's heaps.
    Gold(u8),
    Item(Ref<ItemKind>, u8),
    /// It is refused to a hero who has the mutation already.
    Mark(Ref<Mutation>),
    /// A token, a lesson, an oath or a burden. It is refused to a hero who cannot take it.
    Keep(Ref<Keepsake>),

    // These are only for the open.
    /// The nearest point of interest of any of these kinds that is not on the hero's map goes on it.
    Lead(Vec<String>),
    /// So does every point, place and mouth within so many blocks.
    Chart(u8),
    /// The hero hears how the war goes.
    News,
    /// The hero is taken to the nearest living place that they have stood in.
    Carry,
    /// The hero goes down into its cave.
    Enter,

    // These act on the pick.
    /// Adds to its plusses.
    Improve(i8),
    /// Replaces any ego.
    Brand(Ref<Ego>),
    Charge(u8),
    /// So many more of it.
    Copy(u8),
    /// It becomes a fine item of its category, from further down.
    Reforge,
    /// For this percentage of its value.
    Sell(u16),
    Destroy,

    /// The first list with this chance in percent, and otherwise the second.
    Chance(u8, Vec<Outcome>, Vec<Outcome>),
    Stage(String),
    /// Nothing more can be chosen, and nothing more happens.
    End,
}

impl SetPiece {
    /// Its extent, with its top left at `origin`.
    pub fn rect(&self, origin: GridPos) -> Rect {
        Rect::at(origin, self.plan.first().map_or(0, String::len) as i32, self.plan.len() as i32)
    }

    /// Each grid of its plan, with its letter.
    pub fn grids(&self, origin: GridPos) -> impl Iterator<Item = (GridPos, char)> {
        self.rect(origin).grids().zip(self.plan.iter().flat_map(|row| row.chars()))
    }

    pub fn letter_at(&self, origin: GridPos, pos: GridPos) -> Option<char> {
        let row = self.plan.get(usize::try_from(pos.y - origin.y).ok()?)?;
        row.as_bytes().get(usize::try_from(pos.x - origin.x).ok()?).map(|&letter| letter.into())
    }

    /// The grid below the middle of its plan, which in the open is always clear.
    pub fn doorstep(&self, origin: GridPos) -> GridPos {
        let rect = self.rect(origin);
        GridPos::new(rect.centre().x, rect.bottom())
    }

    pub fn door(&self, origin: GridPos) -> GridPos {
        let rect = self.rect(origin);
        let door = self.grids(origin).find(|&(pos, letter)| letter == '+' && rect.on_border(pos));
        door.map_or(origin, |(pos, _)| pos)
    }

    pub fn part(&self, letter: char) -> Option<&Part> {
        self.legend.get(&Letter(letter))
    }

    pub fn events_in<'a>(&'a self, stage: &'a str) -> impl Iterator<Item = &'a PieceEvent> {
        self.events.iter().filter(move |event| event.stage == stage)
    }
}

impl PieceChoice {
    pub fn is_in(&self, stage: &str) -> bool {
        self.stages.iter().any(|it| it == stage)
    }
}

/// The tables that set pieces and troubles name.
pub(super) struct Named<'a> {
    pub grounds: &'a Table<Ground>,
    pub features: &'a Table<Feature>,
    pub items: &'a Table<ItemKind>,
    pub egos: &'a Table<Ego>,
    pub mutations: &'a Table<Mutation>,
    pub keepsakes: &'a Table<Keepsake>,
    pub hazards: &'a Table<Hazard>,
    pub species: &'a Table<Species>,
}

/// Links and checks one set piece.
struct Checker<'a> {
    named: &'a Named<'a>,
    id: String,
    /// The letters that a plan may use.
    letters: String,
    /// Those that stand for lava.
    lava_letters: String,
    /// The stages in which there is a choice or an event.
    stages: Vec<String>,
    is_outdoors: bool,
    has_cave: bool,
    /// The ids of the points of interest.
    points: &'a [String],
}

pub(super) fn link(pieces: &mut Table<SetPiece>, named: &Named) -> Result<(), Fault> {
    let ids_of = |is_outdoors: bool| -> Vec<String> {
        let alike = pieces.all().filter(|(_, piece)| piece.site.is_some() == is_outdoors);
        alike.map(|(_, piece)| piece.id.clone()).collect()
    };
    let ids = ids_of(false);
    let points = ids_of(true);
    pieces.prepare(|piece| {
        let of_choices = piece.choices.iter().flat_map(|choice| choice.stages.clone());
        let mut checker = Checker {
            named,
            id: piece.id.clone(),
            letters: PLAIN_LETTERS.chars().chain(piece.legend.keys().map(|letter| letter.0)).collect(),
            lava_letters: String::new(),
            is_outdoors: piece.site.is_some(),
            has_cave: piece.site.as_ref().is_some_and(|site| !site.caves.is_empty()),
            points: &points,
            stages: of_choices.chain(piece.events.iter().map(|event| event.stage.clone())).collect(),
        };
        let has_sequel = piece.sequel.as_ref().is_none_or(|sequel| ids.contains(sequel));
        checker.ensure(has_sequel, "its sequel is not a set piece")?;
        checker.plan(piece)?;
        for (letter, part) in &mut piece.legend {
            checker.part(letter.0, part)?;
        }
        for choice in &mut piece.choices {
            checker.choice(choice)?;
        }
        for event in &mut piece.events {
            checker.event(event)?;
        }
        checker.ensure(piece.choices.iter().any(|it| it.is_in(FIRST_STAGE)), "it needs a choice at the start")
    })
}

impl Checker<'_> {
    fn ensure(&self, holds: bool, cause: &str) -> Result<(), Fault> {
        checker_for(&self.id)(holds, cause)
    }

    fn known(&self, letters: &str) -> Result<(), Fault> {
        match letters.chars().find(|&letter| !self.letters.contains(letter)) {
            Some(letter) => self.ensure(false, &format!("\"{letter}\" is not in its legend")),
            None => Ok(()),
        }
    }

    fn plan(&self, piece: &SetPiece) -> Result<(), Fault> {
        let origin = GridPos::default();
        let rect = piece.rect(origin);
        let least = if self.is_outdoors { 3 } else { 5 };
        let fits = (least..=WIDEST_PLAN).contains(&rect.w) && (least..=TALLEST_PLAN).contains(&rect.h);
        self.ensure(fits, &format!("a plan is {least}×{least} to {WIDEST_PLAN}×{TALLEST_PLAN}"))?;
        for row in &piece.plan {
            self.ensure(row.is_ascii() && row.len() == rect.w as usize, "rows are ASCII, and of one length")?;
            self.known(row)?;
        }
        if self.is_outdoors {
            let has = |letters: &str| piece.grids(origin).any(|(_, letter)| letters.contains(letter));
            self.ensure(!has("#+O*"), "the letters #+O* mean nothing in the open")?;
            return self.ensure(has(&CENTREPIECE.to_string()), "its plan needs a centrepiece, @");
        }
        let door = piece.door(origin);
        let mut border = piece.grids(origin).filter(|&(pos, _)| rect.on_border(pos));
        let is_walled = border.all(|(pos, letter)| letter == '#' || (letter == '+' && pos == door));
        let is_in_a_side = (1..rect.w - 1).contains(&door.x) || (1..rect.h - 1).contains(&door.y);
        self.ensure(is_walled && is_in_a_side, "its border is wall, with one door that is not in a corner")
    }

    fn part(&mut self, letter: char, part: &mut Part) -> Result<(), Fault> {
        let Named { grounds, features, items, .. } = self.named;
        self.ensure(!PLAIN_LETTERS.contains(letter), "the letters #.+O* cannot be given another meaning")?;
        grounds.link(&mut part.ground)?;
        features.link(&mut part.feature)?;
        if let Some(Prize::Item(kind, _)) = &mut part.goods {
            items.link([kind])?;
        }
        if let Some(Occupant::Named(species)) = &mut part.creature {
            self.named.species.link([species])?;
        }
        let ground = part.ground.as_ref().map_or(TileKind::Open, |ground| grounds[ground].kind);
        let kind = part.feature.as_ref().and_then(|feature| features[feature].kind).unwrap_or(ground);
        if kind == TileKind::Lava {
            self.lava_letters.push(letter);
        }
        let is_a_way = matches!(kind, TileKind::Door | TileKind::WayDown | TileKind::WayUp);
        self.ensure(!is_a_way, "it cannot hold a stair or a building's door")?;
        let is_on_show = part.goods.is_some() || part.creature.is_some();
        self.ensure(
            !is_on_show || kind == TileKind::Fixture,
            "goods and creatures need a feature of kind Fixture",
        )
    }

    fn choice(&self, choice: &mut PieceChoice) -> Result<(), Fault> {
        self.known(&choice.at)?;
        self.ensure((1..=10).contains(&choice.turns), "a choice takes 1 to 10 turns")?;
        for cost in &mut choice.costs {
            match cost {
                Cost::Item(kind, _) => self.named.items.link([kind])?,
                Cost::Pick => self.ensure(choice.pick.is_some(), "it costs a pick, and has none")?,
                Cost::Hours(_) => self.ensure(self.is_outdoors, "hours are spent only in the open")?,
                Cost::Gold(_) | Cost::Health(_) | Cost::Food(_) | Cost::Stat(..) | Cost::Ally => {}
            }
        }
        self.outcomes(&mut choice.then, choice.pick.is_some())
    }

    fn event(&self, event: &mut PieceEvent) -> Result<(), Fault> {
        let moves_on = |outcome: &Outcome| match outcome {
            Outcome::Stage(next) => *next != event.stage,
            outcome => matches!(outcome, Outcome::End),
        };
        match event.on {
            Timing::After(turns) => self.ensure(turns > 0, "an event comes after at least 1 turn")?,
            Timing::Cleared | Timing::Left => {
                self.ensure(
                    event.then.iter().any(moves_on),
                    "an event on Cleared or Left must leave its stage",
                )?;
            }
        }
        self.outcomes(&mut event.then, false)
    }

    fn outcomes(&self, outcomes: &mut [Outcome], has_pick: bool) -> Result<(), Fault> {
        let named = self.named;
        let needs_pick = || self.ensure(has_pick, "an outcome acts on a pick, and there is none");
        for outcome in outcomes {
            let is_misplaced = match outcome {
                Outcome::Lead(_) | Outcome::Chart(_) | Outcome::News | Outcome::Carry => !self.is_outdoors,
                Outcome::Enter => !self.has_cave,
                Outcome::Floor(_) | Outcome::Blight(_) | Outcome::Evict => self.is_outdoors,
                _ => false,
            };
            self.ensure(
                !is_misplaced,
                "an outcome is only for a floor, for the open, or for a site with caves",
            )?;
            match outcome {
                Outcome::Lead(kinds) => {
                    let are_points = kinds.iter().all(|kind| self.points.contains(kind));
                    self.ensure(are_points, "it leads to something that is not a point of interest")?;
                }
                Outcome::Chart(_) | Outcome::News | Outcome::Carry | Outcome::Enter => {}
                Outcome::Give(letters) | Outcome::Lose(letters) | Outcome::Release(letters, _) => {
                    self.known(letters)?;
                }
                Outcome::Turn(letters, Letter(to)) => {
                    self.known(&format!("{letters}{to}"))?;
                    self.ensure(!letters.contains('#'), "its walls cannot be turned")?;
                    self.ensure(!self.lava_letters.contains(*to), "nothing can be turned to lava")?;
                }
                Outcome::Cover(letters, hazard) => {
                    self.known(letters)?;
                    named.hazards.link([hazard])?;
                }
                Outcome::Item(kind, _) => named.items.link([kind])?,
                Outcome::Mark(mutation) => named.mutations.link([mutation])?,
                Outcome::Keep(keepsake) => named.keepsakes.link([keepsake])?,
                Outcome::Brand(ego) => {
                    needs_pick()?;
                    named.egos.link([ego])?;
                }
                Outcome::Improve(_)
                | Outcome::Charge(_)
                | Outcome::Copy(_)
                | Outcome::Reforge
                | Outcome::Sell(_)
                | Outcome::Destroy => needs_pick()?,
                Outcome::Chance(percent, first, second) => {
                    self.ensure((1..=99).contains(percent), "a chance is 1 to 99")?;
                    self.outcomes(first, has_pick)?;
                    self.outcomes(second, has_pick)?;
                }
                Outcome::Stage(stage) => {
                    self.ensure(
                        self.stages.contains(stage),
                        &format!("nothing is in the stage \"{stage}\""),
                    )?;
                }
                Outcome::Blight(percent) => self.ensure(*percent < 100, "a blight is less than 100")?,
                Outcome::Hero(_) | Outcome::Room(_) | Outcome::Floor(_) => {}
                Outcome::Dismiss | Outcome::Evict | Outcome::Gold(_) | Outcome::End => {}
            }
        }
        Ok(())
    }
}
