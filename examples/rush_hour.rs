//! Rush Hour: slide cars along their lanes until the red one, `X`, reaches the right edge. Which
//! moves do that soonest? A slide of any length is one move.
//!
//! A car never leaves its lane, so the state is how far along it each car stands. The answer is the
//! moves and not the states, so the graph is made with `from_moves`.

use implicit_graph::{grid::Reader, prelude::*};

const LOT: &str = "\
....EE
...AAA
XXG...
F.GBB.
F.G..D
CCC..D";

struct Car {
    name: char,
    /// Right or down.
    lane: Dir,
    cells: Vec<Pos>,
}

impl Car {
    /// Its cells after so many steps along its lane, unless that leaves the lot.
    fn cells_after(&self, steps: i32, lot: Shape) -> Option<Vec<Pos>> {
        let by =
            if self.lane == Dir::Right { Offset::new(0, steps) } else { Offset::new(steps, 0) };
        self.cells.iter().map(|&pos| lot.step(pos, by)).collect()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1);
    let lot: Grid<char> = file.map_or_else(|| LOT.parse(), |file| Reader::new().read_file(file))?;
    let cars = ('A'..='Z').filter_map(|name| {
        let cells: Vec<Pos> = lot.find_where(|&cell| cell == name).collect();
        let lane = if cells.first()?.row == cells.last()?.row { Dir::Right } else { Dir::Down };
        Some(Car { name, lane, cells })
    });
    let (cars, shape) = (cars.collect::<Vec<_>>(), lot.shape());
    let red = cars.iter().position(|car| car.name == 'X').ok_or("no car X")?;

    let game = from_moves(|places: &Vec<i32>| {
        let mut owners = lot.map(|_| None);
        for (nth, car) in cars.iter().enumerate() {
            car.cells_after(places[nth], shape)
                .into_iter()
                .flatten()
                .for_each(|pos| owners[pos] = Some(nth));
        }
        let mut slides = Vec::new();
        for (nth, car) in cars.iter().enumerate() {
            for (dir, sign) in [(car.lane, 1), (car.lane.reverse(), -1)] {
                let fits = |cells: Vec<Pos>| {
                    cells.iter().all(|&pos| owners[pos].is_none_or(|owner| owner == nth))
                };
                for len in (1..).take_while(|len| {
                    car.cells_after(places[nth] + sign * len, shape).is_some_and(fits)
                }) {
                    let mut next = places.clone();
                    next[nth] += sign * len;
                    slides.push(((car.name, dir, len), next, 1_u32));
                }
            }
        }
        slides
    });
    let start = [vec![0; cars.len()]];
    let is_out = |places: &Vec<i32>| cars[red].cells_after(places[red] + 1, shape).is_none();

    let route = Search::new(&game).route(start.clone(), is_out)?.ok_or("no route")?;
    let describe = |(name, dir, len)| format!("{name} {} {len}", format!("{dir:?}").to_lowercase());
    let moves: Vec<String> = game.moves_of(&route)?.into_iter().map(describe).collect();
    println!("{} moves: {}", moves.len(), moves.join(", "));
    assert!(implicit_graph_check::compare(&game, start, is_out)?.agrees());
    Ok(())
}
