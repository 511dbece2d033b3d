//! `.tmx` and `.tsx`.

use std::str::FromStr;

use roxmltree::{Node, ParsingOptions};

use super::document::{Chunk, Corner, Data, Document, Layer, Object, Tile, Tileset};
use crate::error::{Error, Result, bail};
use crate::format::level::Properties;
use crate::util::names::excerpt;

const DEEPEST: usize = 100;

pub(super) fn map(text: &str) -> Result<Document> {
    with_root(text, "map", |root| {
        Ok(Document {
            orientation: value(root, "orientation")?,
            infinite: root.attribute("infinite") == Some("1"),
            width: value(root, "width")?,
            height: value(root, "height")?,
            tilewidth: value(root, "tilewidth")?,
            tileheight: value(root, "tileheight")?,
            layers: layers(root)?,
            tilesets: children(root, "tileset").map(tileset_at).collect::<Result<_>>()?,
        })
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    with_root(text, "tileset", tileset_at)
}

fn with_root<T>(text: &str, name: &str, read: impl Fn(Node) -> Result<T>) -> Result<T> {
    refuse_deep_nesting(text)?;
    // Early versions of Tiled name a DTD. It is never fetched.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        Error::new(format!("the XML is damaged ({}); save it again in Tiled", excerpt(&error.to_string())))
    })?;
    let root = document.root_element();
    if !root.has_tag_name(name) {
        bail!("it holds a <{}>, where a Tiled {name} has a <{name}>", excerpt(root.tag_name().name()));
    }
    read(root)
}

/// The parser recurses, and so do groups of layers.
fn refuse_deep_nesting(mut text: &str) -> Result<()> {
    let mut depth: usize = 0;
    while let Some((_, tag)) = text.split_once('<') {
        let asides = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((start, end)) = asides.into_iter().find(|aside| tag.starts_with(aside.0)) {
            text = tag[start.len()..].split_once(end).map_or("", |parts| parts.1);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|mark: char| {
            if quote.take_if(|open| *open == mark).is_none() && quote.is_none() && "\"'".contains(mark) {
                quote = Some(mark);
            }
            quote.is_none() && mark == '>'
        });
        let (tag, rest) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!tag.ends_with('/'))
        };
        if depth > DEEPEST {
            bail!("the XML is nested over {DEEPEST} deep; save it again in Tiled");
        }
        text = rest;
    }
    Ok(())
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn parsed<T: FromStr>(node: Node, what: &str, text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| {
        let line = node.document().text_pos_at(node.range().start).row as usize;
        Error::at_line(
            line,
            format!(
                "`{}` does not fit as the {what} of a <{}>; mend it",
                excerpt(text.trim()),
                node.tag_name().name()
            ),
        )
    })
}

fn value<T: FromStr + Default>(node: Node, name: &str) -> Result<T> {
    node.attribute(name).map_or(Ok(T::default()), |text| parsed(node, name, text))
}

fn class(node: Node) -> String {
    node.attribute("class").or(node.attribute("type")).unwrap_or_default().into()
}

fn properties(node: Node) -> Properties {
    let entry = |entry: Node| {
        Some((
            entry.attribute("name")?.into(),
            entry.attribute("value").or(entry.text()).unwrap_or_default().into(),
        ))
    };
    children(node, "properties").flat_map(|list| children(list, "property")).filter_map(entry).collect()
}

fn layers(parent: Node) -> Result<Vec<Layer>> {
    let is_layer = |node: &Node| ["layer", "objectgroup", "group"].contains(&node.tag_name().name());
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node) -> Result<Layer> {
    let mut layer = Layer {
        name: value(node, "name")?,
        properties: properties(node),
        offsetx: value(node, "offsetx")?,
        offsety: value(node, "offsety")?,
        objects: children(node, "object").map(object).collect::<Result<_>>()?,
        layers: layers(node)?,
        ..Layer::default()
    };
    if let Some(whole) = children(node, "data").next() {
        let encoding = whole.attribute("encoding");
        let chunk = |node| {
            let (x, y, width, height) =
                (value(node, "x")?, value(node, "y")?, value(node, "width")?, value(node, "height")?);
            Ok(Chunk { x, y, width, height, data: data(node, encoding)? })
        };
        let side = |name| node.attribute(name).map(|text| parsed(node, name, text)).transpose();
        (layer.width, layer.height) = (side("width")?, side("height")?);
        layer.compression = value(whole, "compression")?;
        layer.chunks = children(whole, "chunk").map(chunk).collect::<Result<_>>()?;
        layer.data = layer.chunks.is_empty().then(|| data(whole, encoding)).transpose()?;
    }
    Ok(layer)
}

fn data(node: Node, encoding: Option<&str>) -> Result<Data> {
    let text = node.text().unwrap_or_default();
    let numbers: Result<_> = match encoding {
        Some("base64") => return Ok(Data::Base64(text.into())),
        Some("csv") => {
            let cells = text.split([',', '\n']).filter(|cell| !cell.trim().is_empty());
            cells.map(|cell| parsed(node, "tile", cell)).collect()
        }
        Some(other) => {
            bail!("the encoding `{}` is unknown; save the layers as CSV or base64", excerpt(other))
        }
        None => children(node, "tile").map(|tile| value(tile, "gid")).collect(),
    };
    numbers.map(Data::Numbers)
}

fn object(node: Node) -> Result<Object> {
    let corner = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Corner { x: parsed(node, "corner", x)?, y: parsed(node, "corner", y)? })
    };
    let corners =
        children(node, "polygon").find_map(|polygon| polygon.attribute("points")).unwrap_or_default();
    Ok(Object {
        name: value(node, "name")?,
        class: class(node),
        properties: properties(node),
        gid: Some(value(node, "gid")?).filter(|&gid| gid > 0),
        template: node.attribute("template").map(String::from),
        x: value(node, "x")?,
        y: value(node, "y")?,
        width: value(node, "width")?,
        height: value(node, "height")?,
        rotation: value(node, "rotation")?,
        ellipse: children(node, "ellipse").next().is_some(),
        polygon: corners.split_whitespace().map(corner).collect::<Result<_>>()?,
    })
}

fn image(node: Node) -> Option<String> {
    children(node, "image").find_map(|image| image.attribute("source")).map(String::from)
}

fn tileset_at(node: Node) -> Result<Tileset> {
    let tile = |node| {
        let objectgroup = children(node, "objectgroup").next().map(layer).transpose()?;
        Ok(Tile {
            id: value(node, "id")?,
            class: class(node),
            image: image(node),
            properties: properties(node),
            objectgroup,
        })
    };
    Ok(Tileset {
        firstgid: value(node, "firstgid")?,
        source: node.attribute("source").map(String::from),
        objectalignment: value(node, "objectalignment")?,
        image: image(node),
        tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
        ..Tileset::default()
    })
}
