//! How much longer than the shortest a solver's legal paths are.

use std::fmt;

use super::trial::Trial;
use crate::util::words::excess;

pub(super) struct Slack {
    /// Each is a path's length over the least.
    mean: f64,
    worst: f64,
}

impl Slack {
    /// `None` if every legal path among `trials` is a shortest one.
    pub fn of<'a>(trials: impl Iterator<Item = &'a Trial>) -> Option<Self> {
        let ratio = |trial: &Trial| Some(trial.judgement.cost()? / trial.judgement.optimal_cost()?);
        let ratios: Vec<f64> = trials.filter(|trial| !trial.starts_at_goal()).filter_map(ratio).collect();
        let worst = ratios.iter().copied().fold(1.0, f64::max);
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        (worst > 1.0).then_some(Self { mean, worst })
    }
}

/// A sentence without its first word, which is "its".
impl fmt::Display for Slack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "legal paths are {} the shortest length on average, and {} it at worst.",
            excess(self.mean),
            excess(self.worst)
        )
    }
}
