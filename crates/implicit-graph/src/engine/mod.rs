//! The algorithms, one to a file. None of them knows about grids.
//!
//! Each hot loop is a method of a trait that every graph implements. rustc compiles such a
//! method beside the graph's own `neighbors`, which then has one caller and is inlined without the
//! user asking for it. As a free function, the same loop is up to twice as slow. For the same
//! reason, no two loops may share the closure that they give to `neighbors`.
//!
//! A hot loop also passes its store to no function that stays a call. The compiler can then keep the
//! store's pointers and lengths in registers, which is worth about a tenth of the time.

pub(crate) mod astar;
pub(crate) mod backtracking;
pub(crate) mod bellman_ford;
pub(crate) mod bidirectional;
pub(crate) mod branch;
pub(crate) mod branch_and_bound;
pub(crate) mod budget;
pub(crate) mod corridors;
pub(crate) mod dial;
pub(crate) mod dijkstra;
pub(crate) mod flood_fill;
pub(crate) mod hand_over;
pub(crate) mod ida_star;
pub(crate) mod levels;
pub(crate) mod listed_costs;
pub(crate) mod listing;
pub(crate) mod order_faults;
pub(crate) mod postorder;
pub(crate) mod preorder;
pub(crate) mod route_set;
mod simple_routes;
pub(crate) mod space_flood;
pub(crate) mod stepper;
pub(crate) mod tight_edges;
pub(crate) mod topological_dp;
pub(crate) mod trace;
pub(crate) mod yen;
pub(crate) mod zero_one_bfs;
