//! Questions beyond one cheapest route, each built on the solvers.

mod best_routes;
mod dag;
mod distances;
mod nearest;
mod route_set;

pub use best_routes::BestRoutes;
pub use distances::Distances;
pub use nearest::Nearest;
