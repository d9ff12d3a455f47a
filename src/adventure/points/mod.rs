//! Points of interest in play. One becomes a set piece of the surface when the hero first sees it or hears of it, and
//! until then nothing of it is saved.

pub mod foes;
pub mod graves;

use super::context::{Context, Reader};
use super::set_pieces::{self, PlacedPiece, SetPieceEvent};
use super::{Bearing, Refusal, State, dungeon, news, sight, surface};
use crate::base::{BLOCK, GridPos, Rect};
use crate::data::{Id, SetPiece, Species};
use crate::world::{EARSHOT, Landmark, PieceSite, Place, PointId, PointOfInterest, World};

/// From the hero.
pub fn bearing_of(cx: Reader, pos: GridPos) -> Bearing {
    Bearing::between(cx.state.surface_pos(), pos)
}

/// Whether it is on the hero's map.
pub fn is_known(cx: Reader, point: &PointOfInterest) -> bool {
    cx.state.surface.set_pieces.has_one_at(point.rect.origin())
}

/// The nearest that is not on the hero's map, of the kinds that are wanted.
pub fn nearest_unknown<'a>(
    cx: Reader<'a>,
    from: GridPos,
    is_wanted: impl Fn(&SetPiece) -> bool,
) -> Option<&'a PointOfInterest> {
    let wanted =
        cx.world.points_of_interest.iter().filter(|point| is_wanted(&cx.data.set_pieces[point.kind]));
    wanted.filter(|point| !is_known(cx, point)).min_by_key(|point| point.rect.centre().distance(from) as u32)
}

/// Where a lead to one of these kinds would point.
pub fn lead<'a>(cx: Reader<'a>, kinds: &[String]) -> Option<&'a PointOfInterest> {
    nearest_unknown(cx, cx.state.hero_pos(), |piece| kinds.contains(&piece.id))
}

/// Puts one on the hero's map as heard of, and says where it is.
pub fn reveal(cx: &mut Context, id: PointId) {
    let point = cx.world.point(id);
    if !is_known(cx.read(), point) {
        add(cx, point);
    }
    cx.emit(SetPieceEvent::HeardOf(point.kind, bearing_of(cx.read(), point.rect.centre())));
}

/// Puts on the map every point, place and mouth within so many blocks.
pub fn chart(cx: &mut Context, blocks: u8) {
    let world = cx.world;
    let hero = cx.state.hero_pos();
    let is_near = |rect: Rect| rect.centre().distance(hero) <= (i32::from(blocks) * BLOCK) as f32;
    let mut count = 0;
    for point in world.points_of_interest.iter().filter(|point| is_near(point.rect)) {
        if !is_known(cx.read(), point) {
            add(cx, point);
            count += 1;
        }
    }
    let knowledge = &mut cx.state.knowledge;
    let is_new =
        |landmark: &Landmark| is_near(world.extent_of(*landmark)) && !knowledge.found.contains(landmark);
    let landmarks: Vec<Landmark> = world.landmarks().filter(is_new).collect();
    knowledge.found.extend(&landmarks);
    knowledge.dreamed.extend(&landmarks);
    cx.emit(SetPieceEvent::Charted(count + landmarks.len()));
}

pub fn hear_news(cx: &mut Context) {
    if !news::hear(cx, news::Source::Beacon) {
        cx.emit(SetPieceEvent::NoNews);
    }
}

/// The nearest place with people that the hero has stood in.
pub fn haven<'a>(cx: Reader<'a>) -> &'a Place {
    let visited = cx.state.knowledge.stood_in.iter().map(|&id| cx.world.place(id));
    let peopled = visited.filter(|place| !cx.state.inhabitants(place).is_fallen());
    let nearest = peopled.min_by_key(|place| place.rect.centre().distance(cx.state.hero_pos()) as u32);
    nearest.unwrap_or(cx.world.home())
}

pub fn carry_to_haven(cx: &mut Context) {
    let square = haven(cx.read()).layout.meeting_point;
    surface::carry_to(cx, square);
}

fn add(cx: &mut Context, point: &PointOfInterest) {
    let placed = furnish(cx, PieceSite { piece: point.kind, origin: point.rect.origin() }, point.level);
    cx.state.surface.set_pieces.push(placed);
}

fn furnish(cx: &mut Context, site: PieceSite, level: u8) -> PlacedPiece {
    let cell = cx.world.land.cell(site.origin.block());
    let seed = cx.world.spec.seed.part("points of interest").part("contents");
    let placed = set_pieces::furnish(cx, site, seed, level, &|species: &Species| species.lives_in(cell));
    PlacedPiece { level: Some(level), ..placed }
}

fn is_noticed(cx: Reader, piece: &SetPiece, origin: GridPos) -> bool {
    let rect = piece.rect(origin);
    rect.grown(EARSHOT).contains(cx.state.hero_pos())
        || (rect.overlaps(cx.map.sight_bounds) && set_pieces::has_part_in_sight(cx, piece, origin))
}

/// Tells of each one that the hero has just come upon.
pub fn notice(cx: &mut Context) {
    let data = cx.data;
    let world = cx.world;
    for point in world.points_in(cx.map.sight_bounds.grown(EARSHOT)) {
        if !is_known(cx.read(), point)
            && is_noticed(cx.read(), &data.set_pieces[point.kind], point.rect.origin())
        {
            add(cx, point);
        }
    }
    for index in cx.state.surface.set_pieces.indices_near(cx.map.sight_bounds.grown(EARSHOT)) {
        let placed = &cx.state.surface.set_pieces[index];
        let piece = &data.set_pieces[&placed.piece];
        if placed.is_seen || !is_noticed(cx.read(), piece, placed.origin) {
            continue;
        }
        let rect = placed.rect(data);
        let event = SetPieceEvent::Sighted {
            piece: placed.piece.id(),
            origin: placed.origin,
            dir: bearing_of(cx.read(), rect.centre()).dir,
        };
        cx.state.surface.set_pieces[index].is_seen = true;
        sight::learn(cx, rect.grown(1));
        cx.emit(event);
    }
}

/// Carries a wizard to the nearest one of a kind.
pub fn visit(cx: &mut Context, kind: Id<SetPiece>) -> Result<(), Refusal> {
    let piece = &cx.data.set_pieces[kind];
    let home = cx.world.home().rect.centre();
    let all = cx.world.points_of_interest.iter().filter(|point| point.kind == kind);
    let nearest = all.min_by_key(|point| point.rect.centre().steps_to(home));
    let point = nearest.ok_or(Refusal::NoSuch("set piece in this world", piece.id.clone()))?;
    dungeon::leave_dungeon_for(cx, piece.doorstep(point.rect.origin()));
    Ok(())
}

/// Whether nothing is left of one: it has ended, or the set piece in its cave has.
pub fn is_spent(cx: Reader, placed: &PlacedPiece) -> bool {
    let has_cave = cx.data.set_pieces[&placed.piece].site.as_ref().is_some_and(|site| !site.caves.is_empty());
    let cave = || cx.world.cave_under(placed.origin).and_then(|floor| cx.state.floors.get(&floor));
    placed.stage.is_none()
        || (has_cave && cave().is_some_and(|cave| cave.area.set_pieces.iter().all(|it| it.stage.is_none())))
}

/// Forgets what a saved game knows of points and caves that its world no longer has, since a mod can move them all.
pub fn reconcile(state: &mut State, world: &World) {
    state.surface.set_pieces.retain(|placed| {
        let is_it =
            |point: &PointOfInterest| point.rect.origin() == placed.origin && point.kind == placed.piece.id();
        placed.epitaph.is_some() || world.points_in(Rect::at(placed.origin, 1, 1)).any(is_it)
    });
    state.floors.retain(|floor, _| !floor.mouth.is_cave() || world.cave_floors().any(|cave| cave == *floor));
}
