//! Tiled's objects, collision shapes, classes and offsets. Each map is 5x3 tiles of 16 pixels.

mod support;

use std::path::Path;

use grid_core::prelude::*;
use grid_io::{Advice, LoadedMap, Setting};
use serde_json::{Value, json};
use support::{assert_refused, drawn, options};

const OPEN: &str = "...../...../.....";

/// Tiled's XML for a part of its JSON, so that each case is read in both forms.
fn xml(tag: &str, json: &Value) -> String {
    let (mut attributes, mut children) = (String::new(), String::new());
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let each = |tag: &str, list: &Value| -> String {
        list.as_array()
            .unwrap()
            .iter()
            .map(|item| xml(tag, item))
            .collect()
    };
    let tag = match json["type"].as_str().filter(|_| tag == "layer") {
        Some("tilelayer") | None => tag,
        Some(other) => other,
    };
    for (key, value) in json.as_object().unwrap() {
        let child = match &**key {
            "layers" | "tilesets" | "tiles" | "objects" => each(&key[..key.len() - 1], value),
            "properties" => format!("<properties>{}</properties>", each("property", value)),
            "objectgroup" | "tileoffset" | "tileset" | "object" => xml(key, value),
            "data" => format!(
                r#"<data encoding="csv">{}</data>"#,
                text(value).trim_matches(['[', ']'])
            ),
            "ellipse" | "point" | "capsule" => format!("<{key}/>"),
            "polygon" | "polyline" => {
                let points = value
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|point| format!("{},{}", point["x"], point["y"]));
                format!(
                    r#"<{key} points="{}"/>"#,
                    points.collect::<Vec<_>>().join(" ")
                )
            }
            _ => {
                attributes = format!(r#"{attributes} {key}="{}""#, text(value));
                continue;
            }
        };
        children.push_str(&child);
    }
    format!("<{tag}{attributes}>{children}</{tag}>")
}

fn map(tiles: Value, layers: Value) -> Value {
    let mut map = json!({
        "orientation": "orthogonal", "width": 5, "height": 3, "tilewidth": 16, "tileheight": 16
    });
    map["tilesets"] = json!([{"firstgid": 1, "tilewidth": 16, "tileheight": 16}]);
    (map["tilesets"][0]["tiles"], map["layers"]) = (tiles, layers);
    map
}

fn tiles(name: &str, ids: [u32; 15]) -> Value {
    json!({"type": "tilelayer", "name": name, "width": 5, "height": 3, "data": ids})
}

fn objects(name: &str, objects: &[Value]) -> Value {
    json!({"type": "objectgroup", "name": name, "objects": objects})
}

fn tile_with(id: u32, name: &str, value: Value) -> Value {
    let mut tile = json!({"id": id, "properties": [{"name": name}]});
    tile["properties"][0]["value"] = value;
    tile
}

fn points(list: &[(i32, i32)]) -> Value {
    list.iter().map(|(x, y)| json!({"x": x, "y": y})).collect()
}

/// Reads `map` as JSON and as XML, which must agree. Its one template is a wide tile of its
/// tileset.
fn read(map: &Value, text: &str) -> Result<LoadedMap, String> {
    let tileset =
        json!({"tilewidth": 16, "tileheight": 16, "tiles": [tile_with(1, "solid", true.into())]});
    let template = json!({
        "tileset": {"firstgid": 7, "source": "../a.set"},
        "object": {"gid": 8, "width": 32, "height": 16},
    });
    let [as_json, as_xml] = [false, true].map(|is_xml| {
        let write = |tag, json: &Value| {
            if is_xml {
                xml(tag, json)
            } else {
                json.to_string()
            }
            .into_bytes()
        };
        let fetch = |file: &Path| match file.file_name().unwrap().to_str().unwrap() {
            "a.set" => Ok(write("tileset", &tileset)),
            "wide.template" => Ok(write("template", &template)),
            _ => Err(grid_io::Error::new(file, "it is missing")),
        };
        grid_io::parse_map("a.tmx".as_ref(), &write("map", map), &options(text), &fetch)
            .map_err(|error| error.to_string())
    });
    let summary = |read: &Result<LoadedMap, String>| read.clone().map(|map| (map.grid, map.notes));
    assert_eq!(summary(&as_json), summary(&as_xml));
    as_json
}

#[track_caller]
fn walls(map: &Value, text: &str) -> String {
    drawn(&read(map, text).unwrap().grid)
}

fn notes(map: &Value, text: &str) -> String {
    read(map, text)
        .unwrap()
        .notes
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn each_shape_blocks_the_cells_that_it_enters_by_more_than_a_pixel() {
    let cases = [
        (
            json!({"x": 31, "y": -1, "width": 18, "height": 34}),
            "..#../..#../.....",
        ),
        (
            json!({"x": 30, "y": 0, "width": 18, "height": 16}),
            ".##../...../.....",
        ),
        (
            json!({"x": 31.5, "y": 0, "width": 1, "height": 48}),
            ".#.../.#.../.#...",
        ),
        (
            json!({"x": 32, "y": 0, "polyline": points(&[(0, 0), (0, 32), (32, 32)])}),
            "..#../..#../...#.",
        ),
        (
            json!({"x": 48, "y": 0, "width": 32, "height": 16, "rotation": 90}),
            "..#../..#../.....",
        ),
        (
            json!({"x": 0, "y": 0, "polygon": points(&[(0, 0), (48, 0), (0, 48)])}),
            "###../##.../#....",
        ),
        (
            json!({"x": -46, "y": -46, "width": 92, "height": 92, "ellipse": true}),
            "###../###../##...",
        ),
        (
            json!({"x": 0, "y": 16, "width": 64, "height": 16, "capsule": true}),
            "...../####./.....",
        ),
        (
            json!({"x": 48, "y": 16, "point": true}),
            "...../...#./.....",
        ),
        (json!({"x": 16, "y": 32, "gid": 1}), "...../.#.../....."),
        (
            json!({"x": 16, "y": 16, "gid": 1, "width": 32, "height": 16, "rotation": 90}),
            "...../.#.../.#...",
        ),
        (
            json!({"x": 16, "y": 16, "template": "sub/wide.template"}),
            ".##../...../.....",
        ),
        (
            json!({"x": -1e9, "y": 900, "width": 2e9, "height": 1e9}),
            OPEN,
        ),
    ];
    for (object, expected) in cases {
        let map = map(
            json!([]),
            json!([objects("A", std::slice::from_ref(&object))]),
        );
        assert_eq!(walls(&map, "wall-layer=A"), expected, "{object}");
    }
}

#[test]
fn no_step_leads_across_a_thin_line() {
    for turn in 0..180 {
        let ends = points(&[(-200, 0), (200, 0)]);
        let line = json!({"x": 40, "y": 16 + turn % 3, "rotation": turn, "polyline": ends});
        let grid = read(
            &map(json!([]), json!([objects("A", &[line])])),
            "wall-layer=A",
        )
        .unwrap()
        .grid;
        let (sin, cos) = f64::from(turn).to_radians().sin_cos();
        let side = |(x, y): (usize, usize)| {
            (16.0 * y as f64 - 8.0 - f64::from(turn % 3)) * cos > (16.0 * x as f64 - 32.0) * sin
        };
        for (x, y) in grid.bounds().cells().filter(|&cell| !grid.is_wall(cell)) {
            assert!(
                [(x + 1, y), (x, y + 1)]
                    .into_iter()
                    .all(|next| grid.is_wall(next) || side(next) == side((x, y))),
                "{turn}"
            );
        }
    }
}

#[test]
fn groups_and_layers_add_their_offsets() {
    let mut inner = tiles("A", [1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    inner["offsetx"] = 15.into();
    let square = objects("B", &[json!({"x": 0, "y": 16, "width": 16, "height": 16})]);
    let layers = [inner, square];
    let group =
        json!({"type": "group", "name": "G", "offsetx": 16, "offsety": 16, "layers": layers});
    assert_eq!(
        walls(&map(json!([]), json!([group])), "wall-layer=G"),
        "...../..#../.#..."
    );
}

#[test]
fn an_infinite_map_grows_to_hold_the_tiles_that_an_offset_moves() {
    let chunk = json!({"x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 1]});
    let layer = json!({
        "type": "tilelayer", "name": "A", "offsetx": -17, "offsety": 16, "chunks": [chunk]
    });
    let mut endless = map(json!([]), json!([layer]));
    endless["infinite"] = true.into();
    let (bytes, options) = (endless.to_string().into_bytes(), options("wall-layer=A"));
    let loaded = grid_io::parse_map("a.tmj".as_ref(), &bytes, &options, &|_| unreachable!());
    assert_eq!(drawn(&loaded.unwrap().grid), ".../##.");
}

#[test]
fn weights_alone_are_enough_and_a_tile_that_is_not_used_may_cost_nothing() {
    let kinds = json!([
        tile_with(1, "cost", 9.into()),
        tile_with(3, "cost", 0.into())
    ]);
    let ground = tiles("A", [1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]);
    let weighted = map(kinds, json!([ground]));
    let grid = read(&weighted, "weight-property=cost").unwrap().grid;
    assert_eq!((grid.wall_count(), grid.weight((2, 0)).to_f64()), (0, 9.0));
    assert!(notes(&weighted, "weight-property=cost").contains("no option says what a wall is"));
}

#[test]
fn objects_are_placed_on_isometric_and_hexagonal_maps() {
    let with = |object: Value, changes: Value| {
        let mut map = map(json!([]), json!([objects("A", &[object])]));
        map.as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        walls(&map, "wall-layer=A")
    };
    let isometric = json!({"orientation": "isometric", "tilewidth": 32});
    assert_eq!(
        with(
            json!({"x": 16, "y": 0, "width": 32, "height": 16}),
            isometric.clone()
        ),
        ".##../...../....."
    );
    assert_eq!(
        with(
            json!({"x": 48, "y": 32, "gid": 1, "width": 32, "height": 64}),
            isometric
        ),
        "...../..#../....."
    );
    let hexagonal = json!({"orientation": "hexagonal", "hexsidelength": 8});
    assert_eq!(
        with(
            json!({"x": 26, "y": 17, "width": 12, "height": 6}),
            hexagonal
        ),
        "...../.#.../....."
    );
}

#[test]
fn properties_count_on_objects_templates_and_their_tiles() {
    let solid = json!([{"name": "solid", "value": true}]);
    let placed = [
        json!({"x": 0, "y": 0, "width": 16, "height": 16, "properties": solid}),
        json!({"x": 32, "y": 16, "gid": 2_u32 | 1 << 31}),
        json!({"x": 64, "y": 16, "gid": 2, "properties": [{"name": "solid", "value": false}]}),
        json!({"x": 0, "y": 48, "template": "sub/wide.template"}),
    ];
    let mut map = map(json!([]), json!([objects("A", &placed)]));
    map["tilesets"] = json!([{"firstgid": 1, "source": "a.set"}]);
    assert_eq!(walls(&map, "wall-property=solid"), "#.#../...../##...");
    assert_eq!(walls(&map, "wall=2"), "..#.#/...../##...");
    map["layers"][0]["objects"][3]["template"] = "gone.template".into();
    assert_refused(
        read(&map, "wall-property=solid"),
        &["gone.template: it is missing"],
    );
}

#[test]
fn collision_shapes_follow_flips_and_are_named_if_not_read() {
    let shape = json!({"x": 0, "y": 16, "width": 16, "height": 16});
    let trunk = json!([{"id": 0, "objectgroup": {"objects": [shape]}}]);
    let mut map = map(
        trunk,
        json!([tiles(
            "A",
            [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1 | 3 << 30, 0]
        )]),
    );
    (
        map["tilesets"][0]["tilewidth"],
        map["tilesets"][0]["tileheight"],
    ) = (32.into(), 32.into());
    assert_eq!(walls(&map, "wall-shapes=1"), "...../#...#/.....");
    assert!(notes(&map, "wall=1").contains("collision shapes, which were not read"));
    assert_eq!(notes(&map, "wall-shapes=1"), "");
}

#[test]
fn a_floor_property_is_offered_as_one_and_a_bad_weight_only_counts_on_floor() {
    let kinds = json!([
        tile_with(0, "walkable", true.into()),
        tile_with(1, "walkable", false.into()),
        tile_with(2, "cost", 0.into())
    ]);
    let ground = tiles("A", [1, 1, 2, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    let over = |x: usize| {
        tiles(
            "B",
            std::array::from_fn(|index| if index == x { 3 } else { 0 }),
        )
    };
    let good = map(kinds.clone(), json!([ground, over(2)]));
    assert_eq!(
        walls(&good, "floor-property=walkable weight-property=cost"),
        "..##./...../....."
    );
    assert_refused(
        read(
            &map(kinds, json!([ground, over(1)])),
            "floor-property=walkable weight-property=cost",
        ),
        &["cell 1,0 is floor", "is 0"],
    );
    let advice = read(&good, "").unwrap_err();
    assert!(
        advice.contains("property walkable are the floor")
            && !advice.contains("walkable are walls")
    );
}

#[test]
fn what_could_be_a_wall_is_named() {
    let mut marked = tiles("Marked", [1; 15]);
    marked["properties"] = json!([{"name": "solid", "value": true}]);
    let kinds = json!([
        tile_with(0, "solid_up", true.into()),
        tile_with(1, "solid", true.into())
    ]);
    let spawn = objects("Spawns", &[json!({"point": true})]);
    let map = map(
        kinds,
        json!([
            marked,
            objects("Shapes", &[json!({"width": 9, "height": 9})]),
            spawn
        ]),
    );
    let notes = notes(&map, "wall-property=solid wall=77");
    for part in [
        "one-way sides such as `solid_up`",
        "the layer `Shapes` were not read",
        "value 77. The map has 1",
    ] {
        assert!(notes.contains(part), "{part} not in {notes}");
    }
    let refusal = grid_io::parse_map(
        "a.tmj".as_ref(),
        map.to_string().as_bytes(),
        &options(""),
        &grid_io::read_bytes,
    );
    let Advice::Choose(choices) = refusal.unwrap_err().advice else {
        panic!("no choices")
    };
    assert!(choices.contains(&Setting::WallLayer("Shapes".into())));
}

#[test]
fn class_defaults_come_from_the_project_above_the_map() {
    let mut own = tile_with(2, "solid", false.into());
    own["type"] = "Wall".into();
    let map = map(
        json!([{"id": 1, "class": "Wall"}, own]),
        json!([tiles("A", [1, 2, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])]),
    );
    assert_refused(
        read(&map, "wall-property=solid"),
        &["the class `Wall` may hold the property"],
    );

    let folder = tempfile::tempdir().unwrap();
    let members = json!([{"name": "solid", "value": true}]);
    let project = json!({"propertyTypes": [{"name": "Wall", "type": "class", "members": members}]});
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    std::fs::write(
        folder.path().join("game.tiled-project"),
        project.to_string(),
    )
    .unwrap();
    std::fs::write(folder.path().join("maps/a.tmx"), xml("map", &map)).unwrap();
    let loaded = grid_io::read_map(
        &folder.path().join("maps/a.tmx"),
        &options("wall-property=solid"),
    )
    .unwrap();
    assert_eq!(
        (drawn(&loaded.grid), loaded.notes),
        (".#.../...../.....".to_owned(), Vec::new())
    );
}

#[test]
fn a_flipped_tiles_sides_turn_with_it() {
    let ids = [0, 0, 0, 0, 0, 0, 1, 0, 1 | 1 << 29, 0, 0, 0, 0, 0, 0];
    let map = map(
        json!([tile_with(0, "solid_up", true.into())]),
        json!([tiles("A", ids)]),
    );
    let grid = read(&map, "barrier-property=solid").unwrap().grid;
    assert!(
        grid.topology()
            .barriers()
            .eq([((1, 0), (1, 1)), ((2, 1), (3, 1))])
    );
}
