//! Checks [`implicit_graph`]'s answers, and your own, against [petgraph].
//!
//! [`compare`] runs every solver that applies beside petgraph's Dijkstra. A [`Reference`] does that
//! too, and also audits a graph for mistakes, verifies claims, and exports the graph to petgraph.
//! Its [`Race`] is a web page on which the solvers can be watched.
//!
//! ```
//! use implicit_graph::prelude::*;
//!
//! let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1), ((hour + 1) % 12, 3)]);
//! let report = implicit_graph_check::compare(&clock, [0], |&hour| hour == 7)?;
//! assert!(report.agrees(), "{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The check shares no search code with the solvers, and does not trust a graph's space or order.
//! It does read the same `neighbors`, so it cannot tell whether that states your puzzle's rules.

mod audit;
mod compare;
mod estimates;
mod finding;
mod from_petgraph;
mod law;
mod oracle;
mod race;
mod reference;
mod report;
mod tree;
mod verify;

pub use compare::compare;
pub use finding::Finding;
pub use from_petgraph::FromPetgraph;
use oracle::{Truth, deepest_dip, has_negative_edge, least_costs, ties};
/// The version of petgraph whose types this crate takes and gives.
pub use petgraph;
pub use race::Race;
pub use reference::Reference;
use reference::{Checked, FindingOn, Goals, IsGoal, OnSettle, edges_from};
use report::timed;
pub use report::{Report, Row, Verdict};
