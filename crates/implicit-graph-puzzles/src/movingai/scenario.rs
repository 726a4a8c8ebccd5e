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
        let version = stated_version(first);
        if version.is_some() {
            lines.next();
        }
        let is_query = |version| parse_query(number, first, version).is_ok();
        let version =
            version.or_else(|| [Version::Zero, Version::One].into_iter().find(|&v| is_query(v)));
        let version = version.ok_or_else(|| {
            let cause = format!(
                "a scenario starts with `version 1`, or with a query in version 0, not with {}",
                excerpt(first)
            );
            FileError::at(number, 1, cause)
        })?;
        let queries: Vec<_> =
            lines.map(|(number, line)| parse_query(number, line, version)).try_collect()?;
        if queries.is_empty() {
            return Err(FileError::at(number, 1, "no query follows the version line"));
        }
        Ok(Self { path: None, queries })
    }
}

#[derive(Clone, Copy)]
enum Version {
    Zero,
    One,
}

fn stated_version(line: &str) -> Option<Version> {
    let (word, number) = line.split_whitespace().collect_tuple()?;
    let version = match number {
        "0" | "0.0" => Version::Zero,
        "1" | "1.0" => Version::One,
        _ => return None,
    };
    word.eq_ignore_ascii_case("version").then_some(version)
}

fn split_fields<const N: usize>(line: &str) -> Option<[&str; N]> {
    // With tabs between the fields, the path of the map may hold spaces.
    let by_tabs = line.split('\t').map(str::trim).filter(|field| !field.is_empty()).collect_array();
    by_tabs.or_else(|| line.split_whitespace().collect_array())
}

fn parse_query(number: usize, line: &str, version: Version) -> Result<Query, FileError> {
    let miscounted = |fields: &str| {
        let rest = "start x, start y, goal x, goal y, length";
        FileError::at(number, 1, format!("{fields}, {rest}; tabs or spaces part them"))
    };
    let (size, [bucket, map, x, y, goal_x, goal_y, length]) = match version {
        Version::Zero => {
            let wrong = || miscounted("a query in version 0 has seven fields: bucket, map");
            (None, split_fields(line).ok_or_else(wrong)?)
        }
        Version::One => {
            let wrong = || miscounted("a query has nine fields: bucket, map, width, height");
            let [bucket, map, width, height, x, y, goal_x, goal_y, length] =
                split_fields(line).ok_or_else(wrong)?;
            (Some((width, height)), [bucket, map, x, y, goal_x, goal_y, length])
        }
    };
    let refuse = |field: &str, expected: &str| {
        let column = line[..field.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
        FileError::at(number, column, format!("{} is not {expected}", excerpt(field)))
    };
    let whole = |field: &str| field.parse::<u32>().map_err(|_| refuse(field, "a whole number"));
    let below = |field: &str, side: u32| match whole(field)? {
        at if at < side || size.is_none() => Ok(at),
        _ => Err(refuse(field, &format!("on the map, whose side is {side}"))),
    };
    whole(bucket)?;
    let shape = match size {
        Some((width, height)) => Shape { cols: whole(width)?, rows: whole(height)? },
        None => NO_SHAPE,
    };
    let position = |x, y| Ok(Pos { col: below(x, shape.cols)?, row: below(y, shape.rows)? });
    let (start, goal) = (position(x, y)?, position(goal_x, goal_y)?);
    let published = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    let length = published.ok_or_else(|| refuse(length, "a length"))?;
    Ok(Query { line: number, map: map.into(), shape, start, goal, length })
}
