//! What a run shows, in sentences.

use super::breakdown::Breakdown;
use super::group::COST_RATIO;
use super::overview::Overview;
use super::standing::Standing;
use crate::algorithm::{Algorithm, Promise};
use crate::grid::Moves;
use crate::judge::Verdict;
use crate::store::Clock;
use crate::util::words::{counted, factor, factor_with_interval, listed, percent};

pub(super) fn of(overview: &Overview) -> Vec<String> {
    let is_flawless = |standing: &&Standing| standing.group.share_of(Verdict::Optimal).value == 1.0;
    let (flawless, flawed): (Vec<&Standing>, Vec<&Standing>) =
        overview.standings.iter().partition(is_flawless);
    let mut findings = Vec::new();
    let broken = overview.data.samples.iter().filter(|sample| sample.broke_promise).count();
    if broken > 0 {
        findings.push(format!(
            "A built-in algorithm broke its promise in {}. This is a bug in mazebench.",
            counted(broken, "row")
        ));
    }
    let (whole, partial): (Vec<&Standing>, Vec<&Standing>) =
        flawless.into_iter().partition(|standing| overview.is_whole(&standing.group));
    let reliable: Vec<&str> = whole.iter().map(|standing| standing.group.name()).collect();
    if !reliable.is_empty() {
        let names = listed(&reliable);
        findings.push(format!("{names} found an optimal path to every reachable goal."));
    }
    findings.extend(partial.into_iter().map(|Standing { group, .. }| {
        let queries = counted(group.len(), "query");
        format!("{} found an optimal path on the {queries} that it did not skip.", group.name())
    }));
    findings.extend(flawed.into_iter().map(|standing| {
        let range = ranges(overview, "Its optimal share", |by| by.range_of_optimality(standing.group.name()));
        faults(standing) + &range + why_faulty(overview, standing)
    }));
    findings.extend(overview.standings.iter().filter_map(|standing| work(overview, standing)));
    // A time with the pipe in it is not the solver's own.
    let is_timed_fairly =
        |standing: &&Standing| standing.group.count(|sample| sample.clock == Some(Clock::Pipe)) == 0;
    let racers: Vec<&str> =
        whole.into_iter().filter(is_timed_fairly).map(|standing| standing.group.name()).collect();
    let winners: Vec<String> = overview.breakdowns.iter().filter_map(|by| by.winners(&racers)).collect();
    if !winners.is_empty() {
        findings.push(format!(
            "Which of those that were always optimal took the least total time? {}",
            winners.join(" ")
        ));
    }
    findings.extend(overview.remarks());
    findings
}

fn faults(standing: &Standing) -> String {
    let group = &standing.group;
    let worst = group.samples.iter().filter_map(|sample| COST_RATIO(sample)).fold(1.0, f64::max);
    let excess = if worst < 2.0 { format!("{} over", percent(worst - 1.0)) } else { factor(worst.log10()) };
    let too_long = format!("too long (at worst {excess} the optimum)");
    let kinds = [
        (Verdict::Optimal, "optimal"),
        (Verdict::Suboptimal, &too_long),
        (Verdict::Illegal, "illegal"),
        (Verdict::Missed, "missing"),
        (Verdict::Timeout, "not given in time"),
        (Verdict::Crashed, "lost to a crash"),
    ];
    let shares = kinds
        .into_iter()
        .map(|(verdict, words)| (group.share_of(verdict).value, words))
        .filter(|share| share.0 > 0.0);
    format!(
        "Of the paths of {}, {}.",
        group.name(),
        listed(shares.map(|(share, words)| format!("{} were {words}", percent(share))))
    )
}

/// What a student needs to know of a built-in algorithm whose paths were not all optimal.
fn why_faulty(overview: &Overview, standing: &Standing) -> &'static str {
    let rules = overview.data.rules();
    let steps_cost_alike = rules.moves == Moves::Four || rules.diagonal_cost.value() == 1.0;
    match standing
        .group
        .name()
        .parse()
        .map(|algorithm: Algorithm| (algorithm, algorithm.promise().under(rules)))
    {
        Ok((Algorithm::AstarNotes, _)) => {
            " astar-notes is an A* from a learner's study notes, kept with its five defects. It returns every cell that it took from its queue as the path, so the path jumps, and it queues the same cells again and again, so its work grows exponentially. `mazebench defects` shows each defect with its fix."
        }
        Ok((Algorithm::AstarNotesPatched, _)) => {
            " It is the repair that a learner's notes propose for their A*, and still never adds up the cost of its steps. `mazebench defects` shows each defect with its fix."
        }
        Ok((Algorithm::Dfs, _)) => " It returns the first path that it comes upon.",
        Ok((Algorithm::AstarBy(_), Promise::Within(_))) => {
            " Its heuristic can overestimate under these rules."
        }
        Ok((_, Promise::FewestSteps)) if steps_cost_alike => {
            " It finds the fewest steps, which is not the least cost on heavier floor."
        }
        Ok((_, Promise::FewestSteps)) => {
            " It finds the fewest steps, which is not the least cost when diagonal steps or heavier floor cost more."
        }
        Ok((_, Promise::Within(_) | Promise::Legal)) => " It gives up the optimum by design.",
        _ => "",
    }
}

/// A sentence on how `subject` varies with each facet, or nothing.
fn ranges(overview: &Overview, subject: &str, range: impl Fn(&Breakdown) -> Option<String>) -> String {
    let ranges: Vec<String> = overview.breakdowns.iter().filter_map(range).collect();
    if ranges.is_empty() { String::new() } else { format!(" {subject} goes {}.", listed(ranges)) }
}

fn work(overview: &Overview, standing: &Standing) -> Option<String> {
    let name = standing.group.name();
    let baseline = overview.data.baseline_name().filter(|&baseline| baseline != name)?;
    let parts: Vec<_> = [(standing.expansions, "expansions"), (standing.time, "time")]
        .into_iter()
        .filter_map(|(ratio, what)| Some(format!("{} the {what}", factor_with_interval(ratio?))))
        .collect();
    let range = ranges(overview, "The ratio of expansions", |by| by.range_of_expansions(name));
    (!parts.is_empty())
        .then(|| format!("Against {baseline}, by geometric mean, {name} took {}.{range}", listed(parts)))
}
