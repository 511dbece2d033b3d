//! `mazebench check FOLDER`.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::value_parser;
use rayon::prelude::*;

use super::Status;
use super::options::seconds;
use super::output::{progress_bar, remark, say};
use crate::error::{Error, Result};
use crate::marking::{self, Checker, FEEDBACK, Mark, SHEET, Submission, submissions_in};
use crate::solver::{Limits, on_interrupt};
use crate::store::PAGE;
use crate::util::launch;
use crate::util::shell::quoted;
use crate::util::words::{count, counted, trimmed};

const DEFAULT_OUT: &str = "results/marks";
/// A check gives up on a solver that hangs by itself, so this is only a last resort.
const DEFAULT_TIME: Duration = Duration::from_secs(300);
const DEFAULT_MEGABYTES: u64 = 2000;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "A folder of submissions")]
pub(super) struct FolderFlags {
    /// How many submissions to check at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Stop the check of a file after this long, and mark it `not checked` [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The same, once it holds this much memory; not on Windows [default: 2000]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..))]
    memory_limit: Option<u64>,
}

impl FolderFlags {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }
}

pub(super) struct Request<'a> {
    pub folder: &'a Path,
    pub out: Option<&'a Path>,
    /// Those that the check of each file gets.
    pub check_flags: Vec<String>,
    pub flags: &'a FolderFlags,
    pub json: bool,
}

pub(super) fn run(request: Request) -> Result<Status> {
    let out = request.out.unwrap_or(Path::new(DEFAULT_OUT));
    let submissions = submissions_in(request.folder, out)?;
    marking::make_room(out, &submissions)?;
    let limits = Limits {
        time: request.flags.time_limit.unwrap_or(DEFAULT_TIME),
        megabytes: request.flags.memory_limit.unwrap_or(DEFAULT_MEGABYTES),
    };
    // Not an exit, because each check must first end its processes and remove its working copy.
    on_interrupt(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
    announce(submissions.len(), limits);
    let checker = Checker { flags: request.check_flags, limits, is_cancelled: &IS_INTERRUPTED };
    let Some(marks) = mark_all(&submissions, &checker, request.flags.jobs)? else {
        remark("Interrupted. No marks were written.");
        return Ok(Status::Interrupted);
    };

    // The table comes first, so that it is not lost if the files cannot be written.
    if !request.json {
        say(format!("{}\n{}", marking::table(&marks), marking::totals(&marks)))?;
    }
    marking::write(out, &marks, &command_line())?;
    if request.json {
        say(marking::json(&marks, out))?;
    } else {
        let [page, sheet, feedback] = [PAGE, SHEET, FEEDBACK].map(|name| out.join(name));
        say(format!(
            "Wrote {}, {} and a file for each in {}.",
            page.display(),
            sheet.display(),
            feedback.display()
        ))?;
    }
    Ok(if marks.iter().all(Mark::has_passed) { Status::Done } else { Status::CheckFailed })
}

fn announce(submissions: usize, limits: Limits) {
    let memory = if cfg!(windows) { String::new() } else { format!(" and {} MB", count(limits.megabytes)) };
    remark(format!(
        "Checking {}, with up to {} seconds{memory} for each file.",
        counted(submissions, "submission"),
        trimmed(limits.time.as_secs_f64(), 3)
    ));
    remark(
        "Their code runs with your rights, and not in a sandbox: it can read and change whatever you can.",
    );
}

/// In the order of `submissions`. `None` after an interrupt.
fn mark_all<'a>(
    submissions: &'a [Submission],
    checker: &'a Checker,
    jobs: Option<u16>,
) -> Result<Option<Vec<Mark<'a>>>> {
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).into()).build().map_err(Error::new)?;
    let bar = progress_bar(submissions.len() as u64);
    let mark = |submission| {
        let is_wanted = || !IS_INTERRUPTED.load(Ordering::Relaxed);
        let mark = is_wanted().then(|| Mark::of(submission, checker));
        bar.inc(1);
        mark.filter(|_| is_wanted())
    };
    // One at a time, so that no submission waits behind a slow one while a thread is free.
    Ok(threads.install(|| submissions.par_iter().with_max_len(1).map(mark).collect()))
}

fn command_line() -> String {
    let words = launch::arguments().into_iter().map(|word| quoted(&word.to_string_lossy()));
    format!("mazebench {}", words.collect::<Vec<_>>().join(" "))
}
