//! One algorithm on some reachable goals, as a row of a table.

use super::data::Data;
use super::group::{Group, LOG_COST_RATIO, LOG_EXPANSIONS, LOG_TIME, TIME};
use super::table::Cell;
use crate::util::stats::Estimate;
use crate::util::words::{duration, exactly, factor};

/// The estimates are logarithms of geometric means.
pub(crate) struct Standing<'a> {
    pub group: Group<'a>,
    pub cost_ratio: Option<Estimate>,
    /// As a multiple of the baseline's, and so is the time.
    pub expansions: Option<Estimate>,
    pub time: Option<Estimate>,
}

impl<'a> Standing<'a> {
    pub fn of(group: Group<'a>) -> Self {
        Self {
            cost_ratio: group.mean(LOG_COST_RATIO),
            expansions: group.against(group.data.baseline, LOG_EXPANSIONS),
            time: group.against(group.data.baseline, LOG_TIME),
            group,
        }
    }

    /// What a caption must say of [`Self::work`].
    pub fn explanation(data: &Data) -> String {
        data.baseline_name().map_or(String::new(), |name| {
            format!(
                "; ratios to {name} are geometric means over the same queries, and speed-up is by total time"
            )
        })
    }

    pub fn work_header(data: &Data) -> Vec<String> {
        match data.baseline_name() {
            Some(name) => vec![
                format!("expansions\nvs {name}"),
                format!("time\nvs {name}"),
                "speed-up".into(),
                "median\ntime".into(),
            ],
            None => vec!["median\nexpansions".into(), "median\ntime".into()],
        }
    }

    /// Medians stand beside the others' only if it `is_whole`: if it has all of their queries.
    pub fn work(&self, is_whole: bool) -> Vec<Cell> {
        let group = &self.group;
        let mut cells = match group.data.baseline {
            Some(_) => {
                let [expansions, time] =
                    [self.expansions, self.time].map(|ratio| ratio.map(|ratio| ratio.value));
                [expansions, time, group.speed_up().map(f64::log10)]
                    .map(|log10| Cell::number(log10, factor))
                    .into()
            }
            None if is_whole => vec![group.median_expansions()],
            None => vec![Cell::number(None, exactly)],
        };
        cells.push(Cell::number(group.quartiles(TIME)[1].filter(|_| is_whole), duration));
        cells
    }
}
