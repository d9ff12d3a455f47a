use super::Random;
use serde::Deserialize;
use std::fmt;

/// A roll of dice, written `2d6`, `2d6+3`, or `7` for a number that is not rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Dice {
    count: u8,
    sides: u16,
    plus: u16,
}

impl Dice {
    pub fn roll(self, random: &mut Random) -> i32 {
        (0..self.count).map(|_| random.between(1, self.sides.into())).sum::<i32>() + i32::from(self.plus)
    }

    /// The highest that can be rolled.
    pub fn most(self) -> i32 {
        i32::from(self.count) * i32::from(self.sides) + i32::from(self.plus)
    }

    pub fn mean(self) -> f32 {
        f32::from(self.count) * (f32::from(self.sides) + 1.0) / 2.0 + f32::from(self.plus)
    }
}

impl TryFrom<String> for Dice {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        if let Ok(plus @ 1..) = text.parse() {
            return Ok(Dice { count: 0, sides: 0, plus });
        }
        let (dice, plus) = text.split_once('+').unwrap_or((&text, "0"));
        match dice.split_once('d').map(|(count, sides)| (count.parse(), sides.parse(), plus.parse())) {
            Some((Ok(count @ 1..), Ok(sides @ 1..), Ok(plus))) => Ok(Dice { count, sides, plus }),
            _ => Err(format!("\"{text}\" is not dice such as \"2d6\"")),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "{}", self.plus);
        }
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.plus > 0 { write!(f, "+{}", self.plus) } else { Ok(()) }
    }
}
