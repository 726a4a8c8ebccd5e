//! What a puzzle and an answer are made of. Nothing here searches.

pub(crate) mod bulk;
pub(crate) mod closures;
pub(crate) mod contracted;
pub(crate) mod edge_list;
pub(crate) mod erased;
pub(crate) mod error;
mod error_text;
pub(crate) mod graph;
pub(crate) mod job;
pub(crate) mod modular;
pub(crate) mod moves;
pub(crate) mod names;
pub(crate) mod route;
pub(crate) mod sealed;
pub(crate) mod solver;
pub(crate) mod space;
pub(crate) mod weight;
pub(crate) mod wrappers;
