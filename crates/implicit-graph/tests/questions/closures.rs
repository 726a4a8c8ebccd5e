//! Graphs from closures, and what `?` prints.

use implicit_graph::prelude::*;
use implicit_graph::{from_emit, unweighted};

#[test]
fn a_closure_with_plain_loops_needs_no_type_but_its_nodes() {
    let maze: Grid<char> = "S#...\n...#E".parse().unwrap();
    let walk = from_emit(|&pos: &Pos, emit| {
        for next in maze.adjacent(pos) {
            if maze[next] != '#' {
                emit(next, 2);
            }
        }
    });
    let at_end = |&pos: &Pos| maze[pos] == 'E';
    let mut hashed = Search::new(walk);
    let mut dense = Search::new(walk.with_space(maze.shape()));
    assert_eq!(hashed.cost([Pos::ORIGIN], at_end), Ok(Some(14)));
    assert_eq!(dense.cost([Pos::ORIGIN], at_end), Ok(Some(14)));
    assert_eq!((hashed.stats().dense, dense.stats().dense), (false, true));
}

#[test]
fn each_unweighted_move_costs_one() {
    let clock = unweighted(|&hour: &u8| [(hour + 5) % 12]);
    let mut dense = Search::new(clock.with_space(0..12));
    assert_eq!(dense.cost([0], |&hour| hour == 1), Ok(Some(5_u32)));
    assert!(dense.stats().dense);
    let outside = Search::new(clock.with_space(0..10)).cost([0], |&hour| hour == 1);
    assert_eq!(outside, Err(SearchError::OutsideSpace { node: 10 }));
}

#[test]
fn debug_gives_an_errors_fields_and_then_its_advice() {
    let overflow = SearchError::<char, u8>::Overflow { from: 'A', to: 'G' };
    assert_eq!(
        format!("{overflow:?}"),
        "Overflow { from: 'A', to: 'G' }: the cost overflows on the edge 'A' -> 'G'; it needs a \
         wider weight type"
    );
    let cancelled = SearchError::<char, u8>::Cancelled;
    assert_eq!(format!("{cancelled:?}"), "Cancelled: the search was cancelled");
}
