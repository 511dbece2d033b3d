//! What the tilesets say about each tile number.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document::{Tileset, properties_of};
use super::xml;
use crate::error::Result;
use crate::format::level::Tile;
use crate::format::source::{Source, beside, from_json};
use crate::util::names::excerpt;

#[derive(Default)]
pub(super) struct Tiles {
    known: HashMap<u32, Rc<Tile>>,
    /// How each tileset aligns its objects, by its first number.
    alignments: BTreeMap<u32, String>,
    /// The tilesets that have files of their own.
    pub files: Vec<PathBuf>,
    pub art: Vec<PathBuf>,
    /// As the map names them.
    pub missing: Vec<String>,
}

impl Tiles {
    pub fn read(mut tilesets: Vec<Tileset>, map: &Path) -> Result<Self> {
        let mut tiles = Self::default();
        // A number belongs to the last tileset that begins at or before it.
        tilesets.sort_by_key(|tileset| std::cmp::Reverse(tileset.firstgid));
        let mut next = u32::MAX;
        for tileset in tilesets {
            let numbers = tileset.firstgid..std::mem::replace(&mut next, tileset.firstgid);
            let Some(name) = &tileset.source else {
                tiles.add(tileset, numbers, map);
                continue;
            };
            let Some(path) = beside(map, name) else {
                tiles.alignments.insert(numbers.start, String::new());
                tiles.missing.push(excerpt(name));
                continue;
            };
            let source = Source::read(&path)?;
            let text = source.text();
            let tileset = if text.trim_start().starts_with('<') {
                xml::tileset(&text)
            } else {
                from_json(&text, "Tiled")
            };
            tiles.add(tileset.map_err(|error| error.within(path.display()))?, numbers, &path);
            tiles.files.push(path);
        }
        Ok(tiles)
    }

    fn add(&mut self, tileset: Tileset, numbers: std::ops::Range<u32>, file: &Path) {
        self.alignments.insert(numbers.start, tileset.objectalignment);
        let images = tileset.image.iter().chain(tileset.tiles.iter().flat_map(|tile| &tile.image));
        self.art.extend(images.filter_map(|image| beside(file, image)));
        let number = |id: u32| numbers.start.checked_add(id).filter(|number| numbers.contains(number));
        for tile in tileset.tiles {
            let Some(known) = number(tile.id).map(|number| Rc::make_mut(self.entry(number))) else {
                continue;
            };
            known.names.extend(Some(tile.class).filter(|class| !class.is_empty()));
            known.properties.extend(tile.properties);
            if tile.objectgroup.is_some_and(|shapes| !shapes.objects.is_empty()) {
                known.properties.push(("shape".into(), "true".into()));
            }
        }
        for (id, properties) in tileset.tileproperties {
            if let Some(number) = number(id) {
                Rc::make_mut(self.entry(number)).properties.extend(properties_of(&properties));
            }
        }
    }

    /// The point of a tile that lies on its object's position, in shares of its width and height.
    pub fn anchor(&self, number: u32) -> (f64, f64) {
        match self.alignments.range(..=number).next_back().map_or("", |entry| entry.1) {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        }
    }

    pub fn entry(&mut self, number: u32) -> &mut Rc<Tile> {
        self.known.entry(number).or_insert_with(|| Tile { number: Some(number), ..Tile::default() }.into())
    }
}
