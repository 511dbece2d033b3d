//! Running a compiler, and finding the first error in what it prints.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::scratch::Scratch;
use super::sources::SourceFile;
use crate::error::Error;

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

    /// Writes each of the user's files into the scratch folder, under its own name, as `adapt` changes it.
    pub fn copy_files(&self, adapt: impl Fn(&SourceFile) -> String) -> Result<Vec<PathBuf>, Error> {
        let copy = |file: &SourceFile| {
            let name = file.path.file_name().unwrap_or_default();
            self.scratch.write(Path::new("yours").join(name), &adapt(file))
        };
        self.files.iter().map(copy).collect()
    }

    pub fn run(&self, compiler: &mut Command) -> Result<(), BuildError> {
        // Errors are found by their English words.
        compiler.env("LANGUAGE", "en").env("DOTNET_CLI_UI_LANGUAGE", "en");
        let output = compiler.current_dir(&self.scratch.path).stdin(Stdio::null()).output();
        let program = compiler.get_program().display();
        let output = output.map_err(|error| Error::new(format!("cannot start `{program}`: {error}")))?;
        if output.status.success() {
            return Ok(());
        }
        Err(self.blame(&String::from_utf8_lossy(&[output.stderr, output.stdout].concat())))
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
            && let Some(original) = self.files.iter().find(|file| file.path.file_name() == path.file_name())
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
    let number = place[file.len()..].split([':', '(', ',', ')']).find_map(|digits| digits.parse().ok())?;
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
