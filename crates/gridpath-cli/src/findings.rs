//! Where the findings of `gate` and `compare` go.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use grid_bench::gate::Report;

use crate::files::Files;

#[derive(Args)]
pub(crate) struct Summary {
    /// Add Markdown for a job summary to the end of this file
    #[arg(long = "summary", value_name = "FILE")]
    pub(crate) file: Option<PathBuf>,
}

impl Summary {
    /// Other steps of a job write to the same file, so what it holds is kept.
    pub(crate) fn append(&self, markdown: &str) -> Result<()> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        let opened = std::fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(file);
        let written = opened.and_then(|mut opened| {
            let gap = if opened.metadata()?.len() > 0 {
                "\n"
            } else {
                ""
            };
            write!(opened, "{gap}{markdown}")
        });
        written.with_context(|| file.display().to_string())
    }
}

/// The files of `gate --out`.
pub(crate) struct GateFolder<'a>(pub(crate) &'a Path);

impl GateFolder<'_> {
    fn markdown(&self) -> PathBuf {
        self.0.join("gate.md")
    }

    fn measurements(&self) -> PathBuf {
        self.0.join("benchmark.json")
    }

    pub(crate) fn declare(&self, files: Files) -> Files {
        let is_our_markdown =
            |file: &Path| grid_io::opening_of(file).starts_with("## gridpath gate: ");
        // Other tools write this format too, so it is ours only beside our Markdown.
        let are_our_measurements = |file: &Path| {
            is_our_markdown(&self.markdown()) && grid_io::opening_of(file).starts_with('[')
        };
        files
            .writing_unnamed([self.markdown()], is_our_markdown)
            .writing_unnamed([self.measurements()], are_our_measurements)
    }

    pub(crate) fn write(&self, report: &Report, markdown: &str) -> Result<()> {
        std::fs::create_dir_all(self.0).with_context(|| self.0.display().to_string())?;
        let measurements = serde_json::to_string(&report.measurements)?;
        for (file, text) in [
            (self.markdown(), markdown),
            (self.measurements(), &measurements),
        ] {
            grid_io::write_whole(&file, text.as_bytes())
                .with_context(|| file.display().to_string())?;
        }
        Ok(())
    }
}
