//! Sharing jobs among the threads of the caller's rayon pool, with one searcher for each.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{iter, mem};

use rayon::prelude::*;

use super::Searcher;

pub(super) struct Cores {
    searchers: Vec<Searcher>,
}

impl Cores {
    pub(super) fn new(searcher: Searcher) -> Self {
        Self { searchers: vec![searcher; rayon::current_num_threads()] }
    }

    /// The result of `job` for each index below `len`, in order, or the first error.
    pub(super) fn map<T: Send, E: Send>(
        &mut self,
        len: usize,
        job: impl Fn(&mut Searcher, usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicUsize::new(0);
        let work = |home: &mut Searcher| {
            // Side by side, the searchers would share lines of the cache.
            let mut searcher = mem::take(home);
            let indexes = iter::from_fn(|| Some(next.fetch_add(1, Relaxed)).filter(|&i| i < len));
            let stop = |_: &E| next.store(len, Relaxed);
            let results: Vec<_> =
                indexes.map(|index| (index, job(&mut searcher, index).inspect_err(stop))).collect();
            *home = searcher;
            results
        };
        let mut results: Vec<_> = self.searchers.par_iter_mut().flat_map_iter(work).collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_core_keeps_one_searcher_for_all_its_jobs() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let (mut cores, fresh) =
            (pool.install(|| Cores::new(Searcher::new())), format!("{:?}", Searcher::new()));
        let mut is_fresh = || {
            let mark = |searcher: &mut Searcher, index| {
                let before = mem::replace(searcher, Searcher::new().max_nodes(1));
                Ok::<_, ()>((index, format!("{before:?}") == fresh))
            };
            pool.install(|| cores.map(1000, mark)).unwrap()
        };
        let jobs = [is_fresh(), is_fresh()].concat();
        assert!(jobs.iter().map(|job| job.0).eq((0..1000).chain(0..1000)));
        assert!((1..=3).contains(&jobs.iter().filter(|job| job.1).count()));
    }

    #[test]
    fn the_first_error_is_the_result() {
        let fail_late = |_: &mut Searcher, index| if index < 70 { Ok(()) } else { Err(index) };
        assert_eq!(Cores::new(Searcher::new()).map(1000, fail_late), Err(70));
    }
}
