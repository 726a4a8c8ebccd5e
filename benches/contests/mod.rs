//! The benchmarks' work. A contest is some inputs, with several solvers that must agree on each.
//!
//! Our solvers are driven through the public API and set up anew for each run, as the peers are.
//! Adapters are written as a user writes them, with no `#[inline]`.
//! The `pathfinding` crate gets one-word nodes where they fit, and successors that do not allocate.
//! petgraph gets a compressed sparse row graph that is built beforehand, outside the timing.

pub(crate) mod arrows;
mod asking;
mod by_hand;
pub(crate) mod dags;
pub(crate) mod edge_lists;
pub(crate) mod factory;
pub(crate) mod knight;
pub(crate) mod mazes;
pub(crate) mod others;
mod peers;
pub(crate) mod questions;
pub(crate) mod reading;
pub(crate) mod scenarios;
pub(crate) mod short;
pub(crate) mod sliding;
pub(crate) mod spaces;
pub(crate) mod states;
pub(crate) mod weighted;

use std::hint::black_box;

use implicit_graph::grid::Shape;

pub(crate) const GENERIC: &str = "ours";
pub(crate) const ADAPTER: &str = "adapter";
pub(crate) const ADAPTER_ROUTE: &str = "adapter, route";
pub(crate) const ADAPTER_DISTANCES: &str = "adapter, distances";
pub(crate) const IN_BULK: &str = "in bulk";
pub(crate) const IN_BULK_ROUTE: &str = "in bulk, route";
pub(crate) const IN_BULK_DISTANCES: &str = "in bulk, distances";
pub(crate) const GENERAL_BETWEEN: &str = "adapter, known goal";
pub(crate) const HASHED: &str = "adapter, hashed";
pub(crate) const RULE: &str = "rule";
pub(crate) const CLOSURE: &str = "closure";
pub(crate) const RULE_BETWEEN: &str = "rule, known goal";
pub(crate) const RULE_DIJKSTRA: &str = "rule, Dijkstra";
pub(crate) const BY_HAND_ALL: &str = "hand-written, distances";
pub(crate) const RULE_ROUTE: &str = "rule, route";
pub(crate) const RULE_DISTANCES: &str = "rule, distances";
pub(crate) const BY_HAND_ROUTE: &str = "hand-written, route";
pub(crate) const KERNEL_WITH_LAYOUT: &str = "kernel";
pub(crate) const BY_HAND: &str = "hand-written";
pub(crate) const PATHFINDING: &str = "pathfinding";
pub(crate) const PETGRAPH: &str = "petgraph";
pub(crate) const SERDE_JSON: &str = "serde_json";

const SEED: u64 = 7;

/// A repeatable stream of numbers below a bound.
fn dice() -> impl FnMut(u32) -> u32 {
    let mut state = SEED;
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % bound
    }
}

/// A least cost, or a count that stands for a larger result.
type Answer = Option<u32>;

pub(crate) struct Contender {
    pub(crate) name: &'static str,
    /// How many inputs one run solves.
    pub(crate) inputs: u32,
    run: Box<dyn FnMut()>,
}

impl Contender {
    /// Solves each input once, and panics at a wrong answer.
    pub(crate) fn run(&mut self) {
        (self.run)();
    }
}

pub(crate) struct Contest<T: 'static> {
    /// Each with its answer. They are leaked, so that each contender can hold them. A benchmark is
    /// a short process.
    inputs: &'static [(T, Answer)],
    contenders: Vec<Contender>,
}

impl<T> Contest<T> {
    /// `expected` must not come from the library's solvers.
    fn new(input: T, expected: impl FnOnce(&T) -> Answer) -> Self {
        let answer = expected(&input);
        Self { inputs: vec![(input, answer)].leak(), contenders: Vec::new() }
    }

    /// A contest on the first seeded grids that have an answer. A small grid is one of several that
    /// take turns, or the branch predictor would learn it by heart.
    fn on_grids(
        side: u32,
        make: impl Fn(Shape, u64) -> T,
        expected: impl Fn(&T) -> Answer,
    ) -> Self {
        let inputs = (SEED..).map(|seed| make(Shape::new(side, side), seed)).filter_map(|input| {
            let answer = expected(&input)?;
            Some((input, Some(answer)))
        });
        let count = (200_000 / (side * side)).clamp(1, 256) as usize;
        Self { inputs: inputs.take(count).collect::<Vec<_>>().leak(), contenders: Vec::new() }
    }

    fn with(self, name: &'static str, solve: impl Fn(&'static T) -> Answer + 'static) -> Self {
        self.with_prepared(name, |_| (), move |input, ()| solve(input))
    }

    /// A contender whose inputs are first converted, outside the timing.
    fn with_prepared<P: 'static>(
        mut self,
        name: &'static str,
        prepare: impl Fn(&T) -> P + 'static,
        solve: impl Fn(&'static T, &P) -> Answer + 'static,
    ) -> Self {
        let (inputs, mut prepared) = (self.inputs, Vec::new());
        let run = move || {
            prepared.extend(inputs[prepared.len()..].iter().map(|(input, _)| prepare(input)));
            for ((input, expected), prepared) in inputs.iter().zip(&prepared) {
                assert_eq!(solve(black_box(input), black_box(prepared)), *expected, "{name}");
            }
        };
        self.contenders.push(Contender { name, inputs: inputs.len() as u32, run: Box::new(run) });
        self
    }
}
