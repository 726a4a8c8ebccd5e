//! The grid puzzles: known answers, and naive twins written from the statements.

use std::fmt::Debug;

use implicit_graph::prelude::*;
use implicit_graph_puzzles::arrows::{Arrow, Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::Maze;
use implicit_graph_puzzles::weights::{Decimal, Moves, Weights};
use implicit_graph_puzzles::{Puzzle, PuzzleError, generate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Improves the costs over all cells until nothing changes. `weight` prices a move from a cell.
fn naive(shape: Shape, weight: impl Fn(Pos, Pos, (i64, i64)) -> Option<u32>) -> Option<u32> {
    let mut edges = Vec::new();
    for from in shape.by_rows() {
        for by in (-2..=2).flat_map(|rows| (-2..=2).map(move |cols| (rows, cols))) {
            let to =
                Pos::new(from.row.wrapping_add_signed(by.0), from.col.wrapping_add_signed(by.1));
            if shape.contains(to)
                && let Some(weight) = weight(from, to, (by.0.into(), by.1.into()))
            {
                edges.push((from, to, weight));
            }
        }
    }
    let mut costs = Grid::from_fn(shape, |pos| (pos == Pos::ORIGIN).then_some(0));
    loop {
        let before = costs.clone();
        for &(from, to, weight) in &edges {
            if let Some(cost) = costs[from] {
                costs[to] = Some(costs[to].unwrap_or(u32::MAX).min(cost + weight));
            }
        }
        if costs == before {
            return costs[shape.bottom_right()?];
        }
    }
}

fn naive_knight(board: &Grid<bool>) -> Option<u32> {
    naive(board.shape(), |_, to, (rows, cols)| {
        (cols > 0 && (rows * cols).abs() == 2 && !board[to]).then_some(1)
    })
}

fn naive_arrows(numbers: &Grid<u8>) -> Option<u32> {
    let number = |by| (1..).zip([(0, 1), (0, -1), (1, 0), (-1, 0)]).find(|&(_, side)| side == by);
    naive(numbers.shape(), |from, _, by| {
        number(by).map(|(number, _)| u32::from(numbers[from] != number))
    })
}

/// The puzzle's cost, which its adapter and its rule must both give.
fn cost<P: Puzzle<Weight: Debug>>(puzzle: &P) -> Option<P::Weight> {
    let by_adapter = puzzle.cost_with(&mut Search::new(puzzle));
    assert_eq!(puzzle.cost(), by_adapter);
    by_adapter.unwrap()
}

fn assert_knight(board: Grid<bool>, expected: Option<u32>) {
    let knight = Knight::new(board);
    let route = knight.route().unwrap();
    assert_eq!(
        [cost(&knight), KnightKernel::new(&knight).cost(), route.map(|route| route.cost())],
        [expected; 3]
    );
}

fn assert_arrows(grid: Grid<Arrow>, expected: u32) {
    let arrows = Arrows::new(grid.clone()).unwrap();
    assert_eq!((cost(&arrows), ArrowsKernel::new(&arrows).cost()), (Some(expected), expected));

    let (mut turned, turns) = (grid, arrows.turns(arrows.route().unwrap().unwrap().nodes()));
    for turn in &turns {
        assert_eq!(std::mem::replace(&mut turned[turn.pos], Arrow(turn.to)), Arrow(turn.from));
    }
    let followed = std::iter::successors(Some(Pos::ORIGIN), |&pos| turned.step(pos, turned[pos].0));
    assert!(followed.take(turned.cells().len()).any(|pos| arrows.is_goal(&pos)));
    assert_eq!(turns.len(), expected as usize);
}

fn corner_to_corner(walls: &Grid<bool>) -> Maze {
    let tiles = walls.to_string().parse().unwrap();
    Maze::new(tiles, Some(Pos::ORIGIN), walls.shape().bottom_right()).unwrap()
}

fn empty(rows: u32, cols: u32) -> Grid<bool> {
    Grid::from_fn(Shape::new(rows, cols), |_| false)
}

#[test]
fn the_knights_statement() {
    for (board, expected) in [
        ("0000\n0000\n0000", Some(3)),
        ("0000\n0000\n0100", None),
        ("1000\n0000\n0000", Some(3)),
        ("000\n001", None),
        ("1", Some(0)),
        ("[]", None),
        ("[[]]", None),
    ] {
        assert_knight(board.parse().unwrap(), expected);
    }
    assert_knight(empty(2, 7), Some(3));
}

#[test]
fn the_kernels_lanes_do_not_saturate() {
    assert_knight(empty(3, 100_001), Some(50_000));
    // Two rows allow only long jumps, which alternate between them.
    assert_eq!(KnightKernel::new(&Knight::new(empty(2, 140_003))).cost(), Some(70_001));
    // A blocked middle row allows only short ones: as many moves as a narrow lane can count, and more.
    for cols in [65_534, 65_536, 65_538] {
        let board = Grid::from_fn(Shape::new(3, cols), |pos| pos.row == 1);
        assert_eq!(KnightKernel::new(&Knight::new(board)).cost(), Some(cols - 1));
    }
}

#[test]
fn the_arrows_statement() {
    for (grid, expected) in [
        ("1111\n2222\n1111\n2222", 3),
        ("113\n322\n114", 0),
        ("12\n43", 1),
        ("v>v\n>^<", 0),
        ("4", 0),
    ] {
        assert_arrows(grid.parse().unwrap(), expected);
    }
    assert_arrows(Grid::from_fn(Shape::new(100, 100), |_| Arrow(Dir::Left)), 198);
    assert_eq!(Arrows::new("[[]]".parse().unwrap()), Err(PuzzleError::NoCells));
}

#[test]
fn the_arrow_kernel_follows_a_snake_through_every_tile_edge() {
    let snake = |along: u32, across: u32, [onward, back, over]: [Dir; 3]| match across % 2 {
        0 if along < 26 => Arrow(onward),
        1 if along > 0 => Arrow(back),
        _ => Arrow(over),
    };
    let shape = Shape::new(27, 27);
    assert_arrows(
        Grid::from_fn(shape, |pos| snake(pos.col, pos.row, [Dir::Right, Dir::Left, Dir::Down])),
        0,
    );
    assert_arrows(
        Grid::from_fn(shape, |pos| snake(pos.row, pos.col, [Dir::Down, Dir::Up, Dir::Right])),
        0,
    );
}

#[test]
fn the_kernels_agree_with_the_generic_solvers_on_every_shape() {
    let sides = || (1..=19).chain([24, 31, 32, 33, 49, 70]);
    for (seed, (rows, cols)) in
        (0..).zip(sides().flat_map(|rows| sides().map(move |cols| (rows, cols))))
    {
        let arrows = Arrows::new(generate::arrows(Shape::new(rows, cols), seed)).unwrap();
        assert_eq!(Ok(Some(ArrowsKernel::new(&arrows).cost())), arrows.cost(), "{rows}×{cols}");
        let knight = Knight::new(generate::knight(Shape::new(rows, cols), seed));
        assert_eq!(Ok(KnightKernel::new(&knight).cost()), knight.cost(), "{rows}×{cols}");
    }
}

fn grids<T: std::fmt::Debug>(
    cell: impl Strategy<Value = T> + Clone,
) -> impl Strategy<Value = Grid<T>> {
    let rows = (1..19_usize).prop_flat_map(move |cols| {
        prop::collection::vec(prop::collection::vec(cell.clone(), cols), 1..19)
    });
    rows.prop_map(|rows| Grid::from_rows(rows).unwrap())
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn the_knight_agrees_with_its_naive_twin(board in grids(prop::bool::weighted(0.25))) {
        assert_knight(board.clone(), naive_knight(&board));
    }

    #[test]
    fn the_arrows_agree_with_their_naive_twin(numbers in grids(1..=4_u8)) {
        assert_arrows(numbers.to_string().parse().unwrap(), naive_arrows(&numbers).unwrap());
    }

    #[test]
    fn mazes_agree_with_their_naive_twins(walls in grids(prop::bool::weighted(0.25))) {
        let is_side = |(rows, cols): (i64, i64)| rows.abs() + cols.abs() == 1;
        let steps = naive(walls.shape(), |from, to, by| (is_side(by) && !walls[from] && !walls[to]).then_some(1));
        let broken = naive(walls.shape(), |_, to, by| is_side(by).then(|| walls[to].into()));
        let maze = corner_to_corner(&walls);
        prop_assert_eq!(cost(&maze), steps.filter(|_| !walls[Pos::ORIGIN]));
        prop_assert_eq!(cost(&maze.break_walls()), broken);
    }

    #[test]
    fn eight_way_mazes_agree_with_their_naive_twins(walls in grids(prop::bool::weighted(0.45))) {
        let is_near = |(rows, cols): (i64, i64)| rows.abs().max(cols.abs()) == 1;
        let steps = naive(walls.shape(), |from, to, by| (is_near(by) && !walls[from] && !walls[to]).then_some(1));
        let maze = corner_to_corner(&walls);
        let (maze, steps) = (maze.eight_ways(), steps.filter(|_| !walls[Pos::ORIGIN]));
        prop_assert_eq!(cost(&maze), steps);

        let price = |(rows, cols): (i64, i64)| 1000 + u32::from(rows != 0 && cols != 0);
        let priced = naive(walls.shape(), |_, to, by| (is_near(by) && !walls[to]).then(|| price(by)));
        let route = maze.straightest_route().unwrap();
        let paid = route.map(|route| route.windows(2).map(|step| 999 + step[0].manhattan(step[1])).sum());
        prop_assert_eq!(paid, steps.and(priced));
    }

    #[test]
    fn decimal_weights_agree_with_their_naive_twins(cents in grids(prop::option::weighted(0.85, 0..300_u32))) {
        // The shortest digits of the nearest float are those of the exact value.
        let written = |cents: u32| (f64::from(cents) / 100.0).to_string();
        let rows = cents.rows().map(|row| row.iter().map(|cell| cell.map_or("inf".into(), written)).collect());
        let text = format!("{:?}", rows.collect::<Vec<Vec<_>>>());
        for (moves, least) in [(Moves::Four, -1), (Moves::RightDown, 0)] {
            let is_move = |(rows, cols): (i64, i64)| rows.abs() + cols.abs() == 1 && rows.min(cols) >= least;
            let rest = naive(cents.shape(), |_, to, by| cents[to].filter(|_| is_move(by)));
            let all = rest.zip(cents[Pos::ORIGIN]).map(|(rest, first)| rest + first);
            let weights = Weights::<Decimal>::new(text.parse().unwrap(), moves).unwrap();
            let printed = |weights: &Weights<Decimal>| cost(weights).map(|sum| sum.to_string());
            prop_assert_eq!(printed(&weights), all.map(written));
            prop_assert_eq!(printed(&weights.skip_start()), rest.map(written));
        }
    }

    #[test]
    fn weights_agree_with_their_naive_twins(digits in grids(0..10_u32)) {
        for (moves, least) in [(Moves::Four, -1), (Moves::RightDown, 0)] {
            let is_move = |(rows, cols): (i64, i64)| rows.abs() + cols.abs() == 1 && rows.min(cols) >= least;
            let rest = i64::from(naive(digits.shape(), |_, to, by| is_move(by).then(|| digits[to])).unwrap());
            let weights = Weights::new(digits.map(|&digit| i64::from(digit)), moves).unwrap();
            prop_assert_eq!(cost(&weights), Some(rest + i64::from(digits[Pos::ORIGIN])));
            prop_assert_eq!(cost(&weights.skip_start()), Some(rest));
        }
    }
}
