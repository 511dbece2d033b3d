//! The diagnosis under an any-angle rule. Most tests for grids go by single steps, and would be untrue of lines.

mod departures;
mod length;
mod sight;

use super::Cause::{self, *};
use super::entry::{Entry, Test, Workaround};
use super::table::{NOTHING, TABLE, WRITE_EVERY_CELL};

/// The tests for these causes do not depend on which steps are legal, so they hold for lines too.
const SHARED: [Cause; 10] = [
    PathFormat,
    Unknown,
    StaleState,
    SwappedAxes,
    WrongBounds,
    StartIsGoal,
    UnreachableGoal,
    RepeatedExpansion,
    PopTrail,
    GivesUp,
];

const OF_LINES: &[Entry] = &[
    Entry {
        cause: DifferentRules,
        test: Test::Conventions(departures::uses_the_other_anchor),
        fix: "if that rule is what you meant, check under it. Under any-angle, the point X,Y is the top-left corner of that cell. Under any-angle-centres, it is the centre.",
        hides: NOTHING,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: PathFormat,
        test: Test::Failure(departures::repeats_a_point),
        fix: WRITE_EVERY_CELL,
        hides: NOTHING,
        workaround: Workaround::DropRepeatedCells,
    },
    Entry {
        cause: ThroughWalls,
        test: Test::Failure(sight::crosses_a_wall),
        fix: "make the test of sight look at every cell that a segment enters, and count all that is outside the grid as wall. Let no segment, diagonal step or turn pass between two walls that touch at a corner.",
        hides: NOTHING,
        workaround: Workaround::IgnoreAlike,
    },
    Entry {
        cause: NotShortest,
        test: Test::LongPaths(length::is_legal_but_long),
        fix: "Theta* and smoothed paths are not meant to be shortest, so this need not be a bug: --promise legal passes it. To set a bound, give --promise a factor above the worst that was found. A shortest path touches the corners of walls, so a search that keeps clear of them cannot match it. For shortest paths, search the corners that see each other.",
        hides: NOTHING,
        workaround: Workaround::NotNeeded,
    },
];

/// The shared entries come first. A search that does not notice that its goal is cut off also draws a line through a wall.
pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().filter(|entry| SHARED.contains(&entry.cause)).chain(OF_LINES)
}
