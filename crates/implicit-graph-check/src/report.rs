//! The outcome of a comparison, and its table.

use std::fmt::{self, Debug, Display};
use std::time::{Duration, Instant};

use implicit_graph::Weight;
use itertools::Itertools;

use crate::Finding;
use crate::verify::judge;

/// A cheapest route to a goal with its cost, as petgraph has it.
type Best<N, W> = Result<Option<(Vec<N>, W)>, Finding<N, W>>;

/// How each solver fared beside petgraph. `Display` prints it as a table.
#[derive(Clone, Debug)]
#[must_use = "a report says nothing until it is printed, or asked whether it agrees"]
pub struct Report<N, W> {
    pub(crate) rows: Vec<Row<N, W>>,
    pub(crate) best: Best<N, W>,
    /// The lowest edge, if it makes a cost fall.
    pub(crate) dip: Option<W>,
}

/// How one solver fared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<N, W> {
    /// The solver.
    pub name: String,
    /// Its answer, if it gave one. `Some(None)` is "no route".
    pub cost: Option<Option<W>>,
    /// How many nodes it expanded, if that is known.
    pub expanded: Option<usize>,
    /// How long one run took. It is a guide, and no benchmark. Bare WebAssembly has no clock, so
    /// there it is `None`.
    pub time: Option<Duration>,
    /// Whether it agrees with petgraph.
    pub verdict: Verdict<N, W>,
    /// A fault that the verdict does not show: an estimate that is too high, though the cost came
    /// out right, or the error with which the solver rightly failed.
    pub warning: Option<Finding<N, W>>,
}

/// Whether a solver agrees with petgraph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict<N, W> {
    /// This row is petgraph's own.
    Reference,
    /// It gave the same answer, or found the same fault in the graph.
    Agrees,
    /// It did not.
    Disagrees(Finding<N, W>),
    /// It was not compared, for the reason given.
    DoesNotApply(String),
}

impl<N, W> Row<N, W> {
    /// A row with no figures.
    pub(crate) fn new(name: &str, verdict: Verdict<N, W>) -> Self {
        Self { name: name.into(), cost: None, expanded: None, time: None, verdict, warning: None }
    }
}

/// Does `work`, and says how long it took if the target has a clock.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Option<Duration>) {
    // There `Instant::now` panics, and any other clock would need an import from the host.
    let is_bare_wasm = cfg!(all(target_family = "wasm", target_os = "unknown"));
    let start = (!is_bare_wasm).then(Instant::now);
    (work(), start.map(|start| start.elapsed()))
}

impl<N: Debug, W: Debug> Row<N, W> {
    /// The text of each column of the table.
    pub(crate) fn cells(&self) -> [String; 5] {
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
        let answer =
            |cost: &Option<W>| cost.as_ref().map_or("no route".into(), |cost| format!("{cost:?}"));
        [
            self.name.clone(),
            or_dash(self.cost.as_ref().map(answer)),
            or_dash(self.expanded.map(|count| count.to_string())),
            or_dash(self.time.map(|time| format!("{time:.1?}"))),
            match &self.warning {
                Some(warning) => format!("{}; WARNING: {warning}", self.verdict),
                None => self.verdict.to_string(),
            },
        ]
    }
}

impl<N, W> Report<N, W> {
    /// True if at least one solver was compared, and none disagrees. A row's
    /// [`warning`](Row::warning) does not count.
    pub fn agrees(&self) -> bool {
        let verdicts = || self.rows.iter().map(|row| &row.verdict);
        verdicts().any(|verdict| matches!(verdict, Verdict::Agrees))
            && !verdicts().any(|verdict| matches!(verdict, Verdict::Disagrees(_)))
    }

    /// petgraph's row, and then one for each solver.
    pub fn rows(&self) -> &[Row<N, W>] {
        &self.rows
    }

    /// Runs a solver of your own, which returns the least cost of a goal, and adds its row.
    pub fn include(&mut self, name: &str, solve: impl FnOnce() -> Option<W>)
    where
        N: Clone,
        W: Weight,
    {
        let (cost, time) = timed(solve);
        let outcome = self.best.clone().and_then(|best| {
            let (route, actual) = best.unzip();
            judge(cost.clone(), actual, self.dip.as_ref(), || route.unwrap_or_default())
        });
        let verdict = outcome.map_or_else(Verdict::Disagrees, |()| Verdict::Agrees);
        self.rows.push(Row { cost: Some(cost), time, ..Row::new(name, verdict) });
    }
}

impl<N: Debug, W: Debug> Display for Verdict<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference => write!(f, "reference"),
            Self::Agrees => write!(f, "agrees"),
            Self::Disagrees(finding) => write!(f, "DISAGREES: {finding}"),
            Self::DoesNotApply(reason) => write!(f, "does not apply: {reason}"),
        }
    }
}

impl<N: Debug, W: Debug> Display for Report<N, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = ["solver", "cost", "expanded", "time", "verdict"].map(String::from);
        let table = [heading].into_iter().chain(self.rows.iter().map(Row::cells)).collect_vec();
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|i| table.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
        let lines = table.iter().format_with("\n", |[name, cost, expanded, time, verdict], f| {
            f(&format_args!("{name:a$}  {cost:>b$}  {expanded:>c$}  {time:>d$}  {verdict}"))
        });
        write!(f, "{lines}")?;
        let is_unexplained = |row: &Row<N, W>| match &row.verdict {
            Verdict::Disagrees(Finding::SumReversesOrder { .. }) => false,
            Verdict::Disagrees(finding) if finding.blames_estimate() => false,
            Verdict::Disagrees(_) => row.expanded.is_some() && row.warning.is_none(),
            _ => false,
        };
        if self.rows.iter().any(is_unexplained) {
            f.write_str(
                "\nA wrong space or order can cause this; `Reference::audit` looks for those.",
            )?;
        }
        Ok(())
    }
}
