//! Measuring: a plan goes in, and rows come out.

mod built_in;
mod conduct;
mod contestant;
mod inputs;
mod ordered;
mod outside;
mod plausible;
mod schedule;
mod shelf;
mod worker;

pub(crate) use inputs::{map_sets, scenario_sets};

use crate::algorithm::Algorithm;
use crate::error::{Error, Result};
use crate::judge::Verdict;
use crate::store::{Batch, Folder, Logs, Plan, Row, csv_lines};
use conduct::Conduct;
use shelf::Shelves;
use worker::{Measured, Worker};

/// A round has been written.
pub(crate) struct Progress {
    pub queries: u64,
    /// The first crash or timeout in it.
    pub breakdown: Option<String>,
}

/// Is told what share of a slow index has been built, and 1 at its end.
pub(crate) type Building<'a> = &'a (dyn Fn(Algorithm, f64) + Sync);

/// Writes the rows that `folder` does not yet hold, on rayon's threads. Gives warnings about its solvers.
pub(crate) fn measure(
    plan: &Plan,
    folder: &Folder,
    building: Building,
    mut report: impl FnMut(Progress) + Send,
) -> Result<Vec<String>> {
    let mut logs = Logs::open(plan, folder.path())?;
    report(Progress {
        queries: plan.batches().take(logs.done).map(|batch| batch.len()).sum(),
        breakdown: None,
    });
    let (names, conduct) = (plan.contestants(), Conduct::of_each(plan));
    let work = |worker: &mut Worker, (number, (round, shelves)): (usize, (Vec<Batch>, Shelves))| {
        let measured = worker.measure(number, &round, &shelves)?;
        let rows = || measured.iter().flat_map(|maze| maze.rows.iter().flatten());
        let breakdown = rows().find(|row| matches!(row.verdict, Verdict::Crashed | Verdict::Timeout));
        let progress = Progress {
            queries: round.iter().map(Batch::len).sum(),
            breakdown: breakdown.map(|row| format!("{}: {}", row.algorithm, row.detail)),
        };
        let preparation = measured.iter().flat_map(|Measured { rows, preparation }| {
            preparation
                .iter()
                .zip(&names)
                .map(|(preparation, name)| preparation.cells(&rows[0][0].maze.name, name))
        });
        Ok((progress, [csv_lines(preparation), csv_lines(rows().map(Row::cells))]))
    };
    let rounds = schedule::rounds(plan, plan.batches().skip(logs.done));
    let with_shelves = |shelves: &mut Shelves, round: Vec<Batch>| {
        *shelves = shelves.next(&round, |a, b| plan.same_map(a, b));
        Some((round, shelves.clone()))
    };
    let rounds = rounds.scan(Shelves::default(), with_shelves).enumerate();
    let deliver = move |(progress, lines)| logs.append(&lines).map(|()| report(progress));
    let outcome = ordered::map(rounds, || Worker::new(plan, &conduct, building), work, deliver);
    outcome.map_err(|error| {
        Error::new(format!(
            "{error}. The rows so far are kept; the same command with --resume goes on from them"
        ))
    })?;
    Ok(plan
        .solvers
        .iter()
        .zip(&conduct)
        .flat_map(|(solver, conduct)| conduct.warnings(&solver.name))
        .collect())
}

/// Hands the plan's rows to `visit`, in order, and writes nothing. Their times are not fit to compare.
pub(crate) fn rows(plan: &Plan, mut visit: impl FnMut(Row) -> Result<()> + Send) -> Result<()> {
    let work = |worker: &mut Worker, batch| worker.measure(0, &[batch], &Shelves::default());
    let deliver = |measured: Vec<Measured>| {
        measured.into_iter().flat_map(|maze| maze.rows).flatten().try_for_each(&mut visit)
    };
    let conduct = Conduct::of_each(plan);
    ordered::map(plan.batches(), || Worker::new(plan, &conduct, &|_, _| ()), work, deliver)
}
