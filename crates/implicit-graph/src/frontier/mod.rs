//! Queues of open nodes. They know nothing of graphs.

pub(crate) mod heap;
pub(crate) mod open_list;
pub(crate) mod ring;
pub(crate) mod widening;
