//! Writes the statements that hand a search its grid and its ends in one [`Shape`].

use serde_json::json;

use super::entry::Entry;
use super::nodes::{self, Nodes};
use super::outline::{Class, Kind, Variable};
use super::shapes::{self, Cells, Shape, World};
use super::slots::{self, Slot};
use super::template::Templates;
use crate::glue::roles::{Axis, End, Role, axis_in, has_word};

/// All of a draft but the way in which it reads the result.
pub(super) struct SetUp {
    pub lines: Vec<String>,
    /// The expression that runs the search.
    pub call: String,
    /// The file's globals that are assigned.
    pub globals: Vec<String>,
    /// The glue's variables for the parameters whose names say nothing.
    pub guesses: Vec<String>,
}

pub(super) struct Writer<'a> {
    entry: &'a Entry<'a>,
    shape: &'a Shape<'a>,
    templates: &'a Templates,
    /// Those of the holder's constructor, and its fields.
    holder_slots: [Vec<Slot<'a>>; 2],
    set_up: SetUp,
}

impl<'a> Writer<'a> {
    pub fn set_up(entry: &'a Entry<'a>, shape: &'a Shape<'a>, templates: &'a Templates) -> SetUp {
        let set_up =
            SetUp { lines: Vec::new(), call: String::new(), globals: Vec::new(), guesses: Vec::new() };
        let holder_slots = shape.holder.map(|class| shapes::of_holder(class, entry)).unwrap_or_default();
        let mut writer = Self { entry, shape, templates, holder_slots, set_up };
        writer.leave_out();
        // The file's own classes may read the sizes as the world is made.
        let (sizes, others): (Vec<_>, Vec<_>) =
            entry.globals.iter().partition(|slot| slot.is_size() || slot.is_cell_size());
        writer.set_globals(&sizes);
        writer.make_the_world();
        writer.set_globals(&others);
        writer.link_nodes();
        writer.reset_globals();
        writer.call();
        writer.set_up
    }

    fn add(&mut self, template: &str, values: &[(&str, &str)]) {
        self.set_up.lines.push(self.templates.fill(template, values));
    }

    fn slots(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.entry.slots().chain(self.holder_slots.iter().flatten())
    }

    fn leave_out(&mut self) {
        if self.has_one_size() {
            self.add("only squares", &[]);
        }
        if self.shape.is_between_corners {
            self.add("only corners", &[]);
        }
        if self.shape.marked_ends[1].is_some() {
            self.add("only two ends", &[("reason", "one cell cannot be marked as both ends")]);
        }
    }

    fn has_one_size(&self) -> bool {
        let mut sizes: Vec<Slot> = self.slots().filter(|slot| slot.is_size()).cloned().collect();
        match &self.shape.world {
            World::Graph(_) => return false,
            // Nodes that know of a size use it for their neighbours. Their width is one on the screen.
            World::Nodes(nodes) => match nodes.class {
                Some(class) => sizes.extend(
                    slots::of_constructor(class)
                        .into_iter()
                        .filter(|slot| slot.is_size() && slot.name != "width"),
                ),
                None if nodes::neighbours_in(self.entry).is_some() => return false,
                None => {}
            },
            World::Marks { .. } | World::Obstacles => {}
        }
        let differ = |a: &Slot, b: &Slot| {
            a.role != b.role || a.role == Some(Role::Side) && a.name.len() == 1 && a.name != b.name
        };
        let has_two = self.shape.is_size_a_pair || sizes.iter().any(|size| differ(size, &sizes[0]));
        !has_two && (!sizes.is_empty() || self.shape.is_between_corners) && !self.entry.reach.measures_a_row()
    }

    fn make_the_world(&mut self) {
        let (shape, templates) = (self.shape, self.templates);
        if self.slots().any(|slot| slot.role == Some(Role::Walls)) && !self.are_walls_the_world() {
            self.add("obstacles", &[]);
        }
        match &shape.world {
            World::Marks { marks: [wall, floor], finish } => {
                let floor =
                    if *floor == json!(1) { templates.text("cost") } else { templates.literal(floor) };
                self.add("marks", &[("wall", &templates.literal(wall)), ("floor", &floor)]);
                for (end, mark) in ["§start", "§goal"].into_iter().zip(&shape.marked_ends) {
                    mark.iter().for_each(|mark| {
                        self.add("marked end", &[("end", end), ("mark", &templates.literal(mark))])
                    });
                }
                finish.iter().for_each(|finish| self.add(finish, &[]));
            }
            World::Nodes(nodes) => self.make_nodes(nodes),
            World::Graph(template) => {
                let cost =
                    self.entry.reach.attributes.iter().find(|name| has_word(name, &["cost", "weight"]));
                let neighbours = nodes::neighbours_in(self.entry).unwrap_or_default();
                self.add("floor beside", &[]);
                self.add(template, &[("neighbours", neighbours), ("cost", cost.unwrap_or(&"cost"))]);
            }
            World::Obstacles => {}
        }
        if let Some(class) = shape.holder {
            let [constructor, fields] = self.holder_slots.clone();
            self.make_object("§holder", class, &constructor, &fields);
        }
    }

    /// As when `walls` is a grid of booleans.
    fn are_walls_the_world(&self) -> bool {
        matches!(self.shape.world, World::Marks { .. })
            && self.slots().all(|slot| slot.role != Some(Role::Grid))
    }

    fn make_nodes(&mut self, nodes: &Nodes) {
        let node = match nodes.class {
            Some(class) => {
                let arguments = self.arguments(&slots::of_constructor(class), |writer, slot| {
                    nodes
                        .value(slot.name, writer.templates)
                        .or_else(|| slot.is_size().then(|| writer.size(slot)))
                });
                self.templates.fill("new", &[("class", &class.name), ("arguments", &arguments)])
            }
            None => {
                self.add("class of nodes", &[]);
                self.templates.text("new node")
            }
        };
        self.add("nodes", &[("node", &node), ("settings", &nodes.settings(self.entry, self.templates))]);
    }

    fn link_nodes(&mut self) {
        let World::Nodes(nodes) = &self.shape.world else { return };
        let statement = if let Some(method) = nodes.linking_method(self.entry) {
            let arguments =
                self.arguments(&slots::of_parameters(method), |writer, slot| writer.value(slot, "§world"));
            self.templates.statement(&format!("§node.{}({arguments})", method.name))
        } else if let Some(name) = nodes::neighbours_in(self.entry)
            .filter(|name| !self.entry.reach.code.contains(&format!("{name}(")))
        {
            self.add("floor beside", &[]);
            self.templates.assignment(&format!("§node.{name}"), &self.templates.text("nodes beside"))
        } else {
            return;
        };
        self.add("each node", &[("statement", &statement)]);
    }

    fn set_globals(&mut self, slots: &[&Slot]) {
        for slot in slots {
            if let Some(value) = self.value(slot, self.world()) {
                self.set_global(slot.name, &value);
            }
        }
    }

    fn set_global(&mut self, name: &str, value: &str) {
        self.set_up.lines.push(self.templates.assignment(name, value));
        self.set_up.globals.push(name.into());
    }

    /// A script whose grid or ends are globals is written to search once, so its other globals are made anew.
    fn reset_globals(&mut self) {
        let (entry, names) = (self.entry, self.entry.outline.names());
        let searches_once = entry.globals.iter().any(|slot| slot.is_world() || slot.end().is_some());
        for global in entry.outline.globals.iter().filter(|global| entry.reach.uses.contains(&&*global.name))
        {
            let is_set = |name: &String| self.set_up.globals.contains(name);
            let is_stale = global.uses.iter().any(is_set) || searches_once && holds_notes(global);
            let is_missing = |name: &String| {
                names.contains(name.as_str())
                    && !is_set(name)
                    && entry.outline.globals.iter().any(|other| other.name == *name && other.is_unset)
            };
            if let Some(source) = &global.source
                && (is_stale || global.is_unset)
                && !is_set(&global.name)
                && !global.uses.iter().any(is_missing)
            {
                self.set_global(&global.name, source);
            }
        }
    }

    fn call(&mut self) {
        let entry = self.entry;
        let callee = match entry.class {
            Some(class) if !entry.function.is_static => {
                self.make_object("§solver", class, &entry.constructor, &entry.fields);
                format!("§solver.{}", entry.function.name)
            }
            // A JavaScript file may export a function without a name.
            None if entry.function.name == "default" => "exported".into(),
            _ => entry.name(),
        };
        if entry.arguments.iter().any(|slot| slot.role == Some(Role::Path) && slot.is_required) {
            self.set_up.lines.push(self.templates.local("§path", "[]"));
        }
        let arguments = self.arguments(&entry.arguments, |writer, slot| writer.value(slot, writer.world()));
        self.set_up.call = format!("{callee}({arguments})");
    }

    fn make_object(&mut self, name: &str, class: &Class, constructor: &[Slot], fields: &[Slot]) {
        let world = if name == "§holder" { "§world" } else { self.world() };
        let arguments = self.arguments(constructor, |writer, slot| writer.value(slot, world));
        let object = self.templates.fill("new", &[("class", &class.name), ("arguments", &arguments)]);
        self.set_up.lines.push(self.templates.local(name, &object));
        let mut set: Vec<&str> = Vec::new();
        for field in &class.fields {
            let slot = fields.iter().find(|slot| slot.name == field.name);
            // One that the constructor has worked out from those, such as a table of the grid's size, is made anew.
            let is_stale = field.attributes.iter().any(|other| set.contains(&other.as_str()))
                && !field.uses.iter().any(|other| class.parameters().contains(other));
            let anew = field
                .source
                .as_ref()
                .filter(|_| is_stale)
                .map(|source| source.replace(&self.templates.text("self"), &format!("{name}.")));
            if let Some(value) = slot.and_then(|slot| self.value(slot, world)).or(anew) {
                self.set_up.lines.push(self.templates.assignment(&format!("{name}.{}", field.name), &value));
                set.push(&field.name);
            }
        }
    }

    fn world(&self) -> &'static str {
        if self.shape.holder.is_some() { "§holder" } else { "§world" }
    }

    /// A parameter with a default is left to it, unless `value` has something for it.
    fn arguments(&mut self, slots: &[Slot], value: impl Fn(&Self, &Slot) -> Option<String>) -> String {
        let mut values: Vec<Option<String>> = Vec::new();
        for slot in slots {
            values.push(value(self, slot).or_else(|| slot.is_required.then(|| self.guess(slot))));
        }
        let given = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let first_gap = values.iter().position(Option::is_none).unwrap_or(given);
        let argument = |place: usize| match (&values[place], self.templates.is_python) {
            (Some(value), true) if place > first_gap => Some(format!("{}={value}", slots[place].name)),
            (None, false) => Some("undefined".into()),
            (value, _) => value.clone(),
        };
        (0..given).filter_map(argument).collect::<Vec<_>>().join(", ")
    }

    /// It gets a line of its own, which the user can change.
    fn guess(&mut self, slot: &Slot) -> String {
        let name = format!("§given_{}", slot.name.replace(|letter: char| !letter.is_alphanumeric(), "_"));
        if !self.set_up.guesses.contains(&name) {
            self.set_up.lines.push(self.templates.local(&name, &self.shape.filler));
            self.set_up.guesses.push(name.clone());
        }
        name
    }

    fn value(&self, slot: &Slot, world: &str) -> Option<String> {
        Some(match slot.role? {
            Role::Walls if !self.are_walls_the_world() => "§walls".into(),
            Role::Grid | Role::Graph | Role::Walls => world.into(),
            Role::Cell(end) => self.cell(variable_of(end)),
            Role::Coordinate(end, _) => {
                let is_alike = |other: &&Slot| matches!(other.role, Some(Role::Coordinate(its_end, _)) if its_end == end);
                let first = self.slots().find(is_alike)?;
                format!("{}[{}]", variable_of(end), usize::from(first.role != slot.role))
            }
            Role::Count(_) | Role::Side => self.size(slot),
            _ if !slot.is_required => return None,
            Role::Heuristic => self.shape.heuristic.clone(),
            Role::Callback => self.templates.text("callback"),
            Role::Path => "§path".into(),
        })
    }

    fn size(&self, slot: &Slot) -> String {
        let [rows, columns] =
            if self.shape.swaps_sizes { ["§columns", "§rows"] } else { ["§rows", "§columns"] };
        let first_side = self.slots().find(|other| other.role == Some(Role::Side) && other.is_size());
        match slot.role {
            _ if slot.is_cell_size() => "1".into(),
            Some(Role::Count(axis)) => if axis == Axis::Row { rows } else { columns }.into(),
            _ if self.shape.is_size_a_pair => {
                self.templates.fill("pair", &[("first", rows), ("second", columns)])
            }
            _ => if first_side.is_none_or(|first| first.name == slot.name) { rows } else { columns }.into(),
        }
    }

    fn cell(&self, end: &str) -> String {
        match self.shape.cells {
            Cells::Plain(template) => self.templates.fill(template, &[("end", end)]),
            Cells::Record(first, second) => {
                self.templates.fill("cell as record", &[("end", end), ("first", first), ("second", second)])
            }
            Cells::Of(class) => self
                .templates
                .fill("new", &[("class", &class.name), ("arguments", &self.cell_arguments(class, end))]),
            Cells::InWorld => format!("§world[{end}[0]][{end}[1]]"),
            Cells::InField(field) => format!("§holder.{field}[{end}[0]][{end}[1]]"),
        }
    }

    /// Any parameter but the place and the parent is taken for a cost so far.
    fn cell_arguments(&self, class: &Class, end: &str) -> String {
        let slots = slots::of_constructor(class);
        let is_needed =
            |slot: &Slot| slot.is_required || axis_in(slot.name).is_some() || nodes::is_position(slot.name);
        let mut coordinates = 0..;
        let argument = |slot: &Slot| match axis_in(slot.name).and_then(|_| coordinates.next()) {
            Some(place) => format!("{end}[{place}]"),
            None if nodes::is_position(slot.name) => end.into(),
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

/// Whether it begins empty, as a queue or a set of visited cells does. A table of moves does not.
fn holds_notes(global: &Variable) -> bool {
    let is_empty = |source: &String| ["[]", "{}", "()"].iter().any(|brackets| source.ends_with(brackets));
    global.kind != Kind::Function && global.source.as_ref().is_some_and(is_empty)
        || has_word(&global.name, &["found", "done", "reached", "count"])
}
