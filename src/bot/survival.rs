//! How the bot keeps alive: dodging, healing, getting away and resting.

use super::powers::{self, UsablePower};
use super::{Bot, hiring};
use crate::adventure::{Command, Creature, Target, View};
use crate::base::{Dir, GridPos};
use crate::data::{Aim, Effect, Power, Status, TileKind};

/// A teleport of at least this reach gets the hero out of a fight.
const LONG_TELEPORT: u8 = 20;
/// The bot keeps enough health for this many times a bad turn.
const SAFETY_MARGIN: f32 = 1.2;
/// The percentage of full health at which the game first tells a player to drink.
const BEGINNER_HEALS_BELOW: i32 = 40;

/// The neighbouring grids that the hero could safely step to.
pub fn free_neighbours(view: View) -> impl Iterator<Item = GridPos> {
    let is_free = move |&pos: &GridPos| {
        view.tile(pos).is_some_and(|tile| tile.kind.is_firm())
            && view.peril_at(pos).is_none()
            && view.creature_at(pos).is_none()
    };
    Dir::ALL.into_iter().map(move |dir| view.pos.step(dir)).filter(is_free)
}

/// The mean damage that a power would do to the hero.
fn damage_to_hero(view: View, power: &Power) -> f32 {
    let damage = |effect: &Effect| match *effect {
        Effect::Damage(element, dice) => dice.mean() * view.sheet.exposure(view.data, element) as f32 / 100.0,
        Effect::Leech(dice) => dice.mean(),
        _ => 0.0,
    };
    power.effects.iter().map(damage).sum()
}

/// The health that the next turn may cost.
struct ExpectedDamage {
    likely: f32,
    /// In a bad turn, when every enemy does its worst.
    bad: f32,
}

fn expected_damage(view: View, awake: &[Creature], takes_warned_attack: bool) -> ExpectedDamage {
    let mut likely = 0.0;
    let mut bad = 0.0;
    let mut worst_warned = 0.0_f32;
    for &enemy in awake {
        let species = enemy.species;
        let pace = f32::from(species.speed) / view.sheet.speed as f32;
        let is_in_reach = enemy.pos.steps_to(view.pos) <= if pace > 1.0 { 2 } else { 1 };
        let blows = species.blows.iter().filter_map(|blow| {
            Some(blow.damage?.mean() * view.sheet.exposure(view.data, blow.element) as f32 / 100.0)
        });
        let strength = view.data.rules.strength_of(species) as f32 / 100.0;
        let melee = if is_in_reach { blows.sum::<f32>() * strength } else { 0.0 };
        let mut mean_ranged = 0.0;
        let mut worst = melee;
        for ability in enemy.abilities() {
            let damage = damage_to_hero(view, &ability.power) * strength;
            if ability.warning.is_some() {
                worst_warned = worst_warned.max(damage);
            } else {
                mean_ranged += damage / f32::from(ability.one_in);
                worst = worst.max(damage);
            }
        }
        likely += (melee * view.outlook(enemy).creature_odds / 100.0 + mean_ranged) * pace;
        bad += worst * pace.max(1.0);
    }
    let warned = if takes_warned_attack { worst_warned } else { 0.0 };
    ExpectedDamage { likely: likely + warned, bad: bad + warned }
}

/// Carries the hero off by at least `least_reach`, or else the enemies in sight.
fn escape(view: View, usable: &[UsablePower], least_reach: u8) -> Option<Command> {
    let carries_off = |effect: &Effect| match effect {
        Effect::Teleport(reach) => *reach >= least_reach,
        Effect::Ascend => view.floor().is_some(),
        _ => false,
    };
    let aimed =
        |aim| usable.iter().find(|it| it.power.aim == aim && it.power.effects.iter().any(carries_off));
    Some(aimed(Aim::Oneself).or_else(|| aimed(Aim::Sight))?.command(Target::Nothing))
}

fn count_adjacent(enemies: &[Creature], pos: GridPos) -> usize {
    enemies.iter().filter(|enemy| enemy.pos.steps_to(pos) == 1).count()
}

/// A step out of the grids that have been warned of, which keeps one enemy in reach if any is.
fn dodge(view: View, awake: &[Creature], menaced: &[GridPos]) -> Option<Command> {
    if view.statuses.has(Status::Held) || !menaced.contains(&view.pos) {
        return None;
    }
    let wanted_adjacent = count_adjacent(awake, view.pos).min(1);
    let safe = free_neighbours(view).filter(|pos| !menaced.contains(pos));
    let best = safe.min_by_key(|&pos| count_adjacent(awake, pos).abs_diff(wanted_adjacent))?;
    view.pos.dir_to(best).map(Command::Step)
}

/// Steps out of a warned attack; or heals or gets away, if the next turn or two could kill.
pub fn avoid_death(
    view: View,
    usable: &[UsablePower],
    awake: &[Creature],
    may_flee: bool,
) -> Option<Command> {
    let menaced = view.menaced();
    let is_menaced = menaced.contains(&view.pos);
    let dodge = dodge(view, awake, &menaced);
    let ExpectedDamage { likely, bad } = expected_damage(view, awake, is_menaced && dodge.is_none());
    let health = view.health as f32;
    let full = view.sheet.max_health as f32;
    let is_low = health <= (bad * SAFETY_MARGIN + likely).max(full * 0.35).min(full * 0.75);
    let dodging_is_enough = dodge.is_some() && health > bad * SAFETY_MARGIN;
    let is_out_of_reach = bad == 0.0 && health > full * 0.25;
    if !is_low || dodging_is_enough || is_out_of_reach {
        return dodge;
    }
    let is_on_stairs = view.tile(view.pos).is_some_and(|tile| tile.kind == TileKind::WayUp);
    let pursuers = awake.iter().filter(|enemy| enemy.would_pursue(view)).count();
    let sheds_most = pursuers == 0 || pursuers * 2 < awake.len();
    if is_on_stairs && sheds_most && may_flee && !view.statuses.has(Status::Held) {
        return Some(Command::Ascend);
    }

    let useful_healing = |cure: &UsablePower| cure.healing(view).min(full - health);
    let cures = usable.iter().filter(|it| it.is_safe_cure(view));
    let cure = cures.max_by_key(|cure| (useful_healing(cure) as i32, -(cure.cost as i32)));
    if let Some(cure) = cure
        && dodge.is_none()
        && useful_healing(cure) > likely * 1.5
        && health + useful_healing(cure) > bad * SAFETY_MARGIN
    {
        return Some(cure.command(Target::Nothing));
    }
    if may_flee && let Some(command) = escape(view, usable, LONG_TELEPORT) {
        return Some(command);
    }
    let is_pressed = is_menaced || count_adjacent(awake, view.pos) > 0;
    if may_flee
        && is_pressed
        && let Some(command) = escape(view, usable, 1)
    {
        return Some(command);
    }
    // A cure that does not keep up with the blows only wastes the turn.
    let keeps_up =
        |cure: &&UsablePower| cure.healing(view) > likely * 0.8 || view.statuses.has(Status::Blind);
    dodge.or(cure.filter(keeps_up).map(|cure| cure.command(Target::Nothing)))
}

/// A beginner's only care: the strongest cure, once the health bar is low.
pub fn heal_if_low(view: View, usable: &[UsablePower]) -> Option<Command> {
    let is_low = view.health * 100 < view.sheet.max_health * BEGINNER_HEALS_BELOW;
    let cures = usable.iter().filter(|it| is_low && it.is_safe_cure(view));
    cures.max_by_key(|cure| cure.healing(view) as i32).map(|cure| cure.command(Target::Nothing))
}

/// A cure that buys the steps out of a fire, if they might otherwise be too many.
pub fn heal_to_get_out(view: View) -> Option<Command> {
    let mut usable = powers::usable(view);
    usable.retain(|it| it.healing(view) * 4.0 > view.sheet.max_health as f32);
    heal_if_low(view, &usable)
}

/// Whether a rest would bring back enough health or mana to be worth it.
pub fn is_tired(view: View) -> bool {
    let is_hurt = view.health * 10 < view.sheet.max_health * 8;
    let is_low_on_mana = view.hero.mana * 10 < view.sheet.max_mana * 7;
    view.hero.food > 0.0 && (is_hurt || is_low_on_mana)
}

impl Bot {
    /// Waits for health, mana, a clear head or a recall, unless something is hunting the hero.
    pub(super) fn rest(&self, view: View) -> Option<Command> {
        let is_hindered =
            [Status::Blind, Status::Confused, Status::Slowed].iter().any(|&it| view.statuses.has(it));
        let is_shopping =
            self.journey.is_none() && view.place().is_some_and(|place| !view.inhabitants(place).is_fallen());
        let needs_rest = is_hindered || ((is_tired(view) || hiring::has_wounded(view)) && !is_shopping);
        let is_safe =
            || view.enemies().iter().all(|enemy| enemy.is_unwary() || enemy.pos.steps_to(view.pos) > 8);
        let rests = needs_rest && view.clock.turn() >= self.reckless_until && is_safe();
        (rests || view.hero.recall.is_some()).then_some(Command::Wait)
    }
}
