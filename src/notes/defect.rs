//! The five defects of the notes' A*, and the `max-heap` reading, as switches.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::util::names::named;

/// A fault of [the notes'](crate#the-notes) A*, for [`Algorithm::astar_with`](crate::Algorithm::astar_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Defect {
    /// h is always 0.
    ZeroH,
    /// g is the Manhattan distance from the start.
    StraightG,
    /// h is the Manhattan distance, even with diagonal steps.
    ManhattanH,
    /// A cell is queued again even if the new way to it is no cheaper.
    Requeue,
    /// The "path" is every cell that was taken from the queue.
    PopTrail,
    /// The queue gives the highest f first.
    MaxHeap,
}

named!(Defect, "defect", {
    ZeroH => "zero-h",
    StraightG => "straight-g",
    ManhattanH => "manhattan-h",
    Requeue => "requeue",
    PopTrail => "pop-trail",
    MaxHeap => "max-heap",
});

impl Defect {
    /// The listing's line and the corrected one, in pseudocode.
    pub(crate) fn lines(self) -> [&'static str; 2] {
        match self {
            Self::ZeroH => ["h = distance(goal, goal)", "h = distance(next, goal)"],
            Self::StraightG => ["g = manhattan(start, next)", "g = cell.g + cost(cell, next)"],
            Self::ManhattanH => ["distance = dx + dy", "distance = octile(dx, dy)"],
            Self::Requeue => ["if best[next] < f: continue", "if best[next] <= f: continue"],
            Self::PopTrail => ["path.append(cell)", "parent[next] = cell"],
            Self::MaxHeap => ["cell = open.pop_max()", "cell = open.pop_min()"],
        }
    }

    /// What the listing does, and the fix.
    pub(crate) fn story(self) -> [&'static str; 2] {
        match self {
            Self::ZeroH => [
                "The heuristic h measures from the goal to the goal, so it is always 0.",
                "Measure from the next cell to the goal.",
            ],
            Self::StraightG => [
                "The cost so far, g, is the Manhattan distance from the start, and not the cost of the steps taken.",
                "Add the cost of the step to the g of the cell being expanded.",
            ],
            Self::ManhattanH => [
                "The heuristic h is the Manhattan distance, which is too high when diagonal steps are allowed.",
                "Use the octile distance: min(dx, dy) diagonal steps, and the rest straight.",
            ],
            Self::Requeue => [
                "A cell is queued again even if the new way to it is no cheaper, and every copy is expanded.",
                "Queue a cell only at a lower f, and skip a popped cell that is already closed.",
            ],
            Self::PopTrail => [
                "It returns every cell that it took from the queue, instead of the path, even if it never reached the goal.",
                "Keep each cell's parent, and follow parents back from the goal. Report no path if the queue runs empty.",
            ],
            Self::MaxHeap => [
                "If the queue compares its entries with a plain <, it gives the cell with the highest f first.",
                "Order the queue with greater<>, so that the lowest f is on top.",
            ],
        }
    }
}

/// The switches that are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Defects(u8);

impl Defects {
    pub(crate) const NONE: Self = Self(0);
    /// All five. `max-heap` is off: the notes' text asks for the lowest f.
    pub(crate) const LISTING: Self = Self(0b1_1111);
    /// What is left after the repair that the notes propose.
    pub(crate) const PATCHED: Self = Self::LISTING.without(Defect::Requeue).without(Defect::PopTrail);

    /// Every way of turning some of these on, from none to all.
    pub(crate) fn combinations(self) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |some| some & self.0 == *some).map(Self)
    }

    pub(crate) fn each(self) -> impl Iterator<Item = Defect> {
        Defect::ALL.iter().copied().filter(move |&defect| self.has(defect))
    }

    pub(crate) const fn only(defect: Defect) -> Self {
        Self::NONE.with(defect)
    }

    pub(crate) const fn with(self, defect: Defect) -> Self {
        Self(self.0 | 1 << defect as u8)
    }

    pub(crate) const fn without(self, defect: Defect) -> Self {
        Self(self.0 & !(1 << defect as u8))
    }

    pub(crate) fn has(self, defect: Defect) -> bool {
        self.with(defect) == self
    }
}

impl fmt::Display for Defects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.each().map(Defect::name).collect();
        f.pad(&if names.is_empty() { "none".into() } else { names.join("+") })
    }
}

impl FromStr for Defects {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut names = text.split('+').filter(|name| !name.trim().eq_ignore_ascii_case("none"));
        names.try_fold(Self::NONE, |defects, name| Ok(defects.with(name.parse()?)))
    }
}
