//! A short query touches little of a large space. This stands apart from the other tests, whose
//! counting allocator writes every page as it hands it out.
#![cfg(target_os = "linux")]

use std::ops::ControlFlow;

use implicit_graph::prelude::*;

/// Each of the first 60 nodes has edges to the next three, so some are waiting wherever a query stops.
struct Band {
    weights: [i32; 3],
    is_ordered: bool,
}

impl ImplicitGraph for Band {
    type Node = u32;
    type Weight = i32;

    fn neighbors(&self, &from: &u32, mut emit: impl FnMut(u32, i32)) {
        (from + 1..)
            .zip(self.weights)
            .filter(|_| from < 60)
            .for_each(|(to, weight)| emit(to, weight));
    }

    fn space(&self) -> impl Space<u32> {
        0..390_000_000
    }

    fn topological_order(&self) -> Option<impl Iterator<Item = u32>> {
        self.is_ordered.then_some(0..63)
    }
}

/// Clearing every mark would touch pages that the system has yet to supply, and it counts those.
#[test]
fn the_next_query_touches_no_more_however_the_last_one_ended() {
    let page_faults = || -> u64 {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit(") ").next().unwrap().split(' ').nth(7).unwrap().parse().unwrap()
    };
    let kinds = [([1, 1, 1], false), ([2, 7, 9], false), ([1, 5, 200], false), ([2, 7, -9], true)];
    for (weights, is_ordered) in kinds {
        let graph = Band { weights, is_ordered };
        let cancels = std::cell::Cell::new(false);
        let mut search = Search::new(&graph).on_progress(30, |_| {
            if cancels.take() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let never = |_: &u32| false;
        assert_eq!(search.cost([60], never), Ok(None));
        let before = page_faults();
        cancels.set(true);
        assert_eq!(search.cost([0], never), Err(SearchError::Cancelled));
        search.options_mut().max_nodes = Some(9);
        assert_eq!(search.cost([0], never), Err(SearchError::NodeLimit { limit: 9 }));
        assert_eq!(search.cost([60], never), Ok(None));
        // The marks fill 186 of the largest pages.
        assert!(search.stats().dense && page_faults() - before < 100, "{weights:?}");
    }
}
