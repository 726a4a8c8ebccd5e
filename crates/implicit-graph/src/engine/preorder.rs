//! Bellman-Ford's tree of routes, from which a whole subtree can be taken at once.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::iter::successors;
use core::mem;

/// The tree, as a circular list in preorder through an extra root, and the nodes to be expanded.
#[derive(Default)]
pub(crate) struct PreorderTree {
    places: Vec<Place>,
    queue: VecDeque<usize>,
}

#[derive(Clone)]
struct Place {
    previous: usize,
    next: usize,
    /// `None` outside the tree.
    depth: Option<usize>,
    queued: bool,
}

impl PreorderTree {
    pub(super) fn reset(&mut self, root: usize) {
        self.queue.clear();
        self.places.clear();
        self.places
            .resize(root + 1, Place { previous: root, next: root, depth: None, queued: false });
        self.places[root].depth = Some(0);
    }

    pub(super) fn holds(&self, id: usize) -> bool {
        self.places[id].depth.is_some()
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        loop {
            let id = self.queue.pop_front()?;
            self.places[id].queued = false;
            if self.holds(id) {
                return Some(id);
            }
        }
    }

    /// Makes `id` a child of `parent`, and queues it.
    pub(super) fn attach(&mut self, id: usize, parent: usize) {
        let next = mem::replace(&mut self.places[parent].next, id);
        self.places[next].previous = id;
        if !self.places[id].queued {
            self.queue.push_back(id);
        }
        let depth = self.places[parent].depth.map(|depth| depth + 1);
        self.places[id] = Place { previous: parent, next, depth, queued: true };
    }

    /// Whether `other` is `id` or one of its descendants.
    pub(super) fn subtree_holds(&self, id: usize, other: usize) -> bool {
        self.holds(id) && (id == other || self.descendants(id).any(|below| below == other))
    }

    /// Takes `id` and its descendants out of the tree.
    pub(super) fn detach_subtree(&mut self, id: usize) {
        let Place { previous, mut next, depth, .. } = self.places[id];
        if depth.is_none() {
            return;
        }
        while self.places[next].depth > depth {
            self.places[next].depth = None;
            next = self.places[next].next;
        }
        (self.places[previous].next, self.places[next].previous) = (next, previous);
    }

    /// The nodes below `id`, each after its parent.
    pub(super) fn descendants(&self, id: usize) -> impl Iterator<Item = usize> {
        let depth = self.places[id].depth;
        let after = move |&id: &usize| {
            Some(self.places[id].next).filter(|&next| self.places[next].depth > depth)
        };
        successors(after(&id), after)
    }
}
