//! The keys and addresses that let a player, and a host, be known again.

use super::files::{read_ron, read_text, write_file};
use super::names::file_stem;
use super::{Home, NamedPath, StorageError, failed};
use crate::base::to_ron;
use crate::holdout::Pace;
use crate::net::{PublicKey, Relay, SecretKey};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::net::SocketAddr;

const PLAYER_KEY: &str = "player-key.ron";
const LAST_INVITE: &str = "last-invite.txt";
const HOSTING: &str = "hosting";
const PLAYERS: &str = "players";

/// What a host must keep for its invite to work again.
#[derive(Clone, Serialize, Deserialize)]
pub struct HostRecord {
    pub key: SecretKey,
    /// Every guest must give this, which is in the invite.
    pub password: [u8; 8],
    pub socket: Option<SocketAddr>,
    /// The relay that was last used. It is only ever offered again.
    pub relay: Option<Relay>,
    /// A lobby's pace, the ids of its towns, and the keys that were banned from those that have closed.
    pub pace: Pace,
    pub towns: Vec<String>,
    pub banned: BTreeSet<String>,
}

/// Writes a file that only its owner can read. With `replaces` false, one that is there stays.
fn write_secret(path: &NamedPath, value: &impl Serialize, replaces: bool) -> Result<(), StorageError> {
    let write = || {
        let folder = path.path().parent().unwrap_or(path.path());
        fs::create_dir_all(folder)?;
        // Only the kind, since `tempfile`'s own message holds a whole path.
        let file = tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        file.as_file().write_all(to_ron(value).map_err(io::Error::other)?.as_bytes())?;
        file.as_file().sync_all()?;
        let kept: Result<File, _> = if replaces { file.persist(path) } else { file.persist_noclobber(path) };
        match kept {
            Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    };
    write().map_err(failed("write", path))
}

impl Home {
    /// It is made when it is first asked for. One that cannot be read is never replaced, since seats depend on it.
    pub fn player_key(&self) -> Result<SecretKey, StorageError> {
        let path = self.entry(PLAYER_KEY);
        if !path.path().exists() {
            write_secret(&path, &SecretKey::generate(), false)?;
        }
        read_ron(&path)
    }

    fn host_record_path(&self, id: &str) -> NamedPath {
        self.entry(HOSTING).join(file_stem(id) + ".ron")
    }

    /// None if nothing with this id has been hosted from here.
    pub fn host_record(&self, id: &str) -> Result<Option<HostRecord>, StorageError> {
        let path = self.host_record_path(id);
        path.path().exists().then(|| read_ron(&path)).transpose()
    }

    pub fn save_host_record(&self, id: &str, record: &HostRecord) -> Result<(), StorageError> {
        write_secret(&self.host_record_path(id), record, true)
    }

    /// Where a lobby keeps one player's profile.
    pub fn of_player(&self, key: PublicKey) -> Home {
        self.within(PLAYERS, &key.to_string())
    }

    /// The invite that was last joined by. Empty if there is none.
    pub fn last_invite(&self) -> String {
        read_text(self.entry(LAST_INVITE)).unwrap_or_default().trim().into()
    }

    pub fn save_last_invite(&self, invite: &str) -> Result<(), StorageError> {
        write_file(&self.entry(LAST_INVITE), invite.as_bytes())
    }
}
