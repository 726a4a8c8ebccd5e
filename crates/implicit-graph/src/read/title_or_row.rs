//! Judging by the rows whether a line above them, which looks like a title, is one.

use alloc::collections::BTreeSet;
use alloc::format;

use super::error::ReadErrorKind::Syntax;
use super::error::{NoteKind, ReadError, excerpt};
use super::line::{Edges, Split, trim, words};
use super::table::Table;
use super::title::{is_rule, is_text};

impl Table<'_> {
    /// Decides on the line above the rows, which would be text if there were no fallback.
    pub(super) fn takes_as_row(&self, line: &str) -> bool {
        let (setup, split, first) = (self.setup, self.split, self.rows[0]);
        if !self.by_own_symbols(false, |setup| is_text(setup, line)) {
            return true;
        } else if is_rule(setup, line)
            || setup.reader.header != Some(false) && self.is_named_by(line)
        {
            return false;
        }
        // A wall recurs in the rows, and a title's letter that happens to mark an end does not.
        let is_wall =
            |symbol| setup.is_symbol(symbol) && self.text.matches(symbol).nth(1).is_some();
        let has_wall = BTreeSet::from_iter(line.chars()).into_iter().any(is_wall);
        let is_as_long = line.chars().count() == first.chars().count();
        let is_as_wide = split.fields(line).count() == self.width()
            || is_as_long && (has_wall || !split.has_separator());
        let is_in_doubt = match has_wall {
            true if is_as_wide => return true,
            true => setup.reader.pad.is_some() && !line.trim().contains(' '),
            false => is_as_wide && first.as_ptr() == self.text.as_ptr(),
        };
        if is_in_doubt {
            let text = "this line is read as a row; if it is a title or a header, take it out";
            setup.note(NoteKind::Kept, line, text);
        }
        is_in_doubt
    }

    /// Notes a title, or refuses it if it may hold a row. `is_apart` says that it does not touch the rows.
    pub(super) fn check_title(&self, line: &str, is_apart: bool) -> Result<(), ReadError> {
        let (&Self { setup, split, start, .. }, width) = (self, self.width());
        let split = split.mark().map_or(split, |mark| Split::At(mark, Edges::Dropped));
        let line = &line[start.min(line.len() - line.trim_ascii_start().len())..];
        if split.mark() == Some('|') && is_rule(setup, line) {
            return Ok(());
        }
        let is_comment = line.starts_with("# ") && !setup.is_cell("#");
        let bad = split.fields(line).find(|field| !setup.is_cell(&field.text));
        let is_as_wide = split.fields(line).count() == width || self.is_shifted(line);
        if let Some(field) = bad.filter(|_| !is_apart && !is_comment && is_as_wide) {
            return Err(setup.bad_cell(&field.text, field.raw));
        }
        let setup = setup.known_only();
        let after_label =
            line.rsplit_once([':', '=']).map(|(_, rest)| rest.trim_start_matches([' ', '"', '\'']));
        let ends_in_row = if !split.has_separator() {
            let tail = after_label.or(words(line).next_back()).unwrap_or(line).trim_end();
            // A title may well end in a number, as `Day 12` does.
            let is_numbered =
                after_label.is_none() && tail.bytes().all(|byte| byte.is_ascii_digit());
            !is_numbered && tail.chars().count() == width && setup.is_cells(tail)
        } else {
            words(after_label.unwrap_or(line)).rev().take_while(|word| setup.is_cell(word)).count()
                >= width
        };
        let opens_string = (line.contains(r#"""""#) || line.contains("'''"))
            && after_label.is_some_and(|rest| setup.is_mostly_cells(rest));
        if opens_string || ends_in_row && width > 1 && (!is_apart || after_label.is_some()) {
            return Err(
                Syntax.at(line, "this line may end in a row; put the row on a line of its own")
            );
        }
        let may_head_column = split == Split::Packed && !is_apart && words(line).count() == 1;
        if may_head_column && width > 1 && setup.is_cell(trim(self.rows[0])) {
            let text = "each digit is read as a cell, and not each line, as under a header";
            setup.note(NoteKind::Header, self.rows[0], text);
        }
        setup.note(NoteKind::Skipped, line, &format!("skipped the title {}", excerpt(trim(line))));
        Ok(())
    }
}
