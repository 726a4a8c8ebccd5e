// Chasing, fleeing, near misses and everyday conversions. It prints `3 CutShort [Right, Right]`.
use implicit_graph::grid::{ShapeError, StateGraph};
use implicit_graph::prelude::*;
use implicit_graph::{
    Algorithm, Approach, Closest, FlowField, FromMoves, WithStartCosts, from_moves,
};
use implicit_graph_check::{Finding, Reference};
use implicit_graph_puzzles::{Puzzle, maze::Maze};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shape = Shape::new(1, 4);
    let hall = Grid::from_vec(shape, vec![1_u32; 4])?;
    assert!(matches!(
        Grid::from_vec(shape, vec![0]),
        Err(ShapeError::WrongCount { shape: _, found: 1 })
    ));
    let (start, end) = (Pos::ORIGIN, Pos::new(0, 3));
    assert_eq!(
        (start.offset_to(end), Dir::from_char('>')),
        (Some(Offset::new(0, 3)), Some(Dir::Right))
    );
    assert!(Dir8::DIAGONALS[0].is_diagonal());
    let walk = hall.walk(|_, _| true);

    let chase: FlowField<_> = Search::new(&walk).into_distances_to([end])?;
    assert_eq!(
        (chase.len(), chase.is_empty(), chase.iter().count(), chase.cost(&end)),
        (4, false, 4, Some(0))
    );
    assert_eq!(chase.to_grid(shape), chase.to_grid_by(shape, |&pos| pos));
    assert_eq!(chase.route(&start)?.map(|route| route.cost()), Some(chase[&start]));

    let mut priced: Search<WithStartCosts<_, _>> =
        Search::new(&walk).with_start_costs(|pos| pos.col * 9);
    let map = priced.distances([start, end])?;
    assert_eq!((map[end], map.to_grid(shape)), (3, map.to_grid_by(shape, |&pos| pos)));
    assert_eq!(priced.stats().algorithm, Some(Algorithm::Windows));

    let near = Search::new(&walk).max_cost(2).astar_closest(
        [start],
        |&pos| pos == end,
        |pos| pos.manhattan(end),
    )?;
    let Closest { route, approach, .. } = near.ok_or("no start")?;
    assert!(![Approach::Arrived, Approach::NoRoute].contains(&approach));
    let other = hall.walk(|_, _| false).moves_of(&route);
    assert!(matches!(other, Err(SearchError::NoSuchEdge { from: _, to: _, weight: 1 })));

    let flips: StateGraph<_, _, _, _, _, _, _> =
        hall.graph_with_state([false, true], [Dir::Right], |_, &to, flag, _| Some((!flag, to)));
    let flips = flips.with_start_cost(|&first| first);
    let flipped =
        Search::new(&flips).route_between((start, false), (end, true))?.ok_or("no route")?;
    assert_eq!((flipped.cost(), flips.moves_of(&flipped)?.len()), (4, 3));

    let clock: FromMoves<_, _, _> =
        from_moves(|&hour: &u8| [('+', (hour + 1) % 12, 1)]).with_space(0..12);
    let finding = Reference::new(clock, [0])?.audit_bound(|_| true, |_| 99);
    assert!(matches!(
        finding,
        Err(Finding::GainingCycle | Finding::BoundTooLow { node: _, bound: _, actual: _ })
    ));
    assert_eq!(Maze::new("S.E".parse()?, None, None)?.lone_ends(), Some((start, Pos::new(0, 2))));

    println!("{} {approach:?} {:?}", chase[start], walk.moves_of(&route)?);
    Ok(())
}
