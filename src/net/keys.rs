//! A player's or a host's identity.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SecretKey(pub(super) [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PublicKey(pub(super) [u8; 32]);

/// Bytes that nobody can guess.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every supported system gives random bytes");
    bytes
}

impl SecretKey {
    pub fn generate() -> SecretKey {
        SecretKey(random_bytes())
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(*iroh::SecretKey::from_bytes(&self.0).public().as_bytes())
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&data_encoding::HEXLOWER.encode(&self.0))
    }
}

impl std::str::FromStr for PublicKey {
    type Err = ();
    fn from_str(text: &str) -> Result<PublicKey, ()> {
        data_encoding::HEXLOWER
            .decode(text.as_bytes())
            .ok()
            .and_then(|it| it.try_into().ok())
            .map(PublicKey)
            .ok_or(())
    }
}
