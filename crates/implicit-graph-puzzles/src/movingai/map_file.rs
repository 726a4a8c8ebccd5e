//! The `.map` format: the lines `type octile`, `height H`, `width W` and `map`, then the rows.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use implicit_graph::prelude::*;
use itertools::Itertools;

use super::file::{excerpt, numbered_lines, open};
use super::map::check_size;
use super::{FileError, Map, Terrain};

impl Map {
    /// Reads a `.map` file of at most 400 million cells.
    ///
    /// # Errors
    /// If the file cannot be read, or breaks the format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        open(path.as_ref())
    }
}

impl FromStr for Map {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let mut lines = numbered_lines(text);
        let (last_line, shape) = parse_header(&mut lines)?;
        let (Shape { rows, cols }, mut cells, mut count) = (shape, Vec::new(), 0);
        for (number, line) in lines {
            let refuse = |cause| Err(FileError::at(number, 1, cause));
            let width = line.chars().count();
            if count == rows {
                return refuse(format!("the height is {rows}, but there are more rows"));
            } else if width != cols as usize {
                return refuse(format!("the width is {cols}, but this row has {width} cells"));
            }
            for (column, cell) in (1..).zip(line.chars()) {
                cells.push(parse_cell(cell).map_err(|cause| FileError::at(number, column, cause))?);
            }
            count += 1;
        }
        if count < rows {
            let cause = format!("the height is {rows}, but {count} rows follow");
            return Err(FileError::at(last_line, 1, cause));
        }
        let terrain = |pos: Pos| cells[pos.row as usize * cols as usize + pos.col as usize];
        Self::from_fn(shape, terrain).map_err(FileError::new)
    }
}

/// The number of the header's last line, and the size that it gives.
fn parse_header<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, Shape), FileError> {
    let (mut is_octile, mut rows, mut cols) = (false, None, None);
    for (number, line) in lines {
        let refuse = |cause: String| FileError::at(number, 1, cause);
        let side = |text: &str| {
            text.parse().map_err(|_| refuse(format!("{} is not a size", excerpt(text))))
        };
        let words = line.split_whitespace().take(3).map(str::to_ascii_lowercase).collect_vec();
        match (words.iter().map(String::as_str).collect_vec().as_slice(), rows.zip(cols)) {
            (["type", "octile"], _) if !is_octile => is_octile = true,
            (["type", kind] | [kind @ "voxel", ..], _) if !is_octile => {
                let cause = format!("{} maps are not supported, only `type octile`", excerpt(kind));
                return Err(refuse(cause));
            }
            (["height", text], _) if is_octile && rows.is_none() => rows = Some(side(text)?),
            (["width", text], _) if is_octile && cols.is_none() => cols = Some(side(text)?),
            (["map"], Some((rows, cols))) => {
                let shape = check_size(Shape::new(rows, cols));
                return Ok((number, shape.map_err(|error| refuse(error.to_string()))?));
            }
            _ => return Err(refuse(format!("{} is out of place; {HEADER}", excerpt(line)))),
        }
    }
    Err(FileError::new(format!("no map found; {HEADER}")))
}

const HEADER: &str = "a map starts with the lines `type octile`, `height H`, `width W` and `map`";

fn parse_cell(cell: char) -> Result<Terrain, String> {
    match cell.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Ok(Terrain::Ground),
        '@' | 'O' | 'T' => Ok(Terrain::Blocked),
        'W' => Ok(Terrain::Water),
        other => {
            // Maps with weighted terrain name their kinds of ground by further letters or digits.
            let weighted = "; maps with weighted terrain are not supported";
            let remark = if other.is_ascii_alphanumeric() { weighted } else { "" };
            Err(format!("{cell:?} is not a terrain (. G S @ O T W){remark}"))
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
