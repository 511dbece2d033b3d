//! A grid of marks, as a reader finds it. The legend says what each means.

use std::collections::HashMap;

use crate::error::{Error, Result, bail};
use crate::grid::Size;
use crate::util::names::excerpt_of;
use crate::util::words::{count, counted, listed};

/// Between cells, apart from spaces. A comma comes last, since it may be a decimal mark beside the others.
pub(super) const SEPARATORS: [char; 3] = [';', '\t', ','];
/// Tiled keeps a tile's flips in the top bits of its number.
pub(super) const FLIP_BITS: u32 = 0xf000_0000;

pub(super) struct Marks {
    pub size: Size,
    /// Places in `kinds`.
    pub cells: Vec<u16>,
    /// In the order in which they first occur.
    pub kinds: Vec<Mark>,
    /// Of each row, such as `line 3`.
    places: Vec<String>,
}

pub(super) struct Mark {
    pub name: String,
    pub count: usize,
}

impl Marks {
    pub fn count(&self, name: &str) -> usize {
        self.kinds.iter().find(|mark| mark.name == name).map_or(0, |mark| mark.count)
    }

    pub fn are_characters(&self) -> bool {
        self.kinds.iter().all(|mark| single(&mark.name).is_some())
    }

    /// The cells whose kind passes `test`.
    pub fn find(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| test(self.cells[cell].into()))
    }

    /// Such as `line 3: 'x' at 1,2`.
    pub fn locate(&self, cell: usize) -> String {
        let (point, mark) = (self.size.point(cell), &self.kinds[usize::from(self.cells[cell])]);
        format!("{}: {} at {point}", self.places[point.y as usize], shown(&mark.name))
    }

    /// How often each kind is on the edge of the grid.
    pub fn on_edge(&self) -> Vec<usize> {
        let mut counts = vec![0; self.kinds.len()];
        self.size.edge().for_each(|point| counts[usize::from(self.cells[self.size.index(point)])] += 1);
        counts
    }
}

/// Numbers for strings, so that a cell takes two bytes however it is spelt.
pub(super) struct Names {
    pub all: Vec<String>,
    ascii: [Option<u16>; 128],
    others: HashMap<String, u16>,
}

impl Default for Names {
    fn default() -> Self {
        Self { all: Vec::new(), ascii: [None; 128], others: HashMap::new() }
    }
}

impl Names {
    #[inline]
    pub fn number(&mut self, name: &str) -> Result<u16> {
        let known = match name.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)],
            _ => self.others.get(name).copied(),
        };
        known.map_or_else(|| self.add(name), Ok)
    }

    fn add(&mut self, name: &str) -> Result<u16> {
        let Ok(number) = u16::try_from(self.all.len()) else {
            bail!("there are over 65,536 different marks; if they are costs, round them")
        };
        self.all.push(name.into());
        match name.as_bytes() {
            &[byte] => self.ascii[usize::from(byte)] = Some(number),
            _ => drop(self.others.insert(name.into(), number)),
        }
        Ok(number)
    }
}

/// Marks as they are read, row by row.
#[derive(Default)]
pub(super) struct Rows {
    names: Names,
    cells: Vec<u16>,
    places: Vec<String>,
    widths: Vec<usize>,
}

impl Rows {
    pub fn push<'a>(&mut self, place: String, marks: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let (before, mut marks) = (self.cells.len(), marks.into_iter());
        for mark in marks.by_ref().take(Size::MAX_SIDE as usize) {
            self.cells.push(self.names.number(mark)?);
        }
        let width = self.cells.len() - before + marks.count();
        Size::new(width.max(1) as u64, self.widths.len() as u64 + 1).map_err(|error| error.within(&place))?;
        self.places.push(place);
        self.widths.push(width);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Marks> {
        let Some(width) = most_common(self.widths.iter().copied()) else {
            bail!("there is no grid; write rows of # for wall and . for floor, or of 1 and 0")
        };
        if let Some(row) = self.widths.iter().position(|&other| other != width) {
            let others = if row == 0 { "the others have" } else { "the first has" };
            let message =
                format!("the row has {} cells but {others} {width}; make them equal", self.widths[row]);
            return Err(Error::new(message).within(&self.places[row]));
        }
        let (size, mut names) = (Size::new(width as u64, self.widths.len() as u64)?, Names::default());
        let merged: Vec<u16> =
            self.names.all.iter().map(|name| names.number(&canonical(name))).collect::<Result<_>>()?;
        let mut kinds: Vec<Mark> = names.all.into_iter().map(|name| Mark { name, count: 0 }).collect();
        for cell in &mut self.cells {
            *cell = merged[usize::from(*cell)];
            kinds[usize::from(*cell)].count += 1;
        }
        Ok(Marks { size, cells: self.cells, kinds, places: self.places })
    }
}

/// Of equally common values, the first.
pub(super) fn most_common<T: Copy + Eq + std::hash::Hash>(
    values: impl Iterator<Item = T> + Clone,
) -> Option<T> {
    let mut counts = HashMap::<T, usize>::new();
    values.clone().for_each(|value| *counts.entry(value).or_default() += 1);
    values.min_by_key(|value| std::cmp::Reverse(counts[value]))
}

/// Each character as a mark. What only chooses the look of an emoji is none.
pub(super) fn characters(row: &str) -> impl Iterator<Item = &str> {
    let spans = row.char_indices().filter(|(_, mark)| !matches!(mark, '\u{fe0e}' | '\u{fe0f}'));
    spans.map(|(at, mark)| &row[at..at + mark.len_utf8()])
}

pub(super) fn single(name: &str) -> Option<char> {
    let mut letters = name.chars();
    letters.next().filter(|_| letters.next().is_none())
}

/// However a program spells it: `2`, `2,0`, `2.000e+00` or `2.0f`.
pub(super) fn number(name: &str) -> Option<f64> {
    let digits = name.strip_suffix('f').unwrap_or(name);
    let value = if digits.contains(',') { digits.replace(',', ".").parse() } else { digits.parse::<f64>() };
    value.ok().filter(|value| value.is_finite())
}

/// One spelling for each number. `true` is 1, and a flipped tile is that tile.
pub(super) fn canonical(name: &str) -> String {
    let unflipped = |value: f64| {
        let is_flipped =
            value.fract() == 0.0 && (f64::from(1 << 28)..f64::from(u32::MAX)).contains(&value.abs());
        Some(value as i64 as u32 & !FLIP_BITS)
            .filter(|&tile| is_flipped && tile < 1 << 20)
            .map_or(value, f64::from)
    };
    match number(name) {
        // Adding 0 turns -0 into 0.
        Some(value) if value.abs() < 1e15 => (unflipped(value) + 0.0).to_string(),
        _ if name.eq_ignore_ascii_case("true") => "1".into(),
        _ if name.eq_ignore_ascii_case("false") => "0".into(),
        _ => name.into(),
    }
}

/// The mark for a cell that stands between separators, if it is one character, or 0 or 1 however a program spells it.
pub(super) fn cell_mark(cell: &str) -> Option<char> {
    single(cell).or_else(|| {
        let is_spelt_out = cell.contains(['.', ',', '+']) || cell.starts_with(char::is_alphabetic);
        is_spelt_out.then(|| single(&canonical(cell))).flatten().filter(|mark| matches!(mark, '0' | '1'))
    })
}

/// Whether a word shows that spaces separate cells, and are not floor.
pub(super) fn implies_separation(word: &str) -> bool {
    matches!(cell_mark(word), Some('.' | '0' | '1'))
}

/// A mark in a message.
pub(super) fn shown(name: &str) -> String {
    if name == " " { "space".into() } else { format!("'{}'", excerpt_of(30, name)) }
}

/// A list that is cut short if it is long.
pub(super) fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 24;
    let mut items = items.into_iter();
    let first: Vec<String> = items.by_ref().take(MOST).collect();
    listed(
        first
            .into_iter()
            .chain(Some(items.count()).filter(|&more| more > 0).map(|more| counted(more, "other"))),
    )
}

/// Things with their counts, the most common first.
pub(super) fn census(things: impl Iterator<Item = (String, usize)>) -> String {
    let mut things: Vec<_> = things.collect();
    things.sort_by_key(|thing| std::cmp::Reverse(thing.1));
    some_of(things.into_iter().map(|(name, times)| format!("{name} ({})", count(times))))
}
