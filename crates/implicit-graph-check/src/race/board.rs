//! What every panel's board shows under the colours: text, walls, the ends and marks.

use implicit_graph::grid::{Pos, Shape};
use unicode_segmentation::UnicodeSegmentation;

const LONGEST_LABEL: usize = 24;

type MarksOf<'a> = Box<dyn Fn(&[Pos]) -> Vec<Pos> + 'a>;

pub(super) struct Board<'a> {
    /// The cells that `label` and `is_wall` may be asked about.
    pub(super) shape: Shape,
    pub(super) label: Box<dyn Fn(Pos) -> String + 'a>,
    pub(super) is_wall: Box<dyn Fn(Pos) -> bool + 'a>,
    pub(super) starts: Vec<Pos>,
    pub(super) goals: Vec<Pos>,
    /// Which cells of a route have a mark.
    pub(super) marks_of: MarksOf<'a>,
    pub(super) mark_name: String,
}

impl Board<'_> {
    pub(super) fn blank(starts: Vec<Pos>, goals: Vec<Pos>) -> Self {
        let (label, is_wall) = (Box::new(|_| String::new()), Box::new(|_| false));
        let (marks_of, mark_name) = (Box::new(|_: &[Pos]| Vec::new()), String::new());
        Self { shape: Shape::new(0, 0), label, is_wall, starts, goals, marks_of, mark_name }
    }

    /// A cell's text. A long one is cut between symbols, since an emoji can be many characters.
    pub(super) fn text(&self, pos: Pos) -> String {
        let mut text = if self.shape.contains(pos) { (self.label)(pos) } else { String::new() };
        if let Some((limit, _)) = text.char_indices().nth(LONGEST_LABEL) {
            let cuts = text.grapheme_indices(true).map(|(cut, _)| cut);
            let cut = cuts.take_while(|&cut| cut <= limit).last().unwrap_or(0);
            text.replace_range(cut.., "…");
        }
        text
    }

    pub(super) fn has_wall(&self, pos: Pos) -> bool {
        self.shape.contains(pos) && ((self.is_wall)(pos) || (self.label)(pos) == "#")
    }

    /// True if there are `cells`, and each is a wall.
    pub(super) fn are_walls(&self, cells: &[Pos]) -> bool {
        !cells.is_empty() && cells.iter().all(|&pos| self.has_wall(pos))
    }

    /// How many in a hundred of `cells` are walls.
    pub(super) fn wall_percent(&self, cells: impl Iterator<Item = Pos>) -> u32 {
        let tally = |(walls, all), pos| (walls + u32::from(self.has_wall(pos)), all + 1);
        let (walls, all) = cells.fold((0, 0), tally);
        100 * walls / u32::max(all, 1)
    }
}
