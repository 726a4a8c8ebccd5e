//! A branch of Yen's algorithm, and the graph as that branch sees it.

use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::model::{ImplicitGraph, Route, Space, Weight};

/// The routes that begin with a prefix, and whose next move is not banned.
pub(crate) struct Branch<N, W> {
    /// `None` shares nothing, not even the start.
    pub(super) prefix: Option<Prefix<N, W>>,
    pub(super) bans: Bans<N, W>,
}

/// The first `steps` steps of a route that has been given, and their cost.
pub(super) struct Prefix<N, W> {
    pub(super) trunk: Rc<Trunk<N, W>>,
    pub(super) steps: usize,
    pub(super) cost: W,
}

/// A route that has been given. All its branches share one table of its nodes' places.
pub(super) struct Trunk<N, W> {
    route: Route<N, W>,
    places: HashMap<N, usize>,
}

impl<N: Clone + Eq + Hash, W> Trunk<N, W> {
    pub(super) fn new(route: Route<N, W>) -> Self {
        Self { places: route.nodes.iter().cloned().zip(0..).collect(), route }
    }
}

/// What a branch's routes may not do next.
#[derive_where(Default)]
pub(super) struct Bans<N, W> {
    /// For each target, the weights of the banned edges to it, in order, each with its number in
    /// this table. One that is here twice bans two equal edges. A start is here with no weights.
    targets: HashMap<N, Vec<(W, usize)>>,
    steps: usize,
    pub(super) must_go_on: bool,
}

impl<N: Clone + Eq + Hash, W: Weight> Bans<N, W> {
    pub(super) fn ban_start(&mut self, start: &N) {
        self.targets.insert(start.clone(), Vec::new());
    }

    pub(super) fn ban_step(&mut self, to: &N, weight: &W) {
        let weights = self.targets.entry(to.clone()).or_default();
        let place = weights.partition_point(|(known, _)| known <= weight);
        weights.insert(place, (weight.clone(), self.steps));
        self.steps += 1;
    }

    /// Uses up one ban on this edge, if any is left. `used` counts them at the first of their kind.
    fn use_up(&self, to: &N, weight: &W, used: &mut [usize]) -> bool {
        let Some(weights) = self.targets.get(to) else { return false };
        let alike = &weights[weights.partition_point(|(known, _)| known < weight)..];
        let Some(&(_, first)) = alike.first() else { return false };
        let is_banned = alike.get(used[first]).is_some_and(|(known, _)| known == weight);
        used[first] += usize::from(is_banned);
        is_banned
    }
}

impl<N: Clone + Eq + Hash, W: Weight> Branch<N, W> {
    /// The last node of the prefix, where a search of this branch starts.
    pub(crate) fn fork(&self) -> Option<&N> {
        self.prefix.as_ref().map(|prefix| &prefix.trunk.route.nodes[prefix.steps])
    }

    /// For a branch with no fork.
    pub(crate) fn may_start_at(&self, node: &N) -> bool {
        !self.bans.targets.contains_key(node)
    }

    pub(crate) fn may_end_at(&self, node: &N) -> bool {
        !self.bans.must_go_on || self.fork() != Some(node)
    }

    /// Puts the prefix before a route that begins at the fork.
    pub(super) fn whole_route(&self, mut rest: Route<N, W>) -> Route<N, W> {
        if let Some(Prefix { trunk, steps, .. }) = &self.prefix {
            rest.nodes.splice(..0, trunk.route.nodes[..*steps].iter().cloned());
            rest.weights.splice(..0, trunk.route.weights[..*steps].iter().cloned());
        }
        rest
    }
}

/// The graph as one branch sees it: it starts at the fork, never returns to the prefix, and lacks
/// the banned steps. It declares no order, since the DP would go through all of one for each branch.
pub(crate) struct BranchGraph<'a, G: ImplicitGraph> {
    pub(crate) graph: &'a G,
    pub(crate) branch: &'a Branch<G::Node, G::Weight>,
}

impl<G: ImplicitGraph> ImplicitGraph for BranchGraph<'_, G> {
    type Node = G::Node;
    type Weight = G::Weight;

    fn neighbors(&self, node: &G::Node, mut emit: impl FnMut(G::Node, G::Weight)) {
        let Branch { prefix, bans } = self.branch;
        let is_on_prefix = |node: &G::Node| {
            prefix.as_ref().is_some_and(|prefix| {
                prefix.trunk.places.get(node).is_some_and(|&place| place <= prefix.steps)
            })
        };
        let mut used = (self.branch.fork() == Some(node)).then(|| vec![0; bans.steps]);
        self.graph.neighbors(node, |to, weight| {
            let is_banned = used.as_mut().is_some_and(|used| bans.use_up(&to, &weight, used));
            if !is_banned && !is_on_prefix(&to) {
                emit(to, weight);
            }
        });
    }

    fn space(&self) -> impl Space<G::Node> {
        self.graph.space()
    }

    fn start_cost(&self, node: &G::Node) -> G::Weight {
        let prefix = self.branch.prefix.as_ref();
        prefix.map_or_else(|| self.graph.start_cost(node), |prefix| prefix.cost.clone())
    }
}
