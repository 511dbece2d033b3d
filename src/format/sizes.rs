//! Lines of numbers above or below a grid that are not rows of it: its size, or something that we cannot know.

use super::marks::{SEPARATORS, most_common, number};
use super::titles::{Line, is_filled, shape, words};
use crate::error::{Error, Result};
use crate::util::words::counted;

/// The lines after the size. A line of other numbers is refused, since it may give the ends.
pub(super) fn strip<'a, 'b>(lines: &'b [Line<'a>], notes: &mut Vec<String>) -> Result<&'b [Line<'a>]> {
    let filled: Vec<&Line> = lines.iter().filter(|line| is_filled(line)).collect();
    let is_numeric = |line: &str| !line.starts_with(' ') && words(line).all(|word| number(word).is_some());
    // Of shapes that are equally common, the grid's is the longest.
    let mut by_length: Vec<&str> = filled.iter().map(|line| line.1).collect();
    by_length.sort_by_key(|line| std::cmp::Reverse(line.trim().len()));
    let usual = most_common(by_length.iter().map(|line| shape(line)));
    // Where spaces are floor, rows have many shapes.
    let drawn: Vec<&str> = by_length.iter().copied().filter(|line| !is_numeric(line)).collect();
    let longest = drawn.first().filter(|_| {
        2 * drawn.len() > filled.len() && drawn.iter().any(|line| line.trim().contains(' ') && !shape(line).1)
    });
    let row = longest.or(by_length.iter().find(|line| Some(shape(line)) == usual));
    let Some(&row) = row.filter(|_| filled.len() > 2) else { return Ok(lines) };
    let is_stray = |line: &&&Line| {
        let numbers_columns = words(line.1).count() + 1 == words(row).count()
            && shape(row).1
            && [0, 1]
                .into_iter()
                .any(|first| words(line.1).zip(first..).all(|(word, n)| word.parse() == Ok(n)));
        // As long as a drawn row, it may be one, unless only it has digits.
        let is_a_heading = || {
            words(line.1).count() > 1
                && words(line.1).any(|word| ["0", "1"].contains(&word))
                && drawn.len() + 1 == filled.len()
                && !drawn.iter().any(|row| row.contains(|mark: char| mark.is_ascii_digit()))
        };
        is_numeric(line.1)
            && words(line.1).next().is_some()
            && shape(line.1) != shape(row)
            && (is_numeric(row) || line.1.trim().len() != row.trim().len() || is_a_heading())
            && !numbers_columns
    };
    let above = filled.iter().take_while(is_stray).count();
    let below = filled[above..].iter().rev().take_while(is_stray).count();
    let height = filled.len() - above - below;
    let whole =
        |line: &Line| words(line.1).take(3).map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>();
    let is_side =
        |side: &usize| *side > 1 && [height, words(row).count(), row.trim().chars().count()].contains(side);
    let size_lines = match filled[..above].iter().take(2).map_while(|line| whole(line)).collect::<Vec<_>>()[..]
    {
        [ref a, ref b] if a.len() == 1 && b.len() == 1 && [a[0], b[0]].contains(&height) => 2,
        [ref side, ..] if side.len() == 1 && is_side(&side[0]) => 1,
        [ref sides, ..] if sides.len() == 2 && sides.contains(&height) && sides.iter().all(is_side) => 1,
        _ => 0,
    };
    // Among spaces for floor, a row may have nothing but the digits that the other rows have too.
    let has_spaces = drawn.iter().any(|row| row.trim_end().contains(' '))
        && !drawn.iter().any(|row| row.contains(['0', '.']) || row.contains(SEPARATORS));
    let is_drawn = |mark: char| drawn.iter().any(|row| row.contains(mark));
    let may_be_row = |line: &Line| has_spaces && line.1.chars().all(is_drawn);
    let strays = filled[size_lines..above].iter().chain(&filled[filled.len() - below..]);
    // Terrain too may be all that an edge has, unless an unbroken wall shuts it out.
    let is_terrain = |line: &Line| {
        let mut digits = line.1.chars().filter(|&mark| mark != ' ');
        let inner = filled[if line.0 < filled[above].0 { above } else { above + height - 1 }].1.trim_end();
        has_spaces
            && digits
                .next()
                .is_some_and(|first| ('2'..='9').contains(&first) && digits.all(|digit| digit == first))
            && line.1.trim_end().len() <= row.trim_end().len()
            && (inner.len() < row.trim_end().len() || inner.contains(|mark| " SGE23456789".contains(mark)))
    };
    for stray in strays.filter(|line| !may_be_row(line)) {
        if is_terrain(stray) {
            notes.push(format!("line {} is a row of terrain (see --lines)", stray.0));
            continue;
        }
        let message = format!(
            "it has {}, and is neither a row nor the size of the grid; mend or remove it, or name the grid's lines with --lines. Ends go in --from and --to",
            counted(words(stray.1).count(), "number")
        );
        return Err(Error::at_line(stray.0, message));
    }
    let Some(last) = filled[..size_lines].last() else { return Ok(lines) };
    notes.push(match size_lines {
        1 => format!("line {} is the size", last.0),
        _ => format!("lines {} and {} are the size", filled[0].0, last.0),
    });
    Ok(&lines[lines.partition_point(|line| line.0 <= last.0)..])
}
