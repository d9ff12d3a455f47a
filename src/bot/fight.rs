//! What the bot does with enemies about.

use super::kit::{self, Means};
use super::ways::Goal;
use super::{Bot, survival};
use crate::adventure::{Command, Creature, Mood, Target, View};
use crate::base::GridPos;
use crate::data::{Aim, Category, Effect, Habit, Status, TileKind};

/// Turns spent on an enemy before it is let be, unless it comes within reach. A unique is worth more.
const CHASE: (u32, u32) = (70, 600);

fn step(view: View, to: GridPos) -> Option<Command> {
    view.pos.dir_to(to).map(Command::Step)
}

/// The damage that it would do to the enemies that it catches, and where to aim it.
fn harm(view: View, means: &Means, enemies: &[Creature]) -> Option<(f32, Target)> {
    let aims = enemies.iter().take(4).filter_map(|enemy| {
        let grids = view.swept(means.power.aim, enemy.pos).ok()?;
        let to = |it: &Creature| {
            let damage = |effect: &Effect| match *effect {
                Effect::Damage(element, dice) => dice.mean() * view.exposure_of(*it, element) as f32 / 100.0,
                Effect::Leech(dice) if it.species.is_living() => dice.mean() * 1.3,
                _ => 0.0,
            };
            let reflects = means.power.aim == Aim::Bolt && it.species.has(Habit::Reflects);
            (means.power.effects.iter().map(damage).sum::<f32>() * means.strength as f32 / 100.0)
                .min(it.health as f32 * 1.2)
                * f32::from(!reflects)
        };
        Some((
            enemies.iter().filter(|it| grids.contains(&it.pos)).map(to).sum::<f32>(),
            Target::Grid(enemy.pos),
        ))
    });
    aims.filter(|_| means.power.aim != Aim::Oneself).max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Something that would make the hero stronger for a while. What is used up is kept for the worst fights.
fn boon(view: View, all: &[Means], is_dire: bool) -> Option<Command> {
    let is_boon = |effect: &Effect| {
        matches!(effect, Effect::Inflict(status, _) if !view.data.status(*status).harmful
            && !view.statuses.has(*status)
            && !matches!(status, Status::Levitating | Status::Sensing | Status::Veiled))
            || matches!(effect, Effect::Cure(_) | Effect::Nourish(_))
    };
    let is_lasting = |effect: &Effect| matches!(effect, Effect::Inflict(..));
    let boons = all.iter().filter(|it| it.power.aim == Aim::Oneself && (it.is_spell() || is_dire));
    let mut boons =
        boons.filter(|it| it.power.effects.iter().all(is_boon) && it.power.effects.iter().any(is_lasting));
    let is_spent = view.hero.mana * 5 < view.sheet.max_mana;
    let draught = all.iter().find(|it| is_spent && matches!(it.power.effects[..], [Effect::RestoreMana(_)]));
    draught.or(boons.next()).map(|means| means.at(Target::Nothing))
}

impl Bot {
    fn matters(&self, view: View, enemy: Creature) -> bool {
        let distance = enemy.pos.steps_to(view.pos);
        let patience = if enemy.species.unique { CHASE.1 } else { CHASE.0 };
        let is_tiresome = self.spent.get(&enemy.id).is_some_and(|&turns| turns > patience)
            || view.clock.turn() < self.heedless_until;
        let reach = match enemy.mood {
            Mood::Hunting(_) if is_tiresome => 1,
            _ if is_tiresome => 0,
            _ if view.floor().is_some() => 18,
            Mood::Hunting(_) => 9,
            _ => 6,
        };
        distance <= reach
    }

    pub(super) fn fight(&mut self, view: View) -> Option<Command> {
        let here = view.pos;
        let seen = view.enemies();
        let awake: Vec<Creature> =
            seen.iter().copied().filter(|it| !it.is_unwary() && it.pos.steps_to(here) <= 12).collect();
        let enemies: Vec<Creature> = seen.into_iter().filter(|it| self.matters(view, *it)).collect();
        if enemies.is_empty() && awake.is_empty() && !view.statuses.has(Status::Blind) {
            return None;
        }
        let all = kit::means(view);
        let may_flee = !self.stay.is_to_the_death(view) && !self.progress.is_stalemate(view);
        if let Some(command) = survival::survive(view, &all, &awake, may_flee) {
            self.quarry = None;
            return Some(command);
        }
        let nearest = *enemies.first()?;
        let distance = nearest.pos.steps_to(here);
        let rests = awake.is_empty() && survival::is_tired(view) && distance > 1;
        // Rests between shots count too, or one that heals as fast as it is hurt would be shot at for ever.
        *self.spent.entry(nearest.id).or_default() += u32::from(!rests || !nearest.is_unwary());
        if rests {
            return None;
        }

        let cost: f32 = awake.iter().map(|it| view.outlook(*it).cost).sum();
        let faces_unique = awake.iter().any(|it| it.species.unique);
        let is_grave = faces_unique || cost > view.health as f32 * 0.6;
        let is_dire = cost > view.health as f32 * if faces_unique { 0.7 } else { 1.5 };
        (is_grave && distance <= 4)
            .then(|| boon(view, &all, is_dire))
            .flatten()
            .or_else(|| self.best_attack(view, &all, &enemies, is_grave))
            .or_else(|| may_flee.then(|| self.fall_back(view)).flatten())
            .or_else(|| self.close_with(view, nearest))
    }

    /// Makes for the way up, if too badly hurt to go after what is out of reach.
    fn fall_back(&mut self, view: View) -> Option<Command> {
        let is_beaten = view.floor().is_some() && view.health * 5 < view.sheet.max_health * 2;
        let step = is_beaten.then(|| self.way.step(view, Goal::Stair(TileKind::WayUp))).flatten()?;
        self.quarry = None;
        Some(step)
    }

    /// Goes to where an enemy was last seen. Turning back on losing sight of it would be to pace for ever.
    pub(super) fn pursue(&mut self, view: View) -> Option<Command> {
        let step = self.way.step(view, Goal::Near(self.quarry?, 1));
        self.quarry.take_if(|_| step.is_none());
        step
    }

    fn best_attack(&self, view: View, all: &[Means], enemies: &[Creature], grave: bool) -> Option<Command> {
        let (data, here, hero) = (view.data, view.pos, view.hero);
        let mut options: Vec<(f32, Command)> = Vec::new();
        for enemy in
            enemies.iter().filter(|it| it.pos.steps_to(here) == 1 && !view.statuses.has(Status::Afraid))
        {
            let damage = view.sheet.melee.mean_damage()
                * view.outlook(*enemy).hero_odds
                * view.power_against(&view.sheet.melee, *enemy) as f32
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
                (attack.mean_damage() * view.odds_against(&attack, enemy) / 100.0)
                    .min(enemy.health as f32 * 1.2)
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

    fn close_with(&mut self, view: View, enemy: Creature) -> Option<Command> {
        let (species, here) = (enemy.species, view.pos);
        let hunts = matches!(enemy.mood, Mood::Hunting(_));
        let is_needless = view.floor().is_none() && view.outlook(enemy).cost > view.health as f32 * 0.5;
        if !hunts && (is_needless || (view.floor().is_some() && self.trip.is_wanted)) {
            return None;
        } else if view.statuses.has(Status::Afraid) {
            return step(view, survival::free_grids(view).max_by_key(|pos| pos.steps_to(enemy.pos))?);
        }
        // What is coming anyway is waited for, to get in the first blow.
        let comes = hunts
            && species.abilities.is_empty()
            && !species.has(Habit::Rooted)
            && !species.has(Habit::Aquatic);
        if comes
            && enemy.pos.steps_to(here) == 2
            && self.spent.get(&enemy.id).is_some_and(|turns| turns % 8 < 5)
        {
            return Some(Command::Wait);
        }
        let step = self.way.step(view, Goal::Near(enemy.pos, 1));
        if step.is_none() || self.way.steps_left() > 30 {
            // There is no good way to it, so it is soon given up.
            *self.spent.entry(enemy.id).or_default() += 20;
            return None;
        }
        self.quarry = Some(enemy.pos);
        step
    }
}
