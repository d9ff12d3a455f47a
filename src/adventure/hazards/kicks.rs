//! The kick, which rolls a barrel, tips a brazier or shuts a door; and what a shut door does to a creature.

use super::probe::Probe;
use super::{GroundEvent, props, prospect};
use crate::adventure::actors::{ActorId, HERO, factions};
use crate::adventure::area::GridChange;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::{Refusal, gates};
use crate::base::{Dir, GridPos};
use crate::data::{Kin, Species};

/// A creature with no hands gets a shut door open on one turn in this many.
const BATTERING_TURNS: usize = 4;

/// What a kick would act on.
#[derive(Clone, Copy, PartialEq)]
pub enum Kickable {
    Prop,
    Door,
}

/// What the hero could kick on a grid, or why they cannot.
pub fn check(cx: Reader, pos: GridPos) -> Result<Kickable, Refusal> {
    if pos.steps_to(cx.state.hero_pos()) != 1 {
        return Err(Refusal::OutOfReach);
    }
    if Probe::real(cx).prop_at(pos).is_some() {
        return Ok(Kickable::Prop);
    }
    let open_door = cx.data.generator.parts.dungeon_door_open.id();
    let is_open_door = cx.state.is_underground()
        && cx.map.tiles.get(pos).is_some_and(|tile| tile.feature == Some(open_door));
    if !is_open_door {
        Err(Refusal::NothingToKick)
    } else if !cx.state.actors.is_vacant(pos) || cx.state.area().piles.contains_key(&pos) {
        Err(Refusal::DoorwayBlocked)
    } else {
        Ok(Kickable::Door)
    }
}

pub fn kick(cx: &mut Context, pos: GridPos, is_confirmed: bool) -> Result<Ticks, Refusal> {
    match check(cx.read(), pos)? {
        Kickable::Door => {
            for hazard in super::at(cx.read(), pos) {
                super::clear(cx, pos, hazard);
            }
            gates::shut(cx, pos);
            cx.emit(GroundEvent::DoorShut);
        }
        Kickable::Prop if !is_confirmed && prospect::of_kick(cx.read(), pos).harms_hero => {
            return Err(Refusal::WouldBeCaught);
        }
        Kickable::Prop => kick_prop(cx, HERO, pos),
    }
    Ok(Ticks::MOVE)
}

pub fn kick_prop(cx: &mut Context, id: ActorId, pos: GridPos) {
    let by = cx.participant(id);
    let (Some(prop), Some(dir)) = (Probe::real(cx.read()).prop_at(pos), by.pos.dir_to(pos)) else { return };
    if by.is_seen() {
        cx.emit(GroundEvent::Kicked { by, feature: prop.feature });
    }
    props::knock(cx, prop, dir, Some(id));
}

/// A prop beside a creature that it could kick over its target, and spill on none of its own side.
pub fn chance_against(cx: Reader, id: ActorId, target: ActorId) -> Option<GridPos> {
    let probe = Probe::real(cx);
    let actor = &cx.state.actors[id];
    let is_friend_at = |&pos: &GridPos| {
        probe.actor_at(pos).is_some_and(|other| !factions::are_enemies(cx.data, actor, other))
    };
    Dir::ALL.into_iter().find_map(|dir| {
        let prop = probe.prop_at(actor.pos().step(dir))?;
        let spill = props::tumble(probe, prop, dir).spill;
        (spill.contains(&cx.state.actors[target].pos()) && !spill.iter().any(is_friend_at))
            .then_some(prop.pos)
    })
}

/// A creature spends its turn on a door that the hero has shut. Returns whether there was one in its way.
pub fn struggle_with_door(cx: &mut Context, species: &Species, pos: GridPos) -> bool {
    if !cx.map.is_shut(pos) || cx.state.area().changes.get(&pos) != Some(&GridChange::Shut) {
        return false;
    }
    let has_hands = !matches!(species.kin, Kin::Beast | Kin::Vermin | Kin::Plant | Kin::Ooze);
    let gives_way = has_hands || cx.state.random.below(BATTERING_TURNS) == 0;
    if gives_way {
        gates::open(cx, pos);
    } else {
        super::emit_once(cx, pos, GroundEvent::DoorRattled);
    }
    true
}
