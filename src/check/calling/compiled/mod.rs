//! Finding glue that works for a file in C++, C# or Java. Each draft must be compiled, so few are tried.

mod enlarged;
mod marks;
mod probing;
mod refusals;

use super::{Found, Refusal};
use crate::glue::compiled::{Entry, Program};
use crate::glue::{BLANK, Draft};
use crate::solver::compiled::{BuildError, Dialect, SourceFile};
use crate::solver::{Form, Glue, Script, Target};

pub(crate) use enlarged::examine_within_own_size;
use probing::{Outcome, Prober};
use refusals::{Failure, Stage};

const MOST_BUILDS: usize = 4;

pub(super) fn find_function(target: &Target, dialect: Dialect) -> Result<Found, Refusal> {
    let (script, name) = (&target.script, target.function.as_deref());
    let files = SourceFile::with_neighbours(&script.path, dialect)?;
    if let Some(glue) = &target.glue {
        return Ok(Found::among(form_of_saved_glue(script, glue, &files)?, std::iter::empty()));
    }
    if name.is_none() && files[0].has("\"query\"") && files[0].has("\"map\"") {
        return Err(refusals::speaks_the_protocol(script).into());
    }
    let program = Program::read(&files, dialect);
    let entries = program.entries(name);
    let mut search = Search { script, dialect, files: &files, builds: 0, failures: Vec::new() };
    for ways in &entries {
        if let Some(form) = search.form_of(ways)? {
            let complete =
                entries.iter().map(|ways| &ways[0].draft).filter(|draft| !draft.source.contains(BLANK));
            return Ok(Found::among(form, complete.map(|draft| draft.entry.clone())));
        }
    }
    // An error in the file is worth more to the user than any draft.
    if search.builds == 0 {
        search.build(&program.empty_draft())?;
    }
    // Of those that got equally far, the first is the likeliest.
    Err(match search.failures.into_iter().rev().max_by_key(|failure| failure.stage) {
        Some(failure) => refusals::none_works(script, failure),
        None => refusals::no_search(script, &program, name),
    })
}

struct Search<'a> {
    script: &'a Script,
    dialect: Dialect,
    files: &'a [SourceFile],
    builds: usize,
    failures: Vec<Failure>,
}

impl Search<'_> {
    /// Fails if no glue can work, as when the file does not compile.
    fn form_of(&mut self, ways: &[Entry]) -> Result<Option<Form>, Refusal> {
        let mut faulty_at_the_edges = None;
        for entry @ Entry { draft, .. } in ways {
            if draft.source.contains(BLANK) {
                self.failures.push(Failure::incomplete(draft));
                break;
            }
            if self.builds == MOST_BUILDS || !self.build(draft)? {
                break;
            }
            match Prober::new(self.script, draft.form(), self.files).probe(entry.has_guessed_the_path)? {
                Outcome::Works(form) => return Ok(Some(form)),
                Outcome::FailsAtTheEdges(form, _) if !entry.has_guessed_sizes => {
                    faulty_at_the_edges.get_or_insert(form);
                }
                Outcome::FailsAtTheEdges(_, why) | Outcome::Doubtful(_, why) => {
                    self.failures.push(Failure::of_answers(Stage::Answers, draft, why));
                }
                Outcome::Fails(why) => self.failures.push(Failure::of_answers(Stage::Runs, draft, why)),
            }
        }
        Ok(faulty_at_the_edges)
    }

    /// Says whether the draft compiles.
    fn build(&mut self, draft: &Draft) -> Result<bool, Refusal> {
        self.builds += 1;
        match self.dialect.build(&self.script.path, &draft.source) {
            Ok(_) => Ok(true),
            Err(BuildError::InGlue(error)) => {
                self.failures.push(Failure::of_compiler(draft, &error));
                Ok(false)
            }
            Err(error) => Err(error.explained(&self.script.path, None).into()),
        }
    }
}

/// The user answers for saved glue, so any answer that it gives is judged.
fn form_of_saved_glue(script: &Script, glue: &Glue, files: &[SourceFile]) -> Result<Form, Refusal> {
    match Prober::new(script, Form::of_glue("find_path", glue.clone()), files).probe(false)? {
        Outcome::Works(form) | Outcome::FailsAtTheEdges(form, _) | Outcome::Doubtful(form, _) => Ok(form),
        Outcome::Fails(why) => Err(refusals::saved_glue_fails(script, glue, &why).into()),
    }
}
