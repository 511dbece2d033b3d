//! What the user names on the command line: a file, a function in it, or saved glue.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Script;
use crate::error::{InFile, Result, bail};
use crate::format::Source;
use crate::util::files::write_file;

/// The first line of saved glue is a comment: these words, and the path from there to the file with the search.
const HEADING: &str = "Glue for ";

/// Source code that defines `find_path(grid, start, goal)`, and sees the names of a script as if it stood at its end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Glue {
    pub source: String,
    /// `None` for a draft that the user has not saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
}

pub(crate) struct Target {
    pub script: Script,
    /// `function` or `Class.method`.
    pub function: Option<String>,
    pub glue: Option<Glue>,
}

impl Target {
    /// From `FILE` or `FILE:FUNCTION`.
    pub fn named(text: &str) -> Result<Self> {
        let is_name = |name: &str| !name.contains(['/', '\\']) && !Path::new(text).is_file();
        let (file, name) = text.rsplit_once(':').filter(|parts| is_name(parts.1)).unzip();
        let script = Script::at(PathBuf::from(file.unwrap_or(text)))?;
        let source = Source::read(&script.path)?.text().into_owned();
        let Some(glued) = glued_file(&source) else {
            return Ok(Self { script, function: name.map(String::from), glue: None });
        };
        let glued_path = script.path.parent().unwrap_or(Path::new("")).join(glued);
        if !glued_path.is_file() {
            bail!(
                "{}:1: this is glue for {glued}, which is not there; correct the path in that line",
                script.path.display()
            );
        }
        let glue = Glue { source, file: Some(script.path) };
        Ok(Self { script: Script::at(glued_path)?, function: None, glue: Some(glue) })
    }
}

impl Glue {
    /// Whether `source` is saved glue for a file of this name.
    pub fn is_for(source: &str, name: &str) -> bool {
        glued_file(source).is_some_and(|file| Path::new(file).ends_with(name))
    }
}

fn glued_file(source: &str) -> Option<&str> {
    let line = source.lines().next()?.trim();
    let comment = line.strip_prefix('#').or(line.strip_prefix("//"))?;
    comment.trim_start().strip_prefix(HEADING)
}

impl Script {
    /// Writes a draft as a file that [`Target::named`] takes.
    pub fn save_glue(&self, draft: &str, file: &Path) -> Result<()> {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let from = folder.canonicalize().in_file(folder)?;
        let to = self.path.canonicalize().in_file(&self.path)?;
        let path = relative(&from, &to).to_string_lossy().replace(['\r', '\n'], " ");
        write_file(file, format!("{} {HEADING}{path}\n{draft}", self.language.comment()))
    }
}

/// Both must be canonical. Between two drives, the result is `to` itself.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Path::new("..").as_os_str());
    up.chain(to.components().skip(shared).map(|part| part.as_os_str())).collect()
}
