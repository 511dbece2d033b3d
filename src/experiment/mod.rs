//! Measuring: a plan goes in, and rows come out.

mod contestant;
mod inputs;
mod ordered;
mod worker;

pub(crate) use inputs::{map_sets, scenario_sets};

use crate::error::{Error, Result};
use crate::judge::Verdict;
use crate::store::{Folder, Logs, Plan, Row, csv_lines};
use worker::Worker;

/// A batch has been written.
pub(crate) struct Progress {
    pub queries: u64,
    /// The first crash or timeout in it.
    pub breakdown: Option<String>,
}

/// Writes the rows that `folder` does not yet hold, on rayon's threads.
pub(crate) fn measure(plan: &Plan, folder: &Folder, mut report: impl FnMut(Progress) + Send) -> Result<()> {
    let mut logs = Logs::open(plan, folder.path())?;
    report(Progress {
        queries: plan.batches().take(logs.done).map(|batch| batch.len()).sum(),
        breakdown: None,
    });
    let work = |worker: &mut Worker, batch| {
        let measured = worker.measure(&batch)?;
        let breakdown =
            measured.rows.iter().find(|row| matches!(row.verdict, Verdict::Crashed | Verdict::Timeout));
        let breakdown = breakdown.map(|row| format!("{}: {}", row.algorithm, row.detail));
        Ok((
            Progress { queries: batch.len(), breakdown },
            [measured.preparation, csv_lines(measured.rows.iter().map(Row::cells))],
        ))
    };
    let batches = plan.batches().skip(logs.done);
    let deliver = move |(progress, lines)| logs.append(&lines).map(|()| report(progress));
    let outcome = ordered::map(batches, || Worker::new(plan), work, deliver);
    outcome.map_err(|error| {
        Error::new(format!(
            "{error}. The rows so far are kept; the same command with --resume goes on from them"
        ))
    })
}

/// Hands the plan's rows to `visit`, in order, and writes nothing.
pub(crate) fn rows(plan: &Plan, mut visit: impl FnMut(Row) -> Result<()> + Send) -> Result<()> {
    let work = |worker: &mut Worker, batch| worker.measure(&batch);
    ordered::map(
        plan.batches(),
        || Worker::new(plan),
        work,
        |measured| measured.rows.into_iter().try_for_each(&mut visit),
    )
}
