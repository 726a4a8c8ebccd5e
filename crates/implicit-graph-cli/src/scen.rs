//! `gridpath scen`.

use implicit_graph::Octile;
use implicit_graph_puzzles::movingai::{Batch, FileError, Query, Scenario};
use indicatif::{ProgressBar, ProgressFinish};
use rayon::ThreadPoolBuilder;

use crate::args::ScenArgs;
use crate::{Failure, Result, note, print};

pub(crate) fn run(args: &ScenArgs) -> Result {
    let scenario = Scenario::open(&args.file).map_err(with_advice)?;
    // Where no thread can be started, this one does the work.
    let alone = |_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    let pool = ThreadPoolBuilder::new().build().or_else(alone);
    let pool = pool.map_err(|error| Failure::Limit(error.to_string()))?;
    let total = scenario.queries().len();
    // The bar draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
    let (mut differences, mut without_route) = (Vec::new(), 0);
    for batch in scenario.batches(args.map.as_deref()) {
        let Batch { map, queries, path, scaled_from, .. } = batch.map_err(with_advice)?;
        if let Some(own) = scaled_from {
            let (path, new) = (path.display(), map.shape());
            let from = format!("{path}: the map is {} wide and {} high", own.cols, own.rows);
            let to = format!("is scaled to the scenario's {} by {}", new.cols, new.rows);
            bar.suspend(|| note(format!("{from}, and {to}")));
        }
        let lengths = pool.install(|| map.solve_all(queries, args.max_nodes, || bar.inc(1)))?;
        for (query, length) in queries.iter().zip(lengths) {
            if !query.matches(length) {
                differences.push(difference(query, length));
            } else if length.is_none() {
                without_route += 1;
            }
        }
    }
    drop(bar);
    if without_route > 0 {
        note(format_args!("a length of 0 stands for no route in {without_route} of the queries"));
    }

    let summary = format!("{} of {total} lengths match", total - differences.len());
    if differences.is_empty() {
        return print(summary);
    }
    let cause = format!("{}: not every published length was found", args.file.display());
    _ = print(format!("{}\n{summary}", differences.join("\n")));
    Err(Failure::Disagreement(cause))
}

fn difference(query: &Query, found: Option<Octile>) -> String {
    let found = found.map_or("no route".into(), |length| format!("{:.5}", length.to_f64()));
    let Query { line, start, goal, length, .. } = query;
    format!("line {line}: {start} to {goal}: found {found}, published {length}")
}

fn with_advice(error: FileError) -> Failure {
    let advice = if error.is_missing_map() { "\npass --map FILE to say where it is" } else { "" };
    Failure::BadInput(format!("{error}{advice}"))
}
