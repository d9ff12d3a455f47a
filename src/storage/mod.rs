//! Everything that touches files: saves, journals, recordings, the profile, settings, the feed and mods.
//! `docs/files.md` describes the formats.

mod background;
mod error;
mod feed;
mod files;
mod film;
mod format1;
mod game_files;
mod game_folder;
mod hall;
mod home;
mod identity;
mod inbox;
mod journal;
mod mode;
mod mods;
mod names;
mod origin;
mod preferences;
mod profile;
mod recorder;
mod recording;
mod records;
mod recovery;
mod report;
mod snapshot;
#[cfg(test)]
mod tests;
mod viewers;

pub use error::StorageError;
pub use feed::{Bulletin, Feed};
pub use files::{NamedPath, png};
pub use film::Film;
pub use game_files::{GameFiles, Opened, Timer};
pub use game_folder::{GameFolder, Summary};
pub use hall::Life;
pub use home::Home;
pub use identity::HostRecord;
pub use inbox::Inbox;
pub use mode::{Mode, SavedState};
pub use mods::{ModWatch, load_data};
pub use names::{LONGEST_NAME, clean_name};
pub use origin::Origin;
pub use profile::{Profile, Stay};
pub use recorder::Recorder;
pub use recording::{Chunk, Recording};
pub use report::{Report, open_recording};

use error::failed;
use files::{LARGEST_FILE, entries_of, read_text};

/// The state in a save, in today's shape.
#[cfg(test)]
pub fn read_save<M: Mode>(path: &std::path::Path) -> Result<M::State, StorageError> {
    Ok(snapshot::read_save::<M>(&path.into())?.content)
}
