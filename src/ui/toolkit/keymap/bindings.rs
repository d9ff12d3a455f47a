//! The actions and their default keys. The key bars, the manual and the settings are all written from this table.

use crate::base::Dir;
use crate::holdout::layout::Spot;
use crate::ui::toolkit::input::Key::{self, Char, Ctrl, Function};

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Step(Dir),
    Wait,
    Run,
    Rest,
    Descend,
    Ascend,
    Explore,
    Fight,
    Fire,
    Cast,
    /// The move or spell at this index of the quick bar.
    Shortcut(usize),
    Talents,
    Repeat,
    PickUp,
    Talk,
    Kick,
    Orders,
    Pack(Purpose),
    Character,
    Bestiary,
    Jobs,
    News,
    Tale,
    Look,
    Map,
    Travel,
    Resume,
    Approach,
    Wizard,
    Visit(Spot),
    Home,
    Bag,
    Search,
    Deeds,
    EndDay,
    Gazette,
    Vote,
    Craft,
    Town,
    OddJobs,
    Skills,
    Say,
    People,
    Log,
    ZoomIn,
    ZoomOut,
    Save,
    SaveAndQuit,
    Menu,
    Help,
    Settings,
    Report,
    Screenshot,
    Fullscreen,
}

impl Action {
    /// How many buttons of the quick bar have keys.
    pub const SHORTCUTS: usize = 8;
}

/// Why the pack was opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Browse,
    Wear,
    Remove,
    Drop,
    Throw,
    Drink,
    Read,
    /// Wands, staffs, tools and artifacts.
    Device,
    Eat,
}

/// Where a binding holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Adventure,
    Holdout,
    Both,
}

impl Scope {
    /// Whether some screen is in both.
    pub fn meets(self, other: Scope) -> bool {
        self == other || self == Scope::Both || other == Scope::Both
    }
}

/// An action's row in the table.
pub struct Binding {
    pub action: Action,
    pub scope: Scope,
    /// The heading that it is listed under.
    pub section: &'static str,
    /// In the settings file and the manual's text. Never renamed.
    pub id: &'static str,
    /// In the Angband preset. Hints show the first.
    pub(super) keys: &'static [Key],
    /// A word or two, for a key bar.
    pub name: &'static str,
    /// A line, for the manual and the settings.
    pub help: &'static str,
}

macro_rules! bindings {
    ($($scope:ident $section:literal { $($id:literal $action:expr, [$($key:expr),*], $name:literal, $help:literal;)* })*) => {
        /// Every action, in the order that the manual lists them.
        pub const BINDINGS: &[Binding] = {
            use Action::*;
            &[$($(Binding { action: $action, scope: Scope::$scope, section: $section, id: $id, keys: &[$($key),*], name: $name, help: $help },)*)*]
        };
    };
}

/// macOS takes F11 for itself, unless the player has freed it.
const FULLSCREEN_KEYS: [Key; 2] =
    if cfg!(target_os = "macos") { [Ctrl('f'), Function(11)] } else { [Function(11), Ctrl('f')] };

bindings! {
    Adventure "Getting about" {
        "run" Run, [Char('.')], "Run", "Run, in the direction pressed next";
        "rest" Rest, [Char('R')], "Rest", "Rest until healed, or until dawn";
        "down" Descend, [Char('>')], "Down", "Go down, or walk to the way down";
        "up" Ascend, [Char('<')], "Up", "Go up, or walk to the way up";
        "explore" Explore, [Char('o')], "Explore", "Explore, and gather loot";
        "travel" Travel, [Char('T')], "Travel", "Walk to somewhere known";
        "resume" Resume, [Char(' ')], "Go on", "Go on with a walk that was stopped";
        "approach" Approach, [Char('G')], "Go and look", "Walk up to a point of interest";
    }
    Adventure "Fighting" {
        "fire" Fire, [Char('f')], "Fire", "Shoot";
        "cast" Cast, [Char('m')], "Cast", "Cast a spell";
        "quick_1" Shortcut(0), [Char('z')], "Quick 1", "The quick bar's first button";
        "quick_2" Shortcut(1), [Char('s')], "Quick 2", "The quick bar's second button";
        "quick_3" Shortcut(2), [Char('Z')], "Quick 3", "The quick bar's third button";
        "quick_4" Shortcut(3), [Char('S')], "Quick 4", "The quick bar's fourth button";
        "quick_5" Shortcut(4), [Char('X')], "Quick 5", "The quick bar's fifth button";
        "quick_6" Shortcut(5), [Char('D')], "Quick 6", "The quick bar's sixth button";
        "quick_7" Shortcut(6), [Char('F')], "Quick 7", "The quick bar's seventh button";
        "quick_8" Shortcut(7), [Char('V')], "Quick 8", "The quick bar's eighth button";
        "again" Repeat, [Char('n')], "Again", "The last thing aimed, again";
        "kick" Kick, [Char('K')], "Kick", "Kick a barrel, a brazier or a door";
        "orders" Orders, [Char('O')], "Orders", "Give your allies an order";
    }
    Adventure "Things" {
        "pack" Pack(Purpose::Browse), [Char('i'), Char('e')], "Pack", "Your pack and what you wear";
        "wear" Pack(Purpose::Wear), [Char('w')], "Wear", "Wear or wield";
        "take_off" Pack(Purpose::Remove), [Char('t')], "Take off", "Take off";
        "drop" Pack(Purpose::Drop), [Char('d')], "Drop", "Drop";
        "throw" Pack(Purpose::Throw), [Char('v')], "Throw", "Throw a missile or a potion";
        "drink" Pack(Purpose::Drink), [Char('q')], "Drink", "Drink a potion";
        "read" Pack(Purpose::Read), [Char('r')], "Read", "Read a scroll";
        "use" Pack(Purpose::Device), [Char('a'), Char('u'), Char('A')], "Use", "Use a wand, staff, tool or artifact";
        "eat" Pack(Purpose::Eat), [Char('E')], "Eat", "Eat before you must";
    }
    Adventure "Finding out" {
        "look" Look, [Char('l'), Char('x')], "Look", "Look around";
        "talk" Talk, [Char('c')], "Talk", "Have a word with someone";
        "tale" Tale, [Char('W')], "What next", "The next step, and the tale so far";
        "jobs" Jobs, [Char('J')], "Jobs", "Jobs in hand";
        "news" News, [Char('N')], "News", "Sieges, and what you have heard";
        "character" Character, [Char('C')], "Character", "The character sheet";
        "talents" Talents, [Char('P')], "Talents", "Pick a talent, or list yours";
        "bestiary" Bestiary, [Char('B'), Char('~')], "Bestiary", "Creatures met";
        "wizard" Wizard, [Char('&')], "Wizard", "The wizard's menu, with --wizard";
    }
    Holdout "In town" {
        "well" Visit(Spot::Well), [Char('w')], "Well", "Walk to the well";
        "bank" Visit(Spot::Bank), [Char('b')], "Bank", "Walk to the bank";
        "works" Visit(Spot::Works), [Char('c')], "Works", "Walk to the construction sites";
        "forum" Visit(Spot::Forum), [Char('f')], "Forum", "The forum";
        "roll" Visit(Spot::Roll), [Char('r')], "Roll", "The roll of citizens";
        "house" Home, [Char('h')], "House", "Walk to your house";
        "gazette" Gazette, [Char('G')], "Gazette", "This morning's gazette";
        "vote" Vote, [Char('v')], "Vote", "The day's event";
        "odd_jobs" OddJobs, [Char('J')], "Odd jobs", "Today's odd jobs";
        "town" Town, [Char('T')], "Town", "Its character, wishes and any ghoul";
        "end_day" EndDay, [Char('z')], "End day", "The watch, the upgrade, and sleep";
    }
    Holdout "In the desert" {
        "gate" Visit(Spot::Gate), [Char('o')], "Gate", "Walk to the gate, from either side";
        "search" Search, [Char('s')], "Search", "Search this zone";
        "deeds" Deeds, [Char('a')], "Zone", "All that can be done here; or the door";
    }
    Holdout "Yourself and others" {
        "bag" Bag, [Char('i')], "Bag", "Your bag: drink, eat, use or drop";
        "make" Craft, [Char('m')], "Make", "Recipes";
        "skills" Skills, [Char('P')], "Skills", "A hero's skills";
        "say" Say, [Char('t')], "Say", "Talk to the others in a shared town";
        "people" People, [Char('p')], "People", "Mute, kick, pause, or copy the invite";
    }
    Both "Anywhere" {
        "fight" Fight, [Key::Tab], "Fight", "Strike, shoot or near an enemy";
        "pick_up" PickUp, [Char('g')], "Pick up", "Pick up, or open a chest";
        "wait" Wait, [Char(','), Char('5')], "Wait", "Wait a little";
        "map" Map, [Char('M')], "Map", "The map";
        "log" Log, [Ctrl('p')], "Log", "Search earlier messages";
        "zoom_in" ZoomIn, [Char('+'), Char('=')], "Zoom in", "Zoom in";
        "zoom_out" ZoomOut, [Char('-')], "Zoom out", "Zoom out";
    }
    Both "The program" {
        "save" Save, [Ctrl('s')], "Save", "Save now";
        "quit" SaveAndQuit, [Ctrl('x')], "Quit", "Save and quit";
        "help" Help, [Char('?'), Function(1)], "Help", "The manual";
        "settings" Settings, [Function(2), Ctrl('o')], "Settings", "Settings and keys";
        "report" Report, [Function(8), Ctrl('b')], "Report", "Write a bug report";
        "fullscreen" Fullscreen, [FULLSCREEN_KEYS[0], FULLSCREEN_KEYS[1]], "Fullscreen", "Fullscreen, or a window";
        "screenshot" Screenshot, [Function(12), Ctrl('t')], "Screenshot", "Save a screenshot";
        "menu" Menu, [Key::Escape], "Menu", "Close, stop, or open the menu";
    }
    Both "Steps" {
        "north" Step(Dir::N), [Char('8')], "North", "Step north";
        "north_east" Step(Dir::NE), [Char('9')], "North-east", "Step north-east";
        "east" Step(Dir::E), [Char('6')], "East", "Step east";
        "south_east" Step(Dir::SE), [Char('3')], "South-east", "Step south-east";
        "south" Step(Dir::S), [Char('2')], "South", "Step south";
        "south_west" Step(Dir::SW), [Char('1')], "South-west", "Step south-west";
        "west" Step(Dir::W), [Char('4')], "West", "Step west";
        "north_west" Step(Dir::NW), [Char('7')], "North-west", "Step north-west";
    }
}

/// The vi preset, by each action's id: the steps, and new keys for the actions that they displace.
pub(super) const VI_KEYS: [(&str, &str); 16] = [
    ("north", "k8"),
    ("north_east", "u9"),
    ("east", "l6"),
    ("south_east", "n3"),
    ("south", "j2"),
    ("south_west", "b1"),
    ("west", "h4"),
    ("north_west", "y7"),
    ("again", "p"),
    ("use", "aA"),
    ("bestiary", "~"),
    ("jobs", "Q"),
    ("look", "x"),
    ("bank", "v"),
    ("house", "d"),
    ("vote", "V"),
];
