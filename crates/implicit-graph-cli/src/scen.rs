//! `gridpath scen`.

use implicit_graph_puzzles::movingai::Scenario;
use indicatif::{ProgressBar, ProgressFinish};

use crate::args::ScenArgs;
use crate::failure::Failure;
use crate::output::{print, print_then_fail};

pub(crate) fn run(args: &ScenArgs) -> Result<(), Failure> {
    let scenario = Scenario::open(&args.file)?;
    let total = scenario.queries().len();
    // The bar draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
    let mut differences = Vec::new();
    for group in scenario.by_map(args.map.as_deref()) {
        let (map, queries) = group?;
        let lengths = map.solve_all(queries, args.max_nodes, || bar.inc(1))?;
        for (query, length) in
            queries.iter().zip(lengths).filter(|(query, length)| !query.matches(*length))
        {
            let found =
                length.map_or("no route".into(), |length| format!("{:.5}", length.to_f64()));
            let (line, start, goal, published) =
                (query.line, query.start, query.goal, query.length);
            differences.push(format!(
                "line {line}: {start} to {goal}: found {found}, published {published}"
            ));
        }
    }
    drop(bar);

    let summary = format!("{} of {total} lengths match", total - differences.len());
    if differences.is_empty() {
        return print(summary);
    }
    let failure = Failure::Disagreement(format!(
        "{}: not every published length was found",
        args.file.display()
    ));
    print_then_fail(format!("{}\n{summary}", differences.join("\n")), failure)
}
