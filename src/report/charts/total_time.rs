//! Preparation and searching together, against the number of queries on a map.

use super::{Chart, ChartContext, Quantity};
use crate::render::{Axis, Line, Mark, Panel, Plot, Scale, Series};
use crate::report::price::Price;
use crate::util::words::listed;

const POINTS_IN_A_DECADE: u32 = 12;

pub(super) fn chart(context: &ChartContext) -> Option<Chart> {
    let prices = context.overview.prices();
    // It goes on until searching outweighs every preparation.
    let longest = prices.iter().map(|price| price.preparation / price.budget.times.mean).reduce(f64::max)?;
    let decades = (longest.log10().ceil() as u32 + 1).clamp(3, 7);
    let curve = |price: &Price| {
        let mark = |point: u32| {
            let queries = f64::from(point) / f64::from(POINTS_IN_A_DECADE);
            Some(Mark { at: (queries, price.total(10f64.powf(queries)).log10()), ..Mark::default() })
        };
        let named =
            Series { name: price.name().into(), ..context.series(&price.budget.group, Quantity::Time) };
        let line = Series {
            name: String::new(),
            style: named.style,
            line: Some(Line::Solid),
            marker_radius: None,
            marks: (0..=decades * POINTS_IN_A_DECADE).map(mark).collect(),
        };
        // Only the ends have markers, which the legend shows with the line.
        [line, Series { marks: vec![mark(0), None, mark(decades * POINTS_IN_A_DECADE)], ..named }]
    };
    let mut note = "One preparation plus so many queries, worked out from the arithmetic means of both. Where two lines cross, the dearer index has been repaid. The lowest line is the fastest, whatever its paths are like.".to_owned();
    let is_missing = |name: &&String| prices.iter().all(|price| price.name() != *name);
    let left_out = listed(context.overview.data.algorithms.iter().filter(is_missing));
    if !left_out.is_empty() {
        note += &format!(" Left out for lack of a time for some query or preparation: {left_out}.");
    }
    let plot = Plot {
        heading: context.heading("Total time on a map, preparation included", &note),
        x: Axis::new("queries before the map changes (log scale)", Scale::LogCount),
        y: Axis::new("total time (log scale)", Scale::LogNanos),
        panels: vec![Panel { title: String::new(), series: prices.iter().flat_map(curve).collect() }],
        panel_height: 360.0,
        dodge: (0.0, 0.0),
        names_marks: false,
    };
    Some(Chart::new("total-time", plot))
}
