//! A word with any creature. Whatever is said is true.

use crate::adventure::actors::{ActorId, Mood};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::CreatureEvent;
use crate::adventure::frontier::settlers;
use crate::adventure::{Bearing, Event, Refusal, pins, winning};
use crate::base::GridPos;
use crate::data::{Inhabitants, Rung};
use crate::world::{Landmark, MouthId, PlaceId};

/// People know of this many of the nearest places and mouths that the hero does not.
const LANDMARKS_KNOWN: usize = 4;

/// Why a creature that is spoken to says nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    Asleep,
    Unfriendly,
    Speechless,
}

/// What someone tells the hero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    Mouth {
        mouth: MouthId,
        bearing: Bearing,
    },
    Place {
        place: PlaceId,
        inhabitants: Inhabitants,
        bearing: Bearing,
    },
    /// One of a place's establishments, by its index there.
    Establishment {
        place: PlaceId,
        index: usize,
        bearing: Bearing,
    },
    NothingToTell,
    /// The answers of one who keeps to itself: a warning, or the way to somewhere else.
    KeepsToItself,
    SendsOn {
        landmark: Landmark,
        bearing: Bearing,
    },
    /// A settler's answers.
    AlreadyFollowing,
    SeeksEmptyPlace,
    WillFollow(PlaceId),
}

/// The creature on a grid in sight answers the hero with one remark, or with silence.
pub fn talk(cx: &mut Context, to: GridPos) -> Result<Ticks, Refusal> {
    let actor = cx.state.actors.creature_at(to).filter(|actor| cx.map.shows(actor)).ok_or(Refusal::Nobody)?;
    let listener = cx.participant(actor.id);
    let response = if actor.mood == Mood::Asleep {
        CreatureEvent::GaveNoAnswer(Silence::Asleep)
    } else if listener.species() == Some(cx.data.roles.settler.id()) && actor.can_talk(cx.data) {
        CreatureEvent::Spoke(settlers::recruit(cx, listener.id))
    } else if let Some(thanks) = winning::thanks(cx.read(), actor) {
        cx.emit(thanks);
        return Ok(Ticks::MOVE);
    } else if actor.can_talk(cx.data) {
        CreatureEvent::Spoke(rumour(cx.read(), listener.id))
    } else if actor.is_aloof(cx.data) {
        CreatureEvent::Spoke(curt_answer(cx.read(), listener.id))
    } else if actor.is_hostile(cx.data) || !actor.stolen.is_empty() {
        CreatureEvent::GaveNoAnswer(Silence::Unfriendly)
    } else {
        CreatureEvent::GaveNoAnswer(Silence::Speechless)
    };
    let remark = if let CreatureEvent::Spoke(remark) = response { Some(remark) } else { None };
    cx.emit(Event::Creature(listener, response));
    if let Some((pos, label)) = remark.and_then(|remark| pin_for(cx.read(), remark)) {
        pins::add(cx, pos, label);
    }
    Ok(Ticks::MOVE)
}

/// Where a remark says that something is, and what.
fn pin_for(cx: Reader, remark: Remark) -> Option<(GridPos, String)> {
    let landmark = match remark {
        Remark::Mouth { mouth, .. } => Landmark::Mouth(mouth),
        Remark::Place { place, .. } => Landmark::Place(place),
        Remark::SendsOn { landmark, .. } => landmark,
        Remark::Establishment { place, index, .. } => {
            let place = cx.world.place(place);
            let (establishment, door) = place.doors().nth(index)?;
            return Some((door.offset(0, 1), format!("{}, {}", establishment.title(cx.data), place.name)));
        }
        _ => return None,
    };
    Some((cx.world.arrival_at(landmark), cx.world.name_of(landmark).into()))
}

/// Half of those who keep to themselves name the nearest landmark that the hero has not found.
fn curt_answer(cx: Reader, speaker: ActorId) -> Remark {
    match unfound(cx).first() {
        Some(&landmark) if speaker.number().is_multiple_of(2) => {
            let bearing = Bearing::between(cx.state.hero_pos(), cx.world.extent_of(landmark).centre());
            Remark::SendsOn { landmark, bearing }
        }
        _ => Remark::KeepsToItself,
    }
}

/// Each person has one thing to tell.
fn rumour(cx: Reader, speaker: ActorId) -> Remark {
    let mut random = cx.world.spec.seed.part("rumours").at((speaker.number() as i32, 0)).stream();
    let mut topics = vec![directions(cx), shop_talk(cx)];
    topics.retain(|remarks| !remarks.is_empty());
    random.pick(&topics).and_then(|remarks| random.pick(remarks)).copied().unwrap_or(Remark::NothingToTell)
}

/// The landmarks that are not on the hero's map, nearest first.
pub fn unfound(cx: Reader) -> Vec<Landmark> {
    let mut unfound: Vec<_> =
        cx.world.landmarks().filter(|landmark| !cx.state.knowledge.found.contains(landmark)).collect();
    unfound
        .sort_by_key(|&landmark| cx.world.extent_of(landmark).centre().distance(cx.state.hero_pos()) as u32);
    unfound
}

fn directions(cx: Reader) -> Vec<Remark> {
    let direction = |landmark| {
        let bearing = Bearing::between(cx.state.hero_pos(), cx.world.extent_of(landmark).centre());
        match landmark {
            Landmark::Mouth(mouth) => Remark::Mouth { mouth, bearing },
            Landmark::Place(place) => {
                Remark::Place { place, inhabitants: cx.state.inhabitants(cx.world.place(place)), bearing }
            }
        }
    };
    unfound(cx).into_iter().take(LANDMARKS_KNOWN).map(direction).collect()
}

/// The expert and arcane shops, and the nearest of each trade and service that this place lacks.
fn shop_talk(cx: Reader) -> Vec<Remark> {
    let here = cx.state.hero_pos();
    let mut places: Vec<_> = cx.world.places.iter().filter(|place| !place.rect.contains(here)).collect();
    places.sort_by_key(|place| place.rect.centre().distance(here) as u32);
    let local = cx.state.place(cx.world).into_iter().flat_map(|place| &place.establishments);
    let mut told: Vec<_> = local.map(|establishment| establishment.premises).collect();
    let mut remarks = Vec::new();
    for place in places {
        for (index, establishment) in place.establishments.iter().enumerate() {
            let is_news =
                establishment.rung > Some(Rung::Advanced) || !told.contains(&establishment.premises);
            if is_news && establishment.is_open(cx.data, cx.state.inhabitants(place)) {
                told.push(establishment.premises);
                remarks.push(Remark::Establishment {
                    place: place.id,
                    index,
                    bearing: Bearing::between(here, place.rect.centre()),
                });
            }
        }
    }
    remarks
}
