//! Which of a submission's files most likely holds the search.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::imports::beginning;
use crate::glue::{Role, has_word, names_an_algorithm, rank_as_search};
use crate::solver::Script;

/// A file gets points for each list of which its text has a word. Case, `_`, `-` and spaces are ignored.
const SEARCH_WORDS: [&[&str]; 2] = [
    &["heap", "queue", "frontier", "openset", "openlist"],
    &["neighbo", "visited", "seen", "closed", "camefrom", "parent"],
];
/// For each of those lists, and for a word in the text that is named as a search.
const POINTS_IN_TEXT: usize = 2;
const POINTS_AS_SEARCH: usize = 3;
/// For a file such as `main.py` or `maze.py`.
const POINTS_AS_PROGRAM: usize = 1;
/// That which `rank_as_search` gives to A*.
const FIRST_RANK: Option<usize> = Some(0);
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
        let in_text = points_of_text(&beginning(&folder.join(file)));
        // However well a `bfs.py` is written, the `astar.py` beside it is the work to be marked.
        let is_astar = rank_as_search(&stem(file)) == FIRST_RANK && in_text > 0;
        let score = points_of_name(file) + in_text;
        (is_aside(file), !is_astar, Reverse(score), file.components().count(), file.clone())
    });
    sources
}

/// Whether its text has the words for a queue and for the cells around or behind a search.
pub(super) fn holds_a_search(path: &Path) -> bool {
    lists_with_a_word_in(&beginning(path)) == SEARCH_WORDS.len()
}

/// Whether its name alone suggests a search, as `bfs.py` and `solution.py` do.
pub(super) fn is_named_as_a_search(file: &Path) -> bool {
    let name = stem(file);
    names_an_algorithm(&name) || rank_as_search(&name).is_some() || Role::of(&name) == Some(Role::Path)
}

fn points_of_name(file: &Path) -> usize {
    if is_named_as_a_search(file) {
        POINTS_AS_SEARCH
    } else if has_word(&stem(file), &["main", "maze"]) {
        POINTS_AS_PROGRAM
    } else {
        0
    }
}

fn points_of_text(text: &str) -> usize {
    let names_a_search = text.split_whitespace().any(|word| rank_as_search(word).is_some());
    POINTS_IN_TEXT * (usize::from(names_a_search) + lists_with_a_word_in(text))
}

fn lists_with_a_word_in(text: &str) -> usize {
    let text = text.to_lowercase().replace(['_', '-', ' '], "");
    SEARCH_WORDS.iter().filter(|words| words.iter().any(|word| text.contains(word))).count()
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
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
