//! What places are made of: bands, inhabitants, trades, services, and ways of building.

use super::positional::positional;
use super::table::{Fault, Ref, Table, entry};
use super::{Feature, Field, Ground, Rgb, Scatter, Span, SpriteSet, land};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Band {
    Village,
    Town,
    City,
    GreatCity,
}

impl Band {
    pub const ALL: [Band; 4] = [Band::Village, Band::Town, Band::City, Band::GreatCity];

    pub fn name(self) -> &'static str {
        ["village", "town", "city", "great city"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Inhabitants {
    Villagers,
    Beasts,
    Monsters,
    Nobody,
}

impl Inhabitants {
    /// The warning that a fallen place carries.
    pub fn label(self) -> Option<&'static str> {
        [None, Some("wild"), Some("taken"), Some("empty")][self as usize]
    }

    /// Whether enemies live there.
    pub fn is_held(self) -> bool {
        matches!(self, Inhabitants::Beasts | Inhabitants::Monsters)
    }

    pub fn is_fallen(self) -> bool {
        self != Inhabitants::Villagers
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Rung {
    Plain,
    Advanced,
    Expert,
    Arcane,
}

impl Rung {
    pub const ALL: [Rung; 4] = [Rung::Plain, Rung::Advanced, Rung::Expert, Rung::Arcane];

    pub fn prefix(self) -> &'static str {
        ["", "Advanced ", "Expert ", "Arcane "][self as usize]
    }
}

/// `towns.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Towns {
    /// From village to great city.
    pub bands: [BandRules; 4],
    pub falling: Falling,
    /// The scores from which a shop is Advanced, Expert and Arcane.
    pub rung_scores: [f32; 3],
    /// How far luck moves a shop's score either way.
    pub rung_luck: f32,
    /// How far luck moves a trade's appeal either way.
    pub appeal_luck: f32,
    pub home_trades: Vec<Ref<Premises>>,
    pub home_services: Vec<Ref<Premises>>,
    /// The place nearest to home by road always keeps these.
    pub neighbour_trades: Vec<Ref<Premises>>,
    pub yards: Vec<Yard>,
    /// Stands against buildings.
    pub clutter: Scatter,
    /// Stands in the square.
    pub market: Scatter,
    /// Lies about in a fallen place.
    pub decay: Vec<(Inhabitants, Scatter)>,
}

positional! {
    /// Grids across and down.
    #[derive(Clone, Copy)]
    pub struct Footprint {
        pub w: i32,
        pub h: i32,
    }
}

/// How the places of one band are built.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BandRules {
    pub size: Footprint,
    /// Of all places, in percent.
    pub share: f32,
    pub trades: Span,
    /// The chance in percent that one has fallen.
    pub falls: f32,
    pub square: Footprint,
    pub street_width: i32,
    /// How many of the four quarters have a back street.
    pub back_streets: usize,
    pub yards: Span,
    pub dwelling_width: Span,
    /// The chance in percent that a free plot is built on.
    pub crowding: f32,
    pub centrepiece: Ref<Feature>,
}

/// How a place's fate follows its fields: each is a weight.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Falling {
    pub beasts: FieldScore,
    pub monsters: FieldScore,
    pub nobody: FieldScore,
}

/// A score for a block: a constant, plus each field (from 0 to 1) times its weight. Written as a pair.
#[derive(Clone, Deserialize)]
#[serde(from = "Leaning")]
pub struct FieldScore {
    pub constant: f32,
    pub weights: Vec<(Field, f32)>,
}

/// A [`FieldScore`] as it is written. RON lets a file put this name before the pair.
#[derive(Deserialize)]
struct Leaning(f32, Vec<(Field, f32)>);

impl From<Leaning> for FieldScore {
    fn from(Leaning(constant, weights): Leaning) -> FieldScore {
        FieldScore { constant, weights }
    }
}

/// A trade or a service: a building that the hero can enter.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Premises {
    pub id: String,
    pub name: String,
    pub description: String,
    pub business: Business,
    /// The smallest band that can have one. With none, only a settlement can.
    pub from: Option<Band>,
    #[serde(default)]
    pub hiring: bool,
    pub size: Footprint,
    pub sign: Ref<SpriteSet>,
    pub colour: Rgb,
    /// Replaces the roof of the local style.
    pub roof: Option<Ref<SpriteSet>>,
    pub crest: Option<Ref<SpriteSet>>,
    /// One sprite for the whole building, and its lights.
    pub tower: Option<(Ref<SpriteSet>, Ref<SpriteSet>)>,
    /// The back wall, which is repeated across the head of its dialog.
    pub interior: Option<Ref<SpriteSet>>,
    /// The bust of whoever keeps it. With none, its sign is shown.
    pub keeper: Option<Ref<SpriteSet>>,
}
entry!(Premises, "trade or service");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Business {
    /// A place keeps the trades with the most appeal, and above its least number none with no appeal.
    Trade { appeal: FieldScore, rung: Option<RungRules> },
    /// Every place of its band has one, open while the place has people.
    Service(Service),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RungRules {
    pub score: FieldScore,
    pub best: Rung,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Service {
    Magetower {
        fare_a_block: u32,
    },
    Inn {
        bed: u32,
        true_dream: DreamOdds,
        dark_dream: DreamOdds,
        /// The law at which dreams are at their best.
        well_ordered: u8,
    },
    Healer {
        a_hit_point: u32,
        ailments: u32,
        stats: u32,
        levels: u32,
    },
    Magesmith {
        fee: u32,
    },
    Recharger {
        fee: u32,
    },
    ChaosTower {
        fee: u32,
    },
    /// Each offering blesses for so many turns.
    Temple {
        offering: u32,
        turns: u16,
    },
}

positional! {
    /// The chance in percent of one kind of dream.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DreamOdds {
        /// In the least orderly place that has an inn.
        pub least_orderly: f32,
        pub well_ordered: f32,
    }
}

impl Premises {
    pub fn service(&self) -> Option<Service> {
        match self.business {
            Business::Service(service) => Some(service),
            Business::Trade { .. } => None,
        }
    }
}

positional! {
    /// What runs round a yard.
    pub struct Fence {
        /// For its east–west sides, and its north–south ones.
        pub across: Ref<Feature>,
        pub along: Ref<Feature>,
        /// The percentage of it that still stands.
        pub standing: f32,
    }
}

/// A garden, orchard, graveyard or ruin.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Yard {
    pub id: String,
    pub weight: f32,
    /// Every place has one, before any others are chosen.
    #[serde(default)]
    pub always: bool,
    pub width: Span,
    pub height: Span,
    pub ground: Option<Ref<Ground>>,
    pub border: Option<Fence>,
    pub scatter: Scatter,
}

/// How a country builds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub id: String,
    /// From village to great city.
    pub looks: [Look; 4],
    /// Stands on roofs; only the first smokes.
    pub roof_trim: Vec<Ref<SpriteSet>>,
    pub smokes: bool,
    pub greenery: Scatter,
}
entry!(Style, "style");

/// The walls, streets and houses of one band in one style.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// East–west, north–south, and towers.
    pub wall: [Ref<Feature>; 3],
    pub street: Ref<Ground>,
    pub roofs: Vec<Ref<SpriteSet>>,
    pub fronts: Vec<Ref<SpriteSet>>,
}

impl Towns {
    pub(super) fn link(
        &mut self,
        premises: &Table<Premises>,
        grounds: &Table<Ground>,
        features: &Table<Feature>,
    ) -> Result<(), Fault> {
        premises.link(
            self.home_trades.iter_mut().chain(&mut self.home_services).chain(&mut self.neighbour_trades),
        )?;
        for band in &mut self.bands {
            features.link([&mut band.centrepiece])?;
            let Footprint { w, h } = band.size;
            Fault::ensure(
                (48..=136).contains(&w) && (22..=40).contains(&h),
                "size",
                "a place is 48×22 to 136×40",
            )?;
            let fits = (8..=w / 4).contains(&band.square.w) && (7..=h - 15).contains(&band.square.h);
            Fault::ensure(
                fits,
                "square",
                "a square is from 8×7 to a quarter of the width by the height less 15",
            )?;
            Fault::ensure((2..=3).contains(&band.street_width), "street_width", "a street is 2 or 3 wide")?;
            Fault::ensure(band.dwelling_width.min >= 3, "dwelling_width", "a dwelling is at least 3 wide")?;
        }
        for yard in &mut self.yards {
            grounds.link(&mut yard.ground)?;
            features.link(yard.border.iter_mut().flat_map(|Fence { across, along, .. }| [across, along]))?;
            land::link_scatter(&mut yard.scatter, features, &yard.id)?;
        }
        let decay = self.decay.iter_mut().map(|(_, scatter)| scatter);
        for scatter in decay.chain([&mut self.clutter, &mut self.market]) {
            land::link_scatter(scatter, features, "")?;
        }
        Ok(())
    }
}

/// `names.ron`: names for living places, fallen places and heroes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub peopled: Vec<String>,
    pub fallen: Vec<String>,
    pub heroes: Vec<String>,
}
