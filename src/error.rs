//! The one error type: a message for the user that names the place, the cause and the remedy.

use std::fmt::{self, Display};
use std::path::Path;

/// Bad input or an I/O failure. Its text is meant for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// Flags that would get past it, for the user to check and add to the command.
    pub(crate) proposal: Vec<String>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), proposal: Vec::new() }
    }

    pub(crate) fn at_line(line: usize, message: impl Display) -> Self {
        Self::new(format!("line {line}: {message}"))
    }

    pub(crate) fn proposing(self, words: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { proposal: words.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn and(self, more: impl Display) -> Self {
        Self { message: format!("{}\nAlso, {more}", self.message), ..self }
    }

    /// Puts a place in front of the message, and keeps the proposal.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Puts the file's name in front of an error.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }
}

/// Returns early with a formatted [`Error`].
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::Error::new(format!($($message)*))) };
}
pub(crate) use bail;
