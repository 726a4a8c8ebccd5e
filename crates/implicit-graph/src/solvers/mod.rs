//! The algorithms, one to a file. None of them knows about grids.
//!
//! `bfs`, `zero_one_bfs`, `buckets` and `dijkstra` are frontiers for the one loop in `best_first`.
//! The others have loops of their own. `relax` has the checks that they share.

mod astar;
mod bellman_ford;
mod best_first;
mod bfs;
mod bidirectional;
mod buckets;
mod dijkstra;
mod frontier;
mod ida_star;
mod listing;
mod open_list;
mod relax;
mod topological_dp;
mod tree;
mod yen;
mod zero_one_bfs;

pub(crate) use frontier::Frontiers;
pub(crate) use listing::Listing;
pub(crate) use open_list::OpenList;
pub(crate) use relax::Objective;
pub(crate) use tree::Workbench;
pub use yen::RoutesByCost;
