//! Which algorithm to ship for these maps. Correctness is judged first, and speed only among the correct.

use super::data::{Goal, Sample};
use super::group::{Group, LOG_TIME};
use super::overview::{Overview, Standing};
use crate::algorithm::{Algorithm, Promise};
use crate::grid::Moves;
use crate::judge::Verdict;
use crate::store::{Clock, Workload};
use crate::util::stats::{Cluster, Estimate, mean_with_interval};
use crate::util::words::{counted, duration, listed, percent};

/// A bootstrap over fewer says little.
const FEWEST_QUERIES: usize = 20;

/// Nothing for generated mazes, which are nobody's maps.
pub(crate) fn recommendation(overview: &Overview) -> Vec<String> {
    if overview.data.is_generated() || overview.standings.is_empty() {
        return Vec::new();
    }
    let (mut fit, mut reasons) = (Vec::new(), Vec::new());
    for standing in &overview.standings {
        match objection(overview, standing) {
            None => fit.push(&standing.group),
            Some(reason) => reasons.push(format!("{} {reason}", standing.group.name())),
        }
    }
    let mut lines = vec![format!("Recommendation: {}", choose(&fit))];
    lines.extend((!reasons.is_empty()).then(|| format!("Not considered: {}.", reasons.join("; "))));
    if overview.data.place_of(Algorithm::Jps).is_none() {
        lines.push("jps was not run, and is often the fastest on maps without terrain; try --algorithms astar,jps,astar-bidirectional.".into());
    }
    lines
}

fn objection(overview: &Overview, standing: &Standing) -> Option<String> {
    let group = &standing.group;
    let cut_off = overview.cut_off.iter().filter(|other| other.name() == group.name());
    let count = |test: fn(&Sample) -> bool| {
        group.count(test) + cut_off.clone().map(|group| group.count(test)).sum::<usize>()
    };
    let (broken, long) = (
        count(|sample| !sample.verdict.is_right() && sample.verdict != Verdict::Suboptimal),
        count(|sample| sample.verdict == Verdict::Suboptimal),
    );
    let rules = overview.data.rules();
    // The rows do not say whether a map has terrain; only the plan does.
    let workload = overview.manifest.map(|manifest| &manifest.plan.workload);
    let is_flat = matches!(workload, Some(Workload::Files(sets)) if sets.iter().all(|set| !set.terrain));
    let steps_are_cost = is_flat && (rules.moves == Moves::Four || rules.diagonal_cost.value() == 1.0);
    let promise = group.name().parse().map(Algorithm::promise);
    Some(match promise {
        _ if broken > 0 => format!("failed on {}", counted(broken, "query")),
        _ if long > 0 => {
            let excess = standing.cost_ratio.map_or(0.0, |ratio| ratio.power_of_ten().value - 1.0);
            format!(
                "gave {} that were too long ({} extra cost on average)",
                counted(long, "path"),
                percent(excess)
            )
        }
        _ if !overview.is_whole(group) => "did not answer on every map".into(),
        _ if count(|sample| sample.time_ns.is_none()) > 0 => "has no time".into(),
        _ if count(|sample| sample.goal() == Goal::Reachable && sample.clock == Some(Clock::Pipe)) > 0 => {
            "was right, but its time includes the pipe".into()
        }
        Ok(Promise::Optimal) | Err(_) => return None,
        Ok(Promise::FewestSteps) if steps_are_cost => return None,
        Ok(_) => "was right here, but does not promise to be".into(),
    })
}

fn choose(fit: &[&Group]) -> String {
    let names = listed(fit.iter().map(|group| group.name()));
    match fit {
        [] => return "none. No algorithm of this run can be relied on for optimal paths; add astar.".into(),
        [_] => return format!("{names}, the only one of this run that can be relied on for optimal paths."),
        [first, ..] if first.len() < FEWEST_QUERIES => {
            return format!(
                "no winner. {names} were always right, but their speed cannot be told from fewer than {FEWEST_QUERIES} queries; raise --queries."
            );
        }
        _ => {}
    }
    let mut times: Vec<(&str, Estimate)> =
        fit.iter().map(|group| group.name()).zip(paired_times(fit)).collect();
    times.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let ends = |time: &Estimate| time.interval.unwrap_or((0.0, f64::INFINITY));
    let tied: Vec<&str> =
        times.iter().filter(|(_, time)| ends(time).0 <= ends(&times[0].1).1).map(|time| time.0).collect();
    let spell = |(name, time): &(&str, Estimate)| {
        format!("{name} {} ({} to {})", duration(time.value), duration(ends(time).0), duration(ends(time).1))
    };
    let figures = format!("Time per query, with 95% intervals: {}.", listed(times.iter().map(spell)));
    match tied[..] {
        [winner] => {
            format!("{winner}. It was right on every query, and the fastest of those that were. {figures}")
        }
        _ => format!(
            "no single winner. {} were right on every query, and their intervals overlap; more --queries or --repeat may part them. {figures}",
            listed(tied)
        ),
    }
}

/// Geometric means. Each query's difficulty is taken out first, so the intervals show only how the algorithms
/// differ. The maps are all that the user asks about, so queries are resampled.
fn paired_times(fit: &[&Group]) -> Vec<Estimate> {
    let log_time = |group: &Group, query: usize| LOG_TIME(group.samples[query]).unwrap_or(0.0);
    let difficulty: Vec<f64> = (0..fit[0].len())
        .map(|query| fit.iter().map(|group| log_time(group, query)).sum::<f64>() / fit.len() as f64)
        .collect();
    let typical = difficulty.iter().sum::<f64>() / difficulty.len() as f64;
    let time = |group: &&Group| {
        let clusters: Vec<Cluster> = difficulty
            .iter()
            .enumerate()
            .map(|(query, level)| Cluster::of([log_time(group, query) - level + typical]))
            .collect();
        mean_with_interval(&clusters).expect("there are queries").power_of_ten()
    };
    fit.iter().map(time).collect()
}
