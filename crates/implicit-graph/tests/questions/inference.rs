//! Types that are inferred from a trait's only impl, and borrows that end early.

use implicit_graph::prelude::*;

#[test]
fn a_program_needs_no_more_annotations_than_this() -> Result<(), SearchError<u32, u32>> {
    // The closure's error type follows from there being one way to make a `SearchError`.
    let mut search = Search::new(from_fn(|&n: &u32| [(n + 1, 1_u32)]));
    let costs = [3, 5]
        .into_iter()
        .map(|goal| Ok(search.cost([0], |&n| n == goal)?.unwrap_or(0)))
        .collect::<Result<Vec<_>, _>>()?;

    // So do an index's type, and what a direction converts from.
    let grid = Grid::from_fn(Shape::new(1, 1), |_| 7_u8);
    assert_eq!((grid[Default::default()], Dir8::from(Dir::Up)), (7, Dir8::Up));

    // The word is dropped before the search that has held it.
    let mut suffixes = Search::new(from_fn(|&rest: &&str| rest.get(1..).map(|rest| (rest, 1))));
    let word = String::from("ab");
    let letters = suffixes.cost([word.as_str()], |rest| rest.is_empty()).unwrap();
    assert_eq!((costs, letters), (vec![3, 5], Some(2)));
    Ok(())
}
