//! The shape of each algorithm's paths: how much longer than the optimum they are, and how much they wind.

use super::group::{COST_RATIO, TURN_DEGREES, TURNS};
use super::overview::Overview;
use super::standing::Standing;
use super::table::{CaptionedTable, Cell, Table};
use crate::util::words::{exactly, trimmed};

/// `None` for a run that is too old to have counted turns.
pub(crate) fn shape_table(overview: &Overview) -> Option<CaptionedTable> {
    if overview.data.samples.iter().all(|sample| sample.turns.is_none()) || overview.standings.is_empty() {
        return None;
    }
    let header = ["algorithm", "mean\nexcess", "worst\nexcess", "median\nturns", "median\nturning"];
    let rows = overview.standings.iter().map(|standing| row(overview, standing)).collect();
    let caption = "The shape of the paths. The excess is how much more a path costs than the optimum, and its mean is geometric. Turning is the sum of the angles of a path's turns. A dash means that the algorithm did not give a legal path to every reachable goal";
    Some(CaptionedTable { caption: caption.into(), table: Table::new(header, rows) })
}

/// The paths that an algorithm got right may be the easy ones, so it has figures only if all are legal.
fn row(overview: &Overview, Standing { group, log_cost_ratio, .. }: &Standing) -> Vec<Cell> {
    let is_complete =
        overview.has_all_queries(group) && group.count(|sample| sample.cost_ratio.is_none()) == 0;
    let cell =
        |value: Option<f64>, words: fn(f64) -> String| Cell::number(value.filter(|_| is_complete), words);
    let worst = group.samples.iter().filter_map(|sample| COST_RATIO(sample)).reduce(f64::max);
    vec![
        Cell::text(overview.label(group)),
        cell(log_cost_ratio.map(|ratio| 10f64.powf(ratio.value) - 1.0), share),
        cell(worst.map(|ratio| ratio - 1.0), share),
        cell(group.median(TURNS), exactly),
        cell(group.median(TURN_DEGREES), |degrees| format!("{}°", exactly(degrees.round()))),
    ]
}

/// With two decimals, since the any-angle algorithms differ by less than one per cent.
fn share(excess: f64) -> String {
    match 100.0 * excess {
        percent if percent <= 0.0 => "0%".into(),
        percent if percent < 0.005 => "<0.01%".into(),
        percent => format!("{}%", trimmed(percent, if percent < 10.0 { 2 } else { 1 })),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_excess_keeps_its_digits() {
        let shown = [0.0, 1e-7, 0.0012, 0.038, 0.3, 1.0].map(super::share);
        assert_eq!(shown, ["0%", "<0.01%", "0.12%", "3.8%", "30%", "100%"]);
    }
}
