//! What stands round the body of a draft, so that it sees the names that the search sees.

use super::code::Code;
use super::outline::Place;
use crate::solver::compiled::{Dialect, SourceFile};

/// `place` is that of the search.
pub(super) fn framed(mut code: Code, body: &[String], place: &Place, file: &SourceFile) -> String {
    let mut heads = Vec::new();
    match code.dialect {
        Dialect::Cpp => heads.push(
            "Mazebench::Answer find_path(const Mazebench::Grid& grid, Mazebench::Cell start, Mazebench::Cell goal)".into(),
        ),
        Dialect::Java => {
            statements(file, &["package", "import"]).for_each(|line| code.line(line));
            code.line("import mazebench.Mazebench;\n");
            heads.push("class MazebenchGlue".into());
            heads.push("static Mazebench.Answer findPath(Mazebench.Grid grid, int[] start, int[] goal) throws Exception".into());
        }
        Dialect::Csharp => {
            statements(file, &["using"]).for_each(|line| code.line(line));
            heads.extend((!place.namespaces.is_empty()).then(|| format!("namespace {}", place.namespaces.join("."))));
            heads.push("static class MazebenchGlue".into());
            heads.push("static Mazebench.Answer FindPath(Mazebench.Grid grid, int[] start, int[] goal)".into());
        }
    }
    heads.iter().for_each(|head| code.open(head));
    body.iter().for_each(|line| code.line(line));
    heads.iter().for_each(|_| code.close());
    code.lines.join("\n") + "\n"
}

/// The statements before the first class that begin with one of these words.
fn statements<'a>(file: &'a SourceFile, words: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let top = file.tokens.iter().take_while(|token| token.text != "class");
    let starts = top.filter(|token| words.contains(&&*token.text));
    starts.filter_map(|token| file.text[token.offset..].split_inclusive(';').next())
}
