//! What the bot does with enemies about.

use super::moves::Fight;
use super::pathing::Goal;
use super::powers::{self, UsablePower};
use super::{Bot, Skill, inventory, survival};
use crate::adventure::{Allies, Attack, Command, Creature, Mood, Target, View};
use crate::base::GridPos;
use crate::data::{Aim, Category, Effect, Habit, Status, TileKind};

/// Turns spent on an enemy before it is let be, unless it comes within reach.
const LONGEST_CHASE: u32 = 70;
const LONGEST_CHASE_OF_UNIQUE: u32 = 600;
/// An enemy further off than this by its path is not worth closing with.
const LONGEST_APPROACH: usize = 30;
/// Damage counts for up to this many times an enemy's health, since a mean roll may not kill.
const OVERKILL: f32 = 1.2;

/// An attack that could be made, scored by its expected damage.
pub struct ScoredAttack {
    pub score: f32,
    pub command: Command,
}

fn step_toward(view: View, pos: GridPos) -> Option<Command> {
    view.pos.dir_to(pos).map(Command::Step)
}

pub fn without_overkill(damage: f32, enemy: Creature) -> f32 {
    damage.min(enemy.health as f32 * OVERKILL)
}

fn damage_to(view: View, usable: &UsablePower, enemy: Creature) -> f32 {
    if usable.power.aim == Aim::Bolt && enemy.species.has(Habit::Reflects) {
        return 0.0;
    }
    let damage = |effect: &Effect| match *effect {
        Effect::Damage(element, dice) => dice.mean() * view.exposure_of(enemy, element) as f32 / 100.0,
        Effect::Leech(dice) if enemy.species.is_living() => dice.mean() * 1.3,
        _ => 0.0,
    };
    without_overkill(
        usable.power.effects.iter().map(damage).sum::<f32>() * usable.strength as f32 / 100.0,
        enemy,
    )
}

/// The use of a power that does most damage, of those aimed at the nearest few enemies.
fn best_aim(view: View, usable: &UsablePower, enemies: &[Creature]) -> Option<ScoredAttack> {
    if usable.power.aim == Aim::Oneself {
        return None;
    }
    let spares_allies =
        |target: &&Creature| Allies::of(view).in_the_way(usable.power.aim, target.pos).is_empty();
    let attacks = enemies.iter().take(4).filter(spares_allies).filter_map(|target| {
        let grids = view.swept(usable.power.aim, target.pos).ok()?;
        let caught = enemies.iter().filter(|enemy| grids.contains(&enemy.pos));
        let score = caught.map(|&enemy| damage_to(view, usable, enemy)).sum();
        let is_worth_it = score > 0.0 && !view.hazards().prospect(usable.power, target.pos).harms_hero;
        is_worth_it.then(|| ScoredAttack { score, command: usable.command(Target::Grid(target.pos)) })
    });
    best_of(attacks)
}

fn best_of(attacks: impl IntoIterator<Item = ScoredAttack>) -> Option<ScoredAttack> {
    attacks.into_iter().filter(|attack| attack.score > 0.0).max_by(|a, b| a.score.total_cmp(&b.score))
}

fn melee_attacks(view: View, enemies: &[Creature]) -> Vec<ScoredAttack> {
    if view.statuses.has(Status::Afraid) {
        return Vec::new();
    }
    let melee = &view.sheet.melee;
    let adjacent = enemies.iter().filter(|enemy| enemy.pos.steps_to(view.pos) == 1);
    let attacks = adjacent.filter_map(|&enemy| {
        let power = view.power_against(melee, enemy);
        let damage = melee.mean_damage() * view.outlook(enemy).hero_odds * power as f32 / 10_000.0;
        // A blow uses nothing up, so it is favoured. Between equals, the weakest enemy is struck.
        let score = without_overkill(damage, enemy) * 1.15 + 1.0 / enemy.health as f32;
        Some(ScoredAttack { score, command: step_toward(view, enemy.pos)? })
    });
    attacks.collect()
}

/// Shots and throws at the nearest enemy in the clear.
fn missile_attacks(view: View, enemies: &[Creature]) -> Vec<ScoredAttack> {
    let data = view.data;
    let hero = view.hero;
    let target = view.best_target(Aim::Bolt).and_then(|pos| enemies.iter().find(|enemy| enemy.pos == pos));
    let Some(&enemy) = target else { return Vec::new() };
    let damage = |attack: Attack| {
        let odds = view.odds_against(&attack, enemy);
        without_overkill(attack.mean_damage() * odds / 100.0, enemy)
    };
    let mut attacks = Vec::new();
    if let Some((launcher, Some(ammunition))) = hero.pack.loaded(data) {
        let score = damage(view.sheet.shot(data, hero, [launcher, &hero.pack[ammunition]]));
        attacks.push(ScoredAttack { score, command: Command::Fire(enemy.pos) });
    }
    for (slot, item) in hero.pack.iter() {
        if item.category(data) == Category::Missile && item.power(data).is_none() {
            let score = damage(view.sheet.shot(data, hero, [item])) * 0.9;
            attacks.push(ScoredAttack { score, command: Command::Throw(slot, enemy.pos) });
        }
    }
    attacks
}

/// Wands and scrolls are kept for a hard fight.
fn best_attack<'v>(
    view: View<'v>,
    usable: &[UsablePower],
    enemies: &[Creature<'v>],
    is_hard: bool,
    skill: Skill,
) -> Option<Command> {
    let mut attacks = melee_attacks(view, enemies);
    // Sleepers are left to be crept up on, by those who gain from it.
    let would_ambush = view.sheet.melee.traits.ambush > 50 && enemies.iter().all(|enemy| enemy.is_unwary());
    if !would_ambush {
        attacks.extend(missile_attacks(view, enemies));
        for power in usable.iter().filter(|it| it.is_spell() || is_hard) {
            let Some(mut attack) = best_aim(view, power, enemies) else { continue };
            // Mana is spent more carefully while the fight is easy.
            if !is_hard {
                attack.score -= power.cost as f32 * 0.55;
            }
            attacks.push(attack);
        }
    }
    if skill == Skill::Full {
        let turn_worth =
            attacks.iter().map(|attack| attack.score).fold(view.sheet.melee.mean_damage() * 0.7, f32::max);
        let fight = Fight { view, enemies, turn_worth, is_hard };
        attacks.extend(fight.moves());
        attacks.extend(fight.striking_steps());
    }
    best_of(attacks).map(|attack| attack.command)
}

/// Restores mana, or makes the hero stronger for a while. Items for that are kept for a desperate fight.
fn buff(view: View, usable: &[UsablePower], is_desperate: bool) -> Option<Command> {
    let is_out_of_mana = view.hero.mana * 5 < view.sheet.max_mana;
    let restores_mana =
        |it: &&UsablePower| is_out_of_mana && matches!(it.power.effects[..], [Effect::RestoreMana(_)]);
    let is_welcome = |effect: &Effect| match *effect {
        Effect::Inflict(status, _) if inventory::is_unused(status) => false,
        Effect::Inflict(status, _) => !view.data.status(status).harmful && !view.statuses.has(status),
        Effect::Cure(_) | Effect::Nourish(_) => true,
        _ => false,
    };
    let is_buff = |it: &&UsablePower| {
        it.power.aim == Aim::Oneself
            && (it.is_spell() || is_desperate)
            && it.power.effects.iter().all(is_welcome)
            && it.power.effects.iter().any(|effect| matches!(effect, Effect::Inflict(..)))
    };
    let chosen = usable.iter().find(restores_mana).or_else(|| usable.iter().find(is_buff))?;
    Some(chosen.command(Target::Nothing))
}

impl Bot {
    fn is_worth_fighting(&self, view: View, enemy: Creature) -> bool {
        let longest_chase = if enemy.species.unique { LONGEST_CHASE_OF_UNIQUE } else { LONGEST_CHASE };
        let is_given_up = self.turns_spent.get(&enemy.id).is_some_and(|&turns| turns > longest_chase)
            || view.clock.turn() < self.reckless_until
            || (self.progress.is_stalemate(view)
                && enemy.species.has(Habit::Rooted)
                && !enemy.species.unique);
        let reach = match enemy.mood {
            Mood::Hunting(_) if is_given_up => 1,
            _ if is_given_up => 0,
            _ if view.floor().is_some() => 18,
            Mood::Hunting(_) => 9,
            _ => 6,
        };
        enemy.pos.steps_to(view.pos) <= reach
    }

    pub(super) fn fight(&mut self, view: View) -> Option<Command> {
        let seen = view.enemies();
        let is_awake_and_near = |enemy: &Creature| !enemy.is_unwary() && enemy.pos.steps_to(view.pos) <= 12;
        let awake: Vec<Creature> = seen.iter().copied().filter(is_awake_and_near).collect();
        let enemies: Vec<Creature> =
            seen.into_iter().filter(|&enemy| self.is_worth_fighting(view, enemy)).collect();
        if enemies.is_empty() && awake.is_empty() && !view.statuses.has(Status::Blind) {
            return None;
        }
        let mut usable = powers::usable(view);
        let is_naive = self.skill == Skill::Naive;
        let may_flee =
            !is_naive && !self.floor_visit.is_to_the_death(view) && !self.progress.is_stalemate(view);
        let rescue = match self.skill {
            Skill::Full => survival::avoid_death(view, &usable, &awake, may_flee),
            Skill::Naive => survival::heal_if_low(view, &usable),
        };
        if let Some(command) = rescue {
            self.chased = None;
            return Some(command);
        }
        let nearest = *enemies.first()?;
        let distance = nearest.pos.steps_to(view.pos);
        let rests = awake.is_empty() && survival::is_tired(view) && distance > 1;
        // Rests between shots count too, or one that heals as fast as it is hurt would be shot at for ever.
        *self.turns_spent.entry(nearest.id).or_default() += u32::from(!rests || !nearest.is_unwary());
        if rests {
            return None;
        }

        let health_cost: f32 = awake.iter().map(|&enemy| view.outlook(enemy).cost).sum();
        let faces_unique = awake.iter().any(|enemy| enemy.species.unique);
        let is_hard = faces_unique || health_cost > view.health as f32 * 0.6;
        let is_desperate = health_cost > view.health as f32 * if faces_unique { 0.7 } else { 1.5 };
        if is_naive {
            usable.retain(UsablePower::is_spell);
            return best_attack(view, &usable, &enemies, is_hard, self.skill)
                .or_else(|| self.approach(view, nearest));
        }
        self.stand.consider(view, &awake);
        if let Some(step) = self.withdraw(view) {
            return Some(step);
        }
        if is_hard
            && distance <= 4
            && let Some(command) = buff(view, &usable, is_desperate)
        {
            return Some(command);
        }
        if let Some(command) = best_attack(view, &usable, &enemies, is_hard, self.skill) {
            return Some(command);
        }
        if may_flee && let Some(command) = self.retreat(view) {
            return Some(command);
        }
        self.keep_stand(view).or_else(|| self.approach(view, nearest))
    }

    /// Makes for the way up, if too badly hurt to go after what is out of reach.
    fn retreat(&mut self, view: View) -> Option<Command> {
        if view.floor().is_none() || view.health * 5 >= view.sheet.max_health * 2 {
            return None;
        }
        let step = self.path.step(view, Goal::Stair(TileKind::WayUp))?;
        self.chased = None;
        Some(step)
    }

    /// Goes to where an enemy was last seen. Turning back on losing sight of it would be to pace for ever.
    pub(super) fn chase(&mut self, view: View) -> Option<Command> {
        let step = self.path.step(view, Goal::beside(self.chased?));
        if step.is_none() {
            self.chased = None;
        }
        step
    }

    fn approach(&mut self, view: View, enemy: Creature) -> Option<Command> {
        let is_hunting = matches!(enemy.mood, Mood::Hunting(_));
        let is_best_avoided = match view.floor() {
            Some(_) => self.town_trip.is_wanted,
            None => view.outlook(enemy).cost > view.health as f32 * 0.5,
        };
        if !is_hunting && is_best_avoided {
            return None;
        }
        if view.statuses.has(Status::Afraid) {
            return step_toward(
                view,
                survival::free_neighbours(view).max_by_key(|pos| pos.steps_to(enemy.pos))?,
            );
        }
        // What is coming anyway is waited for, to get in the first blow; but not for ever, in case it is not.
        let species = enemy.species;
        let is_coming = is_hunting
            && enemy.abilities().is_empty()
            && !species.has(Habit::Rooted)
            && !species.has(Habit::Aquatic);
        let may_wait = self.turns_spent.get(&enemy.id).is_some_and(|turns| turns % 8 < 5);
        if is_coming && may_wait && enemy.pos.steps_to(view.pos) == 2 {
            return Some(Command::Wait);
        }
        let step = self.path.step(view, Goal::beside(enemy.pos));
        if step.is_none() || self.path.steps_left() > LONGEST_APPROACH {
            // There is no good way to it, so it is soon given up.
            *self.turns_spent.entry(enemy.id).or_default() += 20;
            return None;
        }
        self.chased = Some(enemy.pos);
        step
    }
}
