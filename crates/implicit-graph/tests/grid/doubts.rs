//! Where two readings give different grids, the text is refused, and an option gives each reading.

use implicit_graph::grid::ReadErrorKind::{self, *};
use implicit_graph::grid::{Layout, Reader};

/// `reader` refuses `text` and names `option`, and each of the `readings` gives its cells.
#[track_caller]
fn assert_settled(
    reader: Reader,
    text: &str,
    kind: ReadErrorKind,
    option: &str,
    readings: &[(Reader, &[f64])],
) {
    let error = reader.read_str::<f64>(text).expect_err(text);
    assert!(error.kind() == kind && error.to_string().contains(option), "{text}: {error:?}");
    for (reader, cells) in readings {
        assert_eq!(reader.read_str::<f64>(text).expect(text).cells(), *cells, "{text}");
    }
}

const NEW: Reader = Reader::new();

#[test]
fn a_first_row_that_counts_up() {
    let readings = [(NEW.header(true), &[7., 9.][..]), (NEW.header(false), &[0., 1., 7., 9.])];
    assert_settled(NEW, "0,1\n7,9", AmbiguousHeader, "Reader::header", &readings);
    for text in ["0 1 2\n5 9 5", "1;2;3;4;5\n7;7;7;7;7", "| 4 | 2 |\n|--|--|\n| 4 | 3 |"] {
        assert_settled(NEW, text, AmbiguousHeader, "Reader::header", &[]);
    }
    for text in ["0 1\n1 0", "1 2 3\n9 9 9", "0 1 2\n3 4 5", "1 2 3 4\n4 4 1 1"] {
        assert_eq!(NEW.read_str::<u8>(text).expect(text).shape().rows, 2, "{text}");
    }
}

#[test]
fn a_first_column_that_counts_up() {
    let (with, without) = (NEW.index_column(true), NEW.index_column(false));
    let readings = [(with, &[7., 8., 9.][..]), (without, &[0., 7., 1., 8., 2., 9.])];
    for text in ["0,7\n1,8\n2,9", "id,x\n0,7\n1,8\n2,9"] {
        assert_settled(NEW, text, AmbiguousIndex, "Reader::index_column", &readings);
    }
    let named = "    a  b\nid\n10  7  8\n25  9  9";
    let readings = [(NEW.index_column(true), &[7., 8., 9., 9.][..])];
    assert_settled(NEW, named, AmbiguousIndex, "index_column", &readings);
    assert_settled(NEW, "Level one\n1 5 9\n2 8 6", AmbiguousIndex, "index_column", &[]);
}

#[test]
fn blank_edges_where_an_empty_cell_has_a_value() {
    let filled = || NEW.empty_cell("0");
    for (text, all) in
        [("5,2,\n3,4,", [5., 2., 0., 3., 4., 0.]), ("5,2\n3,4\n,", [5., 2., 3., 4., 0., 0.])]
    {
        let readings =
            [(filled().margins(true), &[5., 2., 3., 4.][..]), (filled().margins(false), &all)];
        assert_settled(filled(), text, AmbiguousMargin, "Reader::margins", &readings);
    }
}

#[test]
fn numbers_beside_a_list() {
    for text in [
        r#"{"start": [0, 1], "grid": [[1, 2]]}"#,
        r#"{"grid": [[1, 2]], "goal": {"x": 1, "y": 0}}"#,
        "{\n\"start\": [\n0,\n1\n],\n\"grid\": [[1, 2]]}",
        "{ rows: 2, grid: [[1, 2]] }",
        "grid = [[1, 2]], k = 2",
    ] {
        assert_settled(
            NEW,
            text,
            OtherData,
            "skip_other_data",
            &[(NEW.skip_other_data(), &[1., 2.])],
        );
    }
    let flat = r#"{"width": 2, "data": [1, 2, 3, 4]}"#;
    assert_settled(NEW.skip_other_data(), flat, Syntax, "its own brackets", &[]);
}

#[test]
fn a_mark_that_may_be_for_thousands() {
    for (text, mark) in [("2;1.500", '.'), ("2;1,500", ','), ("2,\"1,500\"", ',')] {
        let readings = [(NEW.decimal_mark(mark), &[2., 1.5][..])];
        assert_settled(NEW, text, AmbiguousNumber, "decimal_mark", &readings);
    }
    // A row of single digits takes the fast path, and its whole numbers count as any others do.
    for (text, first) in [("7\t8\n1.500\t2.500", 7.), ("70\t8\n1.500\t2.500", 70.)] {
        let readings = [(NEW.decimal_mark('.'), &[first, 8., 1.5, 2.5][..])];
        assert_settled(NEW, text, AmbiguousNumber, "decimal_mark", &readings);
    }
    assert_settled(NEW, "1.500;0,5", AmbiguousNumber, "thousands", &[]);
    // No other number outvotes the mark that the user names.
    assert_settled(NEW.decimal_mark(','), "1.500;2.5", AmbiguousNumber, "thousands", &[]);
    assert_eq!(NEW.read_str::<i64>("1 2 1.000").unwrap_err().column(), Some(5));
}

#[test]
fn one_column_of_numbers() {
    let readings = [(NEW.layout(Layout::Separated), &[8., 9., 10.][..])];
    assert_settled(NEW, "8\n9\n10", OneColumn, "Layout::Separated", &readings);
    let readings = [(NEW.header(true), &[10., 20.][..]), (NEW.header(false), &[1., 0., 2., 0.])];
    assert_settled(NEW, "cost\n10\n20", AmbiguousHeader, "Reader::header", &readings);
}
