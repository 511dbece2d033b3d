//! `mazebench report`, and the end of `run`.

use std::path::{Path, PathBuf};

use super::Status;
use super::output::{prose, remark, say};
use crate::error::{Result, bail};
use crate::experiment::Folder;
use crate::figures::counted;
use crate::record::{Manifest, PAGE, RUNS};
use crate::report::{self, Data, Overview};

/// Make the summary, the charts and the page again from a run's runs.csv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazebench report results/run-1")]
pub(super) struct Args {
    /// The run's folder
    #[arg(value_name = "RUN_DIR")]
    run: PathBuf,
    /// Where to write [default: the run's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Status> {
    if !args.run.join(RUNS).is_file() {
        bail!("{}: there is no {RUNS} here; name the folder of a run", args.run.display());
    }
    let folder = Folder::claim(Some(args.out.as_ref().unwrap_or(&args.run)), "report")?;
    publish(&args.run, &folder, true).map(|_| Status::Done)
}

/// Reports on the run in `source`. The check fails if an algorithm broke its promise.
pub(super) fn publish(source: &Path, folder: &Folder, with_charts: bool) -> Result<Status> {
    let data = Data::read(&source.join(RUNS))?;
    let overview = Overview::of(&data);
    report::write(&overview, Manifest::read(source)?.as_ref(), folder.path(), with_charts)?;

    say(format!("{}\n\n", data.caption()))?;
    if !overview.standings.is_empty() {
        say(format!(
            "Reachable goals ({}):\n{}\n",
            counted(overview.reachable_queries(), "query"),
            overview.table()
        ))?;
    }
    overview.remarks().into_iter().try_for_each(prose)?;
    say(format!("Results are in {}; open {PAGE} there.", folder.path().display()))?;

    let broken: Vec<_> = data.samples.iter().filter(|sample| sample.broke_promise).collect();
    let Some(first) = broken.first() else { return Ok(Status::Done) };
    remark(format!(
        "A promise was broken in {}, first by {}. This is a bug in mazebench.",
        counted(broken.len(), "row"),
        data.describe(first)
    ));
    Ok(Status::CheckFailed)
}
