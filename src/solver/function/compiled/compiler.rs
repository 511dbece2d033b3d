//! Running a compiler, and finding the first error in what it prints.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::sources::{SourceFile, is_same};
use crate::error::{Error, InFile};
use crate::solver::limits::{Ending, Limits};
use crate::solver::scratch::Scratch;
use crate::util::words::count;

/// For one run of a compiler. An ordinary file takes a few seconds, but a template can unfold without end.
const LIMITS: Limits = Limits { time: Duration::from_secs(90), megabytes: 4000 };

/// The name of the glue's file, without its extension.
pub(super) const GLUE: &str = "MazebenchGlue";

/// What a toolchain is asked to compile.
pub(super) struct Job<'a> {
    pub files: &'a [SourceFile],
    pub glue: &'a str,
    /// Whether the usual headers or imports are added, as a judging site or an IDE does.
    pub adds_imports: bool,
    pub scratch: Scratch,
}

/// The command that starts the program.
pub(super) type Built = Result<Vec<OsString>, BuildError>;

#[derive(Clone, Debug)]
pub(crate) enum BuildError {
    /// The user's code does not compile, whatever the glue.
    InFile(Diagnostic),
    InGlue(Diagnostic),
    /// Such as a missing compiler.
    Other(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    /// The file and the line. An error of the linker has none.
    pub place: Option<(PathBuf, usize)>,
    pub message: String,
}

/// The first of these programs that is on the PATH and works.
pub(super) fn first_installed(programs: &[&'static str], flag: &str) -> Option<&'static str> {
    programs.iter().copied().find(|program| {
        let status = Command::new(program).arg(flag).stdout(Stdio::null()).stderr(Stdio::null()).status();
        status.is_ok_and(|status| status.success())
    })
}

impl Job<'_> {
    pub fn lacks(&self, what: &str) -> BuildError {
        let file = self.files[0].path.display();
        Error::new(format!("{file}: it needs {what}; install that and put it on the PATH")).into()
    }

    /// Writes each of the user's files into the scratch folder, as `adapt` changes it.
    pub fn copy_files(&self, adapt: impl Fn(&SourceFile) -> String) -> Result<Vec<PathBuf>, Error> {
        let copy = |(file, name): (&SourceFile, PathBuf)| self.scratch.write(name, &adapt(file));
        self.files.iter().zip(self.names_of_copies()).map(copy).collect()
    }

    /// Within the scratch folder. The copies lie as the files do, so that `#include "lib/grid.h"` finds a copy.
    fn names_of_copies(&self) -> Vec<PathBuf> {
        let whole = |file: &SourceFile| {
            let folder = Path::new(".").join(&file.path).with_file_name("");
            folder.canonicalize().unwrap_or(folder).join(file.path.file_name().unwrap_or_default())
        };
        let paths: Vec<PathBuf> = self.files.iter().map(whole).collect();
        let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
        let depth = paths[0].ancestors().skip(1).find(holds_all).map_or(0, |top| top.components().count());
        let name = |path: &PathBuf| {
            let parts = path.components().skip(depth).filter(|part| matches!(part, Component::Normal(_)));
            Path::new("yours").join(parts.collect::<PathBuf>())
        };
        paths.iter().map(name).collect()
    }

    /// The user's file, of which a compiler has named the copy.
    fn original_of(&self, copy: &Path) -> Option<&SourceFile> {
        let folder = &self.scratch.path;
        let is_copy = |name: &PathBuf| is_same(&folder.join(name), &folder.join(copy));
        self.files.get(self.names_of_copies().iter().position(is_copy)?)
    }

    pub fn run(&self, compiler: &mut Command) -> Result<(), BuildError> {
        let (folder, program) = (&self.scratch.path, compiler.get_program().to_owned());
        let log = folder.join("compiler.log");
        let output = File::create(&log).in_file(&log)?;
        // Errors are found by their English words.
        compiler.env("LANGUAGE", "en").env("DOTNET_CLI_UI_LANGUAGE", "en");
        compiler.current_dir(folder).stdin(Stdio::null());
        compiler.stdout(output.try_clone().in_file(&log)?).stderr(output);
        let command = std::mem::replace(compiler, Command::new(&program));
        let (file, program) = (self.files[0].path.display(), program.display());
        let ending = LIMITS.run(command, &AtomicBool::new(false));
        let excess = match ending.map_err(|error| Error::new(format!("cannot start `{program}`: {error}")))? {
            Ending::Exited(status) if status.success() => return Ok(()),
            Ending::Exited(_) => {
                return Err(self.blame(&String::from_utf8_lossy(&fs::read(&log).in_file(&log)?)));
            }
            Ending::OutOfMemory => format!("{} MB of memory", count(LIMITS.megabytes)),
            Ending::OutOfTime | Ending::Cancelled => format!("{} seconds", LIMITS.time.as_secs()),
        };
        Err(Error::new(format!(
            "{file}: `{program}` was stopped, as it took over {excess}. See whether the file compiles by itself"
        ))
        .into())
    }

    fn blame(&self, output: &str) -> BuildError {
        let lines: Vec<&str> = output.lines().collect();
        let is_error = |line: &&str| line.contains("error") && diagnostic(line).is_some();
        let Some(first) = lines.iter().position(is_error) else {
            let is_of_the_linker = |line: &&&str| line.contains("undefined") || line.contains("multiple def");
            let line =
                lines.iter().find(is_of_the_linker).or(lines.first()).unwrap_or(&"the compiler failed");
            let message = line.rsplit("): ").next().unwrap_or(line).to_owned();
            return BuildError::InFile(Diagnostic { place: None, message });
        };
        let mut error = diagnostic(lines[first]).expect("it is an error");
        // javac names a missing symbol three lines further down.
        if let Some(symbol) = lines.get(first + 3).and_then(|line| line.trim().strip_prefix("symbol:")) {
            error.message += &format!(": {}", symbol.trim());
        }
        if let Some((path, _)) = &mut error.place
            && let Some(original) = self.original_of(path)
        {
            path.clone_from(&original.path);
        }
        // An error in a template comes after the line that asked for the template.
        if lines[..=first].iter().any(|line| line.contains(GLUE)) {
            BuildError::InGlue(error)
        } else {
            BuildError::InFile(error)
        }
    }
}

/// From `FILE:LINE:COLUMN: error: TEXT`, `FILE:LINE: error: TEXT` or `FILE(LINE,COLUMN): error CODE: TEXT`.
fn diagnostic(line: &str) -> Option<Diagnostic> {
    let (place, rest) = line.split_once(": error").or(line.split_once(": fatal error"))?;
    let file = place.trim_end_matches(|sign: char| sign.is_ascii_digit() || ":(,)".contains(sign));
    // The digit in `collect2` is no line.
    let numbers = place[file.len()..].strip_prefix([':', '('])?;
    let number = numbers.split([':', ',', ')']).next()?.parse().ok()?;
    let (_, message) = rest.split_once(": ")?;
    // dotnet ends each line with the project's path in brackets.
    let message = message
        .strip_suffix(".csproj]")
        .and_then(|text| text.rsplit_once(" ["))
        .map_or(message, |parts| parts.0);
    Some(Diagnostic { place: Some((file.trim().into(), number)), message: message.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compiler_gives_a_file_a_line_and_a_message() {
        for (line, file) in [
            ("C:\\a 2\\b.cpp:12:5: fatal error: no: good", "C:\\a 2\\b.cpp"),
            ("B.java:12: error: no: good", "B.java"),
            ("b (1).cs(12,5): error CS1002: no: good [/x/y.csproj]", "b (1).cs"),
        ] {
            let expected = Diagnostic { place: Some((file.into(), 12)), message: "no: good".into() };
            assert_eq!(diagnostic(line), Some(expected));
        }
        assert_eq!(diagnostic("collect2: error: ld returned 1 exit status"), None);
    }
}
