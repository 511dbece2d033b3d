//! The heuristics that a course compares, and what each is worth under some rules.

use std::f64::consts::SQRT_2;

use crate::grid::{Cost, Moves, Point, Rules, Units};
use crate::util::names::named;
use crate::util::words::trimmed;

/// An estimate of the cost to the goal, for [`Algorithm::astar_by`](crate::Algorithm::astar_by).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The cost of diagonal and straight steps on open floor.
    #[default]
    Octile,
    /// The columns plus the rows.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// The columns or the rows, whichever are more.
    Chebyshev,
    /// Always 0.
    Zero,
}

named!(Heuristic, "heuristic", {
    Octile => "octile",
    Manhattan => "manhattan",
    Euclidean => "euclidean",
    Chebyshev => "chebyshev",
    Zero => "zero",
});

impl Heuristic {
    /// Rounding keeps a heuristic consistent, since steps cost whole units.
    #[inline]
    pub(crate) fn between(self, units: Units, from: Point, to: Point) -> Cost {
        let (dx, dy) = from.span(to);
        match self {
            Self::Octile => units.distance(from, to),
            Self::Manhattan => (dx + dy) * units.straight,
            Self::Euclidean => (((dx * dx + dy * dy) as f64).sqrt() * units.straight as f64 + 0.5) as Cost,
            Self::Chebyshev => dx.max(dy) * units.straight,
            Self::Zero => 0,
        }
    }

    /// Its estimate of one diagonal step, and the true cost of getting there.
    fn on_a_diagonal(self, rules: Rules) -> (f64, f64) {
        let diagonal = rules.diagonal_cost.value();
        let estimate = match self {
            Self::Octile => diagonal,
            Self::Manhattan => 2.0,
            Self::Euclidean => SQRT_2,
            Self::Chebyshev => 1.0,
            Self::Zero => 0.0,
        };
        (estimate, if rules.moves == Moves::Four { 2.0 } else { diagonal })
    }

    /// The factor by which it can overestimate. None of them does so on a straight step, so a diagonal is the worst.
    pub(crate) fn overestimate(self, rules: Rules) -> Option<f64> {
        let (estimate, cost) = self.on_a_diagonal(rules);
        (estimate > cost).then_some(estimate / cost)
    }

    /// Whether it is admissible under `rules`, and why.
    pub(crate) fn account(self, rules: Rules) -> String {
        let (estimate, cost) = self.on_a_diagonal(rules);
        // Enough digits to tell the two apart.
        let places = (3..16).find(|&places| trimmed(estimate, places) != trimmed(cost, places)).unwrap_or(3);
        let steps = if rules.moves == Moves::Four {
            "the two steps to a diagonal neighbour"
        } else {
            "a diagonal step"
        };
        let counts = format!(
            "it counts {} for {steps}, at a true cost of {}",
            trimmed(estimate, places),
            trimmed(cost, places)
        );
        match self {
            Self::Zero => {
                "zero is admissible, and gives no guidance: it makes A* Dijkstra's algorithm".into()
            }
            _ if estimate > cost => format!("{self} is not admissible: {counts}"),
            _ if estimate == cost && self != Self::Euclidean => {
                format!("{self} is admissible, and exact on open floor")
            }
            Self::Euclidean => {
                "euclidean is admissible: no path is shorter than the straight line, though most are longer"
                    .into()
            }
            _ => format!("{self} is admissible, but too low: {counts}"),
        }
    }
}
