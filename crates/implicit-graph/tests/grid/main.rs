//! Tests of the `grid` module.

mod doubts;
mod drawing;
mod geometry;
mod mazes;
mod notes;
mod rasters;
mod reading;
mod refusing;
mod round_trips;
mod tables;
