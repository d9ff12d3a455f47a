//! The open country: the names of its regions, each terrain's rule, and the weather.

use super::checks::checker_for;
use super::defaults::hundred;
use super::table::{Fault, Ref, Table, entry};
use super::{Ambience, Condition, Hazard, ItemKind, Perk, Rgb, Span, Terrain, TileKind};
use serde::Deserialize;

/// `outdoors.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutdoorRules {
    pub fronts: FrontRules,
    /// How far the hero can tell the weather, in grids, and how far ahead, in turns.
    pub horizon: u16,
    pub foresight: u16,
    /// The percentage of blocks in which one grid may have its terrain's forage.
    pub forage: u8,
    /// The first words of regions' names.
    pub region_words: Vec<String>,
}

/// Fronts are discs of weather, which the wind carries over the land.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontRules {
    /// The sky is cut into squares of this many grids, of which this percentage hold a front.
    pub spacing: u16,
    pub chance: u8,
    /// In grids.
    pub radius: Span,
    /// Grids in a hundred turns.
    pub drift: u16,
}

impl OutdoorRules {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        let fits = self.fronts.spacing > 2 * u16::from(self.fronts.radius.max);
        Fault::ensure(fits, "spacing", "the spacing of fronts is more than twice their radius")?;
        Fault::ensure(!self.region_words.is_empty(), "region_words", "regions need a word for their names")
    }
}

/// A kind of weather. Under a front, the first that suits the grid holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub id: String,
    pub name: String,
    /// Said as it begins, and as it ends.
    pub begins: String,
    pub ends: String,
    /// What it does, for the player.
    pub help: String,
    /// Each front draws a number below 100, and these are the fronts that can bring it.
    pub fronts: Span,
    /// The percentage of a front's radius that it fills.
    #[serde(default = "hundred")]
    pub core: u16,
    #[serde(default)]
    pub when: Condition,
    pub colour: Rgb,
    pub look: WeatherLook,
    pub ambience: Option<Ambience>,
    /// Nobody sees the hero from further than this many grids, and the hero sees no further.
    pub sight: u8,
    #[serde(default)]
    pub fire: Burning,
    /// The percentage of its time that a step on open ground takes. Roads are spared.
    #[serde(default = "hundred")]
    pub drag: u16,
    /// The percentage that such a step gains with the wind, and loses against it.
    #[serde(default)]
    pub gale: u8,
    /// The percentage of the usual range at which creatures notice an enemy.
    #[serde(default = "hundred")]
    pub notice: u16,
    /// Everyone has these. Only `Deals` and `Takes` count.
    #[serde(default)]
    pub perks: Vec<Perk>,
    pub lightning: Option<Lightning>,
}
entry!(Weather, "weather");

/// How weather is drawn.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum WeatherLook {
    Drizzle,
    Downpour,
    Flakes,
    Grit,
    Mist,
}

/// What weather does to fire.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Burning {
    /// It does not spread, and soon goes out.
    Doused,
    #[default]
    Usual,
    /// It spreads every turn.
    Fanned,
}

/// A hazard that is laid round someone in the open, as the warning of whatever it leaves.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lightning {
    pub hazard: Ref<Hazard>,
    /// In turns.
    pub every: u16,
}

impl Weather {
    pub(super) fn link(&mut self, hazards: &Table<Hazard>) -> Result<(), Fault> {
        hazards.link(self.lightning.iter_mut().map(|lightning| &mut lightning.hazard))?;
        let check = checker_for(&self.id);
        check(self.sight >= 2, "sight is at least 2")?;
        check(self.gale < 100 && (10..=1000).contains(&self.drag), "gale is below 100, and drag 10 to 1000")?;
        check(self.lightning.as_ref().is_none_or(|it| it.every > 0), "every is at least 1")
    }
}

/// What is particular to one terrain. It never holds in a place or a settlement.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainRule {
    pub id: String,
    pub terrain: Terrain,
    pub name: String,
    pub help: String,
    /// The grids on which it holds.
    pub on: Vec<TileKind>,
    pub effect: TerrainEffect,
    /// What is found here and nowhere else, on the same grids.
    pub forage: Option<Ref<ItemKind>>,
    /// The last words of the names of this terrain's regions.
    pub regions: Vec<String>,
}
entry!(TerrainRule, "terrain's rule");

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum TerrainEffect {
    /// A hero who waits is seen from no more than this many grids.
    Conceals(u8),
    /// Anyone takes this percentage less from an enemy who stands on another kind of grid.
    Shields(u8),
    /// Anyone who is struck is held for this many turns, unless they save, float or swim.
    Mires(u8),
    /// The percentages of the usual range at which anyone is noticed.
    Exposes { by_day: u16, by_night: u16 },
    /// A hero who waits beside a crag, on a clear day, maps what lies within this many blocks.
    Lookout(u8),
    /// A hero who waits beside water finds something, once in each low tide. One begins every twelve hours from the
    /// hour `ebb`, and lasts `hours`.
    Flotsam { ebb: u8, hours: u8 },
    /// A swimming hero who waits is carried this many grids downwind.
    Current(u8),
}
