//! The text that a host gives out.

use crate::base::Fingerprint;
use crate::net::Address;
use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// With the version of the form.
const PREFIX: &str = "outmarch1";
const CHECK_BYTES: usize = 4;

/// Where a host is, and its password.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    pub address: Address,
    pub(super) password: [u8; 8],
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadInvite {
    #[error("that is not an invite: one begins with {PREFIX}")]
    NotOne,
    #[error("part of that invite is missing or mistyped; copy it again")]
    Spoilt,
}

fn check_of(bytes: &[u8]) -> [u8; CHECK_BYTES] {
    (Fingerprint::of(&BASE32_NOPAD.encode(bytes)) as u32).to_be_bytes()
}

impl Invite {
    /// The most characters that are taken for one.
    pub const LONGEST: usize = 2000;
}

/// Only letters and digits, so that a double click selects it and no messenger takes it for markup.
impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_stdvec(self).map_err(|_| fmt::Error)?;
        bytes.extend(check_of(&bytes));
        write!(f, "{PREFIX}{}", BASE32_NOPAD.encode(&bytes).to_lowercase())
    }
}

/// Case, anything that is not a letter or a digit, and any words round it do not matter.
impl FromStr for Invite {
    type Err = BadInvite;
    fn from_str(text: &str) -> Result<Invite, BadInvite> {
        let letters = text.chars().take(Invite::LONGEST).filter(char::is_ascii_alphanumeric);
        let text = letters.collect::<String>().to_uppercase();
        let (_, body) = text.split_once(&PREFIX.to_uppercase()).ok_or(BadInvite::NotOne)?;
        let read = |body: &str| {
            let bytes = BASE32_NOPAD.decode(body.as_bytes()).ok()?;
            let (bytes, check) = bytes.split_last_chunk()?;
            postcard::from_bytes(bytes).ok().filter(|_| check_of(bytes) == *check)
        };
        (0..=body.len()).rev().find_map(|end| read(&body[..end])).ok_or(BadInvite::Spoilt)
    }
}
