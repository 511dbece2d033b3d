//! How hard the mazes themselves are. Queries shrink when a dense maze falls apart, which other charts cannot show.

use super::quantity::spread;
use super::{Chart, ChartContext};
use crate::render::{Axis, Line, Mark, Panel, Plot, Scale, Series};
use crate::replay::palette;
use crate::report::data::{Sample, grouped};
use crate::util::stats::quartiles;

pub(super) fn detour(context: &ChartContext) -> Option<Chart> {
    let units = context.overview.data.rules().units();
    let direct = |sample: &Sample| units.in_steps(units.distance(sample.query.start, sample.query.goal));
    let axis = Axis::new("cost over that on open floor (log scale)", Scale::LogRatio);
    chart(context, "detour-by-density", "detour", axis, &|sample, cost| cost / direct(sample))
}

pub(super) fn length(context: &ChartContext) -> Option<Chart> {
    let axis = Axis::new("optimal cost in straight steps (log scale)", Scale::LogCount);
    chart(context, "length-by-density", "path length", axis, &|_, cost| cost)
}

fn chart(
    context: &ChartContext,
    name: &'static str,
    subject: &str,
    y: Axis,
    value: &dyn Fn(&Sample, f64) -> f64,
) -> Option<Chart> {
    let (data, size) = (context.overview.data, *context.sizes().last()?);
    let query = |samples: &[Sample]| {
        let (sample, cost) = samples.iter().find_map(|sample| Some((sample, sample.optimal_cost?)))?;
        let maze = data.maze(sample).generated.filter(|maze| maze.size == size && cost > 0.0)?;
        Some((maze, data.maze(sample).wall_share, value(sample, cost)))
    };
    let layouts = grouped(data.queries().filter_map(query), |query| query.0.generator);
    let styles = palette::styles(&layouts.iter().map(|layout| layout.0.to_string()).collect::<Vec<_>>());
    let series = layouts.into_iter().zip(styles).map(|((generator, queries), style)| {
        let mut densities = grouped(queries, |query| query.0.density.to_bits());
        densities.sort_by_key(|density| density.0);
        let marks = densities.into_iter().map(|(_, queries)| {
            let x = queries.iter().map(|query| query.1).sum::<f64>() / queries.len() as f64;
            let [low, median, high] =
                spread(quartiles(queries.iter().map(|query| Some(query.2))))?.map(f64::log10);
            Some(Mark { at: (x, median), whisker: Some([(x, low), (x, high)]), ringed: false })
        });
        Series {
            name: generator.to_string(),
            style,
            line: Some(Line::Solid),
            marker_radius: Some(3.75),
            marks: marks.collect(),
        }
    });
    let note = format!(
        "Medians over the reachable goals on {}×{} mazes; whiskers span the quartiles. No algorithm has a part in this.",
        size.width, size.height
    );
    let plot = Plot {
        heading: context.heading(&format!("How hard the mazes are: {subject} against wall density"), &note),
        x: Axis::new("share of cells that are walls, as measured", Scale::Percent),
        panels: vec![Panel { title: String::new(), series: series.collect() }],
        y,
        panel_height: 300.0,
        dodge: (4.0, 0.0),
        names_marks: false,
    };
    plot.has_marks().then(|| Chart::new(name, plot))
}
