//! How many queries each algorithm solves within a limit on the time for each.

use super::{Chart, ChartContext, Quantity};
use crate::judge::Verdict;
use crate::render::{Axis, Line, Mark, Panel, Plot, Scale, Series};
use crate::report::group::{Group, LOG_TIME};
use crate::util::words::counted;

/// A curve gets a point wherever it has risen by this many decades, or gone this share of the way across.
const STEP: f64 = 0.005;

pub(super) fn chart(context: &ChartContext) -> Option<Chart> {
    let queries = context.overview.reachable_queries;
    let curve = |group: &Group| {
        let solved = group.samples.iter().filter(|sample| sample.verdict == Verdict::Optimal);
        let mut times: Vec<f64> = solved.filter_map(|sample| LOG_TIME(sample)).collect();
        times.sort_unstable_by(f64::total_cmp);
        let mut points: Vec<(f64, f64)> = (1..).map(f64::from).zip(times).collect();
        let last = points.last().copied();
        points.dedup_by(|next, kept| next.1 - kept.1 < STEP && next.0 - kept.0 < STEP * queries as f64);
        let named = context.series(group, Quantity::Time);
        let mark = |at| Some(Mark { at, ..Mark::default() });
        // Only the end has a marker, which the legend shows with the line.
        let marks = points.into_iter().chain(last).map(mark).collect();
        let line = Series {
            name: String::new(),
            style: named.style,
            line: Some(Line::Solid),
            marker_radius: None,
            marks,
        };
        [line, Series { marks: vec![last.and_then(mark)], ..named }]
    };
    let note = format!(
        "Each algorithm's times in rising order, on those of the {} where it was timed and its path was optimal. Further right and lower is better.",
        counted(queries, "reachable goal")
    );
    let plot = Plot {
        heading: context.heading("Cactus plot: queries solved within a time limit", &note),
        x: Axis::new("queries solved optimally", Scale::Count),
        y: Axis::new("time limit for each query (log scale)", Scale::LogNanos),
        panels: vec![Panel {
            title: String::new(),
            series: context.groups(Quantity::Time).flat_map(curve).collect(),
        }],
        panel_height: 360.0,
        dodge: (0.0, 0.0),
        names_marks: false,
    };
    plot.has_marks().then(|| Chart::new("cactus", plot))
}
