//! The tokens, lessons, oaths and burdens that the hero has: taking one, and wearing one off by kills.

use crate::adventure::Refusal;
use crate::adventure::actors::HERO;
use crate::adventure::combat::Source;
use crate::adventure::context::Context;
use crate::adventure::event::HeroEvent;
use crate::adventure::powers::{Cause, effects};
use crate::data::{GameData, Id, Keepsake, KeepsakeSort, Perk, Ref};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keepsakes {
    pub held: Vec<Held>,
    /// The oaths that have been kept to their end.
    pub fulfilled: Vec<Ref<Keepsake>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub keepsake: Ref<Keepsake>,
    /// None for a token or a lesson.
    pub kills_left: Option<u16>,
}

impl Keepsakes {
    pub fn perks<'a>(&'a self, data: &'a GameData) -> impl Iterator<Item = &'a Perk> {
        self.held.iter().flat_map(|held| &data.keepsakes[&held.keepsake].perks)
    }

    pub fn has(&self, id: Id<Keepsake>) -> bool {
        self.held.iter().any(|held| held.keepsake.id() == id)
    }

    /// The first that is held of a sort.
    pub fn of_sort(&self, data: &GameData, sort: KeepsakeSort) -> Option<Id<Keepsake>> {
        self.held.iter().map(|held| held.keepsake.id()).find(|&id| data.keepsakes[id].sort == sort)
    }

    /// What would have to go to make room for one.
    pub fn displaced_by(&self, data: &GameData, id: Id<Keepsake>) -> Option<Id<Keepsake>> {
        let sort = data.keepsakes[id].sort;
        self.of_sort(data, sort).filter(|_| !sort.wears_off())
    }

    /// Why one cannot be taken now.
    pub fn check(&self, data: &GameData, id: Id<Keepsake>) -> Result<(), Refusal> {
        let name = |id: Id<Keepsake>| data.keepsakes[id].name.clone();
        match data.keepsakes[id].sort {
            KeepsakeSort::Token | KeepsakeSort::Lesson if self.has(id) => Err(Refusal::AlreadyHas(name(id))),
            KeepsakeSort::Oath if self.fulfilled.iter().any(|oath| oath.id() == id) => {
                Err(Refusal::OathFulfilled(name(id)))
            }
            KeepsakeSort::Oath => self
                .of_sort(data, KeepsakeSort::Oath)
                .map_or(Ok(()), |oath| Err(Refusal::UnderOath(name(oath)))),
            _ => Ok(()),
        }
    }

    pub fn add(&mut self, data: &GameData, id: Id<Keepsake>) {
        let Keepsake { sort, kills, .. } = data.keepsakes[id];
        let displaced = self.displaced_by(data, id);
        self.held.retain(|held| Some(held.keepsake.id()) != displaced);
        match self.held.iter_mut().find(|held| held.keepsake.id() == id) {
            Some(held) => held.kills_left = held.kills_left.map(|left| left.saturating_add(kills)),
            None => self.held.push(Held {
                keepsake: data.keepsakes.refer(id),
                kills_left: sort.wears_off().then_some(kills),
            }),
        }
    }
}

/// Gives the hero one, if they can take it.
pub fn take(cx: &mut Context, id: Id<Keepsake>) {
    let keepsakes = &mut cx.state.hero.keepsakes;
    if keepsakes.check(cx.data, id).is_ok() {
        let displaced = keepsakes.displaced_by(cx.data, id);
        keepsakes.add(cx.data, id);
        cx.emit(HeroEvent::TookKeepsake { taken: id, displaced });
    }
}

/// The hero's side has killed a creature of this level. Small fry do not count, or a burden would be shed on rats.
pub fn count_kill(cx: &mut Context, level: u8) {
    if level >= cx.sheet.level.div_ceil(2) {
        for left in cx.state.hero.keepsakes.held.iter_mut().filter_map(|held| held.kills_left.as_mut()) {
            *left = left.saturating_sub(1);
        }
    }
}

/// Ends those whose kills have been made, and gives their rewards.
pub fn settle(cx: &mut Context) {
    while cx.state.ending.is_none()
        && let Some(index) = cx.state.hero.keepsakes.held.iter().position(|held| held.kills_left == Some(0))
    {
        let ended = cx.state.hero.keepsakes.held.remove(index).keepsake;
        let keepsake = &cx.data.keepsakes[&ended];
        cx.emit(HeroEvent::KeepsakeEnded(ended.id()));
        if keepsake.sort == KeepsakeSort::Oath {
            cx.state.hero.keepsakes.fulfilled.push(ended);
        }
        let cause = Cause::by(cx.read(), HERO, Source::Reaction);
        effects::apply_all(cx, &cause, HERO, &keepsake.reward);
    }
}
