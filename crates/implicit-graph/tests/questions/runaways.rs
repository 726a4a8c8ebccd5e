//! Searches that could take all memory, or never end.

use allocation_counter::measure;
use implicit_graph::prelude::*;

use crate::test_graph::dice;

#[test]
fn every_question_about_an_endless_graph_stops_at_the_memory_limit() {
    const LIMIT: usize = 200_000;
    let plane = Symmetric(unweighted(|&(x, y): &(i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    }));
    let tree = unweighted(|&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)]);
    let (search, start, never) =
        (|| Search::new(&plane).max_memory(LIMIT), [(0, 0)], |_: &(i32, i32)| false);
    let questions: [&dyn Fn() -> Option<SearchError<_, _>>; 11] = [
        &|| search().cost(start, never).err(),
        &|| search().route(start, never).err(),
        &|| search().solver(Solver::BellmanFord).cost(start, never).err(),
        &|| search().astar(start, never, |_| 0).err(),
        &|| search().bidirectional(start, [(1 << 20, 0)]).err(),
        &|| search().distances(start).err(),
        &|| search().nearest(start).find_map(Result::err),
        &|| search().reachable(start).err(),
        &|| search().components(start).err(),
        &|| search().count_all_routes::<u64>(start, never).err(),
        &|| Search::new(&tree).max_memory(LIMIT).astar_longest(start, never, |_| 9).err(),
    ];
    for (nth, question) in questions.iter().enumerate() {
        let peak = measure(|| {
            assert_eq!(question(), Some(SearchError::MemoryLimit { limit: LIMIT }), "{nth}")
        })
        .bytes_max;
        // A list that doubles holds its old items and its new room at once.
        assert!(peak < 4 * LIMIT as u64, "{nth}: {peak}");
    }
    let error = questions[0]().unwrap();
    assert!(error.is_limit() && error.to_string().contains("`max_memory`"));
}

#[test]
fn a_loose_bound_costs_a_few_times_the_dp() {
    // In each of 30 rounds, take some pay now, or wait a step for twice as much.
    let rounds = from_emit(|&(left, waits): &(u32, bool), emit| match (left, waits) {
        (0, _) => {}
        (_, true) => emit((left - 1, false), 2_u64 << left),
        (_, false) => {
            emit((left - 1, false), 1 << left);
            emit((left, true), 0);
        }
    });
    let mut search = Search::new(rounds).max_nodes(100);
    let best = search.astar_longest([(30, false)], |state| state.0 == 0, |_| 1 << 40).unwrap();
    assert_eq!(best.unwrap().cost(), (1..=30).map(|left| 2 << left).sum::<u64>());
    assert!(search.stats().expanded < 10 * 61);

    let (roll, end) = (dice(1), Pos::new(59, 59));
    let coins = Grid::from_fn(Shape::new(60, 60), |_| 1 + roll(9));
    let mut search = Search::new(coins.graph([Dir::Right, Dir::Down], |_, &to, _| Some(to)));
    let most = search.longest_route([Pos::ORIGIN], |&pos| pos == end).unwrap().unwrap().cost();
    for bound in [9 * 120, u32::MAX] {
        let best = search.astar_longest([Pos::ORIGIN], |&pos| pos == end, |_| bound).unwrap();
        assert_eq!(best.unwrap().cost(), most);
        assert!(search.stats().expanded < 10 * 60 * 60, "{:?}", search.stats());
    }
}

#[test]
fn idastar_finds_out_that_a_goal_is_walled_off() {
    let end = Pos::new(6, 6);
    let room = Grid::from_fn(Shape::new(7, 7), |pos| pos.manhattan(end) == 1);
    let mut search = Search::new(room.walk(|_, &is_wall| !is_wall)).max_nodes(100_000);
    assert_eq!(
        search.idastar([Pos::ORIGIN], |&pos| pos == end, |pos| pos.manhattan(end)),
        Ok(None)
    );
}
