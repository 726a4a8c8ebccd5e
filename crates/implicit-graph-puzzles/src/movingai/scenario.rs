//! The `.scen` format: a version line, then one query to a line.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use implicit_graph::prelude::*;
use itertools::Itertools;

use super::file::{excerpt, load, numbered_lines};
use super::{FileError, Map};

/// The queries of a `.scen` file. `str::parse` and [`Scenario::open`] read one.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    path: Option<PathBuf>,
    queries: Vec<Query>,
}

/// One line of a scenario.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// The path of its map, as the file gives it.
    pub map: String,
    /// The size of its map.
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
    pub fn matches(&self, found: Option<Octile>) -> bool {
        found.is_some_and(|found| (found.to_f64() - self.length).abs() <= 0.01)
    }
}

impl Scenario {
    /// Reads a `.scen` file.
    ///
    /// # Errors
    /// If the file cannot be read, breaks the format, or has no query.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let scenario = load(path).and_then(|text| text.parse::<Self>());
        Ok(Self {
            path: Some(path.to_owned()),
            ..scenario.map_err(|error| error.in_file(Some(path)))?
        })
    }

    /// The queries, in the file's order.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// Each run of queries that name one map, with that map, read when its turn comes.
    ///
    /// The map is the file `map_path` if that is given. Otherwise it is at the path that the
    /// queries give, taken from the scenario's folder, or else under its file name in that folder.
    ///
    /// # Errors
    /// If a map cannot be found or read, or is not the size that a query says.
    pub fn by_map(
        &self,
        map_path: Option<&Path>,
    ) -> impl Iterator<Item = Result<(Map, &[Query]), FileError>> {
        self.queries.chunk_by(|a, b| a.map == b.map).map(move |queries| {
            let map = Map::open(
                map_path.map_or_else(|| self.find_map(&queries[0]), |path| Ok(path.to_owned()))?,
            )?;
            match queries.iter().find(|query| query.shape != map.shape()) {
                Some(query) => Err(self.error(
                    query,
                    format!(
                        "the query is for a {} map, but the map is {}",
                        query.shape,
                        map.shape()
                    ),
                )),
                None => Ok((map, queries)),
            }
        })
    }

    fn find_map(&self, query: &Query) -> Result<PathBuf, FileError> {
        let folder = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let name = query.map.rsplit(['/', '\\']).next().unwrap_or_default();
        let found =
            [folder.join(&query.map), folder.join(name)].into_iter().find(|path| path.is_file());
        found.ok_or_else(|| {
            self.error(query, format!("the map {} is not beside the scenario", excerpt(name)))
        })
    }

    fn error(&self, query: &Query, cause: String) -> FileError {
        FileError::at(query.line, 1, cause).in_file(self.path.as_deref())
    }
}

impl FromStr for Scenario {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let mut lines = numbered_lines(text);
        let (number, version) = lines.next().unwrap_or((1, ""));
        if !matches!(version.split_whitespace().collect_tuple(), Some(("version", "1" | "1.0"))) {
            return Err(FileError::at(number, 1, "a scenario starts with `version 1`"));
        }
        let queries: Vec<_> =
            lines.map(|(number, line)| parse_query(number, line)).try_collect()?;
        if queries.is_empty() {
            return Err(FileError::at(number, 1, "no query follows the version line"));
        }
        Ok(Self { path: None, queries })
    }
}

fn parse_query(number: usize, line: &str) -> Result<Query, FileError> {
    // With tabs between the fields, the path of the map may hold spaces.
    let by_tabs = line.split('\t').map(str::trim).filter(|field| !field.is_empty()).collect_array();
    let Some([bucket, map, width, height, x, y, goal_x, goal_y, length]) =
        by_tabs.or_else(|| line.split_whitespace().collect_array())
    else {
        let fields = "bucket, map, width, height, start x, start y, goal x, goal y, length";
        return Err(FileError::at(number, 1, format!("a query has nine fields: {fields}")));
    };
    let refuse = |field: &str, expected: &str| {
        let column = line[..field.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
        FileError::at(number, column, format!("{} is not {expected}", excerpt(field)))
    };
    let whole = |field: &str| field.parse::<u32>().map_err(|_| refuse(field, "a whole number"));
    let below = |field: &str, side: u32| match whole(field)? {
        at if at < side => Ok(at),
        _ => Err(refuse(field, &format!("on the map, whose side is {side}"))),
    };
    whole(bucket)?;
    let shape = Shape { cols: whole(width)?, rows: whole(height)? };
    let position = |x, y| Ok(Pos { col: below(x, shape.cols)?, row: below(y, shape.rows)? });
    let (start, goal) = (position(x, y)?, position(goal_x, goal_y)?);
    let published = length.parse().ok().filter(|length: &f64| length.is_finite() && *length >= 0.0);
    let length = published.ok_or_else(|| refuse(length, "a length"))?;
    Ok(Query { line: number, map: map.into(), shape, start, goal, length })
}
