//! The statistics of one algorithm over some of a run's queries.

use super::data::{Data, Sample, grouped};
use super::table::Cell;
use crate::judge::Verdict;
use crate::util::stats::{
    Cluster, Estimate, Quartiles, mean_with_interval, quantiles, quartiles, share_with_interval,
};
use crate::util::words::{exactly, magnitude};

/// A measure that a sample may lack.
pub(crate) type Measure = fn(&Sample) -> Option<f64>;

pub(crate) const COST_RATIO: Measure = |sample| sample.cost_ratio;
pub(crate) const EXPANSIONS: Measure = |sample| sample.expansions.map(|count| count as f64);
pub(crate) const CELLS: Measure = |sample| sample.cells_expanded.map(f64::from);
pub(crate) const PEAK_OPEN: Measure = |sample| sample.peak_open;
pub(crate) const TIME: Measure = |sample| sample.time_ns;
pub(crate) const LOG_COST_RATIO: Measure = |sample| sample.cost_ratio.map(f64::log10);
pub(crate) const LOG_EXPANSIONS: Measure = |sample| sample.log10_expansions;
pub(crate) const LOG_TIME: Measure = |sample| sample.time_ns.map(f64::log10);

/// In nanoseconds. The mean is arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub total: f64,
    pub mean: f64,
    pub p99: f64,
    pub max: f64,
}

/// Some samples, in the order of their mazes.
#[derive(Clone)]
pub(crate) struct Group<'a> {
    pub data: &'a Data,
    pub samples: Vec<&'a Sample>,
}

impl<'a> Group<'a> {
    /// A group for each algorithm that has samples to pass `test`.
    pub fn by_algorithm(data: &'a Data, test: impl Fn(&Sample) -> bool) -> Vec<Self> {
        Self::each_algorithm(data, data.samples.iter().filter(|sample| test(sample)))
    }

    pub fn each_algorithm(data: &'a Data, samples: impl IntoIterator<Item = &'a Sample>) -> Vec<Self> {
        let mut groups = grouped(samples, |sample| sample.algorithm);
        groups.sort_by_key(|group| group.0);
        groups.into_iter().map(|(_, samples)| Self { data, samples }).collect()
    }

    /// A group for each setting, kind of goal and algorithm. A setting is a generator, size and density, or a map in a set.
    pub fn by_setting(data: &'a Data) -> Vec<Self> {
        let setting = |sample: &&Sample| match data.maze(sample).generated {
            Some(maze) => Ok((maze.generator, maze.size, maze.density.to_bits(), maze.terrain)),
            None => Err((sample.maze, data.set(sample))),
        };
        let mut groups = Vec::new();
        for (_, samples) in grouped(&data.samples, setting) {
            let mut parts = grouped(samples, |sample| (sample.goal(), sample.algorithm));
            parts.sort_by_key(|part| part.0);
            groups.extend(parts.into_iter().map(|(_, samples)| Self { data, samples }));
        }
        groups
    }

    pub fn name(&self) -> &'a str {
        self.data.name(self.samples[0])
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn count(&self, test: impl Fn(&Sample) -> bool) -> usize {
        self.samples.iter().filter(|sample| test(sample)).count()
    }

    pub fn mazes(&self) -> impl Iterator<Item = &[&'a Sample]> {
        self.samples.chunk_by(|a, b| a.maze == b.maze)
    }

    /// On one map from a file there are no other mazes to speak for, so its queries are resampled.
    pub fn resamples_queries(&self) -> bool {
        let (first, last) = (self.samples[0], self.samples[self.len() - 1]);
        first.maze == last.maze && self.data.maze(first).generated.is_none()
    }

    fn clusters(&self, value: impl Fn(&Sample) -> Option<f64>) -> Vec<Cluster> {
        let by_query = self.resamples_queries();
        let clusters = self.samples.chunk_by(|a, b| !by_query && a.maze == b.maze);
        clusters.map(|cluster| Cluster::of(cluster.iter().filter_map(|sample| value(sample)))).collect()
    }

    pub fn share(&self, test: impl Fn(&Sample) -> bool) -> Estimate {
        share_with_interval(&self.clusters(|sample| Some(test(sample).into()))).expect("a group has samples")
    }

    pub fn share_of(&self, verdict: Verdict) -> Estimate {
        self.share(|sample| sample.verdict == verdict)
    }

    pub fn quartiles(&self, measure: Measure) -> Quartiles {
        quartiles(self.samples.iter().map(|sample| measure(sample)))
    }

    /// Logarithms of the quartiles of the expansions. Only beyond 2^63 are they the quartiles of the logarithms.
    pub fn log_expansions(&self) -> Quartiles {
        let (exact, huge) = (self.quartiles(EXPANSIONS), self.quartiles(LOG_EXPANSIONS));
        std::array::from_fn(|place| exact[place].map(|count| count.max(1.0).log10()).or(huge[place]))
    }

    /// The median as `summary.csv` has it.
    pub fn median_expansions(&self) -> Cell {
        let exact = self.quartiles(EXPANSIONS)[1].filter(|&median| median < 1e9);
        Cell::number(self.log_expansions()[1], |log10| exact.map_or_else(|| magnitude(log10), exactly))
    }

    /// `None` unless every run has a time.
    pub fn times(&self) -> Option<Times> {
        let times = || self.samples.iter().map(|sample| sample.time_ns);
        let (total, [p99, max]) = (times().sum::<Option<f64>>()?, quantiles(times(), [0.99, 1.0]));
        Some(Times { total, mean: total / self.len() as f64, p99: p99?, max: max? })
    }

    /// `None` unless every run has a value: a mean of only the easy runs would flatter the algorithm.
    pub fn mean(&self, value: impl Fn(&Sample) -> Option<f64>) -> Option<Estimate> {
        self.samples
            .iter()
            .all(|sample| value(sample).is_some())
            .then(|| mean_with_interval(&self.clusters(value)))?
    }

    /// The logarithm of the geometric-mean ratio to `algorithm` on the same queries. `measure` is a logarithm.
    pub fn against(&self, algorithm: Option<u32>, measure: Measure) -> Option<Estimate> {
        self.mean(|sample| Some(measure(sample)? - measure(self.data.answer_of(algorithm, sample)?)?))
    }

    /// The baseline's total time on the same queries, over this algorithm's.
    pub fn speed_up(&self) -> Option<f64> {
        let baseline: Option<f64> =
            self.samples.iter().map(|sample| self.data.baseline(sample)?.time_ns).sum();
        Some(baseline? / self.samples.iter().map(|sample| sample.time_ns).sum::<Option<f64>>()?)
    }
}
