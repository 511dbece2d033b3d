//! The two CSV files of a run, written a batch at a time and taken up again after an interruption.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{BatchReader, Log, Plan};
use crate::error::{InFile, Result};

pub(crate) struct Logs {
    files: Vec<(File, PathBuf)>,
    /// The batches that were there already.
    pub done: usize,
}

impl Logs {
    /// Keeps the whole batches that the folder holds, and drops whatever follows them.
    pub fn open(plan: &Plan, folder: &Path) -> Result<Self> {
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
