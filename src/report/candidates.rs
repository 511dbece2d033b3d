//! Which algorithms may be recommended: those that were always right, can be relied on to be, and were fairly timed.

use super::data::Sample;
use super::group::Group;
use super::overview::Overview;
use super::timing::Timing;
use crate::algorithm::{Algorithm, Promise};
use crate::judge::Verdict;
use crate::store::Clock;
use crate::util::stats::Cluster;
use crate::util::words::{counted, percent};

pub(super) struct Candidates<'a> {
    /// From the least search time to the most.
    pub timings: Vec<&'a Timing<'a>>,
    /// A sentence for each algorithm that may not be recommended.
    pub objections: Vec<String>,
}

impl<'a> Candidates<'a> {
    pub fn of(overview: &'a Overview) -> Self {
        let mut timings = Vec::new();
        let mut objections = Vec::new();
        for standing in &overview.standings {
            match candidate(overview, &standing.group) {
                Ok(timing) => timings.push(timing),
                Err(objection) => objections.push(format!("{} {objection}.", standing.group.name())),
            }
        }
        timings.sort_by(|a, b| a.times.total.total_cmp(&b.times.total));
        Self { timings, objections }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.timings.iter().any(|timing| timing.name() == name)
    }
}

/// The timing of an algorithm that may be recommended, or else the reason why it may not.
fn candidate<'a>(overview: &'a Overview, reachable: &Group) -> Result<&'a Timing<'a>, String> {
    let cut_off = overview.cut_off_of(reachable);
    let count =
        |test: fn(&Sample) -> bool| reachable.count(test) + cut_off.map_or(0, |group| group.count(test));

    let failures = count(|sample| !sample.verdict.is_right() && sample.verdict != Verdict::Suboptimal);
    if failures > 0 {
        return Err(format!("gave a wrong answer or none on {}", counted(failures, "query")));
    }
    let too_long = count(|sample| sample.verdict == Verdict::Suboptimal);
    if too_long > 0 {
        let samples = reachable.samples.iter().filter(|sample| sample.verdict == Verdict::Suboptimal);
        let excess = Cluster::of(samples.filter_map(|sample| sample.cost_ratio)).mean() - 1.0;
        let paths = counted(too_long, "path");
        return Err(format!(
            "gave {paths} that cost more than the optimum, on average by {}",
            percent(excess)
        ));
    }
    if count(|sample| sample.time_ns.is_none()) > 0 {
        return Err("was not timed on every query".into());
    }
    let Some(timing) = overview.timing_of(reachable) else {
        return Err("did not answer on every map".into());
    };
    if count(|sample| sample.clock == Some(Clock::Pipe)) > 0 {
        return Err("was right, but its time includes passing queries and paths through a pipe".into());
    }
    // An outside solver makes no promise, so it is judged by its answers alone.
    if reachable.built_in().is_some_and(|algorithm| !promises_optimal_paths(overview, algorithm)) {
        return Err("was right here, but does not promise optimal paths on other queries".into());
    }
    Ok(timing)
}

fn promises_optimal_paths(overview: &Overview, algorithm: Algorithm) -> bool {
    match algorithm.promise().under(overview.data.rules()) {
        Promise::Optimal | Promise::OptimalAtAnyAngle => true,
        Promise::FewestSteps => overview.steps_cost_the_same(),
        _ => false,
    }
}
