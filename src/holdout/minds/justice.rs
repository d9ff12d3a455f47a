//! What a citizen does about wrongs: noticing them, believing accusations, and committing some.

use super::civics::backers;
use super::{Mind, withdraw};
use crate::data::{Minutes, SupplyEffect, Temperament};
use crate::holdout::{Call, Command, DeathCause, Neighbour, Seat, SeatView, check};

/// How long before the attack a ghoul hunts in town.
const GHOULS_HUNT: Minutes = Minutes(180);
/// The hunger at which a ghoul hunts in town.
const HUNGER_TO_HUNT_IN_TOWN: u8 = 65;
/// The hunger at which it takes a lone companion outside.
const HUNGER_TO_HUNT_OUTSIDE: u8 = 35;
/// Nobody acts on the clues to a ghoul while more than so many fit them best.
const MOST_SUSPECTS: usize = 3;
/// The standing for each night in town below which a citizen is easily believed guilty.
const EXPECTED_A_NIGHT: i32 = 4;

// Percent chances, at each decision where they apply.
const THEFT_CHANCE: f32 = 15.0;
const POISON_CHANCE: f32 = 4.0;
const LOOT_THE_DEAD_CHANCE: f32 = 4.0;

fn may_complain_of(view: &SeatView, them: &Neighbour) -> bool {
    them.seat != view.seat
        && view.me.is_in_town()
        && them.is_alive()
        && !(them.is_shunned || them.complained_of || view.is_shunned())
}

/// The first accuses on the forum, and then everyone complains.
fn accuse_or_complain(view: &SeatView, suspect: Seat) -> Command {
    let accusation = Call::Accuse(suspect);
    if backers(view, &accusation) == 0 { Command::Post(accusation) } else { Command::Complain(suspect) }
}

/// Somebody whom the clues have narrowed down to.
fn likely_ghoul(view: &SeatView) -> Option<&Neighbour> {
    let affairs = &view.town.affairs;
    let suspects = Some(affairs.clues.len()).filter(|&clues| clues > 1).map(|_| view.suspects())?;
    let seat = suspects.iter().copied().find(|&seat| seat != view.seat && affairs.clues_against(seat) > 1)?;
    (suspects.len() <= MOST_SUSPECTS).then(|| view.neighbour(seat))
}

impl Mind {
    /// Anybody can read the bank's log. For the rest it takes their own eyes, a grudge, or trust in the accuser.
    pub(super) fn answer_accusation(&self, view: &SeatView, accuser: Seat, seat: Seat) -> Option<Command> {
        let accused = view.neighbour(seat);
        let ties = view.me.ties;
        let debt = accused.taken.saturating_sub(accused.given) as f32;
        let is_too_greedy = debt > view.data.holdout.life.greed.debt as f32 * (0.75 + 2.0 * self.scepticism);
        let is_plausible =
            accused.complaints > 1 || accused.standing < EXPECTED_A_NIGHT * i32::from(accused.nights);
        let believes = accused.seen_at_crime
            || is_too_greedy
            || ties.grudges.contains(seat)
            || (self.trusts(view, accuser) && is_plausible && !accused.is_greedy(&view.data));
        let is_loyal = ties.friend == Some(seat) || view.me.friend_of.contains(seat);
        (believes && !is_loyal && may_complain_of(view, accused)).then_some(Command::Complain(seat))
    }

    /// Assaults a likely ghoul, accuses anyone seen at a crime, and names whoever is emptying the bank.
    pub(super) fn seek_justice(&mut self, view: &SeatView) -> Option<Command> {
        let criminal = view.roll.iter().find(|it| it.seen_at_crime && it.is_alive() && !it.complained_of);
        let is_ghoul_feeding = || {
            let mut deaths = view.roll.iter().filter_map(|it| it.death);
            deaths.any(|it| it.cause == DeathCause::EatenByGhoul && it.day + 1 >= view.day)
        };
        let ghoul = criminal.filter(|_| is_ghoul_feeding()).or_else(|| likely_ghoul(view));
        if let Some(ghoul) =
            ghoul.filter(|it| !self.plan.has_assaulted && !view.town.affairs.cleared.contains(it.seat))
            && check(view, &Command::Assault(ghoul.seat)).is_ok()
        {
            let accusation = Call::Accuse(ghoul.seat);
            self.plan.has_assaulted = backers(view, &accusation) > 0;
            return Some(if self.plan.has_assaulted {
                Command::Assault(ghoul.seat)
            } else {
                Command::Post(accusation)
            });
        }
        if let Some(criminal) = criminal.filter(|it| may_complain_of(view, it)) {
            return Some(accuse_or_complain(view, criminal.seat));
        }
        let is_unnamed = |it: &&Neighbour| backers(view, &Call::Accuse(it.seat)) == 0;
        let mut greedy = view
            .roll
            .iter()
            .filter(|it| it.withdrawn > 0 && it.is_greedy(&view.data) && may_complain_of(view, it));
        greedy.find(is_unnamed).map(|it| Command::Post(Call::Accuse(it.seat)))
    }

    fn pick_victim(&mut self, view: &SeatView, is_suitable: impl Fn(&Neighbour) -> bool) -> Option<Seat> {
        let others = view.roll.iter().filter(|it| it.seat != view.seat && is_suitable(it));
        let seats: Vec<Seat> = others.map(|it| it.seat).collect();
        self.random.pick(&seats).copied()
    }

    /// A ghoul takes an enemy if it can and a person last, and afterwards lays a false trail.
    pub(super) fn act_as_ghoul(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let hunger = me.ghoul_hunger?;
        let is_ordinary = |it: &Neighbour| it.is_here() && !it.controller.is_for_person();
        if !me.is_in_town() {
            let is_lone_companion =
                view.roll.iter().filter(|it| it.is_here()).count() == 2 && hunger >= HUNGER_TO_HUNT_OUTSIDE;
            return self.pick_victim(view, |it| is_lone_companion && is_ordinary(it)).map(Command::Devour);
        }
        if hunger >= HUNGER_TO_HUNT_IN_TOWN && view.time_left() < GHOULS_HUNT {
            let enemy = self.pick_victim(view, |it| is_ordinary(it) && me.ties.grudges.contains(it.seat));
            let victim = enemy.or_else(|| self.pick_victim(view, is_ordinary));
            return victim.or_else(|| self.pick_victim(view, Neighbour::is_here)).map(Command::Devour);
        }
        let affairs = &view.town.affairs;
        let others = view.roll.iter().filter(|it| it.is_alive() && it.seat != view.seat);
        let scapegoat = others
            .max_by_key(|it| affairs.clues_against(it.seat))
            .filter(|_| view.suspects().contains(&view.seat))?;
        Some(Command::Frame(scapegoat.seat)).filter(|frame| check(view, frame).is_ok())
    }

    /// The one of the computer's citizens whom this one would poison.
    pub(super) fn poison_target(view: &SeatView) -> Option<Seat> {
        let is_capable = matches!(view.me.temperament, Temperament::Thief | Temperament::Hoarder)
            && view.me.tenant.is_none();
        let enemy = view.roll.get(view.me.ties.grudges.first().filter(|_| is_capable)?.index())?;
        (enemy.is_alive() && !enemy.controller.is_for_person()).then_some(enemy.seat)
    }

    pub(super) fn misbehave(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        if let Some(enemy) = Mind::poison_target(view)
            && self.random.percent(POISON_CHANCE)
        {
            let has_poison = view.carries(SupplyEffect::Poison);
            return if has_poison {
                Some(Command::Poison(enemy))
            } else {
                withdraw(view, |it| it.effect == SupplyEffect::Poison)
            };
        }
        match me.temperament {
            // A viewer would be blamed for what they never ordered.
            _ if me.tenant.is_some() || self.is_far_sighted => None,
            Temperament::Thief if view.has_room() && !me.today.stole && self.random.percent(THEFT_CHANCE) => {
                self.pick_victim(view, |it| !it.is_inside || !it.is_alive()).map(Command::Steal)
            }
            Temperament::Thief if me.today.withdrawn < 2 && self.random.percent(THEFT_CHANCE) => {
                withdraw(view, |it| matches!(it.effect, SupplyEffect::Material | SupplyEffect::Food))
            }
            // What the dead leave is anybody's, and sometimes it is the dead themselves.
            Temperament::Daredevil | Temperament::Scavenger
                if view.has_room() && self.random.percent(LOOT_THE_DEAD_CHANCE) =>
            {
                self.pick_victim(view, |it| !it.is_alive()).map(Command::Steal)
            }
            _ => None,
        }
    }
}
