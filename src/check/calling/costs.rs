//! Whether a function takes the cost of each cell.

use super::caller::{Attempt, Caller};
use crate::check::conventions::sample;
use crate::check::shrink::Case;
use crate::check::trial::Trial;
use crate::grid::FLOOR;
use crate::solver::Form;

/// The cheap way round is a different one in each, and the third has only heavy cells.
const CHEAP_ABOVE: &str = "#######/#S....#/#9999.#/#9999.#/#9999.#/#9999G#/#######";
const CHEAP_BELOW: &str = "#######/#S9999#/#.9999#/#.9999#/#.9999#/#....G#/#######";
const ALL_HEAVY: &str = "#######/#S2222#/#22222#/#22222#/#22222#/#2222G#/#######";

/// The attempt's form, with what is found out about costs.
pub(super) fn with_costs(caller: &mut Caller, attempt: &Attempt) -> Form {
    let mut form = attempt.form.clone();
    form.scope.costs = attempt.lines.is_none() && form.can_give_costs() && heeds_costs(caller, attempt);
    form.scope.no_walls =
        form.scope.costs && form.gives_walls_an_infinite_cost() && caller.comes_through_walls(&form);
    form
}

/// One that takes a heavy cell for a wall avoids it too, but finds no way where there is no other.
fn heeds_costs(caller: &mut Caller, attempt: &Attempt) -> bool {
    let (form, habits) = (&attempt.form, attempt.habits());
    let [above, below, heavy] = [CHEAP_ABOVE, CHEAP_BELOW, ALL_HEAVY]
        .map(|rows| caller.ask_with(habits, form, &sample(&Case::drawn(rows), form.scope)));
    if form.scope.length_only {
        return above.length().is_some()
            && above.length() == below.length()
            && heavy.length() > above.length();
    }
    let stays_cheap = |trial: &Trial| {
        trial.has_legal_path() && trial.cells().iter().all(|&cell| trial.grid.cell(cell) == FLOOR)
    };
    stays_cheap(&above) && stays_cheap(&below) && heavy.has_legal_path()
}
