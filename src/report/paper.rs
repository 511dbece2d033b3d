//! The main tables as Markdown and as LaTeX. Every cell is escaped, so users' names stay text.

use std::path::Path;

use super::{Overview, Table};
use crate::error::Result;
use crate::store::{LATEX, MARKDOWN};
use crate::util::files::write_file;
use crate::util::names::printable;

const ROWS_ON_A_PAGE: usize = 30;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub(super) fn write(overview: &Overview, folder: &Path) -> Result<()> {
    let mut tables = vec![(overview.table_caption(), overview.table())];
    tables.extend(overview.budget_table().into_iter().chain(overview.price_table()));
    tables.extend(overview.breakdowns.iter().map(|breakdown| (breakdown.caption(), breakdown.table())));
    tables.retain(|(_, table)| !table.rows.is_empty());
    let caption = overview.data.caption();
    let all = |form: fn(&str, &Table) -> String| {
        tables.iter().map(|(caption, table)| form(caption, table)).collect::<String>()
    };
    write_file(
        &folder.join(MARKDOWN),
        format!("# mazebench summary\n\n{}.\n{}", markdown_text(&caption), all(markdown)),
    )?;
    let preamble = "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage[landscape,margin=2cm]{geometry}\n\\begin{document}\n";
    write_file(
        &folder.join(LATEX),
        format!("{preamble}\\noindent {}.\n{}\n\\end{{document}}\n", latex_text(&caption), all(latex)),
    )
}

fn markdown(caption: &str, table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let header =
        line(table.header.iter().map(|heading| markdown_text(&heading.replace('\n', " "))).collect());
    let rule = line(
        (0..table.header.len())
            .map(|column| if table.is_numeric(column) { "--:" } else { "---" }.into())
            .collect(),
    );
    let rows: String = table
        .rows
        .iter()
        .map(|row| line(row.iter().map(|cell| markdown_text(&cell.text)).collect()))
        .collect();
    format!("\n{}:\n\n{header}{rule}{rows}", markdown_text(caption))
}

fn markdown_text(text: &str) -> String {
    let escaped =
        |letter: char| if "\\`*_[]<>|&~$@".contains(letter) { format!("\\{letter}") } else { letter.into() };
    text.chars().map(printable).map(escaped).collect()
}

fn latex(caption: &str, table: &Table) -> String {
    let columns: String =
        (0..table.header.len()).map(|column| if table.is_numeric(column) { 'r' } else { 'l' }).collect();
    let line = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
    let heading_line = |above| {
        line(
            table
                .header
                .iter()
                .map(|heading| latex_text(heading.lines().nth_back(above).unwrap_or("")))
                .collect(),
        )
    };
    let header = format!("\\hline\n{}{}\\hline\n", heading_line(1), heading_line(0));
    let parts = table.rows.chunks(ROWS_ON_A_PAGE).enumerate().map(|(place, rows)| {
        let rows: String =
            rows.iter().map(|row| line(row.iter().map(|cell| latex_text(&cell.text)).collect())).collect();
        let (page, continued) = if place > 0 { ("\\clearpage\n", ", continued") } else { ("", "") };
        format!(
            "\n{page}\\begin{{table}}[!htp]\n\\centering\n\\caption{{{}{continued}.}}\n\\medskip\n\
             \\begin{{tabular}}{{{columns}}}\n{header}{rows}\\hline\n\\end{{tabular}}\n\\end{{table}}\n",
            latex_text(caption)
        )
    });
    parts.collect()
}

/// A letter that pdfLaTeX's standard fonts lack becomes its code point, so that the file always compiles.
fn latex_text(text: &str) -> String {
    let mut previous = ' ';
    let escaped = |letter: char| match (std::mem::replace(&mut previous, letter), letter) {
        (_, '#' | '$' | '%' | '&' | '_' | '{' | '}') => format!("\\{letter}"),
        (_, '\\') => "\\textbackslash{}".into(),
        (_, '~') => "\\textasciitilde{}".into(),
        (_, '^') => "\\textasciicircum{}".into(),
        (_, '`') => "\\textasciigrave{}".into(),
        // After `\\` these would be its options.
        (_, '[' | ']' | '*') => format!("{{{letter}}}"),
        // Doubled, these would be ligatures.
        (before, '-' | '<' | '>' | ',' | '\'') if before == letter => format!("{{}}{letter}"),
        (_, '×') => "$\\times$".into(),
        (_, 'µ') => "$\\mu$".into(),
        (_, '–') => "--".into(),
        (_, '⁻') => "\\textsuperscript{-}".into(),
        _ if let Some(digit) = SUPERSCRIPTS.chars().position(|raised| raised == letter) => {
            format!("\\textsuperscript{{{digit}}}")
        }
        (_, ' '..='~' | 'À'..='ž') if !"ĦħĸĿŀŉŦŧ".contains(letter) => letter.into(),
        _ => format!("<U+{:04X}>", u32::from(letter)),
    };
    text.chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(markdown_text("a|b_<i>[x](y)"), r"a\|b\_\<i\>\[x\](y)");
        assert_eq!(
            latex_text(r"[\input{x}]_5%&--é迷"),
            r"{[}\textbackslash{}input\{x\}{]}\_5\%\&-{}-é<U+8FF7>"
        );
        assert_eq!(latex_text("10¹²× 3 µs"), r"10\textsuperscript{1}\textsuperscript{2}$\times$ 3 $\mu$s");
    }
}
