//! `astar_longest`.

use implicit_graph::prelude::*;

use crate::test_graph::*;
use crate::twins::{Case, cases};

/// The most that a loop-free route from `node` gains, without the start's cost.
fn gain(case: &Case<i32>, node: Node) -> Option<i32> {
    Some(case.costs(&[node], &case.goals).max()? - case.graph.start_cost(&node))
}

#[test]
fn any_bound_that_is_never_too_low_gives_the_greatest_total() {
    let dags = cases(-5..=9, |weight| weight).map(Case::without_cycles);
    for (seed, case) in (0..).zip(dags.chain(cases(-5..=0, |weight| weight))) {
        let roll = dice(seed);
        // Random slack makes the bound inconsistent. Where no goal lies ahead, any value will do.
        let bound =
            |node| gain(&case, node).map_or(roll(20) as i32 - 10, |gain| gain + roll(12) as i32);
        let bounds: Vec<_> = case.nodes().into_iter().map(bound).collect();
        let (is_goal, bound) =
            (|node: &Node| case.goals.contains(node), |&node: &Node| bounds[node as usize]);
        let route =
            Search::new(&case.graph).astar_longest(case.starts.clone(), is_goal, bound).unwrap();
        route.iter().for_each(|route| walk(&case.graph, &case.starts, &case.goals, route));
        assert_eq!(
            route.map(|route| route.cost()),
            case.costs(&case.starts, &case.goals).max(),
            "seed {seed}"
        );
    }
}

fn best(text: &str, bound: i32) -> Result<Option<i32>, SearchError<Node, i32>> {
    let graph = TestGraph::parse(text);
    let route = Search::new(&graph).max_nodes(99).max_cost(50).astar_longest(
        vec![S],
        |&node| node == G,
        |_| bound,
    )?;
    Ok(route.map(|route| route.cost()))
}

#[test]
fn a_gaining_cycle_is_an_error_whether_or_not_it_leads_to_a_goal() {
    let cycle = Err(SearchError::Cycle { nodes: vec![A, B] });
    for bound in [100, i32::MAX] {
        assert_eq!(best("S>A 1, A>B 2, B>A -1, B>G 1", bound), cycle);
        assert_eq!(best("S>G 1, S>A 1, A>B 1, B>A 1", bound), cycle);
    }
}

#[test]
fn a_bound_may_overflow_but_a_total_may_not() {
    assert_eq!(best("S>A 5, A>G 5, S>G 7", i32::MAX), Ok(Some(10)));
    assert_eq!(best("S>A 2147483647, A>G 1", 0), Err(SearchError::Overflow { from: A, to: G }));
    assert_eq!(best("S>A 50, A>G 1", 51), Err(SearchError::CostLimit { limit: 50 }));
}

#[test]
fn a_tight_bound_goes_straight_down_a_huge_tree() {
    let tree = from_fn(|&n: &u64| {
        [(2 * n, 1_u32), (2 * n + 1, 2)].into_iter().filter(|edge| edge.0 < 1 << 41)
    });
    let mut search = Search::new(tree);
    let route = search.astar_longest([1], |_| true, |n| 2 * (40 - n.ilog2())).unwrap();
    assert_eq!((route.unwrap().cost(), search.stats().expanded), (80, 41));
}
