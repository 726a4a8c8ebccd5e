//! Our side of a contest on a grid: one question, from the top left to the bottom right.

use implicit_graph::prelude::*;

use super::*;

pub(crate) trait OnGrid: ImplicitGraph<Node = Pos, Weight = u32> {}

impl<G: ImplicitGraph<Node = Pos, Weight = u32>> OnGrid for G {}

pub(super) fn cost(graph: impl OnGrid, shape: Shape) -> Answer {
    let goal = shape.bottom_right()?;
    Search::new(graph).cost([Pos::ORIGIN], |&pos| pos == goal).unwrap()
}

fn cost_between(graph: impl OnGrid, shape: Shape) -> Answer {
    Search::new(graph).cost_between(Pos::ORIGIN, shape.bottom_right()?).unwrap()
}

fn route(graph: impl OnGrid, shape: Shape) -> Answer {
    let route = Search::new(graph).route_between(Pos::ORIGIN, shape.bottom_right()?);
    route.unwrap().map(|route| route.cost())
}

fn distances(graph: impl OnGrid, shape: Shape) -> Answer {
    Search::new(graph).into_distances([Pos::ORIGIN]).unwrap().cost(&shape.bottom_right()?)
}

/// A trait impl whose space is its shape.
pub(super) trait Adapter: OnGrid + Clone {
    fn shape(&self) -> Shape;
}

/// The same impl, with `in_bulk` added to its space.
struct InBulk<G>(G);

impl<G: Adapter> ImplicitGraph for InBulk<G> {
    type Node = Pos;
    type Weight = u32;

    fn neighbors(&self, pos: &Pos, emit: impl FnMut(Pos, u32)) {
        self.0.neighbors(pos, emit);
    }

    fn space(&self) -> impl Space<Pos> {
        self.0.shape().in_bulk()
    }
}

impl<G: OnGrid> Contest<G> {
    pub(super) fn with_in_bulk(self, shape: Shape) -> Self
    where
        G: Adapter,
    {
        self.with_in_bulk_as(shape, |graph| InBulk(graph.clone()))
    }

    pub(super) fn with_in_bulk_as<B: OnGrid + 'static>(
        self,
        shape: Shape,
        in_bulk: fn(&G) -> B,
    ) -> Self {
        self.with(GENERAL_BETWEEN, move |graph| cost_between(graph, shape))
            .with_prepared(IN_BULK, in_bulk, move |_, graph| cost_between(graph, shape))
            .with_prepared(IN_BULK_ROUTE, in_bulk, move |_, graph| route(graph, shape))
            .with_prepared(IN_BULK_DISTANCES, in_bulk, move |_, graph| distances(graph, shape))
    }

    /// The input is an adapter.
    pub(super) fn with_adapter(self, shape: Shape) -> Self {
        self.with(ADAPTER, move |graph| cost(graph, shape))
            .with(ADAPTER_ROUTE, move |graph| route(graph, shape))
            .with(ADAPTER_DISTANCES, move |graph| distances(graph, shape))
    }
}

impl<T> Contest<T> {
    pub(super) fn with_rule<G: OnGrid + 'static>(
        self,
        shape: Shape,
        rule: fn(&'static T) -> G,
    ) -> Self {
        self.with(RULE, move |input| cost(rule(input), shape))
            .with(RULE_BETWEEN, move |input| cost_between(rule(input), shape))
            .with(RULE_ROUTE, move |input| route(rule(input), shape))
            .with(RULE_DISTANCES, move |input| distances(rule(input), shape))
    }

    /// The loops for a cost, for a route and for every cost.
    pub(super) fn with_loops(self, [cost, route, all]: [fn(&T) -> Answer; 3]) -> Self {
        self.with(BY_HAND, cost).with(BY_HAND_ROUTE, route).with(BY_HAND_ALL, all)
    }
}
