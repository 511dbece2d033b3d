//! How values are spelled in a CSV cell.

use std::borrow::Cow;

use crate::util::words::trimmed;

/// What a spreadsheet would run as a formula, and the apostrophe that prevents it.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Users' text, with an apostrophe in front if a spreadsheet would take it for a formula.
pub(crate) fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(GUARDED) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`spreadsheet_text`].
pub(super) fn plain_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(GUARDED)).unwrap_or(cell)
}

pub(crate) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Nine decimals without trailing zeros; empty unless the value is finite.
pub(crate) fn decimal(value: Option<f64>) -> String {
    match value.filter(|value| value.is_finite()) {
        None => String::new(),
        Some(value) if value.abs() >= 1e19 => format!("{value:.8e}"),
        Some(value) => trimmed(value, 9),
    }
}
