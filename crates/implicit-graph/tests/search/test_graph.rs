//! One graph type for all tests: a list of edges, with or without a space and an order.

use std::fmt::Debug;
use std::str::FromStr;

use implicit_graph::Weight;
use implicit_graph::prelude::*;

pub(crate) use crate::dice::dice;

pub(crate) type Node = u32;
pub(crate) type Goal<'a> = &'a dyn Fn(&Node) -> bool;

pub(crate) const S: Node = node('S');
pub(crate) const G: Node = node('G');
pub(crate) const A: Node = node('A');
pub(crate) const B: Node = node('B');

pub(crate) const fn node(letter: char) -> Node {
    letter as Node - 'A' as Node
}

#[derive(Clone, Debug)]
pub(crate) struct TestGraph<W> {
    pub(crate) outgoing: Vec<Vec<(Node, W)>>,
    incoming: Vec<Vec<(Node, W)>>,
    /// `None` for no space at all.
    pub(crate) space: Option<Node>,
    pub(crate) order: Option<Vec<Node>>,
    pub(crate) start_costs: Vec<(Node, W)>,
}

impl<W: Clone> TestGraph<W> {
    pub(crate) fn new(len: Node, edges: impl IntoIterator<Item = (Node, Node, W)>) -> Self {
        let (mut outgoing, mut incoming) =
            (vec![Vec::new(); len as usize], vec![Vec::new(); len as usize]);
        for (from, to, weight) in edges {
            outgoing[from as usize].push((to, weight.clone()));
            incoming[to as usize].push((from, weight));
        }
        Self { outgoing, incoming, space: Some(len), order: None, start_costs: Vec::new() }
    }

    /// Reads `S>A 2, A>G 3`.
    pub(crate) fn parse(text: &str) -> Self
    where
        W: FromStr<Err: Debug>,
    {
        let edge = |edge: &str| {
            let letter = |place| node(edge.chars().nth(place).unwrap());
            (letter(0), letter(2), edge[4..].parse().unwrap())
        };
        Self::new(26, text.split(", ").filter(|edge| !edge.is_empty()).map(edge))
    }

    /// A grid whose nodes are numbered by rows. `weight` gives each move's cost, if it is allowed.
    pub(crate) fn grid(shape: Shape, weight: impl Fn(Pos, Dir8, Pos) -> Option<W>) -> Self {
        let number = |pos: Pos| pos.row * shape.cols + pos.col;
        let moves = shape.by_rows().flat_map(|pos| Dir8::ALL.map(|dir| (pos, dir)));
        let edges = moves.filter_map(|(pos, dir)| {
            let to = shape.step(pos, dir)?;
            Some((number(pos), number(to), weight(pos, dir, to)?))
        });
        Self::new(shape.rows * shape.cols, edges)
    }

    pub(crate) fn ordered(self, letters: &str) -> Self {
        Self { order: Some(letters.chars().map(node).collect()), ..self }
    }

    pub(crate) fn dense_and_hashed(&self) -> [Self; 2] {
        [self.clone(), Self { space: None, ..self.clone() }]
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (Node, Node, &W)> {
        (0..)
            .zip(&self.outgoing)
            .flat_map(|(from, edges)| edges.iter().map(move |(to, w)| (from, *to, w)))
    }
}

struct MaybeSpace(Option<Node>);

impl Space<Node> for MaybeSpace {
    fn node_count(&self) -> Option<usize> {
        self.0.map(|len| len as usize)
    }

    fn index_of(&self, node: &Node) -> Option<usize> {
        Some(*node as usize)
    }
}

impl<W: Weight> ImplicitGraph for TestGraph<W> {
    type Node = Node;
    type Weight = W;

    fn neighbors(&self, &node: &Node, mut emit: impl FnMut(Node, W)) {
        self.outgoing[node as usize].iter().for_each(|(to, weight)| emit(*to, weight.clone()));
    }

    fn space(&self) -> impl Space<Node> {
        MaybeSpace(self.space)
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Node>> {
        self.order.as_ref().map(|order| order.iter().copied())
    }

    fn start_cost(&self, node: &Node) -> W {
        self.start_costs
            .iter()
            .find(|(start, _)| start == node)
            .map_or(W::zero(), |(_, cost)| cost.clone())
    }
}

impl<W: Weight> Reversible for TestGraph<W> {
    fn incoming(&self, &node: &Node, mut emit: impl FnMut(Node, W)) {
        self.incoming[node as usize].iter().for_each(|(from, weight)| emit(*from, weight.clone()));
    }
}

/// Panics unless `route` runs from a start to a goal along real edges, and costs what it says.
pub(crate) fn walk<W: Weight + Debug>(
    graph: &TestGraph<W>,
    starts: &[Node],
    goals: &[Node],
    route: &Route<Node, W>,
) {
    assert!(starts.contains(&route.nodes()[0]) && goals.contains(route.goal()), "{route:?}");
    assert_eq!(route.steps().len() + 1, route.nodes().len());
    let mut cost = graph.start_cost(&route.nodes()[0]);
    for (&from, &to, weight) in route.steps() {
        assert!(graph.outgoing[from as usize].contains(&(to, weight.clone())), "{route:?}");
        cost = cost.checked_sum(weight).unwrap();
    }
    assert_eq!(cost, route.cost());
}
