//! Hashed searches that are large enough to turn lean, to be split into shards, and to use threads.
//! They have a binary of their own, so that testing the feature `rayon` compiles no other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use implicit_graph::prelude::*;
use proptest::prelude::*;

/// As large as a node in the table may be, so that the table is split at about 100,000 of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node([usize; 4]);

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0[0].hash(state);
    }
}

fn node(number: usize) -> Node {
    Node([number; 4])
}

/// Each node has three edges to scattered nodes. They weigh 1, but for those from the odd nodes.
#[derive(Clone, Debug)]
struct Tangle {
    len: usize,
    seed: u64,
    odd: Vec<usize>,
    odd_weight: i32,
}

const SPLIT: usize = 140_000;
const PANICS: i32 = i32::MIN;

impl ImplicitGraph for Tangle {
    type Node = Node;
    type Weight = i32;

    fn neighbors(&self, &Node([from, ..]): &Node, mut emit: impl FnMut(Node, i32)) {
        let weight = if self.odd.contains(&from) { self.odd_weight } else { 1 };
        assert_ne!(weight, PANICS);
        let mut state = self.seed ^ from as u64;
        for _ in 0..3 {
            state = (state ^ state >> 29).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            emit(node((state >> 32) as usize % self.len), weight);
        }
    }
}

impl Tangle {
    /// Its odd nodes begin at this percentage of the way through a search from node 0.
    fn new(len: usize, seed: u64, percent: usize, odd_weight: i32) -> Self {
        let plain = Self { len, seed, odd: Vec::new(), odd_weight };
        let order = plain.by_hand().0;
        let odd = order.iter().copied().skip(order.len() * percent / 100).step_by(40).take(3);
        Self { odd: odd.collect(), ..plain }
    }

    /// The nodes that node 0 reaches, cheapest first, and the cost of each node.
    fn by_hand(&self) -> (Vec<usize>, Vec<Option<i32>>) {
        let (mut order, mut costs) = (Vec::new(), vec![None; self.len]);
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((cost, from))) = open.pop() {
            if costs[from].is_none() {
                costs[from] = Some(cost);
                order.push(from);
                self.neighbors(&node(from), |Node([to, ..]), weight| {
                    open.extend(costs[to].is_none().then_some(Reverse((cost + weight, to))));
                });
            }
        }
        (order, costs)
    }
}

/// What `work` gives on a plain search. With the feature, one, two and five threads must agree.
fn on_any_threads<T>(graph: &Tangle, work: impl Fn(Search<&Tangle>) -> T + Sync) -> T
where
    T: PartialEq + Send,
{
    let plain = work(Search::new(graph));
    #[cfg(feature = "rayon")]
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| work(Search::new(graph).parallel())) == plain, "{threads} threads");
    }
    plain
}

fn check(graph: &Tangle) {
    let (order, costs) = graph.by_hand();
    let (last, far) = (order[order.len() - 1], order[order.len() * 9 / 10]);
    on_any_threads(graph, |mut search| {
        let (mut seen, caller) = (Vec::new(), thread::current().id());
        let none = search.cost([node(0)], |&Node([number, ..])| {
            seen.push(number);
            thread::current().id() != caller
        });
        assert_eq!(none, Ok(None));
        assert_eq!([search.stats().expanded, search.stats().discovered], [order.len(); 2]);
        assert!(seen.is_sorted_by_key(|&number| costs[number]));

        let reached = search.reachable([node(0)]).unwrap();
        for listed in [seen.clone(), reached.iter().map(|node| node.0[0]).collect()] {
            let mut counts = vec![0; graph.len];
            listed.into_iter().for_each(|number| counts[number] += 1);
            assert!(counts.into_iter().eq(costs.iter().map(|cost| u8::from(cost.is_some()))));
        }

        let to_far = search.route_between(node(0), node(far)).unwrap().unwrap();
        let map = search.distances([node(0)]).unwrap();
        assert!((0..graph.len).all(|number| map.cost(&node(number)) == costs[number]));
        assert!(map.iter().all(|(node, cost)| Some(cost) == costs[node.0[0]]));
        let routes = [to_far, map.route(&node(last)).unwrap().unwrap()];
        for (route, goal) in routes.iter().zip([far, last]) {
            // A route is traced along real edges, so only its ends and its sum can be wrong.
            assert_eq!((route.nodes()[0], *route.goal()), (node(0), node(goal)));
            assert_eq!(
                [Some(route.cost()), Some(route.steps().map(|step| step.2).sum())],
                [costs[goal]; 2]
            );
        }
        (seen, routes.map(|route| route.nodes().to_vec()))
    });
}

/// Weights that keep the search lean, and that hand it back to two lists, a ring and a heap.
fn odd_weights() -> impl Strategy<Value = i32> {
    prop::sample::select(&[1, 0, 7, 5000][..])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]
    #[test]
    fn a_lean_search_agrees_with_a_plain_loop(
        len in 100..2000_usize, seed: u64, percent in 0..100_usize, weight in odd_weights(),
    ) {
        check(&Tangle::new(len, seed, percent, weight));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(4) })]
    #[test]
    #[cfg(feature = "rayon")]
    fn threads_agree_across_the_split(
        len in SPLIT / 2..2 * SPLIT, seed: u64, percent in 0..100_usize, weight in odd_weights(),
    ) {
        check(&Tangle::new(len, seed, percent, weight));
    }
}

#[test]
fn a_search_turns_back_after_the_split() {
    check(&Tangle::new(SPLIT, 1, 95, 0));
}

#[test]
#[cfg(feature = "rayon")]
fn threads_share_a_search_with_labels() {
    check(&Tangle::new(SPLIT / 4, 1, 0, 2));
}

#[test]
#[cfg(feature = "rayon")]
fn a_wide_level_is_shared_among_the_threads_of_the_callers_pool() {
    use std::sync::{Condvar, Mutex};

    const LEAF: u32 = 1 << 20;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (has_come, arrival) = (Mutex::new([false; 2]), Condvar::new());
    let tree = unweighted(|&number: &u32| {
        // The first thread at a leaf waits there for the other.
        if number >= LEAF {
            let mut come = has_come.lock().unwrap();
            come[pool.current_thread_index().unwrap()] = true;
            arrival.notify_all();
            let patience = std::time::Duration::from_secs(60);
            let waited = arrival.wait_timeout_while(come, patience, |come| *come != [true; 2]);
            assert!(!waited.unwrap().1.timed_out());
        }
        match number {
            0 => 1..1 << 15,
            1 => LEAF..LEAF + 2048,
            _ => 0..2,
        }
    });
    pool.install(|| Search::new(&tree).parallel().reachable([0]).unwrap());
    assert_eq!(*has_come.lock().unwrap(), [true; 2]);
}

#[test]
fn limits_progress_and_panics_stop_a_wide_search() {
    let graph = Tangle::new(SPLIT / 4, 2, 60, PANICS);
    let stop = |search: Search<&Tangle>| { search }.cost([node(0)], |_| false);
    let limit = 15_000;
    let stopped = on_any_threads(&graph, |search| stop(search.max_nodes(limit)));
    assert_eq!(stopped, Err(SearchError::NodeLimit { limit }));
    let limit = 1 << 20;
    let stopped = on_any_threads(&graph, |search| stop(search.max_memory(limit)));
    assert_eq!(stopped, Err(SearchError::MemoryLimit { limit }));
    let stopped = on_any_threads(&graph, |search| stop(search.max_cost(8)));
    assert_eq!(stopped, Err(SearchError::CostLimit { limit: 8 }));

    let reports = on_any_threads(&graph, |search| {
        let mut reports = Vec::new();
        let callback = |stats: implicit_graph::Stats| {
            reports.push(stats.expanded);
            if stats.expanded < 12_000 { Continue(()) } else { Break(()) }
        };
        let stopped = search.on_progress(4000, callback).reachable([node(0)]);
        assert_eq!(stopped, Err(SearchError::Cancelled));
        reports
    });
    assert_eq!(reports, [4000, 8000, 12_000]);
    assert!(
        on_any_threads(&graph, |search| catch_unwind(AssertUnwindSafe(|| stop(search))).is_err())
    );
}

#[test]
fn a_level_with_far_more_edges_than_the_last_keeps_to_the_memory_limit() {
    let limit = 1 << 20;
    let fan = unweighted(|&n: &u32| if n < 1 << 13 { 2 * n..2 * n + 2 } else { 0..1 << 12 });
    let peak = allocation_counter::measure(|| {
        let stopped = Search::new(fan).max_memory(limit).cost([1], |_| false);
        assert_eq!(stopped, Err(SearchError::MemoryLimit { limit }));
    });
    assert!(peak.bytes_max < 4 * limit as u64, "{peak:?}");
}

#[test]
fn a_negative_edge_beyond_the_goal_is_found_and_no_node_is_shown_twice() {
    // A binary tree, in which one leaf leads back to node 3000 for far less.
    let tree = from_fn(|&n: &u32| {
        let children = (2 * n..2 * n + 2).filter(|&child| child < 8192).map(|child| (child, 1));
        children.chain((n == 5000).then_some((3000, -20)))
    });
    let (mut search, mut shown) = (Search::new(tree), vec![0; 8192]);
    let cost = search.cost([1], |&n| {
        shown[n as usize] += 1;
        n == 3000
    });
    assert_eq!(cost, Ok(Some(12 - 20)));
    assert!(shown.iter().all(|&count| count <= 1));
}

#[test]
fn a_lean_search_reports_overflows_and_faulty_edges() {
    let ladder = from_fn(|&n: &u32| [(n + 4, 1_u8), (n + 5, 1)]);
    let mut search = Search::new(ladder);
    assert_eq!(search.cost_between(0, 5 * 255), Ok(Some(255)));
    assert!(matches!(search.cost_between(0, 5 * 256), Err(SearchError::Overflow { .. })));

    let line = |last| from_fn(move |&n: &u32| [(n + 1, if n == 999 { last } else { -1.0 })]);
    let reach = |last, end| {
        let graph = line(last).with_space(0..end);
        Search::new(graph).dense_budget(0).reachable([0]).map(|nodes| nodes.len())
    };
    assert_eq!(reach(f64::INFINITY, 2000), Ok(1000));
    assert!(matches!(reach(f64::NAN, 2000), Err(SearchError::BadWeight { from: 999, .. })));
    assert_eq!(reach(1.0, 2000), Err(SearchError::OutsideSpace { node: 2000 }));
}
