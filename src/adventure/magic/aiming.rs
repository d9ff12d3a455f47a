//! The grids that a shot or a power reaches.

use super::{Cause, Who};
use crate::adventure::{Game, Refusal, Target};
use crate::base::{GridPos, sight};
use crate::data::{Aim, TileKind};

/// The cosine of half a cone's angle, and a little over.
const CONE: f32 = 0.7;

/// Which obstacles a shot is traced against.
#[derive(Clone, Copy, PartialEq)]
enum Obstacles {
    /// All that are there.
    Real,
    /// Only those that the hero knows of, so that a preview gives nothing away.
    Known,
}

/// Traces shots and powers over the live grids.
#[derive(Clone, Copy)]
struct Tracer<'a> {
    game: &'a Game,
    obstacles: Obstacles,
}

fn aim_of(cause: &Cause) -> GridPos {
    if let Target::Grid(pos) = cause.target { pos } else { cause.from }
}

impl Tracer<'_> {
    fn is_opaque(self, pos: GridPos) -> bool {
        let sighting = self.game.stage.sight.get(pos);
        sighting.is_none_or(|it| it.opaque && (it.known || self.obstacles == Obstacles::Real))
    }

    /// Shots pass over and between peaceful folk.
    fn stops_shots(self, pos: GridPos) -> bool {
        let game = self.game;
        let creature = match self.obstacles {
            Obstacles::Real => game.creature_at(pos).map(|index| &game.state.creatures[index]),
            Obstacles::Known => game.view().creature_at(pos),
        };
        pos == game.state.hero.pos || creature.is_some_and(|it| !it.makes_way(&game.data))
    }

    /// Through the target, and on to the end of its range or the first thing that blocks sight. Of the lines that
    /// pass through both grids, it takes the one that gets there best.
    fn flight(self, cause: &Cause) -> Vec<GridPos> {
        let target = aim_of(cause);
        let lines = sight::lines(cause.from, target, self.game.range_of(cause)).map(|mut line| {
            let blocked = line.iter().position(|&pos| self.is_opaque(pos));
            line.truncate(blocked.map_or(line.len(), |at| at + 1));
            line
        });
        let faults = |line: &Vec<GridPos>| {
            (
                !line.contains(&target),
                line.iter().take_while(|&&pos| pos != target).any(|&pos| self.stops_shots(pos)),
            )
        };
        lines.min_by_key(faults).unwrap_or_default()
    }

    /// Where a bolt, a ball or a missile comes down.
    fn landing(self, cause: &Cause) -> GridPos {
        let mut end = cause.from;
        for pos in self.flight(cause).into_iter().take_while(|&pos| self.game.bounds().contains(pos)) {
            if self.stops_shots(pos) {
                return pos;
            } else if self.is_opaque(pos) && self.game.stage.kind(pos) != TileKind::Tree {
                break;
            }
            end = pos;
            if pos == aim_of(cause) {
                break;
            }
        }
        end
    }

    fn burst(self, centre: GridPos, radius: i32) -> Vec<GridPos> {
        let mut grids = Vec::new();
        sight::cast(centre, radius, |pos| {
            let opaque = self.is_opaque(pos);
            if !opaque || self.stops_shots(pos) {
                grids.push(pos);
            }
            opaque
        });
        grids.sort();
        grids.dedup();
        grids
    }

    /// The grids on which it takes effect.
    fn reach(self, cause: &Cause, aim: Aim) -> Vec<GridPos> {
        let game = self.game;
        let from = cause.from;
        let target = aim_of(cause);
        let around = |radius: u8| self.burst(from, radius.into()).into_iter().filter(move |&pos| pos != from);
        match aim {
            Aim::Oneself => vec![from],
            Aim::Touch => from.dir_to(target).map(|dir| from.step(dir)).into_iter().collect(),
            Aim::Bolt => vec![self.landing(cause)],
            Aim::Beam => self.flight(cause),
            Aim::Ball(radius) => self.burst(self.landing(cause), radius.into()),
            Aim::Cone(length) => {
                let ahead = (target.vec() - from.vec()).unit();
                around(length).filter(|pos| (pos.vec() - from.vec()).unit().dot(ahead) >= CONE).collect()
            }
            Aim::Burst(radius) => around(radius).collect(),
            Aim::Allies(radius) => self.burst(from, radius.into()),
            Aim::Smite => vec![target],
            Aim::Sight if cause.by == Some(Who::Hero) => {
                let enemies = game
                    .view()
                    .creatures()
                    .filter(|it| it.is_hostile(&game.data) && game.stage.sighting(it.pos).visible);
                enemies.map(|creature| creature.pos).collect()
            }
            Aim::Sight => {
                game.stage.sighting(from).in_line.then_some(game.state.hero.pos).into_iter().collect()
            }
        }
    }
}

impl Game {
    fn range_of(&self, cause: &Cause) -> i32 {
        let (hero, creature) = self.data.rules.combat.range;
        if cause.by == Some(Who::Hero) { hero } else { creature }.into()
    }

    /// Where a bolt, a ball or a missile comes down.
    pub(in crate::adventure) fn landing(&self, cause: &Cause) -> GridPos {
        Tracer { game: self, obstacles: Obstacles::Real }.landing(cause)
    }

    pub(in crate::adventure) fn burst(&self, centre: GridPos, radius: i32) -> Vec<GridPos> {
        Tracer { game: self, obstacles: Obstacles::Real }.burst(centre, radius)
    }

    /// The grids on which it takes effect.
    pub(in crate::adventure) fn reach(&self, cause: &Cause, aim: Aim) -> Vec<GridPos> {
        Tracer { game: self, obstacles: Obstacles::Real }.reach(cause, aim)
    }

    /// The grids that the hero would expect it to strike, with the way that a bolt or a ball flies.
    pub(in crate::adventure) fn swept(&self, cause: &Cause, aim: Aim) -> Vec<GridPos> {
        let tracer = Tracer { game: self, obstacles: Obstacles::Known };
        let mut grids = tracer.reach(cause, aim);
        if matches!(aim, Aim::Bolt | Aim::Ball(_)) {
            let end = tracer.landing(cause);
            let way = tracer
                .flight(cause)
                .into_iter()
                .take_while(|pos| pos.steps_to(cause.from) < end.steps_to(cause.from));
            grids.extend(way.filter(|pos| !grids.contains(pos)).collect::<Vec<_>>());
        }
        grids
    }

    pub(in crate::adventure) fn check_aim(&self, aim: Aim, target: Target) -> Result<(), Refusal> {
        let from = self.state.hero.pos;
        match target {
            _ if !aim.needs_target() => Ok(()),
            Target::Grid(pos) if pos != from => {
                let range = if aim == Aim::Touch { 1 } else { self.data.rules.combat.range.0.into() };
                let reaches = self.stage.rect.contains(pos)
                    && pos.steps_to(from) <= range
                    && (aim != Aim::Smite || self.stage.sighting(pos).visible);
                if reaches { Ok(()) } else { Err(Refusal::OutOfReach) }
            }
            _ => Err(Refusal::NoTarget),
        }
    }

    /// Breaks a dungeon's or a settlement's wall along the aim, and returns where.
    pub(super) fn dig(&mut self, cause: &Cause, aim: Aim) -> Vec<GridPos> {
        let length = if aim == Aim::Touch { 1 } else { self.range_of(cause) / 2 };
        let mut grids = sight::lines(cause.from, aim_of(cause), length).next().unwrap_or_default();
        let inside = self.stage.rect.grown(-1);
        grids.retain(|&pos| {
            (self.state.delve.is_some() || self.settlement_at(pos).is_some())
                && inside.contains(pos)
                && matches!(self.stage.kind(pos), TileKind::Wall | TileKind::Rock)
        });
        grids.iter().for_each(|&pos| self.break_open(pos));
        grids
    }
}
