//! Tests of grids with a rule, and of the engines that run them.

mod case;
#[path = "../search/dice.rs"]
mod dice;
mod engines;
mod graphs;
mod hand_over;
mod predicates;
mod states;
mod windows;
