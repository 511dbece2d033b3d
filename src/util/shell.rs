//! Words as the user's shell wants them, and the words of a solver's command.

#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    Posix,
    Windows,
}

const HERE: System = if cfg!(windows) { System::Windows } else { System::Posix };

/// One word for the user's shell, whatever is in it.
pub(crate) fn quoted(word: &str) -> String {
    HERE.quoted(word)
}

/// Quotes group words. On Windows a backslash is part of a path, and escapes nothing. `None` if a quote stays open.
pub(crate) fn split(command: &str) -> Option<Vec<String>> {
    HERE.split(command)
}

/// What `split` takes apart again.
pub(crate) fn join(words: &[String]) -> String {
    HERE.join(words)
}

impl System {
    fn quoted(self, word: &str) -> String {
        match self {
            Self::Posix => shlex::try_quote(word).map_or_else(|_| word.into(), String::from),
            // PowerShell cuts a bare `-x.y` in two.
            Self::Windows if is_plain(word) && !(word.starts_with('-') && word.contains(['.', ':'])) => {
                word.into()
            }
            // PowerShell and cmd both read double quotes, but would expand or drop these inside them.
            Self::Windows if !word.contains(['$', '`', '%', '"', '“', '”', '„']) && !word.ends_with('\\') =>
            {
                format!("\"{word}\"")
            }
            Self::Windows => {
                let doubled =
                    |mark: char| mark.to_string().repeat(if "'‘’‚‛".contains(mark) { 2 } else { 1 });
                format!("'{}'", word.chars().map(doubled).collect::<String>())
            }
        }
    }

    fn split(self, command: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shlex::split(command),
            // No argument can hold a NUL, so it can stand in for the backslash.
            Self::Windows => shlex::split(&command.replace('\\', "\0"))
                .map(|words| words.iter().map(|word| word.replace('\0', "\\")).collect()),
        }
    }

    fn join(self, words: &[String]) -> String {
        let grouped = |word: &String| match self {
            Self::Posix => self.quoted(word),
            Self::Windows if is_plain(word) => word.clone(),
            // Windows PowerShell loses double quotes inside an argument.
            Self::Windows => format!("'{}'", word.replace('\'', "'\"'\"'")),
        };
        words.iter().map(grouped).collect::<Vec<_>>().join(" ")
    }
}

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|mark| mark.is_alphanumeric() || "_-+.:/\\=".contains(mark))
}

#[cfg(test)]
mod tests {
    use super::System::{Posix, Windows};

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_alone() {
        assert_eq!(Windows.split(r".\bin\Solver.exe -v").unwrap(), [r".\bin\Solver.exe", "-v"]);
        assert_eq!(
            Windows.split(r#""C:\Program Files\O'Neil\" '\\host\a b'"#).unwrap(),
            [r"C:\Program Files\O'Neil\", r"\\host\a b"]
        );
        assert_eq!(Posix.split(r"./my\ solver -v").unwrap(), ["./my solver", "-v"]);
        assert_eq!(Windows.split("'open"), None);
    }

    #[test]
    fn joined_words_come_apart_again() {
        let words = [r"C:\a b\", "it's", "\"", "", "#1", "$x", "plain"].map(String::from);
        for system in [Posix, Windows] {
            assert_eq!(system.split(&system.join(&words)).unwrap(), words, "{system:?}");
        }
    }

    #[test]
    fn windows_gets_double_quotes_unless_a_shell_would_act_on_the_word() {
        for (word, written) in [
            (r"results\failure-1.txt", r"results\failure-1.txt"),
            (r"my levels\a.txt", r#""my levels\a.txt""#),
            ("mine=py 'my astar.py'", r#""mine=py 'my astar.py'""#),
            ("#", "\"#\""),
            ("-Dx.y=1", "\"-Dx.y=1\""),
            ("$(it's)", "'$(it''s)'"),
        ] {
            assert_eq!(Windows.quoted(word), written);
        }
    }
}
