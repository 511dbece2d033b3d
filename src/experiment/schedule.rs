//! Who is timed when.
//!
//! A branch predictor remembers a short search for a millisecond or more, and then runs the same query up to 1.5
//! times as fast, also for another algorithm that shares the code. So contestants take turns over whole rounds of
//! batches, which are long enough for it to forget. What is left is evened out by changing the order of the turns.

use crate::store::{Batch, Plan};
use crate::util::random::Random;

/// A round ends at this many queries, or once its queries times their cells reach [`ROUND_WORK`].
const ROUND_QUERIES: u64 = 2048;
const ROUND_WORK: u64 = 1 << 22;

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

/// The order of the contestants' turns in a round. It depends on their names and not on their places in the
/// plan, and every second round reverses the one before.
pub(super) fn turns(names: &[String], round: usize) -> Vec<usize> {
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
    fn turns_ignore_the_order_of_the_flags_and_favour_nobody() {
        let [forward, backward] =
            [["a", "b", "c", "d"], ["d", "c", "b", "a"]].map(|names| names.map(String::from));
        let order = |names: &[String], round| {
            turns(names, round).into_iter().map(|place| names[place].clone()).collect::<String>()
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
