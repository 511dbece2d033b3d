//! `summary.csv`.

use std::path::Path;

use rayon::prelude::*;

use super::data::Data;
use super::group::{
    CELLS, COST_RATIO, EXPANSIONS, Group, LOG_COST_RATIO, LOG_EXPANSIONS, LOG_TIME, PEAK_OPEN, TIME,
};
use crate::algorithm::Algorithm;
use crate::error::Result;
use crate::judge::Verdict;
use crate::store::{decimal, optional, spreadsheet_text, write_csv};
use crate::util::stats::{Estimate, Quartiles};

pub(super) fn write(data: &Data, path: &Path) -> Result<()> {
    write_cells(path, Group::by_setting(data).par_iter().map(row).collect())
}

/// There must be a row.
pub(super) fn write_cells(path: &Path, rows: Vec<Cells>) -> Result<()> {
    let header: Vec<&String> = rows[0].0.iter().map(|cell| &cell.0).collect();
    write_csv(
        path,
        [header].into_iter().chain(rows.iter().map(|row| row.0.iter().map(|cell| &cell.1).collect())),
    )
}

/// Each cell with its column's name, so that the two cannot drift apart.
#[derive(Default)]
pub(super) struct Cells(pub Vec<(String, String)>);

impl Cells {
    pub fn add(&mut self, column: &str, value: impl ToString) {
        self.0.push((column.into(), value.to_string()));
    }

    pub fn add_estimate(&mut self, column: &str, estimate: Option<Estimate>) {
        let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
        self.add(column, decimal(estimate.map(|estimate| estimate.value)));
        self.add(&format!("{column}_low"), decimal(low));
        self.add(&format!("{column}_high"), decimal(high));
    }

    fn add_quartiles(&mut self, column: &str, quartiles: Quartiles) {
        for (name, value) in ["q1", "median", "q3"].into_iter().zip(quartiles) {
            self.add(&format!("{column}_{name}"), decimal(value));
        }
    }

    fn add_ratios(&mut self, to: &str, [cost, expansions, time]: [Option<Estimate>; 3]) {
        self.add_estimate(&format!("cost_vs_{to}"), cost.map(Estimate::power_of_ten));
        self.add_ratio(&format!("expansions_vs_{to}"), expansions);
        self.add_estimate(&format!("time_vs_{to}"), time.map(Estimate::power_of_ten));
    }

    /// The ratio, which may be too large for a float, and its logarithm.
    pub fn add_ratio(&mut self, column: &str, log10: Option<Estimate>) {
        self.add_estimate(column, log10.map(Estimate::power_of_ten));
        self.add_estimate(&format!("log10_{column}"), log10);
    }
}

fn row(group: &Group) -> Cells {
    let (first, mut cells) = (group.samples[0], Cells::default());
    let (maze, mazes) = (group.data.maze(first), group.mazes().count());
    let wall_shares = group.mazes().map(|samples| group.data.maze(samples[0]).wall_share);
    cells.add("algorithm", spreadsheet_text(group.name()));
    cells.add("generator", optional(maze.generated.map(|maze| maze.generator)));
    cells.add("width", maze.size.width);
    cells.add("height", maze.size.height);
    cells.add("density", optional(maze.generated.map(|maze| maze.density)));
    cells.add("wall_share", decimal(Some(wall_shares.sum::<f64>() / mazes as f64)));
    cells.add("map", spreadsheet_text(if maze.generated.is_some() { "" } else { &maze.name }));
    cells.add("moves", maze.rules.moves);
    cells.add("diagonal_cost", maze.rules.diagonal_cost);
    cells.add("goal", first.goal());
    cells.add("mazes", mazes);
    cells.add("runs", group.len());
    cells.add("resampled", if group.resamples_queries() { "queries" } else { "mazes" });
    for &verdict in Verdict::ALL {
        cells.add_estimate(&format!("{verdict}_share"), Some(group.share_of(verdict)));
    }
    cells.add("no_legal_path", group.count(|sample| sample.cost_ratio.is_none()));
    cells.add("no_expansions", group.count(|sample| sample.log10_expansions.is_none()));
    cells.add("no_time", group.count(|sample| sample.time_ns.is_none()));
    cells.add("broken_promises", group.count(|sample| sample.broke_promise));
    cells.add("published_disagreements", group.count(|sample| sample.disagrees_with_published));
    for (column, measure) in [
        ("cost_ratio", COST_RATIO),
        ("expansions", EXPANSIONS),
        ("log10_expansions", LOG_EXPANSIONS),
        ("cells_expanded", CELLS),
        ("time_ns", TIME),
    ] {
        cells.add_quartiles(column, group.quartiles(measure));
    }
    let ratios = |to| [LOG_COST_RATIO, LOG_EXPANSIONS, LOG_TIME].map(|measure| group.against(to, measure));
    let (astar, baseline) = (group.data.place_of(Algorithm::Astar), group.data.baseline);
    let against_astar = ratios(astar);
    cells.add_ratios("astar", against_astar);
    let times = group.times().map(|times| [times.total, times.mean, times.p99, times.max]);
    for (place, name) in ["total", "mean", "p99", "max"].into_iter().enumerate() {
        cells.add(&format!("time_ns_{name}"), decimal(times.map(|times| times[place])));
    }
    cells.add_quartiles("peak_open", group.quartiles(PEAK_OPEN));
    cells.add("set", spreadsheet_text(group.data.set(first)));
    cells.add("baseline", spreadsheet_text(group.data.baseline_name().unwrap_or_default()));
    cells.add_ratios("baseline", if baseline == astar { against_astar } else { ratios(baseline) });
    cells.add("speedup_vs_baseline", decimal(group.speed_up()));
    cells
}
