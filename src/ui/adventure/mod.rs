//! The adventure's screen: the scene round the hero and the sidebar, with at most one overlay over them.

mod action;
mod animation;
mod bestiary;
mod cards;
mod character;
mod cursor;
mod deed;
mod dream;
mod ending;
mod hazards;
mod hints;
mod indoors;
mod inspect;
mod intent;
mod jobs;
mod keys;
mod kick;
mod markers;
mod minimap;
mod mouse;
mod pack;
mod particles;
mod quickbar;
mod route_preview;
mod screen;
mod sidebar;
mod sounds;
mod spells;
mod travel;
mod viewport;
mod walking;
mod wizard;
mod words;
mod world_map;

pub use screen::AdventureScreen;
pub use words::floor_name;
