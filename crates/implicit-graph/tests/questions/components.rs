//! `components`.

use implicit_graph::prelude::*;
use implicit_graph::unweighted;
use petgraph::algo::connected_components;

use crate::test_graph::*;
use crate::twins::cases;

#[test]
fn components_are_those_of_the_reached_graph_with_its_edges_undirected() {
    for case in cases(-3..=3, |weight| weight) {
        let mut search = Search::new(&case.graph);
        let count = search.components(case.nodes()).unwrap().len();
        assert_eq!(count, connected_components(&case.petgraph()));

        let seeds = [&case.starts[..], &case.goals].concat();
        let is_reached = |node: &Node| case.costs(&seeds, &[*node]).next().is_some();
        let mut labels = case.nodes();
        for _ in case.nodes() {
            for (from, to, _) in case.graph.edges().filter(|(from, ..)| is_reached(from)) {
                let least = labels[from as usize].min(labels[to as usize]);
                (labels[from as usize], labels[to as usize]) = (least, least);
            }
        }
        let mut expected: Vec<(Node, Vec<Node>)> = Vec::new();
        for &seed in &seeds {
            if !expected.iter().any(|(_, nodes)| nodes.contains(&seed)) {
                let is_joined = |node: &Node| labels[*node as usize] == labels[seed as usize];
                expected.push((seed, case.nodes().into_iter().filter(is_joined).collect()));
            }
        }
        let mut found: Vec<_> =
            search.components(seeds).unwrap().into_iter().map(|nodes| (nodes[0], nodes)).collect();
        found.iter_mut().for_each(|(_, nodes)| nodes.sort());
        assert_eq!(found, expected, "{:?}", case.graph);
    }
}

#[test]
fn a_long_chain_that_is_entered_against_its_edges_is_one_component() {
    let chain = unweighted(|&n: &u32| n.checked_sub(1)).with_space(0..200_000);
    let components = Search::new(chain).components(0..200_000).unwrap();
    assert!(components.iter().map(Vec::len).eq([200_000]));
}

#[test]
fn components_skip_infinite_edges_and_refuse_bad_graphs() {
    let graph = TestGraph::<f64>::parse("S>A inf, B>G NaN");
    assert_eq!(Search::new(&graph).components(vec![S, A]), Ok(vec![vec![S], vec![A]]));
    let nan = Search::new(&graph).components(vec![B]);
    assert!(matches!(nan, Err(SearchError::BadWeight { from: B, to: G, .. })));
    let outside = Search::new(&graph).components(vec![99]);
    assert_eq!(outside, Err(SearchError::OutsideSpace { node: 99 }));

    let endless = unweighted(|&n: &u64| [n + 1]);
    let limited = Search::new(endless).max_nodes(50).components([0]);
    assert_eq!(limited, Err(SearchError::NodeLimit { limit: 50 }));
}
