//! The weather, as a function of the seed, a grid and the time. Nothing of it is saved.

use super::World;
use crate::base::{Dir, GridPos, Vec2, hash_at};
use crate::data::{Id, Weather};

/// No front starts a game within this many grids of home.
const FAIR_START: f32 = 64.0;

/// A disc of weather.
struct Front {
    /// Where it was at the first midnight.
    centre: GridPos,
    radius: f32,
    /// Below 100. It decides the kinds of weather that the front can bring.
    roll: u8,
}

impl World {
    /// The way that the wind blows, and all weather moves.
    pub fn wind(&self) -> Dir {
        Dir::ALL[(self.spec.seed.part("wind").0 % 8) as usize]
    }

    /// Where the air over a grid was at the first midnight.
    fn upwind(&self, pos: GridPos, minutes: u64) -> GridPos {
        let wind = self.wind();
        let slant = if wind.is_diagonal() { 141 } else { 100 };
        // The sky repeats long before a coordinate could overflow.
        let travelled = (minutes * u64::from(self.data.outdoors.fronts.drift) / slant % (1 << 23)) as i32;
        let (dx, dy) = wind.delta();
        pos.offset(-dx * travelled, -dy * travelled)
    }

    /// The front in the same square of the sky as a point of it.
    fn front_near(&self, air: GridPos) -> Option<Front> {
        let rules = &self.data.outdoors.fronts;
        let spacing = i32::from(rules.spacing);
        let square = (air.x.div_euclid(spacing), air.y.div_euclid(spacing));
        let bits = hash_at(self.spec.seed.part("fronts").0, square);
        let draw = |nth: u32, limit: i32| (((bits >> (12 * nth)) & 0xfff) as i32 * limit) >> 12;
        if draw(0, 100) >= rules.chance.into() {
            return None;
        }
        let (least, most) = rules.radius.ends();
        let radius = least + draw(1, most - least + 1);
        let slack = spacing - 2 * radius;
        let corner = GridPos::new(square.0 * spacing, square.1 * spacing);
        let centre = corner.offset(radius + draw(2, slack), radius + draw(3, slack));
        Some(Front { centre, radius: radius as f32, roll: draw(4, 100) as u8 })
    }

    /// None under a clear sky. `minutes` are counted from the first midnight.
    pub fn weather_at(&self, pos: GridPos, minutes: u64) -> Option<Id<Weather>> {
        let air = self.upwind(pos, minutes);
        let front = self.front_near(air)?;
        let from_centre = |point: GridPos| -> Vec2 { point.offset(-front.centre.x, -front.centre.y).vec() };
        let distance = from_centre(air).length();
        if distance >= front.radius {
            return None;
        }
        let home = self.upwind(self.home().layout.meeting_point, self.data.rules.start_minute.into());
        if from_centre(home).length() < front.radius + FAIR_START {
            return None;
        }
        let cell = self.land.cell(pos.block());
        let holds = |weather: &Weather| {
            weather.fronts.includes(front.roll)
                && distance * 100.0 < front.radius * f32::from(weather.core)
                && cell.meets(&weather.when)
        };
        self.data.weather.iter().find(|(_, weather)| holds(weather)).map(|(id, _)| id)
    }
}
