//! Turns scrolling into whole steps.

use super::System;
use crate::ui::Input;

/// What Windows reports for a notch. A free-spinning wheel or a trackpad reports parts of it.
const WINDOWS_NOTCH: f32 = 120.0;
/// How far the fingers move on a macOS trackpad for one step.
const POINTS_PER_STEP: f32 = 40.0;

/// Adds up scrolling until it makes a step.
#[derive(Default)]
pub struct Wheel {
    /// The part of a step scrolled so far.
    remainder: f32,
}

impl Wheel {
    /// The steps for a turn of the wheel, in that system's units.
    pub fn turn(&mut self, system: System, amount: f32) -> Option<Input> {
        match system {
            System::X11 => self.add(amount),
            System::Windows => self.add(amount / WINDOWS_NOTCH),
            // Each event is a notch, whose amount grows with the wheel's speed.
            System::MacOs => (amount != 0.0).then_some(Input::Wheel(amount.signum() as i32)),
        }
    }

    /// The steps for a movement of the fingers on a trackpad.
    pub fn swipe(&mut self, points: f32) -> Option<Input> {
        self.add(points / POINTS_PER_STEP)
    }

    fn add(&mut self, steps: f32) -> Option<Input> {
        let has_reversed = steps * self.remainder < 0.0;
        let total = if has_reversed { steps } else { self.remainder + steps };
        self.remainder = total.fract();
        (total.abs() >= 1.0).then_some(Input::Wheel(total as i32))
    }
}
