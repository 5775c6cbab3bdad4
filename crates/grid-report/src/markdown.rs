use grid_bench::gate::Report;
use grid_bench::results::Results;

use crate::plots::Plot;
use crate::summary::{self, Table};

/// Text that Markdown shows as it is.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    });
    escaped.collect()
}

/// An indented block, which no character inside can end.
fn code(command: &str, indent: usize) -> String {
    format!(
        "\n{}{}\n",
        " ".repeat(indent + 4),
        command.replace(char::is_control, " ")
    )
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn table(table: &Table) -> String {
    let rule = (0..table.headers.len()).map(|column| {
        if table.is_numeric(column) {
            "---:"
        } else {
            "---"
        }
        .to_owned()
    });
    let body = table
        .rows
        .iter()
        .map(|cells| row(cells.iter().map(|cell| escape(&cell.text))));
    [
        row(table.headers.iter().map(|&header| header.to_owned())),
        row(rule),
    ]
    .into_iter()
    .chain(body)
    .collect()
}

pub(crate) fn report(results: &Results, plots: &[Plot]) -> String {
    let mut parts = vec!["# gridpath report\n".to_owned()];
    parts.extend(
        crate::verdict(results)
            .iter()
            .map(|line| format!("**{}**\n", escape(line))),
    );
    let problems = results.maps.iter().flat_map(summary::problems);
    parts.extend(problems.map(|(line, command)| {
        format!(
            "- {}\n{}",
            escape(&line),
            command.map_or(String::new(), |command| code(&command, 2))
        )
    }));
    parts.extend(
        results
            .passed_over
            .iter()
            .map(|reason| format!("- Passed over {}\n", escape(reason))),
    );
    parts.extend([
        table(&summary::ranking_table(results)),
        escape(&summary::key(results)) + "\n",
        escape(&summary::method(results)) + "\n",
    ]);
    parts.extend(plots.iter().map(|plot| {
        format!(
            "## {}\n\n{}\n\n![{}]({})\n",
            plot.title,
            escape(&plot.caption),
            plot.title,
            plot.file
        )
    }));
    parts.extend([
        "## Every map and solver\n".to_owned(),
        table(&summary::detail_table(results)),
    ]);
    parts.join("\n")
}

/// The findings of the command `verb`, for a CI job's summary. `reproduce` is the command that
/// shows the worst.
pub fn findings_markdown(verb: &str, report: &Report, reproduce: Option<&str>) -> String {
    let mut parts = vec![format!(
        "## gridpath {verb}: {}\n\n{} compared.\n",
        report.verdict.label(),
        summary::plural(report.compared, "case", "cases")
    )];
    parts.extend(reproduce.map(|command| format!("To reproduce the worst:\n{}", code(command, 0))));
    if !report.findings.is_empty() {
        let rows = report.findings.iter().map(|finding| {
            row([finding.verdict.label(), &finding.case, &finding.detail]
                .into_iter()
                .map(escape))
        });
        parts.push(
            std::iter::once("| verdict | case | detail |\n| --- | --- | --- |\n".to_owned())
                .chain(rows)
                .collect(),
        );
    }
    parts.join("\n")
}
