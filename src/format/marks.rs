//! What the marks of a text or JSON grid mean.

use std::borrow::Cow;

use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{FLOOR, Grid, Point, Size, WALL};

/// Between cells, apart from spaces. A comma comes last, since it may be a decimal mark beside the others.
pub(super) const SEPARATORS: [char; 3] = [';', '\t', ','];

/// One mark per cell.
pub(super) struct MarkRow<'a> {
    /// Such as `line 3`.
    pub place: String,
    pub marks: Cow<'a, str>,
}

/// The mark for a cell that stands between separators: one character, or 0 or 1 however a program spells it.
pub(super) fn cell_mark(cell: &str) -> Option<char> {
    let mut letters = cell.chars();
    if let (first, None) = (letters.next()?, letters.next()) {
        return Some(first);
    }
    match cell.to_ascii_lowercase().as_str() {
        "true" => Some('1'),
        "false" => Some('0'),
        decimal if decimal.starts_with(['0', '1', '-']) && decimal.contains(['.', ',', '+']) => {
            match decimal.replace(',', ".").parse() {
                Ok(0.0) => Some('0'),
                Ok(1.0) => Some('1'),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether a word shows that spaces separate cells, and are not floor.
pub(super) fn implies_separation(word: &str) -> bool {
    matches!(cell_mark(word), Some('.' | '0' | '1'))
}

pub(super) fn to_map(rows: &[MarkRow], options: &MapOptions, format: &str, notes: &[String]) -> Result<Map> {
    let Some(first) = rows.first() else {
        bail!("there is no grid; write rows of # for wall and . for floor, or of 1 and 0")
    };
    let size = Size::new(first.marks.chars().count() as u64, rows.len() as u64)?;
    let has = |marks: &[char]| rows.iter().any(|row| row.marks.contains(marks));
    let is_binary = has(&['0', '1']) && !has(&['#', '.', ' ']);
    let (wall, floor) = if options.names_as_wall('0') { ('0', '1') } else { ('1', '0') };

    let (mut cells, mut start, mut goal) = (Vec::new(), None, None);
    for (y, MarkRow { place, marks }) in rows.iter().enumerate() {
        for (x, mark) in marks.chars().enumerate() {
            let refuse = |why: &str| Error::new(format!("{place}: {mark:?} at {x},{y} {why}"));
            let set = |end: &mut Option<Point>, name: &str| match end.replace(Point::new(x as i32, y as i32))
            {
                None => Ok(FLOOR),
                Some(other) => Err(refuse(&format!("is a second {name}, after {other}; keep one"))),
            };
            cells.push(match mark {
                _ if is_binary && mark == wall => WALL,
                _ if is_binary && mark == floor => FLOOR,
                _ if options.names_as_wall(mark) => WALL,
                'S' | 's' => set(&mut start, "start")?,
                'G' | 'g' | 'E' | 'e' => set(&mut goal, "goal")?,
                _ if is_binary => return Err(refuse("has no meaning in a grid of 0 and 1; change it, or if it is a wall, name it with --wall")),
                '#' => WALL,
                '.' | ' ' => FLOOR,
                '2'..='9' => mark as u8 - b'0',
                _ => return Err(refuse("is none of # . 2-9 S G E; change it, or if it is a wall, name it with --wall")),
            });
        }
        if cells.len() != (y + 1) * size.width as usize {
            bail!(
                "{place}: the row has {} cells but the first has {}; make them equal",
                marks.chars().count(),
                size.width
            );
        }
    }

    let legend = match &options.wall {
        _ if is_binary => format!("{wall} is wall and {floor} is floor (see --wall)"),
        Some(wall) if wall.chars().any(|mark| options.names_as_wall(mark)) => {
            format!("# and {wall} are wall")
        }
        _ if has(&[' ']) => "# is wall and a space is floor".into(),
        _ => "# is wall".into(),
    };
    let reading =
        [format!("{format}, where {legend}")].iter().chain(notes).cloned().collect::<Vec<_>>().join("; ");
    Ok(Map { start, goal, reading, ..Grid::from_cells(size, cells).into() })
}
