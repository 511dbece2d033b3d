//! The price of an index: what it takes to build, and after how many queries that is repaid.

use super::budget::{Budget, TIME_NOISE};
use super::data::Sample;
use super::overview::Overview;
use super::table::{Cell, Table};
use crate::algorithm::Algorithm;
use crate::store::Preparation;
use crate::util::words::{bytes, count, duration};

/// An algorithm's time on one map, in nanoseconds. The maps are averaged, each counting by its queries.
#[derive(Clone, Copy)]
pub(super) struct Price<'a> {
    pub budget: &'a Budget<'a>,
    pub preparation: f64,
}

impl<'a> Price<'a> {
    /// `None` unless its preparation is known for every map.
    pub fn of(budget: &'a Budget<'a>) -> Option<Self> {
        Some(Self { budget, preparation: mean(budget, |preparation| preparation.nanos)? })
    }

    pub fn name(&self) -> &'a str {
        self.budget.group.name()
    }

    pub fn total(&self, queries: f64) -> f64 {
        self.preparation + queries * self.budget.times.mean
    }

    fn is_never_above(&self, other: &Self) -> bool {
        self.preparation <= other.preparation && self.budget.times.mean <= other.budget.times.mean
    }

    /// The fewest queries at which its total is no higher than `other`'s, if its queries are surely the faster.
    pub fn overtakes(&self, other: &Self) -> Option<f64> {
        let saving = other.budget.times.mean - self.budget.times.mean;
        let queries = || ((self.preparation - other.preparation) / saving).ceil().max(1.0);
        self.budget.is_clearly_faster_than(other.budget).then(queries)
    }
}

fn mean(budget: &Budget, figure: fn(Preparation) -> Option<u64>) -> Option<f64> {
    let group = &budget.group;
    let weighted =
        |samples: &[&Sample]| Some(figure(group.data.preparation(samples[0]))? as f64 * samples.len() as f64);
    Some(group.mazes().map(weighted).sum::<Option<f64>>()? / group.len() as f64)
}

/// From so many queries on a map until the next stage, these take the least total time, within noise.
pub(super) struct Stage<'a> {
    pub from: f64,
    pub names: Vec<&'a str>,
}

/// In the order of rising numbers of queries, beginning at one.
pub(super) fn stages<'a>(prices: &[Price<'a>]) -> Vec<Stage<'a>> {
    let first = prices.iter().min_by(|a, b| a.total(1.0).total_cmp(&b.total(1.0)));
    let next = |&(_, leader): &(f64, &Price)| {
        let later = prices.iter().filter_map(|price| Some((price.overtakes(leader)?, price)));
        later.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total(a.0).total_cmp(&b.1.total(b.0))))
    };
    let leaders: Vec<(f64, &Price)> = std::iter::successors(first.map(|price| (1.0, price)), next).collect();
    let stage = |(place, &(from, leader)): (usize, &(f64, &Price<'a>))| {
        let until = leaders.get(place + 1).map(|next| next.0);
        let is_close_at = |price: &Price, queries| price.total(queries) <= TIME_NOISE * leader.total(queries);
        let stays_close = |price: &Price| {
            until.map_or_else(
                || !leader.budget.is_clearly_faster_than(price.budget),
                |until| is_close_at(price, until),
            )
        };
        let (close, behind): (Vec<&Price>, Vec<&Price>) =
            prices.iter().partition(|price| is_close_at(price, from) && stays_close(price));
        let tied = close.into_iter().filter(|price| !behind.iter().any(|other| other.is_never_above(price)));
        until.is_none_or(|until| until > from).then(|| Stage { from, names: tied.map(Price::name).collect() })
    };
    leaders.iter().enumerate().filter_map(stage).collect()
}

impl Overview<'_> {
    /// There are none unless some contestant builds an index to speak of.
    pub(super) fn prices(&self) -> Vec<Price<'_>> {
        let prices: Vec<Price> = self.budgets.iter().filter_map(Price::of).collect();
        let has_index = |price: &Price| {
            let reports_one = || mean(price.budget, |preparation| preparation.index_bytes).is_some();
            price.name().parse().map_or_else(|_| reports_one(), Algorithm::precomputes)
        };
        if prices.iter().any(has_index) { prices } else { Vec::new() }
    }

    /// With its caption.
    pub fn price_table(&self) -> Option<(String, Table)> {
        let prices = Some(self.prices()).filter(|prices| !prices.is_empty())?;
        let baseline = prices.iter().find(|price| Some(price.name()) == self.data.baseline_name());
        let row = |price: &Price| {
            let mut row = vec![
                Cell::text(price.name()),
                Cell::number(Some(price.preparation), duration),
                Cell::number(mean(price.budget, |preparation| preparation.index_bytes), |size| {
                    bytes(size.round())
                }),
                Cell::number(Some(price.budget.times.mean), duration),
            ];
            row.extend(baseline.map(|baseline| Cell::number(price.overtakes(baseline), about)));
            row
        };
        let mut caption =
            "The price of an index, as arithmetic means in which a map counts by its queries".to_owned();
        let mut header = vec!["algorithm", "preparation\nfor a map", "index\nof a map", "time for\na query"];
        if let Some(name) = baseline.map(Price::name) {
            caption += &format!(
                "; it is repaid when the total time on a map falls to that of {name}, with a dash where queries are not surely faster"
            );
            header.push("queries\nto repay it");
        }
        Some((caption, Table::new(header, prices.iter().map(row).collect())))
    }
}

/// A number of queries to two digits, since a build is timed only once.
pub(super) fn about(queries: f64) -> String {
    let unit = 10f64.powf((queries.log10().floor() - 1.0).max(0.0));
    count(((queries / unit).round() * unit) as u64)
}
