//! The command line that makes a plan.

use std::path::PathBuf;

use super::{MapSet, Plan, Sweep, Workload};
use crate::util::shell::{self, quoted};

fn joined(values: &[impl ToString]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

impl Sweep {
    pub fn flags(&self) -> String {
        let (generators, sizes, densities) =
            (joined(&self.generators), joined(&self.sizes), joined(&self.densities));
        let terrain = if self.terrain { " --terrain" } else { "" };
        format!(
            "--generators {generators} --sizes {sizes} --densities {densities} --mazes {}{terrain}",
            self.mazes
        )
    }
}

impl Plan {
    pub fn command(&self) -> String {
        let drawn = format!("--queries {} --endpoints {} --seed {}", self.queries, self.endpoints, self.seed);
        let workload = match &self.workload {
            Workload::Generated(sweep) => format!("{} {drawn}", sweep.flags()),
            Workload::Files(sets) => {
                let mut files: Vec<_> =
                    sets.iter().map(|set| quoted(&set.source().path.to_string_lossy())).collect();
                files.dedup();
                match sets.first().filter(|set| set.scenario.is_none()) {
                    None => {
                        let flag =
                            |folder: &PathBuf| format!(" --map-dir={}", quoted(&folder.to_string_lossy()));
                        let map_dirs: String = self.map_dirs.iter().map(flag).collect();
                        format!("--scen {}{map_dirs} --every {}", files.join(" "), self.every)
                    }
                    Some(MapSet { options, .. }) => {
                        let flag = |(flag, value): (&str, Option<String>)| {
                            value.map_or(format!(" {flag}"), |value| format!(" {flag}={}", quoted(&value)))
                        };
                        let reading: String = options.flags().into_iter().map(flag).collect();
                        format!("--maps {}{reading} {drawn}", files.join(" "))
                    }
                }
            }
        };
        let shard = self.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        let timing = format!("--repeat {} --notes-budget {}{shard}", self.repeat, self.notes_budget);
        let mut solvers = String::new();
        for solver in &self.solvers {
            let (flag, what) = match &solver.function {
                Some(found) => {
                    ("function", format!("{}:{}", found.script.path.display(), found.form.function))
                }
                None => ("solver", shell::join(&solver.command)),
            };
            solvers += &format!(" --{flag}={}", quoted(&format!("{}={what}", solver.name)));
        }
        if let Some(solver) = self.solvers.first() {
            solvers += &format!(
                " --timeout {}{}{}",
                solver.timeout_seconds,
                solver
                    .prepare_timeout_seconds
                    .map(|time| format!(" --prepare-timeout {time}"))
                    .unwrap_or_default(),
                if solver.waypoints { " --waypoints" } else { "" }
            );
        }
        format!(
            "mazebench run {workload} {} --algorithms {}{solvers} {timing}",
            self.rules.flags(),
            joined(&self.algorithms)
        )
    }
}
