//! A child process that is ended together with all that it started, also if we are killed outright.
//!
//! The terminal's Ctrl-C does not reach it, or its death would be written down as a crash.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub(super) use system::ProcessGroup;
pub(crate) use system::{end_solvers_on_interrupt, on_interrupt};

use std::process::{ChildStderr, ChildStdin, ChildStdout};

type Pipes = (ChildStdin, ChildStdout, ChildStderr);

const INTERRUPTED: i32 = 130;

fn exit_as_interrupted() -> ! {
    super::scratch::remove_scratch_folders();
    std::process::exit(INTERRUPTED)
}
