//! The job that a city's inn offers: to hold a desert town. The town itself is played by the other mode.

use crate::adventure::stage::Stage;
use crate::adventure::{Choice, Deal, Game, Refusal, Tone, clock};
use crate::base::Seed;
use crate::data::Band;
use crate::world::{Landmark, PlaceId, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    city: PlaceId,
    /// Of the desert town.
    pub seed: Seed,
    pub nights: u16,
    pub pay: u32,
}

impl Game {
    /// Each city has one, until it is held.
    pub(in crate::adventure) fn holdout_choice(&self) -> Option<Choice> {
        let city = self
            .place()
            .filter(|it| it.band >= Band::City && !self.state.frontier.waystations.contains(&it.id))?;
        self.world.waystation_site(city.id)?;
        let (seed, (nights, a_night)) =
            (self.world.spec.seed.part("holdout").at(city.rect.origin()), self.data.holdout.rules.job);
        let nights = seed.stream().within(nights.ends()) as u16;
        let posting = Posting { city: city.id, seed, nights, pay: a_night.saturating_mul(nights.into()) };
        Some(Choice {
            label: format!("Hold a desert town for {nights} nights"),
            price: None,
            most: 1,
            refusal: None,
            deal: Deal::Hold(posting),
        })
    }

    pub(in crate::adventure) fn enlist(&mut self, posting: Posting) -> Result<(), Refusal> {
        if !self.insists {
            return Err(Refusal::WouldEnlist(posting.nights));
        }
        (self.state.frontier.posting, self.state.visiting) = (Some(posting), None);
        self.say(Tone::Notable, "You leave your gear with the innkeeper, and ride out with the water carts.");
        Ok(())
    }

    pub(in crate::adventure) fn come_back(&mut self, death: Option<&str>) -> Result<(), Refusal> {
        let posting = self.state.frontier.posting.take().ok_or(Refusal::NoSuchJob)?;
        if let Some(cause) = death {
            self.wound_hero(i32::MAX, &format!("{cause}, holding a desert town for the inn"));
            return Ok(());
        }
        self.state.clock.advance(u64::from(posting.nights) * clock::DAY * clock::MOVE);
        self.forgo_turns();
        self.state.hero.gold = self.state.hero.gold.saturating_add(posting.pay);
        self.say(
            Tone::Good,
            format!("You held the town for {} nights, and are paid {} gold.", posting.nights, posting.pay),
        );

        let cities = [&self.state.frontier.waystations[..], &[posting.city]].concat();
        let world = World::generate(self.data.clone(), self.world.spec)
            .and_then(|world| world.with_waystations(&cities));
        let Ok(world) = world else { return Ok(()) };
        (self.world, self.state.frontier.waystations) = (world.into(), cities);
        if let Some(station) = self.world.places.last() {
            let (news, knowledge) = (
                format!("The survivors found {} by the road, with an inn and a magetower.", station.name),
                &mut self.state.knowledge,
            );
            station.rect.grown(2).grids().for_each(|pos| knowledge.seen.insert(pos));
            knowledge.found.insert(Landmark::Place(station.id));
            knowledge.stood_in.insert(station.id);
            self.state.frontier.deeds.push(super::Deed { at: Landmark::Place(station.id), due: Some(0) });
            self.say(Tone::Good, news);
        }
        self.stage = Stage::of_surface(&self.world, self.state.window, &self.state, None);
        Ok(())
    }
}
