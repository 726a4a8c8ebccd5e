//! What is broken, ambiguous or too large gets a message that says where and why.

use implicit_graph::grid::ReadErrorKind::{self, *};
use implicit_graph::grid::{Grid, Layout, Reader, Source};

#[test]
fn faults_are_placed() {
    let cases: &[(&str, ReadErrorKind, (usize, usize), &str)] = &[
        ("1 2 3\r\n4 x 6", UnknownSymbol, (2, 3), "\"x\" is not a whole number that fits u8"),
        ("123\r4é6", UnknownSymbol, (2, 2), "\"é\""),
        ("1,2,3\n1,,3", EmptyCell, (2, 3), "empty"),
        ("1\t2\t3\n1\t\t3", EmptyCell, (2, 3), "empty"),
        ("1,2,3,\n,1,2,3", EmptyCell, (1, 7), "empty"),
        ("1,2,\n4,5,6", EmptyCell, (1, 5), "empty"),
        ("1,2,3\n4,5,", EmptyCell, (2, 5), "empty"),
        ("x,y,z\n1,2,\n4,5,6", EmptyCell, (2, 5), "empty"),
        ("[[1,,3]]", EmptyCell, (1, 5), "empty"),
        ("[[1u8, 2]]", BadCell, (1, 3), "1u8"),
        ("1 2 300", BadCell, (1, 5), "300"),
        ("1;1,5\n1;1", BadFirstRow, (1, 3), "1,5"),
        ("1 2 1.5e0", BadCell, (1, 5), "1.5e0"),
        (",20,31\n1,2,3", EmptyCell, (1, 1), "empty"),
        (",NaN,1\n0,5,6\n1,7,8", BadFirstRow, (1, 2), "NaN"),
        (",north,2020\n0,5,6\n1,7,8", BadFirstRow, (1, 2), "north"),
        ("NaN,1\n5,6,1\n7,8,1", BadFirstRow, (1, 1), "NaN"),
        ("2,3,\n1,2,3\n4,5,6", AmbiguousSizeLine, (1, 1), "size or its first row"),
        ("1 3 x x\n1 5 1", BadFirstRow, (1, 5), "\"x\""),
        ("1;1,000\n1;1", AmbiguousNumber, (1, 3), "thousands"),
        ("one 2 3\n1 2 3", BadFirstRow, (1, 1), "one"),
        ("abc\n123", AmbiguousHeader, (1, 1), "header of one column"),
        ("one one six\n1 2 3", BadFirstRow, (1, 1), "one"),
        ("1 oops\n1 2 3", BadFirstRow, (1, 3), "oops"),
        ("7 5\n1 1\n# note", UnknownSymbol, (3, 1), "#"),
        ("\"1\"2,3\n4,5", BadFirstRow, (1, 1), "2"),
        ("\"1,2\n4,5", BadFirstRow, (1, 1), "1"),
        ("| 1 | 2 |\n|---|---|\n| 4 | 3 |", AmbiguousHeader, (1, 1), "header or a row"),
        ("data = \"\"\"919\n151\n\"\"\"", Syntax, (1, 1), "may end in a row"),
        ("First row of the grid: 1 2\n\n3 4", Syntax, (1, 1), "may end in a row"),
        ("np.array([[1,2]])**2", Syntax, (1, 18), "may change"),
        ("---\n123", AmbiguousHeader, (1, 1), "a title over rows"),
        ("--- ---\n1 2", BadFirstRow, (1, 1), "---"),
        ("-- --\n1 2", BadFirstRow, (1, 1), "--"),
        ("[[1,1]]*3", Syntax, (1, 8), "may change"),
        ("g = 2 * np.array([[1,2]])", Syntax, (1, 7), "may change"),
        ("np.array([[1,2]]).T", Syntax, (1, 18), "may change"),
        ("np.array([1,2,3,4]).reshape(2, 2)", Syntax, (1, 20), "may change"),
        ("np.transpose([[1,2]])", Syntax, (1, 4), "may change"),
        ("A = [1 2; 3 4]'", Syntax, (1, 15), "may change"),
        ("A = [1 2; 3 4].*2", Syntax, (1, 15), "may change"),
        ("[[1,2],[3,4]].toReversed()", Syntax, (1, 14), "may change"),
        ("[[1,2],[3,4]][::-1]", Syntax, (1, 14), "may change"),
        ("g = [[1,2]]\ng[0][1] = 7", Syntax, (2, 1), "may change"),
        ("int g[2][2] = {1,2,3,4};", Syntax, (1, 15), "own brackets"),
        ("1 2 3\n4 5 6\nTotal 5 9", BadCell, (3, 1), "Total"),
        ("hello", UnknownSymbol, (1, 1), "\"h\""),
        ("[[1, 2, ..., 9]]", BadCell, (1, 9), "..."),
        ("1 2 3\n1 2\n1 2 3", Ragged, (2, 1), "has 2 cells, but the row before it has 3"),
        ("10 20\n30 40\n50", Ragged, (3, 1), "has 1 cell,"),
        ("[[1,2],\n [3]]", Ragged, (2, 2), "has 1 cell,"),
        ("[[1,2],[3,4]", Syntax, (1, 1), "not closed"),
        ("[[1,2],[3,4", Syntax, (1, 8), "not closed"),
        ("[[1,2},[3,4]]", Syntax, (1, 6), "should be `]`"),
        ("[[1,2,[3,4]]", Syntax, (1, 7), "cell should come here"),
        ("[[1,2],3,4]", Syntax, (1, 8), "row should start"),
        ("vec![vec![0; 5]; 3]", Syntax, (1, 12), "cell should come"),
        ("[[0; 5], [0; 5]]", Syntax, (1, 4), "cell should come"),
        ("[1, 2,\n 3, 4]", Syntax, (1, 6), "brackets"),
        ("4 3\n123\n321", WrongSize, (1, 1), "says 4×3, but the grid is 2×3"),
        ("2 4\n123\n321", WrongSize, (1, 1), "says 2×4, but the grid is 2×3"),
        ("3 2\n123\n321", WrongSize, (1, 1), "says 3×2, but the grid is 2×3 (rows first)"),
        ("3 2\n[[1,2],[3,4]]", SecondGrid, (1, 1), "outside the list"),
        ("2 2\n1 3\n4 1", AmbiguousSizeLine, (1, 1), "size or its first row"),
        ("[[1,2]]\n[[1]]", SecondGrid, (2, 1), "second grid"),
        ("[[1,2]],[3,4]]", SecondGrid, (1, 9), "outside the list"),
        ("[1,2],\n[[3,4]]", SecondGrid, (1, 1), "outside the list"),
        ("[[1,2]]\n3 4", SecondGrid, (2, 1), "outside the list"),
        ("1 2 3\n[[4,5,6]]", SecondGrid, (1, 1), "outside the list"),
        ("123\n456\n\n123\n456", SecondGrid, (4, 1), "second grid"),
        ("99999 99999\n123", TooLarge, (1, 1), "limits"),
        ("9999999999999999999 2\n1 2 3", TooLarge, (1, 1), "limits"),
        ("12\n3\0", NotText, (2, 2), "not text"),
    ];
    let faults = cases.iter().filter_map(|&(text, kind, (line, column), cause)| {
        let result = text.parse::<Grid<u8>>();
        let is_right = result.as_ref().is_err_and(|error| {
            (error.kind(), error.line(), error.column()) == (kind, Some(line), Some(column))
                && error.to_string().contains(cause)
        });
        (!is_right).then(|| format!("{text:?} gives {result:?}\n"))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_function_that_may_change_the_grid_is_named() {
    for (text, name) in [
        ("transpose([[1,2],[3,4]])", "transpose"),
        ("g = shuffle(np.array([[1,2],[3,4]]))", "shuffle"),
        ("g = mirror(\n  [[1,2],[3,4]]\n)", "mirror"),
        ("array_reverse([[1,2],[3,4]])", "array_reverse"),
        ("np.log([[1,2],[3,4]])", "log"),
        ("list(zip([1,2],[3,4]))", "zip"),
        ("cbind(c(1,2), c(3,4))", "cbind"),
        ("Transpose[{{1,2},{3,4}}]", "Transpose"),
        ("FLIPLR([[1,2],[3,4]])", "FLIPLR"),
        ("np.rot90([[1,2],[3,4]])", "rot90"),
        ("minCost([[1,2],[3,4]])", "minCost"),
        ("print(array([[1,2],[3,4]]))", "print"),
        ("transpose [[1,2],[3,4]]", "transpose"),
        ("[Row(1,2), Row(3,4)]", "Row"),
        ("torch.tensor([[1,2],[3,4]]).cuda()", ".cuda"),
        ("g = [[1,2],[3,4]]\ng.reverse()", "reverse"),
        ("g = [[1,2],[3,4]]\ng = g.T", "g"),
        ("g = [[1,2],[3,4]]\ng += 1", "g"),
        ("sortRows([[1,2],[3,4]])", "sortRows"),
        ("f(my_transposed([[1,2],[3,4]]))", "my_transposed"),
        ("reshape ([[1 2] [3 4]], 1, 4)", "reshape"),
        ("t(rbind(c(1,2), c(3,4)))", "t"),
        ("[range(1,4), range(4,7)]", "range"),
    ] {
        let message = text.parse::<Grid<u8>>().expect_err(text).to_string();
        assert!(message.contains(&format!("{name:?} may change the grid")), "{message}");
    }
}

#[test]
fn an_explicit_layout_splits_in_no_other_way() {
    let kind =
        |layout, text| Reader::new().layout(layout).read_str::<bool>(text).unwrap_err().kind();
    for text in ["01", "[['01'], ['10']]", "['01', '10']"] {
        assert_eq!(kind(Layout::Separated, text), BadCell, "{text}");
    }
    for text in ["0 1\n1 0", "[[0,1]]"] {
        assert_eq!(kind(Layout::Verbatim, text), UnknownSymbol, "{text}");
    }
}

#[test]
fn faults_are_placed_far_into_the_input() {
    let rows = "1 2 3\r\n".repeat(2000);
    let list = "[10, 20],".repeat(2000);
    for (text, kind, line, column) in [
        (format!("{rows}1 x 3\n{rows}"), UnknownSymbol, 2001, 3),
        (format!("{rows}\n{rows}"), SecondGrid, 2002, 1),
        (format!("Sized\n7 3\n{rows}"), WrongSize, 2, 1),
        (format!("\n [{list}"), Syntax, 2, 2),
        (format!("[{list}[{}]]", "1,".repeat(2000)), Ragged, 1, 18_002),
    ] {
        let error = text.parse::<Grid<u8>>().unwrap_err();
        assert_eq!((error.kind(), error.line(), error.column()), (kind, Some(line), Some(column)));
    }
}

#[test]
fn padding_counts_toward_the_limit() {
    let reader = Reader::new().pad('0').max_cells(11);
    assert_eq!(reader.read_str::<u8>("1\n1\n1111").unwrap_err().kind(), TooLarge);
    assert_eq!(reader.pad('x').read_str::<u8>("1").unwrap_err().kind(), BadCell);
}

#[test]
fn a_row_in_brackets_is_not_skipped_as_text() {
    for (text, kind, place) in [
        ("[?, 7, 3]\n[9, 2, 6]\n[8, 1, 5]", UnknownSymbol, (1, 2)),
        ("{None, 7, 3},\n{9, 2, 6}", BadCell, (1, 2)),
        ("vec![5, 7, 3],\nvec![9, 2, 6]", SecondGrid, (2, 5)),
        ("vec![5, 7],\nvec![9, 2, 6]", SecondGrid, (2, 5)),
        ("[x, 7]\n[9, 2]", UnknownSymbol, (1, 2)),
    ] {
        let error = text.parse::<Grid<u8>>().expect_err(text);
        assert_eq!((error.kind(), error.line().zip(error.column())), (kind, Some(place)), "{text}");
    }
    let labelled = "top: [., #]\nbottom: [., .]".parse::<Grid<bool>>();
    assert_eq!(labelled.unwrap_err().kind(), SecondGrid);
    for text in ["[Level 1]\n[5, 7, 3]", "[x, y, z]\n[5, 7, 3]", "[5, 7, 3]\n// [9, 2, 6]"] {
        assert_eq!(text.parse::<Grid<u8>>().expect(text).cells(), [5, 7, 3]);
    }
}

#[test]
fn nothing_is_no_grid() {
    for text in ["", " \n\n", ",,\n"] {
        assert_eq!(text.parse::<Grid<u8>>().unwrap_err().to_string(), "no grid found");
    }
}

#[test]
fn a_verbatim_row_that_lost_its_spaces_is_not_dropped() {
    assert_eq!("# #\n\n# #".parse::<Grid<char>>().unwrap_err().line(), Some(3));
    assert_eq!("# #\n#\n# #".parse::<Grid<char>>().unwrap_err().kind(), Ragged);
}

#[test]
fn the_cell_limit_is_inclusive() {
    for text in ["123\n456", "[[1,2,3],[4,5,6]]", "2 3\n1 2 3\n4 5 6"] {
        let read = |limit| {
            Reader::new().max_cells(limit).read_str::<u8>(text).map(drop).map_err(|e| e.kind())
        };
        assert_eq!([read(6), read(5)], [Ok(()), Err(TooLarge)], "{text}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let error = Reader::new().read_file::<u8>("no-such-grid.txt").unwrap_err();
    assert!(error.kind() == Io && error.to_string().starts_with("no-such-grid.txt: "));
}

#[test]
fn a_file_past_the_limit_is_refused_by_its_size() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("sparse.txt");
    std::fs::File::create(&path).unwrap().set_len(4_000_000_001).unwrap();
    let read = || assert_eq!(Reader::new().read_file::<u8>(&path).unwrap_err().kind(), TooLarge);
    assert!(allocation_counter::measure(read).bytes_max < 10_000);
    std::fs::remove_file(path).unwrap();
}

#[test]
fn a_damaged_cell_names_the_encoding() {
    let bytes = || Source::Bytes(b"12\n3\xDB");
    let (number, symbol) = (Reader::new().read::<u8>(bytes()), Reader::new().read::<char>(bytes()));
    for error in [number.unwrap_err(), symbol.unwrap_err()] {
        assert_eq!((error.kind(), error.line(), error.column()), (NotText, Some(2), Some(2)));
        assert!(error.to_string().contains("UTF-8"), "{error}");
    }
}

#[test]
fn symbols_that_are_read_as_numbers_point_to_characters() {
    let advises = |error: implicit_graph::grid::ReadError| error.to_string().contains("Grid<char>");
    assert!(advises("S.#".parse::<Grid<u8>>().unwrap_err()));
    assert!(advises("S.#\n..E".parse::<Grid<f64>>().unwrap_err()));
    assert!(!advises("1 2 300".parse::<Grid<u8>>().unwrap_err()));
}
