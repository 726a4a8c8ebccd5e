//! Ordinary spellings give the clean grid.

use implicit_graph::grid::{FromCell, Grid, Layout, Reader, Shape, Source};

fn assert_all_read<T: FromCell + PartialEq + std::fmt::Debug>(
    expected: &Grid<T>,
    spellings: &[&str],
) {
    for text in spellings {
        assert_eq!(text.parse().as_ref(), Ok(expected), "{text:?}");
    }
}

fn digits() -> Grid<u8> {
    Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap()
}

#[test]
fn lists_as_languages_write_them() {
    assert_all_read(
        &digits(),
        &[
            "[[1,2,3],[4,5,6]]",
            "[\n  [1, 2, 3],\n  [4, 5, 6],\n]\n",
            "((1, 2, 3), (4, 5, 6))",
            "[(1, 2, 3), (4, 5, 6)]",
            "array([[1, 2, 3],\n       [4, 5, 6]], dtype=int8)",
            "np.array([[1., 2., 3.], [4., 5., 6.]])",
            "[[1 2 3]\n [4 5 6]]",
            "pd.DataFrame(np.asarray([[1, 2, 3], [4, 5, 6]]))",
            "Grid::from_rows([[1, 2, 3], [4, 5, 6]])",
            "rbind(c(1, 2, 3), c(4, 5, 6))",
            "int g[2][3] = { {1, 2, 3}, /* two */ {4, 5, 6} };",
            "std::vector<std::vector<int>> g{{1,2,3},{4,5,6}};",
            "var g = new int[,] {{1,2,3},{4,5,6}};",
            "int[][] g = new int[][] { new int[] {1,2,3}, new[] {4,5,6} };",
            "List.of(List.of(1, 2, 3), List.of(4, 5, 6))",
            "val g = arrayOf(intArrayOf(1, 2, 3), intArrayOf(4, 5, 6))",
            "g := [][]int{{1, 2, 3}, {4, 5, 6}}",
            "let g: [[u8; 3]; 2] = [\n    [1, 2, 3], // first\n    [4, 5, 6],\n];",
            "const G: &[&[u8]] = &[&[1, 2, 3], &[4, 5, 6]];",
            "let g: Vec<Vec<u8>> = vec![vec![1, 2, 3], vec![4, 5, 6]];",
            "A = [1 2 3; 4 5 6];",
            "[1 2 3\n 4 5 6]",
            "[1, 2, 3]\n[4, 5, 6]",
            "{1,2,3},\n{4,5,6}",
            r#"{"name": "one", "grid": [[1,2,3],[4,5,6]], "tags": []}"#,
            r#"[["1","2","3"],['4','5','6']]"#,
            r#"["123", "456"]"#,
            r#"np.array(["1 2 3", "4 5 6"])"#,
            "[“123”, “456”]",
            "Example 1 (easy):\n\nInput: grid = [[1,2,3],[4,5,6]]\nOutput: 3\nExplanation: (0, 0) --> (1, 2)",
            "```json\n[[1,2,3],[4,5,6]]\n```",
        ],
    );
}

#[test]
fn rows_as_people_and_spreadsheets_write_them() {
    assert_all_read(
        &digits(),
        &[
            "123\n456",
            "1 2 3\r4 5 6\r",
            "1 2 3\r\r\n4 5 6\r\r\n",
            "1 2 3\r\n4 5 6\n\u{1A}",
            "1 2 3\u{2028}4 5 6",
            "\n\n   1   2 3  \n\n  4 5   6\n\n",
            "\t1\t2\t3\t\n\t4\t5\t6\t\n",
            "1\u{A0}2\u{A0}3\n4\u{A0}5 6",
            "\u{FEFF}1,2,3,,\r\n4,5,6,,\r\n,,,,\r\n",
            "\"1\",\"2\",\"3\"\n\"4\",\"5\",\"6\"\n\"\",\"\",\"\"",
            ",,,\n,1,2,3\n,4,5,6",
            "1, 2, 3,\n4, 5, 6",
            "\"1\";\"2\";\"3\"\n\"4\" ; 5;6.0",
            "\"123\",\n\"456\",",
            "2 3\n123\n456",
            "2x3\n1 2 3\n4 5 6",
            "2,3\n1,2,3\n4,5,6",
            "1.000e+00 2E0 0.3e1\n4 ５ 6",
            "Level 1\n1 2 3\n4 5 6",
            "My grid,,\nExported today,,\n,,\n1,2,3\n4,5,6",
            "The first level\n\n2 3\n1 2 3\n4 5 6",
            "sep=;\n1;2;3\n4;5;6",
            "```text\n123\n456\n```",
        ],
    );
}

#[test]
fn utf16_with_a_byte_order_mark() {
    let units = || "\u{FEFF}1 2 3\r\n4 5 6".encode_utf16();
    for bytes in [
        units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        units().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(Reader::new().read(Source::Stream(&mut &bytes[..])).unwrap().grid, digits());
    }
}

#[test]
fn a_hash_is_a_wall_and_never_a_comment() {
    let walls = Grid::from_rows([[true, false], [true, true]]).unwrap();
    assert_all_read(
        &walls,
        &["#.\n##", "# .\n# #", "TRUE,False\ntrue,1", "[[b'#', b'.'], [b'#', b'#']]"],
    );
}

#[test]
fn one_row_or_one_column() {
    assert_all_read(&Grid::from_rows([[1, 2]]).unwrap(), &["1 2", "12", "[1, 2]", "[[1,2]]"]);
    assert_all_read(
        &Grid::from_rows([[-5], [12]]).unwrap(),
        &["-5\n12", "2 1\n-5\n12", "[[-5] [12]]"],
    );
    assert_all_read(&Grid::from_rows([[true], [false]]).unwrap(), &["true\nfalse", "#\n."]);
    let column = Reader::new().layout(Layout::Separated).read_str::<u8>("12\n34");
    assert_eq!(column.unwrap().cells(), [12, 34]);
}

#[test]
fn a_square_may_give_one_number_as_its_size() {
    assert_all_read(
        &Grid::from_rows([[1, 2], [3, 4]]).unwrap(),
        &["2\n1 2\n3 4", "2\n12\n34", "2 2\n12\n34"],
    );
}

#[test]
fn the_size_line_option_settles_a_doubt() {
    let shape = |is_present| {
        Reader::new().size_line(is_present).read_str::<u8>("2 2\n1 3\n4 1").unwrap().shape()
    };
    assert_eq!([shape(true), shape(false)], [Shape::new(2, 2), Shape::new(3, 2)]);
}

#[test]
fn lists_may_have_no_cells() {
    for (text, rows) in [("[]", 0), ("int[][] g = {};", 0), ("[[]]", 1), ("[[], []]", 2)] {
        assert_eq!(text.parse::<Grid<u8>>().unwrap().shape(), Shape::new(rows, 0), "{text}");
    }
}

#[test]
fn characters_are_read_verbatim() {
    let maze = Grid::from_rows(["# #".chars(), "   ".chars(), "[,]".chars()]).unwrap();
    let listed = r##"[["#"," ","#"],[" "," "," "],["[",",","]"]]"##;
    assert_all_read(
        &maze,
        &["# #\n   \n[,]", "\r\n# #\r\n   \r\n[,]\r\n  ", r##"["# #", "   ", "[,]"]"##, listed],
    );
    let spaced = Reader::new().layout(Layout::Auto).read_str::<char>("a b\nc d").unwrap();
    assert_eq!(spaced.to_string(), "ab\ncd");
}

#[test]
fn escapes_in_strings_are_honoured() {
    let grid = Grid::from_rows([['\\', '.'], ['"', '😀']]).unwrap();
    assert_all_read(
        &grid,
        &[
            r#"["\\.", "\"\ud83d\ude00"]"#,
            r#"[['\\', '\x2e'], ['"', '😀']]"#,
            r#"['\.\n', '"😀\n']"#,
        ],
    );
    let table = Reader::new().layout(Layout::Auto).read_str(
        r#"\,"."
"""",😀"#,
    );
    assert_eq!(table, Ok(grid));
}

#[test]
fn a_size_line_may_be_as_wide_as_a_picture() {
    assert_all_read(&Grid::from_rows(["..#".chars(), "#..".chars()]).unwrap(), &["2 3\n..#\n#.."]);
}

#[test]
fn short_rows_can_be_padded() {
    let grid = Reader::new().pad('~').read_str::<char>("ab\nc\ndefg").unwrap();
    assert_eq!(grid.to_string(), "ab~~\nc~~~\ndefg");
    assert!("ab\nc".parse::<Grid<char>>().unwrap_err().to_string().contains("pad"));
}

#[test]
fn comments_in_a_list_are_passed_over() {
    let row = r#"vec!["10", /* a, ] */ 2, 3] , // and [more"#;
    let text = format!("[[10, 2, 3], {row}\n{row}\n]");
    assert_eq!(text.parse::<Grid<u8>>().unwrap().cells(), [10, 2, 3].repeat(3));
}

#[test]
fn long_rows_are_read_whole() {
    let row = "12, ".repeat(1 << 15);
    let grid: Grid<u8> = format!("{row}3\r\n{row}４").parse().unwrap();
    assert_eq!(grid.shape(), Shape::new(2, (1 << 15) + 1));
    let others = grid.cells().iter().filter(|&&cell| cell != 12);
    assert_eq!(others.collect::<Vec<_>>(), [&3, &4]);
}

#[test]
fn a_declared_list_of_characters_is_a_list() {
    assert_all_read(
        &Grid::from_rows(["@.a".chars(), "b.A".chars()]).unwrap(),
        &[
            r#"grid = ["@.a", "b.A"]"#,
            "grid =\n[\"@.a\",\"b.A\"]",
            "grid = [\"@.a\",\n        \"b.A\"]",
            "Example 1:\n\nInput: grid = [\"@.a\",\"b.A\"]\nOutput: 8",
            r#"{"grid": ["@.a", "b.A"]}"#,
            r#"let grid = vec!["@.a", "b.A"];"#,
            "char[][] g = {{'@','.','a'}, {'b','.','A'}};",
        ],
    );
}

#[test]
fn every_second_character_may_be_a_cell() {
    let spaced = Reader::new().layout(Layout::Spaced);
    for text in ["# é  \n    #", "# é   \n    # \n", "2 3\n# é  \n    #", "['# é  ', '    #']"]
    {
        assert_eq!(spaced.read_str::<char>(text).expect(text).to_string(), "#é \n  #", "{text:?}");
    }
    assert_eq!(spaced.read_str::<char>(" # é\n   #").unwrap_err().line(), Some(1));
    assert_eq!(spaced.read_str::<char>("# #\n###").unwrap_err().line(), Some(2));
}

#[test]
fn empty_cells_hold_what_the_option_says() {
    let expected = Grid::from_rows([[70, 70, 3], [70, 70, 70], [4, 70, 70]]).unwrap();
    for text in [
        ",,3\n,,\n4,,\n\n",
        "\t\t3\r\n\t\t\r\n4\t\t",
        "\"\";\"\";3\n ; ; \n4;;\"\"",
        "Level one,,\n,,3\n,,\n4,,",
        "Level one\n\n,,3\n,,\n4,,",
        "x,y,z\n,,3\n,,\n4,,",
        ",0,1,2\n0,,,3\n1,,,\n2,4,,",
        "| x | y | z |\n|---|---|---|\n|   |   | 3 |\n||||\n| 4 |   |   |",
    ] {
        assert_eq!(
            Reader::new().empty_cell("70").read_str(text).as_ref(),
            Ok(&expected),
            "{text:?}"
        );
    }
    assert!(Reader::new().empty_cell("x").read_str::<u8>("1,2").is_err());
}

#[test]
fn bytes_of_another_encoding_do_no_harm_outside_the_cells() {
    for heading in [
        &b"S\xFCd;H\xF6he;West"[..],
        b"\xC9t\xE9;\xD6l;\xDC",
        b"\xC0\xC1;\xC2\xC3;\xC4\xC5",
        b"\xCA\xE0\xF0\xF2\xE0",
    ] {
        let bytes = [heading, b"\n1;2;3\n4;5;6"].concat();
        assert_eq!(Reader::new().read(Source::Bytes(&bytes)).unwrap().grid, digits());
    }
}

#[test]
fn a_reader_can_be_a_constant() {
    const READER: Reader = Reader::new().layout(Layout::Auto).header(false).pad('0').max_cells(9);
    assert_eq!(READER.read_str::<u8>("5\n23").unwrap().cells(), [5, 0, 2, 3]);
}

#[test]
fn escapes_are_undone_before_the_form_is_judged() {
    use implicit_graph::grid::Dir::{Left, Right};
    let arrows = Grid::from_rows([[Right, Right], [Left, Left]]).unwrap();
    assert_all_read(&arrows, &[r#"["\u003e\u003e", "\u003c\u003c"]"#]);
}
