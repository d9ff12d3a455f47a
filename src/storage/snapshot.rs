//! One save: the state as RON, in gzip, whose checksum also shows up any damage.

use super::{StorageError, failed, read_limited};
use crate::adventure::State;
use crate::world::GENERATOR_VERSION;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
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

/// Writes beside `path`, syncs, then renames: a crash leaves the whole file or none.
pub fn write(path: &Path, state: &State) -> Result<(), StorageError> {
    let write = || {
        let snapshot = Snapshot { format: FORMAT_VERSION, generator: GENERATOR_VERSION, state };
        let text = ron::to_string(&snapshot).map_err(io::Error::other)?;
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut packer = GzEncoder::new(tempfile::NamedTempFile::new_in(folder)?, Compression::default());
        packer.write_all(text.as_bytes())?;
        let file = packer.finish()?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        // Makes the rename itself durable. Windows cannot open a folder, and has no need to.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    write().map_err(failed("write", path))
}

pub fn read(path: &Path) -> Result<State, StorageError> {
    let damaged = |cause: String| StorageError::Damaged { path: path.into(), cause };
    let packed = File::open(path).and_then(read_limited).map_err(failed("read", path))?;
    let text = read_limited(GzDecoder::new(&packed[..])).map_err(|error| damaged(error.to_string()))?;
    let versions: Snapshot<serde::de::IgnoredAny> =
        ron::de::from_bytes(&text).map_err(|e| damaged(e.to_string()))?;
    if versions.format > FORMAT_VERSION || versions.generator > GENERATOR_VERSION {
        return Err(StorageError::Newer(path.into()));
    }
    Ok(ron::de::from_bytes::<Snapshot<State>>(&text).map_err(|error| damaged(error.to_string()))?.state)
}
