//! The little of YAML that a ROS map needs: one `key: value` to a line, and a list of numbers. What other keys hold is passed over.

use super::numbered_lines;
use crate::error::{Result, bail};
use crate::util::names::excerpt;

pub(super) struct Yaml<'a> {
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    line: usize,
    key: &'a str,
    /// None if it is more than a word, a number or a quoted text on the key's line.
    value: Option<&'a str>,
    /// What follows the key on its line, and the lines that continue it.
    lines: Vec<&'a str>,
}

impl<'a> Yaml<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        let mut top_indent = None;
        for (line, whole) in numbered_lines(text) {
            let content = whole.trim();
            if content.starts_with(['#', '%']) || ["", "---", "...", "{", "}"].contains(&content) {
                continue;
            }
            let indent = whole.len() - whole.trim_start().len();
            if let Some((key, value)) = content.split_once(':')
                && indent <= *top_indent.get_or_insert(indent)
            {
                entries.push(Entry {
                    line,
                    key: key.trim_matches([' ', '"', '\'']),
                    value: scalar(value.trim()),
                    lines: vec![value],
                });
            } else if let Some(continued) = entries.last_mut() {
                continued.value = None;
                continued.lines.push(content);
            }
        }
        Self { entries }
    }

    /// None if the key is missing or has no value.
    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        let found: Vec<&Entry> = self.entries.iter().filter(|entry| entry.key == key).collect();
        match found[..] {
            [] | [Entry { value: Some("" | "~" | "null"), .. }] => Ok(None),
            [Entry { value: None, line, .. }] => {
                bail!("line {line}: write `{key}` and one plain value on one line")
            }
            [only] => Ok(only.value),
            [_, second, ..] => bail!("line {}: `{key}` is given twice; keep one", second.line),
        }
    }

    pub fn number(&self, key: &str) -> Result<f64> {
        let Some(text) = self.text(key)? else { bail!("`{key}` is missing; add a line `{key}: NUMBER`") };
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => bail!("`{key}` is `{}`; write a number", excerpt(text)),
        }
    }

    /// A list between brackets, or with a `- ` before each item. None if the key is missing or holds anything else.
    pub fn numbers(&self, key: &str) -> Option<Vec<f64>> {
        let entry = self.entries.iter().find(|entry| entry.key == key)?;
        let without_comments = entry.lines.iter().filter_map(|line| line.split('#').next());
        let words = without_comments.flat_map(|line| line.split(['[', ']', ',', ' ', '\t', '}']));
        let items = words.filter(|word| !["", "-"].contains(word));
        items.map(|item| item.parse().ok().filter(|number: &f64| number.is_finite())).collect()
    }
}

/// A value without its quotes, its comment, and the comma that follows it between braces.
fn scalar(text: &str) -> Option<&str> {
    match text.chars().next() {
        None | Some('#') => Some(""),
        Some('[' | '{' | '|' | '>' | '&' | '*' | '!') => None,
        Some(quote @ ('"' | '\'')) => {
            let (value, rest) = text[1..].split_once(quote)?;
            let rest = rest.trim_start_matches([',', ' ', '\t']);
            (rest.is_empty() || rest.starts_with('#')).then_some(value)
        }
        Some(_) => Some(text.split(" #").next()?.split("\t#").next()?.trim_end_matches([',', ' ', '\t'])),
    }
}
