//! Values for fields that a data file may leave out. serde takes a default only from a function.

pub(super) fn one() -> u8 {
    1
}

pub(super) fn hundred() -> u16 {
    100
}
