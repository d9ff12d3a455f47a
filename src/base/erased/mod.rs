//! RON, written and read through trait objects.
//!
//! `erased_serde` does the writing, and reads numbers and text. It would compile all thirty methods of each of the game's
//! 1,400 other visitors, which is half of the game's machine code, so those go through `Reader`.

mod parser;
mod reader;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Stores and reads exactly as its value does. Without it, RON's parser and printer are compiled into every stored type.
pub struct Erased<T>(pub T);

impl<T: Serialize> Serialize for Erased<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&self.0, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Erased<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut parser = parser::Value(Some(deserializer));
        T::deserialize(reader::Reader(&mut parser)).map(Erased).map_err(de::Error::custom)
    }
}

pub fn to_ron(value: &(impl Serialize + ?Sized)) -> Result<String, ron::Error> {
    ron::to_string(&Erased(value))
}

pub fn from_ron<'a, T: Deserialize<'a>>(text: &'a str) -> ron::error::SpannedResult<T> {
    ron::from_str(text).map(|Erased(value)| value)
}

#[cfg(test)]
mod tests;
