//! Checks on what an engine has to take on trust. Each turns a kind of wrong answer into an error.

pub(crate) mod estimates;
pub(crate) mod mirror;
pub(crate) mod negative;
pub(crate) mod numbers;
