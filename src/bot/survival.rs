//! How the bot keeps alive: dodging, healing, getting away and resting.

use super::Bot;
use super::kit::Means;
use crate::adventure::{Command, Creature, Target, View};
use crate::base::{Dir, GridPos};
use crate::data::{Aim, Effect, Power, Status, TileKind};

pub fn free_grids(view: View) -> impl Iterator<Item = GridPos> {
    let firm = move |pos: &GridPos| {
        view.tile(*pos).is_some_and(|it| it.kind.can_be_stood_on() && it.kind != TileKind::Deep)
    };
    let open = move |pos: &GridPos| view.peril_at(*pos).is_none() && view.creature_at(*pos).is_none();
    Dir::ALL.into_iter().map(move |dir| view.pos.step(dir)).filter(firm).filter(open)
}

fn damage_of(view: View, power: &Power) -> f32 {
    let damage = |effect: &Effect| match *effect {
        Effect::Damage(element, dice) => dice.mean() * view.sheet.exposure(view.data, element) as f32 / 100.0,
        Effect::Leech(dice) => dice.mean(),
        _ => 0.0,
    };
    power.effects.iter().map(damage).sum()
}

/// The health that the next turn is likely to cost, and that a bad one would.
fn peril(view: View, awake: &[Creature], is_menaced: bool) -> (f32, f32) {
    let (mut likely, mut bad, mut warned) = (0.0, 0.0, 0.0_f32);
    for enemy in awake {
        let (species, distance) = (enemy.species, enemy.pos.steps_to(view.pos));
        let pace = f32::from(species.speed) / view.sheet.speed as f32;
        let blows =
            species.blows.iter().filter(|_| distance <= 1 + i32::from(pace > 1.0)).filter_map(|blow| {
                Some(blow.damage?.mean() * view.sheet.exposure(view.data, blow.element) as f32 / 100.0)
            });
        let blows: f32 = blows.sum();
        let (slow, quick): (Vec<_>, Vec<_>) = species.abilities.iter().partition(|it| it.warning.is_some());
        let shots: f32 = quick.iter().map(|it| damage_of(view, &it.power) / f32::from(it.one_in)).sum();
        likely += (blows * view.outlook(*enemy).creature_odds / 100.0 + shots) * pace;
        bad += quick.iter().map(|it| damage_of(view, &it.power)).fold(blows, f32::max) * pace.max(1.0);
        warned = slow.iter().map(|it| damage_of(view, &it.power)).fold(warned, f32::max);
    }
    let warned = if is_menaced { warned } else { 0.0 };
    (likely + warned, bad + warned)
}

fn escape(view: View, all: &[Means], least: u8) -> Option<Command> {
    let carries_off = |effect: &Effect| match effect {
        Effect::Teleport(reach) => *reach >= least,
        Effect::Ascend => view.floor().is_some(),
        _ => false,
    };
    let means =
        all.iter().find(|it| it.power.aim == Aim::Oneself && it.power.effects.iter().any(carries_off));
    let evicts =
        || all.iter().find(|it| it.power.aim == Aim::Sight && it.power.effects.iter().any(carries_off));
    means.or_else(evicts).map(|means| means.at(Target::Nothing))
}

/// Steps out of a warned attack; or heals or gets away, if the next turn or two could kill.
pub fn survive(view: View, all: &[Means], awake: &[Creature], may_flee: bool) -> Option<Command> {
    let here = view.pos;
    let menaced = view.menaced();
    let (health, full) = (view.health as f32, view.sheet.max_health as f32);
    let is_free = !view.statuses.has(Status::Held);
    let beside = |pos: GridPos| awake.iter().filter(|it| it.pos.steps_to(pos) == 1).count();
    let safe = free_grids(view).filter(|pos| is_free && menaced.contains(&here) && !menaced.contains(pos));
    let dodge = safe.min_by_key(|&pos| beside(pos).abs_diff(beside(here).min(1)));
    let (likely, bad) = peril(view, awake, menaced.contains(&here) && dodge.is_none());
    let dodge = dodge.and_then(|pos| here.dir_to(pos)).map(Command::Step);
    let is_low = health <= (bad * 1.2 + likely).max(full * 0.35).min(full * 0.75);
    if !is_low || (dodge.is_some() && health > bad * 1.2) || (bad == 0.0 && health > full * 0.25) {
        return dodge;
    }
    let on_stairs = view.tile(here).is_some_and(|tile| tile.kind == TileKind::WayUp);
    let cures = all.iter().filter(|it| it.healing(view) > 0.0 && !it.power.effects.contains(&Effect::Mutate));
    let cure = cures.max_by_key(|it| (it.healing(view).min(full - health) as i32, -(it.cost as i32)));
    let is_ample = |it: &&Means| {
        let healing = it.healing(view).min(full - health);
        healing > likely * 1.5 && health + healing > bad * 1.2 && dodge.is_none()
    };
    let is_pressed = beside(here) > 0 || menaced.contains(&here);
    // A cure that does not keep up with the blows only wastes the turn.
    let keeps_up = |it: &&Means| it.healing(view) > likely * 0.8 || view.statuses.has(Status::Blind);
    (on_stairs && is_free && may_flee)
        .then_some(Command::Ascend)
        .or(cure.filter(is_ample).map(|it| it.at(Target::Nothing)))
        .or_else(|| escape(view, all, 20).filter(|_| may_flee))
        .or_else(|| escape(view, all, 1).filter(|_| is_pressed && may_flee))
        .or(dodge.clone())
        .or(cure.filter(keeps_up).map(|it| it.at(Target::Nothing)))
}

pub fn is_tired(view: View) -> bool {
    let (hero, sheet) = (view.hero, view.sheet);
    hero.food > 0.0 && (view.health * 10 < sheet.max_health * 8 || hero.mana * 10 < sheet.max_mana * 7)
}

impl Bot {
    /// Waits for health, mana, a clear head or a recall, unless something is hunting the hero.
    pub(super) fn rest(&mut self, view: View) -> Option<Command> {
        let hero = view.hero;
        let is_hindered =
            [Status::Blind, Status::Confused, Status::Slowed].iter().any(|&it| view.statuses.has(it));
        let is_shopping = view.place().is_some_and(|place| !view.inhabitants(place).is_fallen());
        let is_safe = || view.enemies().iter().all(|it| it.is_unwary() || it.pos.steps_to(view.pos) > 8);
        let needs_it = is_hindered || (is_tired(view) && !(is_shopping && self.journey.is_none()));
        (hero.recall.is_some() || (needs_it && view.clock.turn() >= self.heedless_until && is_safe()))
            .then_some(Command::Wait)
    }
}
