//! Tables as data tools write them.

use implicit_graph::grid::ReadErrorKind::*;
use implicit_graph::grid::{Grid, Layout, Reader};

fn grid() -> Grid<i32> {
    Grid::from_rows([[5, 9, 7], [8, 6, 5]]).unwrap()
}

#[test]
fn headers_and_indexes_are_left_out() {
    for text in [
        // pandas
        ",0,1,2\n0,5,9,7\n1,8,6,5",
        ",a,b,c\n3,5,9,7\n7,8,6,5",
        "   0  1  2\n0  5  9  7\n1  8  6  5",
        "    north  mid  south\n12      5    9      7\n40      8    6      5",
        "name,x,y,z\ntop,5,9,7\nlow,8,6,5",
        "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   5 |   9 |   7 |\n|  1 |   8 |   6 |   5 |",
        // R
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,9,7\n\"2\",8,6,5",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 5 9 7\n\"2\" 8 6 5",
        "  V1 V2 V3\n1  5  9  7\n2  8  6  5",
        "     [,1] [,2] [,3]\n[1,]    5    9    7\n[2,]    8    6    5",
        // MATLAB and Octave
        "A =\n\n     5     9     7\n     8     6     5\n",
        "ans =\n\n  2×3 table\n\n    Var1    Var2    Var3\n    ____    ____    ____\n\n     5       9       7\n     8       6       5",
        "# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 5 9 7\n 8 6 5",
        // numpy
        "# x,y,z\n5.000e+00,9.000e+00,7.000e+00\n8.000e+00,6.000e+00,5.000e+00",
        "# two rows\n5 9 7\n8 6 5",
        // Markdown and spreadsheets
        "## Costs\n\n| a | b | c |\n|:-:|---|--:|\n| 5 | 9 | 7 |\n| 8 | 6 | 5 |",
        "a | b | c\n--- | --- | ---\n5 | 9 | 7\n8 | 6 | 5",
        "| | | |\n|-|-|-|\n|5|9|7|\n|8|6|5|",
        "Costs,,\n\"to go, net\",\"say \"\"b\"\"\",col c\n5,9,7\n8,6,5",
        "\"\",\"a\",\"b\",\"c\"\n\"p;q\",5,9,7\n\"r\",8,6,5",
    ] {
        assert_eq!(text.parse(), Ok(grid()), "{text}");
    }
}

#[test]
fn options_settle_what_could_be_cells() {
    let (header, index) = (Reader::new().header(true), Reader::new().index_column(true));
    for (reader, text) in [
        (header.clone(), "0,1,2\n5,9,7\n8,6,5"),
        (header.clone(), "Sales\n2020 2021 2022\n5 9 7\n8 6 5"),
        (header.clone(), ",20,31,42\n1,5,9,7\n2,8,6,5"),
        (header.index_column(true), "id,1,2,3\n1,5,9,7\n2,8,6,5"),
        (index.clone(), "id,a,b,c\n0,5,9,7\n1,8,6,5"),
        (index.clone(), "top 5 9 7\nlow 8 6 5"),
        (index, "0,5,9,7\n1,8,6,5"),
        (Reader::new().header(false), "| 5 | 9 | 7 |\n|---|---|---|\n| 8 | 6 | 5 |"),
    ] {
        assert_eq!(reader.read_str(text), Ok(grid()), "{text}");
    }
    let header = Reader::new().header(true);
    assert_eq!(header.read_str::<i32>("cost\n10\n20").unwrap().cells(), [10, 20]);
    for (reader, text, kind, cause) in [
        (header, "[[0, 1], [5, 5]]", Syntax, "a list has no header"),
        (Reader::new().header(false), "a,b\n1,2", BadFirstRow, "line 1, column 1: \"a\" is not"),
        (
            Reader::new().index_column(false),
            "x y z\ntop 1 2\nlow 2 3",
            BadCell,
            "line 2, column 1: \"top\"",
        ),
    ] {
        let error = reader.read_str::<i32>(text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
    }
}

#[test]
fn a_quoted_name_may_be_long() {
    let text = format!(",\"{}\",b,c\n70,5,9,7\n30,8,6,5", "a,".repeat(500));
    assert_eq!(text.parse(), Ok(grid()));
}

#[test]
fn no_size_line_stands_under_the_header_of_a_csv_file() {
    assert_eq!("x,y\n1,2\n3,4".parse::<Grid<i32>>().unwrap().cells(), [1, 2, 3, 4]);
}

#[test]
fn a_title_is_no_header_for_being_one_word_short() {
    let grid: Grid<u8> = "Level one\n1 5 9\n7 8 6".parse().unwrap();
    assert_eq!(grid.cells(), [1, 5, 9, 7, 8, 6]);
}

#[test]
fn a_size_line_with_no_separator_leaves_the_choice_to_the_rows() {
    let (reader, expected) =
        (Reader::new().layout(Layout::Separated), Grid::from_rows([[5, 19], [8, 6]]).unwrap());
    for text in ["2\n\"5\"\t\"19\"\n\"8\"\t\"6\"", "2\n5,19\n8,6", "\t2x2\n\t5\t19\n\t8\t6"] {
        assert_eq!(reader.read_str(text).as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn a_size_line_shows_that_quoted_numbers_are_one_column() {
    assert_eq!("2 1\n\"88\"\n\"128\"".parse::<Grid<u8>>().unwrap().cells(), [88, 128]);
}
