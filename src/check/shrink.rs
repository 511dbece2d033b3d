//! Making a failing case as small as it will go.

use crate::grid::{FLOOR, Grid, Point, Query, STEPS, Size, WALL};
use crate::util::random::Random;

/// A grid and the queries asked on it. The last is the one that fails.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    pub grid: Grid,
    pub queries: Vec<Query>,
}

impl Case {
    pub fn single(grid: Grid, query: Query) -> Self {
        Self { grid, queries: vec![query] }
    }

    /// From rows joined by `/`, with an `S` and a `G`. Without a `G`, the start is the goal.
    pub fn drawn(rows: &str) -> Self {
        let grid: Grid = rows.replace(['S', 'G'], ".").replace('/', "\n").parse().expect("it is a grid");
        let find = |mark| rows.replace('/', "").find(mark).map(|place| grid.size().point(place));
        let start = find('S').expect("it has a start");
        let query = Query::new(start, find('G').unwrap_or(start));
        Self::single(grid, query)
    }

    /// One of its eight mirror images and turns. The first is itself.
    pub fn symmetry(&self, number: usize) -> Self {
        let (old, [mirrors, flips, transposes]) = (self.grid.size(), [1, 2, 4].map(|bit| number & bit != 0));
        let size = if transposes { Size { width: old.height, height: old.width } } else { old };
        let reflect = |Point { x, y }| {
            Point::new(
                if mirrors { old.width as i32 - 1 - x } else { x },
                if flips { old.height as i32 - 1 - y } else { y },
            )
        };
        let transpose = |point: Point| if transposes { Point::new(point.y, point.x) } else { point };
        self.remapped(size, |point| reflect(transpose(point)), |point| transpose(reflect(point)))
    }

    pub fn with_border(&self) -> Self {
        let moved = |query: &Query| Query::new(query.start.step((1, 1)), query.goal.step((1, 1)));
        Self { grid: bordered(&self.grid), queries: self.queries.iter().map(moved).collect() }
    }

    pub fn without_border(&self) -> Self {
        let size = Size { width: self.grid.width() - 2, height: self.grid.height() - 2 };
        self.remapped(size, |point| point.step((1, 1)), |point| point.step((-1, -1)))
    }

    /// With a few cells turned from wall to floor, or from floor to wall.
    pub fn varied(&self, random: &mut Random) -> Self {
        let mut case = self.clone();
        for _ in 0..random.between(1, 4) {
            let cell = case.grid.size().point(random.index(case.grid.size().cells()));
            case.grid.set(cell, if case.grid.is_open(cell) { WALL } else { FLOOR });
        }
        case.with_open_ends()
    }

    pub fn query(&self) -> Query {
        self.queries[self.queries.len() - 1]
    }

    /// Less is simpler. Every step of shrinking lowers it, so shrinking ends.
    pub fn complexity(&self) -> (usize, usize, usize, u64) {
        let features = self.grid.cells().iter().filter(|&&cell| cell != FLOOR).count();
        let distances = self.queries.iter().map(|query| query.start.manhattan(query.goal)).sum();
        (self.grid.size().cells(), self.queries.len(), features, distances)
    }

    /// The cell of the new grid at `point` is the old one at `source(point)`, and the ends go to `target`.
    /// An end that lands on a wall opens it.
    pub fn remapped(
        &self,
        size: Size,
        source: impl Fn(Point) -> Point,
        target: impl Fn(Point) -> Point,
    ) -> Self {
        let grid = Grid::from_fn(size, |point| self.grid.cell(source(point)));
        let queries = self.queries.iter().map(|query| Query::new(target(query.start), target(query.goal)));
        Self { grid, queries: queries.collect() }.with_open_ends()
    }

    /// As text, `S` and `G` are plain floor, so the last query's ends are made so here too.
    pub fn with_open_ends(mut self) -> Self {
        let last = self.query();
        for end in self.queries.iter().flat_map(|query| [query.start, query.goal]) {
            if !self.grid.is_open(end) || end == last.start || end == last.goal {
                self.grid.set(end, FLOOR);
            }
        }
        self
    }

    /// Without `count.0` columns from `first.x` and `count.1` rows from `first.y`.
    fn without_lines(&self, first: Point, count: (i32, i32)) -> Option<Self> {
        let (width, height) = (self.grid.width() as i32 - count.0, self.grid.height() as i32 - count.1);
        let size = Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()?;
        let skip = |at: i32, first: i32, count: i32| if at < first { at } else { at + count };
        let close = |at: i32, first: i32, count: i32, side: i32| at.min(first.max(at - count)).min(side - 1);
        (first.x <= width && first.y <= height).then(|| {
            self.remapped(
                size,
                |point| Point::new(skip(point.x, first.x, count.0), skip(point.y, first.y, count.1)),
                |point| {
                    Point::new(
                        close(point.x, first.x, count.0, width),
                        close(point.y, first.y, count.1, height),
                    )
                },
            )
        })
    }
}

/// With walls all round it.
pub(super) fn bordered(grid: &Grid) -> Grid {
    let size = Size { width: grid.width() + 2, height: grid.height() + 2 };
    Grid::from_fn(size, |point| grid.cell(point.step((-1, -1))))
}

/// Drops earlier queries, rows and columns, opens walls and moves the ends, until no step keeps the failure.
/// `case` must fail. A caller that runs out of time can answer "no" from then on.
pub(crate) fn shrink(case: Case, fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { case, fails };
    loop {
        let before = shrinker.case.complexity();
        shrinker.drop_queries();
        shrinker.drop_lines();
        shrinker.move_ends();
        shrinker.open_cells();
        if shrinker.case.complexity() == before && !shrinker.drop_a_row_and_a_column() {
            return shrinker.case;
        }
    }
}

struct Shrinker<Fails> {
    case: Case,
    fails: Fails,
}

/// Large bites first: `count`, half of it, and so on down to 1.
fn bites(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |&bite| (bite > 1).then(|| bite.div_ceil(2))).filter(|&bite| bite > 0)
}

impl<Fails: FnMut(&Case) -> bool> Shrinker<Fails> {
    fn attempt(&mut self, candidate: Option<Case>) -> bool {
        let is_better =
            |candidate: &Case| candidate.complexity() < self.case.complexity() && (self.fails)(candidate);
        candidate.filter(is_better).map(|better| self.case = better).is_some()
    }

    /// Tries to take each bite out of `len` things, from the end, so that a success moves none that are to come.
    fn nibble(
        &mut self,
        len: impl Fn(&Case) -> usize,
        without: impl Fn(&Case, usize, usize) -> Option<Case>,
    ) {
        for bite in bites(len(&self.case)) {
            let len = len(&self.case);
            for first in (0..len).step_by(bite).rev() {
                self.attempt(without(&self.case, first, bite.min(len - first)));
            }
        }
    }

    fn drop_queries(&mut self) {
        self.nibble(
            |case| case.queries.len() - 1,
            |case, first, count| {
                Some(Case {
                    queries: [&case.queries[..first], &case.queries[first + count..]].concat(),
                    ..case.clone()
                })
            },
        );
    }

    fn drop_lines(&mut self) {
        self.nibble(
            |case| case.grid.height() as usize,
            |case, y, rows| case.without_lines(Point::new(0, y as i32), (0, rows as i32)),
        );
        self.nibble(
            |case| case.grid.width() as usize,
            |case, x, columns| case.without_lines(Point::new(x as i32, 0), (columns as i32, 0)),
        );
    }

    /// This keeps a diagonal a diagonal, where dropping either alone would not.
    fn drop_a_row_and_a_column(&mut self) -> bool {
        self.case.grid.points().any(|point| self.attempt(self.case.without_lines(point, (1, 1))))
    }

    fn move_ends(&mut self) {
        for place in 0..2 * self.case.queries.len() {
            let moved = |case: &Case, step| {
                let mut case = case.clone();
                let query = &mut case.queries[place / 2];
                let end = if place % 2 == 0 { &mut query.start } else { &mut query.goal };
                *end = end.step(step);
                case.grid.size().contains(*end).then(|| case.with_open_ends())
            };
            while STEPS.into_iter().any(|step| self.attempt(moved(&self.case, step))) {}
        }
    }

    fn open_cells(&mut self) {
        self.nibble(
            |case| case.grid.cells().iter().filter(|&&cell| cell != FLOOR).count(),
            |case, first, count| {
                let mut case = case.clone();
                let features = case.grid.cells_mut().iter_mut().filter(|cell| **cell != FLOOR);
                features.skip(first).take(count).for_each(|cell| *cell = FLOOR);
                Some(case)
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Rules;
    use crate::judge::Oracle;
    use crate::testing::{random_grid, random_query};
    use crate::util::random::Random;

    #[test]
    fn any_cut_off_goal_shrinks_to_a_few_cells() {
        let is_cut_off =
            |case: &Case| Oracle::new(case.grid.clone(), Rules::NOTES).optimum(case.query()).is_none();
        let (random, mut shrunk) = (&mut Random::new("shrink", &[]), 0);
        for _ in 0..500 {
            let grid = random_grid(random, 30, 30, true);
            let case = Case { queries: (0..3).map(|_| random_query(random, &grid)).collect(), grid };
            if is_cut_off(&case) {
                let small = shrink(case, is_cut_off);
                assert!(is_cut_off(&small));
                assert_eq!(small.complexity(), (3, 1, 1, 2), "{}", small.grid);
                shrunk += 1;
            }
        }
        assert!(shrunk > 20, "{shrunk}");
    }
}
