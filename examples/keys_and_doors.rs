//! From `@`, collect every key, `a` to `f`, in the fewest steps. The doors `A` to `F` open only with
//! their keys (LeetCode 864).
//!
//! Where you can go depends on which keys you hold, and not on the order in which you found them.
//! So the state is a cell and a set of six bits, and the space is a grid times a range.

use implicit_graph::{grid::Reader, prelude::*};

const VAULT: &str = "\
b.A.@...a
#.#####.#
#.B..c#.#";

/// The bit for `cell`, if it is one of `letters`.
fn bit(letters: &str, cell: char) -> u8 {
    letters.find(cell).map_or(0, |place| 1 << place)
}

struct Vault(Grid<char>);

impl ImplicitGraph for Vault {
    type Node = (Pos, u8);
    type Weight = u32;

    fn neighbors(&self, &(pos, keys): &(Pos, u8), mut emit: impl FnMut((Pos, u8), u32)) {
        for next in self.0.adjacent(pos) {
            if self.0[next] != '#' && bit("ABCDEF", self.0[next]) & !keys == 0 {
                emit((next, keys | bit("abcdef", self.0[next])), 1);
            }
        }
    }

    fn space(&self) -> impl Space<(Pos, u8)> {
        (self.0.shape(), 0..1 << 6)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let vault = Vault(file.map_or_else(|| VAULT.parse(), |file| Reader::new().read_file(file))?);
    let start = [(vault.0.find(&'@').ok_or("no start")?, 0)];
    let all = vault.0.cells().iter().fold(0, |keys, &cell| keys | bit("abcdef", cell));
    let has_all = |&(_, keys): &(Pos, u8)| keys == all;

    assert!(implicit_graph_check::compare(&vault, start, has_all)?.agrees());
    let route = Search::new(&vault).route(start, has_all)?.ok_or("no route")?;
    let picture = Picture::new(&vault.0).route(route.nodes().iter().map(|&(pos, _)| pos));
    println!("{} steps\n{}", route.cost(), picture.color_for_stdout());
    Ok(())
}
