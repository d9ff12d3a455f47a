//! The overlay feed: a folder of small files for a streamer's text and image sources. Another thread writes them.

use super::files::write_file;
use super::{Home, NamedPath, StorageError, png};
use image::RgbaImage;
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The keys of the status that also get a text file each.
const TEXTS: [&str; 6] = ["place", "level", "gold", "jobs", "last_event", "timer"];
const OVERLAY: &str = include_str!("overlay.html");
/// Windows cannot replace a file while a source is reading it, so a failed write is tried this many times more.
const RETRIES: u32 = 10;
const RETRY_PAUSE: Duration = Duration::from_millis(40);

/// All that the feed shows at one moment.
pub struct Bulletin {
    pub status: Value,
    pub citizens: Value,
    /// Draws the map, on the feed's own thread.
    pub map: Box<dyn FnOnce() -> RgbaImage + Send>,
}

/// The feed's thread. Dropping this waits for the last bulletin to be written.
pub struct Feed {
    writer: Option<(Sender<Bulletin>, JoinHandle<()>)>,
    failures: Receiver<StorageError>,
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(lines) => lines.iter().map(text_of).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// The feed's folder, and what each of its files holds.
pub(super) struct FeedFolder {
    path: NamedPath,
    written: BTreeMap<String, Vec<u8>>,
}

impl FeedFolder {
    pub fn new(home: &Home) -> FeedFolder {
        FeedFolder { path: home.entry("feed"), written: BTreeMap::new() }
    }

    /// Writes a bulletin's files, calling `pause` before each retry.
    pub fn publish(&mut self, bulletin: Bulletin, mut pause: impl FnMut()) -> Result<(), StorageError> {
        let texts = TEXTS.map(|key| (format!("{key}.txt"), text_of(&bulletin.status[key]).into_bytes()));
        let mut files = Vec::from(texts);
        files.push(("map.png".into(), png(&(bulletin.map)())));
        files.push(("status.json".into(), bulletin.status.to_string().into_bytes()));
        files.push(("citizens.json".into(), bulletin.citizens.to_string().into_bytes()));
        // A page that is opened from a file may run a script beside it, but may not fetch one.
        files.push(("citizens.js".into(), format!("show({});", bulletin.citizens).into_bytes()));
        files.push(("overlay.html".into(), OVERLAY.into()));
        for _ in 0..RETRIES {
            if self.write_changed(&files).is_ok() {
                return Ok(());
            }
            pause();
        }
        self.write_changed(&files)
    }

    /// Leaves alone any file that would not change, so that a source does not flicker. One failure holds up no other file.
    fn write_changed(&mut self, files: &[(String, Vec<u8>)]) -> Result<(), StorageError> {
        let mut outcome = Ok(());
        for (name, bytes) in files {
            if self.written.get(name) == Some(bytes) {
                continue;
            }
            match write_file(&self.path.join(name), bytes) {
                Ok(()) => _ = self.written.insert(name.clone(), bytes.clone()),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }
}

/// Publishes the newest bulletin each time that there is one, and reports the first of each run of failures.
fn write_bulletins(mut folder: FeedFolder, bulletins: Receiver<Bulletin>, failures: Sender<StorageError>) {
    let mut is_failing = false;
    while let Ok(first) = bulletins.recv() {
        let newest = bulletins.try_iter().last().unwrap_or(first);
        match folder.publish(newest, || thread::sleep(RETRY_PAUSE)) {
            Ok(()) => is_failing = false,
            Err(_) if is_failing => {}
            Err(error) => {
                is_failing = true;
                let _ = failures.send(error);
            }
        }
    }
}

impl Feed {
    pub fn open(home: &Home) -> Feed {
        let folder = FeedFolder::new(home);
        let (post, bulletins) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let thread = thread::spawn(move || write_bulletins(folder, bulletins, report));
        Feed { writer: Some((post, thread)), failures }
    }

    /// Returns at once, with the failure of an earlier bulletin if there was one.
    pub fn post(&self, bulletin: Bulletin) -> Result<(), StorageError> {
        if let Some((post, _)) = &self.writer {
            let _ = post.send(bulletin);
        }
        self.failures.try_recv().map_or(Ok(()), Err)
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        if let Some((post, thread)) = self.writer.take() {
            drop(post);
            let _ = thread.join();
        }
    }
}
