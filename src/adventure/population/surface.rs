//! On the surface, each block is given its creatures as it enters the live window.

use super::{Placement, find_spot, folding, spawn_group, spawn_weight, uniques};
use crate::adventure::actors::{Actor, Mood};
use crate::adventure::context::Context;
use crate::adventure::frontier::{deeds, outlands};
use crate::adventure::outdoors::forage;
use crate::adventure::points::foes;
use crate::adventure::town::{jobs, townsfolk};
use crate::adventure::winning;
use crate::base::{BlockPos, Rect, lerp};
use crate::data::{Habit, Habitat, Id, Species, Temper, Terrain};
use crate::world::Cell;

impl Species {
    pub fn lives_in(&self, cell: &Cell) -> bool {
        self.habitat.contains(&Habitat::Wild(cell.terrain)) && self.warmth.holds(cell.warmth)
    }
}

/// Fills the posts in the window, and populates these blocks. The hero's sight must be up to date.
pub fn populate(cx: &mut Context, blocks: &[BlockPos], placement: Placement) {
    if blocks.is_empty() {
        return;
    }
    let world = cx.world;
    let window = cx.map.rect;
    for place in world.places.iter().filter(|place| place.rect.overlaps(window)) {
        townsfolk::populate(cx, place, placement);
        deeds::populate_place(cx, place, placement);
        winning::furnish(cx, place);
    }
    for settlement in world.settlements.iter().filter(|settlement| settlement.rect.overlaps(window)) {
        outlands::populate_settlement(cx, settlement, placement);
    }
    for &block in blocks {
        if !cx.state.peace && window.contains(block.origin()) && world.land.cells.contains(block) {
            folding::return_to_block(cx, block);
            jobs::spawn_quarry(cx, block, placement);
            populate_wilderness(cx, block, placement);
            forage::lay(cx, block);
        }
    }
}

fn populate_wilderness(cx: &mut Context, block: BlockPos, placement: Placement) {
    let data = cx.data;
    let cell = cx.world.land.cell(block);
    let darkness = f32::from(cx.state.clock.is_dark(&data.rules));
    let chance = f32::from(data.countries[cell.country()].life) * lerp(1.0, data.rules.life.night, darkness);
    let has_life = cell.terrain != Terrain::Ocean && cx.state.random.percent(chance);
    if !has_life {
        return;
    }
    let Some(species) = pick_species(cx, block) else { return };
    if let Some(pos) = find_spot(cx, &data.species[species], block.rect(), placement) {
        spawn_group(cx, species, pos, Mood::Idle, placement);
    }
}

fn pick_species(cx: &mut Context, block: BlockPos) -> Option<Id<Species>> {
    let rules = &cx.data.rules;
    let cell = cx.world.land.cell(block);
    let danger = cx.read().danger_at(block);
    let is_dark = cx.state.clock.is_dark(rules);
    let wants_harmless = cx.state.random.percent(rules.life.harmless);
    let wants_swimmer = !rules.is_orderly(danger) && cx.state.random.percent(rules.life.crossing_water);
    let wants_unique = cx.state.random.percent(rules.life.uniques);

    let level = if wants_harmless { 0 } else { danger };
    let mut special = Vec::new();
    let mut common = Vec::new();
    for (id, species) in cx.data.species.iter() {
        let is_about = (species.temper != Temper::Hostile) == wants_harmless
            && species.lives_in(cell)
            && (is_dark || !species.has(Habit::Nocturnal))
            && (wants_swimmer || !species.enters_deep_water());
        if !is_about {
            continue;
        }
        let weight = spawn_weight(species, level);
        let is_special = if species.unique {
            wants_unique && uniques::is_at_large(cx.read(), id)
        } else {
            species.enters_deep_water()
        };
        if is_special && weight > 1.0 {
            special.push((id, weight));
        }
        if !species.unique {
            common.push((id, weight));
        }
    }
    let random = &mut cx.state.random;
    random.pick_weighted(special.into_iter()).or_else(|| random.pick_weighted(common.into_iter()))
}

/// At dusk and at dawn, whatever is out of sight and has no business with the hero is replaced.
pub fn replace_idle(cx: &mut Context) {
    let stays = |actor: &Actor| {
        cx.map.is_visible(actor.pos())
            || !actor.is_unwary()
            || actor.is_unique(cx.data)
            || actor.is_with_hero()
            || actor.membership.is_some()
            || (actor.post.is_some() && !actor.is_bystander(cx.data))
    };
    for id in cx.state.actors.select(|creature| !stays(creature) && !foes::is_released(cx.state, creature)) {
        cx.state.actors[id].dismiss();
    }
    cx.deferred.unpopulated = cx.map.rect.blocks().collect();
}

/// Drops what lies outside `window`, remembering only what the seed cannot make again.
pub fn unload_outside(cx: &mut Context, window: Rect) {
    outlands::unload_goods(cx, window);
    forage::unload(cx, window);
    winning::unload(cx, window);
    foes::send_home(cx, window);
    folding::fold_outside(cx, window);
}
