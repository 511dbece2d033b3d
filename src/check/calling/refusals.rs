//! Saying why a file has no function that can be checked, and what to do about it.

use super::contents::{Contents, SyntaxError};
use crate::error::Error;
use crate::solver::{Language, Script};
use crate::util::names::{excerpt, excerpt_of};
use crate::util::words::listed;

const MOST_NAMES: usize = 12;
const MOST_LETTERS: usize = 400;

/// Why a file cannot be checked.
pub(crate) struct Refusal {
    pub error: Error,
    /// The glue that got furthest, for the user to complete.
    pub draft: Option<String>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, draft: None }
    }
}

pub(super) fn syntax_error(script: &Script, error: &SyntaxError) -> Error {
    let file = error.file.as_ref().unwrap_or(&script.path).display();
    let [message, text] = [&error.message, &error.text].map(|text| excerpt_of(MOST_LETTERS, text));
    Error::new(format!("{file}:{}: {message}\n\n    {text}", error.line).trim_end())
}

/// The adapter's log has a line for each statement that it began.
pub(super) fn never_returns(script: &Script, log: &[String]) -> Error {
    let line = log.iter().rfind(|line| line.starts_with("line "));
    let place = line.map(|line| format!(" from {line}")).unwrap_or_default();
    let advice = match script.language {
        Language::Python => {
            "Put what runs there under a guard:\n\n    if __name__ == \"__main__\":\n        main()  # the demonstration"
        }
        Language::Javascript => "Move what runs there to a file of its own.",
    };
    refusal(script, &format!("importing the file does not return{place}. {advice}"))
}

pub(super) fn no_such_function(script: &Script, contents: &Contents, name: &str) -> Error {
    let why = format!("there is no function `{}`; it has {}.", excerpt(name), names(contents));
    refusal(script, &(why + &first_error(contents)))
}

/// `complaint` says what went wrong with the functions that were `tried`.
pub(super) fn none_works(script: &Script, contents: &Contents, tried: &[&str], complaint: &str) -> Error {
    let why = match tried {
        [] => format!("no function takes just a grid, a start and a goal; it has {}.", names(contents)),
        _ => format!("{} {complaint}.", listed(tried.iter().map(|name| excerpt(name)))),
    };
    refusal(script, &format!("{why}{}\n\n{}", first_error(contents), wrapper(script.language)))
}

fn refusal(script: &Script, text: &str) -> Error {
    Error::new(format!("{}: {text}", script.path.display()))
}

fn names(contents: &Contents) -> String {
    let names: Vec<String> = contents.names().take(MOST_NAMES).map(excerpt).collect();
    if names.is_empty() { "none".into() } else { listed(names) }
}

fn first_error(contents: &Contents) -> String {
    let sentence = |error: &String| format!(" Running the file gave {}.", excerpt_of(MOST_LETTERS, error));
    contents.errors.first().map(sentence).unwrap_or_default()
}

fn wrapper(language: Language) -> String {
    let lines = match language {
        Language::Python => {
            "def find_path(grid, start, goal):\n        # grid[row][column] is 1 for a wall; start and goal are (row, column).\n        \
             solver = YourClass(grid)\n        return solver.search(start, goal)  # a list of cells, or None"
        }
        Language::Javascript => {
            "function findPath(grid, start, goal) {\n      // grid[row][column] is 1 for a wall; start and goal are [row, column].\n      \
             return new YourClass(grid).search(start, goal); // an array of cells, or null\n    }"
        }
    };
    format!("Add a function like this at the end of the file:\n\n    {lines}")
}
