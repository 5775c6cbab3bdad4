//! Everything that gridpath shows a person: the report of a run, a gate's summary, and drawings of maps.
//!
//! Map and solver names are users' text. Each format escapes them where it writes them.

mod charts;
pub mod drawing;
pub mod field;
mod markdown;
mod page;
mod plots;
mod spreadsheets;
mod summary;

use std::path::Path;

use grid_bench::results::Results;

pub use crate::markdown::gate_markdown;
pub use crate::summary::{Cell, Table, problems, ranking_table, verdict};

/// Why a report or a drawing could not be made.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn failed(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

/// Writes the report of `results` into `folder`. Nothing is written until all is drawn, and each file whole.
pub fn write_report(results: &Results, folder: &Path) -> Result<(), Error> {
    let plots = plots::all(results)?;
    let mut files = vec![
        ("summary.csv", spreadsheets::summary(results)?),
        ("queries.csv", spreadsheets::queries(results)?),
        ("report.md", markdown::report(results, &plots).into_bytes()),
        ("index.html", page::render(results, &plots)?.into_bytes()),
    ];
    files.extend(plots.into_iter().map(|plot| (plot.file, plot.svg.into_bytes())));
    for (name, bytes) in &files {
        let file = folder.join(name);
        grid_io::write_whole(&file, bytes).map_err(|cause| Error(format!("{}: {cause}", file.display())))?;
    }
    Ok(())
}
