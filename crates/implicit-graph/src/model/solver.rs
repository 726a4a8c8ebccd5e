//! The names of the algorithms.

use core::fmt;

/// The greatest weight that has a bucket. It bounds the time that setting up the ring can take.
pub(crate) const MAX_STEP: u32 = Solver::MAX_BUCKET_WEIGHT;

/// Which algorithm finds the least costs. Below, the search reaches `n` nodes and `m` edges.
///
/// A weight that a solver cannot take is a [`BadWeight`](crate::SearchError::BadWeight) error. The
/// four solvers with a queue stop at the nearest goal, and then
/// [look for a negative edge](crate::Search::assume_no_negative_edges) beyond it.
///
/// [Start costs](crate::ImplicitGraph::start_cost) that are not all equal must fit BFS, 0-1 BFS and
/// buckets as weights do.
///
/// ```
/// use implicit_graph::prelude::*;
///
/// let line = from_fn(|&n: &u8| (n < 9).then_some((n + 1, 1)));
/// for &solver in Solver::ALL {
///     assert_eq!(Search::new(&line).solver(solver).cost([0], |&n| n == 9), Ok(Some(9)));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// Follows the graph's [declared order](crate::ImplicitGraph::topological_order), if it has one.
    /// Otherwise it starts as 0-1 BFS, and moves on to buckets and then to a heap when it meets a
    /// weight that does not fit. If it finds a negative edge, it runs the DP, or Bellman-Ford where
    /// there is a cycle.
    ///
    /// On a [grid's graph](crate::grid::Grid::graph), or one that is read
    /// [in bulk](crate::grid::Shape::in_bulk), it first tries an engine that takes many cells at once,
    /// such as [`Exits`](Algorithm::Exits). Those give the same answers and errors sooner.
    #[default]
    Auto,
    /// Breadth-first search. Every weight must be 1. Takes O(n + m).
    Bfs,
    /// 0-1 BFS. Every weight must be 0 or 1. Takes O(n + m).
    ZeroOneBfs,
    /// A ring of buckets (Dial's algorithm). Every weight must be of an integer type, and from 0 to
    /// [`MAX_BUCKET_WEIGHT`](Self::MAX_BUCKET_WEIGHT); see
    /// [`Weight::as_small_integer`](crate::Weight::as_small_integer).
    /// Takes O(n + m), and skips empty buckets.
    Buckets,
    /// Dijkstra's algorithm on a binary heap. No weight may be negative. Takes O(m log m).
    Dijkstra,
    /// Dynamic programming in topological order. The reachable graph must be finite and have no
    /// cycle; weights may be negative. Takes O(n + m), plus the length of a declared order. A near
    /// goal still costs a whole pass, unless an order is declared and no weight can be negative.
    ///
    /// A wrong declared order is a [`BackwardEdge`](crate::SearchError::BackwardEdge) or a
    /// [`MissingFromOrder`](crate::SearchError::MissingFromOrder) error. With none declared, it
    /// lists the graph in O(n + m) memory to find one, or else a
    /// [`Cycle`](crate::SearchError::Cycle).
    TopologicalDp,
    /// Bellman-Ford. The reachable graph must be finite; weights may be negative. Takes O(nm) at
    /// worst, and O(n + m) memory. Any reachable cycle of negative cost is a
    /// [`NegativeCycle`](crate::SearchError::NegativeCycle) error. With floats, a cycle whose cost
    /// [ties](crate::Weight::ties_with) with zero is not one.
    BellmanFord,
}

impl Solver {
    /// Every solver.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Bfs,
        Self::ZeroOneBfs,
        Self::Buckets,
        Self::Dijkstra,
        Self::TopologicalDp,
        Self::BellmanFord,
    ];

    /// The greatest weight that [`Buckets`](Self::Buckets) takes.
    pub const MAX_BUCKET_WEIGHT: u32 = 4095;

    /// The name in kebab case, such as `zero-one-bfs`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::ZeroOneBfs => "zero-one-bfs",
            Self::Buckets => "buckets",
            Self::Dijkstra => "dijkstra",
            Self::TopologicalDp => "topological-dp",
            Self::BellmanFord => "bellman-ford",
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What answered a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// One of the solvers that can be chosen by name. It is never [`Solver::Auto`].
    Solver(Solver),
    /// [`Search::astar`](crate::Search::astar), or one of its kin such as `astar_longest`.
    AStar,
    /// [`Search::idastar`](crate::Search::idastar).
    IdaStar,
    /// [`Search::bidirectional`](crate::Search::bidirectional).
    Bidirectional,
    /// Breadth-first search of a grid, with no branch for a wall. It takes moves to the four or eight
    /// neighbouring cells that all weigh 1, and serves costs, routes and maps. Takes O(n) for the n
    /// cells in and beside the area that it reaches.
    Exits,
    /// 0-1 BFS on a grid, 64 cells at a time. It is as [`Exits`](Self::Exits), for weights of 0 or 1.
    Tiles,
    /// The topological DP on a [grid's graph](crate::grid::Grid::graph), a row or a column at a
    /// time. It takes moves that all lead down, or all up, right or left, and also pairs such as
    /// right and down. It needs integer weights from −32,767 to 32,766, and serves costs and
    /// routes, longest ones too. Takes O(n + m).
    Sweep,
    /// Relaxation on a grid, in windows of 16 rows and a row at a
    /// time. It takes moves to the four or eight neighbouring cells with positive integer or float
    /// weights, and serves the questions that call no predicate, such as `cost_between` and
    /// `distances`. Takes O(n log n) for the n cells in and beside the area that it reaches.
    Windows,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solver(solver) => solver.name(),
            Self::AStar => "a-star",
            Self::IdaStar => "ida-star",
            Self::Bidirectional => "bidirectional",
            Self::Exits => "exits",
            Self::Tiles => "tiles",
            Self::Sweep => "sweep",
            Self::Windows => "windows",
        })
    }
}
