//! A map as a graph, and its queries by A*.

use implicit_graph::prelude::*;
use rayon::prelude::*;

use super::Query;

/// What a cell is made of. Water connects only to water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Terrain {
    Ground,
    Water,
    Blocked,
}

/// A `.map` file as a graph. A move needs all cells of its bounding box on the same open terrain,
/// so no diagonal cuts a corner.
///
/// `str::parse` and [`Map::open`] read one, and `Display` writes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) terrain: Grid<Terrain>,
    /// A bit for each `Dir8` that can be taken, worked out once for all queries.
    moves: Grid<u8>,
}

impl Map {
    pub(super) fn new(terrain: Grid<Terrain>) -> Self {
        let can_move = |from: Pos, dir: Dir8| {
            let corners = |to: Pos| [to, Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
            let is_level = |to| corners(to).iter().all(|&pos| terrain[pos] == terrain[from]);
            terrain[from] != Terrain::Blocked && terrain.step(from, dir).is_some_and(is_level)
        };
        let moves_from =
            |pos| Dir8::ALL.iter().map(|&dir| u8::from(can_move(pos, dir)) << dir as u8).sum();
        Self { moves: Grid::from_fn(terrain.shape(), moves_from), terrain }
    }

    /// The size of the map.
    pub fn shape(&self) -> Shape {
        self.terrain.shape()
    }

    /// The shortest length for each query, or `None` where there is no route, by A* on all cores.
    ///
    /// `max_nodes` limits each query, and `on_solved` is called once for each.
    ///
    /// # Errors
    /// If a query starts off the map or reaches the limit.
    pub fn solve_all(
        &self,
        queries: &[Query],
        max_nodes: Option<usize>,
        on_solved: impl Fn() + Sync,
    ) -> Result<Vec<Option<Octile>>, SearchError<Pos, Octile>> {
        let new_search = || Search::new(self).max_nodes(max_nodes.unwrap_or(usize::MAX));
        let solve = |search: &mut Search<&Self>, &Query { start, goal, .. }: &Query| {
            let length = search.astar_cost([start], |&pos| pos == goal, |pos| pos.octile(goal));
            on_solved();
            length
        };
        queries.par_iter().map_init(new_search, solve).collect()
    }
}

impl ImplicitGraph for Map {
    type Node = Pos;
    type Weight = Octile;

    #[inline]
    fn neighbors(&self, &pos: &Pos, mut emit: impl FnMut(Pos, Octile)) {
        let (shape, moves) = (self.moves.shape(), self.moves[pos]);
        // Written out, since the compiler does not unroll eight relaxations by itself.
        macro_rules! try_moves {
            ($weight:expr; $($dir:ident),*) => {$(
                if moves >> Dir8::$dir as u8 & 1 == 1 && let Some(next) = shape.step(pos, Dir8::$dir) {
                    emit(next, $weight);
                }
            )*};
        }
        try_moves!(Octile::STRAIGHT; Up, Right, Down, Left);
        try_moves!(Octile::DIAGONAL; UpRight, DownRight, DownLeft, UpLeft);
    }

    #[inline]
    fn space(&self) -> impl Space<Pos> {
        self.moves.shape()
    }
}

impl Reversible for Map {
    #[inline]
    fn incoming(&self, pos: &Pos, emit: impl FnMut(Pos, Octile)) {
        self.neighbors(pos, emit);
    }
}
