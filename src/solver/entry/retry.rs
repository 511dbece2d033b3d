//! Asking again after an entry has broken down in the middle of a list of queries.
//!
//! The first query without an answer is the likely cause, but the answers before the real one may have been lost in a
//! buffer. So that query is asked alone, and the rest in two halves. Only a query that fails alone is blamed.

use std::ops::Range;

use crate::error::Result;
use crate::grid::Query;
use crate::judge::Verdict;
use crate::solver::Breakdown;

/// The rest of a list is skipped after so many timeouts in a row.
const ENOUGH_TIMEOUTS: usize = 10;
/// The same for crashes and timeouts together. It is higher because a crash costs far less time than a timeout.
const ENOUGH_FAILURES: usize = 100;

/// What an entry gave, or why it gave nothing.
pub(crate) type EntryResult<T> = std::result::Result<T, Breakdown>;

/// What one launch made of a list of queries.
pub(super) struct Attempt<T> {
    /// To the first queries of the list.
    pub answers: Vec<T>,
    /// Why there are no more, if there are too few.
    pub breakdown: Breakdown,
}

pub(crate) struct Answers<T> {
    /// For each query.
    pub each: Vec<EntryResult<T>>,
    /// Why the first launch that left a query unanswered did so.
    pub first_breakdown: Option<Breakdown>,
}

pub(super) fn ask_all<T>(
    queries: &[Query],
    mut attempt: impl FnMut(&[Query]) -> Result<Attempt<T>>,
) -> Result<Answers<T>> {
    let mut all = Answers { each: Vec::new(), first_breakdown: None };
    // The last of these always begins at the first query that is not settled.
    let mut parts: Vec<Range<usize>> = Vec::new();
    parts.push(0..queries.len());
    while let Some(part) = parts.pop() {
        if part.is_empty() {
            continue;
        }
        if all.keeps_failing() {
            let skipped = Breakdown::skipped("it broke down on too many queries in a row");
            all.each.resize_with(queries.len(), || Err(skipped.clone()));
            break;
        }
        let Attempt { answers, breakdown } = attempt(&queries[part.clone()])?;
        all.each.extend(answers.into_iter().map(Ok));
        let suspect = all.each.len();
        if suspect == part.end {
            continue;
        }
        all.first_breakdown.get_or_insert_with(|| breakdown.clone());
        if part.len() == 1 {
            all.each.push(Err(breakdown));
        } else {
            let middle = (suspect + 1).midpoint(part.end);
            parts.extend([middle..part.end, suspect + 1..middle, suspect..suspect + 1]);
        }
    }
    Ok(all)
}

impl<T> Answers<T> {
    fn keeps_failing(&self) -> bool {
        let latest = || self.each.iter().rev().map_while(|answer| answer.as_ref().err());
        let timeouts = latest().filter(|breakdown| breakdown.verdict == Verdict::Timeout);
        timeouts.count() >= ENOUGH_TIMEOUTS || latest().count() >= ENOUGH_FAILURES
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Point;

    /// Asks 1,000 queries of an entry that hangs on the `bad` ones, and writes its answers `buffer` at a time.
    /// Gives the queries that are lost, and the number of hangs.
    fn lost(buffer: usize, is_bad: impl Fn(i32) -> bool) -> (Vec<i32>, usize) {
        let queries: Vec<Query> = (0..1000).map(|x| Query::new(Point::new(x, 0), Point::new(0, 0))).collect();
        let mut hangs = 0;
        let attempt = |part: &[Query]| {
            let mut answers: Vec<i32> = part.iter().map(|query| query.start.x).collect();
            if let Some(place) = answers.iter().position(|&x| is_bad(x)) {
                hangs += 1;
                answers.truncate(place / buffer * buffer);
            }
            Ok(Attempt { answers, breakdown: Breakdown::new(Verdict::Timeout, "") })
        };
        let answers = ask_all(&queries, attempt).unwrap().each;
        assert_eq!(answers.len(), 1000);
        let is_lost = |&x: &i32| answers[x as usize].as_ref().ok() != Some(&x);
        ((0..1000).filter(is_lost).collect(), hangs)
    }

    #[test]
    fn only_the_bad_queries_are_lost_however_much_output_is() {
        let bad = [0, 1, 317, 999];
        for (buffer, most_hangs_for_each) in [(1, 2), (64, 10), (5000, 10)] {
            let (lost, hangs) = lost(buffer, |x| bad.contains(&x));
            assert_eq!(lost, bad);
            assert!(hangs <= bad.len() * most_hangs_for_each, "{buffer}: {hangs}");
        }
    }

    #[test]
    fn an_entry_that_keeps_hanging_is_given_up() {
        let (lost, hangs) = lost(1, |x| x >= 100);
        assert!(lost.len() == 900 && hangs <= 2 * ENOUGH_TIMEOUTS, "{hangs}");
    }
}
