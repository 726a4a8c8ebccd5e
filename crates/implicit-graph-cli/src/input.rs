//! Reading the input, and saying which flag would help.

use std::fmt::Display;
use std::io;
use std::path::Path;

use implicit_graph::grid::{Grid, ReadError, ReadErrorKind, Reader, Reading, Source};

use crate::args::InputArgs;
use crate::{Failure, Result, note};

impl InputArgs {
    /// The file, or `None` for standard input.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn about(&self, text: impl Display) -> String {
        format!("{}: {text}", self.file().unwrap_or(Path::new("standard input")).display())
    }

    pub(crate) fn note(&self, text: impl Display) {
        note(self.about(text));
    }

    pub(crate) fn refuse(&self, cause: impl Display) -> Failure {
        Failure::BadInput(self.about(cause))
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let mut stdin = io::stdin().lock();
        let bytes = self.file().map_or(Source::Stream(&mut stdin), Source::File).into_bytes();
        bytes.map(Vec::from).map_err(|error| Failure::BadInput(error.to_string()))
    }

    fn reader(&self) -> Reader {
        let reader = self.layout.into_iter().fold(Reader::new(), Reader::layout);
        let reader = self.size_line.into_iter().fold(reader, Reader::size_line);
        let reader = self.header.into_iter().fold(reader, Reader::header);
        let reader = self.index_column.into_iter().fold(reader, Reader::index_column);
        let reader = self.margins.into_iter().fold(reader, Reader::margins);
        let reader = self.decimal_mark.into_iter().fold(reader, Reader::decimal_mark);
        let reader = self.empty_cell.as_deref().into_iter().fold(reader, Reader::empty_cell);
        let reader = self.pad.into_iter().fold(reader, Reader::pad);
        if self.skip_other_data { reader.skip_other_data() } else { reader }
    }

    /// Reads the grid in `bytes`, and prints the notes. `cell_advice` follows a cell that is unknown.
    pub(crate) fn parse<T>(
        &self,
        bytes: Vec<u8>,
        read: impl FnOnce(&Reader, Source) -> Result<Reading<T>, ReadError>,
        cell_advice: &str,
    ) -> Result<Grid<T>> {
        use ReadErrorKind::*;
        let reading = read(&self.reader(), Source::Bytes(&bytes)).map_err(|error| {
            let advice = match error.kind() {
                BadCell | UnknownSymbol => cell_advice,
                BadFirstRow => &format!("; for a header, pass --header yes{cell_advice}"),
                EmptyCell => "; --empty-cell VALUE says what it holds",
                Ragged => "; --pad CHAR fills out short rows",
                OneColumn => "; for one number on each line, pass --layout separated",
                OtherData => "; pass --skip-other-data, and any ends as --from and --to",
                AmbiguousSizeLine => "; pass --size-line yes or --size-line no",
                AmbiguousHeader => "; pass --header yes or --header no",
                AmbiguousIndex => "; pass --index-column yes or --index-column no",
                AmbiguousLayout => "; pass --layout spaced, separated or verbatim",
                AmbiguousMargin => "; pass --margins yes or --margins no",
                AmbiguousNumber => "; take the mark out, or pass it as --decimal-mark",
                AmbiguousFloor => "; name the walls with --walls",
                _ => "",
            };
            self.refuse(error.without_advice() + advice)
        })?;
        reading.notes.iter().for_each(|remark| self.note(remark));
        Ok(reading.grid)
    }
}
