//! Being on the surface: the window that follows the hero, gates, places, and the hours.

use super::stage::Stage;
use super::{Clock, Event, Game, Reclaiming, Tone, clock};
use crate::base::{Dir, GridPos};
use crate::data::Inhabitants;
use crate::world::{Landmark, LaneEnd, Place, PlaceId};

/// Grids from the window's middle at which it moves. More than half a block, so that pacing over a block's
/// border does not rebuild it each step; the edge stays 59 grids away, beyond sight and the widest zoom.
const RECENTRE_AT: i32 = 13;

impl Game {
    pub(super) fn welcome(&mut self) {
        let world = self.world.clone();
        let (neighbour, route) = &world.first_road;
        self.say(Tone::Notable, format!("You stand in the square of {}, your home.", world.home().name));
        for end in route.first().into_iter().flat_map(|&lane| world.lanes[lane].ends) {
            if let LaneEnd::Gate(_, side) = end {
                let (name, side) = (&world.place(*neighbour).name, Dir::CARDINAL[side].name());
                self.say(Tone::Plain, format!("The road to {name} leaves by the {side} gate."));
            }
        }
        self.say(
            Tone::Plain,
            format!(
                "The stair at your feet leads into {}.",
                world.dungeon(crate::world::MouthId::SHALLOWEST).name
            ),
        );
        if self.data.classes[&self.state.hero.class].magic.is_some() {
            self.say(Tone::Good, "You have no spellbook. The bookseller here sells your first.");
        }
    }

    /// The place that the hero is in.
    pub(super) fn place(&self) -> Option<&Place> {
        self.world.place_at(self.state.hero.pos).filter(|_| self.state.delve.is_none())
    }

    /// All that follows on the surface from the hero's having moved.
    pub(super) fn cross_country(&mut self, from: GridPos) {
        let pos = self.state.hero.pos;
        if pos.steps_to(self.state.window.centre()) >= RECENTRE_AT {
            self.recentre();
        }
        let world = self.world.clone();
        if pos.block() != from.block() {
            if self.from_travelled[pos.block()] > 0.0 {
                self.state.knowledge.travelled.push(pos.block());
                self.chart_around(pos.block());
            }
            self.announce_order(from);
        }
        match (world.place_at(from), world.place_at(pos)) {
            (before, Some(place)) if before.is_none_or(|before| before.id != place.id) => {
                self.enter_place(place)
            }
            (Some(place), None) => self.say(Tone::Plain, format!("You leave {}.", place.name)),
            _ => {}
        }
    }

    /// Carries the hero to the free grid nearest to `pos`.
    pub(super) fn carry_to(&mut self, pos: GridPos) {
        let from = std::mem::replace(&mut self.state.hero.pos, pos);
        self.recentre();
        let free = |&near: &GridPos| {
            self.stage.kind(near).can_be_stood_on()
                && !self.stage.is_shut_gate(near)
                && self.world.bounds().contains(near)
                && self.creature_at(near).is_none()
        };
        let landing = [1, 4, 48].into_iter().find_map(|reach| pos.nearest(reach, free)).unwrap_or(pos);
        self.state.hero.pos = from;
        self.state.visiting = None;
        self.just_arrived = true;
        self.events.push(Event::Carried);
        self.stand_at(landing);
    }

    fn recentre(&mut self) {
        let old = self.stage.rect;
        self.state.window = self.state.hero.pos.block();
        self.stage = Stage::of_surface(&self.world, self.state.window, &self.state, Some(&self.stage));
        let live = self.stage.rect;
        self.forget_creatures(live);
        self.unpeopled.extend(live.blocks().filter(|block| !old.contains(block.origin())));
        self.sight_is_stale = true;
    }

    fn enter_place(&mut self, place: &Place) {
        self.state.knowledge.stood_in.insert(place.id);
        self.state.knowledge.found.insert(Landmark::Place(place.id));
        let (name, band) = (&place.name, place.band.name());
        let (tone, greeting) = match self.inhabitants(place) {
            _ if place.id == PlaceId::HOME => (Tone::Good, format!("You are home in {name}.")),
            Inhabitants::Villagers => (Tone::Good, format!("You enter the {band} of {name}.")),
            Inhabitants::Beasts => {
                (Tone::Danger, format!("You enter {name}. Beasts have the run of its streets."))
            }
            Inhabitants::Monsters => {
                (Tone::Danger, format!("You enter {name}. It has been taken, and is held."))
            }
            Inhabitants::Nobody => (Tone::Notable, format!("You enter {name}. Nobody lives here now.")),
        };
        self.say(tone, greeting);
        match self.reclaiming(place) {
            Some(Reclaiming::Garrison { .. }) => {
                self.say(Tone::Plain, "Kill its captain and garrison, and its people will come back.")
            }
            Some(Reclaiming::Dens(_)) => {
                self.say(Tone::Plain, "Destroy the dens, and its people will come back.")
            }
            Some(Reclaiming::Settlers) => self
                .say(Tone::Plain, "Settlers in other towns would follow you here, if you told them of it."),
            _ => {}
        }
        self.events.push(Event::Arrived);
    }

    /// The word for how well the law holds at a grid.
    pub(super) fn order_at(&self, pos: GridPos) -> &str {
        self.data.rules.order_word(self.danger_at(pos.block()))
    }

    fn announce_order(&mut self, from: GridPos) {
        let pos = self.state.hero.pos;
        if self.order_at(pos) != self.order_at(from) {
            let word = self.order_at(pos).to_lowercase();
            if self.danger_at(pos.block()) > self.danger_at(from.block()) {
                self.say(Tone::Notable, format!("The law is thinner here: this is {word} country."));
            } else {
                self.say(Tone::Good, format!("The law is firmer here: this is {word} country."));
            }
        }
    }

    pub(super) fn mark_the_hour(&mut self, before: Clock) {
        if self.state.delve.is_some() {
            return;
        } else if before.is_dark(&self.data.rules) != self.state.clock.is_dark(&self.data.rules) {
            self.change_shift();
        }
        let [was, is] = [before, self.state.clock].map(|clock| clock.part_of_day(&self.data.rules));
        match is {
            _ if was == is => {}
            "dawn" => self.say(Tone::Good, "The sky pales in the east."),
            "dusk" => self.say(Tone::Notable, "The sun is setting. More things walk by night."),
            "night" => self.say(Tone::Notable, "Night has fallen."),
            _ => {}
        }
    }

    pub(super) fn open_gate(&mut self, pos: GridPos) {
        if self.state.delve.is_some() || self.settlement_at(pos).is_some() {
            self.break_open(pos);
        } else if let Some(gate) = self.world.place_at(pos).and_then(|place| place.gate_at(pos)) {
            // The step that opens it is not one of the moves that it stays open for.
            let moves = u64::from(self.data.rules.gate_closes_after) + 1;
            self.state.open_gates.push((gate, self.state.clock.ticks() + moves * clock::MOVE));
            self.stage.set_gate(gate, true);
        }
    }

    pub(super) fn close_gates(&mut self) {
        let holds_open = |pos| pos == self.state.hero.pos || self.creature_at(pos).is_some();
        let now = self.state.clock.ticks();
        let (closing, open): (Vec<_>, _) = self
            .state
            .open_gates
            .iter()
            .partition(|(gate, closes)| *closes <= now && !gate.iter().any(|&p| holds_open(p)));
        self.state.open_gates = open;
        for &(gate, _) in &closing {
            self.stage.set_gate(gate, false);
            if gate.iter().any(|&pos| self.stage.sighting(pos).visible) {
                self.say(Tone::Plain, "The gate swings shut.");
            }
        }
        self.sight_is_stale |= !closing.is_empty();
    }
}
