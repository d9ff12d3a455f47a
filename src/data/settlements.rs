//! How the rilmani's settlements are laid out, and what their rooms hold.

use super::table::{Fault, Ref, Table, entry};
use super::{Country, Feature, GameData, Ground, Premises, Scatter, Span, Species, Terrain, TileKind, land};
use serde::{Deserialize, Serialize};

/// The grids between a village's shacks and each end room, and the width of its street.
pub const VILLAGE_GAP: i32 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settlements {
    pub least_danger: u8,
    pub spacing: u8,
    pub shunned: Vec<Ref<Country>>,
    pub plot: (u8, u8),
    pub homesteads: Homesteads,
    pub towers: Towers,
    pub villages: Villages,
    pub open_door: Ref<Feature>,
    /// A room with this door is locked.
    pub lock: Ref<Feature>,
    pub household: Vec<(Goods, f32)>,
    pub rooms: Table<RoomPlan>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Homesteads {
    /// In the default world.
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub rooms: Span,
    pub room: Ref<RoomPlan>,
    /// Each room with its walls takes the place of a stand of this size, of which this percentage is trees.
    pub stand: (u8, u8),
    pub trees: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Towers {
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub room: Ref<RoomPlan>,
    pub size: (Span, Span),
    pub turret: Ref<Feature>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Villages {
    pub count: u8,
    pub terrains: Vec<Terrain>,
    pub shack: Ref<RoomPlan>,
    pub shack_size: (u8, u8),
    /// In each of the two rows.
    pub shacks: Span,
    /// Each end of the street has one, all equally likely.
    pub ends: Vec<Ref<RoomPlan>>,
    pub end_size: (Span, Span),
    pub street: Ref<Ground>,
    pub lamp: Ref<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "snake_case"))]
pub enum Goods {
    Weapon,
    Armour,
    Tool,
    Chest,
    Gold,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum Amount {
    #[default]
    Nothing,
    /// On each square with this chance.
    Squares(f32),
    Between(Span),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomPlan {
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
entry!(RoomPlan, "room");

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
            species.link(
                room.dwellers.iter_mut().map(|it| &mut it.0).chain(room.ruler.iter_mut().map(|it| &mut it.1)),
            )?;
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
        Fault::unless(
            is_open,
            "open_door",
            "settlements cannot be entered: open doors and streets must be walkable",
        )?;
        self.check_sizes()
    }

    fn check_sizes(&self) -> Result<(), Fault> {
        let (Homesteads { rooms, stand, .. }, Villages { shack_size, shacks, end_size, .. }) =
            (&self.homesteads, &self.villages);
        let (stand, shack) =
            ((i32::from(stand.0), i32::from(stand.1)), (i32::from(shack_size.0), i32::from(shack_size.1)));
        let plot = (i32::from(self.plot.0), i32::from(self.plot.1));
        let street = (shack.0 + 1) * shacks.ends().1 + 1 + 2 * (VILLAGE_GAP + end_size.0.ends().1 + 2);
        let rows = (2 * (shack.1 + 2) + VILLAGE_GAP).max(end_size.1.ends().1 + 2);
        let stands = (plot.0 + 1) / (stand.0 + 1) * ((plot.1 + 1) / (stand.1 + 1));
        let tower = self.towers.size;
        let layouts = [
            ("homesteads", stand.0.min(stand.1) - 2, rooms.0 > 0 && rooms.ends().1 <= stands),
            (
                "towers",
                tower.0.0.min(tower.1.0).into(),
                tower.0.ends().1 + 2 <= plot.0 && tower.1.ends().1 + 2 <= plot.1,
            ),
            (
                "villages",
                shack.0.min(shack.1).min(end_size.0.0.min(end_size.1.0).into()),
                shacks.0 > 0 && !self.villages.ends.is_empty() && street <= plot.0 && rows <= plot.1,
            ),
        ];
        layouts.into_iter().try_for_each(|(name, narrowest, fits)| {
            Fault::unless(
                narrowest >= 2,
                &format!("{name}:"),
                format!("the layout of {name} cannot be entered: a room is at least 2 grids each way"),
            )?;
            Fault::unless(
                fits,
                &format!("{name}:"),
                format!("the layout of {name} does not fit its plot of {}×{}", plot.0, plot.1),
            )
        })
    }
}

impl RoomPlan {
    fn check(&self, grounds: &Table<Ground>, features: &Table<Feature>) -> Result<(), Fault> {
        let check = |sound, cause: &str| {
            Fault::unless(sound, &format!("\"{}\"", self.id), format!("the room {} {cause}", self.id))
        };
        let is_firm = |kind: TileKind| kind.can_be_stood_on() && kind != TileKind::Deep;
        let underfoot = is_firm(grounds[&self.floor].kind)
            && self.litter.iter().all(|(it, _)| features[it].kind.is_none_or(is_firm));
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
    pub fn room(&self, plan: super::Id<RoomPlan>) -> &RoomPlan {
        &self.settlements.rooms[plan]
    }
}
