//! Where creatures come from: each block is peopled as it enters the live window.

use super::{Creature, CreatureId, Game, Mood};
use crate::base::{BLOCK, BlockPos, GridPos, lerp};
use crate::data::{Habitat, Id, Inhabitants, Species, Temper};

/// Nothing hostile starts this near to the hero.
const BREATHING_ROOM: i32 = 24;

impl Game {
    pub(super) fn populate_window(&mut self) {
        self.stage.rect.blocks().for_each(|block| self.populate(block));
    }

    pub(super) fn populate(&mut self, block: BlockPos) {
        let (data, world) = (self.data.clone(), self.world.clone());
        if self.state.peace || !world.land.cells.contains(block) {
            return;
        }
        let cell = world.land.cell(block);
        let country = &data.countries[cell.country()];
        let life = f32::from(country.life)
            * lerp(data.rules.night_life, 1.0, self.state.clock.daylight(&data.rules));
        let outdoors = i32::from(self.state.random.percent(life));
        let in_town = world.places.iter().any(|place| place.rect.overlaps(block.rect()));
        let indoors = if in_town { self.state.random.within(data.rules.townsfolk_a_block.ends()) } else { 0 };

        for number in 0..outdoors + indoors {
            let random = &mut self.state.random;
            let pos = block.origin().offset(random.between(0, BLOCK - 1), random.between(0, BLOCK - 1));
            let habitat = match (number < outdoors, world.place_at(pos).map(|place| place.inhabitants)) {
                (true, None) | (false, Some(Inhabitants::Beasts | Inhabitants::Monsters)) => {
                    Habitat::Wild(cell.terrain)
                }
                (false, Some(Inhabitants::Villagers)) => Habitat::Streets,
                _ => continue,
            };
            let too_near = pos.steps_to(self.state.hero.pos) < BREATHING_ROOM;
            let suited = data.species.iter().filter(|(_, species)| {
                species.habitat.contains(&habitat)
                    && species.level <= world.danger(block)
                    && species.warmth.holds(cell.warmth)
                    && !(too_near && matches!(species.temper, Temper::Hostile { .. }))
            });
            if let Some(species) = random.pick_weighted(suited.map(|(id, _)| (id, 1.0)))
                && self.can_wander_to(pos)
            {
                self.spawn(species, pos);
            }
        }
    }

    pub(super) fn spawn(&mut self, species: Id<Species>, pos: GridPos) {
        self.state.creatures_made += 1;
        self.state.creatures.push(Creature {
            id: CreatureId(self.state.creatures_made),
            species: self.data.species.refer(species),
            pos,
            health: self.data.species[species].health.into(),
            mood: Mood::Idle,
            acts_at: self.state.clock.ticks(),
        });
    }
}
