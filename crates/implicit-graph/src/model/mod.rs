//! What a puzzle and an answer are made of. Nothing here searches.

mod bulk;
mod closures;
mod contracted;
mod edge_list;
mod erased;
mod error;
mod error_text;
mod graph;
mod job;
mod modular;
mod moves;
mod names;
mod route;
mod sealed;
mod solver;
mod space;
mod weight;
mod wrappers;

pub(crate) use bulk::*;
pub use closures::*;
pub use contracted::*;
pub use edge_list::*;
pub(crate) use erased::*;
pub use error::*;
pub use graph::*;
pub(crate) use job::*;
pub use modular::*;
pub(crate) use moves::*;
pub(crate) use names::*;
pub use route::*;
pub(crate) use sealed::*;
pub use solver::*;
pub use space::*;
pub use weight::*;
pub use wrappers::*;
