//! A night at an inn sometimes brings a dream, true or dark by the law of the place.

use super::rumours;
use crate::adventure::actors::HERO;
use crate::adventure::context::{Context, Reader};
use crate::adventure::powers::effects;
use crate::base::{Dir, lerp};
use crate::data::{Id, Service, Species, Status};
use crate::world::{Establishment, Landmark, Place};

/// The least and most turns for which a dark dream lingers.
const LINGERING: (i32, i32) = (15, 30);

/// What a sleeper sees.
#[derive(Clone, Debug, PartialEq)]
pub enum Dream {
    /// It shows a landmark, which lies this way.
    True { of: Landmark, dir: Dir },
    /// It shows a creature, and may leave the hero with a status.
    Dark { of: Id<Species>, lingers: Option<Status> },
}

/// How lawful a place is: 0 for the least lawful that has an inn, up to 1 at `well_ordered`.
fn lawfulness(cx: Reader, place: &Place, well_ordered: u8) -> f32 {
    let centre = |place: &Place| place.rect.centre().block();
    let is_inn =
        |it: &Establishment| matches!(cx.data.premises[it.premises].service(), Some(Service::Inn { .. }));
    let with_inns = cx
        .world
        .places
        .iter()
        .filter(|place| !place.inhabitants.is_fallen() && place.establishments.iter().any(is_inn));
    let least = f32::from(with_inns.map(|place| cx.world.land.cell(centre(place)).law).min().unwrap_or(0));
    let law = f32::from(cx.law.at(centre(place)));
    ((law - least) / (f32::from(well_ordered) - least).max(1.0)).clamp(0.0, 1.0)
}

/// The night's dream, if there is one. It has taken effect.
pub fn roll(cx: &mut Context, place: &Place, inn: Service) -> Option<Dream> {
    let Service::Inn { true_dream, dark_dream, well_ordered, .. } = inn else { return None };
    let lawfulness = lawfulness(cx.read(), place, well_ordered);
    let true_chance = lerp(true_dream.least_orderly, true_dream.well_ordered, lawfulness);
    let dark_chance = lerp(dark_dream.least_orderly, dark_dream.well_ordered, lawfulness);
    match cx.state.random.fraction() * 100.0 {
        roll if roll < true_chance => dream_true(cx),
        roll if roll < true_chance + dark_chance => dream_dark(cx),
        _ => None,
    }
}

fn dream_true(cx: &mut Context) -> Option<Dream> {
    let of = *rumours::unfound(cx.read()).first()?;
    cx.state.knowledge.found.insert(of);
    cx.state.knowledge.dreamed.insert(of);
    Some(Dream::True {
        of,
        dir: Dir::nearest(cx.world.extent_of(of).centre().vec() - cx.state.hero_pos().vec()),
    })
}

fn dream_dark(cx: &mut Context) -> Option<Dream> {
    let met =
        cx.data.species.iter().filter(|(_, species)| cx.state.knowledge.kills.contains_key(&species.id));
    let of = cx.state.random.pick_weighted(met.map(|(id, species)| (id, species.level.into())))?;
    let status = *cx.state.random.pick(&[Status::Afraid, Status::Confused])?;
    let has_saved = effects::roll_saving_throw(cx, HERO, cx.data.species[of].level);
    if has_saved || cx.read().stats(HERO).is_immune(status) {
        return Some(Dream::Dark { of, lingers: None });
    }
    let turns = cx.state.random.within(LINGERING);
    cx.state.actors.hero_mut().statuses.add(status, turns);
    Some(Dream::Dark { of, lingers: Some(status) })
}
