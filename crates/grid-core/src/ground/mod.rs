//! What a map is made of, and the edits that change it.

pub(crate) mod cell;
pub(crate) mod edit;
pub(crate) mod grid;
pub(crate) mod hexagons;
pub(crate) mod legend;
pub(crate) mod links;
pub(crate) mod point;
pub(crate) mod rect;
pub(crate) mod script;
pub(crate) mod topology;
pub(crate) mod value;
pub(crate) mod weight;
