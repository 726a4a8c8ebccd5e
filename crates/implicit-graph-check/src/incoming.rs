//! The check that `incoming` mirrors `neighbors`.

use std::cmp::Ordering;

use foldhash::HashMap;
use implicit_graph::{Reversible, Weight};

use crate::reference::{Checked, edges_from};
use crate::{Finding, Reference};

/// An edge as one of the two methods gives it.
struct Mention<W> {
    /// The numbers of its source and its target.
    ends: [usize; 2],
    weight: W,
    is_incoming: bool,
}

impl<G: Reversible> Reference<G> {
    /// Checks that `incoming` gives exactly the edges that `neighbors` does, at every reachable node.
    /// It takes O(m log m) for m edges.
    ///
    /// # Errors
    /// An edge that one of them gives more often than the other.
    pub fn audit_incoming(&self) -> Checked<(), G> {
        let reached = self.listed.node_count();
        let mut mentions: Vec<_> = (self.listed.raw_edges().iter())
            .map(|edge| Mention {
                ends: [edge.source().index(), edge.target().index()],
                weight: edge.weight.clone(),
                is_incoming: false,
            })
            .collect();

        // An edge may come from a node that the starts do not reach. Those are numbered last.
        let (mut strangers, mut numbers) = (Vec::new(), HashMap::default());
        for (to, node) in self.listed.node_weights().enumerate() {
            self.graph.incoming(node, |from, weight| {
                let from = match self.node_index(&from) {
                    Some(id) => id.index(),
                    None => *numbers.entry(from).or_insert_with_key(|stranger| {
                        strangers.push(stranger.clone());
                        reached + strangers.len() - 1
                    }),
                };
                mentions.push(Mention { ends: [from, to], weight, is_incoming: true });
            });
        }
        let mut buffer = Vec::new();
        for (from, stranger) in (reached..).zip(&strangers) {
            for (to, weight) in edges_from(&self.graph, stranger, &mut buffer) {
                let ends = self.node_index(&to).map(|to| [from, to.index()]);
                mentions.extend(ends.map(|ends| Mention { ends, weight, is_incoming: false }));
            }
        }

        mentions.retain(|edge| edge.weight.is_valid() && !edge.weight.is_impassable());
        mentions.sort_unstable_by(|a, b| {
            let by_weight = || a.weight.partial_cmp(&b.weight).unwrap_or(Ordering::Equal);
            a.ends.cmp(&b.ends).then_with(by_weight)
        });
        for alike in mentions.chunk_by(|a, b| a.ends == b.ends && a.weight.ties_with(&b.weight)) {
            let Mention { ends, ref weight, .. } = alike[0];
            let incoming = alike.iter().filter(|edge| edge.is_incoming).count();
            let outgoing = alike.len() - incoming;
            // No route from the starts misses an edge that leaves a stranger.
            if outgoing != incoming && (ends[0] < reached || incoming > 0) {
                let [from, to] = ends.map(|number| match self.listed.raw_nodes().get(number) {
                    Some(node) => node.weight.clone(),
                    None => strangers[number - reached].clone(),
                });
                let weight = weight.clone();
                return Err(Finding::UnmirroredEdge { from, to, weight, outgoing, incoming });
            }
        }
        Ok(())
    }
}
