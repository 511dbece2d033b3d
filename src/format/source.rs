//! Finding and reading users' files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::extension;
use crate::error::{Error, InFile, Result, bail};
use crate::util::names::excerpt_of;

const MAX_BYTES: u64 = 512 << 20;

/// A file's content.
pub(crate) struct Source {
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).in_file(path)?;
        let mut bytes = Vec::new();
        if file.metadata().in_file(path)?.len() > MAX_BYTES
            || file.take(MAX_BYTES + 1).read_to_end(&mut bytes).in_file(path)? as u64 > MAX_BYTES
        {
            bail!("{}: the file is over the limit of 512 MiB", path.display());
        }
        Ok(Self { bytes })
    }

    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode(&self.bytes).0
    }
}

/// The file that `file` names as `name`, if it is there. A device or a pipe is no such file.
pub(super) fn beside(file: &Path, name: &str) -> Option<PathBuf> {
    Some(file.parent()?.join(name.replace('\\', "/"))).filter(|path| path.is_file())
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(text: &str, editor: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        Error::new(format!("{}; save the file again in {editor}", excerpt_of(200, &error.to_string())))
    })
}

/// `path` itself if it is a file, or the files under it that have one of `extensions`, in a fixed order.
pub(crate) fn files_in(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path).in_file(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).in_file(&folder)? {
            let entry = entry.in_file(&folder)?;
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            // Links to folders are not followed, so the walk ends.
            if entry.file_type().in_file(&folder)?.is_dir() {
                folders.push(entry.path());
            } else if extensions.contains(&extension(&entry.path()).as_str()) {
                files.push(entry.path());
            }
        }
    }
    if files.is_empty() {
        bail!("{}: the folder holds no file that ends in .{}", path.display(), extensions.join(", ."));
    }
    files.sort();
    Ok(files)
}
