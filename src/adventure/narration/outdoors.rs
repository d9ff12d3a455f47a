//! Sentences for regions, terrain and weather.

use super::{Line, Narrator};
use crate::adventure::OutdoorEvent;
use crate::data::words::{Tone, counted};

pub fn tell(narrator: Narrator, event: &OutdoorEvent) -> Line {
    let data = narrator.data;
    match event {
        OutdoorEvent::EnteredRegion(region) => {
            (Tone::Notable, format!("You come into {}.", narrator.world.region_name(*region)))
        }
        OutdoorEvent::RuleTold(id) => (Tone::Plain, data.terrain_rules[*id].help.clone()),
        OutdoorEvent::WeatherBegan(id) => (Tone::Notable, data.weather[*id].begins.clone()),
        OutdoorEvent::WeatherEnded(id) => (Tone::Plain, data.weather[*id].ends.clone()),
        OutdoorEvent::Marked(target) if target.is_hero() => (Tone::Danger, "Your hair stands on end.".into()),
        OutdoorEvent::Marked(target) => {
            (Tone::Notable, format!("The air begins to hum round {}.", narrator.the(*target)))
        }
        OutdoorEvent::WentToGround => (Tone::Plain, "You lie low in the grass.".into()),
        OutdoorEvent::Surveyed(count) => (
            Tone::Good,
            format!("You look the country over, and add {} to your map.", counted(*count, "mark")),
        ),
        OutdoorEvent::Combed(item) => (Tone::Good, format!("The tide has left {}.", narrator.item(item))),
        OutdoorEvent::Drifted(dir) => (Tone::Plain, format!("The current carries you {}.", dir.name())),
    }
}
