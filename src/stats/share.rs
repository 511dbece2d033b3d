//! Wilson's interval for a share, at the sample size that clustering leaves.

use super::{Cluster, Estimate};

const Z: f64 = 1.959_964;

/// Each cluster's sum is its number of hits. A bootstrap would give a share of 0 or 1 no width at all.
pub(crate) fn share_with_interval(clusters: &[Cluster]) -> Option<Estimate> {
    let all = Cluster::pooled(clusters.iter().copied());
    let share = (all.count > 0.0).then(|| all.mean())?;
    let mazes = clusters.len() as f64;
    let scatter: f64 = clusters.iter().map(|cluster| (cluster.sum - share * cluster.count).powi(2)).sum();
    let variance = scatter / all.count.powi(2) * mazes / (mazes - 1.0);
    // Without any scatter to judge by, assume the worst: that the queries of a maze always agree.
    let size =
        if variance > 1e-18 { (share * (1.0 - share) / variance).clamp(mazes, all.count) } else { mazes };
    let pull = Z * Z / size;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((share * (1.0 - share) + pull / 4.0) / size).sqrt() / (1.0 + pull);
    let interval = ((centre - reach).clamp(0.0, share), (centre + reach).clamp(share, 1.0));
    Some(Estimate { value: share, interval: Some(interval) })
}
