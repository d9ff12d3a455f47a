//! The hero's steps.

use super::{Actor, Clock, Event, Game, Refusal, Tone, clock};
use crate::base::Dir;
use crate::data::TileKind;

impl Game {
    /// Returns the ticks taken.
    pub(super) fn step(&mut self, dir: Dir) -> Result<u64, Refusal> {
        let (from, to) = (self.state.hero.pos, self.state.hero.pos.step(dir));
        let Some(&tile) = self.stage.tiles.get(to).filter(|_| self.world.bounds().contains(to)) else {
            return Err(Refusal::WorldsEdge);
        };
        match (self.creature_at(to), tile.kind) {
            (Some(other), _) if !self.view().makes_way(&self.state.creatures[other]) => {
                self.hero_strikes(other);
                return Ok(clock::MOVE);
            }
            (Some(other), _) => self.shift(other, from),
            (_, TileKind::Door) => return self.knock(to).map(|()| 0),
            (_, TileKind::Lava) => return Err(Refusal::Lava),
            (_, kind) if !kind.can_be_stood_on() => {
                return Err(Refusal::Blocked(tile.name(&self.data).into()));
            }
            _ => {}
        }
        if self.stage.is_shut_gate(to) {
            self.open_gate(to);
        }
        self.events.push(Event::Moved { actor: Actor::Hero, from, to });
        self.stand_at(to);
        if let Some(gold) = self.state.loot.remove(&to) {
            self.state.hero.gold = self.state.hero.gold.saturating_add(gold);
            self.say(Tone::Good, format!("You pick up {gold} gold."));
        }
        Ok(self.step_ticks(tile.kind))
    }

    pub(super) fn step_ticks(&self, onto: TileKind) -> u64 {
        if onto.is_slow() { clock::MOVE * u64::from(self.data.rules.slow_step) / 100 } else { clock::MOVE }
    }

    pub(super) fn heal(&mut self, since: Clock) {
        let (every, hero) = (u64::from(self.data.rules.heals_every), &mut self.state.hero);
        if hero.killed_by.is_none() {
            let healed = self.state.clock.turn() / every - since.turn() / every;
            hero.health = hero.max_health.min(hero.health + healed as i32);
        }
    }
}
