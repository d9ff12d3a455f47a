//! RON, written and read through trait objects.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Stores and reads exactly as its value does. Without it, RON's parser and printer are compiled into every stored type,
/// and are half of all the code that a build has to optimise.
pub struct Erased<T>(pub T);

impl<T: Serialize> Serialize for Erased<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&self.0, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Erased<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut erased = <dyn erased_serde::Deserializer>::erase(deserializer);
        erased_serde::deserialize(&mut erased).map(Erased).map_err(de::Error::custom)
    }
}

pub fn to_ron(value: &(impl Serialize + ?Sized)) -> Result<String, ron::Error> {
    ron::to_string(&Erased(value))
}

pub fn from_ron<'a, T: Deserialize<'a>>(text: &'a str) -> ron::error::SpannedResult<T> {
    ron::from_str(text).map(|Erased(value)| value)
}
