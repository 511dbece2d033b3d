//! Projects of the LDtk editor, and the files in which they may keep their levels.

use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::level::{Layer, Level, MOST_TILES, Shape, Tile, is_collision};
use super::marks::{shown, some_of};
use super::source::{Source, beside, from_json};
use super::{Map, MapOptions};
use crate::error::{Error, Result, bail};
use crate::grid::{Point, Size};
use crate::util::names::excerpt;

/// A project, a world in it, or a level.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    external_rel_path: Option<String>,
    /// The top one first.
    layer_instances: Option<Vec<Instance>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
    tilesets: Vec<Definition>,
}

/// Of a layer or a tileset.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    uid: i64,
    int_grid_values: Vec<IntGridValue>,
    rel_path: Option<String>,
    enum_tags: Vec<EnumTag>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct IntGridValue {
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Instance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u64,
    #[serde(rename = "__cHei")]
    height: u64,
    #[serde(rename = "__gridSize")]
    side: std::num::NonZeroU16,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    layer_def_uid: Option<i64>,
    int_grid_csv: Option<Vec<u32>>,
    /// Before LDtk 0.8: only the cells that are set, with values from 0.
    int_grid: Option<Vec<SetCell>>,
    #[serde(default)]
    grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SetCell {
    coord_id: usize,
    v: u16,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [i32; 2],
    #[serde(default)]
    t: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
}

/// How many the command can take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Levels {
    One,
    All,
}

/// The level that `--level` names, or else all of them.
pub(super) fn parse(text: &str, path: &Path, options: &MapOptions, wanted: Levels) -> Result<Vec<Map>> {
    let project: Node = from_json(text, "LDtk")?;
    let several_worlds = project.worlds.len() > 1;
    let in_worlds = project.worlds.iter().flat_map(|world| {
        let prefix = if several_worlds { format!("{}/", world.identifier) } else { String::new() };
        world.levels.iter().map(move |level| (format!("{prefix}{}", level.identifier), level))
    });
    let own = project.levels.iter().chain(Some(&project).filter(|node| node.layer_instances.is_some()));
    let levels: Vec<(String, &Node)> =
        own.map(|level| (level.identifier.clone(), level)).chain(in_worlds).collect();
    let is_chosen =
        |name: &str| options.level.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(name));
    if !levels.iter().any(|level| is_chosen(&level.0)) {
        let names = if levels.is_empty() {
            "none".into()
        } else {
            some_of(levels.iter().map(|level| shown(&level.0)))
        };
        bail!(
            "there is no level {}; the project has {names}",
            options.level.as_deref().map_or("at all".into(), shown)
        );
    }
    let art: Vec<_> =
        project.defs.tilesets.iter().filter_map(|tileset| beside(path, tileset.rel_path.as_ref()?)).collect();
    let mut budget = 2 * MOST_TILES;
    let mut read = |(name, level): &(String, &Node)| {
        let map = match (&level.layer_instances, &level.external_rel_path) {
            (Some(layers), _) => {
                level_of(layers, &project.defs, options, &mut budget).and_then(|level| level.map(options))
            }
            (None, file) => {
                external(path, file.as_deref().unwrap_or_default(), &project.defs, options, &mut budget)
            }
        };
        let map = map.map_err(|error| error.within(format!("level {}", shown(name))))?;
        Ok(Map { level: Some(name.clone()), art: art.clone(), ..map })
    };
    let chosen = Vec::from_iter(levels.iter().filter(|level| is_chosen(&level.0)));
    if wanted == Levels::All || chosen.len() == 1 {
        return chosen.into_iter().map(read).collect();
    }
    let list = some_of(chosen.iter().map(|level| shown(&level.0)));
    let error = Error::new(format!("it has {} levels; choose with --level from {list}", chosen.len()));
    let flags = ["--level".into(), chosen[0].0.clone()];
    Err(match read(chosen[0]) {
        Ok(_) => error.proposing(flags),
        Err(next) => error.and(&next).proposing(flags.into_iter().chain(next.proposal)),
    })
}

fn external(
    project: &Path,
    name: &str,
    defs: &Definitions,
    options: &MapOptions,
    budget: &mut u64,
) -> Result<Map> {
    let missing = || {
        Error::new(format!("its file `{}` was not found; put it where the project names it", excerpt(name)))
    };
    let path = beside(project, name).ok_or_else(missing)?;
    let node: Node =
        from_json(&Source::read(&path)?.text(), "LDtk").map_err(|error| error.within(path.display()))?;
    let map = level_of(&node.layer_instances.unwrap_or_default(), defs, options, budget)?.map(options)?;
    Ok(Map { parts: vec![path], ..map })
}

/// `budget` is how many more cells the layers of all levels may have.
fn level_of(
    layers: &[Instance],
    defs: &Definitions,
    options: &MapOptions,
    budget: &mut u64,
) -> Result<Level> {
    // Layers may have cells of different sizes. Those of the walls are the map's.
    let rank = |layer: &&Instance| {
        let is_named = options.layer.iter().any(|name| name.eq_ignore_ascii_case(&layer.name));
        (!is_named, !is_collision(&layer.name), layer.kind != "IntGrid", layer.kind == "Entities")
    };
    let Some(main) = layers.iter().min_by_key(rank) else { bail!("it has no layers") };
    let (size, side) = (Size::new(main.width, main.height)?, f64::from(main.side.get()));
    let mut level = Level::new("an LDtk level", size);
    for layer in layers.iter().rev().filter(|layer| layer.kind != "AutoLayer") {
        let own = Size::new(layer.width, layer.height)?;
        let Some(left) = budget.checked_sub(size.cells().max(own.cells()) as u64) else {
            bail!(
                "the layers are too large; the limit is 2^28 cells in all, so choose one level with --level"
            )
        };
        *budget = left;
        if 2.0 * (layer.offset_x - main.offset_x).abs().max((layer.offset_y - main.offset_y).abs()) > side {
            level
                .warnings
                .push(format!("the layer {} is drawn with an offset, which is ignored", shown(&layer.name)));
        }
        level.add_layer(Layer { names: vec![layer.name.clone()], ..Layer::default() });
        let keys = layer.keys(own).map_err(|error| error.within(format!("layer {}", shown(&layer.name))))?;
        let under = |at: i32| ((f64::from(at) + 0.5) * side / f64::from(layer.side.get())) as i32;
        let key = |point: Point| {
            Some(Point::new(under(point.x), under(point.y)))
                .filter(|&at| own.contains(at))
                .map(|at| keys[own.index(at)])
        };
        let cells = size.points().filter_map(|point| Some((point, key(point).filter(|&key| key != 0)?)));
        level.add_tiles(cells, |key| Rc::new(layer.tile(key, defs)))?;
        for Entity { name, pivot, px, width, height } in &layer.entity_instances {
            let corner = ((px[0] - pivot[0] * width) / side, (px[1] - pivot[1] * height) / side);
            let tile = Tile { names: vec![name.clone()], ..Tile::default() };
            level.add_object(tile, Shape::rectangle(corner, (width / side, height / side)));
        }
    }
    let is_number = |value: &String| value.starts_with(|digit: char| digit.is_ascii_digit());
    if options.layer.is_empty()
        && options.marks().any(is_number)
        && layers.iter().filter(|layer| layer.kind == "IntGrid").count() > 1
    {
        level.warnings.push(
            "a number names that value on every IntGrid layer; use the values' names, or --layer".into(),
        );
    }
    Ok(level)
}

impl Instance {
    /// For each cell its IntGrid value, or its tile's id plus 1, or 0.
    fn keys(&self, size: Size) -> Result<Vec<u32>> {
        let mut keys = match self.int_grid_csv.as_ref().filter(|_| self.kind == "IntGrid") {
            Some(values) if values.len() == size.cells() => return Ok(values.clone()),
            Some(values) => {
                bail!("it has {} values for {size} cells; save the project again in LDtk", values.len())
            }
            None => vec![0; size.cells()],
        };
        let set = self.int_grid.iter().flatten().map(|cell| (cell.coord_id, u32::from(cell.v) + 1));
        let placed = self.grid_tiles.iter().filter_map(|tile| {
            let [x, y] = tile.px.map(|pixels| pixels.div_euclid(self.side.get().into()));
            size.contains(Point::new(x, y)).then(|| (size.index(Point::new(x, y)), tile.t.saturating_add(1)))
        });
        set.chain(placed).filter(|cell| cell.0 < size.cells()).for_each(|(cell, key)| keys[cell] = key);
        Ok(keys)
    }

    /// The enum tags of a tile are properties that are true.
    fn tile(&self, key: u32, defs: &Definitions) -> Tile {
        if self.kind == "IntGrid" {
            let values = defs
                .layers
                .iter()
                .filter(|def| Some(def.uid) == self.layer_def_uid)
                .flat_map(|def| (1..).zip(&def.int_grid_values));
            let own = values.filter(|(place, value)| value.value.unwrap_or(*place) == key);
            return Tile {
                number: Some(key),
                names: own.filter_map(|(_, value)| value.identifier.clone()).collect(),
                ..Tile::default()
            };
        }
        let tags =
            defs.tilesets.iter().filter(|def| Some(def.uid) == self.tileset).flat_map(|def| &def.enum_tags);
        let own = tags.filter(|tag| tag.tile_ids.contains(&(key - 1)));
        Tile {
            code: Some(format!("t{}", key - 1)),
            properties: own.map(|tag| (tag.enum_value_id.clone(), "true".into())).collect(),
            ..Tile::default()
        }
    }
}
