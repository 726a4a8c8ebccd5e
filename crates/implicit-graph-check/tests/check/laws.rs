//! Weight types that keep the law they state, and ones that break it.

use std::fmt::Debug;

use implicit_graph::prelude::*;
use implicit_graph::{Bottleneck, Probability, SumLaw, Weight};
use implicit_graph_check::{Finding, Reference, Verdict};
use itertools::Itertools;
use proptest::prelude::*;

use crate::graph::*;
use crate::weights::{Custom, Km, peak, stating, steps};

fn weighed<W: Weight + Debug>(text: &str, weigh: impl Fn(u32) -> W) -> Reference<Plain<W>> {
    plain(letters(text).edges.into_iter().map(|(from, to, n)| (from, to, weigh(n))).collect())
}

const RIDGE: &str = "S>A 1, S>B 2, A>B 1, B>G 5";

#[test]
fn a_maximum_must_say_that_it_absorbs() {
    let silent = weighed(RIDGE, peak);
    let finding = silent.audit().unwrap_err();
    let Finding::SumLosesOrder { costs: [low, high], edge, sum } = &finding else {
        panic!("{finding}")
    };
    assert!(low < high && high <= edge && edge == sum);
    assert!(finding.to_string().contains("return `SumLaw::Absorbing`"));
    assert!(silent.compare(IS_G).agrees());

    stating(SumLaw::Absorbing, || {
        let stated = weighed(RIDGE, peak);
        assert!(stated.audit().is_ok() && stated.compare(IS_G).agrees());
    });
}

#[test]
fn a_maximum_is_found_in_the_last_part_of_a_tuple() {
    let silent = weighed(RIDGE, |n| (steps(1), peak(n)));
    assert!(matches!(silent.audit(), Err(Finding::SumLosesOrder { .. })));
    assert!(silent.compare(IS_G).agrees());
    stating(SumLaw::Absorbing, || {
        assert_eq!(weighed(RIDGE, |n| (1_u32, peak(n))).audit(), Ok(()));
    });
}

#[test]
fn a_tuple_that_begins_with_a_maximum_is_not_confirmed() {
    let cost = |height, count| (peak(height), steps(count));
    let silent = weighed(RIDGE, |n| cost(n, 1));
    let finding = Finding::SumReversesOrder {
        costs: [cost(1, 2), cost(2, 1)],
        edge: cost(5, 1),
        sums: [cost(5, 3), cost(5, 2)],
    };
    let report = silent.compare(IS_G);
    assert!(!report.agrees() && report.rows()[1].verdict == Verdict::Disagrees(finding.clone()));
    assert_eq!(silent.verify_cost(IS_G, Some(cost(5, 3))), Err(finding.clone()));
    assert_eq!(silent.audit(), Err(finding));

    stating(SumLaw::Absorbing, || {
        let stated = weighed(RIDGE, |n| cost(n, 1));
        let report = stated.compare(IS_G);
        assert!(
            report.rows()[1..].iter().all(|row| matches!(row.verdict, Verdict::DoesNotApply(_)))
        );
        assert_eq!(stated.verify_cost(IS_G, Some(cost(5, 3))), Err(Finding::Unordered));
    });

    let built_in = weighed(RIDGE, |n| (Bottleneck(n), 1_u32));
    assert!(!built_in.compare(IS_G).agrees());
    assert_eq!(built_in.verify_cost(IS_G, Some((Bottleneck(5), 3))), Err(Finding::Unordered));
}

#[test]
fn a_wrong_peak_or_chance_is_rejected() {
    let ridge = weighed(RIDGE, Bottleneck);
    assert_eq!(ridge.verify_route(IS_G, &['S', 'B', 'G']), Ok(Bottleneck(5)));
    assert!([4, 6].iter().all(|&peak| ridge.verify_cost(IS_G, Some(Bottleneck(peak))).is_err()));

    let tenths = weighed("S>A 7, A>G 7, S>G 4", |n| Probability::new(f64::from(n) / 10.0));
    let verify = |chance| tenths.verify_cost(IS_G, Some(Probability::new(chance)));
    assert_eq!(verify(0.49), Ok(()));
    assert!(matches!(verify(0.4), Err(Finding::CostTooHigh { .. })));
    assert!(matches!(verify(0.5), Err(Finding::CostTooLow { .. })));
}

#[test]
fn a_sum_that_depends_on_the_time_sees_only_costs_and_edges() {
    let toll = |t, n| t + t / 2 + 1 + n;
    let strict = weighed(RIDGE, |n| Custom::Edge(n, toll));
    assert!(strict.audit().is_ok() && strict.compare(IS_G).agrees());

    fn gate(n: u32) -> Custom {
        Custom::Edge(1, if n == 5 { |t, n| t.max(10) + n } else { u32::saturating_add })
    }
    let silent = weighed(RIDGE, gate);
    assert!(matches!(silent.audit(), Err(Finding::SumLosesOrder { sum: Custom::At(11), .. })));
    assert!(silent.compare(IS_G).agrees());

    stating(SumLaw::Sequential, || {
        let stated = weighed(RIDGE, gate);
        assert!(stated.audit().is_ok() && stated.compare(IS_G).agrees());
        let audit =
            |at_b| stated.audit_estimate(IS_G, |&at| steps(if at == 'B' { at_b } else { 0 }));
        assert_eq!(audit(10), Ok(()));
        assert!(matches!(audit(11), Err(Finding::EstimateOvershoots { node: 'B', .. })));
    });
}

#[test]
fn a_later_start_must_not_arrive_sooner() {
    let express =
        |n| if n == 5 { Custom::Edge(1, |t, n| n + if t < 2 { 20 } else { t }) } else { steps(1) };
    stating(SumLaw::Sequential, || {
        let reference = weighed(RIDGE, express);
        assert_eq!(Custom::sum_law(), SumLaw::Sequential);
        let sums = [Custom::At(21), Custom::At(3)];
        assert!(
            matches!(reference.audit(), Err(Finding::SumReversesOrder { sums: s, .. }) if s == sums)
        );
        assert!(!reference.compare(IS_G).agrees());
    });
}

#[test]
fn of_parallel_edges_the_one_with_the_least_sum_is_the_cheapest() {
    let edge = |n| if n == 1 { Custom::Edge(n, |t, n| t + 50 + n) } else { steps(n) };
    let reference = weighed("S>G 1, S>G 7, S>G 9", edge);
    assert_eq!(reference.verify_route(IS_G, &['S', 'G']), Ok(Custom::At(7)));
}

#[test]
fn the_estimate_of_a_wrapped_float_may_round() {
    let tenths = chain(10, Km::<true>(0.1));
    let audit = |step| {
        tenths.audit_estimate(|&at| at == nth(10), |&at| Km(f64::from(10 - place(at)) * step))
    };
    assert!(audit(0.1).is_ok() && audit(0.100_001).is_err());
}

fn edges<W: Debug>(weight: impl Strategy<Value = W>) -> impl Strategy<Value = Edges<W>> {
    prop::collection::vec((letter(b"SABCG"), letter(b"SABCG"), weight), 4..14)
}

/// The least cost of `to` over all routes that repeat no node.
fn brute_force<W: Weight>(edges: &Edges<W>, route: &str, cost: W, to: char) -> Option<W> {
    if route.ends_with(to) {
        return Some(cost);
    }
    let onward = edges.iter().filter(|edge| route.ends_with(edge.0) && !route.contains(edge.1));
    let costs = onward.filter_map(|(_, next, weight)| {
        brute_force(edges, &format!("{route}{next}"), cost.checked_sum(weight)?, to)
    });
    costs.reduce(|a, b| if b < a { b } else { a })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_tuple_with_a_maximum_agrees_just_when_its_costs_are_right(
        edges in edges((0..6_u32, 1..4_u32).prop_map(|(n, len)| (peak(n), steps(len)))),
    ) {
        let edges = edges.into_iter().sorted_by_key(|e| (e.0, e.1)).dedup_by(|a, b| (a.0, a.1) == (b.0, b.1)).collect_vec();
        let graph = Plain(edges.clone());
        let mut search = Search::new(&graph).solver(Solver::Dijkstra);
        let costs = search.distances(['S']).unwrap();
        let is_right = |to| costs.cost(&to) == brute_force(&edges, "S", Weight::zero(), to);
        let report = plain(edges.clone()).compare(IS_G);
        prop_assert_eq!(report.agrees(), "SABCG".chars().all(is_right), "{}", report);
    }

    #[test]
    fn the_librarys_own_weights_pass(edges in edges(0..=10_u32)) {
        fn passes<W: Weight + Debug>(edges: &Edges<u32>, weigh: impl Fn(u32) -> W) {
            let reference = plain(edges.iter().map(|&(from, to, n)| (from, to, weigh(n))).collect());
            let report = reference.compare(IS_G);
            assert!(report.agrees(), "{report}");
            assert_eq!(reference.audit(), Ok(()));
        }
        passes(&edges, Bottleneck);
        passes(&edges, |n| Bottleneck(f64::from(n) - 4.5));
        passes(&edges, |n| (n % 3, Bottleneck(n)));
        passes(&edges, |n| Probability::new(f64::from(n) / 10.0));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn rounding_breaks_no_law(edges in edges((0..8_u8, prop::sample::select(&[-17, 0, 0, 0, 7, 16][..]), 0..3_u32))) {
        fn passes<W: Weight + Debug>(edges: &Edges<(u8, i32, u32)>, weigh: impl Fn(f64, f64, u32) -> W) {
            let weighed = edges.iter().map(|&(from, to, (n, power, steps))| {
                (from, to, weigh(f64::from(n) * 0.1, 10_f64.powi(power), steps))
            });
            assert_eq!(plain(weighed.collect()).audit(), Ok(()));
        }
        passes(&edges, |x, scale, _| x * scale);
        passes(&edges, |x, scale, _| (x * scale) as f32);
        passes(&edges, |x, scale, _| Km::<true>(x * scale));
        passes(&edges, |x, _, _| Km::<false>(x));
        passes(&edges, |x, _, steps| (x, steps));
        passes(&edges, |x, _, steps| (Km::<false>(x), steps));
        passes(&edges, |x, _, steps| (steps, Km::<false>(x)));
    }
}
