//! Nodes and weights that have only the promised traits: not `Copy`, `Ord`, `Debug` or `Default`.

use implicit_graph::Weight;
use implicit_graph::prelude::*;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Step(Box<u8>);

#[derive(Clone, PartialEq, PartialOrd)]
struct Toll(Box<u8>);

impl Weight for Toll {
    fn zero() -> Self {
        Self(Box::new(0))
    }

    fn checked_sum(&self, other: &Self) -> Option<Self> {
        self.0.checked_add(*other.0).map(|sum| Self(sum.into()))
    }
}

struct Ladder;

impl ImplicitGraph for Ladder {
    type Node = Step;
    type Weight = Toll;

    fn neighbors(&self, Step(step): &Step, mut emit: impl FnMut(Step, Toll)) {
        (**step < 3).then(|| emit(Step((**step + 1).into()), Toll(2.into())));
    }
}

impl Reversible for Ladder {
    fn incoming(&self, Step(step): &Step, mut emit: impl FnMut(Step, Toll)) {
        (**step > 0).then(|| emit(Step((**step - 1).into()), Toll(2.into())));
    }
}

#[test]
fn every_question_takes_minimal_types() {
    let (start, top) = (|| [Step(0.into())], Step(3.into()));
    let (is_top, estimate) = (|step: &Step| *step == top, |_: &Step| Toll::zero());
    let mut boxed = Box::new(Ladder);
    let mut search = Search::new(&mut boxed);
    let routes = [
        search.route(start(), is_top),
        search.astar(start(), is_top, estimate),
        search.idastar(start(), is_top, estimate),
        search.bidirectional(start(), [top.clone()]),
        search.longest_route(start(), is_top),
        search.routes_by_cost(start(), is_top).next().transpose(),
        search.best_routes(start(), is_top).map(|best| best?.routes().next()),
        search.distances(start()).and_then(|all| all.route(&top)),
        search.route_between(Step(0.into()), top.clone()),
        search.astar_longest(start(), is_top, |_| Toll(9.into())),
        search.astar_closest(start(), is_top, estimate).map(|near| Some(near?.route)),
        Search::new(Ladder).into_distances_to([top.clone()]).and_then(|to| to.route(&start()[0])),
    ];
    assert!(
        routes
            .into_iter()
            .all(|route| route.is_ok_and(|route| route.is_some_and(|r| *r.cost().0 == 6)))
    );
    assert!(search.cost(start(), is_top) == Ok(Some(Toll(6.into()))));
    assert!(search.count_all_routes(start(), is_top) == Ok(1_u8));
    assert_eq!(search.nearest(start()).count(), 4);
}

#[test]
fn a_search_is_send_and_sync_when_its_graph_is() {
    fn assert_shareable(_: &(impl Send + Sync)) {}
    let mut search = Search::new(Ladder);
    assert_shareable(&search.nearest([]));
    assert_shareable(&search.distances([]));
    assert_shareable(&Search::new(Ladder).into_distances([]));
    assert_shareable(&Search::new(Ladder).into_distances_to([]));
    assert_shareable(&search);
    assert_shareable(&search.into_memory());
}

#[test]
fn the_prelude_shadows_nothing() {
    let first: &u32 = &1;
    assert_eq!(((0..10).len(), [1, 2].len(), first.checked_add(1)), (10, 2, Some(2)));
}
