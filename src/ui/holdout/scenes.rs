//! What stands and lies in the town, a zone of the desert and a great ruin. The citizens are added by the viewport.

use super::defences::{Perimeter, rings_town};
use super::sprites::{landmark_sprite, sprite};
use crate::base::{Array2, BlockPos, Dir, GridPos, Rect, Seed, Vec2, hash_at};
use crate::data::{Ref, Sprite, SpriteSet};
use crate::holdout::layout::{self, GATE, Spot};
use crate::holdout::{Scenery, Seat, SeatView, Side};
use crate::ui::scene::{Figure, SceneData};
use crate::ui::toolkit::theme;
use crate::world::Tile;

const MAX_ZOMBIES_SHOWN: u16 = 30;
/// Zombies' figures are numbered from here, so that none stands where a citizen does.
const FIRST_ZOMBIE_FIGURE: u64 = 100;
/// The share of the way by which zombies close in on a pinned citizen.
const CLOSING_IN: f32 = 0.62;
/// The percentage of damage from which a building looks cracked.
const CRACKED_FROM: u8 = 15;
/// How many grids a citizen sees in a great ruin.
const RUIN_SIGHT: f32 = 6.0;

/// Where the things on a zone's ground are shown.
pub fn item_pile(zone: BlockPos) -> GridPos {
    zone.centre().offset(3, 2)
}

/// Where the loot of a great ruin's rooms is shown.
pub fn room_loot(view: &SeatView) -> impl Iterator<Item = GridPos> {
    let rooms = view.rooms.iter().enumerate();
    rooms.filter(|(_, room)| room.has_loot).map(|(index, _)| view.ruin_shape().room_floor(index).centre())
}

pub fn fixture(sprite: Sprite, glyph: char, pos: GridPos) -> Figure {
    Figure { shows_through: 0.0, ..Figure::still(sprite, (glyph, theme::PARCHMENT), pos) }
}

/// `number` chooses its looks.
pub fn zombie(view: &SeatView, number: u64, at: Vec2) -> Figure {
    let sprite = view.data.sprites[&view.data.kit.zombie].member(number);
    Figure {
        at,
        faces_east: number.is_multiple_of(2),
        breath: Some(number as u32),
        ..Figure::still(sprite, ('z', theme::GREEN), at.round())
    }
}

fn tiles(rect: Rect, tile: impl Fn(GridPos) -> Option<Tile>) -> Array2<GridPos, Option<Tile>> {
    Array2::filled(rect.origin(), rect.w, rect.h, ()).map(|pos, ()| tile(pos))
}

/// The buildings that have no plot, on one side of the town. Those that do not ring it are on the north.
pub fn perimeter(view: &SeatView, side: Side) -> Vec<Figure> {
    let mut places = Perimeter::of(side);
    let mut sites: Vec<_> = view
        .sites()
        .enumerate()
        .filter(|&(index, _)| view.plan().plot(index).is_none())
        .map(|(_, it)| it)
        .collect();
    sites.retain(|(it, site)| {
        (site.built || (site.labour > 0 && !site.is_barred)) && (rings_town(it) || side == Side::North)
    });
    sites.sort_by_key(|(it, site)| (!site.built, !rings_town(it)));
    let figure = |(construction, site): (&crate::data::Construction, &crate::holdout::Site)| {
        let (family, glyph) =
            if site.built { (&construction.sprite, '■') } else { (&view.data.kit.scaffold, '□') };
        fixture(sprite(view, family), glyph, places.place(construction))
    };
    sites.into_iter().map(figure).collect()
}

pub fn town(view: &SeatView, seed: Seed, rect: Rect) -> SceneData<'_> {
    let mut scene = bare_town(view, seed, rect, |seat| !view.neighbour(seat).is_alive());
    scene.figures.extend(Side::ALL.into_iter().flat_map(|side| perimeter(view, side)));
    scene
}

/// With nothing on its wall or outside it.
pub fn bare_town(
    view: &SeatView,
    seed: Seed,
    rect: Rect,
    is_wrecked: impl Fn(Seat) -> bool,
) -> SceneData<'_> {
    let kit = &view.data.kit;
    let scenery = Scenery::new(view, seed);
    let mut scene =
        SceneData::by_day(&view.data, rect, tiles(rect, |pos| Some(scenery.town_tile(pos))), |_| true);
    let at = |spot: Spot, family: &Ref<SpriteSet>, glyph| {
        fixture(sprite(view, family), glyph, spot.pos(view.plan()))
    };
    scene.figures.extend([
        at(Spot::Well, &kit.well, '1'),
        at(Spot::Bank, &kit.bank, '2'),
        at(Spot::Works, &kit.works, '3'),
        at(Spot::Forum, &kit.forum, '4'),
        at(Spot::Roll, &kit.roll, '5'),
    ]);
    for (index, (construction, site)) in
        view.sites().enumerate().filter(|&(index, _)| view.plan().plot(index).is_some())
    {
        let plot = Spot::Site(index);
        if site.built {
            scene.figures.push(at(plot, &construction.sprite, '■'));
        } else if site.labour > 0 && !site.is_barred {
            scene.figures.push(at(plot, &kit.scaffold, '□'));
        } else if view.is_open(site) {
            scene.figures.push(Figure { is_flat: true, ..at(plot, &kit.pegs, '▫') });
        }
        if site.damage >= CRACKED_FROM {
            scene.figures.push(at(plot, &kit.cracks, '▨'));
        }
    }
    for owner in &view.roll {
        let house = Spot::House(owner.seat);
        if is_wrecked(owner.seat) {
            scene.figures.push(at(house, &kit.wreck, '%'));
        } else {
            scene.figures.push(at(house, &view.rules().houses[usize::from(owner.house)].sprite, '⌂'));
        }
    }
    if view.town.gate_open {
        scene.open_gates.extend(GATE);
    }
    scene
}

/// `seconds` moves the zombies about.
pub fn desert(view: &SeatView, seed: Seed, rect: Rect, seconds: f64) -> SceneData<'_> {
    let here = view.zone();
    let kit = &view.data.kit;
    let scenery = Scenery::new(view, seed);
    let mut scene =
        SceneData::by_day(&view.data, rect, tiles(rect, |pos| scenery.outside_tile(pos)), |pos| {
            pos.block() == here
        });
    for zone in rect.blocks().filter(|&zone| view.bounds.contains(zone)) {
        if let Some(landmark) = view.landmark(zone) {
            scene.figures.push(fixture(landmark_sprite(view, landmark), '■', zone.centre()));
        }
        let Some(note) = view.note(zone) else { continue };
        if note.ground_items > 0 {
            scene.figures.push(fixture(sprite(view, &kit.cache), '&', item_pile(zone)));
        }
        for number in 0..note.zombies.min(MAX_ZOMBIES_SHOWN) {
            scene.figures.push(desert_zombie(view, zone, number.into(), seconds));
        }
    }
    if view.me.today.is_camping {
        scene.figures.push(fixture(sprite(view, &kit.camp), '⌂', view.me.pos.step(Dir::E)));
    }
    scene
}

/// Those of another zone are faint, since they are only remembered.
fn desert_zombie(view: &SeatView, zone: BlockPos, number: u64, seconds: f64) -> Figure {
    let is_here = zone == view.zone();
    let looks = hash_at(number, zone);
    let mut at = layout::standing_pos(zone, FIRST_ZOMBIE_FIGURE + number).vec();
    if is_here && view.is_pinned {
        let citizen = view.me.pos.vec();
        let beside_citizen = citizen + (at - citizen + Vec2::new(0.1, 0.2)).unit() * 1.2;
        at = at.lerp(beside_citizen, CLOSING_IN);
    }
    // Each shambles round a loop of its own, which is a tight one when it has somebody pinned.
    let turn = (seconds * 0.35 + f64::from(looks as u8)) as f32;
    let reach = if is_here && view.is_pinned { 0.4 } else { 1.3 };
    let at = at + Vec2::new(turn.sin(), 0.6 * (1.7 * turn).cos()) * reach;
    Figure {
        opacity: if is_here { 1.0 } else { 0.5 },
        faces_east: turn.cos() > 0.0,
        lift: Figure::walking_lift(at).min(1.0),
        ..zombie(view, looks, at)
    }
}

pub fn ruin(view: &SeatView, seed: Seed, rect: Rect) -> SceneData<'_> {
    let is_in_sight = |pos: GridPos| match &view.maze {
        Some(maze) => {
            maze.lit.contains(&pos)
                || (!view.is_walkable(pos) && maze.lit.iter().any(|lit| lit.steps_to(pos) == 1))
        }
        None => pos.distance(view.me.pos) <= RUIN_SIGHT,
    };
    let scenery = Scenery::new(view, seed);
    let mut scene =
        SceneData::by_day(&view.data, rect, tiles(rect, |pos| scenery.outside_tile(pos)), is_in_sight);
    let gloom = view.data.interior(view.rules().great_ruin_look.id()).gloom;
    scene.gloom = Some((gloom, scene.tiles.map(|_, _| false)));
    for pos in room_loot(view).filter(|&pos| is_in_sight(pos)) {
        scene.figures.push(fixture(sprite(view, &view.data.kit.cache), '&', pos));
    }
    let zombies = view.maze.iter().flat_map(|maze| &maze.zombies);
    scene.figures.extend(zombies.map(|pos| zombie(view, 0, pos.vec())));
    scene
}
