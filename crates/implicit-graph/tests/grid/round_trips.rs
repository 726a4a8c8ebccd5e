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

/// Random numbers may look like a size line, a header or an index.
const PLAIN: Reader = Reader::new().size_line(false).header(false).index_column(false);

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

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
            prop_assert_eq!(PLAIN.read_str(&text), Ok(grid.clone()), "{}", text);
            let sized = format!("A title{end}{end}{} {}{end}{text}", rows.len(), rows[0].len());
            prop_assert_eq!(PLAIN.size_line(true).read_str(&sized), Ok(grid.clone()), "{}", sized);
        }
    }

    #[test]
    fn tables_with_a_header(rows in rows(-300..300, 2), has_index: bool) {
        let grid = Grid::<i32>::from_rows(rows.clone()).unwrap();
        let names = (1..=rows[0].len()).map(|col| format!("V{col}")).collect();
        let cells = rows.iter().map(|row| row.iter().map(i32::to_string).collect());
        let mut table: Vec<Vec<String>> = [names].into_iter().chain(cells).collect();
        for (place, row) in table.iter_mut().enumerate().filter(|_| has_index) {
            row.insert(0, place.checked_sub(1).map_or(String::new(), |index| index.to_string()));
        }
        let flush: Vec<Vec<_>> =
            table.iter().map(|row| row.iter().map(|cell| format!("{cell:>5}")).collect()).collect();
        let markdown = join(&table, ["| ", " | ", " |", "\n"]).replacen('\n', "\n|---|--:|\n", 1);
        for text in [
            join(&table, ["", ",", "", "\r\n"]),
            join(&table, ["", "\t", "", "\n"]),
            join(&table, ["\"", "\";\"", "\"", "\n"]),
            join(&flush, ["", "", "", "\n"]),
            markdown,
        ] {
            for reader in [Reader::new(), Reader::new().header(true)] {
                prop_assert_eq!(reader.size_line(false).index_column(has_index).read_str(&text), Ok(grid.clone()), "{}", text);
            }
        }
    }

    #[test]
    fn decimals(rows in rows(prop_oneof![9 => (-9999..9999).prop_map(|n| f64::from(n) / 100.0), 1 => Just(f64::INFINITY)], 2)) {
        let grid = Grid::from_rows(rows.clone()).unwrap();
        let forms = [["", ";", "", "\n"], ["", "\t", "", "\n"], ["", " ", "", "\n"], ["\"", "\",\"", "\"", "\n"]];
        let points = forms.map(|form| join(&rows, form));
        let commas = points.clone().map(|text| text.replace('.', ","));
        for text in points.into_iter().chain(commas).chain([format!("{rows:?}"), join(&rows, ["", ",", "", "\n"])]) {
            prop_assert_eq!(PLAIN.read_str(&text), Ok(grid.clone()), "{}", text);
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
