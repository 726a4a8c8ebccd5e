//! Pictures, files, pipes, comparisons and scenarios.

use std::fs;

use crate::{command, gridpath, run};

#[test]
fn the_route_is_drawn_without_colour_in_a_pipe() {
    assert_eq!(gridpath("maze --path", "S#...\n...#G").out, "7\nS#→→↓\n→→↑#E\n");
    assert_eq!(gridpath("knight --path", "..#\n...").out, "1\n0 . #\n. . 1\n");
    assert_eq!(
        gridpath("arrows --path", ">^^").out,
        "1\n→⇒◎\nturn (row 0, col 1) from up to right\n"
    );
}

#[test]
fn of_tied_routes_on_eight_ways_the_one_with_fewest_diagonals_is_drawn() {
    for solver in ["auto", "bfs", "dijkstra"] {
        let run = gridpath(
            &format!("maze --moves eight --path --solver {solver}"),
            ".....\nS...E\n.....",
        );
        assert_eq!(run.out, "4\n.....\nS→→→E\n.....\n");
    }
}

#[test]
fn a_solver_that_could_miss_a_negative_cell_refuses_it() {
    let solve = |name| {
        gridpath(&format!("weights --moves right-down --solver {name}"), "1 1 1\n9 9 1\n99 -900 1")
    };
    for name in ["bfs", "zero-one-bfs", "buckets", "dijkstra"] {
        let run = solve(name);
        let cause = if name.ends_with("bfs") { "weighs 9" } else { "(row 2, col 1) weighs -900" };
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
    for name in ["auto", "topological-dp", "bellman-ford"] {
        assert_eq!(solve(name).out, format!("{}\n", 1 + 1 + 9 - 900 + 1));
    }
}

#[test]
fn compare_lists_petgraph_the_solvers_and_the_kernel() {
    for puzzle in ["knight", "arrows", "maze", "weights"] {
        let grid = gridpath(&format!("generate {puzzle} --rows 9 --cols 14 --seed 3"), "").out;
        let run = gridpath(&format!("compare {puzzle}"), &grid);
        let agrees =
            |name| run.out.lines().any(|line| line.starts_with(name) && line.ends_with("agrees"));
        assert!(
            run.status == 0 && run.out.contains("petgraph dijkstra") && agrees("dijkstra"),
            "{run:?}"
        );
        assert_eq!(agrees("kernel"), ["knight", "arrows"].contains(&puzzle));
    }
}

#[test]
fn a_failed_run_leaves_the_picture_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (picture, solve) =
        (folder.path().join("a.svg"), |line, input| run(command(line).current_dir(&folder), input));
    fs::write(&picture, "old").unwrap();
    assert_eq!(solve("maze --svg a.svg", "S?E").status, 2);
    assert_eq!(solve("maze --svg a.svg --max-nodes 1", "S.E").status, 3);
    assert_eq!(solve("maze --svg a.svg --shade --max-nodes 3", "SE...").status, 3);
    assert_eq!(fs::read_to_string(&picture).unwrap(), "old");

    assert_eq!(solve("maze --svg a.svg --shade", "S.E").out, "2\n");
    assert!(fs::read_to_string(&picture).unwrap().contains("cost 0 (pale) to 2 (dark)"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let lost = solve("maze --svg nowhere/a.svg", "S.E");
    assert!(lost.status == 2 && lost.err.contains("nowhere/a.svg"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = command("generate maze --rows 300 --cols 300").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_scenario_reports_every_length_that_differs() {
    let folder = tempfile::tempdir().unwrap();
    let scen = |options: &str, queries: &str| {
        fs::write(folder.path().join("a.scen"), format!("version 1\n{queries}")).unwrap();
        run(
            command("scen")
                .arg(folder.path().join("a.scen"))
                .args(options.split_whitespace())
                .current_dir(&folder),
            "",
        )
    };
    fs::write(folder.path().join("a.map"), "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n")
        .unwrap();
    let right = "0 stale/a.map 3 2 0 0 2 1 2.41\n";

    let run = scen("", right);
    assert_eq!((run.status, &*run.out, &*run.err), (0, "1 of 1 lengths match\n", ""));
    let run = scen("", &format!("0 a.map 3 2 0 0 1 1 1.41\n{right}0 a.map 3 2 0 0 0 1 1"));
    let expected = "line 2: (row 0, col 0) to (row 1, col 1): found 2.00000, published 1.41\n\
                    line 4: (row 0, col 0) to (row 1, col 0): found no route, published 1\n\
                    1 of 3 lengths match\n";
    assert_eq!((run.status, &*run.out), (1, expected));
    assert_eq!(scen("--max-nodes 1", right).status, 3);
    assert_eq!(scen("", "0 b.map 3 2 0 0 2 1 2.41").status, 2);
    assert_eq!(scen("--map a.map", "0 b.map 3 2 0 0 2 1 2.41").status, 0);
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    for line in
        ["", "knight", "arrows", "maze", "weights", "compare", "scen", "generate", "completions"]
    {
        let run = gridpath(&format!("{line} --help"), "");
        assert!(run.status == 0 && run.out.contains("Example"), "{line}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(gridpath(&format!("completions {shell}"), "").out.contains("break-walls"));
    }
}
