//! Sentences for a dungeon's rule and its keeper's words.

use super::{Line, Narrator};
use crate::adventure::event::DungeonEvent;
use crate::data::words::Tone;

pub fn tell(narrator: Narrator, event: &DungeonEvent) -> Option<Line> {
    let data = narrator.data;
    Some(match event {
        DungeonEvent::RuleTold(id) => {
            let rule = &data.dungeon_rules[*id];
            (Tone::Notable, format!("{}. {}", rule.name, rule.told))
        }
        DungeonEvent::LessonGiven(id) => {
            (Tone::Good, format!("Chalked by the stair: \"{}\"", data.dungeon_rules[*id].lesson))
        }
        DungeonEvent::Warned { text } => (Tone::Danger, text.clone()),
        DungeonEvent::Struck { text, subject, .. } => {
            let name = subject.map_or("something".into(), |subject| narrator.the(subject));
            (Tone::Notable, text.as_ref()?.replace("{}", &name))
        }
        DungeonEvent::KeeperSpoke { keeper, words } => {
            (Tone::Danger, format!("{}: \"{words}\"", data.species[*keeper].name))
        }
    })
}
