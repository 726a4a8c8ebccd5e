//! What a search asks of an engine, and how the engine ends.

/// A node at which routes begin.
#[expect(unnameable_types, missing_debug_implementations)]
pub struct Start<N, W> {
    pub(crate) node: N,
    pub(crate) cost: W,
    /// How the store refers to it, once it has been opened.
    pub(crate) link: u32,
}

/// What a query needs to know at its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Task {
    /// The cost of the best goal.
    Cost,
    /// That, and the way there.
    Route,
    /// The cost of every settled node, and the way to it.
    Distances,
    /// A dearest route to a goal of a DAG, whatever the cost limit.
    Longest,
}

/// Why an engine stopped, where it met no error.
pub(crate) enum Ending<N, W> {
    /// This is the best goal, with its cost.
    Goal(N, W),
    /// No goal lies within the cost limit, and some node lies beyond it.
    BeyondLimit,
    /// Every node was settled, and none is a goal.
    Exhausted,
}

impl<N: Clone, W: Clone> Ending<N, W> {
    /// Takes a settled node into account, for an engine that does not meet the best goal first.
    #[inline(always)]
    pub(crate) fn consider(
        &mut self,
        node: &N,
        cost: &W,
        is_within_limit: bool,
        better: impl Fn(&W, &W) -> bool,
        is_goal: &mut (impl FnMut(&N, &W) -> bool + ?Sized),
    ) {
        if !is_within_limit {
            if let Self::Exhausted = self {
                *self = Self::BeyondLimit;
            }
        } else if is_goal(node, cost) && !matches!(self, Self::Goal(_, best) if !better(cost, best))
        {
            *self = Self::Goal(node.clone(), cost.clone());
        }
    }
}
