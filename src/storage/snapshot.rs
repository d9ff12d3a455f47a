//! A state as RON in gzip, whose checksum also shows up any damage. Saves and the chunks of recordings share this form.

use super::files::{read_bytes, read_limited, replace_with};
use super::{Mode, NamedPath, Origin, SavedState, StorageError, format1};
use crate::base::{Erased, to_ron};
use crate::data::GeneratorVersion;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// The format that this release writes. `format1.rs` reads the one before.
pub(super) const FORMAT_VERSION: u32 = 2;

/// The numbers that begin every format, so that a file from a newer release can be told from a damaged one.
#[derive(Deserialize)]
pub(super) struct Versions {
    format: u32,
    generator: u32,
}

impl Versions {
    pub fn is_newer(&self) -> bool {
        self.format > FORMAT_VERSION || self.generator > GeneratorVersion::NEWEST.number()
    }
}

/// A format's number that can be read only if it is `N`. It is the first field, so trying the wrong format costs nothing.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Only<const N: u32>;

impl<const N: u32> TryFrom<u32> for Only<N> {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        if format == N { Ok(Only) } else { Err(format!("there is no format {format}")) }
    }
}

/// The outermost value of the text.
#[derive(Serialize, Deserialize)]
struct Envelope<F, T> {
    format: F,
    generator: u32,
    #[serde(default = "format1::origin")]
    origin: Origin,
    state: T,
}

/// What a file held, brought up to today's format.
pub struct Stored<T> {
    /// The format that it was written in.
    pub format: u32,
    pub origin: Origin,
    pub content: T,
}

pub(super) fn pack(content: &impl Serialize, generator: u32, origin: &Origin) -> io::Result<Vec<u8>> {
    let envelope = Envelope { format: FORMAT_VERSION, generator, origin: origin.clone(), state: content };
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(to_ron(&envelope).map_err(io::Error::other)?.as_bytes())?;
    packer.finish()
}

/// Reads today's format as a `T`, or format 1 as an `Old` that `migrate` converts. `path` is only for errors.
pub(super) fn unpack<T: DeserializeOwned, Old: DeserializeOwned>(
    packed: &[u8],
    path: &NamedPath,
    migrate: impl FnOnce(Old) -> T,
) -> Result<Stored<T>, StorageError> {
    let text = read_limited(GzDecoder::new(packed)).map_err(|error| StorageError::damaged(path, error))?;
    let stored = |format, generator, origin, content| {
        if (Versions { format, generator }).is_newer() {
            return Err(StorageError::Newer(path.clone()));
        }
        Ok(Stored { format, origin, content })
    };
    let error = match ron::de::from_bytes::<Erased<Envelope<Only<FORMAT_VERSION>, T>>>(&text) {
        Ok(Erased(new)) => return stored(FORMAT_VERSION, new.generator, new.origin, new.state),
        Err(error) => error,
    };
    let format_1_error = match ron::de::from_bytes::<Erased<Envelope<Only<1>, Old>>>(&text) {
        Ok(Erased(old)) => return stored(1, old.generator, old.origin, migrate(old.state)),
        Err(error) => error,
    };
    if ron::de::from_bytes::<Versions>(&text).is_ok_and(|versions| versions.is_newer()) {
        return Err(StorageError::Newer(path.clone()));
    }
    // The attempt that got further had the right format.
    let furthest = std::cmp::max_by_key(error, format_1_error, |it| (it.span.end.line, it.span.end.col));
    Err(StorageError::damaged(path, furthest))
}

pub(super) fn write_save(
    path: &NamedPath,
    state: &impl SavedState,
    origin: &Origin,
) -> Result<(), StorageError> {
    replace_with(path, |file| file.write_all(&pack(state, state.generator(), origin)?))
}

pub(super) fn read_save<M: Mode>(path: &NamedPath) -> Result<Stored<M::State>, StorageError> {
    unpack::<_, M::OldState>(&read_bytes(path)?, path, M::State::from)
}
