//! The diagnosis, as one table. For each symptom, the entries that have a test for it are tried from the top.
//! docs/diagnosis.md says how to add one.

use super::Cause::{self, *};
use super::entry::{Causes, Entry, Test, Workaround};
use super::{
    corridors, departures, edges, endings, limits, pieces, prices, protocol, steps, stopping, walls,
};
use crate::check::model::Fault;

pub(super) const NOTHING: Causes = &[];
/// The fault may well be behind wrong answers that no test explains.
const UNEXPLAINED: Causes = &[&[Unknown]];
/// The causes of long paths that cannot be confirmed beside any other.
const LONE: &[Cause] =
    &[CostNotAccumulated, WrongStepCost, EarlyStop, IncompleteUpdate, QueueOutOfOrder, Unknown];
const SEARCH: Causes = &[LONE, &[OverestimatingHeuristic, ClosedTooEarly]];
const SEARCH_BUT_THE_HEURISTIC: Causes = &[LONE, &[ClosedTooEarly]];
const SEARCH_BUT_THE_FIRST_WAY: Causes = &[LONE, &[OverestimatingHeuristic]];
/// The paths of such a solver do not show which steps its search takes, or how far it gets.
const STEPS_AND_SEARCH: Causes =
    &[LONE, &[OverestimatingHeuristic, ClosedTooEarly, DifferentRules, MissingMove, GivesUp]];

const ONE_ANSWER_EACH: &str =
    "print exactly one `path` or `none` line for each query, and go on until stdin ends.";
const KEEP_TO_THE_PROTOCOL: &str = "answer with `path` and then X Y for each {point}, or with `none`. In `answer-to N`, N counts the queries from 1.";
pub(super) const WRITE_EVERY_CELL: &str = "give {points} once, from start to goal, both included. A program writes them as X then Y from 0.{waypoints}";
const JOIN_THE_PARTS: &str = "follow parents from the goal all the way to the start. With two frontiers, join the parts from both sides of the cell where they meet.";
const STOP_WHEN_EMPTY: &str = "stop when the queue is empty, and answer that there is no path. Follow parents only from a goal that was reached.";
const NO_CAP: &str = "search until the queue is empty, with no cap on rounds or depth. Follow parents in a loop, not by recursion.";
const PRICE_EACH_STEP: &str = "price each step by itself: 1 if it is straight and the diagonal cost if not, times the weight of the cell that it enters. Do not round g.";
const ADD_UP_G: &str = "set a neighbour's g to the expanded cell's g plus the cost of the step, and order the queue by g + h. If it is not meant to find shortest paths, check it with --promise legal.";
const SOUND_HEURISTIC: &str =
    "use h = {distance}. Do not square it, or multiply it by a cell's cost or by {weight}.";
const STOP_WHEN_POPPED: &str = "test for the goal when it is popped, not when it is queued. With two frontiers, go on until no queued cell can beat the best meeting.";
const USE_A_SOUND_HEAP: &str = "add to the queue only with the heap's push, and take from it only with the heap's pop. If you wrote the heap, try the standard one, or compare both children when an entry sinks.";

pub(super) const TABLE: &[Entry] = &[
    // A program must speak the protocol before anything else can be learnt.
    Entry {
        cause: PathFormat,
        test: Test::FirstReply(protocol::garbles_its_first_answer),
        fix: KEEP_TO_THE_PROTOCOL,
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: Unknown,
        test: Test::FirstReply(protocol::gives_no_first_answer),
        fix: "run it by hand with the saved case as its stdin, until it answers.",
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: PathFormat,
        test: Test::FirstReply(protocol::answers_its_first_query_twice),
        fix: ONE_ANSWER_EACH,
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: Unknown,
        test: Test::FirstReply(protocol::quits_after_its_first_answer),
        fix: ONE_ANSWER_EACH,
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    // Entering walls and partial paths make the inferred conventions unreliable, so they come first.
    Entry {
        cause: ThroughWalls,
        test: Test::Conventions(walls::enters_walls),
        fix: "skip a neighbour that is a wall. Look at the neighbour's cell, and compare it with the value that your grid has for a wall.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: IncompletePath,
        test: Test::Conventions(pieces::always_gives_a_part),
        fix: JOIN_THE_PARTS,
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: SwappedAxes,
        test: Test::Conventions(departures::swaps_the_axes),
        fix: "x is the column and y the row, in the query and in the path. Index rows[y][x].",
        hides: NOTHING,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: PathFormat,
        test: Test::Conventions(departures::writes_paths_another_way),
        fix: WRITE_EVERY_CELL,
        hides: NOTHING,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: DifferentRules,
        test: Test::Conventions(departures::plays_by_other_rules),
        fix: "if those rules are what you meant, check under them. If not, mend which steps are allowed and what they cost.",
        hides: NOTHING,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: DifferentRules,
        test: Test::Conventions(departures::cuts_only_some_corners),
        fix: "test both cells beside a diagonal step, (x + dx, y) and (x, y + dy), in the same way.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: MissingMove,
        test: Test::Conventions(departures::lacks_a_direction),
        fix: "list each direction once: up, down, left, right and, for eight moves, all four diagonals.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::NotNeeded,
    },
    // A program that does not give one answer for each query also fails only after earlier ones.
    Entry {
        cause: Unknown,
        test: Test::AfterOthers(protocol::quits),
        fix: ONE_ANSWER_EACH,
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: PathFormat,
        test: Test::AfterOthers(protocol::answers_twice),
        fix: ONE_ANSWER_EACH,
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: StaleState,
        test: Test::AfterOthers(protocol::remembers),
        fix: "reset costs, parents, closed flags and the queue for each query. Rebuild all that depends on the map for each map.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    // A fault at the edge can look like any of the failures below it.
    Entry {
        cause: PathFormat,
        test: Test::Failure(protocol::garbles_a_path),
        fix: KEEP_TO_THE_PROTOCOL,
        hides: NOTHING,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: SwappedAxes,
        test: Test::Failure(edges::mixes_up_width_and_height),
        fix: "the number of rows is the height, and the length of a row is the width. Test the row against the height and the column against the width, in the bounds and in every table.",
        hides: UNEXPLAINED,
        workaround: Workaround::PadToSquare,
    },
    Entry {
        cause: WrongBounds,
        test: Test::Failure(edges::misjudges_the_edge),
        fix: "test 0 <= x < width and 0 <= y < height before you look at a cell. In Python, an index of -1 wraps round.",
        hides: UNEXPLAINED,
        workaround: Workaround::AddBorder,
    },
    Entry {
        cause: StartIsGoal,
        test: Test::Failure(endings::fails_where_the_start_is_the_goal),
        fix: "if the start is the goal, return that one cell at once.",
        hides: NOTHING,
        workaround: Workaround::SkipStartAtGoal,
    },
    Entry {
        cause: PathFormat,
        test: Test::Failure(endings::gives_an_empty_path),
        fix: "answer `none` where there is no path.",
        hides: NOTHING,
        workaround: Workaround::ReadEmptyAsNone,
    },
    Entry {
        cause: DifferentRules,
        test: Test::Failure(steps::takes_a_forbidden_diagonal),
        fix: "test both cells beside a diagonal step, or check under the --moves that you meant.",
        hides: SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: ThroughWalls,
        test: Test::Failure(walls::enters_walls_where_it_must),
        fix: "skip a neighbour that is a wall. A high cost is not enough, since the search pays it when there is no other way.",
        hides: &[&[UnreachableGoal, Unknown]],
        workaround: Workaround::SkipCutOff,
    },
    Entry {
        cause: UnreachableGoal,
        test: Test::Failure(endings::fails_without_a_path),
        fix: STOP_WHEN_EMPTY,
        hides: NOTHING,
        workaround: Workaround::SkipCutOff,
    },
    Entry {
        cause: UnreachableGoal,
        test: Test::Failure(endings::hangs_when_walled_in),
        fix: STOP_WHEN_EMPTY,
        hides: NOTHING,
        workaround: Workaround::SkipCutOff,
    },
    Entry {
        cause: RepeatedExpansion,
        test: Test::Failure(endings::hangs_with_room_to_move),
        fix: "keep a set of closed cells, and skip both a popped cell and a neighbour that is in it. Check that the test can be true: `continue` in an inner loop does nothing, and objects need equality by position.",
        hides: UNEXPLAINED,
        workaround: Workaround::SkipCutOffAndIgnoreHangs,
    },
    Entry {
        cause: DifferentRules,
        test: Test::Failure(steps::never_searches_between_corners),
        fix: "use the same neighbours in the search and in tracing the path back.",
        hides: SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: PathFormat,
        test: Test::Failure(steps::repeats_a_cell),
        fix: WRITE_EVERY_CELL,
        hides: NOTHING,
        workaround: Workaround::DropRepeatedCells,
    },
    Entry {
        cause: PopTrail,
        test: Test::Failure(steps::returns_what_it_visited),
        fix: "keep each cell's parent, follow parents back from the goal, and reverse that list.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: AnyAngle,
        test: Test::Failure(steps::cuts_across_cells),
        fix: "to judge such lines, pass --moves any-angle-centres, or --moves any-angle if they join the corners of cells. Or check the search with its smoothing or line-of-sight step off.",
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    Entry {
        cause: GivesUp,
        test: Test::Failure(limits::reaches_only_so_far),
        fix: NO_CAP,
        hides: UNEXPLAINED,
        workaround: Workaround::IgnoreAlike,
    },
    Entry {
        cause: GivesUp,
        test: Test::Failure(limits::reaches_further_on_a_larger_grid),
        fix: NO_CAP,
        hides: UNEXPLAINED,
        workaround: Workaround::IgnoreAlike,
    },
    Entry {
        cause: IncompletePath,
        test: Test::Failure(pieces::loses_the_beginning),
        fix: JOIN_THE_PARTS,
        hides: STEPS_AND_SEARCH,
        workaround: Workaround::Stop,
    },
    // Long paths. Prices come first, because they must explain every answer.
    Entry {
        cause: DifferentRules,
        test: Test::LongPaths(prices::prices_terrain_another_way),
        fix: "price a step as its length times the weight of the cell that it enters. If terrain is not meant to count, check without --terrain.",
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: WrongStepCost,
        test: Test::LongPaths(prices::rounds_costs_down),
        fix: PRICE_EACH_STEP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: WrongStepCost,
        test: Test::LongPaths(prices::misprices_a_direction),
        fix: PRICE_EACH_STEP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    // A search that forgets g falls for every lure, and is much like a model whose h is far too high.
    Entry {
        cause: CostNotAccumulated,
        test: Test::LongPaths(corridors::ignores_the_way_so_far),
        fix: ADD_UP_G,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: CostNotAccumulated,
        test: Test::LongPaths(corridors::minds_only_the_last_step),
        fix: ADD_UP_G,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    // A misused heap, or two searches that meet too soon, can take the long way through any corridors.
    Entry {
        cause: QueueOutOfOrder,
        test: Test::Model(&[Fault::ListPop, Fault::ListPush]),
        fix: USE_A_SOUND_HEAP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: QueueOutOfOrder,
        test: Test::LongPaths(corridors::errs_when_the_queue_is_full),
        fix: USE_A_SOUND_HEAP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: EarlyStop,
        test: Test::LongPaths(corridors::meets_on_the_long_way),
        fix: STOP_WHEN_POPPED,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: CostNotAccumulated,
        test: Test::LongPaths(corridors::adds_h_to_g),
        fix: ADD_UP_G,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    // At most one model is confirmed, so their order does not matter.
    Entry {
        cause: ClosedTooEarly,
        test: Test::Model(&[Fault::FirstWay]),
        fix: "close a cell when it is popped, not when it is queued. On a cheaper way to a queued cell, set its g and its parent, and push a new entry for it.",
        hides: SEARCH_BUT_THE_HEURISTIC,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: ClosedTooEarly,
        test: Test::Model(&[Fault::LastWay]),
        fix: "change a queued cell's g and parent only if the new way is cheaper.",
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: IncompleteUpdate,
        test: Test::Model(&[
            Fault::StalePlace,
            Fault::StaleHeap,
            Fault::SharedEntry,
            Fault::StaleParent,
            Fault::StaleCost,
        ]),
        fix: "on a cheaper way to a queued cell, set both its g and its parent, and push a new entry such as (f, cell). Never change an entry that is in a heap, so do not let the heap compare nodes that you change. Skip a popped cell that is closed.",
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: IncompleteUpdate,
        test: Test::Model(&[Fault::LastParent]),
        fix: "set a cell's parent only where you set its g, so that a way which is not cheaper changes neither.",
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: EarlyStop,
        test: Test::Model(&[Fault::GoalWhenQueued]),
        fix: STOP_WHEN_POPPED,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: WrongStepCost,
        test: Test::Model(&[Fault::PreviousStep]),
        fix: PRICE_EACH_STEP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: OverestimatingHeuristic,
        test: Test::Model(&[Fault::ParentsHeuristic]),
        fix: "compute h from the neighbour, not from the cell that was popped.",
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    // A strong overestimate can pass for a wrong step cost, so it comes first. A wrong step cost can pass for a slight
    // overestimate, so that comes last.
    Entry {
        cause: OverestimatingHeuristic,
        test: Test::LongPaths(corridors::follows_a_plain_lure),
        fix: SOUND_HEURISTIC,
        hides: SEARCH_BUT_THE_FIRST_WAY,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: OverestimatingHeuristic,
        test: Test::LongPaths(corridors::has_a_traced_overestimate),
        fix: SOUND_HEURISTIC,
        hides: SEARCH_BUT_THE_FIRST_WAY,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: OverestimatingHeuristic,
        test: Test::Model(&[Fault::None]),
        fix: SOUND_HEURISTIC,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: WrongStepCost,
        test: Test::LongPaths(corridors::shuns_a_direction),
        fix: PRICE_EACH_STEP,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: OverestimatingHeuristic,
        test: Test::LongPaths(corridors::follows_a_faint_lure),
        fix: SOUND_HEURISTIC,
        hides: SEARCH_BUT_THE_FIRST_WAY,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: EarlyStop,
        test: Test::LongPaths(stopping::errs_only_in_the_last_step),
        fix: STOP_WHEN_POPPED,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
    Entry {
        cause: EarlyStop,
        test: Test::LongPaths(stopping::errs_only_in_the_middle),
        fix: STOP_WHEN_POPPED,
        hides: SEARCH,
        workaround: Workaround::NotNeeded,
    },
];
