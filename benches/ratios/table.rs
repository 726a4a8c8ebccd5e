//! The Markdown tables.

use itertools::Itertools;

use crate::contests::{Contender, HASHED, PATHFINDING};
use crate::timing::best_times;

/// A heading, our contender and its rival.
pub(crate) type Column = (&'static str, &'static str, &'static str);

#[derive(Default)]
pub(crate) struct Tables {
    filters: Vec<String>,
    title: String,
    columns: Vec<Column>,
    has_heading: bool,
    /// The ratios to `pathfinding`, for the chart.
    pub(crate) bars: Vec<(String, f64)>,
}

impl Tables {
    pub(crate) fn new(filters: Vec<String>) -> Self {
        Self { filters, ..Self::default() }
    }

    pub(crate) fn begin(&mut self, title: &str, columns: &[Column]) {
        (self.title, self.columns, self.has_heading) = (title.into(), columns.into(), false);
    }

    /// Prints the time of the first column's contender, and then each column's ratio.
    pub(crate) fn row(&mut self, work: &str, contest: impl FnOnce() -> Vec<Contender>) {
        let name = format!("{}: {work}", self.title);
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| name.contains(filter)) {
            return;
        }
        if !std::mem::replace(&mut self.has_heading, true) {
            let headings = self.columns.iter().map(|column| column.0).join(" | ");
            let rule = "--:|".repeat(self.columns.len() + 1);
            println!("\n{}\n\n| Work | Time | {headings} |\n|---|{rule}", self.title);
        }
        let names = self.columns.iter().flat_map(|&(_, ours, rival)| [ours, rival]).collect_vec();
        let times = best_times(contest(), &names);
        print!("| {work} | {:.2?} |", times[self.columns[0].1]);
        for &(_, ours, rival) in &self.columns {
            let Some((our_time, their_time)) = times.get(ours).zip(times.get(rival)) else {
                print!(" |");
                continue;
            };
            let ratio = their_time.div_duration_f64(*our_time);
            print!(" {ratio:.2}× |");
            let work = work.strip_suffix(", 1000×1000").unwrap_or(work);
            if rival == PATHFINDING && !work.contains('×') {
                let plain = work.replace('`', "").replace('<', "&lt;");
                self.bars.push((if ours == HASHED { plain + ", hashed" } else { plain }, ratio));
            }
        }
        println!();
    }
}
