//! The searcher against Dijkstra's algorithm, on random maps.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// From nearly open to nearly solid, with no water, some, or much.
fn terrains(shapes: impl Strategy<Value = Shape>) -> impl Strategy<Value = Grid<Terrain>> {
    let shares = (select(&[0_u8, 1, 4, 10, 20, 35]), select(&[0_u8, 0, 3, 60]));
    (shapes, shares).prop_flat_map(|(shape, (walls, water))| {
        let cell = move |percent| match percent {
            _ if percent < walls => Terrain::Blocked,
            _ if percent < walls + water => Terrain::Water,
            _ => Terrain::Ground,
        };
        let row = prop::collection::vec((0..100_u8).prop_map(cell), shape.cols as usize);
        prop::collection::vec(row, shape.rows as usize)
            .prop_map(|rows| Grid::from_rows(rows).unwrap())
    })
}

fn squarish(sides: std::ops::Range<u32>) -> impl Strategy<Value = Shape> {
    (sides.clone(), sides).prop_map(|(rows, cols)| Shape::new(rows, cols))
}

/// Thin maps, either way up, whose long side is near the end of a word or of a scan's window.
fn around_word_edges() -> impl Strategy<Value = Shape> {
    let long = (select(&[8_u32, 32, 57, 64, 114, 128, 192]), 0..5_u32)
        .prop_map(|(edge, by)| edge + by - 2);
    (long, 1..5_u32, any::<bool>()).prop_map(|(long, short, is_tall)| {
        if is_tall { Shape::new(long, short) } else { Shape::new(short, long) }
    })
}

fn pick(shape: Shape, index: Index) -> Pos {
    let cell = index.index((shape.rows * shape.cols) as usize) as u32;
    Pos::new(cell / shape.cols, cell % shape.cols)
}

/// Checks the routes from `start` to one cell in every `stride`.
fn check(
    searcher: &mut Searcher,
    maps: &[Map],
    terrain: &Grid<Terrain>,
    start: Pos,
    stride: usize,
) {
    for (goal, &expected) in naive_costs(terrain, start).iter().step_by(stride) {
        for map in maps {
            assert_finds(searcher, (map, terrain), (start, goal), expected);
        }
    }
}

fn check_fresh(terrain: &Grid<Terrain>, start: Index, stride: usize) {
    let maps = plain_and_prepared(map_of(terrain));
    check(&mut Searcher::new(), &maps, terrain, pick(terrain.shape(), start), stride);
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn small_maps(terrain in terrains(squarish(1..14)), start: Index) {
        check_fresh(&terrain, start, 1);
    }

    #[test]
    fn sides_around_word_edges(terrain in terrains(around_word_edges()), start: Index) {
        check_fresh(&terrain, start, 5);
    }

    #[test]
    fn edits_between_queries(
        mut terrain in terrains(prop_oneof![4 => squarish(2..12), 1 => around_word_edges()]),
        steps in prop::collection::vec(
            (any::<[Index; 2]>(), select(&[Terrain::Ground, Terrain::Blocked, Terrain::Water]), any::<bool>()),
            8,
        ),
    ) {
        let (mut maps, mut searcher) = ([map_of(&terrain)], Searcher::new());
        for (places, new, is_prepared) in steps {
            let [cell, start] = places.map(|index| pick(terrain.shape(), index));
            if is_prepared {
                maps[0].prepare();
            }
            terrain[cell] = new;
            maps[0].set_terrain(cell, new).unwrap();
            check(&mut searcher, &maps, &terrain, start, 7);
        }
        for pos in terrain.shape().by_rows() {
            let mut edges = Vec::new();
            maps[0].neighbors(&pos, |to, weight| edges.push((to, weight)));
            prop_assert!(edges.into_iter().sorted().eq(naive_moves(&terrain, pos).sorted()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn one_searcher_on_large_maps_of_many_sizes(
        terrains in prop::collection::vec(terrains(prop_oneof![squarish(40..90), squarish(1..9)]), 3),
        start: Index,
    ) {
        let mut searcher = Searcher::new();
        for terrain in &terrains {
            let maps = plain_and_prepared(map_of(terrain));
            check(&mut searcher, &maps, terrain, pick(terrain.shape(), start), 61);
        }
    }
}
