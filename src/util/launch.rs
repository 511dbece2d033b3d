//! How the command was started: as a program of its own, or inside Python, as it is when a wheel installs it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

pub(crate) struct InPython {
    pub python: PathBuf,
    /// The file with which that Python runs the command.
    pub script: PathBuf,
    pub arguments: Vec<OsString>,
}

/// It is set before the command begins, or never.
pub(crate) static IN_PYTHON: OnceLock<InPython> = OnceLock::new();

/// The words after the command's name.
pub(crate) fn arguments() -> Vec<OsString> {
    match IN_PYTHON.get() {
        Some(launch) => launch.arguments.clone(),
        None => std::env::args_os().skip(1).collect(),
    }
}

/// Starts the command again, as a child process.
pub(crate) fn own_command() -> std::io::Result<Command> {
    let Some(launch) = IN_PYTHON.get() else { return Ok(Command::new(std::env::current_exe()?)) };
    let mut command = Command::new(&launch.python);
    command.arg(&launch.script);
    Ok(command)
}

/// Where the Python of the environment that we are installed in may be.
pub(crate) fn own_pythons() -> Vec<OsString> {
    if let Some(launch) = IN_PYTHON.get() {
        return vec![launch.python.clone().into()];
    }
    let beside = |name| Some(std::env::current_exe().ok()?.with_file_name(name).into_os_string());
    ["python3", "python.exe"].into_iter().filter_map(beside).collect()
}
