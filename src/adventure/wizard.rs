//! Commands for testing. They are recorded like any other, and take no time.

use super::actors::{Mood, movement};
use super::allies;
use super::clock::Ticks;
use super::combat::{Source, damage};
use super::context::Context;
use super::dungeon::{self, FloorChange};
use super::hazards::{self, props};
use super::hero::growth;
use super::items::ground;
use super::outdoors::weather;
use super::set_pieces;
use super::time::{self, Elapse};
use super::{Item, Refusal, Wizard, population, sight};
use crate::base::GridPos;
use crate::data::Faction;
use crate::world::FloorId;

const MOST_GIVEN: u32 = 9999;
const MOST_DAYS: u16 = 1000;
const SPAWN_REACH: i32 = 6;

pub fn execute(cx: &mut Context, command: &Wizard) -> Result<Ticks, Refusal> {
    if !cx.state.wizard {
        return Err(Refusal::NotWizard);
    }
    match *command {
        Wizard::Goto(pos) if !cx.world.bounds().contains(pos) => return Err(Refusal::OutsideWorld),
        Wizard::Goto(pos) => dungeon::leave_dungeon_for(cx, pos),
        Wizard::Gold(gold) => cx.state.hero.gold = gold,
        Wizard::Hurt(amount) => damage::hurt_hero(cx, Source::Wizard, amount.try_into().unwrap_or(i32::MAX)),
        Wizard::Time(minute) => time::advance_time(cx, Elapse::ToMinute(minute)),
        Wizard::Days(days) if !(1..=MOST_DAYS).contains(&days) => {
            return Err(Refusal::BadCount(MOST_DAYS.into()));
        }
        Wizard::Days(days) => {
            cx.state.visiting = None;
            for _ in 0..days {
                time::advance_time(cx, Elapse::Idled(Ticks::DAY));
            }
        }
        Wizard::Peace => {
            cx.state.peace = true;
            super::parties::folding::hand_back(cx, |_| true);
            for creature in cx.state.actors.creatures_mut().filter(|actor| !actor.is_with_hero()) {
                creature.dismiss();
            }
        }
        Wizard::Weather(ref id) => weather::fix(cx, id)?,
        Wizard::Heal => growth::refresh(cx),
        Wizard::Level(level) => {
            let experience = cx.state.hero.experience_for(cx.data, level);
            growth::set_experience(cx, experience);
            cx.state.hero.peak_experience = experience;
        }
        Wizard::Give(ref id, count) => give(cx, id, count)?,
        Wizard::Spawn(ref id) => spawn(cx, id)?,
        Wizard::Hazard(ref id, pos) => lay(cx, id, pos)?,
        Wizard::Mutate => growth::mutate(cx),
        Wizard::Delve(ref id, depth) => delve(cx, id, depth)?,
        Wizard::Piece(ref id) => set_pieces::visit(cx, id)?,
        Wizard::Reveal => {
            sight::reveal(cx, cx.map.rect.w);
            cx.state.knowledge.found.extend(cx.world.landmarks());
            cx.state.frontier.seen.extend(cx.world.settlements.iter().map(|settlement| settlement.id));
        }
    }
    Ok(Ticks::NONE)
}

fn give(cx: &mut Context, id: &str, count: u32) -> Result<(), Refusal> {
    let data = cx.data;
    let plain = data.items.find(id).map(|kind| Item::plain(data, kind, count.clamp(1, MOST_GIVEN)));
    let artifact = data.artifacts.find(id).map(|artifact| Item::artifact(data, artifact));
    let item = plain.or(artifact).ok_or(Refusal::NoSuch("item", id.into()))?;
    cx.state.knowledge.learned.insert(id.into());
    if cx.state.hero.can_receive(data, &item) {
        cx.state.hero.receive(data, item);
    } else {
        ground::put_down(cx, item);
    }
    Ok(())
}

fn spawn(cx: &mut Context, id: &str) -> Result<(), Refusal> {
    let species = cx.data.species.find(id).ok_or(Refusal::NoSuch("creature", id.into()))?;
    let is_free = |&pos: &_| {
        cx.state.actors.is_vacant(pos) && movement::suits(cx.read(), &cx.data.species[species], pos)
    };
    let pos = cx.state.hero_pos().nearest(SPAWN_REACH, is_free).ok_or(Refusal::NoRoom)?;
    let spawned = population::spawn(cx, species, pos, Mood::Idle).id;
    if cx.data.species[species].faction() == Faction::Hero {
        allies::recruit(cx, spawned);
    }
    Ok(())
}

fn lay(cx: &mut Context, id: &str, pos: GridPos) -> Result<(), Refusal> {
    let data = cx.data;
    let mut props = data.props.iter().flat_map(|(_, prop)| &prop.features);
    match (data.hazards.find(id), props.find(|feature| feature.name() == id)) {
        (None, None) => return Err(Refusal::NoSuch("hazard", id.into())),
        _ if !cx.map.rect.contains(pos) => return Err(Refusal::OutOfReach),
        (Some(kind), _) if hazards::has_room_for(cx.read(), pos, kind) => hazards::lay(cx, pos, kind, None),
        (None, Some(feature)) if props::has_room(cx.read(), pos) => {
            props::set_feature(cx, pos, Some(feature.id()))
        }
        _ => return Err(Refusal::NoRoom),
    }
    Ok(())
}

fn delve(cx: &mut Context, id: &str, depth: u8) -> Result<(), Refusal> {
    let mouth = cx.world.mouth_ids().find(|&mouth| cx.world.dungeon(mouth).id == id);
    let mouth = mouth.ok_or(Refusal::NoSuch("dungeon", id.into()))?;
    let floor = cx
        .world
        .floor_beside(FloorId { mouth, depth }, 0)
        .ok_or(Refusal::NoSuch("depth there", depth.to_string()))?;
    cx.deferred.floor_change = Some(FloorChange::Down(floor));
    Ok(())
}
