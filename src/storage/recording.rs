//! Reading a recording: a line that names the mode, then chunks. A chunk is some commands and what they led to,
//! after a snapshot or after the chunk before. Each stands in a frame, so that any can be found without unpacking the others:
//!
//! | Bytes | Hold, little-endian |
//! |---|---|
//! | 8, 4, 4 | How many commands came before it, how many it holds, and the length of the rest. The top bit of the second is set if it has no snapshot |
//! | Any | The chunk, packed as a save is |
//! | 4 | A CRC-32 of all the above. Format 1 has none |

use super::files::copy_limited;
use super::format1::OldChunk;
use super::snapshot::{self, FORMAT_VERSION};
use super::{LARGEST_FILE, Mode, NamedPath, Origin, SavedState, StorageError, failed};
use flate2::Crc;
use flate2::bufread::GzDecoder;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) const HEADING: &str = "Outmarch recording of ";
const LONGEST_HEADING: u64 = 64;
/// The bytes of the three numbers that begin a frame.
const NUMBERS: usize = 16;
const NO_SNAPSHOT: u32 = 1 << 31;
const GZIP_START: [u8; 3] = [0x1f, 0x8b, 0x08];

/// A chunk as it is stored.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredChunk<S, C> {
    pub start: Option<S>,
    pub commands: C,
    /// Of the state that they led to. Both are None if a panic left it half changed.
    pub hash: Option<u64>,
    pub checksum: Option<u32>,
}

/// Some commands, and what they led to.
pub struct Chunk<M: Mode> {
    pub origin: Origin,
    /// The snapshot that they followed. With none, they follow the chunk before.
    pub start: Option<M::State>,
    pub commands: Vec<M::Command>,
    /// The hash at its end. A hash is of the stored form, so it is None unless this release and format wrote it.
    pub hash: Option<u64>,
    /// The checksum at its end, which any release can compare. Format 1 has none.
    pub checksum: Option<u32>,
}

/// Where a sound chunk is.
#[derive(Clone)]
pub struct Frame {
    /// The numbers of its commands.
    pub commands: Range<u64>,
    pub has_snapshot: bool,
    /// The whole frame's place in the file.
    pub(super) bytes: Range<u64>,
}

/// The whole frame for a packed chunk.
pub(super) fn framed(commands: Range<u64>, has_snapshot: bool, packed: &[u8]) -> Vec<u8> {
    let count = (commands.end - commands.start) as u32 | if has_snapshot { 0 } else { NO_SNAPSHOT };
    let length = (packed.len() + size_of::<u32>()) as u32;
    let mut bytes =
        [&commands.start.to_le_bytes()[..], &count.to_le_bytes(), &length.to_le_bytes(), packed].concat();
    bytes.extend(crc(&bytes));
    bytes
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Why there is no sound frame at some place.
enum Flaw {
    /// The file ends within it, as it may after a crash.
    CutShort,
    Damaged(String),
}

/// Finds the sound frames of a file.
struct Scanner<'a> {
    reader: BufReader<&'a File>,
    end: u64,
}

impl Scanner<'_> {
    fn frame_at(&mut self, at: u64) -> io::Result<Result<Frame, Flaw>> {
        if at + NUMBERS as u64 > self.end {
            return Ok(Err(Flaw::CutShort));
        }
        let mut numbers = [0; NUMBERS];
        self.reader.seek(SeekFrom::Start(at))?;
        self.reader.read_exact(&mut numbers)?;
        let all = u128::from_le_bytes(numbers);
        let first = all as u64;
        let count = (all >> 64) as u32;
        let length = (all >> 96) as u64;
        if length == 0 || length > LARGEST_FILE {
            return Ok(Err(Flaw::Damaged("a chunk has no sensible length".into())));
        }
        let end = at + NUMBERS as u64 + length;
        if end > self.end {
            return Ok(Err(Flaw::CutShort));
        }
        let mut bytes = numbers.to_vec();
        self.reader.by_ref().take(length).read_to_end(&mut bytes)?;
        let commands = first..first.saturating_add((count & !NO_SNAPSHOT).into());
        let frame = Frame { commands, has_snapshot: count & NO_SNAPSHOT == 0, bytes: at..end };
        Ok(check_frame(&bytes).map(|()| frame).map_err(|error| Flaw::Damaged(error.to_string())))
    }

    /// The first sound frame that starts after `at`, found by the bytes that begin all gzipped data.
    fn next_frame_after(&mut self, at: u64) -> io::Result<Option<Frame>> {
        let mut from = at + NUMBERS as u64 + 1;
        while from < self.end {
            self.reader.seek(SeekFrom::Start(from))?;
            let Some(found) = self.next_gzip_start(from)? else { break };
            if let Ok(frame) = self.frame_at(found - NUMBERS as u64)? {
                return Ok(Some(frame));
            }
            from = found + 1;
        }
        Ok(None)
    }

    fn next_gzip_start(&mut self, from: u64) -> io::Result<Option<u64>> {
        let mut latest = [0; GZIP_START.len()];
        for (at, byte) in (from..self.end).zip(self.reader.by_ref().bytes()) {
            latest = [latest[1], latest[2], byte?];
            if latest == GZIP_START {
                return Ok(Some(at + 1 - GZIP_START.len() as u64));
            }
        }
        Ok(None)
    }
}

fn check_frame(bytes: &[u8]) -> io::Result<()> {
    if bytes.split_last_chunk().is_some_and(|(covered, sum)| crc(covered) == *sum) {
        return Ok(());
    }
    // A format 1 frame has only gzip's own checksum, which takes unpacking.
    let mut rest = &bytes[NUMBERS..];
    copy_limited(GzDecoder::new(&mut rest), &mut io::sink(), LARGEST_FILE)?;
    if rest.is_empty() { Ok(()) } else { Err(io::Error::other("a chunk fails its checksum")) }
}

/// A recording that is open for reading.
#[derive(Clone)]
pub struct Recording {
    pub path: NamedPath,
    file: Arc<Mutex<File>>,
    /// The folder name of its mode.
    mode: String,
    /// Its sound chunks, less any whose snapshot is lost. Never empty.
    pub frames: Vec<Frame>,
    /// It ends in the middle of a chunk.
    pub is_cut_short: bool,
    /// What is wrong with the first chunk that had to be passed over.
    pub damage: Option<String>,
}

impl Recording {
    pub fn open(path: &NamedPath) -> Result<Recording, StorageError> {
        let file = File::open(path).map_err(failed("read", path))?;
        let length = file.metadata().map_err(failed("read", path))?.len();
        Recording::within(path, file, 0..length)
    }

    /// The recording that is some `bytes` of a file.
    pub(super) fn within(path: &NamedPath, file: File, bytes: Range<u64>) -> Result<Recording, StorageError> {
        let mut recording = Recording {
            path: path.clone(),
            file: Arc::new(Mutex::new(file)),
            mode: String::new(),
            frames: Vec::new(),
            is_cut_short: false,
            damage: None,
        };
        recording.scan(bytes).map_err(failed("read", path))?;
        if recording.frames.is_empty() {
            let cause = recording.damage.as_deref().unwrap_or("it ends before its first snapshot");
            return Err(StorageError::damaged(path, cause));
        }
        Ok(recording)
    }

    fn scan(&mut self, bytes: Range<u64>) -> io::Result<()> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scanner = Scanner { reader: BufReader::new(&*file), end: bytes.end };
        let mut heading = Vec::new();
        scanner.reader.seek(SeekFrom::Start(bytes.start))?;
        scanner.reader.by_ref().take(LONGEST_HEADING).read_until(b'\n', &mut heading)?;
        let mut at = bytes.start;
        match heading.strip_prefix(HEADING.as_bytes()) {
            Some(mode) => {
                self.mode = String::from_utf8_lossy(mode).trim().into();
                at += heading.len() as u64;
            }
            None => self.damage = Some("it is not a recording".into()),
        }
        while at < bytes.end {
            let frame = match scanner.frame_at(at)? {
                Ok(frame) => Some(frame),
                Err(flaw) => {
                    let next = scanner.next_frame_after(at)?;
                    let cause = match flaw {
                        Flaw::Damaged(cause) => Some(cause),
                        Flaw::CutShort if next.is_some() => Some("a chunk has the wrong length".into()),
                        Flaw::CutShort => None,
                    };
                    self.is_cut_short = cause.is_none();
                    self.damage = self.damage.take().or(cause);
                    next
                }
            };
            let Some(frame) = frame else { break };
            at = frame.bytes.end;
            if frame.has_snapshot
                || self.frames.last().is_some_and(|last| last.commands.end == frame.commands.start)
            {
                self.frames.push(frame);
            } else {
                self.damage.get_or_insert("a chunk is missing".into());
            }
        }
        Ok(())
    }

    /// Whether it is of this mode. If its first line is damaged, its first chunk has to say.
    pub fn is_of<M: Mode>(&self) -> bool {
        self.mode == M::FOLDER || (self.damage.is_some() && self.chunk::<M>(0).is_ok())
    }

    /// The numbers of the commands from its first chunk to its last.
    pub fn span(&self) -> Range<u64> {
        let start = self.frames.first().map_or(0, |frame| frame.commands.start);
        let end = self.frames.last().map_or(0, |frame| frame.commands.end);
        start..end.max(start)
    }

    pub(super) fn copy_frame(&self, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(frame.bytes.start))?;
        io::copy(&mut (&*file).take(frame.bytes.end - frame.bytes.start), out)?;
        Ok(())
    }

    pub fn chunk<M: Mode>(&self, index: usize) -> Result<Chunk<M>, StorageError> {
        let frame = &self.frames[index];
        let mut bytes = Vec::new();
        self.copy_frame(frame, &mut bytes).map_err(failed("read", &self.path))?;
        let migrate = |old: OldChunk<M::OldState, M::OldCommand>| StoredChunk {
            start: Some(M::State::from(old.start)),
            commands: old.commands.into_iter().map(M::Command::from).collect::<Vec<_>>(),
            hash: old.hash,
            checksum: None,
        };
        let stored = snapshot::unpack(bytes.get(NUMBERS..).unwrap_or_default(), &self.path, migrate)?;
        let StoredChunk { start, commands, hash, checksum } = stored.content;
        if commands.len() as u64 != frame.commands.end - frame.commands.start {
            return Err(StorageError::damaged(&self.path, "a chunk's commands are miscounted"));
        }
        if start.is_some() != frame.has_snapshot {
            return Err(StorageError::damaged(&self.path, "a chunk is not as its frame says"));
        }
        let is_comparable = stored.format == FORMAT_VERSION && stored.origin.is_this_release();
        Ok(Chunk { origin: stored.origin, start, commands, hash: hash.filter(|_| is_comparable), checksum })
    }

    /// The index of the last chunk with a snapshot from no later than a command's number, or else of the first.
    pub fn snapshot_before(&self, position: u64) -> usize {
        self.frames.iter().rposition(|it| it.has_snapshot && it.commands.start <= position).unwrap_or(0)
    }

    /// A chunk that has a snapshot, with that taken out of it.
    pub fn snapshot<M: Mode>(&self, index: usize) -> Result<(M::State, Chunk<M>), StorageError> {
        let mut chunk = self.chunk::<M>(index)?;
        let start =
            chunk.start.take().ok_or_else(|| StorageError::damaged(&self.path, "a snapshot is missing"))?;
        Ok((start, chunk))
    }

    /// The last snapshot, and all that follows it as one chunk.
    pub(super) fn last_snapshot<M: Mode>(&self) -> Result<(M::State, Chunk<M>), StorageError> {
        let first = self.snapshot_before(u64::MAX);
        let (start, mut whole) = self.snapshot::<M>(first)?;
        for index in first + 1..self.frames.len() {
            let next = self.chunk::<M>(index)?;
            whole.commands.extend(next.commands);
            whole = Chunk { commands: whole.commands, ..next };
        }
        Ok((start, whole))
    }

    /// The checksum of the state at a command's number, if a chunk begins there.
    pub(super) fn checksum_at<M: Mode>(&self, position: u64) -> Option<u32> {
        let index = self.frames.iter().position(|frame| frame.commands.start == position)?;
        match self.chunk::<M>(index).ok()?.start {
            Some(start) => Some(start.checksum()),
            None => self.chunk::<M>(index.checked_sub(1)?).ok()?.checksum,
        }
    }
}
