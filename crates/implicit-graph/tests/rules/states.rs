//! A rule with a state against the same graph written with `from_emit`.

use implicit_graph::prelude::*;
use itertools::Itertools;

use crate::dice::dice;

type Node = (Pos, (bool, u8));

/// The answer to every question, as text.
fn answers(
    graph: impl ImplicitGraph<Node = Node, Weight = u32>,
    shape: Shape,
    [start, end]: [Node; 2],
) -> Vec<String> {
    let is_goal: &dyn Fn(&Node) -> bool = &|node| node.0 == end.0;
    let zero = |_: &Node| 0;
    let text = |answer: &dyn std::fmt::Debug| format!("{answer:?}");
    let mut search = Search::new(graph).max_nodes(2000);
    let mut answers = vec![
        text(&search.cost([start], is_goal)),
        text(&search.stats()),
        text(&search.route_between(start, end)),
        text(&search.costs_between(&[start, end])),
        text(&search.distances([start]).map(|map| map.to_grid_by(shape, |node| node.0))),
        text(&search.nearest([start]).collect_vec()),
        text(&search.reachable([start]).map(|nodes| nodes.into_iter().sorted().collect_vec())),
        text(&search.components([start, end])),
        text(
            &search.best_routes([start], is_goal).map(|best| best.map(|best| best.count::<u64>())),
        ),
        text(&search.routes_by_cost([start], is_goal).take(3).collect_vec()),
        text(&search.contract([start], is_goal).map(|small| small.nodes().to_vec())),
        text(&search.astar([start], is_goal, zero)),
        text(&search.idastar([start], is_goal, zero)),
        text(&search.astar_closest([start], |_| false, |node| node.0.manhattan(end.0))),
        text(&search.astar_longest([start], is_goal, |_| 1 << 20)),
        text(&search.longest_route([start], is_goal)),
        text(&search.longest_simple_route([start], is_goal)),
        text(&search.count_all_routes::<u64>([start], is_goal)),
    ];
    for &solver in Solver::ALL {
        search.set_solver(solver);
        answers.push(text(&search.route([start], is_goal)));
    }
    answers
}

#[test]
fn every_question_has_the_answer_of_the_same_graph_as_a_closure() {
    let mut answered = 0;
    for seed in 0..60 {
        let roll = dice(seed);
        let shape = Shape::new(1 + roll(7), 1 + roll(7));
        let grid = Grid::from_fn(shape, |_| roll(50));
        // Up to twelve moves, which may repeat or stay put.
        let (step, least) = (|| roll(5) as i32 - 2, [-2, 0][roll(2) as usize]);
        let moves = (0..roll(13)).map(|_| Offset::new(step().max(least), step() / 2)).collect_vec();
        let (span, strays) = ([2, 9, 300][roll(3) as usize], roll(8) == 0);
        let rule = |&from: &u32, &to: &u32, (flag, count): (bool, u8), by: Offset| {
            let roll = dice(
                u64::from(from * 977 + to * 31 + u32::from(count) * 7 + u32::from(flag))
                    ^ (by.rows * 5 + by.cols) as u64,
            );
            roll(1);
            (roll(4) > 0)
                .then(|| ((roll(2) == 0, 1 + roll(3 + u32::from(strays)) as u8), roll(span)))
        };
        let states = ([false, true], 1..=3);
        let twin = from_emit(|&(pos, state): &Node, emit| {
            for (by, next) in moves.iter().filter_map(|&by| Some((by, grid.step(pos, by)?))) {
                rule(&grid[pos], &grid[next], state, by)
                    .into_iter()
                    .for_each(|(state, weight)| emit((next, state), weight));
            }
        });
        let graph = grid.graph_with_state(states.clone(), &moves, rule);
        let ends =
            [(); 2].map(|()| (Pos::new(roll(shape.rows), roll(shape.cols)), (roll(2) == 0, 1)));
        assert_eq!(
            answers(&graph, shape, ends),
            answers(twin.with_space((shape, states)), shape, ends),
            "seed {seed}"
        );

        let mut search = Search::new(graph.clone().with_start_cost(|&first| first));
        if let Ok(Some(route)) = search.route([ends[0]], |node| node.0 == ends[1].0) {
            let replay = |((pos, state), cost): (Node, u32), by: Offset| {
                let next = grid.step(pos, by).unwrap();
                let (state, weight) = rule(&grid[pos], &grid[next], state, by).unwrap();
                ((next, state), cost + weight)
            };
            let end = graph
                .moves_of(&route)
                .unwrap()
                .into_iter()
                .fold((ends[0], grid[ends[0].0]), replay);
            assert_eq!(end, (*route.goal(), route.cost()), "seed {seed}");
            answered += usize::from(route.steps().len() > 0);
        }
    }
    assert!(answered > 10, "{answered}");
}

#[test]
fn a_state_outside_the_space_is_an_error() {
    let grid = Grid::from_fn(Shape::new(1, 9), |_| ());
    let counter =
        grid.graph_with_state(0..3_u8, [Dir::Right], |_, _, steps, _| Some((steps + 1, 1)));
    let error = SearchError::OutsideSpace { node: (Pos::new(0, 3), 3) };
    assert_eq!(Search::new(&counter).reachable([(Pos::ORIGIN, 0)]), Err(error));
}

#[test]
fn a_short_query_on_a_huge_grid_applies_the_rule_to_few_cells() {
    let (grid, calls) = (
        Grid::from_vec(Shape::new(9000, 9000), [()].repeat(81_000_000)).unwrap(),
        std::cell::Cell::new(0),
    );
    let robot = grid.graph_with_state(Dir::ALL, Dir::ALL, |_, _, facing, dir| {
        calls.set(calls.get() + 1);
        Some((dir, if dir == facing { 1 } else { 3_u8 }))
    });
    let (mut search, start) = (Search::new(robot), (Pos::new(4000, 4000), Dir::Right));
    assert_eq!(search.cost([start], |&(pos, _)| pos == Pos::new(4002, 4002)), Ok(Some(6)));
    assert!(search.stats().dense && calls.get() < 400, "{calls:?}");
}
