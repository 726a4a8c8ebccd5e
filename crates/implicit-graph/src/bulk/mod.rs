//! The engines that take many cells of a grid at once. `choice.rs` says which takes a query.
//!
//! They see the edges only as blocks of small weights, and the weight type only through closures.
//! So they are compiled once, in this crate. A user's program compiles `entry.rs`, and the loop that
//! weighs a block: that of `runs.rs` for a rule, or that of `in_bulk.rs` for any other graph.

mod blocks;
mod choice;
mod edges;
mod entry;
mod exits;
mod found;
mod in_bulk;
mod levels;
mod region;
mod runs;
mod sweep;
mod terms;
mod tiles;
mod windows;

pub(crate) use blocks::*;
pub(crate) use edges::*;
pub(crate) use entry::*;
use region::*;
pub(crate) use runs::*;
use terms::*;
