//! A run's outcome in words: whether the solvers agreed, and which won.

use grid_bench::analysis::figure;
use grid_bench::results::{MapResult, Results};
use grid_bench::{Agreement, Class, Standings};

use crate::summary::plural;

/// The most names in one sentence.
const NAMES_LISTED: usize = 5;

fn some_of(names: &[&str]) -> String {
    let listed = names[..names.len().min(NAMES_LISTED)].join(", ");
    if names.len() > NAMES_LISTED {
        format!("{listed} and {} more", names.len() - NAMES_LISTED)
    } else {
        listed
    }
}

/// What the answers on `maps` showed. Only those that were checked count.
pub fn agreement(maps: &[MapResult]) -> Vec<String> {
    let scope = |is_exact: bool| {
        let most = |map: &MapResult| {
            map.solvers
                .iter()
                .filter(|result| result.exact == is_exact)
                .map(|result| result.queries)
                .max()
        };
        let checked: Vec<usize> = maps
            .iter()
            .filter_map(most)
            .filter(|&queries| queries > 0)
            .collect();
        format!(
            "{} on {}",
            plural(checked.iter().sum(), "query", "queries"),
            plural(checked.len(), "map", "maps")
        )
    };
    let mut lines = match Agreement::of(maps) {
        Agreement::Agreed => vec![format!(
            "All exact solvers agree with the oracle: {}.",
            scope(true)
        )],
        Agreement::Faulty => faults(maps),
        Agreement::OnlyInexact => {
            vec![format!(
                "No exact solver ran, so there is no agreement to show. The paths are legal: {}.",
                scope(false)
            )]
        }
        Agreement::NothingRan => return vec!["No solver ran, so nothing was checked.".to_owned()],
    };
    let is_unrun = |map: &&MapResult| {
        map.solvers
            .iter()
            .all(|result| result.queries == 0 && !result.is_faulty())
    };
    let unrun: Vec<&str> = maps.iter().filter(is_unrun).map(|map| &*map.name).collect();
    if !unrun.is_empty() {
        lines.push(format!(
            "No solver ran {}: {}.",
            plural(unrun.len(), "map", "maps"),
            some_of(&unrun)
        ));
    }
    lines
}

/// A line for each solver's wrong answers, and one for its crashes and hangs.
fn faults(maps: &[MapResult]) -> Vec<String> {
    let mut lines = Vec::new();
    for name in maps
        .iter()
        .take(1)
        .flat_map(|map| &map.solvers)
        .map(|result| &result.name)
    {
        let results = || maps.iter().filter_map(|map| map.solver(name));
        let on_maps = |count: usize| format!("on {}", plural(count, "map", "maps"));
        let wrong: usize = results().map(|result| result.wrong).sum();
        if wrong > 0 {
            let answers = plural(
                results().map(|result| result.queries).sum(),
                "answer",
                "answers",
            );
            let place = on_maps(results().filter(|result| result.wrong > 0).count());
            lines.push(format!(
                "{name} is wrong in {wrong} of its {answers}, {place}."
            ));
        }
        let failures: Vec<&String> = results()
            .filter_map(|result| result.failure.as_ref())
            .collect();
        lines.extend(
            failures
                .first()
                .map(|first| format!("{name} failed {}: {first}.", on_maps(failures.len()))),
        );
    }
    lines
}

fn describe(class: Class) -> String {
    format!(
        "{} weights{}, {}",
        if class.weighted { "With" } else { "Without" },
        if class.edited { ", with edits" } else { "" },
        if class.any_angle {
            "any angle"
        } else if class.four_moves {
            "4 moves"
        } else {
            "8 moves"
        }
    )
}

/// The fastest solver and its lead. If it ran only some of the maps, the same for the rest.
fn winners(standings: &Standings, baseline: Option<&str>) -> Vec<String> {
    let ranking = standings.ranking();
    let Some((&fastest, others)) = ranking.split_first() else {
        return Vec::new();
    };
    let (maps_run, maps) = (standings.maps_run(fastest), standings.maps.len());
    // The next in rank may have run only a few of the maps.
    let shares_most = |rival: &&str| {
        standings
            .lead(fastest, rival)
            .is_some_and(|lead| 2 * lead.maps > maps_run)
    };
    let runner_up = others.iter().copied().find(shares_most);
    let rivals = runner_up
        .into_iter()
        .chain(baseline.filter(|&name| name != fastest && Some(name) != runner_up));
    let lead = |rival| {
        Some(format!(
            "{}x as fast as {rival}",
            figure(standings.lead(fastest, rival)?.ratio)
        ))
    };
    let leads: Vec<String> = rivals.filter_map(lead).collect();

    let scope = if maps_run == maps {
        plural(maps, "map", "maps")
    } else {
        format!("the {maps_run} of {maps} maps that it ran")
    };
    let mut sentences = vec![match &leads[..] {
        [] => format!("{fastest} had no rival on {scope}."),
        leads => format!("{fastest} is fastest on {scope}, {}.", leads.join(" and ")),
    }];
    sentences.extend(winners(&standings.without_maps_of(fastest), baseline));
    sentences
}

/// Whether all solvers agreed, and which is fastest by how much on each class of map.
pub fn verdict(results: &Results) -> Vec<String> {
    let (mut lines, standings) = (agreement(&results.maps), results.standings());
    for (class, within) in standings.classes() {
        let sentences = winners(&within, standings.baseline());
        if !sentences.is_empty() {
            lines.push(format!(
                "{}: {}",
                describe(class),
                sentences.join(" Of the rest, ")
            ));
        }
    }
    for name in &results.options.solvers {
        if let Some(doubt) = results
            .maps
            .iter()
            .find_map(|map| map.solver(name)?.doubt.as_ref())
        {
            lines.push(format!(
                "{name} is timed by the wall clock where its own times cannot be true: {doubt}."
            ));
        }
    }
    lines.extend(
        results
            .shard
            .map(|shard| format!("This is only shard {shard}.")),
    );
    lines.extend(
        results
            .build
            .debug
            .then(|| "This is a debug build, so its times mean nothing.".to_owned()),
    );
    lines
}
