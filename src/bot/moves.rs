//! When the bot makes a move. Each is valued from its effects, in points of damage, so that a mod's are used too.

use super::combat::{ScoredAttack, without_overkill};
use super::survival;
use crate::adventure::{Allies, Command, Creature, Outcome, TalentView, Target, View};
use crate::base::{Dir, GridPos};
use crate::data::{Aim, Buff, Effect, Habit, Hazard, Name, Perk, Power, Status, Talent, When};

/// A move with a longer cooldown than this is kept for a hard fight.
const LONG_COOLDOWN: u16 = 20;

/// The fight that a move is valued in.
#[derive(Clone, Copy)]
pub struct Fight<'a, 'v> {
    pub view: View<'v>,
    pub enemies: &'a [Creature<'v>],
    /// The damage of an ordinary turn, which is also what a turn is taken to be worth.
    pub turn_worth: f32,
    pub is_hard: bool,
}

impl Fight<'_, '_> {
    fn count_within(self, grids: i32) -> usize {
        self.enemies.iter().filter(|it| !it.is_unwary() && it.pos.steps_to(self.view.pos) <= grids).count()
    }

    fn fights_in_melee(self) -> bool {
        self.view.sheet.melee.mean_damage() >= self.turn_worth * 0.8
    }

    /// The worth of a turn that one enemy loses.
    fn respite(self, enemy: Creature) -> f32 {
        let is_dangerous = enemy.pos.steps_to(self.view.pos) <= 1 || !enemy.abilities().is_empty();
        let share = if is_dangerous && !enemy.is_unwary() { 0.9 } else { 0.2 };
        self.turn_worth * share / (self.count_within(2).max(1) as f32).sqrt()
    }

    fn damage(self, effect: &Effect, enemy: Creature) -> f32 {
        let view = self.view;
        let melee = &view.sheet.melee;
        let strength = view.sheet.talent_strength as f32 / 100.0;
        match *effect {
            Effect::Strike(percent) => {
                let ambush = if enemy.is_unwary() { melee.traits.ambush } else { 0 };
                let scale = view.power_against(melee, enemy) * (100 + ambush);
                melee.mean_damage() * f32::from(percent) * scale as f32 / 1e6
            }
            Effect::Shoot(percent) => TalentView::of(view)
                .shot()
                .map_or(0.0, |shot| shot.mean_damage() * f32::from(percent) / 100.0),
            Effect::Damage(element, dice) => {
                dice.mean() * strength * view.exposure_of(enemy, element) as f32 / 100.0
            }
            Effect::Leech(dice) if enemy.species.is_living() => dice.mean() * strength * 1.5,
            _ => 0.0,
        }
    }

    /// The worth of what an effect does to one that lives through the move.
    fn hindrance(self, effect: &Effect, enemy: Creature, health_left: f32) -> f32 {
        let view = self.view;
        let distance = enemy.pos.steps_to(view.pos);
        let turns_left = (health_left / self.turn_worth).min(4.0);
        let wants_room = distance <= 1 && !self.fights_in_melee();
        match *effect {
            Effect::Execute(percent) => {
                let share = f32::from(percent) / if enemy.species.unique { 200.0 } else { 100.0 };
                if health_left < enemy.max_health as f32 * share {
                    health_left + self.turn_worth
                } else {
                    0.0
                }
            }
            Effect::Stagger(turns) => {
                let spoilt = if enemy.is_winding_up() { self.turn_worth * 1.5 } else { 0.0 };
                self.respite(enemy) * f32::from(turns).min(turns_left) + spoilt
            }
            Effect::Distract if !enemy.is_unwary() && distance <= 1 => {
                self.respite(enemy)
                    + (self.turn_worth * view.sheet.melee.traits.ambush as f32 / 200.0).min(health_left)
            }
            Effect::Inflict(status, _) if !enemy.statuses.has(status) => self.turn_worth * 0.15 * turns_left,
            Effect::Push(_) | Effect::Recoil(_) if enemy.species.has(Habit::Rooted) => 0.0,
            Effect::Push(grids) | Effect::Recoil(grids) if wants_room => {
                self.respite(enemy) * f32::from(grids).min(turns_left) * 0.7
            }
            Effect::Charm(_) if !enemy.species.unique => self.turn_worth * turns_left,
            Effect::Lay(ref hazard) => self.worth_of_hazard(hazard, enemy) * turns_left.min(2.0),
            Effect::Pull | Effect::Rush | Effect::Vault if distance > 1 && self.fights_in_melee() => {
                self.turn_worth * 0.4
            }
            Effect::Pull | Effect::Rush if distance > 1 => -self.turn_worth,
            _ => 0.0,
        }
    }

    /// For each turn that an enemy is left in it.
    fn worth_of_hazard(self, hazard: &Name<Hazard>, enemy: Creature) -> f32 {
        let hazards = &self.view.data.hazards;
        match hazards.named(hazard).map(|id| &hazards[id]) {
            Some(Hazard { harm: Some(harm), .. }) if self.view.exposure_of(enemy, harm.element) >= 100 => {
                self.turn_worth * 0.35
            }
            Some(Hazard { effects, .. })
                if !effects.is_empty()
                    && !self.fights_in_melee()
                    && enemy.pos.steps_to(self.view.pos) > 1 =>
            {
                self.turn_worth * 0.7
            }
            _ => 0.0,
        }
    }

    /// The worth of what pushes would end against. None if the power would hurt the hero.
    fn worth_on_ground(self, power: &Power, at: GridPos) -> Option<f32> {
        let prospect = self.view.hazards().prospect(power, at);
        let slam = |outcome: &Outcome| {
            if let Outcome::Pushed { damage, .. } = *outcome { damage as f32 * 1.5 } else { 0.0 }
        };
        (!prospect.harms_hero).then(|| prospect.outcomes.iter().map(slam).sum())
    }

    /// The effects that would happen to an enemy, with each `If` decided.
    fn decided<'e>(self, effects: &'e [Effect], enemy: Creature) -> Vec<&'e Effect> {
        let mut decided = Vec::new();
        for effect in effects {
            match effect {
                Effect::If(requires, then) if TalentView::of(self.view).would_meet(requires, enemy.id) => {
                    decided.extend(self.decided(then, enemy));
                }
                effect => decided.push(effect),
            }
        }
        decided
    }

    fn worth_against(self, power: &Power, enemy: Creature) -> f32 {
        let effects = self.decided(&power.effects, enemy);
        let damage: f32 = effects.iter().map(|effect| self.damage(effect, enemy)).sum();
        let health_left = enemy.health as f32 - damage;
        if health_left <= 0.0 {
            return without_overkill(damage, enemy);
        }
        damage + effects.iter().map(|effect| self.hindrance(effect, enemy, health_left)).sum::<f32>()
    }

    /// The worth of an effect on the hero.
    fn benefit(self, effect: &Effect) -> f32 {
        let view = self.view;
        let health = view.health * 100 / view.sheet.max_health;
        let is_engaged = self.count_within(4) > 0;
        let turns = match *effect {
            Effect::Mend(percent) if health < 55 => f32::from(percent) / 10.0,
            Effect::Spend(_) if health < 60 => -9.0,
            Effect::RegainMana(_) if view.hero.mana * 3 < view.sheet.max_mana => 2.0,
            Effect::CallAlly(..) if Allies::of(view).companions().count() < view.data.allies.most.into() => {
                3.0
            }
            Effect::Inflict(Status::Veiled, _) => 0.0,
            Effect::Inflict(status, _) if is_engaged && !view.statuses.has(status) => 0.8,
            _ => 0.0,
        };
        self.turn_worth * turns
    }

    fn worth_of_buff(self, buff: &Buff) -> f32 {
        let view = self.view;
        let adjacent = self.count_within(1) as f32;
        let turns = f32::from(buff.turns.min(4));
        let casts = view.hero.mana * 4 > view.sheet.max_mana && !self.fights_in_melee();
        let perks = buff.perks.iter().map(|perk| match *perk {
            Perk::Takes(more, _) => -f32::from(more) / 100.0 * adjacent.min(1.0) * turns * 0.7,
            Perk::Deals(more, _) => f32::from(more) / 100.0 * turns,
            Perk::SpellPower(more) if casts => f32::from(more) / 100.0,
            Perk::SpellCost(..0) if !self.fights_in_melee() => 0.5,
            _ => 0.0,
        });
        let triggers = buff.triggers.iter().map(|trigger| match trigger.when {
            When::Struck => 0.8 * adjacent,
            When::Turn => 0.3 * turns * self.count_within(2) as f32,
            _ => 0.0,
        });
        self.turn_worth * perks.chain(triggers).sum::<f32>()
    }

    /// The grids worth aiming at, or only `Nothing` for a move that takes no target.
    fn targets(self, aim: Aim) -> Vec<Target> {
        let near = self.enemies.iter().take(4).map(|enemy| enemy.pos);
        match aim {
            _ if !aim.needs_target() => vec![Target::Nothing],
            Aim::Leap(range, 0) => {
                let away = |dir| (0..range).fold(self.view.pos, |pos: GridPos, _| pos.step(dir));
                Dir::ALL.into_iter().map(away).map(Target::Grid).collect()
            }
            _ => near.map(Target::Grid).collect(),
        }
    }

    /// The worth of leaping clear.
    fn worth_of_escape(self, to: GridPos) -> f32 {
        let is_clear =
            self.view.peril_at(to).is_none() && self.enemies.iter().all(|it| it.pos.steps_to(to) > 2);
        let wants_room = self.count_within(1) > 0 && !self.fights_in_melee();
        if is_clear && wants_room { self.turn_worth * 1.6 } else { 0.0 }
    }

    fn worth(self, talent: &Talent, power: &Power, target: Target) -> Option<f32> {
        let view = self.view;
        let at = if let Target::Grid(pos) = target { pos } else { view.pos };
        let grids = view.swept(power.aim, at).ok()?;
        if target != Target::Nothing {
            TalentView::of(view).can_aim(power, at).ok()?;
        }
        let aimed: f32 = match power.aim {
            Aim::Oneself | Aim::Allies(_) => power.effects.iter().map(|effect| self.benefit(effect)).sum(),
            Aim::Leap(_, 0) => self.worth_of_escape(at),
            // It would only bring a hero who fights from afar into reach.
            Aim::Leap(..) if !self.fights_in_melee() => return None,
            _ => {
                let caught = self.enemies.iter().filter(|enemy| grids.contains(&enemy.pos));
                caught.map(|&enemy| self.worth_against(power, enemy)).sum()
            }
        };
        let after: f32 = talent.after.iter().map(|effect| self.benefit(effect)).sum();
        Some(
            aimed
                + after
                + self.worth_on_ground(power, at)?
                + talent.buff.as_ref().map_or(0.0, |buff| self.worth_of_buff(buff)),
        )
    }

    /// The steps that a talent would make attacks of. The ground is taken to be like that underfoot.
    pub fn striking_steps(self) -> Vec<ScoredAttack> {
        let view = self.view;
        let Some(nearest) = self.enemies.first() else { return Vec::new() };
        let mut triggers: Vec<_> =
            view.sheet.traits.flags.iter().filter_map(|it| it.trigger_on(When::Steps)).collect();
        triggers.retain(|it| {
            it.then.aim == Aim::Burst(1) && TalentView::of(view).would_meet(&it.requires, nearest.id)
        });
        if triggers.is_empty() || view.statuses.has(Status::Held) {
            return Vec::new();
        }
        let menaced = view.menaced();
        let is_clear = |pos: &GridPos| {
            !menaced.contains(pos)
                && pos.around(1).all(|it| view.tile(it).is_some_and(|tile| tile.kind.can_be_stood_on()))
        };
        let scored = survival::free_neighbours(view).filter(is_clear).filter_map(|pos| {
            let beside = self.enemies.iter().filter(|enemy| enemy.pos.steps_to(pos) == 1);
            let worth = |&enemy| triggers.iter().map(|it| self.worth_against(&it.then, enemy)).sum::<f32>();
            Some(ScoredAttack {
                score: beside.map(worth).sum(),
                command: Command::Step(view.pos.dir_to(pos)?),
            })
        });
        scored.collect()
    }

    /// Each way of making each move that is ready.
    pub fn moves(self) -> Vec<ScoredAttack> {
        let talents = TalentView::of(self.view);
        let mut scored = Vec::new();
        for id in talents.moves() {
            let talent = &self.view.data.talents[id];
            let Ok(power) = talents.can_perform(id) else { continue };
            if talent.cooldown > LONG_COOLDOWN && !self.is_hard {
                continue;
            }
            for target in self.targets(power.aim) {
                let Some(worth) = self.worth(talent, power, target).filter(|&it| it > self.turn_worth * 0.3)
                else {
                    continue;
                };
                // What takes no time comes before any attack, and costs none.
                let score = if talent.is_swift { worth + f32::from(u16::MAX) } else { worth };
                scored.push(ScoredAttack { score, command: Command::Perform(talent.id.clone(), target) });
            }
        }
        scored
    }
}
