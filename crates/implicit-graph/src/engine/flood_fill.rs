//! Connected components, by flood fill.
//!
//! Each seed that no flood has reached starts a new one. With one-way edges, a later flood can run
//! into an earlier one that could not get to it. The two are then joined, in a union-find forest.

use alloc::vec;
use alloc::vec::Vec;

use crate::model::ImplicitGraph;
use crate::run::{AnyMeter, Fallible};
use crate::store::Ids;

/// The components of all that `seeds` reach, in the order of their first seeds. `ids` is empty.
pub(crate) fn run<G: ImplicitGraph + ?Sized>(
    graph: &G,
    seeds: impl Iterator<Item = G::Node>,
    ids: &mut Ids<G::Node>,
    meter: &mut AnyMeter<'_>,
) -> Fallible<Vec<Vec<G::Node>>, G> {
    // The nodes of a flood have consecutive ids, which end at its entry here.
    let (mut ends, mut forest, mut expanded) = (Vec::new(), Forest(Vec::new()), 0);
    for seed in seeds {
        let (flood, first) = (ends.len(), ids.len());
        if ids.id_of(&graph.space(), seed)? < first {
            continue;
        }
        forest.0.push(flood);
        while expanded < ids.len() {
            ids.follow(graph, expanded, |to, _| {
                if to < first {
                    forest.join(ends.partition_point(|&end| end <= to), flood);
                }
            })?;
            expanded += 1;
            meter.hold(|| ids.bytes())?;
            meter.expand(ids.len())?;
        }
        ends.push(ids.len());
    }
    meter.discover(ids.len())?;

    let (mut components, mut first) = (vec![Vec::new(); ends.len()], 0);
    for (flood, end) in ends.into_iter().enumerate() {
        components[forest.root(flood)].extend_from_slice(&ids.names.nodes[first..end]);
        first = end;
    }
    components.retain(|nodes| !nodes.is_empty());
    Ok(components)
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
