//! Everything that gridpath shows a person: the report of a run, a gate's summary, and drawings of
//! maps.
//!
//! Map and solver names are users' text. Each format escapes them where it writes them.

mod charts;
pub mod drawing;
pub mod field;
mod markdown;
mod page;
mod plots;
mod searches;
mod spreadsheets;
mod style;
mod summary;
mod verdict;

use std::path::{Path, PathBuf};

use grid_bench::results::Results;

pub use crate::markdown::findings_markdown;
pub use crate::summary::{Cell, Table, plural, problems, ranking_table};
pub use crate::verdict::{agreement, verdict};

/// Why a report or a drawing could not be made.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn failed(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

/// The files of a report other than its plots, each with some text that every release has put near
/// its beginning.
const DOCUMENTS: [(&str, &str); 4] = [
    ("summary.csv", "map,solver,queries,wrong,skipped,"),
    (
        "queries.csv",
        "map,solver,start_x,start_y,goal_x,goal_y,cost,steps,",
    ),
    ("report.md", "# gridpath report\n"),
    ("index.html", "<title>gridpath report</title>"),
];

/// The files that [`write_report`] may write into `folder`.
pub fn report_files(folder: &Path) -> Vec<PathBuf> {
    DOCUMENTS
        .iter()
        .map(|&(name, _)| name)
        .chain(plots::FILES)
        .map(|name| folder.join(name))
        .collect()
}

/// Whether one of the [`report_files`] is as [`write_report`] of some release wrote it.
pub fn is_report_file(file: &Path) -> bool {
    let opening = grid_io::opening_of(file);
    match DOCUMENTS.iter().find(|(name, _)| file.ends_with(name)) {
        Some((_, mark)) => opening.contains(mark),
        // A plot has only its width to know it by, so the folder must also hold our Markdown.
        None => {
            opening.starts_with(&format!(r#"<svg width="{}" "#, charts::WIDE))
                && is_report_file(&file.with_file_name("report.md"))
        }
    }
}

/// Writes the report of `results` into `folder`. Nothing is written until all is drawn, and each
/// file whole.
pub fn write_report(results: &Results, folder: &Path) -> Result<(), Error> {
    // People expect level2 before level10.
    let mut results = results.clone();
    results
        .maps
        .sort_by(|one, other| natord::compare_ignore_case(&one.name, &other.name));
    let results = &results;
    let plots = plots::all(results)?;
    let documents = [
        spreadsheets::summary(results)?,
        spreadsheets::queries(results)?,
        markdown::report(results, &plots).into_bytes(),
        page::render(results, &plots)?.into_bytes(),
    ];
    let mut files: Vec<_> = DOCUMENTS
        .iter()
        .map(|&(name, _)| name)
        .zip(documents)
        .collect();
    files.extend(
        plots
            .into_iter()
            .map(|plot| (plot.file, plot.svg.into_bytes())),
    );
    for (name, bytes) in &files {
        let file = folder.join(name);
        grid_io::write_whole(&file, bytes)
            .map_err(|cause| Error(format!("{}: {cause}", file.display())))?;
    }
    Ok(())
}
