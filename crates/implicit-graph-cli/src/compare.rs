//! Comparing the solvers on a puzzle, in a table or as a race.

use std::fmt::{Debug, Display};
use std::path::Path;

use implicit_graph::prelude::*;
use implicit_graph_check::{Reference, Report, Verdict};
use implicit_graph_puzzles::Puzzle;

use crate::args::{CompareArgs, InputArgs};
use crate::{Failure, Game, Result, Task, print, save};

impl Task for CompareArgs {
    fn run(&self, game: Game<impl Puzzle<Weight: Debug + Display>>, input: &InputArgs) -> Result {
        let Some(page) = &self.html else {
            let report = game.compare(self.max_nodes)?;
            let (fault, printed) = (game.fault(&report)?, print(report));
            return fault.map_or(printed, Err);
        };
        save::guard(page, input.file())?;
        let file = input.file().and_then(Path::file_name);
        let file = file.map_or(String::new(), |name| format!(": {}", name.display()));
        let reference = game.reference(self.max_nodes)?;
        let turned = |route: &[Pos]| game.turns(route).iter().flatten().map(|t| t.pos).collect();
        let race = reference
            .race(|pos| game.puzzle.is_goal(pos), |&pos| pos)
            .title(format!("{}{file}", game.title))
            .rules(game.rules)
            .labels(game.shape, game.label)
            .walls(game.is_wall)
            .ends(game.puzzle.start(), game.puzzle.goal())
            .route_marks("Turned arrow", turned);
        let race = game.kernel().into_iter().fold(race, |race, run| race.include("kernel", run));
        let fault = game.fault(race.report())?;
        // The page is kept after a disagreement, since it shows what went wrong.
        save::save(page, race.to_html().as_bytes(), race.report())?;
        fault.map_or(Ok(()), Err)
    }
}

impl<P: Puzzle<Weight: Debug + Display>> Game<'_, P> {
    pub(crate) fn compare(&self, max_nodes: Option<usize>) -> Result<Report<Pos, P::Weight>> {
        let mut report = self.reference(max_nodes)?.compare(|pos| self.puzzle.is_goal(pos));
        self.kernel().into_iter().for_each(|kernel| report.include("kernel", kernel));
        Ok(report)
    }

    fn reference(
        &self,
        max_nodes: Option<usize>,
    ) -> Result<Reference<impl ImplicitGraph<Node = Pos, Weight = P::Weight>>> {
        let (graph, start) = (self.puzzle.graph(), self.puzzle.start());
        let Some(limit) = max_nodes else { return Ok(Reference::new(graph, start)?) };
        Ok(Reference::with_max_nodes(graph, start, limit)?)
    }

    /// What the table shows to be wrong, if anything. If the puzzle itself has no answer, as when its
    /// costs overflow, there is nothing to show, and the error is the one that solving gives.
    fn fault(&self, report: &Report<Pos, P::Weight>) -> Result<Option<Failure>> {
        if report.rows().iter().any(|row| matches!(row.verdict, Verdict::Disagrees(_))) {
            return Ok(Some(Failure::Disagreement("a solver disagrees with petgraph".into())));
        }
        self.puzzle.cost()?;
        Ok((!report.agrees()).then(|| Failure::Disagreement("no solver could be checked".into())))
    }
}
