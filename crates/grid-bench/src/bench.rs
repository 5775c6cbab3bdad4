use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::contestant::check_names;
use crate::measure::{add_details, measure};
use crate::results::{Build, Machine, MapResult, Options, Results};
use crate::workload::Workload;
use crate::{Contestant, Error, Plan, Progress, Timing, command_line, error};

/// The extension of a finished map's file.
const PARTIAL: &str = "gridpath-part";

/// Where finished maps wait until the run is complete. Shards may share an output folder.
fn partial_folder(out: &Path, shard: Option<crate::Shard>) -> PathBuf {
    out.join(shard.map_or(".partial".to_owned(), |shard| {
        format!(".partial-{}-of-{}", shard.index, shard.count)
    }))
}

/// Checks and times `contestants` on each workload of `plan`.
///
/// Each finished map is kept under `out`, and a run that was interrupted goes on from there if the
/// program, the machine and the options are the same. Call [`forget_partial`] once the results are
/// saved.
pub fn bench(
    plan: &Plan,
    contestants: &[Contestant],
    timing: Timing,
    out: &Path,
    progress: &dyn Progress,
) -> Result<Results, Error> {
    check_names(contestants)?;
    let selection = &plan.selection;
    let options = Options {
        solvers: contestants
            .iter()
            .map(|contestant| contestant.name().to_owned())
            .collect(),
        rules: selection.rules.map(command_line::rules),
        map_options: [
            command_line::map_options(&selection.map_options, None),
            selection.robot_options(),
        ]
        .concat(),
        agent_size: selection.agent.size(),
        sample: selection.sample,
        seed: selection.seed,
        passes: timing.passes,
        time_limit: timing.time_limit.as_secs_f64(),
        maps: format!("{:016x}", xxh3_64(plan.all_names.join("\n").as_bytes())),
    };
    let program = std::env::current_exe()
        .and_then(std::fs::metadata)
        .and_then(|program| program.modified())
        .ok();
    let commands: Vec<_> = contestants.iter().map(Contestant::argument).collect();
    let run = format!("{options:?} {program:?} {commands:?} {:?}", Machine::this());
    let folder = partial_folder(out, selection.shard);
    // An output folder that cannot be written is better found before the work than after.
    std::fs::create_dir_all(&folder).map_err(|cause| Error::in_file(out, cause))?;

    let mut maps = Vec::new();
    let finished = plan.for_each(progress, |mut workload| {
        workload.drop_repeats();
        let key = xxh3_64(format!("{run} {} {}", workload.name, workload.fingerprint()).as_bytes());
        let file = folder.join(format!("{key:016x}.{PARTIAL}"));
        let kept = std::fs::read(&file)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<MapResult>(&bytes).ok());
        if let Some(map) = kept {
            progress.note(&format!(
                "{}: our solvers' results are taken from the interrupted run",
                workload.name
            ));
            maps.push(with_outside_solvers_run_again(
                map,
                workload,
                contestants,
                timing,
            )?);
            return Ok(());
        }
        workload.consult_oracle()?;
        let mut map = measure(&workload, contestants, timing);
        add_details(&mut map, &workload, contestants);
        error::save(
            &file,
            &serde_json::to_vec(&map).map_err(|cause| Error::in_file(&file, cause))?,
        )?;
        maps.push(map);
        Ok(())
    });
    // This only removes the folder if it is empty.
    _ = std::fs::remove_dir(&folder);
    finished.map(|passed_over| Results {
        passed_over,
        version: Results::VERSION,
        repeated_queries: false,
        machines: vec![Machine::this()],
        build: Build::this(),
        options,
        shard: selection.shard,
        maps,
    })
}

/// Nothing shows whether an outside program has changed: it may be a script that imports others.
fn with_outside_solvers_run_again(
    mut map: MapResult,
    mut workload: Workload,
    contestants: &[Contestant],
    timing: Timing,
) -> Result<MapResult, Error> {
    let outside: Vec<_> = contestants
        .iter()
        .filter(|contestant| contestant.is_external())
        .cloned()
        .collect();
    if !outside.is_empty() {
        workload.consult_oracle()?;
        let again = measure(&workload, &outside, timing);
        for result in &mut map.solvers {
            if let Some(new) = again.solver(&result.name) {
                result.clone_from(new);
            }
        }
    }
    Ok(map)
}

/// Removes what [`bench()`] kept in `out` for resuming, and nothing else.
pub fn forget_partial(out: &Path, results: &Results) {
    let folder = partial_folder(out, results.shard);
    for file in std::fs::read_dir(&folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        if file
            .extension()
            .is_some_and(|extension| extension == PARTIAL)
        {
            _ = std::fs::remove_file(file);
        }
    }
    _ = std::fs::remove_dir(folder);
}
