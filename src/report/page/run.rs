//! `report.html` for a run.

use std::path::Path;

use maud::{Markup, html};

use super::glossary::{OF_RUNS, glossary};
use super::prose::prose;
use super::replay::{MOST_BLOCKS, replay};
use super::table::sortable;
use super::{figures, findings};
use crate::error::Result;
use crate::judge::Verdict;
use crate::replay::Replay;
use crate::report::charts::Chart;
use crate::report::data::{Data, Goal};
use crate::report::examples::{Example, examples};
use crate::report::group::{Group, TIME};
use crate::report::{Cell, Facet, Overview, Table, recommendation};
use crate::store::Manifest;
use crate::util::shell::quoted;
use crate::util::words::{count, counted, duration, percent};

const MOST_ROWS: usize = 1000;

pub(crate) fn write(overview: &Overview, charts: &[Chart], path: &Path) -> Result<()> {
    let (data, manifest) = (overview.data, overview.manifest);
    let settings: Vec<Group> = Group::by_setting(data)
        .into_iter()
        .filter(|group| group.samples[0].goal() == Goal::Reachable)
        .collect();
    let names = data.algorithms.iter().chain(data.mazes.iter().map(|maze| &maze.name)).map(String::as_str);
    let names: Vec<&str> = names.chain(data.sets()).collect();
    let (mazes, charts) = charts.split_at(charts.iter().take_while(|chart| chart.name == "mazes").count());
    let body = html! {
        (figures(mazes)?)
        @if let Some((caption, table)) = overview.budget_table() {
            h2 { "Advice" }
            @for line in recommendation(overview) { p { (prose(&line, &names)) } }
            p.muted { (caption) "." }
            (sortable(&table, 1))
        }
        (findings(&crate::report::findings::of(overview), &names))
        @if !charts.is_empty() { h2 { "Charts" } (figures(charts)?) }
        @if !settings.is_empty() {
            h2 { "Table" }
            p.muted { (overview.table_caption()) ". A dash means that too many runs have no value. Choose a heading to sort by it." }
            (sortable(&overview.table(), 1))
            @for breakdown in &overview.breakdowns {
                details open[breakdown.facet == Facet::Set] {
                    summary { "By " (breakdown.facet) }
                    (sortable(&breakdown.table(), 2))
                }
            }
            details #settings {
                summary { @if data.is_generated() { "By generator, size and density" } @else { "By map" } }
                (sortable(&setting_table(data, &settings[..settings.len().min(MOST_ROWS)]), 4))
                @if settings.len() > MOST_ROWS { p.muted { "The first " (count(MOST_ROWS)) " of " (counted(settings.len(), "row")) "; summary.csv has them all." } }
            }
            h2 { "Replay" }
            p.muted { "All algorithms search at one pace, and then each walks its path." }
            @for example in examples(data, manifest) { (example_section(&example)) }
        }
        (glossary(OF_RUNS))
        h2 { "Plan" }
        @if let Some(manifest) = manifest { (plan(manifest)) } @else { p { "There is no run.json beside runs.csv, so the plan is not known." } }
    };
    super::write(path, "mazebench report", &data.caption(), body)
}

fn setting_table(data: &Data, groups: &[Group]) -> Table {
    let row = |group: &Group| {
        let maze = data.maze(group.samples[0]);
        vec![
            Cell::text(maze.generated.map_or(maze.name.clone(), |maze| maze.generator.to_string())),
            Cell { text: maze.size.to_string(), value: Some(maze.size.cells() as f64) },
            Cell::number(Some(maze.generated.map_or(maze.wall_share, |maze| maze.density)), percent),
            Cell::text(group.name()),
            Cell::number(Some(group.len() as f64), |runs| count(runs as u64)),
            Cell::number(Some(group.share_of(Verdict::Optimal).value), percent),
            group.median_expansions(),
            Cell::number(group.quartiles(TIME)[1], duration),
        ]
    };
    let [first, third] = if data.is_generated() { ["generator", "density"] } else { ["map", "walls"] };
    Table::new(
        [first, "size", third, "algorithm", "queries", "optimal", "median\nexpansions", "median\ntime"],
        groups.iter().map(row).collect(),
    )
}

fn example_section(example: &Example) -> Markup {
    html! {
        h3 { (example.title) }
        p { (example.description) }
        @match &example.recording {
            Ok(recording) => (replay(&Replay::new(recording, MOST_BLOCKS))),
            Err(error) => p.muted { "It cannot be replayed: " (error) "." },
        }
    }
}

fn plan(manifest: &Manifest) -> Markup {
    let plan = &manifest.plan;
    html! {
        dl {
            dt { "Rules" } dd { (plan.rules) ": " (plan.rules.moves.meaning()) }
            dt { "Algorithms" } dd { (plan.contestants().join(", ")) }
            dt { "Timing" } dd { "the fastest of " (counted(plan.repeat, "run")) " of each search" }
            dt { "Machine" } dd { (manifest.machine) }
            dt { "Version" } dd { "mazebench " (manifest.tool_version) }
        }
        p { "This command gives the same rows, but for their times:" }
        pre { (plan.command()) @if let Some(name) = &manifest.baseline { " --baseline=" (quoted(name)) } }
    }
}
