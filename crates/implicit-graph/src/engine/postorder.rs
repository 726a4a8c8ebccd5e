//! The topological DP in its general form: each node's value comes from those of its targets.
//!
//! This is a memoised recursion with its stack written out, so a deep graph cannot overflow the real
//! one. A node is *entered*, which notes its edges, and is *left* once all their targets have values.
//! The nodes that have been entered and not left make a path, so an edge to one of them closes a cycle.

use alloc::vec::Vec;
use core::mem;

use crate::model::{ImplicitGraph, SearchError};
use crate::run::{AnyMeter, Fallible, bytes_of};
use crate::store::Ids;

#[derive(Clone)]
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

/// The value of the one node that `ids` holds.
pub(crate) fn fold<G: ImplicitGraph + ?Sized, V: Clone>(
    graph: &G,
    ids: &mut Ids<G::Node>,
    meter: &mut AnyMeter<'_>,
    mut value_of: impl FnMut(&G::Node, &[(G::Weight, V)]) -> V,
) -> Fallible<V, G> {
    let (mut states, mut path, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    let (mut id, mut values) = (0, Vec::new());
    loop {
        let mut top = Frame { id, first_edge: edges.len(), next: edges.len() };
        ids.follow(graph, id, |to, weight| edges.push((to, weight)))?;
        if states.len() < ids.len() {
            states.resize(ids.len() + 64, State::Met);
        }
        states[id] = State::Entered;
        meter.hold(|| ids.bytes() + bytes_of(&states) + bytes_of(&path) + bytes_of(&edges))?;
        meter.expand(ids.len())?;

        id = loop {
            let Some((to, weight)) = edges.get(top.next) else {
                // Each edge that has been passed has one entry in `values`.
                let first_value = values.len() - (top.next - top.first_edge);
                let value = value_of(ids.node(top.id), &values[first_value..]);
                values.truncate(first_value);
                edges.truncate(top.first_edge);
                let Some(below) = path.pop() else { return Ok(value) };
                states[mem::replace(&mut top, below).id] = State::Left(value);
                continue;
            };
            match &states[*to] {
                State::Left(value) => values.push((weight.clone(), V::clone(value))),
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
