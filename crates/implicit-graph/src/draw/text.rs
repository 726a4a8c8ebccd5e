//! A picture as lines of text.

use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Picture, heading};
use crate::grid::{Grid, Pos, Shape};

const MAX_SIDE: u32 = 200;

// Each is indexed by `Dir8`.
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
const MARKED_ARROWS: [char; 8] = ['⇑', '⇗', '⇒', '⇘', '⇓', '⇙', '⇐', '⇖'];
const LINES: [char; 8] = ['│', '╱', '─', '╲', '│', '╱', '─', '╲'];

const PLAIN: Style = Style::new();
const WALL: Style = Style::new().dimmed();
const ROUTE: Style = AnsiColor::Green.on_default().bold();
const MARKED: Style = AnsiColor::Yellow.on_default().bold();

/// The part of the grid that is shown: each cell's text and colour.
struct Window {
    corner: Pos,
    cells: Grid<(String, Style)>,
}

impl Window {
    fn new(picture: &Picture<'_>) -> Self {
        let Shape { rows, cols } = picture.shape;
        let shape = Shape::new(rows.min(MAX_SIDE), cols.min(MAX_SIDE));
        let start = picture.route.first().copied().unwrap_or_default();
        let centred = |at: u32, slack: u32| at.saturating_sub(MAX_SIDE / 2).min(slack);
        let corner =
            Pos::new(centred(start.row, rows - shape.rows), centred(start.col, cols - shape.cols));
        let cells = Grid::from_fn(shape, |pos| {
            let label = picture.label(Pos::new(corner.row + pos.row, corner.col + pos.col));
            let color = if label == "#" { WALL } else { PLAIN };
            (label, color)
        });
        Self { corner, cells }
    }

    fn cell(&mut self, pos: Pos) -> Option<&mut (String, Style)> {
        let (row, col) =
            (pos.row.checked_sub(self.corner.row)?, pos.col.checked_sub(self.corner.col)?);
        self.cells.get_mut(Pos::new(row, col))
    }

    /// Covers a cell, but lets a letter such as a start, a goal or a key show through.
    fn draw(&mut self, picture: &Picture<'_>, pos: Pos, symbol: char) {
        let Some((text, color)) = self.cell(pos) else { return };
        // A `v` is an arrow and not a letter.
        if text == "v" || !text.starts_with(char::is_alphabetic) {
            *text = symbol.to_string();
        }
        *color = if picture.marks.contains(&pos) { MARKED } else { ROUTE };
    }

    fn draw_arrows(&mut self, picture: &Picture<'_>) {
        for (&from, &to) in picture.route.iter().tuple_windows() {
            let Some(dir) = heading(from, to) else { continue };
            for passed in picture.shape.ray(from, dir).take_while(|&pos| pos != to) {
                self.draw(picture, passed, LINES[dir as usize]);
            }
            let arrows = if picture.marks.contains(&from) { MARKED_ARROWS } else { ARROWS };
            self.draw(picture, from, arrows[dir as usize]);
        }
        if let Some(&goal) = picture.route.last() {
            self.draw(picture, goal, if picture.marks.contains(&goal) { '◉' } else { '◎' });
        }
    }

    fn draw_numbers(&mut self, picture: &Picture<'_>) {
        for (number, &pos) in picture.route.iter().enumerate() {
            let Some(cell) = self.cell(pos) else { continue };
            *cell = match picture.marks.contains(&pos) {
                true => (number.to_string() + "*", MARKED),
                false => (number.to_string(), ROUTE),
            };
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut window = Window::new(self);
        self.marks.iter().for_each(|&pos| window.draw(self, pos, '*'));
        let shows_numbers = self.shows_numbers();
        if shows_numbers {
            window.draw_numbers(self);
        } else {
            window.draw_arrows(self);
        }

        let Window { corner, cells } = window;
        let width = cells.cells().iter().map(|(text, _)| text.width()).max().unwrap_or(0);
        let has_words = cells.cells().iter().any(|(text, _)| text.chars().count() > 1);
        let gap = if has_words || shows_numbers { " " } else { "" };
        for (Pos { row, col }, (text, color)) in cells.iter() {
            match (row, col) {
                (0, 0) => {}
                (_, 0) => f.write_char('\n')?,
                _ => f.write_str(gap)?,
            }
            let style = if self.is_colored { *color } else { PLAIN };
            write!(f, "{:1$}{style}{text}{style:#}", "", width - text.width())?;
        }
        if cells.shape() != self.shape {
            let (shown, all) = (cells.shape(), self.shape);
            write!(f, "\n(only {shown} cells of the {all} grid are shown, from {corner})")?;
        }
        Ok(())
    }
}
