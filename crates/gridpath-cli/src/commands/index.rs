use std::path::PathBuf;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::Args;
use grid_bench::Progress;
use gridpath::IndexBudget;

use crate::arguments::{AgentArguments, OneMap};
use crate::files::Files;
use crate::output::{Bar, Output};
use crate::status::Status;

/// Save a hub index, for `solve --index`
#[derive(Args)]
#[command(after_help = "Example:\n  gridpath index level.map --out level.hub")]
pub(crate) struct Index {
    /// The index file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Give up if the index would be larger
    #[arg(long, value_name = "SIZE")]
    #[arg(default_value_t = ByteSize::b(IndexBudget::FOR_LABELS.memory_bytes))]
    memory_limit: ByteSize,
    /// Give up after this many steps of work
    #[arg(long, value_name = "STEPS", default_value_t = IndexBudget::FOR_LABELS.work)]
    work_limit: u64,
    #[command(flatten)]
    agent: AgentArguments,
    #[command(flatten)]
    map: OneMap,
}

impl Index {
    pub(crate) fn run(self, output: Output) -> Result<Status> {
        Files::default()
            .reading(self.map.files())
            .writing([&self.out])
            .check()?;
        let ((map, builder), bar) = (self.map.read_for(&self.agent)?, Bar::new());
        let budget = IndexBudget {
            memory_bytes: self.memory_limit.as_u64(),
            work: self.work_limit,
        };
        let builder = builder.solver("hub".parse()?).index_budget(budget);
        let finder = builder
            .index_progress(move |done, total| bar.step(done, total, "corners"))
            .build()
            .map_err(|error| self.map.explain(&map, error))?;
        let file = self.out.display().to_string();
        let bytes = finder
            .save_index(&self.out)
            .and_then(|()| self.out.metadata())
            .context(file.clone())?
            .len();
        output.print(
            || serde_json::json!({ "file": file, "bytes": bytes }),
            || format!("wrote {file} ({})", grid_bench::analysis::bytes(bytes)),
        )?;
        Ok(Status::Success)
    }
}
