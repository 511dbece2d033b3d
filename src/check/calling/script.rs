//! Finding the search in a Python or JavaScript file: as a plain function if it is one, and else through glue.

use std::time::Duration;

use super::attempts::Attempts;
use super::contents::Contents;
use super::drafting::Drafting;
use super::{Found, Refusal, refusals, saved};
use crate::error::Error;
use crate::glue::script::{Drafter, Entry};
use crate::solver::{Form, Glue, Process, Script, Subject};

const IMPORT_TIME: Duration = Duration::from_secs(15);

pub(super) fn find(script: &Script, name: Option<&str>) -> Result<Found, Refusal> {
    let (contents, process) = list(script, None, &[])?;
    let forms = contents.forms(script.language, name);
    let functions: Vec<&str> = forms.iter().map(|forms| forms[0].function.as_str()).collect();
    let entries = Entry::all(&contents.outline, name);
    let found = |mut form: Form| {
        if form.glue.is_none() {
            form.passed_over.clone_from(&contents.passed_over);
        }
        Found::among(
            form,
            functions.iter().map(|&name| name.to_owned()).chain(entries.iter().map(Entry::name)),
        )
    };

    let mut attempts = Attempts::new(process);
    let working = forms.iter().find_map(|forms| attempts.best(forms, false));
    let working =
        working.or_else(|| functions.iter().find_map(|function| attempts.best_for_lengths(function)));
    let needs_globals = |form: &Form| {
        entries.iter().any(|entry| entry.name() == form.function && entry.has_grid_in_globals())
    };
    if let Some(form) = working {
        let glued = needs_globals(&form).then(|| through_glue(script, &contents, Some(&form.function)).ok());
        return Ok(found(glued.flatten().unwrap_or(form)));
    }
    // In a file that it imports, a syntax error matters only if the search needs that file.
    if let Some(error) =
        contents.syntax_error.as_ref().filter(|error| error.file.is_none() && entries.is_empty())
    {
        return Err(refusals::syntax_error(script, error).into());
    }
    let broken = |attempts: &mut Attempts| {
        functions.iter().find_map(|function| attempts.of_a_broken_function(function))
    };
    let refusal = match through_glue(script, &contents, name) {
        // Glue must not get round a fault of a plain function, as by reading what it prints.
        Ok(form) if !needs_globals(&form) => {
            return Ok(found(attempts.form_with_wrong_paths(&form.function).unwrap_or(form)));
        }
        Ok(form) => return Ok(found(form)),
        Err(refusal) => refusal,
    };
    if let Some(form) = attempts.best_afresh(&forms) {
        return Ok(found(form));
    }
    if let Some(error) = &contents.syntax_error {
        return Err(refusals::syntax_error(script, error).into());
    }
    broken(&mut attempts).map(found).ok_or(refusal)
}

fn through_glue(script: &Script, plain: &Contents, name: Option<&str>) -> Result<Form, Refusal> {
    let (contents, process) = list(script, Some(Glue::default()), &plain.passed_over)?;
    let entries = Entry::all(&contents.outline, name);
    let Some(likeliest) = entries.first() else {
        let missing = refusals::missing_module(script, &contents, |_| contents.names().next().is_none());
        return Err(missing.unwrap_or_else(|| refusals::no_search(script, &contents, name)).into());
    };
    let mut drafting = Drafting::new(process, script.language, contents.passed_over.clone());
    if let Some(form) = drafting.first_fit(entries.iter()) {
        return Ok(form);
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
