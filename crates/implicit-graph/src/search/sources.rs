//! Which start each node's route comes from.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::Hash;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::Tree;
use crate::model::{Bulk, ImplicitGraph, Space, Weight, if_some};
use crate::store::Link;

/// For each link, the place of its start plus one, or 0 until that has been asked for. A map can be
/// shared between threads, so the entries are atomic.
pub(super) type Sources = OnceBox<Vec<AtomicU32>>;

impl<N: Clone + Eq + Hash, W: Weight> Tree<N, W> {
    #[inline]
    pub(super) fn source_of<G>(&self, graph: &G, node: &N, sources: &Sources) -> Option<&N>
    where
        G: ImplicitGraph<Node = N, Weight = W>,
    {
        let space = graph.space();
        let known = sources.get_or_init(|| {
            let by_number =
                space.node_count().filter(|_| self.in_bulk.is_some() || self.store.is_dense());
            Box::new(bytemuck::zeroed_vec(by_number.unwrap_or(self.store.discovered())))
        });
        let in_bulk = if_some(self.reader(graph), |bulk| {
            let link = |node: &N| Some(space.index_of(node)? as Link);
            self.climb(known, node.clone(), link, |node| Some(bulk.parent(&self.sheet, node)?.0))
        });
        let place = in_bulk.unwrap_or_else(|| {
            let first = self.store.label(&space, node)?.link;
            self.climb(known, first, |&link| Some(link), |&link| self.store.parent(link))
        });
        Some(&self.starts[place?].node)
    }

    /// Follows parents to a start, or to a node whose start is known, and notes that all along the way.
    #[inline]
    fn climb<T>(
        &self,
        known: &[AtomicU32],
        mut at: T,
        link_of: impl Fn(&T) -> Option<Link>,
        parent_of: impl Fn(&T) -> Option<T>,
    ) -> Option<usize> {
        // Most climbs take one step, and then allocate nothing.
        let (first, mut later) = (link_of(&at)?, Vec::new());
        let mut link = first;
        let entry = loop {
            match known[link as usize].load(Relaxed) {
                0 if later.len() == known.len() => return None,
                0 if link != first => later.push(link),
                0 => {}
                entry => break entry,
            }
            let Some(parent) = parent_of(&at) else {
                break self.start_index.place_of(&self.starts, link)? as u32 + 1;
            };
            (link, at) = (link_of(&parent)?, parent);
        };
        let climbed = later.into_iter().chain([first]);
        climbed.for_each(|link| known[link as usize].store(entry, Relaxed));
        Some(entry as usize - 1)
    }
}
