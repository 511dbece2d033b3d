//! A row for each submission: in the terminal, as CSV and as JSON.

use std::path::Path;

use serde_json::{Value, json};

use super::mark::{FAILED, Mark, NOT_CHECKED, PASSED};
use crate::report::{Cell, Table};
use crate::store::{csv_lines, spreadsheet_text};
use crate::util::names::excerpt_of;
use crate::util::words::{count, counted};

const COLUMNS: [&str; 8] =
    ["file", "result", "causes", "remarks", "checked", "function", "moves", "feedback"];
/// Keeps a row with one remark to one line of a wide terminal.
const MOST_LETTERS: usize = 60;

pub(crate) fn table(marks: &[Mark]) -> Table {
    let has_subfolders = marks.iter().any(|mark| mark.file_in_subfolder().is_some());
    let mut header = vec!["file"];
    header.extend(has_subfolders.then_some("checked"));
    header.extend(["result", "moves", "causes or remark"]);
    let row = |mark: &Mark| {
        let mut cells = vec![mark.name()];
        cells.extend(has_subfolders.then(|| mark.file_in_subfolder().unwrap_or_default()));
        cells.extend([mark.result().into(), moves(mark).unwrap_or_default(), causes_or_remark(mark)]);
        cells.into_iter().map(Cell::text).collect()
    };
    Table::new(header, marks.iter().map(row).collect())
}

fn causes_or_remark(mark: &Mark) -> String {
    let mut parts: Vec<String> =
        mark.remarks_for_table().iter().map(|remark| excerpt_of(MOST_LETTERS, remark)).collect();
    if !mark.causes().is_empty() {
        parts.insert(0, mark.causes().join(", "));
    }
    parts.join("  ")
}

pub(crate) fn totals(marks: &[Mark]) -> String {
    let totals = [PASSED, FAILED, NOT_CHECKED].map(|result| {
        format!("{} {result}", count(marks.iter().filter(|mark| mark.result() == result).count()))
    });
    format!("{}: {}.", counted(marks.len(), "submission"), totals.join(", "))
}

pub(super) fn csv(marks: &[Mark]) -> Vec<u8> {
    let mut rows = vec![COLUMNS.map(String::from)];
    for mark in marks {
        let cells = [
            mark.name(),
            mark.result().into(),
            mark.causes().join(" "),
            mark.remarks().join(" "),
            mark.file().unwrap_or_default(),
            function(mark).unwrap_or_default(),
            moves(mark).unwrap_or_default(),
            mark.submission.feedback_file(),
        ];
        rows.push(cells.map(|cell| spreadsheet_text(&cell).into_owned()));
    }
    csv_lines(rows)
}

/// `out` is the folder of marks.
pub(crate) fn json(marks: &[Mark], out: &Path) -> Value {
    let row = |mark: &Mark| {
        json!({
            "file": mark.name(),
            "result": mark.result(),
            "causes": mark.causes(),
            "remarks": mark.remarks(),
            "checked": mark.file(),
            "function": function(mark),
            "moves": moves(mark),
            "feedback": mark.submission.feedback_file(),
        })
    };
    json!({
        "passed": marks.iter().all(Mark::has_passed),
        "out": out.to_string_lossy(),
        "submissions": marks.iter().map(row).collect::<Vec<_>>(),
    })
}

fn function(mark: &Mark) -> Option<String> {
    mark.judged()?.function.clone()
}

pub(super) fn moves(mark: &Mark) -> Option<String> {
    Some(mark.judged()?.moves.clone())
}
