// A graph with no end, from a closure. It prints `Some(2)`.

use implicit_graph::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = from_fn(|&n: &u64| [(n + 1, 1_u32), (n * 2, 1)]);
    let steps = Search::new(numbers).max_nodes(1_000_000).cost([3], |&n| n == 8)?;
    println!("{steps:?}");
    Ok(())
}
