//! Saying why a solver's process gave no answer.

use std::time::Duration;

use super::Breakdown;
use super::listener::Output;
use super::running::{GRACE, Running};
use crate::judge::Verdict;
use crate::util::words::trimmed;

/// The exit code of cmd for an unknown command, and of the stub that stands in for Python on Windows.
const NO_SUCH_PROGRAM: i32 = 9009;
/// More logging than this in one query is taken to have no end.
const MOST_LOG_BYTES: usize = 1 << 20;

/// What a query's time limit covers, besides the search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Allowance {
    None,
    StartUp,
    Preparation,
}

/// A time limit that ran out.
pub(super) struct Silence {
    pub limit: Duration,
    pub allowance: Allowance,
    /// Whether the solver is known to read its stdin and to flush its stdout.
    pub knows_protocol: bool,
    /// What is wrong with the number of an answer that did come.
    pub misnumbering: Option<String>,
}

pub(super) fn explain_death(running: &mut Running) -> Breakdown {
    let status = running.exit_status(GRACE);
    let detail = match status {
        Some(status) if status.success() => {
            "it ended without answering; it must answer queries until its stdin ends".into()
        }
        Some(status) if status.code() == Some(NO_SUCH_PROGRAM) => format!(
            "Windows has no such program (exit code {NO_SUCH_PROGRAM}). `python3` is often a stub there; try `py` or `python`"
        ),
        Some(status) => format!("it ended without answering ({status})"),
        None => "it closed its stdout without answering".into(),
    };
    running.wait_for_last_words();
    Breakdown {
        has_quit: status.is_some_and(|status| status.success()),
        ..Breakdown::new(Verdict::Crashed, detail)
    }
}

pub(super) fn explain_silence(silence: Silence, running: &mut Running, output: &Output) -> Breakdown {
    let Silence { limit, allowance, knows_protocol, misnumbering } = silence;
    let is_endless = output.log().stdout_bytes > MOST_LOG_BYTES;
    let near_answer = output.log().near_answer.clone();
    let is_garbled = !is_endless && (misnumbering.is_some() || near_answer.is_some());
    let flag =
        if allowance == Allowance::Preparation { "--prepare-timeout or --timeout" } else { "--timeout" };

    let why = if is_endless {
        "it prints without end, but no `path` or `none` line".into()
    } else if let Some(complaint) = misnumbering {
        complaint
    } else if let Some(line) = near_answer {
        let has_fraction =
            line.split_whitespace().any(|word| word.contains('.') && word.parse::<f64>().is_ok());
        let hint = if has_fraction {
            ", in whole numbers unless --moves is any-angle or any-angle-centres"
        } else {
            ""
        };
        format!("it printed `{line}`, but an answer is `path X Y X Y ...` or `none`{hint}")
    } else if knows_protocol {
        format!("it may be in an endless loop; if it is only slow, raise {flag}")
    } else if answers_when_its_input_ends(running) {
        format!(
            "it answered only when its stdin ended, so it must read line by line and flush stdout after each answer; if it is only slow, raise {flag}"
        )
    } else {
        format!(
            "it must read stdin, answer each `query` with a whole line and flush stdout; if it is slow to start, raise {flag}"
        )
    };
    let included = match allowance {
        Allowance::None => "",
        Allowance::StartUp => ", time to start included",
        Allowance::Preparation => ", time to take in the map included",
    };
    let detail = format!("no answer in {} s{included}: {why}", trimmed(limit.as_secs_f64(), 2));
    Breakdown { is_garbled, ..Breakdown::new(Verdict::Timeout, detail) }
}

fn answers_when_its_input_ends(running: &mut Running) -> bool {
    running.end_input();
    running.answers_within(2 * GRACE)
}
