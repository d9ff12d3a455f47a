//! What stands inside a place's walls.

mod buildings;
mod decoration;
mod streets;
mod waystation;

pub use streets::Streets;

use super::place_spec::PlaceSpec;
use super::{Land, Place, WorldError};
use crate::base::{Array2, GridPos, Random, Rect, Seed};
use crate::data::{BandRules, Feature, GameData, Ground, Id, Look, Ref, SpriteSet};

/// Where everything stands in a place.
pub struct Layout {
    pub plots: Array2<GridPos, Plot>,
    /// The place's establishments in their order, then the dwellings.
    pub buildings: Vec<Building>,
    /// North, east, south and west: the first of each gate's two grids.
    pub gates: [GridPos; 4],
    pub square: Rect,
    /// A free grid of the square; at home, the staircase.
    pub meeting_point: GridPos,
}

/// One grid of a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plot {
    /// Without one, the country's turf.
    pub ground: Option<Id<Ground>>,
    pub feature: Option<Id<Feature>>,
    usage: Usage,
}

/// Whether a plot can still be built on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Usage {
    #[default]
    Free,
    /// A street or a footpath. Nothing solid is put on one, so every door that faces one stays reachable.
    Way,
    Taken,
}

/// A shop, a service or a dwelling. Only its outside exists.
#[derive(Clone, Debug)]
pub struct Building {
    pub rect: Rect,
    /// In the south wall.
    pub door: GridPos,
    pub roof: Id<SpriteSet>,
    pub front: Id<SpriteSet>,
}

/// A place while it is being built.
struct TownBuilder<'a> {
    data: &'a GameData,
    band: &'a BandRules,
    look: &'a Look,
    walls: Rect,
    square: Rect,
    plots: Array2<GridPos, Plot>,
    /// Row by row, the grids just north of a street or path that are not street themselves.
    wayside: Vec<GridPos>,
    buildings: Vec<Building>,
    random: Random,
}

pub fn build(
    data: &GameData,
    seed: Seed,
    land: &Land,
    streets: Streets,
    spec: PlaceSpec,
) -> Result<Place, WorldError> {
    let Streets { site, paved, gates, square, .. } = streets;
    let style = data.countries[land.cell(site.block).dry_country].style.id();
    let look = &data.styles[style].looks[site.band as usize];
    let stream = |feature| seed.part(feature).at(site.block).stream();
    let street = Plot { ground: Some(look.street.id()), feature: None, usage: Usage::Way };
    let mut builder = TownBuilder {
        data,
        band: data.band(site.band),
        look,
        walls: site.rect,
        square,
        plots: paved.map(|_, &paved| if paved { street } else { Plot::default() }),
        wayside: wayside(&paved, site.rect.origin()),
        buildings: Vec::new(),
        random: stream("buildings"),
    };
    builder.add_walls(gates);
    for establishment in &spec.establishments {
        let premises = &data.premises[establishment.premises];
        let open = establishment.is_open(data, spec.inhabitants);
        builder
            .add_premises(premises, open)
            .ok_or_else(|| WorldError::NoRoom(format!("{}'s {}", spec.name, premises.name)))?;
    }
    builder.build_in_each_quarter();
    builder.add_yards();
    builder.add_wells();
    builder.add_dwellings();

    builder.random = stream("trimmings");
    let meeting_point = builder.furnish_square(site.id);
    builder.add_lamps(spec.inhabitants);
    builder.add_greenery(&data.styles[style].greenery);
    builder.random = stream("decay");
    builder.add_decay(spec.inhabitants);

    let PlaceSpec { name, inhabitants, establishments } = spec;
    let layout = Layout { plots: builder.plots, buildings: builder.buildings, gates, square, meeting_point };
    Ok(Place {
        id: site.id,
        name,
        band: site.band,
        inhabitants,
        style,
        rect: site.rect,
        establishments,
        layout,
    })
}

fn wayside(paved: &Array2<GridPos, bool>, corner: GridPos) -> Vec<GridPos> {
    let mut wayside = Vec::new();
    for ((row, south), y) in paved.rows().zip(paved.rows().skip(1)).zip(0..) {
        wayside.extend((0..row.len()).filter(|&x| south[x] & !row[x]).map(|x| corner.offset(x as i32, y)));
    }
    wayside
}

impl TownBuilder<'_> {
    #[inline]
    fn usage(&self, pos: GridPos) -> Usage {
        self.plots.get(pos).map_or(Usage::Taken, |plot| plot.usage)
    }

    fn put(&mut self, pos: GridPos, feature: &Ref<Feature>) {
        self.plots[pos].feature = Some(feature.id());
        self.plots[pos].usage = Usage::Taken;
    }

    /// Whether `rect` is free, with a gap between it and all that is built.
    #[inline]
    fn has_room(&self, rect: Rect) -> bool {
        let all = |rect: Rect, holds: fn(Usage) -> bool| {
            let row = |y| self.plots.run(GridPos::new(rect.x, y), rect.w as usize);
            (rect.y..rect.bottom()).rev().all(|y| row(y).iter().all(|plot| holds(plot.usage)))
        };
        self.walls.grown(-1).encloses(rect)
            && all(rect, |it| it == Usage::Free)
            && all(rect.grown(1), |it| it != Usage::Taken)
    }

    fn add_walls(&mut self, gates: [GridPos; 4]) {
        let walls = self.walls;
        let parts = &self.data.generator.parts;
        let [across, along, tower] = &self.look.wall;
        let bays = walls.w / 20;
        for pos in walls.border() {
            let runs_across = pos.y == walls.y || pos.y == walls.bottom() - 1;
            let between_bays = (0..=bays).any(|bay| pos.x == walls.x + bay * (walls.w - 1) / bays);
            let clear_of_gates = gates.iter().all(|gate| gate.steps_to(pos) > 5);
            let piece = if !runs_across {
                along
            } else if between_bays && clear_of_gates {
                tower
            } else {
                across
            };
            self.put(pos, piece);
        }
        for (side, gate) in gates.into_iter().enumerate() {
            let ((dx, dy), leaves) = match side % 2 {
                0 => ((1, 0), [&parts.gate_west_leaf, &parts.gate_east_leaf]),
                _ => ((0, 1), [&parts.gate_along; 2]),
            };
            for (i, piece) in (-1..).zip([tower, leaves[0], leaves[1], tower]) {
                self.put(gate.offset(dx * i, dy * i), piece);
            }
        }
    }
}

impl super::World {
    /// Grids of a place's streets for its occupants to stand on. The first is in its square, and asking for more
    /// changes none of those before.
    pub fn occupant_posts(&self, place: &Place, count: usize) -> Vec<GridPos> {
        let layout = &place.layout;
        let inside = place.rect.grown(-2);
        let is_street =
            |pos: &GridPos| layout.plots[*pos].usage == Usage::Way && layout.plots[*pos].feature.is_none();
        let mut random = self.spec.seed.part("posts").at(place.rect.origin()).stream();
        let mut posts: Vec<GridPos> = layout
            .meeting_point
            .nearest(6, |pos| {
                inside.contains(*pos) && pos.steps_to(layout.meeting_point) > 2 && is_street(pos)
            })
            .into_iter()
            .collect();
        for _ in 0..count * 60 {
            let pos =
                inside.origin().offset(random.between(0, inside.w - 1), random.between(0, inside.h - 1));
            if posts.len() >= count {
                break;
            }
            if is_street(&pos) && posts.iter().all(|other| other.steps_to(pos) > 1) {
                posts.push(pos);
            }
        }
        posts.truncate(count);
        posts
    }
}
