//! A quantity map by map.

use super::{Chart, ChartContext, Quantity};
use crate::render::{Axis, Mark, Panel, Plot, Scale, Series};
use crate::util::words::count;

/// More would not fit on a page.
const MOST_MAPS: usize = 30;

pub(super) fn by_map(context: &ChartContext, name: &'static str, quantity: Quantity) -> Option<Chart> {
    let mazes = &context.overview.data.mazes;
    let rows = mazes.len().min(MOST_MAPS);
    let shown: Vec<usize> = (0..rows).map(|row| row * mazes.len() / rows).collect();
    let series = context.groups(quantity).map(|group| {
        let marks = group.mazes().filter_map(|samples| {
            let y = -(shown.binary_search(&(samples[0].maze as usize)).ok()? as f64);
            let mark = |[low, median, high]: [f64; 3]| Mark {
                at: (median, y),
                whisker: Some([(low, y), (high, y)]),
                ringed: false,
            };
            Some(context.spread(quantity, samples.to_vec()).map(mark))
        });
        Series { marks: marks.collect(), ..context.points(group, quantity) }
    });
    let scope = match rows < mazes.len() {
        true => format!(" on {rows} evenly spaced maps of the {} in summary.csv", count(mazes.len())),
        false => String::new(),
    };
    let ticks = shown.iter().enumerate().map(|(row, &maze)| (-(row as f64), mazes[maze].name.clone()));
    let title = format!("{} by map", quantity.title());
    let plot = Plot {
        heading: context.heading(&title, &context.note(quantity, &scope)),
        x: quantity.axis(),
        y: Axis::new("", Scale::Rows(ticks.collect())),
        panels: vec![Panel { title: String::new(), series: series.collect() }],
        panel_height: 42.0 * rows as f64 + 20.0,
        dodge: (0.0, 6.0),
        names_marks: false,
    };
    plot.has_marks().then(|| Chart::new(name, plot))
}
