//! What each outcome of a set piece does.

use super::{PlacedPiece, SetPieceEvent, living_foes, show_tile, stocking};
use crate::adventure::actors::{ActorId, HERO, Mood, movement};
use crate::adventure::ai::awareness;
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::dungeon::FloorChange;
use crate::adventure::event::{HeroEvent, ItemEvent};
use crate::adventure::hero::keepsakes;
use crate::adventure::items::ground;
use crate::adventure::powers::{Cause, effects};
use crate::adventure::{Event, Item, Slot, allies, hazards, points, population};
use crate::base::{GridPos, Seed};
use crate::data::{Effect, Faction, GameData, Letter, Outcome, Prize, Side};

/// How far a released creature is put from its grid, if that is taken. No crowd fills so much of a floor.
const RELEASE_REACH: i32 = 12;

/// Effects on others are saved against as if they came from this many depths further down, so that few resist.
const POTENCY: u8 = 20;
/// How far one is carried from a grid that it can no longer stand on.
const DISPLACEMENT_REACH: i32 = 12;
const THIEF_FLEES_FOR: u64 = 200;

/// The carrying out of one choice or event.
#[derive(Clone, Copy)]
pub struct Performance {
    /// Of the set piece, among those of the area.
    pub index: usize,
    pub pick: Option<Slot>,
}

/// What an item fetches at a percentage of its value.
pub fn sale_price(data: &GameData, item: &Item, percent: u16) -> u32 {
    (u64::from(item.value(data)) * u64::from(percent) / 100).try_into().unwrap_or(u32::MAX)
}

impl Performance {
    fn placed<'c>(self, cx: &'c Context) -> &'c PlacedPiece {
        &cx.state.area().set_pieces[self.index]
    }

    fn placed_mut<'c>(self, cx: &'c mut Context) -> &'c mut PlacedPiece {
        &mut cx.state.area_mut().set_pieces[self.index]
    }

    fn grids(self, cx: &Context, letters: &str) -> Vec<GridPos> {
        let mut grids = self.placed(cx).lettered(cx.data, letters);
        grids.retain(|&pos| cx.map.rect.contains(pos));
        grids
    }

    pub fn perform(self, cx: &mut Context, outcomes: &[Outcome]) {
        for outcome in outcomes {
            if cx.state.ending.is_none() {
                self.apply(cx, outcome);
            }
        }
    }

    fn apply(self, cx: &mut Context, outcome: &Outcome) {
        match *outcome {
            Outcome::Give(ref letters) => {
                for pos in self.grids(cx, letters) {
                    let item = self.placed_mut(cx).goods.remove(&pos);
                    hand_over(cx, item);
                }
            }
            Outcome::Lose(ref letters) => {
                for pos in self.grids(cx, letters) {
                    self.lose(cx, pos);
                }
            }
            Outcome::Release(ref letters, side) => {
                for pos in self.grids(cx, letters) {
                    self.release(cx, pos, side);
                }
            }
            Outcome::Dismiss => {
                for id in living_foes(cx.read(), self.placed(cx)) {
                    sparkle(cx, cx.state.actors[id].pos());
                    cx.state.actors[id].dismiss();
                }
            }
            Outcome::Turn(ref letters, Letter(to)) => self.turn_all(cx, letters, to),
            Outcome::Cover(ref letters, ref hazard) => {
                for pos in self.grids(cx, letters) {
                    hazards::lay(cx, pos, hazard.id(), Some(HERO));
                }
            }
            Outcome::Hero(ref effects) => {
                let cause = Cause { by: Some(HERO), ..self.cause(cx) };
                effects::apply_all(cx, &cause, HERO, effects);
            }
            Outcome::Room(ref effects) => {
                let room = self.placed(cx).precinct(cx.data);
                let inside = cx.state.actors.iter().filter(|actor| room.contains(actor.pos()));
                let inside = inside.map(|actor| actor.id).collect();
                self.affect(cx, inside, effects);
            }
            Outcome::Floor(ref effects) => self.affect(cx, common_enemies(cx.read()), effects),
            Outcome::Blight(percent) => {
                for id in common_enemies(cx.read()) {
                    let health = &mut cx.state.actors[id].health;
                    *health -= health.saturating_mul(percent.into()) / 100;
                }
            }
            Outcome::Evict => {
                for id in common_enemies(cx.read()) {
                    cx.state.actors[id].dismiss();
                }
            }
            Outcome::Gold(count) => {
                hand_over(cx, Item::gold(cx.data, self.placed(cx).heaps(cx.read(), count)));
            }
            Outcome::Lead(ref kinds) => {
                if let Some(id) = points::lead(cx.read(), kinds).map(|point| point.id) {
                    points::reveal(cx, id);
                }
            }
            Outcome::Chart(blocks) => points::chart(cx, blocks),
            Outcome::News => points::hear_news(cx),
            Outcome::Enter => {
                cx.deferred.floor_change = cx.world.cave_under(self.placed(cx).origin).map(FloorChange::Down);
            }
            Outcome::Carry => points::carry_to_haven(cx),
            Outcome::Item(ref kind, count) => {
                hand_over(cx, Some(Item::plain(cx.data, kind.id(), count.max(1).into())));
            }
            Outcome::Mark(ref mark) => {
                if !cx.state.hero.mutations.contains(mark) {
                    cx.state.hero.mutations.push(mark.clone());
                    cx.emit(HeroEvent::Mutated(mark.id()));
                }
            }
            Outcome::Keep(ref keepsake) => keepsakes::take(cx, keepsake.id()),
            Outcome::Chance(percent, ref first, ref second) => {
                let is_first = cx.state.random.percent(percent.into());
                cx.emit(if is_first { SetPieceEvent::Won } else { SetPieceEvent::Lost });
                self.perform(cx, if is_first { first } else { second });
            }
            Outcome::Stage(ref stage) => self.enter(cx, Some(stage.clone())),
            Outcome::End => self.enter(cx, None),
            Outcome::Improve(_)
            | Outcome::Brand(_)
            | Outcome::Charge(_)
            | Outcome::Copy(_)
            | Outcome::Reforge
            | Outcome::Sell(_)
            | Outcome::Destroy => {
                if let Some(slot) = self.pick.filter(|&slot| cx.state.hero.pack.get(slot).is_some()) {
                    work_on(cx, slot, outcome, self.placed(cx).level(cx.read()));
                }
            }
        }
    }

    fn enter(self, cx: &mut Context, stage: Option<String>) {
        let placed = self.placed_mut(cx);
        placed.stage = stage;
        placed.turns_in_stage = 0;
    }

    fn cause(self, cx: &Context) -> Cause {
        let placed = self.placed(cx);
        let source = Source::SetPiece(placed.piece.clone());
        let level = placed.level(cx.read()).saturating_add(POTENCY);
        Cause {
            credit: Some(HERO),
            strength: placed.strength(cx.read()),
            ..Cause::impersonal(source, placed.rect(cx.data).centre(), level)
        }
    }

    fn affect(self, cx: &mut Context, actors: Vec<ActorId>, effects: &[Effect]) {
        let cause = self.cause(cx);
        for id in actors {
            sparkle(cx, cx.state.actors[id].pos());
            effects::apply_all(cx, &cause, id, effects);
        }
    }

    fn lose(self, cx: &mut Context, pos: GridPos) {
        let had_goods = self.placed_mut(cx).goods.remove(&pos).is_some();
        let had_creature = self.placed_mut(cx).idle.remove(&pos).is_some();
        if had_creature {
            self.turn(cx, pos, '.');
        }
        if had_goods || had_creature {
            sparkle(cx, pos);
        }
    }

    fn release(self, cx: &mut Context, pos: GridPos, side: Side) {
        let Some(species) = self.placed_mut(cx).idle.remove(&pos) else { return };
        let carried = self.placed_mut(cx).goods.remove(&pos);
        self.turn(cx, pos, '.');
        // One that passes through walls may be standing there.
        let is_free = |&it: &GridPos| cx.state.actors.is_vacant(it) && movement::is_walkable(cx.read(), it);
        let Some(spot) = pos.nearest(RELEASE_REACH, is_free) else { return };
        let deadline = awareness::hunt_deadline(cx.read());
        let turn = cx.state.clock.turn();
        let actor = population::spawn(cx, species.id(), spot, Mood::Idle);
        let id = actor.id;
        actor.stolen.extend(carried);
        actor.is_angered = side == Side::Rival;
        actor.faction = Some(match side {
            Side::Foe | Side::Thief => Faction::Lawless,
            Side::Rival => Faction::Law,
            Side::Friend | Side::Ally => Faction::Hero,
        });
        match side {
            Side::Foe | Side::Rival => actor.hunt(HERO, deadline),
            Side::Thief => actor.flee(HERO, turn + THIEF_FLEES_FOR),
            Side::Friend => {}
            Side::Ally => {
                allies::recruit(cx, id);
            }
        }
        if !matches!(side, Side::Friend | Side::Ally) {
            self.placed_mut(cx).foes.push(id);
        }
    }

    fn turn_all(self, cx: &mut Context, letters: &str, to: char) {
        let grids = self.grids(cx, letters);
        for &pos in &grids {
            self.turn(cx, pos, to);
        }
        for pos in grids {
            clear_off(cx, pos);
        }
    }

    /// Makes a grid what a letter stands for, whatever had been done to it.
    pub fn turn(self, cx: &mut Context, pos: GridPos, to: char) {
        cx.state.area_mut().changes.remove(&pos);
        self.placed_mut(cx).turned.insert(pos, to);
        show_tile(cx, self.index, pos, to);
    }
}

fn sparkle(cx: &mut Context, pos: GridPos) {
    if cx.map.is_visible(pos) {
        cx.emit(Event::Sparkle(pos));
    }
}

/// The hero's enemies on the floor, but for uniques and thieves, whom the game must not lose.
fn common_enemies(cx: Reader) -> Vec<ActorId> {
    cx.state
        .actors
        .select(|actor| actor.is_hostile(cx.data) && !actor.is_unique(cx.data) && actor.stolen.is_empty())
}

/// Moves whoever and whatever can no longer be on a grid.
fn clear_off(cx: &mut Context, pos: GridPos) {
    let stranded =
        cx.state.actors.at(pos).map(|it| it.id).filter(|&id| !movement::can_stand(cx.read(), id, pos));
    if let Some(id) = stranded {
        let spots = movement::reachable_spots(cx.read(), pos, DISPLACEMENT_REACH);
        let can_enter = |spot: &GridPos| movement::can_enter(cx.read(), id, *spot);
        if let Some(spot) =
            spots.into_iter().find(can_enter).or_else(|| pos.nearest(DISPLACEMENT_REACH, can_enter))
        {
            movement::displace(cx, id, spot, None);
        }
    }
    if !cx.map.kind(pos).can_be_stood_on() {
        for lying in cx.state.area_mut().piles.remove(&pos).unwrap_or_default() {
            ground::place(cx, lying.item, pos);
        }
    }
}

/// Into the pack, or at the hero's feet if there is no room. It was on show by its name, so its kind is now known.
pub fn hand_over(cx: &mut Context, item: Option<Item>) {
    let Some(item) = item else { return };
    cx.state.knowledge.learned.insert(item.kind.name().into());
    receive(cx, item);
}

fn receive(cx: &mut Context, item: Item) {
    if cx.state.hero.can_receive(cx.data, &item) {
        cx.emit(ItemEvent::PickedUp(vec![cx.named(&item)]));
        cx.state.hero.receive(cx.data, item);
    } else {
        let is_pack_full = cx.state.hero.pack.is_full(cx.data);
        cx.emit(ItemEvent::LeftLying { items: vec![cx.named(&item)], is_guarded: false, is_pack_full });
        ground::place(cx, item, cx.state.hero_pos());
    }
}

/// Applies an outcome that acts on the pick.
fn work_on(cx: &mut Context, slot: Slot, outcome: &Outcome, level: u8) {
    let data = cx.data;
    let item = &mut cx.state.hero.pack[slot];
    let category = item.category(data);
    match *outcome {
        Outcome::Improve(by) => {
            let improved = |plus: i8| plus.saturating_add(by).min(data.rules.loot.most_plus.max(plus));
            if category.is_weapon() {
                item.accuracy = improved(item.accuracy);
                item.damage = improved(item.damage);
            } else if category.is_armour() {
                item.armour = improved(item.armour);
            }
        }
        Outcome::Brand(ref ego) if !category.stacks() => item.ego = Some(ego.clone()),
        Outcome::Charge(by) if category.is_charged() => item.charges = item.charges.saturating_add(by),
        Outcome::Copy(count) => {
            let copy = item.with_count(1);
            for _ in 0..count {
                receive(cx, copy.clone());
            }
            return;
        }
        Outcome::Reforge => {
            let mut random = Seed(cx.state.random.below(1 << 30) as u64).stream();
            let Some(new) = stocking::roll(cx, &Prize::Fine(vec![category]), level, &mut random) else {
                return;
            };
            let old = cx.state.hero.pack.take(slot, 1);
            cx.emit(SetPieceEvent::GaveUp(cx.named(&old)));
            return hand_over(cx, Some(new));
        }
        Outcome::Sell(percent) => {
            let sold = cx.state.hero.pack.take(slot, 1);
            cx.emit(SetPieceEvent::GaveUp(cx.named(&sold)));
            return hand_over(cx, Item::gold(data, sale_price(data, &sold, percent)));
        }
        Outcome::Destroy => {
            let broken = cx.state.hero.pack.take(slot, 1);
            return cx.emit(SetPieceEvent::Broke(cx.named(&broken)));
        }
        _ => return,
    }
    cx.emit(SetPieceEvent::Changed(cx.named(&cx.state.hero.pack[slot])));
}
