//! What every reader shares: the options, the values met so far, and the notes for the user.

use std::cmp::Ordering;

use grid_core::prelude::*;
use grid_core::{Error, Legend, Terrain, Value};

use crate::error::{Parsed, Problem};
use crate::options::{MapOptions, Setting};

/// How many distinct values are remembered, to be listed in a message.
const LISTED: usize = 12;

pub(crate) struct Reading<'a> {
    pub(crate) options: &'a MapOptions,
    /// That of the options, as this file's format takes it.
    legend: Legend,
    /// Whether a cell was refused for weighing 0.
    pub(crate) has_met_zero: bool,
    /// What the user should know, though the file can be read.
    pub(crate) notes: Vec<Problem>,
    /// The first distinct values.
    seen: Vec<Value>,
    /// The legend's walls that no cell has had yet.
    unmatched: Vec<&'a Value>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(options: &'a MapOptions) -> Self {
        let unmatched = options.legend.walls().iter().collect();
        Self {
            options,
            legend: options.legend.clone(),
            has_met_zero: false,
            notes: Vec::new(),
            seen: Vec::new(),
            unmatched,
        }
    }

    /// Takes numbers with Tiled's flags for flipped tiles.
    pub(crate) fn allow_flips(&mut self) {
        self.legend = self.legend.clone().with_tiled_flips();
    }

    /// What the legend makes of a value that some cell has, if anything.
    #[inline]
    pub(crate) fn meaning(&mut self, value: impl Into<Value>) -> Parsed<Option<Terrain>> {
        let value = value.into();
        if self.seen.len() < LISTED && !self.seen.contains(&value) {
            self.seen.push(value.clone());
        }
        let terrain = self.legend.terrain(&value);
        if terrain == Ok(Some(Terrain::Wall)) {
            let unflipped = self.legend.without_flips(&value);
            self.unmatched
                .retain(|&wall| *wall != value && Some(wall) != unflipped.as_ref());
        }
        terrain.map_err(|error| {
            self.has_met_zero |= error == Error::Weight(0.0);
            Problem::from(error).with_choices([Setting::Wall(value)])
        })
    }

    /// The terrain of a cell that its format makes a wall, whatever the legend says.
    pub(crate) fn wall(&mut self, value: &Value) -> Terrain {
        self.unmatched.retain(|&wall| wall != value);
        Terrain::Wall
    }

    /// The terrain of a cell in a grid of numbers. One that the legend does not name is floor.
    #[inline]
    pub(crate) fn number(&mut self, number: impl Into<Value>) -> Parsed<Terrain> {
        Ok(self.meaning(number)?.unwrap_or(Terrain::PLAIN))
    }

    fn sorted_values(&self) -> Vec<Value> {
        let mut values = self.seen.clone();
        values.sort_by(|one, other| match (one.number(), other.number()) {
            (Some(one), Some(other)) => one.total_cmp(&other),
            (None, None) => one.to_string().cmp(&other.to_string()),
            (number, _) => {
                if number.is_some() {
                    Ordering::Less
                } else {
                    Ordering::Greater
                }
            }
        });
        values
    }

    fn listed_values(&self) -> String {
        let listed: Vec<String> = self.sorted_values().iter().map(Value::to_string).collect();
        match listed.len() {
            0 => "no values".to_owned(),
            LISTED => listed.join(", ") + ", and perhaps more",
            _ => listed.join(", "),
        }
    }

    /// Refuses a grid of numbers if nothing says what they mean.
    pub(crate) fn check_numbers_are_explained(&self) -> Parsed<()> {
        if self.options.names_wall_values() || self.options.legend.takes_values_as_weights() {
            return Ok(());
        }
        Err(self.unexplained("say which values are walls", Setting::Axes(crate::Axes::Xy)))
    }

    /// A request to say what the values mean, with a choice for each, and `another`.
    pub(crate) fn unexplained(&self, request: &str, another: Setting) -> Problem {
        let walls = self.sorted_values().into_iter().map(Setting::Wall);
        Problem::from(format!("{request}. The grid has {}", self.listed_values()))
            .with_choices(walls.chain([Setting::ValuesAsWeights, another]))
    }

    /// All the notes, once every cell has been read.
    pub(crate) fn finish(mut self) -> Vec<Problem> {
        if !self.unmatched.is_empty() {
            let walls: Vec<String> = self.unmatched.iter().map(ToString::to_string).collect();
            let (walls, present) = (walls.join(" or "), self.listed_values());
            self.notes
                .push(format!("no cell has the wall value {walls}. The map has {present}").into());
        }
        self.notes
    }
}
