//! Weights that are not plain sums: each question gives the right answer, or refuses the type.

use std::fmt::Debug;

use implicit_graph::prelude::*;
use implicit_graph::{Bottleneck, Probability, SumLaw, Weight, WeightFault, Widest};
use petgraph::algo::{astar, min_spanning_tree};
use petgraph::data::FromElements;
use petgraph::graph::UnGraph;

use crate::engines::*;
use crate::test_graph::*;
use crate::twins::{Case, cases};

/// An edge that cannot be entered before it `opens`, or the time at which a route ends.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Time {
    minutes: i32,
    opens: i32,
}

impl Weight for Time {
    fn zero() -> Self {
        Time { minutes: 0, opens: 0 }
    }

    fn checked_sum(&self, edge: &Self) -> Option<Self> {
        Some(Time { minutes: self.minutes.max(edge.opens).checked_add(edge.minutes)?, opens: 0 })
    }

    fn sum_law() -> SumLaw {
        SumLaw::Sequential
    }
}

/// Asks every question. `total` works out a route's cost from its start's cost and its weights.
fn assert_right_or_refused<W: Weight + Debug>(case: &Case<W>, is_dag: bool, total: fn(&[W]) -> W) {
    let Case { graph, starts, goals } = case;
    let sorted_costs = |starts: &[Node], goals: &[Node]| {
        let mut costs: Vec<W> = case.routes(starts, goals).iter().map(|r| total(r)).collect();
        costs.sort_by(|a, b| a.partial_cmp(b).unwrap());
        costs
    };
    let (costs, law) = (sorted_costs(starts, goals), W::sum_law());
    let (least, greatest) = (costs.first().cloned(), costs.last().cloned());
    let refusal = SearchError::UnsuitableWeight { law };

    for engine in Engine::all() {
        match engine.cost(graph, starts, goals) {
            Err(SearchError::BadWeight { .. } | SearchError::BadStartCost { .. })
                if [BFS, ZERO_ONE, BUCKETS].contains(&engine) => {}
            Err(SearchError::Cycle { .. }) if engine == DP && !is_dag => {}
            outcome if engine == Engine::Bidirectional && law == SumLaw::Sequential => {
                assert_eq!(outcome, Err(refusal.clone()));
            }
            outcome => assert_eq!(outcome, Ok(least.clone()), "{engine:?} {graph:?}"),
        }
    }

    let (mut search, is_goal): (_, Goal<'_>) = (Search::new(graph), &|node| goals.contains(node));
    if law != SumLaw::Sequential {
        // Exact at odd nodes and zero at even ones: never too high, and not consistent.
        let estimate = |&node: &Node| {
            let rests = case.routes(&[node], goals).into_iter().filter(|_| node % 2 == 1);
            let costs = rests.map(|rest| total(&[&[W::zero()], &rest[1..]].concat()));
            costs.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap_or(W::zero())
        };
        for engine in [Engine::AStar, Engine::IdaStar] {
            assert_eq!(engine.run(&mut search, starts, goals, &estimate), Ok(least.clone()));
        }
    }
    let cost_of = |route: Route<Node, W>| {
        walk(graph, starts, goals, &route);
        route.cost()
    };
    let listed =
        search.routes_by_cost(starts.clone(), is_goal).map(|route| cost_of(route.unwrap()));
    assert_eq!(listed.collect::<Vec<_>>(), costs, "{graph:?}");
    let longest = search.longest_simple_route(starts.clone(), is_goal);
    assert_eq!(longest.unwrap().map(cost_of), greatest);
    if is_dag {
        assert_eq!(search.longest_route(starts.clone(), is_goal).unwrap().map(cost_of), greatest);
    }
    let row = search.costs_between(&case.nodes()).unwrap().swap_remove(0);
    assert!(case.nodes().iter().map(|&to| sorted_costs(&[0], &[to]).first().cloned()).eq(row));

    match search.best_routes(starts.clone(), is_goal) {
        Ok(best) if law == SumLaw::Additive => {
            let ties = costs.iter().filter(|&cost| Some(cost) == least.as_ref()).count();
            assert_eq!(best.map_or(0, |best| best.routes().count()), ties);
        }
        outcome => assert!(law != SumLaw::Additive && outcome.err() == Some(refusal.clone())),
    }
    match search.contract(starts.clone(), is_goal) {
        Ok(small) if law != SumLaw::Sequential => {
            assert_eq!(Search::new(small).cost(starts.clone(), is_goal), Ok(least));
        }
        outcome => assert!(law == SumLaw::Sequential && outcome.err() == Some(refusal)),
    }
}

fn assert_on_random_graphs<W: Weight + Debug>(weight: fn(i32) -> W, total: fn(&[W]) -> W) {
    for mut case in cases(0..=8, weight) {
        // Not every weight of an edge is also the cost of a route.
        for (_, cost) in &mut case.graph.start_costs {
            *cost = W::zero().checked_sum(cost).unwrap();
        }
        assert_right_or_refused(&case, false, total);
        assert_right_or_refused(&case.without_cycles(), true, total);
    }
}

#[test]
fn a_bottleneck_is_the_highest_edge_even_below_zero() {
    assert_on_random_graphs(
        |n| Bottleneck(n - 5),
        |route| Bottleneck(route.iter().map(|edge| edge.0).max().unwrap()),
    );
}

/// Where edges run both ways, the route along a minimum spanning tree has the lowest peak.
#[test]
fn a_bottleneck_agrees_with_petgraphs_spanning_tree() {
    for case in cases(0..=20, |weight| weight) {
        let tree = UnGraph::<(), i32>::from_elements(min_spanning_tree(&case.petgraph()));
        let (start, goal) = (case.starts[0], case.goals[0]);
        let expected =
            astar(&tree, start.into(), |at| at == goal.into(), |_| 1, |_| 0).map(|path| {
                let steps =
                    path.1.windows(2).map(|step| tree[tree.find_edge(step[0], step[1]).unwrap()]);
                Bottleneck(steps.max().unwrap_or(i32::MIN))
            });
        let edges = case.graph.edges().map(|(a, b, &peak)| (a, b, Bottleneck(peak)));
        let both_ways = TestGraph::new(8, edges.flat_map(|(a, b, w)| [(a, b, w), (b, a, w)]));
        assert_eq!(AUTO.cost(&both_ways, &[start], &[goal]), Ok(expected));
    }
}

#[test]
fn a_route_is_as_wide_as_its_narrowest_edge() {
    assert_on_random_graphs(
        |n| Widest(if n == 8 { f64::INFINITY } else { f64::from(n - 2) }),
        |route| Widest(route.iter().map(|edge| edge.0).reduce(f64::min).unwrap()),
    );
}

/// Ninths would round, and sixteenths do not.
#[test]
fn chances_multiply() {
    assert_on_random_graphs(
        |n| Probability::new(f64::from(n + 8) / 16.0),
        |route| Probability::new(route.iter().map(|edge| edge.get()).product()),
    );
}

#[test]
fn a_maximum_may_be_the_last_part_of_a_tuple() {
    assert_on_random_graphs(
        |n| (n / 4, Bottleneck(n % 4)),
        |route| (route.iter().map(|e| e.0).sum(), route.iter().map(|e| e.1).max().unwrap()),
    );
}

#[test]
fn an_edge_may_depend_on_the_time_of_arrival() {
    assert_on_random_graphs(
        |n| Time { minutes: n % 3, opens: n / 3 * 2 },
        |route| {
            let arrive = |now: i32, edge: &Time| now.max(edge.opens) + edge.minutes;
            Time { minutes: route.iter().fold(0, arrive), opens: 0 }
        },
    );
}

const PEAKS: [(Node, Node, i32); 4] = [(S, A, 1), (S, B, 2), (A, B, 1), (B, G, 5)];

#[test]
fn a_tie_is_not_lost_when_the_sum_is_a_maximum() {
    let graph = TestGraph::new(26, PEAKS.map(|(from, to, peak)| (from, to, Bottleneck(peak))));
    let (mut search, is_goal): (_, Goal<'_>) = (Search::new(&graph), &|&node| node == G);
    let error = search.best_routes(vec![S], is_goal).unwrap_err();
    assert_eq!(error, SearchError::UnsuitableWeight { law: SumLaw::Absorbing });
    let costs = search.routes_by_cost(vec![S], is_goal).map(|route| route.unwrap().cost());
    assert!(costs.eq([Bottleneck(5); 2]));
}

#[test]
fn a_maximum_before_the_last_part_of_a_tuple_is_refused() {
    let graph = TestGraph::new(26, PEAKS.map(|(from, to, peak)| (from, to, (Bottleneck(peak), 1))));
    let refusal = Some(SearchError::UnsuitableWeight { law: SumLaw::Unordered });
    for engine in Engine::all() {
        assert_eq!(engine.cost(&graph, &[S], &[G]).err(), refusal, "{engine:?}");
    }
    let (mut search, is_goal): (_, Goal<'_>) = (Search::new(&graph), &|&node| node == G);
    let errors = [
        search.distances(vec![S]).err(),
        search.nearest(vec![S]).next().unwrap().err(),
        search.best_routes(vec![S], is_goal).err(),
        search.routes_by_cost(vec![S], is_goal).next().unwrap().err(),
        search.longest_route(vec![S], is_goal).err(),
        search.longest_simple_route(vec![S], is_goal).err(),
        search.costs_between(&[S, G]).err(),
        search.contract(vec![S], is_goal).err(),
    ];
    assert!(errors.iter().all(|error| *error == refusal), "{errors:?}");
    assert_eq!(search.count_all_routes(vec![S], is_goal), Ok(2_u8));
    assert_eq!(<((u8, Widest<u8>), u8)>::sum_law(), SumLaw::Unordered);
}

fn chain<W: Weight + Debug, const LEN: usize>(weights: [W; LEN]) -> Outcome<W> {
    let graph = TestGraph::new(26, (0..).zip(weights).map(|(from, w)| (from, from + 1, w)));
    AUTO.cost(&graph, &[0], &[LEN as Node])
}

#[test]
fn values_at_the_edges_of_each_type_are_no_edge_or_an_error() {
    let chances = |chances: [f64; 2]| chain(chances.map(Probability::new));
    assert_eq!(chances([0.5, 0.0]), Ok(None));
    assert_eq!(chances([1e-200, 1e-200]), Err(SearchError::Overflow { from: 1, to: 2 }));
    for bad in [1.5, -0.5, f64::NAN] {
        let error = chances([0.5, bad]).unwrap_err();
        assert!(matches!(error, SearchError::BadWeight { fault: WeightFault::Invalid, .. }));
    }

    assert_eq!(chain([Widest(1.0), Widest(f64::NEG_INFINITY)]), Ok(None));
    assert!(matches!(chain([Widest(1.0), Widest(f64::NAN)]), Err(SearchError::BadWeight { .. })));
    assert_eq!(chain([Bottleneck(i32::MAX); 2]), Ok(Some(Bottleneck(i32::MAX))));
    assert_eq!(Bottleneck::<f32>::zero().checked_sum(&Bottleneck(-2.0)), Some(Bottleneck(-2.0)));
    assert!(Bottleneck(f32::INFINITY).is_impassable() && !Bottleneck(f32::NAN).is_valid());
    assert_eq!([Widest(2_u8), Widest(9)].iter().min(), Some(&Widest(9)));
}
