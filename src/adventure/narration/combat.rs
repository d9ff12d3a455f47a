//! Sentences for blows, wounds, statuses and what creatures do. One template serves any two participants.

use super::{Line, Narrator, town};
use crate::adventure::combat::Source;
use crate::adventure::event::{CreatureEvent, Hit, Participant};
use crate::data::words::{Tone, with_article, word};
use crate::data::{Element, Id, Status, Trap};

/// The form of a verb that goes with a participant: "you miss", "the wolf misses".
pub(super) fn verb<'a>(subject: Participant, for_hero: &'a str, for_other: &'a str) -> &'a str {
    if subject.is_hero() { for_hero } else { for_other }
}

fn tone_of_harm(victim: Participant) -> Tone {
    if victim.is_hero() { Tone::Danger } else { Tone::Plain }
}

pub fn miss(narrator: Narrator, attacker: Participant, defender: Participant, source: &Source) -> Line {
    let object = narrator.the(defender);
    let text = match source {
        Source::Missile(kind) => format!("The {} misses {object}.", narrator.data.items[kind].name),
        Source::Ability if defender.is_hero() => "It misses.".into(),
        _ => format!("{} {} {object}.", narrator.the(attacker), verb(attacker, "miss", "misses")),
    };
    (Tone::Plain, text)
}

pub fn blow(
    narrator: Narrator,
    attacker: Participant,
    defender: Participant,
    verb: &str,
    amount: Option<i32>,
) -> Line {
    let cost = amount.filter(|&amount| amount > 0).map_or(String::new(), |amount| format!(" for {amount}"));
    (tone_of_harm(defender), format!("{} {verb} {}{cost}.", narrator.the(attacker), narrator.the(defender)))
}

/// Every loss of the hero's is told. A creature's is not if it is only wasting, or if its death will say as much.
pub fn damage(narrator: Narrator, hit: &Hit) -> Option<Line> {
    let Hit { victim, amount, .. } = *hit;
    let object = narrator.the(victim);
    let text = match (&hit.source, hit.by) {
        _ if victim.is_hero() && amount == 0 && hit.exposure > 0 => {
            let origin = hit.by.map_or_else(|| hit.source.words(narrator.data), |by| narrator.the(by));
            return Some((Tone::Good, format!("You take no harm from {origin}.")));
        }
        (Source::Blow { verb }, Some(attacker)) => {
            return Some(blow(narrator, attacker, victim, verb, Some(amount)));
        }
        _ if victim.is_hero() => return hero_loss(narrator, hit),
        (Source::Weapon { is_ambush: true, .. }, _) => {
            return Some((Tone::Good, format!("You catch {object} unawares, for {amount}.")));
        }
        (Source::Missile(kind), _) => {
            format!("The {} hits {object} for {amount}.", narrator.data.items[kind].name)
        }
        (Source::Poison | Source::Bleeding, _) => return None,
        (Source::DungeonRule(_), _) if victim.is_seen() && amount > 0 => {
            format!("{object} takes {amount} from {}.", hit.source.words(narrator.data))
        }
        (Source::Hazard(_), _) if victim.is_seen() && hit.exposure == 100 => {
            format!("{object} takes {amount} from the {}.", hit.source.words(narrator.data))
        }
        _ if hit.is_fatal || !victim.is_seen() && !matches!(hit.source, Source::Weapon { .. }) => {
            return None;
        }
        (Source::Weapon { hits: 1, .. }, _) => format!("You hit {object} for {amount}."),
        (Source::Weapon { hits: 2, .. }, _) => format!("You hit {object} twice, for {amount}."),
        (Source::Weapon { hits, .. }, _) => format!("You hit {object} {hits} times, for {amount}."),
        _ if hit.exposure == 0 => format!("{object} is unharmed."),
        _ if hit.exposure < 100 => format!("{object} resists, and takes {amount}."),
        _ => format!("{object} takes {amount}."),
    };
    Some((Tone::Plain, text))
}

fn hero_loss(narrator: Narrator, hit: &Hit) -> Option<Line> {
    let amount = hit.amount;
    let origin = match hit.by.filter(|by| !by.is_hero()) {
        Some(attacker) => narrator.the(attacker),
        None => hit.source.words(narrator.data),
    };
    let text = match (&hit.source, hit.element) {
        (Source::Holdout(_), _) => return None,
        (Source::BloodMagic, _) => {
            return Some((Tone::Notable, format!("You pay {amount} health in blood.")));
        }
        (Source::Drowning, _) => format!("You are drowning, and lose {amount} health!"),
        (_, None) => format!("You lose {amount} health to {origin}."),
        (_, Some(Element::Force)) => format!("You take {amount} from {origin}."),
        (_, Some(element)) if word(element) == origin => format!("You take {amount} from the {origin}."),
        (_, Some(element)) => format!("You take {amount} {} damage from {origin}.", word(element)),
    };
    Some((Tone::Danger, text))
}

pub fn death(narrator: Narrator, victim: Participant, killer: Option<Participant>) -> Line {
    let is_living = victim.species().is_none_or(|species| narrator.data.species[species].is_living());
    let name = narrator.the(victim);
    match killer.filter(|killer| !killer.is_hero() && killer.id != victim.id) {
        Some(killer) if victim.is_companion() => {
            (Tone::Danger, format!("{name} falls to {}, and will not get up.", narrator.the(killer)))
        }
        None if victim.is_companion() => (Tone::Danger, format!("{name} falls, and will not get up.")),
        Some(killer) => (
            Tone::Plain,
            format!("{} {} {name}.", narrator.the(killer), if is_living { "kills" } else { "destroys" }),
        ),
        None => (Tone::Good, format!("{name} {}.", if is_living { "dies" } else { "is destroyed" })),
    }
}

pub fn status_began(narrator: Narrator, actor: Participant, status: Status) -> Line {
    let rules = narrator.data.status(status);
    let tone = if actor.is_hero() && !rules.harmful { Tone::Good } else { tone_of_harm(actor) };
    (tone, format!("{} {} {}.", narrator.the(actor), verb(actor, "are", "is"), rules.word))
}

/// Told only of a creature, and not of the poison that comes with every bite.
pub fn status_resisted(narrator: Narrator, actor: Participant, status: Status) -> Option<Line> {
    let rules = narrator.data.status(status);
    (!actor.is_hero() && rules.wastes == 0.0)
        .then(|| (Tone::Plain, format!("{} will not be {}.", narrator.the(actor), rules.word)))
}

pub fn status_ended(narrator: Narrator, actor: Participant, status: Status) -> Line {
    let word = &narrator.data.status(status).word;
    (Tone::Plain, format!("{} {} no longer {word}.", narrator.the(actor), verb(actor, "are", "is")))
}

pub fn trap(narrator: Narrator, victim: Participant, trap: Id<Trap>) -> Line {
    let trap = &narrator.data.traps[trap];
    if victim.is_hero() {
        (Tone::Danger, trap.text.clone())
    } else {
        (Tone::Notable, format!("{} sets off {}.", narrator.the(victim), with_article(&trap.name)))
    }
}

pub fn creature(narrator: Narrator, creature: Participant, event: &CreatureEvent) -> Option<Line> {
    let name = narrator.the(creature);
    Some(match event {
        CreatureEvent::FirstSeen => {
            let unique =
                Some(&narrator.data.species[creature.species()?]).filter(|species| species.unique)?;
            (Tone::Danger, format!("{} is here. {}", unique.name, unique.description))
        }
        CreatureEvent::Woke => (Tone::Notable, format!("{name} wakes.")),
        CreatureEvent::Ambushed => (Tone::Danger, format!("{name} springs from hiding.")),
        CreatureEvent::Noticed(enemy) => {
            (Tone::Notable, format!("{name} has seen {}.", narrator.the(*enemy)))
        }
        CreatureEvent::Warned { text } => (Tone::Danger, format!("{name} {text}!")),
        CreatureEvent::UsedAbility { text } => (Tone::Notable, format!("{name} {text}.")),
        CreatureEvent::Pursued => (Tone::Danger, format!("{name} follows you by the stair.")),
        CreatureEvent::Multiplied => (Tone::Notable, format!("{name} multiplies.")),
        CreatureEvent::Split => (Tone::Notable, format!("{name} splits in two.")),
        CreatureEvent::Reflected => (Tone::Danger, format!("{name} turns the bolt back.")),
        CreatureEvent::Staggered { was_readying: true } => {
            (Tone::Good, format!("{name} reels, and its attack is spoilt."))
        }
        CreatureEvent::Staggered { was_readying: false } => (Tone::Plain, format!("{name} reels.")),
        CreatureEvent::Distracted => (Tone::Good, format!("{name} looks the wrong way.")),
        CreatureEvent::FellAsleep => (Tone::Good, format!("{name} falls asleep.")),
        CreatureEvent::ResistedSleep => (Tone::Plain, format!("{name} will not sleep.")),
        CreatureEvent::HasNoLife => (Tone::Plain, format!("{name} has no life to take.")),
        CreatureEvent::Fell => (Tone::Good, format!("{name} drops out of sight.")),
        CreatureEvent::Stole(loot) => {
            (Tone::Danger, format!("{name} makes off with {}!", narrator.item(loot)))
        }
        CreatureEvent::GaveNoAnswer(silence) => (Tone::Plain, format!("{name} {}.", town::silence(*silence))),
        CreatureEvent::Spoke(remark) => {
            (Tone::Notable, format!("{name}: \"{}\"", town::remark(narrator, remark)))
        }
    })
}
