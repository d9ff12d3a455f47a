//! Blows that are being shown in the desert or a ruin.

use super::scenes;
use crate::base::Vec2;
use crate::holdout::{Event, Seat, SeatView};
use crate::ui::scene::Figure;

/// In seconds.
const BLOW_LASTS: f32 = 0.7;
const MOST_FALLING: u16 = 6;

struct Blow {
    fighter: Seat,
    kills: u16,
    /// From 0 to 1.
    age: f32,
}

#[derive(Default)]
pub struct Fights(Vec<Blow>);

/// From a fighter to the zombie that has this number.
fn reach(fighter: Seat, number: u16) -> Vec2 {
    let angle = f32::from(fighter.0) + 0.9 * f32::from(number);
    Vec2::new(angle.cos(), 0.6 * angle.sin()) * 1.1
}

impl Fights {
    pub fn note(&mut self, view: &SeatView, event: &Event) {
        match *event {
            Event::Fought { kills } => self.0.push(Blow { fighter: view.seat, kills, age: 0.0 }),
            Event::SawFight { fighter, kills } => self.0.push(Blow { fighter, kills, age: 0.0 }),
            _ => {}
        }
    }

    /// Returns whether any is still being shown.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.0.retain_mut(|blow| {
            blow.age += seconds / BLOW_LASTS;
            blow.age < 1.0
        });
        !self.0.is_empty()
    }

    /// How far a citizen leans out of their grid.
    pub fn lunge(&self, seat: Seat) -> Vec2 {
        let blow = self.0.iter().find(|blow| blow.fighter == seat);
        blow.map_or(Vec2::new(0.0, 0.0), |blow| {
            reach(seat, 0) * (0.5 - (2.5 * blow.age - 0.5).abs()).max(0.0)
        })
    }

    /// Those that are struck: falling, or only staggering if the blow killed none.
    pub fn zombies(&self, view: &SeatView) -> Vec<Figure> {
        let mut figures = Vec::new();
        for blow in &self.0 {
            let Some(pos) = view.neighbour(blow.fighter).pos else { continue };
            for number in 0..blow.kills.clamp(1, MOST_FALLING) {
                let at = pos.vec()
                    + reach(blow.fighter, number)
                        * (1.0 + blow.age * if blow.kills == 0 { 1.2 } else { 0.4 });
                let flash = if blow.kills > 0 && blow.age > 0.2 { 0.8 } else { 0.0 };
                figures.push(Figure {
                    flash,
                    fallen: if blow.kills > 0 { ((blow.age - 0.2) * 4.0).clamp(0.0, 1.0) } else { 0.0 },
                    opacity: (2.0 - 2.0 * blow.age).min(1.0),
                    ..scenes::zombie(view, number.into(), at)
                });
            }
        }
        figures
    }
}
