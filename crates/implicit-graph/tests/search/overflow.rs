//! The overflow rule on seeded random graphs, with narrow weights against brute force in wide ones.

use implicit_graph::prelude::*;

use crate::brute_force::*;
use crate::engines::*;
use crate::test_graph::*;

const LEN: Node = 7;

struct Problem {
    wide: TestGraph<i32>,
    narrow: TestGraph<u8>,
    is_dag: bool,
    starts: Vec<Node>,
    goals: Vec<Node>,
}

fn problem(seed: u64) -> Problem {
    let roll = dice(seed);
    let (is_dag, span) = (roll(2) == 0, [120, 200, 256][roll(3) as usize]);
    let edges: Vec<_> = (0..roll(16))
        .map(|_| (roll(LEN), roll(LEN), roll(span) as u8))
        .filter(|&(from, to, _)| !is_dag || from < to)
        .collect();
    let wide =
        TestGraph::new(LEN, edges.iter().map(|&(from, to, weight)| (from, to, weight.into())));
    let mut narrow = TestGraph::new(LEN, edges);
    narrow.space = (roll(2) == 0).then_some(LEN);
    narrow.order = (is_dag && roll(2) == 0).then(|| (0..LEN).collect());
    let starts = (0..=roll(2)).map(|_| roll(3)).collect();
    Problem { wide, narrow, is_dag, starts, goals: (0..=roll(2)).map(|_| 2 + roll(5)).collect() }
}

#[test]
fn every_engine_gives_a_cost_that_fits_and_an_error_for_one_that_does_not() {
    let mut too_dear = 0;
    for Problem { wide, narrow, is_dag, starts, goals } in (0..3000).map(problem) {
        let least = |from: &[Node]| {
            ending_in(&loop_free_routes(&wide, from), &goals).first().map(|route| route.0)
        };
        let estimates: Vec<_> = (0..LEN)
            .map(|node| (least(&[node]).unwrap_or(0) * (node as i32 % 3) / 2).min(255) as u8)
            .collect();
        let expected = least(&starts).map(u8::try_from);
        too_dear += u32::from(matches!(expected, Some(Err(_))));
        for engine in Engine::all()
            .filter(|&engine| ![BFS, ZERO_ONE].contains(&engine) && (is_dag || engine != DP))
        {
            let outcome = engine
                .run(&mut Search::new(&narrow), &starts, &goals, &|&node| estimates[node as usize]);
            let is_overflow = matches!(outcome, Err(SearchError::Overflow { .. }));
            let is_right = match expected {
                Some(Ok(cost)) => outcome == Ok(Some(cost)),
                Some(Err(_)) => is_overflow,
                // A search cannot know that no goal lies behind an edge that it passed over.
                None => is_overflow || outcome == Ok(None),
            };
            assert!(
                is_right,
                "{engine:?} gives {outcome:?} from {starts:?} to {goals:?} in {narrow:?}"
            );
        }
    }
    assert!(too_dear > 20, "{too_dear}");
}

#[test]
fn routes_by_cost_gives_all_that_fit_and_then_an_error() {
    for Problem { wide, narrow, starts, goals, .. } in (0..3000).map(problem) {
        let all = ending_in(&loop_free_routes(&wide, &starts), &goals);
        let fitting: Vec<_> = all.iter().map_while(|route| u8::try_from(route.0).ok()).collect();
        let is_goal: Goal<'_> = &|node| goals.contains(node);
        let mut items: Vec<_> = Search::new(&narrow).routes_by_cost(starts, is_goal).collect();
        let error = items.pop_if(|item| matches!(item, Err(SearchError::Overflow { .. })));
        assert!(error.is_some() || fitting.len() == all.len(), "{narrow:?}");
        let costs: Vec<_> = items.into_iter().map(|route| route.unwrap().cost()).collect();
        assert_eq!(costs, fitting, "{narrow:?}");
    }
}
