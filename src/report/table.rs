//! A small table, for the terminal or a page.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

use crate::util::names::printable;

pub(crate) struct Table {
    /// A line break in a heading is kept in the terminal.
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub(crate) struct Cell {
    pub text: String,
    /// What the cell sorts by, if it is a number. A missing number is infinite.
    pub value: Option<f64>,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string().chars().map(printable).collect(), value: None }
    }

    pub fn number(value: Option<f64>, spell: impl Fn(f64) -> String) -> Self {
        Self { text: value.map_or("–".into(), spell), value: value.or(Some(f64::INFINITY)) }
    }
}

impl Table {
    pub fn new(header: impl IntoIterator<Item: ToString>, rows: Vec<Vec<Cell>>) -> Self {
        Self { header: header.into_iter().map(|heading| heading.to_string()).collect(), rows }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value.is_some())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.header.iter().map(|heading| heading.lines().count()).max().unwrap_or(0);
        let heading_line = |above| {
            self.header.iter().map(|heading| heading.lines().rev().nth(above).unwrap_or("")).collect()
        };
        let mut lines: Vec<Vec<&str>> = (0..depth).rev().map(heading_line).collect();
        lines.extend(self.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect()));
        let layout = |column| {
            let width = lines.iter().map(|line| measure_text_width(line[column])).max().unwrap_or(0);
            (width, if self.is_numeric(column) { Alignment::Right } else { Alignment::Left })
        };
        let columns: Vec<(usize, Alignment)> = (0..self.header.len()).map(layout).collect();
        lines.iter().try_for_each(|line| {
            let cells: Vec<_> = line
                .iter()
                .zip(&columns)
                .map(|(text, &(width, side))| pad_str(text, width, side, None))
                .collect();
            writeln!(f, "{}", cells.join("  ").trim_end())
        })
    }
}
