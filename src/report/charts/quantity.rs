//! What a chart can show of an algorithm.

use crate::algorithm::Algorithm;
use crate::judge::Verdict;
use crate::notes::Defect;
use crate::render::{Axis, Scale};
use crate::report::group::{CELLS, Group, Measure, PEAK_OPEN, TIME};
use crate::util::stats::Quartiles;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Optimality,
    /// With the notes' A* at its distinct cells, since its pops would flatten every other curve.
    Expansions,
    /// The notes' A* and the corrected one, at their full counts.
    Pops,
    Time,
    /// Without the notes' A*, for the same reason.
    Memory,
    /// The longest queue of the notes' A* and of the corrected one.
    NotesMemory,
}

impl Quantity {
    pub fn counts_cells(self, group: &Group) -> bool {
        self == Self::Expansions && requeues(group)
    }

    pub fn shows(self, group: &Group) -> bool {
        match self {
            Self::Memory => !requeues(group),
            Self::Pops | Self::NotesMemory => {
                group.data.place_of(Algorithm::AstarNotes).is_some()
                    && matches!(group.name().parse(), Ok(Algorithm::Astar | Algorithm::AstarNotes))
            }
            _ => true,
        }
    }

    /// A mark between the ends of its whisker, as its axis takes them.
    pub fn spread(self, group: &Group) -> Option<[f64; 3]> {
        let logarithms =
            |measure: Measure| group.quartiles(measure).map(|value| Some(value?.max(1.0).log10()));
        spread(match self {
            Self::Optimality => {
                let share = group.share_of(Verdict::Optimal);
                let is_mixed = share.value > 0.0 && share.value < 1.0;
                let (low, high) = share.interval.filter(|_| is_mixed).unwrap_or((share.value, share.value));
                [low, share.value, high].map(Some)
            }
            Self::Time => logarithms(TIME),
            Self::Memory | Self::NotesMemory => logarithms(PEAK_OPEN),
            _ if self.counts_cells(group) => logarithms(CELLS),
            Self::Expansions | Self::Pops => group.log_expansions(),
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Optimality => "Optimal paths",
            Self::Expansions => "Expansions",
            Self::Pops => "The blow-up of the notes' A*: pops",
            Self::Time => "Search time",
            Self::Memory => "Memory: the longest queue",
            Self::NotesMemory => "The blow-up of the notes' A*: its queue",
        }
    }

    pub fn axis(self) -> Axis {
        match self {
            Self::Optimality => Axis::new("paths that are optimal", Scale::Percent),
            Self::Expansions => Axis::new("expansions per query (log scale)", Scale::LogCount),
            Self::Pops => Axis::new("pops per query (log scale)", Scale::LogCount),
            Self::Time => Axis::new("time per query (log scale)", Scale::LogNanos),
            Self::Memory | Self::NotesMemory => {
                Axis::new("entries in the longest queue (log scale)", Scale::LogCount)
            }
        }
    }

    pub fn caveat_on_the_notes(self) -> &'static str {
        match self {
            Self::Optimality => "",
            Self::Expansions => " astar-notes pops each cell many times; its pops have a chart of their own.",
            Self::Pops => " The pops of astar-notes are counted, not performed.",
            Self::Memory => " The queue of astar-notes has a chart of its own.",
            Self::NotesMemory => {
                " Counts stop at 10¹⁹: a curve ends where its median passes that, and a whisker at the median where its top would."
            }
            Self::Time => {
                " A query that astar-notes could not finish ranks above all others, so it has a mark only where it finished over half; its whisker stops at the median if it did not finish three quarters."
            }
        }
    }
}

fn requeues(group: &Group) -> bool {
    group.name().parse().is_ok_and(|algorithm: Algorithm| algorithm.has(Defect::Requeue))
}

/// The median with the ends of its whisker. An unknown third quartile leaves the whisker at the median.
pub(super) fn spread([low, median, high]: Quartiles) -> Option<[f64; 3]> {
    Some([low?, median?, high.or(median)?])
}
