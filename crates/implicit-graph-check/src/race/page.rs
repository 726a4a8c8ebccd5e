//! The page: its fixed files, and the record as the JSON that they read.

use std::fmt::Debug;

use foldhash::HashMap;
use implicit_graph::grid::Pos;
use implicit_graph::{Algorithm, ImplicitGraph, Solver, Weight};
use itertools::Itertools;

use super::json::{array, object, string};
use super::tiles::Tiles;
use super::{Panel, Race};
use crate::{Row, Verdict};

const MAX_ROUTE_POINTS: usize = 20_000;

pub(super) fn html<G: ImplicitGraph<Node: Debug, Weight: Debug>>(race: &Race<'_, G>) -> String {
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        record = record(race),
        script = concat!(
            include_str!("board.js"),
            include_str!("labels.js"),
            include_str!("page.js"),
            include_str!("player.js")
        ),
    )
}

fn record<G: ImplicitGraph<Node: Debug, Weight: Debug>>(race: &Race<'_, G>) -> String {
    let board = &race.board;
    let reached = race.reference.listed.raw_nodes().iter().map(|node| (race.cell_of)(&node.weight));
    let ends = board.starts.iter().chain(&board.goals).copied();
    let tiles = Tiles::new(board.shape, ends.chain(reached));
    let mut texts = Texts::default();
    let labels = array(tiles.samples.iter().map(|&pos| texts.number(board.text(pos))));
    let walls = array(tiles.samples.iter().map(|&pos| board.wall_percent(tiles.probes(pos))));
    let panels = array(race.panels.iter().map(|each| {
        let is_auto = Solver::ALL.get(each.row - 1) == Some(&Solver::Auto);
        let name = match each.algorithm {
            Some(algorithm) if is_auto => format!("auto: {algorithm}"),
            _ => race.report.rows[each.row].name.clone(),
        };
        panel(each, &name, &(board.marks_of)(&each.route), &tiles, &mut texts)
    }));
    let offsets = [
        array(tiles.samples.iter().map(|pos| u64::from(pos.row) % tiles.block[0])),
        array(tiles.samples.iter().map(|pos| u64::from(pos.col) % tiles.block[1])),
    ];
    object(&[
        ("title", &string(&race.title)),
        ("rules", &string(&race.rules)),
        ("size", &array(tiles.size)),
        ("block", &array(tiles.block)),
        ("tiles", &array(tiles.count)),
        ("offsets", &array(offsets)),
        ("labels", &labels),
        ("walls", &walls),
        ("starts", &array(tiles.holding(&board.starts))),
        ("goals", &array(tiles.holding(&board.goals))),
        ("markName", &string(&board.mark_name)),
        ("obstacle", &string(&obstacle(race))),
        ("rows", &array(race.report.rows.iter().map(row))),
        ("panels", &panels),
        ("texts", &texts.into_json()),
    ])
}

/// Why there is no least cost, if there is more to say than "no route".
fn obstacle<G: ImplicitGraph<Node: Debug, Weight: Debug>>(race: &Race<'_, G>) -> String {
    let (board, has_start) = (&race.board, !race.reference.starts.is_empty());
    match &race.report.best {
        Err(finding) => format!("petgraph has no answer: {finding}."),
        Ok(None) if board.are_walls(&board.starts) => "The start is a wall.".into(),
        _ if !has_start => "There is no start, so there is nothing to search.".into(),
        Ok(None) if board.are_walls(&board.goals) => "The goal is a wall.".into(),
        Ok(_) => String::new(),
    }
}

fn row<N: Debug, W: Debug>(row: &Row<N, W>) -> String {
    let verdict = match row.verdict {
        Verdict::Reference => "reference",
        Verdict::Agrees if row.warning.is_some() => "warns",
        Verdict::Agrees => "agrees",
        Verdict::Disagrees(_) => "disagrees",
        Verdict::DoesNotApply(_) => "skipped",
    };
    let cells = array(row.cells().iter().map(|cell| string(cell)));
    object(&[("verdict", &string(verdict)), ("cells", &cells)])
}

/// Steps count from 1, and a tile that was never settled has step 0.
fn panel<W: Weight + Debug>(
    panel: &Panel<W>,
    name: &str,
    marks: &[Pos],
    tiles: &Tiles,
    texts: &mut Texts,
) -> String {
    let mut steps = vec![0; tiles.samples.len()];
    let mut costs: Vec<Option<&W>> = vec![None; tiles.samples.len()];
    for (step, (pos, cost)) in (1_usize..).zip(&panel.settled) {
        let Some(tile) = tiles.shown_by(*pos) else { continue };
        match costs[tile] {
            None => (steps[tile], costs[tile]) = (step, Some(cost)),
            Some(least) if cost < least => costs[tile] = Some(cost),
            Some(_) => {}
        }
    }
    let costs = costs.iter().map(|cost| cost.map_or(0, |cost| texts.number(format!("{cost:?}"))));

    let route = panel.route.iter().filter_map(|&pos| tiles.tile_of(pos)).dedup().collect_vec();
    let stride = route.len().div_ceil(MAX_ROUTE_POINTS).max(1);
    object(&[
        ("name", &string(name)),
        ("about", &string(about(panel.algorithm))),
        ("row", &panel.row),
        ("settled", &panel.settled.len()),
        ("steps", &array(steps)),
        ("costs", &array(costs)),
        ("route", &array(route.iter().step_by(stride).chain(route.last()).dedup())),
        ("marks", &array(tiles.holding(marks))),
        ("isRouteThinned", &(stride > 1)),
    ])
}

fn about(algorithm: Option<Algorithm>) -> &'static str {
    match algorithm {
        Some(Algorithm::Solver(Solver::Dijkstra)) => "Cheapest first, from a heap",
        Some(Algorithm::Solver(Solver::Bfs)) => "Fewest steps first, from a queue",
        Some(Algorithm::Solver(Solver::ZeroOneBfs)) => "Free moves before costly ones",
        Some(Algorithm::Solver(Solver::Buckets)) => "One bucket for each cost",
        Some(Algorithm::Solver(Solver::TopologicalDp)) => "One sweep, with no queue",
        Some(Algorithm::Solver(Solver::BellmanFord)) => "Solves all, then lists its tree",
        Some(Algorithm::AStar) => "Least cost plus estimate first",
        Some(Algorithm::Exits) => "Fewest steps first, with no test for walls",
        Some(Algorithm::Tiles) => "0-1 BFS, 64 cells at a time",
        Some(Algorithm::Sweep) => "A whole row or column at a time",
        _ => "What the library chose by itself",
    }
}

/// The labels and the costs. Most occur many times, so tiles refer to them by number.
#[derive(Default)]
struct Texts(HashMap<String, usize>);

impl Texts {
    fn number(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    fn into_json(self) -> String {
        let in_order = self.0.into_iter().sorted_unstable_by_key(|&(_, number)| number);
        array(in_order.map(|(text, _)| string(&text)))
    }
}
