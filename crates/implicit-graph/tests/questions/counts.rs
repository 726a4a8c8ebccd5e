//! `Modular`.

use implicit_graph::Modular;
use implicit_graph::prelude::*;

use crate::test_graph::*;
use crate::twins::{Case, cases};

#[test]
fn a_modular_count_is_the_remainder_of_the_true_one() {
    for case in cases(0..=1, |weight| weight).map(Case::without_cycles) {
        let is_goal: Goal<'_> = &|node| case.goals.contains(node);
        let count: Modular<3> =
            Search::new(&case.graph).count_all_routes(case.starts.clone(), is_goal).unwrap();
        assert_eq!(count.get() as usize, case.routes(&case.starts, &case.goals).len() % 3);
    }
}

#[test]
fn no_modulus_is_too_large_or_too_small() {
    let doubling = TestGraph::new(101, (0..200).map(|edge| (edge / 2, edge / 2 + 1, 1)));
    let is_goal: Goal<'_> = &|&node| node == 100;
    let best = Search::new(&doubling).best_routes(vec![0], is_goal).unwrap().unwrap();
    const LARGE: u64 = u64::MAX - 58;
    let count = best.count::<Modular<LARGE>>().unwrap();
    assert_eq!(u128::from(count.get()), (1 << 100) % u128::from(LARGE));
    assert_eq!(best.count::<Modular<1>>().unwrap().to_string(), "0");

    let minus_one = Modular::<LARGE>::new(LARGE - 1);
    assert_eq!(((minus_one + minus_one).get(), (minus_one * minus_one).get()), (LARGE - 2, 1));
}
