//! Results go to standard output, and progress to standard error.

use std::io::{BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) json: bool,
}

impl Output {
    pub(crate) fn print<J: std::fmt::Display>(
        self,
        json: impl FnOnce() -> J,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        write(&if self.json {
            json().to_string()
        } else {
            printable(&text())
        })
    }
}

/// A name in a user's file must not drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && letter != '\n' && letter != '\t',
        "\u{FFFD}",
    )
}

/// Tells the user something on the side.
pub(crate) fn note(message: &str) {
    _ = writeln!(std::io::stderr(), "{}", printable(message));
}

pub(crate) fn write(text: &str) -> Result<()> {
    stream(|out| writeln!(out, "{}", text.trim_end()))
}

/// A reader that has gone away, as `head` does, is not an error.
pub(crate) fn stream(contents: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match contents(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("standard output"),
    }
}

pub(crate) fn table<'a>(
    headers: &[&str],
    rows: impl Iterator<Item = Vec<&'a str>>,
    is_numeric: impl Fn(usize) -> bool,
) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(headers)
        .add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column
            .set_padding((0, 2))
            .set_cell_alignment(if is_numeric(index) {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
    }
    table.trim_fmt()
}

/// The wrong answers, failures and faults of scenarios.
pub(crate) fn problems(maps: &[grid_bench::results::MapResult]) -> impl Iterator<Item = String> {
    maps.iter()
        .flat_map(grid_report::problems)
        .map(|(line, command)| {
            command.map_or(line.clone(), |command| format!("{line}\n  {command}"))
        })
}

/// A bar on a terminal, and nothing elsewhere. It has no ticking thread, which would disturb the
/// timing.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::new(1)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl grid_bench::Progress for Bar {
    fn step(&self, done: usize, total: usize, next: &str) {
        self.0.set_length(total as u64);
        self.0.set_position(done as u64);
        self.0.set_message(printable(next));
    }

    fn note(&self, message: &str) {
        self.0.suspend(|| note(message));
    }
}
