//! What the bot does on the surface: it shops, makes for the next dungeon, or follows roads to find one.

use super::roads::{Lead, Roads};
use super::ways::Goal;
use super::{Bot, kit, shopping};
use crate::adventure::{Command, FoundKind, Target, View};
use crate::base::GridPos;
use crate::data::{Effect, Id, Inhabitants, Premises, Service};
use crate::world::{Landmark, MouthId, Place, PlaceId};

/// The open country is thinly peopled, so it is dared at this much above the bot's nerve.
const DARING: u8 = 3;
/// What a garrison or a den adds to the danger of a road.
const FALLEN: u8 = 5;
/// The steps that a magetower must save.
const WORTH_A_FARE: i32 = 120;
/// The most places called at between two descents, just to see their wares.
const TOUR: usize = 3;

/// The bot's business between two descents.
#[derive(Default)]
pub struct Trip {
    pub is_wanted: bool,
    /// The turn on which the last one ended.
    pub ended: u64,
    pub called_at: Vec<(PlaceId, Id<Premises>)>,
    /// The places whose doors have all been tried.
    done: Vec<PlaceId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Shop(PlaceId),
    Enter(MouthId),
    Scout(GridPos),
}

#[derive(Debug)]
pub struct Journey {
    purpose: Purpose,
    goal: GridPos,
    /// From the last to the first.
    waypoints: Vec<GridPos>,
    /// The place whose magetower has been asked.
    asked_at: Option<PlaceId>,
}

fn is_magetower(view: View, premises: Id<Premises>) -> bool {
    matches!(view.data.premises[premises].service(), Some(Service::Magetower { .. }))
}

fn magetower(view: View, place: &Place) -> Option<GridPos> {
    let tower = place.doors().find(|(it, _)| is_magetower(view, it.premises));
    tower.filter(|_| !view.inhabitants(place).is_fallen()).map(|(_, door)| door)
}

fn arrival(view: View, landmark: Landmark) -> Option<GridPos> {
    view.found().find(|it| it.landmark == landmark).map(|found| view.whereabouts(&found).1)
}

impl Trip {
    pub fn end(&mut self, view: View) {
        *self = Trip { ended: view.clock.turn(), ..Trip::default() };
    }
}

impl Journey {
    /// Where a magetower could put the hero that is much nearer, if the fare is within `budget`.
    pub fn short_cut(&self, view: View, budget: u32) -> Option<Landmark> {
        let fare_a_block = view.data.premises.iter().find_map(|(_, it)| match it.service()? {
            Service::Magetower { fare_a_block } => Some(fare_a_block),
            _ => None,
        })?;
        let (roads, here) = (Roads::from(view, self.goal), view.place()?.rect.centre());
        let served = view.found().filter(|it| {
            let fare = (here.block().distance(it.pos.block()) as u32 + 1) * fare_a_block;
            fare <= budget && !matches!(it.what, FoundKind::Place { visited: false, .. })
        });
        let (steps, landmark) =
            served.filter_map(|it| Some((roads.steps_to(view.whereabouts(&it).1)?, it.landmark))).min()?;
        (steps + WORTH_A_FARE < roads.steps_to(here).unwrap_or(i32::MAX)).then_some(landmark)
    }
}

impl Bot {
    pub(super) fn roam(&mut self, view: View) -> Option<Command> {
        let here = view.pos;
        let spoils = view.loot().find(|(pos, it)| {
            !it.is_ignored && !it.is_owned && pos.steps_to(here) < 8 && !self.tried.contains(pos)
        });
        if let Some((pos, _)) = spoils {
            return self.way.step(view, Goal::Near(pos, 0)).filter(|_| self.way.steps_left() < 16).or_else(
                || {
                    self.tried.insert(pos);
                    None
                },
            );
        }
        if let Some(place) = view.place().filter(|it| !view.inhabitants(it).is_fallen())
            && !self.trip.done.contains(&place.id)
        {
            if let Some((premises, door)) = shopping::next_door(view, place, &self.trip.called_at) {
                return self.way.step(view, Goal::Near(door, 0)).or_else(|| {
                    self.trip.called_at.push((place.id, premises));
                    None
                });
            }
            self.trip.done.push(place.id);
            self.journey.take_if(|it| matches!(it.purpose, Purpose::Shop(_)));
        }
        if self.journey.is_none() {
            let roads = Roads::from(view, here);
            self.journey = self.errand(view, &roads).or_else(|| {
                // A magetower can leave the hero at a mouth whose road to any place is still to be found.
                let is_stranded = self.trip.is_wanted && self.trip.done.is_empty();
                is_stranded.then(|| self.scout(view, &roads)).flatten().or_else(|| self.quest(view, &roads))
            });
        }
        self.travel(view)
    }

    /// To the nearest place that may have what is lacking; or, with gold to spare, to see more wares.
    fn errand(&mut self, view: View, roads: &Roads) -> Option<Journey> {
        let is_rich = view.hero.gold > shopping::riches(view) && self.trip.done.len() < TOUR;
        let can_hop = view.place().is_some_and(|it| magetower(view, it).is_some());
        let is_first = self.trip.is_wanted && self.trip.done.is_empty();
        let places = view.found().filter_map(|found| {
            let place = view.place_of(&found).filter(|it| !view.inhabitants(it).is_fallen())?;
            let is_known = matches!(found.what, FoundKind::Place { visited: true, .. });
            let supplies = is_known && shopping::sells_what_is_lacking(view, place);
            let tempts = is_rich && can_hop && is_known && magetower(view, place).is_some();
            let goal = view.whereabouts(&found).1;
            (!self.trip.done.contains(&place.id) && (is_first || supplies || tempts)).then_some((
                !is_first && !supplies,
                roads.steps_to(goal)?,
                place.id,
                goal,
            ))
        });
        let (_, _, place, goal) = places.min()?;
        Some(Journey {
            purpose: Purpose::Shop(place),
            goal,
            waypoints: roads.waypoints(goal)?,
            asked_at: None,
        })
    }

    /// To the next floor, unless a shallower dungeon may yet be found. With neither, the bot grows bolder.
    fn quest(&mut self, view: View, roads: &Roads) -> Option<Journey> {
        let next = self.next_floor(view);
        let is_found =
            |id: &str| view.found().any(|it| matches!(it.what, FoundKind::Mouth(it) if it.id == id));
        let may_find_better = next.is_none_or(|floor| {
            let depths = view.dungeon(floor.mouth).depths;
            let mut missing = view.data.dungeons.iter().skip(1).filter(|(_, it)| !is_found(&it.id));
            missing.any(|(_, it)| it.depths.0 < depths.0 && it.depths.1 >= view.greatest_depth())
        });
        if let Some(journey) = may_find_better.then(|| self.scout(view, roads)).flatten() {
            return Some(journey);
        }
        let Some(floor) = next else {
            self.grow_bolder(view);
            if self.dared == u8::MAX {
                // No danger is holding it back, so it has given something up too soon.
                (self.tried, self.out_of_reach, self.dared) = Default::default();
            }
            return None;
        };
        let goal = match floor.mouth {
            MouthId::SHALLOWEST => arrival(view, Landmark::Place(PlaceId::HOME)),
            mouth => arrival(view, Landmark::Mouth(mouth)),
        }?;
        let waypoints = roads.waypoints(goal).or_else(|| self.recalls_to(view, floor.mouth).then(Vec::new));
        self.out_of_reach.extend(waypoints.is_none().then_some(floor.mouth));
        Some(Journey { purpose: Purpose::Enter(floor.mouth), goal, waypoints: waypoints?, asked_at: None })
    }

    /// Along the nearest road into the unknown that it dares.
    fn scout(&self, view: View, roads: &Roads) -> Option<Journey> {
        let is_held =
            |it: &&Place| matches!(view.inhabitants(it), Inhabitants::Beasts | Inhabitants::Monsters);
        let held: Vec<&Place> = view.found().filter_map(|it| view.place_of(&it)).filter(is_held).collect();
        let danger = |lead: &Lead| {
            let is_guarded = held.iter().any(|place| place.rect.grown(4).contains(lead.end));
            view.danger(lead.end.block()).unwrap_or(0) + if is_guarded { FALLEN } else { 0 }
        };
        // Every street can be seen from a place's square.
        let squares = view.found().filter(|it| view.place_of(it).is_some()).filter_map(|found| {
            let (_, end) = view.whereabouts(&found);
            Some(Lead { end, beyond: end, steps: roads.steps_to(end)? })
        });
        let leads = roads.leads(view).chain(squares).filter(|lead| !self.tried.contains(&lead.end));
        let dared = leads.filter(|lead| danger(lead) <= self.nerve(view).saturating_add(DARING));
        let Lead { end, beyond, .. } = dared.min_by_key(|lead| lead.steps + 6 * i32::from(danger(lead)))?;
        let waypoints = [vec![beyond], roads.waypoints(end)?].concat();
        Some(Journey { purpose: Purpose::Scout(end), goal: end, waypoints, asked_at: None })
    }

    /// Whether a scroll would save a long way, and leave one to come back by.
    fn recalls_to(&self, view: View, mouth: MouthId) -> bool {
        let deepest = view.deepest_floors().into_iter().find(|it| it.mouth == mouth);
        deepest.is_some_and(|it| it.depth > 3 && it.depth <= self.nerve(view).saturating_add(2))
            && kit::count(view, |it| *it == Effect::Recall) > 1
    }

    fn travel(&mut self, view: View) -> Option<Command> {
        let (here, purpose) = (view.pos, self.journey.as_ref()?.purpose);
        if let Purpose::Enter(mouth) = purpose
            && self.recalls_to(view, mouth)
        {
            return kit::recall(view, Target::Dungeon(mouth));
        }
        let journey = self.journey.as_mut()?;
        if let Some(place) = view.place().filter(|it| journey.asked_at != Some(it.id)) {
            let is_far = journey.waypoints.len() > 16;
            let door = magetower(view, place).filter(|_| is_far);
            let is_going = |door: &GridPos| {
                self.way.leads_to(Goal::Near(*door, 0))
                    || journey.short_cut(view, shopping::fare(view)).is_some()
            };
            match door.filter(is_going).and_then(|door| self.way.step(view, Goal::Near(door, 0))) {
                Some(step) => return Some(step),
                None => journey.asked_at = Some(place.id),
            }
        }
        // After a fight or a round of the shops, the road is rejoined at its nearest.
        let nearest = journey.waypoints.iter().enumerate().min_by_key(|(_, it)| it.steps_to(here) / 3);
        journey.waypoints.truncate(nearest.map_or(0, |(index, _)| index + 1));
        while let Some(&waypoint) = journey.waypoints.last() {
            if let Some(step) = self.way.step(view, Goal::Near(waypoint, 1)) {
                return Some(step);
            }
            journey.waypoints.pop();
        }
        self.arrive(view, purpose)
    }

    fn arrive(&mut self, view: View, purpose: Purpose) -> Option<Command> {
        match purpose {
            Purpose::Shop(place) => self.trip.done.push(place),
            Purpose::Scout(end) => _ = self.tried.insert(end),
            Purpose::Enter(mouth) => {
                let leads_in = |pos: &GridPos| view.floor_below(*pos).is_some_and(|it| it.mouth == mouth);
                let step = match view.pos.nearest(6, leads_in) {
                    Some(stair) if stair == view.pos => Some(Command::Descend),
                    stair => stair.and_then(|stair| self.way.step(view, Goal::Near(stair, 0))),
                };
                if step.is_some() {
                    return step;
                }
                self.out_of_reach.insert(mouth);
            }
        }
        self.journey = None;
        None
    }

    /// Where to be sent, on going in at a magetower. The journey is planned again from there.
    pub(super) fn ask_the_warden(&mut self, view: View, premises: Id<Premises>) -> Option<Landmark> {
        let journey = self.journey.as_mut().filter(|_| is_magetower(view, premises))?;
        journey.asked_at = view.place().map(|place| place.id);
        journey.short_cut(view, shopping::fare(view))
    }

    /// Finds the road again, after being carried off it.
    pub(super) fn rejoin(&mut self, view: View) {
        if let Some(journey) = &mut self.journey {
            let beyond = journey.waypoints.first().copied();
            match Roads::from(view, view.pos).waypoints(journey.goal) {
                Some(waypoints) => journey.waypoints = beyond.into_iter().chain(waypoints).collect(),
                None => self.journey = None,
            }
        }
    }
}
