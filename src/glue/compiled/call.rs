//! The body of a draft that calls one function.

use super::code::{Code, Value};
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

/// Lines of glue that say which grids the search can be given.
pub(crate) const SQUARE_ONLY: &str = "// mazebench: square grids only";
pub(crate) const CORNERS_ONLY: &str = "// mazebench: from the first corner to the last only";

const START_LETTERS: [&str; 4] = ["'S'", "'s'", "'A'", "'P'"];
const GOAL_LETTERS: [&str; 10] = ["'E'", "'G'", "'D'", "'T'", "'F'", "'B'", "'e'", "'g'", "'d'", "'t'"];
const PRINTING: [&str; 4] = ["cout", "printf", "out", "Console"];

/// Where a draft takes its answer from. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlet {
    Path,
    Length,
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
    /// For other drafts.
    pub paints: Vec<Paint>,
}

pub(super) fn body(function: &Function, outline: &Outline, dialect: Dialect, choice: &Choice) -> Body {
    let reach = Reach::of(function, outline);
    let letters = letters_of_ends(function, &reach, outline);
    let mut supplier = Supplier::new(Code::new(dialect, outline), &reach, letters, choice.swaps_sizes);
    supplier.set_globals();
    let callee = match function.place.owner().filter(|_| !function.is_static) {
        Some(owner) => {
            let type_ = outline.type_names.read(&[owner]).unwrap_or_else(|| Type::named(owner));
            let solver = supplier.object("solver", &type_);
            supplier.code.member(&solver, &function.name)
        }
        None => supplier.code.global(&function.place, &function.name),
    };
    let call = format!("{callee}({})", supplier.arguments(function).join(", "));

    let given = supplier.given.clone();
    let is_marked = letters.is_some() && supplier.grid.as_ref().is_some_and(|grid| has_letters(&grid.type_));
    let has_walls = given.contains(&Need::Grid) || given.contains(&Need::Walls);
    let [has_start, mut has_goal] = [End::Start, End::Goal].map(|end| is_marked || gives(&given, end));
    if !has_walls {
        supplier.code.blank("// Give the search its walls: grid.isWall(row, column) says where they are.");
    }
    let outlet = match (&choice.paint, supplier.grid.clone()) {
        (Some(paint), Some(grid)) => write_painting_call(&mut supplier.code, function, &call, grid, paint),
        _ => write_call(&mut supplier, function, &reach, &call, &mut has_goal),
    };

    let mut head = Code::new(dialect, outline);
    if given.contains(&Need::Side) || reach.functions.iter().any(|other| measures_one_side(other, outline)) {
        head.line(SQUARE_ONLY);
    }
    if !has_start || !has_goal {
        head.line(CORNERS_ONLY);
    }
    if outlet == Outlet::Painted {
        head.skip_if(
            &head.ours("areNeighbours(start, goal)"),
            "it paints its path, and no cell lies between the ends",
        );
    } else if is_marked || outlet == Outlet::Printed {
        let reason =
            if is_marked { "one cell cannot be marked as both ends" } else { "it prints its answer" };
        head.skip_if(
            "start[0] == goal[0] && start[1] == goal[1]",
            &format!("the start is the goal, and {reason}"),
        );
    }
    let tables: Vec<&Type> = supplier.grid.iter().map(|grid| &grid.type_).collect();
    let is_told_the_size = given.iter().any(|need| need.is_size());
    declare_size(&mut head, &reach, &tables, is_told_the_size);
    let is_guess = |need: &Need| matches!(need, Need::Count { is_certain: false, .. } | Need::Extent);
    let element = supplier.grid.as_ref().and_then(|grid| grid.type_.element());
    Body {
        paints: element.map(|element| paints(&element, &reach, outline, dialect)).unwrap_or_default(),
        has_guessed_the_path: match &choice.paint {
            Some(paint) => !paint.is_named_as_the_path,
            None => outlet == Outlet::Printed || returns_visited_cells(function),
        },
        lines: [head.lines, supplier.code.lines].concat(),
        outlet,
        inputs: [has_walls, has_start, has_goal].into_iter().filter(|&has| has).count(),
        has_guessed_sizes: supplier.has_set_state
            || given.iter().any(is_guess)
            || !is_told_the_size && assumes_a_size(&reach),
    }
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
fn letters_of_ends(function: &Function, reach: &Reach, outline: &Outline) -> Option<[&'static str; 2]> {
    if gives(&needs::of_parameters(outline, &function.parameters), End::Goal) {
        return None;
    }
    let constructors = outline.constructors(function.place.owner().unwrap_or_default());
    let constructors: Vec<&Function> = constructors.collect();
    let is_used =
        |letter: &&str| reach.mentions(letter) || constructors.iter().any(|one| one.mentions(letter));
    let start = START_LETTERS.into_iter().find(is_used).unwrap_or("letter");
    Some([start, GOAL_LETTERS.into_iter().find(is_used)?])
}

/// A table of distances has an answer for any goal, so that counts as `has_goal`.
fn write_call(
    supplier: &mut Supplier,
    function: &Function,
    reach: &Reach,
    call: &str,
    has_goal: &mut bool,
) -> Outlet {
    let Supplier { code, path, distances, .. } = supplier;
    let Some(type_) = &function.result else { return Outlet::Unknown };
    let result = Value::new("result", type_);
    let is_table = !*has_goal && type_.element().is_some_and(|element| element.kind == Kind::Number);
    let path = if holds_a_path(code.outline, type_) && !is_table { Some(&result) } else { path.as_ref() };
    let distances = if is_table { Some(&result) } else { distances.as_ref().filter(|_| !*has_goal) };
    let outlet = match (path, distances) {
        (Some(_), _) => Outlet::Path,
        _ if type_.plain().kind == Kind::Number || distances.is_some() => Outlet::Length,
        _ if PRINTING.iter().any(|word| reach.mentions(word)) => Outlet::Printed,
        _ => Outlet::Unknown,
    };
    if outlet == Outlet::Printed {
        code.line(code.ours("listen();"));
    }
    write_timed(code, call, type_);
    match (outlet, path, distances) {
        (_, Some(path), _) if return_path(code, path).is_some() => {}
        (Outlet::Length, _, Some(table)) if type_.kind != Kind::Number => {
            *has_goal = true;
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
