//! Claims, true and false.

use implicit_graph_check::Finding::{self, *};

use crate::graph::*;

fn graph() -> Letters<i32> {
    letters("S>G 9, S>B 5, S>A 2, A>B 8, A>B 2, A>B 7, B>G 2, B>A 0")
}

fn too_high(claimed: Option<i32>, actual: i32, route: &str) -> Finding<char, i32> {
    CostTooHigh { claimed, actual, route: route.chars().collect() }
}

#[test]
fn a_cost_is_confirmed_or_disproved() {
    let verify = |claimed| graph().reference().verify_cost(IS_G, claimed);
    assert_eq!(verify(Some(6)), Ok(()));
    assert_eq!(verify(Some(7)), Err(too_high(Some(7), 6, "SABG")));
    assert_eq!(verify(Some(5)), Err(CostTooLow { node: Some('G'), claimed: 5, actual: Some(6) }));
    assert_eq!(
        verify(None).unwrap_err().to_string(),
        "'G' is said to be out of reach, but the edge 'B' -> 'G' reaches it for 6"
    );

    let verify = |claimed| letters::<i32>("S>A 1").reference().verify_cost(IS_G, claimed);
    assert_eq!(
        [verify(None), verify(Some(1))],
        [Ok(()), Err(CostTooLow { node: None, claimed: 1, actual: None })]
    );
}

#[test]
fn a_route_is_walked_edge_by_edge() {
    let verify =
        |route: &str| graph().reference().verify_route(IS_G, &route.chars().collect::<Vec<_>>());
    assert_eq!(verify("SABG"), Ok(6));
    assert_eq!(verify(""), Err(EmptyRoute));
    assert_eq!(verify("ABG"), Err(NotAStart { node: 'A' }));
    assert_eq!(verify("SAB"), Err(NotAGoal { node: 'B' }));
    assert_eq!(verify("SAG"), Err(MissingEdge { from: 'A', to: 'G' }));
    assert_eq!(verify("SBG"), Err(too_high(Some(5), 4, "SAB")));
}

#[test]
fn a_route_to_a_dearer_goal_is_not_the_best() {
    let verify =
        graph().reference().verify_route(|node| "BG".contains(*node), &['S', 'A', 'B', 'G']);
    assert_eq!(verify, Err(too_high(Some(6), 4, "SAB")));
}

#[test]
fn a_distance_map_is_wrong_where_its_mistake_begins() {
    let verify = |nodes: &str, costs: &[i32]| {
        graph().reference().verify_distances(nodes.chars().zip(costs.iter().copied()))
    };
    assert_eq!(verify("SABG", &[0, 2, 4, 6]), Ok(()));
    assert_eq!(verify("SABG", &[0, 2, 5, 7]), Err(too_high(Some(5), 4, "SAB")));
    assert_eq!(verify("SABG", &[1, 3, 5, 7]), Err(too_high(Some(1), 0, "S")));
    assert_eq!(verify("SAB", &[0, 2, 4]), Err(too_high(None, 6, "SABG")));
    assert_eq!(verify("SABGG", &[0, 2, 4, 9, 6]), Err(too_high(Some(9), 6, "SABG")));
    assert_eq!(
        verify("SC", &[0, 1]),
        Err(CostTooLow { node: Some('C'), claimed: 1, actual: None })
    );
}

#[test]
fn nothing_is_confirmed_where_there_is_no_least_cost() {
    assert_eq!(
        letters::<i32>("S>G 1, G>S -2").reference().verify_cost(IS_G, Some(1)),
        Err(NegativeCycle)
    );
    assert_eq!(
        letters::<i32>("S>A 2147483647, A>G 1").reference().verify_cost(IS_G, None),
        Err(Overflow)
    );
}
