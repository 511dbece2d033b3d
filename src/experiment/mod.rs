//! Measuring: a plan goes in, and rows come out.

mod folder;
mod inputs;
mod ordered;
mod worker;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

pub(crate) use folder::Folder;
pub(crate) use inputs::scenario_sets;

use crate::error::{InFile, Result};
use crate::judge::Verdict;
use crate::record::{COLUMNS, Manifest, PREPARATION, PREPARATION_COLUMNS, Plan, RUNS, Row, csv_lines};
use worker::Worker;

/// A batch has been written.
pub(crate) struct Progress {
    pub queries: u64,
    /// The first crash or timeout in it.
    pub breakdown: Option<String>,
}

/// Writes the plan and its rows into `folder`, on rayon's threads.
pub(crate) fn measure(plan: &Plan, folder: &Folder, mut report: impl FnMut(Progress) + Send) -> Result<()> {
    Manifest::new(plan.clone(), rayon::current_num_threads()).write(folder.path())?;
    let mut runs = Log::create(folder.path().join(RUNS), &COLUMNS)?;
    let mut preparation = Log::create(folder.path().join(PREPARATION), &PREPARATION_COLUMNS)?;
    ordered::map(
        plan.batches(),
        || Worker::new(plan),
        |worker, batch| {
            let measured = worker.measure(&batch)?;
            let breakdown =
                measured.rows.iter().find(|row| matches!(row.verdict, Verdict::Crashed | Verdict::Timeout));
            let breakdown = breakdown.map(|row| format!("{}: {}", row.algorithm, row.detail));
            Ok((
                Progress { queries: batch.len(), breakdown },
                measured.preparation,
                csv_lines(measured.rows.iter().map(Row::cells)),
            ))
        },
        move |(progress, preparation_lines, lines)| {
            preparation.append(&preparation_lines)?;
            runs.append(&lines)?;
            report(progress);
            Ok(())
        },
    )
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

/// A CSV file that grows a batch at a time.
struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    fn create(path: PathBuf, columns: &[&str]) -> Result<Self> {
        let mut log = Self { file: File::create(&path).in_file(&path)?, path };
        log.append(format!("{}\n", columns.join(",")).as_bytes())?;
        Ok(log)
    }

    fn append(&mut self, lines: &[u8]) -> Result<()> {
        self.file.write_all(lines).in_file(&self.path)
    }
}
