//! Pictures as text and as SVG.

use implicit_graph::prelude::*;

fn at<const N: usize>(pairs: [(u32, u32); N]) -> [Pos; N] {
    pairs.map(|(row, col)| Pos::new(row, col))
}

fn grid(text: &str) -> Grid<char> {
    text.parse().unwrap()
}

#[test]
fn long_moves_are_lines_and_letters_show_through() {
    let route = at([(0, 0), (0, 3), (0, 3), (2, 3), (2, 2), (1, 1), (9, 9)]);
    let picture = Picture::new(&grid("S...\n#...\n....")).route(route).to_string();
    assert_eq!(picture, "S──↓\n#◎.│\n..↖←");
}

#[test]
fn jumps_are_numbered() {
    assert_eq!(
        Picture::new(&grid("..#\n...")).route(at([(0, 0), (1, 2)])).to_string(),
        "0 . #\n. . 1"
    );
    assert_eq!(
        Picture::new(&grid("...")).route(at([(0, 0), (0, 2)])).numbered().to_string(),
        "0 . 1"
    );
}

#[test]
fn marks_show_on_and_off_the_route() {
    let picture = Picture::new(&grid("v..\n..."))
        .route(at([(0, 0), (0, 1)]))
        .mark(at([(0, 0), (1, 2), (7, 7)]))
        .to_string();
    assert_eq!(picture, "⇒◎.\n..*");
}

#[test]
fn wide_cells_line_up() {
    let numbers = Grid::from_rows([[1, 200], [30, 4]]).unwrap();
    assert_eq!(Picture::new(&numbers).route(at([(0, 0)])).to_string(), "  ◎ 200\n 30   4");
}

#[test]
fn cells_line_up_by_their_width_on_a_terminal() {
    assert_eq!(Picture::new(&grid("🌲.\n.木")).route(at([(1, 0)])).to_string(), "🌲 .\n ◎木");
}

#[test]
fn cell_text_stays_text() {
    let picture = Picture::from_fn(Shape::new(1, 1), |_| "<script>&\x1b[2J");
    assert!(picture.to_svg().contains(">&lt;script&gt;&amp;\u{FFFD}[2J</text>"));
    assert!(!picture.to_string().contains('\x1b'));
}

#[test]
fn a_huge_grid_gives_a_bounded_picture() {
    let shape = Shape::new(1_000_000, 2_000_000);
    let label = |pos: Pos| if (pos.row / 3 + pos.col / 7).is_multiple_of(2) { '#' } else { '.' };
    let picture = Picture::from_fn(shape, label).route(at([(500_000, 0), (500_000, 19_999)]));
    let text = picture.to_string();
    assert_eq!(text.lines().count(), 201);
    assert!(text.ends_with(
        "(only 200×200 cells of the 1000000×2000000 grid are shown, from (row 499900, col 0))"
    ));
    let svg = picture.to_svg();
    assert!(svg.len() < 4_000_000 && svg.contains("sampled every 7813 cells"));
}

#[test]
fn shading_spans_the_costs() {
    let svg =
        Picture::new(&grid("...#")).shade(|pos| (pos.col < 3).then_some(10 * pos.col + 5)).to_svg();
    assert!(svg.contains("cost 5 (pale) to 25 (dark)"));
    assert_eq!(svg.matches("height=\"1\"").count(), 4);
}

#[test]
fn an_empty_grid_can_be_drawn() {
    let picture = Picture::from_fn(Shape::new(3, 0), |_| '.').route([Pos::ORIGIN]);
    assert!(picture.to_string().is_empty() && picture.to_svg().ends_with("</svg>\n"));
}
