//! Being on the surface: the window that follows the hero, gates, places, and the hours.

use super::stage::Stage;
use super::{Clock, Event, Game, Refusal, Tone, clock};
use crate::base::{Dir, GridPos};
use crate::data::{Inhabitants, TileKind};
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
    }

    /// Puts the hero on a grid, and does all that follows from being there.
    pub(super) fn stand_at(&mut self, pos: GridPos) {
        let from = std::mem::replace(&mut self.state.hero.pos, pos);
        if pos.steps_to(self.state.window.centre()) >= RECENTRE_AT {
            self.recentre();
        }
        let world = self.world.clone();
        if pos.block() != from.block() {
            if self.state.knowledge.travelled.insert(pos.block()) {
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
        let nearest =
            |reach| pos.around(reach).filter(free).min_by_key(|near| (near.distance(pos) * 100.0) as u32);
        let landing = [1, 4, 48].into_iter().find_map(nearest).unwrap_or(pos);
        self.state.hero.pos = from;
        self.state.visiting = None;
        self.events.push(Event::Carried);
        self.stand_at(landing);
    }

    fn recentre(&mut self) {
        let old = self.stage.rect;
        self.state.window = self.state.hero.pos.block();
        self.stage = Stage::of_surface(&self.world, self.state.window, &self.state, Some(&self.stage));
        let live = self.stage.rect;
        self.state.creatures.retain(|creature| live.contains(creature.pos));
        live.blocks().filter(|block| !old.contains(block.origin())).for_each(|block| self.populate(block));
    }

    fn enter_place(&mut self, place: &Place) {
        self.state.knowledge.stood_in.insert(place.id);
        self.state.knowledge.found.insert(Landmark::Place(place.id));
        let (name, band) = (&place.name, place.band.name());
        let (tone, greeting) = match place.inhabitants {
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
        self.events.push(Event::Arrived);
    }

    /// The word for how well the law holds at a grid.
    pub(super) fn order_at(&self, pos: GridPos) -> &str {
        self.data.rules.order_word(self.world.danger(pos.block()))
    }

    fn announce_order(&mut self, from: GridPos) {
        let pos = self.state.hero.pos;
        if self.order_at(pos) != self.order_at(from) {
            let word = self.order_at(pos).to_lowercase();
            if self.world.danger(pos.block()) > self.world.danger(from.block()) {
                self.say(Tone::Notable, format!("The law is thinner here: this is {word} country."));
            } else {
                self.say(Tone::Good, format!("The law is firmer here: this is {word} country."));
            }
        }
    }

    pub(super) fn announce_hour(&mut self, before: Clock) {
        let [was, is] = [before, self.state.clock].map(|clock| clock.part_of_day(&self.data.rules));
        match is {
            _ if was == is => {}
            "dawn" => self.say(Tone::Good, "The sky pales in the east."),
            "dusk" => self.say(Tone::Notable, "The sun is setting. You light your lantern."),
            "night" => self.say(Tone::Notable, "Night has fallen."),
            _ => {}
        }
    }

    pub(super) fn open_gate(&mut self, pos: GridPos) {
        if let Some(gate) = self.world.place_at(pos).and_then(|place| place.gate_at(pos)) {
            // The step that opens it is not one of the moves that it stays open for.
            let moves = u64::from(self.data.rules.gate_closes_after) + 1;
            self.state.open_gates.push((gate, self.state.clock.ticks() + moves * clock::MOVE));
            self.stage.set_gate(gate, true);
        }
    }

    /// Returns whether any closed.
    pub(super) fn close_gates(&mut self) -> bool {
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
        !closing.is_empty()
    }

    pub(super) fn sealed_way(&self) -> Refusal {
        let pos = self.state.hero.pos;
        match self.view().dungeon_below(pos).filter(|_| self.stage.kind(pos) == TileKind::WayDown) {
            Some(dungeon) => Refusal::Sealed(dungeon.name.clone()),
            None => Refusal::NoWayDown,
        }
    }
}
