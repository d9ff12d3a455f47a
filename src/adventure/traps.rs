//! Traps: noticing them, and setting them off.

use super::magic::{Cause, Who};
use super::{Game, Tone, with_article};
use crate::base::{GridPos, Random};
use crate::data::{Id, Perk, Ref, Stat, Trap};
use serde::{Deserialize, Serialize};

/// A trap on a floor. It goes off once.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Snare {
    pub trap: Ref<Trap>,
    pub known: bool,
}

impl Game {
    pub(super) fn trap_for(&self, random: &mut Random) -> Option<Id<Trap>> {
        let depth = self.danger();
        let suited =
            self.data.traps.iter().filter(|(_, trap)| (trap.depths.0..=trap.depths.1).contains(&depth));
        random.pick_weighted(suited.map(|(id, _)| (id, 1.0)))
    }

    pub(super) fn spring_trap(&mut self) {
        let pos = self.state.hero.pos;
        if let Some(snare) =
            self.state.level_mut().filter(|_| !self.sheet.floats()).and_then(|level| level.traps.remove(&pos))
        {
            self.set_off(snare.trap.id());
        }
    }

    pub(super) fn set_off(&mut self, trap: Id<Trap>) {
        let (data, depth) = (self.data.clone(), self.danger());
        let trap = &data.traps[trap];
        let strength = 100 + data.rules.combat.trap_growth * i32::from(depth.saturating_sub(trap.depths.0));
        let cause =
            Cause { by: None, level: depth, ..Cause::hero(self, &with_article(&trap.name), strength) };
        self.say(Tone::Danger, &trap.text);
        trap.effects.iter().for_each(|effect| self.affect(&cause, Who::Hero, effect));
    }

    /// The hero looks out for traps without being told to.
    pub(super) fn search(&mut self) {
        let (reach, chance) = self.data.rules.hero.searching;
        let (hero, trapwise) = (self.state.hero.pos, self.sheet.traits.has(Perk::Trapwise));
        let chance = chance + 3.0 * (self.sheet.stat(Stat::Wits) - 10) as f32;
        let traps = self.state.level().into_iter().flat_map(|level| &level.traps);
        let hidden: Vec<GridPos> = traps
            .filter(|(pos, snare)| !snare.known && self.stage.sighting(**pos).visible)
            .map(|(&pos, _)| pos)
            .collect();
        for pos in hidden {
            if (trapwise || (pos.steps_to(hero) <= reach.into() && self.state.random.percent(chance)))
                && let Some(snare) = self.state.level_mut().and_then(|level| level.traps.get_mut(&pos))
            {
                snare.known = true;
                let name = with_article(&self.data.traps[&snare.trap].name);
                self.say(Tone::Notable, format!("You notice {name}."));
            }
        }
    }
}
