//! The page: its fixed files, and the record as the JSON that they read.

use std::fmt::Debug;

use implicit_graph::grid::Pos;
use implicit_graph::{Algorithm, ImplicitGraph, Solver};
use indexmap::IndexSet;
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::json::{array, object, string};
use super::tiles::Tiles;
use super::{Panel, Race};
use crate::{Row, Verdict};

const MAX_ROUTE_POINTS: usize = 20_000;
const LONGEST_LABEL: usize = 24;

/// The labels and the costs. Most occur many times, so tiles refer to them by number.
type Texts = IndexSet<String>;

impl<G: ImplicitGraph<Node: Debug, Weight: Debug>> Race<'_, G> {
    /// The page, as one HTML document that needs no other file and no network.
    ///
    /// Beyond 256 rows or columns, it shows one cell of each block and says so. So a larger grid
    /// gives a page of much the same size.
    #[must_use]
    pub fn to_html(&self) -> String {
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            record = self.record(),
            board = include_str!("board.js"),
            labels = include_str!("labels.js"),
            page = include_str!("page.js"),
            player = include_str!("player.js"),
        )
    }

    fn record(&self) -> String {
        let reached =
            self.reference.listed.raw_nodes().iter().map(|node| (self.cell_of)(&node.weight));
        let ends = self.starts.iter().chain(&self.goals).copied();
        let (tiles, mut texts) = (Tiles::new(self.shape, ends.chain(reached)), Texts::new());
        let offsets = [
            array(tiles.samples.iter().map(|pos| u64::from(pos.row) % tiles.block[0])),
            array(tiles.samples.iter().map(|pos| u64::from(pos.col) % tiles.block[1])),
        ];
        let wall_percent = |&pos: &Pos| {
            let walls = tiles.probes(pos).filter(|pos| self.has_wall(pos)).count();
            100 * walls / tiles.probes(pos).count()
        };
        object(&[
            ("title", &string(&self.title)),
            ("rules", &string(&self.rules)),
            ("size", &array(tiles.size)),
            ("block", &array(tiles.block)),
            ("tiles", &array(tiles.count)),
            ("offsets", &array(offsets)),
            ("labels", &array(tiles.samples.iter().map(|pos| texts.insert_full(self.text(pos)).0))),
            ("walls", &array(tiles.samples.iter().map(wall_percent))),
            ("starts", &array(tiles.holding(&self.starts))),
            ("goals", &array(tiles.holding(&self.goals))),
            ("markName", &string(&self.mark_name)),
            ("obstacle", &string(&self.obstacle())),
            ("rows", &array(self.report.rows.iter().map(row))),
            ("panels", &array(self.panels.iter().map(|each| self.panel(each, &tiles, &mut texts)))),
            ("texts", &array(texts.iter().map(|text| string(text)))),
        ])
    }

    /// A cell's text. A long one is cut between symbols, since an emoji can be many characters.
    fn text(&self, pos: &Pos) -> String {
        let mut text = if self.shape.contains(*pos) { (self.label)(pos) } else { String::new() };
        if let Some((limit, _)) = text.char_indices().nth(LONGEST_LABEL) {
            let cuts = text.grapheme_indices(true).map(|(cut, _)| cut);
            let cut = cuts.take_while(|&cut| cut <= limit).last().unwrap_or(0);
            text.replace_range(cut.., "…");
        }
        text
    }

    fn has_wall(&self, pos: &Pos) -> bool {
        self.shape.contains(*pos) && ((self.is_wall)(pos) || (self.label)(pos) == "#")
    }

    /// Why there is no least cost, if there is more to say than "no route".
    fn obstacle(&self) -> String {
        let are_walls = |all: &[Pos]| !all.is_empty() && all.iter().all(|pos| self.has_wall(pos));
        let has_start = !self.reference.starts.is_empty();
        match &self.report.best {
            Err(finding) => format!("petgraph has no answer: {finding}."),
            Ok(None) if are_walls(&self.starts) => "The start is a wall.".into(),
            _ if !has_start => "There is no start, so there is nothing to search.".into(),
            Ok(None) if are_walls(&self.goals) => "The goal is a wall.".into(),
            Ok(_) => String::new(),
        }
    }

    /// Steps count from 1, and a tile that was never settled has step 0.
    fn panel(&self, panel: &Panel<G::Weight>, tiles: &Tiles, texts: &mut Texts) -> String {
        let is_auto = Solver::ALL.get(panel.row - 1) == Some(&Solver::Auto);
        let name = match panel.algorithm {
            Some(algorithm) if is_auto => &format!("auto: {algorithm}"),
            _ => &self.report.rows[panel.row].name,
        };
        let (mut steps, mut costs) =
            (vec![0; tiles.samples.len()], vec![None; tiles.samples.len()]);
        for (step, (pos, cost)) in (1_usize..).zip(&panel.settled) {
            let Some(tile) = tiles.shown_by(*pos) else { continue };
            match costs[tile] {
                None => (steps[tile], costs[tile]) = (step, Some(cost)),
                Some(least) => costs[tile] = Some(if cost < least { cost } else { least }),
            }
        }
        let mut number = |cost| texts.insert_full(format!("{cost:?}")).0;
        let route = panel.route.iter().filter_map(|&pos| tiles.tile_of(pos)).dedup().collect_vec();
        let stride = route.len().div_ceil(MAX_ROUTE_POINTS).max(1);
        object(&[
            ("name", &string(name)),
            ("about", &string(about(panel.algorithm))),
            ("row", &panel.row),
            ("settled", &panel.settled.len()),
            ("steps", &array(steps)),
            ("costs", &array(costs.into_iter().map(|cost| cost.map_or(0, &mut number)))),
            ("route", &array(route.iter().step_by(stride).chain(route.last()).dedup())),
            ("marks", &array(tiles.holding(&(self.marks_of)(&panel.route)))),
            ("isRouteThinned", &(stride > 1)),
        ])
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
