//! Comparing the solvers on a puzzle, in a table or as a race.

use std::path::Path;

use implicit_graph::prelude::*;
use implicit_graph_check::{Reference, Report, Verdict};

use crate::args::CompareArgs;
use crate::failure::Failure;
use crate::output::{print, print_then_fail};
use crate::playable::{Playable, Setting, Task};
use crate::save::Destination;

impl Task for CompareArgs {
    fn run<P: Playable>(&self, puzzle: &P, setting: Setting) -> Result<(), Failure> {
        if puzzle.start().is_empty() {
            return Err(Failure::BadInput("the board has no cells to search".into()));
        } else if let Some(path) = &self.html {
            return self.race(puzzle, &setting, Destination::new(path, setting.file)?);
        }
        let report = compare(puzzle, self.max_nodes)?;
        match fault(puzzle, &report)? {
            Some(failure) => print_then_fail(report, failure),
            None => print(report),
        }
    }
}

impl CompareArgs {
    fn race<P: Playable>(
        &self,
        puzzle: &P,
        setting: &Setting,
        page: Destination,
    ) -> Result<(), Failure> {
        let title = match setting.file.and_then(Path::file_name) {
            Some(name) => format!("{}: {}", P::TITLE, name.display()),
            None => P::TITLE.into(),
        };
        let (reference, (shape, label)) = (reference(puzzle, self.max_nodes)?, puzzle.labels());
        let turned = |route: &[Pos]| {
            puzzle.turns(route).into_iter().flatten().map(|turn| turn.pos).collect()
        };
        let mut race = reference
            .race(|pos| puzzle.is_goal(pos), |&pos| pos)
            .title(title)
            .rules(setting.rules)
            .labels(shape, label)
            .walls(|pos| puzzle.is_wall(pos))
            .ends(puzzle.start(), puzzle.goal())
            .route_marks("Turned arrow", turned);
        if let Some(kernel) = P::KERNEL {
            race = race.include("kernel", || kernel(puzzle));
        }
        let fault = fault(puzzle, race.report())?;
        // The page is kept after a disagreement, since it shows what went wrong.
        page.save(race.to_html().as_bytes(), race.report())?;
        fault.map_or(Ok(()), Err)
    }
}

pub(crate) fn compare<P: Playable>(
    puzzle: &P,
    max_nodes: Option<usize>,
) -> Result<Report<Pos, P::Weight>, Failure> {
    let mut report = reference(puzzle, max_nodes)?.compare(|pos| puzzle.is_goal(pos));
    if let Some(kernel) = P::KERNEL {
        report.include("kernel", || kernel(puzzle));
    }
    Ok(report)
}

fn reference<P: Playable>(
    puzzle: &P,
    max_nodes: Option<usize>,
) -> Result<Reference<impl ImplicitGraph<Node = Pos, Weight = P::Weight>>, Failure> {
    Ok(match max_nodes {
        Some(limit) => Reference::with_max_nodes(puzzle.graph(), puzzle.start(), limit)?,
        None => Reference::new(puzzle.graph(), puzzle.start())?,
    })
}

/// What the table shows to be wrong, if anything. If the puzzle itself has no answer, as when its
/// costs overflow, there is nothing to show, and the error is the one that solving gives.
fn fault<P: Playable>(
    puzzle: &P,
    report: &Report<Pos, P::Weight>,
) -> Result<Option<Failure>, Failure> {
    if report.rows().iter().any(|row| matches!(row.verdict, Verdict::Disagrees(_))) {
        return Ok(Some(Failure::Disagreement("a solver disagrees with petgraph".into())));
    }
    puzzle.cost()?;
    Ok((!report.agrees()).then(|| Failure::Disagreement("no solver could be checked".into())))
}
