//! Tests of the `grid` module.

mod drawing;
mod geometry;
mod notes;
mod reading;
mod refusing;
mod round_trips;
mod tables;
