//! Which of a submission's files most likely holds the search.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::imports::beginning;
use crate::solver::Script;

/// A file gets the points of a row if its name has one of the words. Case, `_`, `-` and spaces are ignored.
const NAME_POINTS: [(&[&str], i32); 3] = [
    (&["astar", "solution"], 4),
    (&["dijkstra", "bfs", "dfs", "path", "search", "solve"], 3),
    (&["main", "maze"], 1),
];
/// The same for its text. A file with a word of each of the last two rows is taken to hold a search.
const TEXT_POINTS: [(&[&str], i32); 3] = [
    (&["astar", "dijkstra", "bfs", "dfs", "findpath", "shortestpath"], 2),
    (&["heap", "queue", "frontier", "openset", "openlist"], 2),
    (&["neighbo", "visited", "seen", "closed", "camefrom", "parent"], 2),
];
/// A path with one of these words is not the work to be marked: `test_astar.py`, `old/astar.py`.
const ASIDE: [&str; 11] =
    ["test", "tests", "spec", "old", "backup", "copy", "example", "examples", "starter", "min", "obj"];

pub(super) fn is_source(file: &Path) -> bool {
    Script::language_of(file).is_ok()
}

/// The source files among `files`, which are within `folder`. Tests and old copies come last, and are left
/// out if another file holds a search.
pub(super) fn likeliest_first(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let mut sources: Vec<PathBuf> = files.iter().filter(|file| is_source(file)).cloned().collect();
    let holds_work = |file: &PathBuf| !is_aside(file) && holds_a_search(&folder.join(file));
    if sources.iter().any(holds_work) {
        sources.retain(|file| !is_aside(file));
    }
    sources.sort_by_cached_key(|file| {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let score = points(&name, &NAME_POINTS) + points(&beginning(&folder.join(file)), &TEXT_POINTS);
        (is_aside(file), Reverse(score), file.components().count(), file.clone())
    });
    sources
}

/// Whether its text has the words for a queue and for the cells around or behind a search.
pub(super) fn holds_a_search(path: &Path) -> bool {
    let text = beginning(path);
    TEXT_POINTS[1..].iter().all(|&row| points(&text, &[row]) > 0)
}

/// Whether its name alone suggests a search.
pub(super) fn is_named_as_a_search(file: &Path) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    points(&name, &NAME_POINTS[..2]) > 0
}

fn points(text: &str, table: &[(&[&str], i32)]) -> i32 {
    let text = text.to_lowercase().replace(['_', '-', ' '], "");
    let rows = table.iter().filter(|(words, _)| words.iter().any(|word| text.contains(word)));
    rows.map(|(_, points)| points).sum()
}

fn is_aside(file: &Path) -> bool {
    let path = file.with_extension("").to_string_lossy().into_owned();
    let mut words = path.split(|letter: char| !letter.is_alphabetic());
    path.ends_with("Test")
        || path.ends_with("Tests")
        || words.any(|word| ASIDE.contains(&&*word.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_comes_before_its_helpers_and_shuts_out_tests_and_old_copies() {
        let folder = tempfile::tempdir().unwrap();
        let names =
            ["astar.pdf", "grid.py", "lab3.py", "main.py", "old/bfs.js", "src/A_Star.PY", "test_astar.py"];
        let order = || likeliest_first(folder.path(), &names.map(PathBuf::from));
        let by_name = ["src/A_Star.PY", "main.py", "grid.py", "lab3.py", "test_astar.py", "old/bfs.js"];
        assert_eq!(order(), by_name.map(PathBuf::from));
        std::fs::write(folder.path().join("lab3.py"), "from heapq import *\ndef a_star(): came_from")
            .unwrap();
        assert_eq!(order(), ["lab3.py", "src/A_Star.PY", "main.py", "grid.py"].map(PathBuf::from));
    }
}
