//! Hosts and guests on a network that is only memory, with a clock that the test moves.

mod chat;
mod clocks;
mod faults;
mod harness;
mod lobby;
mod seats;
