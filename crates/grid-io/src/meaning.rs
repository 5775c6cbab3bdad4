use grid_core::{Legend, Terrain, Value};

use crate::error::{Parsed, Problem};
use crate::options::Setting;

/// What `legend` makes of a value, if anything.
#[inline]
pub(crate) fn meaning(legend: &Legend, value: impl Into<Value>) -> Parsed<Option<Terrain>> {
    let value = value.into();
    legend
        .terrain(&value)
        .map_err(|error| Problem::from(error).with_choices([Setting::Wall(value)]))
}
