//! Game maps with a fast searcher, and the map and scenario files of Moving AI: the grid benchmarks
//! of N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012.
//!
//! A [`Map`] is made from a grid or read from a file, and can be edited and prepared. A
//! [`Searcher`] finds routes on it. Moves go eight ways, and a diagonal costs √2. In the files, x is
//! the column and y is the row.
//!
//! ```
//! use implicit_graph_puzzles::movingai::{Map, Scenario};
//!
//! let map: Map = "type octile\nheight 2\nwidth 3\nmap\n...\n@..".parse()?;
//! let scenario: Scenario = "version 1\n0 tiny.map 3 2 0 0 2 1 2.41421".parse()?;
//! let query = &scenario.queries()[0];
//! let lengths = map.solve_all(scenario.queries(), None, || {})?;
//! assert!(query.matches(lengths[0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod file;
mod length;
mod map;
mod map_file;
mod moves;
mod preparation;
mod scenario;
mod search;
mod solve_all;
mod stops;

pub use batch::Batch;
pub use file::FileError;
pub use map::{Map, MapError, Terrain};
pub use scenario::{Query, Scenario};
pub use search::{MapRoute, Searcher};
