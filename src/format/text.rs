//! Grids as text. Each line is boiled down to one mark per cell, whatever separates the cells.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::marks::{self, MarkRow, cell_mark};
use super::source::numbered_lines;
use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Query, Size, WALL};
use crate::names::excerpt;

type Line<'a> = (usize, &'a str);

pub(super) fn parse(text: &str, options: &MapOptions) -> Result<Map> {
    // Blank lines may double the count, and the rest is room for titles.
    let most_lines = 2 * Size::MAX_SIDE as usize + 1000;
    let mut lines: Vec<Line> = numbered_lines(text).take(most_lines + 1).collect();
    if lines.len() > most_lines {
        bail!("the grid is too large; the limit is 32,768 rows");
    }
    let last_row = lines.iter().rfind(|line| !line.1.trim().is_empty()).map_or("", |line| line.1);
    let is_above_the_grid = |(_, line): &&Line| {
        line.trim().is_empty() || is_title(line, options) && !is_damaged_row(line, last_row)
    };
    let titles = lines.iter().take_while(is_above_the_grid).count();
    let titles =
        lines[..titles].iter().rposition(|line| !line.1.trim().is_empty()).map_or(0, |last| last + 1);
    let mut notes =
        Vec::from_iter((titles > 0).then(|| format!("the text down to line {titles} is a title")));
    lines.drain(..titles);
    if drop_size_line(&mut lines) {
        notes.push("the first line is the size".into());
    }

    let separator =
        [';', '\t', ','].into_iter().find(|&mark| lines.iter().any(|line| line.1.trim().contains(mark)));
    let is_spaced = || {
        let words = || lines.iter().flat_map(|line| line.1.split_whitespace());
        words().all(|word| cell_mark(word).is_some())
            && words().any(|word| matches!(cell_mark(word), Some('.' | '0' | '1')))
    };
    let rows = match separator {
        Some(separator) => separated(&lines, |line| line.split(separator).collect(), &mut notes)?,
        None if is_spaced() || is_numeric_table(&lines) => {
            separated(&lines, |line| line.split_whitespace().collect(), &mut notes)?
        }
        None => packed(&lines, &mut notes)?,
    };
    marks::to_map(&rows, options, "text", &notes)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ";,".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a line with letters in it is shaped like a row all the same. It must then be refused, not passed over.
fn is_damaged_row(line: &str, other_row: &str) -> bool {
    let cells = words(line).filter(|word| matches!(cell_mark(word), Some('#' | '.' | '0' | '1'))).count();
    let letters: HashSet<char> = line.chars().filter(|mark| mark.is_alphabetic()).collect();
    match words(other_row).count() {
        1 => {
            words(line).count() == 1
                && line.trim().chars().count() == other_row.trim().chars().count()
                && letters.len() <= 3
        }
        columns => 2 * cells >= columns.max(words(line).count()) && words(line).count() >= columns,
    }
}

/// Words, the names of columns, or a spreadsheet's `sep=;`. One stray mark does not make a title.
fn is_title(line: &str, options: &MapOptions) -> bool {
    let words = || words(line);
    let is_foreign = |c: char| c.is_alphabetic() && !"SGEsge".contains(c) && !options.names_as_wall(c);
    let mut letters: Vec<char> = words()
        .filter(|word| cell_mark(word).is_none() || word.len() == 1)
        .flat_map(str::chars)
        .filter(|&c| is_foreign(c))
        .take(99)
        .collect();
    let count = letters.len();
    letters.dedup();
    // V1 V2 V3, as R names columns.
    line.starts_with("sep=")
        || letters.len() >= 2
        || count >= 2
            && words().all(|word| word.contains(is_foreign) && word.contains(|c: char| c.is_ascii_digit()))
}

/// `7 5` above five rows, or above rows of five.
fn drop_size_line(lines: &mut Vec<Line>) -> bool {
    let mut filled = lines.iter().enumerate().filter(|(_, line)| !line.1.trim().is_empty());
    let Some((place, (_, first))) = filled.next() else { return false };
    let numbers: Option<Vec<usize>> =
        first.split_whitespace().take(3).map(|word| word.parse().ok()).collect();
    let (next, height) = (filled.clone().next(), filled.count());
    let is_wider = next.is_some_and(|(_, line)| line.1.split_whitespace().count() != 2);
    let is_size = matches!(numbers.as_deref(), Some(&[a, b]) if is_wider && a.min(b) > 1 && (a == height || b == height));
    lines.drain(..if is_size { place + 1 } else { 0 });
    is_size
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
    if lines.len() > 1
        && counts_up(cells(lines[0].1).split_off(indent(&lines[0])), if has_corner { 1 } else { 3 })
    {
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
    let filled = || lines.iter().filter(|line| !line.1.trim().is_empty());
    let has_floor_marks = filled().any(|line| line.1.contains(['.', '0', '1']));
    let is_even =
        filled().all(|line| Some(line.1.trim().len()) == filled().next().map(|first| first.1.trim().len()));
    let has_gaps = filled().any(|line| line.1.trim().contains(' '));
    if !has_gaps && (has_floor_marks || is_even && filled().all(|line| !line.1.starts_with(' '))) {
        return Ok(filled().map(|&(number, line)| row(number, line.trim().into())).collect());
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
        notes.push("blanks beyond the last column with a mark are not cells".into());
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
