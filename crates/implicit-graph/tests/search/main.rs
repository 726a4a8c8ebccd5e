//! Tests of the solvers. They share one binary, since each copy of the solvers is slow to compile.

mod allocation;
mod brute_force;
mod dice;
mod engines;
mod expansions;
mod frontiers;
mod growth;
mod histories;
mod limits;
mod minimal_types;
mod orders_and_spaces;
mod overflow;
mod properties;
mod questions;
mod reuse;
mod table;
mod test_graph;
mod weights;
