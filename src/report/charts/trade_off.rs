//! Time against path cost.

use super::{Chart, ChartContext, Quantity};
use crate::render::{Axis, Mark, Panel, Plot, Scale, Series};
use crate::report::budget::{Budget, TIME_NOISE};
use crate::util::stats::Estimate;
use crate::util::words::listed;

/// An algorithm's time, and its cost as a multiple of the optimum.
type Offer<'a> = (&'a Budget<'a>, Estimate);

/// By the recommendation's rule for time, so that the two agree.
fn beats((own, own_cost): &Offer, (other, other_cost): &Offer) -> bool {
    let saving = other_cost.value - own_cost.value;
    saving > 1e-9 && own.times.total <= other.times.total
        || saving > -1e-9 && own.is_clearly_faster_than(other)
}

pub(super) fn chart(context: &ChartContext) -> Option<Chart> {
    let (mut shown, mut left_out) = (Vec::new(), Vec::new());
    for standing in &context.overview.standings {
        match context.overview.budget(&standing.group).zip(standing.cost_ratio) {
            Some((budget, cost)) => shown.push((&standing.group, (budget, cost.power_of_ten()))),
            None => left_out.push(standing.group.name()),
        }
    }
    let series = shown.iter().map(|(group, offer @ (budget, cost))| {
        let time = budget.times.mean.log10();
        let whisker = cost.interval.map(|(low, high)| [(time, low), (time, high)]);
        let ringed = !shown.iter().any(|(_, other)| beats(other, offer));
        Series {
            marks: vec![Some(Mark { at: (time, cost.value), whisker, ringed })],
            ..context.points(group, Quantity::Time)
        }
    });
    let mut note = format!(
        "Time is the arithmetic mean over all queries, and cost the geometric mean over reachable goals, with its 95% interval. A ring marks an algorithm that no other beats: none has shorter paths in no more time, or paths as short at surely over {TIME_NOISE}× the speed."
    );
    if !left_out.is_empty() {
        note += &format!(" Left out for lack of a legal path or a time on some query: {}.", listed(left_out));
    }
    let title = "The trade-off between time and path cost";
    let plot = Plot {
        heading: context.heading(title, &note),
        x: Axis::new("mean time per query (log scale)", Scale::LogNanos),
        y: Axis::new("path cost as a multiple of the optimum", Scale::Ratio),
        panels: vec![Panel { title: String::new(), series: series.collect() }],
        panel_height: 340.0,
        dodge: (0.0, 0.0),
        names_marks: true,
    };
    plot.has_marks().then(|| Chart::new("trade-off", plot))
}
