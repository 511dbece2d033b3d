//! A game's level, from any editor: tiles and objects on layers. The flags choose its walls, costs and ends.

mod shape;
mod walls;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

pub(super) use shape::Shape;
pub(super) use walls::is_collision;

use super::legend::{ENDS, Ground, flagged, names};
use super::marks::{shown, some_of};
use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{CellCost, Grid, Point, Size};
use crate::util::words::counted;

/// Of all layers together.
pub(super) const MOST_TILES: u64 = 2 * Size::MAX_CELLS;
const MOST_PATCHES: usize = 1 << 20;

/// Names and values.
pub(super) type Properties = Vec<(String, String)>;

pub(super) struct Level {
    /// Such as `a Tiled map`.
    format: &'static str,
    pub size: Size,
    layers: Vec<Layer>,
    /// From the bottom layer up.
    patches: Vec<Patch>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub(super) struct Layer {
    /// Its own, and then those of the groups around it.
    pub names: Vec<String>,
    pub properties: Properties,
}

/// A kind of tile, or one object.
#[derive(Clone, Default)]
pub(super) struct Tile {
    /// What the file has in its cells.
    pub number: Option<u32>,
    /// What the flags call a tile that is no cell's number: that of an object, or one of LDtk's pictures.
    pub code: Option<String>,
    pub names: Vec<String>,
    pub properties: Properties,
}

/// Where one tile is on one layer.
struct Patch {
    layer: usize,
    tile: Rc<Tile>,
    cover: Cover,
}

enum Cover {
    Cells(Vec<u32>),
    Shape(Shape),
}

impl Tile {
    fn is_named(&self, value: &str) -> bool {
        self.number.is_some_and(|number| names(value, &number.to_string()))
            || self.code.as_ref().is_some_and(|code| names(value, code))
            || self.names.iter().any(|name| is_listed(value, name))
            || self.properties.iter().any(|(name, flag)| is_listed(value, name) && truth(flag) == Some(true))
    }

    fn label(&self) -> String {
        match (self.number, self.names.first()) {
            (Some(number), Some(name)) => format!("{number} {}", shown(name)),
            (Some(number), None) => number.to_string(),
            (None, Some(name)) => shown(name),
            (None, None) => self.code.clone().unwrap_or("an object".into()),
        }
    }
}

impl Layer {
    fn is_named(&self, value: &str) -> bool {
        let path = || self.names.iter().rev().cloned().collect::<Vec<_>>().join("/");
        self.names.iter().any(|name| is_listed(value, name))
            || value.contains('/') && is_listed(value, &path())
    }
}

fn is_listed(value: &str, name: &str) -> bool {
    [value].into_iter().chain(value.split(',')).any(|piece| piece.trim().eq_ignore_ascii_case(name.trim()))
}

fn truth(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

impl Level {
    pub fn new(format: &'static str, size: Size) -> Self {
        Self {
            format,
            size,
            layers: Vec::new(),
            patches: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// It lies above all earlier layers, and takes the tiles and objects that are added next.
    pub fn add_layer(&mut self, layer: Layer) {
        self.layers.push(layer);
    }

    /// `cells` has a key for each cell that is not empty, and `tile` says what a key stands for.
    pub fn add_tiles(
        &mut self,
        cells: impl Iterator<Item = (Point, u32)>,
        mut tile: impl FnMut(u32) -> Rc<Tile>,
    ) -> Result<()> {
        let mut by_key = BTreeMap::<u32, Vec<u32>>::new();
        for (point, key) in cells.filter(|cell| self.size.contains(cell.0)) {
            by_key.entry(key).or_default().push(self.size.index(point) as u32);
            if self.patches.len() + by_key.len() > MOST_PATCHES {
                bail!("the layers have over a million different tiles; is the file damaged?");
            }
        }
        let layer = self.layers.len() - 1;
        let patch = |(key, cells)| Patch { layer, tile: tile(key), cover: Cover::Cells(cells) };
        self.patches.extend(by_key.into_iter().map(patch));
        Ok(())
    }

    pub fn add_object(&mut self, tile: Tile, shape: Shape) {
        self.patches.push(Patch {
            layer: self.layers.len() - 1,
            tile: tile.into(),
            cover: Cover::Shape(shape),
        });
    }

    /// Its own come before those of its layer.
    fn properties<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = &'a (String, String)> {
        patch.tile.properties.iter().chain(&self.layers[patch.layer].properties)
    }

    fn property<'a>(&'a self, patch: &'a Patch, name: &str) -> Option<&'a str> {
        self.properties(patch)
            .find(|property| property.0.eq_ignore_ascii_case(name))
            .map(|property| &*property.1)
    }

    /// What the legend makes of a patch. To name a tile is more exact than to name its layer.
    fn flagged(&self, patch: &Patch, options: &MapOptions) -> Result<Option<Ground>> {
        let layer = &self.layers[patch.layer];
        match flagged(options, &patch.tile.label(), |value| patch.tile.is_named(value))? {
            None => flagged(options, &layer.names[0], |value| layer.is_named(value)),
            ground => Ok(ground),
        }
    }

    pub fn map(&self, options: &MapOptions) -> Result<Map> {
        let mut warnings = self.warnings.clone();
        let (costs, cost_account) = self.costs(options)?;
        let walls = self.walls(options, &costs, &mut warnings)?;
        let (mut palette, mut places) = (vec![None, Some(CellCost::ONE)], HashMap::new());
        let mut cells = vec![u16::from(!walls.is_the_rest); self.size.cells()];
        let (mut budget, mut missed) = (8 * Size::MAX_CELLS, 0);
        let mut paint = |patch: &Patch, place: u16| {
            let cover = match &patch.cover {
                Cover::Cells(cells) => Cow::Borrowed(cells),
                Cover::Shape(shape) => Cow::Owned(shape.cells(self.size, &mut budget)?),
            };
            missed += usize::from(cover.is_empty());
            cover.iter().for_each(|&cell| cells[cell as usize] = place);
            Ok::<_, Error>(())
        };
        for ((patch, cost), _) in self.patches.iter().zip(costs).zip(&walls.patches).filter(|patch| !patch.1)
        {
            let Some(cost) = cost.transpose()? else { continue };
            let place = *places.entry(cost).or_insert_with(|| {
                palette.push(Some(cost));
                palette.len() - 1
            });
            paint(
                patch,
                u16::try_from(place).map_err(|_| Error::new("there are too many different costs"))?,
            )?;
        }
        self.patches
            .iter()
            .zip(&walls.patches)
            .filter(|patch| *patch.1)
            .try_for_each(|(patch, _)| paint(patch, 0))?;
        walls.void.iter().for_each(|&cell| cells[cell as usize] = 0);
        if missed > 0 {
            warnings.push(format!("left out, for covering no cell's centre: {}", counted(missed, "object")));
        }
        if !cells.iter().any(|&cell| cell > 0) {
            warnings.push("every cell is a wall; see --layer, --property and --wall".into());
        }
        let is_used = |value: &&String| {
            names(value, "0")
                || self
                    .patches
                    .iter()
                    .any(|patch| patch.tile.is_named(value) || self.layers[patch.layer].is_named(value))
        };
        warnings.extend(
            options
                .marks()
                .filter(|value| !is_used(value))
                .map(|value| format!("no tile here is {}", shown(value))),
        );
        let reading = [format!("{}, where {}", self.format, walls.account)].into_iter().chain(cost_account);
        Ok(Map {
            start: self.end(ENDS[0], options.start.as_deref())?,
            goal: self.end(ENDS[1], options.goal.as_deref())?,
            reading: reading.chain(self.notes.iter().cloned()).collect::<Vec<_>>().join("; "),
            warnings,
            ..Grid::from_costs(self.size, &cells, &palette)?.into()
        })
    }

    /// Each patch's, if it has one, and an account of them. A bad cost is no fault on a wall.
    fn costs(&self, options: &MapOptions) -> Result<(Vec<PatchCost>, Option<String>)> {
        let property = self.cost_property(options)?;
        let cost = |patch: &Patch| {
            let own = || {
                let value = match &property {
                    Some(name) => self.property(patch, name).filter(|value| !value.is_empty())?.into(),
                    None => patch.tile.number.filter(|_| options.weights)?.to_string(),
                };
                let remedy = |error| {
                    format!("tile {}: {error}; or name the tile with --wall or --cost", patch.tile.label())
                };
                Some(value.parse::<CellCost>().map_err(|error| Error::new(remedy(error))))
            };
            Ok(self.flagged(patch, options)?.and_then(Ground::cost).map(Ok).or_else(own))
        };
        let costs: Vec<PatchCost> = self.patches.iter().map(cost).collect::<Result<_>>()?;
        let mut values: Vec<CellCost> = costs.iter().filter_map(|cost| cost.clone()?.ok()).collect();
        values.sort();
        values.dedup();
        let source = property.map_or(String::new(), |name| format!(", from the property {}", shown(&name)));
        let account = format!(
            "tiles cost {}{source}, and other floor 1",
            some_of(values.iter().map(CellCost::to_string))
        );
        Ok((costs, values.iter().any(|&cost| cost != CellCost::ONE).then_some(account)))
    }

    fn cost_property(&self, options: &MapOptions) -> Result<Option<String>> {
        if let Some(name) = &options.cost_property {
            if !self.patches.iter().any(|patch| self.property(patch, name).is_some()) {
                bail!("no tile has the property {}. {}", shown(name), self.choices());
            }
            return Ok(Some(name.clone()));
        }
        // What an object costs is more likely its price in a shop.
        let tiles = self.patches.iter().filter(|patch| matches!(patch.cover, Cover::Cells(_)));
        let mut seen = HashSet::new();
        let is_cost = |name: &&String| {
            let name = name.to_lowercase();
            (name.ends_with("cost") || name == "weight") && seen.insert(name)
        };
        let names = tiles.flat_map(|patch| self.properties(patch)).map(|property| &property.0);
        match names.filter(is_cost).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [name] => Ok(Some(name.clone())),
            ref several => {
                let list = some_of(several.iter().map(|name| shown(name)));
                Err(Error::new(format!("{list} may each be the cost; choose one"))
                    .proposing(["--cost-property", several[0]]))
            }
        }
    }

    fn end(&self, role: &str, value: Option<&str>) -> Result<Option<Point>> {
        let Some(value) = value else { return Ok(None) };
        let places = |patch: &Patch| match &patch.cover {
            Cover::Cells(cells) => cells.iter().take(2).map(|&cell| self.size.point(cell as usize)).collect(),
            Cover::Shape(shape) => vec![shape.middle()],
        };
        let found = self.patches.iter().filter(|patch| patch.tile.is_named(value)).flat_map(places);
        match found.take(2).collect::<Vec<_>>()[..] {
            [first, second] => bail!(
                "{} at {second} is a second {role}, after {first}; keep one, or pass --from and --to",
                shown(value)
            ),
            [only] => Ok(Some(only)),
            _ => bail!("no tile or object is the {} of --{role}. {}", shown(value), self.choices()),
        }
    }
}

type PatchCost = Option<Result<CellCost>>;
