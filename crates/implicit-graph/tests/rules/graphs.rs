//! A grid with a rule is an ordinary graph: it has its edges both ways, a space and an order.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::case::{Case, offsets};
use crate::dice::dice;
use crate::tolls::{IsGoal, Tolls};

fn random_case(seed: u64) -> (Case<i64>, Vec<Offset>) {
    let roll = dice(seed);
    let step = || roll(7) as i32 - 3;
    let moves = (0..roll(5)).map(|_| Offset::new(step(), step())).collect_vec();
    let shape = Shape::new(roll(9), roll(9));
    (Case::new(shape, &moves, |_| (roll(5) > 0).then(|| i64::from(roll(9)))), moves)
}

#[test]
fn edges_are_those_of_the_rule_from_either_end() {
    for (case, _) in (0..300).map(random_case) {
        let (graph, shape) = (case.graph(), case.grid.shape());
        let (mut outgoing, mut incoming, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for pos in Shape::new(shape.rows + 1, shape.cols + 1).by_rows() {
            graph.neighbors(&pos, |to, weight| outgoing.push((pos, to, weight)));
            graph.incoming(&pos, |from, weight| incoming.push((from, pos, weight)));
            assert_eq!(graph.space().index_of(&pos), shape.index_of(&pos));
        }
        for from in shape.by_rows() {
            expected.extend(case.edges_from(from).map(|(to, weight)| (from, to, weight)));
        }
        assert_eq!(outgoing, expected);
        assert!(incoming.into_iter().sorted().eq(expected.into_iter().sorted()));
    }
}

#[test]
fn there_is_an_order_just_when_the_moves_all_gain_in_some_direction() {
    let slanted = offsets(&[(1, -2), (-1, 3), (2, -4)]);
    let slanted = (Case::new(Shape::new(7, 12), &slanted, |_| Some(1)), slanted);
    for (case, moves) in (0..2000).map(random_case).chain([slanted]) {
        let mut directions = (-7..=7).cartesian_product(-7..=7);
        let has_order =
            directions.any(|(a, b)| moves.iter().all(|by| a * by.rows + b * by.cols > 0));
        let (graph, shape) = (case.graph(), case.grid.shape());
        assert_eq!(graph.topological_order().is_some(), has_order, "{moves:?}");
        let Some(order) = graph.topological_order().map(Vec::from_iter) else { continue };
        assert!(order.iter().copied().sorted().eq(shape.by_rows()));
        for (place, &from) in order.iter().enumerate() {
            assert!(
                case.edges_from(from).all(|(to, _)| order[place + 1..].contains(&to)),
                "{moves:?}"
            );
        }
    }
}

#[test]
fn the_largest_offsets_just_leave_the_grid() {
    for (rows, cols) in [i32::MIN, 0, i32::MAX].into_iter().cartesian_product([i32::MIN, i32::MAX])
    {
        for other in Dir::ALL {
            let tolls = Tolls::even(Shape::new(9, 9), 2, &[Offset::new(rows, cols), other.into()]);
            let goal = tolls.grid.shape().ray(Pos::new(4, 4), other).last().unwrap();
            let mut search = tolls.search();
            assert_eq!(
                search.cost([Pos::new(4, 4)], &(|&pos: &Pos| pos == goal) as IsGoal),
                Ok(Some(8))
            );
            assert_eq!(search.bidirectional([Pos::new(4, 4)], [goal]).unwrap().unwrap().cost(), 8);
        }
    }
}

#[test]
fn the_other_questions_take_a_rule() {
    let tolls = Tolls::even(Shape::new(4, 4), 1, &[Dir::Right, Dir::Down]);
    let mut search = tolls.search();
    let (start, goal) = ([Pos::ORIGIN], Pos::new(3, 3));
    let is_goal: IsGoal = &|&pos| pos == goal;
    assert_eq!(search.astar_cost(start, is_goal, |pos| pos.manhattan(goal)), Ok(Some(6)));
    assert_eq!(search.longest_route(start, is_goal).unwrap().unwrap().cost(), 6);
    assert_eq!(search.nearest(start).last(), Some(Ok((goal, 6))));
    // Three of the six steps go down.
    assert_eq!(search.count_all_routes(start, is_goal), Ok(20));
    assert_eq!(search.best_routes(start, is_goal).unwrap().unwrap().count(), Ok(20));
    assert_eq!(search.routes_by_cost(start, is_goal).count(), 20);
}

#[test]
fn slanted_moves_cost_a_query_only_the_lines_that_it_reaches() {
    let tolls = Tolls::even(Shape::new(1000, 1000), 1, &[Offset::new(-1, 2), Offset::new(2, -1)]);
    // From the second, either move can be made once, and both orders meet at (998, 998).
    for (start, reached) in [(Pos::new(999, 999), 1), (Pos::new(997, 997), 4)] {
        // The DP reports each cell of the order that it passes, reached or not.
        let passed = std::cell::Cell::new(0);
        let mut search = tolls.search().on_progress(1, |_| {
            passed.set(passed.get() + 1);
            std::ops::ControlFlow::Continue(())
        });
        let usage = allocation_counter::measure(|| {
            assert_eq!(search.cost([start], &(|_: &Pos| false) as IsGoal), Ok(None))
        });
        assert_eq!(search.stats().expanded, reached);
        // The store takes five bytes a cell, and a sorted list of the cells would take eight more.
        assert!(passed.get() < 100 && usage.bytes_max < 5_100_000, "{passed:?}, {usage:?}");
    }
}

#[test]
fn a_diagonal_needs_both_cells_beside_it() {
    for seed in 0..40 {
        let roll = dice(seed);
        let shape = Shape::new(1 + roll(36), 1 + roll(36));
        // A 0 is a wall. The rule for 1 and 2 suits the tiles, with free edges or none.
        let (kinds, least) = ([2, 3, 9][roll(3) as usize], roll(2));
        let grid = Grid::from_fn(shape, |_| if roll(5) == 0 { 0 } else { 1 + roll(kinds - 1) });
        let moves = [&Dir8::ALL[..], &Dir8::ALL[3..6], &Dir8::DIAGONALS][roll(3) as usize];
        let weigh = |to: u32| (to != 0).then(|| to - 1 + least);
        let rule =
            grid.graph(moves, |_, &to, _| weigh(to)).without_corner_cutting(|&cell| cell == 0);
        let twin = from_emit(|&pos: &Pos, emit| {
            for next in moves.iter().filter_map(|&dir| grid.step(pos, dir)) {
                let beside = [Pos::new(pos.row, next.col), Pos::new(next.row, pos.col)];
                let is_clear = pos.manhattan(next) == 1 || beside.iter().all(|&pos| grid[pos] != 0);
                weigh(grid[next])
                    .filter(|_| is_clear)
                    .into_iter()
                    .for_each(|weight| emit(next, weight));
            }
        });
        let [start, goal] = [(); 2].map(|()| Pos::new(roll(shape.rows), roll(shape.cols)));
        let expected = Search::new(twin).into_distances([start]).unwrap().to_grid(shape);
        let mut search = Search::new(rule);
        assert_eq!(search.distances([start]).unwrap().to_grid(shape), expected, "seed {seed}");
        assert_eq!(search.cost([start], |&pos| pos == goal), Ok(expected[goal]), "seed {seed}");
        let route = search.route_between(start, goal).unwrap();
        assert_eq!(route.as_ref().map(Route::cost), expected[goal], "seed {seed}");
        if let Some(route) = route {
            let made = rule.moves_of(&route).unwrap().into_iter();
            assert_eq!(made.fold(start, |pos, dir| grid.step(pos, dir).unwrap()), goal);
        }
        let is_general =
            matches!(search.stats().algorithm, Some(implicit_graph::Algorithm::Solver(_)));
        assert!(least == 0 || !is_general, "seed {seed}");
        assert_eq!(
            Search::new(rule).into_distances_to([goal]).unwrap().cost(&start),
            expected[goal]
        );
    }
}

#[test]
fn a_rule_knows_whether_it_has_a_negative_edge() {
    let mut negative = 0;
    for seed in 0..200 {
        let ((mut case, moves), roll) = (random_case(seed), dice(!seed));
        let Some(last) = case.grid.shape().bottom_right().filter(|_| !moves.is_empty()) else {
            continue;
        };
        // This may belong to a move that leaves the grid, and is then no edge.
        let pos = Pos::new(roll(last.row + 1), roll(last.col + 1));
        case.grid[pos].weights[roll(moves.len() as u32) as usize] = Some(-1);
        let has_negative = case.edges_from(pos).any(|(_, weight)| weight < 0);
        assert_eq!(case.graph().has_no_negative_edges(), !has_negative, "seed {seed}");
        negative += usize::from(has_negative);
    }
    assert!((20..100).contains(&negative), "{negative}");

    let unsigned = Tolls::even(Shape::new(3, 3), 1, &Dir::ALL);
    assert!(unsigned.search().graph().has_no_negative_edges() && unsigned.calls.get() == 0);
}

#[test]
fn no_step_of_a_walk_on_some_cells_enters_or_leaves_another() {
    let maze: Grid<char> = ".#\n..".parse().unwrap();
    let (walk, mut edges) = (maze.walk_on(|&cell| cell != '#'), Vec::new());
    for from in maze.shape().by_rows() {
        walk.neighbors(&from, |to, weight| {
            edges.push([from.row, from.col, to.row, to.col, weight])
        });
    }
    assert_eq!(edges, [[0, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 0, 1, 1, 1], [1, 1, 1, 0, 1]]);
}
