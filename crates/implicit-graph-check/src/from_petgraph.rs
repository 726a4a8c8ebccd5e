//! A petgraph graph as an implicit one.

use implicit_graph::{ImplicitGraph, Reversible, Space, Weight, by_key};
use petgraph::graph::{IndexType, NodeIndex};
use petgraph::visit::EdgeRef;
use petgraph::{Direction, EdgeType, Graph};

/// Lets a [`Search`](implicit_graph::Search) run on a borrowed petgraph [`Graph`], directed or not, whose
/// edges hold their weights.
///
/// ```
/// use implicit_graph::Search;
/// use implicit_graph_check::{FromPetgraph, petgraph::graph::UnGraph};
///
/// let roads = UnGraph::<(), u32>::from_edges([(0, 1, 4), (2, 1, 3), (0, 2, 9)]);
/// let cost = Search::new(FromPetgraph(&roads)).cost([0.into()], |town| town.index() == 2);
/// assert_eq!(cost, Ok(Some(7)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FromPetgraph<G>(pub G);

impl<N, W: Weight, Ty: EdgeType, Ix: IndexType> ImplicitGraph
    for FromPetgraph<&Graph<N, W, Ty, Ix>>
{
    type Node = NodeIndex<Ix>;
    type Weight = W;

    fn neighbors(&self, &node: &Self::Node, mut emit: impl FnMut(Self::Node, W)) {
        self.0.edges(node).for_each(|edge| emit(edge.target(), edge.weight().clone()));
    }

    fn space(&self) -> impl Space<Self::Node> {
        by_key(0..self.0.node_count(), |node: &Self::Node| node.index())
    }
}

impl<N, W: Weight, Ty: EdgeType, Ix: IndexType> Reversible for FromPetgraph<&Graph<N, W, Ty, Ix>> {
    fn incoming(&self, &node: &Self::Node, mut emit: impl FnMut(Self::Node, W)) {
        let edges = self.0.edges_directed(node, Direction::Incoming);
        edges.for_each(|edge| emit(edge.source(), edge.weight().clone()));
    }
}
