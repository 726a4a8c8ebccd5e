//! A graph that is given as a list of edges between names.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use once_cell::race::OnceBox;

use super::{ImplicitGraph, Internal, Names, Reversible, Space, Weight};

/// A graph of `(from, to, weight)` edges, whose nodes are any names that can be hashed.
///
/// It numbers the names as it is built, so a search keeps its records in arrays. A start or a known
/// goal that is not in the graph is an [`OutsideSpace`](crate::SearchError::OutsideSpace) error. A search
/// clones a name for each edge, so `&str` is quicker than `String`. Building it takes O(n + m).
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let roads = EdgeList::undirected([("mill", "port", 7_u32), ("mill", "ford", 4), ("ford", "port", 2)]);
/// let route = Search::new(&roads).route_between("port", "mill")?.ok_or("no route")?;
/// assert_eq!(route.nodes(), ["port", "ford", "mill"]);
/// assert!(Search::new(&roads).cost_between("port", "mil").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct EdgeList<N, W = u32> {
    names: Names<N>,
    outgoing: Adjacency<W>,
    /// Made when it is first needed. An undirected graph has `None`, since its two would be equal.
    incoming: Option<OnceBox<Adjacency<W>>>,
    has_negative_edge: bool,
}

impl<N: Clone + Eq + Hash, W: Weight> EdgeList<N, W> {
    /// Each edge runs from its first name to its second.
    pub fn directed(edges: impl IntoIterator<Item = (N, N, W)>) -> Self {
        Self::new(edges.into_iter(), false)
    }

    /// Each edge runs both ways. So one that is negative makes a negative cycle.
    pub fn undirected(edges: impl IntoIterator<Item = (N, N, W)>) -> Self {
        Self::new(edges.into_iter(), true)
    }

    /// Adds those of `nodes` that no edge has named.
    pub fn with_nodes(mut self, nodes: impl IntoIterator<Item = N>) -> Self {
        nodes.into_iter().for_each(|node| _ = self.names.add(node));
        self
    }

    /// The graph with every edge turned round.
    pub fn reversed(self) -> Self {
        let outgoing = self.turned_round().clone();
        let incoming = self.incoming.map(|_| OnceBox::with_value(Box::new(self.outgoing)));
        Self { outgoing, incoming, ..self }
    }

    /// Every node, in the order in which they were first named.
    pub fn nodes(&self) -> &[N] {
        &self.names.nodes
    }

    fn new(edges: impl Iterator<Item = (N, N, W)>, runs_both_ways: bool) -> Self {
        let (mut names, mut has_negative_edge) = (Names::default(), false);
        let by_id: Vec<_> = edges
            .map(|(from, to, weight)| {
                has_negative_edge |= weight < W::zero();
                (names.add(from) as u32, names.add(to) as u32, weight)
            })
            .collect();
        let outgoing = Adjacency::new(names.nodes.len(), |add| {
            for (from, to, weight) in &by_id {
                add(*from, *to, weight);
                if runs_both_ways && from != to {
                    add(*to, *from, weight);
                }
            }
        });
        Self { names, outgoing, incoming: (!runs_both_ways).then(OnceBox::new), has_negative_edge }
    }

    fn turned_round(&self) -> &Adjacency<W> {
        let Some(incoming) = &self.incoming else { return &self.outgoing };
        let count = self.names.nodes.len();
        incoming.get_or_init(|| {
            Box::new(Adjacency::new(count, |add| {
                for from in 0..count {
                    let edges = self.outgoing.at(from).iter();
                    edges.for_each(|(to, weight)| add(*to, from as u32, weight));
                }
            }))
        })
    }

    #[inline(always)]
    fn follow(&self, edges: &Adjacency<W>, node: &N, mut emit: impl FnMut(Option<usize>, N, W)) {
        for (end, weight) in self.names.index_of(node).map_or(&[][..], |id| edges.at(id)) {
            emit(Some(*end as usize), self.names.nodes[*end as usize].clone(), weight.clone());
        }
    }
}

impl<N: Clone + Eq + Hash> EdgeList<N> {
    /// As [`directed`](Self::directed), for `(from, to)` pairs. Each edge weighs `1_u32`.
    pub fn directed_unweighted(edges: impl IntoIterator<Item = (N, N)>) -> Self {
        Self::directed(edges.into_iter().map(|(from, to)| (from, to, 1)))
    }

    /// As [`undirected`](Self::undirected), for pairs of names. Each edge weighs `1_u32`.
    pub fn undirected_unweighted(edges: impl IntoIterator<Item = (N, N)>) -> Self {
        Self::undirected(edges.into_iter().map(|(from, to)| (from, to, 1)))
    }
}

impl<N: Clone + Eq + Hash, W: Weight> ImplicitGraph for EdgeList<N, W> {
    type Node = N;
    type Weight = W;

    fn neighbors(&self, node: &N, mut emit: impl FnMut(N, W)) {
        self.follow(&self.outgoing, node, |_, to, weight| emit(to, weight));
    }

    fn space(&self) -> impl Space<N> {
        &self.names
    }

    fn has_no_negative_edges(&self) -> bool {
        !self.has_negative_edge
    }

    #[inline(always)]
    fn numbered_neighbors(
        &self,
        _: Internal,
        _: &impl Space<N>,
        node: &N,
        emit: impl FnMut(Option<usize>, N, W),
    ) {
        self.follow(&self.outgoing, node, emit);
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Reversible for EdgeList<N, W> {
    fn incoming(&self, node: &N, mut emit: impl FnMut(N, W)) {
        self.follow(self.turned_round(), node, |_, from, weight| emit(from, weight));
    }

    fn is_mirrored(&self) -> bool {
        true
    }

    #[inline(always)]
    fn numbered_incoming(&self, _: Internal, node: &N, emit: impl FnMut(Option<usize>, N, W)) {
        self.follow(self.turned_round(), node, emit);
    }
}

/// Each node's edges as far ends and weights, in the order in which they were given.
#[derive(Clone, Debug)]
struct Adjacency<W> {
    /// Where each node's edges begin, and then where the last node's end.
    bounds: Vec<usize>,
    edges: Vec<(u32, W)>,
}

impl<W: Weight> Adjacency<W> {
    /// A counting sort, which has `each_edge` go through the edges twice.
    #[inline(always)]
    fn new(node_count: usize, each_edge: impl Fn(&mut dyn FnMut(u32, u32, &W))) -> Self {
        // Each bound is one place late, until its node's edges have moved it on.
        let mut bounds = vec![0; node_count + 2];
        each_edge(&mut |from, _, _| bounds[from as usize + 2] += 1);
        (1..bounds.len()).for_each(|id| bounds[id] += bounds[id - 1]);
        let mut edges = vec![(0, W::zero()); bounds[node_count + 1]];
        each_edge(&mut |from, to, weight| {
            edges[bounds[from as usize + 1]] = (to, weight.clone());
            bounds[from as usize + 1] += 1;
        });
        Self { bounds, edges }
    }

    /// A node that was added later has no edges.
    #[inline(always)]
    fn at(&self, id: usize) -> &[(u32, W)] {
        self.bounds.get(id + 1).map_or(&[], |&end| &self.edges[self.bounds[id]..end])
    }
}
