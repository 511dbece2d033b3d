//! Giving a search what it needs: through its parameters, its constructor, its fields and the globals.

use super::cells::make_cell;
use super::code::{Code, Value};
use super::grids::{EndLetters, Filling, flag_walls, is_node, list_walls, new_table, refill};
use super::needs::{self, Need, gives};
use super::outline::{Function, Variable};
use super::reach::Reach;
use super::resets::{must_start_afresh, reset};
use super::types::{Kind, Type};
use crate::glue::roles::{Axis, End};

/// A holder within a holder within a holder is a circle of classes.
const MOST_HOLDERS: usize = 2;

pub(super) struct Supplier<'a> {
    pub code: Code<'a>,
    reach: &'a Reach<'a>,
    /// The letters for the ends, if they are to be marked in the grid.
    ends: Option<EndLetters<'a>>,
    /// Whether each guess about the order of rows and columns is reversed.
    swaps_sizes: bool,
    /// What the search's own parameters need. The call will meet these, so no field or global has to.
    parameter_needs: Vec<Need>,
    /// The needs that the lines so far have met.
    pub supplied: Vec<Need>,
    pub grid: Option<Value>,
    pub path: Option<Value>,
    pub distances: Option<Value>,
    /// Whether something was put straight into a field or a global, which the file's own code may fill otherwise.
    pub has_set_state: bool,
}

impl<'a> Supplier<'a> {
    pub fn new(
        code: Code<'a>,
        reach: &'a Reach<'a>,
        ends: Option<EndLetters<'a>>,
        swaps_sizes: bool,
    ) -> Self {
        let parameter_needs = needs::of_parameters(code.outline, &reach.functions[0].parameters);
        let (supplied, grid, path, distances) = (Vec::new(), None, None, None);
        Self {
            code,
            reach,
            ends,
            swaps_sizes,
            parameter_needs,
            supplied,
            grid,
            path,
            distances,
            has_set_state: false,
        }
    }

    /// Writes what must come before the call, and gives the arguments. Those with a default are left out.
    pub fn arguments(&mut self, function: &Function) -> Vec<String> {
        let needs = needs::of_parameters(self.code.outline, &function.parameters);
        let mut pairs: Vec<(&Variable, Need)> = function.parameters.iter().zip(needs).collect();
        while pairs
            .pop_if(|(last, need)| !last.value.is_empty() && matches!(need, Need::Unknown | Need::Switch))
            .is_some()
        {}
        // A start may be a node of the grid, so the grid comes first.
        let mut arguments = vec![String::new(); pairs.len()];
        let mut order: Vec<usize> = (0..pairs.len()).collect();
        order.sort_by_key(|&place| !matches!(pairs[place].1, Need::Grid | Need::Holder));
        for place in order {
            let (parameter, need) = pairs[place];
            let passing = ["out", "ref"].into_iter().find(|word| parameter.is(word));
            let value = self.value(parameter, need);
            arguments[place] = passing.map_or(value.clone(), |word| format!("{word} {value}"));
        }
        arguments
    }

    fn value(&mut self, variable: &Variable, need: Need) -> String {
        let type_ = &variable.type_;
        self.supplied.push(need);
        match need {
            Need::Grid => {
                let marks = self.marks();
                self.grid.insert(new_table(&mut self.code, "cells", type_, marks)).text.clone()
            }
            Need::Visited => new_table(&mut self.code, "visited", type_, Filling::Zeros).text,
            Need::Walls => {
                let walls = self.code.construct("walls", type_, &[]);
                list_walls(&mut self.code, &walls, self.swaps_sizes);
                walls.text
            }
            Need::Holder if self.supplied.iter().filter(|&&other| other == need).count() <= MOST_HOLDERS => {
                // With `new`, each query would leave a holder behind.
                if type_.text.ends_with('*') {
                    format!("&{}", self.object("holder", type_.plain()).text)
                } else {
                    self.object("holder", type_).text
                }
            }
            Need::Cell(end) => self.cell(end, type_),
            Need::Number(end, place) => format!("{}[{place}]", name_of(end)),
            Need::Count { axis, is_certain } => {
                let is_rows = (axis == Axis::Row) != (self.swaps_sizes && !is_certain);
                if is_rows { "rows" } else { "columns" }.into()
            }
            Need::Side => "rows".into(),
            Need::Extent => {
                let sizes = if self.swaps_sizes { ["columns", "rows"] } else { ["rows", "columns"] };
                make_cell(&mut self.code, "size", type_, sizes).text
            }
            Need::Switch => "false".into(),
            Need::Path if type_.text.ends_with(']') => self.unknown(variable),
            Need::Path => self.path.insert(self.code.construct("path", type_, &[])).text.clone(),
            Need::Holder | Need::Distances | Need::Unknown => self.unknown(variable),
        }
    }

    fn unknown(&mut self, variable: &Variable) -> String {
        let name = self.code.fresh(&format!("{}Value", variable.name));
        self.code.blank(format!("{} {name} = {};", variable.type_.text, self.code.zero(&variable.type_)));
        name
    }

    fn marks(&self) -> Filling<'a> {
        Filling::Marks { ends: self.ends, swaps_sizes: self.swaps_sizes }
    }

    fn cell(&mut self, end: End, type_: &Type) -> String {
        let [first, second] = [0, 1].map(|place| format!("{}[{place}]", name_of(end)));
        let node = self.grid.as_ref().and_then(|grid| Some((grid, grid.type_.element()?)));
        match node.filter(|(_, node)| node.name().is_some() && node.name() == type_.name()) {
            Some((grid, node)) => {
                let sign = match (type_.is_pointer(), node.is_pointer()) {
                    (true, false) => "&",
                    (false, true) => "*",
                    _ => "",
                };
                format!("{sign}{}", self.code.element(grid, &first, &second))
            }
            None => {
                let name = if end == End::Start { "source" } else { "target" };
                make_cell(&mut self.code, name, type_, [&first, &second]).text
            }
        }
    }

    /// Constructs an object, and sets those of its fields that the constructor has left open.
    pub fn object(&mut self, name: &str, type_: &Type) -> Value {
        let (outline, class) = (self.code.outline, type_.name().unwrap_or_default());
        let merit = |constructor: &&Function| {
            let needs = needs::of_parameters(outline, &constructor.parameters);
            let is_unknown = |(need, one): (&Need, &Variable)| *need == Need::Unknown && one.value.is_empty();
            let is_copy = constructor.parameters.iter().any(|one| one.type_.name() == Some(class));
            let is_complete = !is_copy && !needs.iter().zip(&constructor.parameters).any(is_unknown);
            (
                is_complete,
                needs.contains(&Need::Grid),
                needs.iter().filter(|&&need| need != Need::Switch).count(),
            )
        };
        let constructor = outline.constructors(class).max_by_key(merit);
        let arguments = constructor.map(|constructor| self.arguments(constructor)).unwrap_or_default();
        let object = self.code.construct(name, type_, &arguments);
        let constructor_reach = constructor.map(|constructor| Reach::of(constructor, outline));
        let fields: Vec<&Variable> = outline.fields(class).filter(|field| self.is_wanted(field)).collect();
        let places = fields.iter().map(|field| self.code.member(&object, &field.name)).collect();
        self.set_state(&fields, places, constructor_reach.as_ref().filter(|_| !arguments.is_empty()));
        object
    }

    /// Sizes come first, since the first value of another global may depend on them.
    pub fn set_globals(&mut self) {
        let outline = self.code.outline;
        let is_open = |one: &&Variable| one.is_global() && !one.is_constant() && self.is_wanted(one);
        let globals: Vec<&Variable> = outline.variables.iter().filter(is_open).collect();
        let needs = needs::of_state(outline, &globals);
        let holds_the_grid = needs.contains(&Need::Grid) && !self.parameter_needs.contains(&Need::Grid);
        let (sizes, others): (Vec<_>, Vec<_>) =
            globals.into_iter().zip(needs).partition(|(_, need)| need.is_size());
        for (size, need) in sizes {
            self.set(size, &self.code.global(&size.place, &size.name), need, None);
        }
        for &(global, need) in &others {
            let is_only_read = global.is_written_out() && !self.reach.may_change(&global.name);
            // A program with its grid in a global is written for one search.
            if need != Need::Grid
                && !is_only_read
                && (holds_the_grid || must_start_afresh(global, self.reach, outline))
            {
                reset(&mut self.code, global);
            }
        }
        let others: Vec<&Variable> = others.into_iter().map(|(global, _)| global).collect();
        let places = others.iter().map(|global| self.code.global(&global.place, &global.name)).collect();
        self.set_state(&others, places, None);
    }

    fn is_wanted(&self, variable: &Variable) -> bool {
        self.reach.uses(variable)
            || variable.type_.kind != Kind::Number && self.reach.mentions(&variable.name)
    }

    /// `constructor_reach` is the code that their constructor runs, if it takes arguments.
    fn set_state(&mut self, variables: &[&Variable], places: Vec<String>, constructor_reach: Option<&Reach>) {
        let needs = needs::of_state(self.code.outline, variables);
        let mut order: Vec<usize> = (0..needs.len()).collect();
        order.sort_by_key(|&at| !matches!(needs[at], Need::Grid | Need::Holder));
        let met_elsewhere = [&self.parameter_needs[..], &self.supplied].concat();
        for at in order {
            let is_met = match needs[at] {
                Need::Cell(end) | Need::Number(end, _) => gives(&met_elsewhere, end),
                Need::Grid | Need::Walls | Need::Holder => {
                    let is_walls = |need: &Need| matches!(need, Need::Grid | Need::Walls);
                    self.parameter_needs.contains(&Need::Holder)
                        || self.parameter_needs.iter().chain(&self.supplied).any(is_walls)
                }
                _ => false,
            };
            if !is_met {
                self.set(variables[at], &places[at], needs[at], constructor_reach);
            }
        }
    }

    fn set(&mut self, variable: &Variable, place: &str, need: Need, constructor_reach: Option<&Reach>) {
        let (target, name) = (Value::new(place, &variable.type_), &variable.name);
        let is_constructed =
            constructor_reach.is_some_and(|constructor_reach| constructor_reach.mentions(name));
        let is_left_open = !is_constructed && variable.value.is_empty() && !self.reach.assigns(name);
        let is_number = variable.type_.kind == Kind::Number;
        match need {
            Need::Path => {
                self.path.get_or_insert(target);
            }
            Need::Distances => self.distances = Some(target),
            Need::Visited if is_left_open && variable.type_.bounds().is_empty() => {
                refill(&mut self.code, &target, Filling::Zeros);
            }
            Need::Unknown if is_left_open && is_number && !self.is_set_by_constructor(variable) => {
                self.code.blank(format!("{place} = 0;"));
            }
            Need::Visited | Need::Unknown | Need::Switch => {}
            _ if need.is_size() && (is_constructed || self.is_measured(variable)) => {}
            _ => self.set_input(variable, target, need, is_constructed),
        }
    }

    /// Puts a part of the query, such as the grid or the start, into a field or a global.
    fn set_input(&mut self, variable: &Variable, target: Value, need: Need, is_constructed: bool) {
        let has_nodes = variable.type_.element().is_some_and(|element| is_node(self.code.outline, &element));
        match need {
            Need::Grid if is_constructed && has_nodes => {
                flag_walls(&mut self.code, &target);
                self.grid = Some(target);
            }
            Need::Grid => {
                let marks = self.marks();
                refill(&mut self.code, self.grid.insert(target), marks);
            }
            Need::Walls => list_walls(&mut self.code, &target, self.swaps_sizes),
            _ => {
                let value = self.value(variable, need);
                self.code.line(format!("{} = {value};", target.text));
            }
        }
        self.supplied.push(need);
        self.has_set_state = true;
    }

    fn is_set_by_constructor(&self, field: &Variable) -> bool {
        let class = field.place.owner().unwrap_or_default();
        self.code.outline.constructors(class).any(|constructor| constructor.mentions(&field.name))
    }

    /// Whether the search sets this size itself, as in `n = grid.size()`.
    fn is_measured(&self, size: &Variable) -> bool {
        self.parameter_needs.contains(&Need::Grid) && self.reach.assigns(&size.name)
    }
}

fn name_of(end: End) -> &'static str {
    if end == End::Start { "start" } else { "goal" }
}
