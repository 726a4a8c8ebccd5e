//! Connected components, by flood fill.
//!
//! Each seed that no flood has reached starts a new one. With one-way edges, a later flood can run
//! into an earlier one that could not get to it. The two are then joined, in a union-find forest.

use alloc::vec::Vec;
use core::mem;

use super::tags::Tags;
use crate::model::graph::ImplicitGraph;
use crate::run::allocation::{bytes_of, try_push};
use crate::run::edges::try_each_edge;
use crate::run::failure::Fallible;
use crate::run::meter::AnyMeter;

/// The components of all that `seeds` reach, in the order of their first seeds.
///
/// `tags` is empty, and is left with the number of each node's flood.
pub(crate) fn run<G: ImplicitGraph>(
    graph: &G,
    seeds: impl Iterator<Item = G::Node>,
    tags: &mut Tags<G::Node>,
    meter: &mut AnyMeter<'_>,
) -> Fallible<Vec<Vec<G::Node>>, G> {
    let space = graph.space();
    let (mut floods, mut forest, mut discovered) = (Vec::new(), Forest(Vec::new()), 0);
    for seed in seeds {
        let flood = floods.len();
        if tags.get_or_set(&space, &seed, flood)?.is_some() {
            continue;
        }
        try_push(&mut forest.0, flood)?;
        let (mut nodes, mut expanded) = (Vec::new(), 0);
        try_push(&mut nodes, seed)?;
        while let Some(from) = nodes.get(expanded).cloned() {
            try_each_edge(graph, &from, &mut |to, _| {
                match tags.get_or_set(&space, &to, flood)? {
                    None => try_push(&mut nodes, to)?,
                    Some(other) if other != flood => forest.join(other, flood),
                    Some(_) => {}
                }
                Ok(())
            })?;
            expanded += 1;
            meter.hold(|| tags.bytes() + bytes_of(&nodes))?;
            meter.expand(discovered + nodes.len())?;
        }
        discovered += nodes.len();
        meter.discover(discovered)?;
        try_push(&mut floods, nodes)?;
    }

    for flood in 0..floods.len() {
        let root = forest.root(flood);
        if root != flood {
            let nodes = mem::take(&mut floods[flood]);
            floods[root].extend(nodes);
        }
    }
    floods.retain(|nodes| !nodes.is_empty());
    Ok(floods)
}

/// The parent of each flood. A root is its own parent, and the earliest flood of its tree.
struct Forest(Vec<usize>);

impl Forest {
    /// Halves the way to the root as it goes, which keeps the trees shallow.
    fn root(&mut self, mut flood: usize) -> usize {
        while self.0[flood] != flood {
            self.0[flood] = self.0[self.0[flood]];
            flood = self.0[flood];
        }
        flood
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
    }
}
