//! Map and scenario files, one format to a file.

mod json;
mod map;
mod marks;
mod movingai;
mod picture;
mod scenario;
mod source;
mod text;
mod titles;

use std::path::Path;

pub(crate) use map::{MAP_EXTENSIONS, Map, MapOptions, write_map};
pub(crate) use movingai::MovingAiMap;
pub(crate) use scenario::{Scenario, ScenarioRow, lengths_agree};
pub(crate) use source::{Source, files_in, numbered_lines};
pub(crate) use text::write_text;

/// The extension of `path`, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .chars()
        .map(crate::util::names::printable)
        .collect()
}

#[cfg(test)]
mod map_tests;
#[cfg(test)]
mod tests;
