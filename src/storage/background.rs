//! Writing on another thread, so that the game never waits for it.

use super::{NamedPath, StorageError, failed};
use std::io;
use std::thread::{self, JoinHandle};

/// Runs one job at a time. Dropping it waits for the last.
pub(super) struct Background {
    /// What a failure of the thread itself is said to be about.
    folder: NamedPath,
    job: Option<JoinHandle<Result<(), StorageError>>>,
}

impl Background {
    pub fn new(folder: NamedPath) -> Background {
        Background { folder, job: None }
    }

    /// Whether there is a job whose result has not been taken.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn start(
        &mut self,
        job: impl FnOnce() -> Result<(), StorageError> + Send + 'static,
    ) -> Result<(), StorageError> {
        let earlier = self.finish();
        self.job = Some(
            thread::Builder::new().name("save".into()).spawn(job).map_err(failed("write", &self.folder))?,
        );
        earlier
    }

    /// Takes the job's result if it has one, without waiting.
    pub fn poll(&mut self) -> Result<(), StorageError> {
        if self.job.as_ref().is_some_and(JoinHandle::is_finished) { self.finish() } else { Ok(()) }
    }

    /// Waits for any job, and takes its result.
    pub fn finish(&mut self) -> Result<(), StorageError> {
        let Some(job) = self.job.take() else { return Ok(()) };
        job.join()
            .map_err(|_| io::Error::other("the saving thread failed"))
            .map_err(failed("write", &self.folder))?
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // The journal has whatever a failed job was to write.
        let _ = self.finish();
    }
}
