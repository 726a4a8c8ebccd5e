//! `gridpath scen` on each kind of file that the official benchmarks hold.

use std::fs;
use std::path::Path;

use super::{Run, command, run};

const ONE_MATCHES: &str = "1 of 1 lengths match\n";

/// The exit status, standard output and standard error.
fn scen(folder: impl AsRef<Path>, file: &str) -> (i32, String, String) {
    let Run { status, out, err } = run(command("scen").arg(file).current_dir(folder), "");
    (status, out, err)
}

/// Runs `queries` on a map `a.map` of these rows.
fn scen_on(rows: &[&str], queries: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let (height, width) = (rows.len(), rows[0].len());
    let map = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows.join("\n"));
    fs::write(folder.path().join("a.map"), map).unwrap();
    fs::write(folder.path().join("a.scen"), queries).unwrap();
    scen(&folder, "a.scen")
}

#[test]
fn every_kind_of_file_matches() {
    const NO_ROUTE: &str = "a length of 0 stands for no route in 1 of the queries\n";
    for (name, note) in [
        ("hole", NO_ROUTE),
        ("wall", NO_ROUTE),
        ("scaled", "the map is 2 wide and 1 high, and is scaled to the scenario's 4 by 2\n"),
        ("v0", ""),
        ("lower", ""),
    ] {
        let (status, out, err) = scen("tests/scenarios", &format!("{name}.scen"));
        assert_eq!((status, &*out), (0, ONE_MATCHES), "{name}: {err}");
        assert!(err.ends_with(note) && err.is_empty() == note.is_empty(), "{name}: {err}");
    }
}

#[test]
fn a_map_above_the_scenario_is_found_from_any_folder() {
    for (folder, file) in [
        (".", "tests/scenarios/tree/scenarios/set/line.map.scen"),
        ("tests/scenarios/tree/scenarios/set", "line.map.scen"),
        ("tests/scenarios/tree/maps", "../scenarios/set/line.map.scen"),
    ] {
        assert_eq!(scen(folder, file), (0, ONE_MATCHES.into(), String::new()));
    }
}

#[test]
fn a_length_of_0_differs_where_a_route_exists() {
    let (status, out, _) = scen_on(&["..."], "version 1\n0 a.map 3 1 0 0 2 0 0");
    assert!(status == 1 && out.contains("found 2.00000, published 0\n"), "{out}");
}

#[test]
fn scaling_rounds_down_and_follows_each_query() {
    // At 5 by 3, the wall is columns 2 and 3 of rows 0 and 1.
    let queries = "version 1\n0 a.map 5 3 1 0 4 0 7\n0 a.map 3 2 0 0 2 0 4\n0 a.map 2 1 0 0 1 0 0";
    let (status, out, err) = scen_on(&[".@.", "..."], queries);
    assert_eq!((status, &*out), (0, "3 of 3 lengths match\n"));
    assert_eq!(err.matches("is scaled").count(), 2);
}

#[test]
fn a_missing_map_is_told_with_the_places_tried() {
    let (status, _, err) = scen_on(&["."], "version 1\n0 maps\\set\\lost.map 1 1 0 0 0 0 0");
    assert_eq!(status, 2);
    assert!(err.contains("a.scen: line 2, column 1: the map \"lost.map\" is at none"), "{err}");
    assert!(err.matches("maps/set/lost.map").count() >= 2 && err.contains("--map"), "{err}");
}

#[test]
fn queries_that_cannot_fit_the_map_are_placed() {
    for (queries, message) in [
        ("0 a.map 0 0 1 0 1\n0 a.map 0 0 2 0 2", "line 2, column 1: x 2, y 0 is not on the map"),
        ("version 1\n0 a.map 99999 99999 0 0 1 0 1", "line 2, column 1: a map cannot be"),
    ] {
        let (status, _, err) = scen_on(&[".."], queries);
        assert!(status == 2 && err.contains(message) && !err.contains("--map"), "{err}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn it_runs_where_no_thread_can_start() {
    // No address space has room for such a stack.
    let mut scen = command("scen tests/scenarios/v0.scen");
    let run = run(scen.env("RUST_MIN_STACK", (1_u64 << 60).to_string()), "");
    assert_eq!((run.status, &*run.out, &*run.err), (0, ONE_MATCHES, ""));
}
