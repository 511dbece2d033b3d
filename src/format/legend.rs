//! What each mark means: by the flags, and where they are silent, by convention.

use super::marks::{Marks, canonical, characters, number, shown, single, some_of};
use super::{Map, MapOptions, proposal};
use crate::error::{Error, Result, bail};
use crate::grid::{CellCost, Grid, Point, STEPS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ground {
    Wall,
    Floor(CellCost),
}

impl Ground {
    pub const PLAIN: Self = Self::Floor(CellCost::ONE);

    pub fn cost(self) -> Option<CellCost> {
        if let Self::Floor(cost) = self { Some(cost) } else { None }
    }
}

/// The marks that a format brings.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Convention {
    Text,
    MovingAi,
}

pub(super) const ENDS: [&str; 2] = ["start", "goal"];
pub(super) const BLOCKS: &str = "█▉▊▓■◼⬛";

/// Whether the value of a flag names the mark `name`: as it is, or in a list such as `3,7,10-12`.
pub(super) fn names(value: &str, name: &str) -> bool {
    let in_range = |piece: &str| {
        let (low, high) = piece.split_once('-')?;
        Some((number(low)?..=number(high)?).contains(&number(name)?))
    };
    value == name
        || value == "space" && name == " "
        || value.split(',').any(|piece| canonical(piece.trim()) == name || in_range(piece) == Some(true))
}

/// What the flags make of one mark, where `is_named` says whether a value of theirs names it.
pub(super) fn flagged(
    options: &MapOptions,
    name: &str,
    is_named: impl Fn(&str) -> bool,
) -> Result<Option<Ground>> {
    let is_wall = options.wall_marks().any(|value| is_named(value));
    let cost = options.cost.iter().rfind(|cost| is_named(&cost.mark)).map(|cost| cost.cost);
    let cost = cost.or(options.floor.iter().any(|value| is_named(value)).then_some(CellCost::ONE));
    if is_wall && cost.is_some() {
        bail!("{} is named both as wall and as floor; keep one", shown(name));
    }
    Ok(is_wall.then_some(Ground::Wall).or(cost.map(Ground::Floor)))
}

pub(super) struct Legend<'a> {
    pub marks: &'a Marks,
    pub options: &'a MapOptions,
    pub convention: Convention,
    /// For each kind of mark, if it is known.
    pub grounds: Vec<Option<Ground>>,
    /// The kinds of the start and the goal.
    pub ends: [Option<usize>; 2],
}

pub(super) fn to_map(marks: &Marks, options: &MapOptions, format: &str, notes: &[String]) -> Result<Map> {
    Legend::new(marks, options, Convention::Text)?.map(format, notes)
}

impl<'a> Legend<'a> {
    pub fn new(marks: &'a Marks, options: &'a MapOptions, convention: Convention) -> Result<Self> {
        let are_characters = marks.are_characters();
        let is_named = |value: &str, name: &str| {
            // `+-|` is three marks, and so is the `234` of `--wall`. Other numbers are whole.
            let is_numeric = value.split([',', '-']).all(|piece| piece.is_empty() || number(piece).is_some());
            let is_digits = value.bytes().all(|digit| digit.is_ascii_digit())
                && !(value.contains('0') && value.contains('1'))
                && options.wall.iter().any(|wall| wall == value);
            let is_spelt =
                value != "space" && (!is_numeric || is_digits || !value.contains(char::is_numeric));
            names(value, name) || are_characters && is_spelt && characters(value).any(|mark| mark == name)
        };
        let by_flags = |name: &str| flagged(options, name, |value| is_named(value, name));
        let grounds = marks.kinds.iter().map(|mark| by_flags(&mark.name)).collect::<Result<_>>()?;
        let mut legend = Self { marks, options, convention, grounds, ends: [None; 2] };
        for (end, value) in [&options.start, &options.goal].into_iter().enumerate() {
            if let Some(value) = value {
                legend.name_end(end, value, |name| is_named(value, name))?;
            }
        }
        if convention == Convention::Text {
            legend.find_ends();
        }
        // A level may lack one of the two digits, so the flags are asked and not the marks.
        let [zero, one] = [by_flags("0")?, by_flags("1")?];
        legend.follow_conventions(zero, one)?;
        Ok(legend)
    }

    fn name_end(&mut self, end: usize, value: &str, is_named: impl Fn(&str) -> bool) -> Result<()> {
        let (marks, role) = (self.marks, ENDS[end]);
        let is_end: Vec<bool> = marks.kinds.iter().map(|mark| is_named(&mark.name)).collect();
        let mut cells = marks.find(|kind| is_end[kind]);
        let Some(cell) = cells.next() else {
            bail!("no cell has the mark {} of --{role}. {}", shown(value), proposal::found(marks))
        };
        if let Some(second) = cells.next() {
            bail!(
                "{} is a second {role}, after {}; keep one, or name the mark with --floor and pass --from and --to",
                marks.locate(second),
                marks.size.point(cell)
            );
        }
        let kind = usize::from(marks.cells[cell]);
        if *self.grounds[kind].get_or_insert(Ground::PLAIN) == Ground::Wall {
            bail!("{} is named both as wall and as the {role}; keep one", shown(value));
        }
        self.ends[end] = Some(kind);
        Ok(())
    }

    /// `S` and `G` or `E`; or else `S` and `F`, or `A` and `B`. Each must occur once.
    fn find_ends(&mut self) {
        let only = |letters: &str| {
            let is_free = |kind: usize| {
                let name = &self.marks.kinds[kind].name;
                let has_cost = self.options.cost.iter().any(|cost| cost.mark == *name);
                single(name).is_some_and(|mark| letters.contains(mark))
                    && (self.grounds[kind].is_none() || has_cost && "SGE".contains(name))
                    && !self.ends.contains(&Some(kind))
            };
            let mut kinds = (0..self.grounds.len()).filter(|&kind| is_free(kind));
            kinds.next().filter(|&kind| self.marks.kinds[kind].count == 1 && kinds.next().is_none())
        };
        let (start, goal) = (self.ends[0].or(only("Ss")), self.ends[1].or(only("GgEe")));
        self.ends = match (start, goal) {
            (None, None) => only("A").zip(only("B")).map_or([None; 2], |(a, b)| [Some(a), Some(b)]),
            (Some(_), None) => [start, only("F")],
            _ => [start, goal],
        };
        for kind in self.ends.into_iter().flatten() {
            self.grounds[kind].get_or_insert(Ground::PLAIN);
        }
    }

    /// Whole numbers, not all of them digits, as a tile editor exports them. Among these, 0 and 1 are tiles too.
    pub fn is_of_tiles(&self) -> bool {
        let names = || self.marks.kinds.iter().map(|mark| mark.name.as_str());
        self.marks.size.width > 1
            && !self.marks.are_characters()
            && names().all(|name| name.parse::<i64>().is_ok())
    }

    fn is_binary(&self) -> bool {
        let has = |names: &[&str]| names.iter().any(|name| self.marks.count(name) > 0);
        has(&["0", "1"]) && !has(&["#", ".", " "]) && !self.is_of_tiles() && !self.options.weights
    }

    fn follow_conventions(&mut self, zero: Option<Ground>, one: Option<Ground>) -> Result<()> {
        let (options, is_binary, is_of_tiles) = (self.options, self.is_binary(), self.is_of_tiles());
        let (names_walls, names_floor) = (options.wall_marks().next().is_some(), !options.floor.is_empty());
        let has_terrain_digits = !is_binary && self.marks.are_characters();
        for (kind, mark) in self.marks.kinds.iter().enumerate() {
            let cost = || {
                let place =
                    || self.marks.find(|other| other == kind).next().map(|cell| self.marks.locate(cell));
                let cost =
                    mark.name.parse().map_err(|error: Error| error.within(place().unwrap_or_default()));
                cost.map(|cost| Some(Ground::Floor(cost)))
            };
            self.grounds[kind] = match (self.convention, single(&mark.name)) {
                _ if self.grounds[kind].is_some() => continue,
                (Convention::MovingAi, mark) => match mark.map(|mark| mark.to_ascii_uppercase()) {
                    Some('.' | 'G' | 'S') => Some(Ground::PLAIN),
                    Some('@' | 'O' | 'T' | 'W') => Some(Ground::Wall),
                    _ => None,
                },
                (_, Some('0')) if options.weights => Some(Ground::Wall),
                _ if options.weights && number(&mark.name) > Some(0.0) => cost()?,
                _ if is_of_tiles && !options.weights && names_walls != names_floor => {
                    Some(if names_walls { Ground::PLAIN } else { Ground::Wall })
                }
                (_, Some('1')) if is_binary => {
                    Some(if zero == Some(Ground::Wall) { Ground::PLAIN } else { Ground::Wall })
                }
                (_, Some('0')) if is_binary => match one {
                    None | Some(Ground::Wall) => Some(Ground::PLAIN),
                    Some(_) => {
                        (names_floor && !names_walls && options.cost.is_empty()).then_some(Ground::Wall)
                    }
                },
                (_, Some('2'..='9')) if has_terrain_digits => cost()?,
                (_, Some('.' | ' ' | '⬜')) => Some(Ground::PLAIN),
                (_, Some(mark)) if mark == '#' || BLOCKS.contains(mark) => Some(Ground::Wall),
                _ => None,
            };
        }
        Ok(())
    }

    pub fn map(&self, format: &str, notes: &[String]) -> Result<Map> {
        let Some(grounds) = self.grounds.iter().copied().collect::<Option<Vec<Ground>>>() else {
            return Err(proposal::refusal(self));
        };
        let costs: Vec<_> = grounds.iter().map(|ground| ground.cost()).collect();
        let ground = Grid::from_costs(self.marks.size, &self.marks.cells, &costs)?;
        let [start, goal] = self.ends.map(|end| self.cell_of(end?));
        let reading =
            [format!("{format}, where {}", self.account())].into_iter().chain(notes.iter().cloned());
        let reading = reading.collect::<Vec<_>>().join("; ");
        Ok(Map { start, goal, reading, warnings: self.doubts(), ..ground.into() })
    }

    fn cell_of(&self, kind: usize) -> Option<Point> {
        self.marks.find(|other| other == kind).next().map(|cell| self.marks.size.point(cell))
    }

    /// Every mark with its meaning, in words.
    fn account(&self) -> String {
        let name = |kind: usize| match self.marks.kinds[kind].name.as_str() {
            " " => "a space".into(),
            name => crate::util::names::excerpt_of(30, name),
        };
        let kinds = || (0..self.grounds.len()).filter(|&kind| !self.ends.contains(&Some(kind)));
        let mut parts = Vec::new();
        for (ground, word) in [(Ground::Wall, "wall"), (Ground::PLAIN, "floor")] {
            let names: Vec<String> =
                kinds().filter(|&kind| self.grounds[kind] == Some(ground)).map(name).collect();
            let verb = if names.len() == 1 { "is" } else { "are" };
            parts.extend((!names.is_empty()).then(|| format!("{} {verb} {word}", some_of(names))));
        }
        let priced = (0..self.grounds.len()).filter_map(|kind| Some((kind, self.grounds[kind]?.cost()?)));
        let (own, others): (Vec<_>, Vec<_>) = priced
            .filter(|(_, cost)| *cost != CellCost::ONE)
            .partition(|(kind, cost)| name(*kind) == cost.to_string());
        let numbers = if parts.is_empty() { "the" } else { "other" };
        parts.extend((!own.is_empty()).then(|| format!("{numbers} numbers are costs")));
        parts.extend(others.into_iter().map(|(kind, cost)| format!("{} costs {cost}", name(kind))));
        let ends = self.ends.into_iter().zip(ENDS);
        parts.extend(ends.filter_map(|(kind, role)| Some(format!("{} is the {role}", name(kind?)))));
        some_of(parts) + if self.is_binary() && self.options.wall.is_empty() { " (see --wall)" } else { "" }
    }

    /// The kind that is on every side of the `end`, if one is. It is hardly wall.
    pub fn all_around(&self, end: usize) -> Option<usize> {
        let (cell, Marks { size, cells, .. }) = (self.cell_of(end)?, self.marks);
        let near = STEPS.into_iter().map(|step| cell.step(step));
        let beside = near.filter(|&other| size.contains(other) && other.manhattan(cell) == 1);
        let mut kinds = beside.map(|other| usize::from(cells[size.index(other)]));
        kinds.next().filter(|&first| kinds.all(|kind| kind == first))
    }

    /// Whether 1 is read as wall, and so shuts in one of the `ends`.
    pub fn is_shut_in_by_ones(&self, ends: [Option<usize>; 2]) -> bool {
        let is_shut_in_by = |name: &str| {
            ends.into_iter()
                .filter_map(|end| self.all_around(end?))
                .any(|kind| self.marks.kinds[kind].name == name)
        };
        self.is_binary()
            && self.options.wall.is_empty()
            && self.options.floor.is_empty()
            && is_shut_in_by("1")
            && !is_shut_in_by("0")
    }

    /// Whether 0 is read as floor, but lies as walls do.
    pub fn is_framed_by_zeros(&self) -> bool {
        let (marks, on_edge) = (self.marks, self.marks.on_edge());
        let zeros = marks.kinds.iter().position(|mark| mark.name == "0").map_or(0, |kind| on_edge[kind]);
        let inner_zeros = marks.count("0") - zeros.min(marks.count("0"));
        self.is_binary()
            && self.options.wall.is_empty()
            && self.options.floor.is_empty()
            && 10 * zeros >= 9 * on_edge.iter().sum::<usize>()
            && marks.size.width.min(marks.size.height) >= 5
            && 3 * marks.count("1") > 2 * inner_zeros
    }

    /// Signs that a convention does not fit this file.
    fn doubts(&self) -> Vec<String> {
        let marks = self.marks;
        let has_walls = self.grounds.contains(&Some(Ground::Wall));
        let is_of_digits = marks.kinds.iter().all(|mark| matches!(single(&mark.name), Some('2'..='9')));
        let is_silent = self.options.marks().next().is_none() && !self.options.weights;
        let doubts = [
            (
                self.is_framed_by_zeros(),
                "0 runs round the edge, as walls do, but is read as floor; if it is wall, pass --wall 0",
            ),
            (
                self.is_shut_in_by_ones(self.ends),
                "an end has 1 on every side, and 1 is read as wall; if it is floor, pass --wall 0",
            ),
            (
                is_silent && is_of_digits,
                "every digit is read as a cost; if they are tiles, name the walls with --wall",
            ),
            (
                self.options.wall_marks().next().is_some() && !has_walls,
                "no cell has a mark that --wall names",
            ),
        ];
        doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.into()).collect()
    }
}
