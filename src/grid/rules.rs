//! Which steps are legal and what they cost.

use std::fmt;

use super::{DiagonalCost, Grid, Point, STEPS, Units};
use crate::util::names::named;

/// When a diagonal step is allowed, or that a path may go at any angle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Never.
    Four,
    /// When both cells beside it are open.
    Eight,
    /// When at least one cell beside it is open.
    EightCut,
    /// Always, even between two walls.
    EightSqueeze,
    /// A path is straight segments between any points. Its ends are the top-left corners of their cells, as in the
    /// Grid-based Path Planning Competition. It may touch a wall, but not pass between two that meet at a corner.
    AnyAngle,
    /// The same, with the ends at the centres of their cells.
    AnyAngleCentres,
}

named!(Moves, "move rule", pub(crate) EVERY, {
    Four => "four",
    Eight => "eight",
    EightCut => "eight-cut",
    EightSqueeze => "eight-squeeze",
    AnyAngle => "any-angle",
    AnyAngleCentres => "any-angle-centres",
});

impl Moves {
    /// The rules for steps from cell to cell. The two any-angle rules are left out, since they judge another kind of
    /// path and take no terrain.
    pub const ALL: &'static [Self] = &[Self::Four, Self::Eight, Self::EightCut, Self::EightSqueeze];

    /// `None` unless it is an any-angle rule.
    pub(crate) fn anchor(self) -> Option<Anchor> {
        match self {
            Self::AnyAngle => Some(Anchor::TopLeftCorner),
            Self::AnyAngleCentres => Some(Anchor::Centre),
            _ => None,
        }
    }

    pub(crate) fn is_any_angle(self) -> bool {
        self.anchor().is_some()
    }

    /// How many of the two cells beside a diagonal step must be open.
    pub(crate) fn open_sides_needed(self) -> u8 {
        match self {
            Self::Four => 3,
            Self::Eight | Self::AnyAngle | Self::AnyAngleCentres => 2,
            Self::EightCut => 1,
            Self::EightSqueeze => 0,
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Four => "no diagonal steps",
            Self::Eight => "a diagonal step needs both cells beside it open",
            Self::EightCut => "a diagonal step needs one cell beside it open",
            Self::EightSqueeze => "a diagonal step may pass between two walls",
            Self::AnyAngle => "straight lines at any angle, between the top-left corners of two cells",
            Self::AnyAngleCentres => "straight lines at any angle, between the centres of two cells",
        }
    }
}

/// Under an any-angle rule, the spot of its cell that a query's end, and any other whole point, stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    TopLeftCorner,
    Centre,
}

impl Anchor {
    /// How far it lies from the cell's top-left corner, on each axis.
    pub fn offset(self) -> f64 {
        match self {
            Self::TopLeftCorner => 0.0,
            Self::Centre => 0.5,
        }
    }
}

/// A move rule and the cost of a diagonal step. A straight step costs 1.
///
/// The default is the rules of [the notes](crate#the-notes): [`Moves::EightSqueeze`], which lets a diagonal step pass
/// between two walls, and 1.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rules {
    pub(crate) moves: Moves,
    pub(crate) diagonal_cost: DiagonalCost,
}

impl Rules {
    pub(crate) const NOTES: Self = Self::new(Moves::EightSqueeze, DiagonalCost::NOTES);
    pub(crate) const MOVING_AI: Self = Self::new(Moves::Eight, DiagonalCost::SQRT2);
    pub(crate) const ANY_ANGLE_NEEDS_FLAT_FLOOR: &str =
        "an any-angle path costs its length, so it cannot be judged on terrain";
    pub(crate) const REMEDY_FOR_TERRAIN: &str = "take the terrain away, or choose a move rule such as eight";

    /// Rules from their two parts. Under an any-angle rule a path costs its length, so `diagonal_cost` is ignored.
    pub const fn new(moves: Moves, diagonal_cost: DiagonalCost) -> Self {
        match moves {
            Moves::AnyAngle | Moves::AnyAngleCentres => Self { moves, diagonal_cost: DiagonalCost::SQRT2 },
            _ => Self { moves, diagonal_cost },
        }
    }

    /// The rules that an algorithm for grids follows. Each path of [`Self::MOVING_AI`] is a legal line.
    pub(crate) fn for_steps(self) -> Self {
        if self.moves.is_any_angle() { Self::MOVING_AI } else { self }
    }

    /// Why no path on `grid` can be priced under these rules, if none can.
    pub(crate) fn refusal(self, grid: &Grid) -> Option<&'static str> {
        (self.moves.is_any_angle() && grid.has_terrain()).then_some(Self::ANY_ANGLE_NEEDS_FLAT_FLOOR)
    }

    /// The move rule.
    pub fn moves(self) -> Moves {
        self.moves
    }

    /// The cost of a diagonal step.
    pub fn diagonal_cost(self) -> DiagonalCost {
        self.diagonal_cost
    }

    /// The cells that one legal step from `from` leads to, each with the step's cost. Under an any-angle rule,
    /// they are those of [`Moves::Eight`].
    pub fn neighbours(self, grid: &Grid, from: Point) -> impl Iterator<Item = (Point, f64)> {
        STEPS.into_iter().filter_map(move |step| {
            let to = from.step(step);
            let length = if from.manhattan(to) == 1 { 1.0 } else { self.diagonal_cost.value() };
            self.allows(grid, from, to).then(|| (to, length * grid.unit().times(grid.cell(to)).value()))
        })
    }

    /// Whether the step from `from` to the adjacent cell `to` is legal.
    pub(crate) fn allows(self, grid: &Grid, from: Point, to: Point) -> bool {
        let open = |x, y| u8::from(grid.is_open(Point::new(x, y)));
        let straight = from.x == to.x || from.y == to.y;
        grid.is_open(to)
            && (straight || open(to.x, from.y) + open(from.x, to.y) >= self.moves.open_sides_needed())
    }

    /// Integer step costs that order all paths with up to `diagonals` diagonal steps exactly.
    pub(crate) fn units_within(self, diagonals: u64) -> Units {
        match self.moves {
            // Pricing the absent diagonal as two steps turns the octile distance into Manhattan's.
            Moves::Four => Units { straight: 1, diagonal: 2 },
            _ => self.diagonal_cost.units(diagonals),
        }
    }

    /// Integer step costs that are exact on every grid.
    pub(crate) fn units(self) -> Units {
        self.units_within(super::MOST_TOTAL_WEIGHT)
    }

    /// The flags that select these rules.
    pub(crate) fn flags(self) -> String {
        match self.moves {
            Moves::Four | Moves::AnyAngle | Moves::AnyAngleCentres => format!("--moves {}", self.moves),
            moves => format!("--moves {moves} --diagonal-cost {}", self.diagonal_cost),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::NOTES
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.moves {
            Moves::Four | Moves::AnyAngle | Moves::AnyAngleCentres => write!(f, "moves {}", self.moves),
            moves => write!(f, "moves {moves}, diagonal cost {}", self.diagonal_cost),
        }
    }
}
