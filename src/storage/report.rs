//! A bug report: a zip file of a note, a screenshot, a save and the recording.

use super::files::{copy_limited, create_folder_of, read_limited, replace_with};
use super::{Home, Mode, NamedPath, Recorder, Recording, SavedState, StorageError, failed, snapshot};
use std::env::consts::{ARCH, OS};
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const NOTE: &str = "note.txt";
const RECORDING: &str = "recording.omr";
/// A compressed recording is unpacked into a temporary file, up to this many bytes.
const LARGEST_UNPACKED_RECORDING: u64 = 1 << 30;

/// What goes into a report besides the game.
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
    ) -> Result<NamedPath, StorageError> {
        let path = self.entry("reports").first_unused(|number| format!("report-{number}.zip"));
        create_folder_of(&path)?;
        replace_with(&path, |file| write_zip(file, report, game, recorder))?;
        Ok(path)
    }
}

fn write_zip<M: Mode>(file: &mut File, report: &Report, game: &M, recorder: &Recorder<M>) -> io::Result<()> {
    let trusted_game = (!report.is_panic).then_some(game);
    let state = trusted_game.map_or(recorder.start_of_open_chunk(), M::state);
    // Not compressed, so that the recording can be read where it lies.
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(file);

    zip.start_file(NOTE, stored)?;
    let program = recorder.origin().describe();
    writeln!(zip, "{}\n\n{program} on {OS} ({ARCH}), at turn {}", report.note, game.turn())?;
    if let Some(screenshot) = report.screenshot {
        zip.start_file("screenshot.png", stored)?;
        zip.write_all(screenshot)?;
    }
    zip.start_file("save.ron.gz", stored)?;
    zip.write_all(&snapshot::pack(state, state.generator(), recorder.origin())?)?;
    zip.start_file(RECORDING, stored)?;
    recorder.copy_to(&mut zip, trusted_game)?;
    zip.finish()?;
    Ok(())
}

/// Opens a recording, or the one in a report. A report's note comes with it.
pub fn open_recording(path: impl Into<NamedPath>) -> Result<(Recording, Option<String>), StorageError> {
    let path = path.into();
    if !path.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        return Ok((Recording::open(&path)?, None));
    }
    let file = File::open(&path).map_err(failed("read", &path))?;
    let parts = ReportParts::read(file).map_err(|error| StorageError::damaged(&path, error))?;
    Ok((Recording::within(&path, parts.file, parts.recording)?, Some(parts.note)))
}

/// What the viewer needs of a report, which may have been unzipped and zipped again by any program.
struct ReportParts {
    note: String,
    file: File,
    /// Where the recording is in `file`.
    recording: Range<u64>,
}

impl ReportParts {
    fn read(file: File) -> ZipResult<ReportParts> {
        let mut zip = ZipArchive::new(file)?;
        let note = match entry_named(&zip, NOTE) {
            Some(name) => encoding_rs::UTF_8.decode(&read_limited(zip.by_name(&name)?)?).0.into_owned(),
            None => String::new(),
        };
        let name =
            entry_named(&zip, RECORDING).ok_or_else(|| io::Error::other("it holds no recording.omr"))?;
        let mut entry = zip.by_name(&name)?;
        if let (CompressionMethod::Stored, Some(start)) = (entry.compression(), entry.data_start()) {
            let recording = start..start.saturating_add(entry.size());
            drop(entry);
            return Ok(ReportParts { note, file: zip.into_inner(), recording });
        }
        // Only the kind, since `tempfile`'s own message holds a whole path.
        let mut file = tempfile::tempfile().map_err(|error| io::Error::from(error.kind()))?;
        let length = copy_limited(&mut entry, &mut file, LARGEST_UNPACKED_RECORDING)?;
        Ok(ReportParts { note, file, recording: 0..length })
    }
}

/// The whole name of the entry with this file name, in whatever folder of the archive it is.
fn entry_named(zip: &ZipArchive<File>, file_name: &str) -> Option<String> {
    zip.file_names().find(|name| name.rsplit(['/', '\\']).next() == Some(file_name)).map(String::from)
}
