//! Sentences for hazards, pushes, props and doors.

use super::combat::verb;
use super::{Line, Narrator};
use crate::adventure::hazards::{GroundEvent, Obstacle};
use crate::data::words::{Tone, word};

pub fn tell(narrator: Narrator, event: &GroundEvent) -> Option<Line> {
    let data = narrator.data;
    Some(match event {
        GroundEvent::Laid(_) => return None,
        GroundEvent::Reacted { hazard, to } => {
            let hazard = &data.hazards[*hazard];
            (Tone::Notable, format!("The {} {}.", hazard.name, hazard.reaction_to(*to)?.text))
        }
        GroundEvent::Conducted { hazard, element } => {
            (Tone::Notable, format!("The {} carries the {}.", data.hazards[*hazard].name, word(element)))
        }
        GroundEvent::Caught { victim, hazard } => {
            let is = verb(*victim, "are", "is");
            (
                Tone::Notable,
                format!("{} {is} caught in the {}.", narrator.the(*victim), data.hazards[*hazard].name),
            )
        }
        GroundEvent::Slid { actor, hazard } => {
            let slides = verb(*actor, "slide", "slides");
            (
                Tone::Plain,
                format!("{} {slides} across the {}.", narrator.the(*actor), data.hazards[*hazard].name),
            )
        }
        GroundEvent::Slammed { victim, into } => {
            let subject = narrator.the(*victim);
            let slams = verb(*victim, "slam", "slams");
            let text = match into {
                Obstacle::Solid(name) => format!("{subject} {slams} into the {name}."),
                Obstacle::Actor(other) => format!("{subject} {slams} into {}.", narrator.the(*other)),
                Obstacle::Lava => {
                    format!("{subject} {} at the brink of the lava.", verb(*victim, "teeter", "teeters"))
                }
            };
            (if victim.is_hero() { Tone::Danger } else { Tone::Notable }, text)
        }
        GroundEvent::Kicked { by, feature } => {
            let text = format!(
                "{} {} the {}.",
                narrator.the(*by),
                verb(*by, "kick", "kicks"),
                data.features[*feature].name
            );
            (if by.is_hero() { Tone::Plain } else { Tone::Danger }, text)
        }
        GroundEvent::Shoved(feature) => {
            (Tone::Plain, format!("You shove the {}.", data.features[*feature].name))
        }
        GroundEvent::Burst { prop, feature } => {
            (Tone::Notable, format!("The {} {}.", data.features[*feature].name, data.props[*prop].text))
        }
        GroundEvent::DoorShut => (Tone::Plain, "You kick the door shut.".into()),
        GroundEvent::DoorRattled => (Tone::Notable, "Something throws itself at the door.".into()),
    })
}
