//! What each algorithm costs over all queries, cut-off goals included: the figures that a frame budget needs.

use super::data::{Data, Goal, Sample};
use super::group::{Group, Times};
use super::overview::Overview;
use super::table::{Cell, Table};
use crate::util::stats::{Cluster, mean_with_interval};
use crate::util::words::{bytes, counted, duration};

/// Two timings of the same code can differ by this factor, which no resampling of one run's queries shows.
pub(super) const TIME_NOISE: f64 = 1.25;
/// A bootstrap over fewer says little.
pub(super) const FEWEST_QUERIES: usize = 20;

/// An algorithm that has a time for every query of the run.
pub(crate) struct Budget<'a> {
    pub group: Group<'a>,
    pub times: Times,
}

impl<'a> Budget<'a> {
    pub fn all(data: &'a Data) -> Vec<Self> {
        let is_asked = |sample: &Sample| sample.goal() != Goal::Skipped;
        let queries = data.queries().filter(|query| query.iter().any(is_asked)).count();
        let whole = Group::by_algorithm(data, is_asked).into_iter().filter(|group| group.len() == queries);
        whole.filter_map(Self::of).collect()
    }

    pub fn of(group: Group<'a>) -> Option<Self> {
        Some(Self { times: group.times()?, group })
    }

    /// Those that none of the others is clearly faster than. One that is slower than a beaten one is beaten too, or
    /// erratic times would keep it among the winners. All must have the same queries.
    pub fn unbeaten<'b>(all: &[&'b Self]) -> Vec<&'b Self> {
        let beaten = all.iter().filter(|own| all.iter().any(|other| other.is_clearly_faster_than(own)));
        let least_beaten = beaten.map(|own| own.times.total).fold(f64::INFINITY, f64::min);
        all.iter().copied().filter(|own| own.times.total < least_beaten).collect()
    }

    /// Whether its total time is below `other`'s by more than noise, whichever queries are drawn. The maps are all
    /// that the user asks about, so queries are resampled.
    pub fn is_clearly_faster_than(&self, other: &Self) -> bool {
        let pair =
            |(own, other): (&&Sample, &&Sample)| Some(Cluster { sum: other.time_ns?, count: own.time_ns? });
        let pairs =
            || self.group.samples.iter().zip(&other.group.samples).filter_map(pair).collect::<Vec<_>>();
        self.group.len() >= FEWEST_QUERIES
            && other.times.total > TIME_NOISE * self.times.total
            && mean_with_interval(&pairs())
                .and_then(|ratio| ratio.interval)
                .is_some_and(|(low, _)| low > TIME_NOISE)
    }

    pub fn share_on_cut_off_goals(&self) -> f64 {
        let cut_off = self.group.samples.iter().filter(|sample| sample.goal() == Goal::CutOff);
        cut_off.filter_map(|sample| sample.time_ns).sum::<f64>() / self.times.total
    }
}

impl<'a> Overview<'a> {
    pub fn budget(&self, group: &Group) -> Option<&Budget<'a>> {
        self.budgets.iter().find(|budget| budget.group.name() == group.name())
    }

    /// With its caption. There is none for generated mazes, which are nobody's maps.
    pub fn budget_table(&self) -> Option<(String, Table)> {
        let queries = self.budgets.first().filter(|_| !self.data.is_generated())?.group.len();
        let row = |Budget { group, times }: &Budget| {
            let mut row = vec![Cell::text(group.name())];
            row.extend(
                [times.total, times.mean, times.p99, times.max]
                    .map(|time| Cell::number(Some(time), duration)),
            );
            let preparation = self.data.largest_preparation(group.samples[0].algorithm);
            row.push(Cell::number(preparation.nanos.map(|nanos| nanos as f64), duration));
            row.push(Cell::number(preparation.index_bytes.map(|size| size as f64), bytes));
            row
        };
        let header = [
            "algorithm",
            "total",
            "arithmetic\nmean",
            "99th\npercentile",
            "worst\nquery",
            "longest\npreparation",
            "largest\nindex",
        ];
        let caption = format!(
            "Time on all {}, cut-off goals included; preparation is once for each map",
            counted(queries, "query")
        );
        Some((caption, Table::new(header, self.budgets.iter().map(row).collect())))
    }
}
