//! Shortest paths for grid and state-space puzzles.
//!
//! Say what moves a state has by implementing [`ImplicitGraph`], or with a closure and
//! [`unweighted`], [`from_fn`] or [`from_emit`]. Then ask a [`Search`]: it picks the solver, and
//! returns a [`SearchError`] where a number would be wrong.
//!
//! ```
//! use implicit_graph::prelude::*;
//!
//! struct Maze(Grid<char>);
//!
//! impl ImplicitGraph for Maze {
//!     type Node = Pos;
//!     type Weight = u32;
//!
//!     fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, u32)) {
//!         for dir in Dir::ALL {
//!             if let Some(next) = self.0.step(pos, dir)
//!                 && self.0[next] != '#'
//!             {
//!                 emit(next, 1);
//!             }
//!         }
//!     }
//!
//!     // Optional: number the nodes, and the solvers use arrays where they would hash.
//!     fn space(&self) -> impl Space<Pos> {
//!         self.0.shape()
//!     }
//! }
//!
//! let maze = Maze("S#...\n...#G".parse()?);
//! let start = maze.0.find(&'S').ok_or("no start")?;
//! let route = Search::new(&maze).route([start], |&pos| maze.0[pos] == 'G')?.ok_or("no route")?;
//! assert_eq!(route.cost(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Search`] lists the questions that can be asked, [`Solver`] the algorithms, and [`grid`] holds
//! positions, directions, a reader and pictures.
//!
//! The crate is `no_std` with `alloc` when its default feature, `std`, is off.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod distance_grid;
mod engine;
mod frontier;
pub mod grid;
mod model;
mod run;
mod search;
mod store;

pub use model::closures::{
    FromEmit, FromFn, FromMoves, Unweighted, from_emit, from_fn, from_moves, unweighted,
};
pub use model::contracted::Contracted;
pub use model::error::{SearchError, WeightFault};
pub use model::graph::{ImplicitGraph, Reversible};
pub use model::modular::Modular;
pub use model::route::Route;
pub use model::solver::{Algorithm, Solver};
pub use model::space::{Space, Unnumbered, by_key};
pub use model::weight::{Bottleneck, Number, Octile, Probability, SumLaw, Weight, Widest};
pub use model::wrappers::{Symmetric, WithStartCosts};
pub use run::meter::Stats;
pub use search::Search;
pub use search::best_routes::BestRoutes;
pub use search::closest::{Approach, Closest};
pub use search::distance_map::DistanceMap;
pub use search::distances::Distances;
pub use search::flow_field::FlowField;
pub use search::memory::Memory;
pub use search::nearest::Nearest;
pub use search::options::Options;
pub use search::routes_by_cost::RoutesByCost;

/// What nearly every puzzle needs: `use implicit_graph::prelude::*;`.
pub mod prelude {
    pub use crate::grid::{Dir, Dir8, Grid, Offset, Picture, Pos, Shape};
    pub use crate::{
        ImplicitGraph, Memory, Octile, Reversible, Route, Search, SearchError, Solver, Space,
        Symmetric, by_key, from_emit, from_fn, unweighted,
    };
}
