//! Tiled's members of classes, the properties of layers, and skewed maps.

mod support;

use std::path::Path;

use serde_json::{Value, json};
use support::{assert_refused, drawn, options};

/// Reads a map of 3x1 tiles, in a project with these `classes` if there are any.
fn read(
    tiles: &Value,
    layer: &Value,
    classes: Option<&Value>,
    text: &str,
) -> Result<String, grid_io::Error> {
    let mut own =
        json!({"type": "tilelayer", "name": "A", "width": 3, "height": 1, "data": [1, 2, 0]});
    own.as_object_mut()
        .unwrap()
        .extend(layer.as_object().unwrap().clone());
    let map = json!({
        "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": [own],
    });
    let mut options = options(text);
    options
        .tiled_projects
        .extend(classes.map(|_| "a.tiled-project".into()));
    let fetch = |_: &Path| Ok(json!({"propertyTypes": classes}).to_string().into_bytes());
    let map = grid_io::parse_map(
        "a.tmj".as_ref(),
        map.to_string().as_bytes(),
        &options,
        &fetch,
    )?;
    Ok(drawn(&map.grid))
}

fn class(name: &str, members: &Value) -> Value {
    json!({"type": "class", "name": name, "members": members})
}

#[test]
fn members_have_their_classes_defaults() {
    let physics = |value| json!([{"name": "physics", "propertytype": "Physics", "value": value}]);
    let tiles = json!([
        {"id": 0, "properties": physics(json!({}))},
        {"id": 1, "properties": physics(json!({"body": {"solid": false}}))},
    ]);
    let classes = json!([
        class(
            "Physics",
            &json!([{"name": "body", "propertyType": "Body", "value": {"cost": 3}}])
        ),
        class(
            "Body",
            &json!([{"name": "solid", "value": true}, {"name": "cost", "value": 1}])
        ),
    ]);
    for name in ["solid", "body.solid", "physics.body.solid"] {
        let text = format!("wall-property={name} weight-property=cost");
        assert_eq!(
            read(&tiles, &json!({}), Some(&classes), &text).unwrap(),
            "#3."
        );
    }
    assert_refused(
        read(&tiles, &json!({}), None, "wall-property=solid"),
        &["`Physics`", ".tiled-project"],
    );
    let endless = json!([class(
        "Physics",
        &json!([{"name": "a", "propertyType": "Physics", "value": {}}])
    )]);
    assert_refused(
        read(&tiles, &json!({}), Some(&endless), "wall-property=solid"),
        &["nested"],
    );
}

#[test]
fn members_that_differ_must_be_named_in_full() {
    let tiles = json!([{"id": 0, "properties": [
        {"name": "air", "value": {"solid": false}}, {"name": "land", "value": {"solid": true}},
    ]}]);
    assert_refused(
        read(&tiles, &json!({}), None, "wall-property=solid"),
        &["`air.solid` and `land.solid`"],
    );
    assert_eq!(
        read(&tiles, &json!({}), None, "wall-property=land.solid").unwrap(),
        "#.."
    );
}

#[test]
fn a_layers_property_counts_for_the_tiles_that_lack_it() {
    let solid = |value: bool| json!([{"name": "solid", "value": value}]);
    let (tiles, text) = (
        json!([{"id": 1, "properties": solid(false)}]),
        "wall-property=solid",
    );
    assert_eq!(
        read(&tiles, &json!({"properties": solid(true)}), None, text).unwrap(),
        "#.."
    );
    let classes = json!([class("Rock", &solid(true))]);
    assert_eq!(
        read(&json!([]), &json!({"class": "Rock"}), Some(&classes), text).unwrap(),
        "##."
    );
}

#[test]
fn on_a_skewed_map_offsets_count_on_the_screen_and_positions_do_not() {
    let map = json!({
        "orientation": "oblique", "skewx": 16, "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "objectgroup", "name": "A", "offsetx": 16, "offsety": 16,
            "objects": [{"x": 16, "y": 0, "width": 16, "height": 32}]}],
    });
    let map = support::parse("a.tmj", map.to_string(), "wall-layer=A").unwrap();
    assert_eq!(drawn(&map.grid), "..../.#../.#..");
}
