//! `fold` and `topological_sort`.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::test_graph::*;
use crate::twins::{Case, cases};

/// The whole tree below a node, as text.
fn unfolded(graph: &TestGraph<i32>, node: Node) -> String {
    let edges =
        graph.outgoing[node as usize].iter().map(|&(to, weight)| (weight, unfolded(graph, to)));
    format!("{node}{:?}", edges.collect_vec()).replace(['"', '\\'], "")
}

#[test]
fn a_fold_is_the_plain_recursion_with_each_node_once() {
    for case in cases(-5..=5, |weight| weight).map(Case::without_cycles) {
        let (mut search, start, mut called) =
            (Search::new(&case.graph), case.starts[0], Vec::new());
        let folded = search.fold(start, |&node, edges: &[(i32, String)]| {
            called.push(node);
            format!("{node}{edges:?}").replace(['"', '\\'], "")
        });
        assert_eq!(folded, Ok(unfolded(&case.graph, start)));
        let is_reached = |&node: &Node| case.costs(&[start], &[node]).next().is_some();
        assert!(called.into_iter().sorted().eq(case.nodes().into_iter().filter(is_reached)));
    }
}

#[test]
fn there_is_an_order_or_a_real_cycle() {
    let mut orders = 0;
    for case in cases(0..=0, |weight| weight) {
        let (mut search, start) = (Search::new(&case.graph), case.starts[0]);
        let has_edge = |from: Node, to| case.graph.outgoing[from as usize].contains(&(to, 0));
        match (search.topological_sort([start]), search.fold(start, |_, _| ())) {
            (Ok(order), Ok(())) => {
                assert_eq!(order.len(), search.reachable([start]).unwrap().len());
                assert!(
                    order
                        .iter()
                        .array_combinations()
                        .all(|[&earlier, &later]| !has_edge(later, earlier))
                );
                orders += 1;
            }
            (Err(SearchError::Cycle { nodes: one }), Err(SearchError::Cycle { nodes: other })) => {
                for cycle in [one, other] {
                    assert!(
                        !cycle.is_empty()
                            && cycle
                                .into_iter()
                                .circular_tuple_windows()
                                .all(|(from, to)| has_edge(from, to))
                    );
                }
            }
            other => panic!("{other:?}"),
        }
    }
    assert!((100..500).contains(&orders), "{orders}");
}

#[test]
fn a_deep_graph_needs_no_stack_and_an_endless_one_meets_its_limits() {
    let depth = |_: &u32, edges: &[(u32, u32)]| edges.first().map_or(0, |(_, below)| below + 1);
    let chain = unweighted(|&n: &u32| n.checked_sub(1)).with_space(0..=200_000);
    assert_eq!(Search::new(chain).fold(200_000, depth), Ok(200_000));
    let endless = || Search::new(unweighted(|&n: &u32| [n + 1]));
    assert_eq!(endless().max_nodes(50).fold(0, depth), Err(SearchError::NodeLimit { limit: 50 }));
    assert_eq!(
        endless().max_memory(9999).fold(0, depth),
        Err(SearchError::MemoryLimit { limit: 9999 })
    );
    assert_eq!(endless().max_cost(5).fold(0, depth), Err(SearchError::UnsupportedLimit));
}
