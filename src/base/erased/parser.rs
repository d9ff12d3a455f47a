//! A parser as a trait object, which knows nothing of the types that are read from it.

use erased_serde::Error;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _};
use std::fmt;

/// Stands at a value, or inside a sequence, a map or an enum.
pub trait Parser<'de> {
    fn parse(&mut self, want: Want, take: Take<'_, 'de>) -> Result<(), Error>;
}

/// Is called once. A trait object cannot be `FnOnce` without a box.
pub type Take<'a, 'de> = &'a mut dyn FnMut(Found<'_, 'de>) -> Result<(), Error>;

#[derive(Clone, Copy)]
pub enum Want {
    Identifier,
    Option,
    Newtype(&'static str),
    Seq,
    Tuple(usize),
    TupleStruct(&'static str, usize),
    Map,
    Struct(&'static str, &'static [&'static str]),
    Enum(&'static str, &'static [&'static str]),
    /// A number, text, or a value of any shape. Few types ask for these.
    Other,
    /// A map's next key, or the name of a variant.
    Key,
    /// A sequence's next element, the value of a map's key, or the one value of a variant.
    Member,
    /// The end of a variant that holds nothing.
    Nothing,
}

pub enum Found<'a, 'de> {
    /// An identifier, or the text of a `RawValue`.
    Text(&'de str),
    Inside(&'a mut dyn Parser<'de>),
    Other(&'a mut dyn erased_serde::Deserializer<'de>),
    Nothing,
}

/// Only a `Deserialize` that breaks serde's order of calls can cause it.
pub fn out_of_turn() -> Error {
    Error::custom("a value was read out of turn")
}

pub struct Value<D>(pub Option<D>);

impl<'de, D: Deserializer<'de>> Parser<'de> for Value<D> {
    fn parse(&mut self, want: Want, take: Take<'_, 'de>) -> Result<(), Error> {
        let value = self.0.take().ok_or_else(out_of_turn)?;
        let visitor = Visitor(take);
        let parsed = match want {
            Want::Identifier => value.deserialize_identifier(visitor),
            Want::Option => value.deserialize_option(visitor),
            Want::Newtype(name) => value.deserialize_newtype_struct(name, visitor),
            Want::Seq => value.deserialize_seq(visitor),
            Want::Tuple(len) => value.deserialize_tuple(len, visitor),
            Want::TupleStruct(name, len) => value.deserialize_tuple_struct(name, len, visitor),
            Want::Map => value.deserialize_map(visitor),
            Want::Struct(name, fields) => value.deserialize_struct(name, fields, visitor),
            Want::Enum(name, variants) => value.deserialize_enum(name, variants, visitor),
            Want::Other => visitor.give(Found::Other(&mut <dyn erased_serde::Deserializer>::erase(value))),
            Want::Key | Want::Member | Want::Nothing => return Err(out_of_turn()),
        };
        parsed.map_err(Error::custom)
    }
}

struct Seq<A>(A);

impl<'de, A: de::SeqAccess<'de>> Parser<'de> for Seq<A> {
    fn parse(&mut self, _: Want, take: Take<'_, 'de>) -> Result<(), Error> {
        let element = self.0.next_element_seed(Visitor(take)).map_err(Error::custom)?;
        element.map_or_else(|| take(Found::Nothing), Ok)
    }
}

struct Map<A>(A);

impl<'de, A: de::MapAccess<'de>> Parser<'de> for Map<A> {
    fn parse(&mut self, want: Want, take: Take<'_, 'de>) -> Result<(), Error> {
        let parsed = match want {
            Want::Key => self.0.next_key_seed(Visitor(take)),
            _ => self.0.next_value_seed(Visitor(take)).map(Some),
        };
        parsed.map_err(Error::custom)?.map_or_else(|| take(Found::Nothing), Ok)
    }
}

struct Enum<A, V> {
    before_name: Option<A>,
    after_name: Option<V>,
}

impl<'de, A: de::EnumAccess<'de>> Parser<'de> for Enum<A, A::Variant> {
    fn parse(&mut self, want: Want, take: Take<'_, 'de>) -> Result<(), Error> {
        use de::VariantAccess;
        let visitor = Visitor(take);
        let parsed = match (want, self.before_name.take(), self.after_name.take()) {
            (Want::Key, Some(it), _) => it.variant_seed(visitor).map(|((), it)| self.after_name = Some(it)),
            (Want::Nothing, _, Some(it)) => it.unit_variant().and_then(|()| visitor.give(Found::Nothing)),
            (Want::Member, _, Some(it)) => it.newtype_variant_seed(visitor),
            (Want::Tuple(len), _, Some(it)) => it.tuple_variant(len, visitor),
            (Want::Struct(_, fields), _, Some(it)) => it.struct_variant(fields, visitor),
            _ => return Err(out_of_turn()),
        };
        parsed.map_err(Error::custom)
    }
}

struct Visitor<'a, 'de>(Take<'a, 'de>);

impl<'de> Visitor<'_, 'de> {
    fn give<E: de::Error>(self, found: Found<'_, 'de>) -> Result<(), E> {
        self.0(found).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Visitor<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.give(Found::Inside(&mut Value(Some(value))))
    }
}

impl<'de> de::Visitor<'de> for Visitor<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name or a value with parts")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<(), E> {
        self.give(Found::Text(text))
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.give(Found::Nothing)
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.deserialize(value)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.deserialize(value)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        self.give(Found::Inside(&mut Seq(access)))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        self.give(Found::Inside(&mut Map(access)))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        self.give(Found::Inside(&mut Enum { before_name: Some(access), after_name: None }))
    }
}
