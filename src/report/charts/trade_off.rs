//! Time against path cost.

use super::{Chart, ChartContext, Quantity};
use crate::render::{Axis, Mark, Panel, Plot, Scale, Series, Xy};
use crate::report::group::LOG_TIME;
use crate::util::words::listed;

pub(super) fn chart(context: &ChartContext) -> Option<Chart> {
    let (mut shown, mut left_out) = (Vec::new(), Vec::new());
    for standing in &context.overview.standings {
        match standing
            .group
            .mean(LOG_TIME)
            .zip(standing.cost_ratio)
            .filter(|_| context.overview.is_whole(&standing.group))
        {
            Some((time, cost)) => shown.push((&standing.group, time.value, cost.power_of_ten())),
            None => left_out.push(standing.group.name()),
        }
    }
    let places: Vec<Xy> = shown.iter().map(|(_, time, cost)| (*time, cost.value)).collect();
    let series = shown.iter().zip(&places).map(|((group, time, cost), &at)| {
        let whisker = cost.interval.map(|(low, high)| [(*time, low), (*time, high)]);
        let is_dominated = places.iter().any(|other| other.0 <= at.0 && other.1 <= at.1 && *other != at);
        Series {
            marks: vec![Some(Mark { at, whisker, ringed: !is_dominated })],
            ..context.points(group, Quantity::Time)
        }
    });
    let mut note = "Geometric means over the reachable goals; whiskers are 95% intervals of the cost. A ring marks an algorithm that no other matches in both time and cost.".to_owned();
    if !left_out.is_empty() {
        note += &format!(" Left out for lack of a legal path or a time on some query: {}.", listed(left_out));
    }
    let title = "The trade-off between time and path cost";
    let plot = Plot {
        heading: context.heading(title, &note),
        x: Quantity::Time.axis(),
        y: Axis::new("path cost as a multiple of the optimum", Scale::Ratio),
        panels: vec![Panel { title: String::new(), series: series.collect() }],
        panel_height: 340.0,
        dodge: (0.0, 0.0),
        names_marks: true,
    };
    plot.has_marks().then(|| Chart::new("trade-off", plot))
}
