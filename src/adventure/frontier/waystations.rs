//! The job that a city's inn offers: to hold a desert town. The town itself is played by the other mode.

use super::{Deed, Frontier};
use crate::adventure::clock::Ticks;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::FrontierEvent;
use crate::adventure::time::{self, Elapse};
use crate::adventure::{Choice, Deal, Refusal, surface};
use crate::base::Seed;
use crate::data::Band;
use crate::world::{Landmark, Place, PlaceId, World};
use serde::{Deserialize, Serialize};

/// The terms on which the hero holds a desert town.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    city: PlaceId,
    /// The desert town's.
    pub seed: Seed,
    pub nights: u16,
    pub pay: u32,
}

/// Each city has one, until it is held.
pub fn holdout_choice(cx: Reader) -> Option<Choice> {
    let city = cx.state.place(cx.world)?;
    if city.band < Band::City || cx.state.frontier.waystations.contains(&city.id) {
        return None;
    }
    cx.world.waystation_site(city.id)?;
    let seed = cx.world.spec.seed.part("holdout").at(city.rect.origin());
    let job = cx.world.tables().holdout.rules.job;
    let nights = seed.stream().within(job.nights.ends()) as u16;
    let posting =
        Posting { city: city.id, seed, nights, pay: job.pay_per_night.saturating_mul(nights.into()) };
    Some(Choice::free(cx, Deal::Hold(posting)))
}

/// The hero leaves for the desert, once they have confirmed it.
pub fn enlist(cx: &mut Context, posting: Posting, is_confirmed: bool) -> Result<(), Refusal> {
    if !is_confirmed {
        return Err(Refusal::WouldEnlist(posting.nights));
    }
    cx.state.frontier.posting = Some(posting);
    cx.state.visiting = None;
    cx.emit(FrontierEvent::Enlisted);
    Ok(())
}

/// Founds the waystation that the hero's posting has earned, if there is room for one. Returns the world with it.
pub fn found(world: &World, frontier: &mut Frontier) -> Option<World> {
    let cities = [&frontier.waystations[..], &[frontier.posting?.city]].concat();
    let grown = World::generate(world.data.clone(), world.spec).ok()?.with_waystations(&cities).ok()?;
    frontier.waystations = cities;
    Some(grown)
}

/// `death` is the cause of the hero's death there. If they lived, any new waystation has been founded already.
pub fn return_from_holdout(cx: &mut Context, death: Option<&str>) -> Result<Ticks, Refusal> {
    let posting = cx.state.frontier.posting.take().ok_or(Refusal::NoSuchJob)?;
    if let Some(cause) = death {
        damage::hurt_hero(cx, Source::Holdout(cause.into()), i32::MAX);
        return Ok(Ticks::NONE);
    }
    time::advance_time(cx, Elapse::Skipped(Ticks::DAY * posting.nights.into()));
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(posting.pay);
    cx.emit(FrontierEvent::HeldTown { nights: posting.nights, pay: posting.pay });
    if cx.state.frontier.waystations.last() == Some(&posting.city)
        && let Some(station) = cx.world.places.last()
    {
        open_waystation(cx, station);
    }
    Ok(Ticks::NONE)
}

/// The hero comes back alive from a holdout that cannot be played on.
pub fn return_unpaid(cx: &mut Context) -> Result<Ticks, Refusal> {
    cx.state.frontier.posting.take().ok_or(Refusal::NoSuchJob)?;
    cx.emit(FrontierEvent::ReturnedUnpaid);
    Ok(Ticks::NONE)
}

fn open_waystation(cx: &mut Context, station: &Place) {
    for pos in station.rect.grown(2).grids() {
        cx.state.surface.seen.insert(pos);
    }
    cx.state.knowledge.found.insert(Landmark::Place(station.id));
    cx.state.knowledge.stood_in.insert(station.id);
    cx.state.frontier.deeds.push(Deed { at: Landmark::Place(station.id), due: Some(0) });
    cx.emit(FrontierEvent::WaystationFounded(station.id));
    surface::rebuild_window(cx);
}
