//! Inside a shop or a service. The dialog is worked out from the state, so only one can ever be open.

use super::{Game, Refusal, Tone, clock};
use crate::base::{Dir, GridPos};
use crate::data::{Id, Premises, Service};
use crate::world::{Landmark, Place};

pub struct Dialog {
    pub title: String,
    pub premises: Id<Premises>,
    pub options: Vec<Choice>,
}

pub struct Choice {
    pub label: String,
    pub price: Option<u32>,
    /// Why it cannot be chosen now.
    pub refusal: Option<Refusal>,
    pub destination: Landmark,
}

impl Game {
    pub(super) fn knock(&mut self, door: GridPos) -> Result<(), Refusal> {
        let found = self
            .world
            .place_at(door)
            .and_then(|place| Some((place, place.doors().position(|(_, at)| at == door)?)));
        let (place, index) = found.ok_or(Refusal::NotInside)?;
        let establishment = &place.establishments[index];
        if let Some(label) =
            place.inhabitants.label().filter(|_| !establishment.is_open(&self.data, place.inhabitants))
        {
            return Err(Refusal::Boarded(
                establishment.title(&self.data).to_lowercase(),
                place.name.clone(),
                label,
            ));
        }
        self.state.visiting = Some((place.id, index));
        Ok(())
    }

    pub(super) fn dialog(&self) -> Option<Dialog> {
        let (place, index) = self.state.visiting?;
        let place = self.world.place(place);
        let establishment = &place.establishments[index];
        let options = match self.data.premises[establishment.premises].service() {
            Some(Service::Magetower { fare_a_block }) => self.journeys_from(place, fare_a_block),
            _ => Vec::new(),
        };
        Some(Dialog { title: establishment.title(&self.data), premises: establishment.premises, options })
    }

    /// Home, the places stood in, and the mouths seen.
    fn journeys_from(&self, here: &Place, fare_a_block: u32) -> Vec<Choice> {
        let (knowledge, gold) = (&self.state.knowledge, self.state.hero.gold);
        let served = |landmark: &&Landmark| match **landmark {
            Landmark::Place(id) => id != here.id && knowledge.stood_in.contains(&id),
            Landmark::Mouth(_) => true,
        };
        let journey = |&destination: &Landmark| {
            let blocks =
                here.rect.centre().block().distance(self.world.extent_of(destination).centre().block());
            let price = fare_a_block.saturating_mul((blocks + 0.5) as u32);
            let refusal = (price > gold).then_some(Refusal::TooDear { price, gold });
            Choice { label: self.world.name_of(destination).into(), price: Some(price), refusal, destination }
        };
        knowledge.found.iter().filter(served).map(journey).collect()
    }

    pub(super) fn choose(&mut self, index: usize) -> Result<u64, Refusal> {
        let options = self.dialog().ok_or(Refusal::NotInside)?.options;
        let choice = options.into_iter().nth(index).ok_or(Refusal::NoSuchOption(index))?;
        choice.refusal.map_or(Ok(()), Err)?;
        let price = choice.price.unwrap_or(0);
        self.state.hero.gold -= price;
        self.say(
            Tone::Notable,
            format!("You pay {price} gold. The stair turns once too often, and lets you out."),
        );
        self.carry_to(self.landing_at(choice.destination));
        Ok(clock::MOVE)
    }

    /// At the door of the destination's magetower, if it has one.
    fn landing_at(&self, destination: Landmark) -> GridPos {
        let is_tower =
            |id: Id<Premises>| matches!(self.data.premises[id].service(), Some(Service::Magetower { .. }));
        let tower = match destination {
            Landmark::Place(id) => self.world.place(id).doors().find(|(found, _)| is_tower(found.premises)),
            Landmark::Mouth(_) => None,
        };
        tower.map_or(self.world.arrival_at(destination), |(_, door)| door.step(Dir::S))
    }
}
