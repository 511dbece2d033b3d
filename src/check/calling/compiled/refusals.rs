//! Saying which draft got furthest, and which line of it to complete.

use crate::check::calling::Refusal;
use crate::error::Error;
use crate::glue::compiled::Program;
use crate::glue::compiled::directives::CALL;
use crate::glue::{BLANK, Draft};
use crate::solver::compiled::Diagnostic;
use crate::solver::{Glue, Script};
use crate::util::names::{excerpt, excerpt_of, printable};
use crate::util::shell::quoted;
use crate::util::words::listed;

const MOST_NAMES: usize = 12;
const MOST_LETTERS: usize = 300;

/// How far a draft got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Drafted,
    Runs,
    Answers,
}

pub(super) struct Failure {
    pub stage: Stage,
    why: String,
    /// With a line marked.
    source: String,
}

impl Failure {
    pub fn incomplete(draft: &Draft) -> Self {
        let why = format!("the call of {} could not be worked out in full", excerpt(&draft.entry));
        Self { stage: Stage::Drafted, why, source: draft.source.clone() }
    }

    pub fn of_compiler(draft: &Draft, error: &Diagnostic) -> Self {
        let message = excerpt_of(MOST_LETTERS, &error.message);
        let why = format!("the draft that calls {} does not compile: {message}", excerpt(&draft.entry));
        Self { stage: Stage::Drafted, why, source: marked(&draft.source, error.line().saturating_sub(1)) }
    }

    /// `what` follows the function's name.
    pub fn of_answers(stage: Stage, draft: &Draft, what: String) -> Self {
        let why = format!("{} {what}. The fault may be in the way that it was called", excerpt(&draft.entry));
        Self { stage, why, source: marked(&draft.source, usize::MAX) }
    }
}

/// Marks the line at this place, or else the call of the search.
fn marked(source: &str, place: usize) -> String {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    let call = lines.iter().position(|line| line.contains(CALL)).map(|above| above + 1);
    if let Some(place) = Some(place).filter(|&place| place < lines.len()).or(call) {
        lines[place] += &format!(" // {BLANK}");
    }
    lines.join("\n") + "\n"
}

pub(super) fn none_works(script: &Script, failure: Failure) -> Refusal {
    with_draft(script, &failure.why, failure.source)
}

pub(super) fn no_search(script: &Script, program: &Program, name: Option<&str>) -> Refusal {
    let names: Vec<String> =
        program.function_names().iter().take(MOST_NAMES).map(|entry| excerpt(entry)).collect();
    let names = if names.is_empty() { "none but main".into() } else { listed(names) };
    match name {
        Some(name) => {
            let path = script.path.display();
            Error::new(format!("{path}: there is no function `{}`; it has {names}.", excerpt(name))).into()
        }
        None => {
            let why = format!(
                "no function looks like a search of a grid; it has {names}. If the search is in main, move it to a function"
            );
            with_draft(script, &why, program.empty_draft().source)
        }
    }
}

fn with_draft(script: &Script, why: &str, source: String) -> Refusal {
    let indented = |line: &str| format!("    {line}").trim_end().chars().map(printable).collect();
    let shown: Vec<String> = source.lines().map(indented).collect();
    let glue = format!("glue.{}", crate::format::extension(&script.path));
    let fault = format!("{}: {why}.", script.path.display());
    let text = format!(
        "{fault} This is the draft of its glue:\n\n{}\n\nSave the draft, complete the marked line, and check it:\n\n    \
         mazebench check {} --glue {glue}\n    mazebench check {glue}",
        shown.join("\n"),
        quoted(&script.path.to_string_lossy())
    );
    Refusal { error: Error::new(text), draft: Some(source), fault: Some(Error::new(fault)) }
}

pub(super) fn saved_glue_fails(script: &Script, glue: &Glue, why: &str) -> Error {
    let file = glue.file.as_ref().unwrap_or(&script.path).display();
    Error::new(match glue.source.lines().position(|line| line.contains(BLANK)) {
        Some(place) => format!("{file}:{}: the glue {why}. Complete this line, and try again.", place + 1),
        None => format!("{file}: the glue {why}. It must return a path from start to goal, or its length."),
    })
}

pub(super) fn speaks_the_protocol(script: &Script) -> Error {
    Error::new(format!(
        "{}: this program speaks the protocol. Compile it, and give the command that starts it after `--`, as in `mazebench check -- ./solver`",
        script.path.display()
    ))
}
