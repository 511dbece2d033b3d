//! Results go to stdout, and everything else to stderr. A reader that has gone away is not an error.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr, stdout};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Result, bail};

/// Prints `text` as whole lines.
pub(super) fn say(text: impl Display) -> Result<()> {
    let text = text.to_string();
    match writeln!(stdout(), "{}", text.strip_suffix('\n').unwrap_or(&text)) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write the output: {error}"),
        _ => Ok(()),
    }
}

pub(super) fn remark(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(stderr(), "{text}");
}

/// Drawn only on a terminal.
pub(super) fn progress_bar(queries: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} queries, {eta} left");
    ProgressBar::new(queries)
        .with_style(style.expect("the template is valid"))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
