//! Seeded random graphs: each question against brute force, and against petgraph where it can.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use implicit_graph::prelude::*;
use petgraph::graph::{DiGraph, NodeIndex};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::brute_force::*;
use crate::engines::*;
use crate::test_graph::*;

#[derive(Clone, Debug)]
struct Problem {
    graph: TestGraph<i32>,
    starts: Vec<Node>,
    goals: Vec<Node>,
}

const LEN: Node = 7;

/// Parallel edges, self-loops, repeated starts and start costs all occur. A DAG's edges go down.
fn problem(weights: RangeInclusive<i32>, is_dag: bool) -> impl Strategy<Value = Problem> {
    let edges = prop::collection::vec((0..LEN, 0..LEN, weights), 0..18);
    let ends = || prop::collection::vec(0..LEN, 1..3);
    (edges, ends(), ends(), any::<[bool; 3]>(), -3..4).prop_map(
        move |(edges, starts, goals, flags, toll)| {
            let [is_dense, is_ordered, has_toll] = flags;
            let downward = |(a, b, weight): (Node, Node, i32)| {
                (a != b).then_some((a.max(b), a.min(b), weight))
            };
            let mut graph = TestGraph::new(
                LEN,
                edges.into_iter().filter_map(|e| if is_dag { downward(e) } else { Some(e) }),
            );
            graph.space = is_dense.then_some(LEN);
            graph.order = (is_dag && is_ordered).then(|| (0..LEN).rev().collect());
            graph.start_costs.extend(has_toll.then_some((starts[0], toll)));
            Problem { graph, starts, goals }
        },
    )
}

fn any_problem() -> impl Strategy<Value = Problem> {
    let of = |weights: RangeInclusive<i32>| {
        prop_oneof![problem(weights.clone(), false), problem(weights, true)]
    };
    prop_oneof![of(1..=1), of(0..=1), of(0..=3), of(1..=40), of(0..=6000), of(-2..=6)]
}

impl Problem {
    fn routes(&self) -> Vec<Walk> {
        loop_free_routes(&self.graph, &self.starts)
    }

    /// Whether the whole graph meets the engine's preconditions.
    fn suits(&self, engine: Engine) -> bool {
        let within = |range: RangeInclusive<i32>| {
            self.graph.edges().all(|(_, _, weight)| range.contains(weight))
        };
        let cycles = cycle_costs(&self.graph, &self.routes());
        match engine {
            BFS => within(1..=1) && self.graph.start_costs.is_empty(),
            ZERO_ONE => within(0..=1) && self.graph.start_costs.is_empty(),
            BUCKETS => {
                within(0..=4095) && self.graph.start_costs.iter().all(|&(_, cost)| cost >= 0)
            }
            DP => cycles.is_empty(),
            BELLMAN_FORD => cycles.iter().all(|&cost| cost >= 0),
            AUTO if self.graph.order.is_some() => true,
            _ => within(0..=i32::MAX),
        }
    }

    fn searches(&self) -> impl Iterator<Item = Search<&TestGraph<i32>>> {
        let solvers = Solver::ALL.iter().filter(|&&solver| self.suits(Engine::Named(solver)));
        solvers.map(|&solver| Search::new(&self.graph).solver(solver))
    }
}

fn as_walk(route: &Route<Node, i32>) -> Walk {
    (route.cost(), route.nodes().to_vec(), route.steps().map(|(_, _, &weight)| weight).collect())
}

fn least_costs(routes: &[Walk]) -> BTreeMap<Node, i32> {
    routes.iter().rev().map(|(cost, nodes, _)| (nodes[nodes.len() - 1], *cost)).collect()
}

/// The graph for petgraph, with an extra last node that leads to the starts.
fn to_petgraph(graph: &TestGraph<i32>, starts: &[Node]) -> (DiGraph<(), i32>, NodeIndex) {
    let root = graph.outgoing.len() as Node;
    let entries = starts.iter().map(|start| (root, *start, graph.start_cost(start)));
    (
        DiGraph::from_edges(
            graph.edges().map(|(from, to, &weight)| (from, to, weight)).chain(entries),
        ),
        root.into(),
    )
}

fn is_cycle(graph: &TestGraph<i32>, nodes: &[Node]) -> bool {
    let has_edge = |(&from, &to): (&Node, &Node)| {
        graph.outgoing[from as usize].iter().any(|edge| edge.0 == to)
    };
    !nodes.is_empty() && nodes.iter().zip(nodes.iter().cycle().skip(1)).all(has_edge)
}

fn lap_cost(graph: &TestGraph<i32>, cycle: &[Node]) -> i32 {
    let lightest = |(&from, &to): (&Node, &Node)| {
        graph.outgoing[from as usize]
            .iter()
            .filter(|edge| edge.0 == to)
            .map(|edge| edge.1)
            .min()
            .unwrap()
    };
    cycle.iter().zip(cycle.iter().cycle().skip(1)).map(lightest).sum()
}

proptest! {
    #![proptest_config(Config { cases: 700, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn every_engine_finds_the_least_cost(problem in any_problem(), shares in any::<[u8; LEN as usize]>(), limit in -2..12) {
        let Problem { graph, starts, goals } = &problem;
        let expected = ending_in(&problem.routes(), goals).first().map(|route| route.0);
        // A random share of the true cost is admissible, and seldom consistent.
        let estimates: Vec<i32> = (0..LEN).map(|node| {
            let rest = ending_in(&loop_free_routes(graph, &[node]), goals);
            rest.first().map_or(99, |route| route.0 - graph.start_cost(&node)) * i32::from(shares[node as usize] % 3) / 2
        }).collect();
        let estimate = |&node: &Node| estimates[node as usize];
        // One search serves all, so each engine meets the memory that the last one left.
        let mut search = Search::new(graph);
        for engine in Engine::all().filter(|&engine| problem.suits(engine)) {
            search.options_mut().max_cost = None;
            prop_assert_eq!(engine.run(&mut search, starts, goals, &estimate), Ok(expected), "{:?}", engine);
            search.options_mut().max_cost = Some(limit);
            match engine.run(&mut search, starts, goals, &estimate) {
                Ok(found) => prop_assert!(found == expected && found <= Some(limit), "{engine:?}"),
                Err(error) => prop_assert!(
                    error == SearchError::CostLimit { limit } && expected.is_none_or(|cost| cost > limit), "{engine:?}"
                ),
            }
        }
    }

    #[test]
    fn distances_and_stepping_give_every_least_cost(problem in any_problem(), limit in prop::option::of(-2..12)) {
        let mut expected = least_costs(&problem.routes());
        if problem.suits(BELLMAN_FORD) {
            let (graph, root) = to_petgraph(&problem.graph, &problem.starts);
            let paths = petgraph::algo::spfa(&graph, root, |edge| *edge.weight()).unwrap();
            let reached = (0..LEN).zip(paths.distances).filter(|&(_, cost)| cost < i32::MAX);
            prop_assert_eq!(&reached.collect::<BTreeMap<_, _>>(), &expected);
        }
        expected.retain(|_, cost| limit.is_none_or(|limit| *cost <= limit));
        for mut search in problem.searches() {
            search.options_mut().max_cost = limit;
            let distances = search.distances(problem.starts.clone()).unwrap();
            prop_assert_eq!((distances.len(), distances.is_empty()), (expected.len(), expected.is_empty()));
            prop_assert_eq!(&distances.iter().map(|(&node, cost)| (node, cost)).collect::<BTreeMap<_, _>>(), &expected);
            for node in 0..LEN {
                let route = distances.route(&node).unwrap();
                route.iter().for_each(|route| walk(&problem.graph, &problem.starts, &[node], route));
                prop_assert_eq!([distances.cost(&node), route.map(|route| route.cost())], [expected.get(&node).copied(); 2]);
            }
            let mut nearest = search.nearest(problem.starts.clone());
            let stepped: Vec<_> = nearest.by_ref().map(Result::unwrap).collect();
            prop_assert!(stepped.is_sorted_by_key(|&(_, cost)| cost) && stepped.len() == expected.len());
            prop_assert_eq!(&stepped.into_iter().collect::<BTreeMap<_, _>>(), &expected);
            for node in 0..LEN {
                prop_assert_eq!(nearest.route(&node).unwrap().map(|route| route.cost()), expected.get(&node).copied());
            }
        }
    }

    #[test]
    fn best_routes_are_all_the_cheapest(problem in any_problem()) {
        let is_goal: Goal<'_> = &|node| problem.goals.contains(node);
        let mut expected = ending_in(&problem.routes(), &problem.goals);
        let least = expected.first().map(|route| route.0);
        expected.retain(|route| Some(route.0) == least);
        let nodes: BTreeSet<Node> = expected.iter().flat_map(|route| route.1.clone()).collect();
        for mut search in problem.searches() {
            let best = search.best_routes(problem.starts.clone(), is_goal).unwrap();
            prop_assert_eq!(best.as_ref().map(|best| best.cost()), least);
            let Some(best) = best else { continue };
            let mut listed: Vec<_> = best.routes().map(|route| as_walk(&route)).collect();
            listed.sort();
            prop_assert_eq!(&listed, &expected);
            match best.count::<usize>() {
                Err(SearchError::Cycle { nodes }) => prop_assert_eq!(lap_cost(&problem.graph, &nodes), 0),
                count => {
                    prop_assert_eq!((count, best.nodes().len()), (Ok(expected.len()), nodes.len()));
                    prop_assert!(best.nodes().iter().all(|node| nodes.contains(node)));
                }
            }
        }
    }

    #[test]
    fn routes_by_cost_are_all_loop_free_ones_in_order(problem in any_problem(), limit in prop::option::of(-2..12)) {
        let is_goal: Goal<'_> = &|node| problem.goals.contains(node);
        let mut expected = ending_in(&problem.routes(), &problem.goals);
        expected.retain(|route| limit.is_none_or(|limit| route.0 <= limit));
        for mut search in problem.searches() {
            search.options_mut().max_cost = limit;
            let routes = search.routes_by_cost(problem.starts.clone(), is_goal).take(expected.len() + 1);
            let mut listed: Vec<_> = routes.map(|route| as_walk(&route.unwrap())).collect();
            prop_assert!(listed.is_sorted_by_key(|route| route.0));
            listed.sort();
            prop_assert_eq!(&listed, &expected);
        }
    }

    #[test]
    fn a_dag_has_a_longest_route_and_a_number_of_routes(problem in problem(-5..=9, true)) {
        let Problem { graph, starts, goals } = &problem;
        let is_goal: Goal<'_> = &|node| goals.contains(node);
        let expected = ending_in(&problem.routes(), goals);
        let longest = Search::new(graph).longest_route(starts.clone(), is_goal).unwrap();
        longest.iter().for_each(|route| walk(graph, starts, goals, route));
        prop_assert_eq!(longest.map(|route| route.cost()), expected.last().map(|route| route.0));
        prop_assert_eq!(Search::new(graph).count_all_routes(starts.clone(), is_goal), Ok(expected.len()));
    }

    #[test]
    fn a_cycle_that_is_reported_is_real(problem in problem(-3..=6, false)) {
        let Problem { graph, starts, goals } = &problem;
        let (reference, root) = to_petgraph(graph, starts);
        let has_negative_cycle = petgraph::algo::spfa(&reference, root, |edge| *edge.weight()).is_err();
        prop_assert_eq!(has_negative_cycle, !problem.suits(BELLMAN_FORD));
        match BELLMAN_FORD.cost(graph, starts, goals) {
            Err(SearchError::NegativeCycle { nodes }) => prop_assert!(lap_cost(graph, &nodes) < 0),
            outcome => prop_assert!(outcome.is_ok() && !has_negative_cycle),
        }
        match DP.cost(graph, starts, goals) {
            Err(SearchError::Cycle { nodes }) => prop_assert!(is_cycle(graph, &nodes) && !problem.suits(DP)),
            outcome => prop_assert!(outcome.is_ok() && problem.suits(DP)),
        }
    }
}

/// These are large enough for the ring to wrap and grow, and for A* to use its coarse buckets.
#[test]
fn large_grids_agree_with_petgraph() {
    let shape = Shape::new(36, 36);
    let (start, goal) = (18 * 36 + 17, 36 * 36 - 1);
    let mut memory = Memory::default();
    for (seed, (least, span)) in
        (0..).zip([(0, 2), (1, 9), (100, 30), (1000, 4000), (1, 9000), (500, 1)].repeat(3))
    {
        let roll = dice(seed);
        // Now and then an edge is far lighter or heavier than the rest.
        let odd = |weight: u32| {
            if seed >= 12 && roll(400) == 0 { [1, weight * 900][roll(2) as usize] } else { weight }
        };
        let graph =
            TestGraph::grid(shape, |_, _, _| (roll(9) > 0).then(|| odd(least + roll(span)) as i32));
        let (mut reference, _) = to_petgraph(&graph, &[start]);
        reference.reverse();
        let left = petgraph::algo::dijkstra(&reference, goal.into(), None, |edge| *edge.weight());
        let left = |node: Node| left.get(&NodeIndex::from(node)).copied();
        let noise: Vec<_> = (0..=goal).map(|_| roll(3) as i32).collect();
        let estimates: [Estimate<'_, i32>; 3] =
            [&|_| 0, &|&node| left(node).unwrap_or(0) / 2, &|&node| {
                left(node).unwrap_or(0) * noise[node as usize] / 2
            }];
        let mut search = Search::new(&graph).with_memory(memory);
        let others = [AUTO, DIJKSTRA, BELLMAN_FORD, Engine::Bidirectional]
            .map(|engine| (engine, estimates[0]));
        for (engine, estimate) in
            estimates.map(|estimate| (Engine::AStar, estimate)).into_iter().chain(others)
        {
            search.options_mut().max_cost = None;
            assert_eq!(
                engine.run(&mut search, &[start], &[goal], estimate),
                Ok(left(start)),
                "{engine:?} {seed}"
            );
            search.options_mut().max_cost = left(start);
            assert_eq!(
                engine.run(&mut search, &[start], &[goal], estimate),
                Ok(left(start)),
                "{engine:?} {seed}"
            );
        }
        memory = search.into_memory();
    }
}
