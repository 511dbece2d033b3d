//! A temporary folder with a working copy of one submission.

use std::fs::{self, DirBuilder};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use super::submission::Submission;
use crate::error::{InFile, Result};

/// A larger file is a video or a data set, which no search needs.
const MOST_BYTES_COPIED: u64 = 50_000_000;
/// A solver outlives its check by a moment, and may still be writing.
const REMOVAL_TRIES: usize = 20;
const REMOVAL_PAUSE: Duration = Duration::from_millis(50);

/// It is removed when it is dropped.
pub(super) struct Scratch {
    root: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let nanos = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
        let name =
            format!("mazebench-{}-{}-{nanos}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let temp = std::env::temp_dir();
        // Messages name the real path. On Windows that has a prefix which some programs cannot take.
        let real = if cfg!(windows) { std::path::absolute(&temp) } else { fs::canonicalize(&temp) };
        let root = real.in_file(&temp)?.join(name);
        private_folder().create(&root).in_file(&root)?;
        let scratch = Self { root };
        fs::create_dir(scratch.temp()).in_file(&temp)?;
        Ok(scratch)
    }

    /// For a file of ours, outside the copy.
    pub fn file(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// For the temporary files of the check, which cannot remove them if it is stopped.
    pub fn temp(&self) -> PathBuf {
        self.root.join("temp")
    }

    /// Gives the folder of the copy. A subfolder keeps its name, which may be that of a Python package.
    pub fn copy(&self, submission: &Submission) -> Result<PathBuf> {
        let work = self.root.join("work");
        let copy = if submission.is_subfolder { work.join(&submission.name) } else { work };
        fs::create_dir_all(&copy).in_file(&copy)?;
        for file in &submission.files {
            let (from, to) = (submission.folder.join(file), copy.join(name_in_copy(file)));
            if fs::metadata(&from).in_file(file)?.len() <= MOST_BYTES_COPIED {
                fs::create_dir_all(to.parent().unwrap_or(&copy)).in_file(file)?;
                fs::copy(from, to).in_file(file)?;
            }
        }
        Ok(copy)
    }

    /// `text` without this folder's path, which means nothing to its reader.
    pub fn hidden_in(&self, text: &str) -> String {
        let (root, slash) = (self.root.display(), MAIN_SEPARATOR);
        let text = text.replace(&format!("file://{root}/work/"), "");
        text.replace(&format!("{root}{slash}work{slash}"), "").replace(&root.to_string(), "…")
    }
}

/// An archive from another system can leave names that are not Unicode, which `check` does not take.
pub(super) fn name_in_copy(file: &Path) -> String {
    file.to_string_lossy().into_owned()
}

#[cfg(unix)]
fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
}

/// Each user has a temporary folder of their own.
#[cfg(windows)]
fn private_folder() -> DirBuilder {
    DirBuilder::new()
}

impl Drop for Scratch {
    fn drop(&mut self) {
        for _ in 0..REMOVAL_TRIES {
            if fs::remove_dir_all(&self.root).is_ok() || !self.root.exists() {
                return;
            }
            thread::sleep(REMOVAL_PAUSE);
        }
    }
}
