//! Taking on hirelings at an inn, and parting with companions there.

use super::{Choice, Deal};
use crate::adventure::actors::movement;
use crate::adventure::context::{Context, Reader};
use crate::adventure::{Refusal, allies};
use crate::base::GridPos;
use crate::data::{Id, Species};

/// A hireling comes out to within this many grids of the hero.
const DOORSTEP_REACH: i32 = 8;

/// The kinds that are looking for work at a door today.
fn on_offer(cx: Reader, door: GridPos) -> Vec<Id<Species>> {
    let for_hire = cx.data.species.iter().filter(|(_, species)| species.fee.is_some());
    let mut kinds: Vec<Id<Species>> = for_hire.map(|(id, _)| id).collect();
    let day = cx.state.clock.day() as i32;
    cx.world.spec.seed.part("hirelings").at(door).at((0, day)).stream().shuffle(&mut kinds);
    kinds.truncate(cx.data.allies.at_an_inn.into());
    kinds.sort_by_key(|id| id.index());
    kinds
}

fn doorstep(cx: Reader, species: Id<Species>) -> Option<GridPos> {
    movement::spot_for(cx, &cx.data.species[species], cx.state.hero_pos(), DOORSTEP_REACH)
}

/// The day's hirelings, and then a parting for each companion who is not summoned.
pub(super) fn choices(cx: Reader) -> Vec<Choice> {
    let Some(visit) = &cx.state.visiting else { return Vec::new() };
    let rules = &cx.data.allies;
    let hire = |id: Id<Species>| {
        let species = &cx.data.species[id];
        let has_one = allies::companions(cx.state).any(|actor| actor.species_id() == Some(id));
        Choice::priced(cx, rules.fee(species, allies::level_for(cx)), Deal::Hire(id))
            .refused_if(has_one, Refusal::AlreadyHired(species.a()))
            .refused_if(!allies::has_room(cx), Refusal::TooManyCompanions(rules.most))
            .refused_if(doorstep(cx, id).is_none(), Refusal::NoRoom)
    };
    let lasting = allies::companions(cx.state).filter(|actor| actor.is_lasting_ally());
    let partings = lasting.map(|actor| Choice::free(cx, Deal::Dismiss(actor.id)));
    on_offer(cx, visit.door).into_iter().map(hire).chain(partings).collect()
}

/// The fee has been paid.
pub(super) fn hire(cx: &mut Context, species: Id<Species>) {
    if let Some(pos) = doorstep(cx.read(), species) {
        allies::hire(cx, species, pos);
    }
}
