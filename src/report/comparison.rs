//! Two runs, row against row.

use std::collections::HashMap;

use super::data::{Data, Sample, grouped};
use super::group::{LOG_EXPANSIONS, LOG_TIME, Measure};
use super::{Cell, Table};
use crate::error::{Result, bail};
use crate::judge::Verdict;
use crate::util::names::excerpt;
use crate::util::stats::{Cluster, Estimate, mean_with_interval};
use crate::util::words::{count, counted, factor, factor_with_interval, magnitude, percent};

const EXAMPLES: usize = 10;
/// Two runs of the same code can differ by this factor: a machine's speed drifts, and no interval over rows shows it.
const RUN_TO_RUN_NOISE: f64 = 1.5;

/// The shares by which a figure may rise.
#[derive(Clone, Copy)]
pub(crate) struct Tolerances {
    /// On any one query.
    pub expansions: f64,
    /// On average. Without it, time is only reported.
    pub time: Option<f64>,
}

pub(crate) struct Comparison {
    pub table: Table,
    pub remarks: Vec<String>,
    /// The first few, and then how many more.
    pub regressions: Vec<String>,
    /// Changes for the worse that fail only a strict comparison.
    pub setbacks: Vec<String>,
    /// Whether some time has risen beyond noise.
    pub is_slower: bool,
}

type Pair<'a> = (&'a Sample, &'a Sample);

/// Higher is worse.
fn rank(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Optimal | Verdict::Unreachable => 0,
        Verdict::Suboptimal => 1,
        Verdict::Skipped => 2,
        _ => 3,
    }
}

pub(crate) fn compare(old: &Data, new: &Data, tolerances: Tolerances) -> Result<Comparison> {
    let pairs = pair_up(old, new)?;
    let is_worse = |(then, now): &&Pair| rank(now.verdict) > rank(then.verdict);
    let is_better = |(then, now): &&Pair| rank(now.verdict) < rank(then.verdict);
    let expands_more = |pair: &&Pair| {
        change(pair, LOG_EXPANSIONS).is_some_and(|rise| rise > (1.0 + tolerances.expansions).log10() + 1e-9)
    };
    let expansions = |sample: &Sample| {
        sample.expansions.map_or_else(|| magnitude(sample.log10_expansions.unwrap_or(0.0)), count)
    };

    let worse = pairs
        .iter()
        .filter(is_worse)
        .map(|(then, now)| format!("{}: {} became {}", new.describe(now), then.verdict, now.verdict));
    let dearer = pairs.iter().filter(expands_more).map(|(then, now)| {
        format!("{}: {} expansions became {}", new.describe(now), expansions(then), expansions(now))
    });
    let mut regressions: Vec<String> = worse.chain(dearer).take(EXAMPLES).collect();
    let more =
        pairs.iter().filter(is_worse).count() + pairs.iter().filter(expands_more).count() - regressions.len();
    regressions.extend((more > 0).then(|| format!("and {} more", count(more))));

    let gone = old.algorithms.iter().filter(|name| !new.algorithms.contains(name));
    let mut setbacks: Vec<String> =
        gone.map(|name| format!("{}: it is missing from the new run", excerpt(name))).collect();
    // A user who names a tolerance knows the machine's noise.
    let noise = tolerances.time.map_or(RUN_TO_RUN_NOISE, |tolerance| 1.0 + tolerance);
    let (mut rows, mut is_slower) = (Vec::new(), false);
    let mut remarks = vec![format!(
        "Ratios are geometric means. A time is within noise unless its whole 95% interval is beyond {} either way.",
        factor(noise.log10())
    )];
    for (name, pairs) in grouped(pairs.iter().copied(), |(_, now)| new.name(now)) {
        let number = |rows: usize| Cell::number(Some(rows as f64), |rows| count(rows as u64));
        // A time by another clock is not the same measure.
        let same_clock: Vec<Pair> =
            pairs.iter().copied().filter(|(then, now)| then.clock == now.clock).collect();
        let (work, time) = (mean_change(&pairs, LOG_EXPANSIONS), mean_change(&same_clock, LOG_TIME));
        let timed = same_clock.iter().filter_map(|pair| change(pair, LOG_TIME)).count();
        if timed < pairs.len() {
            remarks.push(format!(
                "{name}: time is compared on the {} that both runs timed alike.",
                counted(timed, "row")
            ));
        }
        if tolerances.time.is_some() && time.is_none_or(|time| time.interval.is_none()) {
            remarks.push(format!("{name}: too few rows are timed for --time-tolerance to apply."));
        }
        let lost_count =
            |(then, now): &&Pair| then.log10_expansions.is_some() && now.log10_expansions.is_none();
        let uncounted = pairs.iter().filter(lost_count).count();
        remarks.extend((uncounted > 0).then(|| {
            format!(
                "{name}: expansions are not compared on {} where the new run has none.",
                counted(uncounted, "row")
            )
        }));
        setbacks.extend(longer_paths(&pairs).map(|longer| format!("{}: {longer}", excerpt(name))));
        let is_clear =
            |time: &Estimate| time.interval.is_some_and(|(low, high)| low.max(-high) > noise.log10());
        let clear_time = time.filter(is_clear);
        is_slower |= clear_time.is_some_and(|time| time.value > 0.0);
        let unclear = if time.is_some_and(|time| time.interval.is_some()) { "within noise" } else { "–" };
        if let Some((time, tolerance)) = time.zip(tolerances.time)
            && time.interval.is_some_and(|(low, _)| low > (1.0 + tolerance).log10())
        {
            regressions.push(format!("{name}: takes {} the time", factor_with_interval(time)));
        }
        rows.push(vec![
            Cell::text(name),
            number(pairs.len()),
            number(pairs.iter().filter(is_worse).count()),
            number(pairs.iter().filter(is_better).count()),
            number(pairs.iter().filter(expands_more).count()),
            Cell::number(work.map(|work| work.value), factor),
            Cell { text: clear_time.map_or(unclear.into(), factor_with_interval), value: Some(0.0) },
        ]);
    }
    for (data, which) in [(old, "old"), (new, "new")] {
        let alone = data.samples.len() - pairs.len();
        remarks.extend(
            (alone > 0).then(|| format!("Not compared: {} of the {which} run alone.", counted(alone, "row"))),
        );
    }
    let header = [
        "algorithm",
        "rows",
        "worse\nverdict",
        "better\nverdict",
        "more\nexpansions",
        "expansions\nnew/old",
        "time new/old\n(95% interval)",
    ];
    Ok(Comparison { table: Table::new(header, rows), remarks, regressions, setbacks, is_slower })
}

/// The paths that were too long and have become costlier.
fn longer_paths(pairs: &[Pair]) -> Option<String> {
    let rise =
        |(then, now): &Pair| Some(now.cost_ratio? / then.cost_ratio?).filter(|_| then.verdict == now.verdict);
    let rises: Vec<f64> = pairs.iter().filter_map(rise).filter(|&rise| rise > 1.0 + 1e-6).collect();
    let worst = rises.iter().copied().reduce(f64::max)?;
    let by = if worst < 2.0 { format!("{} over", percent(worst - 1.0)) } else { factor(worst.log10()) };
    Some(format!("{} became costlier, at worst {by} the old cost", counted(rises.len(), "suboptimal path")))
}

fn pair_up<'a>(old: &'a Data, new: &'a Data) -> Result<Vec<Pair<'a>>> {
    if old.rules() != new.rules() {
        bail!(
            "the old run has {} but the new one has {}; compare runs under the same rules",
            old.rules(),
            new.rules()
        );
    }
    let key = |data: &'a Data, sample: &Sample| (data.list(sample), sample.number, data.name(sample));
    let earlier: HashMap<_, _> = old.samples.iter().map(|sample| (key(old, sample), sample)).collect();
    let pairs: Vec<Pair> =
        new.samples.iter().filter_map(|now| Some((*earlier.get(&key(new, now))?, now))).collect();
    if pairs.is_empty() {
        bail!("the runs have no maze, query and algorithm in common; give both the same flags and --seed");
    }
    let differs = |(then, now): &&Pair| match (then.optimal_cost, now.optimal_cost) {
        _ if then.query != now.query => true,
        (Some(then), Some(now)) => (then - now).abs() > 1e-6 * then,
        (then, now) => then != now,
    };
    match pairs.iter().find(differs) {
        Some((_, now)) => bail!(
            "{} has other ends or another optimum in the two runs; give both the same maps and flags",
            new.describe(now)
        ),
        None => Ok(pairs),
    }
}

/// `measure` is a logarithm.
fn change((then, now): &Pair, measure: Measure) -> Option<f64> {
    Some(measure(now)? - measure(then)?)
}

/// Mazes are resampled, or the queries where there is only one maze.
fn mean_change(pairs: &[Pair], measure: Measure) -> Option<Estimate> {
    let pairs: Vec<&Pair> = pairs.iter().filter(|pair| change(pair, measure).is_some()).collect();
    let by_query = pairs.first()?.1.maze == pairs.last()?.1.maze;
    let clusters = pairs.chunk_by(|a, b| !by_query && a.1.maze == b.1.maze);
    mean_with_interval(
        &clusters
            .map(|pairs| Cluster::of(pairs.iter().filter_map(|pair| change(pair, measure))))
            .collect::<Vec<_>>(),
    )
}
