//! Grids as graphs: some moves, and a rule that weighs them.

mod corners;
mod edges;
pub(crate) mod graph;
mod order;
pub(crate) mod state_graph;
mod steps;
