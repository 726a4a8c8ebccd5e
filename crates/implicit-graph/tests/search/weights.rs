//! The weight types.

use std::cmp::Ordering;

use implicit_graph::prelude::*;
use implicit_graph::{Number, Weight};
use num_bigint::BigInt;

use crate::engines::*;
use crate::test_graph::*;

#[test]
fn every_integer_type_sums_without_wrapping() {
    macro_rules! check {
        ($($int:ty),*) => {$(
            assert_eq!(<$int>::MAX.checked_sum(&Weight::zero()), Some(<$int>::MAX));
            assert_eq!(<$int>::MAX.checked_sum(&1), None);
            assert_eq!((7 as $int).as_small_integer(), Some(7));
        )*};
    }
    check!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    assert_eq!([(-1_i8).as_small_integer(), (1_u64 << 32).as_small_integer()], [None; 2]);
}

#[test]
fn floats_are_small_only_at_zero_and_one() {
    assert_eq!(
        [0.0_f32, 1.0, 0.5, 2.0].map(|weight| weight.as_small_integer()),
        [Some(0), Some(1), None, None]
    );
}

#[test]
fn tuples_compare_from_the_left_and_check_every_part() {
    let edges = [(S, G, (2, 0.0)), (S, A, (1, 9.0)), (A, G, (0, 0.5)), (S, G, (0, f32::INFINITY))];
    let graph = TestGraph::<(u8, f32)>::new(26, edges);
    for engine in Engine::all().filter(|engine| ![BFS, ZERO_ONE, BUCKETS].contains(engine)) {
        assert_eq!(engine.cost(&graph, &[S], &[G]), Ok(Some((1, 9.5))));
        let nan = TestGraph::<(u8, f32)>::new(26, [(S, G, (1, f32::NAN))]);
        assert!(matches!(engine.cost(&nan, &[S], &[G]), Err(SearchError::BadWeight { .. })));
    }
    assert_eq!((0_u8, 255_u8).checked_sum(&(1, 1)), None);
}

#[test]
fn big_integers_are_weights() {
    let huge = BigInt::from(10).pow(40);
    let edges = [(S, A, Number(huge.clone())), (A, G, Number(1 - &huge)), (S, G, Number(2.into()))];
    let cost = Search::new(TestGraph::new(26, edges))
        .solver(Solver::BellmanFord)
        .cost([S], |&node| node == G);
    assert_eq!(cost, Ok(Some(Number(1.into()))));
    assert_eq!(
        [0, 1, 2].map(|n| Number(BigInt::from(n)).as_small_integer()),
        [Some(0), Some(1), None]
    );
}

/// The sign of `a + b√2`, from squares.
fn sign(a: i128, b: i128) -> Ordering {
    (a * a.abs() + 2 * b * b.abs()).cmp(&0)
}

#[test]
fn octile_lengths_order_exactly_even_at_the_closest_calls() {
    // The convergents p/q of √2 are where p straight steps come closest to q diagonal ones.
    let (mut p, mut q) = (1_u32, 1_u32);
    while let (Some(straight), Some(diagonal)) = (Octile::new(p, 0), Octile::new(0, q)) {
        assert_eq!(straight.cmp(&diagonal), sign(p.into(), -i128::from(q)));
        (p, q) = (p + 2 * q, p + q);
    }
    assert_eq!(p, 1_855_077_841);

    let roll = dice(1);
    for _ in 0..2000 {
        let [a, b, c, d] = [(); 4].map(|()| roll(380_000_000));
        let (x, y) = (Octile::new(a, b).unwrap(), Octile::new(c, d).unwrap());
        assert_eq!(x.cmp(&y), sign(i128::from(a) - i128::from(c), i128::from(b) - i128::from(d)));
        let sum = x.checked_sum(&y).unwrap();
        assert_eq!((sum.straight(), sum.diagonal()), (a + c, b + d));
    }
}

#[test]
fn octile_lengths_overflow_at_their_stated_limit() {
    let longest = Octile::new(1_855_077_840, 0).unwrap();
    assert_eq!(
        (longest.checked_sum(&Octile::STRAIGHT), Octile::new(u32::MAX, u32::MAX)),
        (None, None)
    );
    assert_eq!(Pos::ORIGIN.octile(Pos::new(u32::MAX, 5)), longest);
    assert!((Octile::new(3, 2).unwrap().to_f64() - 5.828_427_124_746).abs() < 1e-11);
}

#[test]
fn a_later_part_that_overflows_is_never_passed_over() {
    // The way through A is the cheapest, by its first part.
    let graph =
        TestGraph::<(u8, f32)>::new(26, [(S, A, (1, 3e38)), (A, G, (1, 3e38)), (S, G, (50, 0.0))]);
    for graph in [graph.clone(), graph.ordered("SAG")] {
        for engine in Engine::all().filter(|engine| ![BFS, ZERO_ONE, BUCKETS].contains(engine)) {
            assert!(
                matches!(engine.cost(&graph, &[S], &[G]), Err(SearchError::Overflow { .. })),
                "{engine:?}"
            );
        }
    }
    assert!(Number::<u8>::overflow_is_dearest());
}
