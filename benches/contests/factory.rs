//! A factory builds one robot a minute. Robots mine ore, clay, obsidian or geodes, and each kind
//! costs ore and perhaps the stuff before its own. The answer is the most geodes in 32 minutes.

use implicit_graph::prelude::*;

use super::*;

/// What each kind of robot costs, in ore, clay and obsidian.
type Prices = [[u8; 3]; 4];

/// A geode robot's yield is counted when it is built, so the state holds none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Factory {
    minutes: u8,
    robots: [u8; 3],
    stock: [u8; 3],
}

const START: Factory = Factory { minutes: 32, robots: [1, 0, 0], stock: [0; 3] };

/// Saves up for one kind of robot and builds it, unless more of them cannot help. Gives its geodes.
#[inline]
fn build(prices: &Prices, mut factory: Factory, kind: usize) -> Option<(Factory, u32)> {
    if kind < 3 && prices.iter().all(|price| price[kind] <= factory.robots[kind]) {
        return None;
    }
    let mut taken = 1;
    for (stuff, price) in prices[kind].into_iter().enumerate() {
        let missing = price.saturating_sub(factory.stock[stuff]);
        if missing > 0 {
            taken = taken.max(2 + (missing - 1).checked_div(factory.robots[stuff])?);
        }
    }
    factory.minutes = factory.minutes.checked_sub(taken).filter(|&left| left > 0)?;
    for (stuff, price) in prices[kind].into_iter().enumerate() {
        let mined = factory.robots[stuff].saturating_mul(taken);
        factory.stock[stuff] = factory.stock[stuff].saturating_add(mined) - price;
        factory.robots[stuff] += u8::from(stuff == kind);
    }
    Some((factory, if kind == 3 { factory.minutes.into() } else { 0 }))
}

/// The geodes if ore were free, and a robot of each kind could be built in the same minute.
#[inline]
fn bound(prices: &Prices, factory: &Factory) -> u32 {
    let ([_, mut clay_robots, mut obsidian_robots], [_, mut clay, mut obsidian]) =
        (factory.robots.map(u32::from), factory.stock.map(u32::from));
    let mut geodes = 0;
    for left in (0..u32::from(factory.minutes)).rev() {
        if obsidian >= prices[3][2].into() {
            (obsidian, geodes) = (obsidian - u32::from(prices[3][2]), geodes + left);
        }
        obsidian += obsidian_robots;
        if clay >= prices[2][1].into() {
            (clay, obsidian_robots) = (clay - u32::from(prices[2][1]), obsidian_robots + 1);
        }
        (clay, clay_robots) = (clay + clay_robots, clay_robots + 1);
    }
    geodes
}

/// Tries the most valuable robot first, which finds a good total early.
fn by_hand(prices: &Prices, factory: Factory, geodes: u32, best: &mut u32) {
    *best = geodes.max(*best);
    if geodes + bound(prices, &factory) > *best {
        for kind in (0..4).rev() {
            if let Some((next, more)) = build(prices, factory, kind) {
                by_hand(prices, next, geodes + more, best);
            }
        }
    }
}

/// The sum over some seeded lists of prices.
pub(crate) fn most_geodes() -> Vec<Contender> {
    let rolls =
        implicit_graph_puzzles::generate::weights(Shape::new(10, 6), SEED).map(|&roll| roll as u8);
    let prices = |roll: &[u8]| -> Prices {
        let ore = |nth: usize| 2 + roll[nth] % 3;
        [[ore(0), 0, 0], [ore(1), 0, 0], [ore(2), 10 + roll[4], 0], [ore(3), 0, 8 + roll[5]]]
    };
    let recursive = |lists: &Vec<Prices>| {
        let most = |prices| {
            let mut best = 0;
            by_hand(prices, START, 0, &mut best);
            best
        };
        Some(lists.iter().map(most).sum())
    };
    Contest::new(rolls.rows().map(prices).collect(), recursive)
        .with(GENERIC, |lists| {
            let most = |prices| {
                let graph = from_fn(|&factory: &Factory| {
                    (0..4).filter_map(move |kind| build(prices, factory, kind))
                });
                let best = Search::new(graph).astar_longest(
                    [START],
                    |_| true,
                    |factory| bound(prices, factory),
                );
                Some(best.unwrap()?.cost())
            };
            lists.iter().map(most).sum()
        })
        .with(BY_HAND, recursive)
        .contenders
}
