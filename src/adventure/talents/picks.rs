//! Which talents are on offer, and taking one.

use super::shortcuts;
use crate::adventure::Refusal;
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::HeroEvent;
use crate::adventure::hero::growth;
use crate::data::{Id, Talent};
use std::cmp::Reverse;

const OFFERED: usize = 3;

/// The levels of the picks that the hero has earned and not made. A drain takes none away.
pub fn owed<'a>(cx: Reader<'a>) -> impl Iterator<Item = u8> + use<'a> {
    let hero = &cx.state.hero;
    let level = hero.level_at(cx.data, hero.peak_experience);
    let unmade = cx.data.rules.hero.picks.iter().copied().skip(hero.talents.picked.len());
    unmade.filter(move |&pick| pick <= level)
}

/// The choices for the next pick, or none if there is no pick to make.
pub fn offer(cx: Reader) -> Vec<Id<Talent>> {
    owed(cx).map(|level| offer_at(cx, level)).find(|offer| !offer.is_empty()).unwrap_or_default()
}

/// The talents that are new at a level, and then the latest that were passed over. The seed breaks ties.
fn offer_at(cx: Reader, level: u8) -> Vec<Id<Talent>> {
    let hero = &cx.state.hero;
    let has_path = hero.talents.picked.iter().any(|picked| cx.data.talents[picked].is_path);
    let is_open = |id: Id<Talent>, talent: &Talent| {
        (2..=level).contains(&talent.level)
            && hero.can_have(talent)
            && hero.talents.picked.iter().all(|picked| picked.id() != id)
            && !(talent.is_path && has_path)
    };
    let mut open: Vec<_> = cx.data.talents.iter().filter(|&(id, talent)| is_open(id, talent)).collect();
    if open.iter().any(|(_, talent)| talent.is_path) {
        open.retain(|(_, talent)| talent.is_path);
    }
    let seed = cx.state.world.seed.part("talents");
    open.sort_by_key(|(_, talent)| (Reverse(talent.level), seed.part(&talent.id).0));
    open.truncate(OFFERED);
    open.sort_by_key(|(id, _)| id.index());
    open.into_iter().map(|(id, _)| id).collect()
}

/// It takes no time.
pub fn learn(cx: &mut Context, name: &str) -> Result<Ticks, Refusal> {
    let id = cx.data.talents.find(name).ok_or_else(|| Refusal::NoSuch("talent", name.into()))?;
    let offer = offer(cx.read());
    if offer.is_empty() {
        return Err(Refusal::NoPick);
    } else if !offer.contains(&id) {
        return Err(Refusal::NotOffered(cx.data.talents[id].name.clone()));
    }
    // A new move goes at the end, so that no key changes its meaning.
    cx.state.hero.talents.arranged = shortcuts::in_order(cx.read());
    cx.state.hero.talents.picked.push(cx.data.talents.refer(id));
    cx.emit(HeroEvent::Learned(id));
    growth::recompute_stats(cx);
    Ok(Ticks::NONE)
}
