//! From a level and the flags to a map. Nothing is guessed here.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::budget::Budget;
use super::layers::{Level, Patch};
use super::walls::{Walls, ground, require_property};
use crate::error::{Error, Result, bail};
use crate::format::legend::{Ground, value_matches};
use crate::format::marks::{shown, some_of};
use crate::format::{Map, MapOptions};
use crate::grid::{CellCost, Grid, Point, Size};
use crate::util::words::counted;

/// The first two places in the palette of costs.
const WALL: u16 = 0;
const FLOOR: u16 = 1;

/// Paints the costs from the bottom layer up, and then the walls over them.
pub(crate) fn paint(level: &Level, options: &MapOptions, walls: &Walls) -> Result<Map> {
    if let Some(name) = &options.cost_property {
        require_property(level, name)?;
    }
    let mut canvas = Canvas::new(level.size, if walls.unnamed_cells_are_walls { WALL } else { FLOOR });
    let patches = || level.patches.iter().zip(&walls.patches);
    for (patch, &is_wall) in patches() {
        if !is_wall && let Some(cost) = cost(level, patch, options)? {
            canvas.paint(patch, Some(cost))?;
        }
    }
    for (patch, _) in patches().filter(|&(_, &is_wall)| is_wall) {
        canvas.paint(patch, None)?;
    }
    if let Some(layers) = &walls.empty_on {
        canvas.wall_up_empty_cells(level.patches.iter().filter(|patch| layers[patch.layer]))?;
    }

    let mut reading = vec![format!("{}, where {}", level.format, walls.account)];
    reading.extend(cost_account(&canvas.palette[2..], options));
    reading.extend(level.notes.clone());
    let unused = options.marks().filter(|mark| !is_used(level, mark));
    let unused = unused.map(|mark| format!("no tile here is {}", shown(mark))).collect();
    Ok(Map {
        start: end(level, "start", options.start.as_deref())?,
        goal: end(level, "goal", options.goal.as_deref())?,
        reading: reading.join("; "),
        warnings: [level.warnings.clone(), canvas.warnings(), unused].concat(),
        parts: level.parts.clone(),
        art: level.art.clone(),
        ..Grid::from_palette(level.size, &canvas.cells, &canvas.palette)?.into()
    })
}

struct Canvas {
    size: Size,
    /// Places in `palette`, where no cost stands for a wall.
    cells: Vec<u16>,
    palette: Vec<Option<CellCost>>,
    places: HashMap<Option<CellCost>, u16>,
    work: Budget,
    /// How many painted objects covered no cell.
    missed: usize,
    /// For each doubt about a footprint, the painted tiles that have it.
    doubts: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Canvas {
    fn new(size: Size, background: u16) -> Self {
        let refusal = "the objects cover the map too many times over; paint the walls as tiles of one cell";
        Self {
            size,
            cells: vec![background; size.cells()],
            palette: vec![None, Some(CellCost::ONE)],
            places: HashMap::from([(None, WALL)]),
            work: Budget { left: 8 * Size::MAX_CELLS, refusal },
            missed: 0,
            doubts: BTreeMap::new(),
        }
    }

    fn paint(&mut self, patch: &Patch, cost: Option<CellCost>) -> Result<()> {
        let Ok(next) = u16::try_from(self.palette.len()) else { bail!("there are too many different costs") };
        let place = *self.places.entry(cost).or_insert(next);
        if place == next {
            self.palette.push(cost);
        }
        let cover = patch.cover(self.size, &mut self.work)?;
        cover.iter().for_each(|&cell| self.cells[cell as usize] = place);
        self.missed += usize::from(cover.is_empty());
        if let Some(doubt) = patch.tile.footprint.doubt {
            self.doubts.entry(doubt).or_default().insert(patch.tile.label());
        }
        Ok(())
    }

    /// A cell is empty if no numbered tile among `patches` covers it.
    fn wall_up_empty_cells<'a>(&mut self, patches: impl Iterator<Item = &'a Patch>) -> Result<()> {
        let mut kept = vec![WALL; self.cells.len()];
        for patch in patches.filter(|patch| patch.tile.number.is_some()) {
            for &cell in patch.cover(self.size, &mut self.work)?.iter().chain(&patch.cells) {
                kept[cell as usize] = self.cells[cell as usize];
            }
        }
        self.cells = kept;
        Ok(())
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (doubt, tiles) in &self.doubts {
            warnings.push(format!("tile {}: {doubt}", some_of(tiles.clone())));
        }
        if self.missed > 0 {
            warnings
                .push(format!("left out, for covering no cell's centre: {}", counted(self.missed, "object")));
        }
        if self.cells.iter().all(|&cell| cell == WALL) {
            warnings.push("every cell is a wall; see --layer, --property and --wall".into());
        }
        warnings
    }
}

/// From `--cost` or `--floor`, or else from the property of `--cost-property`, or else from `--weights`.
fn cost(level: &Level, patch: &Patch, options: &MapOptions) -> Result<Option<CellCost>> {
    if let Some(Ground::Floor(cost)) = ground(level, patch, options)? {
        return Ok(Some(cost));
    }
    let text = match (&options.cost_property, patch.tile.number) {
        (Some(name), _) => level.property(patch, name).unwrap_or_default().to_string(),
        (None, Some(number)) if options.weights => number.to_string(),
        (None, _) => String::new(),
    };
    if text.is_empty() {
        return Ok(None);
    }
    let label = patch.tile.label();
    let cost = text
        .parse()
        .map_err(|error| format!("tile {label}: {error}; or name the tile with --wall or --cost"));
    cost.map(Some).map_err(Error::new)
}

fn cost_account(painted: &[Option<CellCost>], options: &MapOptions) -> Option<String> {
    let costs: BTreeSet<CellCost> = painted.iter().flatten().copied().collect();
    if costs.iter().all(|&cost| cost == CellCost::ONE) {
        return None;
    }
    let source = options.cost_property.as_ref().map(|name| format!(", from the property {}", shown(name)));
    let costs = some_of(costs.iter().map(CellCost::to_string));
    Some(format!("tiles cost {costs}{}, and other floor 1", source.unwrap_or_default()))
}

fn is_used(level: &Level, mark: &str) -> bool {
    let is_named = |patch: &Patch| patch.tile.is_named(mark) || level.layers[patch.layer].is_named(mark);
    value_matches(mark, "0") || level.patches.iter().any(is_named)
}

/// The cell of the one tile or object called `name`. `role` is `start` or `goal`.
fn end(level: &Level, role: &str, name: Option<&str>) -> Result<Option<Point>> {
    let Some(name) = name else { return Ok(None) };
    let mut places = Vec::new();
    for patch in level.patches.iter().filter(|patch| patch.tile.is_named(name)) {
        places.extend(patch.anchor);
        places.extend(patch.cells.iter().take(2).map(|&cell| level.size.point(cell as usize)));
    }
    let name = shown(name);
    match places[..] {
        [] => bail!("no tile or object is the {name} of --{role}. {}", level.inventory()),
        [only] => Ok(Some(only)),
        [first, second, ..] => {
            bail!("{name} at {second} is a second {role}, after {first}; keep one, or pass --from and --to")
        }
    }
}
