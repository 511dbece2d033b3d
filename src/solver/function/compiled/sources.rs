//! The user's file, and the files beside it that it needs.

use std::fs;
use std::path::{Path, PathBuf};

use super::Dialect;
use super::tokens::{Token, is_word, tokens_of};
use crate::error::Result;
use crate::format::{Source, extension};

/// A folder with more source files than this is a collection, and not one program.
const MOST_NEIGHBOURS: usize = 200;

pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub tokens: Vec<Token>,
}

impl SourceFile {
    fn read(path: &Path) -> Result<Self> {
        let text = Source::read(path)?.text().into_owned();
        Ok(Self { path: path.to_owned(), tokens: tokens_of(&text), text })
    }

    /// The file at `path` comes first.
    pub fn with_neighbours(path: &Path, dialect: Dialect) -> Result<Vec<Self>> {
        let mut files = vec![Self::read(path)?];
        match dialect {
            Dialect::Cpp => add_included(&mut files),
            Dialect::Csharp | Dialect::Java => add_named(&mut files),
        }
        Ok(files)
    }

    pub fn has(&self, text: &str) -> bool {
        self.tokens.iter().any(|token| token.text == text)
    }

    /// Each keyword that declares a type, with the type's name.
    pub(super) fn types(&self) -> impl Iterator<Item = (&Token, &str)> {
        self.tokens.array_windows().filter_map(|[keyword, name]| {
            let declares = ["class", "struct", "interface", "enum", "record"].contains(&&*keyword.text);
            (declares && is_word(&name.text) && name.text != "where").then_some((keyword, &*name.text))
        })
    }

    /// The files of its lines `#include "FILE"`.
    pub(super) fn includes(&self) -> impl Iterator<Item = PathBuf> {
        self.tokens.iter().filter_map(|token| {
            let rest = token.text.strip_prefix('#')?.trim_start().strip_prefix("include")?;
            let (name, _) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
            Some(self.path.parent()?.join(name))
        })
    }

    /// The parts of the name after each `keyword`, which is `package` or `import`.
    pub(super) fn names_after(&self, keyword: &str) -> Vec<Vec<&str>> {
        let statements = self.tokens.split(|token| token.text == ";");
        let names =
            statements.filter(|statement| statement.first().is_some_and(|first| first.text == keyword));
        names
            .map(|name| name[1..].iter().map(|token| &*token.text).filter(|&part| part != ".").collect())
            .collect()
    }

    /// Its own, and those of the packages of its program that it imports.
    fn folders_in_view(&self) -> Vec<PathBuf> {
        let own = self.path.parent().unwrap_or(Path::new(""));
        let package = self.names_after("package").pop().unwrap_or_default();
        let folder_of = |import: Vec<&str>| {
            let other = &import[..import.len().saturating_sub(1)];
            let shared = package.iter().zip(other).take_while(|(a, b)| a == b).count();
            let steps = package[shared..].iter().map(|_| "..").chain(other[shared..].iter().copied());
            own.join(steps.collect::<PathBuf>())
        };
        std::iter::once(own.to_owned()).chain(self.names_after("import").into_iter().map(folder_of)).collect()
    }

    fn declares(&self, name: &str) -> bool {
        self.types().any(|(_, declared)| declared == name)
    }
}

/// Each header, and the source file of the same name.
fn add_included(files: &mut Vec<SourceFile>) {
    let mut next = 0;
    while next < files.len().min(MOST_NEIGHBOURS) {
        let mut wanted: Vec<PathBuf> = files[next].includes().collect();
        if is_header(&files[next].path) {
            wanted.extend(["cpp", "cc", "cxx"].map(|ending| files[next].path.with_extension(ending)));
        }
        for path in wanted {
            if !files.iter().any(|file| is_same(&file.path, &path)) {
                files.extend(SourceFile::read(&path));
            }
        }
        next += 1;
    }
}

pub(super) fn is_header(path: &Path) -> bool {
    extension(path).starts_with('h')
}

pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    let whole = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    whole(a) == whole(b)
}

/// The files in view that declare a type which is named and missing. One that declares a type again
/// belongs to another program.
fn add_named(files: &mut Vec<SourceFile>) {
    let (mut others, mut folders) = (Vec::new(), Vec::new());
    loop {
        for folder in files.iter().flat_map(SourceFile::folders_in_view) {
            if !folders.iter().any(|known: &PathBuf| is_same(known, &folder)) {
                others.extend(others_in_folder(&folder, &files[0].path));
                folders.push(folder);
            }
        }
        let is_needed = |other: &SourceFile| {
            let is_declared = |name: &str| files.iter().any(|file| file.declares(name));
            let is_named = |name: &str| files.iter().any(|file| file.has(name));
            let is_rival = !other.has("partial") && other.types().any(|(_, name)| is_declared(name));
            !is_rival && other.types().any(|(_, name)| is_named(name) && !is_private(other, name))
        };
        let Some(place) = others.iter().position(is_needed) else { return };
        files.push(others.remove(place));
    }
}

/// A file with a `main` of its own keeps its helper types to itself.
fn is_private(file: &SourceFile, name: &str) -> bool {
    (file.has("main") || file.has("Main")) && file.path.file_stem().is_none_or(|stem| stem != name)
}

fn others_in_folder(folder: &Path, path: &Path) -> Vec<SourceFile> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.retain(|other| extension(other) == extension(path) && !is_same(other, path));
    paths.sort();
    paths.iter().take(MOST_NEIGHBOURS).flat_map(|other| SourceFile::read(other)).collect()
}
