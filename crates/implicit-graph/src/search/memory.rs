//! The buffers that outlive a query.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::Weight;
use crate::solvers::{Frontiers, OpenList, Workbench};
use crate::storage::Storage;

/// The buffers of a [`Search`](crate::Search), free of the graph's type and lifetime.
///
/// A search that borrows a grid blocks edits to it. Take the memory out, edit, and hand the memory
/// to the next search: its arrays and queues are then reused, and a query costs what it touches,
/// not the size of the space. Nothing of an earlier query can affect a later answer.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let mut memory = Memory::default();
/// let mut stride = 1;
/// for expected in [60, 30, 20] {
///     let graph = from_fn(|&n: &u32| [((n + stride) % 100, 1)]).with_space(0..100);
///     let mut search = Search::new(graph).with_memory(memory);
///     assert_eq!(search.cost([0], |&n| n == 60), Ok(Some(expected)));
///     memory = search.into_memory();
///     stride += 1;
/// }
/// ```
pub struct Memory<N, W> {
    pub(crate) storage: Storage<N, W>,
    pub(crate) starts: Vec<N>,
    /// The edges that were passed over because their sums overflow.
    pub(crate) overflowed: Vec<(N, N)>,
    /// The settled nodes, for the questions that list them.
    pub(crate) settled: Vec<N>,
    pub(crate) frontiers: Frontiers<N, W>,
    // These are boxed so that a search that never needs them is quick to set up.
    pub(crate) open_list: Option<Box<OpenList<N, W>>>,
    pub(crate) workbench: Option<Box<Workbench<N, W>>>,
    pub(crate) backward: Option<Box<Self>>,
}

impl<N, W: Weight> Default for Memory<N, W> {
    fn default() -> Self {
        Self {
            storage: Storage::default(),
            starts: Vec::new(),
            overflowed: Vec::new(),
            settled: Vec::new(),
            frontiers: Frontiers::default(),
            open_list: None,
            workbench: None,
            backward: None,
        }
    }
}

impl<N, W> fmt::Debug for Memory<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}
