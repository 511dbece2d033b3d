//! A JSON array of rows. A row is a string of marks, or an array of numbers, booleans or marks.

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::marks::{self, MarkRow, cell_mark};
use super::{Map, MapOptions, numbered_lines, titles};
use crate::error::{Result, bail};
use crate::grid::Size;

/// Where the JSON begins, if `text` holds any. `[Level 1]` is a title, and so is `[2019] draft` below one.
pub(super) fn start(text: &str, options: &MapOptions) -> Option<usize> {
    if text.trim_start().strip_prefix(['[', '{']).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)) {
        return Some(0);
    }
    let mut start = 0;
    for line in text.split_inclusive(['\r', '\n']) {
        let opens_rows =
            |rest: &str| rest.trim_start().chars().next().is_none_or(|next| "[\"".contains(next));
        if line.trim_start().strip_prefix('[').is_some_and(opens_rows) {
            return Some(start);
        }
        if !titles::may_be_in_title(line, options) {
            break;
        }
        start += line.len();
    }
    None
}

pub(super) fn parse(text: &str, start: usize, options: &MapOptions) -> Result<Map> {
    match numbered_lines(&text[..start]).count() {
        0 => to_map(text, options, &[]),
        // Empty lines stand in for the title, so that an error names the line of the file.
        lines => to_map(&("\n".repeat(lines) + &text[start..]), options, &[titles::title_note(lines)]),
    }
}

fn to_map(json: &str, options: &MapOptions, notes: &[String]) -> Result<Map> {
    let rows: Vec<Marks> = match serde_json::from_str(json) {
        Ok(Rows(rows)) => rows,
        Err(error) => {
            bail!("{error}; a JSON map is an array of rows, such as [[0, 1], [0, 0]] or [\".#\", \"..\"]")
        }
    };
    let rows: Vec<MarkRow> = (1..)
        .zip(rows)
        .map(|(number, row)| MarkRow { place: format!("row {number}"), marks: row.0.into() })
        .collect();
    marks::to_map(&rows, options, "JSON", notes)
}

struct Rows(Vec<Marks>);

/// A row or a cell. Read straight into marks, since a tree of JSON values takes 32 bytes a cell.
struct Marks(String);

/// `true` for a row, and `false` for a cell.
#[derive(Clone, Copy)]
struct MarksVisitor(bool);

fn within_the_limit<E: de::Error>(count: usize) -> std::result::Result<(), E> {
    if count as u64 > Size::MAX_SIDE {
        Err(E::custom("the grid is too large, over 32,768 a side,"))
    } else {
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> std::result::Result<Self, A::Error> {
        while let Some(row) = rows.next_element_seed(MarksVisitor(true))? {
            self.0.push(row);
            within_the_limit(self.0.len())?;
        }
        Ok(self)
    }
}

impl<'de> de::DeserializeSeed<'de> for MarksVisitor {
    type Value = Marks;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> std::result::Result<Marks, D::Error> {
        input.deserialize_any(self)
    }
}

impl MarksVisitor {
    fn cell<E: de::Error>(self, text: &str) -> std::result::Result<Marks, E> {
        let mark = cell_mark(text).filter(|_| !self.0);
        mark.map(|mark| Marks(mark.into()))
            .ok_or_else(|| E::invalid_value(de::Unexpected::Other(&crate::util::names::excerpt(text)), &self))
    }
}

impl<'de> Visitor<'de> for MarksVisitor {
    type Value = Marks;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if self.0 { "a row" } else { "0, 1 or a mark" })
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> std::result::Result<Marks, E> {
        self.cell(&value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<Marks, E> {
        self.cell(&value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<Marks, E> {
        self.cell(&value.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Marks, E> {
        if self.0 { Ok(Marks(text.into())) } else { self.cell(text) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> std::result::Result<Marks, A::Error> {
        if !self.0 {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let mut marks = String::new();
        while let Some(Marks(mark)) = cells.next_element_seed(Self(false))? {
            marks += &mark;
            within_the_limit(marks.len())?;
        }
        Ok(Marks(marks))
    }
}
