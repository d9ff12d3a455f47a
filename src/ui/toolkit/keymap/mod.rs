//! Which key does what: a preset, and the player's own bindings over it.

mod bindings;

pub use bindings::{Action, BINDINGS, Binding, Purpose, Scope};

use super::input::Key::{self, Char, Ctrl};
use crate::base::Dir;
use bindings::VI_KEYS;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A whole set of default keys.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Preset {
    #[default]
    Angband,
    Vi,
}

/// A row of [`BINDINGS`], stored as its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct BindingId {
    index: usize,
}

impl From<BindingId> for String {
    fn from(id: BindingId) -> String {
        BINDINGS[id.index].id.into()
    }
}

impl TryFrom<String> for BindingId {
    type Error = String;
    fn try_from(id: String) -> Result<BindingId, String> {
        let ids: Vec<_> = BINDINGS.iter().map(|binding| binding.id).collect();
        match ids.iter().position(|&it| it == id) {
            Some(index) => Ok(BindingId { index }),
            None => Err(format!("\"{id}\" is not an action; they are {}", ids.join(", "))),
        }
    }
}

impl Action {
    fn id(self) -> BindingId {
        let index = BINDINGS.iter().position(|binding| binding.action == self);
        BindingId { index: index.expect("every action is in the table") }
    }

    /// Its names, scope and default keys.
    pub fn binding(self) -> &'static Binding {
        &BINDINGS[self.id().index]
    }
}

/// The keys in use.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keymap {
    pub preset: Preset,
    /// The player's own keys, in place of the preset's.
    #[serde(rename = "bound")]
    custom: BTreeMap<BindingId, Vec<Key>>,
}

impl Keymap {
    /// A preset, with nothing rebound.
    pub fn of(preset: Preset) -> Keymap {
        Keymap { preset, custom: BTreeMap::new() }
    }

    /// How many actions have keys other than the preset's.
    pub fn custom_count(&self) -> usize {
        let preset = Keymap::of(self.preset);
        BINDINGS.iter().filter(|it| self.keys(it.action) != preset.keys(it.action)).count()
    }

    /// Whether the player has bound this key to anything.
    pub fn is_custom(&self, key: Key) -> bool {
        self.custom.values().any(|keys| keys.contains(&key))
    }

    /// An action's keys, of which there is always at least one.
    pub fn keys(&self, action: Action) -> Vec<Key> {
        if let Some(keys) = self.custom.get(&action.id()).filter(|keys| !keys.is_empty()) {
            return keys.clone();
        }
        let binding = action.binding();
        match VI_KEYS.iter().find(|(id, _)| self.preset == Preset::Vi && *id == binding.id) {
            Some((_, letters)) => letters.chars().map(Char).collect(),
            None => binding.keys.into(),
        }
    }

    /// The key that hints show for an action.
    pub fn key(&self, action: Action) -> Key {
        self.keys(action)[0]
    }

    /// What a key does. The player's own bindings come before the preset's.
    pub fn action(&self, scope: Scope, key: Key) -> Option<Action> {
        let rows = self.custom.keys().map(|id| &BINDINGS[id.index]).chain(BINDINGS);
        rows.filter(|it| it.scope.meets(scope)).map(|it| it.action).find(|&it| self.keys(it).contains(&key))
    }

    /// The way that a key steps. A digit does, unless it is bound to something else.
    pub fn step(&self, scope: Scope, key: Key) -> Option<Dir> {
        match (key, self.action(scope, key)) {
            (Key::Arrow(dir), _) | (_, Some(Action::Step(dir))) => Some(dir),
            (_, Some(_)) => None,
            (_, None) => key.dir(),
        }
    }

    /// The way that a key runs: Shift with an arrow, or the capital of a letter that steps.
    pub fn run(&self, scope: Scope, key: Key) -> Option<Dir> {
        match key {
            Key::ShiftArrow(dir) => Some(dir),
            Char(letter) if self.action(scope, key).is_none() && letter.is_ascii_uppercase() => {
                self.step(scope, Char(letter.to_ascii_lowercase()))
            }
            _ => None,
        }
    }

    /// Gives an action this one key, and returns the actions that lose it. One that is left with no key gets this
    /// action's old key, or else a free one with Ctrl.
    pub fn bind(&mut self, action: Action, key: Key) -> Vec<Action> {
        let others =
            BINDINGS.iter().filter(|it| it.action != action && it.scope.meets(action.binding().scope));
        let displaced: Vec<Action> =
            others.map(|it| it.action).filter(|&it| self.keys(it).contains(&key)).collect();
        let old_keys = self.keys(action);
        self.custom.insert(action.id(), vec![key]);
        for &other in &displaced {
            let mut keys = self.keys(other);
            keys.retain(|it| *it != key);
            if keys.is_empty() {
                // Ctrl+V always pastes.
                let with_ctrl = ('a'..='z').filter(|&it| it != 'v').map(Ctrl);
                let mut spare = old_keys.iter().copied().chain(with_ctrl);
                keys.extend(spare.find(|&it| self.action(other.binding().scope, it).is_none()));
            }
            self.custom.insert(other.id(), keys);
        }
        displaced
    }
}
