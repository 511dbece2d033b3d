//! The expression that each slot gets in one [`Shape`].

use super::entry::Entry;
use super::nodes;
use super::outline::{Class, Variable};
use super::shapes::{Cells, Shape, World};
use super::slots::{self, MOVES, Slot};
use super::template::Templates;
use crate::glue::roles::{Axis, End, Role, axis_in, has_word, words_of};

/// The variable for a parameter whose name says nothing begins so. It gets a line of its own, for the user to change.
pub(super) const GUESS: &str = "§given_";

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub entry: &'a Entry<'a>,
    pub shape: &'a Shape<'a>,
    pub templates: &'a Templates,
    /// What a slot for the grid gets: `§world`, or the `§holder` of it.
    pub world: &'static str,
}

impl<'a> Values<'a> {
    pub fn slots(self) -> impl Iterator<Item = &'a Slot<'a>> {
        self.entry.slots().chain(self.shape.holder.iter().flat_map(|holder| holder.slots()))
    }

    /// As when `walls` is a grid of booleans.
    pub fn are_walls_the_world(self) -> bool {
        matches!(self.shape.world, World::Marks { .. })
            && self.slots().all(|slot| slot.role != Some(Role::Grid))
    }

    /// `None` leaves a parameter to its default.
    pub fn of(self, slot: &Slot) -> Option<String> {
        Some(match slot.role? {
            Role::Walls if let Some(axis) = slot.axis_of_walls() => self
                .templates
                .fill("coordinates of walls", &[("place", if axis == Axis::Column { "0" } else { "1" })]),
            Role::Walls if !self.are_walls_the_world() => "§walls".into(),
            Role::Grid | Role::Graph | Role::Walls => self.world.into(),
            Role::Cell(end) => self.cell(variable_of(end)),
            Role::Coordinate(end, _) => {
                // Whichever coordinate comes first gets the row. If that is `x`, the check finds out.
                let first = self.slots().find(|other| {
                    matches!(other.role, Some(Role::Coordinate(..))) && other.end() == Some(end)
                })?;
                format!("{}[{}]", variable_of(end), usize::from(first.role != slot.role))
            }
            Role::Count(_) | Role::Side => self.size(slot),
            _ if !slot.is_required => return None,
            Role::Heuristic => self.shape.heuristic.clone(),
            Role::Callback => self.templates.text("callback"),
            Role::Path => "§path".into(),
        })
    }

    pub fn arguments(self, slots: &[Slot]) -> String {
        self.arguments_from(slots, |slot| self.of(slot))
    }

    pub fn arguments_from(self, slots: &[Slot], value: impl Fn(&Slot) -> Option<String>) -> String {
        let values: Vec<Option<String>> =
            slots.iter().map(|slot| value(slot).or_else(|| self.guess(slot))).collect();
        let given = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let first_gap = values.iter().position(Option::is_none).unwrap_or(given);
        let argument = |place: usize| match (&values[place], self.templates.is_python) {
            (Some(value), true) if place > first_gap => Some(format!("{}={value}", slots[place].name)),
            (None, false) => Some("undefined".into()),
            (value, _) => value.clone(),
        };
        (0..given).filter_map(argument).collect::<Vec<_>>().join(", ")
    }

    /// For a setting such as a table of moves, the file's own global comes first, since a fault may lie in that.
    fn guess(self, slot: &Slot) -> Option<String> {
        let is_a_table_of_moves = |name: &str| has_word(name, MOVES) && words_of(name).len() == 1;
        let is_for_it = |global: &&Variable| {
            words_of(&global.name) == words_of(slot.name)
                || is_a_table_of_moves(&global.name) && has_word(slot.name, MOVES)
        };
        let own = self.entry.outline.globals.iter().filter(|global| global.owner.is_none()).find(is_for_it);
        let own =
            own.and_then(
                |global| if global.is_unset { global.source.clone() } else { Some(global.name.clone()) },
            );
        let name = slot.name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let value = slot.usual_value().map(|usual| own.unwrap_or(usual.into()));
        slot.is_required.then(|| value.unwrap_or(format!("{GUESS}{name}")))
    }

    pub fn new_object(self, class: &Class, arguments: &str) -> String {
        self.templates.fill("new", &[("class", &class.name), ("arguments", arguments)])
    }

    pub fn size(self, slot: &Slot) -> String {
        let [rows, columns] =
            if self.shape.swaps_sizes { ["§columns", "§rows"] } else { ["§rows", "§columns"] };
        let first_side = self.slots().find(|other| other.role == Some(Role::Side) && other.is_size());
        let is_for_rows = match slot.role {
            _ if slot.is_cell_size() => return "1".into(),
            Some(Role::Count(axis)) => axis == Axis::Row,
            _ if self.shape.is_size_a_pair => {
                return self.templates.fill("pair", &[("first", rows), ("second", columns)]);
            }
            _ => first_side.is_none_or(|first| first.name == slot.name),
        };
        format!(
            "{}{}",
            if is_for_rows { rows } else { columns },
            if self.shape.is_size_inclusive { " - 1" } else { "" }
        )
    }

    /// `pair` is the variable that holds its row and column.
    pub fn cell(self, pair: &str) -> String {
        match self.shape.cells {
            Cells::Plain(template) => self.templates.fill(template, &[("end", pair)]),
            Cells::Record(first, second) => {
                self.templates.fill("cell as record", &[("end", pair), ("first", first), ("second", second)])
            }
            Cells::Of(class) => self.new_object(class, &self.cell_arguments(class, pair)),
            Cells::InWorld => format!("§world[{pair}[0]][{pair}[1]]"),
            Cells::InField(field) => format!("§holder.{field}[{pair}[0]][{pair}[1]]"),
        }
    }

    /// Any parameter but the place and the parent is taken for a cost so far.
    fn cell_arguments(self, class: &Class, pair: &str) -> String {
        let slots = slots::of_constructor(class);
        let is_needed =
            |slot: &Slot| slot.is_required || axis_in(slot.name).is_some() || nodes::is_position(slot.name);
        let mut coordinates = 0..;
        let argument = |slot: &Slot| match axis_in(slot.name).and_then(|_| coordinates.next()) {
            Some(place) => format!("{pair}[{place}]"),
            None if nodes::is_position(slot.name) => pair.into(),
            None if nodes::is_parent(slot.name) => self.templates.text("nothing"),
            None => "0".into(),
        };
        let given = slots.iter().rposition(is_needed).map_or(0, |last| last + 1);
        slots[..given].iter().map(argument).collect::<Vec<_>>().join(", ")
    }
}

fn variable_of(end: End) -> &'static str {
    if end == End::Start { "§start" } else { "§goal" }
}
