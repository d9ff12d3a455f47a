use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ron::value::RawValue;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Every {
    pair: Pair,
    #[serde(default)]
    wrapped: Option<Wrapped>,
    variants: Vec<Variant>,
    map: BTreeMap<(u8, char), Either>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Pair(u64, Unit);

#[derive(Debug, PartialEq, Deserialize)]
struct Unit;

#[derive(Debug, PartialEq, Deserialize)]
struct Wrapped([i8; 2]);

#[derive(Debug, PartialEq, Deserialize)]
enum Variant {
    Bare,
    Newtype(Box<Variant>),
    Tuple(String, bool),
    Struct { only: Option<u8> },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Either {
    Flag(bool),
    List(Vec<u8>),
}

const EVERY: &str = r#"Every(
    pair: (18446744073709551615, Unit),
    wrapped: Some(((-1, 2))),
    variants: [
        Bare
        , Newtype(Tuple("a\"b", true)),
        Struct(only: None, passed_over: {"x": [1]}),
    ],
    map: {(1, 'x'): false, (2, 'y'): [3]},
)"#;

#[test]
fn every_shape_is_read_as_ron_alone_reads_it() {
    assert_eq!(from_ron::<Every>(EVERY).unwrap(), ron::from_str(EVERY).unwrap());
    assert_eq!(from_ron::<&RawValue>(EVERY).unwrap().get_ron(), EVERY);
}

#[test]
fn a_mistake_names_its_cause_and_its_line() {
    for (right, wrong, line, cause) in [
        ("wrapped", "wraped", 3, "unknown field `wraped`"),
        ("Bare", "Bear", 5, "unknown variant `Bear`"),
        ("only: None", "only: None, only: None", 7, "duplicate field `only`"),
        ("map: {(1, 'x'): false, (2, 'y'): [3]},", "", 10, "missing field `map`"),
        ("-1", "one", 3, "integer"),
    ] {
        let error = from_ron::<Every>(&EVERY.replace(right, wrong)).unwrap_err();
        assert!(error.span.end.line == line && error.code.to_string().contains(cause), "{wrong}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn spoilt_text_is_read_as_ron_alone_reads_it_or_refused_at_the_same_place(
        start in 0..EVERY.len(),
        length in 0..6_usize,
        insert in r#"[(),:\[\]{}"1a ]{0,2}"#,
    ) {
        let mut text = EVERY.to_string();
        text.replace_range(start..(start + length).min(EVERY.len()), &insert);
        let erased = from_ron::<Every>(&text).map_err(|error| error.span);
        prop_assert_eq!(erased, ron::from_str(&text).map_err(|error| error.span));
    }
}
