//! Tests of the grid puzzles, and of their inputs.

mod answers;
mod cells;
mod inputs;
