//! The code that carries a charter to a friend, such as `V1.Q4QT-0AA7/Dry Wit`.
//!
//! It is the generator's version, the letters, and then any names after a slash each, with the town's first. A code
//! with no version is generator 1's.

use super::{Charter, Kind};
use crate::base::{Fingerprint, Seed};
use crate::data::GeneratorVersion;

/// With no I, L, O or U, which are too easily misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LETTER_BITS: u32 = 5;
const LETTERS_IN_GROUP: usize = 4;

// The fields of the number that the letters spell, lowest first. The seed has the rest.
const CHECKSUM_BITS: u32 = 20;
const KIND_BITS: u32 = 2;
const THEME_BITS: u32 = 3;
const TENTHS_BITS: u32 = 5;

/// Why a text is not a code that can be used.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadCode {
    #[error("that is not a town's code; check it letter by letter")]
    Mistyped,
    #[error(
        "that code is for generator {0}, and this Outmarch has none after {newest}; check it, or update the game",
        newest = GeneratorVersion::NEWEST.number()
    )]
    UnknownVersion(u32),
}

fn push_bits(bits: &mut u128, value: u128, width: u32) {
    *bits = *bits << width | value & ((1 << width) - 1);
}

fn pop_bits(bits: &mut u128, width: u32) -> u32 {
    let value = *bits & ((1 << width) - 1);
    *bits >>= width;
    value as u32
}

/// Splits `V1.ABCD` into its version and its letters.
fn split_version(head: &str) -> Result<(GeneratorVersion, &str), BadCode> {
    let Some((version, letters)) = head.split_once('.') else { return Ok((GeneratorVersion::V1, head)) };
    let digits =
        version.strip_prefix('V').filter(|it| !it.starts_with(['0', '+'])).ok_or(BadCode::Mistyped)?;
    let number: u32 = digits.parse().map_err(|_| BadCode::Mistyped)?;
    let version = GeneratorVersion::try_from(number).map_err(|_| BadCode::UnknownVersion(number))?;
    Ok((version, letters))
}

impl Charter {
    pub fn code(&self) -> String {
        let letters = self.code_letters();
        let groups: Vec<_> =
            letters.as_bytes().chunks(LETTERS_IN_GROUP).map(String::from_utf8_lossy).collect();
        format!("V{}.{}{}", self.generator.number(), groups.join("-"), self.code_names())
    }

    /// Case, spaces and dashes before the first slash do not matter.
    pub fn from_code(code: &str) -> Result<Charter, BadCode> {
        let mut parts = code.split('/').map(str::trim);
        let mut head = parts.next().unwrap_or_default().to_uppercase();
        head.retain(|letter| letter != '-' && !letter.is_whitespace());
        let (generator, letters) = split_version(&head)?;

        let mut bits: u128 = 0;
        for letter in letters.bytes().rev() {
            let digit = ALPHABET.iter().position(|&it| it == letter).ok_or(BadCode::Mistyped)?;
            bits = bits.checked_mul(1 << LETTER_BITS).ok_or(BadCode::Mistyped)? | digit as u128;
        }
        bits >>= CHECKSUM_BITS;
        let kind = *Kind::ALL.get(pop_bits(&mut bits, KIND_BITS) as usize).ok_or(BadCode::Mistyped)?;
        let theme = pop_bits(&mut bits, THEME_BITS) as u8;
        let water = pop_bits(&mut bits, TENTHS_BITS) as u8;
        let attack = pop_bits(&mut bits, TENTHS_BITS) as u8;
        let name = parts.next().unwrap_or_default().to_string();
        let citizens = parts.map(String::from).collect();
        let charter =
            Charter { kind, seed: Seed(bits as u64), water, attack, theme, name, citizens, generator };
        if charter.code_letters() == letters { Ok(charter) } else { Err(BadCode::Mistyped) }
    }

    fn code_names(&self) -> String {
        let mut names = String::new();
        for name in std::iter::once(&self.name).chain(&self.citizens) {
            names.push('/');
            names.push_str(name.replace('/', " ").trim());
        }
        names.trim_end_matches('/').to_string()
    }

    fn code_letters(&self) -> String {
        let mut bits = u128::from(self.seed.0);
        push_bits(&mut bits, self.attack.into(), TENTHS_BITS);
        push_bits(&mut bits, self.water.into(), TENTHS_BITS);
        push_bits(&mut bits, self.theme.into(), THEME_BITS);
        push_bits(&mut bits, self.kind as u128, KIND_BITS);

        let mut checked = format!("{bits}{}", self.code_names());
        if !self.generator.is_first() {
            // So that a later code which has lost its version is not taken for generator 1's.
            checked += &format!("/V{}", self.generator.number());
        }
        let checksum = Fingerprint::of(&checked) >> (u64::BITS - CHECKSUM_BITS);
        push_bits(&mut bits, checksum.into(), CHECKSUM_BITS);

        let mut letters = String::new();
        while bits > 0 {
            letters.push(ALPHABET[pop_bits(&mut bits, LETTER_BITS) as usize].into());
        }
        letters
    }
}
