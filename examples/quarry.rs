//! A quarry has one digger, and 16 days. Each day every digger brings one stone, and every cutter
//! one gem. In the morning you may order one machine, which starts the next day: a digger for 3
//! stones, or a cutter for 5. How many gems can you get?
//!
//! A cutter's gems are known when it is ordered, so they are that move's weight, and the state
//! need hold no cutters. The bound supposes that a cutter can be ordered on every day that is left.

use implicit_graph::prelude::*;
use implicit_graph_check::Reference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Quarry {
    days: u32,
    diggers: u32,
    stones: u32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let orders = from_emit(|&Quarry { days, diggers, stones }: &Quarry, emit| {
        let Some(days) = days.checked_sub(1) else { return };
        // Each order's price, the diggers that it adds, and the gems that it will bring.
        for (price, more, gems) in [(0, 0, 0), (3, 1, 0), (5, 0, days)] {
            if price <= stones {
                emit(
                    Quarry { days, diggers: diggers + more, stones: stones - price + diggers },
                    gems,
                );
            }
        }
    });
    let start = [Quarry { days: 16, diggers: 1, stones: 0 }];
    let is_over = |quarry: &Quarry| quarry.days == 0;
    let bound = |quarry: &Quarry| (0..quarry.days).sum();

    let best = Search::new(&orders).astar_longest(start, is_over, bound)?.ok_or("no route")?;
    println!("{} gems", best.cost());
    Reference::new(&orders, start)?.audit_bound(is_over, bound)?;
    Ok(())
}
