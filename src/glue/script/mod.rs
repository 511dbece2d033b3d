//! Drafts for Python and JavaScript.
//!
//! An [`Entry`] is a function or a method that could be the search, with the slots through which it takes things.
//! `shapes` lists what those slots might want, `values` and `writer` turn one shape into statements, and `results` adds
//! each way of getting at the path.

mod entry;
mod globals;
mod nodes;
mod object;
mod outline;
mod reach;
mod results;
mod shapes;
mod slots;
mod template;
mod values;
mod writer;

use std::collections::BTreeSet;

pub(crate) use entry::Entry;
pub(crate) use outline::{Function, Outline};

use super::roles::has_word;
use super::{BLANK, Draft};
use crate::solver::Language;
use shapes::Shape;
use template::{Templates, with_free_names};
use values::GUESS;
use writer::{SetUp, Writer};

pub(crate) struct Drafter<'a> {
    entry: &'a Entry<'a>,
    templates: Templates,
}

/// The drafts for one shape. They differ only in where they look for the path.
pub(crate) struct Drafts<'a> {
    drafter: &'a Drafter<'a>,
    shape: Shape<'a>,
    set_up: SetUp,
}

impl<'a> Drafter<'a> {
    pub fn new(entry: &'a Entry<'a>, language: Language) -> Self {
        Self { entry, templates: Templates::of(language) }
    }

    /// Likeliest first.
    pub fn drafts(&self) -> impl Iterator<Item = Drafts<'_>> {
        shapes::all(self.entry, &self.templates).into_iter().map(|shape| {
            let mut set_up = Writer::set_up(self.entry, &shape, &self.templates);
            for name in guesses_in(&set_up) {
                set_up.lines.insert(0, self.templates.local(&name, &shape.filler));
            }
            Drafts { drafter: self, shape, set_up }
        })
    }

    /// For a search that fits no shape.
    pub fn blank(&self) -> Draft {
        let call = format!("{}({})", self.entry.name(), self.entry.function.parameters.join(", "));
        self.draft(&SetUp::default(), &[self.marked(&self.templates.fill("return", &[("value", &call)]))])
    }

    fn marked(&self, line: &str) -> String {
        format!("{line}{}", self.templates.fill("comment", &[("text", BLANK)]))
    }

    fn draft(&self, set_up: &SetUp, statements: &[String]) -> Draft {
        let mut lines = Vec::new();
        if !set_up.globals.is_empty() {
            lines.push(self.templates.fill("globals", &[("names", &set_up.globals.join(", "))]));
        }
        if statements.iter().any(|line| line.contains("§rows") || line.contains("§columns")) {
            lines.push(self.templates.text("sizes"));
        }
        lines.extend_from_slice(statements);
        lines.retain(|line| !line.is_empty());
        let names = self.entry.outline.names();
        let name = if names.contains("find_path") { "glued_find_path" } else { "find_path" };
        let source = self.templates.fill("glue", &[("name", name), ("body", &lines.join("\n"))]);
        Draft { entry: self.entry.name(), source: with_free_names(&source, &names) + "\n" }
    }
}

impl Drafts<'_> {
    /// Whether some of the file's code would not be put to the test, as when a graph of ours takes the place of its own.
    pub fn bypasses_code(&self) -> bool {
        self.shape.bypasses_code
    }

    /// The draft that takes what the search returns.
    pub fn returned(&self) -> Draft {
        self.drafter.draft(&self.set_up, &self.returning_lines())
    }

    /// The drafts that look for the path elsewhere, each with that place in words.
    pub fn left_behind(&self) -> Vec<(String, Draft)> {
        let Drafter { entry, templates } = self.drafter;
        // In most places, a path without a step looks the same as no path.
        let reason = "its path cannot be read where the start is the goal";
        let is_left_out_already = self.shape.marked_ends[1].is_some();
        let guard = (!is_left_out_already).then(|| templates.fill("only two ends", &[("reason", reason)]));
        let draft = |(place, way): (String, String)| {
            let lines: Vec<String> = guard.iter().chain(&self.set_up.lines).chain([&way]).cloned().collect();
            (place, self.drafter.draft(&self.set_up, &lines))
        };
        results::left_behind(entry, &self.shape, &self.set_up.call, templates)
            .into_iter()
            .map(draft)
            .collect()
    }

    /// Whether one of those places is named as the path itself.
    pub fn is_the_path(&self, place: &str) -> bool {
        results::is_path(place)
    }

    /// Whether the search says that it returns the cells that it visited, as one that is animated afterwards does.
    pub fn returns_visited_cells(&self) -> bool {
        let mut results =
            self.drafter.entry.function.code.split("return").skip(1).filter_map(|rest| rest.lines().next());
        results.any(|result| has_word(result, &["visited", "explored", "closed", "order", "animations"]))
    }

    /// What a reader of the verdict should know of the glue, as clauses. `place` is where it finds the answer.
    pub fn guesses(&self, place: Option<String>) -> Vec<String> {
        let Self { set_up, shape, drafter } = self;
        let is_own = drafter.entry.outline.names().contains(shape.heuristic.as_str());
        let heuristic = if is_own { format!("`{}`", shape.heuristic) } else { "a heuristic of ours".into() };
        let clauses = [
            (!set_up.globals.is_empty()).then(|| format!("sets {}", set_up.globals.join(", "))),
            (!shape.heuristic.is_empty()).then(|| format!("passes {heuristic}")),
            place.map(|place| format!("reads {place}")),
        ];
        clauses.into_iter().flatten().collect()
    }

    /// With a mark on each line that is a mere guess, or else on the one that is likeliest to be wrong.
    pub fn to_complete(&self, has_run: bool) -> Draft {
        let mut lines = self.returning_lines();
        let sets = |line: &String, name: &str| line.contains(&format!("{name} = ")) && !line.contains('\n');
        let is_guess = |line: &String| line.split(" = ").next().is_some_and(|left| left.contains(GUESS));
        let mut places: Vec<usize> = (0..lines.len()).filter(|&place| is_guess(&lines[place])).collect();
        if has_run || places.is_empty() {
            let world = lines.iter().position(|line| sets(line, "§world") || sets(line, "§walls"));
            places = vec![world.filter(|_| !has_run).unwrap_or(lines.len() - 1)];
        }
        places.into_iter().for_each(|place| lines[place] = self.drafter.marked(&lines[place]));
        self.drafter.draft(&self.set_up, &lines)
    }

    fn returning_lines(&self) -> Vec<String> {
        let last = self.drafter.templates.fill("return", &[("value", &self.set_up.call)]);
        self.set_up.lines.iter().cloned().chain([last]).collect()
    }
}

fn guesses_in(set_up: &SetUp) -> BTreeSet<String> {
    let text = set_up.lines.join("\n") + &set_up.call;
    let names = text.split(GUESS).skip(1).filter_map(|rest| rest.split([',', ')']).next());
    names.map(|name| format!("{GUESS}{name}")).collect()
}
