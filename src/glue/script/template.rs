//! The named pieces of source from which a draft is put together.
//!
//! In `templates/`, a line `== name` begins a piece. `{{word}}` is a place to fill. `§word` is one of the glue's own
//! variables, which is renamed if the user's file has a name like it.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::solver::Language;

pub(super) struct Templates {
    pub is_python: bool,
    pieces: HashMap<&'static str, &'static str>,
}

impl Templates {
    pub fn of(language: Language) -> Self {
        let is_python = language == Language::Python;
        let text = if is_python {
            include_str!("templates/python.txt")
        } else {
            include_str!("templates/javascript.txt")
        };
        let named = |piece: &'static str| piece.split_once('\n').unwrap_or((piece, ""));
        let pieces =
            text.split("\n== ").skip(1).map(named).map(|(name, body)| (name.trim(), body.trim_end()));
        Self { is_python, pieces: pieces.collect() }
    }

    pub fn text(&self, name: &str) -> String {
        self.fill(name, &[])
    }

    /// A value of several lines is indented as its place is. A line that is left empty is dropped.
    pub fn fill(&self, name: &str, values: &[(&str, &str)]) -> String {
        let filled = |line: &str| {
            let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            let put = |line: String, (place, value): &(&str, &str)| {
                line.replace(&format!("{{{{{place}}}}}"), &value.replace('\n', &line_break))
            };
            values.iter().fold(line.to_owned(), put)
        };
        let lines: Vec<String> =
            self.pieces[name].lines().map(filled).filter(|line| !line.trim().is_empty()).collect();
        lines.join("\n")
    }

    pub fn local(&self, name: &str, value: &str) -> String {
        self.fill("local", &[("name", name), ("value", value)])
    }

    pub fn assignment(&self, name: &str, value: &str) -> String {
        self.fill("assignment", &[("name", name), ("value", value)])
    }

    pub fn statement(&self, code: &str) -> String {
        self.fill("statement", &[("code", code)])
    }

    pub fn literal(&self, value: &Value) -> String {
        match value {
            Value::Bool(_) => self.text(&value.to_string()),
            Value::String(text) if text == "Infinity" => self.text("infinity"),
            _ => value.to_string().replace('§', "\\u00a7"),
        }
    }
}

/// Takes the `§` from the glue's variables. One gets a `_` if the source also uses a name of the file's that is like it.
pub(super) fn with_free_names(source: &str, names_in_file: &HashSet<&str>) -> String {
    let is_part = |letter: char| letter.is_alphanumeric() || "_$§.".contains(letter);
    let words = source.split(|letter| !is_part(letter)).filter_map(|path| path.split('.').next());
    let taken: HashSet<&str> = words.filter(|word| names_in_file.contains(word)).collect();
    let mut parts = source.split('§');
    let mut free = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) =
            part.split_at(part.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(part.len()));
        free.extend([name, if taken.contains(name) { "_" } else { "" }, rest]);
    }
    free
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_pieces() {
        let names = |language| Templates::of(language).pieces.into_keys().collect::<HashSet<_>>();
        assert_eq!(names(Language::Python), names(Language::Javascript));
    }

    #[test]
    fn a_variable_makes_way_for_a_name_of_the_file() {
        let source =
            with_free_names("grid = §grid; §solver.start = §start", &HashSet::from(["grid", "start"]));
        assert_eq!(source, "grid = grid_; solver.start = start");
    }
}
