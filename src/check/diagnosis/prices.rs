//! Whether every answer is the cheapest if steps are priced in some other way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cause, Explanation};
use crate::check::examiner::Trial;
use crate::grid::{Moves, Point, Rules, STEPS};
use crate::util::words::count;

/// A step as the rules have it.
struct Step {
    length: f64,
    /// The weights of the cells that it leaves and enters.
    from: f64,
    to: f64,
    direction: usize,
}

type Price<'a> = &'a dyn Fn(Step) -> f64;

/// `trials` have legal paths, and the wrong ones come first. A few wrong ones could fit by chance.
pub(super) fn other_prices(trials: &[&Trial], rules: Rules) -> Option<Explanation> {
    if trials.len() < 40 || trials.iter().filter(|trial| !trial.is_right).count() < 8 {
        return None;
    }
    let fits = |price: Price| trials.iter().all(|trial| is_cheapest(trial, price));
    let because = |cause: Cause, words: &str| {
        cause.because(format!("all {} of its answers are right if {words}.", count(trials.len())))
    };
    let on_terrain: [(Cause, &str, Price); 6] = [
        (Cause::DifferentRules, "terrain is ignored; check without --terrain", &|step| step.length),
        (
            Cause::DifferentRules,
            "a step costs the weight of the cell that it leaves, not the one that it enters",
            &|step| step.length * step.from,
        ),
        (
            Cause::DifferentRules,
            "a step costs the mean weight of its two cells, not that of the one it enters",
            &|step| step.length * (step.from + step.to),
        ),
        (Cause::DifferentRules, "a weight is added to a step's length, not multiplied by it", &|step| {
            step.length + step.to - 1.0
        }),
        (
            Cause::DifferentRules,
            "a weight is added in full to a step's length, not multiplied by it",
            &|step| step.length + step.to,
        ),
        (Cause::WrongStepCost, "the cost of each step is rounded down", &|step| {
            (step.to * if step.direction < 4 { 1.0 } else { 1.414 }).floor()
        }),
    ];
    let has_terrain = trials.iter().any(|trial| trial.grid.has_terrain());
    if let Some((cause, words, _)) = on_terrain.into_iter().find(|(.., price)| has_terrain && fits(price)) {
        return Some(because(cause, words));
    }
    let diagonal = rules.diagonal_cost.value();
    let directions = 0..if rules.moves == Moves::Four { 4 } else { 8 };
    let groups = directions.flat_map(|direction| [vec![direction], vec![direction, direction ^ 2]]);
    let mut mispriced = groups.flat_map(|group| [1.0, diagonal, 2.0].map(|length| (group.clone(), length)));
    let (group, length) = mispriced.find(|(group, length)| {
        fits(&|step| step.to * if group.contains(&step.direction) { *length } else { step.length })
    })?;
    let steps: Vec<String> = group.into_iter().map(|direction| format!("{:?}", STEPS[direction])).collect();
    Some(because(
        Cause::WrongStepCost,
        &format!("a step by {} in (x, y) costs {length:.1}", steps.join(" or ")),
    ))
}

fn is_cheapest(trial: &Trial, price: Price) -> bool {
    let price = |from: Point, to: Point| {
        let direction = STEPS.iter().position(|&step| from.step(step) == to).expect("the step is legal");
        let length = if direction < 4 { 1.0 } else { trial.rules.diagonal_cost.value() };
        price(Step { length, from: trial.grid.cell(from).into(), to: trial.grid.cell(to).into(), direction })
    };
    let paid: f64 = trial.path().unwrap_or_default().array_windows().map(|&[from, to]| price(from, to)).sum();
    // Floats from 0 up are ordered as their bits are.
    let (mut queue, mut is_closed) =
        (BinaryHeap::from([Reverse((0u64, trial.query.start))]), vec![false; trial.grid.size().cells()]);
    while let Some(Reverse((cost, from))) = queue.pop() {
        if from == trial.query.goal {
            return paid <= f64::from_bits(cost) + 1e-6;
        }
        if !std::mem::replace(&mut is_closed[trial.grid.size().index(from)], true) {
            let steps = trial.rules.neighbours(&trial.grid, from);
            queue.extend(
                steps.map(|(to, _)| Reverse(((f64::from_bits(cost) + price(from, to)).to_bits(), to))),
            );
        }
    }
    false
}
