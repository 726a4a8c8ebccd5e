//! Checks on what an engine has to take on trust. Each turns a kind of wrong answer into an error.

mod estimates;
pub(crate) mod mirror;
mod negative;
mod numbers;

pub(crate) use {estimates::*, negative::*, numbers::*};
