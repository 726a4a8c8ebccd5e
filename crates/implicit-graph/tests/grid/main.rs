//! Tests of the `grid` module.

mod drawing;
mod geometry;
mod reading;
mod refusing;
mod round_trips;
