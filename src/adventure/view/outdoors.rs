//! What the hero knows of the open country: its regions, the rule of its terrain, and the sky.

use super::View;
use crate::adventure::context::Reader;
use crate::adventure::outdoors::{is_wild, terrain, weather};
use crate::base::{Dir, GridPos};
use crate::data::{TerrainEffect, TerrainRule, Weather};

/// The sky is read ahead in steps of this many turns.
const OUTLOOK_STEP: usize = 10;

#[derive(Clone, Copy)]
pub struct OutdoorView<'a> {
    view: View<'a>,
    cx: Reader<'a>,
}

/// The next change of the weather over a hero who stays where they are.
#[derive(Clone, Copy)]
pub struct WeatherChange<'a> {
    /// At most.
    pub turns: u64,
    /// None if the sky clears.
    pub to: Option<&'a Weather>,
}

impl<'a> OutdoorView<'a> {
    pub fn of(view: View<'a>) -> Self {
        OutdoorView { view, cx: view.cx() }
    }

    /// The name of the region that the hero is in, or under.
    pub fn region(self) -> String {
        self.region_at(self.view.surface_pos())
    }

    /// The same, for a grid that the hero knows of.
    pub fn region_at(self, pos: GridPos) -> String {
        self.cx.world.region_name(self.cx.world.region_at(pos))
    }

    /// The regions whose hearts are on the hero's map, and the one that they are in, each with where its name goes.
    pub fn charted_regions(self) -> impl Iterator<Item = (String, GridPos)> {
        let world = self.cx.world;
        let own = world.region_at(self.view.surface_pos());
        let known =
            world.regions().filter(move |&region| region == own || self.view.charted(region.heart) > -2.0);
        known.map(|region| (world.region_name(region), region.heart.centre()))
    }

    /// None underground, and under a clear sky.
    pub fn weather(self) -> Option<&'a Weather> {
        weather::overhead(self.cx)
    }

    /// The weather over a grid, if it is near enough to be told from where the hero stands.
    #[inline]
    pub fn weather_at(self, pos: GridPos) -> Option<&'a Weather> {
        let is_in_view = !self.cx.state.is_underground()
            && pos.distance(self.view.pos) <= self.cx.data.outdoors.horizon.into();
        if is_in_view { weather::at(self.cx, pos, 0).map(|id| &self.cx.data.weather[id]) } else { None }
    }

    pub fn wind(self) -> Dir {
        self.cx.world.wind()
    }

    /// None underground, and if no change is in sight.
    pub fn next_change(self) -> Option<WeatherChange<'a>> {
        if self.cx.state.is_underground() {
            return None;
        }
        let now = weather::current(self.cx);
        let times = (OUTLOOK_STEP as u64..=self.cx.data.outdoors.foresight.into()).step_by(OUTLOOK_STEP);
        let (turns, then) = times
            .map(|turns| (turns, weather::at(self.cx, self.view.pos, turns)))
            .find(|(_, then)| *then != now)?;
        Some(WeatherChange { turns, to: then.map(|id| &self.cx.data.weather[id]) })
    }

    /// The rule of the terrain round the hero. None in a place, in a settlement or underground.
    pub fn rule(self) -> Option<&'a TerrainRule> {
        let id = terrain::rule_of(self.cx, self.view.pos).filter(|_| is_wild(self.cx, self.view.pos))?;
        Some(&self.cx.data.terrain_rules[id])
    }

    /// The rule that holds on a known grid.
    pub fn rule_on(self, pos: GridPos) -> Option<&'a TerrainRule> {
        self.view.tile(pos)?;
        terrain::rule_on(self.cx, pos).map(|id| &self.cx.data.terrain_rules[id])
    }

    /// Whether the rule round the hero holds where they stand, and has anything to give at this hour.
    pub fn is_rule_in_force(self) -> bool {
        self.rule_on(self.view.pos).is_some_and(|rule| match rule.effect {
            TerrainEffect::Flotsam { .. } => terrain::fresh_tide(self.cx, rule.effect).is_some(),
            _ => true,
        })
    }

    /// The grids where something that does harm is about to take the place of its warning.
    pub fn marked(self) -> impl Iterator<Item = GridPos> {
        let hazards = &self.cx.data.hazards;
        let warnings = self.view.hazards().known().filter(move |seen| {
            let left = seen.kind.leaves.as_ref().and_then(|name| hazards.named(name));
            left.is_some_and(|left| hazards[left].harm.is_some())
        });
        warnings.map(|seen| seen.pos)
    }
}
