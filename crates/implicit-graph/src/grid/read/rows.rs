//! Reading a grid that has one row to a line.

use alloc::vec::Vec;

use super::builder::{Builder, too_large};
use super::cell::is_cell;
use super::heading::{SizeLine, is_title};
use super::line::{Split, lines, trim};
use super::{Fault, FromCell, Layout, ReadErrorKind, Reader};
use crate::grid::Grid;

const MAX_TITLE_LINES: usize = 20;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) whole: &'a str,
    pub(super) cells: &'a str,
    follows_blank: bool,
}

impl Line<'_> {
    /// How many empty cells trimming took off the front.
    fn empty_lead(&self, split: Split) -> usize {
        let lead = &self.whole[..self.cells.as_ptr().addr() - self.whole.as_ptr().addr()];
        lead.matches(|c| matches!(c, ',' | ';') || split == Split::At(c)).count()
    }
}

/// Reads the rows. A verbatim layout first takes `indent` spaces off each.
pub(super) fn read<T: FromCell>(
    reader: &Reader,
    text: &str,
    layout: Layout,
    indent: usize,
) -> Result<Grid<T>, Fault> {
    let mut rows = content(text, layout, indent).peekable();
    let mut titles = Vec::new();
    while titles.len() < MAX_TITLE_LINES
        && let Some(title) = rows.next_if(|line| is_title::<T>(line.cells))
    {
        titles.push(title);
    }
    let Some(&first) = rows.peek().or(titles.first()) else { return Err(Fault::no_grid()) };
    let size_line = find_size_line::<T>(reader, first, rows.clone().skip(1), layout)?;
    rows.next_if(|_| size_line.is_some());

    let split = split_of::<T>(rows.clone(), size_line.map_or(layout, |size| size.layout(layout)));
    let width = rows.peek().map(|row| split.cells(row.cells).count());
    // A "title" that touches the grid and is just as wide is a row of bad cells.
    let touches = size_line.is_none() && (width.is_none() || !first.follows_blank);
    let is_as_wide =
        |title: &&Line<'_>| width.is_none_or(|width| split.cells(title.cells).count() == width);
    let misread = titles.iter().filter(|_| touches).find(is_as_wide).copied();
    if text.len() > reader.max_cells
        && width.unwrap_or(0).saturating_mul(rows.clone().count()) > reader.max_cells
    {
        return Err(too_large(first.cells, reader.max_cells));
    }

    let grid = build(reader, misread.into_iter().chain(rows.clone()), split)?;
    match size_line {
        Some(size_line) => size_line.check(grid.shape())?,
        None => check_is_one_grid(rows, layout)?,
    }
    Ok(grid)
}

/// The lines that are not blank.
pub(super) fn content(
    text: &str,
    layout: Layout,
    indent: usize,
) -> impl Iterator<Item = Line<'_>> + Clone {
    // Verbatim, a line of spaces is a row if it is as wide as one.
    let is_verbatim = layout == Layout::Verbatim;
    let row = lines(text).filter(|line| is_verbatim && !line.trim().is_empty());
    let width = if is_verbatim { row.last().map(|row| row.chars().count()) } else { None };
    let mut follows_blank = false;
    lines(text).filter_map(move |whole| {
        let cells = match is_verbatim {
            true if whole.trim().is_empty() && Some(whole.len()) != width => "",
            true => &whole[whole.bytes().take(indent).take_while(|&b| b == b' ').count()..],
            false => trim(whole),
        };
        let line = Line { whole, cells, follows_blank };
        follows_blank = cells.is_empty();
        (!follows_blank).then_some(line)
    })
}

/// One split serves all rows, so that a row that lost its separators is not taken for packed cells.
fn split_of<'a, T: FromCell>(rows: impl Iterator<Item = Line<'a>>, layout: Layout) -> Split {
    let mut splits = rows.take(2).map(|row| Split::of::<T>(row.cells, layout));
    splits.find(|&split| split != Split::Packed).unwrap_or(Split::Packed)
}

impl SizeLine<'_> {
    /// With one column, a row with no separator is one cell.
    fn layout(self, layout: Layout) -> Layout {
        if self.cols == 1 && layout == Layout::Auto { Layout::Separated } else { layout }
    }
}

/// Decides whether `first` is a size line or a row.
fn find_size_line<'a, T: FromCell>(
    reader: &Reader,
    first: Line<'a>,
    rest: impl Iterator<Item = Line<'a>> + Clone,
    layout: Layout,
) -> Result<Option<SizeLine<'a>>, Fault> {
    let size = match (reader.size_line, SizeLine::parse(first.cells)) {
        (Some(true), Some(size)) => return size.check_limits(reader).map(|()| Some(size)),
        (Some(true), None) => {
            let cause = "a size line, with the rows and then the columns, should come here";
            return Err(Fault::at(first.cells, ReadErrorKind::WrongSize, cause));
        }
        (None, Some(size)) => size,
        _ => return Ok(None),
    };
    let second = rest.clone().next();
    let width = |line: Line<'_>, split: Split| split.cells(line.cells).count();
    let split = split_of::<T>([first].into_iter().chain(rest.clone()), layout);
    let is_as_wide = second.is_none_or(|second| width(first, split) == width(second, split));
    let is_row = is_as_wide && split.cells(first.cells).all(is_cell::<T>);
    // Empty cells that fill the line out may be a spreadsheet's padding, or missing from a row.
    let is_padded = matches!(split, Split::At(_))
        && second.is_some_and(|second| {
            !is_as_wide && split.cells(first.whole).count() == width(second, split)
        });
    let split = split_of::<T>(rest.clone(), size.layout(layout));
    let is_size = second.is_some_and(|second| width(second, split) as u64 == size.cols)
        && rest.count() as u64 == size.rows;

    if is_size && (is_row && size.is_pair || is_padded) {
        let cause =
            "this line may be the grid's size or its first row; say whether it is a size line";
        return Err(Fault::at(first.cells, ReadErrorKind::AmbiguousSizeLine, cause));
    }
    // A pair that is no row is reported as a wrong size, unless it is a row with a bad cell.
    let is_long = size.rows.max(size.cols) > u64::from(Reader::MAX_SIDE);
    let is_meant =
        is_size || size.is_pair && !is_padded && (!is_as_wide || second.is_none() || is_long);
    if is_row || !is_meant {
        return Ok(None);
    }
    size.check_limits(reader).map(|()| Some(size))
}

fn build<'a, T: FromCell>(
    reader: &Reader,
    rows: impl Iterator<Item = Line<'a>>,
    split: Split,
) -> Result<Grid<T>, Fault> {
    let mut grid = Builder::new(reader);
    let mut first: Option<Line<'_>> = None;
    for row in rows {
        let first = *first.get_or_insert(row);
        let (lead, usual) = (row.empty_lead(split), first.empty_lead(split));
        if lead != usual {
            return Err(Fault::bad_cell::<T>(&if lead > usual { row } else { first }.whole[..0]));
        }
        split.push(row.cells, &mut grid)?;
        grid.end_row(row.cells)?;
    }
    Ok(grid.finish())
}

/// Blank lines among the rows are skipped, unless they part two blocks of several rows each. In a
/// verbatim grid, any may be a row whose spaces an editor took away.
fn check_is_one_grid<'a>(
    rows: impl Iterator<Item = Line<'a>>,
    layout: Layout,
) -> Result<(), Fault> {
    let (mut block_start, mut block_len, mut has_full_block) = ("", 0, false);
    for row in rows {
        let starts_block = row.follows_blank && block_len > 0;
        if starts_block {
            has_full_block |= block_len > 1;
            (block_start, block_len) = (row.cells, 0);
        }
        block_len += 1;
        if has_full_block && block_len > 1 || starts_block && layout == Layout::Verbatim {
            let cause = "a second grid starts here; if it is all one grid, take out the blank line";
            return Err(Fault::at(block_start, ReadErrorKind::SecondGrid, cause));
        }
    }
    Ok(())
}
