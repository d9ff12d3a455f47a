//! The hero's steps.

use crate::adventure::{Actor, Event, Game, Mood, Refusal, Tone, clock};
use crate::base::{Dir, GridPos};
use crate::data::{Perk, Status, TileKind};

impl Game {
    /// Returns the ticks taken.
    pub(in crate::adventure) fn step(&mut self, dir: Dir) -> Result<u64, Refusal> {
        let pos = self.state.hero.pos;
        if !self.state.hero.statuses.has(Status::Confused) {
            return self.step_to(pos.step(dir));
        }
        let random = &mut self.state.random;
        let dir =
            if random.percent(self.data.rules.combat.stumbling) { Dir::ALL[random.below(8)] } else { dir };
        // The dice have been rolled, so it is too late to refuse.
        self.step_to(pos.step(dir)).or_else(|_| {
            self.say(Tone::Plain, "You blunder about.");
            Ok(clock::MOVE)
        })
    }

    fn step_to(&mut self, to: GridPos) -> Result<u64, Refusal> {
        let from = self.state.hero.pos;
        let Some(&tile) = self.stage.tiles.get(to).filter(|_| self.bounds().contains(to)) else {
            return Err(Refusal::WorldsEdge);
        };
        let other = self.creature_at(to);
        if let Some(other) = other.filter(|&other| !self.state.creatures[other].makes_way(&self.data)) {
            self.unless_hindered(&[Status::Afraid])?;
            self.mind_the_wary(&[to])?;
            if self.state.creatures[other].mood == Mood::Lurking {
                self.rouse(other);
            }
            self.hero_strikes(other);
            return Ok(clock::MOVE);
        }
        match tile.kind {
            TileKind::Door => return self.knock(to).map(|()| 0),
            TileKind::Lava => return Err(Refusal::Lava),
            kind if !kind.can_be_stood_on() => return Err(Refusal::Blocked(tile.name(&self.data).into())),
            _ if self.state.hero.statuses.has(Status::Held) => {
                self.say(Tone::Plain, "You strain, but are held fast.");
                return Ok(clock::MOVE);
            }
            _ if self.is_locked(to) => return self.unlock(to),
            _ if self.insists => {}
            _ => self.view().peril_at(to).map_or(Ok(()), Err)?,
        }
        if let Some(other) = other {
            let aside = std::iter::once(from)
                .chain(to.around(2))
                .find(|&pos| self.can_bear(other, pos) && (pos == from || self.is_vacant(pos)));
            self.shift(other, aside.ok_or(Refusal::NoRoom)?);
        }
        if self.stage.is_shut_gate(to) {
            self.open_gate(to);
        }
        self.events.push(Event::Moved { actor: Actor::Hero, from, to });
        self.stand_at(to);
        let nimble =
            self.sheet.floats() || (self.sheet.traits.has(Perk::Surefooted) && tile.kind != TileKind::Deep);
        Ok(if nimble { clock::MOVE } else { self.step_ticks(tile.kind) })
    }

    /// Puts the hero on a grid, and does all that follows from being there.
    pub(in crate::adventure) fn stand_at(&mut self, pos: GridPos) {
        let from = std::mem::replace(&mut self.state.hero.pos, pos);
        if self.state.delve.is_none() {
            self.cross_country(from);
        }
        self.gather();
        self.advance_errands();
        self.spring_trap();
    }

    pub(in crate::adventure) fn step_ticks(&self, onto: TileKind) -> u64 {
        if onto.is_slow() { clock::MOVE * u64::from(self.data.rules.slow_step) / 100 } else { clock::MOVE }
    }

    pub(in crate::adventure) fn unless_hindered(&self, by: &[Status]) -> Result<(), Refusal> {
        let hindrance = by.iter().find(|&&status| self.state.hero.statuses.has(status));
        hindrance.map_or(Ok(()), |&status| Err(Refusal::Hindered(self.data.status(status).word.clone())))
    }
}
