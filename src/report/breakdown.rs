//! The reachable goals by layout, size, density or set: where each algorithm wins and loses.

use rayon::prelude::*;

use super::budget::Budget;
use super::data::{Data, Sample, grouped};
use super::group::{Group, PEAK_OPEN};
use super::standing::Standing;
use super::table::{Cell, Table};
use crate::grid::Size;
use crate::judge::Verdict;
use crate::maze::Generator;
use crate::util::names::named;
use crate::util::stats::Estimate;
use crate::util::words::{count, exactly, factor, listed, percent};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Facet {
    Layout,
    Size,
    Density,
    Set,
}

named!(Facet, "facet", { Layout => "layout", Size => "size", Density => "density", Set => "set" });

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Layout(Generator),
    Size(Size),
    /// Its bits, which are in the order of the numbers.
    Density(u64),
    Set(&'a str),
}

pub(crate) struct Breakdown<'a> {
    pub facet: Facet,
    data: &'a Data,
    levels: Vec<Level<'a>>,
}

struct Level<'a> {
    key: Key<'a>,
    standings: Vec<Standing<'a>>,
}

impl Facet {
    fn key<'a>(self, data: &'a Data, sample: &Sample) -> Option<Key<'a>> {
        let maze = data.maze(sample).generated;
        match self {
            Self::Layout => Some(Key::Layout(maze?.generator)),
            Self::Size => Some(Key::Size(maze?.size)),
            Self::Density => Some(Key::Density(maze?.density.to_bits())),
            Self::Set => Some(data.set(sample)).filter(|set| !set.is_empty()).map(Key::Set),
        }
    }

    /// Such as "at density 0.1 and 0.2".
    fn places<'a>(self, keys: impl IntoIterator<Item = Key<'a>>) -> String {
        let preposition = match self {
            Self::Size => "at",
            Self::Density => "at density",
            Self::Layout | Self::Set => "on",
        };
        format!("{preposition} {}", listed(keys.into_iter().map(Key::label)))
    }
}

impl Key<'_> {
    fn label(self) -> String {
        match self {
            Self::Layout(generator) => generator.to_string(),
            Self::Size(size) => format!("{}×{}", size.width, size.height),
            Self::Density(bits) => f64::from_bits(bits).to_string(),
            Self::Set(name) => name.into(),
        }
    }

    fn rank(self) -> Option<f64> {
        match self {
            Self::Size(size) => Some(size.cells() as f64),
            Self::Density(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

impl<'a> Breakdown<'a> {
    /// One for each facet in which the run varies.
    pub fn all(data: &'a Data) -> Vec<Self> {
        let breakdown = |&facet: &Facet| {
            let levels = grouped(data.reachable(), |sample| facet.key(data, sample));
            let mut levels: Vec<_> =
                levels.into_iter().filter_map(|(key, samples)| Some((key?, samples))).collect();
            levels.sort_by_key(|level| level.0.rank().map(f64::to_bits));
            let level = |(key, samples)| Level {
                key,
                standings: Group::each_algorithm(data, samples).into_iter().map(Standing::of).collect(),
            };
            (levels.len() > 1).then(|| Self {
                facet,
                data,
                levels: levels.into_par_iter().map(level).collect(),
            })
        };
        Facet::ALL.iter().filter_map(breakdown).collect()
    }

    pub fn caption(&self) -> String {
        format!("Reachable goals by {}{}", self.facet, Standing::explanation(self.data))
    }

    pub fn table(&self) -> Table {
        let mut header = [self.facet.name(), "algorithm", "queries", "optimal"].map(String::from).to_vec();
        header.extend(Standing::work_header(self.data));
        header.push("median\nlongest queue".into());
        let mut rows = Vec::new();
        for level in &self.levels {
            for standing @ Standing { group, .. } in &level.standings {
                let mut row = vec![
                    Cell { value: level.key.rank(), ..Cell::text(level.key.label()) },
                    Cell::text(group.name()),
                    Cell::number(Some(group.len() as f64), |queries| count(queries as u64)),
                    Cell::number(Some(group.share_of(Verdict::Optimal).value), percent),
                ];
                row.extend(standing.work(level.is_whole(group)));
                row.push(Cell::number(
                    group.quartiles(PEAK_OPEN)[1].filter(|_| level.is_whole(group)),
                    exactly,
                ));
                rows.push(row);
            }
        }
        Table::new(header, rows)
    }

    /// Where `measure` of an algorithm is least and where it is greatest, if chance cannot explain the difference.
    fn extremes(
        &self,
        name: &str,
        measure: impl Fn(&Standing) -> Option<Estimate>,
        spell: fn(f64) -> String,
    ) -> Option<String> {
        let value = |level: &Level<'a>| {
            let standing = level.standings.iter().find(|standing| standing.group.name() == name)?;
            Some((measure(standing)?, level.key))
        };
        let mut values: Vec<_> = self.levels.iter().filter_map(value).collect();
        values.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
        let [(least, here), .., (most, there)] = values[..] else { return None };
        let are_apart = least.interval?.1 < most.interval?.0;
        let (least, most) = (spell(least.value), spell(most.value));
        (are_apart && least != most).then(|| {
            format!("from {least} {} to {most} {}", self.facet.places([here]), self.facet.places([there]))
        })
    }

    pub fn range_of_optimality(&self, name: &str) -> Option<String> {
        self.extremes(name, |standing| Some(standing.group.share_of(Verdict::Optimal)), percent)
    }

    pub fn range_of_expansions(&self, name: &str) -> Option<String> {
        self.extremes(name, |standing| standing.expansions, factor)
    }

    /// The fastest at each level, of the algorithms that are `reliable`.
    pub fn winners(&self, reliable: &[&str]) -> Option<String> {
        let winners = |level: &Level<'a>| {
            let groups = level.standings.iter().map(|standing| &standing.group);
            let groups = groups.filter(|group| reliable.contains(&group.name()) && level.is_whole(group));
            let budgets: Vec<Budget> = groups.filter_map(|group| Budget::of(group.clone())).collect();
            let unbeaten = Budget::unbeaten(&budgets.iter().collect::<Vec<_>>());
            match unbeaten.len() {
                all if all == budgets.len() => "no clear winner".into(),
                1 => unbeaten[0].group.name().into(),
                _ => format!("{} alike", listed(unbeaten.iter().map(|budget| budget.group.name()))),
            }
        };
        let clauses =
            grouped(&self.levels, |level| winners(level)).into_iter().map(|(who, levels): (String, _)| {
                match levels.len() == self.levels.len() {
                    true => format!("{who} throughout"),
                    false => format!("{who} {}", self.facet.places(levels.iter().map(|level| level.key))),
                }
            });
        (reliable.len() > 1)
            .then(|| format!("By {}: {}.", self.facet, clauses.collect::<Vec<_>>().join("; ")))
    }
}

impl Level<'_> {
    fn is_whole(&self, group: &Group) -> bool {
        self.standings.iter().all(|other| other.group.len() <= group.len())
    }
}
