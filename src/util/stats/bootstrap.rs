//! The percentile bootstrap over mazes.

use super::{Cluster, Estimate, quantile};
use crate::util::random::Random;

const RESAMPLES: usize = 1000;
/// More mazes than this are shuffled into this many pools, which keeps the work linear.
const MOST_POOLS: usize = 500;

/// The mean of all values. The resampling is seeded, so the same data gives the same interval.
pub(crate) fn mean_with_interval(clusters: &[Cluster]) -> Option<Estimate> {
    let mut clusters: Vec<Cluster> = clusters.iter().copied().filter(|cluster| cluster.count > 0.0).collect();
    let value = (!clusters.is_empty()).then(|| Cluster::pooled(clusters.iter().copied()).mean())?;
    let mut random = Random::new("bootstrap", &[]);
    if clusters.len() > MOST_POOLS {
        (1..clusters.len()).for_each(|last| clusters.swap(last, random.index(last + 1)));
        let pool = |first| Cluster::pooled(clusters.iter().copied().skip(first).step_by(MOST_POOLS));
        clusters = (0..MOST_POOLS).map(pool).collect();
    }
    let interval = (clusters.len() > 1).then(|| {
        let resample = |_| Cluster::pooled(clusters.iter().map(|_| random.pick(&clusters))).mean();
        let mut means: Vec<f64> = (0..RESAMPLES).map(resample).collect();
        means.sort_unstable_by(f64::total_cmp);
        quantile(&means, 0.025).zip(quantile(&means, 0.975))
    });
    Some(Estimate { value, interval: interval.flatten() })
}
