//! Tests of the questions beyond one cheapest route, and of weights that are not plain sums.

#[path = "../search/dice.rs"]
mod dice;
#[path = "../search/engines.rs"]
#[allow(dead_code)]
mod engines;
#[path = "../search/test_graph.rs"]
#[allow(dead_code)]
mod test_graph;

mod best_score;
mod between;
mod budgets;
mod closest;
mod closures;
mod components;
mod contraction;
mod counts;
mod distance_maps;
mod edge_lists;
mod estimates;
mod folds;
mod inference;
mod laws;
mod longest;
mod moves;
mod negative_edges;
mod planes;
mod rounding;
mod rules;
mod runaways;
mod slips;
mod tables;
mod twins;
