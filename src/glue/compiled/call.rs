//! The body of a draft that calls one function.

use super::code::{Code, Value};
use super::directives::{CALL, CORNERS_ONLY, SQUARE_ONLY};
use super::grids::EndLetters;
use super::needs::{self, Need, VISITED, gives, size_named};
use super::outline::{Function, Outline, Variable};
use super::painting::{Paint, paints, return_painted};
use super::reach::Reach;
use super::results::{holds_a_path, return_path};
use super::sizes::{assumes_a_size, declare_size};
use super::supplies::Supplier;
use super::types::{Kind, Type, is_among};
use crate::glue::roles::{End, words_of};
use crate::solver::compiled::Dialect;

const START_LETTERS: [&str; 4] = ["'S'", "'s'", "'A'", "'P'"];
const GOAL_LETTERS: [&str; 10] = ["'E'", "'G'", "'D'", "'T'", "'F'", "'B'", "'e'", "'g'", "'d'", "'t'"];
const PRINTING: [&str; 4] = ["cout", "printf", "out", "Console"];

/// Where a draft takes its answer from. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlet {
    Path,
    Length,
    /// A table of distances, which has a length for any goal.
    Distances,
    Painted,
    Printed,
    Unknown,
}

/// What is left open by the declarations, and so must be tried.
#[derive(Clone, Default)]
pub(super) struct Choice {
    /// Whether each guess about the order of rows and columns is reversed.
    pub swaps_sizes: bool,
    pub paint: Option<Paint>,
}

pub(super) struct Body {
    pub lines: Vec<String>,
    pub outlet: Outlet,
    /// How many of the grid, the start and the goal it has found a place for.
    pub inputs: usize,
    /// Whether a fault at the edges of a grid may come from a guess of ours.
    pub has_guessed_sizes: bool,
    /// Whether cells that are no part of the path may be taken for it.
    pub has_guessed_the_path: bool,
    /// The values that the search stores in its grid. Each may mark its path, and gets a draft of its own.
    pub paints: Vec<Paint>,
}

/// Which parts of a query the draft has found a place for.
struct Inputs {
    has_walls: bool,
    has_start: bool,
    has_goal: bool,
    /// Whether the ends are letters in the grid.
    is_marked: bool,
}

pub(super) fn body(function: &Function, outline: &Outline, dialect: Dialect, choice: &Choice) -> Body {
    let reach = Reach::of(function, outline);
    let letters = letters_of_ends(function, &reach, outline);
    let mut supplier = Supplier::new(Code::new(dialect, outline), &reach, letters, choice.swaps_sizes);
    let call = prepare_call(&mut supplier, function);
    let mut inputs = Inputs::of(&supplier, letters.is_some());
    if !inputs.has_walls {
        supplier.code.blank("// Give the search its walls: grid.isWall(row, column) says where they are.");
    }
    let outlet = match (&choice.paint, supplier.grid.clone()) {
        (Some(paint), Some(grid)) => write_painting_call(&mut supplier.code, function, &call, grid, paint),
        _ => write_call(&mut supplier, function, &reach, &call, inputs.has_goal),
    };
    inputs.has_goal |= outlet == Outlet::Distances;
    let element = supplier.grid.as_ref().and_then(|grid| grid.type_.element());
    Body {
        paints: element.map(|element| paints(&element, &reach, outline, dialect)).unwrap_or_default(),
        has_guessed_the_path: match &choice.paint {
            Some(paint) => !paint.is_named_as_the_path,
            None => outlet == Outlet::Printed || returns_visited_cells(function),
        },
        has_guessed_sizes: has_guessed_sizes(&supplier, &reach),
        lines: [head(&supplier, &reach, &inputs, outlet), supplier.code.lines].concat(),
        outlet,
        inputs: [inputs.has_walls, inputs.has_start, inputs.has_goal].into_iter().filter(|&has| has).count(),
    }
}

impl Inputs {
    fn of(supplier: &Supplier, looks_for_letters: bool) -> Self {
        let supplied = &supplier.supplied;
        let is_marked =
            looks_for_letters && supplier.grid.as_ref().is_some_and(|grid| has_letters(&grid.type_));
        let [has_start, has_goal] = [End::Start, End::Goal].map(|end| is_marked || gives(supplied, end));
        let has_walls = supplied.contains(&Need::Grid) || supplied.contains(&Need::Walls);
        Self { has_walls, has_start, has_goal, is_marked }
    }

    fn lacks_an_end(&self) -> bool {
        !self.has_start || !self.has_goal
    }
}

/// Writes the lines that must come before the call, and gives the call.
fn prepare_call(supplier: &mut Supplier, function: &Function) -> String {
    supplier.set_globals();
    let callee = match function.place.owner().filter(|_| !function.is_static) {
        Some(owner) => {
            let type_ = supplier.code.outline.type_names.read(&[owner]).unwrap_or_else(|| Type::named(owner));
            let solver = supplier.object("solver", &type_);
            supplier.code.member(&solver, &function.name)
        }
        None => supplier.code.global(&function.place, &function.name),
    };
    format!("{callee}({})", supplier.arguments(function).join(", "))
}

/// The first lines of a draft: its directives, the queries that it leaves out, and its sizes.
fn head(supplier: &Supplier, reach: &Reach, inputs: &Inputs, outlet: Outlet) -> Vec<String> {
    let mut head = Code::new(supplier.code.dialect, supplier.code.outline);
    if takes_only_squares(supplier, reach, inputs) {
        head.line(SQUARE_ONLY);
    }
    if inputs.lacks_an_end() {
        head.line(CORNERS_ONLY);
        head.skip_if(
            "start[0] + start[1] > 0 || goal[0] < grid.rows - 1 || goal[1] < grid.columns - 1",
            "it searches only between two corners",
        );
    }
    if let Some(marks) = supplier.code.marks {
        head.line(marks);
    }
    if outlet == Outlet::Painted {
        head.skip_if(
            &head.ours("areNeighbours(start, goal)"),
            "it paints its path, and no cell lies between the ends",
        );
    } else if inputs.is_marked || outlet == Outlet::Printed {
        let reason =
            if inputs.is_marked { "one cell cannot be marked as both ends" } else { "it prints its answer" };
        head.skip_if(
            "start[0] == goal[0] && start[1] == goal[1]",
            &format!("the start is the goal, and {reason}"),
        );
    }
    let tables: Vec<&Type> = supplier.grid.iter().map(|grid| &grid.type_).collect();
    declare_size(&mut head, reach, &tables, is_told_the_size(supplier));
    head.lines
}

/// Whether the code has one size for both sides. One that measures a row is meant for any grid.
fn takes_only_squares(supplier: &Supplier, reach: &Reach, inputs: &Inputs) -> bool {
    let has_one_side = supplier.supplied.contains(&Need::Side)
        || reach.functions.iter().any(|function| measures_one_side(function, supplier.code.outline));
    // Puzzles between two corners are often set on a square, with `n = grid.size()`.
    let is_a_puzzle = inputs.lacks_an_end() && !is_told_the_size(supplier);
    (has_one_side || is_a_puzzle) && !reach.measures_a_row()
}

fn is_told_the_size(supplier: &Supplier) -> bool {
    supplier.supplied.iter().any(|need| need.is_size())
}

fn has_guessed_sizes(supplier: &Supplier, reach: &Reach) -> bool {
    let is_guess = |need: &Need| match need {
        Need::Count { is_certain, .. } => !is_certain,
        // Beside the length of a row, a lone `n` is taken for the number of rows.
        Need::Side => reach.measures_a_row(),
        _ => *need == Need::Extent,
    };
    supplier.has_set_state
        || supplier.supplied.iter().any(is_guess)
        || !is_told_the_size(supplier) && assumes_a_size(reach)
}

/// Such as `int GetSize() { return tiles.size(); }`.
fn measures_one_side(function: &Function, outline: &Outline) -> bool {
    let is_grid = |one: &Variable| one.type_.element().is_some() && function.mentions(&one.name);
    let has_a_product = function.mentions("*");
    size_named(&function.name) == Some(Need::Side) && outline.variables.iter().any(is_grid) && !has_a_product
}

/// A search that is made to be watched does so on purpose, and leaves its path elsewhere.
fn returns_visited_cells(function: &Function) -> bool {
    let is_visited = |name: &str| words_of(name).iter().any(|word| is_among(word, VISITED));
    function.body.array_windows().any(|[keyword, name]| keyword == "return" && is_visited(name))
}

fn has_letters(grid: &Type) -> bool {
    grid.element().is_some_and(|element| element.kind == Kind::Letter)
}

/// For a search that finds its ends as letters in the grid.
fn letters_of_ends(function: &Function, reach: &Reach, outline: &Outline) -> Option<EndLetters<'static>> {
    if gives(&needs::of_parameters(outline, &function.parameters), End::Goal) {
        return None;
    }
    let constructors = outline.constructors(function.place.owner().unwrap_or_default());
    let constructors: Vec<&Function> = constructors.collect();
    let is_used =
        |letter: &&str| reach.mentions(letter) || constructors.iter().any(|one| one.mentions(letter));
    let start = START_LETTERS.into_iter().find(is_used);
    Some(EndLetters { start, goal: GOAL_LETTERS.into_iter().find(is_used)? })
}

/// Writes the call, and the lines that return its answer.
fn write_call(
    supplier: &mut Supplier,
    function: &Function,
    reach: &Reach,
    call: &str,
    has_goal: bool,
) -> Outlet {
    let Supplier { code, path, distances, .. } = supplier;
    let Some(type_) = &function.result else { return Outlet::Unknown };
    let result = Value::new("result", type_);
    let is_table = !has_goal && type_.element().is_some_and(|element| element.kind == Kind::Number);
    let path = if holds_a_path(code.outline, type_) && !is_table { Some(&result) } else { path.as_ref() };
    let distances = if is_table { Some(&result) } else { distances.as_ref().filter(|_| !has_goal) };
    let outlet = match (path, distances) {
        (Some(_), _) => Outlet::Path,
        (_, Some(_)) if type_.kind != Kind::Number => Outlet::Distances,
        _ if type_.plain().kind == Kind::Number => Outlet::Length,
        _ if PRINTING.iter().any(|word| reach.mentions(word)) => Outlet::Printed,
        _ => Outlet::Unknown,
    };
    if outlet == Outlet::Printed {
        code.line(code.ours("listen();"));
    }
    write_timed(code, call, type_);
    match (outlet, path, distances) {
        (_, Some(path), _) if return_path(code, path).is_some() => {}
        (Outlet::Distances, _, Some(table)) => {
            code.line(format!(
                "return {}({});",
                code.ours("length"),
                code.element(table, "goal[0]", "goal[1]")
            ));
        }
        (Outlet::Length, ..) => code.line(format!("return {};", code.ours("length(result)"))),
        (Outlet::Printed, ..) => code.line(format!("return {};", code.ours("printed()"))),
        _ => ask_for_the_answer(code),
    }
    outlet
}

/// The search paints the grid that it returns, or else the one that it was given.
fn write_painting_call(
    code: &mut Code,
    function: &Function,
    call: &str,
    grid: Value,
    paint: &Paint,
) -> Outlet {
    let Some(type_) = &function.result else { return Outlet::Unknown };
    write_timed(code, call, type_);
    let table = if type_.element() == grid.type_.element() { Value::new("result", type_) } else { grid };
    return_painted(code, &table, paint);
    Outlet::Painted
}

fn write_timed(code: &mut Code, call: &str, result: &Type) {
    code.line(code.ours("startClock();"));
    code.line(CALL);
    code.line(match code.dialect {
        _ if result.kind == Kind::Void => format!("{call};"),
        Dialect::Cpp => format!("auto result = {call};"),
        Dialect::Csharp => format!("var result = {call};"),
        Dialect::Java => format!("{} result = {call};", result.text),
    });
    if result.kind == Kind::Bool {
        code.none_if("!result");
    }
}

pub(super) fn ask_for_the_answer(code: &mut Code) {
    code.declare_answer();
    code.blank("// For each cell of the path: answer.add(row, column);");
    code.line(format!("return answer; // Or {}, or {}.", code.ours("none()"), code.ours("length(steps)")));
}
