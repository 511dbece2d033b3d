//! Checking a folder of submissions, for a teacher.
//!
//! `submission` lists them, and `likeliest` orders their files. An `attempt` runs `mazebench check --json` on one
//! file, as a child process in a `scratch` folder, so nothing that a submission does can stop the others. The attempts
//! give a `mark`. The marks give the `sheet` and the `page`, which go into the `out_folder`.

mod attempt;
mod imports;
mod likeliest;
mod mark;
mod out_folder;
mod page;
mod scratch;
mod sheet;
mod submission;
mod witness;

use std::path::Path;

pub(crate) use attempt::Checker;
pub(crate) use mark::Mark;
pub(crate) use sheet::{json, table, totals};
pub(crate) use submission::{FEEDBACK, Submission, submissions_in};

use crate::error::Result;
use crate::store::PAGE;
use out_folder::OutFolder;

pub(crate) const SHEET: &str = "check.csv";

/// Fails if writing the marks would replace a file of the user's. It is best known before minutes of checking.
pub(crate) fn make_room(out: &Path, submissions: &[Submission]) -> Result<()> {
    let mut names = vec![SHEET.to_owned(), PAGE.to_owned()];
    for submission in submissions {
        names.extend([submission.feedback_file(), submission.failure_file()]);
    }
    OutFolder::open(out)?.refuse_to_overwrite(&names)
}

/// `command` is the one that made the marks.
pub(crate) fn write(out: &Path, marks: &[Mark], command: &str) -> Result<()> {
    let mut files = vec![
        (SHEET.to_owned(), sheet::csv(marks)),
        (PAGE.to_owned(), page::page(marks, out, command).into()),
    ];
    for mark in marks {
        files.push((mark.submission.feedback_file(), mark.feedback(out).into()));
        if let Some(failure) = mark.saved_failure() {
            files.push((mark.submission.failure_file(), failure.into()));
        }
    }
    OutFolder::open(out)?.replace(&files)
}
