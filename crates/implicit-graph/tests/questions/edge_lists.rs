//! `EdgeList`, a closure's incoming edges, and `source_of`.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::test_graph::*;
use crate::twins::{Case, cases};

#[test]
fn an_edge_list_has_the_costs_that_brute_force_finds() {
    let dags = cases(-5..=5, |weight| weight).map(Case::without_cycles);
    for mut case in cases(0..=5, |weight| weight).chain(dags).step_by(3) {
        case.graph.start_costs.clear();
        let edges = || case.graph.edges().map(|(from, to, &weight)| (from, to, weight));
        let list = EdgeList::directed(edges()).with_nodes(case.nodes());
        let (start, goal) = (case.starts[0], case.goals[0]);
        let least = case.costs(&[start], &[goal]).min();
        let route = Search::new(&list).route_between(start, goal).unwrap();
        route.iter().for_each(|route| walk(&case.graph, &[start], &[goal], route));
        assert_eq!(route.map(|route| route.cost()), least);
        assert_eq!(Search::new(&list).into_distances_to([goal]).unwrap().cost(&start), least);
        let reversed = list.reversed();
        assert_eq!(Search::new(&reversed).cost_between(goal, start), Ok(least));
        assert_eq!(Search::new(&reversed).into_distances_to([start]).unwrap().cost(&goal), least);

        let either_way =
            edges().flat_map(|(a, b, weight)| [(a, b, weight.abs()), (b, a, weight.abs())]);
        let twin = Case { graph: TestGraph::new(8, either_way), starts: vec![], goals: vec![] };
        let list = EdgeList::undirected(edges().map(|(a, b, weight)| (a, b, weight.abs())))
            .with_nodes(case.nodes());
        let route = Search::new(list).bidirectional([start], [goal]).unwrap();
        assert_eq!(
            route.map(|route| route.cost()),
            Search::new(&twin.graph).cost_between(start, goal).unwrap()
        );
    }
}

#[test]
fn an_unknown_name_is_an_error_that_shows_it() {
    let friends =
        EdgeList::undirected_unweighted([("ann", "bo"), ("bo", "bo")]).with_nodes(["cy", "ann"]);
    let mut search = Search::new(&friends);
    assert_eq!(friends.nodes(), ["ann", "bo", "cy"]);
    assert_eq!(
        (search.cost_between("bo", "ann"), search.cost_between("cy", "ann")),
        (Ok(Some(1)), Ok(None))
    );
    for error in [
        search.cost_between("ann", "bob").err(),
        search.distances(["bob"]).err(),
        search.bidirectional(["ann"], ["bob"]).err(),
        search.fold("bob", |_, _| ()).err(),
    ] {
        assert_eq!(error, Some(SearchError::OutsideSpace { node: "bob" }));
        assert!(error.unwrap().to_string().contains("\"bob\""));
    }
    let mut loops = 0;
    friends.neighbors(&"bo", |to, _| loops += u32::from(to == "bo"));
    assert_eq!(loops, 1);
}

thread_local!(static HASHES: Cell<u32> = const { Cell::new(0) });

#[derive(Clone, Debug, PartialEq, Eq)]
struct Counted(u32);

impl Hash for Counted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        HASHES.set(HASHES.get() + 1);
        self.0.hash(hasher);
    }
}

#[test]
fn a_search_hashes_names_for_nodes_and_not_for_edges() {
    const NODES: u32 = 100;
    let pairs = (0..NODES).array_combinations();
    let list = EdgeList::directed(
        pairs.map(|[a, b]| (Counted(a), Counted(b), (b - a).min(2) * NODES - a)),
    );
    let (first, last) = (|| Counted(0), || Counted(NODES - 1));
    HASHES.set(0);
    assert!(Search::new(&list).route_between(first(), last()).is_ok());
    assert!(Search::new(&list).into_distances_to([last()]).is_ok());
    assert!(Search::new(&list).longest_route([first()], |_| true).is_ok());
    assert!(Search::new(&list).fold(first(), |_, _| ()).is_ok());
    assert!(HASHES.get() < NODES * NODES / 2, "{}", HASHES.get());
}

#[test]
fn a_closure_with_incoming_edges_is_reversible() {
    let keypad = unweighted(|&n: &u32| [n + 1, n * 2]);
    let undo =
        unweighted(|&n: &u32| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)));
    let field = Search::new(keypad.with_incoming(undo)).into_distances_to([13]).unwrap();
    assert_eq!(field.route(&3).unwrap().unwrap().nodes(), [3, 6, 12, 13]);
    let forgetful = keypad.with_incoming(unweighted(|&n: &u32| n.checked_sub(1)));
    assert!(matches!(
        Search::new(forgetful).into_distances_to([13]),
        Err(SearchError::UnmatchedEdge { .. })
    ));
}

#[test]
fn a_nodes_source_is_where_its_route_begins_or_in_a_flow_field_ends() {
    for case in cases(0..=5, |weight| weight) {
        let map = Search::new(&case.graph).into_distances(case.starts.clone()).unwrap();
        let field = Search::new(&case.graph).into_distances_to(case.goals.clone()).unwrap();
        for node in case.nodes() {
            let (source, goal) = (map.source_of(&node), field.source_of(&node));
            assert_eq!(
                source.and_then(|start| case.costs(&[start], &[node]).min()),
                case.costs(&case.starts, &[node]).min()
            );
            assert_eq!(source, map.route(&node).unwrap().map(|route| route.nodes()[0]));
            assert_eq!(goal, field.route(&node).unwrap().map(|route| *route.goal()));
        }
    }
    for (seed, (least, span)) in (0..).zip([(1, 1), (0, 2), (1, 9), (0, 9)]) {
        let roll = dice(seed);
        let raster =
            Grid::from_fn(Shape::new(20, 37), |_| (roll(9) > 0).then(|| least + roll(span)));
        let wells = [(); 5].map(|()| Pos::new(roll(20), roll(37)));
        let map =
            Search::new(raster.graph(Dir8::ALL, |_, &to, _| to)).into_distances(wells).unwrap();
        for pos in raster.shape().by_rows() {
            assert_eq!(map.source_of(&pos), map.route(&pos).unwrap().map(|route| route.nodes()[0]));
        }
    }
}
