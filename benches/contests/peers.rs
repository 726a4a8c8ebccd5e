//! Inputs for the other libraries.

use implicit_graph::prelude::*;
use itertools::Itertools;
use petgraph::csr::Csr;

/// A position in one word, which hashes faster than a pair and needs no division to take apart.
pub(super) fn pack(row: u32, col: u32) -> u32 {
    row << 16 | col
}

pub(super) fn unpack(cell: u32) -> (u32, u32) {
    (cell >> 16, cell & 0xFFFF)
}

/// The cell that a move leads to, packed, and its place in a row-major array.
#[inline]
pub(super) fn step(shape: Shape, cell: u32, (down, right): (i32, i32)) -> Option<(u32, usize)> {
    let (row, col) = unpack(cell);
    let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
    (row < shape.rows && col < shape.cols)
        .then(|| (pack(row, col), (row * shape.cols + col) as usize))
}

pub(super) fn last_cell(shape: Shape) -> u32 {
    pack(shape.rows - 1, shape.cols - 1)
}

/// Up, right, down and left.
pub(super) const SIDES: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// A graph written out for petgraph, with one source and one sink after the space's own nodes.
pub(super) struct Explicit {
    graph: Csr<(), u32>,
    source: u32,
}

impl Explicit {
    pub(super) fn new<G: ImplicitGraph<Weight = u32>>(
        graph: &G,
        nodes: impl Iterator<Item = G::Node>,
        starts: &[G::Node],
        is_goal: impl Fn(&G::Node) -> bool,
    ) -> Self {
        let space = graph.space();
        let number = |node: &G::Node| space.index_of(node).unwrap() as u32;
        let source = space.node_count().unwrap() as u32;
        let mut edges = starts.iter().map(|start| (source, number(start), 0)).collect_vec();
        for node in nodes {
            graph.neighbors(&node, |to, weight| edges.push((number(&node), number(&to), weight)));
            edges.extend(is_goal(&node).then(|| (number(&node), source + 1, 0)));
        }
        edges.sort_unstable();
        Self { graph: Csr::from_sorted_edges(&edges).unwrap(), source }
    }

    pub(super) fn dijkstra(&self) -> Option<u32> {
        let sink = self.source + 1;
        petgraph::algo::dijkstra(&self.graph, self.source, Some(sink), |edge| *edge.weight())
            .get(&sink)
            .copied()
    }
}

/// The same graph without its space.
pub(super) struct Hashed<'a, G>(pub(super) &'a G);

impl<G: ImplicitGraph> ImplicitGraph for Hashed<'_, G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.neighbors(node, emit);
    }
}
