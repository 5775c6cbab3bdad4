//! What a map refers to: its tilesets, templates and classes.
//!
//! A part that cannot be read is kept as its error, which only counts if the options need that
//! part.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use grid_core::TILE_ID_MASK;

use super::document::{Document, Layer, Object, Tile, Tileset};
use super::json;
use super::properties::{Classes, Properties};
use crate::MapOptions;
use crate::disk::files::{self, ReadFile};
use crate::error::{At, Parsed};

/// How to fetch a file, and how to parse it.
type Loader<'a> = (ReadFile<'a>, fn(&str) -> Parsed<Document>);
type Loaded<T> = Result<T, String>;

pub(super) struct Catalogue {
    /// By their first ids.
    tilesets: BTreeMap<u32, Loaded<Rc<Tileset>>>,
    /// By the names that the map gives them.
    templates: BTreeMap<String, Loaded<Template>>,
    /// `None` if the map is in no project.
    classes: Option<Loaded<Classes>>,
}

struct Template {
    object: Object,
    /// A template's tile counts from a first id of its own.
    tileset: Option<(u32, Loaded<Rc<Tileset>>)>,
}

/// A tile as it is placed.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) tileset: &'a Tileset,
    /// `None` if it has nothing of its own.
    pub(super) tile: Option<&'a Tile>,
}

/// An object with what its template gives it.
pub(super) struct Resolved<'a> {
    pub(super) object: Object,
    /// Its tile, if it is one.
    pub(super) placed: Option<Loaded<Placed<'a>>>,
    /// The id that the map knows that tile by, without flips.
    pub(super) id: Option<u32>,
}

impl Catalogue {
    pub(super) fn new(
        file: &Path,
        document: &Document,
        options: &MapOptions,
        (read, parse): Loader,
    ) -> Self {
        let parse_template = |path: &Path| {
            let bytes = read(path).at("a template")?;
            let text = files::decode(&bytes);
            let mut document = parse(&text).at(format_args!("template {}", path.display()))?;
            let object = document
                .template
                .ok_or_else(|| format!("{} is not a template", path.display()))?;
            Parsed::Ok((object, document.tilesets.pop()))
        };
        // The templates of collision shapes are named from the file that holds the tileset.
        let with_shapes = |holder: &Path, mut tileset: Tileset| {
            let tiles = tileset.tiles.values_mut().filter(|_| options.wall_shapes);
            for shape in tiles.flat_map(|tile| &mut tile.shapes) {
                if let Some(name) = &shape.template {
                    *shape = shape
                        .clone()
                        .over(&parse_template(&files::beside(holder, name))?.0);
                }
            }
            Parsed::Ok(Rc::new(tileset))
        };
        let mut by_file = BTreeMap::<PathBuf, Loaded<Rc<Tileset>>>::new();
        let mut load_tileset = |holder: &Path, tileset: &Tileset| {
            let Some(source) = &tileset.source else {
                return with_shapes(holder, tileset.clone()).map_err(|problem| problem.cause);
            };
            let load = |path: &PathBuf| {
                let bytes = read(path).at(format_args!(
                    "the tileset with first id {}",
                    tileset.first_gid
                ))?;
                let found = parse(&files::decode(&bytes)).and_then(|mut document| {
                    with_shapes(
                        path,
                        document.tilesets.pop().ok_or("this is not a tileset")?,
                    )
                });
                found.at(format_args!("tileset {}", path.display()))
            };
            let entry = by_file.entry(files::tidy(&files::beside(holder, source)));
            entry
                .or_insert_with_key(|path| load(path).map_err(|problem| problem.cause))
                .clone()
        };
        let tilesets = document
            .tilesets
            .iter()
            .map(|tileset| (tileset.first_gid, load_tileset(file, tileset)))
            .collect();

        let mut templates = BTreeMap::new();
        for name in document
            .layers
            .iter()
            .flat_map(Layer::objects)
            .filter_map(|object| object.template.as_ref())
        {
            let path = files::beside(file, name);
            let mut load = || {
                let (object, tileset) = parse_template(&path)?;
                let tileset =
                    tileset.map(|tileset| (tileset.first_gid, load_tileset(&path, &tileset)));
                Parsed::Ok(Template { object, tileset })
            };
            templates
                .entry(name.clone())
                .or_insert_with(|| load().map_err(|problem| problem.cause));
        }

        let mut projects = options.tiled_projects.iter().rev();
        let classes = projects.try_fold(BTreeMap::new(), |mut all, project| {
            all.extend(json::classes(&files::decode(&read(project)?)).at(project.display())?);
            Parsed::Ok(all)
        });
        let classes = (!options.tiled_projects.is_empty()).then(|| {
            classes
                .and_then(Classes::new)
                .map_err(|problem| problem.cause)
        });
        Self {
            tilesets,
            templates,
            classes,
        }
    }

    /// The first reason why some tile, template or class is not known.
    pub(super) fn gap(&self) -> Option<&String> {
        let tilesets = self
            .tilesets
            .values()
            .filter_map(|loaded| loaded.as_ref().err());
        let templates = self
            .templates
            .values()
            .filter_map(|loaded| loaded.as_ref().err());
        tilesets
            .chain(templates)
            .chain(
                self.classes
                    .iter()
                    .filter_map(|loaded| loaded.as_ref().err()),
            )
            .next()
    }

    /// The tile with this id, which may have flips. It is `None` if no tileset holds it.
    pub(super) fn tile(&self, gid: u32) -> Option<Loaded<Placed<'_>>> {
        let (&first, tileset) = self.tilesets.range(..=gid & TILE_ID_MASK).next_back()?;
        Some(placed(tileset, first, gid))
    }

    pub(super) fn all_tiles(&self) -> impl Iterator<Item = &Tile> {
        let of_templates = self
            .templates
            .values()
            .flatten()
            .filter_map(|template| Some(&template.tileset.as_ref()?.1));
        self.tilesets
            .values()
            .chain(of_templates)
            .flatten()
            .flat_map(|tileset| tileset.tiles.values())
    }

    pub(super) fn resolve(&self, own: &Object) -> Loaded<Resolved<'_>> {
        let mut object = own.clone();
        let mut placed_tile = own.gid.and_then(|gid| self.tile(gid));
        let mut id = own.gid.map(|gid| gid & TILE_ID_MASK);
        if let Some(name) = &own.template {
            let Template {
                object: base,
                tileset,
            } = self.templates[name].as_ref()?;
            if let (None, Some(gid), Some((first, tileset))) = (own.gid, base.gid, tileset) {
                placed_tile = Some(placed(tileset, *first, gid));
                id = self.id_in_map(tileset, (gid & TILE_ID_MASK).wrapping_sub(*first));
            }
            object = object.over(base);
        }
        Ok(Resolved {
            object,
            placed: placed_tile,
            id,
        })
    }

    fn id_in_map(&self, tileset: &Loaded<Rc<Tileset>>, own_id: u32) -> Option<u32> {
        let tileset = tileset.as_ref().ok()?;
        let is_same = |other: &Loaded<Rc<Tileset>>| {
            other.as_ref().is_ok_and(|other| Rc::ptr_eq(other, tileset))
        };
        self.tilesets
            .iter()
            .find(|(_, other)| is_same(other))?
            .0
            .checked_add(own_id)
    }

    pub(super) fn has_project(&self) -> bool {
        self.classes.is_some()
    }

    /// `own` properties, with the defaults of their classes.
    pub(super) fn complete(&self, own: Properties) -> Properties {
        match &self.classes {
            Some(Ok(classes)) => classes.complete(own),
            _ => own,
        }
    }

    /// The properties of a tile, or of an object and its tile. An object's come before its tile's,
    /// and both before their class's.
    pub(super) fn properties(&self, tile: Option<&Tile>, object: Option<&Object>) -> Properties {
        let owners = [
            object.map(|object| &object.properties),
            tile.map(|tile| &tile.properties),
        ];
        self.complete(
            owners
                .into_iter()
                .flatten()
                .fold(Properties::default(), Properties::over),
        )
    }
}

impl<'a> Resolved<'a> {
    /// What its tile has of its own, as far as that is known.
    pub(super) fn tile(&self) -> Option<&'a Tile> {
        self.placed.as_ref()?.as_ref().ok()?.tile
    }
}

fn placed(tileset: &Loaded<Rc<Tileset>>, first_gid: u32, gid: u32) -> Loaded<Placed<'_>> {
    let tileset = tileset.as_ref()?;
    Ok(Placed {
        tileset,
        tile: tileset
            .tiles
            .get(&(gid & TILE_ID_MASK).wrapping_sub(first_gid)),
    })
}
