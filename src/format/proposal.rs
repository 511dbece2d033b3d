//! The refusal of marks without a meaning: what was found, and the flags that most likely fit.
//! These are guesses. They are shown to the user, and never acted on.

use super::legend::{Convention, ENDS, Ground, Legend};
use super::marks::{Marks, census, number, shown, single};
use crate::error::Error;

/// Of the start and of the goal, the likeliest first.
const END_MARKS: [&str; 2] = ["SsPpAa@RrMmIiOo12", "GgEeFfBbXxTtDdCc$*!9"];
/// What people draw walls with where there is no `#`.
const WALL_MARKS: &str = "XxWw%*@▒H1";

pub(super) fn found(marks: &Marks) -> String {
    format!(
        "The marks, with their counts, are {}",
        census(marks.kinds.iter().map(|mark| (shown(&mark.name), mark.count)))
    )
}

pub(super) fn refusal(legend: &Legend) -> Error {
    let marks = legend.marks;
    // 0 and 1 lose their meaning only through other numbers, so those are at fault.
    let is_binary = |kind: usize| ["0", "1"].contains(&marks.kinds[kind].name.as_str());
    let unknown = || marks.find(|kind| legend.grounds[kind].is_none());
    let cell = unknown().find(|&cell| !is_binary(marks.cells[cell].into())).or(unknown().next());
    let cell = cell.expect("some mark has no meaning");
    let first = &marks.kinds[usize::from(marks.cells[cell])];
    let fault = match single(&first.name).filter(|_| legend.convention == Convention::Text && first.count > 1)
    {
        Some('S' | 's') => "would be the start, but there is a second start",
        Some('G' | 'g' | 'E' | 'e') => "would be the goal, but there is a second goal",
        _ => "has no meaning",
    };
    let lead = format!("{} {fault}. {}", marks.locate(cell), found(marks));
    if marks.count("_") > 1
        && marks.count("|") > 1
        && marks.count("+") == 0
        && legend.options.marks().count() == 0
    {
        return Error::new(format!(
            "{lead}. Where _ is both a cell and the wall below it, a character is not a cell; draw the walls in rows of their own, as with +--+"
        ));
    }
    if first.name.strip_prefix('(').and_then(number).is_some() {
        return Error::new(format!(
            "{lead}. This looks like a list of cells, and not a grid; draw the walls as cells of their own"
        ));
    }
    let has_numbers = marks.kinds.iter().any(|mark| number(&mark.name) > Some(1.0));
    let weights = if has_numbers && !legend.options.weights {
        ", or pass --weights if each number is a cost"
    } else {
        ""
    };
    let error = Error::new(format!(
        "{lead}. Say what they mean with --wall, --floor, --start, --goal and --cost MARK=COST{weights}"
    ));
    let open = (0..marks.kinds.len()).filter(|&kind| legend.grounds[kind].is_none()).collect();
    error.proposing(Guess { legend, open, on_edge: marks.on_edge(), flags: Vec::new() }.flags())
}

struct Guess<'a> {
    legend: &'a Legend<'a>,
    /// The kinds that still have no meaning.
    open: Vec<usize>,
    on_edge: Vec<usize>,
    flags: Vec<String>,
}

impl<'a> Guess<'a> {
    fn flags(mut self) -> Vec<String> {
        if self.legend.convention == Convention::MovingAi {
            // Only the user knows what each terrain costs.
            let open = self.open.iter().take(52);
            return open.flat_map(|&kind| ["--cost".into(), format!("{}=COST", self.name(kind))]).collect();
        }
        if self.legend.options.weights || self.looks_like_weights() {
            self.flags.extend((!self.legend.options.weights).then(|| "--weights".into()));
            self.open.retain(|&kind| number(&self.legend.marks.kinds[kind].name) < Some(0.0));
            self.ends();
            self.give("--wall", self.open.clone());
            return self.flags;
        }
        let ends = self.ends();
        if self.legend.is_framed_by_zeros() || self.legend.is_shut_in_by_ones(ends) {
            self.flags.extend(["--wall", "0"].map(String::from));
            self.give("--floor", self.open.clone());
            return self.flags;
        }
        let walls = self.walls(ends);
        let is_enough = self.legend.is_of_tiles() && self.legend.options.marks().count() == 0;
        match self.open.iter().find(|&&kind| self.name(kind) == "-1") {
            // A layer that Tiled exports has -1 where it is empty.
            Some(&empty) if is_enough && !walls.contains(&empty) => self.give("--floor", vec![empty]),
            _ if is_enough && !walls.is_empty() => self.give("--wall", walls),
            _ => {
                self.give("--wall", walls);
                self.give("--floor", self.open.clone());
            }
        }
        self.flags
    }

    fn name(&self, kind: usize) -> &'a str {
        &self.legend.marks.kinds[kind].name
    }

    fn count(&self, kind: usize) -> usize {
        self.legend.marks.kinds[kind].count
    }

    fn give(&mut self, flag: &str, kinds: Vec<usize>) {
        let spelt = |&kind: &usize| if self.name(kind) == " " { "space" } else { self.name(kind) };
        let names: Vec<&str> = kinds.iter().take(300).map(spelt).collect();
        let values = match names.iter().all(|name| number(name).is_some()) {
            _ if names.is_empty() => Vec::new(),
            true => vec![names.join(",")],
            false
                if self.legend.marks.are_characters()
                    && !names.iter().any(|name| name.len() > 4 || number(name).is_some()) =>
            {
                vec![names.concat()]
            }
            false => names.into_iter().map(String::from).collect(),
        };
        self.flags.extend(values.into_iter().flat_map(|value| [flag.into(), value]));
        let given: std::collections::HashSet<usize> = kinds.into_iter().collect();
        self.open.retain(|kind| !given.contains(kind));
    }

    /// The mark that runs round the grid and is not what most of the inside has.
    fn frame(&self) -> Option<usize> {
        let kinds = || 0..self.on_edge.len();
        let frame = kinds().max_by_key(|&kind| self.on_edge[kind])?;
        let inside = |kind: usize| self.count(kind) - self.on_edge[kind];
        (100 * self.on_edge[frame] >= 85 * self.on_edge.iter().sum::<usize>()
            && 3 * inside(frame) <= 2 * kinds().map(inside).sum::<usize>())
        .then_some(frame)
    }

    fn looks_like_weights(&self) -> bool {
        let marks = self.legend.marks;
        let values = || marks.kinds.iter().filter_map(|mark| number(&mark.name));
        let has_fractions = values().any(|value| value.fract() != 0.0);
        let has_codes = marks.count("0") > 0 || marks.count("-1") > 0 && marks.count("1") == 0;
        self.legend.options.marks().count() == 0
            && 2 * values().count() > marks.kinds.len()
            && values().any(|value| value > 1.0 || value.fract() != 0.0)
            && (has_fractions || !has_codes && self.frame().is_none())
    }

    /// Marks that occur once.
    fn ends(&mut self) -> [Option<usize>; 2] {
        let (marks, mut ends) = (self.legend.marks, self.legend.ends);
        let is_lone_dot = |kind: usize| self.name(kind) == "." && marks.count(" ") > 1;
        let has_two_unknowns = self.open.iter().filter(|&&kind| self.count(kind) > 1).count() > 1;
        let is_lone_hash = |kind: usize| self.name(kind) == "#" && has_two_unknowns;
        // Terrain comes in patches.
        let is_digit = |kind: usize| single(self.name(kind)).is_some_and(|mark| mark.is_ascii_digit());
        let digits_are_lone = (0..marks.kinds.len()).all(|kind| !is_digit(kind) || self.count(kind) == 1);
        let is_free = |kind: usize| {
            self.open.binary_search(&kind).is_ok()
                || is_lone_dot(kind)
                || is_lone_hash(kind)
                || digits_are_lone && is_digit(kind)
        };
        let mut lone: Vec<usize> = (0..marks.kinds.len())
            .filter(|&kind| self.count(kind) == 1 && is_free(kind))
            .filter(|kind| !ends.contains(&Some(*kind)))
            .collect();
        for (end, likely) in ends.iter_mut().zip(END_MARKS).filter(|(end, _)| end.is_none()) {
            let place = likely
                .chars()
                .find_map(|mark| lone.iter().position(|&kind| single(self.name(kind)) == Some(mark)));
            *end = place.filter(|_| lone.len() <= 8).map(|place| lone.remove(place));
        }
        if lone.len() == ends.iter().filter(|end| end.is_none()).count() {
            lone.sort_by_key(|&kind| {
                std::cmp::Reverse((self.name(kind).parse().ok().map(i64::unsigned_abs), kind))
            });
            ends.iter_mut().filter(|end| end.is_none()).for_each(|end| *end = lone.pop());
        }
        for end in (0..2).filter(|&end| self.legend.ends[end].is_none()) {
            self.give(&format!("--{}", ENDS[end]), Vec::from_iter(ends[end]));
        }
        ends
    }

    fn walls(&self, ends: [Option<usize>; 2]) -> Vec<usize> {
        let (grounds, marks) = (&self.legend.grounds, self.legend.marks);
        let has_walls =
            (0..grounds.len()).any(|kind| grounds[kind] == Some(Ground::Wall) && !ends.contains(&Some(kind)));
        let zero_is_floor = marks.count(" ") == 0 || marks.count("1") > 0 || has_walls;
        let is_floor = |kind: usize| {
            matches!(grounds[kind], Some(Ground::Floor(_))) || self.name(kind) == "0" && zero_is_floor
        };
        let open_edge: usize =
            (0..grounds.len()).filter(|&kind| is_floor(kind)).map(|kind| self.on_edge[kind]).sum();
        let has_known_floor = (0..grounds.len()).any(|kind| is_floor(kind) && self.count(kind) > 1);
        let is_enclosed = has_known_floor && 100 * open_edge <= 15 * self.on_edge.iter().sum::<usize>();
        let is_line = |kind: usize| {
            single(self.name(kind)).is_some_and(|mark| "+-|".contains(mark) || ('─'..='╿').contains(&mark))
                && (self.on_edge[kind] > 0 || !self.name(kind).is_ascii())
        };
        let is_plain = |&kind: &usize| {
            let is_word = ["wall", "inf", "infinity"].contains(&self.name(kind).to_lowercase().as_str());
            is_word
                || has_known_floor && is_line(kind)
                || is_enclosed && self.on_edge[kind] > 1 && !is_floor(kind)
        };
        let mut walls: Vec<usize> = self.open.iter().copied().filter(is_plain).collect();
        if walls.iter().any(|&kind| is_line(kind)) {
            walls.extend(
                self.open
                    .iter()
                    .filter(|&&kind| ["+", "-", "|"].contains(&self.name(kind)) && !is_plain(&kind)),
            );
        }
        if walls.is_empty() && !has_walls {
            let around_ends: Vec<usize> =
                ends.into_iter().flatten().filter_map(|end| self.legend.all_around(end)).collect();
            let others =
                || self.open.iter().copied().filter(|&kind| !is_floor(kind) && !around_ends.contains(&kind));
            let named = |mark: char| others().find(|&kind| single(self.name(kind)) == Some(mark));
            let frame = self.frame().filter(|frame| others().any(|kind| kind == *frame));
            let on_edge = others().max_by_key(|&kind| (self.on_edge[kind], self.count(kind)));
            walls.extend(frame.or(WALL_MARKS.chars().find_map(named)).or(on_edge));
        }
        if self.legend.is_of_tiles()
            && (0..grounds.len()).any(|kind| number(self.name(kind)) > Some(1.0))
            && (grounds.len() > 3 || !has_known_floor)
        {
            // -1 is an empty tile, unless it frames a maze with both its ends.
            let frame = self.frame().filter(|_| !ends.contains(&None));
            walls.retain(|&kind| self.name(kind) != "-1" || frame == Some(kind));
        }
        walls
    }
}
