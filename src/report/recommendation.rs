//! Which algorithm to ship for these maps. Correctness is judged first, and speed only among the correct.

use super::budget::{Budget, FEWEST_QUERIES, TIME_NOISE};
use super::data::Sample;
use super::group::COST_RATIO;
use super::overview::Overview;
use super::price::{Price, Stage, about, stages};
use super::standing::Standing;
use crate::algorithm::{Algorithm, Promise};
use crate::grid::Moves;
use crate::judge::Verdict;
use crate::store::{Clock, Workload};
use crate::util::stats::Cluster;
use crate::util::words::{counted, duration, listed, percent};

/// Nothing for generated mazes, which are nobody's maps.
pub(crate) fn recommendation(overview: &Overview) -> Vec<String> {
    if overview.data.is_generated() || overview.standings.is_empty() {
        return Vec::new();
    }
    let (mut fit, mut reasons) = (Vec::new(), Vec::new());
    for standing in &overview.standings {
        match objection(overview, standing) {
            None => fit.extend(overview.budget(&standing.group)),
            Some(reason) => reasons.push(format!("{} {reason}", standing.group.name())),
        }
    }
    fit.sort_by(|a, b| a.times.total.total_cmp(&b.times.total));
    let mut lines = match for_changing_maps(overview, &fit) {
        Some(advice) => {
            vec![format!("Recommendation: for maps that stay as they are, {}", choose(&fit)), advice]
        }
        None => vec![format!("Recommendation: {}", choose(&fit))],
    };
    lines.extend(cut_off_advice(overview, &fit));
    lines.extend((!reasons.is_empty()).then(|| format!("Not considered: {}.", reasons.join("; "))));
    let untried = [(Algorithm::Hierarchy, "stay as they are"), (Algorithm::Jps, "change, without terrain")];
    let untried = untried.into_iter().filter(|&(algorithm, _)| {
        overview.data.place_of(algorithm).is_none()
            && (algorithm != Algorithm::Jps || has_terrain(overview) != Some(true))
    });
    let untried = listed(untried.map(|(algorithm, maps)| format!("{algorithm} (on maps that {maps})")));
    lines.extend(
        (!untried.is_empty())
            .then(|| format!("Not run, and often the fastest: {untried}; try --suite indexed.")),
    );
    lines
}

/// Whether some map has. The rows do not say; only the plan does.
fn has_terrain(overview: &Overview) -> Option<bool> {
    let Workload::Files(sets) = &overview.manifest?.plan.workload else { return None };
    Some(sets.iter().any(|set| set.terrain))
}

/// There is a second part only where there are indexes to pay for, and speeds that can be told apart.
fn for_changing_maps(overview: &Overview, fit: &[&Budget]) -> Option<String> {
    let is_fit = |price: &Price| fit.iter().any(|budget| budget.group.name() == price.name());
    let prices: Vec<Price> = overview.prices().into_iter().filter(is_fit).collect();
    if prices.len() < 2 || fit[0].group.len() < FEWEST_QUERIES {
        return None;
    }
    let (stages, names) = (stages(&prices), |stage: &Stage| stage.names.join(" or "));
    let stage = |stage: &Stage| match stage.from > 1.0 {
        true => format!("{} from about {}", names(stage), about(stage.from)),
        false => format!("{} from 1", names(stage)),
    };
    let mut advice = match &stages[..] {
        [only] => format!(
            "For maps that change often, {}. With a preparation after each change, nothing is surely faster for any number of queries between changes.",
            names(only)
        ),
        _ => format!(
            "For maps that change often, each change costs a preparation, so the fastest goes by the queries between changes: {}.",
            listed(stages.iter().map(stage))
        ),
    };
    let unpriced =
        listed(fit.iter().filter(|budget| Price::of(budget).is_none()).map(|budget| budget.group.name()));
    if !unpriced.is_empty() {
        advice += &format!(" The preparation of {unpriced} is not known.");
    }
    Some(advice)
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
    let is_flat = has_terrain(overview) == Some(false);
    let steps_are_cost = is_flat && (rules.moves == Moves::Four || rules.diagonal_cost.value() == 1.0);
    let promise = group.name().parse().map(|algorithm: Algorithm| algorithm.promise().under(rules));
    Some(match promise {
        _ if broken > 0 => format!("failed on {}", counted(broken, "query")),
        _ if long > 0 => {
            let ratios = group.samples.iter().filter(|sample| sample.verdict == Verdict::Suboptimal);
            let excess = Cluster::of(ratios.filter_map(|sample| COST_RATIO(sample))).mean() - 1.0;
            format!("gave {} too long, by an arithmetic mean of {}", counted(long, "path"), percent(excess))
        }
        _ if count(|sample| sample.time_ns.is_none()) > 0 => "has no time".into(),
        _ if overview.budget(group).is_none() => "did not answer on every map".into(),
        _ if count(|sample| sample.clock == Some(Clock::Pipe)) > 0 => {
            "was right, but its time includes the pipe".into()
        }
        Ok(Promise::Optimal) | Err(_) => return None,
        Ok(Promise::FewestSteps) if steps_are_cost => return None,
        Ok(_) => "was right here, but does not promise to be".into(),
    })
}

/// `fit` begins with the least total time.
fn choose(fit: &[&Budget]) -> String {
    let names = |budgets: &[&Budget]| listed(budgets.iter().map(|budget| budget.group.name()));
    let Some(first) = fit.first() else {
        return "none. No algorithm of this run can be relied on for optimal paths; add astar.".into();
    };
    let tied = Budget::unbeaten(fit);
    let totals =
        listed(fit.iter().map(|budget| format!("{} {}", budget.group.name(), duration(budget.times.total))));
    match (fit.len(), tied.len()) {
        (1, _) => {
            format!("{}, the only one of this run that can be relied on for optimal paths.", names(fit))
        }
        _ if first.group.len() < FEWEST_QUERIES => format!(
            "no winner. {} were always right, but their speed cannot be told from fewer than {FEWEST_QUERIES} queries; raise --queries.",
            names(fit)
        ),
        (_, 1) => format!(
            "{}. It was right on every query, and took the least total time of those that were: {totals}.",
            names(&tied)
        ),
        _ => format!(
            "no single winner. {} were right on every query, and none is surely more than {TIME_NOISE}× as fast as the rest, which is as much as two timings of the same code can differ. Total time: {totals}.",
            names(&tied)
        ),
    }
}

fn cut_off_advice(overview: &Overview, fit: &[&Budget]) -> Option<String> {
    let labels_regions = |budget: &Budget| budget.group.name().parse().is_ok_and(Algorithm::knows_regions);
    let dominated: Vec<_> = fit
        .iter()
        .filter(|budget| budget.share_on_cut_off_goals() > 0.5 && !labels_regions(budget))
        .collect();
    let queries = (overview.cut_off.iter().map(|group| group.len()).max()?, dominated.first()?.group.len());
    let shares = dominated.iter().map(|budget| {
        format!("{} of the time of {}", percent(budget.share_on_cut_off_goals()), budget.group.name())
    });
    Some(format!(
        "Cut-off goals dominate: they are {} of the queries and take {}. If your game asks for such goals, label each map's connected regions once, and compare labels before you search.",
        percent(queries.0 as f64 / queries.1 as f64),
        listed(shares)
    ))
}
