//! A quantity against maze size, wall density or path length.

use super::{Chart, ChartContext, Quantity};
use crate::grid::Size;
use crate::render::{Axis, Mark, Panel, Plot, Scale, Series};
use crate::report::data::{Sample, grouped};
use crate::util::words::count;

/// Three rows of three fill a page.
const MOST_PANELS: usize = 9;

/// How samples are placed along the horizontal axis.
struct Abscissa<'a> {
    subject: &'a str,
    axis: Axis,
    scope: String,
    /// The samples of one bin share a mark. Those without a bin are left out.
    bin: &'a dyn Fn(&Sample) -> Option<i64>,
    /// A mark stands at the mean of these.
    position: &'a dyn Fn(&Sample) -> f64,
}

pub(super) fn by_size(context: &ChartContext, name: &'static str, quantity: Quantity) -> Option<Chart> {
    let (data, sizes) = (context.overview.data, context.sizes());
    let position = |size: Size| (size.cells() as f64).log10();
    // Shapes of one area share a place on the axis, so they share a mark.
    let ticks = sizes.chunk_by(|a, b| a.cells() == b.cells()).map(|same| {
        (
            position(same[0]),
            same.iter().map(|size| format!("{}×{}", size.width, size.height)).collect::<Vec<_>>().join(", "),
        )
    });
    let abscissa = Abscissa {
        subject: "maze size",
        axis: Axis::new("maze size in cells (log scale)", Scale::Ticks(ticks.collect())),
        scope: " at all densities".into(),
        bin: &|sample| Some(data.maze(sample).size.cells() as i64),
        position: &|sample| position(data.maze(sample).size),
    };
    chart(context, name, quantity, abscissa)
}

pub(super) fn by_density(context: &ChartContext, name: &'static str, quantity: Quantity) -> Option<Chart> {
    let (data, largest) = (context.overview.data, *context.sizes().last()?);
    let abscissa = Abscissa {
        subject: "wall density",
        axis: Axis::new("share of cells that are walls, as measured", Scale::Percent),
        scope: format!(" on {}×{} mazes", largest.width, largest.height),
        bin: &|sample| {
            data.maze(sample)
                .generated
                .filter(|maze| maze.size == largest)
                .map(|maze| maze.density.to_bits() as i64)
        },
        position: &|sample| data.maze(sample).wall_share,
    };
    chart(context, name, quantity, abscissa)
}

pub(super) fn by_length(context: &ChartContext, name: &'static str, quantity: Quantity) -> Option<Chart> {
    let length = |sample: &Sample| sample.optimal_cost.filter(|&cost| cost > 0.0);
    let still = context
        .overview
        .data
        .queries()
        .filter(|query| query.iter().any(|sample| sample.optimal_cost == Some(0.0)))
        .count();
    let left_out =
        if still > 0 { format!(", less the {} where start is goal", count(still)) } else { String::new() };
    let pooled = match context.overview.data.mazes.len() > MOST_PANELS {
        true => " of all maps together (long paths come from fewer maps)",
        false => "",
    };
    let abscissa = Abscissa {
        subject: "path length",
        axis: Axis::new("optimal cost in straight steps (log scale)", Scale::LogCount),
        scope: format!("{pooled}{left_out}, a mark for each doubling of the cost"),
        bin: &|sample| length(sample).map(|cost| cost.log2().floor() as i64),
        position: &|sample| length(sample).map_or(0.0, f64::log10),
    };
    chart(context, name, quantity, abscissa)
}

/// A panel for each generator, or for each of a few maps: a curve over unlike mazes shows their mix, not a trend.
fn chart(
    context: &ChartContext,
    name: &'static str,
    quantity: Quantity,
    abscissa: Abscissa,
) -> Option<Chart> {
    let data = context.overview.data;
    let is_generated = data.is_generated();
    let panel_of = |maze: usize| match data.mazes[maze].generated {
        Some(maze) if is_generated => maze.generator.name(),
        _ if data.mazes.len() <= MOST_PANELS => data.mazes[maze].name.as_str(),
        _ => "",
    };
    let panel = |(title, _): (&str, _)| {
        let series = context.groups(quantity).map(|group| {
            let samples =
                group.samples.iter().copied().filter(|sample| panel_of(sample.maze as usize) == title);
            let mut bins = grouped(samples, |sample| (abscissa.bin)(sample));
            bins.retain(|bin| bin.0.is_some());
            bins.sort_by_key(|bin| bin.0);
            let mark = |(_, samples): (_, Vec<&Sample>)| {
                let x = samples.iter().map(|sample| (abscissa.position)(sample)).sum::<f64>()
                    / samples.len() as f64;
                let [low, median, high] = context.spread(quantity, samples)?;
                Some(Mark { at: (x, median), whisker: Some([(x, low), (x, high)]), ringed: false })
            };
            Series { marks: bins.into_iter().map(mark).collect(), ..context.series(group, quantity) }
        });
        Panel { title: title.into(), series: series.collect() }
    };
    let panels: Vec<Panel> =
        grouped(0..data.mazes.len(), |maze| panel_of(*maze)).into_iter().map(panel).collect();
    let title = format!("{} against {}", quantity.title(), abscissa.subject);
    let plot = Plot {
        heading: context.heading(&title, &context.note(quantity, &abscissa.scope)),
        x: abscissa.axis,
        y: quantity.axis(),
        panel_height: if panels.len() > 3 { 200.0 } else { 330.0 },
        panels,
        dodge: (4.0, 0.0),
        names_marks: false,
    };
    plot.has_marks().then(|| Chart::new(name, plot))
}
