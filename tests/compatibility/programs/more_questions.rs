// Questions beyond one cheapest route. It prints ``, since it only asserts.

use implicit_graph::prelude::*;
use implicit_graph::{Bottleneck, Modular, Probability, from_emit, unweighted};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let clock = unweighted(|&hour: &u8| [(hour + 3) % 6]);
    let from_one = Search::new(&clock).into_distances([1])?;
    assert_eq!(from_one.cost(&4), Some(1_u32));
    assert_eq!(Search::new(&clock).costs_between(&[0, 3])?, [[Some(0), Some(1)], [Some(1), Some(0)]]);
    let components: Vec<Vec<u8>> = Search::new(&clock).components(0..6)?;
    assert_eq!(components.len(), 3);
    let longest = Search::new(&clock).longest_simple_route([0], |&hour| hour == 3)?;
    assert_eq!(longest.map(|route| route.cost()), Some(1));

    let ridge = from_emit(|&at: &u8, emit| emit((at + 1) % 4, Bottleneck(u32::from(at))));
    assert_eq!(Search::new(ridge).cost([0], |&at| at == 3)?, Some(Bottleneck(2)));

    let coin = from_fn(|&at: &u8| [(at + 1, Probability::new(0.5))]);
    assert_eq!(Search::new(coin).cost([0], |&at| at == 2)?.map(|chance| chance.get()), Some(0.25));

    let twins = from_fn(|&at: &u8| [(at + 1, 1); 2].into_iter().filter(move |_| at < 4));
    assert_eq!(Search::new(twins).count_all_routes::<Modular<7>>([0], |&at| at == 4)?.get(), 2);
    Ok(())
}
