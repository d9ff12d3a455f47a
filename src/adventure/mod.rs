//! The adventure's state and rules. A [`Command`] is checked, then changes the [`State`] and gives
//! [`Event`]s. Everything outside reads the game through a [`View`] of what the hero knows.

mod actors;
mod ai;
mod area;
mod clock;
mod combat;
mod command;
mod context;
mod dungeon;
mod event;
mod frontier;
mod game;
mod gates;
mod hazards;
mod hero;
mod items;
mod live_map;
mod narration;
mod population;
mod powers;
mod refusal;
mod sight;
mod state;
mod statuses;
mod surface;
mod talents;
#[cfg(test)]
pub mod tests;
mod time;
mod town;
mod traps;
mod turn;
mod view;
mod walk;
mod wizard;

pub use crate::data::words::{Tone, capitalised, with_article};
pub use actors::{ActorId, HERO, Mood};
pub use clock::Clock;
pub use command::{Command, Target, Wizard};
pub use event::{Event, HeroEvent, Party, Projectile};
pub use frontier::{Posting, Reclaiming};
pub use game::{Beginning, Game};
pub use hazards::GroundEvent;
pub use hazards::prospect::{Outcome, Prospect};
pub use hazards::pushes::Impact;
pub use hero::{Attack, Hero, Sheet};
pub use items::{Item, Names, Slot};
pub use narration::Message;
pub use powers::Wanted;
pub use refusal::Refusal;
pub use state::{Ending, State, format1};
pub use statuses::Statuses;
pub use talents::Shortcut;
pub use town::{Choice, Deal, Dialog, Dream, Job, Need, Task};
pub use view::{Creature, Found, FoundKind, SeenHazard, TalentView, View};
pub use walk::{Destination, Forecast, Itinerary, Journey, Preference, Walk, Watch};
