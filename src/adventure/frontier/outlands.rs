//! The rilmani: their people, goods and doors, and their anger.

use crate::adventure::items::{Lying, Maker};
use crate::adventure::{Game, Mood, Refusal, Tone};
use crate::base::{GridPos, Rect, along_curve};
use crate::data::{Category, Goods, Perk, Temper};
use crate::world::{Room, Settlement};

/// The noise of a door being forced carries this far.
const CRASH: i32 = 7;

impl Game {
    /// The settlement that a grid of the surface is in.
    pub(in crate::adventure) fn settlement_at(&self, pos: GridPos) -> Option<&Settlement> {
        self.world.settlement_at(pos).filter(|_| self.state.delve.is_none())
    }

    /// Fills the part of a settlement that is in the window. Each post and each thing has its own grid, so it does
    /// not matter which side the hero comes from.
    pub(in crate::adventure) fn man_settlement(&mut self, settlement: &Settlement) {
        let (data, world) = (self.data.clone(), self.world.clone());
        let angered = self.state.frontier.angry.contains(&settlement.id);
        for room in &settlement.rooms {
            let contents = world.contents(room);
            let ruler =
                world.tables().room(room.plan).ruler.as_ref().filter(|(level, _)| self.sheet.level >= *level);
            for (post, species) in
                contents.creatures.into_iter().chain(ruler.map(|(_, species)| (room.head, species.id())))
            {
                if let Some(pos) = self.vacancy(post).filter(|_| !self.state.frontier.emptied.contains(&post))
                {
                    let index = self.spawn(
                        species,
                        pos,
                        if data.species[species].temper == Temper::Hostile {
                            Mood::Asleep
                        } else {
                            Mood::Idle
                        },
                    );
                    (self.state.creatures[index].post, self.state.creatures[index].is_angered) =
                        (Some(post), angered);
                }
            }
            for (pos, goods) in contents.goods {
                let is_laid =
                    self.state.surface_piles.get(&pos).is_some_and(|pile| pile.iter().any(|it| it.owned));
                if self.stage.rect.contains(pos) && !is_laid && !self.state.frontier.looted.contains(&pos) {
                    let seen = self.stage.sighting(pos).known;
                    let lying = self.make_goods(pos, goods).map(|item| Lying {
                        item,
                        taken_at: None,
                        seen,
                        passed: true,
                        awaits_room: false,
                        owned: true,
                    });
                    self.state.surface_piles.entry(pos).or_default().extend(lying);
                }
            }
        }
    }

    fn make_goods(&mut self, pos: GridPos, goods: Goods) -> Option<crate::adventure::Item> {
        let data = self.world.tables();
        let level = self.world.danger(pos.block()).min(data.rules.frontier.best_goods);
        let mut random = self.world.spec.seed.part("goods").at(pos).stream();
        let mut maker = Maker { data, random: &mut random, artifacts: &mut self.state.artifacts };
        let suits = |category: Category| match goods {
            Goods::Weapon => category.is_weapon(),
            Goods::Armour => category.is_armour(),
            _ => category == Category::Tool,
        };
        let categories: Vec<_> =
            data.rules.loot.categories.iter().copied().filter(|(category, _)| suits(*category)).collect();
        match goods {
            Goods::Gold => maker.heap(level),
            Goods::Chest => maker.chest(level),
            _ => maker.ware(
                &categories,
                level.max(5),
                along_curve(&data.rules.loot.plus, level.into()) / 3.0,
                4.0,
            ),
        }
    }

    /// Goods that were never touched are not kept: the seed can make them again.
    pub(in crate::adventure) fn forget_goods(&mut self, kept: Rect) {
        self.state.surface_piles.retain(|&pos, pile| {
            pile.retain(|lying| !lying.owned || kept.contains(pos));
            !pile.is_empty()
        });
    }

    /// The settlement here, if it has anyone left to take offence and has not yet.
    pub(in crate::adventure) fn calm_settlement(&self, pos: GridPos) -> Option<&Settlement> {
        let frontier = &self.state.frontier;
        self.settlement_at(pos).filter(|settlement| {
            let mut folk = settlement.rooms.iter().flat_map(|room| self.world.contents(room).creatures);
            !frontier.angry.contains(&settlement.id)
                && folk.any(|(post, it)| {
                    self.data.species[it].temper == Temper::Wary && !frontier.emptied.contains(&post)
                })
        })
    }

    /// Refuses, unless the player insists, if it would strike one of the rilmani who is at peace.
    pub(in crate::adventure) fn mind_the_wary(&self, grids: &[GridPos]) -> Result<(), Refusal> {
        let is_wary = |&index: &usize| self.state.creatures[index].is_wary(&self.data) && self.is_seen(index);
        let wary =
            grids.iter().filter_map(|&pos| self.creature_at(pos)).find(is_wary).filter(|_| !self.insists);
        wary.map_or(Ok(()), |index| Err(Refusal::WouldAnger(format!("strike {}", self.the(index)))))
    }

    /// Turns the whole settlement at `pos` against the hero, for good.
    pub(in crate::adventure) fn give_offence(&mut self, pos: GridPos) {
        let Some((id, rect)) = self.calm_settlement(pos).map(|it| (it.id, it.rect)) else { return };
        self.state.frontier.angry.insert(id);
        self.say(Tone::Danger, "A cry like a struck anvil goes up. The whole settlement turns on you!");
        let hunting = self.hunting();
        for creature in
            self.state.creatures.iter_mut().filter(|it| it.post.is_some_and(|post| rect.contains(post)))
        {
            (creature.is_angered, creature.mood) = (true, hunting);
        }
    }

    pub(in crate::adventure) fn is_locked(&self, pos: GridPos) -> bool {
        self.stage.tiles.get(pos).is_some_and(|tile| tile.feature == Some(self.data.settlements.lock.id()))
    }

    /// Lockpicks, or a rogue's fingers, open it quietly. Anyone else must break it in.
    pub(in crate::adventure) fn unlock(&mut self, door: GridPos) -> Result<u64, Refusal> {
        if self.sheet.traits.has(Perk::Trapwise) {
            self.say(Tone::Good, "You pick the lock without a sound.");
        } else if self.insists {
            self.say(Tone::Notable, "You break the door in with a crash.");
            self.raise_alarm(door, CRASH);
        } else {
            return Err(Refusal::WouldForce);
        }
        self.break_open(door);
        Ok(crate::adventure::clock::MOVE)
    }

    /// Whether a room's keeper will do business.
    pub(in crate::adventure) fn check_keeper(
        &self,
        settlement: &Settlement,
        room: &Room,
    ) -> Result<(), Refusal> {
        let keeper = self.world.contents(room).creatures.first().map(|(post, _)| *post);
        let is_dead = keeper.is_some_and(|post| self.state.frontier.emptied.contains(&post));
        if is_dead || self.state.frontier.angry.contains(&settlement.id) {
            Err(Refusal::Unwelcome)
        } else {
            Ok(())
        }
    }

    pub(in crate::adventure) fn note_settlements(&mut self, area: Rect, learned: &[GridPos]) {
        let world = self.world.clone();
        for settlement in world.settlements.iter().filter(|it| it.rect.overlaps(area)) {
            if learned.iter().any(|&pos| settlement.room_at(pos).is_some())
                && self.state.frontier.seen.insert(settlement.id)
            {
                let name = if settlement.rooms.len() == 1 {
                    settlement.kind.name().trim_end_matches('s')
                } else {
                    settlement.kind.name()
                };
                let name =
                    if name.ends_with('s') { name.into() } else { crate::adventure::with_article(name) };
                self.say(Tone::Notable, format!("You come upon {name}."));
            }
        }
    }
}
