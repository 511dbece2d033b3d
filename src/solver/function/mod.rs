//! A plain function in a Python or JavaScript file, which an adapter puts behind the protocol.
//!
//! The adapters are in `python/` and `javascript/`, which have the same files. Start at `serving`. C++, C# and
//! Java are in `compiled/`. Besides the
//! protocol, an adapter takes these lines. It begins a reply that is no answer with `mazebench:`.
//!
//! | Line | Meaning |
//! |---|---|
//! | `list` | Reply with the file's functions and literals, and the errors in loading it |
//! | `form JSON` | Call a function in this [`Form`] from now on |
//! | `limit SECONDS` | Stop a search after this much processor time, where the language can |
//! | `describe` | Reply with what the last call gave in place of a path |
//! | `inspect reads SCANS` | For the next query, record the cells that are read after so many scans of the grid |
//! | `inspect calls`, `inspect numbers` | For the next query, record a [`Trace`](super::Trace), without or with its numbers |
//! | `findings` | Reply with that record |
//!
//! A path with a point that is not whole comes as `mazebench: points X Y ...`, under any rules, since those of a function
//! are worked out from its answers.
//!
//! An adapter that cannot stop a search says `mazebench: ready` before its first, which ends its time for starting.

mod adapter;
pub(crate) mod compiled;
mod form;
mod program;
mod target;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

pub(crate) use form::{Form, are_letters, marks};
pub(crate) use target::{Glue, Target};

use super::Process;
use super::scratch::Scratch;
use crate::error::{InFile, Result, bail};
use crate::format::extension;
use crate::util::launch::own_pythons;
use compiled::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    Python,
    Javascript,
    #[serde(untagged)]
    Compiled(Dialect),
}

impl Language {
    /// What begins a line of comment.
    pub fn comment(self) -> &'static str {
        if self == Self::Python { "#" } else { "//" }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Script {
    pub path: PathBuf,
    pub language: Language,
}

impl Script {
    /// Fails for a file that cannot hold a solver, to judge by its extension.
    pub fn language_of(path: &Path) -> Result<Language> {
        let language = match extension(path).as_str() {
            "py" | "pyw" | "ipynb" => Language::Python,
            "js" | "mjs" | "cjs" => Language::Javascript,
            "cpp" | "cc" | "cxx" | "h" | "hpp" => Language::Compiled(Dialect::Cpp),
            "cs" => Language::Compiled(Dialect::Csharp),
            "java" => Language::Compiled(Dialect::Java),
            _ => bail!(
                "{}: a function must be in a .py, .ipynb, .js, .cpp, .cs or .java file. Any other solver speaks the protocol and follows `--`; see `mazebench check --help`",
                path.display()
            ),
        };
        Ok(language)
    }

    fn at(path: PathBuf) -> Result<Self> {
        let language = Self::language_of(&path)?;
        std::fs::File::open(&path).in_file(&path)?;
        Ok(Self { path, language })
    }

    /// The Python of the environment that we were installed in comes first.
    pub fn interpreter(&self) -> Result<OsString> {
        let (candidates, name): (Vec<OsString>, _) = match self.language {
            Language::Python => {
                let on_path = ["python3", "python", "py"].map(OsString::from);
                (own_pythons().into_iter().chain(on_path).collect(), "Python 3")
            }
            Language::Javascript => (vec!["node".into()], "Node.js"),
            Language::Compiled(_) => bail!("{}: it must be compiled", self.path.display()),
        };
        // On Windows, `python3` is often a stub that only fails.
        let runs = |program: &OsString| {
            let mut command = Command::new(program);
            command
                .arg("--version")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .is_ok_and(|status| status.success())
        };
        match candidates.into_iter().find(runs) {
            Some(program) => Ok(program),
            None => bail!("{}: it needs {name}; install that and put it on the PATH", self.path.display()),
        }
    }

    /// Without a form, the adapter can only list the file's functions.
    pub fn start(&self, form: Option<&Form>) -> Result<Process> {
        if let (Language::Compiled(dialect), Some(form)) = (self.language, form) {
            return dialect.start(&self.path, form);
        }
        let mut command = vec![self.interpreter()?];
        command.extend(self.language.boot().iter().map(OsString::from));
        command.extend([self.path.clone().into(), serde_json::json!(form).to_string().into()]);
        if form.is_some_and(|form| form.glue.is_some()) {
            // Once the file is loaded, the adapter works there. A draft may call something that writes files.
            command.push(Scratch::new()?.path.into());
        }
        let mut process = Process::of_adapter(command, self.language.adapter_files())?;
        process.limit_to(form.map(|form| form.scope).unwrap_or_default());
        Ok(process)
    }
}
