//! The line protocol of outside solvers, which `docs/outside-solvers.md` describes.

use grid_core::Patch;
use grid_core::prelude::*;
use grid_core::{Grid, Link, Moves, Point, Rules, Tick, Weight};
use serde::{Deserialize, Serialize};

use crate::Error;

const VERSION: u32 = 1;
/// The extensions. A request that needs one is still valid without it, so that an older solver can
/// be told apart by its reply and shown as declining, where it would otherwise crash or be wrong.
const EXACT_WEIGHTS: &str = "exact-weights";
pub(crate) const WEIGHT_EDITS: &str = "weight-edits";
const ANY_ANGLE: [(Moves, &str); 2] = [
    (Moves::Any, "any-angle"),
    (Moves::AnyForPoint, "any-angle-point"),
];
const EXTENSIONS: [&str; 7] = [
    ANY_ANGLE[0].1,
    ANY_ANGLE[1].1,
    EXACT_WEIGHTS,
    WEIGHT_EDITS,
    "hexagons",
    "barriers",
    "links",
];

type WeightRows = Vec<Vec<f64>>;

#[derive(Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(crate) enum Request {
    Map(MapRequest),
    Solve {
        queries: Vec<(Point, Point)>,
    },
    Edit {
        x: usize,
        y: usize,
        rows: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        weights: Option<WeightRows>,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MapRequest {
    protocol: u32,
    rows: Vec<String>,
    /// Only whole thousandths.
    weights: Option<WeightRows>,
    /// In place of `weights`, where those cannot hold them.
    #[serde(skip_serializing_if = "Option::is_none")]
    exact_weights: Option<WeightRows>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) needs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hexagons: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    barriers: Vec<(Point, Point)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<LinkEntry>,
    moves: u8,
    corners: String,
    costs: String,
    straight: u64,
    diagonal: u64,
}

#[derive(Serialize, Deserialize)]
struct LinkEntry {
    from: Point,
    to: Point,
    cost: f64,
    /// The same cost in the integers that steps are counted in.
    ticks: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Reply {
    Declined { unsupported: String },
    Done(Done),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Done {
    pub(crate) nanos: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) path: Option<Vec<Point>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) jumps: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expanded: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) supports: Vec<String>,
}

/// A request or a reply as it is sent.
pub(crate) fn line_of(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only text, numbers and lists") + "\n"
}

fn weight_rows(grid: &Grid) -> WeightRows {
    (0..grid.height())
        .map(|y| {
            (0..grid.width())
                .map(|x| grid.weight((x, y)).to_f64())
                .collect()
        })
        .collect()
}

fn read_grid(rows: &[String], weights: Option<WeightRows>) -> Result<Grid, Error> {
    let mut grid = Grid::from_rows(rows)?;
    if let Some(weights) = weights {
        grid.set_all_weights(
            weights
                .into_iter()
                .flatten()
                .map(Weight::new)
                .collect::<Result<_, _>>()?,
        )?;
    }
    Ok(grid)
}

pub(crate) fn read_patch(
    corner: Point,
    rows: &[String],
    weights: Option<WeightRows>,
) -> Result<Patch, Error> {
    Ok(Patch {
        corner,
        sets_weights: weights.is_some(),
        cells: read_grid(rows, weights)?.into(),
    })
}

impl Request {
    pub(crate) fn edit(patch: &Patch) -> Self {
        let ((x, y), weights) = (
            patch.corner,
            patch.sets_weights.then(|| weight_rows(&patch.cells)),
        );
        Self::Edit {
            x,
            y,
            rows: patch.cells.to_rows(),
            weights,
        }
    }
}

impl MapRequest {
    pub(crate) fn new(grid: &Grid, rules: Rules, has_weight_edits: bool) -> Self {
        let is_exact = grid
            .weights()
            .is_some_and(|all| !all.iter().all(|weight| weight.is_whole_thousandths()));
        let needs = [
            is_exact.then_some(EXACT_WEIGHTS),
            has_weight_edits.then_some(WEIGHT_EDITS),
            ANY_ANGLE
                .iter()
                .find(|(moves, _)| *moves == rules.moves)
                .map(|&(_, need)| need),
        ];
        let (topology, tick) = (grid.topology(), Tick::new(rules, grid.weight_unit()));
        let entry = |Link { from, to, cost }| LinkEntry {
            from,
            to,
            cost: cost.to_f64(),
            ticks: tick.count(cost.to_f64()),
        };
        Self {
            protocol: VERSION,
            rows: grid.to_rows(),
            weights: (grid.weights().is_some() && !is_exact).then(|| weight_rows(grid)),
            exact_weights: is_exact.then(|| weight_rows(grid)),
            needs: needs
                .into_iter()
                .flatten()
                .chain(topology.features())
                .map(str::to_owned)
                .collect(),
            hexagons: topology.hexagons().map(|layout| layout.to_string()),
            barriers: topology.barriers().collect(),
            links: topology.links().iter().map(entry).collect(),
            moves: if rules.moves == Moves::Four { 4 } else { 8 },
            corners: rules.corners.to_string(),
            costs: rules.costs.to_string(),
            straight: rules.metric().straight,
            diagonal: rules.metric().diagonal,
        }
    }

    /// The extensions that it needs and that this build has.
    pub(crate) fn known_needs(&self) -> Vec<String> {
        self.needs
            .iter()
            .filter(|need| EXTENSIONS.contains(&need.as_str()))
            .cloned()
            .collect()
    }

    pub(crate) fn read(self) -> Result<(Grid, Rules), Error> {
        if self.protocol != VERSION {
            let protocol = self.protocol;
            return Err(Error::Usage(format!(
                "protocol {protocol} is not known: this gridpath speaks {VERSION}"
            )));
        }
        let any_angle = ANY_ANGLE
            .iter()
            .find(|(_, name)| self.needs.iter().any(|need| need == name));
        let rules = Rules {
            moves: any_angle
                .map_or_else(|| self.moves.to_string().parse(), |&(moves, _)| Ok(moves))?,
            corners: self.corners.parse()?,
            costs: self.costs.parse()?,
        };
        let mut grid = read_grid(&self.rows, self.exact_weights.or(self.weights))?;
        grid.set_hexagons(self.hexagons.map(|layout| layout.parse()).transpose()?)?;
        for (from, to) in self.barriers {
            grid.set_barrier(from, to, true)?;
        }
        for link in self.links {
            grid.set_link(link.from, link.to, Some(link.cost))?;
        }
        Ok((grid, rules))
    }
}
