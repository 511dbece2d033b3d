//! CSV files with named columns, read as they come back from pandas or a spreadsheet.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use super::cells::plain_text;
use crate::error::{Error, Result, bail};
use crate::util::files::write_file;
use crate::util::names::excerpt;

/// The header must begin within this many bytes.
const HEAD_BYTES: u64 = 1 << 16;
/// What pandas and R write for an empty cell.
const MISSING: [&str; 5] = ["", "nan", "na", "<na>", "null"];

pub(crate) fn csv_lines<R: IntoIterator<Item: AsRef<[u8]>>>(rows: impl IntoIterator<Item = R>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("the rows are of one length"));
    writer.into_inner().expect("writing to memory cannot fail")
}

pub(crate) fn write_csv<R: IntoIterator<Item: AsRef<[u8]>>>(
    path: &Path,
    rows: impl IntoIterator<Item = R>,
) -> Result<()> {
    write_file(path, csv_lines(rows))
}

/// A CSV file, one record at a time. Columns are found by name, in any order and letter case.
pub(crate) struct CsvReader {
    reader: csv::Reader<Box<dyn Read>>,
    record: csv::StringRecord,
    names: &'static [&'static str],
    places: Vec<Option<usize>>,
    width: usize,
    lines_above: usize,
    stops_before_lf: bool,
}

impl CsvReader {
    /// Every one of `names` must be there, except those in `optional`.
    pub fn open(path: &Path, names: &'static [&'static str], optional: &[&str]) -> Result<Self> {
        let mut text =
            BufReader::new(encoding_rs_io::DecodeReaderBytes::new(File::open(path).map_err(Error::new)?));
        let mut head = text.by_ref().take(HEAD_BYTES);
        let mut lines_above = 0;
        let (header, separator) = loop {
            let mut line = Vec::new();
            if head.read_until(b'\n', &mut line).map_err(Error::new)? == 0 {
                bail!("no header was found; it must name the columns {}", names.join(", "));
            }
            if let Some(separator) = separator_of(&String::from_utf8_lossy(&line), names) {
                break (line, separator);
            }
            lines_above += 1;
        };
        let stops_before_lf = header.ends_with(b"\r\n");
        let source: Box<dyn Read> = Box::new(Cursor::new(header).chain(text));
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(source);
        let mut file = Self {
            reader,
            record: Default::default(),
            names,
            places: Vec::new(),
            width: 0,
            lines_above,
            stops_before_lf,
        };
        file.read_record()?;
        file.width =
            (1..=file.record.len()).rfind(|&width| !file.record[width - 1].trim().is_empty()).unwrap_or(0);
        for name in names {
            let mut places = (0..file.width).filter(|&place| same_name(&file.record[place], name));
            match (places.next(), places.next()) {
                (None, _) if !optional.contains(name) => {
                    return Err(file.error(format!("the column `{name}` is missing; put it back")));
                }
                (_, Some(_)) => {
                    return Err(file.error(format!("two columns are named `{name}`; rename one")));
                }
                (place, None) => file.places.push(place),
            }
        }
        Ok(file)
    }

    /// Moves to the next record that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        while self.read_record()? {
            if self.record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            if self.record.len() < self.width
                || self.record.iter().skip(self.width).any(|cell| !cell.trim().is_empty())
            {
                let (found, width) = (self.record.len(), self.width);
                return Err(self.error(format!(
                    "the row has {found} cells but the header has {width}; mend or remove it, or finish an interrupted run with --resume"
                )));
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn read_record(&mut self) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.record).into_byte_record();
        let found = self.reader.read_byte_record(&mut bytes).map_err(Error::new)?;
        self.record = csv::StringRecord::from_byte_record_lossy(bytes);
        Ok(found)
    }

    /// An error at the line on which the present record ends.
    pub fn error(&self, message: impl Display) -> Error {
        let start = self.record.position().map_or(1, csv::Position::line);
        // The reader has passed the record's LF, unless a CR or the end of the file stopped it first.
        let line = self.reader.position().line().saturating_sub(u64::from(!self.stops_before_lf)).max(start);
        Error::at_line(self.lines_above + line as usize, message)
    }

    /// The cell in the column `names[column]`.
    pub fn text(&self, column: usize) -> &str {
        self.places[column].map_or("", |place| plain_text(self.record[place].trim()))
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, column: usize) -> Result<Option<T>> {
        self.value(column)
            .map(|text| text.replace(',', ".").parse().map_err(|error| self.error(error)))
            .transpose()
    }

    /// A number from 0 up, with a decimal point or comma.
    pub fn number(&self, column: usize) -> Result<Option<f64>> {
        let Some(text) = self.value(column) else { return Ok(None) };
        match text.parse().or_else(|_| text.replace(',', ".").parse::<f64>()) {
            Ok(value) if (0.0..1e300).contains(&value) => Ok(Some(value)),
            _ => Err(self.unfit(column, "a number from 0 up")),
        }
    }

    /// A whole number, which may be written as `12.0` or `1.2E+01`.
    pub fn whole(&self, column: usize) -> Result<Option<u64>> {
        let text = self.text(column);
        if let Ok(value) = text.parse() {
            return Ok(Some(value));
        }
        // `12,000` could be twelve or twelve thousand.
        let is_grouped =
            text.rsplit_once(['.', ',']).is_some_and(|(whole, tail)| tail.len() == 3 && whole.len() <= 3);
        match self.number(column) {
            Ok(value) if !is_grouped && value.is_none_or(|value| value.fract() == 0.0 && value < 2e19) => {
                Ok(value.map(|value| value as u64))
            }
            _ => Err(self.unfit(column, "a whole number without thousands separators")),
        }
    }

    pub fn required<T>(&self, column: usize, read: impl Fn(&Self, usize) -> Result<Option<T>>) -> Result<T> {
        read(self, column)?.ok_or_else(|| {
            self.error(format!("`{}` is empty; fill it in or remove the row", self.names[column]))
        })
    }

    fn value(&self, column: usize) -> Option<&str> {
        Some(self.text(column))
            .filter(|text| !MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(text)))
    }

    fn unfit(&self, column: usize, wanted: &str) -> Error {
        self.error(format!(
            "`{}` is `{}`; it must be {wanted}",
            self.names[column],
            excerpt(self.text(column))
        ))
    }
}

fn same_name(cell: &str, name: &str) -> bool {
    cell.trim().trim_matches('"').replace(' ', "_").eq_ignore_ascii_case(name)
}

/// The separator under which `line` names at least three of the columns.
fn separator_of(line: &str, names: &[&str]) -> Option<u8> {
    b",;\t|".iter().copied().find(|&separator| {
        line.split(char::from(separator))
            .filter(|cell| names.iter().any(|name| same_name(cell, name)))
            .count()
            >= 3
    })
}
