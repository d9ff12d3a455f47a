//! Whole screens with no display: inputs go in, and the draw list is read.

mod business;
mod fighting;
mod harness;
mod magetower;
mod scene;
mod screens;
