//! What the options make of one tile or object.

use grid_core::moves::Direction;
use grid_core::{Terrain, Weight};

use super::document::Layer;
use super::ids;
use super::outline::Flips;
use super::properties::Properties;
use crate::error::{Parsed, excerpt};
use crate::formats::reading::Reading;

/// The endings of the properties that bar a tile's sides.
pub(super) const SIDES: [(&str, Direction); 4] = [
    ("_up", Direction::North),
    ("_down", Direction::South),
    ("_left", Direction::West),
    ("_right", Direction::East),
];

/// What a tile or an object does to its cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effect {
    pub(super) is_wall: bool,
    /// Whether it makes its cells floor, if it has a say in that.
    pub(super) is_floor: Option<bool>,
    /// A number that is no weight only matters if its cell ends up as floor.
    pub(super) weight: Option<Result<Weight, f64>>,
    /// The set of sides from which its cells cannot be entered.
    pub(super) barred: u8,
}

impl Effect {
    /// `id` is its tile's, if it has one.
    pub(super) fn new(
        reading: &mut Reading,
        layer: &Layer,
        id: Option<u32>,
        properties: &Properties,
        flips: Flips,
    ) -> Parsed<Self> {
        let options = reading.options;
        let number = |name: &String| {
            let parse = |value: &str| {
                grid_core::parse_number(value.trim()).ok_or_else(|| {
                    format!(
                        "the property {} is {}, not a number, true or false",
                        excerpt(name),
                        excerpt(value)
                    )
                })
            };
            Parsed::Ok(properties.get(name)?.map(parse).transpose()?)
        };
        let mut effect = Self {
            is_wall: layer.is_among(&options.wall_layer),
            is_floor: layer.is_among(&options.floor_layer).then_some(true),
            ..Self::default()
        };
        for name in &options.floor_property {
            effect.is_floor = number(name)?.map(|truth| truth != 0.0).or(effect.is_floor);
        }
        for name in &options.barrier_property {
            for (ending, side) in SIDES {
                if number(&format!("{name}{ending}"))?.is_some_and(|truth| truth != 0.0) {
                    effect.barred |= flips.direction(side).bit();
                }
            }
        }
        // What the legend says of a tile comes before what its properties say.
        match id
            .map(|id| ids::meaning(reading, layer, id))
            .transpose()?
            .flatten()
        {
            Some(Terrain::Wall) => effect.is_wall = true,
            Some(Terrain::Floor(weight)) => effect.weight = Some(Ok(weight)),
            None => {
                for name in &options.wall_property {
                    effect.is_wall |= number(name)?.is_some_and(|truth| truth != 0.0);
                }
                for name in &options.weight_property {
                    effect.weight = effect
                        .weight
                        .or(number(name)?.map(|weight| Weight::new(weight).or(Err(weight))));
                }
            }
        }
        Ok(effect)
    }
}
