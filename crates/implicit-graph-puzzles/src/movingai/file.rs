//! What the two file formats share: loading, and errors.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use implicit_graph::grid::Source;

/// Why a map or a scenario could not be read. Its message gives the file, line, column and cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FileError {
    pub(super) message: String,
    pub(super) is_missing_map: bool,
}

impl FileError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), is_missing_map: false }
    }

    pub(super) fn at(line: usize, column: usize, cause: impl Display) -> Self {
        Self::new(format_args!("line {line}, column {column}: {cause}"))
    }

    pub(super) fn in_file(self, path: Option<&Path>) -> Self {
        let Some(path) = path else { return self };
        Self { message: format!("{}: {self}", path.display()), ..self }
    }

    /// True if a scenario names a map that was not found. The message lists where it was sought.
    pub fn is_missing_map(&self) -> bool {
        self.is_missing_map
    }
}

pub(super) fn open<T: FromStr<Err = FileError>>(path: &Path) -> Result<T, FileError> {
    let text = Source::File(path).into_text().map_err(FileError::new)?;
    text.parse().map_err(|error: FileError| error.in_file(Some(path)))
}

/// The lines that are not blank, numbered from 1, without their trailing white space.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{FEFF}');
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim_end);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// The start of `text`, in quotes, for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
