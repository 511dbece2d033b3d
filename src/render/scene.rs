//! A picture as a list of shapes, in pixels from the top left.

use super::text::wrapped;
use crate::util::colour::{Colour, Marker, Style};
use crate::util::names::printable;

pub(crate) type Xy = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Left,
    Centre,
    Right,
    /// Centred, and reading upward.
    Upright,
}

pub(super) enum Shape {
    Rectangle([Xy; 2]),
    Line([Xy; 2], f64),
    Polygon(Vec<Xy>),
    Disc(Xy, f64),
    /// The position is at the middle of the text's height.
    Text(Xy, String, f64, Anchor),
}

/// The words around a chart.
#[derive(Clone, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub subtitle: String,
    pub note: String,
}

pub(crate) struct Scene {
    pub width: f64,
    /// Grows as blocks are added below one another.
    pub height: f64,
    pub(super) shapes: Vec<(Shape, Colour)>,
}

impl Scene {
    pub const MARGIN: f64 = 24.0;

    pub fn new(width: f64) -> Self {
        Self { width, height: 0.0, shapes: Vec::new() }
    }

    /// A chart: the title and subtitle, what `body` adds below them, and the note.
    pub fn titled(heading: &Heading, width: f64, body: impl FnOnce(&mut Self)) -> Self {
        let mut scene = Self { height: 18.0, ..Self::new(width) };
        scene.paragraph(&heading.title, 19.0, Colour::INK);
        scene.paragraph(&heading.subtitle, 13.0, Colour::MUTED);
        scene.height += 10.0;
        body(&mut scene);
        scene.height += 10.0;
        scene.paragraph(&heading.note, 12.0, Colour::MUTED);
        scene.height = (scene.height + 14.0).ceil();
        scene
    }

    pub fn paragraph(&mut self, text: &str, size: f64, colour: Colour) {
        for line in wrapped(text, size, self.width - 2.0 * Self::MARGIN) {
            self.text((Self::MARGIN, self.height + size * 0.72), &line, size, Anchor::Left, colour);
            self.height += size * 1.45;
        }
    }

    pub fn rectangle(&mut self, (x, y): Xy, (width, height): Xy, colour: Colour) {
        self.shapes.push((Shape::Rectangle([(x, y), (x + width, y + height)]), colour));
    }

    pub fn line(&mut self, from: Xy, to: Xy, width: f64, colour: Colour) {
        self.shapes.push((Shape::Line([from, to], width), colour));
    }

    pub fn dashes(&mut self, from: Xy, to: Xy, width: f64, colour: Colour) {
        let pieces = ((to.0 - from.0).hypot(to.1 - from.1) / 9.0).ceil().max(1.0);
        let along = |piece: f64| {
            (from.0 + (to.0 - from.0) * piece / pieces, from.1 + (to.1 - from.1) * piece / pieces)
        };
        for piece in (0..pieces as u32).map(f64::from) {
            self.line(along(piece + 0.2), along(piece + 0.8), width, colour);
        }
    }

    /// Straight stretches become one line each, with round joints.
    pub fn trail(&mut self, points: impl Iterator<Item = Xy>, width: f64, colour: Colour) {
        let mut corners: Vec<Xy> = Vec::new();
        for point in points {
            if let [.., a, b] = corners[..]
                && ((b.1 - a.1).atan2(b.0 - a.0) - (point.1 - b.1).atan2(point.0 - b.0)).abs() < 1e-6
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.array_windows().for_each(|&[from, to]| self.line(from, to, width, colour));
        corners.into_iter().for_each(|corner| self.disc(corner, width / 2.0, colour));
    }

    pub fn disc(&mut self, centre: Xy, radius: f64, colour: Colour) {
        self.shapes.push((Shape::Disc(centre, radius), colour));
    }

    pub fn marker(&mut self, (x, y): Xy, radius: f64, Style { colour, marker }: Style) {
        let corners: &[Xy] = match marker {
            Marker::Circle => return self.disc((x, y), radius, colour),
            Marker::Square => &[(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)],
            Marker::Diamond => &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
            Marker::Up => &[(0.0, -1.3), (1.2, 0.85), (-1.2, 0.85)],
            Marker::Down => &[(0.0, 1.3), (1.2, -0.85), (-1.2, -0.85)],
        };
        let corners = corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius));
        self.shapes.push((Shape::Polygon(corners.collect()), colour));
    }

    pub fn text(&mut self, at: Xy, text: &str, size: f64, anchor: Anchor, colour: Colour) {
        if !text.is_empty() {
            self.shapes.push((Shape::Text(at, text.chars().map(printable).collect(), size, anchor), colour));
        }
    }
}
