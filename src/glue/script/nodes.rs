//! Grids of node objects: those of a class in the file, or plain ones with the attributes that the search uses.

use serde_json::{Value, json};

use super::entry::Entry;
use super::outline::{Class, Function};
use super::template::Templates;
use crate::glue::roles::{Axis, End, Role, axis_in, has_word, words_of};

const WALL: &[&str] =
    &["wall", "iswall", "obstacle", "obs", "barrier", "blocked", "block", "solid", "impassable"];
const FLOOR: &[&str] = &["walkable", "passable", "traversable", "reachable", "free", "accessible"];
/// An attribute of such a name may hold a mark, as in `node.status == "wall"`.
const MARK: &[&str] = &["type", "status", "state", "value", "val", "kind", "weight", "cost"];
const POSITION: &[&str] = &["pos", "position", "point", "coords", "coordinates", "loc", "location"];
const NEIGHBOURS: &[&str] = &["neighbors", "neighbours", "adjacent", "adjacents", "adj"];
const PARENT: &[&str] = &["parent", "prev", "previous", "came", "predecessor"];
const SCORE: &[&str] = &["g", "f", "h", "distance", "dist", "score", "gscore", "fscore", "gcost", "fcost"];
const FLAG: &[&str] = &["visited", "closed", "opened", "explored", "seen"];

#[derive(Clone)]
pub(super) struct Nodes<'a> {
    /// `None` for plain objects.
    pub class: Option<&'a Class>,
    wall: Wall<'a>,
    /// Whether `x` counts the rows.
    is_x_first: bool,
    /// For plain objects, whether g and f begin at infinity and not at 0.
    starts_infinite: bool,
}

/// How a node is made a wall.
#[derive(Clone)]
enum Wall<'a> {
    Method(&'a str),
    /// An attribute or a parameter, with its values for a wall and for floor.
    Marked(&'a str, [Value; 2]),
    /// It is left out of the lists of neighbours.
    Unlinked,
}

impl<'a> Nodes<'a> {
    /// Likeliest first.
    pub fn all(entry: &Entry<'a>) -> Vec<Self> {
        let classes = entry.outline.classes.iter().filter(|class| is_of_cells(class));
        let mut all = Vec::new();
        for class in classes.map(Some).chain([None]) {
            for wall in walls(entry, class) {
                let starts: &[bool] = if class.is_some() { &[true] } else { &[true, false] };
                for (&starts_infinite, is_x_first) in
                    starts.iter().flat_map(|one| [(one, false), (one, true)])
                {
                    all.push(Self { class, wall: wall.clone(), is_x_first, starts_infinite });
                }
            }
        }
        all
    }

    /// What a parameter or an attribute of this name holds in the node at `§row` and `§column`.
    pub fn value(&self, name: &str, entry: &Entry, templates: &Templates) -> Option<String> {
        let [first, second] = if self.is_x_first { ["§column", "§row"] } else { ["§row", "§column"] };
        match (&self.wall, axis_in(name)) {
            (Wall::Marked(marked, marks), _) if *marked == name => Some(match marks {
                [Value::Bool(true), _] => templates.text("is wall"),
                [Value::Bool(false), _] => templates.text("is floor"),
                [wall, floor] => {
                    let [wall, floor] = [wall, floor].map(|mark| templates.literal(mark));
                    templates.fill("wall or floor", &[("wall", &wall), ("floor", &floor)])
                }
            }),
            (_, Some(axis)) => Some(if axis == Axis::Row { first } else { second }.into()),
            _ if let Some(end) = flagged_end(name) => {
                Some(templates.fill("is end", &[("end", if end == End::Start { "§start" } else { "§goal" })]))
            }
            _ if is_position(name)
                && let Some([row, column]) = coordinates_in(entry, &format!("{name}.")) =>
            {
                let pair = templates.fill("pair", &[("first", first), ("second", second)]);
                Some(templates.fill("cell as record", &[("end", &pair), ("first", row), ("second", column)]))
            }
            _ if name == "id" => Some(templates.text("key of node")),
            _ if is_position(name) => Some(templates.fill("pair", &[("first", first), ("second", second)])),
            _ => is_parent(name).then(|| templates.text("nothing")),
        }
    }

    /// The statements that finish `§node` once it is made.
    pub fn settings(&self, entry: &Entry, templates: &Templates) -> String {
        let set = |name: &str, value: String| templates.assignment(&format!("§node.{name}"), &value);
        let set_known = |name: &str| Some(set(name, self.value(name, entry, templates)?));
        let Some(class) = self.class else {
            let setting =
                |name: &&str| set_known(name).or_else(|| Some(set(name, self.first_value(name, templates)?)));
            return entry.reach.attributes.iter().filter_map(setting).collect::<Vec<_>>().join("\n");
        };
        let is_marked = |name: &str| {
            flagged_end(name).is_some() || matches!(self.wall, Wall::Marked(wall, _) if wall == name)
        };
        let fields =
            class.fields.iter().map(|field| &field.name).filter(|name| !class.parameters().contains(name));
        let mut lines: Vec<String> =
            fields.filter(|name| is_marked(name)).filter_map(|name| set_known(name)).collect();
        if let Wall::Method(name) = self.wall {
            lines.push(
                templates.fill("if wall", &[("statement", &templates.statement(&format!("§node.{name}()")))]),
            );
        }
        lines.join("\n")
    }

    /// Of an attribute in which the search keeps its notes.
    fn first_value(&self, name: &str, templates: &Templates) -> Option<String> {
        if has_word(name, SCORE) {
            Some(if self.starts_infinite { templates.text("infinity") } else { "0".into() })
        } else if has_word(name, FLAG) {
            Some(templates.text("false"))
        } else {
            ["weight", "cost"].contains(&name).then(|| "1".into())
        }
    }

    /// The method that each node must be asked to find its neighbours with, such as `update_neighbors`.
    pub fn linking_method(&self, entry: &Entry) -> Option<&'a Function> {
        let links = |method: &&Function| has_word(&method.name, NEIGHBOURS) && !entry.reach.includes(method);
        self.class?.methods.iter().find(links)
    }

    /// The method with which the search paints a node of its path, such as `make_path`.
    pub fn painting_method(entry: &Entry<'a>) -> Option<&'a str> {
        let paints = |name: &&str| has_word(name, &["path"]) && has_word(name, &["make", "set", "mark"]);
        entry.reach.attributes.iter().copied().find(paints)
    }
}

/// Whether its constructor takes a place on the grid.
pub(super) fn is_of_cells(class: &Class) -> bool {
    let parameters = class.parameters();
    parameters.iter().filter_map(|name| axis_in(name)).count() == 2
        || parameters.iter().any(|name| is_position(name))
}

/// For the name of a flag such as `isStart`.
pub(super) fn flagged_end(name: &str) -> Option<End> {
    match Role::of(name) {
        Some(Role::Cell(end)) if has_word(name, &["is"]) => Some(end),
        _ => None,
    }
}

/// The attributes for the row and the column, if the search reads them after `prefix`.
pub(super) fn coordinates_in<'a>(entry: &Entry<'a>, prefix: &str) -> Option<[&'a str; 2]> {
    let is_read = |name: &&str| entry.reach.code.contains(&format!("{prefix}{name}"));
    let find = |axis| {
        entry.reach.attributes.iter().copied().filter(is_read).find(|name| axis_in(name) == Some(axis))
    };
    Some([find(Axis::Row)?, find(Axis::Column)?])
}

pub(super) fn is_position(name: &str) -> bool {
    POSITION.contains(&words_of(name).concat().as_str())
}

pub(super) fn is_parent(name: &str) -> bool {
    has_word(name, PARENT)
}

/// The attribute or the method from which the search gets neighbours.
pub(super) fn neighbours_in<'a>(entry: &Entry<'a>) -> Option<&'a str> {
    entry.reach.attributes.iter().copied().find(|name| has_word(name, NEIGHBOURS))
}

fn walls<'a>(entry: &Entry<'a>, class: Option<&'a Class>) -> Vec<Wall<'a>> {
    let makes_a_wall = |method: &&Function| {
        has_word(&method.name, WALL)
            && method.required == 0
            && !has_word(&method.name, &["is", "get", "remove"])
    };
    let methods = class.iter().flat_map(|class| &class.methods).filter(makes_a_wall);
    let mut walls: Vec<Wall> = methods.map(|method| Wall::Method(&method.name)).collect();
    let mut names: Vec<&str> = match class {
        Some(class) => class
            .parameters()
            .iter()
            .chain(class.fields.iter().map(|field| &field.name))
            .map(String::as_str)
            .collect(),
        None => entry.reach.attributes.clone(),
    };
    names.sort_by_key(|name| !has_word(name, WALL) && !has_word(name, FLOOR));
    let wall_word = entry
        .outline
        .literals
        .iter()
        .find(|literal| literal.as_str().is_some_and(|text| has_word(text, WALL)));
    for name in names {
        let marks = if has_word(name, WALL) {
            vec![[json!(true), json!(false)]]
        } else if has_word(name, FLOOR) {
            vec![[json!(false), json!(true)]]
        } else if MARK.contains(&name.to_lowercase().as_str()) {
            let worded = wall_word.map(|word| [word.clone(), json!("")]);
            worded
                .into_iter()
                .chain([[json!(1), json!(0)], [json!(0), json!(1)], [json!("#"), json!(".")]])
                .collect()
        } else {
            Vec::new()
        };
        walls.extend(marks.into_iter().map(|marks| Wall::Marked(name, marks)));
    }
    if class.is_none() && walls.is_empty() && neighbours_in(entry).is_some() {
        walls.push(Wall::Unlinked);
    }
    walls
}
