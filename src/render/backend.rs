//! Turning a scene into SVG or pixels, with plotters.

use std::path::Path;

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::scene::{Anchor, Scene, Shape, Xy};
use crate::error::{Error, InFile, Result};
use crate::util::colour::Colour;

/// plotters places shapes on whole pixels, so everything is drawn this many times too large.
const OVERSIZE: u32 = 4;
/// plotters sizes SVG text by its line, which it takes to be this many ems.
const SVG_LINE: f64 = 1.24;

impl Scene {
    pub fn svg(&self) -> Result<String> {
        let (mut svg, (width, height)) = (String::new(), self.pixels(OVERSIZE));
        self.draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area(), OVERSIZE, true)?;
        let natural = format!(r#"width="{}" height="{}""#, width / OVERSIZE, height / OVERSIZE);
        Ok(svg.replacen(&format!(r#"width="{width}" height="{height}""#), &natural, 1))
    }

    /// Drawn at twice the size and averaged down, since plotters' own lines are jagged.
    pub fn bitmap(&self, zoom: u32) -> Result<RgbImage> {
        let (width, height) = self.pixels(zoom);
        let mut large = vec![0; 12 * width as usize * height as usize];
        self.draw(
            BitMapBackend::with_buffer(&mut large, (2 * width, 2 * height)).into_drawing_area(),
            2 * zoom,
            false,
        )?;
        let mut image = RgbImage::new(width, height);
        for (row, source) in
            image.chunks_exact_mut(3 * width as usize).zip(large.chunks_exact(12 * width as usize))
        {
            let (upper, lower) = source.as_chunks::<6>().0.split_at(width as usize);
            for ((pixel, above), below) in row.as_chunks_mut::<3>().0.iter_mut().zip(upper).zip(lower) {
                let sum = |channel: usize| {
                    [above, below]
                        .iter()
                        .map(|pair| u16::from(pair[channel]) + u16::from(pair[channel + 3]))
                        .sum::<u16>()
                };
                *pixel = [0, 1, 2].map(|channel| ((sum(channel) + 2) / 4) as u8);
            }
        }
        for (shape, colour) in &self.shapes {
            if let Shape::Text((x, y), text, size, anchor) = shape {
                let zoom = f64::from(zoom);
                super::text::paint(&mut image, (x * zoom, y * zoom), text, size * zoom, *anchor, *colour);
            }
        }
        Ok(image)
    }

    pub fn save_svg(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.svg()?).in_file(path)
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        let mut png = Vec::new();
        self.bitmap(2)?
            .write_with_encoder(PngEncoder::new_with_quality(
                &mut png,
                CompressionType::Level(6),
                FilterType::NoFilter,
            ))
            .in_file(path)?;
        std::fs::write(path, png).in_file(path)
    }

    fn pixels(&self, zoom: u32) -> (u32, u32) {
        (self.width.ceil() as u32 * zoom, self.height.ceil() as u32 * zoom)
    }

    fn draw(&self, area: DrawingArea<impl DrawingBackend, Shift>, zoom: u32, with_text: bool) -> Result<()> {
        let zoom = f64::from(zoom);
        let at = |(x, y): Xy| ((x * zoom).round() as i32, (y * zoom).round() as i32);
        let paint = |colour: Colour| RGBColor(colour.rgb()[0], colour.rgb()[1], colour.rgb()[2]);
        area.fill(&WHITE).map_err(Error::new)?;
        for (shape, colour) in &self.shapes {
            let (colour, fill) = (paint(*colour), paint(*colour).filled());
            let drawn = match shape {
                Shape::Rectangle(corners) => area.draw(&Rectangle::new(corners.map(at), fill)),
                Shape::Line(ends, width) => area.draw(&PathElement::new(
                    ends.map(at),
                    colour.stroke_width((width * zoom).round().max(1.0) as u32),
                )),
                Shape::Polygon(corners) => {
                    area.draw(&Polygon::new(corners.iter().copied().map(at).collect::<Vec<_>>(), fill))
                }
                Shape::Disc(centre, radius) => {
                    area.draw(&Circle::new(at(*centre), (radius * zoom).round() as i32, fill))
                }
                Shape::Text(..) if !with_text => Ok(()),
                Shape::Text(position, text, size, anchor) => {
                    let (side, turn) = match anchor {
                        Anchor::Left => (HPos::Left, FontTransform::None),
                        Anchor::Centre => (HPos::Center, FontTransform::None),
                        Anchor::Right => (HPos::Right, FontTransform::None),
                        Anchor::Upright => (HPos::Center, FontTransform::Rotate270),
                    };
                    let font = ("sans-serif", size * zoom * SVG_LINE).into_font().transform(turn);
                    area.draw_text(
                        text,
                        &font.color(&colour).pos(Pos::new(side, VPos::Center)),
                        at(*position),
                    )
                }
            };
            drawn.map_err(Error::new)?;
        }
        area.present().map_err(Error::new)
    }
}
