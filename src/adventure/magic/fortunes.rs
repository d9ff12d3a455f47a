//! The effects that only the hero can have happen to them.

use super::{Cause, Who};
use crate::adventure::items::{Maker, Quality};
use crate::adventure::{Game, Item, Mood, Passage, Target, Tone, capitalised};
use crate::data::words::word;
use crate::data::{Effect, Stat};
use crate::world::MouthId;

const THIEF_RUNS_FOR: u64 = 60;
const THIEF_VANISHES: i32 = 7;

impl Game {
    pub(super) fn befall(&mut self, cause: &Cause, effect: &Effect) {
        let data = self.data.clone();
        match (effect, cause.target) {
            (&Effect::DrainExperience(percent), _) => self.drain_experience(percent),
            (Effect::DrainStat(_) | Effect::Mutate, _) if self.saves(cause, Who::Hero) => {}
            (&Effect::DrainStat(stat), _) => self.drain_stat(stat),
            (Effect::Mutate, _) => self.mutate(),
            (&Effect::DrainMana(dice), _) if self.state.hero.mana > 0 => {
                self.state.hero.mana = (self.state.hero.mana - self.roll(cause, dice)).max(0);
                self.say(Tone::Danger, "Your mana drains away.");
            }
            (Effect::StealGold | Effect::StealItem, _) => self.rob(cause, *effect == Effect::StealGold),
            (&Effect::Nourish(turns), _) => {
                self.state.hero.food =
                    (self.state.hero.food + f32::from(turns)).min(data.rules.hero.food.1 as f32);
            }
            (&Effect::Refuel(turns), _) => {
                self.state.hero.fuel = self.state.hero.fuel.saturating_add(turns.into())
            }
            (&Effect::RestoreMana(dice), _) => self.state.hero.mana += self.roll(cause, dice),
            (Effect::RestoreStats, _) => self.restore_stats(),
            (Effect::RestoreLife, _) => self.restore_experience(),
            (&Effect::GainStat(stat), _) => {
                let gained = &mut self.state.hero.gained[stat as usize];
                *gained = (*gained + 1).min(99);
                self.say(Tone::Good, format!("Your {} grows.", word(stat)));
            }
            (&Effect::GainExperience(percent), _) => {
                let [this, next] = [0, 1]
                    .map(|more| self.state.hero.experience_for(&data, self.sheet.level.saturating_add(more)));
                self.gain_experience(
                    (u64::from(next.saturating_sub(this)) * u64::from(percent) / 100) as u32,
                );
            }
            (Effect::NewLife, _) if !self.state.hero.mutations.is_empty() => {
                self.state.hero.mutations.clear();
                self.say(Tone::Good, "Your flesh remembers its first shape.");
            }
            (Effect::Recall, target) => self.begin_recall(target),
            (&Effect::Map(reach), _) => self.reveal(reach.into()),
            (&Effect::Illuminate(reach), _) => self.illuminate(reach.into()),
            (Effect::Identify, _) => {
                let carried: Vec<Item> = self.state.hero.pack.iter().map(|(_, item)| item.clone()).collect();
                carried.iter().for_each(|item| self.learn(item));
            }
            (&Effect::Enchant(enchantment), Target::Item(slot)) => {
                self.state.hero.pack[slot].enchant(&data, enchantment);
                self.say(
                    Tone::Good,
                    format!(
                        "Runes crawl over it. You now have {}.",
                        self.names().of(&self.state.hero.pack[slot])
                    ),
                );
            }
            (Effect::Recharge, Target::Item(slot)) => self.recharge(slot),
            (Effect::Acquire, _) => {
                let depth = self.danger().max(self.state.greatest_depth());
                let mut maker = Maker {
                    data: &data,
                    random: &mut self.state.random,
                    artifacts: &mut self.state.artifacts,
                };
                maker
                    .find(depth, Quality::Fine)
                    .into_iter()
                    .for_each(|item| self.lay(item, self.state.hero.pos, false));
                self.gather();
            }
            (Effect::Ascend, _) => self.passage = Some(Passage::Rise),
            (Effect::Descend, _) => self.passage = Some(Passage::Fall),
            _ => {}
        }
    }

    fn begin_recall(&mut self, target: Target) {
        if self.state.hero.recall.take().is_some() {
            return self.say(Tone::Notable, "The air grows still again.");
        }
        let chosen = if let Target::Dungeon(mouth) = target { Some(mouth) } else { None };
        let mouth = chosen
            .or(self.state.deepest_floors().last().map(|floor| floor.mouth))
            .unwrap_or(MouthId::SHALLOWEST);
        let delay = self.state.random.within(self.data.rules.hero.recall_delay.ends());
        self.state.hero.recall = Some((delay as u16, mouth));
        self.say(Tone::Notable, "The air about you begins to pull.");
    }

    /// A graceful hero often keeps hold of it.
    fn rob(&mut self, cause: &Cause, of_gold: bool) {
        let Some(thief @ Who::Creature(index)) = cause.by else { return };
        if self.state.random.percent((self.sheet.stat(Stat::Grace) * 3).min(80) as f32) {
            return self.say(Tone::Plain, "You feel a hand at your belt, and slap it away.");
        }
        let (data, hero) = (self.data.clone(), &mut self.state.hero);
        let loot = if of_gold {
            let amount = (hero.gold / 10 + 5).min(25 + 20 * u32::from(cause.level)).min(hero.gold);
            hero.gold -= amount;
            Item::gold(&data, amount)
        } else {
            let loose = hero.pack.iter().filter(|(_, item)| !item.worn && item.category(&data).stacks());
            self.state
                .random
                .pick_weighted(loose.map(|(slot, _)| (slot, 1.0)))
                .map(|slot| hero.pack.take(slot, 1))
        };
        if let Some(loot) = loot {
            self.say(
                Tone::Danger,
                capitalised(&format!("{} makes off with {}!", self.the(index), self.names().of(&loot))),
            );
            self.state.creatures[index].stolen.push(loot);
            self.state.creatures[index].mood = Mood::Fleeing(self.state.clock.turn() + THIEF_RUNS_FOR);
            self.teleport(thief, THIEF_VANISHES);
        }
    }
}
