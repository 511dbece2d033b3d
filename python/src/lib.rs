//! The extension module `_mazebench.native`. The package `mazebench` is its only user, and holds the public API.
//!
//! Arrays cross as bytes, row by row, so this crate needs nothing of numpy. Cells cross as (row, column).

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with `--profile wheel`");

mod convert;
mod grid;
mod pathfinder;
mod pool;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs the `mazebench` command, and gives its exit status. The process must do nothing else.
#[pyfunction]
fn command(py: Python<'_>, python: PathBuf, script: PathBuf, arguments: Vec<OsString>) -> u8 {
    // The command does not expect to outlive a panic on any of its threads.
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        std::process::abort();
    }));
    let status = py.detach(|| mazebench::main_in_python(python, script, arguments));
    // A reader that has gone away is not an error.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod native {
    #[pymodule_export]
    use super::{
        command,
        grid::Grid,
        pathfinder::{Pathfinder, Search},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
