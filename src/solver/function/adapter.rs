//! The source of each language's adapter, and of the script that runs a file as a program.

use super::Language;

macro_rules! files {
    ($folder:literal, $extension:literal, $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".", $extension)))),*]
    };
}

/// Each file imports only those before it.
const PYTHON: &[(&str, &str)] = files!(
    "python",
    "py",
    "notebook",
    "sources",
    "answers",
    "patience",
    "screens",
    "loading",
    "variables",
    "listing",
    "calling",
    "tracing",
    "watching",
    "serving"
);
const JAVASCRIPT: &[(&str, &str)] = files!(
    "javascript",
    "js",
    "sources",
    "answers",
    "syntax",
    "surroundings",
    "screens",
    "imports",
    "loading",
    "variables",
    "listing",
    "calling",
    "tracing",
    "watching",
    "serving"
);

impl Language {
    /// The interpreter's arguments that start the adapter.
    pub(super) fn boot(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["-c", include_str!("python/boot.py")],
            Self::Javascript => &["-e", include_str!("javascript/boot.js"), "--"],
            Self::Compiled(_) => &[],
        }
    }

    /// The first line of the adapter's stdin.
    pub(super) fn adapter_files(self) -> String {
        let files = match self {
            Self::Python => PYTHON,
            Self::Javascript => JAVASCRIPT,
            Self::Compiled(_) => &[],
        };
        format!("{}\n", serde_json::json!(files))
    }

    /// The interpreter's arguments that come before a file and the folder to run it in.
    pub(super) fn as_program(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["-c", include_str!("python/as_program.py")],
            Self::Javascript => &["-e", include_str!("javascript/as_program.js"), "--"],
            Self::Compiled(_) => &[],
        }
    }
}
