// `digits.rs`, with the goal named. It prints `6`.
use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tolls: Grid<u32> = std::hint::black_box("131\n151\n421").parse()?;
    let end = tolls.shape().bottom_right().ok_or("no cells")?;
    let roads = tolls.graph(Dir::ALL, |_, &to, _| Some(to));
    let cost = Search::new(roads).cost_between(Pos::ORIGIN, end)?;
    println!("{}", cost.ok_or("no route")?);
    Ok(())
}
