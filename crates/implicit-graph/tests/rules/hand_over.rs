//! Answers, errors and limits are those of the general engines, whichever engine runs.

use std::fmt::Debug;
use std::ops::ControlFlow;

use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Weight};

use crate::case::{Case, offsets, turned};
use crate::dice::dice;

/// The same graph, with no engine of its own.
pub(crate) struct Plain<G>(pub(crate) G);

impl<G: ImplicitGraph> ImplicitGraph for Plain<G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.neighbors(node, emit);
    }

    fn space(&self) -> impl Space<G::Node> {
        self.0.space()
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = G::Node>> {
        self.0.topological_order()
    }

    fn start_cost(&self, node: &G::Node) -> G::Weight {
        self.0.start_cost(node)
    }
}

impl<G: Reversible> Reversible for Plain<G> {
    fn incoming(&self, node: &G::Node, emit: impl FnMut(G::Node, G::Weight)) {
        self.0.incoming(node, emit);
    }
}

/// Runs random rules that are mostly `usual`, and returns how often a grid engine kept the query.
fn compare<W: Weight + Debug>(usual: &[W], odd: &[W], start_costs: &[W]) -> u32 {
    let move_sets = [
        Dir::ALL.map(Offset::from).to_vec(),
        offsets(&[(0, 1), (1, 0)]),
        offsets(&[(1, -1), (1, 0), (1, 1)]),
    ];
    let mut kept = 0;
    for seed in 0..200 {
        let roll = dice(seed);
        let pick = |values: &[W]| values[roll(values.len() as u32) as usize].clone();
        let shape = Shape::new(1 + roll(24), 1 + roll(44));
        let moves = turned(&move_sets[roll(3) as usize], roll(4));
        let weight = |_| (roll(8) > 0).then(|| pick(if roll(1500) == 0 { odd } else { usual }));
        let mut case = Case::new(shape, &moves, weight);
        let anywhere = || Pos::new(roll(shape.rows), roll(shape.cols));
        let starts: Vec<_> = (0..=roll(2)).map(|_| anywhere()).collect();
        starts.iter().for_each(|&start| case.grid[start].start_cost = pick(start_costs));
        let (goal, limit) =
            ((roll(4) > 0).then(anywhere), (roll(3) == 0).then(|| pick(start_costs)));
        let is_goal = |&pos: &Pos| Some(pos) == goal;

        let (mut own, mut plain) = (Search::new(case.graph()), Search::new(Plain(case.graph())));
        (own.options_mut().max_cost, plain.options_mut().max_cost) = (limit.clone(), limit);
        // Compared as text, since an error may hold NaN.
        let expected = format!("{:?}", plain.cost(starts.clone(), is_goal));
        assert_eq!(format!("{:?}", own.cost(starts.clone(), is_goal)), expected, "seed {seed}");
        kept += u32::from(matches!(
            own.stats().algorithm,
            Some(Algorithm::Exits | Algorithm::Tiles | Algorithm::Sweep)
        ));
        let route = own.route(starts.clone(), is_goal);
        route.iter().flatten().for_each(|route| case.walk(&starts, route));
        assert_eq!(format!("{:?}", route.map(|route| route.map(|route| route.cost()))), expected);
        let ends = (starts[0], anywhere());
        let [found, expected] =
            [own.cost_between(ends.0, ends.1), plain.cost_between(ends.0, ends.1)];
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "seed {seed}");
        let all = |costs: &dyn Fn(&Pos) -> Option<W>| {
            shape.by_rows().map(|pos| costs(&pos)).collect::<Vec<_>>()
        };
        let found = own.distances(starts.clone()).map(|costs| all(&|pos| costs.cost(pos)));
        let expected = plain.distances(starts).map(|costs| all(&|pos| costs.cost(pos)));
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "seed {seed}");
    }
    kept
}

#[test]
fn a_weight_that_is_met_late_hands_over() {
    let odd = [2, -1, -40, 32_766, 32_767, -32_768, 65_537, 1 << 40, i64::MAX, i64::MIN];
    assert!((50..190).contains(&compare(&[0, 1, 1], &odd, &[0, 0, 0, 0, 5, -32_768, 70_000])));
}

#[test]
fn overflow_is_as_in_the_general_engines() {
    assert!((20..190).contains(&compare(
        &[0, 1, 1, 1_i8],
        &[-1, -128],
        &[100, 100, 100, 120, 127, -128]
    )));
    assert!((20..190).contains(&compare(&[1_u8], &[255], &[230, 230, 230, 245, 255])));
}

#[test]
fn floats_run_on_tiles_while_they_are_zero_or_one() {
    let odd = [0.5, -1.0, f64::NAN, f64::NEG_INFINITY];
    assert!((50..190).contains(&compare(
        &[0.0, 1.0, 1.0, f64::INFINITY],
        &odd,
        &[0.25, 0.25, 0.25, 7.0]
    )));
}

#[test]
fn a_sum_too_large_for_a_lane_is_still_exact() {
    let grid = Grid::from_fn(Shape::new(70_000, 8), |_| ());
    let mut search = Search::new(grid.graph([Dir::Down], |_, _, _| Some(32_000_u64)));
    assert_eq!(search.cost([Pos::ORIGIN], |pos| pos.row == 69_999), Ok(Some(69_999 * 32_000)));
    assert_eq!(search.stats().algorithm, Some(Algorithm::Solver(Solver::TopologicalDp)));
}

#[test]
fn limits_and_bad_starts_stop_a_query_as_they_do_elsewhere() {
    let grid = Grid::from_fn(Shape::new(30, 30), |_| ());
    let (walk, is_goal) = (grid.walk(|_, _| true), |&pos: &Pos| pos == Pos::new(29, 29));
    let cost = Search::new(&walk).max_nodes(899).cost([Pos::ORIGIN], is_goal);
    assert_eq!(cost, Err(SearchError::NodeLimit { limit: 899 }));
    let mut search = Search::new(&walk).max_nodes(900);
    assert_eq!(search.cost([Pos::ORIGIN], is_goal), Ok(Some(58)));
    assert_eq!(search.stats().algorithm, Some(Algorithm::Exits));

    let mut cancelled = Search::new(&walk).on_progress(500, |_| ControlFlow::Break(()));
    assert_eq!(cancelled.cost([Pos::ORIGIN], is_goal), Err(SearchError::Cancelled));
    let mut hashed = Search::new(&walk).dense_budget(0);
    assert!(hashed.cost([Pos::ORIGIN], is_goal) == Ok(Some(58)) && !hashed.stats().dense);

    let node = Pos::new(3, 30);
    assert_eq!(search.cost([Pos::ORIGIN, node], is_goal), Err(SearchError::OutsideSpace { node }));
    assert_eq!(search.cost([], is_goal), Err(SearchError::NoStarts));
}

#[test]
fn a_thin_grid_takes_a_general_engine() {
    let grid = Grid::from_fn(Shape::new(3, 100_001), |_| ());
    let is_goal = |&pos: &Pos| pos == Pos::new(2, 100_000);
    let mut knight = Search::new(grid.graph(&Offset::KNIGHT[..4], |_, _, _| Some(1)));
    assert_eq!(knight.cost([Pos::ORIGIN], is_goal), Ok(Some(50_000)));
    assert_eq!(knight.stats().algorithm, Some(Algorithm::Solver(Solver::TopologicalDp)));
    let mut walk = Search::new(grid.walk(|_, _| true));
    assert_eq!(walk.cost([Pos::ORIGIN], is_goal), Ok(Some(100_002)));
    assert_eq!(walk.stats().algorithm, Some(Algorithm::Solver(Solver::ZeroOneBfs)));
}
