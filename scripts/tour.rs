// The rest of the library, as a user's program calls it. It prints `done`.

use std::error::Error;
use std::ops::ControlFlow;

use implicit_graph::grid::{Layout, ReadErrorKind, Reader};
use implicit_graph::prelude::*;
use implicit_graph::{Algorithm, Number, WeightFault};
use implicit_graph_check::{Finding, FromPetgraph, Reference, Verdict};
use implicit_graph_puzzles::arrows::{Arrows, ArrowsKernel};
use implicit_graph_puzzles::knight::{Knight, KnightKernel};
use implicit_graph_puzzles::maze::Maze;
use implicit_graph_puzzles::movingai::{Map, Scenario};
use implicit_graph_puzzles::weights::{Moves, Weights};
use implicit_graph_puzzles::{Puzzle, generate};

fn questions() -> Result<(), Box<dyn Error>> {
    let stairs = from_fn(|&n: &u8| [(n + 1, 2_u32), (n + 2, 3)].into_iter().filter(|e| e.0 <= 5));
    let (top, left) = (|&n: &u8| n == 5, |&n: &u8| u32::from(5 - n));
    let mut search = Search::new(stairs.with_space(0..=5))
        .with_memory(Memory::default())
        .dense_budget(1000)
        .on_progress(10, |_| ControlFlow::Continue(()));

    assert_eq!(search.astar_cost([0], top, left)?, Some(8));
    assert!(search.stats().algorithm == Some(Algorithm::AStar) && search.stats().dense);
    assert_eq!(search.astar([0], top, left)?.ok_or("none")?.steps().len(), 3);
    assert_eq!(search.idastar([0], top, left)?.ok_or("none")?.goal(), &5);
    assert_eq!(search.longest_route([0], top)?.ok_or("none")?.into_nodes().len(), 6);
    assert_eq!(search.count_all_routes::<u64>([0], top)?, 8);
    assert_eq!(search.routes_by_cost([0], top).nth(3).ok_or("none")??.cost(), 9);
    assert_eq!(search.nearest([0]).nth(2).ok_or("none")??, (2, 3));
    let best = search.best_routes([0], top)?.ok_or("none")?;
    assert_eq!((best.count::<u8>()?, best.routes().count(), best.nodes().len()), (3, 3, 6));
    search.options_mut().max_cost = Some(3);
    let near = search.distances([0])?;
    assert_eq!((near.iter().count(), near.cost(&2), near.route(&5)?), (3, Some(3), None));
    assert!(search.cost([0], top).is_err_and(|error| error.is_limit()));
    let _: Memory<u8, u32> = search.into_memory();

    let line = Symmetric(from_fn(|&n: &i32| [(n - 1, Number(2_u8)), (n + 1, Number(2))]));
    assert_eq!(Search::new(line).bidirectional([0], [4])?.ok_or("none")?.cost(), Number(8));
    let mut search = Search::new(from_fn(|&n: &u8| [(n, -1)]));
    assert_eq!(search.cost([0], top), Err(SearchError::NegativeCycle { nodes: vec![0] }));
    let error = search.assume_no_negative_edges().cost([0], top).unwrap_err();
    assert!(matches!(error, SearchError::BadWeight { fault: WeightFault::Negative, .. }));
    Ok(())
}

fn grids_and_puzzles() -> Result<(), Box<dyn Error>> {
    let reader = Reader::new().layout(Layout::Separated).size_line(false).max_cells(9);
    let weights = Weights::<i64>::new(reader.read_str("1 2\n3 4")?, Moves::RightDown)?.skip_start();
    assert_eq!(weights.cost()?, Some(6));
    assert_eq!("1\nx".parse::<Grid<u8>>().unwrap_err().kind(), ReadErrorKind::UnknownSymbol);
    let picture = Picture::new(weights.grid()).route([Pos::ORIGIN]).mark([Pos::new(1, 1)]);
    assert!(picture.shade(|pos| Some(pos.row)).to_svg().contains("<svg"));

    assert_eq!(KnightKernel::new(&Knight::new("000\n000".parse()?)).cost(), Some(1));
    assert_eq!(ArrowsKernel::new(&Arrows::new(generate::arrows(Shape::new(1, 3), 0))?).cost(), 2);
    assert_eq!(Maze::new("S#E".parse()?, None, None)?.break_walls().cost()?, Some(1));
    let map: Map = "type octile\nheight 2\nwidth 2\nmap\n..\n..".parse()?;
    let scenario: Scenario = "version 1\n0 a.map 2 2 0 0 1 1 1.41".parse()?;
    assert_eq!(map.solve_all(scenario.queries(), None, || {})?, [Some(Octile::DIAGONAL)]);
    Ok(())
}

fn checks() -> Result<(), Box<dyn Error>> {
    let reference = Reference::new(Symmetric(from_fn(|&on: &bool| [(!on, 7_u8)])), [false])?;
    let is_on = |&on: &bool| on;
    reference.audit()?;
    reference.audit_incoming()?;
    reference.audit_estimate(is_on, |_| 0)?;
    reference.verify_distances([(false, 0), (true, 7)])?;
    assert_eq!(reference.verify_route(is_on, &[false, true])?, 7);
    assert!(matches!(reference.verify_cost(is_on, Some(8)), Err(Finding::CostTooHigh { .. })));
    let mut report = reference.compare(is_on);
    report.include("mine", || Some(7));
    assert!(report.rows().iter().any(|row| row.name == "mine" && row.verdict == Verdict::Agrees));
    let start = reference.node_index(&false);
    assert_eq!(Search::new(FromPetgraph(reference.petgraph())).distances(start)?.len(), 2);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    questions()?;
    grids_and_puzzles()?;
    checks()?;
    println!("done");
    Ok(())
}
