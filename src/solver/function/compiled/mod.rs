//! A function in C++, C# or Java. It is compiled together with its glue and a driver, which is the adapter.
//!
//! A driver gives the glue a `Mazebench.Grid` and two cells, and takes a `Mazebench.Answer`. In place of `form` it
//! takes the line `marks WALL FLOOR`, so one build serves for all marks. It cannot stop or inspect a search.

mod compiler;
mod constants;
mod cpp;
mod csharp;
mod dialect;
mod java;
mod sources;
mod tokens;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub(crate) use compiler::{BuildError, Diagnostic};
pub(crate) use constants::SET_CONSTANT;
pub(crate) use dialect::Dialect;
pub(crate) use sources::SourceFile;
pub(crate) use tokens::{is_word, tokens_of};

use super::Form;
use crate::error::{Error, Result, bail};
use crate::solver::Process;
use crate::solver::scratch::Scratch;
use crate::util::names::excerpt_of;
use compiler::{Built, Job};

const MOST_LETTERS: usize = 300;

/// By the user's file and the glue. A run starts many processes of one solver, and all share a build.
static BUILDS: Mutex<BTreeMap<(PathBuf, String), Built>> = Mutex::new(BTreeMap::new());

/// After a file has changed, so that it is compiled again.
pub(crate) fn forget_builds() {
    BUILDS.lock().expect("no holder panics").clear();
}

impl Dialect {
    pub(super) fn start(self, path: &Path, form: &Form) -> Result<Process> {
        let Some(glue) = &form.glue else { bail!("{}: it has no glue", path.display()) };
        let saved = glue.file.as_deref().map(|file| (file, glue.source.as_str()));
        let command = self.build(path, &glue.source).map_err(|error| error.explained(path, saved))?;
        let mut process = Process::of_adapter(command, form.marks_line())?;
        process.limit_to(form.scope);
        Ok(process)
    }

    /// Compiles the file with this glue, unless that has been done. Gives the command that starts the driver.
    pub fn build(self, path: &Path, glue: &str) -> Built {
        let mut builds = BUILDS.lock().expect("no holder panics");
        builds.entry((path.into(), glue.into())).or_insert_with(|| self.compile(path, glue)).clone()
    }

    fn compile(self, path: &Path, glue: &str) -> Built {
        let mut files = SourceFile::with_neighbours(path, self)?;
        files.iter_mut().for_each(|file| constants::set_constants(file, glue));
        let attempt = |adds_imports| {
            let job = Job { files: &files, glue, adds_imports, scratch: Scratch::new()? };
            match self {
                Self::Cpp => cpp::compile(&job),
                Self::Csharp => csharp::compile(&job),
                Self::Java => java::compile(&job),
            }
        };
        // Added imports can clash with the file's own names, so they come second.
        match attempt(false) {
            Err(BuildError::InFile(first)) if first.may_lack_an_import() => match attempt(true) {
                Err(BuildError::InFile(second)) if second.line() < first.line() => {
                    Err(BuildError::InFile(first))
                }
                built => built,
            },
            built => built,
        }
    }
}

impl Diagnostic {
    pub fn line(&self) -> usize {
        self.place.as_ref().map_or(usize::MAX, |&(_, line)| line)
    }

    fn may_lack_an_import(&self) -> bool {
        // A syntax error, or a header that is not there.
        !["expect", "No such file", "file not found"].iter().any(|words| self.message.contains(words))
    }

    /// The place, the message and the line of `source` that it is about.
    fn quoting(&self, file: &Path, source: &str) -> String {
        let message = excerpt_of(MOST_LETTERS, &self.message);
        match source.lines().nth(self.line().saturating_sub(1)) {
            Some(text) => {
                let text = excerpt_of(MOST_LETTERS, text.trim());
                format!("{}:{}: {message}\n\n    {text}", file.display(), self.line())
            }
            None => format!("{}: {message}", file.display()),
        }
    }
}

impl BuildError {
    /// `glue` is the file and the text of the glue, if the user has saved it.
    pub fn explained(self, path: &Path, glue: Option<(&Path, &str)>) -> Error {
        let remedy = "Correct that, and try again.";
        Error::new(match (self, glue) {
            (Self::Other(error), _) => return error,
            (Self::InFile(error), _) => {
                let file = error.place.as_ref().map_or(path, |(file, _)| file);
                let source = std::fs::read(file).unwrap_or_default();
                format!(
                    "{}\n\nThe file does not compile. {remedy} It can use the standard library and the files beside it.",
                    error.quoting(file, &String::from_utf8_lossy(&source))
                )
            }
            (Self::InGlue(error), Some((file, source))) => {
                format!("{}\n\nThe glue does not compile. {remedy}", error.quoting(file, source))
            }
            (Self::InGlue(_), None) => format!(
                "{}: the glue that was drafted for it does not compile. `mazebench check --glue` drafts it anew",
                path.display()
            ),
        })
    }
}
