//! The benchmarks' work. A contest is one input, with several solvers that must agree on it.
//!
//! Our solvers are driven through the public API and set up anew for each run, as the peers are.
//! Adapters are written as a user writes them, with no `#[inline]`.
//! The `pathfinding` crate gets one-word nodes where they fit, and successors that do not allocate.
//! petgraph gets a compressed sparse row graph that is built beforehand, outside the timing.

pub(crate) mod arrows;
mod asking;
mod by_hand;
pub(crate) mod knight;
pub(crate) mod mazes;
mod peers;
pub(crate) mod reading;
pub(crate) mod scenarios;
pub(crate) mod short;
pub(crate) mod sliding;
pub(crate) mod weighted;

use std::hint::black_box;

pub(crate) const GENERIC: &str = "ours";
pub(crate) const ADAPTER: &str = "adapter";
pub(crate) const ADAPTER_ROUTE: &str = "adapter, route";
pub(crate) const ADAPTER_DISTANCES: &str = "adapter, distances";
pub(crate) const HASHED: &str = "adapter, hashed";
pub(crate) const RULE: &str = "rule";
pub(crate) const RULE_ROUTE: &str = "rule, route";
pub(crate) const RULE_DISTANCES: &str = "rule, distances";
pub(crate) const BY_HAND_ROUTE: &str = "hand-written, route";
pub(crate) const KERNEL_WITH_LAYOUT: &str = "kernel";
pub(crate) const BY_HAND: &str = "hand-written";
pub(crate) const PATHFINDING: &str = "pathfinding";
pub(crate) const PETGRAPH: &str = "petgraph";
pub(crate) const SERDE_JSON: &str = "serde_json";

const SEED: u64 = 7;

/// A least cost, or a count that stands for a larger result.
type Answer = Option<u32>;

pub(crate) struct Contender {
    pub(crate) name: &'static str,
    solve: Box<dyn FnMut() -> Answer>,
    expected: Answer,
}

impl Contender {
    /// Solves once, and panics at a wrong answer.
    pub(crate) fn run(&mut self) {
        assert_eq!(black_box((self.solve)()), self.expected, "{}", self.name);
    }
}

pub(crate) struct Contest<T: 'static> {
    /// Leaked, so that each contender can hold it. A benchmark is a short process.
    input: &'static T,
    expected: Answer,
    contenders: Vec<Contender>,
}

impl<T> Contest<T> {
    /// `expected` must not come from the library's solvers.
    fn new(input: T, expected: impl FnOnce(&T) -> Answer) -> Self {
        Self {
            expected: expected(&input),
            input: Box::leak(Box::new(input)),
            contenders: Vec::new(),
        }
    }

    fn with(self, name: &'static str, solve: impl Fn(&T) -> Answer + 'static) -> Self {
        self.with_prepared(name, |_| (), move |input, ()| solve(input))
    }

    /// A contender whose input is first converted, outside the timing.
    fn with_prepared<P: 'static>(
        mut self,
        name: &'static str,
        prepare: impl Fn(&T) -> P + 'static,
        solve: impl Fn(&T, &P) -> Answer + 'static,
    ) -> Self {
        let (input, mut prepared) = (self.input, None);
        let solve = move || {
            solve(black_box(input), black_box(prepared.get_or_insert_with(|| prepare(input))))
        };
        self.contenders.push(Contender { name, solve: Box::new(solve), expected: self.expected });
        self
    }
}
