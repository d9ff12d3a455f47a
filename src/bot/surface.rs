//! What the bot does on the surface: it shops, makes for the next dungeon, or follows roads to find one.

use super::dungeon::DEPTH_TOLERANCE;
use super::pathing::Goal;
use super::reclaiming::is_held;
use super::roads::{OpenEnd, RoadNetwork};
use super::{Bot, inventory, powers, shopping, supplies};
use crate::adventure::{Command, Found, FoundKind, Target, View, WarView};
use crate::base::GridPos;
use crate::data::{Id, Premises, Service};
use crate::world::{Landmark, MouthId, Place, PlaceId};

/// The open country is thinly peopled, so it is dared at this much above the depth that the bot dares.
const SURFACE_MARGIN: u8 = 3;
/// What a garrison or a den adds to the danger of a road.
const FALLEN_PLACE_DANGER: u8 = 5;
/// The steps that a magetower must save.
const STEPS_WORTH_A_FARE: i32 = 120;
/// A journey of no more waypoints than this is walked without asking a magetower.
const SHORT_JOURNEY: usize = 16;
const WAYPOINTS_TRIED_IN_TURN: u32 = 16;
/// The most places called at between two descents, just to see their wares.
const MOST_PLACES_BROWSED: usize = 3;
/// Loot is fetched if it lies nearer than this, and by a path less than twice as long.
const LOOT_REACH: usize = 8;

/// The bot's business between two descents.
#[derive(Default)]
pub struct TownTrip {
    pub is_wanted: bool,
    /// The turn on which the last one ended.
    last_ended: u64,
    /// The doors that have been tried.
    pub called_at: Vec<(PlaceId, Id<Premises>)>,
    /// The places whose doors have all been tried.
    places_done: Vec<PlaceId>,
}

impl TownTrip {
    pub fn ended_now(view: View) -> TownTrip {
        TownTrip { last_ended: view.clock.turn(), ..TownTrip::default() }
    }

    /// Turns since the last one ended.
    pub fn turns_since(&self, view: View) -> u64 {
        view.clock.turn() - self.last_ended
    }

    /// Whether it is wanted, and no place has been shopped in yet.
    fn is_yet_to_begin(&self) -> bool {
        self.is_wanted && self.places_done.is_empty()
    }
}

/// Why a journey is made.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Shop(PlaceId),
    Enter(MouthId),
    /// To see where the road that ends at this grid goes on to.
    Scout(GridPos),
}

/// A walk by road.
#[derive(Debug)]
pub struct Journey {
    purpose: Purpose,
    goal: GridPos,
    /// From the last to the first.
    waypoints: Vec<GridPos>,
    /// The place whose magetower has been considered.
    magetower_tried: Option<PlaceId>,
}

impl Journey {
    fn new(purpose: Purpose, goal: GridPos, waypoints: Vec<GridPos>) -> Journey {
        Journey { purpose, goal, waypoints, magetower_tried: None }
    }

    /// Where a magetower could put the hero that is much nearer the goal, for a fare that the bot would pay.
    fn magetower_short_cut(&self, view: View) -> Option<Landmark> {
        let fare_a_block =
            view.data.premises.iter().find_map(|(_, premises)| match premises.service()? {
                Service::Magetower { fare_a_block } => Some(fare_a_block),
                _ => None,
            })?;
        let here = view.place()?.rect.centre();
        let from_goal = RoadNetwork::from(view, self.goal);
        let is_served = |found: &Found| {
            let fare = (here.block().distance(found.pos.block()) as u32 + 1).saturating_mul(fare_a_block);
            fare <= supplies::fare_budget(view)
                && !matches!(found.what, FoundKind::Place { visited: false, .. })
        };
        let served = view.found().filter(is_served);
        let (steps, landmark) =
            served.filter_map(|found| Some((from_goal.steps_to(found.arrival)?, found.landmark))).min()?;
        (steps + STEPS_WORTH_A_FARE < from_goal.steps_to(here).unwrap_or(i32::MAX)).then_some(landmark)
    }
}

fn is_magetower(view: View, premises: Id<Premises>) -> bool {
    matches!(view.data.premises[premises].service(), Some(Service::Magetower { .. }))
}

/// The door of a place's magetower, if it has one that is open.
fn magetower_door(view: View, place: &Place) -> Option<GridPos> {
    let (_, door) = place.doors().find(|(establishment, _)| is_magetower(view, establishment.premises))?;
    (!view.inhabitants(place).is_fallen()).then_some(door)
}

impl Bot {
    pub(super) fn act_on_surface(&mut self, view: View) -> Option<Command> {
        // The way round to it may lead out of reach, and to turn back there would be to pace for ever.
        let is_near =
            |pos: GridPos| pos.steps_to(view.pos) < LOOT_REACH as i32 || self.path.leads_to(Goal::at(pos));
        let loot = view
            .loot()
            .find(|(pos, it)| !it.is_ignored && !it.is_owned && is_near(*pos) && !self.tried.contains(pos));
        if let Some((pos, _)) = loot {
            if view.clock.turn() < self.reckless_until {
                self.tried.insert(pos);
                return None;
            }
            return self.fetch_loot(view, pos);
        }
        if let Some(command) = self.visit_point(view) {
            return Some(command);
        }
        if let Some(place) = view.place()
            && !view.inhabitants(place).is_fallen()
            && !self.town_trip.places_done.contains(&place.id)
        {
            if let Some((premises, door)) = shopping::next_door(view, place, &self.town_trip.called_at) {
                let step = self.path.step(view, Goal::at(door));
                if step.is_none() {
                    self.town_trip.called_at.push((place.id, premises));
                }
                return step;
            }
            self.town_trip.places_done.push(place.id);
            if self.journey.as_ref().is_some_and(|journey| matches!(journey.purpose, Purpose::Shop(_))) {
                self.journey = None;
            }
        }
        if let Some(command) = self.reclaim(view) {
            return Some(command);
        }
        if self.journey.is_none() {
            self.journey = self.choose_journey(view);
        }
        self.follow_journey(view)
    }

    fn fetch_loot(&mut self, view: View, pos: GridPos) -> Option<Command> {
        let step = self.path.step(view, Goal::at(pos));
        if step.is_none() || self.path.steps_left() >= 2 * LOOT_REACH {
            self.tried.insert(pos);
            return None;
        }
        step
    }

    fn choose_journey(&mut self, view: View) -> Option<Journey> {
        let roads = RoadNetwork::from(view, view.pos);
        if let Some(journey) = self.journey_to_shop(view, &roads) {
            return Some(journey);
        }
        // A magetower can leave the hero at a mouth whose road to any place is still to be found.
        if self.town_trip.is_yet_to_begin()
            && let Some(journey) = self.journey_to_scout(view, &roads)
        {
            return Some(journey);
        }
        if let Some(square) = self.detour_to_reclaim(view, &roads) {
            return Some(Journey::new(Purpose::Scout(square), square, roads.waypoints(square)?));
        }
        self.journey_to_dungeon(view, &roads)
    }

    /// To the nearest place that may have what is lacking; or, with gold to spare, to see more wares.
    fn journey_to_shop(&self, view: View, roads: &RoadNetwork) -> Option<Journey> {
        let trip = &self.town_trip;
        let would_browse = view.hero.gold > supplies::gold_worth_a_trip(view)
            && trip.places_done.len() < MOST_PLACES_BROWSED
            && view.place().is_some_and(|place| magetower_door(view, place).is_some());
        let candidates = view.found().filter_map(|found| {
            let place = view.place_of(&found)?;
            let is_visited = matches!(found.what, FoundKind::Place { visited: true, .. });
            let is_needed =
                trip.is_yet_to_begin() || (is_visited && supplies::sells_what_is_lacking(view, place));
            let is_tempting = would_browse && is_visited && magetower_door(view, place).is_some();
            let is_open = !view.inhabitants(place).is_fallen() && !trip.places_done.contains(&place.id);
            let goal = found.arrival;
            if is_open && (is_needed || is_tempting) {
                Some((!is_needed, roads.steps_to(goal)?, place.id, goal))
            } else {
                None
            }
        });
        let (_, _, place, goal) = candidates.min()?;
        Some(Journey::new(Purpose::Shop(place), goal, roads.waypoints(goal)?))
    }

    /// To the next floor, unless a shallower dungeon may yet be found. With neither, the bot dares more.
    fn journey_to_dungeon(&mut self, view: View, roads: &RoadNetwork) -> Option<Journey> {
        let next = self.next_floor(view);
        let is_found =
            |id: &str| view.found().any(|found| matches!(found.what, FoundKind::Mouth(it) if it.id == id));
        let may_find_better = next.is_none_or(|floor| {
            let first_depth = view.dungeon(floor.mouth).depths.min;
            let mut missing = view
                .data
                .for_generator(view.world().generator)
                .dungeons
                .iter()
                .skip(1)
                .filter(|(_, dungeon)| !is_found(&dungeon.id));
            missing.any(|(_, dungeon)| {
                dungeon.depths.min < first_depth && dungeon.depths.max >= view.greatest_depth()
            })
        });
        if may_find_better && let Some(journey) = self.journey_to_scout(view, roads) {
            return Some(journey);
        }
        let Some(floor) = next else {
            self.dare_deeper(view);
            if self.least_dared_depth == u8::MAX {
                // No danger is holding it back, so it has given something up too soon.
                self.tried.clear();
                self.unreachable.clear();
                self.least_dared_depth = 0;
            }
            return None;
        };
        let entrance = match floor.mouth {
            MouthId::SHALLOWEST => Landmark::Place(PlaceId::HOME),
            mouth => Landmark::Mouth(mouth),
        };
        let goal = view.found().find(|found| found.landmark == entrance)?.arrival;
        let waypoints = match roads.waypoints(goal) {
            Some(waypoints) => waypoints,
            None if self.would_recall_to(view, floor.mouth) => Vec::new(),
            None => {
                self.unreachable.insert(floor.mouth);
                return None;
            }
        };
        Some(Journey::new(Purpose::Enter(floor.mouth), goal, waypoints))
    }

    /// Along the nearest road into the unknown that it dares.
    fn journey_to_scout(&self, view: View, roads: &RoadNetwork) -> Option<Journey> {
        let held: Vec<&Place> = view
            .found()
            .filter_map(|found| view.place_of(&found))
            .filter(|place| is_held(view, place))
            .collect();
        let danger = |end: &OpenEnd| {
            let is_guarded = held.iter().any(|place| place.rect.grown(4).contains(end.pos));
            view.danger(end.pos.block()).unwrap_or(0).saturating_add(if is_guarded {
                FALLEN_PLACE_DANGER
            } else {
                0
            })
        };
        // Every street can be seen from a place's square.
        let squares = view.found().filter(|found| view.place_of(found).is_some()).filter_map(|found| {
            let pos = found.arrival;
            Some(OpenEnd { pos, beyond: pos, steps: roads.steps_to(pos)? })
        });
        let untried = roads.open_ends(view).chain(squares).filter(|end| !self.tried.contains(&end.pos));
        let dared =
            untried.filter(|end| danger(end) <= self.dared_depth(view).saturating_add(SURFACE_MARGIN));
        let OpenEnd { pos, beyond, .. } = dared.min_by_key(|end| end.steps + 6 * i32::from(danger(end)))?;
        Some(Journey::new(Purpose::Scout(pos), pos, [vec![beyond], roads.waypoints(pos)?].concat()))
    }

    /// Whether a scroll would save a long way, and leave one to come back by.
    fn would_recall_to(&self, view: View, mouth: MouthId) -> bool {
        let deepest = view.deepest_floors().into_iter().find(|floor| floor.mouth == mouth);
        let dared = self.dared_depth(view).saturating_add(DEPTH_TOLERANCE);
        deepest.is_some_and(|floor| floor.depth > 3 && floor.depth <= dared)
            && inventory::count_with(view, supplies::is_recall) > 1
    }

    fn follow_journey(&mut self, view: View) -> Option<Command> {
        let purpose = self.journey.as_ref()?.purpose;
        if let Purpose::Enter(mouth) = purpose
            && self.would_recall_to(view, mouth)
        {
            return powers::recall(view, Target::Dungeon(mouth));
        }
        if let Some(step) = self.walk_to_magetower(view) {
            return Some(step);
        }
        let Journey { waypoints, goal, .. } = self.journey.as_mut()?;
        for camp in WarView::of(view).camps_to_avoid(*goal) {
            waypoints.retain(|&waypoint| !camp.contains(waypoint));
        }
        // After a fight or a round of the shops, the road is rejoined at its nearest.
        let nearest =
            waypoints.iter().enumerate().min_by_key(|(_, waypoint)| waypoint.steps_to(view.pos) / 3);
        waypoints.truncate(nearest.map_or(0, |(index, _)| index + 1));
        let mut searches = 0;
        while let Some(&waypoint) = waypoints.last() {
            if let Some(step) = self.path.step(view, Goal::beside(waypoint)) {
                return Some(step);
            }
            searches += 1;
            // A hero who is cut off from the road would search in vain for every grid of it.
            waypoints.truncate(if searches < WAYPOINTS_TRIED_IN_TURN {
                waypoints.len() - 1
            } else {
                waypoints.len() / 2
            });
        }
        self.finish_journey(view, purpose)
    }

    /// A step toward this place's magetower, if it would shorten the journey.
    fn walk_to_magetower(&mut self, view: View) -> Option<Command> {
        let journey = self.journey.as_mut()?;
        let place = view.place().filter(|place| journey.magetower_tried != Some(place.id))?;
        if journey.waypoints.len() > SHORT_JOURNEY
            && let Some(door) = magetower_door(view, place)
            && (self.path.leads_to(Goal::at(door)) || journey.magetower_short_cut(view).is_some())
            && let Some(step) = self.path.step(view, Goal::at(door))
        {
            return Some(step);
        }
        journey.magetower_tried = Some(place.id);
        None
    }

    fn finish_journey(&mut self, view: View, purpose: Purpose) -> Option<Command> {
        match purpose {
            Purpose::Shop(place) => self.town_trip.places_done.push(place),
            Purpose::Scout(end) => {
                self.tried.insert(end);
            }
            Purpose::Enter(mouth) => {
                let leads_in =
                    |pos: &GridPos| view.floor_below(*pos).is_some_and(|floor| floor.mouth == mouth);
                let command = match view.pos.nearest(6, leads_in) {
                    Some(stair) if stair == view.pos => Some(Command::Descend),
                    Some(stair) => self.path.step(view, Goal::at(stair)),
                    None => None,
                };
                if command.is_some() {
                    return command;
                }
                self.unreachable.insert(mouth);
            }
        }
        self.journey = None;
        None
    }

    /// Where to be sent, if the hero has gone in at a magetower. The journey is planned again from there.
    pub(super) fn choose_magetower_destination(
        &mut self,
        view: View,
        premises: Id<Premises>,
    ) -> Option<Landmark> {
        let journey = self.journey.as_mut().filter(|_| is_magetower(view, premises))?;
        journey.magetower_tried = view.place().map(|place| place.id);
        journey.magetower_short_cut(view)
    }

    /// Finds the road again, after being carried off it.
    pub(super) fn replan_journey(&mut self, view: View) {
        let Some(journey) = &mut self.journey else { return };
        let last = journey.waypoints.first().copied();
        match RoadNetwork::from(view, view.pos).waypoints(journey.goal) {
            Some(waypoints) => journey.waypoints = last.into_iter().chain(waypoints).collect(),
            None => self.journey = None,
        }
    }
}
