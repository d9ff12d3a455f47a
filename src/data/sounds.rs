//! Recipes for the sound effects and the ambience. `platform` synthesises them.

use super::positional::positional;
use super::table::Fault;
use serde::Deserialize;
use std::fmt::Debug;
use std::ops::RangeInclusive;

/// Declares an enum with the list of its values, so that none can be left out of the list.
macro_rules! listed {
    ($(#[$doc:meta])* $name:ident: $($value:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        pub enum $name { $($value),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$value),*];
        }
    };
}

listed! {
    /// A sound that is played once.
    Cue: Step Swing Hit Hurt Miss Slain Shoot Spell Blast Heal Level Coin Pickup Door Stairs Teleport Law Death
        Victory Click Refuse Alert Build Water Search Bell Horde
        Ignite Steam Freeze Splash Rustle Slam Roll Thunder
        Order Join Loss Hail Horn
        Letter
        Omen Keeper Surge Rockfall Gale Creak
        Discovery Mechanism
        Dash Cleave Rally Hex
}

listed! {
    /// A loop that plays behind the cues.
    Ambience: Silence Day Night Town Dungeon Desert Rain Wind Mist Moaning
}

/// `sounds.ron`. Each list is in the order of its enum.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub cues: Vec<(Cue, Recipe)>,
    pub ambiences: Vec<(Ambience, Recipe)>,
}

/// How one sound is synthesised. Times are in seconds, and pitches in hertz.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// A cue dies away by then. In an ambience, what runs past the end comes round to the start.
    pub seconds: f32,
    /// The loudest sample, up to 1. The layers' gains only set their balance.
    pub peak: f32,
    /// The delay, and the share that each echo keeps.
    pub echo: Option<(f32, f32)>,
    /// A cue is played up to this many semitones sharp or flat, so that it does not tire the ear.
    #[serde(default)]
    pub vary: f32,
    pub layers: Vec<Layer>,
}

/// The timbre of a note.
#[derive(Clone, Copy, Deserialize)]
pub enum Wave {
    Sine,
    /// Odd harmonics, like a flute or a wooden bar.
    Hollow,
    /// The first few harmonics, like a horn.
    Reed,
    /// A bell's partials, of which the higher die sooner.
    Metal,
    /// Noise below the pitch.
    Rumble,
    /// Noise about the pitch. The band narrows as the number rises from 0.5 to 30.
    Hiss(f32),
}

positional! {
    /// The pitch at a note's start and at its end.
    #[derive(Clone, Copy)]
    pub struct Sweep {
        pub from: f32,
        pub to: f32,
    }
}

positional! {
    /// A steady wavering.
    #[derive(Clone, Copy, Default)]
    pub struct Modulation {
        /// In hertz.
        pub rate: f32,
        pub depth: f32,
    }
}

/// One note, or a run of like notes.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub wave: Wave,
    pub pitch: Sweep,
    pub gain: f32,
    #[serde(default)]
    pub at: f32,
    pub length: f32,
    /// How long a note takes to swell. It is never so short as to click.
    #[serde(default)]
    pub attack: f32,
    /// 0 fades evenly over the length, and 8 is a knock.
    #[serde(default)]
    pub decay: f32,
    /// The time between notes, and each one's semitones above the pitch.
    pub notes: Option<(f32, Vec<f32>)>,
    /// Of the pitch, with its depth in semitones.
    #[serde(default)]
    pub vibrato: Modulation,
    /// Of the loudness, with its depth from 0 to 1.
    #[serde(default)]
    pub tremolo: Modulation,
    /// Plays the layer this many times, unevenly through the recipe and up to this many semitones astray.
    pub scatter: Option<(u8, f32)>,
}

impl Layer {
    /// The start and the semitones of each note.
    pub fn run(&self) -> impl Iterator<Item = (f32, f32)> {
        let (gap, notes) = self.notes.as_ref().map_or((0.0, &[0.0][..]), |(gap, notes)| (*gap, notes));
        notes.iter().enumerate().map(move |(index, &note)| (self.at + index as f32 * gap, note))
    }
}

impl Sounds {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        // A sound that is newer than release 1 gets its recipe from a patch, and is silent without one.
        let needs_recipe = |cue: &Cue| *cue <= Cue::Horde || self.cues.iter().any(|(own, _)| own == cue);
        let needed: Vec<Cue> = Cue::ALL.iter().copied().filter(needs_recipe).collect();
        check_list(&mut self.cues, &needed, "cues", 0.01..=6.0)?;
        let needs_recipe =
            |it: &Ambience| *it <= Ambience::Desert || self.ambiences.iter().any(|(own, _)| own == it);
        let needed: Vec<Ambience> = Ambience::ALL.iter().copied().filter(needs_recipe).collect();
        check_list(&mut self.ambiences, &needed, "ambiences", 1.0..=60.0)
    }
}

fn check_list<K: Copy + Debug + Ord>(
    list: &mut [(K, Recipe)],
    all: &[K],
    title: &str,
    seconds: RangeInclusive<f32>,
) -> Result<(), Fault> {
    list.sort_by_key(|(key, _)| *key);
    for key in all {
        let (near, cause) = match list.iter().filter(|(it, _)| it == key).collect::<Vec<_>>()[..] {
            [] => (format!("{title}:"), Some("it has no recipe".into())),
            [(_, recipe)] => (format!("({key:?},"), recipe.check(&seconds).err()),
            _ => (format!("({key:?},"), Some("it has more than one recipe".into())),
        };
        Fault::ensure(cause.is_none(), &near, format!("{key:?}: {}", cause.unwrap_or_default()))?;
    }
    Ok(())
}

fn within(what: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(format!("{what} is {} to {}, not {value}", range.start(), range.end()))
    }
}

impl Recipe {
    fn check(&self, seconds: &RangeInclusive<f32>) -> Result<(), String> {
        within("seconds", self.seconds, seconds.clone())?;
        within("peak", self.peak, 0.0..=1.0)?;
        within("vary", self.vary, 0.0..=6.0)?;
        if let Some((delay, share)) = self.echo {
            within("an echo's delay", delay, 0.01..=2.0)?;
            within("an echo's share", share, 0.0..=0.8)?;
        }
        let mut work = 0.0;
        for layer in &self.layers {
            within("a pitch", layer.pitch.from, 20.0..=12_000.0)?;
            within("a pitch", layer.pitch.to, 20.0..=12_000.0)?;
            within("gain", layer.gain, 0.0..=10.0)?;
            within("length", layer.length, 0.01..=self.seconds)?;
            within("attack", layer.attack, 0.0..=layer.length)?;
            within("decay", layer.decay, 0.0..=20.0)?;
            for (Modulation { rate, depth }, deepest) in [(layer.vibrato, 12.0), (layer.tremolo, 1.0)] {
                within("a rate", rate, 0.0..=200.0)?;
                within("a depth", depth, 0.0..=deepest)?;
            }
            if let Wave::Hiss(narrowness) = layer.wave {
                within("Hiss", narrowness, 0.5..=30.0)?;
            }
            let (times, stray) = layer.scatter.unwrap_or((1, 0.0));
            within("straying", stray, 0.0..=24.0)?;
            for (start, note) in layer.run() {
                within("a note's start", start, 0.0..=self.seconds)?;
                within("a note", note, -36.0..=36.0)?;
                work += f32::from(times) * layer.length;
            }
        }
        within("the length of all notes together", work, 0.0..=600.0)
    }
}
