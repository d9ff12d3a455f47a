//! Commands for testing. They are recorded like any other, and take no time.

use super::delve::Passage;
use super::{Game, Item, Mood, Refusal, Wizard};
use crate::world::FloorId;

impl Game {
    pub(super) fn grant(&mut self, wish: &Wizard) -> Result<(), Refusal> {
        if !self.state.wizard {
            return Err(Refusal::NotWizard);
        }
        let data = self.data.clone();
        match *wish {
            Wizard::Goto(pos) if !self.world.bounds().contains(pos) => return Err(Refusal::OutsideWorld),
            Wizard::Goto(pos) => {
                if self.state.delve.is_some() {
                    self.leave_stage();
                }
                self.carry_to(pos);
            }
            Wizard::Gold(gold) => self.state.hero.gold = gold,
            Wizard::Hurt(damage) => self.wound_hero(damage.try_into().unwrap_or(i32::MAX), "a wizard's whim"),
            Wizard::Time(minute) => {
                let before = self.state.clock;
                self.state.clock.set_minute(minute);
                self.mark_the_hour(before);
            }
            Wizard::Peace => {
                self.state.peace = true;
                self.state.creatures.retain(|creature| creature.follows);
            }
            Wizard::Heal => {
                self.state.hero.statuses = Default::default();
                (self.state.hero.health, self.state.hero.mana) = (self.sheet.max_health, self.sheet.max_mana);
            }
            Wizard::Level(level) => {
                let experience = self.state.hero.experience_for(&data, level);
                self.set_experience(experience);
                self.state.hero.peak_experience = experience;
            }
            Wizard::Give(ref id, count) => {
                let kind = data.items.find(id).map(|kind| Item::plain(&data, kind, count.clamp(1, 9999)));
                let item = kind.or(data.artifacts.find(id).map(|artifact| Item::artifact(&data, artifact)));
                let item = item.ok_or(Refusal::NoSuch("item", id.clone()))?;
                self.state.knowledge.learned.insert(id.clone());
                if !self.receive(&item) {
                    self.lay(item, self.state.hero.pos, true);
                }
            }
            Wizard::Spawn(ref id) => {
                let species = data.species.find(id).ok_or(Refusal::NoSuch("creature", id.clone()))?;
                let pos = self
                    .state
                    .hero
                    .pos
                    .nearest(6, |&pos| self.is_vacant(pos) && self.suits(&data.species[species], pos));
                self.spawn(species, pos.ok_or(Refusal::NoRoom)?, Mood::Idle);
            }
            Wizard::Mutate => self.mutate(),
            Wizard::Delve(ref id, depth) => {
                let mouth = self.world.mouth_ids().find(|&mouth| self.world.dungeon(mouth).id == *id);
                let mouth = mouth.ok_or(Refusal::NoSuch("dungeon", id.clone()))?;
                let floor = self.world.floor_beside(FloorId { mouth, depth }, 0);
                self.passage =
                    Some(Passage::Down(floor.ok_or(Refusal::NoSuch("depth there", depth.to_string()))?));
            }
            Wizard::Reveal => {
                self.reveal(self.stage.rect.w);
                self.state.knowledge.found.extend(self.world.landmarks());
                self.state.frontier.seen.extend(self.world.settlements.iter().map(|it| it.id));
            }
        }
        Ok(())
    }
}
