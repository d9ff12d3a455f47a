//! A keeper in its lair, or a chief: what it says, and the phases of its fight.

use super::awareness;
use crate::adventure::Target;
use crate::adventure::actors::{Actor, ActorId, Mood};
use crate::adventure::combat::Source;
use crate::adventure::context::Context;
use crate::adventure::event::DungeonEvent;
use crate::adventure::powers::{self, Cause};
use crate::adventure::winning::WinningEvent;
use crate::data::{Ability, GameData, Habit, Lair, Phase};

impl Actor {
    /// None but for a keeper that was put in its lair.
    #[inline]
    fn lair<'d>(&self, data: &'d GameData) -> Option<&'d Lair> {
        self.phases_begun?;
        data.lair(self.species(data)?.keeps.as_ref()?.id())
    }

    #[inline]
    fn phases<'d>(&self, data: &'d GameData) -> Option<&'d [Phase]> {
        match self.title() {
            Some(title) => Some(&data.chiefs[&title.kind].phases),
            None => Some(&self.lair(data)?.phases),
        }
    }

    /// The phase that it is in, or will open with.
    #[inline]
    fn phase<'d>(&self, data: &'d GameData) -> Option<&'d Phase> {
        self.phases(data)?.get(usize::from(self.phases_begun?.saturating_sub(1)))
    }

    /// Its species' abilities, or those of its phase.
    #[inline]
    pub fn abilities<'d>(&self, data: &'d GameData) -> &'d [Ability] {
        let of_phase = self.phase(data).and_then(|phase| phase.abilities.as_ref());
        of_phase.or(self.species(data).map(|species| &species.abilities)).map_or(&[], Vec::as_slice)
    }

    pub fn keeps_range(&self, data: &GameData) -> bool {
        let of_phase = self.phase(data).and_then(|phase| phase.keeps_range);
        of_phase.unwrap_or_else(|| self.species(data).is_some_and(|species| species.has(Habit::KeepsRange)))
    }
}

fn say(cx: &mut Context, id: ActorId, words: &str) {
    if let Some(keeper) = cx.state.actors[id].species_id() {
        cx.emit(DungeonEvent::KeeperSpoke { keeper, words: words.into() });
    }
}

/// Begins a keeper's next phase, if it is due and its enemy is there to hear. Returns whether that took its turn.
pub fn begin_next_phase(cx: &mut Context, id: ActorId) -> bool {
    let actor = &cx.state.actors[id];
    let (Some(phases), Some(begun)) = (actor.phases(cx.data), actor.phases_begun) else { return false };
    let Some(phase) = phases.get(usize::from(begun)) else { return false };
    let enemy = awareness::focus(cx.state, actor);
    let is_due =
        begun == 0 || i64::from(actor.health) * 100 <= i64::from(actor.max_health) * i64::from(phase.at);
    if !is_due
        || !matches!(actor.mood, Mood::Hunting(_))
        || !awareness::has_line(cx.read(), actor.pos(), enemy)
    {
        return false;
    }
    let target = Target::Grid(enemy.pos());
    cx.state.actors[id].phases_begun = Some(begun + 1);
    match cx.state.actors[id].title() {
        Some(title) => cx.emit(WinningEvent::ChiefSpoke(title.id(), begun.into())),
        None => say(cx, id, &phase.says),
    }
    if let Some(power) = &phase.then {
        let cause = Cause { target, ..Cause::by(cx.read(), id, Source::Ability) };
        powers::use_power(cx, &cause, power);
    }
    true
}

/// The hero has stood still for an attack that a creature gave warning of.
pub fn rebuke(cx: &mut Context, id: ActorId) {
    if let Some(words) = cx.state.actors[id].phase(cx.data).and_then(|phase| phase.rebuke.as_ref()) {
        say(cx, id, words);
    }
}

pub fn say_last_words(cx: &mut Context, id: ActorId) {
    if let Some(lair) = cx.state.actors[id].lair(cx.data) {
        say(cx, id, &lair.last_words);
    }
}
