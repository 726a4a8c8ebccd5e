//! A goal's predicate sees each cell at most once, whichever engines share the query.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use implicit_graph::Algorithm;
use implicit_graph::prelude::*;

use crate::case::{Case, offsets, turned};
use crate::dice::dice;
use crate::tolls::{IsGoal, Tolls};

#[test]
fn the_third_coin_is_the_same_under_every_solver() {
    let grid = Grid::from_fn(Shape::new(1, 64), |pos| if pos.col == 50 { 2_u32 } else { 1 });
    let tolls = Tolls::new(grid, &Dir::ALL);
    for solver in [Solver::Auto, Solver::Buckets, Solver::Dijkstra] {
        let coins = Cell::new(0);
        let is_third: IsGoal = &|pos| {
            coins.set(coins.get() + usize::from([3, 10, 60].contains(&pos.col)));
            coins.get() == 3
        };
        let mut search = tolls.search().solver(solver);
        assert_eq!(search.cost([Pos::ORIGIN], is_third), Ok(Some(61)), "{solver}");
    }
}

#[test]
fn no_cell_is_seen_twice_when_an_engine_gives_up() {
    let move_sets = [
        Dir::ALL.map(Offset::from).to_vec(),
        offsets(&[(0, 1), (1, 0)]),
        offsets(&[(0, 1), (1, 0), (1, -1)]),
    ];
    let mut handed_over = 0;
    for seed in 0..45 {
        let roll = dice(seed);
        let shape = Shape::new(10 + roll(30), 10 + roll(40));
        let moves = turned(&move_sets[roll(3) as usize], roll(4));
        // Where free edges are rare, the exits have shown many cells before the tiles take over.
        let free = [4, 1500][roll(2) as usize];
        let weight = |_| Some(if roll(2000) == 0 { 40_000 } else { i64::from(roll(free) > 0) });
        let case = Case::new(shape, &moves, weight);
        let start = Pos::new(roll(shape.rows), roll(shape.cols));
        let (costs, is_ordered) =
            (case.by_petgraph(&[start]), case.graph().topological_order().is_some());
        let goals: BTreeSet<_> = costs.keys().copied().filter(|_| roll(300) == 0).collect();
        let least = goals.iter().map(|goal| costs[goal]).min();

        let mut search = Search::new(case.graph());
        for question in ["cost", "route_observed", "best_routes"] {
            let (seen, mut observed) = (RefCell::new(Vec::new()), Vec::new());
            let is_goal: IsGoal = &|pos| {
                seen.borrow_mut().push(*pos);
                goals.contains(pos)
            };
            let cost = match question {
                "cost" => search.cost(vec![start], is_goal).unwrap(),
                "best_routes" => {
                    search.best_routes([start], is_goal).unwrap().map(|best| best.cost())
                }
                _ => search
                    .route_observed([start], is_goal, |&pos, _| observed.push(pos))
                    .unwrap()
                    .map(|route| {
                        let place = |pos| observed.iter().position(|seen| seen == pos).unwrap();
                        assert!(route.nodes().iter().map(place).is_sorted(), "seed {seed}");
                        route.cost()
                    }),
            };
            let seen = seen.take();
            assert_eq!(cost, least, "seed {seed}");
            assert_eq!(seen.iter().collect::<BTreeSet<_>>().len(), seen.len(), "seed {seed}");
            assert!(least.is_some() || seen.len() == costs.len(), "seed {seed}");
            assert!(is_ordered || seen.is_sorted_by_key(|pos| costs[pos]), "seed {seed}");
            let is_general = matches!(search.stats().algorithm, Some(Algorithm::Solver(_)));
            handed_over += usize::from(question == "cost" && is_general);
        }
    }
    assert!((9..36).contains(&handed_over), "{handed_over}");
}
