//! Steps, turns, distances and orders.

use implicit_graph::grid::ShapeError;
use implicit_graph::prelude::*;

const SHAPE: Shape = Shape::new(3, 5);

fn pairs(positions: impl Iterator<Item = Pos>) -> Vec<(u32, u32)> {
    positions.map(|pos| (pos.row, pos.col)).collect()
}

#[test]
fn steps_stop_at_the_edge() {
    let around = |pos| pairs(Dir8::ALL.into_iter().filter_map(|dir| SHAPE.step(pos, dir)));
    assert_eq!(
        around(Pos::new(1, 1)),
        [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)]
    );
    assert_eq!(around(Pos::new(2, 4)), [(1, 4), (2, 3), (1, 3)]);
    assert_eq!(
        pairs(Offset::KNIGHT.into_iter().filter_map(|by| SHAPE.step(Pos::ORIGIN, by))),
        [(1, 2), (2, 1)]
    );
    assert_eq!(pairs(SHAPE.ray(Pos::new(1, 2), Dir::Left)), [(1, 1), (1, 0)]);
    assert_eq!(pairs(Grid::from_fn(SHAPE, |_| ()).adjacent(Pos::new(0, 4))), [(1, 4), (0, 3)]);
}

#[test]
fn steps_never_wrap_by_accident() {
    let vast = Shape::new(u32::MAX, u32::MAX);
    assert_eq!(vast.step(Pos::ORIGIN, Offset::new(i32::MIN, 0)), None);
    assert_eq!(vast.step(Pos::new(u32::MAX - 1, 0), Offset::new(i32::MAX, 0)), None);
}

#[test]
fn wrapping_steps_come_round() {
    assert_eq!(SHAPE.step_wrapping(Pos::ORIGIN, Dir8::UpLeft), Pos::new(2, 4));
    assert_eq!(SHAPE.step_wrapping(Pos::new(2, 4), Offset::new(7, -11)), Pos::new(0, 3));
    assert_eq!(Shape::new(0, 5).step_wrapping(Pos::ORIGIN, Dir::Right), Pos::ORIGIN);
}

#[test]
fn turns_go_clockwise() {
    assert_eq!(Dir::ALL.map(Dir::turn_right), [Dir::Right, Dir::Down, Dir::Left, Dir::Up]);
    for dir in Dir::ALL {
        let eight = Dir8::from(dir);
        assert_eq!(Offset::from(dir), Offset::from(eight));
        assert_eq!(Dir8::from(dir.turn_left()), eight.turn_left().turn_left());
        assert_eq!(Dir8::from(dir.turn_right()), eight.turn_right().turn_right());
        assert_eq!(Dir8::from(dir.reverse()), eight.reverse());
        assert!(!eight.is_diagonal() && eight.turn_right().is_diagonal());
    }
}

#[test]
fn distances() {
    let (a, b) = (Pos::new(1, 9), Pos::new(4, 2));
    assert_eq!((a.manhattan(b), a.chebyshev(b), Some(a.octile(b))), (10, 7, Octile::new(4, 3)));
}

#[test]
fn orders_by_row_and_by_column() {
    assert_eq!(pairs(Shape::new(2, 3).by_rows()), [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    assert_eq!(
        pairs(Shape::new(2, 3).by_columns()),
        [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)]
    );
    assert_eq!(Shape::new(2, 0).by_rows().count() + Shape::new(2, 0).by_columns().count(), 0);
}

#[test]
fn cells_are_found_mapped_and_changed() {
    let mut grid = Grid::from_rows([[1, 2, 3], [4, 2, 6]]).unwrap();
    assert_eq!(
        (grid.find(&2), grid.find(&9), grid.get(Pos::new(0, 3))),
        (Some(Pos::new(0, 1)), None, None)
    );
    assert_eq!(pairs(grid.find_where(|&cell| cell > 3)), [(1, 0), (1, 2)]);
    grid[Pos::new(1, 1)] = 5;
    assert_eq!(
        (grid.to_string(), grid.map(|cell| cell * 2).to_string()),
        ("123\n456".into(), "2 4 6\n8 10 12".into())
    );
    let ragged = Grid::from_rows([vec![1], vec![2], vec![]]);
    assert_eq!(ragged, Err(ShapeError::Ragged { row: 2, found: 0, expected: 1 }));
}

#[test]
#[should_panic = "(row 0, col 5) is outside the 3×5 grid"]
fn an_index_past_a_row_does_not_reach_the_next() {
    Grid::from_fn(SHAPE, |_| 0)[Pos::new(0, 5)] = 1;
}

#[test]
fn everyday_conversions() {
    let shape = Shape::new(2, 3);
    assert_eq!(Grid::from_vec(shape, (0..6).collect()), Grid::from_rows([[0, 1, 2], [3, 4, 5]]));
    let error = Grid::from_vec(shape, vec![0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "a 2×3 grid has 6 cells, but 7 were given");

    for (from, to) in shape.by_rows().flat_map(|from| shape.by_rows().map(move |to| (from, to))) {
        assert_eq!(shape.step(from, from.offset_to(to).unwrap()), Some(to));
    }
    assert_eq!(Pos::ORIGIN.offset_to(Pos::new(0, 1 << 31)), None);

    for spelling in ["^>v<", "↑→↓←", "URDL", "urdl"] {
        assert!(spelling.chars().map(Dir::from_char).eq(Dir::ALL.map(Some)));
    }
    assert!("SE.#".chars().all(|symbol| Dir::from_char(symbol).is_none()));
    assert!(Dir8::ALL.into_iter().filter(|dir| dir.is_diagonal()).eq(Dir8::DIAGONALS));
}
