//! Each algorithm against the baseline, query by query.

use std::collections::HashSet;

use super::{Chart, ChartContext, Quantity};
use crate::render::{Axis, Line, Mark, Panel, Plot, Series};
use crate::report::group::{Group, LOG_EXPANSIONS, LOG_TIME, Measure};
use crate::util::colour::{Colour, Marker, Style};
use crate::util::words::listed;

/// Across a panel, about this many dots fit side by side. Of those that fall on one spot, one is drawn.
const SPOTS: f64 = 70.0;

pub(super) fn chart(context: &ChartContext, name: &'static str, quantity: Quantity) -> Option<Chart> {
    let data = context.overview.data;
    let baseline = context.groups(quantity).find(|group| Some(group.name()) == data.baseline_name())?;
    let measure = |group: &Group| -> Measure {
        match quantity {
            Quantity::Time => LOG_TIME,
            _ if quantity.counts_cells(group) => {
                |sample| Some(f64::from(sample.cells_expanded?.max(1)).log10())
            }
            _ => LOG_EXPANSIONS,
        }
    };
    let (mut shown, mut left_out) = (Vec::new(), Vec::new());
    for group in context.groups(quantity).filter(|group| group.name() != baseline.name()) {
        let (across, up) = (measure(baseline), measure(group));
        let points = group.samples.iter().map(|sample| across(data.baseline(sample)?).zip(up(sample)));
        // Only its easy queries would flatter it.
        match points.collect::<Option<Vec<_>>>() {
            Some(points) => shown.push((group, points)),
            None => left_out.push(group.name()),
        }
    }
    let values = || shown.iter().flat_map(|(_, points)| points).flat_map(|&(x, y)| [x, y]);
    let (low, high) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let mark = |at| Some(Mark { at, ..Mark::default() });
    let panel = |(group, points): &(&Group, Vec<(f64, f64)>)| {
        let mut taken = HashSet::new();
        let is_new = |&(x, y): &(f64, f64)| {
            taken.insert([x, y].map(|value| ((value - low) / (high - low) * SPOTS) as u32))
        };
        let named = context.points(group, quantity);
        let style = Style { marker: Marker::Circle, ..named.style };
        let dots = points.iter().copied().filter(is_new).map(mark).collect();
        let dots = Series { name: String::new(), style, line: None, marker_radius: Some(1.3), marks: dots };
        let equal = Series {
            name: String::new(),
            style: Style { colour: Colour::MUTED, ..style },
            line: Some(Line::Dashed),
            marker_radius: None,
            marks: vec![mark((low, low)), mark((high, high))],
        };
        Panel { title: named.name, series: vec![dots, equal] }
    };
    let against = context.points(baseline, quantity).name;
    let mut note = format!(
        "A dot for each reachable goal; dots on one spot are drawn once, so the chart shows range and not frequency. Below the dashed line, an algorithm needed less than {against}."
    );
    if !left_out.is_empty() {
        note += &format!(" Left out for lack of a value on some query: {}.", listed(left_out));
    }
    let y = quantity.axis();
    let plot = Plot {
        heading: context.heading(&format!("{} against {against}, query by query", quantity.title()), &note),
        x: Axis { label: format!("{against}: {}", y.label), ..y.clone() },
        y,
        panel_height: if shown.len() > 2 { 240.0 } else { 360.0 },
        panels: shown.iter().map(panel).collect(),
        dodge: (0.0, 0.0),
        names_marks: false,
    };
    Some(Chart::new(name, plot))
}
