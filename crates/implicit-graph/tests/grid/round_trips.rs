//! A random grid, written in each form, reads back as itself.

use implicit_graph::grid::{Grid, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn rows<T: std::fmt::Debug>(
    cell: impl Strategy<Value = T> + Clone,
    min_cols: usize,
) -> impl Strategy<Value = Vec<Vec<T>>> {
    (min_cols..7).prop_flat_map(move |cols| vec(vec(cell.clone(), cols), 1..6))
}

fn join<T: ToString>(rows: &[Vec<T>], [open, between, close, row_gap]: [&str; 4]) -> String {
    let row = |row: &Vec<T>| {
        open.to_owned() + &row.iter().map(T::to_string).collect::<Vec<_>>().join(between) + close
    };
    rows.iter().map(row).collect::<Vec<_>>().join(row_gap)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nested_lists(rows in rows(prop_oneof![0..10, -300..300], 1)) {
        let grid = Grid::<i32>::from_rows(rows.clone()).unwrap();
        for text in [
            format!("{rows:?}"),
            format!("{rows:#?}"),
            format!("[{}]", join(&rows, ["[", ",", "]", ","])),
            format!("[{}]", join(&rows, ["[", " ", "]", "\n "])),
            format!("[{}]", join(&rows, ["", " ", "", "; "])),
            format!("new int[][] {{{}}};", join(&rows, ["{", ", ", "}", ",\r\n"])),
            format!("vec![{}]", join(&rows, ["vec![\"", "\", \"", "\"]", ", "])),
        ] {
            prop_assert_eq!(text.parse(), Ok(grid.clone()), "{}", text);
        }
    }

    #[test]
    fn separated_rows(rows in rows(prop_oneof![0..10, -300..300], 2), end in "\n|\r\n|\r") {
        let grid = Grid::<i32>::from_rows(rows.clone()).unwrap();
        for [open, between, close] in [["", " ", ""], ["  ", "  ", " "], ["", ",", ""], ["", "; ", ";"], ["", "\t", ""], ["\"", "\",\"", "\""]] {
            let text = join(&rows, [open, between, close, &end]);
            prop_assert_eq!(Reader::new().size_line(false).read_str(&text), Ok(grid.clone()), "{}", text);
            let sized = format!("A title{end}{end}{} {}{end}{text}", rows.len(), rows[0].len());
            prop_assert_eq!(Reader::new().size_line(true).read_str(&sized), Ok(grid.clone()), "{}", sized);
        }
    }

    #[test]
    fn packed_rows(rows in rows(0..10_u8, 1)) {
        let grid = Grid::from_rows(rows.clone()).unwrap();
        for text in [grid.to_string(), format!("[{}]", join(&rows, ["'", "", "'", ", "]))] {
            prop_assert_eq!(text.parse(), Ok(grid.clone()), "{}", text);
        }
    }

    #[test]
    fn verbatim_characters(rows in rows(prop::sample::select(vec![' ', '#', 'a', ',', ']', '"', 'é']), 1)) {
        let grid = Grid::from_rows(rows).unwrap();
        prop_assume!(grid.cells().iter().any(|&cell| cell != ' '));
        prop_assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}
