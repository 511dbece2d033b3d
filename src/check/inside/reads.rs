//! Remarks on the work that a correct function does, from the cells that it reads.

use super::{as_sent, timeout};
use crate::check::examiner::Examiner;
use crate::check::shrink::Case;
use crate::grid::{FLOOR, Grid, Point, Query, STEPS, Size, WALL};
use crate::judge::Oracle;
use crate::solver::Reads;
use crate::util::names::excerpt;
use crate::util::words::count;

/// On an open grid of this side, a search from the middle has room to spread in every direction.
const SIDE: u32 = 17;
const MIDDLE: Point = Point::new(8, 8);
/// The steps from the middle to a far goal, and to a goal that takes one or two whole expansions.
const FAR: i32 = 7;
const NEAR: i32 = 2;
/// A grid of this side is small enough for a search that expands cells again and again.
const SMALL_SIDE: u32 = 10;
/// A cell is read only when it or one of its eight neighbours is expanded.
const READERS: u64 = 9;

/// For a solver that has passed. There are none unless it is a function.
pub(in crate::check) fn remarks(examiner: &mut Examiner) -> Vec<String> {
    match watch(examiner, &open_case((NEAR, 0))) {
        Some(Reads::Seen(near)) => {
            let most_reads_near = near.iter().map(|&(_, reads)| reads).max().unwrap_or(0);
            [unguided(examiner), repeated(examiner, most_reads_near)].into_iter().flatten().collect()
        }
        Some(Reads::Copied) if !examiner.scope().is_glued => vec![
            "It reads the whole grid before it searches, and no wall afterwards, as when it makes a copy. So its \
             search cannot be seen, and the cells that it reads are not counted."
                .into(),
        ],
        Some(Reads::Copied | Reads::Unseen) | None => Vec::new(),
    }
}

/// An A* that reads every cell that is nearer than the goal, whichever way the goal lies.
fn unguided(examiner: &mut Examiner) -> Option<String> {
    let cases: Vec<Case> = STEPS[..4].iter().map(|&(dx, dy)| open_case((dx * FAR, dy * FAR))).collect();
    let mut fewest = usize::MAX;
    for case in &cases {
        let read = watch(examiner, case)?.cells()?;
        if !nearer_than_the_goal(examiner, case).iter().all(|cell| read.contains(cell)) {
            return None;
        }
        fewest = fewest.min(read.len());
    }
    let name = name_if_meant_as_a_star(examiner, &cases[0])?;
    Some(format!(
        "`{name}` reads every cell that is nearer than the goal, as Dijkstra's algorithm or a breadth-first search \
         does: {fewest} cells or more for a goal {FAR} steps away on an open grid. If it is meant to be A*, see that h \
         is the distance from the cell to the goal, and that the queue is ordered by g + h."
    ))
}

/// Without the start, which a search need not read.
fn nearer_than_the_goal(examiner: &Examiner, case: &Case) -> Vec<Point> {
    let (mut oracle, query) = (Oracle::new(case.grid.clone(), examiner.rules), case.query());
    let to_goal = oracle.optimum(query);
    let is_nearer =
        |&cell: &Point| cell != query.start && oracle.optimum(Query::new(query.start, cell)) < to_goal;
    case.grid.points().filter(is_nearer).collect()
}

/// The function's name, if that or its file's says A*, or if it calls a heuristic. `case` must be loaded.
fn name_if_meant_as_a_star(examiner: &mut Examiner, case: &Case) -> Option<String> {
    let query = as_sent(examiner, case.query());
    let trace = examiner.client.subject.trace(query, false, timeout())?;
    let says = |name: &str, words: &[&str]| {
        let letters = name.to_lowercase().replace(['_', '-', ' '], "");
        words.iter().any(|word| letters.contains(word))
    };
    let is_another_search = says(&trace.function, &["dijkstra", "bfs", "breadth", "uniform", "flood"]);
    let has_a_hint =
        says(&trace.file, &["astar"]) || trace.calls.iter().any(|call| says(&call.name, &["heuristic"]));
    (says(&trace.function, &["astar"]) || has_a_hint && !is_another_search).then(|| excerpt(&trace.function))
}

/// One expansion reads a cell at most `most_reads_near` times, so more than nine times that means repeated expansions.
fn repeated(examiner: &mut Examiner, most_reads_near: u64) -> Option<String> {
    let goal = Point::new(SMALL_SIDE as i32 - 1, SMALL_SIDE as i32 - 1);
    let is_wall = |cell: Point| cell.chebyshev(goal) == 1;
    let grid = Grid::from_fn(Size::square(SMALL_SIDE), |cell| if is_wall(cell) { WALL } else { FLOOR });
    let Reads::Seen(counts) = watch(examiner, &Case::single(grid, Query::new(Point::new(0, 0), goal)))?
    else {
        return None;
    };
    let (cell, reads) = counts.into_iter().max_by_key(|&(_, reads)| reads)?;
    (reads > READERS * most_reads_near).then(|| {
        format!(
            "It reads the cell {} {} times, on an open {SMALL_SIDE}x{SMALL_SIDE} grid with the goal walled in. The \
             usual reason is that cells are expanded many times. When a cell comes out of the queue, skip it if it \
             has been expanded already.",
            examiner.spell(cell),
            count(reads)
        )
    })
}

fn open_case(to_goal: (i32, i32)) -> Case {
    Case::single(Grid::filled(Size::square(SIDE), FLOOR), Query::new(MIDDLE, MIDDLE.step(to_goal)))
}

fn watch(examiner: &mut Examiner, case: &Case) -> Option<Reads> {
    // A border would move the cells, and only a solver that has failed gets one.
    if examiner.borders {
        return None;
    }
    examiner.load(&case.grid);
    examiner.client.watch(case.query(), examiner.habits, timeout())
}
