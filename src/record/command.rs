//! The command line that makes a plan.

use super::{Plan, Sweep, Workload};

/// One word for a POSIX shell, whatever is in it.
pub(crate) fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}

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
                format!("--scen {} --every {}", files.join(" "), self.every)
            }
        };
        let timing = format!("--repeat {} --notes-budget {}", self.repeat, self.notes_budget);
        format!(
            "mazebench run {workload} {} --algorithms {} {timing}",
            self.rules.flags(),
            joined(&self.algorithms)
        )
    }
}
