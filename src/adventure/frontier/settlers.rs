//! Settlers, who follow the hero on foot to an empty place.

use crate::adventure::{Creature, Game, Mood, Tone};
use crate::base::GridPos;
use crate::data::Inhabitants;
use crate::world::{Landmark, Place};

/// One who has fallen this far behind, out of sight, finds a way to catch up.
const STRAGGLES: i32 = 12;

impl Game {
    pub(in crate::adventure) fn followers(&self) -> impl Iterator<Item = &Creature> {
        self.state.creatures.iter().filter(|it| it.follows && it.is_alive())
    }

    pub(in crate::adventure) fn has_settlers(&self) -> bool {
        self.state.frontier.waiting.is_some() || self.followers().next().is_some()
    }

    pub(in crate::adventure) fn wants_settlers(&self, place: &Place) -> bool {
        place.inhabitants == Inhabitants::Nobody
            && self.state.frontier.deeds.iter().all(|deed| deed.at != Landmark::Place(place.id))
    }

    pub(in crate::adventure) fn muster_settlers(&mut self, near: GridPos) {
        for pos in self.within_walk(near, 4).into_iter().take(self.data.rules.frontier.settlers.into()) {
            let index = self.spawn(self.data.roles.settler.id(), pos, Mood::Idle);
            self.state.creatures[index].follows = true;
        }
    }

    /// What a settler says. If the hero knows of an empty place, the settler's family sets out.
    pub(in crate::adventure) fn recruit(&mut self, index: usize) -> String {
        let (world, pos) = (self.world.clone(), self.state.creatures[index].pos);
        let empty = world.places.iter().filter(|place| {
            self.wants_settlers(place) && self.state.knowledge.found.contains(&Landmark::Place(place.id))
        });
        match empty.min_by_key(|place| place.rect.centre().steps_to(pos)) {
            _ if self.has_settlers() => "On foot, mind. We will not go by tower, or underground.".into(),
            None => "If you ever find a town standing empty, tell me. We would follow you there.".into(),
            Some(place) => {
                self.state.creatures[index].health = 0;
                self.muster_settlers(pos);
                format!("{} stands empty? Then walk ahead, and we will follow.", place.name)
            }
        }
    }

    /// Followers who are about to be left behind wait where they are.
    pub(in crate::adventure) fn leave_settlers(&mut self, kept: crate::base::Rect) {
        let left = self.followers().find(|it| !kept.contains(it.pos)).map(|it| it.pos);
        if let Some(pos) = left {
            self.state.frontier.waiting = Some(pos);
            self.state.creatures.iter_mut().filter(|it| it.follows).for_each(|it| it.health = 0);
            self.say(Tone::Notable, "The settlers will wait where you left them. It is marked on your map.");
        }
    }

    pub(in crate::adventure) fn lead_settlers(&mut self) {
        let (world, hero) = (self.world.clone(), self.state.hero.pos);
        if let Some(pos) = self.state.frontier.waiting.take_if(|pos| pos.steps_to(hero) <= 40) {
            self.muster_settlers(pos);
        }
        for index in 0..self.state.creatures.len() {
            let it = &self.state.creatures[index];
            if it.follows
                && (STRAGGLES..2 * STRAGGLES).contains(&it.pos.steps_to(hero))
                && !self.is_seen(index)
            {
                let from = it.pos;
                let nearer = self.within_walk(hero, 5).into_iter().min_by_key(|pos| pos.steps_to(from));
                self.state.creatures[index].pos = nearer.unwrap_or(from);
            }
        }
        let reached = self.followers().find_map(|it| {
            world.place_at(it.pos).filter(|place| place.rect.contains(hero) && self.wants_settlers(place))
        });
        if let Some(place) = reached {
            self.state.creatures.iter_mut().for_each(|it| it.follows = false);
            self.say(Tone::Good, "The settlers put down their bundles, and start to argue over roofs.");
            self.win_back(place);
        }
    }
}
