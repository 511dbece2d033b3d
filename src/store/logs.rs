//! The two CSV files of a run, written a batch at a time and taken up again after an interruption.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{BatchReader, Log, Plan};
use crate::error::{InFile, Result};
use crate::util::files::replace_file;

pub(crate) struct Logs {
    files: Vec<(File, PathBuf)>,
    /// The batches that were there already.
    pub done: usize,
}

impl Logs {
    /// Keeps the whole batches that the folder holds, and drops whatever follows them.
    pub fn open(plan: &Plan, folder: &Path) -> Result<Self> {
        Log::BOTH.into_iter().try_for_each(|log| add_new_columns(plan, folder, log))?;
        let (done, run_bytes) = whole_batches(plan, folder, Log::Runs, usize::MAX)?;
        let (_, preparation_bytes) = whole_batches(plan, folder, Log::Preparation, done)?;
        let mut files = Vec::new();
        for (log, bytes) in Log::BOTH.into_iter().zip([preparation_bytes, run_bytes]) {
            let path = log.path(folder);
            File::options()
                .create(true)
                .write(true)
                .truncate(false)
                .open(&path)
                .and_then(|file| file.set_len(bytes))
                .in_file(&path)?;
            let mut file = File::options().append(true).open(&path).in_file(&path)?;
            if bytes == 0 {
                file.write_all(&log.header()).in_file(&path)?;
            }
            files.push((file, path));
        }
        Ok(Self { files, done })
    }

    /// In the order of [`Log::BOTH`].
    pub fn append(&mut self, lines: &[Vec<u8>; 2]) -> Result<()> {
        self.files
            .iter_mut()
            .zip(lines)
            .try_for_each(|((file, path), lines)| file.write_all(lines).in_file(path))
    }
}

/// Rewrites a file of an earlier release, so that today's rows can follow its own.
fn add_new_columns(plan: &Plan, folder: &Path, log: Log) -> Result<()> {
    let path = log.path(folder);
    let reader = path.exists().then(|| BatchReader::open(plan, folder, log)).transpose()?;
    let Some(mut reader) = reader.filter(|reader| reader.missing_columns > 0) else { return Ok(()) };
    replace_file(&path, move |file| {
        file.write_all(&log.header()).in_file(&log.path(folder))?;
        for batch in plan.batches() {
            let Some(lines) = reader.read(&batch)? else { return Ok(()) };
            file.write_all(&lines).in_file(&log.path(folder))?;
        }
        reader.finish()
    })
}

/// How many of the first `most` batches are whole, and the bytes up to their end.
fn whole_batches(plan: &Plan, folder: &Path, log: Log, most: usize) -> Result<(usize, u64)> {
    if !log.path(folder).exists() {
        return Ok((0, 0));
    }
    let (mut reader, mut whole) = (BatchReader::open(plan, folder, log)?, 0);
    for batch in plan.batches().take(most) {
        if reader.read(&batch)?.is_none() {
            return Ok((whole, reader.whole_bytes));
        }
        whole += 1;
    }
    let bytes = reader.whole_bytes;
    if log == Log::Runs {
        reader.finish()?;
    }
    Ok((whole, bytes))
}
