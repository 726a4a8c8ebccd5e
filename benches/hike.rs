//! Times the longest simple route through a contracted maze, beside a recursive search whose
//! visited set is a bit mask.

use std::hint::black_box;
use std::time::{Duration, Instant};

use implicit_graph::from_fn;
use implicit_graph::prelude::*;

/// Each junction's corridors, as their far ends and lengths.
type Junctions = Vec<Vec<(usize, u32)>>;

/// A lattice of junctions with corridors of uneven length, from a start that hangs on one corner
/// to a goal that hangs on the opposite one. The other two corners are mere bends.
fn maze(shape: Shape) -> Junctions {
    let bends = [Pos::new(0, shape.cols - 1), Pos::new(shape.rows - 1, 0)];
    let places: Vec<Pos> = shape.by_rows().filter(|pos| !bends.contains(pos)).collect();
    let mut junctions = vec![Vec::new(); places.len() + 2];
    let mut join = |a: usize, b: usize| {
        let length = 40 + (a * 7919 + b * 104_729) as u32 % 400;
        junctions[a].push((b, length));
        junctions[b].push((a, length));
    };
    for ((a, one), (b, other)) in itertools::iproduct!((1..).zip(&places), (1..).zip(&places)) {
        let is_beside = |bend: &Pos| one.manhattan(*bend) == 1 && other.manhattan(*bend) == 1;
        if a < b && (one.manhattan(*other) == 1 || bends.iter().any(is_beside)) {
            join(a, b);
        }
    }
    join(0, 1);
    join(places.len(), places.len() + 1);
    junctions
}

fn by_hand(junctions: &Junctions, at: usize, visited: u64, cost: u32, best: &mut u32) {
    if at == junctions.len() - 1 {
        *best = cost.max(*best);
        return;
    }
    for &(next, length) in &junctions[at] {
        if visited & 1 << next == 0 {
            by_hand(junctions, next, visited | 1 << next, cost + length, best);
        }
    }
}

fn by_search(junctions: &Junctions) -> u32 {
    let graph = from_fn(|&at: &usize| junctions[at].iter().copied());
    let route = Search::new(graph).longest_simple_route([0], |&at| at == junctions.len() - 1);
    route.unwrap().unwrap().cost()
}

fn main() {
    println!("| Junctions | Bit mask | `longest_simple_route` | Speed |\n|--:|--:|--:|--:|");
    for shape in [Shape::new(5, 5), Shape::new(6, 6)] {
        let junctions = maze(shape);
        let (mut theirs, mut ours) = (Duration::MAX, Duration::MAX);
        for _ in 0..5 {
            let (clock, mut expected) = (Instant::now(), 0);
            by_hand(black_box(&junctions), 0, 1, 0, &mut expected);
            theirs = theirs.min(clock.elapsed());
            let clock = Instant::now();
            assert_eq!(by_search(black_box(&junctions)), expected);
            ours = ours.min(clock.elapsed());
        }
        let speed = theirs.div_duration_f64(ours);
        println!("| {} | {theirs:.1?} | {ours:.1?} | {speed:.2}× |", junctions.len());
    }
}
