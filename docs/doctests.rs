//! Runs the code in the READMEs and the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("guide.md")]
#[doc = include_str!("maps.md")]
#[doc = include_str!("race.md")]
#[doc = include_str!("reading.md")]
#[doc = include_str!("recipes.md")]
#[doc = include_str!("../crates/implicit-graph/README.md")]
#[doc = include_str!("../crates/implicit-graph-check/README.md")]
#[doc = include_str!("../crates/implicit-graph-puzzles/README.md")]
struct Manual;
