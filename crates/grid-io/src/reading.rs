//! What every reader shares: the options, the values met so far, and the notes for the user.

use grid_core::{Terrain, Value};

use crate::error::{Parsed, Problem};
use crate::options::{MapOptions, Setting};

/// How many distinct values are remembered, to be listed in a message.
const LISTED: usize = 12;

pub(crate) struct Reading<'a> {
    pub(crate) options: &'a MapOptions,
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
            notes: Vec::new(),
            seen: Vec::new(),
            unmatched,
        }
    }

    /// What the legend makes of a value that some cell has, if anything.
    #[inline]
    pub(crate) fn meaning(&mut self, value: impl Into<Value>) -> Parsed<Option<Terrain>> {
        let value = value.into();
        if self.seen.len() < LISTED && !self.seen.contains(&value) {
            self.seen.push(value.clone());
        }
        let terrain = self.options.legend.terrain(&value);
        if terrain == Ok(Some(Terrain::Wall)) {
            let unflipped = value.without_flips();
            self.unmatched
                .retain(|&wall| *wall != value && Some(wall) != unflipped.as_ref());
        }
        terrain.map_err(|error| Problem::from(error).with_choices([Setting::Wall(value)]))
    }

    /// The terrain of a cell in a grid of numbers. One that the legend does not name is floor.
    #[inline]
    pub(crate) fn number(&mut self, number: f64) -> Parsed<Terrain> {
        match self.meaning(number)? {
            None if !number.is_finite() => {
                let problem = Problem::from(format!("{number} is not a finite number"));
                Err(problem.with_choices([Setting::Wall(number.into())]))
            }
            named => Ok(named.unwrap_or(Terrain::PLAIN)),
        }
    }

    fn sorted_values(&self) -> Vec<Value> {
        let mut values = self.seen.clone();
        values.sort_by(|one, other| match (one, other) {
            (Value::Number(one), Value::Number(other)) => one.total_cmp(other),
            (Value::Text(one), Value::Text(other)) => one.cmp(other),
            (Value::Number(_), _) => std::cmp::Ordering::Less,
            (Value::Text(_), _) => std::cmp::Ordering::Greater,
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
        let walls = self.sorted_values().into_iter().map(Setting::Wall);
        let cause = format!(
            "say which values are walls. The grid has {}",
            self.listed_values()
        );
        Err(Problem::from(cause)
            .with_choices(walls.chain([Setting::ValuesAsWeights, Setting::Axes(crate::Axes::Xy)])))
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
