//! A state as RON, in gzip, whose checksum also shows up any damage.

use super::{StorageError, failed, read_limited, write_whole};
use crate::world::GENERATOR_VERSION;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Snapshot<S> {
    format: u32,
    generator: u32,
    state: S,
}

impl<S> Snapshot<S> {
    fn is_newer(&self) -> bool {
        self.format > FORMAT_VERSION || self.generator > GENERATOR_VERSION
    }
}

pub fn pack(state: &impl Serialize) -> io::Result<Vec<u8>> {
    let snapshot = Snapshot { format: FORMAT_VERSION, generator: GENERATOR_VERSION, state };
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(ron::to_string(&snapshot).map_err(io::Error::other)?.as_bytes())?;
    packer.finish()
}

/// `path` is only for errors.
pub fn unpack<S: DeserializeOwned>(packed: &[u8], path: &Path) -> Result<S, StorageError> {
    let damaged = |cause: String| StorageError::Damaged { path: path.into(), cause };
    let text = read_limited(GzDecoder::new(packed)).map_err(|error| damaged(error.to_string()))?;
    match ron::de::from_bytes::<Snapshot<S>>(&text) {
        Ok(snapshot) if !snapshot.is_newer() => Ok(snapshot.state),
        Err(error) if !ron::de::from_bytes::<Snapshot<IgnoredAny>>(&text).is_ok_and(|it| it.is_newer()) => {
            Err(damaged(error.to_string()))
        }
        _ => Err(StorageError::Newer(path.into())),
    }
}

pub fn write(path: &Path, state: &impl Serialize) -> Result<(), StorageError> {
    pack(state).and_then(|packed| write_whole(path, &packed)).map_err(failed("write", path))
}

pub fn read<S: DeserializeOwned>(path: &Path) -> Result<S, StorageError> {
    unpack(&File::open(path).and_then(read_limited).map_err(failed("read", path))?, path)
}
