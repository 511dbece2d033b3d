//! What a file cannot say for itself: the flags that decide how it is read. A run stores them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result, bail};
use crate::grid::{CellCost, Moves, Point};
use crate::util::names::{excerpt, named, stored_as_text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MapOptions {
    /// Marks, or `dark` or `light`.
    #[serde(serialize_with = "store_one_bare", deserialize_with = "one_or_many")]
    pub wall: Vec<String>,
    pub threshold: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub floor: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub start: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Vec<MarkCost>,
    #[serde(skip_serializing_if = "is_default")]
    pub weights: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Option<Lines>,
    #[serde(skip_serializing_if = "is_default")]
    pub separator: Option<Separator>,
    #[serde(skip_serializing_if = "is_default")]
    pub cell: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub layer: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub property: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub cost_property: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub unknown: Option<Unknown>,
    #[serde(skip_serializing_if = "is_default")]
    pub radius: Option<Radius>,
    #[serde(skip)]
    pub query: QueryFlags,
}

/// What `solve` is asked to find. A reading in which that makes no sense is less likely to be right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct QueryFlags {
    pub from: Option<Point>,
    pub to: Option<Point>,
    pub moves: Option<Moves>,
    /// Whether both ends come from elsewhere, so that none need be found in a picture.
    pub has_both_ends: bool,
    /// Whether the goal may be a wall or be cut off.
    pub nearest: bool,
}

impl MapOptions {
    /// The marks that `--wall` names, without the words for pictures.
    pub(crate) fn wall_marks(&self) -> impl Iterator<Item = &String> + Clone {
        self.wall.iter().filter(|wall| !["dark", "light"].contains(&wall.as_str()))
    }

    pub(crate) fn has_light_walls(&self) -> bool {
        self.wall.iter().any(|wall| wall == "light")
    }

    /// The marks in all the flags of the legend.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &String> {
        let others = self.floor.iter().chain(&self.start).chain(&self.goal);
        self.wall_marks().chain(others).chain(self.cost.iter().map(|cost| &cost.mark))
    }

    /// Whether one of those has `mark` in it.
    pub(crate) fn mentions(&self, mark: &str) -> bool {
        self.marks().any(|value| value != "space" && value.contains(mark))
    }

    /// Each flag that is set, with its value.
    pub fn flags(&self) -> Vec<(&'static str, Option<String>)> {
        fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Option<String>> {
            values.into_iter().map(|value| Some(value.to_string())).collect()
        }
        let flags = [
            ("--level", each(&self.level)),
            ("--lines", each(self.lines)),
            ("--separator", each(self.separator)),
            ("--cell", each(self.cell)),
            ("--threshold", each(self.threshold)),
            ("--weights", vec![None; self.weights.into()]),
            ("--layer", each(&self.layer)),
            ("--property", each(&self.property)),
            ("--start", each(&self.start)),
            ("--goal", each(&self.goal)),
            ("--wall", each(&self.wall)),
            ("--floor", each(&self.floor)),
            ("--cost", each(&self.cost)),
            ("--cost-property", each(&self.cost_property)),
            ("--unknown", each(self.unknown)),
            ("--radius", each(self.radius)),
        ];
        flags
            .into_iter()
            .flat_map(|(flag, values)| values.into_iter().map(move |value| (flag, value)))
            .collect()
    }

    /// The words that turn a command with the `given` options into one with these.
    pub(crate) fn flags_beyond(&self, given: &Self) -> Vec<String> {
        let given = given.flags();
        let added = self.flags().into_iter().filter(|flag| !given.contains(flag));
        added.flat_map(|(flag, value)| [flag.to_owned()].into_iter().chain(value)).collect()
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Release 0.1.0 stores null or one string.
fn store_one_bare<S: Serializer>(values: &[String], out: S) -> std::result::Result<S::Ok, S::Error> {
    if values.len() > 1 { values.serialize(out) } else { values.first().serialize(out) }
}

fn one_or_many<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        One(Option<String>),
        Many(Vec<String>),
    }
    Ok(match Stored::deserialize(input)? {
        Stored::One(value) => Vec::from_iter(value),
        Stored::Many(values) => values,
    })
}

/// `MARK=COST`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MarkCost {
    pub mark: String,
    pub cost: CellCost,
}

impl fmt::Display for MarkCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.mark, self.cost)
    }
}

impl FromStr for MarkCost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.rsplit_once('=').filter(|(mark, _)| !mark.is_empty()) {
            Some((mark, cost)) => Ok(Self { mark: mark.into(), cost: cost.parse()? }),
            None => bail!("`{}` is not MARK=COST; write, for example, '~=5' or 17=0.5", excerpt(text)),
        }
    }
}

stored_as_text!(MarkCost);

/// The first and the last line of a grid, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lines {
    pub first: usize,
    pub last: usize,
}

impl Lines {
    pub(crate) fn contains(self, line: usize) -> bool {
        (self.first..=self.last).contains(&line)
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('-').map(|(first, last)| (first.trim().parse(), last.trim().parse())) {
            Some((Ok(first @ 1..), Ok(last))) if first <= last => Ok(Self { first, last }),
            _ => bail!("`{}` is not FIRST-LAST; write, for example, 3-12, counting from 1", excerpt(text)),
        }
    }
}

stored_as_text!(Lines);

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Separator {
    /// Each character is a cell.
    None,
    /// Any run of spaces and tabs.
    Blanks,
    Character(char),
}

impl Separator {
    pub(crate) fn is_in(self, line: &str) -> bool {
        match self {
            Self::None => true,
            Self::Blanks => line.trim().contains(' '),
            Self::Character(separator) => line.trim().contains(separator),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Blanks => f.write_str("space"),
            Self::Character('\t') => f.write_str("tab"),
            Self::Character(separator) => write!(f, "{separator}"),
        }
    }
}

impl FromStr for Separator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match (text.to_lowercase().as_str(), text.parse()) {
            ("none", _) => Self::None,
            ("space" | " ", _) => Self::Blanks,
            ("tab", _) => Self::Character('\t'),
            (_, Ok(separator)) => Self::Character(separator),
            _ => bail!("`{}` is not a separator; write one character, or space, tab or none", excerpt(text)),
        })
    }
}

stored_as_text!(Separator);

/// What becomes of the space that a robot has not seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unknown {
    Wall,
    Floor,
}

named!(Unknown, "meaning", { Wall => "wall", Floor => "floor" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Radius {
    Cells(f64),
    Metres(f64),
}

impl fmt::Display for Radius {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells(cells) => write!(f, "{cells}"),
            Self::Metres(metres) => write!(f, "{metres}m"),
        }
    }
}

impl FromStr for Radius {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let metres = text.trim().strip_suffix('m');
        match metres.unwrap_or(text).trim().parse() {
            Ok(length @ 0.0..=1e6) => {
                Ok(if metres.is_some() { Self::Metres(length) } else { Self::Cells(length) })
            }
            _ => {
                bail!("`{}` is not a radius; write cells such as 2, or metres such as 0.105m", excerpt(text))
            }
        }
    }
}

stored_as_text!(Radius);
