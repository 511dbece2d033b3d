//! Writing a file so that a kill or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::error::{InFile, Result};

/// `fill` writes a draft beside `path`, which takes its place only once it is complete.
pub(crate) fn replace_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let draft = path.with_added_extension("part");
    let write = || {
        let mut file = BufWriter::new(File::create(&draft).in_file(path)?);
        fill(&mut file)?;
        file.flush().in_file(path)
    };
    write()
        .and_then(|()| fs::rename(&draft, path).in_file(path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub(crate) fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace_file(path, |file| file.write_all(content.as_ref()).in_file(path))
}
