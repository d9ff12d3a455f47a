//! Sentences for allies' comings, goings and orders.

use super::{Line, Narrator};
use crate::adventure::allies::{AllyEvent, Bond};
use crate::adventure::event::Participant;
use crate::data::words::Tone;

pub fn tell(narrator: Narrator, ally: Participant, event: AllyEvent) -> Line {
    let name = narrator.the(ally);
    let species = ally.species().map(|species| &narrator.data.species[species]);
    let in_full = match species {
        Some(species) if !species.unique => format!("{name} the {}", species.name),
        _ => name.clone(),
    };
    match event {
        AllyEvent::Joined(Bond::Hired { .. }) => {
            (Tone::Good, format!("{in_full} counts the money twice, and falls in behind you."))
        }
        AllyEvent::Joined(Bond::Freed) => (Tone::Good, format!("{in_full} is free, and comes with you.")),
        AllyEvent::Joined(Bond::Summoned { .. }) => (Tone::Good, format!("{in_full} answers your call.")),
        AllyEvent::Joined(Bond::Charmed { .. }) => (Tone::Good, format!("{name} comes round to your view.")),
        AllyEvent::Declined => {
            (Tone::Notable, format!("{name} sees that you have company enough, and makes for home."))
        }
        AllyEvent::ResistedCharm => (Tone::Plain, format!("{name} is not charmed.")),
        AllyEvent::CharmEnded => (Tone::Danger, format!("{name} remembers whose side it is on.")),
        AllyEvent::Faded => (Tone::Plain, format!("{name} goes back to wherever it came from.")),
        AllyEvent::Paid(wage) => (Tone::Plain, format!("You pay {name} the day's wage of {wage} gold.")),
        AllyEvent::LeftUnpaid(wage) => {
            (Tone::Danger, format!("You cannot find the day's wage of {wage} gold, and {name} leaves."))
        }
        AllyEvent::Dismissed => (Tone::Plain, format!("{name} takes a seat by the fire, and stays in it.")),
        AllyEvent::BadlyHurt => (Tone::Danger, format!("{name} is badly hurt!")),
        AllyEvent::Follows => (Tone::Plain, format!("{name} will follow you.")),
        AllyEvent::Holds => (Tone::Plain, format!("{name} will hold.")),
        AllyEvent::Attacks(None) => (Tone::Plain, format!("{name} will attack on sight.")),
        AllyEvent::Attacks(Some(enemy)) => (Tone::Plain, format!("{name} goes for {}.", narrator.the(enemy))),
    }
}
