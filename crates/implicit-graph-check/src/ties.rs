//! Which costs the check takes for equal.

use implicit_graph::Weight;
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;

/// True if two costs differ by no more than rounding.
///
/// Edges that cancel leave an error in proportion to their own size, however small their sum:
/// -0.1 - 0.2 + 0.3 is not 0, and no relative tolerance ties it with 0. So the costs also tie if
/// they do once `dip`, a negative edge, is added to both.
pub(crate) fn ties<W: Weight>(a: &W, b: &W, dip: Option<&W>) -> bool {
    let tie_after = |dip| a.checked_sum(dip).zip(b.checked_sum(dip)).map(|(a, b)| a.ties_with(&b));
    a.ties_with(b) || dip.and_then(tie_after) == Some(true)
}

/// The lowest of the edges that make a cost fall.
pub(crate) fn deepest_dip<N, W: Weight>(graph: &DiGraph<N, W>, costs: &[Option<W>]) -> Option<W> {
    let negative = graph.edge_references().filter(|edge| *edge.weight() < W::zero());
    let dips = negative.filter_map(|edge| {
        let cost = costs.get(edge.source().index())?.as_ref()?;
        (cost.checked_sum(edge.weight())? < *cost).then_some(edge.weight())
    });
    dips.reduce(|low, dip| if dip < low { dip } else { low }).cloned()
}
