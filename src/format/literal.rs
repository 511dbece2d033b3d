//! A grid as JSON, or as a literal in Python, JavaScript, C#, Java and the like: a bracket of rows, where a row is a
//! string of marks or a bracket of cells. The code around it is passed over.

use super::marks::{Marks, Names, Rows, characters, number, single, some_of};
use super::options::Lines;
use super::{Map, MapOptions, legend, numbered_lines, titles};
use crate::error::{Error, Result, bail};
use crate::grid::Size;

const DEEPEST: usize = 64;
const MOST_TABLES: usize = 10_000;

/// Where the literal begins, if only a title is above it. `[Level 1]` is a title, and so is `[2019] draft` below one.
pub(super) fn start(text: &str, options: &MapOptions) -> Option<usize> {
    if text.trim_start().strip_prefix(['[', '{']).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)) {
        return Some(0);
    }
    let mut start = 0;
    for line in text.split_inclusive(['\r', '\n']) {
        let opens_rows = |rest: &str| {
            let is_row = rest.contains(',')
                && titles::words(rest.trim_end_matches([']', ',', ' ', '\r', '\n']))
                    .all(|word| number(word).is_some());
            is_row || rest.trim_start().chars().next().is_none_or(|next| "[\"".contains(next))
        };
        if line.trim_start().strip_prefix('[').is_some_and(opens_rows) {
            return Some(start);
        }
        // `maze = [[0, 1],` reads like words, but has begun the grid.
        let is_code = line.matches('[').count() > line.matches(']').count() && line.contains(['=', '(']);
        if is_code || !titles::may_be_in_title(line, options) {
            break;
        }
        start += line.len();
    }
    None
}

/// A file that holds nothing else from `start` on.
pub(super) fn parse(text: &str, start: usize, options: &MapOptions) -> Result<Map> {
    let title = numbered_lines(&text[..start]).count();
    let scanner = Scanner::scan(&text[start..], title + 1, options)?;
    let notes = Vec::from_iter((title > 0).then(|| titles::title_note(title)));
    scanner.map(true, options, notes).unwrap_or_else(|| {
        let fault = scanner
            .unclosed
            .map_or("there is no grid".into(), |line| format!("line {line}: a bracket is not closed"));
        bail!("{fault}; a map is an array of rows, such as [[0, 1], [0, 0]] or [\".#\", \"..\"], in which walls are cells and no cell is an object")
    })
}

/// The grid in some source code, if there is one.
pub(super) fn find(text: &str, options: &MapOptions) -> Option<Result<Map>> {
    Scanner::scan(text, 1, options).ok()?.map(false, options, Vec::new())
}

/// A bracket that holds only cells.
struct Row {
    lines: Lines,
    cells: Vec<u16>,
    /// The line of each cell, if all are strings.
    strings: Option<Vec<usize>>,
}

struct Table {
    lines: Lines,
    size: (usize, usize),
    /// Each with its line. A row of a table of strings has one cell, whose characters are the marks.
    rows: Vec<(usize, Vec<u16>)>,
    is_of_strings: bool,
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    names: Names,
    tables: Vec<Table>,
    unclosed: Option<usize>,
}

impl<'a> Scanner<'a> {
    fn scan(text: &'a str, line: usize, options: &MapOptions) -> Result<Self> {
        let mut scanner =
            Self { rest: text, line, names: Names::default(), tables: Vec::new(), unclosed: None };
        if let Some(row) = scanner.bracket(0)? {
            scanner.keep_strings(row);
        }
        let is_chosen = |table: &Table| options.lines.is_none_or(|lines| lines.contains(table.rows[0].0));
        scanner.tables.retain(is_chosen);
        Ok(scanner)
    }

    /// Reads to the end of a bracket, or at depth 0 of the text. Gives it back if it is a row.
    fn bracket(&mut self, depth: usize) -> Result<Option<Row>> {
        let (first, tables) = (self.line, self.tables.len());
        let (mut cells, mut strings, mut rows, mut is_plain) =
            (Vec::new(), Some(Vec::new()), Vec::new(), true);
        loop {
            if depth > DEEPEST
                || cells.len().max(rows.len()) as u64 > Size::MAX_SIDE
                || self.tables.len() > MOST_TABLES
            {
                bail!(
                    "line {}: the grid is too large, over 32,768 a side, or has too many brackets",
                    self.line
                );
            }
            self.skip_blanks();
            match self.rest.chars().next() {
                None if depth > 0 => {
                    self.unclosed.get_or_insert(first);
                    return Ok(None);
                }
                None => break,
                Some(']' | '}' | ')') => {
                    self.take(1);
                    if depth > 0 {
                        break;
                    }
                }
                Some('[' | '{' | '(') => {
                    self.take(1);
                    let row = self.bracket(depth + 1)?;
                    is_plain &= row.is_some();
                    rows.extend(row);
                }
                Some(quote @ ('"' | '\'')) => {
                    let text = self.string(quote);
                    cells.push(self.names.number(&text)?);
                    strings.iter_mut().for_each(|lines| lines.push(self.line));
                }
                Some(_) => match self.word() {
                    Some(word) => {
                        is_plain &= !word.contains([':', '=']);
                        cells.push(self.names.number(word)?);
                        strings = None;
                    }
                    None => continue,
                },
            }
        }
        let lines = Lines(first, self.line);
        is_plain &= self.tables.len() == tables;
        if is_plain && rows.is_empty() {
            return Ok(Some(Row { lines, cells, strings }));
        }
        // Outside all brackets, a single one is no row of a table.
        if is_plain && cells.is_empty() && (depth > 0 || rows.len() > 1) && self.keep_table(lines, &mut rows)
        {
            return Ok(None);
        }
        rows.into_iter().for_each(|row| self.keep_strings(row));
        Ok(None)
    }

    /// Says whether `rows` are those of one grid, and not each a grid of strings.
    fn keep_table(&mut self, lines: Lines, rows: &mut Vec<Row>) -> bool {
        let name = |&cell: &u16| self.names.all[usize::from(cell)].as_str();
        let is_cell = |name: &str| {
            single(name).is_some()
                || name.chars().all(char::is_alphabetic)
                || name.len() <= 4 && number(name).is_some()
        };
        let is_of_strings = rows.iter().all(|row| row.strings.is_some() && row.cells.len() == 1)
            && rows.iter().any(|row| single(name(&row.cells[0])).is_none());
        if !is_of_strings
            && rows.iter().all(|row| row.strings.is_some() && !row.cells.iter().map(name).all(is_cell))
        {
            return false;
        }
        self.keep(lines, rows.drain(..).map(|row| (row.lines.0, row.cells)).collect(), is_of_strings);
        true
    }

    fn keep_strings(&mut self, Row { lines, cells, strings }: Row) {
        if let Some(strings) = strings.filter(|strings| !strings.is_empty()) {
            self.keep(
                lines,
                strings.into_iter().zip(cells).map(|(line, cell)| (line, vec![cell])).collect(),
                true,
            );
        }
    }

    fn keep(&mut self, lines: Lines, rows: Vec<(usize, Vec<u16>)>, is_of_strings: bool) {
        let first = &rows[0].1;
        let width =
            if is_of_strings { self.names.all[usize::from(first[0])].chars().count() } else { first.len() };
        self.tables.push(Table { lines, size: (width, rows.len()), rows, is_of_strings });
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn line_end(&self) -> usize {
        self.rest.find(['\r', '\n']).unwrap_or(self.rest.len())
    }

    /// Spaces, commas and comments.
    fn skip_blanks(&mut self) {
        loop {
            let bytes = match self.rest.as_bytes() {
                [b'\r', b'\n', ..] | [b' ' | b'\t' | b',' | b';', ..] => 1,
                [b'\r' | b'\n', ..] => {
                    self.line += 1;
                    1
                }
                [b'#', ..] | [b'/', b'/', ..] | [b'-', b'-', ..] => self.line_end(),
                [b'/', b'*', ..] => {
                    let end = self.rest.find("*/").map_or(self.rest.len(), |end| end + 2);
                    self.line += numbered_lines(&self.rest[..end]).count() - 1;
                    end
                }
                _ => return,
            };
            self.take(bytes);
        }
    }

    /// A quote that is not closed, as in prose, ends with its line.
    fn string(&mut self, quote: char) -> String {
        let mut is_escaped = false;
        let ends = |mark: char| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = mark == '\\' && !was_escaped;
            matches!(mark, '\r' | '\n') || mark == quote && !was_escaped
        };
        self.take(1);
        let text = self.take(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.take(self.rest.starts_with(quote).into());
        let unescaped = || serde_json::from_str(&format!("\"{text}\"")).ok();
        text.contains('\\').then(unescaped).flatten().unwrap_or_else(|| text.into())
    }

    /// `None` for what only introduces a bracket, as in `new int[] {`, `list(` and `vec![`.
    fn word(&mut self) -> Option<&'a str> {
        let end =
            self.rest.find(|mark: char| " \t\r\n,;[]{}()\"'#".contains(mark)).unwrap_or(self.rest.len());
        let word = self.take(end);
        if !word.starts_with(char::is_alphabetic) || word.contains('=') {
            return Some(word);
        }
        let is_prefix = word == "new" || self.rest.starts_with(['[', '{', '(']);
        while self.rest.starts_with("[]") {
            self.take(2);
        }
        (!is_prefix).then_some(word)
    }

    /// Lists of cells or of directions are small tables too, so a small one counts only where it is all there is.
    fn map(&self, is_alone: bool, options: &MapOptions, mut notes: Vec<String>) -> Option<Result<Map>> {
        let large: Vec<&Table> =
            self.tables.iter().filter(|table| table.size.0 >= 3 && table.size.1 >= 2).collect();
        let table = match (&large[..], &self.tables[..]) {
            ([table], _) => *table,
            ([], [table]) if is_alone || table.size.1 >= 2 && table.lines.0 <= 2 => table,
            ([], _) => return None,
            _ => return Some(Err(choice(&large))),
        };
        notes
            .extend((table.lines.0 < table.lines.1).then(|| format!("the grid is on lines {}", table.lines)));
        let format = if is_alone { "JSON" } else { "a literal" };
        Some(self.marks(table).and_then(|marks| legend::to_map(&marks, options, format, &notes)))
    }

    fn marks(&self, table: &Table) -> Result<Marks> {
        let (mut rows, name) = (Rows::default(), |&cell: &u16| self.names.all[usize::from(cell)].as_str());
        for (number, (line, cells)) in (1..).zip(&table.rows) {
            let place = format!("line {line}, row {number}");
            match table.is_of_strings {
                true => rows.push(place, characters(name(&cells[0])))?,
                false => rows.push(place, cells.iter().map(name))?,
            }
        }
        rows.finish()
    }
}

fn choice(tables: &[&Table]) -> Error {
    let described =
        tables.iter().map(|table| format!("{}x{} on lines {}", table.size.0, table.size.1, table.lines));
    let lead = format!("there are several grids: {}", some_of(described));
    let largest =
        tables.iter().rev().max_by_key(|table| table.size.0 * table.size.1).expect("there are several");
    let lines = Lines(largest.rows[0].0, largest.rows[largest.rows.len() - 1].0);
    match tables.iter().filter(|table| lines.contains(table.rows[0].0)).count() {
        1 => Error::new(format!("{lead}; choose one with --lines"))
            .proposing(["--lines".into(), lines.to_string()]),
        _ => Error::new(format!("{lead}; keep one, or put each on lines of its own and choose with --lines")),
    }
}
