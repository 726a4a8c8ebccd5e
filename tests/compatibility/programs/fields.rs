// Weighted grids and flow fields. It prints `done`.
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tolls: Grid<u32> = "131\n151\n421".parse()?;
    let roads = tolls.graph(Dir::ALL, |_, &to, _| Some(to));
    let (start, end) = (Pos::ORIGIN, Pos::new(2, 2));
    assert_eq!(Search::new(&roads).cost_between(start, end)?, Some(6));
    let route = Search::new(&roads).route_between(start, end)?.ok_or("no route")?;
    assert_eq!(route.nodes().len(), 5);

    // Each cell's cost *to* the end, and where to go from it.
    let field = Search::new(&roads).into_distances_to([end])?;
    assert_eq!((field[start], field.next_step(&start)), (6, Some(Pos::new(0, 1))));
    assert_eq!(field.next_step(&end), None);

    // A diagonal needs both cells beside it to be free of walls.
    let room: Grid<char> = ".#\n..".parse()?;
    let steps = room.graph(Dir8::ALL, |_, &to, _| (to != '#').then_some(1_u32));
    let careful = steps.without_corner_cutting(|&cell| cell == '#');
    assert_eq!(Search::new(careful).cost_between(Pos::ORIGIN, Pos::new(1, 1))?, Some(2));
    println!("done");
    Ok(())
}
