//! Finding the search in a Python or JavaScript file: as a plain function if it is one, and else through glue.

use std::time::Duration;

use super::attempts::Attempts;
use super::contents::Contents;
use super::drafting::{Drafting, Glued};
use super::{Found, Refusal, refusals, saved};
use crate::error::Error;
use crate::glue::script::{Drafter, Entry};
use crate::solver::{Form, Glue, Process, Script, Subject};

const IMPORT_TIME: Duration = Duration::from_secs(15);

/// `name` is that of the function that the user has asked for. The ways of calling are tried from the top.
pub(super) fn find(script: &Script, name: Option<&str>) -> Result<Found, Refusal> {
    let (contents, process) = list(script, None, &[])?;
    let mut finder = Finder {
        script,
        contents: &contents,
        forms: contents.forms(script.language, name),
        entries: Entry::all(&contents.outline, name),
        attempts: Attempts::new(process),
    };
    if let Some(found) = finder.plain_function() {
        return Ok(found);
    }
    let refusal = match through_glue(script, &contents, name) {
        Ok(glued) => return Ok(finder.glued_unless_broken(glued)),
        Err(refusal) => refusal,
    };
    if let Some(found) = finder.function_with_state() {
        return Ok(found);
    }
    // It is reported only now, since it may be in a module that the search does not need.
    if let Some(error) = &contents.syntax_error {
        return Err(refusals::syntax_error(script, error).into());
    }
    finder.broken_function().ok_or(refusal)
}

struct Finder<'a> {
    script: &'a Script,
    contents: &'a Contents,
    /// A list for each plain function, likeliest first.
    forms: Vec<Vec<Form>>,
    /// All that could be the search, plain or not, likeliest first.
    entries: Vec<Entry<'a>>,
    attempts: Attempts,
}

impl Finder<'_> {
    /// One that gives paths, or else lengths. If it takes its size from globals, glue must set those.
    fn plain_function(&mut self) -> Option<Found> {
        let giving_paths = self.forms.iter().find_map(|forms| self.attempts.best(forms, false));
        let form = giving_paths.or_else(|| {
            self.forms.iter().find_map(|forms| self.attempts.best_for_lengths(&forms[0].function))
        })?;
        if self.needs_globals(&form)
            && let Ok(glued) = through_glue(self.script, self.contents, Some(&form.function))
        {
            return Some(self.found(glued.form, glued.guesses));
        }
        Some(self.found(form, Vec::new()))
    }

    /// Glue must not get round the wrong paths of a plain function, as by reading what it prints.
    fn glued_unless_broken(&mut self, glued: Glued) -> Found {
        if !self.needs_globals(&glued.form)
            && let Some(form) = self.attempts.form_with_wrong_paths(&glued.form.function)
        {
            return self.found(form, Vec::new());
        }
        self.found(glued.form, glued.guesses)
    }

    fn function_with_state(&mut self) -> Option<Found> {
        let form = self.attempts.best_afresh(&self.forms)?;
        Some(self.found(form, Vec::new()))
    }

    fn broken_function(&mut self) -> Option<Found> {
        let form =
            self.forms.iter().find_map(|forms| self.attempts.of_a_broken_function(&forms[0].function))?;
        Some(self.found(form, Vec::new()))
    }

    fn needs_globals(&self, form: &Form) -> bool {
        self.entries.iter().any(|entry| entry.name() == form.function && entry.has_grid_in_globals())
    }

    fn found(&self, mut form: Form, guesses: Vec<String>) -> Found {
        let plain = self.forms.iter().map(|forms| forms[0].function.clone());
        let candidates: Vec<String> = plain.chain(self.entries.iter().map(Entry::name)).collect();
        let tried_in_order = if form.glue.is_some() {
            self.entries.iter().map(Entry::name).collect()
        } else {
            form.passed_over.clone_from(&self.contents.passed_over);
            candidates.clone()
        };
        let is_a_search = |name: &String| {
            self.entries.iter().any(|entry| entry.name() == *name && entry.is_surely_a_search())
        };
        let likelier = tried_in_order.into_iter().take_while(|name| *name != form.function).find(is_a_search);
        Found { guesses, likelier, ..Found::among(form, candidates.into_iter()) }
    }
}

fn through_glue(script: &Script, plain: &Contents, name: Option<&str>) -> Result<Glued, Refusal> {
    let (contents, process) = list(script, Some(Glue::default()), &plain.passed_over)?;
    let entries = Entry::all(&contents.outline, name);
    let Some(likeliest) = entries.first() else {
        let missing = refusals::missing_module(script, &contents, |_| contents.names().next().is_none());
        return Err(missing.unwrap_or_else(|| refusals::no_search(script, &contents, name)).into());
    };
    let mut drafting = Drafting::new(process, script.language, contents.passed_over.clone());
    if let Some(glued) = drafting.first_fit(&entries) {
        return Ok(glued);
    }
    if let Some(error) = refusals::missing_module(script, &contents, |name| likeliest.uses().contains(&name))
    {
        return Err(error.into());
    }
    Err(match drafting.furthest {
        Some(furthest) => refusals::none_works(script, &contents, furthest.draft, &furthest.outcome),
        None => {
            let draft = Drafter::new(likeliest, script.language).blank();
            refusals::none_works(script, &contents, draft, "nothing in it seems to take a grid")
        }
    })
}

pub(super) fn of_saved_glue(script: &Script, glue: &Glue) -> Result<Found, Refusal> {
    let (contents, process) = list(script, Some(Glue::default()), &[])?;
    let mut form = Form::of_glue("find_path", glue.clone());
    form.passed_over.clone_from(&contents.passed_over);
    match saved::working_form(process, &form) {
        Ok(form) => Ok(Found::among(form, std::iter::empty())),
        Err(outcome) => Err(match &contents.syntax_error {
            Some(error) => refusals::syntax_error(script, error).into(),
            None => refusals::glue_fails(glue, &outcome).into(),
        }),
    }
}

/// Gives the process too, in which the file is now loaded. For `glue`, it is loaded without a screen.
fn list(script: &Script, glue: Option<Glue>, passed_over: &[usize]) -> Result<(Contents, Process), Error> {
    let mut form = Form::for_listing(glue, passed_over);
    let mut process = script.start(Some(&form))?;
    let listing = process.request("list", IMPORT_TIME);
    let Some(mut contents) = listing.and_then(|json| serde_json::from_str::<Contents>(&json).ok()) else {
        return Err(refusals::never_returns(script, &process.log()));
    };
    if !contents.passed_over.is_empty() {
        // The process is started again after a hang, and need not wait for those statements each time.
        form.passed_over.extend(&contents.passed_over);
        process = script.start(Some(&form))?;
    }
    contents.passed_over = form.passed_over;
    Ok((contents, process))
}
