//! An entry's working folder for one map. It is removed when it is dropped.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::error::{InFile, Result};
use crate::format::write_map;
use crate::grid::{Grid, Query, Size};
use crate::solver::scratch::Scratch;
use crate::util::names::excerpt_of;

pub(super) const MAP: &str = "grid.map";
pub(super) const SCENARIO: &str = "grid.map.scen";
/// The competition's start kits fix these four names.
pub(super) const RESULTS: &str = "result.csv";
pub(super) const STDOUT: &str = "run.stdout";
pub(super) const STDERR: &str = "run.stderr";
const INDEX: &str = "index_data";

/// So much of the end of stderr is searched for its last line.
const TAIL_BYTES: u64 = 4096;
const LONGEST_QUOTE: usize = 200;

pub(super) struct Folder(Scratch);

impl Folder {
    pub fn new() -> Result<Self> {
        let folder = Self(Scratch::new()?);
        let index = folder.file(INDEX);
        fs::create_dir(&index).in_file(&index)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn write_map(&self, grid: &Grid) -> Result<()> {
        let path = self.file(MAP);
        fs::write(&path, write_map(grid, &path)?).in_file(&path)
    }

    /// The optimal lengths are all given as 0, since the kits only copy them.
    pub fn write_scenario(&self, Size { width, height }: Size, queries: &[Query]) -> Result<()> {
        let mut text = String::from("version 1\n");
        for Query { start, goal } in queries {
            text += &format!(
                "0\t{MAP}\t{width}\t{height}\t{}\t{}\t{}\t{}\t0\n",
                start.x, start.y, goal.x, goal.y
            );
        }
        self.0.write(SCENARIO, &text).map(drop)
    }

    /// Keeps the output of one launch from being taken for that of the next.
    pub fn remove_output(&self) -> Result<()> {
        for path in [RESULTS, STDOUT, STDERR].map(|name| self.file(name)) {
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_dir() => fs::remove_dir_all(&path).in_file(&path)?,
                Ok(_) => fs::remove_file(&path).in_file(&path)?,
                Err(_) => {}
            }
        }
        Ok(())
    }

    pub fn create(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        File::create(&path).in_file(&path)
    }

    /// `None` unless it is an ordinary file. Opening a pipe could block for ever.
    pub fn open(&self, name: &str) -> Option<File> {
        let path = self.file(name);
        if path.is_file() { File::open(path).ok() } else { None }
    }

    /// It is 0 for a file that is not there.
    pub fn bytes_in(&self, name: &str) -> u64 {
        fs::metadata(self.file(name)).map_or(0, |file| file.len())
    }

    pub fn index_bytes(&self) -> u64 {
        let mut bytes = 0;
        let mut folders = vec![self.file(INDEX)];
        while let Some(folder) = folders.pop() {
            for item in fs::read_dir(folder).into_iter().flatten().flatten() {
                match item.metadata() {
                    Ok(found) if found.is_dir() => folders.push(item.path()),
                    Ok(found) => bytes += found.len(),
                    Err(_) => {}
                }
            }
        }
        bytes
    }

    /// The last line on stderr, which usually explains a crash.
    pub fn last_words(&self) -> Option<String> {
        let mut file = self.open(STDERR)?;
        file.seek(SeekFrom::Start(self.bytes_in(STDERR).saturating_sub(TAIL_BYTES))).ok()?;
        let mut tail = Vec::new();
        file.take(TAIL_BYTES).read_to_end(&mut tail).ok()?;
        let tail = String::from_utf8_lossy(&tail);
        Some(excerpt_of(LONGEST_QUOTE, tail.lines().map(str::trim).rfind(|line| !line.is_empty())?))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // What cannot be removed now is tried again as mazebench ends.
        let _ = fs::remove_dir_all(self.path());
    }
}
