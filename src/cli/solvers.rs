//! `--solver NAME=COMMAND`.

use std::time::Duration;

use super::options::seconds;
use crate::algorithm::Algorithm;
use crate::error::{Result, bail};
use crate::solver::{Process, end_solvers_on_interrupt};
use crate::store::OutsideSolver;
use crate::util::names::{excerpt, printable};

#[derive(clap::Args)]
#[command(next_help_heading = "Your own solvers")]
pub(super) struct SolverFlags {
    /// A solver that speaks the protocol of `mazebench check`; quotes group words, but no shell runs
    #[arg(long, value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    solver: Vec<String>,
    /// The time that a solver gets for each query
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The further time that it gets to start and to take in each map [default: 10 times --timeout, from 10 to 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    prepare_timeout: Option<Duration>,
    /// Accept paths that list only their turning points
    #[arg(long, requires = "solver")]
    waypoints: bool,
}

impl SolverFlags {
    /// Each is started once, so that a mistyped command stops the run before it begins.
    pub fn solvers(&self) -> Result<Vec<OutsideSolver>> {
        let mut solvers: Vec<OutsideSolver> = Vec::new();
        for text in &self.solver {
            let (name, command) = split(text)?;
            if name.parse::<Algorithm>().is_ok() || solvers.iter().any(|solver| solver.name == name) {
                bail!("the name `{name}` is taken; give the solver another");
            }
            solvers.push(OutsideSolver {
                name,
                command,
                timeout_seconds: self.timeout.as_secs_f64(),
                waypoints: self.waypoints,
                prepare_timeout_seconds: self.prepare_timeout.map(|time| time.as_secs_f64()),
            });
        }
        if !solvers.is_empty() {
            end_solvers_on_interrupt()?;
        }
        solvers.iter().try_for_each(|solver| Process::start(&solver.command).map(drop))?;
        Ok(solvers)
    }
}

fn split(text: &str) -> Result<(String, Vec<String>)> {
    // A name may begin with `=`.
    let Some((place, _)) = text.match_indices('=').find(|&(place, _)| !text[..place].trim().is_empty())
    else {
        bail!(
            "`{}` is not NAME=COMMAND; write, for example, --solver 'mine=python3 my_astar.py'",
            excerpt(text)
        );
    };
    let Some(command) = shlex::split(&text[place + 1..]) else {
        bail!("`{}` has a quote that is not closed", excerpt(text))
    };
    Ok((text[..place].trim().chars().map(printable).collect(), command))
}
