//! Tests of grids with a rule, of graphs that are read in bulk, and of the engines that run them.
//!
//! Each type of graph or of predicate compiles the solvers anew, so the tests share a few.

mod case;
#[path = "../search/dice.rs"]
mod dice;
mod engines;
mod graphs;
mod hand_over;
mod in_bulk;
mod predicates;
mod resources;
mod states;
mod tolls;
mod twins;
