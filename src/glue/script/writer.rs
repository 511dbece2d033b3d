//! Writes the statements that hand a search its grid and its ends in one [`Shape`].

use serde_json::{Value, json};

use super::entry::Entry;
use super::globals;
use super::nodes::{self, Nodes};
use super::object::{Object, Setter};
use super::shapes::{Cells, Shape, World};
use super::slots::{self, Slot};
use super::template::Templates;
use super::values::Values;
use crate::glue::roles::{Role, has_word};

/// All of a draft but the way in which it reads the result.
#[derive(Default)]
pub(super) struct SetUp {
    pub lines: Vec<String>,
    /// The expression that runs the search.
    pub call: String,
    /// The file's globals that are assigned.
    pub globals: Vec<String>,
}

pub(super) struct Writer<'a> {
    entry: &'a Entry<'a>,
    shape: &'a Shape<'a>,
    templates: &'a Templates,
    values: Values<'a>,
    set_up: SetUp,
}

impl<'a> Writer<'a> {
    pub fn set_up(entry: &'a Entry<'a>, shape: &'a Shape<'a>, templates: &'a Templates) -> SetUp {
        let values = Values { entry, shape, templates, world: "§world" };
        let mut writer = Self { entry, shape, templates, values, set_up: SetUp::default() };
        writer.leave_out();
        // The file's own classes may read the sizes as the world is made.
        writer.set_globals(|slot| slot.is_size() || slot.is_cell_size());
        writer.make_the_world();
        writer.list_the_walls();
        if let Some(holder) = &shape.holder {
            writer.make_object("§holder", holder);
            writer.values.world = "§holder";
        }
        writer.set_globals(|slot| !slot.is_size() && !slot.is_cell_size());
        writer.link_nodes();
        for (name, value) in globals::made_anew(entry, &writer.set_up.globals, templates) {
            writer.set_global(name, &value);
        }
        writer.call();
        writer.set_up
    }

    fn add(&mut self, template: &str, values: &[(&str, &str)]) {
        self.set_up.lines.push(self.templates.fill(template, values));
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
        let mut sizes: Vec<Slot> = self.values.slots().filter(|slot| slot.is_size()).cloned().collect();
        match &self.shape.world {
            World::Graph(_) => return false,
            World::Nodes(Nodes { class: None, .. }) if nodes::neighbours_in(self.entry).is_some() => {
                return false;
            }
            // A node's width is that on the screen. Any other size that it knows of is for finding its neighbours.
            World::Nodes(Nodes { class: Some(class), .. }) => {
                sizes.extend(
                    slots::of_constructor(class)
                        .into_iter()
                        .filter(|slot| slot.is_size() && slot.name != "width"),
                );
            }
            _ => {}
        }
        // Two letters, as in `n` and `m`, are two sizes.
        let differ = |a: &Slot, b: &Slot| a.role != b.role || a.name.len() == 1 && a.name != b.name;
        let has_two = self.shape.is_size_a_pair || sizes.iter().any(|size| differ(size, &sizes[0]));
        let needs_a_size = !sizes.is_empty() || self.shape.is_between_corners;
        needs_a_size && !has_two && !self.entry.reach.measures_a_row()
    }

    fn make_the_world(&mut self) {
        match &self.shape.world {
            World::Marks { marks, finish } => self.make_marks(marks, finish),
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
    }

    fn make_marks(&mut self, marks @ [wall, floor]: &[Value; 2], finish: &[&str]) {
        let templates = self.templates;
        if *marks == [json!(1), json!(0)] {
            // Without a copy, the check can see which cells the search reads.
            self.add("same grid", &[]);
        } else {
            let floor = if *floor == json!(1) { templates.text("cost") } else { templates.literal(floor) };
            if wall == "Infinity" {
                self.add("infinite walls", &[]);
            }
            self.add("marks", &[("wall", &templates.literal(wall)), ("floor", &floor)]);
        }
        for (end, mark) in ["§start", "§goal"].into_iter().zip(&self.shape.marked_ends) {
            if let Some(mark) = mark {
                let template = if self.shape.marks_x_first { "marked end, x first" } else { "marked end" };
                self.add(template, &[("end", end), ("mark", &templates.literal(mark))]);
            }
        }
        for template in finish {
            self.add(template, &[]);
        }
    }

    fn make_nodes(&mut self, nodes: &Nodes) {
        let Self { entry, values, templates, .. } = *self;
        let node = match nodes.class {
            Some(class) => {
                let size = |slot: &Slot| (slot.is_size() || slot.is_cell_size()).then(|| values.size(slot));
                let value = |slot: &Slot| nodes.value(slot.name, entry, templates).or_else(|| size(slot));
                values.new_object(class, &values.arguments_from(&slots::of_constructor(class), value))
            }
            None => {
                self.add("class of nodes", &[]);
                templates.text("new node")
            }
        };
        self.add("nodes", &[("node", &node), ("settings", &nodes.settings(entry, templates))]);
    }

    fn list_the_walls(&mut self) {
        let values = self.values;
        if values.are_walls_the_world() || values.slots().all(|slot| slot.role != Some(Role::Walls)) {
            return;
        }
        self.add("obstacles", &[]);
        let is_unbounded = !values.slots().any(|slot| slot.is_size() || slot.role == Some(Role::Grid));
        if is_unbounded {
            self.add("border", &[]);
        }
        let objects = self.entry.solver.iter().chain(&self.shape.holder);
        if objects.flat_map(|object| &object.setters).any(|setter| setter.wall_parameters.is_some()) {
            return;
        }
        if self.entry.reach.has_word("has") {
            self.add("walls as keys", &[]);
        } else if matches!(self.shape.cells, Cells::Of(_) | Cells::Record(..) | Cells::Plain("cell as list"))
        {
            self.add("walls as cells", &[("cell", &values.cell("§wall"))]);
        }
    }

    fn link_nodes(&mut self) {
        let World::Nodes(nodes) = &self.shape.world else { return };
        let is_called = |name: &&str| self.entry.reach.code.contains(&format!("{name}("));
        let statement = if let Some(method) = nodes.linking_method(self.entry) {
            let arguments =
                Values { world: "§world", ..self.values }.arguments(&slots::of_parameters(method));
            self.templates.statement(&format!("§node.{}({arguments})", method.name))
        } else if let Some(name) = nodes::neighbours_in(self.entry).filter(|name| !is_called(name)) {
            self.add("floor beside", &[]);
            self.templates.assignment(&format!("§node.{name}"), &self.templates.text("nodes beside"))
        } else {
            return;
        };
        self.add("each node", &[("statement", &statement)]);
    }

    fn set_globals(&mut self, is_wanted: impl Fn(&Slot) -> bool) {
        for slot in self.entry.globals.iter().filter(|slot| is_wanted(slot)) {
            match (slot.owner, self.values.of(slot)) {
                (Some(owner), Some(value)) => self.assign(&format!("{owner}.{}", slot.name), &value),
                (None, Some(value)) => self.set_global(slot.name, &value),
                (_, None) => {}
            }
        }
    }

    fn set_global(&mut self, name: &str, value: &str) {
        self.assign(name, value);
        self.set_up.globals.push(name.into());
    }

    fn assign(&mut self, name: &str, value: &str) {
        self.set_up.lines.push(self.templates.assignment(name, value));
    }

    fn make_object(&mut self, name: &str, object: &Object) {
        let (class, values) = (object.class, self.values);
        self.set_up.lines.push(
            self.templates.local(name, &values.new_object(class, &values.arguments(&object.constructor))),
        );
        let mut assigned: Vec<&str> = Vec::new();
        for field in &class.fields {
            // One that the constructor has worked out from those, such as a table of the grid's size, is made anew.
            let is_stale = field.attributes.iter().any(|other| assigned.contains(&other.as_str()))
                && !field.uses.iter().any(|other| class.parameters().contains(other));
            let value = match (object.fields.iter().find(|slot| slot.name == field.name), &field.source) {
                // It finds a marked end for itself.
                (Some(slot), _)
                    if slot.end().is_some() && self.shape.marked_ends.iter().all(Option::is_some) =>
                {
                    None
                }
                (Some(slot), _) => values.of(slot),
                (None, Some(source)) if is_stale => {
                    Some(source.replace(&self.templates.text("self"), &format!("{name}.")))
                }
                (None, _) => None,
            };
            if let Some(value) = value {
                self.assign(&format!("{name}.{}", field.name), &value);
                assigned.push(&field.name);
            }
        }
        for setter in &object.setters {
            self.call_setter(name, setter);
        }
    }

    fn call_setter(&mut self, object: &str, setter: &Setter) {
        let call =
            |arguments: &str| self.templates.statement(&format!("{object}.{}({arguments})", setter.name));
        self.set_up.lines.push(match setter.wall_parameters {
            Some(1) => self.templates.fill("each wall", &[("statement", &call(&self.values.cell("§wall")))]),
            Some(_) => self.templates.fill("each wall", &[("statement", &call("§wall[0], §wall[1]"))]),
            None => call(&self.values.arguments(&setter.slots)),
        });
    }

    fn call(&mut self) {
        let entry = self.entry;
        let callee = match &entry.solver {
            Some(solver) => {
                self.make_object("§solver", solver);
                format!("§solver.{}", entry.function.name)
            }
            // A JavaScript file may export a function without a name.
            None if entry.function.name == "default" => "exported".into(),
            None => entry.name(),
        };
        if entry.takes_a_path() {
            self.set_up.lines.push(self.templates.local("§path", "[]"));
        }
        self.set_up.call = format!("{callee}({})", self.values.arguments(&entry.arguments));
    }
}
