//! Judging by its name what a function or a method does to a grid.

use alloc::{format, string::String};

use super::error::{NoteKind, ReadError, ReadErrorKind, excerpt};
use super::setup::Setup;
use super::syntax::head;

/// The words in names that only build, convert or show a grid, as in `intArrayOf` and `astype`.
const HARMLESS_WORDS: &str = "arr array as assert board bool boolean byte c char clone collect \
    constant copy d dataframe dbg deepcopy double dumps eq equals equal expect float freeze from \
    fromrows grid immutable int into iter json list loads long mat matrix maze mutable new numpy \
    of ok owned parse pprint print println rbind seq some string tensor to tuple type typed uint \
    unwrap values vec vector vstack";

/// These show a change anywhere in a name.
const CHANGING_PARTS: &str = "cbind columnstack hstack repmat reshape shuffle swapaxes transpose";
/// These show one where only harmless words come first: `toReversed` has one, and `minFlips` none.
const CHANGING_STARTS: &str =
    "concat cumsum flatten flip invert kron mirror negate permute repeat reverse rotate sort zip";
/// These show one only as a whole name, since `TileMap` and `rottenOranges` change nothing.
const CHANGING_NAMES: &str =
    "abs diag dot exp inv log pad range ravel rep resize rev roll rot sqrt t tile tril triu";

/// Each row may have a call of its own, so the notes need a bound.
const MAX_NOTES: usize = 40;

/// Checks the function whose name ends `text`.
pub(super) fn check_call(setup: Setup, text: &str) -> Result<(), ReadError> {
    let mut path = text.trim_end_matches('!').rsplit(ends_name);
    let name = path.next().unwrap_or(text);
    // These take the grid as it is written: `solve(`, `Solution().minCost(` and `console.log(`.
    let is_user = |name: &str| name == "console" || head(name, 3).eq_ignore_ascii_case("sol");
    let owner = path.find(|name| !name.is_empty()).filter(|_| text.ends_with(&format!(".{name}")));
    if is_user(name) || owner.is_some_and(is_user) { Ok(()) } else { check_name(setup, name) }
}

/// Refuses a name that is known to change a grid, and notes one that is not known at all.
pub(super) fn check_name(setup: Setup, name: &str) -> Result<(), ReadError> {
    let letters = head(name, 48).matches(char::is_alphabetic).collect::<String>().to_lowercase();
    let starts_change = |rest: &str| CHANGING_STARTS.split(' ').any(|word| rest.starts_with(word));
    if CHANGING_PARTS.split(' ').any(|word| letters.contains(word))
        || CHANGING_NAMES.split(' ').any(|word| letters == word)
        || after_harmless_words(&letters, &starts_change)
    {
        return Err(may_change(name));
    }
    if !after_harmless_words(&letters, &str::is_empty)
        && setup.findings.notes.borrow().len() < MAX_NOTES
    {
        let note = format!("the call to {} is taken to leave the grid as it is", excerpt(name));
        setup.note(NoteKind::Skipped, name, &note);
    }
    Ok(())
}

/// True if `test` holds for what follows some number of harmless words, or none.
fn after_harmless_words(letters: &str, test: &dyn Fn(&str) -> bool) -> bool {
    let mut rests = HARMLESS_WORDS.split(' ').filter_map(|word| letters.strip_prefix(word));
    test(letters) || rests.any(|rest| after_harmless_words(rest, test))
}

pub(super) fn ends_name(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

pub(super) fn may_change(text: &str) -> ReadError {
    let cause = format!("{} may change the grid; write the grid out", excerpt(text.trim_end()));
    ReadErrorKind::Syntax.at(text, cause)
}
