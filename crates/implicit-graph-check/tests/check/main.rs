//! Tests of the cross-check, most of them on graphs that are wrong on purpose.

mod audit;
mod compare;
mod graph;
mod growth;
mod laws;
mod race;
mod rounding;
mod verify;
mod weights;
