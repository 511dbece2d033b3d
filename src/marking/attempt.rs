//! Checking one file of a submission, by running `mazebench check --json` on a working copy.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::Value;

use super::scratch::{Scratch, name_in_copy};
use super::submission::Submission;
use super::witness::Witness;
use crate::error::{InFile, Result, bail};
use crate::solver::{Ending, Limits};
use crate::util::launch::own_command;
use crate::util::names::printable;
use crate::util::words::{count, trimmed};

/// What is the same for every submission.
pub(crate) struct Checker {
    /// Those for `mazebench check`.
    pub flags: Vec<String>,
    pub limits: Limits,
    /// Once it is set, every check ends at once.
    pub is_cancelled: &'static AtomicBool,
}

pub(super) enum Outcome {
    Judged(Box<Judged>),
    /// `check` found nothing that it could call, and says why.
    Refused(String),
    /// The check could not start, or did not reach its end.
    Unfinished(String),
}

/// The keys of `check --json` that marking uses.
#[derive(Deserialize)]
pub(super) struct Judged {
    pub passed: bool,
    pub causes: Vec<String>,
    pub remarks: Vec<String>,
    pub moves: String,
    pub function: Option<String>,
    pub findings: Vec<Finding>,
    pub report: String,
    /// The text of the file for `--replay`.
    #[serde(skip)]
    pub failure: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Finding {
    pub cause: String,
    pub evidence: String,
    pub fix: String,
    pub counterexample: Witness,
}

impl Checker {
    pub(super) fn attempt(&self, submission: &Submission, file: &Path) -> Outcome {
        self.run(submission, file).unwrap_or_else(|error| Outcome::Unfinished(error.to_string()))
    }

    fn run(&self, submission: &Submission, file: &Path) -> Result<Outcome> {
        let scratch = Scratch::new()?;
        let (output, failure) = (scratch.file("result.json"), scratch.file("failure.txt"));
        let argument = as_argument(&name_in_copy(file));
        let mut command = own_command().in_file(Path::new("mazebench"))?;
        command.args(["check", "--json", "--save"]).arg(&failure).args(&self.flags).arg(&argument);
        command.current_dir(scratch.copy(submission)?);
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.temp())));
        command.stdin(Stdio::null()).stdout(File::create(&output).in_file(file)?).stderr(Stdio::null());

        let status = match self.limits.run(command, self.is_cancelled).in_file(file)? {
            Ending::Exited(status) => status,
            Ending::OutOfTime => bail!(
                "It was stopped after {} seconds. To allow more, pass --time-limit.",
                trimmed(self.limits.time.as_secs_f64(), 3)
            ),
            Ending::OutOfMemory => bail!(
                "It was stopped for using over {} MB of memory. Look for a loop that adds to a list without end. To allow more, pass --memory-limit.",
                count(self.limits.megabytes)
            ),
            Ending::Cancelled => bail!("The check was interrupted."),
        };
        let Ok(mut json) = serde_json::from_slice::<Value>(&fs::read(&output).unwrap_or_default()) else {
            bail!("The check ended without a result ({status}).");
        };
        let failure = fs::read_to_string(failure).ok();
        clean(&mut json, &scratch);
        if let Some(error) = json["error"].as_str() {
            return Ok(Outcome::Refused(error.to_owned()));
        }
        let judged: Judged = serde_json::from_value(json).in_file(file)?;
        Ok(Outcome::Judged(Box::new(Judged { failure, ..judged })))
    }
}

/// A path that cannot be taken for a flag.
pub(super) fn as_argument(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

/// Any string may quote the submission, so each loses its control codes and the path of the scratch folder.
fn clean(json: &mut Value, scratch: &Scratch) {
    match json {
        Value::String(text) => {
            let lines = scratch.hidden_in(text);
            *text =
                lines.chars().map(|letter| if letter == '\n' { letter } else { printable(letter) }).collect();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| clean(item, scratch)),
        Value::Object(fields) => fields.values_mut().for_each(|field| clean(field, scratch)),
        _ => {}
    }
}
