//! What each mark means: what the flags say, and where they are silent, what the format's convention says.

use super::map::Map;
use super::marks::{Marks, canonical, characters, number, shown, single, some_of};
use super::options::MapOptions;
use crate::error::{Error, Result, bail};
use crate::grid::{CellCost, Grid};
use crate::util::names::excerpt_of;

/// The marks that are walls in any text.
pub(crate) const WALL_MARKS: &str = "#█▉▊▓■◼⬛";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ground {
    Wall,
    Floor(CellCost),
}

impl Ground {
    pub const PLAIN: Self = Self::Floor(CellCost::ONE);

    pub fn cost(self) -> Option<CellCost> {
        if let Self::Floor(cost) = self { Some(cost) } else { None }
    }
}

/// What the marks mean when no flag names them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Convention {
    /// `#` is wall, `.` and a space are floor, and the digits 2 to 9 are costs.
    Drawing,
    /// 1 is wall and 0 is floor.
    Binary,
    /// Whole numbers, as a tile editor exports them. None has a meaning of its own.
    Tiles,
    /// Each number is a cost, and 0 is wall.
    Weights,
    MovingAi,
}

impl Convention {
    fn of_text(marks: &Marks, options: &MapOptions) -> Self {
        let has_any = |names: &[&str]| names.iter().any(|name| marks.count(name) > 0);
        let are_whole_numbers = marks.kinds.iter().all(|mark| mark.name.parse::<i64>().is_ok());
        // The ends may have codes such as 50 and 51 in any grid.
        let is_end =
            |name: &str| options.start.iter().chain(&options.goal).any(|value| value_matches(value, name));
        let has_long_numbers =
            marks.kinds.iter().any(|mark| single(&mark.name).is_none() && !is_end(&mark.name));
        if options.weights {
            Self::Weights
        } else if are_whole_numbers && has_long_numbers && marks.size.width > 1 {
            Self::Tiles
        } else if has_any(&["0", "1"]) && !has_any(&["#", ".", " "]) {
            Self::Binary
        } else {
            Self::Drawing
        }
    }
}

/// Whether the value of a flag names the mark `name`: as it is, or in a list such as `3,7,10-12`.
pub(crate) fn value_matches(value: &str, name: &str) -> bool {
    let is_in_range = |piece: &str| {
        let (low, high) = piece.split_once('-')?;
        Some((number(low)?..=number(high)?).contains(&number(name)?))
    };
    let is_in_list = |piece: &str| canonical(piece.trim()) == name || is_in_range(piece) == Some(true);
    value == name || (value == "space" && name == " ") || value.split(',').any(is_in_list)
}

/// What the flags make of one mark, where `is_named` says whether a value of theirs names it.
pub(crate) fn ground_from_flags(
    options: &MapOptions,
    name: &str,
    is_named: impl Fn(&str) -> bool,
) -> Result<Option<Ground>> {
    let is_wall = options.wall_marks().any(|value| is_named(value));
    let is_floor = options.floor.iter().any(|value| is_named(value));
    let cost = options.cost.iter().rfind(|cost| is_named(&cost.mark));
    Ok(match cost {
        _ if is_wall && (is_floor || cost.is_some()) => {
            bail!("{} is named both as wall and as floor; keep one", shown(name))
        }
        Some(cost) => Some(Ground::Floor(cost.cost)),
        None if is_floor => Some(Ground::PLAIN),
        None => is_wall.then_some(Ground::Wall),
    })
}

/// The meaning of each kind of mark. A kind is an index into [`Marks::kinds`].
pub(crate) struct Legend<'a> {
    pub marks: &'a Marks,
    pub convention: Convention,
    /// `None` for a kind that has no meaning.
    pub grounds: Vec<Option<Ground>>,
    pub start: Option<usize>,
    pub goal: Option<usize>,
    options: &'a MapOptions,
    are_characters: bool,
}

impl<'a> Legend<'a> {
    pub fn of_text(marks: &'a Marks, options: &'a MapOptions) -> Result<Self> {
        Self::new(marks, options, Convention::of_text(marks, options))
    }

    pub fn new(marks: &'a Marks, options: &'a MapOptions, convention: Convention) -> Result<Self> {
        let are_characters = marks.are_characters();
        let mut legend =
            Self { marks, convention, grounds: Vec::new(), start: None, goal: None, options, are_characters };
        legend.grounds = marks.kinds.iter().map(|mark| legend.by_flags(&mark.name)).collect::<Result<_>>()?;
        if let Some(value) = &options.start {
            legend.start = Some(legend.named_end("start", value)?);
        }
        if let Some(value) = &options.goal {
            legend.goal = Some(legend.named_end("goal", value)?);
        }
        if convention != Convention::MovingAi {
            legend.find_usual_ends();
        }
        for kind in 0..marks.kinds.len() {
            if legend.grounds[kind].is_none() {
                legend.grounds[kind] = legend.by_convention(kind)?;
            }
        }
        Ok(legend)
    }

    pub fn name(&self, kind: usize) -> &'a str {
        &self.marks.kinds[kind].name
    }

    pub fn is_end(&self, kind: usize) -> bool {
        self.start == Some(kind) || self.goal == Some(kind)
    }

    /// The kinds that have no meaning.
    pub fn unknown(&self) -> Vec<usize> {
        (0..self.grounds.len()).filter(|&kind| self.grounds[kind].is_none()).collect()
    }

    fn is_named(&self, value: &str, name: &str) -> bool {
        let is_one_of_its_characters =
            || self.lists_characters(value) && characters(value).any(|mark| mark == name);
        value_matches(value, name) || (self.are_characters && is_one_of_its_characters())
    }

    /// Whether a flag's value stands for each of its characters, as `+-|` does. `--wall 234` means 2, 3 and 4, but
    /// `--wall 10` and `--floor 234` are whole numbers.
    fn lists_characters(&self, value: &str) -> bool {
        let mut pieces = value.split([',', '-']).filter(|piece| !piece.is_empty());
        if !value.contains(char::is_numeric) || !pieces.all(|piece| number(piece).is_some()) {
            return value != "space";
        }
        let has_both_bits = value.contains('0') && value.contains('1');
        let is_wall = self.options.wall.iter().any(|wall| wall == value);
        is_wall && value.bytes().all(|byte| byte.is_ascii_digit()) && !has_both_bits
    }

    fn by_flags(&self, name: &str) -> Result<Option<Ground>> {
        ground_from_flags(self.options, name, |value| self.is_named(value, name))
    }

    /// The kind that `--start` or `--goal` names.
    fn named_end(&self, role: &str, value: &str) -> Result<usize> {
        let marks = self.marks;
        let is_named: Vec<bool> = marks.kinds.iter().map(|mark| self.is_named(value, &mark.name)).collect();
        let mut cells = marks.find(|kind| is_named[kind]);
        let Some(cell) = cells.next() else {
            bail!("no cell has the mark {} of --{role}. {}", shown(value), marks.summary())
        };
        if let Some(second) = cells.next() {
            let remedy = "keep one, or name the mark with --floor and pass --from and --to";
            bail!("{} is a second {role}, after {}; {remedy}", marks.locate(second), marks.size.point(cell));
        }
        let kind = usize::from(marks.cells[cell]);
        if self.grounds[kind] == Some(Ground::Wall) {
            bail!("{} is named both as wall and as the {role}; keep one", shown(value));
        }
        Ok(kind)
    }

    /// `S` and `G` or `E`; or else `S` and `F`; or else `A` and `B`.
    fn find_usual_ends(&mut self) {
        self.start = self.start.or(self.lone_letter("Ss"));
        self.goal = self.goal.or(self.lone_letter("GgEe"));
        if self.start.is_some() && self.goal.is_none() {
            self.goal = self.lone_letter("F");
        } else if self.start.is_none() && self.goal.is_none() {
            (self.start, self.goal) = self.lone_letter("A").zip(self.lone_letter("B")).unzip();
        }
    }

    /// The kind that is one of `letters`, if just one cell has such a mark and the flags have no other use for it.
    fn lone_letter(&self, letters: &str) -> Option<usize> {
        let is_free = |&kind: &usize| {
            let name = self.name(kind);
            let is_priced_end =
                "SGE".contains(name) && self.options.cost.iter().any(|cost| cost.mark == name);
            let is_letter = single(name).is_some_and(|mark| letters.contains(mark));
            is_letter && !self.is_end(kind) && (self.grounds[kind].is_none() || is_priced_end)
        };
        match (0..self.grounds.len()).filter(is_free).collect::<Vec<_>>()[..] {
            [kind] if self.marks.kinds[kind].count == 1 => Some(kind),
            _ => None,
        }
    }

    fn by_convention(&self, kind: usize) -> Result<Option<Ground>> {
        use Convention::{Binary, Drawing, MovingAi, Tiles, Weights};
        let name = self.name(kind);
        let names_walls = self.options.wall_marks().next().is_some();
        let names_floor = !self.options.floor.is_empty();
        let names_only_floor = names_floor && !names_walls;
        Ok(match (self.convention, single(name)) {
            _ if self.is_end(kind) => Some(Ground::PLAIN),
            (MovingAi, Some('.' | 'G' | 'S' | 'g' | 's')) => Some(Ground::PLAIN),
            (MovingAi, Some('@' | 'O' | 'T' | 'W' | 'o' | 't' | 'w')) => Some(Ground::Wall),
            (MovingAi, _) => None,
            (Weights, Some('0')) => Some(Ground::Wall),
            (Weights, _) if number(name).is_some_and(|value| value > 0.0) => Some(self.own_cost(kind)?),
            (Drawing, Some('2'..='9')) if self.are_characters => Some(self.own_cost(kind)?),
            // To name one side of the tiles is to name the other.
            (Tiles, _) if names_walls && !names_floor => Some(Ground::PLAIN),
            (Tiles, _) if names_only_floor => Some(Ground::Wall),
            // To name one of 0 and 1 gives the other the opposite meaning.
            (Binary, Some('1')) if self.by_flags("0")? == Some(Ground::Wall) => Some(Ground::PLAIN),
            (Binary, Some('1')) => Some(Ground::Wall),
            (Binary, Some('0')) if self.by_flags("1")?.and_then(Ground::cost).is_none() => {
                Some(Ground::PLAIN)
            }
            (Binary, Some('0')) if names_only_floor && self.options.cost.is_empty() => Some(Ground::Wall),
            (_, Some('.' | ' ' | '⬜')) => Some(Ground::PLAIN),
            (_, Some(mark)) if WALL_MARKS.contains(mark) => Some(Ground::Wall),
            _ => None,
        })
    }

    /// Floor that costs what its mark says.
    fn own_cost(&self, kind: usize) -> Result<Ground> {
        let locate = |error: Error| error.within(self.marks.locate(self.marks.first_cell(kind)));
        Ok(Ground::Floor(self.name(kind).parse().map_err(locate)?))
    }

    /// `format` is such as `text`.
    pub fn map(&self, format: &str) -> Result<Map> {
        if self.grounds.contains(&None) {
            return Err(self.refusal());
        }
        let costs: Vec<_> = self.grounds.iter().flatten().map(|ground| ground.cost()).collect();
        let mut map = Map::from(Grid::from_palette(self.marks.size, &self.marks.cells, &costs)?);
        let place = |kind: usize| self.marks.size.point(self.marks.first_cell(kind));
        (map.start, map.goal) = (self.start.map(place), self.goal.map(place));
        map.reading = format!("{format}, where {}", self.in_words());
        let are_all_costs = self.marks.kinds.iter().all(|mark| matches!(single(&mark.name), Some('2'..='9')));
        if are_all_costs && self.options.marks().next().is_none() && !self.options.weights {
            map.warnings
                .push("every digit is read as a cost; if they are tiles, name the walls with --wall".into());
        }
        let is_used = |value: &String| self.marks.kinds.iter().any(|mark| self.is_named(value, &mark.name));
        if self.options.wall_marks().next().is_some() && !self.options.wall_marks().any(is_used) {
            map.warnings.push("no cell has a mark that --wall names".into());
        }
        Ok(map)
    }

    /// Every mark with its meaning.
    fn in_words(&self) -> String {
        let (mut walls, mut floors, mut costs, mut ends) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut has_own_costs = false;
        for (kind, &ground) in self.grounds.iter().flatten().enumerate() {
            let name =
                if self.name(kind) == " " { "a space".into() } else { excerpt_of(30, self.name(kind)) };
            if self.is_end(kind) {
                ends.push(format!(
                    "{name} is the {}",
                    if self.start == Some(kind) { "start" } else { "goal" }
                ));
            }
            match ground {
                Ground::Wall => walls.push(name),
                Ground::PLAIN if self.is_end(kind) => {}
                Ground::PLAIN => floors.push(name),
                Ground::Floor(cost) if cost.to_string() == name => has_own_costs = true,
                Ground::Floor(cost) => costs.push(format!("{name} costs {cost}")),
            }
        }
        let mut parts = Vec::new();
        for (names, meaning) in [(walls, "wall"), (floors, "floor")] {
            if !names.is_empty() {
                let verb = if names.len() == 1 { "is" } else { "are" };
                parts.push(format!("{} {verb} {meaning}", some_of(names)));
            }
        }
        if has_own_costs {
            parts.push(format!("{} numbers are costs", if parts.is_empty() { "the" } else { "other" }));
        }
        let may_be_inverted = self.convention == Convention::Binary && self.options.wall.is_empty();
        some_of([parts, costs, ends].concat()) + if may_be_inverted { " (see --wall)" } else { "" }
    }

    /// Names the first mark that has no meaning.
    fn refusal(&self) -> Error {
        let unknown = self.unknown();
        // 0 and 1 lose their meaning only through other numbers, so those are at fault.
        let is_bit = |kind: usize| ["0", "1"].contains(&self.name(kind));
        let kind = unknown.iter().copied().find(|&kind| !is_bit(kind)).unwrap_or(unknown[0]);
        let may_be_end = self.convention != Convention::MovingAi && self.marks.kinds[kind].count > 1;
        let fault = match self.name(kind) {
            "S" | "s" if may_be_end => "would be the start, but there is a second start",
            "G" | "g" | "E" | "e" if may_be_end => "would be the goal, but there is a second goal",
            _ => "has no meaning",
        };
        Error::new(format!(
            "{} {fault}. {}",
            self.marks.locate(self.marks.first_cell(kind)),
            self.marks.summary()
        ))
    }
}
