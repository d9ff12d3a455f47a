//! Dying, and all that follows from it.

use super::Death;
use crate::adventure::actors::{ActorId, Body, HERO};
use crate::adventure::ai::keepers;
use crate::adventure::context::Context;
use crate::adventure::event::HeroEvent;
use crate::adventure::frontier::deeds;
use crate::adventure::hero::{growth, keepsakes};
use crate::adventure::items::{Maker, Quality, ground};
use crate::adventure::population::uniques::Fate;
use crate::adventure::powers::Cause;
use crate::adventure::powers::reactions::Occasion;
use crate::adventure::town::jobs;
use crate::adventure::{Ending, Event, Item, dungeon, parties, rilmani};
use crate::data::{Faction, Id, Species, When};

/// A keeper's loot is rolled this many times.
const KEEPER_LOOT_ROLLS: usize = 3;

/// An actor has lost its last health to `cause`.
pub fn kill(cx: &mut Context, victim: ActorId, cause: &Cause) {
    match cx.state.actors[victim].species_id() {
        Some(species) => kill_creature(cx, victim, species, cause.credit),
        None => kill_hero(cx, cause),
    }
    let death = |when, owner| Occasion {
        other: Some(victim),
        means: cause.source.means(),
        ..Occasion::of(when, owner)
    };
    if let Some(killer) = cause.credit {
        cx.reactions.push_back(death(When::Kills, killer));
    }
    for (when, id) in [(When::AllyKills, cause.credit), (When::AllyDies, Some(victim))] {
        if id.is_some_and(|id| id != HERO && cx.state.actors[id].faction(cx.data) == Faction::Hero) {
            cx.reactions.push_back(death(when, HERO));
        }
    }
    cx.reactions.push_back(Occasion { other: cause.credit, ..Occasion::of(When::Dies, victim) });
}

fn kill_hero(cx: &mut Context, cause: &Cause) {
    let killer = cause.by.and_then(|id| match &cx.state.actors[id].body {
        Body::Hero => None,
        Body::Creature(species) => Some(species.clone()),
    });
    let death = Death { killer, source: cause.source.clone() };
    cx.emit(HeroEvent::Killed(death.clone()));
    cx.state.ending = Some(Ending::Killed(death));
    cx.state.visiting = None;
}

fn kill_creature(cx: &mut Context, victim: ActorId, id: Id<Species>, killer: Option<ActorId>) {
    let species = &cx.data.species[id];
    keepers::say_last_words(cx, victim);
    let participant = cx.participant(victim);
    if participant.is_seen() {
        cx.emit(Event::Died { victim: participant, killer: killer.map(|killer| cx.participant(killer)) });
    }
    let is_by_heros_side =
        killer.is_some_and(|killer| cx.state.actors[killer].faction(cx.data) == Faction::Hero);
    let is_by_hero_or_ally = killer.is_some_and(|killer| killer == HERO || cx.state.actors[killer].is_ally());
    let was_companion = cx.state.actors[victim].companion().is_some();
    if (is_by_hero_or_ally && !was_companion) || species.keeps.is_some() {
        *cx.state.knowledge.kills.entry(species.id.clone()).or_default() += 1;
    }
    let level = cx.read().stats(victim).level();
    parties::note_death(cx, victim, is_by_heros_side);
    let actor = &mut cx.state.actors[victim];
    let post = actor.post;
    let mut drops = std::mem::take(&mut actor.stolen);
    if !actor.is_summoned && !was_companion {
        let is_notable = actor.is_captain || species.unique;
        drops.extend(roll_loot(cx.maker(), species, level, is_notable));
        if is_by_heros_side {
            rilmani::note_kill(cx, victim);
            keepsakes::count_kill(cx, level);
            growth::gain_experience(cx, cx.data.rules.vitals_at(species, level).experience);
        }
        // There is no other unique to hunt, whoever killed this one.
        if is_by_heros_side || species.unique {
            jobs::count_kill(cx, id);
        }
    }
    for item in drops {
        ground::place(cx, item, participant.pos);
    }
    if species.unique {
        cx.state.uniques.insert(species.id.clone(), Fate::Slain);
    }
    if let Some(post) = post {
        deeds::vacate_post(cx, post, victim);
    }
    if let Some(kept) = &species.keeps {
        dungeon::keeper_died(cx, kept.id());
    }
}

/// A unique or a captain always has gold and a fine item.
fn roll_loot(mut maker: Maker, species: &Species, level: u8, is_notable: bool) -> Vec<Item> {
    let has_gold = is_notable || maker.random.percent(species.loot.gold.into());
    let has_item = is_notable || maker.random.percent(species.loot.item.into());
    let quality = if is_notable { Quality::Fine } else { Quality::Ordinary };
    let rolls = if species.keeps.is_some() { KEEPER_LOOT_ROLLS } else { 1 };
    let mut loot = Vec::new();
    for _ in 0..rolls {
        if has_gold {
            loot.extend(maker.heap(level));
        }
        if has_item {
            loot.extend(maker.find(level, quality));
        }
    }
    loot
}
