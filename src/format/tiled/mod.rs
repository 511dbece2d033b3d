//! Maps of the Tiled editor, as XML or JSON.

mod data;
mod document;
mod tilesets;
mod xml;

use std::path::Path;

use document::{Chunk, Document, Object};
use tilesets::Tiles;

use super::level::{Layer, Level, MOST_TILES, Shape, Tile};
use super::marks::{FLIP_BITS, shown, some_of};
use super::source::from_json;
use super::{Map, MapOptions};
use crate::error::{Result, bail};
use crate::grid::{Point, Size, Window};
use crate::util::names::excerpt;
use crate::util::words::counted;

pub(super) fn is_xml(text: &str) -> bool {
    ["<?xml", "<map ", "<!DOCTYPE map", "<tileset "].iter().any(|start| text.trim_start().starts_with(start))
}

pub(super) fn parse(text: &str, path: &Path, options: &MapOptions) -> Result<Map> {
    let mut document: Document = if is_xml(text) { xml::map(text)? } else { from_json(text, "Tiled")? };
    if !["", "orthogonal", "isometric", "oblique"].contains(&document.orientation.as_str()) {
        bail!(
            "the map is {}, so its cells do not have the neighbours of a square grid; only orthogonal and isometric maps are read",
            excerpt(&document.orientation)
        );
    }
    let mut tiles = Tiles::read(std::mem::take(&mut document.tilesets), path)?;
    let (mut sheets, mut budget) = (Vec::new(), MOST_TILES);
    for layer in std::mem::take(&mut document.layers) {
        flatten(layer, &Sheet::default(), &document, &mut sheets, &mut budget)?;
    }
    let window = match document.infinite {
        true => Window::around(sheets.iter().flat_map(Sheet::cells).map(|cell| cell.0)),
        false => {
            let sizes = sheets.iter().flat_map(|sheet| &sheet.blocks).map(|block| block.0.size);
            let (width, height) = sizes.fold((document.width, document.height), |(width, height), size| {
                (width.max(size.width.into()), height.max(size.height.into()))
            });
            Some(Window::whole(Size::new(width, height)?))
        }
    };
    let Some(window) = window else { bail!("the map is infinite and has no tiles") };
    let mut level =
        Level::new("a Tiled map", Size::new(window.size.width.into(), window.size.height.into())?);
    if document.infinite {
        level.notes.push(format!("it is infinite, and the cell 0,0 here is {} in Tiled", window.corner));
    } else if (level.size.width.into(), level.size.height.into()) != (document.width, document.height) {
        let (width, height) = (document.width, document.height);
        level.warnings.push(format!(
            "it says that it is {width}x{height}, but its layers are larger and are read whole"
        ));
    }
    let templated = sheets.iter().flat_map(|sheet| &sheet.objects).filter(|object| object.template.is_some());
    level.warnings.extend(Some(templated.count()).filter(|&count| count > 0).map(|count| {
        format!(
            "the templates of {} are not read; detach those of walls and ends in Tiled",
            counted(count, "object")
        )
    }));
    for sheet in sheets {
        if !sheet.blocks.is_empty()
            && (2.0 * sheet.offset.0.abs() > document.tilewidth
                || 2.0 * sheet.offset.1.abs() > document.tileheight)
        {
            level.warnings.push(format!(
                "the layer {} is drawn with an offset, which is ignored",
                shown(&sheet.layer.names[0])
            ));
        }
        level.add_layer(sheet.layer.clone());
        level.add_tiles(sheet.cells().map(|(point, tile)| (window.inner(point), tile)), |tile| {
            tiles.entry(tile).clone()
        })?;
        for object in sheet.objects {
            let shape = outline(&object, sheet.offset, &document, &tiles, window.corner);
            level.add_object(described(object, &mut tiles), shape);
        }
    }
    let missing = (!tiles.missing.is_empty()).then(|| {
        format!(
            "the properties of some tiles are unknown without {}; put it where the map names it",
            some_of(tiles.missing)
        )
    });
    level.warnings.extend(missing.clone());
    let map = level
        .map(options)
        .map_err(|error| missing.into_iter().fold(error, |error, missing| error.and(missing)))?;
    Ok(Map { parts: tiles.files, art: tiles.art, ..map })
}

/// A layer with its tiles unpacked, and with what it inherits from its groups.
#[derive(Default)]
struct Sheet {
    layer: Layer,
    /// In pixels.
    offset: (f64, f64),
    blocks: Vec<(Window, Vec<u32>)>,
    objects: Vec<Object>,
}

impl Sheet {
    fn cells(&self) -> impl Iterator<Item = (Point, u32)> {
        let cells = self
            .blocks
            .iter()
            .flat_map(|(window, tiles)| window.size.points().map(|point| window.outer(point)).zip(tiles));
        cells.map(|(point, &tile)| (point, tile)).filter(|cell| cell.1 != 0)
    }
}

/// `budget` is how many more tiles may be unpacked.
fn flatten(
    layer: document::Layer,
    group: &Sheet,
    map: &Document,
    sheets: &mut Vec<Sheet>,
    budget: &mut u64,
) -> Result<()> {
    let mut sheet = Sheet {
        layer: Layer {
            names: [vec![layer.name], group.layer.names.clone()].concat(),
            properties: [layer.properties, group.layer.properties.clone()].concat(),
        },
        offset: (group.offset.0 + layer.offsetx, group.offset.1 + layer.offsety),
        blocks: Vec::new(),
        objects: layer.objects,
    };
    if !layer.layers.is_empty() {
        return layer.layers.into_iter().try_for_each(|inner| flatten(inner, &sheet, map, sheets, budget));
    }
    let whole = layer.data.filter(|data| !(map.infinite && data.is_empty()));
    let (width, height) = (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
    let whole = whole.map(|data| Chunk { x: 0, y: 0, width, height, data });
    for Chunk { x, y, width, height, data } in whole.into_iter().chain(layer.chunks) {
        let size = Size::new(width, height)?;
        let Some(left) = budget.checked_sub(width * height) else {
            bail!(
                "the layers are too large; the limit is 2^27 cells in all, so remove those that only decorate"
            )
        };
        *budget = left;
        let tiles = data.tiles(&layer.compression, size.cells());
        let tiles = tiles.map_err(|error| error.within(format!("layer {}", shown(&sheet.layer.names[0]))))?;
        sheet.blocks.push((Window { corner: Point::new(x, y), size }, tiles));
    }
    sheets.push(sheet);
    Ok(())
}

/// An object that shows a tile has that tile's class and properties too.
fn described(object: Object, tiles: &mut Tiles) -> Tile {
    let shown = object.gid.map(|gid| Tile::clone(tiles.entry(gid & !FLIP_BITS))).unwrap_or_default();
    let names = [object.name, object.class].into_iter().filter(|name| !name.is_empty());
    Tile {
        number: None,
        code: shown.number.map(|number| number.to_string()),
        names: names.chain(shown.names).collect(),
        properties: [object.properties, shown.properties].concat(),
    }
}

fn outline(object: &Object, offset: (f64, f64), map: &Document, tiles: &Tiles, corner: Point) -> Shape {
    let (size, is_isometric) = ((object.width, object.height), map.orientation == "isometric");
    // An isometric map measures both axes in tile heights.
    let cell = (if is_isometric { map.tileheight } else { map.tilewidth }, map.tileheight);
    let shape = match object {
        // A tile stands on its object's position.
        Object { gid: Some(_), .. } if is_isometric => Shape::rectangle((-cell.0, -cell.1), cell),
        Object { gid: Some(gid), .. } => {
            let (anchor, size) =
                (tiles.anchor(gid & !FLIP_BITS), if size == (0.0, 0.0) { cell } else { size });
            Shape::rectangle((-anchor.0 * size.0, -anchor.1 * size.1), size)
        }
        Object { ellipse: true, .. } => Shape::ellipse(size),
        Object { polygon, .. } if polygon.is_empty() => Shape::rectangle((0.0, 0.0), size),
        Object { polygon, .. } => Shape(polygon.iter().map(|corner| (corner.x, corner.y)).collect()),
    };
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    let place = |(x, y): (f64, f64)| {
        let (x, y) = (object.x + offset.0 + x * cos - y * sin, object.y + offset.1 + x * sin + y * cos);
        (x / cell.0 - f64::from(corner.x), y / cell.1 - f64::from(corner.y))
    };
    Shape(shape.0.into_iter().map(place).collect())
}
