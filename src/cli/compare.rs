//! `mazebench compare`.

use std::path::{Path, PathBuf};

use super::Status;
use super::output::{prose, say};
use crate::error::{Error, Result, bail};
use crate::report::{Data, Tolerances, compare};
use crate::store::{Manifest, RUNS};

/// Set two runs side by side, and fail on a worse verdict or more expansions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazebench compare baseline results/run-2\n  mazebench compare old new --tolerance 0 --time-tolerance 20"
)]
pub(super) struct Args {
    /// The earlier run's folder
    #[arg(value_name = "OLD_RUN_DIR")]
    old: PathBuf,
    /// The later run's folder
    #[arg(value_name = "NEW_RUN_DIR")]
    new: PathBuf,
    /// How many more expansions any one query may take
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = share)]
    tolerance: f64,
    /// Also fail if an algorithm's whole interval is this much slower
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    time_tolerance: Option<f64>,
    /// Also fail if a suboptimal path costs more than before, or an algorithm is missing
    #[arg(long)]
    strict: bool,
}

fn share(percent: &str) -> Result<f64> {
    match percent.trim().trim_end_matches('%').parse() {
        Ok(percent @ 0.0..=f64::MAX) => Ok(percent / 100.0),
        _ => Err(Error::new("write a percentage from 0 up, such as 5")),
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    let (old, new) = rayon::join(|| read(&args.old), || read(&args.new));
    let (old, new) = (old?, new?);
    let comparison =
        compare(&old, &new, Tolerances { expansions: args.tolerance, time: args.time_tolerance })?;
    say(format!("{}\n\n{}\n", new.caption(), comparison.table))?;
    comparison.remarks.into_iter().try_for_each(prose)?;
    let (mut regressions, mut setbacks) = (comparison.regressions, comparison.setbacks);
    if args.strict {
        regressions.append(&mut setbacks);
    }
    for (heading, lines) in
        [("Regressions", &regressions), ("Worse, but failing only with --strict", &setbacks)]
    {
        (!lines.is_empty()).then(|| say(format!("{heading}:\n  {}", lines.join("\n  ")))).transpose()?;
    }
    match (regressions.len() + setbacks.len(), comparison.is_slower) {
        (0, false) => say("No regression.")?,
        (0, true) => {
            say("Verdicts, costs and expansions held, but time has risen; --time-tolerance makes that fail.")?
        }
        _ => {}
    }
    Ok(if regressions.is_empty() { Status::Done } else { Status::CheckFailed })
}

/// An unfinished run must not pass for lack of rows.
fn read(folder: &Path) -> Result<Data> {
    let (manifest, data) = (Manifest::read(folder)?, Data::read(&folder.join(RUNS))?);
    if manifest.is_some_and(|manifest| manifest.plan.has_more_rows_than(data.samples.len())) {
        bail!(
            "{}: runs.csv has fewer rows than the plan; finish the run with --resume, or remove run.json to compare what there is",
            folder.display()
        );
    }
    Ok(data)
}
