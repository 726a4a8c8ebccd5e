//! The topological DP in its general form: each node's value comes from those of its targets.
//!
//! This is a memoised recursion with its stack written out, so a deep graph cannot overflow the real
//! one. A node is *entered*, which notes its edges, and is *left* once all their targets have values.
//! The nodes that have been entered and not left make a path, so an edge to one of them closes a cycle.

use alloc::vec::Vec;

use crate::model::error::SearchError;
use crate::model::graph::ImplicitGraph;
use crate::run::allocation::bytes_of;
use crate::run::failure::Fallible;
use crate::run::meter::AnyMeter;
use crate::store::ids::Ids;

enum State<V> {
    Met,
    Entered,
    Left(V),
}

/// A node on the path. Its edges are the last in the list, and all before `next` lead to values.
struct Frame {
    id: usize,
    first_edge: usize,
    next: usize,
}

/// The loop is a method of the graph only so that rustc inlines `neighbors` into it.
pub(crate) trait Postorder: ImplicitGraph {
    /// The value of the one node that `ids` holds.
    fn fold_from<V: Clone>(
        &self,
        ids: &mut Ids<Self::Node>,
        meter: &mut AnyMeter<'_>,
        mut value_of: impl FnMut(&Self::Node, &[(Self::Weight, V)]) -> V,
    ) -> Fallible<V, Self> {
        let (mut states, mut path, mut edges, mut values) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut id = 0;
        loop {
            let mut top = Frame { id, first_edge: edges.len(), next: edges.len() };
            ids.follow(self, id, |to, weight| edges.push((to, weight)))?;
            states.resize_with(ids.len(), || State::Met);
            states[id] = State::Entered;
            meter.hold(|| {
                ids.bytes()
                    + bytes_of(&states)
                    + bytes_of(&path)
                    + bytes_of(&edges)
                    + bytes_of(&values)
            })?;
            meter.expand(ids.len())?;

            id = loop {
                let Some((to, weight)) = edges.get(top.next) else {
                    // Each edge on the stack that has been passed has one entry in `values`.
                    let first_value = values.len() - (top.next - top.first_edge);
                    let value = value_of(ids.node(top.id), &values[first_value..]);
                    values.truncate(first_value);
                    edges.truncate(top.first_edge);
                    let Some(below) = path.pop() else { return Ok(value) };
                    states[core::mem::replace(&mut top, below).id] = State::Left(value);
                    continue;
                };
                match &states[*to] {
                    State::Left(value) => values.push((weight.clone(), value.clone())),
                    State::Met => break *to,
                    State::Entered => {
                        let cycle = path.iter().chain([&top]).skip_while(|frame| frame.id != *to);
                        let nodes = cycle.map(|frame| ids.node(frame.id).clone()).collect();
                        return Err(SearchError::Cycle { nodes }.into());
                    }
                }
                top.next += 1;
            };
            path.push(top);
        }
    }
}

impl<G: ImplicitGraph + ?Sized> Postorder for G {}
