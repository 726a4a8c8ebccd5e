//! From `@`, collect every key, `a` to `f`, in the fewest steps. The doors `A` to `F` open only with
//! their keys (LeetCode 864).
//!
//! Where you can go depends on which keys you hold, and not on the order in which you found them.
//! So the state is a cell and a set of six bits, which is a number below 64.

use implicit_graph::{grid::Reader, prelude::*};

const VAULT: &str = "\
b.A.@...a
#.#####.#
#.B..c#.#";

/// The bit for `cell`, if it is one of `letters`.
fn bit(letters: &str, cell: char) -> u8 {
    letters.find(cell).map_or(0, |place| 1 << place)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let vault: Grid<char> =
        file.map_or_else(|| VAULT.parse(), |file| Reader::new().read_file(file))?;
    let graph = vault.graph_with_state(0..1_u8 << 6, Dir::ALL, |_from, &to, keys, _dir| {
        let is_open = to != '#' && bit("ABCDEF", to) & !keys == 0;
        is_open.then_some((keys | bit("abcdef", to), 1_u32))
    });
    let start = [(vault.find(&'@').ok_or("no start")?, 0)];
    let all = vault.cells().iter().fold(0, |keys, &cell| keys | bit("abcdef", cell));
    let has_all = |&(_, keys): &(Pos, u8)| keys == all;

    assert!(implicit_graph_check::compare(&graph, start, has_all)?.agrees());
    let route = Search::new(&graph).route(start, has_all)?.ok_or("no route")?;
    let picture = Picture::new(&vault).route(route.nodes().iter().map(|&(pos, _)| pos));
    println!("{} steps\n{}", route.cost(), picture.color_for_stdout());
    Ok(())
}
