//! The part of the state that every citizen knows.

use super::affairs::Affairs;
use super::desert::ZoneNotes;
use super::life::Wish;
use super::stored::OldLogLine;
use super::{Call, DeathCause, Inventory, Office, Seat};
use crate::base::BlockPos;
use crate::data::{
    BuildingEffect, Construction, Factor, Factors, GameData, Id, Ref, SupplyRecipe, Temperament, TimeOfDay,
    TownPlan, TownTrait,
};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// The well, the bank, the works and the forum. All of it is public: every seat's view holds it whole.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Town {
    pub name: String,
    /// The rations in the well.
    pub well: u32,
    pub bank: Inventory,
    pub gate_open: bool,
    /// One for each construction, in the data's order.
    pub sites: Vec<Site>,
    pub officers: ByOffice,
    /// Today's scans from the watchtower.
    pub scans: u8,
    pub souls_washed: u32,
    /// What citizens have reported of the desert.
    #[serde(rename = "chart")]
    pub map: ZoneNotes,
    /// The entries that release 1 saved as sentences. They are older than all of `log`, and give way to it.
    #[serde(rename = "log")]
    pub old_log: Vec<OldLogLine>,
    /// The latest is last.
    pub forum: Vec<Post>,
    /// The day whose night devastated the town.
    pub fell_on: Option<u16>,
    pub last_standing: Option<Seat>,
    /// Who has used the well, the bank and the gate. The latest is last.
    #[serde(rename = "entries", default)]
    pub log: Vec<LogEntry>,
    /// The id of the site that chat last chose.
    #[serde(default)]
    pub acclaimed: Option<String>,
    #[serde(default)]
    pub affairs: Affairs,
}

impl Town {
    pub fn plan<'a>(&self, data: &'a GameData) -> &'a TownPlan {
        self.affairs
            .plan
            .as_ref()
            .and_then(|id| data.holdout.plans.get(id))
            .unwrap_or(&data.holdout.first_plan)
    }

    pub fn town_trait<'a>(&self, data: &'a GameData) -> Option<&'a TownTrait> {
        data.holdout.traits.get(self.affairs.town_trait.as_ref()?)
    }

    /// How long the well lasts so many citizens, with what it gains or loses each night. None if it is not going down.
    pub fn days_of_water(&self, alive: u32, factors: &Factors) -> Option<f32> {
        let daily_use = alive as f32 - f32::from(factors[Factor::Water]);
        (alive > 0 && daily_use > 0.0).then(|| self.well as f32 / daily_use)
    }

    pub fn knows(&self, recipe: &SupplyRecipe) -> bool {
        !recipe.secret || self.affairs.recipes.contains(&recipe.id)
    }

    /// The building that keeps a construction from being built, by being of its branch.
    pub fn rival<'a>(&self, data: &'a GameData, construction: &Construction) -> Option<&'a Construction> {
        let branch = construction.branch.as_ref()?;
        self.buildings(data).find(|it| it.branch.as_ref() == Some(branch) && it.id != construction.id)
    }

    /// To be called whenever a building comes or goes.
    pub(super) fn bar_rivals(&mut self, data: &GameData) {
        for index in 0..self.sites.len() {
            let construction = &data.holdout.constructions[&self.sites[index].kind];
            self.sites[index].is_barred = self.rival(data, construction).is_some();
        }
    }

    /// None only in a view whose host sent too few sites.
    pub fn site(&self, id: Id<Construction>) -> Option<&Site> {
        self.sites.get(id.index())
    }

    /// The constructions that stand.
    pub fn buildings<'a>(&self, data: &'a GameData) -> impl Iterator<Item = &'a Construction> {
        self.sites.iter().filter(|site| site.built).map(|site| &data.holdout.constructions[&site.kind])
    }

    pub fn has(&self, data: &GameData, effect: BuildingEffect) -> bool {
        self.buildings(data).any(|building| building.effect == Some(effect))
    }

    /// Whether a site could be built now, given the materials.
    pub fn is_open(&self, data: &GameData, site: &Site) -> bool {
        let stands = |it: &Ref<Construction>| self.site(it.id()).is_some_and(|site| site.built);
        site.unlocked
            && !site.built
            && !site.is_barred
            && data.holdout.constructions[&site.kind].prerequisite.as_ref().is_none_or(stands)
    }

    /// One day's calls with their posts, latest first. `day` must be today.
    pub fn calls(&self, day: u16) -> impl Iterator<Item = (&Post, &Call)> {
        let posts = self.forum.iter().rev().take_while(move |post| post.day == day);
        posts.filter_map(|post| Some((post, post.call.as_ref()?)))
    }

    /// The action points that converting one scrap takes.
    pub fn convert_cost(&self, data: &GameData, factors: &Factors) -> u8 {
        let usual =
            data.holdout.rules.convert_cost.saturating_sub(self.has(data, BuildingEffect::Sawmill).into());
        // No modifier makes it free.
        factors.added_to(Factor::Converting, usual.into()).clamp(usual.min(1).into(), u8::MAX.into()) as u8
    }
}

/// The town's progress with one construction.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub kind: Ref<Construction>,
    /// Whether its blueprint is known, or it needs none.
    pub unlocked: bool,
    /// The action points put into it.
    pub labour: u16,
    pub built: bool,
    /// The percentage of its defence that is lost until it is repaired.
    pub damage: u8,
    /// The times that the town has voted to upgrade it.
    #[serde(default)]
    pub level: u8,
    /// Whether another of its branch stands.
    #[serde(default)]
    pub is_barred: bool,
}

impl Site {
    /// One on which no work has been done.
    pub(super) fn new(kind: Ref<Construction>, unlocked: bool) -> Site {
        Site { kind, unlocked, labour: 0, built: false, damage: 0, level: 0, is_barred: false }
    }

    /// What it adds to the defence as it stands, before any modifier.
    pub fn defence(&self, data: &GameData) -> u32 {
        let construction = &data.holdout.constructions[&self.kind];
        let upgrades =
            construction.upgrade.as_ref().map_or(0, |it| u32::from(it.defence) * u32::from(self.level));
        let whole = if self.built { u32::from(construction.defence) + upgrades } else { 0 };
        whole * u32::from(100 - self.damage.min(100)) / 100
    }

    pub fn can_be_upgraded(&self, data: &GameData) -> bool {
        self.built
            && data.holdout.constructions[&self.kind]
                .upgrade
                .as_ref()
                .is_some_and(|it| self.level < it.levels)
    }

    /// How many of the points offered would be spent on building or repairing it.
    pub fn points_taken(&self, data: &GameData, offered: u8) -> u8 {
        let wanted = if self.built {
            self.damage.div_ceil(data.holdout.rules.building_damage.repair.get()).into()
        } else {
            data.holdout.constructions[&self.kind].labour.saturating_sub(self.labour)
        };
        u16::from(offered).min(wanted).max(1) as u8
    }
}

/// A seat, or none, for each office.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ByOffice([Option<Seat>; 2]);

impl ByOffice {
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        self.0.into_iter().flatten()
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0.contains(&Some(seat))
    }
}

impl Index<Office> for ByOffice {
    type Output = Option<Seat>;
    fn index(&self, office: Office) -> &Option<Seat> {
        &self.0[office as usize]
    }
}

impl IndexMut<Office> for ByOffice {
    fn index_mut(&mut self, office: Office) -> &mut Option<Seat> {
        &mut self.0[office as usize]
    }
}

/// One line of the town's public log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogEntry {
    pub day: u16,
    pub time: TimeOfDay,
    pub seat: Seat,
    pub action: LoggedAction,
}

/// What the town's log records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LoggedAction {
    DrewRation,
    DrewSecondRation,
    Withdrew { supply: String },
    OpenedGate,
    ShutGate,
}

/// The parts of the town that keep a log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogSection {
    Well,
    Bank,
    Gate,
}

impl LoggedAction {
    pub fn section(&self) -> LogSection {
        match self {
            Self::DrewRation | Self::DrewSecondRation => LogSection::Well,
            Self::Withdrew { .. } => LogSection::Bank,
            Self::OpenedGate | Self::ShutGate => LogSection::Gate,
        }
    }
}

/// A post on the forum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    /// Counts from 1 over the town's whole life.
    pub number: u32,
    /// Its author.
    pub seat: Seat,
    pub day: u16,
    #[serde(rename = "minute")]
    pub time: TimeOfDay,
    /// The sentence of a post that has no `speech`, as release 1 saved it.
    #[serde(default)]
    pub text: String,
    /// What it asks of the town, if anything.
    pub call: Option<Call>,
    /// Where help is wanted.
    pub zone: Option<BlockPos>,
    #[serde(default)]
    pub speech: Option<Speech>,
    /// The number of the post that began its thread, unless it begins one.
    #[serde(default)]
    pub parent: Option<u32>,
}

impl Post {
    /// Whether its author is pinned and asks to be rescued.
    pub fn is_cry_for_help(&self) -> bool {
        self.call == Some(Call::Rescue(self.seat))
    }

    fn remark(&self) -> Option<&Remark> {
        self.speech.as_ref().map(|speech| &speech.remark)
    }

    /// Whether it is in a person's own words.
    pub fn is_written(&self) -> bool {
        matches!(self.remark(), Some(Remark::Writes { .. }))
    }

    /// The number of the post that began its thread, which may be its own.
    pub fn thread(&self) -> u32 {
        self.parent.unwrap_or(self.number)
    }

    /// Its author, and those whom it names.
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        let called = match self.call {
            Some(Call::Rescue(seat) | Call::Accuse(seat)) => Some(seat),
            _ => None,
        };
        [self.seat].into_iter().chain(called).chain(self.remark().and_then(Remark::named_seat))
    }

    pub(super) fn zones(&self) -> impl Iterator<Item = BlockPos> {
        self.zone.into_iter().chain(self.remark().and_then(Remark::zone))
    }
}

/// What a post says, and in whose manner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Speech {
    pub voice: Temperament,
    pub remark: Remark,
}

/// The facts that a post's sentence is made from. Supplies, sites and ruins are named by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    Banked {
        supply: String,
    },
    SawRuin {
        ruin: String,
        zone: BlockPos,
    },
    SawGreatRuin {
        zone: BlockPos,
    },
    SawHorde {
        zombies: u16,
        zone: BlockPos,
    },
    Built {
        site: String,
    },
    Proposes {
        site: String,
    },
    Rationing {
        starts: bool,
        well: u32,
    },
    Answers {
        author: Seat,
        call: Call,
        agrees: bool,
    },
    NeedsHelp {
        zone: BlockPos,
    },
    GoesToRescue(Seat),
    Thanks(Seat),
    Accuses(Seat),
    Mourns {
        seat: Seat,
        cause: DeathCause,
    },
    GateWasOpen,
    DefenceIsShort {
        by: u32,
    },
    SeeksFollowers,
    Follows(Seat),
    /// A person's own words.
    Writes {
        text: String,
    },
    Denounces {
        seat: Seat,
        charge: Charge,
    },
    /// Proposes a site because the well is low.
    FearsDrought {
        site: String,
    },
    Wishes(Wish),
    WasGranted {
        by: Seat,
        wish: Wish,
    },
    /// Knew the founder in the town of this name.
    Remembers {
        town: String,
        is_fondly: bool,
    },
    Grieves(Seat),
    Musters,
    CallsAllHands,
    Argues {
        event: String,
        choice: u8,
    },
}

/// What a citizen is named on the forum for, other than theft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Charge {
    Greed,
    Violence,
    Ghoulishness,
}

impl Remark {
    /// The citizen that it is addressed to or about.
    pub fn named_seat(&self) -> Option<Seat> {
        match *self {
            Self::Answers { author: seat, .. }
            | Self::GoesToRescue(seat)
            | Self::Thanks(seat)
            | Self::Accuses(seat)
            | Self::Mourns { seat, .. }
            | Self::Denounces { seat, .. }
            | Self::WasGranted { by: seat, .. }
            | Self::Grieves(seat)
            | Self::Follows(seat) => Some(seat),
            Self::Remembers { .. } => Some(Seat::FOUNDER),
            _ => None,
        }
    }

    /// The zone that it tells of.
    pub fn zone(&self) -> Option<BlockPos> {
        match *self {
            Self::SawRuin { zone, .. }
            | Self::SawGreatRuin { zone }
            | Self::SawHorde { zone, .. }
            | Self::NeedsHelp { zone } => Some(zone),
            _ => None,
        }
    }
}

/// The record of one attack, which the gazette is written from.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub day: u16,
    pub attack: u32,
    pub defence: u32,
    pub gate_was_open: bool,
    /// The houses that zombies reached, with the most first.
    #[serde(rename = "visits")]
    pub break_ins: Vec<BreakIn>,
    /// The rations that rain added to the well.
    pub rain: u32,
    /// The citizens alive in the morning.
    pub alive: u32,
}

/// The zombies that reached one citizen's house.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "(Seat, u32)", into = "(Seat, u32)")]
pub struct BreakIn {
    pub seat: Seat,
    pub zombies: u32,
}
