//! Saying why a file has no function that can be checked, and what to do about it.

use std::collections::BTreeSet;

use super::contents::{Contents, SyntaxError};
use crate::error::Error;
use crate::glue::{BLANK, Draft};
use crate::solver::{Glue, Language, Script};
use crate::util::names::{excerpt, excerpt_of, printable};
use crate::util::shell::quoted;
use crate::util::words::listed;

const MOST_NAMES: usize = 12;
const MOST_LETTERS: usize = 400;

/// Why a file cannot be checked.
pub(crate) struct Refusal {
    pub error: Error,
    /// The glue that got furthest, for the user to complete.
    pub draft: Option<String>,
    /// If there is a draft, the sentences of `error` that come before it.
    pub(super) fault: Option<Error>,
}

impl Refusal {
    /// What went wrong, without the draft and the advice on completing it.
    pub fn without_draft(self) -> Error {
        match self.fault {
            Some(fault) => Error::new(format!("{fault}\n\nFor more, run `mazebench check` on the file.")),
            None => self.error,
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, draft: None, fault: None }
    }
}

pub(super) fn syntax_error(script: &Script, error: &SyntaxError) -> Error {
    let file = error.file.as_ref().unwrap_or(&script.path).display();
    let [message, text] = [&error.message, &error.text].map(|text| excerpt_of(MOST_LETTERS, text));
    Error::new(format!("{file}{}: {message}\n\n    {text}", error.place).trim_end())
}

/// The adapter's log has a line for each statement that it began.
pub(super) fn never_returns(script: &Script, log: &[String]) -> Error {
    let line = log.iter().rfind(|line| line.starts_with("line "));
    let place = line.map(|line| format!(" from {line}")).unwrap_or_default();
    let advice = match script.language {
        Language::Python => {
            "Put what runs there under a guard:\n\n    if __name__ == \"__main__\":\n        main()  # the demonstration"
        }
        _ => "Move what runs there to a file of its own.",
    };
    refusal(script, &format!("importing the file does not return{place}. {advice}"))
}

/// For the first module that is missing and gives a name that `matters`.
pub(super) fn missing_module(
    script: &Script,
    contents: &Contents,
    matters: impl Fn(&str) -> bool,
) -> Option<Error> {
    let (module, _) =
        contents.missing_modules.iter().find(|(_, names)| names.iter().any(|name| matters(name)))?;
    let module = excerpt(module);
    let package = module.split(['.', '/']).next().unwrap_or_default();
    let remedy = match script.language {
        _ if package.is_empty() => "Put that file where the import looks for it.".into(),
        Language::Python => format!(
            "If it is your own, put it beside this file. If not, run `python3 -m pip install {package}`."
        ),
        _ => format!("Run `npm install {package}` in the file's folder."),
    };
    Some(refusal(script, &format!("it needs the module `{module}`, which was not found. {remedy}")))
}

/// `name` is that of the function that the user has asked for.
pub(super) fn no_search(script: &Script, contents: &Contents, name: Option<&str>) -> Error {
    let why = match name {
        Some(name) => format!("there is no function `{}`; it has {}.", excerpt(name), names(contents)),
        None => format!(
            "no function or method seems to be a search; it has {}. Put the search in a function that takes a grid, a start and a goal, or name it as FILE:FUNCTION.",
            names(contents)
        ),
    };
    refusal(script, &(why + &first_error(contents)))
}

/// `outcome` is a clause that says what the search did when the draft called it.
pub(super) fn none_works(script: &Script, contents: &Contents, draft: Draft, outcome: &str) -> Refusal {
    let indented: String = draft
        .source
        .lines()
        .map(|line| format!("    {}\n", line.chars().map(printable).collect::<String>()))
        .collect();
    let glue = if script.language == Language::Python { "glue.py" } else { "glue.js" };
    let fault = format!(
        "{} could not be checked: {}.{}",
        excerpt(&draft.entry),
        excerpt_of(MOST_LETTERS, outcome),
        first_error(contents)
    );
    let text = format!(
        "{fault}\n\nOf all the ways of calling it that were tried, this glue got furthest:\n\n{indented}\n\
         Save it, complete the marked line so that it returns a list of cells, a map of parents or a length, and check it:\n\n    \
         mazebench check {} --glue {glue}\n    mazebench check {glue}",
        quoted(&script.path.to_string_lossy())
    );
    Refusal { error: refusal(script, &text), draft: Some(draft.source), fault: Some(refusal(script, &fault)) }
}

pub(super) fn glue_fails(glue: &Glue, outcome: &str) -> Error {
    let file = glue.file.clone().unwrap_or_default();
    let blank = glue.source.lines().position(|line| line.contains(BLANK));
    let advice = blank.map(|place| format!(" Line {} is still marked as the one to complete.", place + 1));
    let outcome = excerpt_of(MOST_LETTERS, outcome);
    Error::new(format!(
        "{}: no path came back, so there is no verdict: {outcome}. The fault may be in the glue or in the search.{}",
        file.display(),
        advice.unwrap_or_default()
    ))
}

fn refusal(script: &Script, text: &str) -> Error {
    Error::new(format!("{}: {text}", script.path.display()))
}

fn names(contents: &Contents) -> String {
    let names: BTreeSet<String> = contents.names().take(MOST_NAMES).map(excerpt).collect();
    if names.is_empty() { "none".into() } else { listed(names) }
}

fn first_error(contents: &Contents) -> String {
    let sentence = |error: &String| format!(" Running the file gave {}.", excerpt_of(MOST_LETTERS, error));
    contents.errors.first().map(sentence).unwrap_or_default()
}
