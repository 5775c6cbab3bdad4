//! Finding maps and scenarios under some paths, and pairing them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::disk::files;
use crate::error::At;
use crate::workloads::dynamic;
use crate::workloads::scenario;
use crate::{Advice, Error, LoadedMap, MapOptions, Positions, Scenario, files_named_by};

/// Extensions that only maps have.
const MAPS: [&str; 4] = ["map", "tmx", "tmj", "ldtk"];
/// Extensions that maps share with other files.
const MAYBE_MAPS: [&str; 14] = [
    "json", "csv", "tsv", "txt", "npy", "asc", "png", "pgm", "bmp", "jpg", "jpeg", "gif", "yaml",
    "yml",
];
const QUERY_LIST: &str = ".queries.csv";
/// The endings of lists that are only read when an option names them.
const OTHER_LISTS: [&str; 2] = [".barriers.csv", ".links.csv"];

/// A map and its queries, found but not yet read.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its path below the one that was given, less the extension.
    pub name: String,
    /// The map, or a scenario of edits, which needs none.
    pub file: PathBuf,
    /// Whether it was only met in a folder, and may well be something other than a map.
    pub is_guess: bool,
    /// Whether the user named it or its scenario, and not only its folder.
    is_named: bool,
    /// Each file of queries, with what it calls the map if it is a scenario.
    queries: Vec<(PathBuf, Option<String>)>,
}

impl Source {
    /// Takes its queries from `file` and nowhere else.
    pub fn use_queries(&mut self, file: &Path) {
        self.queries = vec![(file.to_owned(), None)];
    }

    /// Whether it is a scenario of edits.
    pub fn has_edits(&self) -> bool {
        files::extension(&self.file) == "scen"
    }

    /// The map and its files of queries.
    pub fn files(&self) -> Vec<PathBuf> {
        std::iter::once(&self.file)
            .chain(self.queries.iter().map(|(file, _)| file))
            .cloned()
            .collect()
    }

    /// Whether a run over its folder should go on without it: it may be no map at all, or it needs
    /// options that were not given.
    pub fn may_be_passed_over(&self, error: &Error) -> bool {
        error.file == self.file
            && (self.is_guess || (!self.is_named && error.advice != Advice::None))
    }

    /// Reads the map and each of its files of queries.
    pub fn load(&self, options: &MapOptions) -> Result<(LoadedMap, Vec<Scenario>), Error> {
        self.load_with(options, Positions::Cells)
    }

    /// [`load`](Self::load) where lists of queries have these `positions`. Scenarios always have
    /// cells.
    pub fn load_with(
        &self,
        options: &MapOptions,
        positions: Positions,
    ) -> Result<(LoadedMap, Vec<Scenario>), Error> {
        if self.has_edits() {
            let (grid, scenario) =
                dynamic::read(&self.file, &files::decode(&files::read_bytes(&self.file)?))?;
            let mut map = LoadedMap::from(grid);
            map.frame = map.frame.with_positions(positions).in_file(&self.file)?;
            crate::topology::add(&self.file, &mut map, options, &files::read_bytes)?;
            return Ok((map, vec![scenario]));
        }
        let mut map = crate::read_map(&self.file, options)?;
        map.frame = map.frame.with_positions(positions).in_file(&self.file)?;
        let read = |(file, name): &(PathBuf, Option<String>)| match name {
            None => crate::read_queries(file, &map),
            Some(name) => {
                let rows = scenario::rows_for(
                    &files::decode(&files::read_bytes(file)?),
                    Some(name),
                    &map.grid,
                )
                .in_file(file)?;
                Ok(Scenario {
                    file: file.clone(),
                    rows,
                    patches: Vec::new(),
                })
            }
        };
        let scenarios = self.queries.iter().map(read).collect::<Result<_, _>>()?;
        Ok((map, scenarios))
    }
}

/// A file that was given, or met in a folder that was.
struct Found {
    file: PathBuf,
    /// Its path below the one that was given.
    below: PathBuf,
    was_given: bool,
}

impl Found {
    fn is_query_list(&self) -> bool {
        self.file
            .to_string_lossy()
            .to_lowercase()
            .ends_with(QUERY_LIST)
    }

    fn source(&self) -> Source {
        let name = self
            .below
            .with_extension("")
            .to_string_lossy()
            .replace('\\', "/");
        let is_guess = !self.was_given && MAYBE_MAPS.contains(&&*files::extension(&self.file));
        Source {
            name,
            file: self.file.clone(),
            is_guess,
            is_named: self.was_given,
            queries: Vec::new(),
        }
    }
}

fn walk(paths: &[PathBuf]) -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    for path in paths {
        let given = |file: PathBuf| Found {
            below: file.file_name().unwrap_or_default().into(),
            file,
            was_given: true,
        };
        if !std::fs::metadata(path).in_file(path)?.is_dir() {
            let beside = [
                format!("{}.scen", path.display()).into(),
                path.with_extension("scen"),
                path.with_extension(&QUERY_LIST[1..]),
            ];
            found.push(given(path.clone()));
            found.extend(
                beside
                    .into_iter()
                    .filter(|file: &PathBuf| file.is_file())
                    .map(|file| Found {
                        was_given: false,
                        ..given(file)
                    }),
            );
            continue;
        }
        let before = found.len();
        let entries = walkdir::WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        }) {
            let file = entry.in_file(path)?.into_path();
            let extension = &*files::extension(&file);
            let name = file.to_string_lossy().to_lowercase();
            if file.is_file()
                && !OTHER_LISTS.iter().any(|ending| name.ends_with(ending))
                && (extension == "scen"
                    || MAPS.contains(&extension)
                    || MAYBE_MAPS.contains(&extension))
            {
                found.push(Found {
                    below: file.strip_prefix(path).unwrap_or(&file).to_owned(),
                    file,
                    was_given: false,
                });
            }
        }
        if found.len() == before {
            return Err(Error::new(path, "the folder holds no maps or scenarios"));
        }
    }
    let mut seen = BTreeSet::new();
    found.retain(|found| seen.insert(identity(&found.file)));
    Ok(found)
}

fn identity(file: &Path) -> PathBuf {
    std::fs::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}

/// The maps under `paths`, each with its queries, in order of their names, which all differ.
///
/// A map takes the scenarios that name it, and a query list `NAME.queries.csv` beside it.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Source>, Error> {
    let (scenarios, others): (Vec<_>, Vec<_>) = walk(paths)?
        .into_iter()
        .partition(|found| files::extension(&found.file) == "scen");
    let (lists, maps): (Vec<_>, Vec<_>) = others.into_iter().partition(Found::is_query_list);
    let yaml = maps
        .iter()
        .filter(|found| matches!(&*files::extension(&found.file), "yaml" | "yml"));
    let ros_images: BTreeSet<PathBuf> = yaml
        .flat_map(|found| files_named_by(&found.file))
        .map(|image| identity(&image))
        .collect();
    let maps = maps
        .iter()
        .filter(|found| found.was_given || !ros_images.contains(&identity(&found.file)));
    let mut sources: BTreeMap<PathBuf, Source> = maps
        .map(|found| (identity(&found.file), found.source()))
        .collect();

    for list in lists {
        let stem = list.file.with_extension("").with_extension("");
        let mut owners = sources
            .values_mut()
            .filter(|source| source.file.with_extension("") == stem)
            .peekable();
        owners.peek().ok_or_else(|| {
            Error::new(
                &list.file,
                "no map of the same name was given or found beside this query list",
            )
        })?;
        owners.for_each(|source| source.queries.push((list.file.clone(), None)));
    }
    for found in scenarios {
        let bytes = files::read_bytes(&found.file)?;
        let text = files::decode(&bytes);
        if scenario::is_dynamic(&text) {
            sources.insert(identity(&found.file), found.source());
            continue;
        }
        let mut names = BTreeSet::new();
        for named in scenario::parse(&text)
            .in_file(&found.file)?
            .into_iter()
            .filter(|named| names.insert(named.map.clone()))
        {
            let missing = || {
                Error::new(
                    &found.file,
                    format!(
                        "line {}: the map `{}` was not found: give its folder as another PATH",
                        named.row.line, named.map
                    ),
                )
            };
            let file = locate(&found.file, &named.map, &sources).ok_or_else(missing)?;
            let below = found
                .below
                .with_file_name(file.file_name().unwrap_or_default());
            let source = sources.entry(identity(&file)).or_insert_with(|| {
                Found {
                    file,
                    below,
                    was_given: true,
                }
                .source()
            });
            source.queries.push((found.file.clone(), Some(named.map)));
            source.is_guess = false;
        }
    }
    Ok(with_distinct_names(sources.into_values().collect()))
}

/// The map that a scenario names: beside it, among the other maps, or in a folder nearby.
fn locate(scenario: &Path, named: &str, sources: &BTreeMap<PathBuf, Source>) -> Option<PathBuf> {
    let (named, folder) = (Path::new(named), scenario.with_file_name(""));
    let name = named.file_name()?;
    // Of several maps with that name, the one whose path is most like the scenario's and the one
    // named.
    let likeness = |file: &Path| {
        file.iter()
            .filter(|part| named.iter().chain(scenario).any(|other| other == *part))
            .count()
    };
    let known = sources
        .values()
        .map(|source| &source.file)
        .filter(|file| file.file_name() == Some(name))
        .max_by_key(|file| likeness(file));
    let own_name = Some(scenario.with_extension("")).filter(|file| files::extension(file) == "map");
    let siblings = std::fs::read_dir(folder.join(".."))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().join(name));
    let nearby = || {
        siblings
            .filter(|file| file.is_file())
            .collect::<Vec<_>>()
            .try_into()
            .ok()
            .map(|[only]: [PathBuf; 1]| only)
    };
    let candidates = [
        Some(folder.join(named)),
        Some(folder.join(name)),
        known.cloned(),
        own_name,
        Some(folder.join("..").join(named)),
    ];
    candidates
        .into_iter()
        .flatten()
        .find(|file| file.is_file())
        .or_else(nearby)
}

/// Maps that would share a name keep their extensions, or failing that their whole paths.
fn with_distinct_names(mut sources: Vec<Source>) -> Vec<Source> {
    let longer: [fn(&Source) -> String; 2] = [
        |source| format!("{}.{}", source.name, files::extension(&source.file)),
        |source| source.file.display().to_string(),
    ];
    for longer in longer {
        sources.sort_by(|a, b| a.name.cmp(&b.name));
        for same in sources
            .chunk_by_mut(|a, b| a.name == b.name)
            .filter(|same| same.len() > 1)
        {
            for source in same {
                source.name = longer(source);
            }
        }
    }
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    sources
}
