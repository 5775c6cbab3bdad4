//! `index.html`: one file that works offline.

use std::collections::BTreeSet;

use askama::Template;
use grid_bench::Agreement;
use grid_bench::results::{MapResult, Results};

use crate::plots::Plot;
use crate::style::style;
use crate::summary::{self, Table};
use crate::{Error, drawing, failed};

#[derive(Template)]
#[template(path = "index.html")]
struct Page<'a> {
    /// The class that colours the verdict.
    tone: &'static str,
    verdict: Vec<String>,
    problems: Vec<(String, Option<String>)>,
    passed_over: &'a [String],
    key: String,
    method: String,
    ranking: Table,
    details: Table,
    plots: &'a [Plot],
    maps: Vec<Card<'a>>,
    families: BTreeSet<&'a str>,
    /// Each solver's name and colour.
    solvers: Vec<(&'a str, String)>,
}

struct Card<'a> {
    map: &'a MapResult,
    thumbnail: String,
    rules: String,
    fastest: &'a str,
}

/// Rules that are stored as `--moves 4 --costs octile`, as `4 moves, costs octile`.
fn in_words(options: &str) -> String {
    let words = options
        .split("--")
        .skip(1)
        .map(|option| match option.trim().split_once(' ') {
            Some(("moves", count)) => format!("{count} moves"),
            _ => option.trim().to_owned(),
        });
    words.collect::<Vec<_>>().join(", ")
}

pub(crate) fn render(results: &Results, plots: &[Plot]) -> Result<String, Error> {
    let (mut maps, standings) = (Vec::new(), results.standings());
    for map in &results.maps {
        let thumbnail = drawing::thumbnail(&map.thumbnail, None)
            .map_err(|cause| failed(format!("{}: {cause}", map.name)))?;
        maps.push(Card {
            map,
            thumbnail,
            rules: in_words(&map.rules),
            fastest: standings.fastest(map).unwrap_or("none"),
        });
    }
    let page = Page {
        tone: match Agreement::of(&results.maps) {
            Agreement::Agreed => "good",
            Agreement::OnlyInexact => "unproven",
            Agreement::Faulty | Agreement::NothingRan => "bad",
        },
        verdict: crate::verdict(results),
        problems: results.maps.iter().flat_map(summary::problems).collect(),
        passed_over: &results.passed_over,
        key: summary::key(results),
        method: summary::method(results),
        ranking: summary::ranking_table(results),
        details: summary::detail_table(results),
        plots,
        maps,
        families: results.maps.iter().map(|map| &*map.family).collect(),
        solvers: results
            .options
            .solvers
            .iter()
            .map(|name| (&**name, drawing::hex(style(results, name).colour)))
            .collect(),
    };
    page.render().map_err(failed)
}
