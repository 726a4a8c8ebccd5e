//! The `.map` format: the lines `type octile`, `height H`, `width W` and `map`, then the rows.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use implicit_graph::grid::Reader;
use implicit_graph::prelude::*;
use itertools::Itertools;

use super::file::{excerpt, load, numbered_lines};
use super::{FileError, Map, Terrain};

const MAX_CELLS: u64 = Reader::MAX_CELLS as u64;

impl Map {
    /// Reads a `.map` file of at most 400 million cells.
    ///
    /// # Errors
    /// If the file cannot be read, or breaks the format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        load(path).and_then(|text| text.parse()).map_err(|error| error.in_file(Some(path)))
    }
}

impl FromStr for Map {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let mut lines = numbered_lines(text);
        let (last_line, shape) = parse_header(&mut lines)?;
        let mut rows = Vec::new();
        for (number, line) in lines {
            if rows.len() == shape.rows as usize {
                return Err(FileError::at(
                    number,
                    1,
                    format!("the height is {}, but there are more rows", shape.rows),
                ));
            }
            let row: Vec<_> = (1..)
                .zip(line.chars())
                .map(|(column, cell)| parse_cell(cell, number, column))
                .try_collect()?;
            if row.len() != shape.cols as usize {
                let cause =
                    format!("the width is {}, but this row has {} cells", shape.cols, row.len());
                return Err(FileError::at(number, 1, cause));
            }
            rows.push(row);
        }
        if rows.len() < shape.rows as usize {
            let cause = format!("the height is {}, but {} rows follow", shape.rows, rows.len());
            return Err(FileError::at(last_line, 1, cause));
        }
        Grid::from_rows(rows).map(Self::new).map_err(FileError::new)
    }
}

/// The number of the header's last line, and the size that it gives.
fn parse_header<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, Shape), FileError> {
    let (mut is_octile, mut rows, mut cols) = (false, None, None);
    for (number, line) in lines {
        let side = |text: &str| {
            let side = text.parse().ok().filter(|side| (1..=Reader::MAX_SIDE).contains(side));
            let cause =
                || format!("{} is not a size from 1 to {}", excerpt(text), Reader::MAX_SIDE);
            side.ok_or_else(|| FileError::at(number, 1, cause()))
        };
        let words = line.split_whitespace().take(3).map(str::to_ascii_lowercase).collect_vec();
        match (words.iter().map(String::as_str).collect_vec().as_slice(), rows.zip(cols)) {
            (["type", "octile"], _) if !is_octile => is_octile = true,
            (["type", kind] | [kind @ "voxel", ..], _) if !is_octile => {
                let cause = format!("{} maps are not supported, only `type octile`", excerpt(kind));
                return Err(FileError::at(number, 1, cause));
            }
            (["height", text], _) if is_octile && rows.is_none() => rows = Some(side(text)?),
            (["width", text], _) if is_octile && cols.is_none() => cols = Some(side(text)?),
            (["map"], Some((rows, cols))) if u64::from(rows) * u64::from(cols) <= MAX_CELLS => {
                return Ok((number, Shape::new(rows, cols)));
            }
            (["map"], Some(_)) => {
                return Err(FileError::at(
                    number,
                    1,
                    format!("the map is past the limit of {MAX_CELLS} cells"),
                ));
            }
            _ => {
                return Err(FileError::at(
                    number,
                    1,
                    format!("{} is out of place; {HEADER}", excerpt(line)),
                ));
            }
        }
    }
    Err(FileError::new(format!("no map found; {HEADER}")))
}

const HEADER: &str = "a map starts with the lines `type octile`, `height H`, `width W` and `map`";

fn parse_cell(cell: char, line: usize, column: usize) -> Result<Terrain, FileError> {
    match cell.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Ok(Terrain::Ground),
        '@' | 'O' | 'T' => Ok(Terrain::Blocked),
        'W' => Ok(Terrain::Water),
        other => {
            // Maps with weighted terrain name their kinds of ground by further letters or digits.
            let weighted = "; maps with weighted terrain are not supported";
            let remark = if other.is_ascii_alphanumeric() { weighted } else { "" };
            let cause = format!("{cell:?} is not a terrain (. G S @ O T W){remark}");
            Err(FileError::at(line, column, cause))
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { rows, cols } = self.shape();
        let cells = self.terrain.map(|terrain| match terrain {
            Terrain::Ground => '.',
            Terrain::Water => 'W',
            Terrain::Blocked => '@',
        });
        writeln!(f, "type octile\nheight {rows}\nwidth {cols}\nmap\n{cells}")
    }
}
