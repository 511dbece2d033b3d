//! What we need of a Tiled file, named as in its JSON form. The XML form is read into the same.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use crate::format::level::Properties;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub orientation: String,
    pub infinite: bool,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

/// Of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub width: Option<u64>,
    pub height: Option<u64>,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u64,
    pub height: u64,
    pub data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    #[serde(alias = "type")]
    pub class: String,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub ellipse: bool,
    pub polygon: Vec<Corner>,
}

#[derive(Deserialize)]
pub(super) struct Corner {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub image: Option<String>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

/// A list of names and values, or before Tiled 1.2 an object.
pub(super) fn properties_of(json: &Value) -> Properties {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match json {
        Value::Array(list) => {
            list.iter().map(|entry| (text(&entry["name"]), text(&entry["value"]))).collect()
        }
        Value::Object(entries) => entries.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
        _ => Vec::new(),
    }
}

fn properties<'de, D: Deserializer<'de>>(input: D) -> Result<Properties, D::Error> {
    Value::deserialize(input).map(|json| properties_of(&json))
}

/// A list, or before Tiled 1.2 an object with the ids as its keys.
fn tiles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Tile>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a list of tiles")]
    enum Tiles {
        List(Vec<Tile>),
        ById(BTreeMap<String, Tile>),
    }
    Ok(match Tiles::deserialize(input)? {
        Tiles::List(tiles) => tiles,
        Tiles::ById(tiles) => {
            tiles.into_iter().filter_map(|(id, tile)| Some(Tile { id: id.parse().ok()?, ..tile })).collect()
        }
    })
}

/// Written out, since an untagged enum would first hold 32 bytes for each cell.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("tile numbers or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Data, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
    }
}
