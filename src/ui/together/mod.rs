//! A town that is shared with other people: getting to it, the room before it starts, and the list of its people.

mod people;
mod screen;
mod waiting;

pub use screen::SharedScreen;
