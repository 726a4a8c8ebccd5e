//! Checks on what an engine has to take on trust. Each turns a kind of wrong answer into an error.

mod estimates;
pub(crate) mod mirror;
mod negative;
mod numbers;

pub(crate) use {estimates::*, negative::*, numbers::*};

/// A slip nearly always shows at the first few nodes, and checking so many takes some microseconds.
pub(crate) const FEW_HUNDRED: usize = 300;
/// At so many nodes, a query checks the promises that a graph makes. A debug build checks them all.
pub(crate) const SAMPLE_SIZE: usize = if cfg!(debug_assertions) { usize::MAX } else { FEW_HUNDRED };
