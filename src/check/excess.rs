//! How much longer than the shortest a solver's legal paths are.

use super::trial::Trial;
use crate::util::words::excess;

pub(super) struct Excess {
    /// Each is a path's length over the least.
    mean: f64,
    worst: f64,
}

impl Excess {
    /// `None` if every legal path among `trials` is a shortest one.
    pub fn of<'a>(trials: impl Iterator<Item = &'a Trial>) -> Option<Self> {
        let ratios: Vec<f64> =
            trials.filter(|trial| !trial.starts_at_goal()).filter_map(Trial::cost_ratio).collect();
        let worst = ratios.iter().copied().fold(1.0, f64::max);
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        (worst > 1.0).then_some(Self { mean, worst })
    }

    /// A sentence that begins with "its".
    pub fn in_words(&self) -> String {
        let [mean, worst] = [self.mean, self.worst].map(excess);
        format!("its legal paths are {mean} the shortest length on average, and {worst} it at worst.")
    }
}
