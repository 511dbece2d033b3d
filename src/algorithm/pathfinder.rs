//! Running any built-in algorithm on one grid, with workspaces that are reused.

use crate::algorithm::Algorithm;
use crate::grid::{Grid, Point, Query, Rules};
use crate::notes::{Counter, Defects, RightHand, Switched, perform_listing};
use crate::search::{
    Bfs, Bidirectional, Board, General, Heuristic, Jps, Observer, Octile, Outcome, Tree, Uniform, Weighted,
    Zero,
};

/// The built-in algorithms, ready to answer queries on a grid.
///
/// ```
/// use mazebench::{Algorithm, Grid, Pathfinder, Point, Rules};
///
/// let grid: Grid = "...\n.#.\n...".parse()?;
/// let mut pathfinder = Pathfinder::new(&grid, Rules::default());
/// let search = pathfinder.find(Algorithm::Astar, Point::new(0, 0), Point::new(2, 2));
/// assert_eq!(search.path().map(<[Point]>::len), Some(4));
/// # Ok::<(), mazebench::Error>(())
/// ```
pub struct Pathfinder {
    board: Board,
    bfs: Bfs,
    uniform: Uniform,
    tree: Tree,
    general: General,
    weighted: Weighted,
    bidirectional: Bidirectional,
    jps: Jps,
    counter: Counter,
    switched: Switched,
    right_hand: RightHand,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search(Outcome);

impl Search {
    /// The cells from start to goal, both included, or `None` if the algorithm found no path.
    pub fn path(&self) -> Option<&[Point]> {
        self.0.path.as_deref()
    }

    /// The pops that were processed, the goal's included. `None` from 2^63 up.
    pub fn expansions(&self) -> Option<u64> {
        self.0.counters.expansions.exact()
    }
}

impl Pathfinder {
    /// Prepares `grid` for searches under `rules`.
    pub fn new(grid: &Grid, rules: Rules) -> Self {
        Self {
            board: Board::new(grid, rules),
            bfs: Bfs::default(),
            uniform: Uniform::default(),
            tree: Tree::default(),
            general: General::default(),
            weighted: Weighted::default(),
            bidirectional: Bidirectional::default(),
            jps: Jps::default(),
            counter: Counter::default(),
            switched: Switched::default(),
            right_hand: RightHand::default(),
        }
    }

    /// Moves on to another grid, and keeps the memory.
    pub fn load(&mut self, grid: &Grid, rules: Rules) {
        self.board = Board::new(grid, rules);
        self.jps.forget_grid();
    }

    /// Searches from `start` to `goal`. There is no path if either is a wall or outside the grid.
    /// On a grid with terrain, where jumping is unsound, [`Algorithm::Jps`] falls back to [`Algorithm::Astar`].
    ///
    /// The pops of [`Algorithm::AstarNotes`] are counted, not performed, and its list of pops is cut short
    /// once it is long and plainly illegal. To time that algorithm, use [`Self::perform_notes`].
    pub fn find(&mut self, algorithm: Algorithm, start: Point, goal: Point) -> Search {
        if !self.board.is_open(start) || !self.board.is_open(goal) {
            return Search::default();
        }
        let algorithm = if self.refusal(algorithm).is_some() { Algorithm::Astar } else { algorithm };
        self.prepare(algorithm);
        Search(self.search(algorithm, Query::new(start, goal), &mut ()))
    }

    /// Performs every pop of the notes' A*, or gives `None` if there are more than `budget`.
    pub fn perform_notes(&self, start: Point, goal: Point, budget: u64) -> Option<Search> {
        if !self.board.is_open(start) || !self.board.is_open(goal) {
            return Some(Search::default());
        }
        self.perform_listing(Query::new(start, goal), budget).map(Search)
    }

    /// Does what `algorithm` needs once per grid. It must come before [`Self::search`].
    pub(crate) fn prepare(&mut self, algorithm: Algorithm) {
        let board = &self.board;
        match algorithm {
            Algorithm::Bfs | Algorithm::BfsNotes => self.bfs.prepare(board),
            Algorithm::Dijkstra | Algorithm::Astar if !board.has_terrain => self.uniform.prepare(board),
            Algorithm::Dijkstra | Algorithm::Astar | Algorithm::Greedy | Algorithm::AstarWeighted(_) => {
                self.tree.prepare(board)
            }
            Algorithm::AstarBidirectional => {
                self.tree.prepare(board);
                self.bidirectional.prepare(board);
            }
            Algorithm::Jps if board.has_terrain => {}
            Algorithm::Jps => {
                self.tree.prepare(board);
                self.jps.prepare(board);
            }
            Algorithm::AstarNotes => self.counter.prepare(board),
            Algorithm::AstarNotesPatched | Algorithm::AstarWith(_) => self.switched.prepare(board),
            Algorithm::RightHand => self.right_hand.prepare(board),
        }
    }

    /// Why `algorithm` cannot search this grid, if it cannot.
    pub(crate) fn refusal(&self, algorithm: Algorithm) -> Option<&'static str> {
        (algorithm == Algorithm::Jps && self.board.has_terrain)
            .then_some("it needs every floor cell to cost the same, and this grid has terrain")
    }

    /// Both ends must be floor, and there must be no [`Self::refusal`].
    pub(crate) fn search(
        &mut self,
        algorithm: Algorithm,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        let (board, tree) = (&self.board, &mut self.tree);
        match algorithm {
            Algorithm::Bfs => self.bfs.search(board, query, observer),
            Algorithm::BfsNotes => self.bfs.flood(board, query, observer),
            Algorithm::Dijkstra => self.best_first::<Zero>(query, observer),
            Algorithm::Astar => self.best_first::<Octile>(query, observer),
            Algorithm::Greedy => self.weighted.search(board, tree, (0, 1), query, observer),
            Algorithm::AstarWeighted(weight) => {
                self.weighted.search(board, tree, (1000, weight.thousandths), query, observer)
            }
            Algorithm::AstarBidirectional => self.bidirectional.search(board, tree, query, observer),
            Algorithm::Jps => self.jps.search(board, tree, query, observer),
            Algorithm::AstarNotes => self.counter.search(board, query, observer),
            Algorithm::AstarNotesPatched => self.switched.search(board, Defects::PATCHED, query, observer),
            Algorithm::AstarWith(defects) => self.switched.search(board, defects, query, observer),
            Algorithm::RightHand => self.right_hand.search(board, query, observer),
        }
    }

    fn best_first<G: Heuristic>(&mut self, query: Query, observer: &mut impl Observer) -> Outcome {
        if !self.board.has_terrain {
            if let Some(outcome) = self.uniform.search::<G>(&self.board, query, observer) {
                return outcome;
            }
            observer.restart();
            self.tree.prepare(&self.board);
        }
        self.general.search::<G>(&self.board, &mut self.tree, query, observer)
    }

    pub(crate) fn perform_listing(&self, query: Query, budget: u64) -> Option<Outcome> {
        perform_listing(&self.board, query, budget, &mut ())
    }

    pub(crate) fn search_with_defects(
        &mut self,
        defects: Defects,
        query: Query,
        observer: &mut impl Observer,
    ) -> Outcome {
        self.switched.prepare(&self.board);
        self.switched.search(&self.board, defects, query, observer)
    }
}
