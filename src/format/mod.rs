//! Map and scenario files, one format to a file.

mod map;
mod movingai;
mod scenario;
mod source;
mod text;

use std::path::Path;

pub(crate) use map::Map;
pub(crate) use movingai::{MovingAiMap, write_movingai};
pub(crate) use scenario::{Scenario, ScenarioRow, lengths_agree};
pub(crate) use source::{Source, files_in, numbered_lines};
pub(crate) use text::{TextGrid, write_text};

/// The extension of `path`, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests;
