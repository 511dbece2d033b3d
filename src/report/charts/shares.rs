//! How often each algorithm was right, and by how much it was wrong.

use super::{Chart, ChartContext};
use crate::judge::Verdict;
use crate::render::{Bar, BarRow, BarTable};
use crate::report::data::Sample;
use crate::report::group::Group;
use crate::util::stats::Estimate;
use crate::util::words::{counted, percent};

/// The upper ends of the bins between an optimal path and the last bin.
const RATIOS: [f64; 4] = [1.02, 1.1, 1.25, 2.0];

pub(crate) fn share_bar(share: Option<Estimate>) -> Bar {
    Bar { length: share, label: share.map_or("–".into(), |share| percent(share.value)) }
}

pub(super) fn verdicts(context: &ChartContext) -> Option<Chart> {
    let overview = context.overview;
    let verdicts = overview.verdicts();
    let mut columns: Vec<String> = verdicts.iter().map(Verdict::to_string).collect();
    let mut note = format!("Shares of the {}", counted(overview.reachable_queries, "reachable goal"));
    if let Some(queries) = overview.cut_off.iter().map(Group::len).max() {
        columns.push("goal cut off: rightly no path".into());
        note += &format!("; in the last column, of the {}", counted(queries, "cut-off goal"));
    }
    let bars = |group: &Group| {
        let cut_off = overview.cut_off.iter().find(|other| other.name() == group.name());
        let last =
            (!overview.cut_off.is_empty()).then(|| cut_off.map(|group| group.share_of(Verdict::Unreachable)));
        verdicts.iter().map(|&verdict| Some(group.share_of(verdict))).chain(last).map(share_bar).collect()
    };
    chart(context, "verdicts", "Verdicts by algorithm", &note, columns, bars)
}

pub(super) fn cost_ratio(context: &ChartContext) -> Option<Chart> {
    let bin = |sample: &Sample| match sample.cost_ratio {
        _ if sample.verdict == Verdict::Optimal => 0,
        // Costs are stored to nine decimals, so a ratio on a bin's edge may come back a hair above it.
        Some(ratio) => 1 + RATIOS.partition_point(|&edge| edge + 1e-8 < ratio),
        None => RATIOS.len() + 2,
    };
    let mut columns = vec!["exactly 1".into()];
    columns.extend([1.0].iter().chain(&RATIOS).zip(RATIOS).map(|(low, high)| format!("{low} to {high}")));
    columns.extend([format!("over {}", RATIOS[RATIOS.len() - 1]), "no legal path".into()]);
    let bins = 0..columns.len();
    let bars = |group: &Group| {
        bins.clone().map(|place| share_bar(Some(group.share(|sample| bin(sample) == place)))).collect()
    };
    let note = format!("Shares of the {}", counted(context.overview.reachable_queries, "reachable goal"));
    chart(context, "cost-ratio", "Path cost as a multiple of the optimum", &note, columns, bars)
}

fn chart(
    context: &ChartContext,
    name: &'static str,
    title: &str,
    note: &str,
    columns: Vec<String>,
    bars: impl Fn(&Group) -> Vec<Bar>,
) -> Option<Chart> {
    let groups = context.overview.standings.iter().map(|standing| &standing.group);
    let rows: Vec<_> = groups
        .map(|group| BarRow {
            label: context.overview.label(group),
            colour: context.style(group).colour,
            bars: bars(group),
        })
        .collect();
    let heading =
        context.heading(title, &format!("{note}. Whiskers are 95% intervals, where wide enough to draw."));
    (!rows.is_empty()).then(|| Chart::new(name, BarTable { heading, columns, rows }))
}
