//! Prints the table of speed ratios, as Markdown.
//!
//! Arguments keep only the rows whose names contain one of them. `--chart FILE` also draws the
//! ratios to `pathfinding`. The A* rows need `PUBLISHED_CASES` to name a folder whose `movingai`
//! holds the scenarios.

mod chart;
#[path = "../contests/mod.rs"]
mod contests;

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use contests::*;
use itertools::Itertools;

/// Our contender, its rival, and the ratio that we aim for.
type Pairing = (&'static str, &'static str, Option<f64>);
/// A contest on a grid with a given side.
type Sized = fn(u32) -> Vec<Contender>;

const GRIDS: [(&str, Sized); 4] = [
    ("arrows, random", arrows::random),
    ("knight", knight::random),
    ("cells of 1 to 9", weighted::cells),
    ("runs of 4 to 10", weighted::long_runs),
];

/// The best time of each named contender. They take turns, so that noise falls on all alike.
fn best_times(mut contenders: Vec<Contender>, names: &[&str]) -> HashMap<&'static str, Duration> {
    const MIN_ROUNDS: usize = 5;
    const MAX_ROUNDS: usize = 40;
    const ENOUGH: Duration = Duration::from_secs(20);
    const TURN: Duration = Duration::from_millis(60);
    contenders.retain(|contender| names.contains(&contender.name));
    let (mut best, began) = (HashMap::new(), Instant::now());
    for round in 0..MAX_ROUNDS {
        if round >= MIN_ROUNDS && began.elapsed() >= ENOUGH {
            break;
        }
        for contender in &mut contenders {
            // Short runs are timed in batches, which hides the cost of the clock.
            let (turn, mut batch) = (Instant::now(), 1);
            while turn.elapsed() < TURN {
                let clock = Instant::now();
                (0..batch).for_each(|_| contender.run());
                let time = clock.elapsed();
                best.entry(contender.name)
                    .and_modify(|best| *best = (time / batch).min(*best))
                    .or_insert(time);
                batch *= if time < Duration::from_micros(200) { 2 } else { 1 };
            }
        }
    }
    best
}

struct Table {
    filters: Vec<String>,
    bars: Vec<(String, f64)>,
}

impl Table {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    fn rows(&mut self, name: &str, contest: impl FnOnce() -> Vec<Contender>, pairings: &[Pairing]) {
        if !self.wants(name) {
            return;
        }
        let names = pairings.iter().flat_map(|&(ours, rival, _)| [ours, rival]).collect_vec();
        let times = best_times(contest(), &names);
        for &(ours, rival, target) in pairings {
            let ratio = times[rival].div_duration_f64(times[ours]);
            let verdict = |target| {
                format!("{target:.2}× {}", if ratio >= target { "met" } else { "**missed**" })
            };
            let target = target.map(verdict).unwrap_or_default();
            println!(
                "| {name} | {ours} | {:.2?} | {rival} | {:.2?} | {ratio:.2}× | {target} |",
                times[ours], times[rival]
            );
            if rival == PATHFINDING && !name.contains('×') {
                self.bars.push((
                    if ours == HASHED { format!("{name}, hashed") } else { name.into() },
                    ratio,
                ));
            }
        }
    }

    fn speed(&mut self) {
        println!(
            "| Work | Ours | Time | Against | Time | Ratio | Target |\n|---|---|--:|---|--:|--:|---|"
        );
        let arrows: [(&str, Sized, f64); 3] = [
            ("arrows, random", arrows::random, 6.0),
            ("arrows, all against", arrows::against, 2.0),
            ("arrows, one snake", arrows::snake, 2.0),
        ];
        for (name, contest, kernel_target) in arrows {
            self.rows(
                name,
                || contest(1000),
                &[
                    (GENERIC, PATHFINDING, Some(12.0)),
                    (GENERIC, BY_HAND, Some(1.0)),
                    (GENERIC, PETGRAPH, None),
                    (HASHED, PATHFINDING, Some(2.0)),
                    (KERNEL, BY_HAND, Some(kernel_target)),
                    (KERNEL_WITH_LAYOUT, BY_HAND, None),
                ],
            );
        }
        self.rows(
            "knight",
            || knight::random(1000),
            &[
                (GENERIC, PATHFINDING, Some(12.0)),
                (GENERIC, BY_HAND, Some(0.9)),
                (GENERIC, PETGRAPH, None),
                (KERNEL, BY_HAND, Some(50.0)),
                (KERNEL, ONE_PASS, Some(1.0 / 3.0)),
                (KERNEL_WITH_LAYOUT, BY_HAND, None),
            ],
        );
        for ((name, contest), target) in GRIDS[2..].iter().zip([8.0, 10.0]) {
            self.rows(
                name,
                || contest(1000),
                &[(GENERIC, PATHFINDING, Some(target)), (GENERIC, PETGRAPH, None)],
            );
        }
        self.rows("8-puzzle", sliding::whole, &[(HASHED, PATHFINDING, Some(1.2))]);
        for map in ["brc202d", "random512-10-0"] {
            let Some(folder) = env::var_os("PUBLISHED_CASES") else {
                eprintln!("skipped A* on {map}: PUBLISHED_CASES is not set");
                continue;
            };
            let path = Path::new(&folder).join(format!("movingai/{map}.map.scen"));
            self.rows(
                &format!("A*, {map}"),
                || scenarios::all_queries(&path),
                &[(GENERIC, PATHFINDING, Some(5.0))],
            );
        }
        self.rows(
            "reading a 3000×3000 list",
            || reading::nested_list(3000),
            &[(GENERIC, SERDE_JSON, Some(2.0))],
        );
        for (side, (name, contest)) in [10, 100].into_iter().cartesian_product(GRIDS) {
            self.rows(
                &format!("{name}, {side}×{side}"),
                || contest(side),
                &[(GENERIC, PATHFINDING, Some(1.0))],
            );
        }
    }

    /// The time for each cell at ten times the cells, which should be within 1.5 times that at 1000×1000.
    fn growth(&self) {
        println!(
            "\n| Growth | Ours | A cell at 1000×1000 | At 3162×3162 | Ratio |\n|---|---|--:|--:|--:|"
        );
        for (name, contest) in
            GRIDS.into_iter().filter(|(name, _)| self.wants(&format!("growth: {name}")))
        {
            let sizes = [1000, 3162]
                .map(|side| (best_times(contest(side), &[GENERIC, KERNEL, BY_HAND]), side));
            for ours in
                [GENERIC, KERNEL, BY_HAND].into_iter().filter(|ours| sizes[0].0.contains_key(ours))
            {
                let [small, large] = sizes
                    .each_ref()
                    .map(|(times, side)| times[ours].as_secs_f64() * 1e9 / f64::from(side * side));
                println!(
                    "| {name} | {ours} | {small:.3} ns | {large:.3} ns | {:.2} |",
                    large / small
                );
            }
        }
    }
}

fn main() -> std::io::Result<()> {
    let mut filters = env::args().skip(1).filter(|arg| arg != "--bench").collect_vec();
    let chart =
        filters.iter().position(|arg| arg == "--chart").and_then(|at| filters.drain(at..).nth(1));
    let mut table = Table { filters, bars: Vec::new() };
    table.speed();
    table.growth();
    chart.map_or(Ok(()), |path| fs::write(path, chart::draw(&table.bars)))
}
