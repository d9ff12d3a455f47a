//! The grids that a shot or a power reaches.

use super::manoeuvres;
use crate::adventure::actors::{Actor, ActorId, HERO, factions};
use crate::adventure::ai::awareness;
use crate::adventure::context::Reader;
use crate::adventure::{Refusal, Target};
use crate::base::{GridPos, sight};
use crate::data::{Aim, TileKind};

/// The cosine of half a cone's angle, and a little over.
const CONE_COSINE: f32 = 0.7;

/// Which obstacles a shot is traced against.
#[derive(Clone, Copy, PartialEq)]
enum Obstacles {
    Real,
    /// Only those that the hero knows of, so that a preview gives nothing away.
    Known,
}

/// An actor's aim at a grid.
#[derive(Clone, Copy)]
pub struct Aiming<'a> {
    cx: Reader<'a>,
    user: &'a Actor,
    from: GridPos,
    target: GridPos,
    obstacles: Obstacles,
}

impl<'a> Aiming<'a> {
    pub fn new(cx: Reader<'a>, user: ActorId, target: GridPos) -> Self {
        let user = &cx.state.actors[user];
        Self { cx, user, from: user.pos(), target, obstacles: Obstacles::Real }
    }

    /// As the hero would expect it to go.
    pub fn preview(cx: Reader<'a>, user: ActorId, target: GridPos) -> Self {
        Self { obstacles: Obstacles::Known, ..Self::new(cx, user, target) }
    }

    fn range(self) -> i32 {
        let range = &self.cx.data.rules.combat.range;
        if self.user.id == HERO { range.hero } else { range.creature }.into()
    }

    fn is_opaque(self, pos: GridPos) -> bool {
        let flags = self.cx.map.flags.get(pos);
        flags.is_none_or(|flags| flags.is_opaque && (flags.is_known || self.obstacles == Obstacles::Real))
    }

    /// Shots pass over and between bystanders.
    fn stops_shots(self, pos: GridPos) -> bool {
        self.cx.state.actors.at(pos).is_some_and(|actor| {
            !factions::passes_by(self.cx.data, self.user, actor)
                && (self.obstacles == Obstacles::Real || self.cx.perceives(actor))
        })
    }

    /// Through the target, and on to the end of its range or the first thing that blocks sight. Of the lines that
    /// pass through both grids, it takes the one that gets there best.
    fn flight(self) -> Vec<GridPos> {
        let lines = sight::lines(self.from, self.target, self.range()).map(|mut line| {
            let blocked = line.iter().position(|&pos| self.is_opaque(pos));
            line.truncate(blocked.map_or(line.len(), |at| at + 1));
            line
        });
        let faults = |line: &Vec<GridPos>| {
            let falls_short = !line.contains(&self.target);
            let is_intercepted =
                line.iter().take_while(|&&pos| pos != self.target).any(|&pos| self.stops_shots(pos));
            (falls_short, is_intercepted)
        };
        lines.min_by_key(faults).unwrap_or_default()
    }

    /// Where a bolt, a ball or a missile comes down.
    pub fn landing(self) -> GridPos {
        let mut end = self.from;
        for pos in self.flight().into_iter().take_while(|&pos| self.cx.bounds().contains(pos)) {
            if self.stops_shots(pos) {
                return pos;
            } else if self.is_opaque(pos) && self.cx.map.kind(pos) != TileKind::Tree {
                break;
            }
            end = pos;
            if pos == self.target {
                break;
            }
        }
        end
    }

    /// Where a leap comes down: on the grid aimed at, or beside whoever stands there.
    pub fn leap_landing(self) -> Option<GridPos> {
        let is_free = |&pos: &GridPos| {
            let occupant = self.cx.state.actors.at(pos);
            occupant.is_none_or(|it| self.obstacles == Obstacles::Known && !self.cx.perceives(it))
                && pos != self.from
                && manoeuvres::can_land(self.cx, self.user.id, pos)
                && self.cx.map.has_line(self.from, pos)
        };
        if self.cx.state.actors.at(self.target).is_none() || is_free(&self.target) {
            return Some(self.target).filter(is_free);
        }
        self.target
            .around(1)
            .filter(is_free)
            .min_by(|a, b| a.distance(self.from).total_cmp(&b.distance(self.from)))
    }

    pub fn burst(self, centre: GridPos, radius: u8) -> Vec<GridPos> {
        let mut grids = Vec::new();
        sight::cast(centre, radius.into(), |pos| {
            let is_opaque = self.is_opaque(pos);
            if !is_opaque || self.stops_shots(pos) {
                grids.push(pos);
            }
            is_opaque
        });
        grids.sort();
        grids.dedup();
        grids
    }

    /// The grids on which it takes effect.
    pub fn reach(self, aim: Aim) -> Vec<GridPos> {
        let from = self.from;
        let around = |radius| self.burst(from, radius).into_iter().filter(move |&pos| pos != from);
        match aim {
            Aim::Oneself => vec![from],
            Aim::Touch => from.dir_to(self.target).map(|dir| from.step(dir)).into_iter().collect(),
            Aim::Bolt => vec![self.landing()],
            Aim::Near(range) => {
                Some(self.landing()).into_iter().filter(|pos| pos.steps_to(from) <= range.into()).collect()
            }
            Aim::Beam => self.flight(),
            Aim::Line(length) => {
                self.flight().into_iter().filter(|pos| pos.steps_to(from) <= length.into()).collect()
            }
            Aim::Leap(range, _) if from.steps_to(self.target) > range.into() => Vec::new(),
            Aim::Leap(_, radius) => self.leap_landing().map_or(Vec::new(), |pos| self.burst(pos, radius)),
            Aim::Ball(radius) => self.burst(self.landing(), radius),
            Aim::Cone(length) => {
                let ahead = (self.target.vec() - from.vec()).unit();
                around(length)
                    .filter(|pos| (pos.vec() - from.vec()).unit().dot(ahead) >= CONE_COSINE)
                    .collect()
            }
            Aim::Burst(radius) => around(radius).collect(),
            Aim::Allies(radius) => self.burst(from, radius),
            Aim::Smite => vec![self.target],
            Aim::Sight => self
                .cx
                .state
                .actors
                .iter()
                .filter(|other| self.is_enemy_in_sight(other))
                .map(Actor::pos)
                .collect(),
        }
    }

    fn is_enemy_in_sight(self, other: &Actor) -> bool {
        let cx = self.cx;
        let is_in_sight = || match (self.user.id, other.id) {
            (HERO, _) => cx.perceives(other) && cx.map.is_visible(other.pos()),
            (_, HERO) => awareness::has_line(cx, self.from, other),
            _ => self.from.steps_to(other.pos()) <= self.range() && awareness::has_line(cx, self.from, other),
        };
        other.is_alive()
            && other.is_fighter(cx.data)
            && factions::are_enemies(cx.data, self.user, other)
            && is_in_sight()
    }

    /// The grids that it reaches, with the way that a bolt or a ball flies.
    pub fn swept(self, aim: Aim) -> Vec<GridPos> {
        let mut grids = self.reach(aim);
        if matches!(aim, Aim::Bolt | Aim::Ball(_) | Aim::Near(_)) {
            let length = self.landing().steps_to(self.from);
            for pos in self.flight().into_iter().take_while(|pos| pos.steps_to(self.from) < length) {
                if !grids.contains(&pos) {
                    grids.push(pos);
                }
            }
        }
        grids
    }

    /// The walls of a dungeon or a settlement that digging would break.
    pub fn diggable(self, aim: Aim) -> Vec<GridPos> {
        let cx = self.cx;
        let length = if aim == Aim::Touch { 1 } else { self.range() / 2 };
        let mut grids = sight::lines(self.from, self.target, length).next().unwrap_or_default();
        grids.retain(|&pos| {
            (cx.state.is_underground() || cx.world.settlement_at(pos).is_some())
                && cx.map.rect.grown(-1).contains(pos)
                && matches!(cx.map.kind(pos), TileKind::Wall | TileKind::Rock)
        });
        grids
    }
}

/// Refuses a target that the hero cannot aim at.
pub fn check(cx: Reader, aim: Aim, target: Target) -> Result<(), Refusal> {
    let from = cx.state.hero_pos();
    match target {
        _ if !aim.needs_target() => Ok(()),
        Target::Grid(pos) if pos != from => {
            let range = match aim {
                Aim::Touch => 1,
                Aim::Near(range) | Aim::Leap(range, _) => range.into(),
                _ => cx.data.rules.combat.range.hero.into(),
            };
            let reaches = cx.map.rect.contains(pos)
                && pos.steps_to(from) <= range
                && (!matches!(aim, Aim::Smite | Aim::Leap(..)) || cx.map.is_visible(pos));
            if reaches { Ok(()) } else { Err(Refusal::OutOfReach) }
        }
        _ => Err(Refusal::NoTarget),
    }
}
