//! How a solver's time grows with the grid: where it is only slow, and where it explodes.

use std::collections::BTreeMap;
use std::time::Duration;

use super::examiner::{TINY, Trial};
use crate::grid::Grid;
use crate::util::words::{count, duration};

/// The large grids end once they have taken this long, or the next would take about as long by itself.
const LARGE_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Pace {
    /// The slowest answer for each number of floor cells above tiny.
    slowest: BTreeMap<usize, Duration>,
    on_large_grids: Duration,
    /// The floor of the smallest grid that was too much for it.
    limit: Option<usize>,
}

impl Pace {
    pub fn add(&mut self, trial: &Trial) {
        let floor = trial.grid.floor();
        if let Some(answer) = trial.reply.as_ref().ok().filter(|_| floor > TINY / 2) {
            let slowest = self.slowest.entry(floor).or_default();
            *slowest = answer.elapsed.max(*slowest);
            self.on_large_grids += if floor > 900 { answer.elapsed } else { Duration::ZERO };
        }
    }

    /// The floor and the time of the slowest answer on grids with at most `floor` cells.
    fn worst(&self, floor: usize) -> Option<(usize, Duration)> {
        self.slowest.range(..=floor).max_by_key(|(_, time)| **time).map(|(&floor, &time)| (floor, time))
    }

    /// Whether there is time for this grid. Once there is not, there is none for a larger one.
    pub fn allows(&mut self, grid: &Grid) -> bool {
        let expected = self
            .worst(grid.floor())
            .map(|(floor, time)| time.mul_f64((grid.floor() as f64 / floor as f64).powi(2).min(16.0)));
        if grid.floor() > 1200 && (self.on_large_grids > LARGE_TIME || expected > Some(LARGE_TIME)) {
            self.limit.get_or_insert(grid.floor());
        }
        !self.has_failed_on(grid)
    }

    pub fn give_up_on(&mut self, trial: &Trial) {
        self.limit = Some(self.limit.unwrap_or(usize::MAX).min(trial.grid.floor()));
    }

    pub fn has_failed_on(&self, grid: &Grid) -> bool {
        self.limit.is_some_and(|limit| grid.floor() >= limit)
    }

    /// Whether a timeout is more than slowness: the grid is tiny, or one a quarter as large took no time at all.
    pub fn is_a_fault(&self, timeout: &Trial, is_the_limit_given: bool) -> bool {
        let floor = timeout.grid.floor();
        let was_quick = self.worst(floor).is_some_and(|(_, time)| time < Duration::from_millis(10));
        is_the_limit_given || floor <= TINY || floor <= 4 * TINY && was_quick
    }

    pub fn remark(&self) -> Option<String> {
        let limit = self.limit?;
        let reached = self.slowest.range(..limit).next_back().map_or(TINY, |(&floor, _)| floor);
        let growth = self.worst(limit).and_then(|(floor, time)| {
            let (earlier, then) = self.worst(floor / 3)?;
            let (cells, times) = (floor as f64 / earlier as f64, time.as_secs_f64() / then.as_secs_f64());
            let verdict = if times > 2.0 * cells {
                "faster than the grid, as when lists are scanned for each cell"
            } else {
                "about as fast as the grid"
            };
            Some(format!(
                " Its time grows {verdict}: {} on {} cells, and {} on {}.",
                duration(then.as_nanos() as f64),
                count(earlier),
                duration(time.as_nanos() as f64),
                count(floor)
            ))
        });
        Some(format!(
            "It is too slow for the largest grids, so the pass holds up to {} floor cells.{}",
            count(reached),
            growth.unwrap_or_default()
        ))
    }
}
