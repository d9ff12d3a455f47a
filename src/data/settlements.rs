//! How the rilmani's settlements are laid out, and what their rooms hold.

use super::positional::positional;
use super::table::{Fault, Ref, Table, entry};
use super::{Country, Feature, GameData, Ground, Premises, Scatter, Span, Species, Terrain, TileKind, land};
use serde::{Deserialize, Serialize};

/// The grids between a village's shacks and each end room, and the width of its street.
pub const VILLAGE_GAP: i32 = 2;

positional! {
    /// Grids across and down.
    #[derive(Clone, Copy)]
    pub struct GridSize {
        pub w: u8,
        pub h: u8,
    }
}

impl GridSize {
    pub fn in_grids(self) -> (i32, i32) {
        (self.w.into(), self.h.into())
    }
}

positional! {
    /// The least and most grids across and down.
    #[derive(Clone, Copy)]
    pub struct SizeRange {
        pub w: Span,
        pub h: Span,
    }
}

/// `settlements.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settlements {
    pub least_danger: u8,
    pub spacing: u8,
    pub shunned: Vec<Ref<Country>>,
    /// The most ground that one may take, walls included.
    pub plot: GridSize,
    pub homesteads: Homesteads,
    pub towers: Towers,
    pub villages: Villages,
    pub open_door: Ref<Feature>,
    /// A room with this door is locked.
    pub lock: Ref<Feature>,
    /// The goods of an ordinary room, each with its weight.
    pub household: Vec<(Goods, f32)>,
    pub rooms: Table<RoomKind>,
}

/// Clusters of single rooms among trees.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Homesteads {
    /// In the default world.
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub rooms: Span,
    pub room: Ref<RoomKind>,
    /// Each room with its walls takes the place of a stand of this size, of which this percentage is trees.
    pub stand: GridSize,
    pub trees: u8,
}

/// Lone rooms with a turret at each corner.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Towers {
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub room: Ref<RoomKind>,
    pub size: SizeRange,
    pub turret: Ref<Feature>,
}

/// Two rows of shacks along a street, with a larger room at each end.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Villages {
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub shack: Ref<RoomKind>,
    pub shack_size: GridSize,
    /// In each of the two rows.
    pub shacks: Span,
    /// Each end of the street has one, all equally likely.
    pub ends: Vec<Ref<RoomKind>>,
    pub end_size: SizeRange,
    pub street: Ref<Ground>,
    pub lamp: Ref<Feature>,
}

/// A kind of thing that lies in a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Goods {
    Weapon,
    Armour,
    Tool,
    Chest,
    Gold,
}

/// How many of a room's grids have something on them.
#[derive(Clone, Copy, Default, Deserialize)]
pub enum Amount {
    #[default]
    Nothing,
    /// On each grid with this chance.
    Squares(f32),
    Between(Span),
}

/// A kind of room: what it is built of, and who and what is in it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomKind {
    pub id: String,
    pub wall: Ref<Feature>,
    pub floor: Ref<Ground>,
    pub door: Ref<Feature>,
    #[serde(default)]
    pub litter: Scatter,
    /// Stands against the wall that faces the door.
    pub fixture: Option<Ref<Feature>>,
    /// One of these is done at the fixture, while the room's first dweller lives and is not angry.
    #[serde(default)]
    pub business: Vec<Ref<Premises>>,
    #[serde(default)]
    pub folk: Amount,
    /// Each with its weight.
    #[serde(default)]
    pub dwellers: Vec<(Ref<Species>, f32)>,
    /// Is at the fixture, for a hero of this level or more.
    pub ruler: Option<(u8, Ref<Species>)>,
    #[serde(default)]
    pub goods: Amount,
    /// Instead of household goods.
    pub only: Option<Goods>,
    /// The chance of one.
    #[serde(default)]
    pub chest: f32,
}
entry!(RoomKind, "room");

impl Settlements {
    pub(super) fn link(
        &mut self,
        countries: &Table<Country>,
        grounds: &Table<Ground>,
        features: &Table<Feature>,
        premises: &Table<Premises>,
        species: &Table<Species>,
    ) -> Result<(), Fault> {
        countries.link(&mut self.shunned)?;
        grounds.link([&mut self.villages.street])?;
        features.link([
            &mut self.open_door,
            &mut self.lock,
            &mut self.towers.turret,
            &mut self.villages.lamp,
        ])?;
        self.rooms.prepare(|room| {
            grounds.link([&mut room.floor])?;
            features.link([&mut room.wall, &mut room.door].into_iter().chain(&mut room.fixture))?;
            premises.link(&mut room.business)?;
            species.link(room.dwellers.iter_mut().map(|(dweller, _)| dweller))?;
            species.link(room.ruler.iter_mut().map(|(_, ruler)| ruler))?;
            land::link_scatter(&mut room.litter, features, &room.id)?;
            room.check(grounds, features)
        })?;
        self.rooms.link(
            [&mut self.homesteads.room, &mut self.towers.room, &mut self.villages.shack]
                .into_iter()
                .chain(&mut self.villages.ends),
        )?;
        let is_open = features[&self.open_door].kind == Some(TileKind::Open)
            && grounds[&self.villages.street].kind.can_be_stood_on();
        Fault::ensure(
            is_open,
            "open_door",
            "settlements cannot be entered: open doors and streets must be walkable",
        )?;
        self.check_sizes()
    }

    fn check_sizes(&self) -> Result<(), Fault> {
        let (plot_w, plot_h) = self.plot.in_grids();
        let check = |name: &str, narrowest_room: i32, fits: bool| {
            let near = format!("{name}:");
            let cause =
                format!("the layout of {name} cannot be entered: a room is at least 2 grids each way");
            Fault::ensure(narrowest_room >= 2, &near, cause)?;
            Fault::ensure(
                fits,
                &near,
                format!("the layout of {name} does not fit its plot of {plot_w}×{plot_h}"),
            )
        };

        let (stand_w, stand_h) = self.homesteads.stand.in_grids();
        let (least_rooms, most_rooms) = self.homesteads.rooms.ends();
        let stands = (plot_w + 1) / (stand_w + 1) * ((plot_h + 1) / (stand_h + 1));
        check("homesteads", stand_w.min(stand_h) - 2, least_rooms > 0 && most_rooms <= stands)?;

        let (least_w, most_w) = self.towers.size.w.ends();
        let (least_h, most_h) = self.towers.size.h.ends();
        check("towers", least_w.min(least_h), most_w + 2 <= plot_w && most_h + 2 <= plot_h)?;

        let (shack_w, shack_h) = self.villages.shack_size.in_grids();
        let (least_shacks, most_shacks) = self.villages.shacks.ends();
        let (least_w, most_w) = self.villages.end_size.w.ends();
        let (least_h, most_h) = self.villages.end_size.h.ends();
        let width = (shack_w + 1) * most_shacks + 1 + 2 * (VILLAGE_GAP + most_w + 2);
        let height = (2 * (shack_h + 2) + VILLAGE_GAP).max(most_h + 2);
        let fits = least_shacks > 0 && !self.villages.ends.is_empty() && width <= plot_w && height <= plot_h;
        check("villages", shack_w.min(shack_h).min(least_w).min(least_h), fits)
    }
}

impl RoomKind {
    fn check(&self, grounds: &Table<Ground>, features: &Table<Feature>) -> Result<(), Fault> {
        let check = |holds, cause: &str| {
            Fault::ensure(holds, &format!("\"{}\"", self.id), format!("the room {} {cause}", self.id))
        };
        let underfoot = grounds[&self.floor].kind.is_firm()
            && self.litter.iter().all(|(it, _)| features[it].kind.is_none_or(TileKind::is_firm));
        let has_counter = self.fixture.as_ref().is_some_and(|it| features[it].kind == Some(TileKind::Door));
        check(
            features[&self.door].kind == Some(TileKind::Gate),
            "cannot be entered: its door must be of the kind Gate",
        )?;
        check(underfoot, "cannot be entered: its floor and litter must be walkable")?;
        check(
            matches!(self.folk, Amount::Nothing) || !self.dwellers.is_empty(),
            "has folk, but no dwellers to choose from",
        )?;
        check(
            has_counter != self.business.is_empty(),
            "needs both a business and a fixture of the kind Door, or neither",
        )
    }
}

impl GameData {
    pub fn room(&self, kind: super::Id<RoomKind>) -> &RoomKind {
        &self.settlements.rooms[kind]
    }
}
