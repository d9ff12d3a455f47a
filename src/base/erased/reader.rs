//! The deserializer that every stored type is compiled against. Each request calls only the method of its visitor that
//! RON would, so the others are never compiled.

use super::parser::{Found, Parser, Want, out_of_turn};
use erased_serde::Error;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

pub struct Reader<'a, 'de>(pub &'a mut dyn Parser<'de>);

impl<'de> Reader<'_, 'de> {
    fn read<T>(
        &mut self,
        want: Want,
        read: impl FnOnce(Found<'_, 'de>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (mut read, mut value) = (Some(read), None);
        self.0.parse(want, &mut |found| {
            let Some(read) = read.take() else { return Err(out_of_turn()) };
            value = Some(read(found)?);
            Ok(())
        })?;
        value.ok_or_else(out_of_turn)
    }

    fn next<S: DeserializeSeed<'de>>(&mut self, want: Want, seed: S) -> Result<Option<S::Value>, Error> {
        self.read(want, |found| match found {
            Found::Inside(parser) => seed.deserialize(Reader(parser)).map(Some),
            _ => Ok(None),
        })
    }
}

/// Each line is a method, its arguments, and what it wants; then what must be found, and what is done with that.
macro_rules! requests {
    ($visitor:ident; $($method:ident($($argument:ident: $type:ty),*) $want:expr, $found:pat => $visit:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, $($argument: $type,)* $visitor: V) -> Result<V::Value, Error> {
            self.read($want, |found| if let $found = found { $visit } else { Err(out_of_turn()) })
        }
    )*};
}

macro_rules! others {
    ($($method:ident)*) => {
        requests! { visitor; $($method() Want::Other, Found::Other(it) => it.$method(visitor);)* }
    };
}

type Name = &'static str;
type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    requests! {
        visitor;
        deserialize_identifier() Want::Identifier, Found::Text(name) => visitor.visit_str(name);
        deserialize_seq() Want::Seq, Found::Inside(it) => visitor.visit_seq(Reader(it));
        deserialize_tuple(len: usize) Want::Tuple(len), Found::Inside(it) => visitor.visit_seq(Reader(it));
        deserialize_tuple_struct(name: Name, len: usize) Want::TupleStruct(name, len),
            Found::Inside(it) => visitor.visit_seq(Reader(it));
        deserialize_map() Want::Map, Found::Inside(it) => visitor.visit_map(Reader(it));
        deserialize_struct(name: Name, fields: Names) Want::Struct(name, fields),
            Found::Inside(it) => visitor.visit_map(Reader(it));
        deserialize_enum(name: Name, variants: Names) Want::Enum(name, variants),
            Found::Inside(it) => visitor.visit_enum(Reader(it));
        deserialize_unit_struct(name: Name) Want::Other,
            Found::Other(it) => it.deserialize_unit_struct(name, visitor);
    }

    others! {
        deserialize_any deserialize_ignored_any deserialize_unit deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        mut self,
        name: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.read(Want::Newtype(name), |found| match found {
            Found::Inside(parser) => visitor.visit_newtype_struct(Reader(parser)),
            Found::Text(text) => visitor.visit_borrowed_str(text),
            _ => Err(out_of_turn()),
        })
    }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        self.read(Want::Option, |found| match found {
            Found::Inside(parser) => visitor.visit_some(Reader(parser)),
            _ => visitor.visit_none(),
        })
    }
}

impl<'de> de::SeqAccess<'de> for Reader<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next(Want::Member, seed)
    }
}

impl<'de> de::MapAccess<'de> for Reader<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next(Want::Key, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.next(Want::Member, seed)?.ok_or_else(out_of_turn)
    }
}

impl<'de> de::EnumAccess<'de> for Reader<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((self.next(Want::Key, seed)?.ok_or_else(out_of_turn)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_, 'de> {
    type Error = Error;

    fn unit_variant(mut self) -> Result<(), Error> {
        self.read(Want::Nothing, |_| Ok(()))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value, Error> {
        self.next(Want::Member, seed)?.ok_or_else(out_of_turn)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
