//! The parameters, fields and globals through which a search gets its grid and its ends.

use super::outline::{Class, Function, Kind, Variable};
use super::reach::Reach;
use crate::glue::roles::{End, Role, has_word, words_of};

/// With one of these, a size is that of a cell on the screen.
const OF_A_CELL: &[&str] = &["cell", "tile", "block", "square", "node", "box", "spot"];
/// With one of these, a name such as `came_from` or `visited_cells` holds the search's own notes.
const NOTES: &[&str] =
    &["came", "visited", "open", "closed", "explored", "time", "color", "colour", "cost", "found"];

#[derive(Clone, Debug)]
pub(super) struct Slot<'a> {
    pub name: &'a str,
    /// `None` if the name says nothing.
    pub role: Option<Role>,
    pub is_required: bool,
    pub kind: Kind,
}

impl Slot<'_> {
    pub fn is_world(&self) -> bool {
        matches!(self.role, Some(Role::Grid | Role::Graph | Role::Walls))
    }

    pub fn is_size(&self) -> bool {
        matches!(self.role, Some(Role::Count(_) | Role::Side)) && !self.is_cell_size()
    }

    pub fn is_cell_size(&self) -> bool {
        matches!(self.role, Some(Role::Count(_) | Role::Side)) && has_word(self.name, OF_A_CELL)
    }

    pub fn end(&self) -> Option<End> {
        match self.role? {
            Role::Cell(end) | Role::Coordinate(end, _) => Some(end),
            _ => None,
        }
    }
}

pub(super) fn of_parameters(function: &Function) -> Vec<Slot<'_>> {
    let slot = |(place, name): (usize, &String)| (place < function.required, Role::of(name));
    let mut slots: Vec<Slot> =
        std::iter::zip(&function.parameters, function.parameters.iter().enumerate().map(slot))
            .map(|(name, (is_required, role))| Slot { name, role, is_required, kind: Kind::Unknown })
            .collect();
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
        Some(Slot { name: &variable.name, role, is_required: true, kind: variable.kind })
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
    let is_empty_cell =
        matches!(role, Role::Cell(_)) && matches!(variable.source.as_deref(), Some("[]" | "()" | "{}"));
    (*kind == Kind::Unknown || kinds.contains(kind) || is_empty_cell).then_some(role)
}

/// The fields that the glue must set, since the constructor does not work them out from what it is `given`.
pub(super) fn of_fields<'a>(class: &'a Class, given: &[&Slot], reach: &Reach) -> Vec<Slot<'a>> {
    let is_derived = |field: &Variable| {
        field.uses.iter().any(|name| class.parameters().contains(name))
            || field.attributes.iter().any(|name| class.fields.iter().any(|other| other.name == *name))
    };
    let is_open = |field: &&Variable| reach.attributes.contains(&field.name.as_str()) && !is_derived(field);
    let has_world = given.iter().any(|slot| slot.is_world());
    let is_wanted = |slot: &Slot| match slot.end() {
        Some(end) => given.iter().all(|other| other.end() != Some(end)),
        None => !has_world || slot.kind == Kind::Number,
    };
    of_variables(class.fields.iter().filter(is_open)).into_iter().filter(is_wanted).collect()
}
