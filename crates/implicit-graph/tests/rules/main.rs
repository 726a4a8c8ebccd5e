//! Tests of grids with a rule, and of the two engines that run them.

mod case;
#[path = "../search/dice.rs"]
mod dice;
mod engines;
mod graphs;
mod hand_over;
