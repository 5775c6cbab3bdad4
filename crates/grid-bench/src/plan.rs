use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use grid_core::Rules;
use grid_gen::Recipe;
use grid_io::{LoadedMap, MapOptions, Positions, Source};
use gridpath::Agent;
use serde::{Deserialize, Serialize};

use crate::command_line::{self, quote};
use crate::item::{Item, Supply};
use crate::workload::{Origin, Workload};
use crate::{Error, Progress, suite};

/// One of several parts of a run, as `I/N` with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part.
    pub index: usize,
    /// Of how many.
    pub count: usize,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text
            .split_once('/')
            .map(|(index, count)| (index.parse(), count.parse()))
        {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) && count <= 100_000 => {
                Ok(Self { index, count })
            }
            _ => Err(Error::Usage(format!(
                "a shard is I/N with I from 1 to N, such as 2/4, not `{text}`"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Which maps and queries to run.
#[derive(Clone, Debug)]
pub struct Selection {
    /// Maps, scenarios and folders. If there are none, the built-in suite.
    pub paths: Vec<PathBuf>,
    /// The rules. If `None`, the default, or the built-in suite's own.
    pub rules: Option<Rules>,
    /// How to read the maps.
    pub map_options: MapOptions,
    /// What moves.
    pub agent: Agent,
    /// Whether the agent's lengths, and the positions in lists of queries, are in metres.
    pub is_in_metres: bool,
    /// A file of queries to use in place of the scenarios.
    pub queries: Option<PathBuf>,
    /// The most queries a map, spread evenly over its scenario. If `None`, all, or 100 where there
    /// is no scenario.
    pub sample: Option<usize>,
    /// The seed of generated maps and queries, and of the order.
    pub seed: u64,
    /// The part of the maps to run.
    pub shard: Option<Shard>,
    /// The side of the built-in suite's maps.
    pub suite_side: usize,
}

impl Default for Selection {
    fn default() -> Self {
        let map_options = MapOptions::default();
        Self {
            paths: Vec::new(),
            rules: None,
            map_options,
            agent: Agent::default(),
            is_in_metres: false,
            queries: None,
            sample: None,
            seed: 1,
            shard: None,
            suite_side: 256,
        }
    }
}

impl Selection {
    fn positions(&self) -> Positions {
        if self.is_in_metres {
            Positions::Metres {
                agent_size: self.agent.size(),
            }
        } else {
            Positions::Cells
        }
    }

    /// The options for metres and for a round agent, which results keep among the map options.
    pub(crate) fn robot_options(&self) -> Vec<String> {
        let mut options = if self.agent.size() == 1 {
            command_line::agent(self.agent)
        } else {
            Vec::new()
        };
        options.extend(self.is_in_metres.then(|| "--metres".to_owned()));
        options
    }
}

/// The edits for each query in a workload that is made to test edits.
const EDITS_PER_QUERY: f64 = 2.0;

/// The workloads of a run. They are read one at a time, so that a run over any number takes bounded
/// memory.
pub struct Plan {
    pub(crate) selection: Selection,
    items: Vec<Item>,
    /// The names of all maps, in every shard.
    pub(crate) all_names: Vec<String>,
    /// Cuts the sample of a map of the given area further.
    pub(crate) sample_for_area: Option<fn(usize) -> usize>,
}

impl Plan {
    /// Finds the maps and scenarios.
    pub fn new(mut selection: Selection) -> Result<Self, Error> {
        let mut items: Vec<_> = if selection.paths.is_empty() {
            if selection.queries.is_some()
                || selection.is_in_metres
                || selection.map_options != MapOptions::default()
            {
                return Err(Error::Usage(
                    "--queries and the map options need a map: the built-in suite takes neither"
                        .to_owned(),
                ));
            }
            suite::items(selection.rules, selection.agent)
        } else {
            let mut sources = grid_io::discover(&selection.paths)?;
            if let Some(file) = &selection.queries {
                sources
                    .iter_mut()
                    .for_each(|source| source.use_queries(file));
            }
            sources
                .into_iter()
                .map(|source| Item::new(&source.name.clone(), Supply::Found(source)))
                .collect()
        };
        selection.map_options.ignore_inapplicable = items.len() > 1;
        let all_names = items.iter().map(|item| item.name.clone()).collect();
        if let Some(Shard { index, count }) = selection.shard {
            items = items.into_iter().skip(index - 1).step_by(count).collect();
        }
        Ok(Self {
            selection,
            items,
            all_names,
            sample_for_area: None,
        })
    }

    /// Runs each of the user's maps that has no edits a second time, as `NAME+edits`, with edits
    /// between its queries.
    #[must_use]
    pub fn also_with_edits(mut self) -> Self {
        let is_static = |item: &&Item| item.source().is_some_and(|source| !source.has_edits());
        let edited: Vec<Item> = self
            .items
            .iter()
            .filter(is_static)
            .cloned()
            .map(Item::with_edits)
            .collect();
        self.all_names
            .extend(edited.iter().map(|item| item.name.clone()));
        self.items.extend(edited);
        self
    }

    /// The maps, scenarios and lists of queries that it will read.
    pub fn files(&self) -> Vec<PathBuf> {
        self.items
            .iter()
            .filter_map(Item::source)
            .flat_map(Source::files)
            .chain(self.selection.map_options.files().cloned())
            .collect()
    }

    /// Keeps only the map with this name.
    pub(crate) fn keep_only(&mut self, name: &str) {
        self.items.retain(|item| item.name == name);
    }

    /// Loads each workload in turn, and gives the files that it passed over, with the reasons. It
    /// is an error if there turns out to be none, unless this is a shard.
    pub(crate) fn for_each(
        &self,
        progress: &dyn Progress,
        mut visit: impl FnMut(Workload) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let (mut visited, mut passed_over) = (self.selection.shard.is_some(), Vec::new());
        let mut unused = command_line::map_options(&self.selection.map_options, None);
        for (done, item) in self.items.iter().enumerate() {
            progress.step(done, self.items.len(), &item.name);
            match (self.load(item, progress), item.source()) {
                (Err(Error::File(error)), Some(source)) if source.may_be_passed_over(&error) => {
                    let reason = Error::File(error).to_string();
                    progress.note(&format!("passed over {reason}"));
                    passed_over.push(reason);
                }
                (workload, _) => {
                    let workload = workload?;
                    unused.retain(|argument| !workload.origin.solve.contains(argument));
                    visit(workload)?;
                    visited = true;
                }
            }
        }
        unused
            .iter()
            .for_each(|argument| progress.note(&format!("{argument} applied to none of the maps")));
        if visited {
            Ok(passed_over)
        } else {
            Err(Error::Usage("no map was found to run".to_owned()))
        }
    }

    fn load(&self, item: &Item, progress: &dyn Progress) -> Result<Workload, Error> {
        let Selection {
            seed,
            suite_side,
            agent,
            ref map_options,
            ..
        } = self.selection;
        let name = &*item.name;
        let (map, scenarios, mut origin) = match &item.supply {
            &Supply::Generated(kind, rules) => {
                let grid = Recipe::square(kind, suite_side, seed).generate()?;
                let solve = format!(
                    "gridpath gen {kind} --size {suite_side} --seed {seed} --out {kind}.map && \
                     gridpath solve {kind}.map"
                );
                let origin = Origin {
                    family: kind.to_string(),
                    file: None,
                    rules,
                    solve,
                    is_standard: false,
                };
                (LoadedMap::from(grid), Vec::new(), origin)
            }
            Supply::Found(source) => {
                let (map, scenarios) = source.load_with(map_options, self.selection.positions())?;
                for note in map.notes.iter().filter(|_| !item.has_added_edits) {
                    progress.note(&format!("note: {}", note.worded(command_line::setting)));
                }
                let (rules, arguments) = (
                    self.selection.rules.unwrap_or_default(),
                    command_line::map_options(map_options, Some(map.format)),
                );
                let is_standard =
                    rules == Rules::default() && arguments.is_empty() && agent == Agent::default();
                let solve = [
                    vec![format!(
                        "gridpath solve {}",
                        quote(&source.file.to_string_lossy())
                    )],
                    arguments,
                ]
                .concat()
                .join(" ");
                let file = Some(source.file.clone());
                (
                    map,
                    scenarios,
                    Origin {
                        family: family(name),
                        file,
                        rules,
                        solve,
                        is_standard,
                    },
                )
            }
        };
        let agent = command_line::agent_in_cells(agent, &map.frame)?;
        origin.solve = [vec![origin.solve], command_line::agent(agent)]
            .concat()
            .join(" ");
        let sample = self
            .selection
            .sample
            .or(self.sample_for_area.map(|sample| sample(map.grid.area())));
        let mut workload = Workload::new(name, map, agent, origin)?;
        if scenarios.is_empty() {
            let queries = grid_gen::queries(
                &workload.grid,
                workload.origin.rules,
                sample.unwrap_or(100),
                seed,
            );
            workload.add_queries(queries);
        } else {
            workload.add_scenarios(scenarios, sample)?;
        }
        workload.settle(seed)?;
        if item.has_added_edits {
            workload.add_edits(EDITS_PER_QUERY, seed)?;
        }
        Ok(workload)
    }
}

/// The folder that a map is in, or else the first word of its name.
fn family(name: &str) -> String {
    let first_word = || {
        name.split(|letter: char| !letter.is_alphabetic())
            .find(|word| word.len() > 1)
            .unwrap_or(name)
    };
    name.rsplit_once('/')
        .map_or_else(first_word, |(folder, _)| folder)
        .to_owned()
}
