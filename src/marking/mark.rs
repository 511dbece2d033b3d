//! The result of one submission, and the feedback for its author.

use std::path::{Path, PathBuf};

use super::attempt::{Checker, Judged, Outcome, as_argument};
use super::imports::{beginning, uses};
use super::likeliest::{holds_a_search, is_named_as_a_search};
use super::submission::Submission;
use crate::util::names::{excerpt_of, printable};
use crate::util::shell::quoted;
use crate::util::words::listed;

/// A refusal takes seconds, and a game may have hundreds of files.
const MOST_FILES_TRIED: usize = 6;
const MOST_LETTERS_IN_REASON: usize = 300;

/// How the remarks begin that are true of many right solvers, and so tell a teacher nothing about this one.
const ROUTINE_REMARKS: [&str; 7] = [
    "It gives a path where the ",
    "It gives no answer where the ",
    "It reads the whole grid before it searches",
    "The check left out ",
    "Some wrong answers are not explained",
    "In a copy of the file, ",
    "Uses: ",
];

pub(super) const PASSED: &str = "passed";
pub(super) const FAILED: &str = "failed";
pub(super) const NOT_CHECKED: &str = "not checked";

pub(crate) struct Mark<'a> {
    pub(super) submission: &'a Submission,
    checker: &'a Checker,
    /// The one that `outcome` is about.
    file: Option<&'a PathBuf>,
    outcome: Outcome,
    /// Sentences about the submission's other files.
    notes: Vec<String>,
}

struct Refusal<'a> {
    file: &'a PathBuf,
    why: String,
}

impl<'a> Mark<'a> {
    /// Tries the likeliest files in turn, until one is not refused. If all are, the first refusal stands.
    pub fn of(submission: &'a Submission, checker: &'a Checker) -> Self {
        let mark = |file, outcome, notes| Self { submission, checker, file, outcome, notes };
        let files = match &submission.candidates {
            Ok(files) => files,
            Err(why) => return mark(None, Outcome::Refused(why.clone()), Vec::new()),
        };
        let mut refusals = Vec::new();
        for file in files {
            if refusals.len() == MOST_FILES_TRIED || would_stand_in(submission, file, &refusals) {
                continue;
            }
            match checker.attempt(submission, file) {
                Outcome::Refused(why) => refusals.push(Refusal { file, why }),
                outcome => return mark(Some(file), outcome, notes(submission, file, &refusals)),
            }
        }
        let Refusal { file, why } = refusals.remove(0);
        mark(Some(file), Outcome::Refused(why), notes(submission, file, &refusals))
    }

    pub fn has_passed(&self) -> bool {
        self.result() == PASSED
    }

    pub(super) fn result(&self) -> &'static str {
        match self.judged() {
            Some(judged) if judged.passed => PASSED,
            Some(_) => FAILED,
            None => NOT_CHECKED,
        }
    }

    pub(super) fn judged(&self) -> Option<&Judged> {
        match &self.outcome {
            Outcome::Judged(judged) => Some(judged),
            Outcome::Refused(_) | Outcome::Unfinished(_) => None,
        }
    }

    pub(super) fn name(&self) -> String {
        self.submission.name.chars().map(printable).collect()
    }

    /// The file that was checked, within the submission.
    pub(super) fn file(&self) -> Option<String> {
        self.file.map(|file| shown(file))
    }

    /// That file, if the submission's name does not say it already.
    pub(super) fn file_in_subfolder(&self) -> Option<String> {
        self.file().filter(|_| self.submission.is_subfolder)
    }

    pub(super) fn causes(&self) -> &[String] {
        self.judged().map_or(&[], |judged| &judged.causes)
    }

    /// Each is one line. For a submission that was not checked, the first says why.
    pub(super) fn remarks(&self) -> Vec<String> {
        match &self.outcome {
            Outcome::Judged(judged) => {
                let remarks = judged.remarks.iter().map(|remark| remark.replace('\n', " "));
                self.notes.iter().cloned().chain(remarks).collect()
            }
            Outcome::Refused(why) | Outcome::Unfinished(why) => {
                [reason(why, self.file)].into_iter().chain(self.notes.iter().cloned()).collect()
            }
        }
    }

    /// Those that a table has room for: why it was not checked, or what may change how its result is read.
    pub(super) fn remarks_for_table(&self) -> Vec<String> {
        let mut remarks = self.remarks();
        if self.judged().is_some() {
            remarks.retain(|remark| !ROUTINE_REMARKS.iter().any(|routine| remark.starts_with(routine)));
        } else {
            remarks.truncate(1);
        }
        remarks
    }

    pub(super) fn saved_failure(&self) -> Option<&str> {
        self.judged()?.failure.as_deref()
    }

    /// `out` is the folder of marks.
    pub(super) fn feedback(&self, out: &Path) -> String {
        let mut heading = vec![format!("{}: {}", self.name(), self.result())];
        heading.extend(self.file_in_subfolder().map(|file| format!("File: {file}")));
        heading.extend(self.notes.iter().cloned());
        let body = match &self.outcome {
            Outcome::Judged(judged) => &judged.report,
            Outcome::Refused(why) | Outcome::Unfinished(why) => why,
        };
        let mut text = format!("{}\n\n{}\n", heading.join("\n"), body.trim_end());
        if let Some(command) = self.replay_command(out) {
            text += &format!(
                "\nTo replay just this case, from the folder in which the check was run:\n  {command}\n"
            );
        }
        text
    }

    /// `None` also where a path cannot be written as text.
    fn replay_command(&self, out: &Path) -> Option<String> {
        let word = |path: PathBuf| {
            let text = path.to_str().filter(|text| text.chars().all(|letter| printable(letter) == letter))?;
            Some(quoted(&as_argument(text)))
        };
        self.saved_failure()?;
        let flags: String = self.checker.flags.iter().map(|flag| format!(" {flag}")).collect();
        let failure = word(out.join(self.submission.failure_file()))?;
        let solver = word(self.submission.folder.join(self.file?))?;
        Some(format!("mazebench check --replay {failure}{flags} {solver}"))
    }
}

/// A broken `astar.py` must not pass on the strength of the `bfs.py` beside it. A file that calls it may still be tried.
fn would_stand_in(submission: &Submission, file: &Path, refusals: &[Refusal]) -> bool {
    let path = |file: &Path| submission.folder.join(file);
    let calls = |caller: &Path, callee: &Path| uses(&beginning(&path(caller)), callee);
    // Such as a `run.py` that only starts the search in `lab3.py`.
    let only_starts_it = |refused: &Path| calls(refused, file) && !is_named_as_a_search(file);
    let is_the_search = |refused: &Path| {
        holds_a_search(&path(refused)) || is_named_as_a_search(refused) && !only_starts_it(refused)
    };
    let search = refusals.iter().find(|refusal| is_the_search(refusal.file));
    search.is_some_and(|search| !calls(file, search.file))
}

/// The teacher must be able to see that the wrong file may have been `checked`.
fn notes(submission: &Submission, checked: &PathBuf, refusals: &[Refusal]) -> Vec<String> {
    let was_tried = |file: &PathBuf| file == checked || refusals.iter().any(|refusal| refusal.file == file);
    let is_rival = |file: &Path| is_named_as_a_search(file) || holds_a_search(&submission.folder.join(file));
    let rivals = submission.candidates.iter().flatten().filter(|file| !was_tried(file) && is_rival(file));
    let lists: [(&str, Vec<&PathBuf>); 3] = [
        ("Could not be checked", refusals.iter().map(|refusal| refusal.file).collect()),
        ("Not tried", rivals.take(MOST_FILES_TRIED).collect()),
        ("Uses", submission.borrowed_files().iter().collect()),
    ];
    let lists = lists.into_iter().filter(|(_, files)| !files.is_empty());
    lists
        .map(|(label, files)| format!("{label}: {}.", listed(files.iter().map(|file| shown(file)))))
        .collect()
}

/// The first line of a refusal, as a sentence without the file's name. The rest quotes the file or gives a draft.
fn reason(refusal: &str, file: Option<&PathBuf>) -> String {
    let line = refusal.lines().next().unwrap_or_default();
    let after_name = file.and_then(|file| line.strip_prefix(&format!("{}:", as_argument(&shown(file)))));
    let line = match after_name {
        Some(rest) if rest.starts_with(|letter: char| letter.is_ascii_digit()) => format!("line {rest}"),
        Some(rest) => rest.to_owned(),
        None => line.to_owned(),
    };
    let line = excerpt_of(MOST_LETTERS_IN_REASON, line.trim().trim_end_matches(':'));
    if line.ends_with(['.', '?', '…']) { line } else { line + "." }
}

fn shown(file: &Path) -> String {
    file.to_string_lossy().chars().map(printable).collect()
}
