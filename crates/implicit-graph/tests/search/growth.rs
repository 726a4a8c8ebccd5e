//! Work and memory grow no faster than the job needs. Work is counted, so no test needs a clock.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use allocation_counter::measure;
use implicit_graph::prelude::*;
use implicit_graph::{Number, Weight};

thread_local!(static TOUCHES: Cell<u64> = const { Cell::new(0) });

/// A node that counts each time that it is copied, compared or hashed.
#[derive(Debug, Eq)]
struct Counted(u32);

impl Counted {
    fn touch(&self) -> u32 {
        TOUCHES.set(TOUCHES.get() + 1);
        self.0
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Self(self.touch())
    }
}

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        self.touch() == other.0
    }
}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.touch().hash(state);
    }
}

/// The power of its input's size by which `work` grows.
fn exponent(size: u32, work: impl Fn(u32)) -> f64 {
    let [small, large] = [size, 4 * size].map(|size| {
        TOUCHES.set(0);
        work(size);
        TOUCHES.get() as f64
    });
    (large / small).log(4.0)
}

struct Graph<'a> {
    len: u32,
    targets: &'a dyn Fn(u32) -> std::ops::Range<u32>,
    is_ordered: bool,
}

impl ImplicitGraph for Graph<'_> {
    type Node = Counted;
    type Weight = u32;

    fn neighbors(&self, node: &Counted, mut emit: impl FnMut(Counted, u32)) {
        (self.targets)(node.touch())
            .take_while(|&to| to < self.len)
            .for_each(|to| emit(Counted(to), 1));
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = Counted>> {
        self.is_ordered.then(|| (0..self.len).map(Counted))
    }
}

/// How many routes lead from the first node to the last.
fn count_routes(graph: Graph<'_>) -> usize {
    let last = graph.len - 1;
    Search::new(graph)
        .routes_by_cost([Counted(0)], |node| node.0 == last)
        .map(Result::unwrap)
        .count()
}

#[test]
fn finding_that_a_corridor_has_no_second_route_is_linear() {
    for is_ordered in [false, true] {
        let corridor = |len| {
            assert_eq!(
                count_routes(Graph { len, targets: &|node| node + 1..node + 2, is_ordered }),
                1
            )
        };
        assert!(exponent(500, corridor) < 1.2);
    }
}

#[test]
fn listing_the_routes_through_a_wide_layer_is_quadratic() {
    let layer = |width: u32| {
        let targets =
            &|node| if node == 0 { 1..width + 1 } else { (width + 1).max(node + 1)..width + 2 };
        assert_eq!(
            count_routes(Graph { len: width + 2, targets, is_ordered: false }),
            width as usize
        );
    };
    assert!(exponent(50, layer) < 2.2);
}

#[test]
fn a_route_from_one_of_many_starts_does_not_look_at_the_rest() {
    let pairs = |starts: u32| {
        let mut search = Search::new(Graph {
            len: 2 * starts,
            targets: &|node| node + 1..(node | 1) + 1,
            is_ordered: false,
        });
        let distances = search.distances((0..starts).map(|start| Counted(2 * start))).unwrap();
        for start in (0..starts).map(|start| 2 * start) {
            assert_eq!(distances.route(&Counted(start + 1)).unwrap().unwrap().nodes()[0].0, start);
        }
    };
    assert!(exponent(500, pairs) < 1.2);
}

#[test]
fn a_short_query_writes_few_costs_of_any_type() {
    fn bytes<W: Weight>(weight: W) -> u64 {
        let line = from_fn(|&n: &u32| [(n + 1, weight.clone())]).with_space(0..50_000_000);
        let mut search = Search::new(line).assume_no_negative_edges();
        let usage = measure(|| assert!(matches!(search.cost([0], |&n| n == 10), Ok(Some(_)))));
        assert!(search.stats().dense);
        usage.bytes_max
    }
    // One byte a node is the marks, which the allocator supplies without writing them.
    for bytes in
        [bytes(Pos::ORIGIN.octile(Pos::new(1, 1))), bytes(Number(2_u64)), bytes((1_u32, 1_u32))]
    {
        assert!(bytes < 52_000_000, "{bytes}");
    }
}

/// The test runs itself again, in a shell that limits its memory.
#[cfg(target_os = "linux")]
#[test]
fn an_endless_search_runs_out_of_memory_with_an_error() {
    use std::{env, process::Command};

    if env::var_os("MEMORY_IS_LIMITED").is_none() {
        let name = "growth::an_endless_search_runs_out_of_memory_with_an_error";
        let output = Command::new("sh")
            .args(["-c", r#"ulimit -v 300000 && exec "$0" --exact "$1""#])
            .args([env::current_exe().unwrap(), name.into()])
            .env("MEMORY_IS_LIMITED", "1")
            // Printing a backtrace with no memory left can hang.
            .env("RUST_BACKTRACE", "0")
            .output()
            .unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains(" 1 passed"),
            "{output:?}"
        );
    }
    type Wide = [u64; 64];
    let tree = from_fn(|node: &Wide| [1, 2].map(|side| ([2 * node[0] + side; 64], 1_u32)));
    let search = || Search::new(Symmetric(tree));
    let (start, never) = ([[0; 64]], |_: &Wide| false);
    for error in [
        search().cost(start, never).err(),
        search().solver(Solver::Dijkstra).route(start, never).err(),
        search().astar(start, never, |_| 0).err(),
        search().distances(start).err(),
        search().reachable(start).err(),
        search().best_routes(start, never).err(),
        Search::new(from_fn(|node: &Wide| [([node[0] + 1; 64], 1)]))
            .astar_longest(start, never, |_| 0)
            .err(),
    ] {
        assert_eq!(error, Some(SearchError::OutOfMemory));
        assert!(error.unwrap().to_string().contains("`max_memory`"));
    }

    // With a space, either the arrays or the queue can be too large.
    for (count, weight) in
        [(1 << 28, 1), (1 << 22, 1), (1 << 22, 2), (1 << 22, 500), (1 << 22, 5000)]
    {
        let bush = from_fn(|node: &Wide| {
            let first = 64 * node[0];
            (1..=64).map(move |nth| ([(first + nth) % count; 64], weight))
        });
        let mut search = Search::new(bush.with_space(by_key(0..count, |node: &Wide| node[0])));
        assert_eq!(search.cost(start, never), Err(SearchError::<_, u32>::OutOfMemory));
    }
}
