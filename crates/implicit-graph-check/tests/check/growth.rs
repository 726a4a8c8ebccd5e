//! Graphs on which quadratic work would not end, and the limit that `compare` sets.

use std::cell::Cell;

use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Reference, Row, Verdict};

use crate::graph::{Line, line};

/// A hub, 0, with an edge to and from each other node.
struct Star {
    size: u32,
    calls: Cell<u32>,
}

impl ImplicitGraph for Star {
    type Node = u32;
    type Weight = u32;

    fn neighbors(&self, &node: &u32, mut emit: impl FnMut(u32, u32)) {
        self.calls.update(|calls| calls + 1);
        if node == 0 { (1..self.size).for_each(|tip| emit(tip, tip)) } else { emit(0, node) }
    }
}

impl Reversible for Star {
    fn incoming(&self, node: &u32, emit: impl FnMut(u32, u32)) {
        self.neighbors(node, emit);
    }
}

#[test]
fn the_audit_of_incoming_edges_asks_once_for_each_node() {
    let star = Star { size: 1000, calls: Cell::new(0) };
    let reference = Reference::new(&star, 0..1).unwrap();
    star.calls.set(0);
    assert_eq!((reference.audit_incoming(), star.calls.get()), (Ok(()), 1000));
}

#[test]
fn steps_from_a_hub_and_starts_are_found_without_a_scan() {
    let size = 50_000;
    let star = Star { size, calls: Cell::new(0) };
    let reference = Reference::new(&star, 0..1).unwrap();
    assert_eq!([reference.audit(), reference.audit_incoming()], [Ok(()), Ok(())]);
    assert_eq!(reference.verify_route(|&node| node == 77, &[0, 77]), Ok(77));
    assert_eq!(
        reference.verify_route(|_| true, &[0, 0]),
        Err(Finding::MissingEdge { from: 0, to: 0 })
    );
    assert_eq!(
        reference.verify_route(|_| true, &(1..size).flat_map(|tip| [0, tip]).collect::<Vec<_>>()),
        Err(Finding::CostTooHigh { claimed: Some(2), actual: 0, route: vec![0] })
    );

    let reference = Reference::new(&star, 1..size).unwrap();
    assert_eq!(reference.verify_route(|&node| node == size - 1, &[size - 1]), Ok(0));
    assert_eq!(reference.verify_route(|_| true, &[0]), Err(Finding::NotAStart { node: 0 }));
}

/// The limit at which each solver gives up on an endless line, which hides its edges for `calls`.
fn limits(space: u64, calls: u32) -> Vec<usize> {
    let endless = Line { space, silent_calls: calls.into(), ..line(1, u64::MAX, 1) };
    let report = Reference::new(endless, [0]).unwrap().compare(|_| false);
    let limit = |row: &Row<u64, u32>| match row.verdict {
        Verdict::Disagrees(Finding::Search(SearchError::NodeLimit { limit })) => Some(limit),
        Verdict::Disagrees(Finding::CostTooLow { node: Some(1), .. }) => None,
        Verdict::Disagrees(Finding::Search(SearchError::Cycle { .. })) => None,
        _ => panic!("{report}"),
    };
    report.rows()[1..].iter().filter_map(limit).collect()
}

#[test]
fn a_graph_that_keeps_inventing_edges_ends_at_a_limit() {
    assert_eq!(limits(1 << 40, 1), vec![1; Solver::ALL.len()]);
}

/// A grid's own engines run only under such a limit.
#[test]
fn the_limit_lets_a_solver_visit_the_whole_space() {
    assert!(limits(8, 1).is_empty());
    assert!(limits(1000, 2).is_empty());
}
