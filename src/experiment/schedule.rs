//! Who is timed when.
//!
//! A branch predictor remembers a short search for a millisecond or more, and then runs the same query up to 1.5
//! times as fast, also for another algorithm that shares the code. So queries are gathered into rounds, and a
//! contestant meets a query only when others have searched for long enough that it is forgotten. A machine's speed
//! also drifts within milliseconds, so turns are as short as that allows, and their order changes.

use crate::store::{Batch, Plan};
use crate::util::random::Random;

/// A round ends at this many queries, or once its queries times their cells reach [`ROUND_WORK`].
const ROUND_QUERIES: u64 = 2048;
const ROUND_WORK: u64 = 1 << 22;
/// Shorter turns would each begin with cold caches.
const FEWEST_HEATS_IN_A_TURN: usize = 12;

/// Batches are written a round at a time. An outside solver may take seconds over a query, and then a round is
/// one batch, so that an interruption loses little.
pub(super) fn rounds(
    plan: &Plan,
    mut batches: impl Iterator<Item = Batch> + Send,
) -> impl Iterator<Item = Vec<Batch>> + Send {
    std::iter::from_fn(move || {
        let (mut round, mut queries, mut work) = (Vec::new(), 0, 0);
        for batch in batches.by_ref() {
            // A round's mazes are all in memory, so one with few queries counts for more.
            let weight = batch.len().max(4);
            (queries, work) = (queries + weight, work + weight * plan.maze_size(batch.maze).cells() as u64);
            round.push(batch);
            if queries >= ROUND_QUERIES || work >= ROUND_WORK || !plan.solvers.is_empty() {
                break;
            }
        }
        (!round.is_empty()).then_some(round)
    })
}

/// Each contestant and heat, in the order of timing. Where a round has heats for several turns each, contestants
/// begin at evenly spaced heats. The first and last heats stay in place, since their mazes may span rounds.
pub(super) fn turns(names: &[String], round: usize, heats: usize) -> Vec<(usize, usize)> {
    let (order, mut turns) = (order(names, round), Vec::new());
    // With fewer passes, one contestant's turn would begin where the last one's ended.
    let passes = Some(heats / FEWEST_HEATS_IN_A_TURN).filter(|&n| n >= 2 * names.len()).unwrap_or(1);
    for pass in 0..passes {
        for (place, &contestant) in order.iter().enumerate() {
            let heat = |step: usize| match passes > 1 && step > 0 && step < heats - 1 {
                true => 1 + (step - 1 + place * (heats - 2) / names.len()) % (heats - 2),
                false => step,
            };
            turns.extend(
                (pass * heats / passes..(pass + 1) * heats / passes).map(|step| (contestant, heat(step))),
            );
        }
    }
    turns
}

/// The order of the contestants in a round. It depends on their names and not on their places in the
/// plan, and every second round reverses the one before.
fn order(names: &[String], round: usize) -> Vec<usize> {
    let mut turns: Vec<usize> = (0..names.len()).collect();
    turns.sort_by_cached_key(|&place| Random::new(&names[place], &[round as u64 / 2]).below(u64::MAX));
    if round % 2 == 1 {
        turns.reverse();
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_runs_each_heat_once_and_long_after_the_others() {
        let names = ["a", "b", "c", "d"].map(String::from);
        for heats in [1, 2, 48, 95, 96, 107, 409] {
            let turns = turns(&names, 0, heats);
            for contestant in 0..4 {
                let mut own: Vec<usize> =
                    turns.iter().filter(|turn| turn.0 == contestant).map(|turn| turn.1).collect();
                assert_eq!([own[0], own[heats - 1]], [0, heats - 1]);
                own.sort_unstable();
                assert!(own.into_iter().eq(0..heats));
            }
            for heat in 1..heats - 1 {
                let times: Vec<usize> = (0..turns.len()).filter(|&time| turns[time].1 == heat).collect();
                assert!(times.array_windows().all(|[a, b]| b - a >= heats / 5), "{heats}: {times:?}");
            }
        }
    }

    #[test]
    fn turns_ignore_the_order_of_the_flags_and_favour_nobody() {
        let [forward, backward] =
            [["a", "b", "c", "d"], ["d", "c", "b", "a"]].map(|names| names.map(String::from));
        let order = |names: &[String], round| {
            super::order(names, round).into_iter().map(|place| names[place].clone()).collect::<String>()
        };
        let orders: Vec<String> = (0..400).map(|round| order(&forward, round)).collect();
        assert!((0..400).all(|round| order(&backward, round) == orders[round]));
        assert_eq!(orders.iter().filter(|order| order.find('a') < order.find('b')).count(), 200);
        for name in forward {
            assert!(
                (75..125).contains(&orders.iter().filter(|order| order.starts_with(&name)).count()),
                "{name}"
            );
        }
    }
}
