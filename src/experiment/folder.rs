//! A run's folder, held by one command at a time.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{InFile, Result, bail};
use crate::notes::Defect;
use crate::record::{CHART_NAMES, CHARTS, DEFECTS, MANIFEST, PAGE, PREPARATION, RUNS, SUMMARY, WITNESSES};

const DEFAULT_PARENT: &str = "results";

pub(crate) struct Folder {
    path: PathBuf,
    /// The system releases the lock when the process ends, however it ends.
    _lock: File,
}

impl Folder {
    /// `path`, or else a new folder `results/PREFIX-N`.
    pub fn claim(path: Option<&Path>, prefix: &str) -> Result<Self> {
        let path = path.map_or_else(|| new_folder(prefix), |path| Ok(path.to_owned()))?;
        fs::create_dir_all(&path).in_file(&path)?;
        let lock = File::options().create(true).append(true).open(path.join(".lock")).in_file(&path)?;
        // Some network file systems have no locks; a run must still work there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "{}: another mazebench is writing here; wait for it, or choose another --out",
                path.display()
            );
        }
        Ok(Self { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn holds_a_run(&self) -> bool {
        self.run_files().any(|file| file.exists())
    }

    /// Removes the files that a run writes, and no others.
    pub fn clear(&self) -> Result<()> {
        self.run_files()
            .filter(|file| file.exists())
            .try_for_each(|file| fs::remove_file(&file).in_file(&file))
    }

    fn run_files(&self) -> impl Iterator<Item = PathBuf> {
        let charts =
            CHART_NAMES.iter().flat_map(|name| ["svg", "png"].map(|kind| format!("{CHARTS}/{name}.{kind}")));
        let witnesses = Defect::ALL.iter().map(|defect| format!("{WITNESSES}/{defect}.txt"));
        let files = [RUNS, PREPARATION, SUMMARY, DEFECTS, PAGE, MANIFEST].map(String::from);
        files.into_iter().chain(charts).chain(witnesses).map(|name| self.path.join(name))
    }
}

fn new_folder(prefix: &str) -> Result<PathBuf> {
    let parent = Path::new(DEFAULT_PARENT);
    fs::create_dir_all(parent).in_file(parent)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = parent.join(format!("{prefix}-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made.in_file(&path).map(|()| path),
        }
    }
}
