//! `from_moves` and `moves_of`.

use implicit_graph::from_moves;
use implicit_graph::prelude::*;

use crate::test_graph::Node;
use crate::twins::cases;

#[test]
fn replaying_the_moves_gives_the_route() {
    for case in cases(0..=5, |weight| weight) {
        // A move is an edge's place among its node's, so parallel edges are different moves.
        let edges = |node: Node| &case.graph.outgoing[node as usize];
        let graph = from_moves(|&node: &Node| {
            edges(node).iter().enumerate().map(|(nth, &(to, weight))| (nth, to, weight))
        });
        let route = Search::new(&graph).route_between(case.starts[0], case.goals[0]).unwrap();
        let Some(route) = route else { continue };
        let replay =
            |(node, cost): (Node, i32), nth: usize| (edges(node)[nth].0, cost + edges(node)[nth].1);
        let end = graph.moves_of(&route).unwrap().into_iter().fold((case.starts[0], 0), replay);
        assert_eq!(end, (case.goals[0], route.cost()));
    }
}

#[test]
fn a_route_of_another_graph_is_an_error() {
    let [small, large] = [2, 3].map(|side| Grid::from_fn(Shape::new(side, side), |_| ()));
    let (walk, dear) = (small.walk(|_, _| true), large.graph(Dir::ALL, |_, _, _| Some(2)));
    let route = |from, to| Search::new(&dear).route_between(from, to).unwrap().unwrap();
    let (from, to, node) = (Pos::ORIGIN, Pos::new(0, 1), Pos::new(2, 2));
    assert_eq!(
        walk.moves_of(&route(from, to)),
        Err(SearchError::NoSuchEdge { from, to, weight: 2 })
    );
    assert_eq!(walk.moves_of(&route(node, node)), Err(SearchError::OutsideSpace { node }));
}
