//! The rilmani's errands. The hero holds one at a time, and any of them will take its report.

use super::{RilmaniEvent, change_standing};
use crate::adventure::context::{Context, Reader};
use crate::adventure::frontier::outlands;
use crate::adventure::outdoors::forage;
use crate::adventure::{Item, Slot, narration, pins};
use crate::base::{GridPos, along_curve};
use crate::data::{ErrandTask, GameData, Id, ItemKind, Ref, RilmaniErrand};
use crate::world::{Settlement, SettlementId};
use serde::{Deserialize, Serialize};

/// One errand, as a settlement has set it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undertaking {
    pub errand: Ref<RilmaniErrand>,
    pub from: SettlementId,
    /// Where the hero is sent.
    pub pin: Option<GridPos>,
    pub pay: u32,
    /// The kills made, or the turns spent.
    pub progress: u8,
}

impl Undertaking {
    pub fn task<'d>(&self, data: &'d GameData) -> &'d ErrandTask {
        &data.errands[&self.errand].task
    }

    /// What is to be handed over.
    pub fn goods(&self, data: &GameData) -> Option<Id<ItemKind>> {
        match self.task(data) {
            ErrandTask::Gather(terrain) => forage::kind_of(data, *terrain),
            ErrandTask::Carry(kind) => Some(kind.id()),
            ErrandTask::Cull(_) | ErrandTask::Gauge(_) => None,
        }
    }

    /// What the hero is given to take.
    pub fn load(&self, data: &GameData) -> Option<Item> {
        if let ErrandTask::Carry(kind) = self.task(data) {
            Some(Item::plain(data, kind.id(), 1))
        } else {
            None
        }
    }

    fn slot_of_goods(&self, cx: Reader) -> Option<Slot> {
        let kind = self.goods(cx.data)?;
        cx.state.hero.pack.iter().find(|(_, item)| item.kind.id() == kind).map(|(slot, _)| slot)
    }

    /// Whether it could be reported in a settlement.
    pub fn is_done(&self, cx: Reader, at: SettlementId) -> bool {
        match *self.task(cx.data) {
            ErrandTask::Gather(_) => self.slot_of_goods(cx).is_some(),
            ErrandTask::Carry(_) => self.slot_of_goods(cx).is_some() && at != self.from,
            ErrandTask::Cull(needed) | ErrandTask::Gauge(needed) => self.progress >= needed,
        }
    }
}

/// Settles what a settlement would ask today, if the hero is free and it has not asked lately.
pub fn make_offer(cx: &mut Context, settlement: &Settlement) {
    let account = &cx.state.rilmani;
    let asked = account.asked.get(&settlement.id).copied();
    let is_resting =
        asked.is_some_and(|day| cx.state.clock.day().saturating_sub(day) < cx.data.rilmani.rests.into());
    let mut errands: Vec<Id<RilmaniErrand>> = cx.data.errands.iter().map(|(id, _)| id).collect();
    let seed = cx.world.spec.seed.part("errands").at((settlement.id.0.into(), asked.unwrap_or(0) as i32));
    seed.stream().shuffle(&mut errands);
    let is_free = account.errand.is_none() && !is_resting;
    cx.state.rilmani.offer =
        errands.into_iter().filter(|_| is_free).find_map(|errand| set(cx.read(), settlement, errand));
}

/// None if it cannot be done from there.
fn set(cx: Reader, settlement: &Settlement, id: Id<RilmaniErrand>) -> Option<Undertaking> {
    let errand = &cx.data.errands[id];
    let here = settlement.rect.centre();
    let pin = match errand.task {
        ErrandTask::Gather(terrain) => Some(forage::nearest(cx, here, terrain)?),
        ErrandTask::Carry(_) => {
            let others = cx.world.settlements.iter().filter(|other| other.id != settlement.id);
            let mut centres: Vec<GridPos> = others.map(|other| other.rect.centre()).collect();
            centres.sort_by_key(|pos| pos.steps_to(here));
            Some(centres.into_iter().find(|&pos| outlands::has_wary_folk(cx, pos))?)
        }
        ErrandTask::Cull(_) | ErrandTask::Gauge(_) => None,
    };
    let heap = along_curve(&cx.data.rules.loot.gold, cx.world.danger(here.block()).into());
    let pay = (heap * f32::from(errand.pay) / 100.0) as u32;
    Some(Undertaking { errand: cx.data.errands.refer(id), from: settlement.id, pin, pay, progress: 0 })
}

/// The hero takes the errand on offer, and has room for any load.
pub fn accept(cx: &mut Context) {
    let Some(errand) = cx.state.rilmani.offer.take() else { return };
    cx.state.rilmani.asked.insert(errand.from, cx.state.clock.day());
    cx.emit(RilmaniEvent::ErrandTaken);
    if let Some(load) = errand.load(cx.data) {
        cx.state.hero.receive(cx.data, load);
    }
    if let Some(pos) = errand.pin {
        pins::add(cx, pos, narration::rilmani::pin_label(cx.data, &errand));
    }
    cx.state.rilmani.errand = Some(errand);
}

/// Ends the errand in hand, and takes back any load. Other goods are taken only if it is done.
fn close(cx: &mut Context, is_done: bool) -> Option<Undertaking> {
    let errand = cx.state.rilmani.errand.take()?;
    if let Some(slot) = errand.slot_of_goods(cx.read()).filter(|_| is_done || errand.load(cx.data).is_some())
    {
        cx.state.hero.pack.take(slot, 1);
    }
    if let Some(pos) = errand.pin {
        pins::remove(cx, pos);
    }
    Some(errand)
}

pub fn report(cx: &mut Context) {
    let Some(Undertaking { errand, pay, .. }) = close(cx, true) else { return };
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(pay);
    cx.emit(RilmaniEvent::ErrandPaid { errand: errand.id(), pay });
    change_standing(cx, cx.data.errands[&errand].standing.into());
}

pub fn give_up(cx: &mut Context) {
    close(cx, false);
    change_standing(cx, -i16::from(cx.data.rilmani.default));
}

fn advance(cx: &mut Context, needed: u8) {
    let Some(errand) = cx.state.rilmani.errand.as_mut().filter(|errand| errand.progress < needed) else {
        return;
    };
    errand.progress += 1;
    if errand.progress == needed {
        cx.emit(RilmaniEvent::ErrandReady);
    }
}

pub(super) fn count_kill(cx: &mut Context, pos: GridPos) {
    if let Some(errand) = &cx.state.rilmani.errand
        && let ErrandTask::Cull(needed) = *errand.task(cx.data)
        && !cx.state.is_underground()
        && cx.world.region_at(pos) == cx.world.region_at(cx.world.settlement(errand.from).rect.centre())
    {
        advance(cx, needed);
    }
}

/// The hero has spent a turn in some weather.
pub fn count_turn_in_weather(cx: &mut Context) {
    if let Some(&ErrandTask::Gauge(needed)) = cx.state.rilmani.errand.as_ref().map(|it| it.task(cx.data)) {
        advance(cx, needed);
    }
}
