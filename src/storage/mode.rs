//! What saves, journals and recordings need of a game, so that both modes share them.

use crate::adventure;
use crate::data::GameData;
use crate::holdout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

pub trait Mode: Sized {
    type State: Clone + Serialize + DeserializeOwned;
    type Command: Clone + Serialize + DeserializeOwned;
    type Event;
    type Refusal: std::fmt::Display;
    /// Of the folder that holds such games. Recordings name their mode by it too.
    const FOLDER: &'static str;

    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String>;
    fn carry_out(&mut self, command: &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal>;
    fn state(&self) -> &Self::State;
    /// What the game is stored under.
    fn key(&self) -> &str;
    /// How many commands have been carried out.
    fn commands(&self) -> u64;
    fn turn(&self) -> u64;
    fn hash(&self) -> u64;
}

impl Mode for adventure::Game {
    type State = adventure::State;
    type Command = adventure::Command;
    type Event = adventure::Event;
    type Refusal = adventure::Refusal;
    const FOLDER: &'static str = "heroes";

    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String> {
        Self::resume(data, state).map_err(|error| error.to_string())
    }

    fn carry_out(&mut self, command: &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal> {
        self.apply(command)
    }

    fn state(&self) -> &Self::State {
        self.state()
    }

    fn key(&self) -> &str {
        &self.state().hero.name
    }

    fn commands(&self) -> u64 {
        self.state().commands
    }

    fn turn(&self) -> u64 {
        self.state().clock.turn()
    }

    fn hash(&self) -> u64 {
        self.hash()
    }
}

impl Mode for holdout::Game {
    type State = holdout::State;
    type Command = (holdout::Seat, holdout::Command);
    type Event = holdout::Event;
    type Refusal = holdout::Refusal;
    const FOLDER: &'static str = "holdouts";

    fn restore(data: Arc<GameData>, state: Self::State) -> Result<Self, String> {
        Self::resume(data, state).map_err(|fault| fault.cause)
    }

    fn carry_out(&mut self, (seat, command): &Self::Command) -> Result<Vec<Self::Event>, Self::Refusal> {
        self.apply(*seat, command)
    }

    fn state(&self) -> &Self::State {
        self.state()
    }

    fn key(&self) -> &str {
        &self.state().id
    }

    fn commands(&self) -> u64 {
        self.state().commands
    }

    /// A step takes a minute.
    fn turn(&self) -> u64 {
        u64::from(self.state().day.saturating_sub(1)) * 1440 + u64::from(self.state().minute)
    }

    fn hash(&self) -> u64 {
        self.hash()
    }
}
