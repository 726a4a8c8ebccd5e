//! The buffers that outlive a query.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Tree;
use crate::engine::astar::AStar;
use crate::engine::levels::Levels;
use crate::engine::listed_costs::ListedCosts;
use crate::engine::listing::Lister;
use crate::engine::preorder::PreorderTree;
use crate::engine::stepper::Stepper;
use crate::guard::{Cleared, Owners};
use crate::model::{NodeOf, Weight, WeightOf};
use crate::run::{Overflows, Sample};
use crate::store::Link;

pub(crate) type MemoryOf<G> = Memory<NodeOf<G>, WeightOf<G>>;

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
#[derive_where(Debug)]
#[derive_where(skip_inner(Debug))]
pub struct Memory<N, W> {
    pub(super) tree: Tree<N, W>,
    pub(super) overflows: Overflows<N>,
    pub(super) engines: Engines<N, W>,
    pub(super) cleared: Cleared<N>,
    pub(super) owners: Owners<N>,
    pub(super) sample: Sample<N>,
    /// For the second side of a bidirectional search.
    pub(super) backward: Option<Box<Self>>,
}

impl<N, W: Weight> Default for Memory<N, W> {
    // Out of line, this would have a second copy of all the code that drops a memory.
    #[inline]
    fn default() -> Self {
        let (tree, overflows, cleared, owners, sample) = Default::default();
        Self {
            tree,
            overflows,
            cleared,
            owners,
            sample,
            backward: None,
            engines: Engines::default(),
        }
    }
}

/// Each engine's scratch memory. Some are boxed, so that a search without them is quick to set up.
#[derive_where(Default; W: Weight)]
pub(super) struct Engines<N, W> {
    pub(super) stepper: Stepper<N, W>,
    pub(super) levels: Levels<N, W>,
    pub(super) dense_astar: Option<Box<AStar<N, W>>>,
    pub(super) interned_astar: Option<Box<AStar<Link, W>>>,
    pub(super) listed: Option<Box<Listed<N, W>>>,
}

/// For the engines that list the graph first.
#[derive_where(Default)]
pub(super) struct Listed<N, W> {
    pub(super) lister: Lister<N, W>,
    pub(super) costs: ListedCosts<W>,
    pub(super) tree: PreorderTree,
    /// A topological order that was found, and the counts that finding it takes.
    pub(super) order: Vec<usize>,
    pub(super) waiting: Vec<usize>,
}
