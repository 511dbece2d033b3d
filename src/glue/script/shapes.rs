//! The shapes in which a search may want its grid and its ends. A [`Shape`] makes one choice for each question.

use serde_json::Value;

use super::entry::Entry;
use super::nodes::{self, Nodes};
use super::object::Object;
use super::outline::{Class, Kind};
use super::slots::{self, Slot};
use super::template::Templates;
use crate::glue::roles::{End, Role, has_word};
use crate::solver::{are_letters, marks};

/// No search gets more shapes than this, which is more than can be tried in the time for a refusal.
const MOST_SHAPES: usize = 1200;
const MOST_HEURISTICS: usize = 6;
const MOST_LITERALS: usize = 6;
const START_MARKS: &[&str] = &["s", "a", "o", "p", "@", "*", "start", "2"];
const GOAL_MARKS: &[&str] = &["e", "g", "b", "x", "t", "f", "d", "$", "end", "goal", "9", "3", "2"];
const ADJACENCY: [&str; 5] =
    ["lists of neighbours", "tables of costs", "neighbours with costs", "costs with neighbours", "edges"];

#[derive(Clone)]
pub(super) enum World<'a> {
    /// Rows of values for a wall and for floor. `finish` has the templates that then turn them into strings, an array or a file.
    Marks {
        marks: [Value; 2],
        finish: &'static [&'static str],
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
    /// An object that is given the world, and that the search takes in its place.
    pub holder: Option<Object<'a>>,
    pub cells: Cells<'a>,
    /// The marks for the start and the goal in the grid.
    pub marked_ends: [Option<Value>; 2],
    /// Whether those are placed for a search that takes a cell as x, then y.
    pub marks_x_first: bool,
    /// Whether it searches between corners, since it is not told both ends.
    pub is_between_corners: bool,
    /// Whether a width counts the rows.
    pub swaps_sizes: bool,
    /// Whether a size is a pair of numbers.
    pub is_size_a_pair: bool,
    /// Whether a size is the highest coordinate, as `max_x` may be.
    pub is_size_inclusive: bool,
    pub heuristic: String,
    /// Whether some of the file's code would not be put to the test. That is so with a graph, nodes or a heuristic of
    /// our making in place of its own, and without a mark that it looks for.
    pub bypasses_code: bool,
    /// The value for a parameter whose name says nothing.
    pub filler: String,
}

/// Likeliest first.
pub(super) fn all<'a>(entry: &Entry<'a>, templates: &Templates) -> Vec<Shape<'a>> {
    let mut ranked = Vec::new();
    let holders = holders(entry);
    let has_own_world = holders.len() > 1 || Nodes::all(entry).iter().any(|nodes| nodes.class.is_some());
    for holder in holders {
        let mut slots: Vec<Slot> = entry.slots().cloned().collect();
        slots.extend(holder.iter().flat_map(Object::slots).cloned());
        let taking_the_world: Vec<&Slot> =
            holder.as_ref().map_or(entry.slots().collect(), |holder| holder.slots().collect());
        for (place, world) in worlds(entry, &taking_the_world, templates) {
            let is_ours = matches!(world, World::Graph(_) | World::Nodes(Nodes { class: None, .. }));
            let shape = Shape {
                bypasses_code: is_ours && has_own_world,
                world,
                holder: holder.clone(),
                cells: Cells::Plain("cell as pair"),
                marked_ends: [None, None],
                marks_x_first: false,
                is_between_corners: false,
                swaps_sizes: false,
                is_size_a_pair: false,
                is_size_inclusive: false,
                heuristic: String::new(),
                filler: String::new(),
            };
            let mut variants = Variants(vec![Ranked { rank: place, shape }]);
            variants.vary_the_cells(entry, &slots, templates);
            variants.vary_the_ends(entry, &slots);
            variants.vary_the_sizes(&slots);
            variants.vary_the_heuristic(entry, &slots, templates);
            variants.vary_the_filler(&slots, templates);
            ranked.extend(variants.0);
        }
    }
    ranked.sort_by_key(|ranked| ranked.rank);
    ranked.into_iter().take(MOST_SHAPES).map(|ranked| ranked.shape).collect()
}

#[derive(Clone)]
struct Ranked<'a> {
    /// The sum of the places that its choices have in their lists.
    rank: usize,
    shape: Shape<'a>,
}

/// Shapes that have the same world and holder.
struct Variants<'a>(Vec<Ranked<'a>>);

impl<'a> Variants<'a> {
    /// Replaces each shape by one for each choice.
    fn vary<T: Clone>(&mut self, choices: &[T], choose: impl Fn(&mut Shape<'a>, T)) {
        for Ranked { rank, shape } in std::mem::take(&mut self.0) {
            for (place, choice) in choices.iter().enumerate() {
                let mut shape = shape.clone();
                choose(&mut shape, choice.clone());
                self.0.push(Ranked { rank: rank + place, shape });
            }
        }
    }

    fn any(&self) -> &Shape<'a> {
        &self.0[0].shape
    }

    fn vary_the_cells(&mut self, entry: &Entry<'a>, slots: &[Slot], templates: &Templates) {
        self.vary(&cells(entry, slots, self.any(), templates), |shape, cells| shape.cells = cells);
    }

    fn vary_the_ends(&mut self, entry: &Entry, slots: &[Slot]) {
        let ends = ends(entry, slots, &self.any().world);
        let is_sought = |goal: &Option<Value>| goal.as_ref().is_some_and(|mark| entry.reach.looks_for(mark));
        let seeks_a_mark = ends.iter().any(|([_, goal], _)| is_sought(goal));
        self.vary(&ends, |shape, (marks, is_between_corners)| {
            shape.bypasses_code |= seeks_a_mark && !is_sought(&marks[1]);
            (shape.marked_ends, shape.is_between_corners) = (marks, is_between_corners);
        });
        if slots.iter().any(|slot| slot.end().is_some()) {
            self.vary(&[false, true], |shape, is_x_first| shape.marks_x_first = is_x_first);
            let has_marks_to_place =
                |shape: &Shape| shape.marked_ends[1].is_some() && !shape.is_between_corners;
            self.0.retain(|Ranked { shape, .. }| !shape.marks_x_first || has_marks_to_place(shape));
        }
    }

    fn vary_the_sizes(&mut self, slots: &[Slot]) {
        let sizes: Vec<&Slot> = slots.iter().filter(|slot| slot.is_size()).collect();
        let is_named = |words| sizes.iter().any(|size| has_word(size.name, words));
        let pairs: &[bool] = match sizes[..] {
            [Slot { kind: Kind::Pair, .. }] => &[true],
            [Slot { role: Some(Role::Side), kind: Kind::Unknown, .. }, ..] => &[false, true],
            _ => &[false],
        };
        self.vary(pairs, |shape, is_pair| shape.is_size_a_pair = is_pair);
        if sizes.len() > 1 || pairs.contains(&true) {
            // Without a grid to index, the first number of a cell is usually its x.
            let is_x_first = matches!(self.any().world, World::Obstacles) && is_named(&["width", "w", "x"]);
            self.vary(&[is_x_first, !is_x_first], |shape, swaps| shape.swaps_sizes = swaps);
        }
        if is_named(&["max"]) {
            self.vary(&[false, true], |shape, is_inclusive| shape.is_size_inclusive = is_inclusive);
        }
    }

    fn vary_the_heuristic(&mut self, entry: &Entry, slots: &[Slot], templates: &Templates) {
        if slots.iter().any(|slot| slot.role == Some(Role::Heuristic) && slot.is_required) {
            let own = own_heuristics(entry);
            let ours = ["heuristic", "no heuristic"].map(|name| templates.text(name));
            self.vary(&[&own[..], &ours].concat(), |shape, heuristic| {
                shape.bypasses_code |= !own.is_empty() && !own.contains(&heuristic);
                shape.heuristic = heuristic;
            });
        }
    }

    fn vary_the_filler(&mut self, slots: &[Slot], templates: &Templates) {
        let fillers = [templates.text("nothing"), "1".into(), templates.text("ignores everything")];
        // The constructor of a node has parameters too.
        let is_used = slots.iter().any(|slot| slot.role.is_none() && slot.is_required)
            || matches!(self.any().world, World::Nodes(_));
        self.vary(if is_used { &fillers } else { &fillers[..1] }, |shape, filler| shape.filler = filler);
    }
}

/// The objects that can hold a grid, and whose methods or fields the search uses.
fn holders<'a>(entry: &Entry<'a>) -> Vec<Option<Object<'a>>> {
    let is_used = |class: &&Class| {
        let methods = class.methods.iter().map(|method| &method.name);
        let mut members = methods.chain(class.fields.iter().map(|field| &field.name));
        let is_the_solver = entry.solver.as_ref().is_some_and(|solver| solver.class.name == class.name);
        !is_the_solver
            && !nodes::is_of_cells(class)
            && members.any(|name| entry.reach.attributes.contains(&name.as_str()))
    };
    let object = |class: &'a Class| Object::new(class, slots::of_constructor(class), &[], &entry.reach);
    let objects = entry.outline.classes.iter().filter(is_used).map(object);
    let can_be_given =
        entry.slots().any(|slot| matches!(slot.role, Some(Role::Grid | Role::Graph)) && !slot.is_file());
    objects
        .filter(|object| can_be_given && object.slots().any(Slot::is_world))
        .map(Some)
        .chain([None])
        .collect()
}

/// Each with its place among those of its kind.
fn worlds<'a>(entry: &Entry<'a>, slots: &[&Slot], templates: &Templates) -> Vec<(usize, World<'a>)> {
    let has = |role| slots.iter().any(|slot| slot.role == Some(role));
    let nodes = Nodes::all(entry).into_iter().map(World::Nodes).collect();
    let mut graphs: Vec<World> = ADJACENCY.map(World::Graph).into();
    if nodes::neighbours_in(entry).is_some() {
        graphs.insert(0, World::Graph("object with neighbours"));
    }
    let grids = grids_of_marks(entry, slots.iter().any(|slot| slot.is_file()), templates);
    let kinds = if slots.iter().any(|slot| slot.is_file()) {
        vec![grids]
    } else if slots.iter().any(|slot| slot.axis_of_walls().is_some()) {
        vec![vec![World::Obstacles]]
    } else if has(Role::Walls) && !has(Role::Grid) {
        vec![vec![World::Obstacles], grids]
    } else if has(Role::Grid) || has(Role::Graph) {
        vec![grids, nodes, graphs]
    } else {
        vec![nodes]
    };
    kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect()
}

fn grids_of_marks<'a>(entry: &Entry, takes_a_file: bool, templates: &Templates) -> Vec<World<'a>> {
    let (literals, reach) = (&entry.outline.literals, &entry.reach);
    let mentions = |words: &[&str]| words.iter().any(|word| reach.has_word(word));
    let is_plausible =
        |pair: &[Value; 2]| !are_letters(pair) || pair.iter().any(|mark| literals.contains(mark));
    let (is_python, reads_lines) = (templates.is_python, mentions(&["split", "splitlines"]));
    let may_be_numpy = is_python && mentions(&["shape", "np", "numpy"]);
    let mut grids = Vec::new();
    for marks in marks(&literals[..literals.len().min(MOST_LITERALS)]).into_iter().filter(is_plausible) {
        let is_text = are_letters(&marks);
        let finishes: [(&[&str], bool); 6] = [
            (&["as strings", "as text", "as file"], takes_a_file && is_text && is_python),
            (&[], !takes_a_file),
            (&["as strings"], !takes_a_file && is_text),
            (&["as strings", "as text"], !takes_a_file && is_text && reads_lines),
            (&["as numpy"], !takes_a_file && may_be_numpy),
            (&["as table"], !takes_a_file && is_python && !reach.code.contains("][")),
        ];
        let fitting = finishes.into_iter().filter(|&(_, fits)| fits);
        grids.extend(fitting.map(|(finish, _)| World::Marks { marks: marks.clone(), finish }));
    }
    grids
}

fn cells<'a>(entry: &Entry<'a>, slots: &[Slot], shape: &Shape<'a>, templates: &Templates) -> Vec<Cells<'a>> {
    if !slots.iter().any(|slot| matches!(slot.role, Some(Role::Cell(_)))) {
        return vec![Cells::Plain("cell as pair")];
    }
    let mut cells = match shape.world {
        World::Graph(_) => return vec![Cells::Plain("cell as key")],
        World::Nodes(_) => vec![Cells::InWorld, Cells::Plain("cell as pair")],
        World::Marks { .. } | World::Obstacles => vec![Cells::Plain("cell as pair")],
    };
    cells.extend(entry.outline.classes.iter().filter(|class| nodes::is_of_cells(class)).map(Cells::Of));
    if let Some([row, column]) = nodes::coordinates_in(entry, "") {
        cells.push(if row == "y" { Cells::Record(column, row) } else { Cells::Record(row, column) });
    }
    let fields = shape.holder.iter().flat_map(|holder| &holder.class.fields);
    cells.extend(
        fields
            .filter(|field| Role::of(&field.name) == Some(Role::Grid))
            .map(|field| Cells::InField(&field.name)),
    );
    cells.push(Cells::Plain(if templates.is_python { "cell as list" } else { "cell as key" }));
    cells
}

/// The marks for the two ends, and whether the search goes between corners.
fn ends(entry: &Entry, slots: &[Slot], world: &World) -> Vec<([Option<Value>; 2], bool)> {
    let is_flagged = |end| {
        matches!(world, World::Nodes(_))
            && entry.reach.attributes.iter().any(|name| nodes::flagged_end(name) == Some(end))
    };
    let takes = |end| is_flagged(end) || slots.iter().any(|slot| slot.end() == Some(end));
    let mut all = Vec::new();
    for marks in marked_ends(entry, world) {
        let [has_start, has_goal] =
            [(End::Start, &marks[0]), (End::Goal, &marks[1])].map(|(end, mark)| takes(end) || mark.is_some());
        // Without a goal, it may search the whole grid.
        all.extend(has_start.then(|| (marks.clone(), false)));
        all.extend((!has_start || !has_goal).then_some((marks, true)));
    }
    all
}

/// A mark is tried only if the file has it. Where the search is told both ends, it may still look for the marks.
fn marked_ends(entry: &Entry, world: &World) -> Vec<[Option<Value>; 2]> {
    let mut all = vec![[None, None]];
    let World::Marks { marks, .. } = world else { return all };
    let in_file = |known: &[&str]| -> Vec<Value> {
        // A grid of numbers may have letters for its ends.
        let fits = |mark: &&Value| (mark.is_string() || !marks[0].is_string()) && !marks.contains(mark);
        let find = |name: &&str| {
            let is_named = |mark: &&Value| mark.to_string().trim_matches('"').eq_ignore_ascii_case(name);
            entry.outline.literals.iter().filter(fits).find(is_named).cloned()
        };
        known.iter().filter_map(find).take(3).collect()
    };
    for goal in in_file(GOAL_MARKS) {
        let starts = in_file(START_MARKS).into_iter().filter(|start| *start != goal).map(Some);
        all.extend(starts.chain([None]).map(|start| [start, Some(goal.clone())]));
    }
    all
}

/// Those that the file passes to something, if it passes any. The lowest come first, since they suit more move rules.
fn own_heuristics(entry: &Entry) -> Vec<String> {
    let words = ["chebyshev", "diagonal", "euclidean", "octile", "manhattan", "heuristic", "h", "distance"];
    let names = entry.outline.functions.iter().map(|function| function.name.clone());
    let mut own: Vec<String> =
        names.filter(|name| has_word(name, &words) && *name != entry.function.name).collect();
    // The parameter's own name stands in the search's signature.
    let is_passed =
        |name: &String| entry.outline.arguments.contains(name) && !entry.function.parameters.contains(name);
    if own.iter().any(is_passed) {
        own.retain(is_passed);
    }
    own.sort_by_key(|name| words.iter().position(|word| has_word(name, &[word])));
    own.truncate(MOST_HEURISTICS);
    own
}
