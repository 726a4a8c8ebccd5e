//! What is skipped is reported, and nothing else is.

use implicit_graph::grid::NoteKind::{self, *};
use implicit_graph::grid::{Layout, Reader, Source};

fn notes(reader: Reader, text: &str) -> Vec<(NoteKind, String)> {
    let reading = reader.read::<f64>(Source::Bytes(text.as_bytes())).expect(text);
    reading.notes.iter().map(|note| (note.kind(), note.to_string())).collect()
}

#[test]
fn what_is_skipped_has_a_note() {
    for (text, kind, start) in [
        ("\nLevel one\n1 2 3", Skipped, "line 2, column 1: skipped the title \"Level one\""),
        ("1 2 3\n\n4 5 6\n\n7 8 9", Skipped, "line 3, column 1: skipped the blank line"),
        ("Example:\n[[1, 2]]", Skipped, "line 1, column 1: skipped text outside the list"),
        ("[[1, 2]]\nOutput: 3", Skipped, "line 2, column 1: skipped text outside the list"),
        ("x,y\n5,2", Header, "line 1, column 1: skipped the header \"x,y\""),
    ] {
        let notes = notes(Reader::new(), text);
        assert!(
            matches!(&notes[..], [note] if note.0 == kind && note.1.starts_with(start)),
            "{notes:?}"
        );
    }
    let kinds = notes(Reader::new(), ",x,y\ntop,1,2\nlow,2,3").into_iter().map(|note| note.0);
    assert_eq!(kinds.collect::<Vec<_>>(), [Header, IndexColumn]);
}

#[test]
fn a_plain_grid_or_a_declaration_has_none() {
    for text in [
        "1 2 3\n4 5 6",
        "\n 12\n 34\n\n",
        "2 3\n123\n456",
        "g = [[1, 2]];",
        "1.500,0.5\n,,",
        r#"{"grid": [[1, 2]]}"#,
        "Input: grid = [[1, 2]]",
        "let g: [[u8; 2]; 1] = [[1, 2]];",
        "var g = new int[,] {{1, 2}};",
        "array<array<int, 2>, 1> g = {{1, 2}};",
    ] {
        assert_eq!(notes(Reader::new(), text), [], "{text}");
    }
}

#[test]
fn what_an_option_says_needs_none() {
    for is_present in [true, false] {
        let reader = Reader::new().header(is_present).index_column(is_present);
        assert_eq!(notes(reader, "0,1,2\n1,5,5\n2,5,5"), []);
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
