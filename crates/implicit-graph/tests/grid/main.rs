//! Tests of the `grid` module.

mod drawing;
mod geometry;
mod mazes;
mod notes;
mod reading;
mod refusing;
mod round_trips;
mod tables;
