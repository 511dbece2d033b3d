//! What a folder holds: a submission for each file and each subfolder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::imports::{beginning, uses};
use super::likeliest::{is_source, likeliest_first};
use super::out_folder::LIST;
use crate::error::{InFile, Result, bail};
use crate::format::{extension, file_name};
use crate::util::names::printable;

/// The subfolder of the marks that has a file for each student.
pub(crate) const FEEDBACK: &str = "feedback";
/// Systems and tools make these, and students do not write them.
const CLUTTER: [&str; 7] =
    ["__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini"];
/// A folder that holds one of these is a virtual environment, whatever its name.
const SIGNS_OF_AN_ENVIRONMENT: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// What such an environment is made of. A student may have made it in the project's own folder, so the rest is kept.
const PARTS_OF_AN_ENVIRONMENT: [&str; 10] =
    ["bin", "conda-meta", "dlls", "etc", "include", "lib", "lib64", "library", "scripts", "share"];
const ARCHIVES: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];
/// Most systems allow 255 bytes in a file's name, and we add a few.
const MOST_BYTES_IN_NAME: usize = 200;

pub(crate) struct Submission {
    /// That of the file or the subfolder.
    pub(super) name: String,
    /// Where `files` are. For a lone file, that is the folder of all submissions.
    pub(super) folder: PathBuf,
    pub(super) is_subfolder: bool,
    /// All that go into a working copy. A lone file comes first, and then those beside it that it uses.
    pub(super) files: Vec<PathBuf>,
    /// The files to try, the likeliest first, or why there is none.
    pub(super) candidates: std::result::Result<Vec<PathBuf>, String>,
    /// The name, made safe for a file of ours and unlike that of any other submission.
    stem: String,
}

/// Sorted by name. The folder `out` is no submission, although it may lie among them.
pub(crate) fn submissions_in(folder: &Path, out: &Path) -> Result<Vec<Submission>> {
    let out = fs::canonicalize(out).unwrap_or_default();
    if fs::canonicalize(folder).in_file(folder)? == out {
        bail!("{} holds the submissions; give --out another folder", folder.display());
    }
    let holds_out = |path: &Path| fs::canonicalize(path).is_ok_and(|path| out.starts_with(path));
    let (mut submissions, mut stems) = (Vec::new(), HashSet::new());
    let paths = entries(folder).in_file(folder)?;
    for path in &paths {
        let submission = Submission::at(path, &paths, unused_stem(&file_name(path), &mut stems));
        if submission.candidates.is_ok() || !holds_out(path) {
            submissions.push(submission);
        }
    }
    if submissions.is_empty() {
        bail!("{} holds no submission; it needs a file or a subfolder for each student", folder.display());
    }
    Ok(submissions)
}

impl Submission {
    /// `beside` is all that the folder of submissions holds.
    fn at(path: &Path, beside: &[PathBuf], stem: String) -> Self {
        let is_subfolder = path.is_dir();
        let folder = if is_subfolder { path } else { path.parent().unwrap_or(path) };
        let found = if is_subfolder { files_under(path) } else { with_files_used(path, beside) };
        let relative = |file: &PathBuf| file.strip_prefix(folder).unwrap_or(file).to_owned();
        let files: Vec<PathBuf> = found.iter().flatten().map(relative).collect();
        let own = if is_subfolder { &files[..] } else { &files[..files.len().min(1)] };
        let candidates = match found {
            Err(error) => Err(format!("It cannot be read: {error}.")),
            Ok(_) if own.iter().any(|file| is_source(file)) => Ok(likeliest_first(folder, own)),
            Ok(_) => Err(why_no_source(own, is_subfolder).to_owned()),
        };
        Self { name: file_name(path), folder: folder.to_owned(), is_subfolder, files, candidates, stem }
    }

    /// The files beside a lone file that it uses.
    pub(super) fn borrowed_files(&self) -> &[PathBuf] {
        self.files.get(1..).filter(|_| !self.is_subfolder).unwrap_or_default()
    }

    /// Within the folder of marks.
    pub(super) fn feedback_file(&self) -> String {
        format!("{FEEDBACK}/{}.txt", self.stem)
    }

    /// Within the folder of marks.
    pub(super) fn failure_file(&self) -> String {
        format!("failures/{}.txt", self.stem)
    }
}

fn why_no_source(files: &[PathBuf], is_subfolder: bool) -> &'static str {
    let has_archive = files.iter().any(|file| ARCHIVES.contains(&extension(file).as_str()));
    match (is_subfolder, has_archive) {
        (true, true) => "It holds an archive, and no source file. Unpack the archive.",
        (true, false) if files.is_empty() => "The folder is empty.",
        (true, false) => "It holds no source file in a language that can be checked.",
        (false, true) => "It is an archive. Unpack it into a folder of its own.",
        (false, false) => "It is not a source file in a language that can be checked.",
    }
}

/// A teacher may have handed out a module or a map. No other file is copied, as it could hide a module of the same name.
fn with_files_used(path: &Path, beside: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    // Reading a named pipe would never end.
    if !fs::metadata(path)?.is_file() {
        return Ok(Vec::new());
    }
    let (mut files, mut unread) = (vec![path.to_owned()], vec![path]);
    while let Some(file) = unread.pop() {
        let source = if is_source(file) { beginning(file) } else { continue };
        for other in beside {
            if !files.contains(other) && uses(&source, other) && other.is_file() {
                files.push(other.clone());
                unread.push(other);
            }
        }
    }
    Ok(files)
}

fn files_under(top: &Path) -> io::Result<Vec<PathBuf>> {
    let real_top = fs::canonicalize(top)?;
    // A link may lead in a circle, or to another student's work.
    let is_own_file =
        |path: &Path| path.is_file() && fs::canonicalize(path).is_ok_and(|real| real.starts_with(&real_top));
    let (mut files, mut folders) = (Vec::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in entries(&folder)? {
            if path.is_dir() && !path.is_symlink() {
                folders.push(path);
            } else if is_own_file(&path) {
                files.push(path);
            }
        }
    }
    Ok(files)
}

/// Sorted by name, and without clutter.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(path));
    paths.sort_by_cached_key(|path| file_name(path));
    Ok(paths)
}

fn is_clutter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let is_in_environment = SIGNS_OF_AN_ENVIRONMENT.iter().any(|sign| path.with_file_name(sign).exists());
    let is_of_environment = is_in_environment && PARTS_OF_AN_ENVIRONMENT.contains(&name.as_str());
    name.starts_with('.') || CLUTTER.contains(&name.as_str()) || is_of_environment || holds_only_marks(path)
}

fn holds_only_marks(folder: &Path) -> bool {
    let has_source = || files_under(folder).is_ok_and(|files| files.iter().any(|file| is_source(file)));
    folder.join(LIST).exists() && (folder.is_symlink() || !has_source())
}

/// `taken` is in lower case, because some systems ignore case in file names.
fn unused_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let is_unsafe = |letter: char| printable(letter) != letter || "\t\\/:*?\"<>|".contains(letter);
    let safe = name[..name.floor_char_boundary(MOST_BYTES_IN_NAME)].replace(is_unsafe, "_");
    let (mut stem, mut copies) = (safe.clone(), 1);
    while !taken.insert(stem.to_lowercase()) {
        copies += 1;
        stem = format!("{safe}-{copies}");
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_submissions_share_a_feedback_file() {
        let mut taken = HashSet::new();
        let stems = ["a?.py", "a\n.py", "A_.py"].map(|name| unused_stem(name, &mut taken));
        assert_eq!(stems, ["a_.py", "a_.py-2", "A_.py-3"]);
        assert_eq!(unused_stem(&"迷".repeat(85), &mut taken), "迷".repeat(66));
    }
}
