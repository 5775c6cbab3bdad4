//! What a map offers as walls: the options that it could take, and notes on what those given leave
//! unread.

use std::collections::BTreeSet;

use grid_core::Value;

use super::catalogue::{Catalogue, class_of};
use super::document::{Content, Document, Layer, Object, Properties, Shape, Tile};
use super::effect::SIDES;
use crate::error::{Parsed, Problem, excerpt, refuse};
use crate::{MapOptions, Setting};

/// Parts of names that say what a layer or property marks. A name may say neither, or both.
const WALL_WORDS: [&str; 11] = [
    "wall", "solid", "colli", "block", "obst", "barrier", "impass", "unpass", "unwalk", "nowalk",
    "nonwalk",
];
const FLOOR_WORDS: [&str; 7] = [
    "floor", "ground", "walk", "pass", "travers", "navig", "path",
];

/// The readings of a name that would not turn the map inside out.
fn readings(
    name: &str,
    as_wall: fn(String) -> Setting,
    as_floor: fn(String) -> Setting,
) -> Vec<Setting> {
    let plain = name
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphabetic(), "")
        .replace("not", "no");
    let has_any = |words: &[&str]| words.iter().any(|word| plain.contains(word));
    let is_floor = has_any(&FLOOR_WORDS) && !plain.contains("foreground");
    match (has_any(&WALL_WORDS), is_floor) {
        (true, _) => vec![as_wall(name.to_owned())],
        (false, true) => vec![as_floor(name.to_owned())],
        (false, false) => vec![as_wall(name.to_owned()), as_floor(name.to_owned())],
    }
}

/// Each of `tiles` and each object, with its class and all its properties.
fn owners<'a>(
    document: &'a Document,
    catalogue: &'a Catalogue,
    tiles: impl Iterator<Item = &'a Tile>,
) -> impl Iterator<Item = (String, Properties)> {
    let owner = |tile: Option<&Tile>, object: Option<&Object>| {
        (
            class_of(tile, object).to_owned(),
            catalogue.properties(tile, object),
        )
    };
    let objects = document
        .layers
        .iter()
        .flat_map(Layer::objects)
        .filter_map(|object| catalogue.resolve(object).ok());
    tiles
        .map(move |tile| owner(Some(tile), None))
        .chain(objects.map(move |resolved| owner(resolved.tile(), Some(&resolved.object))))
}

/// Each name with each of its values, among all tiles and objects.
fn all_properties(document: &Document, catalogue: &Catalogue) -> BTreeSet<(String, String)> {
    owners(document, catalogue, catalogue.all_tiles())
        .flat_map(|(_, properties)| properties)
        .collect()
}

fn barrier_name(property: &str) -> Option<&str> {
    SIDES
        .iter()
        .find_map(|(ending, _)| property.strip_suffix(ending))
}

/// The settings that this map can take.
fn choices(document: &Document, catalogue: &Catalogue) -> Vec<Setting> {
    let layers = document
        .layers
        .iter()
        .filter(|layer| !matches!(layer.content, Content::Other(_)));
    let layers: BTreeSet<&str> = layers.map(Layer::name).collect();
    let mut choices: Vec<Setting> = layers
        .into_iter()
        .flat_map(|name| readings(name, Setting::WallLayer, Setting::FloorLayer))
        .collect();
    for (name, value) in all_properties(document, catalogue) {
        let offered = match barrier_name(&name) {
            _ if Value::parse_number(&value).is_none() => Vec::new(),
            _ if value.parse::<f64>().is_ok() => vec![Setting::WeightProperty(name)],
            Some(stem) => vec![Setting::BarrierProperty(stem.to_owned())],
            None => readings(&name, Setting::WallProperty, Setting::FloorProperty),
        };
        let new: Vec<_> = offered
            .into_iter()
            .filter(|setting| !choices.iter().rev().take(2).any(|last| last == setting))
            .collect();
        choices.extend(new);
    }
    choices.extend(
        catalogue
            .all_tiles()
            .any(|tile| !tile.shapes.is_empty())
            .then_some(Setting::WallShapes),
    );
    choices.push(Setting::MayLackWalls);
    choices
}

fn wanted_properties(options: &MapOptions) -> impl Iterator<Item = &String> {
    options
        .wall_property
        .iter()
        .chain(&options.floor_property)
        .chain(&options.weight_property)
}

fn says_what_a_wall_is(options: &MapOptions) -> bool {
    let names = [
        &options.wall_layer,
        &options.floor_layer,
        &options.wall_property,
        &options.floor_property,
        &options.barrier_property,
    ];
    options.names_wall_values()
        || options.wall_shapes
        || names.iter().any(|names| !names.is_empty())
}

/// Refuses options that say nothing of walls or weights, or that name what the map does not have.
pub(super) fn check_options(
    document: &Document,
    catalogue: &Catalogue,
    options: &MapOptions,
) -> Parsed<()> {
    let advise =
        |cause: String| Err(Problem::from(cause).with_choices(choices(document, catalogue)));
    if !says_what_a_wall_is(options) && options.weight_property.is_empty() {
        let gap = catalogue
            .gap()
            .map(|cause| format!(" (tile properties are not listed: {cause})"));
        return advise(format!("say what makes a wall{}", gap.unwrap_or_default()));
    }
    for name in options.wall_layer.iter().chain(&options.floor_layer) {
        let named = document
            .layers
            .iter()
            .filter(|layer| layer.names.contains(name));
        let reasons = named.map(|layer| {
            if let Content::Other(reason) = layer.content {
                Some(reason)
            } else {
                None
            }
        });
        if let Some(reason) = reasons.min().unwrap_or(Some("does not exist")) {
            return advise(format!("the layer {} {reason}", excerpt(name)));
        }
    }
    if wanted_properties(options)
        .chain(&options.barrier_property)
        .next()
        .is_none()
        && !options.wall_shapes
    {
        return Ok(());
    }
    if let Some(cause) = catalogue.gap() {
        return refuse(cause);
    }
    if options.wall_shapes && catalogue.all_tiles().all(|tile| tile.shapes.is_empty()) {
        return advise("no tile has collision shapes".to_owned());
    }
    let properties = all_properties(document, catalogue);
    let plain =
        wanted_properties(options).find(|&name| !properties.iter().any(|(other, _)| other == name));
    let sided = options.barrier_property.iter().find(|&name| {
        !properties
            .iter()
            .any(|(other, _)| barrier_name(other) == Some(name))
    });
    let missing = plain.map(|name| excerpt(name)).or_else(|| {
        sided.map(|name| {
            format!(
                "{}, `_down`, `_left` or `_right`",
                excerpt(&format!("{name}_up"))
            )
        })
    });
    let Some(missing) = missing else {
        return Ok(());
    };
    let classes = unknown_classes(
        catalogue,
        owners(document, catalogue, catalogue.all_tiles()),
        options,
    );
    advise(format!(
        "no tile has the property {missing}, and no object{}",
        classes
            .map(|note| format!(". But {note}"))
            .unwrap_or_default()
    ))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.into_iter().map(excerpt).collect();
    let more = if names.len() > 5 { " and others" } else { "" };
    format!("{}{more}", names[..names.len().min(5)].join(", "))
}

/// Names the classes whose defaults could hold a wanted property, if no project says.
fn unknown_classes(
    catalogue: &Catalogue,
    owners: impl Iterator<Item = (String, Properties)>,
    options: &MapOptions,
) -> Option<String> {
    let lacks_one = |properties: &Properties| {
        !options.barrier_property.is_empty()
            || wanted_properties(options).any(|name| !properties.contains_key(name))
    };
    let owners = owners.filter(|(class, properties)| !class.is_empty() && lacks_one(properties));
    let classes: BTreeSet<String> = owners.map(|(class, _)| class).collect();
    (!catalogue.has_project() && !classes.is_empty()).then(|| {
        format!(
            "the class {} may hold the property as a default, and there is no .tiled-project \
             beside or above the map to say",
            listed(classes.iter().map(String::as_str))
        )
    })
}

/// Whatever could mean a wall and was not read. `used` are the ids of the tiles on tile layers.
pub(super) fn notes(
    document: &Document,
    catalogue: &Catalogue,
    used: &BTreeSet<u32>,
    options: &MapOptions,
) -> Vec<Problem> {
    let tiles = || used.iter().filter_map(|&id| catalogue.tile(id)?.ok()?.tile);
    let mut notes = Vec::from_iter(
        unknown_classes(catalogue, owners(document, catalogue, tiles()), options)
            .map(Problem::from),
    );
    if options.may_lack_walls {
        return notes;
    }
    if !says_what_a_wall_is(options) {
        let mut walls = choices(document, catalogue);
        walls.retain(|choice| !matches!(choice, Setting::WeightProperty(_)));
        let cause = "every cell is floor, since no option says what a wall is";
        notes.push(Problem::from(cause).with_choices(walls));
    }
    notes.extend(catalogue.gap().map(|cause| {
        format!("collision shapes and properties may have been missed: {cause}").into()
    }));

    let objects = document.layers.iter().flat_map(Layer::objects);
    let of_objects = objects.filter_map(|object| catalogue.resolve(object).ok()?.tile());
    if !options.wall_shapes
        && tiles()
            .chain(of_objects)
            .any(|tile| !tile.shapes.is_empty())
    {
        notes.push(
            Problem::from("some tiles have collision shapes, which were not read")
                .with_choices([Setting::WallShapes]),
        );
    }
    let properties = owners(document, catalogue, tiles()).flat_map(|(_, properties)| properties);
    let sided: BTreeSet<String> = properties
        .filter(|(_, value)| value == "true")
        .filter_map(|(name, _)| barrier_name(&name).map(str::to_owned))
        .collect();
    for name in sided
        .into_iter()
        .filter(|name| !options.barrier_property.contains(name))
    {
        let note = format!(
            "some tiles have one-way sides such as {}, which were not read",
            excerpt(&format!("{name}_up"))
        );
        notes.push(Problem::from(note).with_choices([Setting::BarrierProperty(name)]));
    }
    notes.extend(layer_notes(document, catalogue, options));
    notes
}

fn layer_notes(document: &Document, catalogue: &Catalogue, options: &MapOptions) -> Vec<Problem> {
    let is_unread_shape = |object: &Object| {
        catalogue.resolve(object).is_ok_and(|resolved| {
            let properties = catalogue.properties(resolved.tile(), Some(&resolved.object));
            !matches!(resolved.object.shape, Some(Shape::Point | Shape::Text))
                && (resolved.placed.is_none() || !options.wall_shapes)
                && !wanted_properties(options).any(|name| properties.contains_key(name))
        })
    };
    let (mut notes, mut unread) = (Vec::new(), BTreeSet::new());
    for layer in &document.layers {
        let (is_named, name) = (
            layer.is_among(&options.wall_layer) || layer.is_among(&options.floor_layer),
            excerpt(layer.name()),
        );
        let marked = options.wall_property.iter().find(|&property| {
            layer
                .properties
                .get(property)
                .is_some_and(|value| value == "true")
        });
        match (&layer.content, marked) {
            (Content::Other(reason), _) if is_named => {
                notes.push(format!("the layer {name} {reason}, and was not read").into());
            }
            _ if is_named => {}
            (_, Some(property)) => {
                let note = format!(
                    "the layer {name} itself has the property {}, which only counts on tiles and \
                     objects",
                    excerpt(property)
                );
                notes.push(
                    Problem::from(note).with_choices([Setting::WallLayer(layer.name().to_owned())]),
                );
            }
            _ => unread.extend(
                layer
                    .objects()
                    .iter()
                    .any(is_unread_shape)
                    .then(|| layer.name()),
            ),
        }
    }
    if !unread.is_empty() {
        notes.push(
            format!(
                "the objects of the layer {} were not read as walls",
                listed(unread)
            )
            .into(),
        );
    }
    notes
}
