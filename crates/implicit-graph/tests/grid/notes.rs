//! Whatever is skipped or assumed is reported, and nothing else is.

use implicit_graph::grid::NoteKind::{self, *};
use implicit_graph::grid::{FromCell, Layout, Reader, Source};

fn notes<T: FromCell>(reader: Reader, text: &str) -> Vec<(NoteKind, String)> {
    let reading = reader.read::<T>(Source::Bytes(text.as_bytes())).expect(text);
    reading.notes.iter().map(|note| (note.kind(), note.to_string())).collect()
}

#[test]
fn each_assumption_has_a_note() {
    for (text, kind, start) in [
        ("\nLevel one\n1 2 3", Skipped, "line 2, column 1: skipped the title \"Level one\""),
        ("1 2 3\n\n4 5 6\n\n7 8 9", Skipped, "line 3, column 1: skipped the blank line"),
        ("Example:\n[[1, 2]]", Skipped, "line 1, column 1: skipped text outside the list"),
        ("[[1, 2]]\nOutput: 3", Skipped, "line 2, column 1: skipped text outside the list"),
        ("transpose [[1, 2]]", Skipped, "line 1, column 1: skipped text outside the list"),
        ("1\n7.0", SizeLine, "line 1, column 1: this line is read as a row"),
        ("x,y\n5,2", Header, "line 1, column 1: skipped the header \"x,y\""),
        ("0,1,2\n5,9,5", Header, "line 1, column 1: this line counts up"),
        ("top 1\nlow 2", IndexColumn, "line 1, column 1: skipped the index column"),
        ("0,7\n1,7\n2,7", IndexColumn, "line 1, column 1: the first column counts up"),
        ("2;1.500", Thousands, "line 1, column 3: this point may mark thousands"),
        ("5,2,\n3,4,", Skipped, "line 1, column 1: empty cells at the edge"),
        ("2 1.500", Number, "line 1, column 3: this point is read as a decimal point"),
    ] {
        let notes = notes::<f64>(Reader::new(), text);
        assert!(
            matches!(&notes[..], [note] if note.0 == kind && note.1.starts_with(start)),
            "{notes:?}"
        );
    }
    assert_eq!(notes::<char>(Reader::new(), "2 3\n..#\n#..")[0].0, SizeLine);
    assert_eq!(notes::<char>(Reader::new(), "..#\n#..  ")[0].0, Spaces);
    assert_eq!(notes::<u8>(Reader::new(), "[300, 400]")[0].0, Number);
}

#[test]
fn an_unknown_call_is_passed_over_and_named() {
    for (text, name) in [
        ("minCost([[1,2],[3,4]])", "minCost"),
        ("assertEquals(3, f([[1,2],[3,4]]))", "f"),
        ("orangesRotting([[1,2],[3,4]])", "orangesRotting"),
        ("minFlips(\n  [[1,2],[3,4]]\n)", "minFlips"),
        ("new TileMap([[1,2],[3,4]])", "TileMap"),
        ("vector<vector<int>> costs({{1,2},{3,4}});", "costs"),
        ("[Row(1,2), Row(3,4)]", "Row"),
        ("Grid([[1,2],[3,4]]).cheapest()", "cheapest"),
        ("torch.tensor([[1,2],[3,4]]).cuda()", "cuda"),
    ] {
        let reading = Reader::new().read::<u8>(Source::Bytes(text.as_bytes())).expect(text);
        assert_eq!(reading.grid.to_string(), "12\n34", "{text}");
        let call = format!("the call to {name:?}");
        let naming = reading.notes.iter().filter(|note| note.to_string().contains(&call));
        assert_eq!(naming.count(), 1, "{text}: {:?}", reading.notes);
    }
}

#[test]
fn calls_in_many_rows_give_few_notes() {
    let rows: String = (0..5000).map(|row| format!("row{row}(1, 2), ")).collect();
    assert!((1..=40).contains(&notes::<u8>(Reader::new(), &format!("[{rows}]")).len()));
}

#[test]
fn a_list_that_is_read_as_characters_has_a_note() {
    let text = "#? [['#', '.']]";
    let given = notes::<char>(Reader::new(), text);
    assert!(given[0].1.starts_with("line 1, column 4: this looks like a list"), "{given:?}");
    assert_eq!(notes::<char>(Reader::new(), "#[]#\n[][]"), []);
}

#[test]
fn only_a_name_for_the_grid_is_skipped_in_silence() {
    for (text, skipped) in [
        (r#"{"start": [0, 1], "grid": [[1, 2]]}"#, "start"),
        (r#"{"level": {"w": 2}, "grid": [[1, 2]]}"#, "level"),
        ("k = 2, grid = [[1, 2]]", "k = 2"),
        ("start 0 1 grid: [[1, 2]]", "start 0 1"),
        ("{\n\"w\": 2,\n\"h\": 1,\n\"k\": 7,\n\"grid\": [[1, 2]]}", "and 2 more lines"),
        ("{\n\"start\": [\n0,\n1\n],\n\"grid\": [[1, 2]]}", "start"),
        ("[[1, 2], // [3, 4]\n]", "a comment"),
    ] {
        let notes = notes::<u8>(Reader::new(), text);
        assert!(matches!(&notes[..], [(Skipped, note)] if note.contains(skipped)), "{notes:?}");
    }
    for text in [
        r#"{"grid": [[1, 2]]}"#,
        "Input: grid = [[1, 2]]",
        "let g: [[u8; 2]; 1] = [[1, 2]];",
        "var g = new int[,] {{1, 2}};",
        "array<array<int, 2>, 1> g = {{1, 2}};",
    ] {
        assert_eq!(notes::<u8>(Reader::new(), text), [], "{text}");
    }
}

#[test]
fn an_empty_row_or_column_that_is_kept_has_a_note() {
    let kinds =
        |text| notes::<u8>(Reader::new().empty_cell("0"), text).into_iter().map(|note| note.0);
    assert!(kinds("5,2,\n3,4,").eq([Kept]) && kinds("5,2\n3,4\n,").eq([Kept]));
    assert_eq!(kinds("5,2,\n,3,4").count(), 0);
}

#[test]
fn a_plain_grid_has_none() {
    for text in
        ["1 2 3\n4 5 6", "\n 12\n 34\n\n", "2 3\n123\n456", "g = [[1, 2]];", "1.500,0.5\n,,"]
    {
        assert_eq!(notes::<f64>(Reader::new(), text), [], "{text}");
    }
}

#[test]
fn what_an_option_says_needs_none() {
    for is_present in [true, false] {
        let reader = Reader::new().header(is_present).index_column(is_present);
        assert_eq!(notes::<u8>(reader, "0,1,2\n1,5,5\n2,5,5"), []);
    }
}

#[test]
fn an_explicit_layout_still_finds_a_title_and_a_size_line() {
    for (layout, rows) in [(Layout::Verbatim, "123\n456"), (Layout::Separated, "1 2 3\n4 5 6")] {
        let text = format!("Level one\n2x3\n{rows}");
        let reading =
            Reader::new().layout(layout).read::<u8>(Source::Bytes(text.as_bytes())).unwrap();
        assert_eq!(reading.grid.cells(), [1, 2, 3, 4, 5, 6]);
        assert!(matches!(&reading.notes[..], [note] if note.kind() == Skipped));
    }
}
