//! `--solver NAME=COMMAND` and `--function NAME=FILE`.

use std::path::PathBuf;
use std::time::Duration;

use super::options::seconds;
use super::output::remark;
use crate::algorithm::Algorithm;
use crate::check::{Check, Own, Refusal, find_function};
use crate::error::{Error, Result, bail};
use crate::grid::Rules;
use crate::solver::{Process, Target, end_solvers_on_interrupt};
use crate::store::{FileRef, Function, OutsideSolver, files_of_command};
use crate::util::names::{excerpt, printable};
use crate::util::shell;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Your own solvers")]
pub(super) struct SolverFlags {
    /// Add a program of yours, such as one from `mazebench check --template`; COMMAND may use quotes, but no shell runs it
    #[arg(long, value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    solver: Vec<String>,
    /// Add a function of yours in Python, JavaScript, C++, C# or Java; the moves that it makes become the default rules
    #[arg(long, value_name = "NAME=FILE[:FUNCTION]", allow_hyphen_values = true)]
    function: Vec<String>,
    /// The time that a solver gets for each query [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The extra time that a solver gets to start up and to read each map [default: 10 times --timeout, from 10 to 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    prepare_timeout: Option<Duration>,
    /// Accept paths that list only their turning points
    #[arg(long, requires = "solver")]
    waypoints: bool,
}

impl SolverFlags {
    /// Each is started once, so that a mistyped command stops the run before it begins.
    /// With them come the rules that the first function plays by.
    pub fn solvers(&self) -> Result<(Vec<OutsideSolver>, Option<Rules>)> {
        let (mut solvers, mut rules) = (Vec::new(), None);
        let count = self.names()?.len();
        if count > 0 {
            end_solvers_on_interrupt()?;
        }
        for place in 0..count {
            let (solver, played) = self.load(place, |refusal| refusal.error)?;
            rules = rules.or(played);
            solvers.push(solver);
        }
        Ok((solvers, rules))
    }

    /// The programs come first, and then the functions. A solver's place is that of its name here.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for text in self.solver.iter().chain(&self.function) {
            let (name, _) = split(text)?;
            check_name_is_free(&name, names.iter())?;
            names.push(name);
        }
        Ok(names)
    }

    pub fn is_function(&self, place: usize) -> bool {
        place >= self.solver.len()
    }

    fn text(&self, place: usize) -> &str {
        self.solver.get(place).unwrap_or_else(|| &self.function[place - self.solver.len()])
    }

    /// The files with a solver's code. Nothing is run to find them.
    pub fn files(&self, place: usize) -> Result<Vec<PathBuf>> {
        let text = self.text(place);
        if !self.is_function(place) {
            return Ok(files_of_command(&split_command(text)?).into_iter().map(|file| file.path).collect());
        }
        let (_, file) = split(text)?;
        let Target { script, glue, .. } = Target::named(file)?;
        let mut files = vec![script.path];
        files.extend(glue.and_then(|glue| glue.file));
        Ok(files)
    }

    /// A solver as its files are now. For a function, also the rules that it plays by.
    /// `explain` words the error for a function that cannot be called.
    pub fn load(
        &self,
        place: usize,
        explain: fn(Refusal) -> Error,
    ) -> Result<(OutsideSolver, Option<Rules>)> {
        let text = self.text(place);
        let (name, rest) = split(text)?;
        let (command, function, played) = if !self.is_function(place) {
            let command = split_command(text)?;
            Process::start(&command)?;
            (command, None, None)
        } else {
            let (function, played) = find(&name, rest, explain)?;
            (Vec::new(), Some(function), Some(played))
        };
        let files = match &function {
            Some(function) => function.files().flat_map(FileRef::of).collect(),
            None => files_of_command(&command),
        };
        Ok((OutsideSolver { function, ..self.program(name, command, files) }, played))
    }

    /// A program with the limits that these flags give.
    pub fn program(&self, name: String, command: Vec<String>, files: Vec<FileRef>) -> OutsideSolver {
        OutsideSolver {
            name,
            command,
            timeout_seconds: self.timeout.unwrap_or(DEFAULT_TIMEOUT).as_secs_f64(),
            waypoints: self.waypoints,
            prepare_timeout_seconds: self.prepare_timeout.map(|time| time.as_secs_f64()),
            function: None,
            files: Some(files),
            is_entry: false,
        }
    }
}

pub(super) fn check_name_is_free<'a>(name: &str, mut taken: impl Iterator<Item = &'a String>) -> Result<()> {
    if name.parse::<Algorithm>().is_ok() || taken.any(|other| other == name) {
        bail!("the name `{name}` is taken; give the solver another name");
    }
    Ok(())
}

fn find(name: &str, text: &str, explain: fn(Refusal) -> Error) -> Result<(Function, Rules)> {
    let target = Target::named(text)?;
    let form = find_function(&target).map_err(explain)?.form;
    let script = target.script;
    if form.scope.is_narrow() {
        bail!(
            "{}: {} gives only a length, or searches only between corners, so it can be checked but not compared; make it return the path between any two cells",
            script.path.display(),
            excerpt(&form.function)
        );
    }
    let own = Own { habits: true, moves: true, diagonal_cost: true };
    let (habits, rules) = Check::new().leaving(own).conventions(&mut script.start(Some(&form))?);
    remark(format!(
        "{name} is {} in {}, which plays by {rules}.",
        excerpt(&form.function),
        script.path.display()
    ));
    Ok((Function { script, form, habits }, rules))
}

fn split_command(text: &str) -> Result<Vec<String>> {
    let (_, command) = split(text)?;
    match shell::split(command) {
        Some(words) => Ok(words),
        None => bail!("`{}` has a quote that is not closed", excerpt(text)),
    }
}

fn split(text: &str) -> Result<(String, &str)> {
    let Some(parts) = split_name(text) else {
        bail!(
            "`{}` is not NAME=COMMAND or NAME=FILE; write, for example, --solver 'mine=./solver' or --function mine=my_astar.py",
            excerpt(text)
        );
    };
    Ok(parts)
}

/// The two parts of `NAME=...`. A name may begin with `=`.
pub(super) fn split_name(text: &str) -> Option<(String, &str)> {
    let (place, _) = text.match_indices('=').find(|&(place, _)| !text[..place].trim().is_empty())?;
    Some((text[..place].trim().chars().map(printable).collect(), &text[place + 1..]))
}
