//! Values and counts on DAGs.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use foldhash::fast;
use implicit_graph::prelude::*;

use super::*;

pub(crate) const MEMO_HASHED: &str = "recursion, `HashMap`";
pub(crate) const MEMO_FAST: &str = "recursion, foldhash";

/// The chance of each sum of two three-sided dice.
const THROWS: [(u32, f64); 5] =
    [(2, 1. / 9.), (3, 2. / 9.), (4, 3. / 9.), (5, 2. / 9.), (6, 1. / 9.)];

/// What the player to move still needs, and what the other does.
type Needs = (u32, u32);

fn throws((mine, yours): Needs) -> impl Iterator<Item = (Needs, f64)> {
    THROWS
        .into_iter()
        .filter(move |_| yours > 0)
        .map(move |(sum, chance)| ((yours, mine.saturating_sub(sum)), chance))
}

fn in_millionths(chance: f64) -> Answer {
    Some((chance * 1e6) as u32)
}

fn folded(game: impl ImplicitGraph<Node = Needs, Weight = f64>, target: u32) -> Answer {
    let wins = |_: &Needs, edges: &[(f64, f64)]| {
        edges.iter().map(|(chance, loses)| chance * (1.0 - loses)).sum()
    };
    in_millionths(Search::new(game).fold((target, target), wins).unwrap())
}

fn over_a_map(needs: Needs, memo: &mut HashMap<Needs, f64, impl BuildHasher>) -> f64 {
    if let Some(&known) = memo.get(&needs) {
        return known;
    }
    let wins = throws(needs).map(|(next, chance)| chance * (1.0 - over_a_map(next, memo))).sum();
    memo.insert(needs, wins);
    wins
}

fn over_an_array(needs: Needs, side: u32, memo: &mut [f64]) -> f64 {
    let place = (needs.0 * side + needs.1) as usize;
    if memo[place].is_nan() {
        memo[place] = throws(needs)
            .map(|(next, chance)| chance * (1.0 - over_an_array(next, side, memo)))
            .sum();
    }
    memo[place]
}

fn by_map<H: BuildHasher + Default>(&target: &u32) -> Answer {
    in_millionths(over_a_map((target, target), &mut HashMap::with_hasher(H::default())))
}

/// Two players throw in turn. What is the chance that the first reaches `target` first?
pub(crate) fn dice_game(target: u32) -> Vec<Contender> {
    let by_array = |&target: &u32| {
        let side = target + 1;
        in_millionths(over_an_array(
            (target, target),
            side,
            &mut vec![f64::NAN; (side * side) as usize],
        ))
    };
    let game = || from_fn(|&needs: &Needs| throws(needs));
    Contest::new(target, by_array)
        .with(BY_HAND, by_array)
        .with(MEMO_HASHED, by_map::<RandomState>)
        .with(MEMO_FAST, by_map::<fast::RandomState>)
        .with(HASHED, move |&target| folded(game(), target))
        .with(GENERIC, move |&target| folded(game().with_space((0..=target, 0..=target)), target))
        .contenders
}

/// In how many ways can each of a thousand words of 50 letters be made of some pieces?
pub(crate) fn words(piece_count: u32) -> Vec<Contender> {
    let mut roll = dice();
    let mut word = |len| (0..len).map(|_| b'a' + roll(3) as u8).collect::<Vec<_>>();
    let pieces: &[Vec<u8>] = (0..piece_count)
        .map(|nth| word(1 + nth % 4))
        .chain((b'a'..=b'c').map(|letter| vec![letter]))
        .collect::<Vec<_>>()
        .leak();
    let words: Vec<_> = (0..1000).map(|_| word(50)).collect();
    let fitting = move |rest: &'static [u8]| {
        pieces.iter().filter(move |piece| rest.starts_with(piece)).map(Vec::len)
    };
    let table = move |word: &'static Vec<u8>| {
        let mut ways = vec![0_u128; word.len() + 1];
        ways[0] = 1;
        for done in 0..word.len() {
            fitting(&word[done..]).for_each(|len| ways[done + len] += ways[done]);
        }
        ways[word.len()] as u32
    };
    let by_tables =
        move |&words: &&'static [Vec<u8>]| words.iter().map(table).reduce(u32::wrapping_add);
    Contest::new(&*words.leak(), by_tables)
        .with(BY_HAND, by_tables)
        .with(GENERIC, move |words| {
            let count = |word: &'static Vec<u8>| {
                let graph =
                    unweighted(|&done: &usize| fitting(&word[done..]).map(move |len| done + len));
                let mut search = Search::new(graph.with_space(0..=word.len()));
                search.count_all_routes::<u128>([0], |&done| done == word.len()).unwrap() as u32
            };
            words.iter().map(count).reduce(u32::wrapping_add)
        })
        .contenders
}
