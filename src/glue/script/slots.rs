//! The parameters, fields and globals through which a search gets its grid and its ends.

use super::outline::{Class, Function, Kind, Variable};
use crate::glue::roles::{Axis, End, Role, has_word, words_of};

/// With one of these, a size is that of a cell on the screen.
const OF_A_CELL: &[&str] = &["cell", "tile", "block", "square", "node", "box", "spot"];
const BESIDE_A_SIZE: &[&str] =
    &["num", "number", "of", "count", "total", "max", "g", "screen", "window", "canvas"];
const LARGEST_SIZE: f64 = 4096.0;
const RESOLUTION: &[&str] = &["resolution", "reso", "res"];
const FILE: &[&str] = &["file", "filename", "filepath", "fname", "txt"];
/// With one of these, a name such as `came_from` or `visited_cells` holds the search's own notes.
const NOTES: &[&str] =
    &["came", "visited", "open", "closed", "explored", "time", "color", "colour", "cost", "found"];
pub(super) const MOVES: &[&str] = &["delta", "directions", "dirs", "moves", "offsets"];
const SETTINGS: &[(&[&str], &str)] = &[
    // A robot of this radius fits a cell.
    (&["radius", "rr"], "0.5"),
    (&["cost", "weight"], "1"),
    (MOVES, "[[-1, 0], [0, -1], [1, 0], [0, 1]]"),
    (&["diagonal", "diagonals", "show", "verbose", "debug"], "0"),
];

#[derive(Clone, Debug)]
pub(super) struct Slot<'a> {
    pub name: &'a str,
    /// `None` if the name says nothing.
    pub role: Option<Role>,
    pub is_required: bool,
    pub kind: Kind,
    /// For a global, the module or the object that it belongs to, if not the file.
    pub owner: Option<&'a str>,
}

impl Slot<'_> {
    pub fn is_world(&self) -> bool {
        matches!(self.role, Some(Role::Grid | Role::Graph | Role::Walls))
    }

    pub fn is_size(&self) -> bool {
        matches!(self.role, Some(Role::Count(_) | Role::Side)) && !self.is_cell_size()
    }

    pub fn is_cell_size(&self) -> bool {
        matches!(self.role, Some(Role::Count(_) | Role::Side))
            && (has_word(self.name, OF_A_CELL) || has_word(self.name, RESOLUTION))
    }

    /// Whether it takes the name of a file with the grid in it.
    pub fn is_file(&self) -> bool {
        has_word(self.name, FILE)
    }

    /// For a setting of the search, a value that both languages can read.
    pub fn usual_value(&self) -> Option<&'static str> {
        if has_word(self.name, &["fn", "func", "function"]) {
            return None;
        }
        let is_setting = |(words, _): &&(&[&str], &str)| self.role.is_none() && has_word(self.name, words);
        SETTINGS.iter().find(is_setting).map(|&(_, value)| value)
    }

    /// In robotics, the walls often come as a list of their x and a list of their y.
    pub fn axis_of_walls(&self) -> Option<Axis> {
        match words_of(self.name).concat().as_str() {
            "ox" | "obsx" | "obstaclex" | "obstaclesx" => Some(Axis::Column),
            "oy" | "obsy" | "obstacley" | "obstaclesy" => Some(Axis::Row),
            _ => None,
        }
    }

    /// Whether both take the same thing.
    pub fn overlaps(&self, other: &Slot) -> bool {
        self.is_world() && other.is_world()
            || self.is_size() && other.is_size()
            || self.end().is_some() && self.end() == other.end()
    }

    pub fn end(&self) -> Option<End> {
        match self.role? {
            Role::Cell(end) | Role::Coordinate(end, _) => Some(end),
            _ => None,
        }
    }
}

pub(super) fn of_parameters(function: &Function) -> Vec<Slot<'_>> {
    let mut slots = Vec::new();
    for (place, name) in function.parameters.iter().enumerate() {
        let mut slot = Slot {
            name,
            role: None,
            is_required: place < function.required,
            kind: Kind::Unknown,
            owner: None,
        };
        slot.role = match name {
            _ if slot.is_file() => Some(Role::Grid),
            _ if slot.axis_of_walls().is_some() => Some(Role::Walls),
            _ if has_word(name, RESOLUTION) => Some(Role::Side),
            _ if has_word(name, NOTES) && !has_word(name, &["cost"]) => None,
            _ => Role::of(name),
        };
        slots.push(slot);
    }
    let has_start = slots.iter().any(|slot| slot.role == Some(Role::Cell(End::Start)));
    let mut start_coordinates = 0;
    for slot in &mut slots {
        if let Some(Role::Coordinate(End::Start, axis)) = slot.role {
            start_coordinates += 1;
            if has_start {
                // As in `(grid, row, col, start, end)`.
                slot.role = Some(Role::Count(axis));
            } else if start_coordinates > 2 {
                // As in `(grid, i, j, x, y)`.
                slot.role = Some(Role::Coordinate(End::Goal, axis));
            }
        }
    }
    slots
}

pub(super) fn of_constructor(class: &Class) -> Vec<Slot<'_>> {
    class.constructor.as_ref().map(of_parameters).unwrap_or_default()
}

/// Those that can hold what their name says. Of several for one grid or one cell, the plainest name wins.
pub(super) fn of_variables<'a>(variables: impl Iterator<Item = &'a Variable>) -> Vec<Slot<'a>> {
    let slot = |variable: &'a Variable| {
        let role = Some(role_of_variable(variable)?);
        Some(Slot {
            name: &variable.name,
            role,
            is_required: true,
            kind: variable.kind,
            owner: variable.owner.as_deref(),
        })
    };
    let all: Vec<Slot> = variables.filter_map(slot).collect();
    let has_counts = all.iter().any(|slot| slot.is_size() && slot.role != Some(Role::Side));
    let is_wanted = |slot: &&Slot| {
        let plainest =
            all.iter().filter(|other| other.role == slot.role).min_by_key(|other| words_of(other.name).len());
        match slot.role {
            Some(Role::Side) => slot.is_cell_size() || !has_counts,
            Some(Role::Count(_)) => true,
            _ => plainest.is_some_and(|plainest| plainest.name == slot.name),
        }
    };
    all.iter().filter(is_wanted).cloned().collect()
}

fn role_of_variable(variable: &Variable) -> Option<Role> {
    let Variable { name, kind, .. } = variable;
    let role = match Role::of(name).filter(|_| !has_word(name, NOTES))? {
        // As in `ROW = 9`.
        Role::Coordinate(_, axis)
            if has_word(name, &["row", "col", "r", "c"]) && words_of(name).len() == 1 =>
        {
            Role::Count(axis)
        }
        Role::Coordinate(..) if name.len() == 1 => return None,
        role => role,
    };
    let kinds: &[Kind] = match role {
        Role::Grid | Role::Graph | Role::Walls => &[Kind::Collection, Kind::Object],
        Role::Cell(_) => &[Kind::Pair, Kind::Object],
        Role::Coordinate(..) | Role::Count(_) => &[Kind::Number],
        Role::Side => &[Kind::Number, Kind::Pair],
        Role::Heuristic | Role::Callback | Role::Path => return None,
    };
    if matches!(role, Role::Count(_) | Role::Side) && !is_size_of_the_grid(variable) {
        return None;
    }
    if variable.owner.is_some() {
        return matches!(role, Role::Count(_) | Role::Side).then_some(role);
    }
    let is_empty_cell =
        matches!(role, Role::Cell(_)) && matches!(variable.source.as_deref(), Some("[]" | "()" | "{}"));
    (*kind == Kind::Unknown || kinds.contains(kind) || is_empty_cell).then_some(role)
}

/// It is not if its name has another subject, as `MAX_QUEUE_SIZE` has, or if it is too large to be meant so.
fn is_size_of_the_grid(variable: &Variable) -> bool {
    let is_apt = |word: &String| {
        matches!(Role::of(word), Some(Role::Grid | Role::Side | Role::Count(_) | Role::Coordinate(..)))
            || [BESIDE_A_SIZE, OF_A_CELL].concat().contains(&word.as_str())
    };
    let value = variable.source.as_ref().and_then(|source| source.replace('_', "").parse::<f64>().ok());
    words_of(&variable.name).iter().all(is_apt) && value.is_none_or(|value| value <= LARGEST_SIZE)
}
