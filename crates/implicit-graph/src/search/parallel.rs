//! Sharing the batches of a hashed search among rayon's threads.

use alloc::vec::Vec;
use core::{iter, mem};
use std::sync::{Mutex, OnceLock};

use super::Search;
use crate::engine::dijkstra::Edge;
use crate::engine::levels::batch::{Batch, Crew, Gather, Post, deliver};
use crate::model::{ImplicitGraph, Internal};
use crate::run::Halt;
use crate::store::Link;

impl<G: ImplicitGraph<Node: Send + Sync, Weight: Send + Sync> + Sync, P> Search<G, P> {
    /// Searches hashed nodes on all the threads of the current rayon pool. It needs the feature `rayon`.
    ///
    /// It serves [`cost`](Self::cost), [`route`](Self::route), their `_between` forms,
    /// [`distances`](Self::distances), [`into_distances`](Self::into_distances) and
    /// [`reachable`](Self::reachable), where weights are small integers and a thousand nodes or more
    /// tie. Anything else runs on one thread, and so does a search that is given
    /// [start costs](Self::with_start_costs) after this call.
    ///
    /// Costs and routes are the same on any number of threads. The predicate and the progress
    /// callback run on the calling thread, and a panic in `neighbors` reaches the caller.
    ///
    /// ```
    /// use implicit_graph::prelude::*;
    ///
    /// let dial = unweighted(|&n: &u32| [(n + 1) % 100_000, n * 7 % 100_000]);
    /// assert_eq!(Search::new(dial).parallel().reachable([0])?.len(), 100_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parallel(self) -> Self {
        Self { as_crew: Some(|graph| graph), ..self }
    }
}

impl<G> Crew<G::Node, G::Weight> for G
where
    G: ImplicitGraph<Node: Send + Sync, Weight: Send + Sync> + Sync,
{
    fn share(
        &self,
        batch: &mut Batch<'_, G::Node, G::Weight>,
        links: &[Link],
        posts: &mut Vec<Post<G::Node, G::Weight>>,
    ) -> Result<(), Halt> {
        // With more parts than threads, one that starts late holds the others up less.
        let parts = links.chunks(links.len().div_ceil(4 * rayon::current_num_threads()));
        let count = parts.len();
        posts.resize_with(count, Post::default);
        share_out(parts.zip(&mut *posts), |(links, post)| {
            // Where it lies, a post shares a line of the cache with those of other threads.
            let mut own = mem::take(post);
            self.innermost(Internal).gather::<true>(batch, links, &mut own, count)?;
            // One thread writes the labels, so it is spared the edges that can change none.
            own.edges.retain(
                #[inline(always)]
                |Edge { to: (key, to), sum, .. }| {
                    batch.labels.cost_of(*key, to).is_none_or(|known| sum < known)
                },
            );
            *post = own;
            Ok(())
        })?;
        share_out(batch.addresses(), |address| Ok(deliver(posts, address)?))
    }
}

/// Does `work` on each item. The calling thread is one of the workers, so nothing waits for another
/// to wake, and a pool of one thread costs nothing.
fn share_out<T>(
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Halt> + Sync,
) -> Result<(), Halt> {
    let workers = rayon::current_num_threads().min(items.len());
    let (items, halt) = (Mutex::new(items), OnceLock::new());
    let next = || items.lock().expect("no work is done under the lock").next();
    let worker = || _ = iter::from_fn(next).try_for_each(&work).map_err(|new| halt.set(new));
    rayon::in_place_scope(|scope| {
        (1..workers).for_each(|_| scope.spawn(|_| worker()));
        worker();
    });
    halt.into_inner().map_or(Ok(()), Err)
}
