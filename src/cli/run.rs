//! `mazebench run`.

use std::path::PathBuf;

use clap::value_parser;

use super::options::{JobsFlag, RuleFlags, SweepFlags, distinct};
use super::output::{progress_bar, remark};
use super::solvers::SolverFlags;
use super::{Status, report};
use crate::algorithm::Algorithm;
use crate::error::{Result, bail};
use crate::experiment::{self, Folder};
use crate::grid::Rules;
use crate::maze::Endpoints;
use crate::notes::{DEFAULT_BUDGET, LARGEST_BUDGET};
use crate::record::{Plan, Workload};

/// Compare algorithms on generated mazes or on maps, and write CSV files and charts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazebench run
  mazebench run --generators wilson,caves --sizes 64,80x24 --densities 0.3,0.5
  mazebench run --scen benchmarks/ --every 10 --algorithms astar,dijkstra
  mazebench run --sizes 16,32,64 --solver 'mine=python3 my_astar.py'")]
pub(super) struct Args {
    /// Which algorithms; see `mazebench list`
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = Algorithm::DEFAULT)]
    algorithms: Vec<Algorithm>,
    /// Queries on each maze [default: 5; 1 with --endpoints corners]
    #[arg(long, value_name = "N", conflicts_with = "scen", value_parser = value_parser!(u32).range(1..))]
    queries: Option<u32>,
    /// random or corners
    #[arg(long, value_name = "KIND", default_value = "random", conflicts_with = "scen")]
    endpoints: Endpoints,
    /// Decides every maze and query
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Time each search N times and keep the fastest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    repeat: u32,
    /// The most pops of astar-notes that are performed and timed; more are only counted
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, value_parser = value_parser!(u64).range(..=LARGEST_BUDGET))]
    notes_budget: u64,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sweep: SweepFlags,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    solvers: SolverFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Maps from files")]
struct FileFlags {
    /// Moving AI scenario files, or folders of them
    #[arg(long, value_name = "FILE|DIR", num_args = 1.., conflicts_with = "sweep")]
    scen: Vec<PathBuf>,
    /// Take every Nth row of each scenario
    #[arg(long, value_name = "N", default_value_t = 1, requires = "scen", value_parser = value_parser!(u64).range(1..))]
    every: u64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct OutputFlags {
    /// The run's folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run that the folder holds
    #[arg(long)]
    force: bool,
    /// Draw no charts
    #[arg(long)]
    no_charts: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.jobs.start_threads()?;
    let (rules, workload) = match args.files.scen.is_empty() {
        true => (Rules::NOTES, Workload::Generated(args.sweep.sweep())),
        false => (
            Rules::MOVING_AI,
            Workload::Files(experiment::scenario_sets(&args.files.scen, args.files.every)?),
        ),
    };
    let plan = Plan {
        rules: args.rules.over(rules),
        algorithms: distinct(args.algorithms),
        solvers: args.solvers.solvers()?,
        seed: args.seed,
        queries: args.queries.unwrap_or(if args.endpoints == Endpoints::Corners { 1 } else { 5 }).into(),
        endpoints: args.endpoints,
        every: args.files.every,
        repeat: args.repeat,
        notes_budget: args.notes_budget,
        workload,
    };

    let folder = Folder::claim(args.output.out.as_deref(), "run")?;
    if folder.holds_a_run() && !args.output.force {
        bail!(
            "{}: the folder holds a run; choose another --out, or pass --force to replace it",
            folder.path().display()
        );
    }
    folder.clear()?;
    let bar = progress_bar(plan.total_queries());
    let mut has_warned = false;
    experiment::measure(&plan, &folder, move |progress| {
        bar.inc(progress.queries);
        if let Some(breakdown) = progress.breakdown.filter(|_| !std::mem::replace(&mut has_warned, true)) {
            bar.suspend(|| {
                remark(format!("warning: {breakdown}. The run goes on; `mazebench check` tells more."))
            });
        }
    })?;
    report::publish(folder.path(), &folder, !args.output.no_charts)
}
