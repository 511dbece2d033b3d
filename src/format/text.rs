//! Grids as text. Each line is boiled down to one mark per cell, whatever separates the cells.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::marks::{self, MarkRow, SEPARATORS, cell_mark, implies_separation};
use super::numbered_lines;
use super::titles::{self, Line, is_filled};
use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Query, Size, WALL};
use crate::util::names::excerpt;

pub(super) fn parse(text: &str, options: &MapOptions) -> Result<Map> {
    // Blank lines may double the count, and the rest is room for titles.
    let most_lines = 2 * Size::MAX_SIDE as usize + 1000;
    let lines: Vec<Line> = numbered_lines(text).take(most_lines + 1).collect();
    if lines.len() > most_lines {
        bail!("the grid is too large; the limit is 32,768 rows");
    }
    let mut notes = Vec::new();
    let lines = titles::strip(&lines, options, &mut notes);
    grid(lines, options, notes).map_err(|error| {
        // A short title cannot be told from a row with a slip in it, but the error can point at it.
        let first = lines.iter().position(is_filled).unwrap_or(lines.len().saturating_sub(1));
        match lines.get(first + 1..).map(|rest| grid(rest, options, Vec::new())) {
            Some(Ok(rest)) if rest.size().height > 1 => {
                Error::new(format!("{error}. If line {} is a title, remove it", lines[first].0))
            }
            _ => error,
        }
    })
}

fn grid(lines: &[Line], options: &MapOptions, mut notes: Vec<String>) -> Result<Map> {
    let separator =
        SEPARATORS.into_iter().find(|&mark| lines.iter().any(|line| line.1.trim().contains(mark)));
    let is_spaced = || {
        let words = || lines.iter().flat_map(|line| line.1.split_whitespace());
        words().all(|word| cell_mark(word).is_some()) && words().any(implies_separation)
    };
    let rows = match separator {
        Some(separator) => separated(lines, |line| line.split(separator).collect(), &mut notes)?,
        None if is_spaced() || is_numeric_table(lines) => {
            separated(lines, |line| line.split_whitespace().collect(), &mut notes)?
        }
        None => packed(lines, &mut notes)?,
    };
    marks::to_map(&rows, options, "text", &notes)
}

/// Numbers between spaces, some of them too long to be cells: labels, or values to complain of.
fn is_numeric_table(lines: &[Line]) -> bool {
    let words = || lines.iter().flat_map(|line| line.1.split_whitespace());
    lines.iter().any(|line| line.1.trim().contains(' '))
        && words().any(|word| cell_mark(word) == Some('0'))
        && words().all(|word| word.parse::<f64>().is_ok())
}

fn separated<'a>(
    lines: &[Line<'a>],
    split: impl Fn(&'a str) -> Vec<&'a str>,
    notes: &mut Vec<String>,
) -> Result<Vec<MarkRow<'a>>> {
    let cells = |line: &'a str| {
        // A line of separators alone would otherwise take memory out of all proportion.
        let mut cells = split(&line[..line.floor_char_boundary(64 * Size::MAX_SIDE as usize)]);
        cells.iter_mut().for_each(|cell| *cell = cell.trim().trim_matches('"'));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    };
    let mut lines: Vec<Line> = lines.iter().copied().filter(|line| !cells(line.1).is_empty()).collect();
    let counts_up = |labels: Vec<&str>, fewest: usize| {
        labels.len() >= fewest
            && [0, 1]
                .into_iter()
                .any(|first| labels.iter().zip(first..).all(|(label, n)| label.parse() == Ok(n as u32)))
    };
    let indent = |line: &Line<'a>| cells(line.1).iter().take_while(|cell| cell.is_empty()).count();
    let mut margin = lines.iter().map(indent).min().unwrap_or(0);
    // pandas and spreadsheets number the columns and rows; `0,1` alone could as well be a row.
    let has_corner = lines.first().is_some_and(|first| indent(first) > margin);
    let numbers_columns = |line: &Line<'a>| {
        let heading = cells(line.1).split_off(indent(line));
        let is_named = heading[0].contains(char::is_alphabetic) && counts_up(heading[1..].to_vec(), 3);
        is_named || counts_up(heading, if has_corner { 1 } else { 3 })
    };
    if lines.len() > 1 && numbers_columns(&lines[0]) {
        notes.push(format!("line {} numbers the columns", lines.remove(0).0));
    }
    if counts_up(lines.iter().map(|line| cells(line.1)[margin]).collect(), if has_corner { 1 } else { 3 }) {
        notes.push("the first column numbers the rows".into());
        margin += 1;
    }
    let row = |&(number, line): &Line<'a>| {
        let mark = |(column, cell): (usize, &str)| {
            let what = if cell.is_empty() { "is empty".into() } else { format!("holds `{}`", excerpt(cell)) };
            cell_mark(cell).ok_or_else(|| {
                Error::at_line(
                    number,
                    format!("column {} {what}; write 0 or 1, or one of # . 2-9 S G", column + 1),
                )
            })
        };
        let marks = cells(line).into_iter().enumerate().skip(margin).map(mark).collect::<Result<String>>()?;
        Ok(MarkRow { place: format!("line {number}"), marks: marks.into() })
    };
    lines.iter().map(row).collect()
}

fn packed<'a>(lines: &[Line<'a>], notes: &mut Vec<String>) -> Result<Vec<MarkRow<'a>>> {
    let row = |number: usize, marks: Cow<'a, str>| MarkRow { place: format!("line {number}"), marks };
    let filled = || lines.iter().filter(|line| is_filled(line));
    let has_floor_marks = filled().any(|line| line.1.contains(['.', '0', '1']));
    let is_even =
        filled().all(|line| Some(line.1.trim().len()) == filled().next().map(|first| first.1.trim().len()));
    let has_gaps = filled().any(|line| line.1.trim().contains(' '));
    if !has_gaps && (has_floor_marks || is_even && filled().all(|line| !line.1.starts_with(' '))) {
        return Ok(filled().map(|&(number, line)| row(number, line.trim().into())).collect());
    }

    let indent = filled().map(|line| line.1.len() - line.1.trim_start_matches(' ').len()).min().unwrap_or(0);
    // Only before an unbroken edge can blank columns be nothing but an indent.
    if indent > 0 && filled().all(|line| !line.1[indent..].starts_with(' ')) {
        notes.push("the indent is not cells".into());
        let unindented = |&(number, line): &Line<'a>| (number, line.get(indent..).unwrap_or(""));
        return packed(&lines.iter().map(unindented).collect::<Vec<_>>(), notes);
    }

    // Spaces are floor. Editors strip them from the ends of lines and add them there, so the last mark ends the grid.
    let width = filled().map(|line| line.1.trim_end().chars().count()).max().unwrap_or(0);
    Size::new(width.max(1) as u64, filled().count().max(1) as u64)?;
    if width >= 5
        && filled().count() >= 3
        && filled().all(|line| line.1.chars().skip(1).step_by(2).all(|mark| mark == ' '))
    {
        bail!(
            "every second column is blank, so a space may be floor or may separate cells; write . for floor"
        );
    }
    if filled().any(|line| line.1.chars().count() > width) {
        notes.push(
            "blanks beyond the last column with a mark are not cells (write . for an open edge)".into(),
        );
    }
    let (first, last) =
        (filled().next().map_or(0, |line| line.0), filled().next_back().map_or(0, |line| line.0));
    let has_border = filled().all(|line| line.1.starts_with('#'));
    let mut rows = Vec::new();
    for &(number, line) in lines {
        if !line.trim().is_empty() || line.len() >= width && !has_border {
            rows.push(row(
                number,
                line.chars().chain(std::iter::repeat(' ')).take(width).collect::<String>().into(),
            ));
        } else if (first..last).contains(&number) && !has_border {
            bail!(
                "line {number}: an empty line may be a row of floor or no row at all; fill it with . or remove it"
            );
        }
    }
    if rows.len() < lines.len() && !has_border {
        notes.push("empty lines above and below are not rows (write . for an open edge)".into());
    }
    Ok(rows)
}

/// `S` and `G` hide the weight of their cells.
pub(crate) fn write_text(grid: &Grid, ends: Option<Query>) -> String {
    let mut text = String::with_capacity(grid.size().cells() + grid.height() as usize);
    for point in grid.points() {
        text.push(match grid.cell(point) {
            _ if ends.is_some_and(|ends| ends.start == point) => 'S',
            _ if ends.is_some_and(|ends| ends.goal == point) => 'G',
            WALL => '#',
            FLOOR => '.',
            weight => char::from(b'0' + weight),
        });
        if point.x as u32 + 1 == grid.width() {
            text.push('\n');
        }
    }
    text
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_text(self, None))
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(parse(text, &MapOptions::default())?.ground)
    }
}
