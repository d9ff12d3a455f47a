//! The generator's promises. A rule is checked in every sample world, and a share over the numbered ones.

/// Fails the rule that is being checked for this world.
macro_rules! ensure {
    ($holds:expr, $($why:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($why)+));
        }
    };
}

mod golden;
mod land;
mod layouts;
mod mouths;
mod place_specs;
mod places;
mod points;
mod rivers;
mod roads;
mod seeds;
mod settlements;
mod walking;

use super::{Block, Blocks, Cell, Place, Tile, World, WorldSpec};
use crate::base::{Dir, GridPos, GridSet, Seed};
use crate::data::{GameData, TileKind};
use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

const NUMBERED: u64 = 200;
/// A seed whose cheapest road would slip between two seas that touch at a corner.
const STRAIT: &str = "1814";
const OTHER_WIDTHS: [i32; 3] = [130, 257, 513];

fn generate(spec: WorldSpec) -> World {
    World::generate(GameData::built_in(), spec).unwrap_or_else(|error| panic!("{spec:?}: {error}"))
}

/// The numbered worlds, then those of extreme and text seeds, then those of other widths.
fn every_world() -> &'static [World] {
    static WORLDS: OnceLock<Vec<World>> = OnceLock::new();
    WORLDS.get_or_init(|| {
        let texts = ["18446744073709551615", STRAIT, "Amber Road", "李Жé", ""].map(Seed::from_text);
        let wide = OTHER_WIDTHS.map(|blocks| WorldSpec { blocks, ..WorldSpec::of(Seed(blocks as u64)) });
        (0..NUMBERED).map(Seed).chain(texts).map(WorldSpec::of).chain(wide).map(generate).collect()
    })
}

fn numbered_worlds() -> &'static [World] {
    &every_world()[..NUMBERED as usize]
}

/// The places of the numbered worlds.
fn all_places() -> impl Iterator<Item = (&'static World, &'static Place)> {
    numbered_worlds().iter().flat_map(|world| world.places.iter().map(move |place| (world, place)))
}

#[track_caller]
fn in_every_world(rule: impl Fn(&World) -> Result<(), String>) {
    let broken = |world: &World| {
        rule(world).err().map(|why| format!("seed {}, {} wide: {why}", world.spec.seed, world.spec.blocks))
    };
    let failures: Vec<String> = every_world().iter().filter_map(broken).collect();
    let first = &failures[..failures.len().min(8)];
    assert!(failures.is_empty(), "broken in {} worlds:\n{}", failures.len(), first.join("\n"));
}

#[track_caller]
fn in_every_place(rule: impl Fn(&World, &Place) -> Result<(), String>) {
    in_every_world(|world| {
        let named = |place: &Place, why| format!("{} at {:?}: {why}", place.name, place.rect.centre());
        world.places.iter().try_for_each(|place| rule(world, place).map_err(|why| named(place, why)))
    });
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, n), value| (sum + f64::from(value), n + 1));
    assert!(count > 0, "nothing to measure");
    (sum / f64::from(count)) as f32
}

fn percent(cases: impl IntoIterator<Item = bool>) -> f32 {
    mean(cases.into_iter().map(|holds| if holds { 100.0 } else { 0.0 }))
}

/// Prints the figure too, so that `--nocapture` measures the generator.
#[track_caller]
fn assert_within(what: &str, figure: f32, range: RangeInclusive<f32>) {
    println!("{what}: {figure:.2}");
    assert!(range.contains(&figure), "{what} is {figure}, outside {range:?}");
}

fn cell_of<'a>(world: &'a World, place: &Place) -> &'a Cell {
    world.land.cell(place.rect.centre().block())
}

/// The ids of a place's trades and services.
fn premises_of<'a>(world: &'a World, place: &Place) -> Vec<&'a str> {
    place.establishments.iter().map(|kept| world.data.premises[kept.premises].id.as_str()).collect()
}

fn is_paved(kind: TileKind) -> bool {
    matches!(kind, TileKind::Road | TileKind::Gate | TileKind::WayDown)
}

/// A world's grids, each block built when it is first asked for.
struct Grids<'a> {
    world: &'a World,
    blocks: Blocks<OnceCell<Box<Block>>>,
}

impl<'a> Grids<'a> {
    fn of(world: &'a World) -> Self {
        Self { world, blocks: world.land.cells.map(|_, _| OnceCell::new()) }
    }

    fn tile(&self, pos: GridPos) -> Tile {
        self.blocks[pos.block()].get_or_init(|| self.world.block(pos.block()).into()).at(pos)
    }

    fn kind(&self, pos: GridPos) -> TileKind {
        self.tile(pos).kind
    }
}

/// All that can be reached from `start` without cutting a corner.
fn flood(start: GridPos, passable: impl Fn(GridPos) -> bool) -> GridSet {
    let mut reached = GridSet::default();
    let mut open = vec![start];
    while let Some(pos) = open.pop() {
        if !reached.contains(pos) && passable(pos) {
            reached.insert(pos);
            open.extend(Dir::CARDINAL.map(|dir| pos.step(dir)));
        }
    }
    reached
}
