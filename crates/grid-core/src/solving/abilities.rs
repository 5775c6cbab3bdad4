use crate::solving::needs::{Need, Needs};
use crate::{Map, Unsupported};

/// The weights that a solver can serve exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// Only maps whose floor all weighs 1.
    Uniform,
    /// Whole thousandths from 0.001 to 65535.
    Thousandths,
    /// Any. It prices steps by [`Map::strides_from`], in sums that saturate.
    Any,
}

/// The maps and rules that a solver serves. It is declined for anything else, whatever later
/// releases add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Abilities(Needs);

impl Abilities {
    /// Only paths at any angle.
    pub const ANY_ANGLE: Self = Self(Needs::NONE).with_any_angle();

    /// Square cells with these weights, under 4 or 8 moves, any corner rule and any step costs.
    pub const fn new(weights: Weights) -> Self {
        let needs = Needs::NONE
            .with(Need::Steps, true)
            .with(Need::Diagonals, true)
            .with(Need::Weights, !matches!(weights, Weights::Uniform));
        Self(needs.with(Need::FineWeights, matches!(weights, Weights::Any)))
    }

    /// Also barriers, links and hexagons, as [`Map::strides_from`] gives them.
    pub const fn with_topology(self) -> Self {
        Self(
            self.0
                .with(Need::Barriers, true)
                .with(Need::Links, true)
                .with(Need::Hexagons, true),
        )
    }

    /// Also paths at any angle, for a point and for a square.
    pub const fn with_any_angle(self) -> Self {
        Self(self.0.with(Need::AnyAngle, true))
    }

    /// Only under 4 moves.
    pub const fn without_diagonals(self) -> Self {
        Self(self.0.with(Need::Diagonals, false))
    }

    /// Refuses a map that they do not cover.
    #[inline]
    pub(crate) fn check(self, map: &Map) -> Result<(), Unsupported> {
        match map.needs().beyond(self.0) {
            Needs::NONE => Ok(()),
            unmet => Err(refusal(unmet)),
        }
    }
}

#[cold]
fn refusal(unmet: Needs) -> Unsupported {
    let shapes = [
        (Need::Hexagons, "hexagons"),
        (Need::Barriers, "barriers"),
        (Need::Links, "links"),
    ];
    let shapes: Vec<&str> = shapes
        .into_iter()
        .filter_map(|(need, name)| unmet.has(need).then_some(name))
        .collect();
    if unmet.has(Need::AnyAngle) {
        "it needs 4 or 8 moves".into()
    } else if unmet.has(Need::Steps) {
        "it finds only paths at any angle".into()
    } else if !shapes.is_empty() {
        Unsupported(format!("it needs a map without {}", shapes.join(" or ")))
    } else if unmet.has(Need::Weights) {
        "it needs a map without weights".into()
    } else if unmet.has(Need::FineWeights) {
        "it needs weights that are whole thousandths from 0.001 to 65535".into()
    } else if unmet.has(Need::Diagonals) {
        "it needs 4 moves".into()
    } else {
        "it does not declare these rules".into()
    }
}

impl Unsupported {
    /// Refuses a map that has weights.
    ///
    /// # Errors
    ///
    /// If some floor does not weigh 1.
    pub fn unless_uniform(map: &Map) -> Result<(), Self> {
        Abilities::new(Weights::Uniform)
            .with_topology()
            .with_any_angle()
            .check(map)
    }
}
