//! What saves, journals and recordings need of a game, so that both modes share them.

use super::format1::Format1;
use crate::adventure;
use crate::data::GameData;
use crate::holdout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// All that a save holds of a game. These can be asked of one that has been read and not yet restored.
pub trait SavedState: Clone + Send + Serialize + DeserializeOwned {
    /// What the game is stored under: a hero's name, or a holdout's id.
    fn key(&self) -> &str;
    /// How many commands have been carried out.
    fn commands(&self) -> u64;
    /// The version of the generator that makes its land.
    fn generator(&self) -> u32;
    /// A cheap digest that is the same in every stored form, and that changes as soon as play goes differently.
    fn checksum(&self) -> u32;
}

/// A kind of game that can be stored: the adventure or the holdout.
pub trait Mode: Sized + Format1 + 'static {
    type State: SavedState + From<Self::OldState>;
    type Command: Clone + Send + Serialize + DeserializeOwned + From<Self::OldCommand>;
    type Event;
    type Refusal: std::fmt::Display;
    /// The name of the folder that holds such games. Recordings name their mode by it too.
    const FOLDER: &'static str;

    /// Builds the game from a saved state, or says why the state does not fit the data.
    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String>;
    fn carry_out(&mut self, command: &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal>;
    /// Whether a command was refused because it names something that the data lacks.
    fn is_missing_content(refusal: &Self::Refusal) -> bool;
    fn state(&self) -> &Self::State;
    fn data(&self) -> &GameData;
    /// Whether the player's character is dead.
    fn has_died(&self) -> bool;
    fn turn(&self) -> u64;
    /// The hash of the whole state, as a save would hold it.
    fn hash(&self) -> u64;

    fn key(&self) -> &str {
        self.state().key()
    }

    fn commands(&self) -> u64 {
        self.state().commands()
    }
}

impl SavedState for adventure::State {
    fn key(&self) -> &str {
        &self.hero.name
    }

    fn commands(&self) -> u64 {
        self.commands
    }

    fn generator(&self) -> u32 {
        self.world.generator.number()
    }

    fn checksum(&self) -> u32 {
        self.checksum()
    }
}

impl Mode for adventure::Game {
    type State = adventure::State;
    type Command = adventure::Command;
    type Event = adventure::Message;
    type Refusal = adventure::Refusal;
    const FOLDER: &'static str = "heroes";

    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String> {
        Self::resume(data, state).map_err(|error| error.to_string())
    }

    fn carry_out(&mut self, command: &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal> {
        let events = self.apply(command)?;
        Ok(self.view().narrator().narrate(events))
    }

    fn is_missing_content(refusal: &Self::Refusal) -> bool {
        matches!(refusal, adventure::Refusal::NoSuch(..))
    }

    fn state(&self) -> &Self::State {
        self.state()
    }

    fn data(&self) -> &GameData {
        self.view().data
    }

    fn has_died(&self) -> bool {
        matches!(self.state().ending, Some(adventure::Ending::Killed(_)))
    }

    fn turn(&self) -> u64 {
        self.state().clock.turn()
    }

    fn hash(&self) -> u64 {
        self.hash()
    }
}

impl SavedState for holdout::State {
    fn key(&self) -> &str {
        &self.id
    }

    fn commands(&self) -> u64 {
        self.commands
    }

    fn generator(&self) -> u32 {
        self.charter.generator.number()
    }

    fn checksum(&self) -> u32 {
        self.checksum()
    }
}

impl Mode for holdout::Game {
    type State = holdout::State;
    type Command = holdout::Input;
    type Event = holdout::text::Message;
    type Refusal = holdout::Refusal;
    const FOLDER: &'static str = "holdouts";

    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String> {
        Self::resume(data, state).map_err(|fault| fault.cause)
    }

    fn carry_out(&mut self, input: &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal> {
        let deliveries = self.apply(input)?;
        Ok(holdout::text::narrate(self, deliveries))
    }

    fn is_missing_content(refusal: &Self::Refusal) -> bool {
        matches!(refusal, holdout::Refusal::NoSuch(holdout::Unknown::Supply | holdout::Unknown::Site))
    }

    fn state(&self) -> &Self::State {
        self.state()
    }

    fn data(&self) -> &GameData {
        self.data()
    }

    fn has_died(&self) -> bool {
        self.state()[holdout::Seat::FOUNDER].death.is_some()
    }

    /// A step takes a minute.
    fn turn(&self) -> u64 {
        u64::from(self.state().day.saturating_sub(1)) * 1440
            + u64::from(u16::from(self.state().time.since_midnight()))
    }

    fn hash(&self) -> u64 {
        self.hash()
    }
}
