//! A random rule, given as a table, with petgraph's answer from that table alone.

use std::collections::BTreeMap;

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use petgraph::graph::DiGraph;

/// A move that knows its place in the list, so that two moves of one offset can weigh differently.
#[derive(Clone, Copy)]
pub(crate) struct Move(usize, Offset);

impl From<Move> for Offset {
    fn from(by: Move) -> Self {
        by.1
    }
}

#[derive(Clone)]
pub(crate) struct Cell<W> {
    pos: Pos,
    pub(crate) start_cost: W,
    pub(crate) weights: Vec<Option<W>>,
}

#[derive(Clone)]
pub(crate) struct Case<W> {
    pub(crate) grid: Grid<Cell<W>>,
    moves: Vec<Move>,
}

impl<W: Weight> Case<W> {
    pub(crate) fn new(shape: Shape, moves: &[Offset], weight: impl Fn(Pos) -> Option<W>) -> Self {
        let weights = |pos| moves.iter().map(|_| weight(pos)).collect();
        let cell = |pos| Cell { pos, start_cost: W::zero(), weights: weights(pos) };
        let moves = moves.iter().enumerate().map(|(nth, &by)| Move(nth, by)).collect();
        Self { grid: Grid::from_fn(shape, cell), moves }
    }

    pub(crate) fn graph(&self) -> impl Reversible<Node = Pos, Weight = W> {
        let graph = self.grid.graph(&self.moves, |from, to, Move(nth, by)| {
            let row = from.pos.row.wrapping_add_signed(by.rows);
            let col = from.pos.col.wrapping_add_signed(by.cols);
            assert!(row == to.pos.row && col == to.pos.col, "the move joins other cells");
            from.weights[nth].clone()
        });
        graph.with_start_cost(|cell| cell.start_cost.clone())
    }

    pub(crate) fn edges_from(&self, from: Pos) -> impl Iterator<Item = (Pos, W)> {
        self.moves.iter().filter_map(move |&Move(nth, by)| {
            let to = Pos::new(
                from.row.checked_add_signed(by.rows)?,
                from.col.checked_add_signed(by.cols)?,
            );
            self.grid.get(to).and(self.grid[from].weights[nth].clone()).map(|weight| (to, weight))
        })
    }

    pub(crate) fn edges_into(&self, to: Pos) -> impl Iterator<Item = (Pos, W)> {
        self.moves.iter().filter_map(move |&Move(nth, by)| {
            let from = self.grid.step(to, Offset::new(-by.rows, -by.cols))?;
            Some((from, self.grid[from].weights[nth].clone()?))
        })
    }

    /// Panics unless `route` runs from a start along real edges, and costs what it says.
    pub(crate) fn walk(&self, starts: &[Pos], route: &Route<Pos, W>) {
        assert!(starts.contains(&route.nodes()[0]));
        let mut cost = self.grid[route.nodes()[0]].start_cost.clone();
        for (&from, &to, weight) in route.steps() {
            assert!(
                self.edges_from(from).any(|edge| edge == (to, weight.clone())),
                "{from} to {to}"
            );
            cost = cost.checked_sum(weight).unwrap();
        }
        assert!(cost == route.cost());
    }
}

impl Case<i64> {
    pub(crate) fn by_petgraph(&self, starts: &[Pos]) -> BTreeMap<Pos, i64> {
        let Shape { rows, cols } = self.grid.shape();
        let (number, root) = (|pos: Pos| pos.row * cols + pos.col, rows * cols);
        let edges = self.grid.shape().by_rows().flat_map(|from| {
            self.edges_from(from).map(move |(to, weight)| (number(from), number(to), weight))
        });
        let entries =
            starts.iter().map(|&start| (root, number(start), self.grid[start].start_cost));
        let graph = DiGraph::<(), i64>::from_edges(edges.chain(entries));
        let cells = self.grid.shape().by_rows();
        if graph.edge_weights().any(|&weight| weight < 0) {
            let paths = petgraph::algo::spfa(&graph, root.into(), |edge| *edge.weight()).unwrap();
            return cells.zip(paths.distances).filter(|&(_, cost)| cost < i64::MAX).collect();
        }
        let costs = petgraph::algo::dijkstra(&graph, root.into(), None, |edge| *edge.weight());
        cells
            .filter_map(|pos| {
                Some((pos, *costs.get(&petgraph::graph::NodeIndex::from(number(pos)))?))
            })
            .collect()
    }
}

pub(crate) fn offsets(pairs: &[(i32, i32)]) -> Vec<Offset> {
    pairs.iter().map(|&(rows, cols)| Offset::new(rows, cols)).collect()
}

/// Moves that lead down, turned so that they lead down, right, up or left.
pub(crate) fn turned(moves: &[Offset], quarters: u32) -> Vec<Offset> {
    let turn = |by: Offset, _| Offset::new(-by.cols, by.rows);
    moves.iter().map(|&by| (0..quarters).fold(by, turn)).collect()
}
