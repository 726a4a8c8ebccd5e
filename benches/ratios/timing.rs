//! Timing contenders against each other.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::contests::Contender;

/// The best time of each named contender. They take turns, so that noise falls on all alike.
pub(crate) fn best_times(
    mut contenders: Vec<Contender>,
    names: &[&str],
) -> HashMap<&'static str, Duration> {
    const MIN_ROUNDS: usize = 3;
    const MAX_ROUNDS: usize = 12;
    const ENOUGH: Duration = Duration::from_secs(2);
    const TURN: Duration = Duration::from_millis(15);
    contenders.retain(|contender| names.contains(&contender.name));
    let (mut best, began) = (HashMap::new(), Instant::now());
    for round in 0..MAX_ROUNDS {
        if round >= MIN_ROUNDS && began.elapsed() >= ENOUGH {
            break;
        }
        for contender in &mut contenders {
            // Short runs are timed in batches, which hides the cost of the clock.
            let (turn, mut batch) = (Instant::now(), 1);
            while turn.elapsed() < TURN {
                let clock = Instant::now();
                (0..batch).for_each(|_| contender.run());
                let time = clock.elapsed();
                let each = time / batch / contender.inputs;
                best.entry(contender.name)
                    .and_modify(|best| *best = each.min(*best))
                    .or_insert(each);
                batch *= if time < Duration::from_micros(200) { 2 } else { 1 };
            }
        }
    }
    best
}
