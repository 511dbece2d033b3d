//! What each parameter, field or global must be given, by its type and its name.

use super::cells::{is_cell, is_coordinate, is_list_of_cells};
use super::grids::is_grid;
use super::outline::{Outline, Variable};
use super::types::{Kind, is_among};
use crate::glue::roles::{Axis, End, Role, words_of};

pub(super) const VISITED: &str = "visited visit vis seen used closed discovered explored expanded";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    Grid,
    /// A list of the cells that are walls.
    Walls,
    /// An object that holds the grid.
    Holder,
    Cell(End),
    /// The first or the second number of a cell.
    Number(End, usize),
    /// The rows or the columns. Only those two words say for certain which index they count.
    Count {
        axis: Axis,
        is_certain: bool,
    },
    /// The one size of a square.
    Side,
    /// Both sizes, in the type of a cell.
    Extent,
    /// A table in which the search notes where it has been.
    Visited,
    /// Where the search leaves its result.
    Path,
    Distances,
    /// A choice such as `allowDiagonal`. Either value is fair.
    Switch,
    Unknown,
}

/// Parameters all need something, so their order counts where their names say nothing.
pub(super) fn of_parameters(outline: &Outline, parameters: &[Variable]) -> Vec<Need> {
    let parameters: Vec<&Variable> = parameters.iter().collect();
    let mut needs = by_name(outline, &parameters);
    let is_open =
        |needs: &[Need], place: usize| needs[place] == Need::Unknown && parameters[place].value.is_empty();
    for (place, parameter) in parameters.iter().enumerate() {
        let unmet = |need: &Need| !needs.contains(need);
        let type_ = &parameter.type_;
        let need = if is_grid(outline, type_) && unmet(&Need::Grid) {
            Some(Need::Grid)
        } else if is_cell(outline, type_) {
            [End::Start, End::Goal].map(Need::Cell).into_iter().find(unmet)
        } else {
            (is_list_of_cells(outline, type_) && !has_word(parameter, VISITED))
                .then_some(Need::Path)
                .filter(unmet)
        };
        if let Some(need) = need.filter(|_| is_open(&needs, place)) {
            needs[place] = need;
        }
    }
    let is_number = |&place: &usize| may_be_a_coordinate(parameters[place]) && is_open(&needs, place);
    let mut numbers: Vec<usize> = (0..needs.len()).filter(is_number).collect();
    let lacking: Vec<End> = [End::Start, End::Goal].into_iter().filter(|&end| !gives(&needs, end)).collect();
    // In `search(grid, row, col, start, goal)`, no end is left for the two numbers.
    if numbers.len() == 2 * lacking.len() + 2 && !needs.iter().any(|need| need.is_size()) {
        for (place, axis) in numbers.drain(..2).zip([Axis::Row, Axis::Column]) {
            needs[place] = Need::Count { axis, is_certain: false };
        }
    }
    for (pair, end) in numbers.chunks_exact(2).zip(lacking) {
        (needs[pair[0]], needs[pair[1]]) = (Need::Number(end, 0), Need::Number(end, 1));
    }
    needs
}

/// For the fields or the globals that a search uses.
pub(super) fn of_state(outline: &Outline, variables: &[&Variable]) -> Vec<Need> {
    let mut needs = by_name(outline, variables);
    for (place, variable) in variables.iter().enumerate() {
        let type_ = &variable.type_;
        let need = match size_named(&variable.name) {
            Some(size) if type_.kind == Kind::Number && !has_word(variable, "r c") => size,
            _ if is_cell(outline, type_) && has_word(variable, "pos position player") => {
                Need::Cell(End::Start)
            }
            _ if is_grid(outline, type_) && !variable.is_written_out() => Need::Grid,
            _ if is_list_of_cells(outline, type_) && has_word(variable, "points waypoints trail") => {
                Need::Path
            }
            _ if is_coordinate(variable) && has_word(variable, "pos position") => {
                Need::Number(End::Start, usize::from(needs.contains(&Need::Number(End::Start, 0))))
            }
            _ => continue,
        };
        if needs[place] == Need::Unknown && !needs.contains(&need) {
            needs[place] = need;
        }
    }
    needs
}

/// A longer name, such as `diagonalCost`, says that it is something else.
fn may_be_a_coordinate(parameter: &Variable) -> bool {
    let is_named_so = parameter.name.len() <= 2 || has_word(parameter, "x y row col column");
    parameter.type_.kind == Kind::Number && is_named_so
}

pub(super) fn gives(needs: &[Need], end: End) -> bool {
    needs.contains(&Need::Cell(end)) || needs.contains(&Need::Number(end, 1))
}

impl Need {
    pub fn is_size(self) -> bool {
        matches!(self, Self::Count { .. } | Self::Side | Self::Extent)
    }
}

fn has_word(variable: &Variable, known: &str) -> bool {
    words_of(&variable.name).iter().any(|word| is_among(word, known))
}

/// What a number of this name counts, if it is known to be no coordinate.
pub(super) fn size_named(name: &str) -> Option<Need> {
    let words = words_of(name);
    let has = |known: &str| words.iter().any(|word| is_among(word, known));
    // Such as the size of a tile on the screen, or that of a heap.
    if has("cell tile node block pixel screen window heap queue stack path dir direction buffer list") {
        return None;
    }
    let is_certain = has("row rows col cols column columns");
    match Role::of(name)? {
        Role::Count(axis) => Some(Need::Count { axis, is_certain }),
        Role::Coordinate(_, axis) if words.len() == 1 && (is_certain || has("r c")) => {
            Some(Need::Count { axis, is_certain })
        }
        Role::Side => Some(Need::Side),
        _ => None,
    }
}

fn by_name(outline: &Outline, variables: &[&Variable]) -> Vec<Need> {
    let mut needs: Vec<Need> = variables.iter().map(|variable| of_one(outline, variable)).collect();
    let places_of =
        |needs: &[Need], need| (0..needs.len()).filter(|&place| needs[place] == need).collect::<Vec<_>>();
    // Such as `n` and `m`.
    if let [first, second] = places_of(&needs, Need::Side)[..] {
        needs[first] = Need::Count { axis: Axis::Row, is_certain: false };
        needs[second] = Need::Count { axis: Axis::Column, is_certain: false };
    }
    for end in [End::Start, End::Goal] {
        match places_of(&needs, Need::Number(end, 0))[..] {
            [_, second] => needs[second] = Need::Number(end, 1),
            ref others => others.iter().for_each(|&place| needs[place] = Need::Unknown),
        }
    }
    for need in [Need::Grid, Need::Cell(End::Start), Need::Cell(End::Goal)] {
        places_of(&needs, need).into_iter().skip(1).for_each(|place| needs[place] = Need::Unknown);
    }
    needs
}

fn of_one(outline: &Outline, variable: &Variable) -> Need {
    let (type_, role) = (&variable.type_, Role::of(&variable.name));
    let element = type_.element().map(|element| element.kind);
    // A bare `row` or `x` may be a size, or either end.
    let is_bare = is_among(&words_of(&variable.name).concat(), "row col column x y r c i j");
    match (role, &type_.kind) {
        (Some(Role::Coordinate(..)), Kind::Number) if is_bare => Need::Unknown,
        (Some(Role::Coordinate(end, _)), Kind::Number) => Need::Number(end, 0),
        (_, Kind::Number) => size_named(&variable.name).unwrap_or(Need::Unknown),
        (_, Kind::Bool) => Need::Switch,
        (Some(Role::Cell(end)), _) if is_cell(outline, type_) => Need::Cell(end),
        _ if has_word(variable, "size dimensions") && is_cell(outline, type_) => Need::Extent,
        (Some(Role::Path), _) if is_list_of_cells(outline, type_) => Need::Path,
        _ if element.is_some() && has_word(variable, VISITED) => Need::Visited,
        _ if element == Some(Kind::Number) && has_word(variable, "dist dis d distance distances") => {
            Need::Distances
        }
        (Some(Role::Walls), Kind::List(item)) if item.name().is_some() || element.is_none() => {
            if is_cell(outline, item) { Need::Walls } else { Need::Unknown }
        }
        (Some(Role::Grid | Role::Walls | Role::Graph), _) if is_grid(outline, type_) => Need::Grid,
        _ if is_holder(outline, variable) => Need::Holder,
        _ => Need::Unknown,
    }
}

fn is_holder(outline: &Outline, variable: &Variable) -> bool {
    let holds_the_grid = |field: &Variable| {
        is_grid(outline, &field.type_) && !field.is_written_out() || has_word(field, "walls obstacles")
    };
    variable.type_.name().is_some_and(|class| outline.fields(class).any(holds_the_grid))
}
