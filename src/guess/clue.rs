//! All that speaks for or against a way of reading a file, and how much.

use crate::format::Map;
use crate::format::options::MapOptions;
use crate::grid::{Moves, Point, Regions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clue {
    /// The reader refuses it.
    Unreadable,

    // What is left out of a text.
    /// A title or a footer.
    Text,
    Size,
    /// The numbers of the rows or the columns.
    Labels,
    /// `0,1,2` may number the columns, or may be a row.
    ShortCount,
    /// A count that is more likely to be cells: a row that counts from 1, or a first column with no heading.
    UnlikelyCount,
    /// Lines beyond an empty line, such as a second level.
    OtherBlock,
    UnexplainedLine,
    RowLeftOut,
    /// The lines left out as text dwarf the grid.
    MostlyText,

    // How a text falls into cells.
    UnevenRows,
    UnknownMarks,
    /// A cell such as `#..#` or `0;1`.
    NotACell,
    SeparatorAsMark,
    /// Blanks and `|` are more often marks than separators.
    RareSeparator,
    /// Characters are cells, although every second one is the same.
    AlternateColumns,
    /// Spaces are floor, although each word between them is a cell such as `0` or `.`.
    WordsAreCells,
    WideCells,
    /// The first or last row of a drawing is unlike the others.
    StrayRow,
    /// An empty line parts the rows into several grids.
    EmptyLineInside,

    // What is taken for wall or floor.
    /// Walls and floor are the other way round from the convention.
    Inverted,
    /// Nothing in its name or its mark suggests a wall.
    UnusualWall,
    /// A mark such as `|` or `wall` is floor.
    WallMarkAsFloor,
    /// Fractions are costs, or -1 is an empty tile.
    UsualNumbers,
    /// How well the name of a level's layer, property or object says that it blocks.
    Name(Likelihood),
    /// The threshold parts a picture's greys far from where they fall into two groups.
    SplitGreys,

    // What the map is like.
    NoFloor,
    FewWalls,
    MostlyWall,
    OpenBorder,
    EndOnWall,
    EndsApart,
}

/// The higher, the likelier it is that the reading is right. Only differences count, and five points are a clear lead.
pub(super) fn score(clues: &[Clue]) -> i32 {
    let points = |clue: &Clue| match clue {
        Clue::Unreadable => -1000,

        Clue::Text | Clue::Size | Clue::Labels => 6,
        Clue::ShortCount => -1,
        Clue::OtherBlock => -2,
        Clue::UnlikelyCount => -6,
        Clue::UnexplainedLine => -8,
        Clue::MostlyText => -35,
        Clue::RowLeftOut => -40,

        Clue::WideCells => -5,
        Clue::RareSeparator => -6,
        Clue::EmptyLineInside => -10,
        Clue::UnknownMarks => -12,
        Clue::NotACell => -20,
        Clue::AlternateColumns => -25,
        Clue::UnevenRows | Clue::StrayRow => -30,
        Clue::SeparatorAsMark => -35,
        Clue::WordsAreCells => -40,

        // A better name outweighs anything that is odd about a map with floor in it.
        Clue::Name(likelihood) => 60 * *likelihood as i32,
        Clue::UsualNumbers => 12,
        Clue::UnusualWall => -3,
        Clue::Inverted => -4,
        Clue::WallMarkAsFloor => -25,
        Clue::SplitGreys => -40,

        Clue::OpenBorder => -9,
        Clue::MostlyWall => -10,
        Clue::EndsApart => -18,
        Clue::FewWalls => -30,
        Clue::EndOnWall => -30,
        Clue::NoFloor => -500,
    };
    clues.iter().map(points).sum()
}

/// From the least likely to be walls to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    Unnamed,
    HintingLayer,
    HintingProperty,
    WallLayer,
    WallProperty,
    WallObject,
    CollisionLayer,
}

/// A maze may have a few gaps in its border.
const BORDER_WALL_SHARE: f64 = 0.9;
/// A share of wall or of floor that is as good as none.
const FEW: f64 = 0.01;
/// Of the cells inside the border. Even a maze of corridors has only about half.
const MOST_WALLS: f64 = 0.65;
/// In fewer cells than this, a share of walls says little.
const FEWEST_TO_TELL: usize = 20;

/// What is odd about `map`, whatever kind of file it is from.
pub(super) fn oddities(map: &Map, options: &MapOptions) -> Vec<Clue> {
    let (grid, size) = (&map.ground, map.size());
    let border = size.edge().count();
    let border_walls = size.edge().filter(|&cell| !grid.is_open(cell)).count();
    let (inner_cells, inner_walls) = (size.cells() - border, grid.walls() - border_walls);
    let is_framed =
        size.width.min(size.height) >= 5 && border_walls as f64 >= BORDER_WALL_SHARE * border as f64;
    let start = options.query.from.or(map.start);
    let goal = options.query.to.or(map.goal).filter(|_| !options.query.nearest);
    let is_wall = |end: Option<Point>| end.is_some_and(|end| !grid.is_open(end));
    let is_on_wall = is_wall(start) || is_wall(goal);
    let regions = || Regions::of(grid, options.query.moves.unwrap_or(Moves::Four));
    let are_apart =
        start.zip(goal).is_some_and(|(start, goal)| is_on_wall || !regions().are_joined(start, goal));
    present([
        (Clue::NoFloor, grid.floor() <= 2 || grid.wall_share() > 1.0 - FEW),
        (Clue::FewWalls, grid.wall_share() < FEW && !grid.has_terrain()),
        (
            Clue::MostlyWall,
            inner_cells >= FEWEST_TO_TELL && inner_walls as f64 > MOST_WALLS * inner_cells as f64,
        ),
        (Clue::OpenBorder, !is_framed),
        (Clue::EndOnWall, is_on_wall),
        (Clue::EndsApart, are_apart),
    ])
}

/// The clues whose condition holds.
pub(super) fn present(clues: impl IntoIterator<Item = (Clue, bool)>) -> Vec<Clue> {
    clues.into_iter().filter_map(|(clue, holds)| holds.then_some(clue)).collect()
}

impl Clue {
    /// Whether a layout with this clue may only be proposed.
    pub fn needs_consent(self) -> bool {
        matches!(self, Self::OtherBlock | Self::UnexplainedLine | Self::RowLeftOut | Self::WideCells)
    }

    /// What the user is told when another reading is better for not having this clue.
    pub fn complaint(self) -> Option<&'static str> {
        Some(match self {
            Self::EmptyLineInside => "the rows on both sides of an empty line are read as one grid",
            Self::SplitGreys => "many pixels are plainly neither wall nor floor",
            Self::NoFloor | Self::MostlyWall => "most of it is wall",
            Self::FewWalls => "it has hardly any walls",
            Self::OpenBorder => "floor runs round its edge, as walls usually do",
            Self::EndOnWall => "an end is a wall",
            Self::EndsApart => "no path joins the ends",
            _ => return None,
        })
    }
}
