//! The record that a race's page holds. `scripts/check-race-page` plays the page in a browser.

use std::fmt::Debug;

use implicit_graph::prelude::*;
use implicit_graph_check::{Finding, Race, Reference, Verdict};
use serde_json::{Value, json};

use crate::graph::*;

struct Record(Value);

impl Record {
    fn of<G: ImplicitGraph<Node: Debug, Weight: Debug>>(race: &Race<'_, G>) -> Self {
        let page = race.to_html();
        let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
        Self(serde_json::from_str(rest.split_once('<').unwrap().0).unwrap())
    }

    fn panels(&self) -> &[Value] {
        self.0["panels"].as_array().unwrap()
    }

    fn names(&self) -> Vec<&str> {
        self.panels().iter().map(|panel| panel["name"].as_str().unwrap()).collect()
    }

    fn panel(&self, name: &str) -> &Value {
        self.panels().iter().find(|panel| panel["name"] == name).unwrap()
    }

    fn texts(&self, numbers: &Value) -> Vec<&str> {
        let text = |number: &Value| self.0["texts"][number.as_u64().unwrap() as usize].as_str();
        numbers.as_array().unwrap().iter().filter_map(text).collect()
    }
}

/// One row of cells: S, A, B and G.
fn in_a_row(node: &char) -> Pos {
    Pos::new(0, "SABG".find(*node).unwrap() as u32)
}

fn in_its_column(&number: &u64) -> Pos {
    Pos::new(0, number as u32)
}

#[test]
fn each_panel_has_its_own_solvers_order() {
    let graph = Letters::<u8> { order: Some("SABG"), ..letters("S>A 5, S>B 1, A>G 1, B>G 2") };
    let reference = graph.reference();
    let record = Record::of(&reference.race(IS_G, in_a_row));
    assert_eq!(record.names(), ["dijkstra", "topological-dp", "buckets", "bellman-ford"]);

    // Dijkstra stops at G, for 3, before it settles A, for 5.
    let (dijkstra, sweep) = (record.panel("dijkstra"), record.panel("topological-dp"));
    assert_eq!((&dijkstra["steps"], &dijkstra["settled"]), (&json!([1, 0, 2, 3]), &json!(3)));
    assert_eq!((&sweep["steps"], &sweep["settled"]), (&json!([1, 2, 3, 4]), &json!(4)));
    assert_eq!(record.texts(&sweep["costs"]), ["0", "5", "1", "3"]);
    for panel in record.panels() {
        assert_eq!(panel["route"], json!([0, 2, 3]));
        let row = &record.0["rows"][panel["row"].as_u64().unwrap() as usize];
        assert_eq!((&row["cells"][0], &row["verdict"]), (&panel["name"], &json!("agrees")));
    }
}

#[test]
fn a_shared_cell_has_its_first_step_and_its_least_cost() {
    let graph = Letters::<u8> { order: Some("SABG"), ..letters("S>A 5, S>B 1, A>G 1, B>G 2") };
    let reference = graph.reference();
    let race = reference.race(IS_G, |&node| in_a_row(if node == 'B' { &'A' } else { &node }));
    let record = Record::of(&race);
    let sweep = record.panel("topological-dp");
    assert_eq!((&sweep["steps"], record.texts(&sweep["costs"])[1]), (&json!([1, 2, 0, 4]), "1"));
}

#[test]
fn a_star_is_recorded_and_checked() {
    let reference = letters::<u8>("S>A 1, S>B 2, A>G 5, B>G 2").reference();
    let at = |letter, estimate| move |&node: &char| if node == letter { estimate } else { 0 };
    let race = reference.race(IS_G, in_a_row).astar("sound", at('A', 5));
    assert!(race.report().agrees());

    let race = race.astar("hasty", at('B', 9));
    let finding = Finding::EstimateTooHigh { node: 'B', estimate: 9, actual: 2 };
    assert_eq!(race.report().rows().last().unwrap().verdict, Verdict::Disagrees(finding));
    assert!(!race.report().to_string().contains("wrong space"));
    let record = Record::of(&race);
    assert_eq!(record.panel("sound")["steps"], json!([1, 0, 2, 3]));
    assert_eq!(record.panel("hasty")["route"], json!([0, 1, 3]));
    assert_eq!(record.0["rows"].as_array().unwrap().last().unwrap()["verdict"], "disagrees");
}

/// The verdict on an A* and its warning.
fn astar_row(
    edges: &str,
    estimate: fn(&char) -> u8,
) -> (Verdict<char, u8>, Option<Finding<char, u8>>) {
    let reference = letters::<u8>(edges).reference();
    let race = reference.race(IS_G, in_a_row).astar("a-star", estimate);
    let row = race.report().rows().last().unwrap().clone();
    assert_eq!(race.report().agrees(), row.verdict == Verdict::Agrees);
    (row.verdict, row.warning)
}

#[test]
fn an_estimate_that_is_too_high_gets_a_warning_even_if_the_cost_is_right() {
    let too_high = Finding::EstimateTooHigh { node: 'A', estimate: 10, actual: 1 };
    let at_a = |&node: &char| if node == 'A' { 10 } else { 0 };
    assert_eq!(astar_row("S>A 1, A>G 1", at_a), (Verdict::Agrees, Some(too_high)));
    assert_eq!(astar_row("S>A 1, A>G 10", at_a), (Verdict::Agrees, None));
}

#[test]
fn an_estimate_that_overflows_is_not_blamed_on_an_edge() {
    let estimate = u8::MAX;
    let too_high = Finding::EstimateTooHigh { node: 'S', estimate, actual: 2 };
    assert_eq!(astar_row("S>A 1, A>G 1", |_| u8::MAX), (Verdict::Disagrees(too_high), None));
    let overflows = Finding::EstimateOverflows { node: 'A', estimate };
    assert_eq!(astar_row("S>A 1, A>B 1", |_| u8::MAX), (Verdict::Disagrees(overflows), None));

    let edge = SearchError::Overflow { from: 'A', to: 'G' }.into();
    assert_eq!(astar_row("S>A 255, A>G 1", |_| 0), (Verdict::Agrees, Some(edge)));
}

#[test]
fn a_solver_that_does_not_apply_has_a_row_and_no_panel() {
    let reference = letters::<i32>("S>A 5, A>G -4, S>G 9").reference();
    let race = reference.race(IS_G, in_a_row).astar("a-star", |_| 0);
    assert!(matches!(race.report().rows().last().unwrap().verdict, Verdict::DoesNotApply(_)));
    assert_eq!(Record::of(&race).names(), ["topological-dp", "bellman-ford"]);
}

#[test]
fn a_grids_own_engines_are_checked_and_get_panels() {
    // The wall leaves fewer nodes than the space has.
    let maze = Grid::from_fn(Shape::new(70, 70), |pos| pos == Pos::new(1, 1));
    let assert_last_panel = |moves: &[Offset], weigh: fn(bool) -> Option<u32>, name: &str, cost| {
        let graph = maze.graph(moves, |_, &is_wall, _| weigh(is_wall));
        let reference = Reference::new(graph, [Pos::ORIGIN]).unwrap();
        let race = reference.race(|&pos| pos == Pos::new(69, 69), |&pos| pos);
        assert!(race.report().agrees(), "{}", race.report());
        let record = Record::of(&race);
        let panel = record.panels().last().unwrap();
        assert_eq!(
            (&panel["name"], record.texts(&panel["costs"])[70 * 70 - 1]),
            (&json!(name), cost)
        );
    };
    assert_last_panel(
        &Dir::ALL.map(Offset::from),
        |is_wall| (!is_wall).then_some(1),
        "auto: exits",
        "138",
    );
    let falls = [(1, 0), (1, 1)].map(|(rows, cols)| Offset::new(rows, cols));
    assert_last_panel(&falls, |is_rough| Some(if is_rough { 9 } else { 2 }), "auto: sweep", "145");
}

#[test]
fn text_stays_text() {
    let markup = "</script><!--\"\\\n&{style}";
    let reference = letters::<u8>("S>G 1").reference();
    let race =
        reference.race(IS_G, in_a_row).title(markup).rules(markup).include(markup, || Some(1));
    let race = race
        .labels(Shape::new(1, 2), |pos| [markup.into(), "é".repeat(25)][pos.col as usize].clone());
    let record = Record::of(&race);
    assert_eq!([&record.0["title"], &record.0["rules"]], [markup; 2]);
    assert_eq!(record.0["rows"].as_array().unwrap().last().unwrap()["cells"][0], markup);
    // The board grows to hold G, and `labels` is not asked about the new cells.
    assert_eq!(record.texts(&record.0["labels"]), [markup, &("é".repeat(24) + "…"), "", ""]);
}

#[test]
fn a_large_board_shows_a_reached_cell_of_each_block() {
    // Blocks are 2 cells wide, and the corner of each is out of reach.
    let reference = Reference::new(line(2, 511, 2), [1]).unwrap();
    let record = Record::of(&reference.race(|&col| col == 511, in_its_column));
    assert_eq!((&record.0["block"], &record.0["tiles"]), (&json!([1, 2]), &json!([1, 256])));
    assert_eq!(record.0["offsets"], json!([vec![0; 256], vec![1; 256]]));
    assert_eq!(record.panel("dijkstra")["steps"], json!((1..=256).collect::<Vec<_>>()));
    assert_eq!(record.texts(&record.panel("dijkstra")["costs"])[255], "510");
}

#[test]
fn the_farthest_cell_and_no_cell_at_all_give_pages() {
    let reference = letters::<u8>("S>G 1").reference();
    let far = |&node: &char| if node == 'G' { Pos::new(u32::MAX, u32::MAX) } else { Pos::ORIGIN };
    let record = Record::of(&reference.race(IS_G, far));
    assert_eq!(record.panel("dijkstra")["route"], json!([0, 65_535]));

    let reference = Reference::new(letters::<u8>("S>G 1"), vec![]).unwrap();
    assert_eq!(Record::of(&reference.race(IS_G, far)).0["tiles"], json!([0, 0]));
}

#[test]
fn a_long_route_is_thinned_and_keeps_its_ends() {
    // Few solvers take so heavy an edge, which keeps the race short.
    let reference = Reference::new(line(1, 20_001, 5000), [0]).unwrap();
    let record = Record::of(
        &reference.race(|&n| n == 20_001, |&n| Pos::new(n as u32 / 200, n as u32 % 200)),
    );
    let expected: Vec<_> = (0..=20_000).step_by(2).chain([20_001]).collect();
    let dijkstra = record.panel("dijkstra");
    assert!(dijkstra["route"] == json!(expected) && dijkstra["isRouteThinned"] == true);
}

#[test]
fn a_long_label_is_not_cut_inside_an_emoji() {
    // Seven characters, so the limit of 24 falls within the fourth.
    let family = "👨\u{200d}👩\u{200d}👧\u{200d}👦";
    let reference = letters::<u8>("S>A 1").reference();
    let race = reference.race(IS_G, in_a_row).labels(Shape::new(1, 1), |_| family.repeat(4));
    let record = Record::of(&race);
    assert_eq!(record.texts(&record.0["labels"])[0], family.repeat(3) + "…");
}

#[test]
fn the_ends_stand_for_their_blocks() {
    // Blocks are 4 cells wide. The walk reaches the goal's block at 8, and stops at 99.
    let reference = Reference::new(line(1, 99, 1), [1]).unwrap();
    let race = reference.race(|&col| col == 10, in_its_column);
    let record = Record::of(&race.ends([], [Pos::new(0, 1023)]));
    assert_eq!((&record.0["starts"], &record.0["goals"]), (&json!([0]), &json!([2, 255])));
    assert_eq!([0, 2, 255].map(|tile| record.0["offsets"][1][tile].clone()), [1, 2, 3]);
    assert_eq!(record.texts(&record.panel("dijkstra")["costs"])[2], "9");
}

#[test]
fn a_block_has_its_share_of_walls() {
    let reference = letters::<u8>("S>G 1").reference();
    let shares = |cols, is_wall: fn(Pos) -> bool| {
        let race = reference.race(IS_G, in_a_row).labels(Shape::new(1, cols), |_| '.');
        Record::of(&race.walls(is_wall)).0["walls"].clone()
    };
    assert_eq!(shares(1024, |pos| pos.col % 4 == 2), json!(vec![25; 256]));
    // Only a few cells of a large block are looked at, and not all of them in even columns.
    assert_eq!(shares(1 << 31, |pos| pos.col % 2 == 0), json!(vec![50; 256]));
}

#[test]
fn the_page_says_why_there_is_no_least_cost() {
    let reference = letters::<u8>("S>A 200, A>G 100").reference();
    let record = Record::of(&reference.race(IS_G, in_a_row));
    assert!(record.0["obstacle"].as_str().unwrap().contains("the costs overflow"));
    let rows = record.0["rows"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["verdict"] != "agrees") && rows[1]["verdict"] == "warns");
}
