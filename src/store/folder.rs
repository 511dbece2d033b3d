//! A run's folder, held by one command at a time.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{
    CHARTS, DEFECTS, LATEX, MANIFEST, MARKDOWN, Manifest, PAGE, PREPARATION, RUNS, SUMMARY, WITNESSES,
    chart_files,
};
use crate::error::{InFile, Result, bail};
use crate::notes::Defect;
use crate::util::files::replace_file;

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
        // Windows does not lock a file that is open only for appending.
        let lock = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path.join(".lock"))
            .in_file(&path)?;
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

    /// Whether it holds results that a report cannot make again.
    pub fn holds_measurements(&self) -> bool {
        [RUNS, DEFECTS].iter().any(|name| self.path.join(name).exists())
    }

    /// Refuses a folder that holds a run, unless `force`.
    pub fn check_room(&self, force: bool, other_way: &str) -> Result<()> {
        match self.run_files().find(|file| !force && file.exists()) {
            Some(file) => bail!(
                "{} is there already; choose another --out, or pass --force to replace the run{other_way}",
                file.display()
            ),
            None => Ok(()),
        }
    }

    /// Removes the files that a run writes, and no others. Whatever can fail should be tried before this.
    pub fn clear(&self) -> Result<()> {
        self.run_files()
            .filter(|file| file.exists())
            .try_for_each(|file| fs::remove_file(&file).in_file(&file))
    }

    /// Clears the folder for the run in `manifest`, but only once that has been written in full.
    pub fn begin(&self, manifest: &Manifest) -> Result<()> {
        let path = self.path.join(MANIFEST);
        let text = manifest.json()?;
        replace_file(&path, |draft| {
            draft.write_all(text.as_bytes()).and_then(|()| draft.flush()).in_file(&path)?;
            self.clear()
        })
    }

    /// The folders that [`Self::claim`] has made with `prefix`, oldest first.
    pub fn numbered(prefix: &str) -> Vec<PathBuf> {
        numbers(prefix).into_iter().map(|number| numbered_path(prefix, number)).collect()
    }

    fn run_files(&self) -> impl Iterator<Item = PathBuf> {
        let charts = chart_files().map(|file| format!("{CHARTS}/{file}"));
        let witnesses = Defect::ALL.iter().map(|defect| format!("{WITNESSES}/{defect}.txt"));
        let files = [RUNS, PREPARATION, SUMMARY, MARKDOWN, LATEX, DEFECTS, PAGE, MANIFEST].map(String::from);
        files.into_iter().chain(charts).chain(witnesses).map(|name| self.path.join(name))
    }
}

fn numbers(prefix: &str) -> Vec<u32> {
    let number = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(prefix)?.strip_prefix('-')?.parse().ok()
    };
    let mut numbers: Vec<u32> =
        fs::read_dir(DEFAULT_PARENT).into_iter().flatten().flatten().filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

fn numbered_path(prefix: &str, number: u32) -> PathBuf {
    Path::new(DEFAULT_PARENT).join(format!("{prefix}-{number}"))
}

fn new_folder(prefix: &str) -> Result<PathBuf> {
    fs::create_dir_all(DEFAULT_PARENT).in_file(Path::new(DEFAULT_PARENT))?;
    let mut number = numbers(prefix).pop().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = numbered_path(prefix, number);
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            made => return made.in_file(&path).map(|()| path),
        }
    }
}
