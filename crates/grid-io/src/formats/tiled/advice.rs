//! What a map offers as walls: the options that it could take, and notes on what those given leave
//! unread.

use std::collections::BTreeSet;

use super::catalogue::Catalogue;
use super::document::{Content, Document, Layer, Object, Shape, Tile};
use super::effect::SIDES;
use super::properties::{Properties, is_named};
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

/// All the properties of each of `tiles`, each object and each layer.
fn owners<'a>(
    document: &'a Document,
    catalogue: &'a Catalogue,
    tiles: impl Iterator<Item = &'a Tile>,
) -> impl Iterator<Item = Properties> {
    let objects = document
        .layers
        .iter()
        .flat_map(Layer::objects)
        .filter_map(|object| catalogue.resolve(object).ok());
    tiles
        .map(|tile| catalogue.properties(Some(tile), None))
        .chain(
            objects.map(|resolved| catalogue.properties(resolved.tile(), Some(&resolved.object))),
        )
        .chain(
            document
                .layers
                .iter()
                .map(|layer| catalogue.complete(layer.properties.clone())),
        )
}

/// Each name with each of its values, among `owners`.
fn entries(owners: impl Iterator<Item = Properties>) -> BTreeSet<(String, String)> {
    let mut all = BTreeSet::new();
    for properties in owners {
        all.extend(
            properties
                .iter()
                .map(|(name, value)| (name.to_owned(), value.to_owned())),
        );
    }
    all
}

fn all_properties(document: &Document, catalogue: &Catalogue) -> BTreeSet<(String, String)> {
    entries(owners(document, catalogue, catalogue.all_tiles()))
}

fn used_tiles<'a>(
    catalogue: &'a Catalogue,
    used: &'a BTreeSet<u32>,
) -> impl Iterator<Item = &'a Tile> {
    used.iter().filter_map(|&id| catalogue.tile(id)?.ok()?.tile)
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
            _ if grid_core::parse_number(&value).is_none() => Vec::new(),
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

/// Whether it has collision shapes, or a name that says where one cannot go.
fn seems_to_have_walls(document: &Document, catalogue: &Catalogue) -> bool {
    choices(document, catalogue)
        .iter()
        .any(|choice| match choice {
            Setting::WallLayer(name)
            | Setting::WallProperty(name)
            | Setting::FloorProperty(name) => {
                readings(name, Setting::WallLayer, Setting::FloorLayer).len() == 1
            }
            other => *other == Setting::WallShapes,
        })
}

/// Refuses options that say nothing of walls, or that name what the map does not have.
pub(super) fn check_options(
    document: &Document,
    catalogue: &Catalogue,
    options: &MapOptions,
) -> Parsed<()> {
    let advise =
        |cause: String| Err(Problem::from(cause).with_choices(choices(document, catalogue)));
    if !says_what_a_wall_is(options)
        && (options.weight_property.is_empty() || seems_to_have_walls(document, catalogue))
    {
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
    let plain = wanted_properties(options)
        .find(|&name| !properties.iter().any(|(other, _)| is_named(other, name)));
    let sided = options.barrier_property.iter().find(|&name| {
        !properties
            .iter()
            .any(|(other, _)| barrier_name(other).is_some_and(|stem| is_named(stem, name)))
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
    owners: impl Iterator<Item = Properties>,
    options: &MapOptions,
) -> Option<String> {
    let lacks_one = |properties: &Properties| {
        !options.barrier_property.is_empty()
            || wanted_properties(options).any(|name| !properties.has(name))
    };
    let mut classes = BTreeSet::new();
    for properties in owners.filter(lacks_one) {
        classes.extend(properties.classes().map(str::to_owned));
    }
    (!catalogue.has_project() && !classes.is_empty()).then(|| {
        format!(
            "the class {} may hold the property as a default, and there is no .tiled-project \
             beside or above the map to say",
            listed(classes.iter().map(String::as_str))
        )
    })
}

/// Refuses a map on which the missing project could make some of the `used` tiles walls.
pub(super) fn check_classes(
    catalogue: &Catalogue,
    used: &BTreeSet<u32>,
    options: &MapOptions,
) -> Parsed<()> {
    let tiles = used_tiles(catalogue, used).map(|tile| catalogue.properties(Some(tile), None));
    unknown_classes(catalogue, tiles, options).map_or(Ok(()), |cause| {
refuse(format!("{cause}. Put the project there, or if the classes have no defaults, one that holds only {{}}"))
})
}

/// Whatever could mean a wall and was not read. `used` are the ids of the tiles on tile layers.
pub(super) fn notes(
    document: &Document,
    catalogue: &Catalogue,
    used: &BTreeSet<u32>,
    options: &MapOptions,
) -> Vec<Problem> {
    let tiles = || used_tiles(catalogue, used);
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
    let properties = entries(owners(document, catalogue, tiles())).into_iter();
    let sided: BTreeSet<String> = properties
        .filter(|(_, value)| value == "true")
        .filter_map(|(name, _)| barrier_name(&name).map(str::to_owned))
        .collect();
    for name in sided.into_iter().filter(|name| {
        !options
            .barrier_property
            .iter()
            .any(|named| is_named(name, named))
    }) {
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
                && !wanted_properties(options).any(|name| properties.has(name))
        })
    };
    let (mut notes, mut unread) = (Vec::new(), BTreeSet::new());
    for layer in &document.layers {
        let (is_named, name) = (
            layer.is_among(&options.wall_layer) || layer.is_among(&options.floor_layer),
            excerpt(layer.name()),
        );
        let inherited = catalogue.complete(layer.properties.clone());
        match &layer.content {
            Content::Other(reason) if is_named => {
                notes.push(format!("the layer {name} {reason}, and was not read").into());
            }
            _ if is_named || wanted_properties(options).any(|name| inherited.has(name)) => {}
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
