//! A grid with a rule is an ordinary graph: it has its edges both ways, a space and an order.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::case::{Case, offsets};
use crate::dice::dice;

fn random_case(seed: u64) -> (Case<i32>, Vec<Offset>) {
    let roll = dice(seed);
    let step = || roll(7) as i32 - 3;
    let moves = (0..roll(5)).map(|_| Offset::new(step(), step())).collect_vec();
    let shape = Shape::new(roll(9), roll(9));
    (Case::new(shape, &moves, |_| (roll(5) > 0).then(|| roll(9) as i32)), moves)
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
    let grid = Grid::from_fn(Shape::new(9, 9), |_| ());
    for (rows, cols) in [i32::MIN, 0, i32::MAX].into_iter().cartesian_product([i32::MIN, i32::MAX])
    {
        for other in Dir::ALL {
            let graph = grid.graph([Offset::new(rows, cols), other.into()], |_, _, _| Some(2));
            let goal = grid.shape().ray(Pos::new(4, 4), other).last().unwrap();
            let mut search = Search::new(graph);
            assert_eq!(search.cost([Pos::new(4, 4)], |&pos| pos == goal), Ok(Some(8)));
            assert_eq!(search.bidirectional([Pos::new(4, 4)], [goal]).unwrap().unwrap().cost(), 8);
        }
    }
}

#[test]
fn the_other_questions_take_a_rule() {
    let grid = Grid::from_fn(Shape::new(4, 4), |_| ());
    let mut search = Search::new(grid.graph([Dir::Right, Dir::Down], |_, _, _| Some(1_u32)));
    let (start, goal) = ([Pos::ORIGIN], Pos::new(3, 3));
    let is_goal = |&pos: &Pos| pos == goal;
    assert_eq!(search.astar_cost(start, is_goal, |pos| pos.manhattan(goal)), Ok(Some(6)));
    assert_eq!(search.longest_route(start, is_goal).unwrap().unwrap().cost(), 6);
    assert_eq!(search.nearest(start).last(), Some(Ok((goal, 6))));
    // Three of the six steps go down.
    assert_eq!(search.count_all_routes(start, is_goal), Ok(20));
    assert_eq!(search.best_routes(start, is_goal).unwrap().unwrap().count(), Ok(20));
    assert_eq!(search.routes_by_cost(start, is_goal).count(), 20);
}
