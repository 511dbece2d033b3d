//! The shapes in which a search may want its grid and its ends. A [`Shape`] makes one choice for each question.

use serde_json::Value;

use super::entry::Entry;
use super::nodes::{self, Nodes};
use super::outline::{Class, Kind};
use super::slots::{self, Slot};
use super::template::Templates;
use crate::glue::roles::{Axis, End, Role, axis_in, has_word};
use crate::solver::{are_letters, marks};

/// For each search. It is more than can be tried in the time for a refusal.
const MOST_SHAPES: usize = 1200;
const MOST_LITERALS: usize = 6;
const START_MARKS: &[&str] = &["s", "a", "o", "p", "@", "*", "start", "2"];
const GOAL_MARKS: &[&str] = &["e", "g", "b", "x", "t", "f", "d", "$", "end", "goal", "9", "3", "2"];
const ADJACENCY: [&str; 4] =
    ["lists of neighbours", "tables of costs", "neighbours with costs", "costs with neighbours"];

#[derive(Clone)]
pub(super) enum World<'a> {
    /// Rows of values for a wall and for floor. `finish` is the template that turns them into strings or an array.
    Marks {
        marks: [Value; 2],
        finish: Option<&'static str>,
    },
    Nodes(Nodes<'a>),
    /// The template that makes a graph of the floor.
    Graph(&'static str),
    /// It takes only a set of walls.
    Obstacles,
}

#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    /// The template that makes a cell of a pair.
    Plain(&'static str),
    /// An object with these two attributes.
    Record(&'a str, &'a str),
    Of(&'a Class),
    /// The node at that place in this grid of nodes.
    InWorld,
    /// The same, in a field of the object that holds the grid.
    InField(&'a str),
}

#[derive(Clone)]
pub(super) struct Shape<'a> {
    pub world: World<'a>,
    /// A class of the file that is given the world, and that the search takes in its place.
    pub holder: Option<&'a Class>,
    pub cells: Cells<'a>,
    /// The marks for the start and the goal in the grid.
    pub marked_ends: [Option<Value>; 2],
    /// Whether it searches between corners, since it is told neither end.
    pub is_between_corners: bool,
    /// Whether a width counts the rows.
    pub swaps_sizes: bool,
    /// Whether a size is a pair of numbers.
    pub is_size_a_pair: bool,
    pub heuristic: String,
    /// The value for a parameter whose name says nothing.
    pub filler: String,
}

/// Likeliest first.
pub(super) fn all<'a>(entry: &Entry<'a>, templates: &Templates) -> Vec<Shape<'a>> {
    let mut ranked = Vec::new();
    for (rank, holder) in holders(entry).into_iter().enumerate() {
        let mut slots: Vec<Slot> = entry.slots().cloned().collect();
        slots.extend(holder.map(|class| of_holder(class, entry).concat()).unwrap_or_default());
        for (place, world) in worlds(entry, &slots, templates) {
            let shape = Shape {
                world,
                holder,
                cells: Cells::Plain("cell as pair"),
                marked_ends: [None, None],
                is_between_corners: false,
                swaps_sizes: false,
                is_size_a_pair: false,
                heuristic: String::new(),
                filler: String::new(),
            };
            ranked.extend(variants(entry, &slots, (rank + place, shape), templates));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().take(MOST_SHAPES).map(|(_, shape)| shape).collect()
}

/// A shape, with the sum of the places that its choices have in their lists.
type Ranked<'a> = (usize, Shape<'a>);

fn variants<'a>(
    entry: &Entry<'a>,
    slots: &[Slot],
    first: Ranked<'a>,
    templates: &Templates,
) -> Vec<Ranked<'a>> {
    let has = |role| slots.iter().any(|slot| slot.role == role && slot.is_required);
    let sizes: Vec<&Slot> = slots.iter().filter(|slot| slot.is_size()).collect();
    let pairs: &[bool] = match sizes[..] {
        [Slot { kind: Kind::Pair, .. }] => &[true],
        [Slot { role: Some(Role::Side), kind: Kind::Unknown, .. }, ..] => &[false, true],
        _ => &[false],
    };
    let (cells, ends) = (cells(entry, &first.1, templates), marked_ends(entry, slots, &first.1.world));
    let has_ends = slots.iter().any(|slot| slot.end().is_some());

    let mut shapes = vary(vec![first], &cells, |shape, cells| shape.cells = cells);
    shapes = vary(shapes, &ends, |shape, marks| {
        shape.is_between_corners = !has_ends && marks == [None, None];
        shape.marked_ends = marks;
    });
    shapes = vary(shapes, pairs, |shape, is_pair| shape.is_size_a_pair = is_pair);
    if sizes.len() > 1 || pairs.contains(&true) {
        shapes = vary(shapes, &[false, true], |shape, swaps| shape.swaps_sizes = swaps);
    }
    if has(Some(Role::Heuristic)) {
        shapes = vary(shapes, &heuristics(entry, templates), |shape, heuristic| shape.heuristic = heuristic);
    }
    let fillers = [templates.text("nothing"), "1".into(), templates.text("ignores everything")];
    let is_used = has(None) || shapes.iter().any(|(_, shape)| matches!(shape.world, World::Nodes(_)));
    vary(shapes, &fillers[..if is_used { fillers.len() } else { 1 }], |shape, filler| shape.filler = filler)
}

fn vary<'a, T: Clone>(
    shapes: Vec<Ranked<'a>>,
    choices: &[T],
    choose: impl Fn(&mut Shape<'a>, T),
) -> Vec<Ranked<'a>> {
    let mut varied = Vec::new();
    for (rank, shape) in shapes {
        for (place, choice) in choices.iter().enumerate() {
            let mut shape = shape.clone();
            choose(&mut shape, choice.clone());
            varied.push((rank + place, shape));
        }
    }
    varied
}

/// The slots of its constructor, and its fields.
pub(super) fn of_holder<'a>(class: &'a Class, entry: &Entry) -> [Vec<Slot<'a>>; 2] {
    let constructor = slots::of_constructor(class);
    let fields = slots::of_fields(class, &constructor.iter().collect::<Vec<_>>(), &entry.reach);
    [constructor, fields]
}

/// The classes that can hold a grid, and whose methods or fields the search uses although it makes none of them.
fn holders<'a>(entry: &Entry<'a>) -> Vec<Option<&'a Class>> {
    let is_holder = |class: &&Class| {
        let mut members = class
            .methods
            .iter()
            .map(|method| &method.name)
            .chain(class.fields.iter().map(|field| &field.name));
        let is_own = entry.class.is_some_and(|own| own.name == class.name);
        !is_own
            && of_holder(class, entry).concat().iter().any(Slot::is_world)
            && members.any(|name| entry.reach.attributes.contains(&name.as_str()))
    };
    entry.outline.classes.iter().filter(is_holder).map(Some).chain([None]).collect()
}

/// Each with its place among those of its kind.
fn worlds<'a>(entry: &Entry<'a>, slots: &[Slot], templates: &Templates) -> Vec<(usize, World<'a>)> {
    let has = |role| slots.iter().any(|slot| slot.role == Some(role));
    let nodes = Nodes::all(entry).into_iter().map(World::Nodes).collect();
    let mut graphs: Vec<World> = ADJACENCY.map(World::Graph).into();
    if nodes::neighbours_in(entry).is_some() {
        graphs.insert(0, World::Graph("object with neighbours"));
    }
    let kinds = if has(Role::Walls) && !has(Role::Grid) {
        vec![vec![World::Obstacles], grids_of_marks(entry, templates)]
    } else if has(Role::Grid) || has(Role::Graph) {
        vec![grids_of_marks(entry, templates), nodes, graphs]
    } else {
        vec![nodes]
    };
    kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect()
}

fn grids_of_marks<'a>(entry: &Entry, templates: &Templates) -> Vec<World<'a>> {
    let literals = &entry.outline.literals;
    let may_be_numpy =
        templates.is_python && ["shape", "np", "numpy"].iter().any(|word| entry.reach.has_word(word));
    let is_plausible =
        |pair: &[Value; 2]| !are_letters(pair) || pair.iter().any(|mark| literals.contains(mark));
    let mut grids = Vec::new();
    for marks in marks(&literals[..literals.len().min(MOST_LITERALS)]).into_iter().filter(is_plausible) {
        let other = if are_letters(&marks) { Some("as strings") } else { may_be_numpy.then_some("as numpy") };
        grids.push(World::Marks { marks: marks.clone(), finish: None });
        grids.extend(other.map(|finish| World::Marks { marks, finish: Some(finish) }));
    }
    grids
}

fn cells<'a>(entry: &Entry<'a>, shape: &Shape<'a>, templates: &Templates) -> Vec<Cells<'a>> {
    if !entry.slots().any(|slot| matches!(slot.role, Some(Role::Cell(_)))) && shape.holder.is_none() {
        return vec![Cells::Plain("cell as pair")];
    }
    let mut cells = match shape.world {
        World::Graph(_) => return vec![Cells::Plain("cell as key")],
        World::Nodes(_) => vec![Cells::InWorld, Cells::Plain("cell as pair")],
        World::Marks { .. } | World::Obstacles => vec![Cells::Plain("cell as pair")],
    };
    cells.extend(entry.outline.classes.iter().filter(|class| nodes::is_of_cells(class)).map(Cells::Of));
    let attribute = |axis| entry.reach.attributes.iter().copied().find(|name| axis_in(name) == Some(axis));
    if let (Some(row), Some(column)) = (attribute(Axis::Row), attribute(Axis::Column)) {
        cells.push(if row == "y" { Cells::Record(column, row) } else { Cells::Record(row, column) });
    }
    let fields = shape.holder.iter().flat_map(|class| &class.fields);
    cells.extend(
        fields
            .filter(|field| Role::of(&field.name) == Some(Role::Grid))
            .map(|field| Cells::InField(&field.name)),
    );
    cells.push(Cells::Plain(if templates.is_python { "cell as list" } else { "cell as key" }));
    cells
}

/// A mark is tried only if the file has it. Where the search is told both ends, it may still look for the marks.
fn marked_ends(entry: &Entry, slots: &[Slot], world: &World) -> Vec<[Option<Value>; 2]> {
    let mut all = vec![[None, None]];
    let World::Marks { marks, .. } = world else { return all };
    let in_file = |known: &[&str]| -> Vec<Value> {
        let fits = |mark: &&Value| mark.is_string() == marks[0].is_string() && !marks.contains(mark);
        let find = |name: &&str| {
            let is_named = |mark: &&Value| mark.to_string().trim_matches('"').eq_ignore_ascii_case(name);
            entry.outline.literals.iter().filter(fits).find(is_named).cloned()
        };
        known.iter().filter_map(find).take(3).collect()
    };
    let takes = |end| slots.iter().any(|slot| slot.end() == Some(end));
    for goal in in_file(GOAL_MARKS) {
        let starts = in_file(START_MARKS).into_iter().filter(|start| *start != goal).map(Some);
        all.extend(starts.chain(takes(End::Start).then_some(None)).map(|start| [start, Some(goal.clone())]));
    }
    all
}

/// The file's own come first.
fn heuristics(entry: &Entry, templates: &Templates) -> Vec<String> {
    let words = ["heuristic", "h", "manhattan", "euclidean", "octile", "chebyshev", "distance"];
    let own = entry.outline.functions.iter().filter(|function| has_word(&function.name, &words));
    let ours = ["heuristic", "no heuristic"].map(|name| templates.text(name));
    own.take(2).map(|function| function.name.clone()).chain(ours).collect()
}
