//! What the legend's values name in a map of layers: an id on any layer, or as `LAYER:ID` on one.

use std::collections::BTreeMap;

use grid_core::prelude::*;
use grid_core::{Legend, Terrain, Value};

use super::document::{Document, Layer};
use crate::error::{At, Parsed, Problem, excerpt, refuse};
use crate::formats::reading::Reading;
use crate::{MapOptions, Setting};

fn on_layer(layer: &str, id: u32) -> Value {
    Value::Text(format!("{layer}:{id}"))
}

fn names(legend: &Legend, value: &Value) -> bool {
    named_values(legend).any(|named| named == value)
}

fn named_values(legend: &Legend) -> impl Iterator<Item = &Value> {
    legend
        .walls()
        .iter()
        .chain(legend.weights().iter().map(|(value, _)| value))
}

/// How `legend` names `id` on this layer alone, or in a group that holds it, if it does.
fn own_name(legend: &Legend, layer: &Layer, id: u32) -> Option<Value> {
    let mut qualified = layer.names.iter().rev().map(|name| on_layer(name, id));
    qualified.find(|value| names(legend, value))
}

/// What the legend makes of `id` on `layer`, if anything.
pub(super) fn meaning(reading: &mut Reading, layer: &Layer, id: u32) -> Parsed<Option<Terrain>> {
    reading.meaning(own_name(&reading.options.legend, layer, id).unwrap_or(id.into()))
}

/// Refuses values that no tile could have. A run over mixed formats may mean them for other maps.
pub(super) fn check_named(document: &Document, options: &MapOptions) -> Parsed<()> {
    for value in named_values(&options.legend).filter(|_| !options.ignore_inapplicable) {
        let text = value.to_string();
        let (layer, id) = text
            .rsplit_once(':')
            .map_or((None, &*text), |(layer, id)| (Some(layer), id));
        let exists = |name: &str| {
            document
                .layers
                .iter()
                .any(|layer| layer.names.iter().any(|own| own == name))
        };
        match (layer, id.parse::<u32>()) {
            (Some(name), _) if !exists(name) => {
                return refuse(format!("the layer {} does not exist", excerpt(name)));
            }
            (_, Ok(0)) => {
                let layers = document
                    .layers
                    .iter()
                    .filter(|layer| !layer.chunks().is_empty());
                let problem = Problem::from(
                    "0 is an empty cell, and not a value. To make those walls, name a floor layer",
                );
                return Err(problem.with_choices(
                    layers.map(|layer| Setting::FloorLayer(layer.name().to_owned())),
                ));
            }
            (_, Ok(_)) => {}
            (_, Err(_)) => {
                return refuse(format!("{} is neither an id nor LAYER:ID", excerpt(&text)));
            }
        }
    }
    Ok(())
}

/// For a map whose layers each number their own values: refuses a legend that would merge them.
pub(crate) fn check_unmixed(document: &Document, options: &MapOptions) -> Parsed<()> {
    let legend = &options.legend;
    if *legend == Legend::new() {
        return Ok(());
    }
    // For each value, the layers on which the legend does not name it apart.
    let mut holders = BTreeMap::<u32, Vec<&Layer>>::new();
    for layer in &document.layers {
        let mut ids = std::collections::BTreeSet::new();
        for chunk in layer.chunks() {
            let read = chunk.data.for_each(chunk.size.0 * chunk.size.1, |id| {
                ids.extend((id != 0).then_some(id));
                Ok(())
            });
            read.at(format_args!("layer {}", excerpt(layer.name())))?;
        }
        for id in ids
            .into_iter()
            .filter(|&id| own_name(legend, layer, id).is_none())
        {
            holders.entry(id).or_default().push(layer);
        }
    }
    let mut weighing: Vec<&str> = Vec::new();
    for (&id, layers) in &holders {
        if !names(legend, &id.into()) {
            let unnamed = layers
                .iter()
                .filter(|layer| !layer.is_among(&options.wall_layer));
            weighing.extend(unnamed.map(|layer| layer.name()));
        } else if layers.len() > 1 {
            let choice = |layer: &&Layer| match legend.terrain(&id.into()) {
                Ok(Some(Terrain::Floor(weight))) => {
                    Setting::Weight(on_layer(layer.name(), id), weight.to_f64())
                }
                _ => Setting::Wall(on_layer(layer.name(), id)),
            };
            let cause = format!(
                "{} layers each have a value {id} of their own, so do not name it bare",
                layers.len()
            );
            return Err(Problem::from(cause).with_choices(layers.iter().map(choice)));
        }
    }
    weighing.sort_unstable();
    weighing.dedup();
    if let [one, other, ..] = weighing[..]
        && legend.takes_values_as_weights()
    {
        return refuse(format!(
            "the values of both {} and {} would be weights: name each that is one as LAYER:VALUE",
            excerpt(one),
            excerpt(other)
        ));
    }
    Ok(())
}
