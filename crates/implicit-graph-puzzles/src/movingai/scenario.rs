//! The `.scen` format: a version line, then one query to a line. Version 0 may leave the version
//! line out, and its queries give no width or height.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use implicit_graph::prelude::*;
use itertools::Itertools;

use super::FileError;
use super::file::{excerpt, numbered_lines, open};

/// The size in a query that gives none.
pub(super) const NO_SHAPE: Shape = Shape::new(0, 0);

/// The queries of a `.scen` file. `str::parse` and [`Scenario::open`] read one.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub(super) path: Option<PathBuf>,
    pub(super) queries: Vec<Query>,
}

/// One line of a scenario.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// The path of its map, as the file gives it.
    pub map: String,
    /// The size of its map, or 0×0 in version 0, which gives none.
    pub shape: Shape,
    /// Where the route begins.
    pub start: Pos,
    /// Where it ends.
    pub goal: Pos,
    /// The published length.
    pub length: f64,
}

impl Query {
    /// True if `found` is within 0.01 of the published length, which may be rounded to two decimals.
    /// The files give a query with no route the length 0, so `None` matches that.
    pub fn matches(&self, found: Option<Octile>) -> bool {
        found.map_or(self.length == 0.0, |found| (found.to_f64() - self.length).abs() <= 0.01)
    }
}

impl Scenario {
    /// Reads a `.scen` file.
    ///
    /// # Errors
    /// If the file cannot be read, breaks the format, or has no query.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Ok(Self { path: Some(path.to_owned()), ..open(path)? })
    }

    /// The queries, in the file's order.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }
}

impl FromStr for Scenario {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let mut lines = numbered_lines(text).peekable();
        let empty = || FileError::at(1, 1, "a scenario starts with `version 1`, but this is empty");
        let &(number, first) = lines.peek().ok_or_else(empty)?;
        let is_query = |&version: &u8| parse_query(number, first, version).is_ok();
        let stated = stated_version(first).inspect(|_| _ = lines.next());
        let Some(version) = stated.or_else(|| (0..=1).find(is_query)) else {
            let cause = "a scenario starts with `version 1`, or with a query in version 0";
            return Err(FileError::at(number, 1, format!("{cause}, not with {}", excerpt(first))));
        };
        let queries: Vec<_> =
            lines.map(|(number, line)| parse_query(number, line, version)).try_collect()?;
        if queries.is_empty() {
            return Err(FileError::at(number, 1, "no query follows the version line"));
        }
        Ok(Self { path: None, queries })
    }
}

fn stated_version(line: &str) -> Option<u8> {
    match line.to_ascii_lowercase().split_whitespace().collect_tuple()? {
        ("version", "0" | "0.0") => Some(0),
        ("version", "1" | "1.0") => Some(1),
        _ => None,
    }
}

fn parse_query(number: usize, line: &str, version: u8) -> Result<Query, FileError> {
    let (count, names) = match version {
        0 => (7, "a query in version 0 has seven fields: bucket, map"),
        _ => (9, "a query has nine fields: bucket, map, width, height"),
    };
    // With tabs between the fields, the path of the map may hold spaces.
    let by_tabs = line.split('\t').map(str::trim).filter(|field| !field.is_empty()).collect_vec();
    let splits = [by_tabs, line.split_whitespace().collect()];
    let fields = splits.iter().find(|fields| fields.len() == count).map(Vec::as_slice);
    let Some(&[bucket, map, ref size @ .., x, y, goal_x, goal_y, length]) = fields else {
        let rest = "start x, start y, goal x, goal y, length; tabs or spaces part them";
        return Err(FileError::at(number, 1, format!("{names}, {rest}")));
    };
    let refuse = |field: &str, expected: &str| {
        let column = line[..field.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
        FileError::at(number, column, format!("{} is not {expected}", excerpt(field)))
    };
    let whole = |field: &str| field.parse::<u32>().map_err(|_| refuse(field, "a whole number"));
    let below = |field: &str, side: u32| match whole(field)? {
        at if at < side || size.is_empty() => Ok(at),
        _ => Err(refuse(field, &format!("on the map, whose side is {side}"))),
    };
    whole(bucket)?;
    let shape = match size {
        [width, height] => Shape { cols: whole(width)?, rows: whole(height)? },
        _ => NO_SHAPE,
    };
    let position = |x, y| Ok(Pos { col: below(x, shape.cols)?, row: below(y, shape.rows)? });
    let (start, goal) = (position(x, y)?, position(goal_x, goal_y)?);
    let published = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    let length = published.ok_or_else(|| refuse(length, "a length"))?;
    Ok(Query { line: number, map: map.into(), shape, start, goal, length })
}
