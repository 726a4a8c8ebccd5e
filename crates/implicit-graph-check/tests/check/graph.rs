//! The graphs that the tests share. Each type of graph compiles the check and every solver anew,
//! which is most of what these tests cost, so a new test should use one of these.

use std::cell::Cell;
use std::fmt::Debug;
use std::str::FromStr;

use implicit_graph::Weight;
use implicit_graph::prelude::*;
use implicit_graph_check::Reference;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};

pub(crate) const IS_G: fn(&char) -> bool = |&node| node == 'G';

pub(crate) type Edges<W> = Vec<(char, char, W)>;

/// A graph that makes no promise. With no space and no order, it needs fewer engines.
pub(crate) struct Plain<W>(pub(crate) Edges<W>);

impl<W: Weight> ImplicitGraph for Plain<W> {
    type Node = char;
    type Weight = W;

    fn neighbors(&self, &node: &char, mut emit: impl FnMut(char, W)) {
        for (from, to, weight) in &self.0 {
            if *from == node {
                emit(*to, weight.clone());
            }
        }
    }
}

/// All that `S` reaches along `edges`.
pub(crate) fn plain<W: Weight + Debug>(edges: Edges<W>) -> Reference<Plain<W>> {
    Reference::new(Plain(edges), ['S']).unwrap()
}

/// The node that is `n` places after `S`.
pub(crate) fn nth(n: u8) -> char {
    char::from(b'S' + n)
}

/// The inverse of [`nth`].
pub(crate) fn place(node: char) -> u8 {
    node as u8 - b'S'
}

/// A row of equal edges, from `S` to `nth(length)`.
pub(crate) fn chain<W: Weight + Debug>(length: u8, weight: W) -> Reference<Plain<W>> {
    plain((0..length).map(|n| (nth(n), nth(n + 1), weight.clone())).collect())
}

/// A graph each of whose promises can be broken.
#[derive(Clone)]
pub(crate) struct Letters<W> {
    pub(crate) edges: Edges<W>,
    pub(crate) incoming: Edges<W>,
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

/// Each number below `last` leads `step` further round the space, at a cost of `weight`.
pub(crate) struct Line {
    pub(crate) step: u64,
    pub(crate) last: u64,
    pub(crate) weight: u32,
    pub(crate) space: u64,
    /// So many calls of `neighbors` give no edge.
    pub(crate) silent_calls: Cell<u32>,
}

/// A line whose space is too large for arrays.
pub(crate) fn line(step: u64, last: u64, weight: u32) -> Line {
    Line { step, last, weight, space: 1 << 40, silent_calls: 0.into() }
}

impl ImplicitGraph for Line {
    type Node = u64;
    type Weight = u32;

    fn neighbors(&self, &n: &u64, mut emit: impl FnMut(u64, u32)) {
        let is_silent = self.silent_calls.replace(self.silent_calls.get().saturating_sub(1)) > 0;
        if n < self.last && !is_silent {
            emit((n + self.step) % self.space, self.weight);
        }
    }

    fn space(&self) -> impl Space<u64> {
        0..self.space
    }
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
    pub(crate) fn from_edges(edges: Edges<W>) -> Self {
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
        let (mut numbers, mut count) = ([usize::MAX; 128], 1);
        for &letter in self.numbering.as_bytes() {
            if letter == b' ' { count += 1 } else { numbers[usize::from(letter)] = count - 1 }
        }
        by_key(0..count, move |&node: &char| numbers[node as usize])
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
