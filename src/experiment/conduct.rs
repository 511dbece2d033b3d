//! What the threads of a run learn about an outside solver, each from its own process.

use std::sync::{Mutex, MutexGuard};

use crate::judge::Verdict;
use crate::store::Plan;
use crate::util::words::counted;

/// A solver that has yet to give a path is given up after so many. A crash costs far less time than a timeout.
const ENOUGH_TIMEOUTS: u64 = 5;
const ENOUGH_BREAKDOWNS: u64 = 25;

#[derive(Default)]
pub(super) struct Conduct(Mutex<Record>);

#[derive(Default)]
pub(super) struct Record {
    /// Of a step or more. A solver that cannot print a path may still print `none`.
    pub has_given_path: bool,
    pub has_coarse_clock: bool,
    pub has_answered_twice: bool,
    pub late_figures_warning: Option<String>,
    timeouts: u64,
    breakdowns: u64,
    /// The cells of the smallest map on which it broke down.
    smallest_failure: Option<usize>,
    unasked: u64,
}

impl Conduct {
    pub fn of_each(plan: &Plan) -> Vec<Self> {
        plan.solvers.iter().map(|_| Self::default()).collect()
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().expect("no holder panics")
    }

    pub fn warnings(&self, name: &str) -> Vec<String> {
        let record = self.record();
        let warnings = [
            (record.unasked > 0).then(|| {
                let unasked = counted(record.unasked, "query");
                format!("kept breaking down before it gave any path, so it was skipped on {unasked}")
            }),
            record.has_coarse_clock.then(|| {
                "printed `nanos 0`, so its clock is too coarse; from then on it was timed with the pipe"
                    .into()
            }),
            record.has_answered_twice.then(|| {
                "gave more answers than there were queries; print one `path` or `none` line for each".into()
            }),
            record.late_figures_warning.clone(),
        ];
        warnings.into_iter().flatten().map(|warning| format!("{name} {warning}")).collect()
    }
}

impl Record {
    pub fn add_breakdown(&mut self, verdict: Verdict, cells: usize) {
        self.breakdowns += 1;
        self.timeouts += u64::from(verdict == Verdict::Timeout);
        self.smallest_failure = Some(self.smallest_failure.map_or(cells, |smallest| smallest.min(cells)));
    }

    /// Counts a query on a map of so many cells as not worth asking, if it is so. A smaller map than any before
    /// gets a try, since the solver may be only slow.
    pub fn skips(&mut self, cells: usize) -> bool {
        let is_hopeless = !self.has_given_path
            && (self.timeouts >= ENOUGH_TIMEOUTS || self.breakdowns >= ENOUGH_BREAKDOWNS)
            && self.smallest_failure.is_some_and(|smallest| cells >= smallest);
        self.unasked += u64::from(is_hopeless);
        is_hopeless
    }
}
