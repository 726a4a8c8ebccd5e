//! Floats, whose last digits depend on the order in which they are added.

use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Reference};
use itertools::iproduct;
use proptest::prelude::*;

use crate::graph::*;

fn floats(text: &str) -> Reference<Plain<f64>> {
    plain(letters(text).edges)
}

#[test]
fn rounding_does_not_make_a_cycle_negative() {
    let reference = floats("S>A 0.2, A>B 0.5, B>A -0.5, B>G 1.0");
    assert_eq!(reference.verify_cost(IS_G, Some(1.7)), Ok(()));
    assert_eq!(reference.verify_route(IS_G, &['S', 'A', 'B', 'G']), Ok(1.7));
    assert!(reference.compare(IS_G).agrees());

    let reference = floats("S>A -0.1, A>B -0.2, B>S 0.3, S>G 0");
    assert_eq!(reference.verify_route(IS_G, &['S', 'G']), Ok(0.0));
    assert!(reference.verify_cost(IS_G, Some(1e-9)).is_err());
    let report = reference.compare(IS_G);
    assert!(report.agrees(), "{report}");
}

#[test]
fn a_slight_negative_cycle_is_still_one() {
    for edges in ["S>A -0.1, A>B -0.2, B>S 0.299999999", "S>G -1e12, S>A 1, A>A -0.001"] {
        let reference = floats(edges);
        assert_eq!(reference.verify_cost(IS_G, None), Err(Finding::NegativeCycle));
        assert!(reference.compare(IS_G).agrees());
    }
}

#[test]
fn a_route_may_be_added_up_from_either_end() {
    let text = "S>A 0.1, A>B 0.1, B>C 0.4, C>G 0.1, S>D 0.3, D>E 0.3, E>G 0.1";
    let chains = Letters::<f64> { numbering: "S A B C D E G", ..letters(text) };
    let reference = floats(text);
    for route in [&['S', 'A', 'B', 'C', 'G'][..], &['S', 'D', 'E', 'G']] {
        assert!(reference.verify_route(IS_G, route).is_ok());
    }
    let both_ways = Search::new(&chains).bidirectional(['S'], ['G']).unwrap().unwrap();
    assert!(reference.verify_route(IS_G, both_ways.nodes()).is_ok());
    assert_eq!(reference.verify_cost(IS_G, Some(both_ways.cost())), Ok(()));
    let mut report = reference.compare(IS_G);
    report.include("from the goal", || Some(0.1 + 0.4 + 0.1 + 0.1_f64));
    report.include("from the start", || Some(0.1 + 0.1 + 0.4 + 0.1));
    assert!(report.agrees(), "{report}");
    report.include("too low", || Some(0.699_999_999));
    assert!(!report.agrees());
}

#[test]
fn a_last_digit_is_not_rejected() {
    let empty_box = from_fn(|&[x, y, z]: &[i32; 3]| {
        let steps = iproduct!(-1..=1, -1..=1, -1..=1).filter(|&step| step != (0, 0, 0));
        steps
            .map(move |(a, b, c)| ([x + a, y + b, z + c], f64::from(a * a + b * b + c * c).sqrt()))
            .filter(|(to, _)| to.iter().all(|part| (0..6).contains(part)))
    });
    let is_goal = |at: &[i32; 3]| *at == [5, 3, 1];
    let left =
        |&[x, y, z]: &[i32; 3]| f64::from((x - 5).pow(2) + (y - 3).pow(2) + (z - 1).pow(2)).sqrt();
    let reference = Reference::new(&empty_box, [[0; 3]]).unwrap();
    let by_astar = Search::new(&empty_box).astar_cost([[0; 3]], is_goal, left).unwrap();
    let exact = 2.0 + 2.0 * 2_f64.sqrt() + 3_f64.sqrt();
    for cost in [by_astar, Some(exact.next_up()), Some(exact.next_down())] {
        assert_eq!(reference.verify_cost(is_goal, cost), Ok(()));
    }
    assert!(reference.verify_cost(is_goal, Some(6.5605)).is_err());
    assert_eq!([reference.audit(), reference.audit_estimate(is_goal, left)], [Ok(()), Ok(())]);
}

#[test]
fn incoming_edges_may_round() {
    let audit = |incoming| {
        let graph = Letters::<f64> { incoming: letters(incoming).edges, ..letters("S>G 0.3") };
        graph.reference().audit_incoming()
    };
    assert!(audit("S>G 0.30000000000000004").is_ok() && audit("S>G 0.3001").is_err());
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Each edge weighs the difference of two heights, so every cycle costs 0 but for rounding.
    #[test]
    fn level_cycles_leave_the_heights_as_costs(
        tenths in prop::collection::vec(-30..30_i16, 8),
        chords in prop::collection::vec((0..8_u8, 0..8_u8), 0..12),
    ) {
        let ends = (0..8).map(|at| (at, (at + 1) % 8)).chain(chords);
        let rise = |from: u8, to: u8| f32::from(tenths[usize::from(to)] - tenths[usize::from(from)]) / 10.0;
        let reference = plain(ends.map(|(from, to)| (nth(from), nth(to), rise(from, to))).collect());
        prop_assert_eq!(reference.verify_distances((0..8).map(|at| (nth(at), rise(0, at)))), Ok(()));
        prop_assert_eq!(reference.audit(), Ok(()));
        let report = reference.compare(|&at| at == nth(7));
        prop_assert!(report.agrees(), "{}", report);
    }
}
