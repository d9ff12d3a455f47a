//! The goods and creatures that a set piece is found with.

use super::{PlacedPiece, heaps};
use crate::adventure::Item;
use crate::adventure::context::{Context, Reader};
use crate::adventure::items::{Maker, Quality};
use crate::adventure::population::spawn_weight;
use crate::base::{Random, Seed, along_curve};
use crate::data::{Category, FIRST_STAGE, Habit, Id, Kin, Occupant, Prize, Species};
use crate::world::{FloorId, PieceSite};
use std::collections::BTreeMap;

/// Fine goods and artifacts are rolled this many levels deeper.
const FINE_LEVELS: u8 = 5;
/// A creature is sought down to this many levels below the one wanted, and one more for each five of those.
const NEAR_LEVELS: u8 = 2;

/// Rolls what is in each set piece of a new floor.
pub fn stock(cx: &mut Context, floor: FloorId, sites: &[PieceSite]) {
    let seed = cx.world.floor_seed(floor).part("set pieces");
    let dungeon = cx.world.mouth(floor.mouth).dungeon;
    let is_dweller = |species: &Species| species.dwells_in(dungeon);
    for &site in sites {
        let placed = furnish(cx, site, seed, floor.depth, &is_dweller);
        cx.state.area_mut().set_pieces.push(placed);
    }
}

/// Rolls what is in one set piece.
pub fn furnish(
    cx: &mut Context,
    site: PieceSite,
    seed: Seed,
    depth: u8,
    is_dweller: &dyn Fn(&Species) -> bool,
) -> PlacedPiece {
    let data = cx.data;
    let piece = &data.set_pieces[site.piece];
    let mut goods = BTreeMap::new();
    let mut idle = BTreeMap::new();
    for (pos, letter) in piece.grids(site.origin) {
        let Some(part) = piece.part(letter) else { continue };
        if let Some(prize) = &part.goods {
            // A stream for each, so that an artifact already found changes only its own grid.
            let item = roll(cx, prize, depth, &mut seed.at(pos).stream());
            goods.extend(item.map(|item| (pos, item)));
        }
        if let Some(occupant) = &part.creature {
            let mut random = seed.at(site.origin).part(&letter.to_string()).stream();
            let species = pick_species(cx.read(), depth, occupant, is_dweller, &mut random);
            idle.extend(species.map(|id| (pos, data.species.refer(id))));
        }
    }
    PlacedPiece {
        piece: data.set_pieces.refer(site.piece),
        origin: site.origin,
        is_seen: false,
        stage: Some(FIRST_STAGE.into()),
        turns_in_stage: 0,
        goods,
        idle,
        foes: Vec::new(),
        turned: BTreeMap::new(),
        approach: None,
        level: None,
        waiting: Vec::new(),
        epitaph: None,
    }
}

pub fn roll(cx: &mut Context, prize: &Prize, depth: u8, random: &mut Random) -> Option<Item> {
    let data = cx.data;
    let level = depth.saturating_add(FINE_LEVELS);
    let evenly = |categories: &[Category]| categories.iter().map(|&it| (it, 1.0)).collect::<Vec<_>>();
    let mut maker = Maker { data, random, artifacts: &mut cx.state.artifacts };
    match prize {
        Prize::Artifact => {
            maker.artifact(depth - depth / 3..=level).or_else(|| maker.find(depth, Quality::Fine))
        }
        Prize::Fine(categories) => {
            maker.ware(&evenly(categories), level, along_curve(&data.rules.loot.plus, level.into()), 100.0)
        }
        Prize::Common(categories) => maker.ware(&evenly(categories), depth.saturating_add(1), 0.0, 0.0),
        Prize::Item(kind, count) => Some(Item::plain(data, kind.id(), (*count).max(1).into())),
        Prize::Gold(count) => Item::gold(data, heaps(data, depth, *count)),
    }
}

/// How well a kin suits the roles that set pieces have for it, such as gaoler or porter.
fn suitability(kin: Kin) -> f32 {
    match kin {
        Kin::Beast | Kin::Vermin | Kin::Plant | Kin::Ooze | Kin::Elemental => 0.02,
        _ => 1.0,
    }
}

fn pick_species(
    cx: Reader,
    depth: u8,
    occupant: &Occupant,
    is_dweller: &dyn Fn(&Species) -> bool,
    random: &mut Random,
) -> Option<Id<Species>> {
    let level = match *occupant {
        Occupant::Dweller(deeper) | Occupant::Kin(_, deeper) => depth.saturating_add_signed(deeper).max(1),
        Occupant::Captive(_) => depth.saturating_add(NEAR_LEVELS),
        Occupant::Named(ref species) => return Some(species.id()),
    };
    let mut pick = |level: u8, is_wanted: &dyn Fn(&Species) -> bool| {
        let suited = cx.data.species.iter().filter(|(_, species)| {
            let can_stand_alone = !species.has(Habit::Aquatic) && !species.has(Habit::Breeds);
            species.can_be_summoned() && can_stand_alone && !species.blows.is_empty() && is_wanted(species)
        });
        random.pick_weighted(
            suited.map(|(id, species)| (id, spawn_weight(species, level) * suitability(species.kin))),
        )
    };
    let least = level.saturating_sub(NEAR_LEVELS + level / 5);
    let of_kin = match *occupant {
        Occupant::Kin(kin, _) => pick(level, &|species| species.kin == kin && species.level >= least),
        Occupant::Captive(kin) => pick(level, &|species| species.kin == kin),
        Occupant::Dweller(_) | Occupant::Named(_) => None,
    };
    of_kin
        .or_else(|| pick(level, &|species| is_dweller(species) && species.level >= least))
        .or_else(|| pick(level, &|_| true))
}
