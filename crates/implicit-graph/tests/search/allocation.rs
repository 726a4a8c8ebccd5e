//! Repeated queries reuse their memory.

use allocation_counter::measure;
use implicit_graph::prelude::*;

use crate::engines::Estimate;
use crate::test_graph::*;

#[test]
fn a_repeated_cost_query_allocates_nothing() {
    let is_goal: Goal<'_> = &|&node| node == 40 * 40 - 1;
    let no_estimate: Estimate<'_, i32> = &|_| 0;
    let narrow = [(Solver::Bfs, 1), (Solver::ZeroOneBfs, 1), (Solver::Buckets, 300)];
    let wide = [1, 9, 9000].map(|span| (Solver::Auto, span)).into_iter();
    let others =
        [Solver::Dijkstra, Solver::TopologicalDp, Solver::BellmanFord].map(|solver| (solver, 50));
    for (seed, (solver, span)) in (0..).zip(wide.chain(narrow).chain(others)) {
        let roll = dice(seed);
        let weight =
            |_, dir, _| matches!(dir, Dir8::Right | Dir8::Down).then(|| 1 + roll(span) as i32);
        let mut graph = TestGraph::grid(Shape::new(40, 40), weight);
        for order in [None, Some((0..40 * 40).collect())] {
            graph.order = order;
            // Starts one step apart give searches with odd and even numbers of levels.
            for start in [0, 1] {
                let mut search = Search::new(&graph).solver(solver);
                let mut both = || {
                    [
                        search.cost([start], is_goal),
                        search.astar_cost([start], is_goal, no_estimate),
                    ]
                };
                let first = both();
                assert!(matches!(first[0], Ok(Some(_))));
                assert_eq!(measure(|| assert_eq!(both(), first)).count_total, 0, "{solver}");
            }
        }
    }
}

#[test]
fn a_dense_search_takes_five_bytes_a_node_or_nine_with_routes() {
    let mut graph = TestGraph::<i32>::parse("S>G 1");
    graph.space = Some(1_000_000);
    let is_goal: Goal<'_> = &|&node| node == G;
    let search = || Search::new(&graph).assume_no_negative_edges();
    let for_cost = measure(|| drop(search().cost([S], is_goal))).bytes_max;
    let for_route = measure(|| drop(search().route(vec![S], is_goal))).bytes_max;
    assert!((4_000_000..5_010_000).contains(&for_cost), "{for_cost}");
    assert!((8_000_000..9_010_000).contains(&for_route), "{for_route}");
    // The look for a negative edge takes one bit more.
    let looking = measure(|| drop(Search::new(&graph).cost([S], is_goal))).bytes_max;
    assert!((125_000..126_000).contains(&(looking - for_cost)), "{looking}");
}

#[test]
fn ida_star_keeps_only_its_route() {
    let tree = from_fn(|&n: &u32| [(2 * n, 1_u32), (2 * n + 1, 1)]);
    let usage = measure(|| {
        let route = Search::new(tree).idastar([1], |&n| n == 1 << 13, |_| 0);
        assert_eq!(route.unwrap().unwrap().cost(), 13);
    });
    assert!(usage.bytes_max < 4000, "{usage:?}");
}

#[test]
fn memory_serves_the_next_search_on_a_changed_graph() {
    let is_goal: Goal<'_> = &|&node| node == G;
    let (before, after) = (TestGraph::<i32>::parse("S>A 1, A>G 1"), TestGraph::parse("S>G 1"));
    let mut search = Search::new(&before);
    assert_eq!(search.cost([S], is_goal), Ok(Some(2)));
    let again = || {
        let cost = Search::new(&after).with_memory(search.into_memory()).cost([S], is_goal);
        assert_eq!(cost, Ok(Some(1)));
    };
    assert_eq!(measure(again).count_total, 0);
}

#[test]
fn the_two_stacks_keep_their_roles() {
    // Only the stack for cost 1 grows large, and the search ends with the stacks swapped.
    let star = TestGraph::<i32>::new(100, (1..100).map(|leaf| (0, leaf, 1)));
    let is_goal: Goal<'_> = &|&node| node == 1;
    let mut search = Search::new(&star);
    let mut query = || assert_eq!(search.cost([0], is_goal), Ok(Some(1)));
    query();
    assert_eq!(measure(query).count_total, 0);
}
