//! `astar_closest`.

use implicit_graph::Approach;
use implicit_graph::prelude::*;

use crate::test_graph::*;
use crate::twins::cases;

#[test]
fn the_route_ends_at_a_goal_or_at_the_cheapest_node_of_least_estimate() {
    let mut seen = Vec::new();
    for (seed, case) in (0..).zip(cases(0..=5, |weight| weight)) {
        let roll = dice(seed);
        let left =
            |node| Some(case.costs(&[node], &case.goals).min()? - case.graph.start_cost(&node));
        let estimate = |node| roll(left(node).map_or(4, |left| left as u32 + 1)) as i32;
        let estimates: Vec<_> = case.nodes().into_iter().map(estimate).collect();
        let (is_goal, estimate) =
            (|node: &Node| case.goals.contains(node), |&node: &Node| estimates[node as usize]);
        let reached = case
            .nodes()
            .into_iter()
            .filter_map(|node| Some((node, case.costs(&case.starts, &[node]).min()?)));
        let reached: Vec<_> = reached.collect();

        for limit in [99, roll(8) as i32] {
            let within = || reached.iter().filter(|(_, cost)| *cost <= limit);
            let to_goal =
                within().filter(|(node, _)| is_goal(node)).map(|&(_, cost)| (0, cost)).min();
            let approach = match to_goal {
                Some(_) => Approach::Arrived,
                None if within().count() < reached.len() => Approach::CutShort,
                None => Approach::NoRoute,
            };
            let expected = to_goal.or(within().map(|(node, cost)| (estimate(node), *cost)).min());
            let mut search = Search::new(&case.graph).max_cost(limit);
            let near = search.astar_closest(case.starts.clone(), is_goal, estimate).unwrap();
            assert_eq!(
                near.as_ref().map(|near| (estimate(near.route.goal()), near.route.cost())),
                expected,
                "seed {seed}"
            );
            if let Some(near) = near {
                walk(&case.graph, &case.starts, &[*near.route.goal()], &near.route);
                assert_eq!(
                    (near.approach, is_goal(near.route.goal())),
                    (approach, to_goal.is_some()),
                    "seed {seed}"
                );
                seen.push(approach);
            }
        }
        let mut search = Search::new(&case.graph).max_nodes(roll(4) as usize);
        let near = search.astar_closest(case.starts.clone(), is_goal, estimate).unwrap().unwrap();
        walk(&case.graph, &case.starts, &[*near.route.goal()], &near.route);
    }
    for approach in [Approach::Arrived, Approach::NoRoute, Approach::CutShort] {
        assert!(seen.iter().filter(|&&seen| seen == approach).count() > 30, "{approach:?}");
    }
}

#[test]
fn a_node_limit_gives_the_best_so_far() {
    let mut search = Search::new(unweighted(|&n: &u32| [n + 1])).max_nodes(10);
    let near = search.astar_closest([0], |&n| n == 500, |&n| 500 - n).unwrap().unwrap();
    assert_eq!((*near.route.goal(), near.route.cost(), near.approach), (9, 9, Approach::CutShort));
}
