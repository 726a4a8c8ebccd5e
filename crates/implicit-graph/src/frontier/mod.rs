//! Queues of open nodes. They know nothing of graphs.

mod heap;
mod open_list;
mod ring;
mod widening;

pub(crate) use heap::*;
pub(crate) use open_list::*;
pub(crate) use ring::*;
pub(crate) use widening::*;
