//! Saving results, reading them in any released version, and merging shards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Results;
use crate::{Error, Shard, error};

/// The most missing shards that an error lists.
const MISSING_LISTED: usize = 50;

impl Results {
    /// The version that this build writes.
    pub const VERSION: u32 = 2;
    /// The file's name in an output folder.
    pub const FILE: &str = "results.json";

    /// The files that [`save`](Self::save) writes. A shard has a second of its own, so that shards
    /// can share a folder.
    pub fn files_in(folder: &Path, shard: Option<Shard>) -> Vec<PathBuf> {
        let own = shard.map(|shard| shard_file(folder, shard));
        own.into_iter().chain([folder.join(Self::FILE)]).collect()
    }

    /// Writes the results into `folder`.
    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let bytes = serde_json::to_vec(self).map_err(|cause| Error::in_file(folder, cause))?;
        Self::files_in(folder, self.shard)
            .iter()
            .try_for_each(|file| error::save(file, &bytes))
    }

    /// Whether `file` holds results.
    pub fn was_saved_to(file: &Path) -> bool {
        file.is_file() && Self::read(file).is_ok()
    }

    /// The files of results that `paths` stand for.
    ///
    /// A folder stands for its `results.json`, which is the last run written there. If that was a
    /// shard, it stands for all the shards of that run in the folder.
    pub fn locate(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for path in paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let latest = path.join(Self::FILE);
            match Self::read(&latest)?
                .shard
                .filter(|&shard| shard_file(path, shard).is_file())
            {
                Some(Shard { count, .. }) => {
                    let all = (1..=count).map(|index| shard_file(path, Shard { index, count }));
                    files.extend(all.filter(|file| file.is_file()));
                }
                None => files.push(latest),
            }
        }
        Ok(files)
    }

    fn read(file: &Path) -> Result<Self, Error> {
        let mut results: Self = error::load(file, "results file", Self::VERSION)?;
        if results.version == 1 {
            results.repeated_queries = true;
            for map in &mut results.maps {
                map.edits = map
                    .solvers
                    .iter()
                    .map(|solver| solver.edit_nanos.len())
                    .max()
                    .unwrap_or(0);
            }
        }
        Ok(Self {
            version: Self::VERSION,
            ..results
        })
    }

    /// Reads results files, or folders that hold them, and joins them into one run.
    pub fn load(paths: &[PathBuf]) -> Result<Self, Error> {
        let files = Self::locate(paths)?;
        let (first, others) = files
            .split_first()
            .ok_or_else(|| Error::Usage("no results were given".to_owned()))?;
        let mut merged = Self::read(first)?;
        let mut present: BTreeSet<usize> = merged.shard.iter().map(|shard| shard.index).collect();
        for file in others {
            merged
                .absorb(Self::read(file)?, &mut present)
                .map_err(|cause| {
                    Error::in_file(
                        file,
                        format!("cannot be merged with {}: {cause}", first.display()),
                    )
                })?;
        }
        if let Some(Shard { count, .. }) = merged.shard.take() {
            let missing = (1..=count)
                .filter(|index| !present.contains(index))
                .take(MISSING_LISTED);
            let missing: Vec<_> = missing
                .map(|index| Shard { index, count }.to_string())
                .collect();
            if !missing.is_empty() {
                return Err(Error::Usage(format!(
                    "these shards are missing: {}",
                    missing.join(", ")
                )));
            }
        }
        merged.maps.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(merged)
    }

    /// What all shards of a run have in common, by name.
    fn settings(&self) -> Vec<(String, serde_json::Value)> {
        let mut settings: Vec<_> = serde_json::json!(self.options)
            .as_object()
            .cloned()
            .into_iter()
            .flatten()
            .collect();
        settings.push(("build".to_owned(), serde_json::json!(self.build)));
        settings.push(("repeated_queries".to_owned(), self.repeated_queries.into()));
        settings
    }

    fn absorb(&mut self, other: Self, present: &mut BTreeSet<usize>) -> Result<(), String> {
        let mut pairs = self.settings().into_iter().zip(other.settings());
        if let Some(((name, ours), (_, theirs))) = pairs.find(|(ours, theirs)| ours != theirs) {
            return Err(format!(
                "the runs differ in `{name}`: {theirs} against {ours}"
            ));
        }
        let Some((_, shard)) = self
            .shard
            .zip(other.shard)
            .filter(|(ours, theirs)| ours.count == theirs.count)
        else {
            return Err("they are not shards of one run".to_owned());
        };
        if !present.insert(shard.index) {
            return Err(format!("shard {shard} was given twice"));
        }
        for machine in other.machines {
            if !self.machines.contains(&machine) {
                self.machines.push(machine);
            }
        }
        self.maps.extend(other.maps);
        self.passed_over.extend(other.passed_over);
        Ok(())
    }
}

fn shard_file(folder: &Path, shard: Shard) -> PathBuf {
    folder.join(format!("results-{}-of-{}.json", shard.index, shard.count))
}
