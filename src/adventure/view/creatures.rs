//! The creatures that the hero perceives, and what they can tell about each.

use super::outdoors::OutdoorView;
use super::talk::Talk;
use super::war::WarView;
use super::{RuleView, View};
use crate::adventure::actors::{Actor, ActorId, Controller, HERO, Mood};
use crate::adventure::ai::abilities;
use crate::adventure::allies::Ally;
use crate::adventure::clock::Ticks;
use crate::adventure::context::Reader;
use crate::adventure::items::Looks;
use crate::adventure::town::townsfolk;
use crate::adventure::{Attack, Statuses, combat};
use crate::base::GridPos;
use crate::data::{Ability, Chief, Element, Faction, GameData, Role, Species};

/// The share of their mean damage that abilities are counted at, since they are not always in reach.
const ABILITY_USE: f32 = 0.7;

/// An actor other than the hero, as the hero sees it.
#[derive(Clone, Copy)]
pub struct Creature<'a> {
    actor: &'a Actor,
    data: &'a GameData,
    looks: &'a Looks,
    pub id: ActorId,
    pub species: &'a Species,
    pub pos: GridPos,
    pub health: i32,
    pub max_health: i32,
    pub mood: Mood,
    pub statuses: &'a Statuses,
}

impl<'a> Creature<'a> {
    pub(super) fn of(Reader { data, looks, .. }: Reader<'a>, actor: &'a Actor) -> Option<Self> {
        let &Actor { id, health, max_health, mood, ref statuses, .. } = actor;
        Some(Self {
            actor,
            data,
            looks,
            id,
            species: actor.species(data)?,
            pos: actor.pos(),
            health,
            max_health,
            mood,
            statuses,
        })
    }

    /// The whole turns before it can act.
    pub fn turns_out(self, view: View) -> u64 {
        self.actor.acts_at.0.saturating_sub(view.clock.ticks().0) / Ticks::MOVE.0
    }

    /// Its name, with no article.
    pub fn name(self) -> String {
        if let Some(captain) = self.captains_name() {
            return self.looks.called(captain).into();
        }
        if let Some(title) = self.actor.title() {
            return self.looks.called(&title.id().words(self.data)).into();
        }
        let own = self.given_name().map(String::from).or_else(|| townsfolk::title_of(self.data, self.actor));
        own.unwrap_or_else(|| self.species.title(self.actor.is_captain))
    }

    /// Whether it is one of the named people in a square.
    pub fn is_townsperson(self) -> bool {
        townsfolk::calling_of(self.data, self.actor).is_some()
    }

    /// A companion's own name.
    pub fn given_name(self) -> Option<&'a str> {
        Some(self.looks.called(self.companions_name()?))
    }

    fn captains_name(self) -> Option<&'a str> {
        Some(self.actor.membership?.captain?.name(self.data))
    }

    fn companions_name(self) -> Option<&'a str> {
        Some(self.data.allies.name(self.species, self.actor.companion()?.name))
    }

    /// Its own name, if that is one that a viewer's can stand in for.
    pub fn replaceable_name(self) -> Option<&'a str> {
        self.captains_name().or(self.companions_name()).filter(|_| !self.species.unique)
    }

    pub fn lent_name(self) -> Option<&'a str> {
        self.replaceable_name().and_then(|own| Some(self.looks.called(own)).filter(|&shown| shown != own))
    }

    pub fn faction(self) -> Faction {
        self.actor.faction(self.data)
    }

    pub fn ally(self) -> Option<Ally> {
        self.actor.ally
    }

    /// Whether it is a companion who is worth waiting for, and whom rest would heal.
    pub fn is_mending(self) -> bool {
        self.actor.is_lasting_ally() && self.health < self.max_health && self.actor.target.is_none()
    }

    pub fn abilities(self) -> &'a [Ability] {
        self.actor.abilities(self.data)
    }

    /// Its own level and the percentage of its dice that it does, if it is one of a party and scaled with that.
    pub fn scaling(self, view: View) -> Option<(u8, i32)> {
        Some((self.actor.membership?.level, view.cx().stats(self.id).strength()))
    }

    pub fn is_friend(self) -> bool {
        self.actor.is_friend(self.data)
    }

    pub fn is_captain(self) -> bool {
        self.actor.is_captain
    }

    /// Its kind, if it leads those who hold a place.
    pub fn chief(self) -> Option<&'a Chief> {
        Some(&self.data.chiefs[&self.actor.title()?.kind])
    }

    pub fn is_leaderless(self) -> bool {
        self.actor.is_leaderless()
    }

    pub fn is_following(self) -> bool {
        self.actor.controller == Controller::Follower
    }

    pub fn is_hunting_hero(self) -> bool {
        matches!(self.mood, Mood::Hunting(_)) && self.actor.target == Some(HERO)
    }

    /// Whether it has given warning of an ability.
    pub fn is_winding_up(self) -> bool {
        self.actor.readied.is_some()
    }

    pub fn is_unwary(self) -> bool {
        self.actor.is_unwary()
    }

    pub fn is_hostile(self) -> bool {
        self.actor.is_hostile(self.data)
    }

    pub fn is_neutral(self) -> bool {
        self.actor.is_neutral(self.data)
    }

    pub fn makes_way(self) -> bool {
        self.actor.makes_way(self.data)
    }

    pub fn can_talk(self) -> bool {
        self.actor.can_talk(self.data)
    }
}

/// How a fight hand to hand would go, if the creature did nothing else.
pub struct Outlook {
    /// The chances in percent that the hero hits, and that the creature does.
    pub hero_odds: f32,
    pub creature_odds: f32,
    pub turns: f32,
    /// The health that the hero would lose.
    pub cost: f32,
    /// The health that its shots and spells would take while the hero walked up to it.
    pub approach_cost: f32,
}

impl<'a> View<'a> {
    /// Those seen, or sensed.
    pub fn creatures(self) -> impl Iterator<Item = Creature<'a>> + Clone {
        let cx = self.cx();
        let perceived = cx.state.actors.creatures().filter(move |actor| cx.perceives(actor));
        perceived.filter_map(move |actor| Creature::of(cx, actor))
    }

    pub fn creature_at(self, pos: GridPos) -> Option<Creature<'a>> {
        let cx = self.cx();
        Creature::of(cx, cx.state.actors.creature_at(pos).filter(|actor| cx.perceives(actor))?)
    }

    /// Those in sight that would fight or have stolen, nearest first.
    pub fn enemies(self) -> Vec<Creature<'a>> {
        let is_enemy = |creature: &Creature| creature.is_hostile() || !creature.actor.stolen.is_empty();
        let mut enemies: Vec<_> =
            self.creatures().filter(|creature| is_enemy(creature) && self.is_visible(creature.pos)).collect();
        enemies.sort_by_key(|enemy| ((enemy.pos.distance(self.pos) * 10.0) as u32, enemy.health));
        enemies
    }

    /// The enemies in sight that are hunting the hero, or near enough to start.
    pub fn threats(self) -> impl Iterator<Item = Creature<'a>> {
        self.cx().threats().filter_map(move |actor| Creature::of(self.cx(), actor))
    }

    /// Whom the hero would talk to: the nearest in sight who would answer, or else the nearest of any kind.
    pub fn nearest_listener(self) -> Option<GridPos> {
        let seen = self.creatures().filter(|creature| self.cx().map.shows(creature.actor));
        let would_answer = |creature: &Creature| {
            creature.can_talk()
                || creature.actor.is_aloof(self.data)
                || Talk::is_offered_at(self, creature.pos)
        };
        let is_guard =
            |creature: &Creature| matches!(WarView::of(self).party_at(creature.pos), Some((Role::Guards, _)));
        seen.min_by_key(|creature| {
            (!would_answer(creature), !is_guard(creature), creature.pos.steps_to(self.pos))
        })
        .map(|creature| creature.pos)
    }

    /// The percentage of an element's damage that gets through to a creature.
    pub fn exposure_of(self, creature: Creature, element: Element) -> i32 {
        self.cx().stats(creature.id).exposure(element)
    }

    /// The chance in percent that one of the hero's attacks hits a creature.
    pub fn odds_against(self, attack: &Attack, creature: Creature) -> f32 {
        combat::odds(self.cx(), attack.skill, creature.id)
    }

    /// The percentage of its damage that one of the hero's attacks does to a creature, with any slay or brand.
    pub fn power_against(self, attack: &Attack, creature: Creature) -> i32 {
        attack.power_against(self.cx().stats(creature.id))
    }

    pub fn outlook(self, creature: Creature) -> Outlook {
        let rules = &self.data.rules;
        let melee = &self.sheet.melee;
        let stats = self.cx().stats(creature.id);
        let hero_odds = rules.odds(melee.skill, stats.armour());
        let creature_odds = rules.odds(stats.skill(), self.sheet.armour);
        let dealt = melee.mean_damage() * hero_odds * melee.power_against(stats) as f32 / 10_000.0;
        let turns = (creature.health as f32 / dealt).ceil();

        let species = creature.species;
        let blows: f32 = (species.blows.iter())
            .filter_map(|blow| {
                Some(blow.damage?.mean() * self.sheet.exposure(self.data, blow.element) as f32 / 100.0)
            })
            .sum();
        let abilities: f32 = creature.abilities().iter().map(Ability::damage_a_turn).sum();
        let shots: f32 = (creature.abilities().iter())
            .filter(|ability| ability.power.aim.needs_target() && ability.warning.is_none())
            .map(Ability::damage_a_turn)
            .sum();
        let steps = (creature.pos.steps_to(self.pos) - 1).clamp(0, rules.combat.range.creature.into());
        let scale = f32::from(species.speed) / self.sheet.speed as f32 * stats.strength() as f32 / 100.0;
        Outlook {
            hero_odds,
            creature_odds,
            turns,
            cost: (blows * creature_odds / 100.0 + abilities * ABILITY_USE) * turns * scale,
            approach_cost: shots * steps as f32 * scale,
        }
    }

    /// The grids in sight that creatures, the dungeon or a storm have given warning of striking.
    pub fn menaced(self) -> Vec<GridPos> {
        let cx = self.cx();
        let grids = cx.state.actors.creatures().flat_map(|actor| abilities::threatened_grids(cx, actor));
        let by_rule = RuleView::of(self).into_iter().flat_map(RuleView::marked).map(|(pos, _)| pos);
        grids
            .chain(by_rule)
            .chain(OutdoorView::of(self).marked())
            .filter(|&pos| self.is_visible(pos))
            .collect()
    }

    /// Each species met, weakest first, with how many were killed.
    pub fn bestiary(self) -> Vec<(&'a Species, u32)> {
        let mut met: Vec<_> = self
            .data
            .species
            .iter()
            .filter_map(|(_, species)| Some((species, self.kills_of(species)?)))
            .collect();
        met.sort_by_key(|(species, _)| species.level);
        met
    }

    /// None if it has never been met.
    pub fn kills_of(self, species: &Species) -> Option<u32> {
        self.game.state.knowledge.kills.get(&species.id).copied()
    }
}
