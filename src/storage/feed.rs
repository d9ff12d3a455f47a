//! The overlay feed: a folder of small files for a streamer's text and image sources. Another thread writes them.

use super::{Home, StorageError, write_anew};
use image::RgbaImage;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// The keys of the status that also get a text file each.
const TEXTS: [&str; 6] = ["place", "level", "gold", "jobs", "last_event", "timer"];

pub struct Bulletin {
    pub status: serde_json::Value,
    /// Draws the map, on the feed's own thread.
    pub map: Box<dyn FnOnce() -> RgbaImage + Send>,
}

pub struct Feed {
    writer: Option<(Sender<Bulletin>, JoinHandle<()>)>,
    failures: Receiver<StorageError>,
}

fn text_of(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(lines) => lines.iter().map(text_of).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

/// Leaves alone any file that would not change, so that a source does not flicker.
fn publish(
    folder: &Path,
    bulletin: Bulletin,
    written: &mut BTreeMap<String, Vec<u8>>,
) -> Result<(), StorageError> {
    let texts = TEXTS.map(|key| (format!("{key}.txt"), text_of(&bulletin.status[key]).into_bytes()));
    let others = [
        ("map.png".into(), super::png(&(bulletin.map)())),
        ("status.json".into(), bulletin.status.to_string().into_bytes()),
    ];
    for (name, bytes) in texts.into_iter().chain(others) {
        if written.get(&name) != Some(&bytes) {
            write_anew(&folder.join(&name), &bytes)?;
            written.insert(name, bytes);
        }
    }
    Ok(())
}

impl Feed {
    pub fn open(home: &Home) -> Feed {
        let (folder, (post, bulletins), (fail, failures)) =
            (home.0.join("feed"), mpsc::channel(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            let (mut written, mut was_failing) = (BTreeMap::new(), false);
            while let Ok(first) = bulletins.recv() {
                let failure =
                    publish(&folder, bulletins.try_iter().last().unwrap_or(first), &mut written).err();
                let is_news = !std::mem::replace(&mut was_failing, failure.is_some());
                failure.filter(|_| is_news).into_iter().for_each(|failure| _ = fail.send(failure));
            }
        });
        Feed { writer: Some((post, thread)), failures }
    }

    /// Returns at once, with the failure of an earlier bulletin if there was one.
    pub fn post(&self, bulletin: Bulletin) -> Result<(), StorageError> {
        let _ = self.writer.as_ref().map(|(post, _)| post.send(bulletin));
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
