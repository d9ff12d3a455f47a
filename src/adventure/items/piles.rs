//! Things on the ground.

use super::{Item, Quality, Slot, is_default};
use crate::adventure::{Event, Game, Refusal, Tone, clock};
use crate::base::{GridPos, along_curve};
use crate::data::words::listed;
use crate::data::{Category, Perk, TileKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub type Piles = BTreeMap<GridPos, Vec<Lying>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lying {
    pub item: Item,
    /// The turn from which somebody takes it. It is drawn once, so looking and reloading cannot change it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::adventure) taken_at: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::adventure) seen: bool,
    /// The hero dropped it or has stood on it, so it is neither sought nor picked up unasked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed: bool,
    /// The hero passed it only for lack of room, and will fetch it once there is some.
    #[serde(default, skip_serializing_if = "is_default")]
    pub awaits_room: bool,
    /// It is a settlement's, and lies where the seed put it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owned: bool,
}

impl Game {
    /// Leaves an item on `pos`, or the nearest firm ground.
    pub(in crate::adventure) fn lay(&mut self, item: Item, pos: GridPos, passed: bool) {
        let firm = |near: &GridPos| {
            let kind = self.stage.kind(*near);
            kind.can_be_stood_on() && kind != TileKind::Deep && self.state.trap_at(*near).is_none()
        };
        let pos = if passed { pos } else { pos.nearest(3, firm).unwrap_or(pos) };
        let taken_at = self.state.delve.is_none().then(|| {
            let half_life =
                along_curve(&self.data.rules.loot.half_life, self.world.land.cell(pos.block()).population);
            self.state.clock.turn()
                + 1
                + (-half_life * libm::log2f(1.0 - self.state.random.fraction())) as u64
        });
        let (data, pile) = (&self.data, self.state.piles_mut().entry(pos).or_default());
        match pile.iter_mut().find(|lying| {
            lying.item.joins(data, &item) && lying.passed == passed && !lying.awaits_room && !lying.owned
        }) {
            Some(lying) => lying.item.count = lying.item.count.saturating_add(item.count),
            None => {
                pile.push(Lying { item, taken_at, seen: false, passed, awaits_room: false, owned: false })
            }
        }
    }

    /// Passers-by take what has lain long enough, out of the hero's sight.
    pub(in crate::adventure) fn scavenge(&mut self) {
        let (turn, on_surface) = (self.state.clock.turn(), self.state.delve.is_none());
        self.state.surface_piles.retain(|&pos, pile| {
            let watched = on_surface && self.stage.sighting(pos).visible;
            pile.retain(|lying| watched || lying.taken_at.is_none_or(|at| at > turn));
            !pile.is_empty()
        });
    }

    /// Whether it is picked up just by walking over it.
    fn is_worth_stooping_for(&self, item: &Item) -> bool {
        let (kind, hero) = (&self.data.items[&item.kind], &self.state.hero);
        let carried = hero.pack.iter().any(|(_, line)| line.kind == item.kind);
        match kind.category {
            Category::Gold | Category::Potion | Category::Scroll | Category::Wand | Category::Staff => true,
            Category::Ring | Category::Amulet => true,
            Category::Food => hero.pack.iter().all(|(_, line)| line.kind != item.kind || line.count < 6),
            Category::Book => {
                let school = self.data.classes[&hero.class].magic.as_ref().map(|magic| magic.school);
                !carried && kind.spells.iter().any(|spell| Some(self.data.spells[spell].school) == school)
            }
            Category::Ammunition => hero
                .pack
                .loaded(&self.data)
                .is_some_and(|(it, _)| self.data.items[&it.kind].shot == kind.shot),
            Category::Missile => true,
            Category::Tool => !carried,
            _ => item.artifact.is_some() || self.fills_empty_slot(item),
        }
    }

    /// Whether it is gear of a sort that the hero has none of, and could wear without being slowed.
    fn fills_empty_slot(&self, item: &Item) -> bool {
        let kind = &self.data.items[&item.kind];
        let pack = &self.state.hero.pack;
        kind.category.is_worn()
            && pack.iter().all(|(_, carried)| carried.category(&self.data) != kind.category)
            && pack.displaced_by(&self.data, item).is_empty()
            && self.sheet.load as f32 + kind.weight < self.sheet.capacity as f32
    }

    /// Takes what is wanted from underfoot, and returns whether that was anything.
    fn lift(&mut self, wanted: impl Fn(&Game, &Lying) -> bool) -> bool {
        let (data, pos) = (self.data.clone(), self.state.hero.pos);
        let Some(pile) = self.state.piles_mut().remove(&pos) else { return false };
        let (mut taken, mut left, mut robbed) = (Vec::new(), Vec::new(), false);
        for lying in pile {
            let name = self.names().of(&lying.item);
            let is_wanted = wanted(self, &lying);
            if !is_wanted || !self.can_receive(&lying.item) {
                left.push(Lying { passed: true, awaits_room: is_wanted && !lying.owned, ..lying });
            } else {
                self.receive(&lying.item);
                taken.push(name);
                robbed |= lying.owned;
            }
        }
        if !taken.is_empty() {
            self.say(Tone::Good, format!("You pick up {}.", listed(taken.clone())));
        }
        if robbed {
            self.loot(pos);
        }
        if !left.is_empty() {
            let full = if self.state.hero.pack.lines() >= data.rules.hero.pack_lines {
                " Your pack is full."
            } else {
                ""
            };
            let names = listed(left.iter().map(|lying| self.names().of(&lying.item)));
            let owner = if left.iter().any(|it| it.owned) && self.calm_settlement(pos).is_some() {
                " The rilmani are watching."
            } else {
                ""
            };
            self.say(Tone::Plain, format!("Lying here: {names}.{owner}{full}"));
            self.state.piles_mut().insert(pos, left);
        }
        !taken.is_empty()
    }

    fn loot(&mut self, pos: GridPos) {
        self.state.frontier.looted.insert(pos);
        self.give_offence(pos);
    }

    fn can_receive(&self, item: &Item) -> bool {
        let category = item.category(&self.data);
        category == Category::Gold
            || (category != Category::Chest && self.state.hero.pack.has_room(&self.data, item))
    }

    /// Into the purse or the pack, if there is room.
    pub(in crate::adventure) fn receive(&mut self, item: &Item) -> bool {
        let (fits, hero) = (self.can_receive(item), &mut self.state.hero);
        if item.category(&self.data) == Category::Gold {
            hero.gold = hero.gold.saturating_add(item.count);
        } else if fits {
            hero.pack.add(&self.data, item.clone());
        }
        fits
    }

    pub(in crate::adventure) fn gather(&mut self) {
        let is_free = |game: &Game, lying: &Lying| {
            if lying.owned {
                game.calm_settlement(game.state.hero.pos).is_none()
            } else {
                !lying.passed || lying.awaits_room
            }
        };
        self.lift(|game, lying| is_free(game, lying) && game.is_worth_stooping_for(&lying.item));
    }

    pub(in crate::adventure) fn pick_up(&mut self) -> Result<u64, Refusal> {
        let pos = self.state.hero.pos;
        let pile = self.state.piles().get(&pos).ok_or(Refusal::NothingHere)?;
        if !self.insists && pile.iter().any(|lying| lying.owned) && self.calm_settlement(pos).is_some() {
            return Err(Refusal::WouldAnger("take this".into()));
        }
        if let Some(chest) = pile.iter().position(|lying| lying.item.category(&self.data) == Category::Chest)
        {
            self.open_chest(pos, chest);
        } else if pile.iter().any(|lying| self.can_receive(&lying.item)) {
            self.lift(|_, _| true);
        } else {
            return Err(Refusal::PackFull);
        }
        Ok(clock::MOVE)
    }

    fn open_chest(&mut self, pos: GridPos, index: usize) {
        let data = self.data.clone();
        let mut pile = self.state.piles_mut().remove(&pos).unwrap_or_default();
        let chest = pile.remove(index);
        if chest.owned {
            self.loot(pos);
        }
        let chest = &data.items[&chest.item.kind];
        self.state.piles_mut().extend((!pile.is_empty()).then_some((pos, pile)));
        self.say(Tone::Good, format!("You open the {}.", chest.name));
        self.events.push(Event::Sparkle(pos));

        let depth = self.danger();
        let seed = self.state.delve.map_or(self.world.spec.seed, |delve| self.world.floor_seed(delve.floor));
        let mut random = seed.part("chest").at(pos).stream();
        let trapped = random.percent(data.rules.loot.trapped_chest);
        let trap = self.trap_for(&mut random).filter(|_| trapped);
        let mut maker =
            super::Maker { data: &data, random: &mut random, artifacts: &mut self.state.artifacts };
        let mut contents = vec![maker.heap(depth), maker.heap(depth), maker.find(depth, Quality::Ordinary)];
        contents.extend((0..=chest.level / 15).map(|_| maker.find(depth, Quality::Fine)));
        contents.into_iter().flatten().for_each(|item| self.lay(item, pos, false));
        self.gather();
        match trap {
            Some(_) if self.sheet.traits.has(Perk::Trapwise) => {
                self.say(Tone::Good, "It was trapped, but not well enough.")
            }
            Some(trap) => self.set_off(trap),
            None => {}
        }
    }

    pub(in crate::adventure) fn drop_item(&mut self, slot: Slot, count: u32) -> Result<u64, Refusal> {
        let held = self.item(slot)?.count;
        if !(1..=held).contains(&count) {
            return Err(Refusal::BadCount(held));
        }
        let item = self.state.hero.pack.take(slot, count);
        self.say(Tone::Plain, format!("You drop {}.", self.names().of(&item)));
        self.lay(item, self.state.hero.pos, true);
        Ok(clock::MOVE / 2)
    }
}
