//! Which key does what in play. The key bar and the help page are both written from this table.

use super::input::Key;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Wait,
    Run,
    Rest,
    Descend,
    Look,
    Map,
    Travel,
    Log,
    ZoomIn,
    ZoomOut,
    Help,
    Save,
    SaveAndQuit,
    Menu,
}

pub struct Binding {
    pub action: Action,
    pub keys: &'static [Key],
    pub name: &'static str,
    pub help: &'static str,
}

const fn bind(action: Action, keys: &'static [Key], name: &'static str, help: &'static str) -> Binding {
    Binding { action, keys, name, help }
}

pub const BINDINGS: &[Binding] = &[
    bind(Action::Run, &[Key::Char('.')], "Run", "Run, in the direction pressed next"),
    bind(Action::Wait, &[Key::Char(','), Key::Char('5')], "Wait", "Wait a turn"),
    bind(Action::Rest, &[Key::Char('R')], "Rest", "Rest until healed, or until dawn"),
    bind(Action::Descend, &[Key::Char('>')], "Down", "Go down"),
    bind(Action::Travel, &[Key::Char('T')], "Travel", "Walk to somewhere known"),
    bind(Action::Map, &[Key::Char('M')], "Map", "The world map"),
    bind(Action::Look, &[Key::Char('l'), Key::Char('x')], "Look", "Look around"),
    bind(Action::Log, &[Key::Ctrl('p')], "Log", "Search earlier messages"),
    bind(Action::ZoomIn, &[Key::Char('+'), Key::Char('=')], "Zoom in", "Zoom in"),
    bind(Action::ZoomOut, &[Key::Char('-')], "Zoom out", "Zoom out"),
    bind(Action::Save, &[Key::Ctrl('s')], "Save", "Save now"),
    bind(Action::SaveAndQuit, &[Key::Ctrl('x')], "Quit", "Save and quit"),
    bind(Action::Help, &[Key::Char('?')], "Help", "This page"),
    bind(Action::Menu, &[Key::Escape], "Menu", "Close, stop, or open the menu"),
];

impl Action {
    pub fn of(key: Key) -> Option<Action> {
        BINDINGS.iter().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
    }

    pub fn binding(self) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.action == self).expect("every action is in the table")
    }

    pub fn key(self) -> Key {
        self.binding().keys[0]
    }
}
