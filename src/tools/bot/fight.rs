//! What the bot does with enemies about.

use super::Bot;
use super::kit::{self, Means};
use crate::adventure::{Command, Creature, Mood, Target, View, Walk};
use crate::base::{Dir, GridPos};
use crate::data::{Aim, Category, Effect, Habit, Status, TileKind};

/// Steps taken toward an enemy with no blow struck, before it is left alone for a while.
const CHASE: u32 = 25;

fn step(view: View, to: GridPos) -> Option<Command> {
    view.hero.pos.dir_to(to).map(Command::Step)
}

fn free_grids(view: View) -> impl Iterator<Item = GridPos> {
    let firm = move |pos: &GridPos| {
        view.tile(*pos).is_some_and(|it| it.kind.can_be_stood_on() && it.kind != TileKind::Deep)
    };
    let open = move |pos: &GridPos| view.peril_at(*pos).is_none() && view.creature_at(*pos).is_none();
    Dir::ALL.into_iter().map(move |dir| view.hero.pos.step(dir)).filter(firm).filter(open)
}

/// The damage that it would do to the enemies that it catches, and where to aim it.
fn harm(view: View, means: &Means, enemies: &[&Creature]) -> Option<(f32, Target)> {
    let aims = enemies.iter().take(4).filter_map(|enemy| {
        let grids = view.swept(means.power.0, enemy.pos).ok()?;
        let to = |it: &Creature| {
            let damage = |effect: &Effect| match *effect {
                Effect::Damage(element, dice) => dice.mean() * it.exposure(view.data, element) as f32 / 100.0,
                Effect::Leech(dice) if view.data.species[&it.species].is_living() => dice.mean() * 1.3,
                _ => 0.0,
            };
            let reflects = means.power.0 == Aim::Bolt && view.data.species[&it.species].has(Habit::Reflects);
            (means.power.1.iter().map(damage).sum::<f32>() * means.strength as f32 / 100.0)
                .min(it.health as f32 * 1.2)
                * f32::from(!reflects)
        };
        Some((
            enemies.iter().filter(|it| grids.contains(&it.pos)).map(|it| to(it)).sum::<f32>(),
            Target::Grid(enemy.pos),
        ))
    });
    aims.filter(|_| means.power.0 != Aim::Oneself).max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Heals or gets away, if the next turn or two could kill.
fn survive(view: View, all: &[Means], incoming: f32, beside: bool) -> Option<Command> {
    let (health, full) = (view.hero.health as f32, view.sheet.max_health as f32);
    if health > (incoming * 2.6).max(full * 0.33).min(full * 0.7) {
        return None;
    }
    let on_stairs =
        view.tile(view.hero.pos).filter(|_| view.floor().is_some() && !view.hero.statuses.has(Status::Held));
    let climb = on_stairs.and_then(|tile| (tile.kind == TileKind::WayUp).then_some(Command::Ascend));
    let cure = all
        .iter()
        .filter(|it| it.healing(view) > 0.0)
        .max_by_key(|it| (it.healing(view).min(full - health) as i32, -(it.cost as i32)));
    let leaps = |least: u8| {
        all.iter().find(move |it| {
            it.power.0 == Aim::Oneself
                && it.power.1.iter().any(|e| matches!(e, Effect::Teleport(reach) if *reach >= least))
        })
    };
    let ample = cure.filter(|it| it.healing(view) > incoming * 1.4);
    climb.or(ample
        .or(leaps(20))
        .or(leaps(1).filter(|_| beside))
        .or(cure)
        .map(|means| means.at(Target::Nothing)))
}

impl Bot {
    pub(super) fn fight(&mut self, view: View) -> Option<Command> {
        let (here, hero) = (view.hero.pos, view.hero);
        let matters = |it: &&Creature| {
            let distance = it.pos.steps_to(here);
            matches!(it.mood, Mood::Hunting(_)) && distance <= 9
                || distance <= if view.floor().is_some() { 18 } else { 7 }
        };
        let enemies: Vec<&Creature> = view.enemies().into_iter().filter(matters).collect();
        let nearest = *enemies.first()?;
        let awake = || enemies.iter().filter(|it| !it.is_unwary());
        let incoming: f32 = awake()
            .filter(|it| it.pos.steps_to(here) <= 2 || !view.data.species[&it.species].talents.is_empty())
            .map(|it| view.outlook(it).a_turn)
            .sum();
        let (all, beside) = (kit::means(view), nearest.pos.steps_to(here) == 1);
        if let Some(command) = awake().next().and_then(|_| survive(view, &all, incoming, beside)) {
            return Some(command);
        }
        let menaced = view.menaced();
        if let Some(safe) = free_grids(view)
            .find(|pos| !menaced.contains(pos))
            .filter(|_| menaced.contains(&here) && !hero.statuses.has(Status::Held))
        {
            return step(view, safe);
        }

        let cost: f32 = awake().map(|it| view.outlook(it).cost).sum();
        let grave = cost > hero.health as f32 * 0.6;
        let is_boon = |effect: &Effect| matches!(effect, Effect::Inflict(status, _) if !view.data.status(*status).harmful && !hero.statuses.has(*status) && *status != Status::Levitating && *status != Status::Sensing && *status != Status::Veiled);
        let boon = all.iter().find(|it| {
            grave
                && it.power.0 == Aim::Oneself
                && it.power.1.iter().all(is_boon)
                && (it.is_spell() || cost > hero.health as f32)
        });
        if let Some(boon) = boon.filter(|_| nearest.pos.steps_to(here) <= 3) {
            return Some(boon.at(Target::Nothing));
        }
        let is_whole = hero.health * 10 >= view.sheet.max_health * 7 && hero.mana * 2 >= view.sheet.max_mana;
        if awake().next().is_none() && !is_whole && !beside {
            return (view.floor().is_some() && hero.food > 0.0).then_some(Command::Wait);
        }

        let attack = self.best_attack(view, &all, &enemies, grave);
        self.chasing.0 = if attack.is_some() { 0 } else { self.chasing.0 + 1 };
        if self.chasing.0 > CHASE {
            self.chasing = (0, view.clock.turn() + 60);
        }
        attack.or_else(|| self.close_with(view, nearest))
    }

    fn best_attack(&self, view: View, all: &[Means], enemies: &[&Creature], grave: bool) -> Option<Command> {
        let (data, here, hero) = (view.data, view.hero.pos, view.hero);
        let mut options: Vec<(f32, Command)> = Vec::new();
        for enemy in
            enemies.iter().filter(|it| it.pos.steps_to(here) == 1 && !hero.statuses.has(Status::Afraid))
        {
            let damage = view.sheet.melee.mean_damage()
                * view.outlook(enemy).odds.0
                * view.sheet.melee.keenness(data, enemy) as f32
                / 10_000.0;
            options.extend(step(view, enemy.pos).map(|blow| {
                (damage.min(enemy.health as f32 * 1.2) * 1.15 + 1.0 / enemy.health as f32, blow)
            }));
        }
        // Sleepers are left to be crept up on, by those who gain from it.
        let creeps = view.sheet.melee.traits.ambush > 50 && enemies.iter().all(|it| it.is_unwary());
        if let Some((at, enemy)) = view
            .best_target(Aim::Bolt)
            .and_then(|at| Some((at, *enemies.iter().find(|it| it.pos == at)?)))
            .filter(|_| !creeps)
        {
            let worth = |attack: crate::adventure::Attack| {
                (attack.mean_damage() * attack.odds(data, enemy) / 100.0).min(enemy.health as f32 * 1.2)
            };
            if let Some((launcher, Some(slot))) = hero.pack.loaded(data) {
                options.push((
                    worth(view.sheet.shot(data, hero, [launcher, &hero.pack[slot]])),
                    Command::Fire(at),
                ));
            }
            let missiles = hero
                .pack
                .iter()
                .filter(|(_, it)| it.category(data) == Category::Missile && it.power(data).is_none());
            options.extend(missiles.map(|(slot, it)| {
                (worth(view.sheet.shot(data, hero, [it])) * 0.9, Command::Throw(slot, at))
            }));
        }
        for means in all.iter().filter(|it| !creeps && (it.is_spell() || grave)) {
            if let Some((harm, target)) = harm(view, means, enemies).filter(|(harm, _)| *harm > 0.0) {
                // Mana is spent more carefully while the fight is easy.
                let thrift = if grave || !means.is_spell() { 0.0 } else { means.cost as f32 * 0.55 };
                options.push((harm - thrift, means.at(target)));
            }
        }
        options
            .into_iter()
            .filter(|(worth, _)| *worth > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, command)| command)
    }

    fn close_with(&mut self, view: View, enemy: &Creature) -> Option<Command> {
        let (species, here) = (&view.data.species[&enemy.species], view.hero.pos);
        let hunts = matches!(enemy.mood, Mood::Hunting(_));
        if view.clock.turn() < self.chasing.1
            || (!hunts && view.floor().is_none() && view.outlook(enemy).cost > view.hero.health as f32 * 0.6)
        {
            return None;
        } else if view.hero.statuses.has(Status::Afraid) {
            return free_grids(view)
                .max_by_key(|pos| pos.steps_to(enemy.pos))
                .and_then(|pos| step(view, pos));
        }
        // What is coming anyway is waited for, to get in the first blow.
        let comes = hunts
            && species.talents.is_empty()
            && !species.has(Habit::Rooted)
            && !species.has(Habit::Aquatic);
        if comes && enemy.pos.steps_to(here) == 2 && self.chasing.0 < 6 {
            return Some(Command::Wait);
        }
        step(view, Walk::to(view, enemy.pos).ok()?.ahead().next()?)
    }
}
