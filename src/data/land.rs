//! What the land is made of: grounds, the features that stand on them, and countries.

use super::table::{Fault, Ref, Table, entry};
use super::{Span, SpriteSet, Style};
use serde::{Deserialize, Serialize};

/// A colour, written `"5f9e4a"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        match u32::from_str_radix(&text, 16).map(u32::to_be_bytes) {
            Ok([_, r, g, b]) if text.len() == 6 => Ok(Rgb([r, g, b])),
            _ => Err(format!("\"{text}\" is not a colour such as \"5f9e4a\"")),
        }
    }
}

/// All that the rules need to know about a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum TileKind {
    #[default]
    Open,
    Road,
    Tree,
    Slow,
    Shallows,
    Deep,
    Lava,
    /// Natural and solid.
    Rock,
    /// Natural and solid, but low enough to see over.
    Boulder,
    Wall,
    /// Built and solid, but low enough to see over.
    Fixture,
    Gate,
    Door,
    WayDown,
    WayUp,
}

impl TileKind {
    pub fn symbol(self) -> char {
        match self {
            Self::Open => '.',
            Self::Road => '=',
            Self::Tree => 'T',
            Self::Slow => ',',
            Self::Shallows => '-',
            Self::Deep => '~',
            Self::Lava => '!',
            Self::Rock | Self::Boulder => '^',
            Self::Wall | Self::Fixture => '#',
            Self::Gate => 'G',
            Self::Door => '+',
            Self::WayDown => '>',
            Self::WayUp => '<',
        }
    }

    /// A gate blocks sight only while it is shut.
    #[inline]
    pub fn blocks_sight(self) -> bool {
        // `matches!` compiles to a branch, which is mispredicted at each scattered tree.
        let bit = |kind: Self| 1 << kind as u32;
        bit(self) & (bit(Self::Tree) | bit(Self::Rock) | bit(Self::Wall) | bit(Self::Gate) | bit(Self::Door))
            != 0_u32
    }

    pub fn can_be_stood_on(self) -> bool {
        !matches!(self, Self::Lava | Self::Rock | Self::Boulder | Self::Wall | Self::Fixture | Self::Door)
    }

    /// Whether it can be stood on without swimming.
    pub fn is_firm(self) -> bool {
        self.can_be_stood_on() && self != Self::Deep
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Shallows | Self::Deep)
    }

    pub fn is_slow(self) -> bool {
        matches!(self, Self::Slow | Self::Shallows | Self::Deep)
    }
}

/// What a grid is floored with. Grounds later in the table are drawn over earlier ones where they meet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub kind: TileKind,
    pub sprite: Ref<SpriteSet>,
    pub colour: Rgb,
    #[serde(default)]
    pub edge: Edge,
    /// How many grids it lights.
    #[serde(default)]
    pub light: u8,
}
entry!(Ground, "ground");

/// How a ground meets the one beneath it.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Edge {
    /// Crumbles into it.
    #[default]
    Frayed,
    /// Has a thin line of this colour.
    Rim(Rgb),
    /// Laps against it, with a line of this colour.
    Foam(Rgb),
}

/// Something that stands or lies on the ground, such as a tree or a wall.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub id: String,
    pub name: String,
    /// Without one, the ground decides.
    pub kind: Option<TileKind>,
    pub sprite: Option<Ref<SpriteSet>>,
    /// Replaces a gate's sprite while it is open.
    pub open: Option<Ref<SpriteSet>>,
    /// Replaces masonry's sprite where more wall hides its face.
    pub top: Option<Ref<SpriteSet>>,
    /// Laid over the sprite after dark.
    pub glow: Option<Ref<SpriteSet>>,
    #[serde(default)]
    pub stance: Stance,
    /// How many grids it lights.
    #[serde(default)]
    pub light: u8,
    /// On the map.
    pub colour: Option<Rgb>,
}
entry!(Feature, "feature");

/// How a feature's sprite is drawn on its grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Stance {
    /// Upright with a shadow, nudged and mirrored at random.
    #[default]
    Wild,
    /// As `Wild`, with no shadow and beneath all that stands.
    Low,
    /// Upright with a shadow, square on its grid.
    Placed,
    /// As `Placed`, with its family as frames.
    Moving,
    /// Square on its grid, beneath all that stands.
    Flat,
    /// Part of an east–west wall.
    Across,
    /// As `Across`, mirrored.
    AcrossMirrored,
    /// The top of a north–south wall.
    Along,
    BridgeAcross,
    BridgeAlong,
    /// A dungeon wall that fills its grid.
    Masonry,
}

/// The broad class of a block, which its country refines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terrain {
    Ocean,
    Shore,
    Grassland,
    Forest,
    Swamp,
    Wasteland,
    Mountains,
}

impl Terrain {
    pub const ALL: [Terrain; 7] = [
        Self::Ocean,
        Self::Shore,
        Self::Grassland,
        Self::Forest,
        Self::Swamp,
        Self::Wasteland,
        Self::Mountains,
    ];

    pub fn symbol(self) -> char {
        ['o', 's', 'g', 'f', 'w', 'x', 'm'][self as usize]
    }
}

/// The smooth values that every block has, each as the share of the land that has less.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Field {
    Height,
    Warmth,
    Rain,
    Magic,
    Population,
    Law,
}

/// Holds where every field named is within its span of percentages.
pub type Condition = Vec<(Field, Span)>;

/// A biome. A block is the first country of its terrain whose condition holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Country {
    pub id: String,
    pub name: String,
    pub terrain: Terrain,
    #[serde(default)]
    pub when: Condition,
    /// On the map.
    pub colour: Rgb,
    /// The plain ground, and what is left when land is cleared.
    pub turf: Ref<Ground>,
    /// Beside water. For a sea, its shallows.
    pub bank: Ref<Ground>,
    pub style: Ref<Style>,
    /// Creatures to a hundred blocks, by day.
    pub life: u8,
    /// A grid is in the first zone that holds, or else on bare turf.
    pub zones: Vec<Zone>,
}
entry!(Country, "country");

/// The patches of a country that have one ground and one mix of features.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// Percentages of a noise with patches about twelve grids across, in steps of five.
    #[serde(default)]
    pub broad: Span,
    /// The same for patches about four grids across.
    #[serde(default)]
    pub fine: Span,
    pub ground: Option<Ref<Ground>>,
    #[serde(default)]
    pub scatter: Scatter,
}

/// Features, each with the percentage of grids that it takes.
pub type Scatter = Vec<(Ref<Feature>, f32)>;

pub(super) fn link_scatter(
    scatter: &mut Scatter,
    features: &Table<Feature>,
    owner: &str,
) -> Result<(), Fault> {
    let total: f32 = scatter.iter().map(|(_, share)| share).sum();
    Fault::ensure(
        total <= 100.01,
        &format!("\"{owner}\""),
        format!("a scatter covers {total}% of its ground"),
    )?;
    features.link(scatter.iter_mut().map(|(feature, _)| feature))
}
