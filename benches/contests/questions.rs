//! Budgets, sources, and what the guards cost.

use std::collections::VecDeque;

use implicit_graph::Weight;
use implicit_graph::prelude::*;

use super::*;

pub(crate) const TRUSTING: &str = "trusting";
pub(crate) const KEPT: &str = "kept search";
pub(crate) const SOURCES: &str = "sources";

fn random_grid<T>(side: u32, mut cell: impl FnMut(&mut dyn FnMut(u32) -> u32) -> T) -> Grid<T> {
    let mut roll = dice();
    Grid::from_fn(Shape::new(side, side), |_| cell(&mut roll))
}

/// The fewest steps between two corners, with up to `most` walls broken.
pub(crate) fn breaking(side: u32, most: u32) -> Vec<Contender> {
    let end = Pos::new(side - 1, side - 1);
    Contest::new(random_grid(side, |roll| roll(10) < 3), |walls| best_for_each_cell(walls, most))
        .with(BY_HAND, move |walls| best_for_each_cell(walls, most))
        .with(RULE, move |walls| {
            let digging = walls.graph(Dir::ALL, |_, &wall, _| Some((1_u32, u32::from(wall))));
            let found = Search::new(digging).cost_within([Pos::ORIGIN], |&pos| pos == end, most);
            found.unwrap().map(|(steps, _)| steps)
        })
        .contenders
}

fn best_for_each_cell(walls: &Grid<bool>, most: u32) -> Answer {
    let (side, walls) = (walls.shape().cols, walls.cells());
    let (mut least_broken, mut queue) =
        (vec![most + 1; walls.len()], VecDeque::from([(0_u32, 0_u32, 0, 0)]));
    least_broken[0] = 0;
    while let Some((row, col, broken, steps)) = queue.pop_front() {
        if (row, col) == (side - 1, side - 1) {
            return Some(steps);
        }
        for (row, col) in
            [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))]
        {
            if row < side && col < side {
                let cell = (row * side + col) as usize;
                let broken = broken + u32::from(walls[cell]);
                if broken < least_broken[cell] {
                    least_broken[cell] = broken;
                    queue.push_back((row, col, broken, steps + 1));
                }
            }
        }
    }
    None
}

/// A map from 100 wells on a raster, with and without the well of every cell.
pub(crate) fn catchments(side: u32) -> Vec<Contender> {
    let mut roll = dice();
    let wells = [(); 100].map(|()| Pos::new(roll(side), roll(side)));
    let map = move |raster: &'static Grid<f64>| {
        let cost = |from: &f64, to: &f64, dir: Dir8| {
            Some((from + to) * if dir.is_diagonal() { 0.5_f64.sqrt() } else { 0.5 })
        };
        Search::new(raster.graph(Dir8::ALL, cost)).into_distances(wells).unwrap()
    };
    Contest::new(random_grid(side, |roll| 1.0 + f64::from(roll(900)) / 100.0), |_| {
        Some(side * side)
    })
    .with(RULE, move |raster| Some(map(raster).len() as u32))
    .with(SOURCES, move |raster| {
        let map = map(raster);
        Some(
            Grid::from_fn(raster.shape(), |pos| map.source_of(&pos))
                .cells()
                .iter()
                .flatten()
                .count() as u32,
        )
    })
    .contenders
}

/// Times one query with its guards, with them in a search that is kept, and with them off. The
/// answer only says that there is a route, since other contests hold these engines to their costs.
fn guarded<G: ImplicitGraph + 'static>(
    graph: impl Fn(&'static Grid<i8>) -> G + Copy + 'static,
    ask: impl Fn(&mut Search<G>) -> bool + Copy + 'static,
) -> Vec<Contender> {
    let kept = std::cell::RefCell::new(None);
    Contest::new(random_grid(GUARDED_SIDE, |roll| 1 + roll(9) as i8), |_| Some(1))
        .with(GENERIC, move |digits| ask(&mut Search::new(graph(digits))).then_some(1))
        .with(KEPT, move |digits| {
            ask(kept.borrow_mut().get_or_insert_with(|| Search::new(graph(digits)))).then_some(1)
        })
        .with(TRUSTING, move |digits| {
            ask(&mut Search::new(graph(digits)).assume_no_negative_edges().allow_overestimates())
                .then_some(1)
        })
        .contenders
}

const GUARDED_SIDE: u32 = 500;

fn steps<W: From<u8>>(digits: &Grid<i8>, pos: Pos) -> impl Iterator<Item = (Pos, W)> {
    Dir::ALL
        .into_iter()
        .filter_map(move |dir| digits.step(pos, dir))
        .map(|to| (to, W::from(digits[to] as u8)))
}

fn reaches<G: ImplicitGraph<Node = Pos>>(goal: Pos) -> impl Fn(&mut Search<G>) -> bool + Copy {
    move |search| matches!(search.cost_between(Pos::ORIGIN, goal), Ok(Some(_)))
}

pub(crate) fn signed_rule<W: Weight + From<i8> + 'static>(goal: Pos) -> Vec<Contender> {
    guarded(|digits| digits.graph(Dir::ALL, |_, &to, _| Some(W::from(to))), reaches(goal))
}

pub(crate) fn signed_closure(goal: Pos) -> Vec<Contender> {
    guarded(
        |digits| from_fn(move |&pos: &Pos| steps::<i32>(digits, pos)).with_space(digits.shape()),
        reaches(goal),
    )
}

pub(crate) fn signed_hashed(goal: Pos) -> Vec<Contender> {
    guarded(|digits| from_fn(move |&pos: &Pos| steps::<i32>(digits, pos)), reaches(goal))
}

pub(crate) fn estimated(goal: Pos) -> Vec<Contender> {
    guarded(
        |digits| digits.graph(Dir::ALL, |_, &to, _| Some(to as u32)),
        move |search| {
            matches!(
                search.astar([Pos::ORIGIN], |&pos| pos == goal, |pos| pos.manhattan(goal)),
                Ok(Some(_))
            )
        },
    )
}

/// No option turns this guard off, so the trusting side has the same numbers from a space of ours.
pub(crate) fn keyed(goal: Pos) -> Vec<Contender> {
    let graph = |digits| from_fn(move |&pos: &Pos| steps::<u32>(digits, pos));
    let mut sides = guarded(
        move |digits| graph(digits).with_space(by_key(digits.shape(), |&pos: &Pos| pos)),
        reaches(goal),
    );
    sides.pop();
    sides.extend(
        guarded(move |digits| graph(digits).with_space(digits.shape()), reaches(goal)).pop(),
    );
    sides
}
