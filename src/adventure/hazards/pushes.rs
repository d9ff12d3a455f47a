//! Pushes, and what happens when something stops one.

use super::contact::{self, LONGEST_SLIDE};
use super::probe::Probe;
use super::{GroundEvent, Obstacle, caution, props};
use crate::adventure::Event;
use crate::adventure::actors::{ActorId, movement};
use crate::adventure::combat::Source;
use crate::adventure::context::Context;
use crate::adventure::powers::Cause;
use crate::adventure::powers::reactions::Occasion;
use crate::base::{Dir, GridPos};
use crate::data::{Element, Habit, Harm, Hazard, Id, Rules, TileKind, When};

/// What a push runs into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    Solid(GridPos),
    Actor(ActorId),
    Lava,
}

impl Impact {
    pub(super) fn harm(self, rules: &Rules) -> Harm {
        if self == Impact::Lava { rules.pushes.lava } else { rules.pushes.slam }
    }
}

/// Where a push would end, and against what.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub end: GridPos,
    pub impact: Option<Impact>,
}

/// Slick ground does not count toward its length. A trap or a web ends it.
pub(super) fn course(probe: Probe, id: ActorId, dir: Dir, grids: u8) -> Course {
    let cx = probe.cx;
    let stats = cx.stats(id);
    let mut end = cx.state.actors[id].pos();
    let mut left = if stats.has_habit(Habit::Rooted) { 0 } else { grids };
    for _ in 0..usize::from(grids) + LONGEST_SLIDE {
        let next = end.step(dir);
        if left == 0 || !probe.knows(next) {
            break;
        }
        if let Some(other) = probe.actor_at(next) {
            return Course { end, impact: Some(Impact::Actor(other.id)) };
        }
        if !movement::can_stand(cx, id, next) || cx.map.is_shut(next) {
            let impact = match cx.map.kind(next) {
                _ if !cx.bounds().contains(next) => None,
                TileKind::Lava => Some(Impact::Lava),
                kind if !kind.can_be_stood_on() || cx.map.is_shut(next) => Some(Impact::Solid(next)),
                _ => None,
            };
            return Course { end, impact };
        }
        end = next;
        let is_snare =
            |kind: Id<Hazard>| !cx.data.hazards[kind].effects.is_empty() && caution::minds(cx, id, kind);
        if (probe.has_trap(end) && !stats.floats()) || probe.hazards_at(end).any(is_snare) {
            break;
        }
        if probe.footing_at(end).is_none_or(|(kind, _)| !contact::is_exposed(cx, id, kind)) {
            left -= 1;
        }
    }
    Course { end, impact: None }
}

/// Pushes an actor so many grids. If anything solid, lava or another actor stops it, that hurts.
pub fn push(cx: &mut Context, cause: &Cause, id: ActorId, dir: Dir, grids: u8) {
    let Course { end, impact } = course(Probe::real(cx.read()), id, dir, grids);
    let from = cx.state.actors[id].pos();
    if end != from {
        cx.emit(Event::Moved { actor: id, from, to: end });
        movement::displace(cx, id, end, cause.credit);
    }
    let is_still_there = cx.state.is_in_play(id) && cx.state.actors[id].pos() == end;
    if let Some(impact) = impact.filter(|_| is_still_there) {
        slam(cx, cause, id, impact);
    }
}

fn slam(cx: &mut Context, cause: &Cause, id: ActorId, impact: Impact) {
    let victim = cx.participant(id);
    if victim.is_seen() {
        let into = match impact {
            Impact::Solid(pos) => {
                Obstacle::Solid(cx.map.tiles.get(pos).map_or("rock", |tile| tile.name(cx.data)).into())
            }
            Impact::Actor(other) => Obstacle::Actor(cx.participant(other)),
            Impact::Lava => Obstacle::Lava,
        };
        cx.emit(GroundEvent::Slammed { victim, into });
    }
    let harm = impact.harm(&cx.data.rules);
    let source = if impact == Impact::Lava { Source::Lava } else { Source::Collision };
    contact::hurt(cx, id, harm, source, cause.credit);
    match impact {
        Impact::Actor(other) => contact::hurt(cx, other, harm, Source::Collision, cause.credit),
        Impact::Solid(pos) => props::strike(cx, pos, Element::Force, cause.credit),
        Impact::Lava => {}
    }
    if let Some(pusher) = cause.by {
        cx.reactions.push_back(Occasion { other: Some(id), ..Occasion::of(When::Slams, pusher) });
    }
}
