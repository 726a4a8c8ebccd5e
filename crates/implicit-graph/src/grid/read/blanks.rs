//! Reading a grid whose spaces may be separators, or cells as a maze's floor is.

use itertools::Itertools;

use super::heading::{SizeLine, is_title};
use super::rows::{self, content};
use super::{Fault, FromCell, Layout, ReadErrorKind, Reader};
use crate::grid::Grid;

/// Reads the text both ways, and gives an answer only where one way is clearly meant.
pub(super) fn read<T: FromCell>(reader: &Reader, text: &str) -> Result<Grid<T>, Fault> {
    let separated = rows::read::<T>(reader, text, Layout::Auto, 0);
    if !text.contains(' ') {
        return separated;
    }
    let lines = content(text, Layout::Verbatim, 0).map(|line| line.whole);
    let lines = lines.filter(|line| !is_title::<T>(line) && SizeLine::parse(line).is_none());
    let indents = lines.clone().map(|line| line.len() - line.trim_start_matches(' ').len());
    let has_other_floor = separated.as_ref().is_ok_and(|grid| grid.cells().iter().any(T::is_blank));
    if has_other_floor && indents.clone().all_equal() {
        return separated;
    }

    // Shared indentation may be a strip of floor. That changes no route if a wall closes it off.
    let indent = indents.min().unwrap_or(0);
    let edge = lines.clone().map(|line| line[indent..].chars().next());
    let count_of = |symbol| edge.clone().filter(|&other| other == symbol).count();
    let is_wall = |symbol| symbol != Some(' ') && count_of(symbol) + 1 >= edge.clone().count();
    let is_closed = indent == 0 || edge.clone().take(2).any(is_wall);
    let has_gaps =
        lines.map(str::trim).any(|line| line.contains(' ') && !line.contains([',', ';', '\t']));

    match (separated, rows::read::<T>(reader, text, Layout::Verbatim, indent)) {
        (Err(separated), Err(verbatim)) => Err(verbatim.or_later(separated)),
        (Err(_), Ok(grid)) if is_closed => Ok(grid),
        (Ok(grid), Err(_)) if has_other_floor || !has_gaps => Ok(grid),
        (Ok(separated), Ok(verbatim)) if separated.shape() == verbatim.shape() => Ok(separated),
        _ => {
            let at = &text[text.find(' ').unwrap_or(0)..];
            let cause = "spaces may be cells here, or only spacing; choose a layout";
            Err(Fault::at(at, ReadErrorKind::AmbiguousLayout, cause))
        }
    }
}
