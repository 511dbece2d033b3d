//! Whether one file uses another, as far as its text shows.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::format::file_name;
use crate::solver::Glue;

const MOST_BYTES_READ: u64 = 200_000;

/// Empty if the file cannot be read. Copying it will then say why.
pub(super) fn beginning(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// `import maze`, `require("./maze")`, `#include "maze.h"`, `open("maze.txt")` and saved glue all count.
pub(super) fn uses(source: &str, other: &Path) -> bool {
    let (name, stem) = (file_name(other), other.file_stem().unwrap_or_default().to_string_lossy());
    let spellings = [name.clone(), format!("./{name}"), format!("./{stem}")];
    let is_quoted = source.split(['"', '\'', '\\']).any(|piece| spellings.iter().any(|word| word == piece));
    let is_imported = name.ends_with(".py") && python_modules(source).any(|module| module == stem);
    is_quoted || is_imported || Glue::is_for(source, &name)
}

/// A notebook has its lines between double quotes.
fn python_modules(source: &str) -> impl Iterator<Item = &str> {
    let lists = source.split(['\n', '"', '\\']).filter_map(|line| {
        let line = line.trim_start();
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split_whitespace().next())
    });
    lists
        .flat_map(|list| list.split(','))
        .filter_map(|item| item.split_whitespace().next()?.rsplit('.').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_a_use_and_a_mere_word_is_not() {
        let maze = Path::new("maze.py");
        for source in ["import os, maze as m", "from .maze import Maze", r#"["import maze\n"]"#] {
            assert!(uses(source, maze), "{source}");
        }
        for source in ["def bfs(maze):", "from lab import maze", "import mazes", "# see maze.py"] {
            assert!(!uses(source, maze), "{source}");
        }
        assert!(uses("# Glue for lab/maze.py\n", maze));
        assert!(uses("require('./maze')", Path::new("maze.js")));
    }
}
