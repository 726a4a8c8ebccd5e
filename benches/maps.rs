//! Prints tables of speed on game maps, as Markdown: every query of a scenario on one thread, then
//! the cost of preparing and of editing.
//!
//! `PUBLISHED_CASES` names a folder whose `movingai` holds the scenarios. Arguments keep only the
//! rows whose names, such as `brc202d, searcher` or `brc202d, upkeep`, contain one of them.

#[expect(dead_code, reason = "only the scenarios' contest is run here")]
#[path = "contests/mod.rs"]
mod contests;

use std::env;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use implicit_graph::prelude::*;
use implicit_graph_puzzles::movingai::{Batch, Map, Query, Scenario, Searcher, Terrain};
use itertools::Itertools;

const MAPS: [&str; 3] = ["brc202d", "Berlin_0_256", "random512-10-0"];
const A_STAR: &str = "A*";

/// A name, and work that panics at a wrong answer.
type Entrant<'a> = (&'static str, Box<dyn FnMut() + 'a>);

/// The best time of each entrant. They take turns, so that noise falls on all alike, for two rounds
/// and then until `budget` is spent.
fn best_times(entrants: &mut [Entrant], budget: Duration) -> Vec<Duration> {
    const TURN: Duration = Duration::from_millis(200);
    let mut best = vec![Duration::MAX; entrants.len()];
    let began = Instant::now();
    for _ in (0..).take_while(|&round| round < 2 || began.elapsed() < budget) {
        for ((_, run), best) in entrants.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let clock = Instant::now();
                run();
                *best = clock.elapsed().min(*best);
            }
        }
    }
    best
}

fn lengths(map: &Map, queries: &[Query]) {
    let mut searcher = Searcher::new();
    for query in queries {
        assert!(query.matches(searcher.cost(map, query.start, query.goal).unwrap()));
    }
}

fn routes(map: &Map, queries: &[Query]) {
    let mut searcher = Searcher::new();
    for query in queries {
        let route = black_box(searcher.route(map, query.start, query.goal).unwrap());
        assert!(query.matches(route.map(|route| route.cost())));
    }
}

fn prepared(map: &Map) -> Map {
    let mut map = map.clone();
    map.prepare();
    map
}

fn print_queries(
    name: &str,
    path: &Path,
    map: &Map,
    queries: &[Query],
    wants: impl Fn(&str) -> bool,
) {
    let prepared = prepared(map);
    let mut entrants: Vec<Entrant> = Vec::new();
    for mut contender in contests::scenarios::all_queries(path).into_iter().rev() {
        let name = if contender.name == contests::GENERIC { A_STAR } else { contender.name };
        entrants.push((name, Box::new(move || contender.run())));
    }
    entrants.push(("searcher", Box::new(|| lengths(map, queries))));
    entrants.push(("searcher, waypoints", Box::new(|| routes(map, queries))));
    entrants.push(("searcher, prepared", Box::new(|| lengths(&prepared, queries))));
    entrants.push(("searcher, prepared, waypoints", Box::new(|| routes(&prepared, queries))));
    entrants.retain(|(entrant, _)| wants(entrant));

    if entrants.is_empty() {
        return;
    }
    let times = best_times(&mut entrants, Duration::from_secs(15));
    for ((entrant, _), &time) in entrants.iter().zip(&times) {
        let [to_peer, to_a_star] = [contests::PATHFINDING, A_STAR].map(|rival| {
            let rival = entrants.iter().position(|&(name, _)| name == rival);
            rival.map_or(String::new(), |at| format!("{:.1}×", times[at].div_duration_f64(time)))
        });
        let each = time.as_secs_f64() * 1e6 / queries.len() as f64;
        println!("| {name} | {entrant} | {each:.1} µs | {to_peer} | {to_a_star} |");
    }
}

/// The row that tells what it costs to make, prepare and edit a map.
fn upkeep(name: &str, map: &Map, queries: &[Query]) -> String {
    let is_open = Grid::from_fn(map.shape(), |pos| map.terrain(pos) == Some(Terrain::Ground));
    let mut edited = map.clone();
    let edit = || {
        for terrain in [Terrain::Blocked, Terrain::Ground] {
            for query in queries {
                black_box(&mut edited).set_terrain(query.start, terrain).unwrap();
            }
        }
    };
    // Setting a cell to what it is already takes no time, and so is not counted.
    let edits = 2 * queries.iter().map(|query| query.start).sorted().dedup().count() as u32;
    let mut entrants: [Entrant; 3] = [
        ("make", Box::new(|| drop(black_box(Map::from_grid(&is_open, |&open| open).unwrap())))),
        ("prepare", Box::new(|| drop(black_box(prepared(map))))),
        ("edit", Box::new(edit)),
    ];
    let times = best_times(&mut entrants, Duration::from_secs(2));
    drop(entrants);
    lengths(&edited, queries);
    let copied =
        |map: &Map| allocation_counter::measure(|| drop(black_box(map.clone()))).bytes_total;
    let [plain, whole] = [map, &prepared(map)].map(|map| copied(map) as f64 / 1e6);
    format!(
        "| {name} | {} | {:.1?} | {plain:.2} MB | {:.1?} | {:.1} MB | {:.0?} |",
        map.shape(),
        times[0],
        times[1],
        whole - plain,
        times[2] / edits
    )
}

fn main() {
    let Some(folder) = env::var_os("PUBLISHED_CASES") else {
        return eprintln!("skipped the maps: PUBLISHED_CASES is not set");
    };
    let filters = env::args().skip(1).filter(|arg| arg != "--bench").collect_vec();
    let mut upkeep_rows = Vec::new();
    println!("| Map | Solver | A query | Against `pathfinding` | Against our A* |");
    println!("|---|---|--:|--:|--:|");
    for name in MAPS {
        let wants = |row: &str| {
            let row = format!("{name}, {row}");
            filters.is_empty() || filters.iter().any(|filter| row.contains(filter))
        };
        let path = Path::new(&folder).join(format!("movingai/{name}.map.scen"));
        let scenario = Scenario::open(&path).unwrap();
        let Batch { map, queries, .. } = scenario.batches(None).next().unwrap().unwrap();
        print_queries(name, &path, &map, queries, wants);
        upkeep_rows.extend(wants("upkeep").then(|| upkeep(name, &map, queries)));
    }
    if upkeep_rows.is_empty() {
        return;
    }
    println!("\n| Map | Size | Making it | Its memory | Preparing | Memory added | An edit |");
    println!("|---|--:|--:|--:|--:|--:|--:|\n{}", upkeep_rows.join("\n"));
}
