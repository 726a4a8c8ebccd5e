//! Prints tables of speed ratios, as Markdown.
//!
//! Arguments keep only the rows whose table or work contains one of them; `adapters: maze` names
//! both. `--chart FILE` also draws the ratios to `pathfinding`. The A* rows need `PUBLISHED_CASES`
//! to name a folder whose `movingai` holds the scenarios.

mod chart;
#[path = "../contests/mod.rs"]
mod contests;
mod table;
mod timing;

use std::path::Path;
use std::{env, fs};

use contests::*;
use implicit_graph::grid::Pos;
use itertools::Itertools;
use table::{Column, Tables};

/// A name, and a contest on a grid with a given side.
type Work = (&'static str, fn(u32) -> Vec<Contender>);

const RANDOM_ARROWS: Work = ("arrows, random", arrows::random);
const AGAINST: Work = ("arrows, all against", arrows::against);
const SNAKE: Work = ("arrows, one snake", arrows::snake);
const ZERO_OR_ONE: Work = ("cells of 0 or 1", mazes::zero_or_one);
const MAZE: Work = ("maze, one wall in four", mazes::one_wall_in_four);
const NO_WALLS: Work = ("maze, no walls", mazes::no_walls);
const CORRIDORS: Work = ("maze, corridors with no loop", mazes::corridors);
const LOOPS: Work = ("maze, corridors with loops", mazes::corridors_with_loops);
const ONE_CORRIDOR: Work = ("maze, a single corridor", mazes::one_corridor);
const EIGHT_WAYS: Work = ("maze, eight ways", mazes::eight_ways);
const DIGITS: Work = ("cells of 1 to 9", weighted::cells);
const ADJACENT: Work = ("cells of 1 to 9, with `adjacent`", weighted::adjacent_cells);
const TERRAIN: Work = ("terrain with walls", weighted::terrain);
const RUNS: Work = ("runs of 4 to 10", weighted::long_runs);
const KNIGHT: Work = ("knight", knight::random);

fn grids(tables: &mut Tables, title: &str, columns: &[Column], sets: &[(u32, &[Work])]) {
    tables.begin(title, columns);
    for &(side, works) in sets {
        for (name, contest) in works {
            tables.row(&format!("{name}, {side}×{side}"), || contest(side));
        }
    }
}

fn adapters(tables: &mut Tables) {
    let columns = [
        ("`cost`, to hand-written", ADAPTER, BY_HAND),
        ("A route, to the same", ADAPTER_ROUTE, BY_HAND_ROUTE),
        ("All costs, to the same", ADAPTER_DISTANCES, BY_HAND_ALL),
        ("To `pathfinding`", ADAPTER, PATHFINDING),
        ("Hashed, to `pathfinding`", HASHED, PATHFINDING),
        ("To petgraph", ADAPTER, PETGRAPH),
    ];
    let all = [ZERO_OR_ONE, RANDOM_ARROWS, AGAINST, SNAKE, MAZE, DIGITS, RUNS, KNIGHT];
    let some = [RANDOM_ARROWS, MAZE, DIGITS, RUNS, KNIGHT];
    grids(tables, "adapters", &columns, &[(1000, &all), (141, &some), (10, &some)]);
    grids(tables, "large adapters", &columns[..1], &[(3162, &some)]);
    let columns = [("To the trait impl", CLOSURE, ADAPTER)];
    grids(tables, "closures", &columns, &[(141, &[RUNS])]);
}

fn in_bulk(tables: &mut Tables) {
    let columns = [
        ("`cost_between`, to hand-written", IN_BULK, BY_HAND),
        ("`route_between`", IN_BULK_ROUTE, BY_HAND_ROUTE),
        ("`into_distances`", IN_BULK_DISTANCES, BY_HAND_ALL),
        ("`cost_between` without `in_bulk`", GENERAL_BETWEEN, BY_HAND),
    ];
    let all = [RANDOM_ARROWS, ZERO_OR_ONE, DIGITS, ADJACENT, MAZE, LOOPS];
    grids(
        tables,
        "in bulk",
        &columns,
        &[(1000, &all), (141, &all), (10, &[RANDOM_ARROWS, DIGITS])],
    );
}

fn rules(tables: &mut Tables) {
    let columns = [
        ("`cost_between`, to hand-written", RULE_BETWEEN, BY_HAND),
        ("`route_between`", RULE_ROUTE, BY_HAND_ROUTE),
        ("`into_distances`", RULE_DISTANCES, BY_HAND_ALL),
        ("`cost`", RULE, BY_HAND),
        ("The kernel", KERNEL_WITH_LAYOUT, BY_HAND),
    ];
    let some = [DIGITS, TERRAIN, MAZE, LOOPS, CORRIDORS];
    let more = [EIGHT_WAYS, RANDOM_ARROWS, ZERO_OR_ONE, KNIGHT];
    let rest = [NO_WALLS, ONE_CORRIDOR, AGAINST, SNAKE];
    let sets = [
        (1000, &some[..]),
        (1000, &more),
        (1000, &rest),
        (141, &some),
        (141, &more),
        (141, &rest[..1]),
    ];
    grids(tables, "rules", &columns, &sets);
    grids(tables, "large rules", &columns, &[(3162, &[DIGITS, MAZE, RANDOM_ARROWS, KNIGHT])]);

    let columns = [
        ("All costs, to a hand-written heap", RULE_DISTANCES, BY_HAND_ALL),
        ("A trait impl, in bulk", IN_BULK_DISTANCES, BY_HAND_ALL),
        ("The rule under `Solver::Dijkstra`", RULE_DIJKSTRA, BY_HAND_ALL),
    ];
    let raster: &[Work] = &[("eight ways, `f64`", weighted::raster)];
    grids(tables, "floats", &columns, &[(1000, raster), (141, raster)]);

    let columns = [
        ("To the general engine", RULE, short::GENERAL),
        ("Both reusing their memory", short::REUSED, short::GENERAL_REUSED),
    ];
    tables.begin("short queries", &columns);
    tables.row("a start that is walled in, 3000×3000", short::walled_in);
    tables.row("a goal ten steps away, 3000×3000", short::ten_steps);
}

fn cells_with_a_state(tables: &mut Tables) {
    let works: [Work; 3] = [
        ("facing, and a turn costs 10", states::costly_turns),
        ("fewest turns", states::fewest_turns),
        ("up to seven walls broken", states::breaking),
    ];
    grids(tables, "states", &[("To hand-written", RULE, BY_HAND)], &[(141, &works), (500, &works)]);
    let works: [Work; 1] = [("corridors, and a turn costs 1000", states::best_routes)];
    grids(tables, "best routes", &[("To `astar_bag`", RULE, PATHFINDING)], &[(141, &works)]);
    let columns = [
        ("`reachable`, to `bfs_reach`", GENERIC, PATHFINDING),
        ("`distances`, to that", ADAPTER_DISTANCES, PATHFINDING),
    ];
    grids(
        tables,
        "thin fronts",
        &columns,
        &[(110, &[("110 beams among mirrors", states::mirrors)])],
    );
}

fn hashed_states(tables: &mut Tables) {
    use sliding::{fewest_slides, lightest_slides};
    tables.begin("hashed states", &[("To `pathfinding`", HASHED, PATHFINDING)]);
    tables.row("8-puzzle, `u64`", fewest_slides::<u64>);
    tables.row("8-puzzle, `[u8; 9]`", fewest_slides::<[u8; 9]>);
    tables.row("8-puzzle, 48 bytes", fewest_slides::<[u8; 48]>);
    tables.row("8-puzzle, `Vec<u8>`", fewest_slides::<Vec<u8>>);
    tables.row("weighted 8-puzzle, `u64`", lightest_slides::<u64>);
    tables.row("weighted 8-puzzle, `[u8; 9]`", lightest_slides::<[u8; 9]>);
    tables.row("weighted 8-puzzle, 48 bytes", lightest_slides::<[u8; 48]>);
    tables.row("weighted 8-puzzle, `Vec<u8>`", lightest_slides::<Vec<u8>>);
    tables.row("every board of the 8-puzzle, `u64`", sliding::whole);

    let columns = [
        ("`cost`, to hand-written", GENERIC, BY_HAND),
        ("`reachable`", spaces::REACHABLE, BY_HAND),
        ("`route`", ADAPTER_ROUTE, BY_HAND),
        ("`distances`", ADAPTER_DISTANCES, BY_HAND),
        ("`cost` in parallel", spaces::PARALLEL, BY_HAND),
        ("`cost`, to `pathfinding`", GENERIC, PATHFINDING),
    ];
    tables.begin("whole spaces", &columns);
    tables.row("8-puzzle, `u64`: 181,440", spaces::eight_puzzle::<u64>);
    tables.row("8-puzzle, `[u8; 9]`: 181,440", spaces::eight_puzzle::<[u8; 9]>);
    tables.row("nine pancakes: 362,880", spaces::pancakes::<9>);
    tables.row("ten pancakes: 3,628,800", spaces::pancakes::<10>);
    tables.row("2×2×2 cube, 16 bytes: 3,674,160", spaces::pocket_cube);
    tables.row("Hanoi on four pegs, `u32`: 4,194,304", spaces::hanoi::<11>);
}

fn lists_dags_and_budgets(tables: &mut Tables) {
    tables.begin(
        "edge lists",
        &[("To hand-written", GENERIC, BY_HAND), ("To petgraph", GENERIC, PETGRAPH)],
    );
    for (edges, span) in [(1000, 100), (1_000_000, 100), (1_000_000, 1_000_000)] {
        tables.row(&format!("{edges} edges of up to {span}"), || edge_lists::random(edges, span));
    }
    let columns = [
        ("Hashed, to a recursion over a `HashMap`", HASHED, dags::MEMO_HASHED),
        ("The same with foldhash", HASHED, dags::MEMO_FAST),
        ("With a space, to one over an array", GENERIC, BY_HAND),
    ];
    tables.begin("fold", &columns);
    for target in [30, 1000] {
        tables.row(&format!("a dice game to {target}"), || dags::dice_game(target));
    }
    tables.begin("counts", &[("To a table", GENERIC, BY_HAND)]);
    for pieces in [4, 40] {
        tables.row(&format!("1000 words from {} pieces", pieces + 3), || dags::words(pieces));
    }
    tables.begin("budgets", &[("To hand-written", RULE, BY_HAND)]);
    for (side, most) in [(141, 7), (141, 1000), (500, 7), (500, 1000)] {
        tables.row(&format!("up to {most} walls broken, {side}×{side}"), || {
            questions::breaking(side, most)
        });
    }
    let columns = [("A map with every source, to the map alone", questions::SOURCES, RULE)];
    grids(
        tables,
        "sources",
        &columns,
        &[141, 1000].map(|side| (side, &[("100 wells", questions::catchments as _)][..])),
    );
}

fn other_questions(tables: &mut Tables) {
    tables.begin("other questions", &[("To the rival", GENERIC, BY_HAND)]);
    for (name, ours, rival) in others::QUESTIONS {
        for side in [20, 500] {
            tables.row(&format!("{name}, {side}×{side}"), || others::contest(side, ours, rival));
        }
    }
}

fn guards(tables: &mut Tables) {
    use questions::*;
    tables.begin(
        "guards",
        &[
            ("A new search, to one with no guard", GENERIC, TRUSTING),
            ("A kept search", KEPT, TRUSTING),
        ],
    );
    let works = [
        ("a rule on `i32`", signed_rule::<i32> as fn(_) -> _),
        ("a rule on `f64`", signed_rule::<f64>),
        ("a closure on `i32`, with a space", signed_closure),
        ("a closure on `i32`, hashed", signed_hashed),
        ("a closure with `by_key`", keyed),
        ("A* on `u32`", estimated),
    ];
    for (name, contest) in works {
        for (length, goal) in [("short", Pos::new(5, 5)), ("long", Pos::new(300, 300))] {
            tables.row(&format!("{name}, {length}"), || contest(goal));
        }
    }
}

fn others(tables: &mut Tables) {
    tables.begin("A*", &[("To `pathfinding`", GENERIC, PATHFINDING)]);
    for map in ["brc202d", "random512-10-0"] {
        let Some(folder) = env::var_os("PUBLISHED_CASES") else {
            eprintln!("skipped A* on {map}: PUBLISHED_CASES is not set");
            continue;
        };
        let path = Path::new(&folder).join(format!("movingai/{map}.map.scen"));
        tables.row(&format!("A* on {map}"), || scenarios::all_queries(&path));
    }
    tables.begin("best score", &[("To a recursive branch and bound", GENERIC, BY_HAND)]);
    tables.row("ten robot factories", factory::most_geodes);
    tables.begin("reading", &[("To serde_json", GENERIC, SERDE_JSON)]);
    tables.row("a 3000×3000 nested list", || reading::nested_list(3000));
}

fn main() -> std::io::Result<()> {
    let mut filters = env::args().skip(1).filter(|arg| arg != "--bench").collect_vec();
    let chart =
        filters.iter().position(|arg| arg == "--chart").and_then(|at| filters.drain(at..).nth(1));
    let mut tables = Tables::new(filters);
    adapters(&mut tables);
    in_bulk(&mut tables);
    rules(&mut tables);
    cells_with_a_state(&mut tables);
    hashed_states(&mut tables);
    lists_dags_and_budgets(&mut tables);
    other_questions(&mut tables);
    guards(&mut tables);
    others(&mut tables);
    chart.map_or(Ok(()), |path| fs::write(path, chart::draw(&tables.bars)))
}
