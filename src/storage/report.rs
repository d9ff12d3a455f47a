//! A bug report: a zip file of a note, a screenshot, a save and the recording.

use super::recording::{Recorder, Recording};
use super::{Home, Mode, StorageError, failed, read_limited, snapshot};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const NOTE: &str = "note.txt";
const RECORDING: &str = "recording.omr";

pub struct Report<'a> {
    pub note: &'a str,
    /// As PNG.
    pub screenshot: Option<&'a [u8]>,
    /// After a panic the game's state cannot be trusted, so the last snapshot stands in for it.
    pub is_panic: bool,
}

impl Home {
    pub(super) fn write_report<M: Mode>(
        &self,
        report: &Report,
        game: &M,
        recorder: &Recorder<M>,
    ) -> Result<PathBuf, StorageError> {
        let path = self.fresh_path("reports", "report", "zip");
        let write = || {
            let folder = self.0.join("reports");
            fs::create_dir_all(&folder)?;
            let mut zip = ZipWriter::new(tempfile::NamedTempFile::new_in(folder)?);
            // Stored as they are, so that the recording can be read where it lies.
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            let (system, machine) = (std::env::consts::OS, std::env::consts::ARCH);
            let note = format!(
                "{}\n\nOutmarch {} on {system} ({machine}), at turn {}\n",
                report.note,
                env!("CARGO_PKG_VERSION"),
                game.turn()
            );
            let save = snapshot::pack(if report.is_panic { recorder.last_snapshot() } else { game.state() })?;
            for (name, bytes) in [
                (NOTE, Some(note.as_bytes())),
                ("screenshot.png", report.screenshot),
                ("save.ron.gz", Some(&save)),
            ] {
                if let Some(bytes) = bytes {
                    zip.start_file(name, stored)?;
                    zip.write_all(bytes)?;
                }
            }
            zip.start_file(RECORDING, stored)?;
            recorder.copy_to(&mut zip, (!report.is_panic).then(|| game.hash()))?;
            zip.finish()?.persist_noclobber(&path).map(drop).map_err(io::Error::from)
        };
        write().map_err(failed("write", &path))?;
        Ok(path)
    }
}

/// A recording, or the one in a report, with the report's note.
pub fn open_recording(path: &Path) -> Result<(Recording, Option<String>), StorageError> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Ok((Recording::open(path)?, None));
    }
    let file = File::open(path).map_err(failed("read", path))?;
    let parts = || -> zip::result::ZipResult<_> {
        let mut zip = ZipArchive::new(&file)?;
        let note = read_limited(zip.by_name(NOTE)?)?;
        let recording = zip.by_name(RECORDING)?;
        let start = recording.data_start().unwrap_or(0);
        Ok((String::from_utf8_lossy(&note).into_owned(), start..start.saturating_add(recording.size())))
    };
    let (note, bytes) =
        parts().map_err(|error| StorageError::Damaged { path: path.into(), cause: error.to_string() })?;
    Ok((Recording::within(path, file, bytes)?, Some(note)))
}
