//! One table of cases, through every engine and both kinds of storage.
//!
//! An engine that cannot take a case is named with the reason, and must refuse it for that reason.

use std::fmt::Debug;
use std::str::FromStr;

use implicit_graph::prelude::*;
use implicit_graph::{Weight, WeightFault};

use crate::engines::Engine::{AStar, Bidirectional, IdaStar};
use crate::engines::*;
use crate::test_graph::*;

#[derive(Clone, Copy, Debug)]
enum Refusal {
    Weight(WeightFault),
    Cycle,
}

type Exclusions = &'static [(&'static [Engine], Refusal)];

const NOT_ONE: (&[Engine], Refusal) = (&[BFS], Refusal::Weight(WeightFault::NotOne));
const NOT_ZERO_OR_ONE: (&[Engine], Refusal) =
    (&[ZERO_ONE], Refusal::Weight(WeightFault::NotZeroOrOne));
const NOT_SMALL: (&[Engine], Refusal) = (&[BUCKETS], Refusal::Weight(WeightFault::NotSmallInteger));
const CYCLIC: (&[Engine], Refusal) = (&[DP], Refusal::Cycle);
const NEGATIVE: (&[Engine], Refusal) =
    (&[BUCKETS, DIJKSTRA, AStar, IdaStar, Bidirectional], Refusal::Weight(WeightFault::Negative));

const HEAVY: Exclusions = &[NOT_ONE, NOT_ZERO_OR_ONE];
const HEAVY_AND_CYCLIC: Exclusions = &[NOT_ONE, NOT_ZERO_OR_ONE, CYCLIC];

struct Case<W> {
    graph: TestGraph<W>,
    starts: Vec<Node>,
    goals: Vec<Node>,
    estimate: Box<dyn Fn(&Node) -> W>,
}

fn case<W: Weight + FromStr<Err: Debug>>(edges: &str) -> Case<W> {
    Case {
        graph: TestGraph::parse(edges),
        starts: vec![S],
        goals: vec![G],
        estimate: Box::new(|_| W::zero()),
    }
}

fn on_grid<W: Weight>(shape: Shape, weight: impl Fn(Pos, Dir8, Pos) -> Option<W>) -> Case<W> {
    let goals = vec![shape.rows * shape.cols - 1];
    Case {
        graph: TestGraph::grid(shape, weight),
        starts: vec![0],
        goals,
        estimate: Box::new(|_| W::zero()),
    }
}

impl<W: Weight + Debug> Case<W> {
    fn gives(&self, expected: Option<W>, exclusions: Exclusions) {
        self.ends(|outcome| *outcome == Ok(expected.clone()), exclusions);
    }

    fn ends(&self, is_right: impl Fn(&Outcome<W>) -> bool, exclusions: Exclusions) {
        for graph in self.graph.dense_and_hashed() {
            for engine in Engine::all() {
                let outcome =
                    engine.run(&mut Search::new(&graph), &self.starts, &self.goals, &self.estimate);
                let exclusion = exclusions.iter().find(|(engines, _)| engines.contains(&engine));
                let passes = match (exclusion.map(|&(_, refusal)| refusal), &outcome) {
                    (None, _) => is_right(&outcome),
                    (
                        Some(Refusal::Weight(expected)),
                        Err(SearchError::BadWeight { fault, .. }),
                    ) => *fault == expected,
                    (Some(Refusal::Cycle), Err(SearchError::Cycle { .. })) => true,
                    _ => false,
                };
                assert!(passes, "{engine:?}, space {:?}: {outcome:?}", graph.space);
            }
        }
    }
}

#[test]
fn unit_weights_suit_every_engine() {
    case::<i32>("S>A 1, A>B 1, B>G 1, S>B 1").gives(Some(2), &[]);
    case::<i32>("S>A 1, G>A 1").gives(None, &[]);
}

#[test]
fn the_goal_is_tested_when_it_is_taken_and_not_when_it_is_queued() {
    case::<i32>("S>G 7, S>A 2, A>B 2, B>G 2").gives(Some(6), HEAVY);
}

#[test]
fn a_queued_node_can_still_be_reached_for_free() {
    let arrows: Grid<Dir> = "v>v\n>^<".parse().unwrap();
    let weight =
        |pos, dir: Dir8, _| (!dir.is_diagonal()).then(|| i32::from(dir != arrows[pos].into()));
    on_grid(arrows.shape(), weight).gives(Some(0), &[NOT_ONE, CYCLIC]);
}

#[test]
fn the_sweep_follows_the_declared_order_and_not_the_numbers() {
    // The knight on an empty 2×7 board, numbered by rows and ordered by columns.
    let jumps = (0..5).flat_map(|col| [(col, 7 + col + 2, 1), (7 + col, col + 2, 1)]);
    let order = Some((0..7).flat_map(|col| [col, 7 + col]).collect());
    let mut graph = TestGraph::new(14, jumps);
    graph.order = order;
    Case { graph, starts: vec![0], goals: vec![13], ..case::<i32>("") }.gives(Some(3), &[]);
}

#[test]
fn a_sum_that_overflows_is_passed_over() {
    case::<u8>("S>A 200, A>G 100, S>G 250").gives(Some(250), HEAVY);
    let overflow = Err(SearchError::Overflow { from: A, to: G });
    case::<u8>("S>A 200, A>G 100").ends(|outcome| *outcome == overflow, HEAVY);
}

#[test]
fn an_overflow_is_passed_over_in_a_declared_order_too() {
    let ordered = |edges| Case { graph: TestGraph::parse(edges).ordered("SAG"), ..case::<u8>("") };
    ordered("S>A 200, A>G 100, S>G 250").gives(Some(250), HEAVY);
    ordered("S>A 200, A>G 100")
        .ends(|outcome| *outcome == Err(SearchError::Overflow { from: A, to: G }), HEAVY);
}

#[test]
fn the_greatest_cost_is_a_cost() {
    case::<u8>("S>A 200, A>G 55").gives(Some(255), HEAVY);
}

#[test]
fn weight_zero_is_an_edge() {
    case::<i32>("S>A 0, A>G 0, S>G 1").gives(Some(0), &[NOT_ONE]);
}

#[test]
fn a_negative_edge_is_used_or_named() {
    let case = case::<i32>("S>A 5, A>G -4, S>G 9");
    case.gives(Some(1), &[NOT_ONE, NOT_ZERO_OR_ONE, NEGATIVE]);
    let named = SearchError::BadWeight { from: A, to: G, weight: -4, fault: WeightFault::Negative };
    for engine in NEGATIVE.0 {
        assert_eq!(engine.cost(&case.graph, &[S], &[G]), Err(named.clone()));
    }
}

#[test]
fn a_negative_edge_beyond_the_goal_is_used_or_named() {
    let refused: Exclusions =
        &[(&[BFS, ZERO_ONE], Refusal::Weight(WeightFault::Negative)), NEGATIVE];
    case::<i32>("S>G 1, G>A 1, A>B 1, B>C -9").gives(Some(1), refused);
    case::<i32>("S>G 2, S>A 5, A>G -9").gives(Some(-4), &[NOT_ONE, NOT_ZERO_OR_ONE, NEGATIVE]);
}

#[test]
fn nan_and_minus_infinity_are_named() {
    use SearchError::BadWeight;
    let is_named = |outcome: &Outcome<f64>| {
        matches!(outcome, Err(BadWeight { from: A, to: G, fault: WeightFault::Invalid, .. }))
    };
    case("S>A 1.0, A>G NaN").ends(is_named, &[]);
    case("S>A 1.0, A>G -inf").ends(is_named, &[]);
    Case { graph: TestGraph::parse("S>A 1.0, A>G NaN").ordered("SAG"), ..case("") }
        .ends(is_named, &[]);
}

#[test]
fn infinity_is_no_edge() {
    case::<f64>("S>G inf, S>A 1, A>G inf, A>G 1, A>S inf").gives(Some(2.0), &[]);
    case::<f64>("S>G inf").gives(None, &[]);
    Case { graph: TestGraph::parse("S>A 1, A>S inf, A>G 1").ordered("SAG"), ..case("") }
        .gives(Some(2.0), &[]);
}

#[test]
fn a_float_sum_that_reaches_infinity_overflows() {
    let overflow = Err(SearchError::Overflow { from: A, to: G });
    case::<f64>("S>A 1e308, A>G 1e308")
        .ends(|outcome| *outcome == overflow, &[NOT_ONE, NOT_ZERO_OR_ONE, NOT_SMALL]);
}

#[test]
fn an_unreached_node_stays_unreached() {
    let graph = TestGraph::parse("S>A 1, U>G -7").ordered("USAG");
    let sweeps = [AUTO, DP, BELLMAN_FORD, DIJKSTRA, AStar, IdaStar];
    for graph in graph.dense_and_hashed() {
        assert!(sweeps.iter().all(|engine| engine.cost::<i32>(&graph, &[S], &[G]) == Ok(None)));
    }
    Case { graph: TestGraph::parse("S>A 1, U>G 1").ordered("SUAG"), ..case::<i32>("") }
        .gives(None, &[]);
}

#[test]
fn a_cycle_is_not_memoised() {
    let case = case::<i32>("S>A 5, S>B 1, A>B 1, B>A 1, A>G 1");
    case.gives(Some(3), HEAVY_AND_CYCLIC);
    assert_eq!(DP.cost(&case.graph, &[S], &[G]), Err(SearchError::Cycle { nodes: vec![A, B] }));
}

#[test]
fn self_loops_and_free_cycles_end() {
    case::<i32>("S>S 0, S>A 1, A>A 1, A>G 1").gives(Some(2), &[NOT_ONE, CYCLIC]);
    case::<i32>("S>A 2, A>B 0, B>C 0, C>A 0, B>G 3").gives(Some(5), HEAVY_AND_CYCLIC);
    case::<i32>("S>A 0, A>B 0, B>S 0, A>C 1, C>A 1").gives(None, &[NOT_ONE, CYCLIC]);
}

#[test]
fn no_engine_recurses_on_a_deep_graph() {
    // A debug build is slow, so it takes a tenth of the chain on a tenth of the stack.
    const SCALE: usize = if cfg!(debug_assertions) { 10 } else { 1 };
    const LAST: Node = (1_000_000 / SCALE - 1) as Node;
    let run = || {
        let graph = TestGraph::new(LAST + 1, (0..LAST).map(|node| (node, node + 1, 1)));
        // Without an estimate, IDA* would make a pass for each node.
        let estimate = Box::new(|node: &Node| (LAST - node) as i32);
        Case { graph, starts: vec![0], goals: vec![LAST], estimate }.gives(Some(LAST as i32), &[]);
    };
    std::thread::Builder::new().stack_size((2 << 20) / SCALE).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_start_that_is_a_goal_costs_nothing() {
    Case { goals: vec![S], ..case::<i32>("S>A 1, A>G 1") }.gives(Some(0), &[]);
    Case { goals: vec![S], ..case::<i32>("S>A 1, A>S 1") }.gives(Some(0), &[CYCLIC]);
}

#[test]
fn any_number_of_starts_and_goals() {
    let edges = "S>A 1, A>B 1, B>G 1, T>B 1, B>C 1, C>H 1";
    Case { starts: vec![S, node('T'), S], goals: vec![node('H'), G], ..case::<i32>(edges) }
        .gives(Some(2), &[]);
    let no_starts = |outcome: &Outcome<i32>| *outcome == Err(SearchError::NoStarts);
    Case { starts: vec![], ..case::<i32>(edges) }.ends(no_starts, &[]);
    for engine in Engine::all() {
        let expected = if engine == Bidirectional { Err(SearchError::NoStarts) } else { Ok(None) };
        assert_eq!(engine.cost(&TestGraph::<i32>::parse(edges), &[S], &[]), expected);
    }
}

#[test]
fn one_start_may_cost_anything() {
    for start_cost in [-9000, 9000] {
        let mut case = case::<i32>("S>A 1, A>G 1");
        case.graph.start_costs = vec![(S, start_cost)];
        case.gives(Some(start_cost + 2), &[]);
    }
}

#[test]
fn parallel_edges_stay_apart() {
    case::<i32>("S>A 8, S>A 3, A>G 2").gives(Some(5), HEAVY);
}

#[test]
fn an_inconsistent_estimate_reopens_a_node() {
    let estimate = Box::new(|&node: &Node| if node == A { 8 } else { 0 });
    Case { estimate, ..case::<i32>("S>A 2, S>B 7, A>B 2, B>G 6") }.gives(Some(10), HEAVY);
}

#[test]
fn a_negative_estimate_counts_as_zero() {
    let estimate = Box::new(|&node: &Node| if node == G { -100 } else { 0 });
    Case { estimate, ..case::<i32>("S>G 7, S>A 2, A>G 2") }.gives(Some(4), HEAVY);
}

#[test]
fn the_first_meeting_need_not_be_the_best() {
    case::<i32>("S>M 5, M>G 5, S>A 3, A>B 3, B>G 3").gives(Some(9), HEAVY);
}

#[test]
fn weights_may_grow_in_mid_search() {
    let edges = "S>A 0, S>B 1, A>C 1, B>D 7, C>D 900, C>E 4095, D>F 4096, E>G 3, F>G 1";
    case::<i32>(edges).gives(Some(4099), &[NOT_ONE, NOT_ZERO_OR_ONE, NOT_SMALL]);
}

#[test]
fn rows_and_columns_are_not_swapped() {
    let maze: Grid<char> = "S#...\n...#G".parse().unwrap();
    let weight = |_, dir: Dir8, to| (!dir.is_diagonal() && maze[to] != '#').then_some(1);
    on_grid::<i32>(maze.shape(), weight).gives(Some(7), &[CYCLIC]);
}

#[test]
fn a_node_outside_the_space_is_named() {
    let mut graph = TestGraph::<i32>::parse("A>B 1, B>Z 1, Z>G 1");
    graph.space = Some(25);
    let outside = Err(SearchError::OutsideSpace { node: node('Z') });
    for graph in [graph.clone(), graph.ordered("ABZG")] {
        for (engine, budget) in Engine::all().flat_map(|engine| [(engine, 0), (engine, 1000)]) {
            for start in [A, node('Z')] {
                let search = &mut Search::new(&graph).dense_budget(budget);
                assert_eq!(engine.run(search, &[start], &[G], &|_| 0), outside, "{engine:?}");
            }
        }
    }
}
