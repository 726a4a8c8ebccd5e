//! The remaining questions, each beside `pathfinding`'s form of it or a plain loop.

use std::collections::HashSet;

use implicit_graph::prelude::*;
use itertools::Itertools;
use pathfinding::prelude as rival;

use super::*;

/// Cells of 1 to 9, and 0 for one wall in four, but for an open top row and last column.
pub(crate) struct Field(Grid<u32>);

type Solve = fn(&'static Field) -> Answer;

pub(crate) const QUESTIONS: [(&str, Solve, Solve); 11] = [
    ("`nearest`, to `dijkstra_reach`", Field::nearest, Field::rival_nearest),
    ("`routes_by_cost`, three routes, to `yen`", Field::third_route, Field::rival_third_route),
    ("`costs_between`, to `dijkstra_all`", Field::table, Field::rival_table),
    ("`contract`, to `dijkstra_all`", Field::contracted, Field::rival_table),
    ("`into_distances_to`, to `dijkstra_all`", Field::flow, Field::rival_flow),
    ("`bidirectional`, to `bfs_bidirectional`", Field::both_ends, Field::rival_both_ends),
    ("`astar_closest`, to `astar`", Field::closest, Field::rival_closest),
    ("`idastar`, to `idastar`", Field::deepening, Field::rival_deepening),
    ("`components`, to `bfs_reach`", Field::regions, Field::rival_regions),
    ("`topological_sort`, to `topological_sort`", Field::sorted, Field::rival_sorted),
    ("`longest_route`, to a hand-written table", Field::longest, Field::rival_longest),
];

pub(crate) fn contest(side: u32, ours: Solve, rival: Solve) -> Vec<Contender> {
    let mut roll = dice();
    let is_open = |pos: Pos| pos.row == 0 || pos.col == side - 1;
    let cell = |pos| if roll(4) > 0 || is_open(pos) { 1 + roll(9) } else { 0 };
    let field: &Field = Box::leak(Box::new(Field(Grid::from_fn(Shape::new(side, side), cell))));
    let contest = Contest::new(field, |field| rival(field));
    contest
        .with(GENERIC, move |field| ours(field))
        .with(BY_HAND, move |field| rival(field))
        .contenders
}

impl Field {
    fn side(&self) -> u32 {
        self.0.shape().cols
    }

    fn end(&self) -> Pos {
        Pos::new(self.side() - 1, self.side() - 1)
    }

    /// The rival's node for the same cell.
    fn last(&self) -> u32 {
        self.side().pow(2) - 1
    }

    fn tolls(&self) -> impl Reversible<Node = Pos, Weight = u32> {
        self.0.graph(Dir::ALL, |&from, &to, _| (from > 0 && to > 0).then_some(to))
    }

    fn walk(&self) -> impl Reversible<Node = Pos, Weight = u32> {
        self.0.walk_on(|&toll| toll > 0)
    }

    fn edges(&self, &cell: &u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        let (side, col) = (self.side(), cell % self.side());
        let beside = [
            (true, cell.wrapping_sub(side)),
            (col + 1 < side, cell + 1),
            (true, cell + side),
            (col > 0, cell.wrapping_sub(1)),
        ];
        beside.into_iter().filter_map(|(is_on_row, to)| {
            Some((to, *self.0.cells().get(to as usize).filter(|&&toll| is_on_row && toll > 0)?))
        })
    }

    fn steps(&self, cell: &u32) -> impl Iterator<Item = u32> + use<'_> {
        self.edges(cell).map(|(to, _)| to)
    }

    fn steps_left(&self, &cell: &u32) -> u32 {
        2 * (self.side() - 1) - cell / self.side() - cell % self.side()
    }

    fn nearest(&self) -> Answer {
        Search::new(self.tolls()).nearest([Pos::ORIGIN]).map(|item| item.unwrap().1).last()
    }

    fn rival_nearest(&self) -> Answer {
        rival::dijkstra_reach(&0, |cell| self.edges(cell)).map(|item| item.total_cost).last()
    }

    /// The goal is near, since each route takes a search for each of its nodes.
    fn third_route(&self) -> Answer {
        let goal = Pos::new(0, self.side().isqrt() * 2);
        let mut search = Search::new(self.tolls());
        Some(search.routes_by_cost([Pos::ORIGIN], |&pos| pos == goal).nth(2)?.unwrap().cost())
    }

    fn rival_third_route(&self) -> Answer {
        let goal = self.side().isqrt() * 2;
        Some(rival::yen(&0, |cell| self.edges(cell), |&cell| cell == goal, 3).get(2)?.1)
    }

    fn corners(&self) -> [Pos; 3] {
        [Pos::ORIGIN, Pos::new(0, self.side() - 1), self.end()]
    }

    fn table(&self) -> Answer {
        Search::new(self.tolls()).costs_between(&self.corners()).unwrap().concat().into_iter().sum()
    }

    fn contracted(&self) -> Answer {
        let small = Search::new(self.tolls()).contract(self.corners(), |_| false).unwrap();
        Search::new(small).costs_between(&self.corners()).unwrap().concat().into_iter().sum()
    }

    fn rival_table(&self) -> Answer {
        let corners = [0, self.side() - 1, self.last()];
        let row = |from| {
            let costs = rival::dijkstra_all(from, |cell| self.edges(cell));
            corners.iter().filter_map(|to| Some(costs.get(to)?.1)).sum::<u32>()
        };
        Some(corners.iter().map(row).sum())
    }

    fn flow(&self) -> Answer {
        Search::new(self.tolls()).into_distances_to([self.end()]).unwrap().cost(&Pos::ORIGIN)
    }

    fn rival_flow(&self) -> Answer {
        let incoming =
            |&cell: &u32| self.steps(&cell).map(move |from| (from, self.0.cells()[cell as usize]));
        Some(rival::dijkstra_all(&self.last(), incoming)[&0].1)
    }

    fn both_ends(&self) -> Answer {
        Some(Search::new(self.walk()).bidirectional([Pos::ORIGIN], [self.end()]).unwrap()?.cost())
    }

    fn rival_both_ends(&self) -> Answer {
        let steps = |cell: &u32| self.steps(cell);
        Some(rival::bfs_bidirectional(&0, &self.last(), steps, steps)?.len() as u32 - 1)
    }

    fn closest(&self) -> Answer {
        let (end, mut search) = (self.end(), Search::new(self.tolls()));
        let near = search.astar_closest([Pos::ORIGIN], |&pos| pos == end, |pos| pos.manhattan(end));
        Some(near.unwrap()?.route.cost())
    }

    fn rival_closest(&self) -> Answer {
        let left = |cell: &u32| self.steps_left(cell);
        Some(rival::astar(&0, |cell| self.edges(cell), left, |&cell| cell == self.last())?.1)
    }

    /// With no estimate and a near goal, so that the time goes into trying routes.
    fn deepening(&self) -> Answer {
        let goal = Pos::new(0, self.side().ilog2() + 4);
        Some(
            Search::new(self.walk())
                .idastar([Pos::ORIGIN], |&pos| pos == goal, |_| 0)
                .unwrap()?
                .cost(),
        )
    }

    fn rival_deepening(&self) -> Answer {
        let (steps, goal) =
            (|cell: &u32| self.steps(cell).map(|to| (to, 1)), self.side().ilog2() + 4);
        Some(rival::idastar(&0, steps, |_| 0, |&cell| cell == goal)?.1)
    }

    fn regions(&self) -> Answer {
        Some(
            Search::new(self.walk()).components(self.0.find_where(|&toll| toll > 0)).unwrap().len()
                as u32,
        )
    }

    fn rival_regions(&self) -> Answer {
        let (mut seen, mut count) = (HashSet::<u32, foldhash::fast::RandomState>::default(), 0);
        for seed in self.0.cells().iter().positions(|&toll| toll > 0) {
            if !seen.contains(&(seed as u32)) {
                seen.extend(rival::bfs_reach(seed as u32, |cell| self.steps(cell)));
                count += 1;
            }
        }
        Some(count)
    }

    fn onward(&self) -> impl ImplicitGraph<Node = Pos, Weight = u32> {
        self.0.graph([Dir::Right, Dir::Down], |_, &to, _| Some(to))
    }

    /// The rival recurses, so the graph is a tree, which is shallow.
    fn sorted(&self) -> Answer {
        let tree = unweighted(|&n: &u32| self.children(n)).with_space(0..=self.last());
        Some(Search::new(tree).topological_sort([0]).unwrap().len() as u32)
    }

    fn rival_sorted(&self) -> Answer {
        Some(rival::topological_sort(&[0], |&n| self.children(n)).ok()?.len() as u32)
    }

    fn children(&self, parent: u32) -> std::ops::Range<u32> {
        2 * parent + 1..(2 * parent + 3).min(self.last() + 1)
    }

    fn longest(&self) -> Answer {
        let end = self.end();
        Some(
            Search::new(self.onward())
                .longest_route([Pos::ORIGIN], |&pos| pos == end)
                .unwrap()?
                .cost(),
        )
    }

    fn rival_longest(&self) -> Answer {
        let mut best = vec![0; self.side() as usize];
        for row in self.0.rows() {
            row.iter().zip(&mut best).fold(0, |left: u32, (toll, above)| {
                *above = left.max(*above) + toll;
                *above
            });
        }
        Some(best.last()? - self.0[Pos::ORIGIN])
    }
}
