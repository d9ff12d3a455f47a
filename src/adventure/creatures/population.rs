//! Where creatures come from. On the surface, each block is peopled as it enters the live window.

use crate::adventure::{Game, Mood};
use crate::base::{BlockPos, GridPos, Rect, lerp};
use crate::data::{Habit, Habitat, Id, Species, Temper, Terrain, TileKind};
use crate::world::Cell;

/// Nothing hostile starts this near to the hero, on the surface and underground.
const BREATHING_ROOM: (i32, i32) = (24, 7);
const TRIES: usize = 6;

/// Its weight where the danger is `level`: none if it is stronger than that, and little if it is far weaker.
pub fn fitness(species: &Species, level: u8) -> f32 {
    let Some(below) = level.checked_sub(species.level) else { return 0.0 };
    let outgrown = 1.0 + f32::from(below.saturating_sub(2 + level / 8));
    f32::from(species.commonness) / (outgrown * outgrown * outgrown)
}

impl Species {
    pub fn lives_in(&self, cell: &Cell) -> bool {
        self.habitat.contains(&Habitat::Wild(cell.terrain)) && self.warmth.holds(cell.warmth)
    }
}

impl Game {
    /// Peoples the blocks that have come into the window, now that the hero has looked about.
    pub(in crate::adventure) fn populate(&mut self) {
        let (world, window) = (self.world.clone(), self.stage.rect);
        if self.unpeopled.is_empty() {
            return;
        }
        world
            .places
            .iter()
            .filter(|place| place.rect.overlaps(window))
            .for_each(|place| self.man_place(place));
        world.settlements.iter().filter(|it| it.rect.overlaps(window)).for_each(|it| self.man_settlement(it));
        for block in std::mem::take(&mut self.unpeopled) {
            if !self.state.peace && window.contains(block.origin()) && world.land.cells.contains(block) {
                self.bring_back_uniques(block);
                self.bring_quarry(block);
                self.people_country(block);
            }
        }
    }

    /// At dusk and at dawn, whatever is out of sight and has no business with the hero is replaced.
    pub(in crate::adventure) fn change_shift(&mut self) {
        for creature in &mut self.state.creatures {
            let stays = self.stage.sighting(creature.pos).visible
                || !creature.is_unwary()
                || self.data.species[&creature.species].unique
                || creature.follows
                || (creature.post.is_some() && !creature.makes_way(&self.data));
            creature.health = if stays { creature.health } else { 0 };
        }
        self.unpeopled = self.stage.rect.blocks().collect();
    }

    fn darkness(&self) -> f32 {
        f32::from(self.state.clock.is_dark(&self.data.rules))
    }

    /// Whether one could be found here without having appeared before the hero's eyes.
    pub(in crate::adventure) fn can_start(&self, species: &Species, pos: GridPos) -> bool {
        let room = if self.state.delve.is_some() { BREATHING_ROOM.1 } else { BREATHING_ROOM.0 };
        // On arriving, the hero sees the harmless life that was there already.
        let unseen =
            !self.stage.sighting(pos).visible || (self.just_arrived && species.temper != Temper::Hostile);
        let in_place = self.state.delve.is_none()
            && (self.world.place_at(pos).is_some() || self.world.settlement_at(pos).is_some());
        unseen
            && !in_place
            && (species.temper != Temper::Hostile || pos.steps_to(self.state.hero.pos) >= room)
            && !matches!(
                self.stage.kind(pos),
                TileKind::Gate | TileKind::WayDown | TileKind::WayUp | TileKind::Wall | TileKind::Rock
            )
            && self.suits(species, pos)
            && self.is_vacant(pos)
    }

    pub(in crate::adventure) fn starting_spot(&mut self, species: &Species, area: Rect) -> Option<GridPos> {
        (0..TRIES).find_map(|_| {
            let pos = area
                .origin()
                .offset(self.state.random.between(0, area.w - 1), self.state.random.between(0, area.h - 1));
            self.can_start(species, pos).then_some(pos)
        })
    }

    fn people_country(&mut self, block: BlockPos) {
        let (data, world) = (self.data.clone(), self.world.clone());
        let (life, cell, danger) = (&data.rules.life, world.land.cell(block), self.danger_at(block));
        let dark = self.darkness();
        let chance = f32::from(data.countries[cell.country()].life) * lerp(1.0, life.night, dark);
        if cell.terrain == Terrain::Ocean || !self.state.random.percent(chance) {
            return;
        }
        let harmless = self.state.random.percent(life.harmless);
        let crosses_water = !data.rules.is_orderly(danger) && self.state.random.percent(life.crossing_water);
        let unique = self.state.random.percent(life.uniques);
        let local = data.species.iter().filter(|(_, it)| {
            it.lives_in(cell)
                && (it.temper != Temper::Hostile) == harmless
                && (dark > 0.0 || !it.has(Habit::Nocturnal))
        });
        let local: Vec<_> = local.filter(|(_, it)| crosses_water || !it.enters_deep_water()).collect();
        let level = if harmless { 0 } else { danger };
        let special = local.iter().filter(|(id, it)| {
            if it.unique { unique && self.is_at_large(*id) } else { crosses_water && it.enters_deep_water() }
        });
        let special: Vec<_> =
            special.map(|(id, it)| (*id, fitness(it, level))).filter(|(_, weight)| *weight > 1.0).collect();
        let common = local.iter().filter(|(_, it)| !it.unique).map(|(id, it)| (*id, fitness(it, level)));
        let species = self
            .state
            .random
            .pick_weighted(special.into_iter())
            .or_else(|| self.state.random.pick_weighted(common));
        if let Some(species) = species
            && let Some(pos) = self.starting_spot(&data.species[species], block.rect())
        {
            self.spawn_group(species, pos, false);
        }
    }

    /// With its pack or its escort.
    pub(in crate::adventure) fn spawn_group(&mut self, leader: Id<Species>, pos: GridPos, asleep: bool) {
        let data = self.data.clone();
        let mood = |species: &Species| match species {
            _ if species.has(Habit::Ambusher) => Mood::Lurking,
            _ if asleep && !species.has(Habit::Sleepless) => Mood::Asleep,
            _ => Mood::Idle,
        };
        let species = &data.species[leader];
        self.spawn(leader, pos, mood(species));
        for habit in &species.habits {
            let (count, follower) = match *habit {
                Habit::Pack(size) => (self.state.random.within(size.ends()) - 1, Some(leader)),
                Habit::Escort(kin, size) => {
                    let kinds = data
                        .species
                        .iter()
                        .filter(|(_, it)| it.kin == kin && it.answers_calls() && it.level <= species.level);
                    let kinds = kinds.filter(|(_, it)| self.state.delve.is_some() || !it.enters_deep_water());
                    let local = |it: &Species| {
                        if it.dungeons.iter().any(|home| {
                            species.dungeons.contains(home) || species.keeps.as_ref() == Some(home)
                        }) {
                            20.0
                        } else {
                            1.0
                        }
                    };
                    let kinds: Vec<_> = kinds
                        .map(|(id, it)| {
                            (id, local(it) * fitness(it, it.level.max(species.level - species.level / 5)))
                        })
                        .collect();
                    (
                        self.state.random.within(size.ends()),
                        self.state.random.pick_weighted(kinds.into_iter()),
                    )
                }
                _ => continue,
            };
            let Some(follower) = follower else { continue };
            let mut spots = self.within_walk(pos, 3);
            spots.retain(|&spot| self.can_start(&data.species[follower], spot));
            for spot in spots.into_iter().take(count.max(0) as usize) {
                self.spawn(follower, spot, mood(&data.species[follower]));
            }
        }
    }

    /// One of the kinds that live on this floor, as if the depth were `level`.
    pub(in crate::adventure) fn dweller(&mut self, level: u8, may_be_unique: bool) -> Option<Id<Species>> {
        let dungeon = self.world.mouth(self.state.delve?.floor.mouth).dungeon;
        let local = self
            .data
            .species
            .iter()
            .filter(|(_, it)| it.keeps.is_none() && it.dungeons.iter().any(|home| home.id() == dungeon));
        let local = local.filter(|(id, it)| !it.unique || (may_be_unique && self.is_at_large(*id)));
        let local: Vec<_> = local.map(|(id, it)| (id, fitness(it, level))).collect();
        self.state.random.pick_weighted(local.into_iter())
    }

    pub(in crate::adventure) fn people_floor(&mut self, groups: usize, asleep: f32) {
        let data = self.data.clone();
        for group in 0..if self.state.peace { 0 } else { groups } {
            let level = self.danger() + u8::from(self.state.random.percent(20.0));
            if let Some(species) = self.dweller(level, group % 6 == 5)
                && let Some(pos) =
                    (0..8).find_map(|_| self.starting_spot(&data.species[species], self.stage.rect))
            {
                let asleep = self.state.random.percent(asleep);
                self.spawn_group(species, pos, asleep);
            }
        }
    }
}
