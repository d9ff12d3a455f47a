//! Life in the open: regions, each terrain's rule, and the weather.

pub mod forage;
pub mod terrain;
pub mod weather;

use super::clock::Ticks;
use super::context::{Context, Reader};
use super::event::{NamedItem, Participant};
use super::items::is_default;
use crate::base::{Dir, GridPos};
use crate::data::{Id, Terrain, TerrainRule, Weather};
use crate::world::{Region, RegionId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A region is not announced again until the hero has been in this many others, or a walk along a border would fill the log.
const RECENT_REGIONS: usize = 3;

/// What is saved of life in the open. The rest follows from the seed and the clock.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outdoors {
    /// The regions last announced, the latest last.
    recent_regions: Vec<RegionId>,
    /// The terrains whose rules the hero has been told.
    told: Vec<Terrain>,
    /// The grids whose forage is lying in the window, or has been taken.
    foraged: BTreeSet<GridPos>,
    /// The end of the last wait that the hero spent concealed.
    #[serde(skip_serializing_if = "is_default")]
    concealed_until: Option<Ticks>,
    /// The number of the last tide in which the hero searched the shore.
    #[serde(skip_serializing_if = "is_default")]
    combed_tide: Option<u64>,
    /// The id of the weather that a wizard has fixed. One that names none is a clear sky.
    #[serde(skip_serializing_if = "is_default")]
    fixed_weather: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_change: Option<weather::Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OutdoorEvent {
    EnteredRegion(Region),
    RuleTold(Id<TerrainRule>),
    WeatherBegan(Id<Weather>),
    WeatherEnded(Id<Weather>),
    /// Lightning is about to strike round someone.
    Marked(Participant),
    WentToGround,
    /// From a height or a report, the hero learned of so many things that were not on their map.
    Surveyed(usize),
    Combed(NamedItem),
    Drifted(Dir),
}

/// Whether a grid is under the open sky, and in no place or settlement.
pub fn is_wild(cx: Reader, pos: GridPos) -> bool {
    !cx.state.is_underground() && cx.world.place_at(pos).is_none() && cx.world.settlement_at(pos).is_none()
}

/// Announces the region that the hero has come into.
pub fn note_region(cx: &mut Context) {
    let pos = cx.state.hero_pos();
    let region = cx.world.region_at(pos);
    let recent = &mut cx.state.outdoors.recent_regions;
    if recent.contains(&region.id) || cx.world.place_at(pos).is_some() {
        return;
    }
    recent.push(region.id);
    if recent.len() > RECENT_REGIONS {
        recent.remove(0);
    }
    cx.emit(OutdoorEvent::EnteredRegion(region));
}

/// The percentage of the usual range at which one who stands on a grid is noticed.
pub fn notice_percent(cx: Reader, pos: GridPos) -> f32 {
    let by_weather = weather::overhead(cx).map_or(100, |weather| weather.notice);
    f32::from(by_weather) * f32::from(terrain::notice_percent(cx, pos)) / 100.0
}
