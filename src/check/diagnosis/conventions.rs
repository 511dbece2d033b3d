//! Judging the same answers again: under other rules, other ways to write a path, and other axes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cause, Finding};
use crate::check::examiner::{Examiner, Trial};
use crate::check::traps;
use crate::grid::{DiagonalCost, Grid, Moves, Point, Query, Rules, Size};
use crate::judge::{Judgement, Oracle, Verdict};
use crate::solver::fill_in_waypoints;
use crate::util::words::count;

/// Fewer answers than this could fit a wrong explanation by chance.
const ENOUGH_ANSWERS: usize = 40;

fn verdict(grid: &Grid, rules: Rules, query: Query, path: Option<&[Point]>) -> Verdict {
    match grid.objection(query) {
        Some(_) => Verdict::Skipped,
        None => {
            Judgement::of(grid, rules, query, path, Oracle::new(grid.clone(), rules).optimum(query)).verdict
        }
    }
}

/// Whether there are enough trials, and each is an answer that passes `test`. Wrong ones go first, to fail fast.
pub(super) fn all_fit<'a>(
    trials: impl IntoIterator<Item = &'a Trial>,
    test: impl Fn(&Trial) -> bool,
) -> bool {
    let (right, wrong): (Vec<&Trial>, Vec<&Trial>) = trials.into_iter().partition(|trial| trial.is_right());
    right.len() + wrong.len() >= ENOUGH_ANSWERS
        && !wrong.is_empty()
        && wrong.iter().chain(&right).all(|trial| trial.reply.is_ok() && test(trial))
}

pub(super) fn other_rules(examiner: &mut Examiner, trials: &[Trial]) -> Option<Finding> {
    let rules = examiner.check.rules;
    let costs = [rules.diagonal_cost, DiagonalCost::SQRT2]
        .into_iter()
        .chain([14, 10, 20, 15].map(DiagonalCost::tenths));
    let moves = || [rules.moves].into_iter().chain(Moves::ALL.iter().copied());
    let fits = |&other: &Rules| {
        all_fit(trials, |trial| verdict(&trial.grid, other, trial.query, trial.path()).is_right())
    };
    let all = format!("all {} of its answers are right", count(trials.len()));
    // Small grids seldom tell diagonal costs apart, so a rare fault of the search could fit another by chance.
    let mut holds_on_long_ways = |other: &Rules| {
        [traps::diagonal_lure(), traps::oblique_lure(100)].into_iter().all(|trap| {
            examiner.is_stuck() || {
                let trial = examiner.play(&[trap.case]);
                verdict(&trial.grid, *other, trial.query, trial.path()) != Verdict::Suboptimal
            }
        })
    };
    let candidates = costs.flat_map(|cost| moves().map(move |moves| Rules::new(moves, cost)));
    if let Some(other) = candidates.filter(fits).find(&mut holds_on_long_ways) {
        return Some(Cause::DifferentRules.because(format!("{all} under {}", other.flags())));
    }
    // From the step's length and the weights of the cells that it leaves and enters.
    type Price = fn(f64, f64, f64) -> f64;
    let prices: [(&str, Price); 5] = [
        ("if terrain is ignored; check without --terrain", |length, _, _| length),
        (
            "if a step costs the weight of the cell that it leaves, not the one that it enters",
            |length, from, _| length * from,
        ),
        (
            "if a step costs the mean weight of its two cells, not that of the one it enters",
            |length, from, to| length * (from + to),
        ),
        ("if a weight is added to a step's length, not multiplied by it", |length, _, to| length + to - 1.0),
        ("if a weight is added in full to a step's length, not multiplied by it", |length, _, to| {
            length + to
        }),
    ];
    let fits = |price: Price| {
        all_fit(trials, |trial| {
            is_cheapest(trial, rules, |from, to, length| {
                price(length, trial.grid.cell(from).into(), trial.grid.cell(to).into())
            })
        })
    };
    let has_terrain = trials.iter().any(|trial| trial.grid.has_terrain());
    prices
        .into_iter()
        .find(|(_, price)| has_terrain && fits(*price))
        .map(|(words, _)| Cause::DifferentRules.because(format!("{all} {words}.")))
}

/// For a solver that takes steps which these rules forbid, and has a fault of its search on top.
pub(super) fn other_moves_and_more(trials: &[Trial], rules: Rules) -> Option<Finding> {
    let illegal = trials.iter().filter(|trial| trial.judgement.verdict == Verdict::Illegal).count();
    let is_legal_under = |moves: &&Moves| {
        all_fit(trials, |trial| {
            let verdict =
                verdict(&trial.grid, Rules::new(**moves, rules.diagonal_cost), trial.query, trial.path());
            verdict.is_right() || verdict == Verdict::Suboptimal
        })
    };
    let moves = Moves::ALL.iter().find(|moves| illegal >= 3 && is_legal_under(moves))?;
    Some(Finding {
        fix: "mend which steps are allowed, or check under that flag. Then check again, for the second fault.",
        ..Cause::DifferentRules.because(format!(
            "all {} of its answers are legal under --moves {moves}, though some are too long even there.",
            count(trials.len())
        ))
    })
}

/// Whether the answer is legal, and the cheapest when a step from one cell to another of some length costs `price`.
pub(super) fn is_cheapest(trial: &Trial, rules: Rules, price: impl Fn(Point, Point, f64) -> f64) -> bool {
    let Some(path) = trial.path().filter(|_| trial.judgement.cost.is_some()) else { return trial.is_right() };
    let price = |from: Point, to| {
        price(from, to, if from.manhattan(to) == 1 { 1.0 } else { rules.diagonal_cost.value() })
    };
    let paid: f64 = path.array_windows().map(|&[from, to]| price(from, to)).sum();
    // Floats from 0 up are ordered as their bits are.
    let (mut queue, mut is_closed) =
        (BinaryHeap::from([Reverse((0u64, trial.query.start))]), vec![false; trial.grid.size().cells()]);
    while let Some(Reverse((cost, from))) = queue.pop() {
        if from == trial.query.goal {
            return paid <= f64::from_bits(cost) + 1e-6;
        }
        if !std::mem::replace(&mut is_closed[trial.grid.size().index(from)], true) {
            queue.extend(
                rules
                    .neighbours(&trial.grid, from)
                    .map(|(to, _)| Reverse(((f64::from_bits(cost) + price(from, to)).to_bits(), to))),
            );
        }
    }
    false
}

type Mend = fn(&Trial, Vec<Point>) -> Vec<Point>;

/// In the order in which they are applied.
const MENDS: [(&str, Mend); 6] = [
    ("counting from 1 is undone", |_, path| path.into_iter().map(|point| point.step((-1, -1))).collect()),
    ("the path is reversed", |_, path| path.into_iter().rev().collect()),
    ("the start is put in front", |trial, path| {
        [trial.query.start]
            .into_iter()
            .filter(|start| path.first() != Some(start))
            .chain(path.clone())
            .collect()
    }),
    ("the goal is put at the end", |trial, path| {
        path.iter().copied().chain(Some(trial.query.goal).filter(|goal| path.last() != Some(goal))).collect()
    }),
    ("repeated cells are dropped", |_, path| path.chunk_by(|a, b| a == b).map(|same| same[0]).collect()),
    ("its cells are read as turning points, which --waypoints does", |trial, path| {
        fill_in_waypoints(&path, trial.grid.size())
    }),
];

pub(super) fn path_format(trials: &[Trial], rules: Rules) -> Option<Finding> {
    let mut choices: Vec<u32> = (0..1 << MENDS.len()).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    let chosen = |choice: u32| {
        MENDS.into_iter().enumerate().filter(move |(place, _)| choice >> place & 1 == 1).map(|mend| mend.1)
    };
    let is_still = |trial: &Trial| trial.query.start == trial.query.goal;
    let is_blank = |trial: &Trial| trial.path().is_none_or(<[Point]>::is_empty);
    let mended_verdict = |choice, trial: &Trial| match trial.path() {
        _ if is_still(trial) && is_blank(trial) => Verdict::Optimal,
        _ if trial.judgement.optimum.is_none() && is_blank(trial) => Verdict::Unreachable,
        path => {
            let path =
                path.map(|path| chosen(choice).fold(path.to_vec(), |path, (_, mend)| mend(trial, path)));
            Judgement::of(&trial.grid, rules, trial.query, path.as_deref(), trial.judgement.optimum).verdict
        }
    };
    // Where every path is written another way, the search may have a fault of its own on top.
    let is_widespread =
        3 * trials.iter().filter(|trial| trial.judgement.verdict == Verdict::Illegal).count() > trials.len();
    let is_fine = |verdict: Verdict| verdict.is_right() || is_widespread && verdict == Verdict::Suboptimal;
    let choice = choices
        .into_iter()
        .find(|&choice| all_fit(trials, |trial| is_fine(mended_verdict(choice, trial))))?;
    let mends: Vec<&str> = chosen(choice).map(|mend| mend.0).collect();
    Some(Cause::PathFormat.because(match &mends[..] {
        [] if trials.iter().any(|trial| !trial.is_right() && is_still(trial)) => {
            "it is wrong only in giving no cells where the start is the goal.".into()
        }
        [] => "it is wrong only in printing an empty `path` where the answer is `none`.".into(),
        _ => format!("all {} of its answers are legal once {}.", count(trials.len()), mends.join(" and ")),
    }))
}

/// The first `surveyed` trials were drawn blindly. The rest were kept for failing, so they tell nothing of rates.
pub(super) fn swapped_axes(trials: &[Trial], surveyed: usize, rules: Rules) -> Option<Finding> {
    let squares: Vec<&Trial> = trials.iter().filter(|trial| trial.is_square()).collect();
    let swap = |point: Point, swaps: bool| if swaps { Point::new(point.y, point.x) } else { point };
    for (words, [in_grid, in_query, in_path]) in [
        ("its paths", [false, false, true]),
        ("the grid", [true, false, false]),
        ("the query", [false, true, false]),
        ("the grid and its paths", [true, false, true]),
    ] {
        let fits = |trial: &Trial| {
            let grid =
                Grid::from_fn(Size { width: trial.grid.height(), height: trial.grid.width() }, |point| {
                    trial.grid.cell(swap(point, in_grid))
                });
            let query = Query::new(swap(trial.query.start, in_query), swap(trial.query.goal, in_query));
            let path: Option<Vec<Point>> =
                trial.path().map(|path| path.iter().map(|&point| swap(point, in_path)).collect());
            // With the axes swapped an end may be a wall, and then any answer goes.
            matches!(
                verdict(&grid, rules, query, path.as_deref()),
                Verdict::Optimal | Verdict::Unreachable | Verdict::Skipped
            )
        };
        if all_fit(squares.iter().copied(), fits) {
            return Some(Cause::SwappedAxes.because(format!(
                "on square grids, all its answers are right once x and y are swapped in {words}."
            )));
        }
    }
    let roomy: Vec<_> = trials[..surveyed]
        .iter()
        .filter(|trial| !trial.is_square() && trial.grid.width().min(trial.grid.height()) > 2)
        .collect();
    let failures = roomy.iter().filter(|trial| !trial.is_right()).count();
    // At the same rate, the square grids would have had at least ten failures.
    let is_beyond_chance = failures >= 3 && failures * squares.len() >= 10 * roomy.len();
    let evidence = format!(
        "it is right on all {} square grids, and wrong on {} of {} others.",
        count(squares.len()),
        count(failures),
        count(roomy.len())
    );
    (is_beyond_chance && squares.iter().all(|trial| trial.is_right()))
        .then(|| Cause::SwappedAxes.because(evidence))
}
