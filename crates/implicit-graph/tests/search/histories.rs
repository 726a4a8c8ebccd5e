//! One memory, handed through a long run of random graphs and questions. Most weights suit a narrow
//! engine and a few do not, so hand-overs happen at every stage, on whatever the last query left.

use implicit_graph::prelude::*;

use crate::engines::*;
use crate::test_graph::*;

struct Problem {
    graph: TestGraph<i16>,
    starts: Vec<Node>,
    is_dag: bool,
}

fn problem(roll: &impl Fn(u32) -> u32) -> Problem {
    let pick = |values: &[u32]| values[roll(values.len() as u32) as usize];
    let (len, is_dag) = (2 + roll(pick(&[10, 60, 400])), roll(4) == 0);
    let (span, rarity) = (pick(&[1, 2, 2, 4, 10, 128, 300]), pick(&[5, 60, 400, 100_000]));
    let weight = || match roll(rarity) {
        0 => pick(&[0, 2, 127, 128, 255, 4095, 4096, 9000, 32_767]) as i16,
        _ => 1 + roll(span) as i16 - i16::from(span > 1),
    };
    let edges = (0..len).flat_map(|from| {
        [from + 1, from + roll(5), (from + roll(9)).saturating_sub(6), from.saturating_sub(1)]
            .map(|to| (from, to, weight()))
    });
    let is_kept = |&(from, to, _): &_| to < len && (!is_dag || from < to) && roll(10) > 0;
    let mut graph = TestGraph::new(len, edges.filter(is_kept));
    graph.space = (roll(4) > 0).then(|| pick(&[len, len, 3000, 300_000]));
    graph.order = (is_dag && roll(2) == 0).then(|| (0..len).collect());
    let starts: Vec<_> = (0..=roll(3)).map(|_| roll(len)).collect();
    let base = [0, 0, -20_000, 32_600][roll(4) as usize];
    let spread = pick(&[1, 1, 2, 150]);
    graph.start_costs = starts.iter().map(|&start| (start, base + roll(spread) as i16)).collect();
    Problem { graph, starts, is_dag }
}

/// Relaxes every edge until nothing changes, in a type that is too wide to overflow.
fn least_costs(Problem { graph, starts, .. }: &Problem) -> Vec<Option<i64>> {
    let mut costs = vec![None; graph.outgoing.len()];
    for start in starts {
        costs[*start as usize] = Some(graph.start_cost(start).into());
    }
    loop {
        let before = costs.clone();
        for (from, to, &weight) in graph.edges() {
            let offer = costs[from as usize].map(|cost: i64| cost + i64::from(weight));
            costs[to as usize] = offer.into_iter().chain(costs[to as usize]).min();
        }
        if costs == before {
            return costs;
        }
    }
}

fn is_right(outcome: &Outcome<i16>, least: Option<i64>, limit: Option<i16>) -> bool {
    let wanted = least.filter(|&cost| cost <= limit.unwrap_or(i16::MAX).into());
    match outcome {
        Ok(cost) => cost.map(i64::from) == least && least == wanted,
        Err(SearchError::Overflow { .. }) => wanted.is_none(),
        Err(SearchError::CostLimit { .. }) => wanted.is_none() && limit.is_some(),
        Err(_) => false,
    }
}

#[test]
fn answers_do_not_depend_on_earlier_queries() {
    let (mut memory, mut answered) = (Memory::default(), 0);
    for seed in 0..1500 {
        let roll = dice(seed);
        let problem @ Problem { graph, starts, is_dag } = &problem(&roll);
        let costs = least_costs(problem);
        let anywhere = || roll(costs.len() as u32);
        let mut search = Search::new(graph).with_memory(memory);
        // A route comes first, since a query for the same cost would leave the right costs behind.
        let goal = anywhere();
        let route = search.route(starts.clone(), |&node| node == goal);
        route.iter().flatten().for_each(|route| walk(graph, starts, &[goal], route));
        let outcome = route.map(|route| route.as_ref().map(Route::cost));
        assert!(is_right(&outcome, costs[goal as usize], None), "seed {seed}: {outcome:?}");
        for _ in 0..3 {
            let limit = costs[anywhere() as usize].filter(|_| roll(3) == 0);
            let limit = limit.and_then(|cost| i16::try_from(cost).ok());
            search.options_mut().max_cost = limit;
            let engines = [AUTO, AUTO, AUTO, DIJKSTRA, Engine::AStar, Engine::Bidirectional];
            let whole_graph = if *is_dag { DP } else { BELLMAN_FORD };
            let engine = engines.get(roll(7) as usize).copied().unwrap_or(whole_graph);
            // Its backward half can overflow although the whole route fits.
            if engine == Engine::Bidirectional && graph.start_cost(&starts[0]) < 0 {
                continue;
            }
            let goals: Vec<_> = (0..=roll(2)).map(|_| anywhere()).collect();
            let least = goals.iter().filter_map(|&goal| costs[goal as usize]).min();
            let outcome = engine.run(&mut search, starts, &goals, &|_| 0);
            assert!(is_right(&outcome, least, limit), "seed {seed}, {engine:?}: {outcome:?}");
            answered += u32::from(matches!(outcome, Ok(Some(_))));
        }
        if roll(2) == 0 {
            search.set_solver(Solver::Auto);
            search.options_mut().max_cost = None;
            let fitting: Result<Vec<_>, _> =
                costs.iter().map(|cost| cost.map(i16::try_from).transpose()).collect();
            let found = search.distances(starts.clone()).map(|distances| {
                (0..costs.len() as Node).map(|node| distances.cost(&node)).collect::<Vec<_>>()
            });
            assert_eq!(found.ok(), fitting.ok(), "seed {seed}");
        }
        memory = search.into_memory();
    }
    assert!(answered > 2000, "{answered}");
}
