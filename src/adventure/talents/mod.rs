//! The hero's talents: picking them, making moves, keeping buffs, and the order of the quick bar.

pub mod moves;
pub mod picks;
pub mod shortcuts;

pub use shortcuts::Shortcut;

use super::context::{Context, Reader};
use super::event::HeroEvent;
use super::hero::growth;
use super::items::is_default;
use crate::data::{Id, Ref, Talent, When};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What is saved of them. The sheet lists all that the hero has, with those of their class and their gear.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Talents {
    /// In the order that they were picked.
    pub picked: Vec<Ref<Talent>>,
    /// The turn on which each cooldown ends, by the talent's id.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ready_on: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub buffs: Vec<ActiveBuff>,
    /// The quick bar, as far as it has been arranged.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) arranged: Vec<Shortcut>,
    /// The last turn on which the hero changed grid.
    pub(super) moved_on: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActiveBuff {
    pub talent: Ref<Talent>,
    pub turns_left: u16,
}

/// The turns until a talent's cooldown is over.
pub fn ready_in(cx: Reader, id: Id<Talent>) -> u64 {
    let ready_on = cx.state.hero.talents.ready_on.get(&cx.data.talents[id].id);
    ready_on.map_or(0, |turn| turn.saturating_sub(cx.state.clock.turn()))
}

/// Starts a talent's cooldown and its buff, as it is used.
pub fn begin_use(cx: &mut Context, id: Id<Talent>) {
    let talent = &cx.data.talents[id];
    let talents = &mut cx.state.hero.talents;
    if talent.cooldown > 0 {
        talents.ready_on.insert(talent.id.clone(), cx.state.clock.turn() + cx.sheet.cooldown_of(talent));
    }
    if let Some(buff) = &talent.buff {
        talents.buffs.retain(|active| active.talent.id() != id);
        talents.buffs.push(ActiveBuff { talent: cx.data.talents.refer(id), turns_left: buff.turns });
        growth::recompute_stats(cx);
    }
}

/// Takes turns off the cooldown of every talent but `except`.
pub fn refresh(cx: &mut Context, turns: u8, except: Option<&str>) {
    for (id, ready_on) in &mut cx.state.hero.talents.ready_on {
        if Some(id.as_str()) != except {
            *ready_on = ready_on.saturating_sub(turns.into());
        }
    }
}

pub fn make_ready(cx: &mut Context, id: Id<Talent>) {
    if ready_in(cx.read(), id) > 0 {
        cx.state.hero.talents.ready_on.remove(&cx.data.talents[id].id);
        cx.emit(HeroEvent::TalentReady(id));
    }
}

/// Lets a turn go by.
pub fn tick(cx: &mut Context) {
    let turn = cx.state.clock.turn();
    let talents = &mut cx.state.hero.talents;
    talents.ready_on.retain(|_, ready_on| *ready_on > turn);
    for active in &mut talents.buffs {
        active.turns_left = active.turns_left.saturating_sub(1);
    }
    end_buffs(cx, |active| active.turns_left == 0);
}

/// The buffs that an occasion ends.
pub fn buffs_until(cx: Reader, when: When) -> Vec<Id<Talent>> {
    let active = cx.state.hero.talents.buffs.iter().map(|active| active.talent.id());
    active.filter(|&id| cx.data.talents[id].buff.as_ref().is_some_and(|it| it.until == Some(when))).collect()
}

pub fn end_buffs(cx: &mut Context, ends: impl Fn(&ActiveBuff) -> bool) {
    let buffs = &mut cx.state.hero.talents.buffs;
    if buffs.iter().any(&ends) {
        buffs.retain(|active| !ends(active));
        growth::recompute_stats(cx);
    }
}
