//! The whole run, algorithm by algorithm: what the terminal shows and the page opens with.

use rayon::prelude::*;

use super::breakdown::Breakdown;
use super::budget::Budget;
use super::data::{Data, Goal, Sample, grouped};
use super::group::Group;
use super::standing::Standing;
use super::table::{Cell, Table};
use crate::algorithm::Algorithm;
use crate::judge::Verdict;
use crate::store::{Clock, Manifest};
use crate::util::words::{count, counted, listed, percent};

pub(crate) struct Overview<'a> {
    pub data: &'a Data,
    pub manifest: Option<&'a Manifest>,
    /// The algorithms that were asked about a reachable goal.
    pub standings: Vec<Standing<'a>>,
    pub breakdowns: Vec<Breakdown<'a>>,
    pub budgets: Vec<Budget<'a>>,
    pub cut_off: Vec<Group<'a>>,
    skipped: Vec<Group<'a>>,
    pub reachable_queries: usize,
}

impl<'a> Overview<'a> {
    pub fn of(data: &'a Data, manifest: Option<&'a Manifest>) -> Self {
        let groups = |goal| Group::by_algorithm(data, |sample| sample.goal() == goal);
        let standings = groups(Goal::Reachable).into_par_iter().map(Standing::of).collect();
        let is_reachable = |query: &&[Sample]| query.iter().any(|sample| sample.goal() == Goal::Reachable);
        Self {
            data,
            manifest,
            standings,
            breakdowns: Breakdown::all(data),
            budgets: Budget::all(data),
            cut_off: groups(Goal::CutOff),
            skipped: groups(Goal::Skipped),
            reachable_queries: data.queries().filter(is_reachable).count(),
        }
    }

    /// The first three, and any other that occurred.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let occurs = |verdict| self.data.reachable().any(|sample| sample.verdict == verdict);
        Verdict::ALL
            .iter()
            .copied()
            .filter(|&verdict| verdict <= Verdict::Illegal || occurs(verdict))
            .collect()
    }

    /// Whether an algorithm has all the reachable goals, so that its figures can stand beside the others'.
    pub fn is_whole(&self, group: &Group) -> bool {
        group.len() == self.reachable_queries
    }

    pub fn label(&self, group: &Group) -> String {
        match self.is_whole(group) {
            true => group.name().into(),
            false => format!("{} ({} only)", group.name(), count(group.len())),
        }
    }

    pub fn table_caption(&self) -> String {
        format!(
            "Reachable goals ({}){}",
            counted(self.reachable_queries, "query"),
            Standing::explanation(self.data)
        )
    }

    pub fn table(&self) -> Table {
        let verdicts = self.verdicts();
        let mut header = vec!["algorithm".to_owned()];
        header.extend(verdicts.iter().map(Verdict::to_string).chain(Standing::work_header(self.data)));
        let row = |standing: &Standing| {
            let (group, mut row) = (&standing.group, vec![Cell::text(self.label(&standing.group))]);
            row.extend(
                verdicts.iter().map(|&verdict| Cell::number(Some(group.share_of(verdict).value), percent)),
            );
            row.extend(standing.work(self.is_whole(group)));
            row
        };
        Table::new(header, self.standings.iter().map(row).collect())
    }

    /// Which of the heuristics of `astar-by` in this run are admissible under its rules.
    fn admissibility(&self) -> Option<String> {
        let distance = |name: &String| match name.parse() {
            Ok(Algorithm::AstarBy(options)) => Some(options.distance()),
            _ => None,
        };
        let distances = grouped(self.data.algorithms.iter().filter_map(distance), |&distance| distance);
        let accounts: Vec<_> =
            distances.iter().map(|(distance, _)| distance.account(self.data.rules())).collect();
        (!accounts.is_empty()).then(|| {
            format!(
                "A* is sure to be optimal if its heuristic is admissible, which means that it never overestimates. Under these rules, {}. astar-by keeps a plain binary heap, so set it against the others by expansions, not by time.",
                accounts.join("; ")
            )
        })
    }

    /// What the table leaves out, a sentence for each matter.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(Manifest { plan, .. }) = self.manifest {
            remarks.extend(plan.shard.map(|shard| {
                format!("This is only shard {shard}; `mazebench report` joins all the shards.")
            }));
            if plan.has_more_rows_than(self.data.samples.len()) {
                remarks.push("runs.csv has only a part of the plan's rows. If the run was interrupted, --resume finishes it.".into());
            }
        }
        remarks.extend(self.admissibility());
        remarks.extend(self.standings.iter().flat_map(|standing| gaps(&standing.group)));
        remarks.extend(self.cut_off_remark());
        let queries_where =
            |test: fn(&Sample) -> bool| self.data.queries().filter(|query| query.iter().all(test)).count();
        let senseless = queries_where(|sample| sample.goal() == Goal::Skipped);
        if senseless > 0 {
            remarks.push(format!("Skipped: {}; `detail` in runs.csv says why.", counted(senseless, "query")));
        }
        for group in self.skipped.iter().filter(|group| group.len() > senseless) {
            let more = counted(group.len() - senseless, "query");
            remarks.push(format!(
                "{} was skipped on {more} that others answered; `detail` in runs.csv says why.",
                group.name()
            ));
        }
        let disagreements = self
            .data
            .queries()
            .filter(|query| query.iter().any(|sample| sample.disagrees_with_published))
            .count();
        if disagreements > 0 {
            remarks.push(format!(
                "The published length disagrees with the certified optimum on {}.",
                counted(disagreements, "query")
            ));
        }
        remarks
    }

    fn cut_off_remark(&self) -> Option<String> {
        let queries = self.cut_off.iter().map(Group::len).max()?;
        let wrong = |group: &Group| group.count(|sample| sample.verdict != Verdict::Unreachable);
        let failures = self.cut_off.iter().filter(|group| wrong(group) > 0);
        let failures: Vec<_> =
            failures.map(|group| format!("{} got {} wrong", group.name(), count(wrong(group)))).collect();
        let outcome = match failures.len() {
            0 => "every algorithm rightly found no path".into(),
            all if all == self.cut_off.len() => listed(failures),
            _ => format!("{}; the others rightly found no path", listed(failures)),
        };
        Some(format!("Cut-off goals ({}): {outcome}.", counted(queries, "query")))
    }
}

/// Why some of an algorithm's figures are missing, or are not like the others'.
fn gaps(group: &Group) -> Vec<String> {
    let (name, mut gaps) = (group.name(), Vec::new());
    let share = |runs: usize| percent(runs as f64 / group.len() as f64);
    let untimed = group.count(|sample| sample.time_ns.is_none() && !sample.gave_no_answer());
    if untimed > 0 {
        gaps.push(format!(
            "{name} has no time on {} of the reachable goals: there its pops were counted, not performed.",
            share(untimed)
        ));
    }
    let unanswered = group.count(Sample::gave_no_answer);
    if unanswered > 0 {
        gaps.push(format!(
            "{name} gave no answer on {}, so it has no mean ratios.",
            counted(unanswered, "query")
        ));
    }
    match [Clock::Solver, Clock::Pipe].map(|clock| group.count(|sample| sample.clock == Some(clock))) {
        [0, 0] => {}
        [_, 0] => gaps.push(format!("{name} is timed by its own clock.")),
        [0, _] => gaps.push(format!(
            "{name} is timed with the pipe included; it can print `nanos N` from a clock of its own that is too fine to give 0."
        )),
        [_, piped] => gaps.push(format!(
            "{name} is timed by its own clock, except on {} where the pipe is included.",
            share(piped)
        )),
    }
    gaps
}
