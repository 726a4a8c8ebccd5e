//! A picture as an SVG document. One unit is one cell, or one block of cells on a large grid.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Formatter};

use hashbrown::HashSet;
use itertools::Itertools;

use super::Picture;
use crate::grid::{Grid, Pos, Shape};

/// Up to this many cells a side, their text and the route's arrowheads are drawn.
const MAX_DETAILED_SIDE: u32 = 64;
const MAX_BLOCKS_PER_SIDE: u32 = 256;
const MAX_ROUTE_POINTS: usize = 50_000;

const INK: &str = "#1f2933";
const PAPER: &str = "#ffffff";
const WALL: &str = "#3e4c59";
const ROUTE: &str = "#c81e3a";
const MARKED: &str = "#ffc53d";
const SHADES: [&str; 10] = [
    "#f2f9fd", "#e2f1fa", "#d1e8f6", "#c0dff2", "#aed5ee", "#9ccbea", "#89c0e5", "#77b5e0",
    "#64a9da", "#529dd4",
];

pub(super) struct Svg<'a> {
    picture: &'a Picture<'a>,
    /// The side of a block, in cells.
    block: u32,
    blocks: Shape,
    is_detailed: bool,
}

impl<'a> Svg<'a> {
    pub(super) fn new(picture: &'a Picture<'a>) -> Self {
        let Shape { rows, cols } = picture.shape;
        let block = rows.max(cols).div_ceil(MAX_BLOCKS_PER_SIDE).max(1);
        let blocks = Shape::new(rows.div_ceil(block), cols.div_ceil(block));
        Self { picture, block, blocks, is_detailed: rows.max(cols) <= MAX_DETAILED_SIDE }
    }

    fn block_of(&self, pos: Pos) -> Pos {
        Pos::new(pos.row / self.block, pos.col / self.block)
    }

    /// The cell that stands for a block.
    fn sample(&self, block: Pos) -> Pos {
        Pos::new(block.row * self.block, block.col * self.block)
    }

    fn write_cells(&self, f: &mut Formatter<'_>, shades: &Grid<Option<&str>>) -> fmt::Result {
        let marked: HashSet<Pos> =
            self.picture.marks.iter().map(|&pos| self.block_of(pos)).collect();
        let fill = |block: Pos| match shades[block] {
            _ if marked.contains(&block) => MARKED,
            _ if self.picture.label(self.sample(block)) == "#" => WALL,
            shade => shade.unwrap_or(PAPER),
        };
        writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
        for row in 0..self.blocks.rows {
            let fills = (0..self.blocks.cols).map(|col| (col, fill(Pos::new(row, col))));
            let runs = fills.dedup_by_with_count(|a, b| a.1 == b.1);
            for (len, (col, fill)) in runs.filter(|(_, (_, fill))| *fill != PAPER) {
                writeln!(
                    f,
                    r#"<rect x="{col}" y="{row}" width="{len}" height="1" fill="{fill}"/>"#
                )?;
            }
        }
        writeln!(f, "</g>")?;
        let Shape { rows, cols } = self.blocks;
        let stride = |len: u32| if self.is_detailed { 1 } else { len.max(1) as usize };
        let across = (0..=rows).step_by(stride(rows)).map(|row| format!("M0 {row}H{cols}"));
        let down = (0..=cols).step_by(stride(cols)).map(|col| format!("M{col} 0V{rows}"));
        let lines = across.chain(down).format("");
        writeln!(f, r##"<path d="{lines}" stroke="#b8c2cc" stroke-width=".03"/>"##)
    }

    /// Cells on the route have their text in a corner, where the route does not cover it.
    fn write_labels(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let on_route: HashSet<&Pos> = self.picture.route.iter().collect();
        for pos in self.picture.shape.by_rows() {
            let label = self.picture.label(pos);
            if matches!(label.as_str(), "#" | "." | " " | "") {
                continue;
            }
            let size = (1.4 / label.chars().count() as f64).min(0.55);
            let (x, y) = center(pos);
            match on_route.contains(&pos) {
                true => write_text(f, (x - 0.27, y - 0.29), (size * 0.55).min(0.36), INK, &label)?,
                false => write_text(f, (x, y), size, INK, &label)?,
            }
        }
        Ok(())
    }

    fn write_route(&self, f: &mut Formatter<'_>, width: f64) -> fmt::Result {
        let route = &self.picture.route;
        let (Some(&start), Some(&goal)) = (route.first(), route.last()) else { return Ok(()) };
        let blocks = || route.iter().map(|&pos| self.block_of(pos)).dedup();
        let stride = blocks().count().div_ceil(MAX_ROUTE_POINTS);
        let points = blocks().step_by(stride).chain([self.block_of(goal)]).dedup().map(center);
        let points = points.format_with(" ", |(x, y), f| f(&format_args!("{x},{y}")));
        writeln!(
            f,
            r#"<polyline points="{points}" fill="none" stroke="{ROUTE}" stroke-width="{width}" stroke-linejoin="round"/>"#
        )?;
        let is_short = self.is_detailed && route.len() <= MAX_ROUTE_POINTS / 10;
        if is_short && self.picture.shows_numbers() {
            for (number, &pos) in route.iter().enumerate() {
                write_dot(f, center(pos), 0.32, ROUTE)?;
                let size = if number < 100 { 0.38 } else { 0.26 };
                write_text(f, center(pos), size, PAPER, &format!("{number}"))?;
            }
            return Ok(());
        }
        for (&from, &to) in route.iter().tuple_windows().filter(|_| is_short) {
            write_arrowhead(f, from, to)?;
        }
        write_dot(f, center(self.block_of(start)), width * 1.8, ROUTE)?;
        write_dot(f, center(self.block_of(goal)), width * 2.6, ROUTE)?;
        write_dot(f, center(self.block_of(goal)), width * 1.3, PAPER)
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let costs = Grid::from_fn(self.blocks, |block| (self.picture.shade)(self.sample(block)));
        let range = costs.cells().iter().flatten().copied().minmax().into_option();
        let shades = costs.map(|&cost| {
            let (cost, (least, most)) = cost.zip(range)?;
            let share = (cost - least) / (most - least);
            Some(SHADES[((share * SHADES.len() as f64) as usize).min(SHADES.len() - 1)])
        });
        let shading = range
            .map(|(least, most)| format!("cost {} (pale) to {} (dark)", short(least), short(most)));
        let scale = (self.block > 1)
            .then(|| format!("{} grid, sampled every {} cells", self.picture.shape, self.block));
        let caption = shading.into_iter().chain(scale).join("; ");

        let pixels = f64::from((1024 / self.blocks.rows.max(self.blocks.cols).max(1)).clamp(4, 36));
        let (margin, font) = (8.0 / pixels, 13.0 / pixels);
        let caption_width = caption.chars().count() as f64 * font * 0.62;
        let width = f64::from(self.blocks.cols).max(caption_width) + 2.0 * margin;
        let height = f64::from(self.blocks.rows)
            + 2.0 * margin
            + if caption.is_empty() { 0.0 } else { 1.6 * font };
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="-{margin:.3} -{margin:.3} {width:.3} {height:.3}" font-family="monospace" text-anchor="middle">"#,
            width * pixels,
            height * pixels
        )?;
        writeln!(
            f,
            r#"<rect x="-{margin:.3}" y="-{margin:.3}" width="{width:.3}" height="{height:.3}" fill="{PAPER}"/>"#
        )?;
        self.write_cells(f, &shades)?;
        if self.is_detailed {
            self.write_labels(f)?;
        }
        self.write_route(f, (2.0 / pixels).max(0.09))?;
        if !caption.is_empty() {
            let below = (caption_width / 2.0, f64::from(self.blocks.rows) + font);
            write_text(f, below, font, INK, &caption)?;
        }
        writeln!(f, "</svg>")
    }
}

/// A cost with at most two decimals.
fn short(cost: f64) -> String {
    format!("{cost:.2}").trim_end_matches('0').trim_end_matches('.').into()
}

fn center(pos: Pos) -> (f64, f64) {
    (f64::from(pos.col) + 0.5, f64::from(pos.row) + 0.5)
}

fn write_dot(f: &mut Formatter<'_>, (x, y): (f64, f64), radius: f64, fill: &str) -> fmt::Result {
    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius:.3}" fill="{fill}"/>"#)
}

/// A triangle on the cell that a step leaves, pointing the way it goes.
fn write_arrowhead(f: &mut Formatter<'_>, from: Pos, to: Pos) -> fmt::Result {
    let (x, y) = center(from);
    let (dx, dy) = (f64::from(to.col.cmp(&from.col) as i8), f64::from(to.row.cmp(&from.row) as i8));
    let size = if dx * dy == 0.0 { 0.17 } else { 0.12 };
    writeln!(
        f,
        r#"<path d="M2.6 0L.8 1V-1Z" transform="matrix({a:.2} {b:.2} {c:.2} {a:.2} {x} {y})" fill="{ROUTE}"/>"#,
        a = dx * size,
        b = dy * size,
        c = -dy * size,
    )
}

/// Sets the text large and scales it down, since renderers round very small font sizes.
fn write_text(
    f: &mut Formatter<'_>,
    (x, y): (f64, f64),
    size: f64,
    fill: &str,
    text: &str,
) -> fmt::Result {
    let text: String = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let scale = size / 20.0;
    writeln!(
        f,
        r#"<text transform="translate({x:.2} {y:.2}) scale({scale:.4})" y="7" font-size="20" fill="{fill}">{text}</text>"#
    )
}
