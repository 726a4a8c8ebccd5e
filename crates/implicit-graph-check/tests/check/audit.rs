//! Each finding of the audit, from a graph with that mistake.

use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Reference};

use crate::graph::*;

fn sound() -> Letters<i32> {
    letters("S>A 1, S>B 4, A>B 1, A>B 1, B>G 2, C>G 7")
}

#[test]
fn a_sound_graph_passes() {
    // The order is read only until it has given every reachable node.
    let reference = Letters { order: Some("CSSABSGZ"), ..sound() }.reference();
    assert_eq!([reference.audit(), reference.audit_incoming()], [Ok(()), Ok(())]);
    assert_eq!(chain(3, 1.0_f64).audit(), Ok(()));
}

#[test]
fn two_nodes_share_a_number() {
    let finding = Letters { numbering: "S AB G", ..sound() }.reference().audit().unwrap_err();
    assert_eq!(finding, SearchError::SharedNumber { first: 'A', second: 'B' }.into());
    assert!(finding.to_string().contains("'A' and 'B' the same number"));
}

#[test]
fn a_node_is_outside_its_space() {
    let outside = |node| Err(Finding::Search(SearchError::OutsideSpace { node }));
    assert_eq!(Letters { numbering: "S A G", ..sound() }.reference().audit(), outside('B'));
    assert_eq!(Letters { order: Some("ZSABG"), ..sound() }.reference().audit(), outside('Z'));

    struct OneTooMany;
    impl Space<char> for OneTooMany {
        fn node_count(&self) -> Option<usize> {
            Some(1)
        }
        fn index_of(&self, _: &char) -> Option<usize> {
            Some(1)
        }
    }
    let graph = from_fn(|_: &char| None::<(char, i32)>).with_space(OneTooMany);
    assert_eq!(Reference::new(graph, ['S']).unwrap().audit(), outside('S'));
}

#[test]
fn the_order_is_wrong() {
    let audit = |graph, order| Letters::<i32> { order: Some(order), ..graph }.reference().audit();
    assert_eq!(
        audit(sound(), "SBAG"),
        Err(SearchError::BackwardEdge { from: 'A', to: 'B' }.into())
    );
    assert_eq!(audit(sound(), "SAG"), Err(SearchError::MissingFromOrder { node: 'B' }.into()));
    assert_eq!(
        audit(letters("S>S 1"), "S"),
        Err(SearchError::BackwardEdge { from: 'S', to: 'S' }.into())
    );
}

#[test]
fn neighbors_differ_between_calls() {
    let audit = Letters { steady_calls: 5.into(), ..sound() }.reference().audit();
    assert_eq!(audit, Err(Finding::UnstableNeighbors { node: 'A' }));
}

#[test]
fn incoming_edges_do_not_mirror_outgoing_ones() {
    let audit = |incoming| {
        Letters { incoming: letters(incoming).edges, ..sound() }.reference().audit_incoming()
    };
    let unmirrored = |from, to, weight, outgoing, incoming| {
        Err(Finding::UnmirroredEdge { from, to, weight, outgoing, incoming })
    };
    assert_eq!(audit("S>A 1, S>B 4, A>B 1, B>G 2"), unmirrored('A', 'B', 1, 2, 1));
    assert_eq!(audit("S>A 2, S>B 4, A>B 1, A>B 1, B>G 2"), unmirrored('S', 'A', 1, 1, 0));
    assert_eq!(audit("S>A 1, S>B 4, A>B 1, A>B 1, B>G 2, C>S 3"), unmirrored('C', 'S', 3, 0, 1));
}

#[test]
fn an_estimate_is_too_high() {
    let audit =
        |at_a| sound().reference().audit_estimate(IS_G, |&node| if node == 'A' { at_a } else { 0 });
    assert_eq!(audit(3), Ok(()));
    assert_eq!(audit(4), Err(Finding::EstimateTooHigh { node: 'A', estimate: 4, actual: 3 }));
    assert_eq!(
        audit(4).unwrap_err().to_string(),
        "the estimate at 'A' is 4, but a goal is only 3 away"
    );
}

#[test]
fn an_estimate_may_round_but_not_be_nan() {
    let reference = letters::<f64>("S>A 1000, A>G 2000, S>B 1").reference();
    let audit = |at_s| {
        reference
            .audit_estimate(IS_G, |&node| if node == 'S' { at_s } else { f64::from(node == 'B') })
    };
    assert_eq!(audit(3_000.000_000_001), Ok(()));
    assert!(matches!(audit(3_000.000_001), Err(Finding::EstimateTooHigh { .. })));
    assert!(matches!(
        audit(f64::NAN),
        Err(Finding::Search(SearchError::BadEstimate { node: 'S', .. }))
    ));
}

#[test]
fn an_exact_estimate_needs_no_floats() {
    let reference = plain(vec![('S', 'G', (1_u8, 1_u8))]);
    let audit =
        |second| reference.audit_estimate(IS_G, |&at| if at == 'S' { (1, second) } else { (0, 0) });
    assert!(audit(1).is_ok() && audit(2).is_err());
}

#[test]
fn the_allowance_for_rounding_follows_the_type() {
    let tenths = chain(100, 0.1_f32);
    let audit = |step: f32| {
        tenths.audit_estimate(|&at| at == nth(100), |&at| f32::from(100 - place(at)) * step)
    };
    assert!(audit(0.1).is_ok() && audit(0.1001).is_err());
    let exact = plain(vec![('S', 'G', 1_000_000_000_000_000_u64)]);
    assert!(
        exact
            .audit_estimate(IS_G, |&node| if node == 'S' { 1_000_000_000_000_001 } else { 0 })
            .is_err()
    );
}

#[test]
fn a_bound_is_held_to_the_most_that_can_be_gained() {
    let is_goal = |&node: &char| matches!(node, 'B' | 'G');
    let too_low = |node, bound, actual| Err(Finding::BoundTooLow { node, bound, actual });
    // The best route passes the goal B, and the lap through C loses, so neither changes the most.
    for edges in ["S>A 1, S>B 4, A>B 5, B>G 2", "S>A 1, S>B 4, A>B 5, B>G 2, B>C 3, C>B -4"] {
        let reference = letters::<i32>(edges).reference();
        let exact = |&node: &char| {
            [('S', 8), ('A', 7), ('B', 2), ('C', -2), ('G', 0)]
                .iter()
                .find(|at| at.0 == node)
                .unwrap()
                .1
        };
        assert_eq!(reference.audit_bound(is_goal, exact), Ok(()));
        for (node, actual) in [('S', 8), ('B', 2), ('G', 0)] {
            let bound = |at: &char| exact(at) - i32::from(*at == node);
            assert_eq!(reference.audit_bound(is_goal, bound), too_low(node, actual - 1, actual));
        }
    }
    let pump = letters::<i32>("S>A 1, A>S 1, A>G 1").reference();
    assert_eq!(pump.audit_bound(is_goal, |_| 1000), Err(Finding::GainingCycle));
}
