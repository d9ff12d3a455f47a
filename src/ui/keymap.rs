//! Which key does what in play. The key bar and the help page are both written from this table.

use super::input::Key;
use super::play::Purpose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Wait,
    Run,
    Rest,
    Descend,
    Ascend,
    Explore,
    Fight,
    Fire,
    Cast,
    Repeat,
    PickUp,
    Talk,
    Pack(Purpose),
    Character,
    Bestiary,
    Jobs,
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
    bind(Action::Descend, &[Key::Char('>')], "Down", "Go down, or walk to the way down"),
    bind(Action::Ascend, &[Key::Char('<')], "Up", "Go up, or walk to the way up"),
    bind(Action::Explore, &[Key::Char('o')], "Explore", "Explore, and gather loot"),
    bind(Action::Fight, &[Key::Tab], "Fight", "Strike, shoot or near an enemy"),
    bind(Action::Fire, &[Key::Char('f')], "Fire", "Shoot"),
    bind(Action::Cast, &[Key::Char('m')], "Cast", "Cast a spell"),
    bind(Action::Repeat, &[Key::Char('n')], "Again", "The last thing aimed, again"),
    bind(Action::PickUp, &[Key::Char('g')], "Pick up", "Pick up, or open a chest"),
    bind(Action::Talk, &[Key::Char('c')], "Talk", "Have a word with someone"),
    bind(
        Action::Pack(Purpose::Browse),
        &[Key::Char('i'), Key::Char('e')],
        "Pack",
        "Your pack and what you wear",
    ),
    bind(Action::Pack(Purpose::Wear), &[Key::Char('w')], "Wear", "Wear or wield"),
    bind(Action::Pack(Purpose::Remove), &[Key::Char('t')], "Take off", "Take off"),
    bind(Action::Pack(Purpose::Drop), &[Key::Char('d')], "Drop", "Drop"),
    bind(Action::Pack(Purpose::Throw), &[Key::Char('v')], "Throw", "Throw a missile or a potion"),
    bind(Action::Pack(Purpose::Drink), &[Key::Char('q')], "Drink", "Drink a potion"),
    bind(Action::Pack(Purpose::Read), &[Key::Char('r')], "Read", "Read a scroll"),
    bind(
        Action::Pack(Purpose::Wield),
        &[Key::Char('a'), Key::Char('u'), Key::Char('A')],
        "Use",
        "Use a wand, staff, tool or artifact",
    ),
    bind(Action::Pack(Purpose::Eat), &[Key::Char('E')], "Eat", "Eat before you must"),
    bind(Action::Character, &[Key::Char('C')], "Character", "The character sheet"),
    bind(Action::Bestiary, &[Key::Char('B'), Key::Char('~')], "Bestiary", "Creatures met"),
    bind(Action::Jobs, &[Key::Char('J')], "Jobs", "Jobs in hand"),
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
