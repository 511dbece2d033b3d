//! `mazebench check`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Status;
use super::options::{RuleFlags, seconds};
use super::output::{remark, say, screen};
use crate::check::Check;
use crate::check::read_session;
use crate::error::{InFile, Result};
use crate::format::Source;
use crate::grid::Rules;
use crate::solver::{Process, end_solvers_on_interrupt};
use crate::store::quoted;
use crate::util::random::fingerprint;

/// Test your own pathfinder: find a bug, shrink it and name its cause
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench check --template python > my_astar.py
  mazebench check -- python3 my_astar.py
  mazebench check --moves eight --diagonal-cost sqrt2 --terrain --json -- ./solver")]
pub(super) struct Args {
    /// The solver and its arguments; no shell sees them
    #[arg(last = true, required_unless_present = "template")]
    command: Vec<OsString>,
    /// Print a correct solver to start from
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with = "command")]
    template: Option<Language>,
    /// Also ask about grids with heavier floor
    #[arg(long)]
    terrain: bool,
    /// Accept a path that lists only its turning points
    #[arg(long)]
    waypoints: bool,
    /// Decides every grid and query
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time allowed for each query; the first gets 10 seconds more
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Ask only the saved case in FILE, under its rules
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Where to save a failure [default: a file under results/]
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "js", alias = "node")]
    Javascript,
    #[value(alias = "c#", alias = "cs")]
    Csharp,
}

impl Language {
    fn starter(self) -> &'static str {
        match self {
            Self::Python => include_str!("../../examples/starters/solver.py"),
            Self::Cpp => include_str!("../../examples/starters/solver.cpp"),
            Self::Javascript => include_str!("../../examples/starters/solver.js"),
            Self::Csharp => include_str!("../../examples/starters/Solver.cs"),
        }
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    if let Some(language) = args.template {
        return say(language.starter()).map(|()| Status::Done);
    }
    let saved = args
        .replay
        .as_ref()
        .map(|path| read_session(&Source::read(path)?.text()).in_file(path))
        .transpose()?;
    let rules = args.rules.over(saved.as_ref().map_or(Rules::NOTES, |saved| saved.1));
    let check = Check::new()
        .rules(rules)
        .terrain(args.terrain)
        .waypoints(args.waypoints)
        .seed(args.seed)
        .timeout(args.timeout);
    end_solvers_on_interrupt()?;
    let mut process = Process::start(&args.command)?;
    if args.json {
        remark(format!("Rules: {rules}"));
    }
    let report = match saved {
        Some((cases, _)) => check.replay(&mut process, cases),
        None => check.examine(&mut process),
    };
    if let Some(warning) = process.late_figures_warning() {
        remark(format!("warning: the solver {warning}."));
    }
    drop(process);

    // The verdict must not be lost because its file cannot be written.
    let session = report.session().filter(|_| args.replay.is_none());
    let replay = session.and_then(|session| {
        save(&args, &session).inspect_err(|error| remark(format!("The failure was not saved: {error}"))).ok()
    });
    if args.json {
        let mut json = report.json();
        json["replay"] = replay.into();
        say(json)?;
    } else {
        report.lines(screen()).iter().try_for_each(say)?;
        replay.map(|command| say(format!("\nTo replay just this case:\n  {command}"))).transpose()?;
    }
    Ok(if report.passed() { Status::Done } else { Status::CheckFailed })
}

/// Gives the command that replays the file.
fn save(args: &Args, session: &str) -> Result<String> {
    let path = args.save.clone().unwrap_or_else(|| {
        format!("results/failure-{:08x}.txt", fingerprint(session.as_bytes()) as u32).into()
    });
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| fs::write(&path, session))
        .in_file(&path)?;
    let waypoints = if args.waypoints { " --waypoints" } else { "" };
    let timeout = if args.timeout == Duration::from_secs(5) {
        String::new()
    } else {
        format!(" --timeout {}", args.timeout.as_secs_f64())
    };
    let command: Vec<String> = args.command.iter().map(|word| quoted(&word.to_string_lossy())).collect();
    Ok(format!(
        "mazebench check --replay {}{waypoints}{timeout} -- {}",
        quoted(&path.to_string_lossy()),
        command.join(" ")
    ))
}
