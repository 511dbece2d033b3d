//! The folders in which users' files are compiled or tried. All lie in one private folder, which is removed as
//! mazebench ends.

use std::fs::{self, DirBuilder};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::UNIX_EPOCH;

use crate::error::{InFile, Result};

static ROOT: Mutex<Option<PathBuf>> = Mutex::new(None);
static FOLDERS: AtomicUsize = AtomicUsize::new(0);

pub(super) struct Scratch {
    pub path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let path = root()?.join(FOLDERS.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path).in_file(&path)?;
        Ok(Self { path })
    }

    /// Gives the file's whole path.
    pub fn write(&self, name: impl AsRef<Path>, text: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        let folder = path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder).and_then(|()| fs::write(&path, text)).in_file(&path)?;
        Ok(path)
    }
}

fn root() -> Result<PathBuf> {
    let mut root = ROOT.lock().expect("no holder panics");
    if let Some(path) = &*root {
        return Ok(path.clone());
    }
    let nanos = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let path = std::env::temp_dir().join(format!("mazebench-build-{}-{nanos}", std::process::id()));
    let path = std::path::absolute(&path).in_file(&path)?;
    let builder = &mut DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.create(&path).in_file(&path)?;
    Ok(root.insert(path).clone())
}

pub(crate) fn remove_scratch_folders() {
    if let Some(root) = ROOT.lock().expect("no holder panics").take() {
        let _ = fs::remove_dir_all(root);
    }
}
