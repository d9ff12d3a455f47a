//! Works out a game from its saves, journals and recording. Nothing here writes, so a refusal changes no file.

use super::journal::{self, Contents, Entry};
use super::recorder::OpenChunk;
use super::snapshot::FORMAT_VERSION;
use super::{GameFolder, Mode, NamedPath, Origin, Recording, SavedState, StorageError};
use crate::data::GameData;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A game as far as its files reach, and what was wrong with them.
pub(super) struct Recovery<M: Mode> {
    pub game: M,
    /// The commands that the recording lacks.
    pub open_chunk: OpenChunk<M>,
    /// The origin of whatever is written from now on.
    pub origin: Origin,
    /// None if there is none, or if it has no sound chunk.
    pub recording: Option<Recording>,
    /// The newest generation among the files.
    pub generation: u64,
    /// The bytes of that generation's journal that a new line can follow.
    pub journal_length: u64,
    pub damaged_saves: Vec<NamedPath>,
    /// The journals that were not followed to their ends.
    pub unfinished_journals: Vec<NamedPath>,
    /// Whether the newest save is of another format, release or data, or is missing.
    pub is_save_outdated: bool,
    /// Sentences for the player.
    pub notices: Vec<String>,
}

/// A snapshot, and the file that it came from.
struct Start<'a, M: Mode> {
    state: &'a M::State,
    path: &'a NamedPath,
}

/// A stored command, and the file that it came from.
struct Step<'a, C> {
    entry: &'a Entry<C>,
    path: &'a NamedPath,
    origin: &'a Origin,
}

/// A game that has been played on from a snapshot.
struct Progress<M: Mode> {
    game: M,
    open_chunk: OpenChunk<M>,
    /// What wrote the command at which play stopped, because it no longer went as it had.
    diverged_from: Option<Origin>,
}

/// The first step that did not go as it had.
struct Divergence {
    index: usize,
    /// How many steps can be trusted.
    trusted: usize,
    /// The refusal's words, if it was refused for content that the data lacks.
    missing_content: Option<String>,
}

/// Everything in a folder that can be played on from a snapshot.
struct Sources<'a, M: Mode> {
    data: &'a Arc<GameData>,
    journals: &'a [Contents<M::Command>],
    recording: Option<&'a Recording>,
}

pub(super) fn recover<M: Mode>(
    folder: &GameFolder,
    data: &Arc<GameData>,
) -> Result<Recovery<M>, StorageError> {
    let save = folder.newest_sound_save::<M>()?;
    let first_generation = save.as_ref().map_or(0, |save| save.generation);
    let mut generations = folder.journals();
    generations.retain(|&generation| generation >= first_generation);
    let journals = generations.iter().map(|&generation| journal::read::<M>(folder.journal(generation)));
    let journals = journals.collect::<Result<Vec<_>, _>>()?;
    let recording = Recording::open(&folder.recording());
    let sources = Sources::<M> { data, journals: &journals, recording: recording.as_ref().ok() };

    let mut notices = Vec::new();
    let (progress, stored_origin) = match (&save, &recording) {
        (Some(save), _) => {
            let start = Start { state: &save.stored.content, path: &folder.save(save.generation) };
            check_land(&save.stored.origin, start.path, data)?;
            if !save.passed_over.is_empty() {
                notices.push(
                    "The last save is damaged. The one before it and its journal were used instead.".into(),
                );
            }
            let mut progress = sources.play_on(&start, Vec::new())?;
            if let Some(further) = sources.further_by_recording(start.state, &progress) {
                notices.push(
                    "The recording reaches further than the journal, so the game goes on from it.".into(),
                );
                progress = further;
            }
            (progress, save.stored.origin.clone())
        }
        (None, Ok(recording)) => {
            notices.push("The saves are missing, so the game was restored from its recording.".into());
            sources.play_on_from_last_snapshot(recording)?
        }
        (None, Err(_)) => {
            return Err(StorageError::damaged(
                &folder.recording(),
                "it cannot stand in for the missing saves",
            ));
        }
    };

    let Progress { game, open_chunk, diverged_from } = progress;
    let is_unfinished = |journal: &&Contents<_>| {
        journal.is_damaged || journal.entries.iter().any(|entry| entry.number >= game.commands())
    };
    let unfinished_journals: Vec<_> =
        journals.iter().filter(is_unfinished).map(|it| it.path.clone()).collect();
    if let Some(origin) = diverged_from {
        notices.push(format!(
            "The journal was written by {} under other rules, and plays differently now. The game goes on from turn {}.",
            origin.describe(),
            game.turn()
        ));
    } else if !unfinished_journals.is_empty() {
        notices.push(format!("The journal is damaged, so anything after turn {} is lost.", game.turn()));
    }
    if let Some(name) = stored_origin.missing_mod(data) {
        notices.push(format!("This game was last played with the mod \"{name}\", which is not loaded."));
    }

    let format = save.as_ref().map(|save| save.stored.format);
    // Format 1 did not name its mods, so those that it first opens with are taken to be its own.
    let origin = if format == Some(1) { Origin::new(data) } else { stored_origin.continued_with(data) };
    Ok(Recovery {
        game,
        open_chunk,
        is_save_outdated: format != Some(FORMAT_VERSION) || origin != stored_origin,
        origin,
        recording: recording.ok(),
        generation: generations.last().copied().unwrap_or(first_generation),
        journal_length: journals.last().map_or(0, |journal| journal.length),
        damaged_saves: save.map(|save| save.passed_over).unwrap_or_default(),
        unfinished_journals,
        notices,
    })
}

/// Without the mods that made its land, a game would open in another world.
fn check_land(origin: &Origin, path: &NamedPath, data: &GameData) -> Result<(), StorageError> {
    match origin.missing_land_mod(data) {
        Some(name) => Err(StorageError::MissingMod { path: path.clone(), name: name.into() }),
        None => Ok(()),
    }
}

impl<'a, M: Mode> Sources<'a, M> {
    /// The game as the recording has it, if that is later than `progress` and follows from `saved`.
    fn further_by_recording(&self, saved: &M::State, progress: &Progress<M>) -> Option<Progress<M>> {
        let recording = self.recording.filter(|it| it.span().end > progress.game.commands())?;
        // Every save begins a chunk. Any other recording is of another game.
        if recording.checksum_at::<M>(saved.commands())? != saved.checksum() {
            return None;
        }
        let (further, _) = self.play_on_from_last_snapshot(recording).ok()?;
        (further.game.commands() > progress.game.commands()).then_some(further)
    }

    fn play_on_from_last_snapshot(
        &self,
        recording: &Recording,
    ) -> Result<(Progress<M>, Origin), StorageError> {
        let (start, chunk) = recording.last_snapshot::<M>()?;
        check_land(&chunk.origin, &recording.path, self.data)?;
        let numbered = (start.commands()..).zip(chunk.commands);
        let mut entries: Vec<_> =
            numbered.map(|(number, command)| Entry { number, command, checksum: None }).collect();
        if let Some(last) = entries.last_mut() {
            last.checksum = chunk.checksum;
        }
        let steps = entries.iter().map(|entry| Step { entry, path: &recording.path, origin: &chunk.origin });
        let progress = self.play_on(&Start { state: &start, path: &recording.path }, steps.collect())?;
        Ok((progress, chunk.origin))
    }

    /// Plays the unbroken run of commands that follows `start`, taking from `recorded` any that the journals lack.
    fn play_on<'b>(
        &'b self,
        start: &Start<M>,
        recorded: Vec<Step<'b, M::Command>>,
    ) -> Result<Progress<M>, StorageError> {
        let journalled = self.journals.iter().flat_map(|Contents { entries, path, origin, .. }| {
            entries.iter().map(move |entry| Step { entry, path, origin })
        });
        let mut by_number: BTreeMap<_, _> =
            recorded.into_iter().chain(journalled).map(|step| (step.entry.number, step)).collect();
        let steps: Vec<_> =
            (start.state.commands()..).map_while(|number| by_number.remove(&number)).collect();

        let mut progress = self.restore(start)?;
        let Err(divergence) = self.follow(&mut progress, &steps) else { return Ok(progress) };
        let Step { path, origin, .. } = steps[divergence.index];
        if let Some(name) = origin.missing_mod(self.data) {
            return Err(StorageError::MissingMod { path: path.clone(), name: name.into() });
        }
        if let Some(cause) = divergence.missing_content {
            return Err(StorageError::Unfit { path: path.clone(), cause });
        }
        // A command cannot be undone, so the trusted ones are played again. They go just as they did a moment ago.
        let mut progress = self.restore(start)?;
        let _ = self.follow(&mut progress, &steps[..divergence.trusted]);
        Ok(Progress { diverged_from: Some(origin.clone()), ..progress })
    }

    fn restore(&self, start: &Start<M>) -> Result<Progress<M>, StorageError> {
        let unfit = |cause| StorageError::Unfit { path: start.path.clone(), cause };
        let game = M::restore(self.data.clone(), start.state.clone()).map_err(unfit)?;
        Ok(Progress { open_chunk: OpenChunk::starting_at(&game), game, diverged_from: None })
    }

    fn follow(&self, progress: &mut Progress<M>, steps: &[Step<M::Command>]) -> Result<(), Divergence> {
        let Progress { game, open_chunk, .. } = progress;
        let frames = self.recording.map_or(&[][..], |recording| &recording.frames);
        let mut confirmed = 0;
        for (index, Step { entry, .. }) in steps.iter().enumerate() {
            let was_dead = game.has_died();
            if let Err(refusal) = game.carry_out(&entry.command) {
                let missing_content = M::is_missing_content(&refusal).then(|| refusal.to_string());
                return Err(Divergence { index, trusted: index, missing_content });
            }
            let has_diverged = match entry.checksum {
                Some(checksum) => checksum != game.state().checksum(),
                // A death is saved at once, so one that nothing vouches for did not happen the first time.
                None => game.has_died() && !was_dead,
            };
            if has_diverged {
                // Play may have strayed at any step since the last check, and left the hero at death's door.
                return Err(Divergence { index, trusted: confirmed, missing_content: None });
            }
            if entry.checksum.is_some() {
                confirmed = index + 1;
            }
            open_chunk.commands.push(entry.command.clone());
            if frames.iter().any(|frame| frame.commands.end == game.commands()) {
                *open_chunk = OpenChunk::starting_at(game);
            }
        }
        Ok(())
    }
}
