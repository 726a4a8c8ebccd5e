//! Finding the map that a scenario's queries are for, and fitting it to them.

use std::path::{Path, PathBuf};

use implicit_graph::prelude::*;
use itertools::Itertools;

use super::file::excerpt;
use super::scenario::NO_SHAPE;
use super::{FileError, Map, Query, Scenario};

/// A run of a scenario's queries that name one map, with that map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// The map, at the size that the queries give.
    pub map: Map,
    /// The queries, in the file's order. Their ends are all on the map.
    pub queries: &'a [Query],
    /// Where the map was read from.
    pub path: PathBuf,
    /// The size of the map in its file, if it had to be scaled.
    pub scaled_from: Option<Shape>,
}

impl Scenario {
    /// Each run of queries that name one map at one size, with that map, read when its turn comes.
    ///
    /// The map is the file `map_path` if that is given. Otherwise it is the first of these that
    /// exists: the path that the queries give, taken from the scenario's folder; its file name in
    /// that folder; and the path taken from each folder above. A map of another size than the
    /// queries give is scaled to theirs.
    ///
    /// # Errors
    /// If a map cannot be found, read or scaled, or a query is not on it.
    pub fn batches(
        &self,
        map_path: Option<&Path>,
    ) -> impl Iterator<Item = Result<Batch<'_>, FileError>> {
        let runs = self.queries.chunk_by(|a, b| a.map == b.map && a.shape == b.shape);
        runs.map(move |queries| {
            let path =
                map_path.map_or_else(|| self.find_map(&queries[0]), |path| Ok(path.into()))?;
            self.fit(Batch { map: Map::open(&path)?, queries, path, scaled_from: None })
        })
    }

    fn find_map(&self, query: &Query) -> Result<PathBuf, FileError> {
        let folder = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        // The folders above a relative path show only once it is resolved.
        let folder = Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.into());
        let given = query.map.replace('\\', "/");
        let name = given.rsplit('/').next().unwrap_or_default();
        let beside = [folder.join(&query.map), folder.join(&given), folder.join(name)];
        let above = folder.ancestors().skip(1).map(|above| above.join(&given));
        let above = above.filter(|_| Path::new(&given).is_relative());
        let places = beside.into_iter().chain(above).dedup().collect_vec();
        places.iter().find(|path| path.is_file()).cloned().ok_or_else(|| {
            let list =
                places.iter().format_with("", |path, add| add(&format_args!("\n  {path:?}")));
            let cause = format!("the map {} is at none of these paths:{list}", excerpt(name));
            FileError { is_missing_map: true, ..self.error(query, cause) }
        })
    }

    fn fit<'a>(&self, mut batch: Batch<'a>) -> Result<Batch<'a>, FileError> {
        let (first, shape) = (&batch.queries[0], batch.map.shape());
        if first.shape == NO_SHAPE {
            let mut ends = batch.queries.iter().flat_map(|q| [(q, q.start), (q, q.goal)]);
            if let Some((query, Pos { row, col })) = ends.find(|end| !shape.contains(end.1)) {
                let size = format!("width is {} and height {}", shape.cols, shape.rows);
                let cause = format!("x {col}, y {row} is not on the map, whose {size}");
                return Err(self.error(query, cause));
            }
        } else if first.shape != shape {
            let scale =
                |at: u32, old: u32, new: u32| u64::from(at) * u64::from(old) / u64::from(new);
            let source = |pos: Pos| Pos {
                row: scale(pos.row, shape.rows, first.shape.rows) as u32,
                col: scale(pos.col, shape.cols, first.shape.cols) as u32,
            };
            let scaled = Map::from_fn(first.shape, |pos| batch.map.terrain[source(pos)]);
            batch.map = scaled.map_err(|error| self.error(first, error.to_string()))?;
            batch.scaled_from = Some(shape);
        }
        Ok(batch)
    }

    fn error(&self, query: &Query, cause: String) -> FileError {
        FileError::at(query.line, 1, cause).in_file(self.path.as_deref())
    }
}
