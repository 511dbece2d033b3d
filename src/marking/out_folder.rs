//! The folder of marks. It lists the files that we wrote, so that only those are ever replaced.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use crate::error::{InFile, Result, bail};
use crate::util::files::write_file;
use crate::util::random::fingerprint;

/// A JSON object with the fingerprint of each file.
pub(super) const LIST: &str = ".mazebench-marks.json";

pub(super) struct OutFolder<'a> {
    path: &'a Path,
    earlier: BTreeMap<String, u64>,
}

impl<'a> OutFolder<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        if path.is_file() {
            bail!("{} is a file; give --out a folder", path.display());
        }
        fs::create_dir_all(path).in_file(path)?;
        let list = fs::read(path.join(LIST)).unwrap_or_default();
        let mut earlier: BTreeMap<String, u64> = serde_json::from_slice(&list).unwrap_or_default();
        earlier
            .retain(|name, _| Path::new(name).components().all(|part| matches!(part, Component::Normal(_))));
        Ok(Self { path, earlier })
    }

    pub fn refuse_to_overwrite<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Result<()> {
        for name in names {
            let path = self.path.join(name);
            if path.symlink_metadata().is_ok() && !self.is_as_we_wrote_it(name) {
                let why = if self.earlier.contains_key(name) {
                    "has been changed since it was written"
                } else {
                    "is there already, and is not from an earlier check"
                };
                bail!("{} {why}; move or remove it, or give --out another folder", path.display());
            }
        }
        Ok(())
    }

    /// Each of `files` is a name and its content.
    pub fn replace(self, files: &[(String, Vec<u8>)]) -> Result<()> {
        self.refuse_to_overwrite(files.iter().map(|(name, _)| name))?;
        for name in self.earlier.keys().filter(|name| self.is_as_we_wrote_it(name)) {
            let path = self.path.join(name);
            fs::remove_file(&path).in_file(&path)?;
        }
        // The list goes first, so that a full disk leaves no file that we would take for the user's.
        let list: BTreeMap<_, _> = files.iter().map(|(name, content)| (name, fingerprint(content))).collect();
        write_file(&self.path.join(LIST), serde_json::json!(list).to_string())?;
        for (name, content) in files {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(self.path)).in_file(&path)?;
            write_file(&path, content)?;
        }
        Ok(())
    }

    /// A teacher may have added grades to the sheet, or comments to the feedback.
    fn is_as_we_wrote_it(&self, name: &str) -> bool {
        let Some(&written) = self.earlier.get(name) else { return false };
        fs::read(self.path.join(name)).is_ok_and(|content| fingerprint(&content) == written)
    }
}
