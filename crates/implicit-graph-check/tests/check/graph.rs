//! A graph on letters, each of whose promises can be broken.

use std::cell::Cell;
use std::fmt::Debug;
use std::str::FromStr;

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use implicit_graph_check::Reference;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

pub(crate) const IS_G: fn(&char) -> bool = |&node| node == 'G';

#[derive(Clone)]
pub(crate) struct Letters<W> {
    pub(crate) edges: Vec<(char, char, W)>,
    pub(crate) incoming: Vec<(char, char, W)>,
    /// Which letters share each number.
    pub(crate) numbering: &'static str,
    pub(crate) order: Option<&'static str>,
    pub(crate) start_cost: Option<(char, W)>,
    /// After this many calls, `neighbors` gives the last edge's weight to all.
    pub(crate) steady_calls: Cell<usize>,
}

/// Reads `S>A 2, A>G 3`.
pub(crate) fn letters<W: FromStr<Err: Debug> + Clone>(text: &str) -> Letters<W> {
    let edge = |edge: &str| {
        (edge[..1].parse().unwrap(), edge[2..3].parse().unwrap(), edge[4..].parse().unwrap())
    };
    Letters::from_edges(text.split(", ").map(edge).collect())
}

pub(crate) fn letter(among: &'static [u8]) -> impl Strategy<Value = char> {
    proptest::sample::select(among).prop_map(char::from)
}

/// Each type of graph compiles every solver anew, so the numbered lines share this one.
pub(crate) fn line(step: u32, last: u32) -> impl ImplicitGraph<Node = u32, Weight = u32> {
    from_fn(move |&n: &u32| (n < last).then_some((n + step, step)))
}

pub(crate) fn seeded(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

impl<W: Clone> Letters<W> {
    pub(crate) fn from_edges(edges: Vec<(char, char, W)>) -> Self {
        let (numbering, steady_calls) = ("S A B C G", usize::MAX.into());
        Self {
            incoming: edges.clone(),
            edges,
            numbering,
            order: None,
            start_cost: None,
            steady_calls,
        }
    }
}

impl<W: Weight + Debug> Letters<W> {
    pub(crate) fn reference(self) -> Reference<Self> {
        Reference::new(self, vec!['S']).unwrap()
    }
}

impl<W: Weight> ImplicitGraph for Letters<W> {
    type Node = char;
    type Weight = W;

    fn neighbors(&self, &node: &char, mut emit: impl FnMut(char, W)) {
        let is_steady = self.steady_calls.replace(self.steady_calls.get().saturating_sub(1)) > 0;
        for (_, to, weight) in self.edges.iter().filter(|edge| edge.0 == node) {
            emit(*to, if is_steady { weight } else { &self.edges[self.edges.len() - 1].2 }.clone());
        }
    }

    fn space(&self) -> impl Space<char> {
        let groups = || self.numbering.split(' ');
        by_key(0..groups().count(), move |&node: &char| {
            groups().position(|group| group.contains(node)).unwrap_or(99)
        })
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = char>> {
        self.order.map(str::chars)
    }

    fn start_cost(&self, &node: &char) -> W {
        self.start_cost.clone().filter(|start| start.0 == node).map_or(W::zero(), |start| start.1)
    }
}

impl<W: Weight> Reversible for Letters<W> {
    fn incoming(&self, &node: &char, mut emit: impl FnMut(char, W)) {
        self.incoming
            .iter()
            .filter(|edge| edge.1 == node)
            .for_each(|edge| emit(edge.0, edge.2.clone()));
    }
}
