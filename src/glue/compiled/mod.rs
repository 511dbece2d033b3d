//! Drafts of glue for a file in C++, C# or Java.
//!
//! | Step | Files |
//! |---|---|
//! | Read what the file declares | `declarations`, `types`, `outline` |
//! | Work out what a function uses, and what each of those things needs | `reach`, `needs` |
//! | Write the lines that supply it | `supplies`, with the templates in `grids`, `cells`, `sizes` and `resets` |
//! | Write the call, and read its result | `call`, `results`, `painting`, `frame` |
//! | Tell `check` what the glue needs | `directives` |

mod brackets;
mod call;
mod cells;
mod code;
mod declarations;
pub(crate) mod directives;
mod frame;
mod grids;
mod needs;
mod outline;
mod painting;
mod reach;
mod resets;
mod results;
mod sizes;
mod supplies;
mod types;

use std::cmp::Reverse;

use super::roles::rank_as_search;
use super::{BLANK, Draft};
use crate::solver::compiled::{Dialect, SourceFile};
use call::{Body, Choice, Outlet, ask_for_the_answer, body};
use code::Code;
use declarations::outline_of;
use frame::framed;
use outline::{Function, Outline, Place};
use reach::Reach;

const READING: [&str; 7] =
    ["cin", "scanf", "Scanner", "BufferedReader", "ReadLine", "ifstream", "ReadAllLines"];

/// One way to call a function that may be the search.
pub(crate) struct Entry {
    pub draft: Draft,
    /// Whether a fault at the edges of a grid may come from a guess of ours.
    pub has_guessed_sizes: bool,
    /// Whether cells that are no part of the path may be taken for it.
    pub has_guessed_the_path: bool,
}

pub(crate) struct Program<'a> {
    files: &'a [SourceFile],
    dialect: Dialect,
    outline: Outline,
}

impl<'a> Program<'a> {
    pub fn read(files: &'a [SourceFile], dialect: Dialect) -> Self {
        let frees_memory = files.iter().any(|file| file.has("delete") || file.has("free"));
        Self { files, dialect, outline: Outline { frees_memory, ..outline_of(files, dialect) } }
    }

    /// Each as `function` or `Class.method`.
    pub fn function_names(&self) -> Vec<String> {
        self.functions().filter(|function| function.is_in_named_file).map(Function::entry).collect()
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        let is_callable =
            |function: &&Function| function.result.is_some() && !function.name.eq_ignore_ascii_case("main");
        self.outline.functions.iter().filter(is_callable)
    }

    /// A list for each function that may be a search, or only for those with this name. The likeliest come first.
    pub fn entries(&self, name: Option<&str>) -> Vec<Vec<Entry>> {
        let mut found: Vec<(&Function, Reach, Body)> = Vec::new();
        for function in self.functions() {
            let reach = Reach::of(function, &self.outline);
            let is_wanted = match name {
                Some(name) => function.name == name || function.entry() == name.replace("::", "."),
                None => may_search(function, &reach),
            };
            if is_wanted {
                let body = body(function, &self.outline, self.dialect, &Choice::default());
                if name.is_some() || body.inputs == 3 || rank(function).is_some() {
                    found.push((function, reach, body));
                }
            }
        }
        let order = |(function, _, body): &(&Function, Reach, Body)| {
            // A wrapper comes before what it wraps, which may rely on what the wrapper prepares.
            let wraps = |(other, reach, outer): &(&Function, Reach, Body)| {
                other.name != function.name && reach.has(function) && outer.inputs >= body.inputs
            };
            let blanks = body.lines.iter().filter(|line| line.contains(BLANK)).count();
            let named = rank_as_search(&function.name).unwrap_or(usize::MAX);
            let fit = (rank(function).is_none(), Reverse(body.inputs), blanks, body.outlet);
            (!function.is_in_named_file, fit, found.iter().any(wraps), named)
        };
        let mut ranked: Vec<_> = found.iter().collect();
        ranked.sort_by_cached_key(|one| order(one));
        ranked.into_iter().map(|(function, _, body)| self.ways_to_call(function, body)).collect()
    }

    fn ways_to_call(&self, function: &Function, plain: &Body) -> Vec<Entry> {
        let mut paints: Vec<_> = plain.paints.iter().cloned().map(Some).collect();
        paints.insert(if plain.outlet < Outlet::Painted { 0 } else { paints.len() }, None);
        let choices = paints
            .into_iter()
            .flat_map(|paint| [false, true].map(|swaps_sizes| Choice { swaps_sizes, paint: paint.clone() }));
        let entry = |choice: Choice| {
            let Body { lines, has_guessed_sizes, has_guessed_the_path, .. } =
                body(function, &self.outline, self.dialect, &choice);
            Entry {
                draft: self.draft(function.entry(), &lines, &function.place),
                has_guessed_sizes,
                has_guessed_the_path,
            }
        };
        let mut entries: Vec<Entry> = choices.map(entry).collect();
        entries.dedup_by(|a, b| a.draft.source == b.draft.source);
        entries
    }

    /// For a file in which nothing looks like a search. It compiles if the file does.
    pub fn empty_draft(&self) -> Draft {
        let mut code = Code::new(self.dialect, &self.outline);
        code.line("// grid.rows, grid.columns and grid.isWall(row, column) describe the grid.");
        code.blank(
            "// Call your search, from row start[0] and column start[1] to row goal[0] and column goal[1].",
        );
        ask_for_the_answer(&mut code);
        let place = self.outline.classes.first().map(|class| class.place.clone()).unwrap_or_default();
        self.draft("find_path".into(), &code.lines, &place)
    }

    fn draft(&self, entry: String, body: &[String], place: &Place) -> Draft {
        Draft { entry, source: framed(Code::new(self.dialect, &self.outline), body, place, &self.files[0]) }
    }
}

/// By its own name, or else by that of its class.
fn rank(function: &Function) -> Option<usize> {
    rank_as_search(&function.name).or_else(|| rank_as_search(function.place.owner()?))
}

/// A search has a loop or calls itself, and is not named as one of its own helpers. It seldom reads input.
fn may_search(function: &Function, reach: &Reach) -> bool {
    let helpers = "print draw display show trace retrace reconstruct construct build backtrack is valid neighbors \
        neighbours heuristic reset clear init smooth mark";
    let is_helper = super::roles::words_of(&function.name).iter().any(|word| types::is_among(word, helpers));
    let repeats = reach.mentions("while") || reach.mentions("for") || reach.mentions(&function.name);
    let takes_input = READING.iter().any(|word| reach.mentions(word));
    repeats && !is_helper && (!takes_input || rank_as_search(&function.name).is_some())
}
