//! Trait impls and closures whose space is `in_bulk`.

use std::cell::Cell;

use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Weight};

use crate::case::Case;
use crate::twins::{FOR_WEIGHTS, Form, compare, share};

struct Read<'a, W>(&'a Case<W>);

impl<W: Weight> ImplicitGraph for Read<'_, W> {
    type Node = Pos;
    type Weight = W;

    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        self.0.edges_from(pos).for_each(|(to, weight)| emit(to, weight));
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.grid.shape().in_bulk()
    }

    fn start_cost(&self, &pos: &Pos) -> W {
        self.0.grid[pos].start_cost.clone()
    }
}

impl<W: Weight> Reversible for Read<'_, W> {
    fn incoming(&self, &pos: &Pos, mut emit: impl FnMut(Pos, W)) {
        self.0.edges_into(pos).for_each(|(from, weight)| emit(from, weight));
    }

    fn is_mirrored(&self) -> bool {
        true
    }
}

struct Trait;

impl Form for Trait {
    fn graph<W: Weight>(case: &Case<W>) -> impl Reversible<Node = Pos, Weight = W> {
        Read(case)
    }
}

#[test]
fn a_trait_impl_agrees_with_the_general_engines() {
    // One case in seven has parallel edges, which only a rule can take in bulk.
    let kept = |weight, engines| share(&compare::<Trait, i64>(weight, &|_| 2).maps, engines);
    assert!(kept(&|_| 1, &[Algorithm::Exits]) > 80);
    assert!(kept(&|roll| i64::from(roll % 2), &[Algorithm::Tiles, Algorithm::Exits]) > 80);
    assert!(kept(&|roll| 1 + i64::from(roll % 9), &FOR_WEIGHTS) > 80);
    // These take the lanes of a float.
    assert!(kept(&|roll| i64::from(1 + roll) << 20, &FOR_WEIGHTS) > 80);
}

/// Steps of weight `toll` on four ways, and one edge more. It counts the cells that are read.
fn field(
    shape: Shape,
    toll: u32,
    extra: (Pos, Pos),
    reads: &Cell<usize>,
) -> Search<impl ImplicitGraph<Node = Pos, Weight = u32>> {
    let steps = from_emit(move |&pos: &Pos, emit| {
        reads.set(reads.get() + 1);
        Dir::ALL.into_iter().filter_map(|dir| shape.step(pos, dir)).for_each(|to| emit(to, toll));
        if pos == extra.0 {
            emit(extra.1, toll);
        }
    });
    Search::new(steps.with_space(shape.in_bulk()))
}

#[test]
fn an_edge_that_fits_no_engine_hands_over() {
    let (shape, end, reads) = (Shape::new(20, 40), Pos::new(19, 39), Cell::new(0));
    let at = Pos::new(10, 35);
    for (toll, engine) in [(1, Algorithm::Exits), (3, Algorithm::Windows)] {
        // A late diagonal is an edge like any other.
        let mut search = field(shape, toll, (at, Pos::new(11, 36)), &reads);
        assert_eq!(search.route_between(Pos::ORIGIN, end).unwrap().unwrap().steps().len(), 57);
        assert_eq!(search.stats().algorithm, Some(engine));

        // A portal, a loop, and a second edge that goes the same way
        for (to, steps) in [(end, 46), (at, 58), (Pos::new(10, 36), 58)] {
            let mut search = field(shape, toll, (at, to), &reads);
            assert_eq!(search.cost_between(Pos::ORIGIN, end), Ok(Some(steps * toll)));
            assert!(matches!(search.stats().algorithm, Some(Algorithm::Solver(_))));
        }
        for (from, node) in
            [(Pos::new(5, 39), Pos::new(5, 40)), (Pos::new(0, 3), Pos::new(u32::MAX, 3))]
        {
            let cost = field(shape, toll, (from, node), &reads).cost_between(Pos::ORIGIN, end);
            assert_eq!(cost, Err(SearchError::OutsideSpace { node }));
        }
    }
}

#[test]
fn few_cells_are_read_twice_and_a_short_query_reads_few() {
    let (reads, nowhere) = (Cell::new(0), (Pos::new(u32::MAX, 0), Pos::ORIGIN));
    let cost =
        field(Shape::new(91, 91), 2, nowhere, &reads).cost_between(Pos::new(45, 45), Pos::ORIGIN);
    assert_eq!(cost, Ok(Some(180)));
    // Windows overlap by one cell in 15 each way, and the first block is read for `exits` too.
    assert!(reads.take() <= 96 * 96 + 512);
    for toll in [1, 2] {
        let mut search = field(Shape::new(2000, 2000), toll, nowhere, &reads);
        assert_eq!(
            search.cost_between(Pos::new(1000, 1000), Pos::new(1002, 1002)),
            Ok(Some(4 * toll))
        );
        assert!(reads.take() < 3000);
    }
}
