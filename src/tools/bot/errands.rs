//! Where the bot goes when there is nothing to fight.

use super::{Bot, kit};
use crate::adventure::{Command, FoundKind, Target, Task, View, Walk};
use crate::base::{Dir, GridPos};
use crate::data::{Category, Effect, Id, Premises, Service, TileKind};
use crate::world::{FloorId, Landmark, PlaceId};

/// Turns on one floor, before it is left whether explored or not.
const LONGEST_STAY: u64 = 2500;

fn is_magetower(view: View, premises: Id<Premises>) -> bool {
    matches!(view.data.premises[premises].service(), Some(Service::Magetower { .. }))
}

/// The nearest door here that has not been gone in at, but for the house and the magetower.
pub fn next_door(view: View, called_at: &[(PlaceId, Id<Premises>)]) -> Option<GridPos> {
    let place = view.place().filter(|place| !view.inhabitants(place).is_fallen())?;
    let doors = place.doors().filter(|(it, _)| {
        let premises = &view.data.premises[it.premises];
        let does_business = premises.service().is_some() || view.data.shops.find(&premises.id).is_some();
        does_business && !is_magetower(view, it.premises) && !called_at.contains(&(place.id, it.premises))
    });
    // A caster's first book comes before anything else that the gold could buy.
    let sells_books = |premises: Id<Premises>| {
        view.data
            .shops
            .find(&view.data.premises[premises].id)
            .is_some_and(|it| view.data.shops[it].wares[0].0 == Category::Book)
    };
    doors
        .min_by_key(|(it, door)| (!sells_books(it.premises), door.steps_to(view.hero.pos)))
        .map(|(_, door)| door)
}

fn recall(view: View, target: Target) -> Option<Command> {
    let means = kit::means(view).into_iter().find(|it| it.power.1.contains(&Effect::Recall));
    means.filter(|_| view.hero.recall.is_none()).map(|means| means.at(target))
}

impl Bot {
    /// The deepest that it feels ready for.
    fn nerve(&self, view: View) -> u8 {
        let level = view.sheet.level;
        level + level.saturating_sub(8) / 2 + level.saturating_sub(24) / 2 + self.boldness
    }

    pub(super) fn go_on(&mut self, view: View) -> Option<Command> {
        let (hero, sheet) = (view.hero, view.sheet);
        let is_tired = hero.health * 10 < sheet.max_health * 9 || hero.mana * 10 < sheet.max_mana * 8;
        let has_healer = |place: &crate::world::Place| {
            next_door(view, &self.called_at).is_some() && place.band > crate::data::Band::Village
        };
        if (is_tired && hero.food > 0.0 && !view.place().is_some_and(has_healer)) || hero.recall.is_some() {
            return Some(Command::Wait);
        }
        match view.floor() {
            Some(floor) => self.delve(view, floor),
            None => self.roam(view),
        }
    }

    fn take_stairs(&mut self, view: View, kind: TileKind) -> Option<Command> {
        if view.tile(view.hero.pos).is_some_and(|tile| tile.kind == kind) {
            return Some(if kind == TileKind::WayUp { Command::Ascend } else { Command::Descend });
        }
        self.follow(view, Some(GridPos::new(-1, kind as i32)), || Walk::to_stairs(view, kind).ok())
    }

    fn delve(&mut self, view: View, floor: FloorId) -> Option<Command> {
        (self.called_at, self.frontier) = Default::default();
        let lacks_food =
            kit::count(view, |it| matches!(it, Effect::Nourish(2000..))) == 0 && view.hero.food < 1800.0;
        let lacks_oil = kit::count(view, |it| matches!(it, Effect::Refuel(_))) == 0 && view.hero.fuel < 600;
        if !lacks_food && !lacks_oil && !self.explored.contains(&floor) && floor.depth <= self.nerve(view) + 2
        {
            let in_time = view.clock.turn() - self.arrived.1 < LONGEST_STAY;
            match self.follow(view, None, || Walk::explore(view).ok()).filter(|_| in_time) {
                Some(step) => return Some(step),
                None if view.threats().next().is_some() && in_time => return Some(Command::Wait),
                None => self.explored.insert(floor),
            };
        }
        let goes_deeper = floor.depth < view.dungeon(floor.mouth).depths.1 && floor.depth < self.nerve(view);
        let lacks_cures = kit::count(view, |it| matches!(it, Effect::Heal(_))) == 0
            && view.hero.gold > 150
            && view.clock.turn() > self.arrived.1 + 50;
        self.wants_town |= lacks_food || lacks_oil || lacks_cures || !goes_deeper;
        if !self.wants_town {
            return self
                .take_stairs(view, TileKind::WayDown)
                .or_else(|| self.take_stairs(view, TileKind::WayUp));
        }
        let far_down = floor.depth > view.dungeon(floor.mouth).depths.0;
        recall(view, Target::Nothing).filter(|_| far_down).or_else(|| self.take_stairs(view, TileKind::WayUp))
    }

    /// The shallowest floor of a found dungeon that is new, and within the bot's nerve.
    fn next_floor(&self, view: View) -> Option<FloorId> {
        let mouths = view
            .found()
            .filter_map(|found| if let Landmark::Mouth(mouth) = found.landmark { Some(mouth) } else { None });
        let floors = mouths.chain([crate::world::MouthId::SHALLOWEST]).filter_map(|mouth| {
            let (first, last) = (view.dungeon(mouth).depths.0, view.dungeon(mouth).depths.1);
            (first..=last).map(|depth| FloorId { mouth, depth }).find(|floor| !self.explored.contains(floor))
        });
        let open = floors.filter(|floor| {
            floor.depth <= self.nerve(view)
                && view.found().all(|it| {
                    it.landmark != Landmark::Mouth(floor.mouth)
                        || !self.unreachable.contains_key(&view.whereabouts(&it).1)
                })
        });
        open.min_by_key(|floor| floor.depth)
    }

    /// The landmark that the bot is making for, and the grid to stand on there.
    pub(super) fn destination(&self, view: View) -> Option<(Landmark, GridPos)> {
        let landmark = if self.wants_town {
            let is_peopled = |found: &crate::adventure::Found| matches!(found.what, FoundKind::Place { inhabitants, .. } if !inhabitants.is_fallen());
            view.found().filter(is_peopled).min_by_key(|found| found.pos.steps_to(view.hero.pos))?.landmark
        } else {
            match self.next_floor(view)?.mouth {
                crate::world::MouthId::SHALLOWEST => Landmark::Place(PlaceId::HOME),
                mouth => Landmark::Mouth(mouth),
            }
        };
        view.found()
            .find(|found| found.landmark == landmark)
            .map(|found| (landmark, view.whereabouts(&found).1))
    }

    fn roam(&mut self, view: View) -> Option<Command> {
        let here = view.hero.pos;
        if view.loot().any(|(pos, it)| !it.passed && pos.steps_to(here) < 10)
            && let Some(step) = self.follow(view, None, || Walk::explore(view).ok())
        {
            return Some(step);
        }
        if let Some(place) = view.place().filter(|place| !view.inhabitants(place).is_fallen()) {
            self.wants_town = false;
            if let Some(step) = next_door(view, &self.called_at).and_then(|door| self.walk_to(view, door)) {
                return Some(step);
            }
            let tower = place.doors().find(|(it, _)| {
                is_magetower(view, it.premises) && !self.called_at.contains(&(place.id, it.premises))
            });
            let is_far = self.destination(view).is_some_and(|(_, pos)| pos.steps_to(here) > 150);
            let floor =
                self.next_floor(view).filter(|floor| floor.depth > view.dungeon(floor.mouth).depths.0 + 1);
            let by_recall =
                floor.filter(|floor| view.deepest_floors().iter().any(|it| it.mouth == floor.mouth));
            if let Some(command) = by_recall
                .filter(|_| kit::count(view, |it| *it == Effect::Recall) > 1)
                .and_then(|floor| recall(view, Target::Dungeon(floor.mouth)))
            {
                return Some(command);
            } else if let Some(step) = tower.filter(|_| is_far).and_then(|(_, door)| self.walk_to(view, door))
            {
                return Some(step);
            }
        } else if view.hero.food < 1500.0 && kit::count(view, |it| matches!(it, Effect::Nourish(2000..))) == 0
        {
            self.wants_town = true;
        }
        match self.destination(view) {
            Some((_, pos)) if !self.wants_town && pos.steps_to(here) <= 1 => {
                self.take_stairs(view, TileKind::WayDown)
            }
            Some((_, pos)) => self.walk_to(view, pos).or_else(|| self.wander(view)),
            None => self.work(view).or_else(|| self.wander(view)),
        }
    }

    /// Goes round and round where a bounty's quarry lives.
    fn work(&mut self, view: View) -> Option<Command> {
        let (index, job) = view
            .jobs()
            .iter()
            .enumerate()
            .find(|(_, job)| !job.is_done() && matches!(job.task, Task::Bounty(_)))?;
        if let Some(quarry) = view.enemies().into_iter().find(|it| Some(it.species.id()) == job.quarry()) {
            return self.walk_to(view, quarry.pos);
        }
        let mut beat = Dir::ALL.into_iter().map(|dir| (job.at.vec() + dir.vec() * 22.0).round());
        let Some(next) = beat.find(|pos| !self.tried.contains(pos)) else {
            return Some(Command::Abandon(index));
        };
        self.walk_to(view, next)
            .filter(|_| next.steps_to(view.hero.pos) > 4)
            .or_else(|| self.tried.insert(next).then_some(Command::Wait))
    }

    /// Follows the roads into unknown country, the safest and nearest first. With none left, it grows bolder.
    fn wander(&mut self, view: View) -> Option<Command> {
        let here = view.hero.pos;
        let unknown_near = |pos: GridPos| {
            let tiles = view.tiles(crate::base::Rect::at(pos, 1, 1).grown(2));
            pos.nearest(2, |&near| tiles[near].is_none())
        };
        if self.frontier.is_none() {
            let ends = view.roads_seen().flat_map(|road| [road[0], road[road.len() - 1]]);
            let ends = ends.filter(|end| !self.tried.contains(end) && !self.unreachable.contains_key(end));
            let risk = |end: &GridPos| {
                i32::from(view.danger(end.block()).unwrap_or(0).saturating_sub(self.nerve(view)))
            };
            self.frontier = ends
                .filter(|&end| unknown_near(end).is_some())
                .min_by_key(|end| end.steps_to(here) + 40 * risk(end));
        }
        let Some(end) = self.frontier else {
            self.boldness = (self.boldness + 1).min(4);
            (self.tried, self.unreachable, self.called_at) = Default::default();
            return None;
        };
        // A street ends inside its gate, and the road is only seen from beyond.
        let goal = if end.steps_to(here) <= 3 { unknown_near(end) } else { Some(end) };
        goal.and_then(|goal| self.walk_to(view, goal)).or_else(|| {
            self.tried.extend(self.frontier.take().filter(|end| end.steps_to(here) <= 3));
            Some(Command::Wait)
        })
    }
}
