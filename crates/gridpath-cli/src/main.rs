//! The `gridpath` command: arguments in, calls out.

mod arguments;
mod commands;
mod files;
mod findings;
mod output;
mod status;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{bench, check, compare, field, gate, generate, index, pick, show, solve};
use crate::output::Output;
use crate::status::Status;

const AFTER_HELP: &str = "\
Examples:
  gridpath bench                                   Check, time and plot every solver
  gridpath solve level.map --from 1,1 --to 30,12   One path
  gridpath pick level.tmx --wall-layer Walls       Which solver to ship
  gridpath gate --baseline baseline.json           Fail CI on a regression

Exit status: 0 success; 1 no full path, or a solver was wrong; 2 bad input or usage;
3 a performance regression; 4 too noisy to tell.";

/// Exact shortest paths on 2D grids: compare solvers, gate regressions, and pick one to ship
#[derive(Parser)]
#[command(name = "gridpath", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object in place of text
    #[arg(long, global = true, display_order = 900)]
    json: bool,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, display_order = 900, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Bench(bench::Bench),
    Check(check::Check),
    Report(bench::Report),
    Compare(compare::Compare),
    Gate(gate::Gate),
    Pick(pick::Pick),
    Solve(solve::Solve),
    Field(field::Field),
    Show(show::Show),
    Gen(generate::Generate),
    Index(index::Index),
    /// Answer over the protocol for outside solvers, so that another build can time this one
    #[command(
        after_help = "Example:\n  gridpath bench --external 'old=old/gridpath serve --solver jps'"
    )]
    Serve {
        /// The solver that answers
        #[arg(long, value_name = "NAME")]
        solver: String,
    },
    /// List the solvers
    Solvers,
    /// Print a shell's completions
    #[command(after_help = "\
Example:
  gridpath completions bash > ~/.local/share/bash-completion/completions/gridpath")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    // This fails, rightly, where the caller has told the program to ignore a signal, as `nohup`
    // does.
    _ = ctrlc::try_set_handler(|| {
        grid_bench::end_external_programs();
        grid_io::remove_unfinished_files();
        std::process::exit(Status::Interrupted as i32);
    });
    if let Some(jobs) = cli.jobs {
        rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.into())
            .build_global()?;
    }
    let output = Output { json: cli.json };
    match cli.command {
        Command::Bench(command) => command.run(output),
        Command::Check(command) => command.run(output),
        Command::Report(command) => command.run(output),
        Command::Compare(command) => command.run(output),
        Command::Gate(command) => command.run(output),
        Command::Pick(command) => command.run(output),
        Command::Solve(command) => command.run(output),
        Command::Field(command) => command.run(output),
        Command::Show(command) => command.run(output),
        Command::Gen(command) => command.run(output),
        Command::Index(command) => command.run(output),
        Command::Serve { solver } => {
            grid_bench::serve(
                &grid_bench::Contestant::named(&solver)?,
                std::io::stdin().lock(),
                std::io::stdout().lock(),
            )?;
            Ok(Status::Success)
        }
        Command::Solvers => {
            let names: Vec<_> = gridpath::SolverChoice::listed()
                .map(|solver| solver.to_string())
                .collect();
            output
                .print(
                    || serde_json::json!({ "solvers": names }),
                    || names.join("\n"),
                )
                .map(|()| Status::Success)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridpath", &mut script);
            output::write(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
        }
    }
}

fn main() -> ExitCode {
    ExitCode::from(run(Cli::parse()).unwrap_or_else(|error| {
        _ = writeln!(
            std::io::stderr(),
            "error: {}",
            output::printable(&format!("{error:#}"))
        );
        Status::Unusable
    }))
}
