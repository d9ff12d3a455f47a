//! A night at an inn sometimes brings a dream, true or dark by the law of the place.

use crate::adventure::magic::{Cause, Who};
use crate::adventure::{Game, Tone};
use crate::base::{Dir, lerp};
use crate::data::{Id, Service, Species, Status};
use crate::world::{Landmark, Place, PlaceId};

/// The turns for which a dark dream lingers.
const LINGERS: (i32, i32) = (15, 30);

#[derive(Clone, Debug, PartialEq)]
pub enum Dream {
    True { of: Landmark, text: String },
    Dark { of: Id<Species>, text: String },
}

impl Game {
    /// The chances in percent of a true dream and of a dark one.
    fn dream_odds(&self, place: PlaceId, inn: Service) -> (f32, f32) {
        let Service::Inn { true_dream, dark_dream, well_ordered, .. } = inn else { return (0.0, 0.0) };
        let centre = |place: &Place| place.rect.centre().block();
        let has_inn = |place: &&Place| {
            let is_inn = |it: &crate::world::Establishment| {
                matches!(self.data.premises[it.premises].service(), Some(Service::Inn { .. }))
            };
            !place.inhabitants.is_fallen() && place.establishments.iter().any(is_inn)
        };
        let least = self
            .world
            .places
            .iter()
            .filter(has_inn)
            .map(|place| self.world.land.cell(centre(place)).law)
            .min()
            .unwrap_or(0);
        let (law, least) = (f32::from(self.law(centre(self.world.place(place)))), f32::from(least));
        let order = ((law - least) / (f32::from(well_ordered) - least).max(1.0)).clamp(0.0, 1.0);
        (lerp(true_dream.0, true_dream.1, order), lerp(dark_dream.0, dark_dream.1, order))
    }

    pub(super) fn dream(&mut self, place: PlaceId, inn: Service) -> Option<Dream> {
        let (true_dream, dark_dream) = self.dream_odds(place, inn);
        match self.state.random.fraction() * 100.0 {
            roll if roll < true_dream => self.true_dream(),
            roll if roll < true_dream + dark_dream => self.dark_dream(),
            _ => None,
        }
    }

    fn true_dream(&mut self) -> Option<Dream> {
        let (world, here) = (self.world.clone(), self.state.hero.pos);
        let of = self.unfound().into_iter().next()?;
        self.state.knowledge.found.insert(of);
        self.state.knowledge.dreamed.insert(of);
        let way = Dir::nearest(world.extent_of(of).centre().vec() - here.vec()).name();
        let sight = if let Landmark::Place(_) = of { "walls and roofs" } else { "a black doorway" };
        let text = format!(
            "You dream that you are a crow, flying {way}, until you see {sight} below you, and know the name: {}. It is on your map.",
            world.name_of(of)
        );
        self.say(Tone::Notable, &text);
        Some(Dream::True { of, text })
    }

    /// The landmarks that are not on the hero's map, nearest first.
    pub(super) fn unfound(&self) -> Vec<Landmark> {
        let mut unfound: Vec<Landmark> =
            self.world.landmarks().filter(|it| !self.state.knowledge.found.contains(it)).collect();
        unfound.sort_by_key(|&it| self.world.extent_of(it).centre().distance(self.state.hero.pos) as u32);
        unfound
    }

    fn dark_dream(&mut self) -> Option<Dream> {
        let data = self.data.clone();
        let met = data.species.iter().filter(|(_, it)| self.state.knowledge.kills.contains_key(&it.id));
        let of = self.state.random.pick_weighted(met.map(|(id, it)| (id, it.level.into())))?;
        let cause = Cause { by: None, level: data.species[of].level, ..Cause::hero(self, "a dream", 100) };
        let status = *self.state.random.pick(&[Status::Afraid, Status::Confused])?;
        let lingers =
            !self.saves(&cause, Who::Hero) && !self.sheet.traits.has(crate::data::Perk::Immune(status));
        let waking = if lingers {
            format!("You wake {}.", data.status(status).word)
        } else {
            "You wake, and it is only a memory.".into()
        };
        if lingers {
            self.state.hero.statuses.add(status, self.state.random.within(LINGERS));
        }
        let text = format!(
            "You dream that {} is on the stair, and that it knows which room is yours. {waking}",
            data.species[of].a()
        );
        self.say(Tone::Danger, &text);
        Some(Dream::Dark { of, text })
    }
}
