//! The causes that can be named.

use crate::util::names::named;

/// Why a solver goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It is right under other move rules or costs.
    DifferentRules,
    /// It finds the right path and writes it another way.
    PathFormat,
    /// It mixes up x and y, or width and height.
    SwappedAxes,
    /// Something survives from one query to the next.
    StaleState,
    /// It fails only where there is no path.
    UnreachableGoal,
    /// It returns the cells that it visited, not a path.
    PopTrail,
    /// Its heuristic can exceed the true distance.
    OverestimatingHeuristic,
    /// It keeps the first way to a cell, not the cheapest.
    ClosedTooEarly,
    /// It stops when the goal is first seen, or when two frontiers first touch.
    EarlyStop,
    /// Its g is not the running total of the step costs.
    CostNotAccumulated,
    /// None of the others fits.
    Unknown,
}

named!(Cause, "cause", {
    DifferentRules => "different-rules",
    PathFormat => "path-format",
    SwappedAxes => "swapped-axes",
    StaleState => "stale-state",
    UnreachableGoal => "unreachable-goal",
    PopTrail => "pop-trail",
    OverestimatingHeuristic => "overestimating-heuristic",
    ClosedTooEarly => "closed-too-early",
    EarlyStop => "early-stop",
    CostNotAccumulated => "cost-not-accumulated",
    Unknown => "unknown",
});

impl Cause {
    pub(super) fn usual_fix(self) -> &'static str {
        match self {
            Self::DifferentRules => {
                "this is no bug in the search. If those rules are what you meant, check under them; if not, mend which steps are allowed and what they cost."
            }
            Self::PathFormat => {
                "give every cell from start to goal, both included, as X then Y from 0. Where start is goal, that is one cell. For turning points only, pass --waypoints."
            }
            Self::SwappedAxes => {
                "x is the column and y the row: index rows[y][x] or y * width + x, and test x against the width."
            }
            Self::StaleState => {
                "reset costs, parents, closed flags and the queue for each query, and rebuild all that depends on the map for each map."
            }
            Self::UnreachableGoal => {
                "stop when the queue is empty and answer that there is no path. Follow parents only from a goal that was reached."
            }
            Self::PopTrail => {
                "keep each cell's parent, follow parents back from the goal, and reverse that list."
            }
            Self::OverestimatingHeuristic => {
                "use max(dx, dy) + (diagonal - 1) * min(dx, dy), or dx + dy without diagonals, with no weight and no terrain in it."
            }
            Self::ClosedTooEarly => {
                "close a cell when it is popped, not when it is queued. On a cheaper way to an open cell, update its cost and parent and queue it again."
            }
            Self::EarlyStop => {
                "test for the goal when it is popped, not when it is queued. With two frontiers, go on until no queued cell can beat the best meeting."
            }
            Self::CostNotAccumulated => {
                "set a neighbour's g to the expanded cell's g plus the cost of the step, and order the queue by g + h."
            }
            Self::Unknown => "start from what is wrong above, and replay that one case until it passes.",
        }
    }
}
