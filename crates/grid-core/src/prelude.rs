//! The methods that `gridpath` does not pass on to its users, on the types that it does.

pub use crate::agent::AgentParts;

pub use crate::any_angle::spot::PositionParts;
pub use crate::error::ErrorParts;
pub use crate::ground::edit::EditParts;
pub use crate::ground::edit::FillParts;
pub use crate::ground::grid::parts::GridParts;
pub use crate::ground::hexagons::HexagonsParts;
pub use crate::ground::legend::LegendParts;
pub use crate::ground::rect::RectParts;
pub use crate::ground::value::ValueParts;
pub use crate::ground::weight::WeightParts;
pub use crate::map::MapParts;
pub use crate::solving::workspace::WorkspaceParts;
pub use crate::walking::blockers::BlockersParts;
pub use crate::walking::cost::CostParts;
pub use crate::walking::path::PathParts;
pub use crate::walking::rules::RulesParts;
