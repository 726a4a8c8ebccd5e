//! Endless planes, hexagons, cells within a radius, and boxes.

use implicit_graph::prelude::*;
use implicit_graph::unweighted;
use itertools::iproduct;

#[test]
fn distances_on_open_planes_are_those_that_a_search_finds() {
    type Distance = fn(Offset, Offset) -> u32;
    let squares = (Dir::ALL.map(Offset::from).to_vec(), Offset::manhattan as Distance, 61);
    let hexagons = (Offset::HEX.to_vec(), Offset::hex_distance as Distance, 91);
    for (moves, distance, cells_within_5) in [squares, hexagons] {
        let start = Offset::new(2, -3);
        let plane = unweighted(|&at: &Offset| moves.iter().map(move |&by| at + by));
        let near = Search::new(plane).max_cost(5).into_distances([start]).unwrap();
        assert_eq!(near.len(), cells_within_5);
        assert!(
            near.iter()
                .all(|(&at, steps)| [distance(start, at), distance(at, start)] == [steps; 2])
        );
    }
    let (low, high) = (Offset::new(i32::MIN, i32::MIN), Offset::new(i32::MAX, i32::MAX));
    assert_eq!([low.manhattan(high), low.hex_distance(high)], [u32::MAX; 2]);
}

#[test]
#[should_panic = "range of i32"]
fn an_offset_never_wraps() {
    let _ = Offset::new(0, i32::MAX) + Dir::Right;
}

#[test]
fn the_cells_within_a_radius_are_clipped_to_the_shape() {
    let shape = Shape::new(4, 6);
    for (center, radius) in iproduct!(Shape::new(7, 9).by_rows(), (0..12).chain([u32::MAX])) {
        let expected = shape.by_rows().filter(|pos| pos.manhattan(center) <= radius);
        assert!(shape.within(center, radius).eq(expected), "{center} {radius}");
    }
}

#[test]
fn an_array_of_ranges_numbers_a_box() {
    let (open, closed) = ([0..2, -1..2, 5..9], [0..=1, -1..=1, 5..=8]);
    for (index, (x, y, z)) in iproduct!(0..2, -1..2, 5..9).enumerate() {
        assert_eq!([open.index_of(&[x, y, z]), closed.index_of(&[x, y, z])], [Some(index); 2]);
    }
    assert_eq!(Space::<[i32; 3]>::node_count(&open), Some(24));
    assert_eq!([open.index_of(&[0, 2, 5]), closed.index_of(&[0, 0, 4])], [None; 2]);
    assert_eq!(Space::<[u64; 2]>::node_count(&[0..u64::MAX, 0..2]), None);
}
