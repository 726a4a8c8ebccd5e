//! What solving and comparing have in common.

use std::path::Path;

use crate::failure::Failure;
use crate::playable::Playable;

/// What is to be done with a puzzle.
pub(crate) trait Task {
    /// `input` is the file that the puzzle came from, or `None` for standard input.
    fn run(&self, puzzle: &impl Playable, input: Option<&Path>) -> Result<(), Failure>;
}
