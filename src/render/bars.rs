//! A table of bars, each with its number beside it, so that a small share is still seen.

use super::scene::{Anchor, Heading, Scene};
use super::text::{shortened, text_width, wrapped};
use crate::util::colour::Colour;
use crate::util::stats::Estimate;

const WIDTH: f64 = 900.0;
const TEXT: f64 = 13.0;
const ROW: f64 = 42.0;
const GAP: f64 = 16.0;

pub(crate) struct BarTable {
    pub heading: Heading,
    pub columns: Vec<String>,
    pub rows: Vec<BarRow>,
}

pub(crate) struct BarRow {
    pub label: String,
    pub colour: Colour,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    /// A share of the column's width.
    pub length: Option<Estimate>,
    pub label: String,
}

impl BarTable {
    pub fn scene(&self) -> Scene {
        let label_width =
            self.rows.iter().map(|row| text_width(&row.label, TEXT + 1.0)).fold(0.0, f64::max).min(240.0);
        let left = Scene::MARGIN + label_width + GAP;
        let pitch = (WIDTH - Scene::MARGIN + GAP - left) / self.columns.len() as f64;
        let x = |column: usize| left + pitch * column as f64;
        Scene::titled(&self.heading, WIDTH, |scene| {
            let headings: Vec<_> =
                self.columns.iter().map(|heading| wrapped(heading, TEXT, pitch - GAP / 2.0)).collect();
            scene.height += 17.0 * headings.iter().map(Vec::len).max().unwrap_or(0) as f64 + 8.0;
            for (column, lines) in headings.iter().enumerate() {
                for (above, line) in lines.iter().rev().enumerate() {
                    scene.text(
                        (x(column), scene.height - 14.0 - 17.0 * above as f64),
                        line,
                        TEXT,
                        Anchor::Left,
                        Colour::INK,
                    );
                }
            }
            scene.line(
                (Scene::MARGIN, scene.height),
                (WIDTH - Scene::MARGIN, scene.height),
                1.0,
                Colour::MUTED,
            );
            for row in &self.rows {
                let label = shortened(&row.label, TEXT + 1.0, label_width);
                scene.text(
                    (Scene::MARGIN, scene.height + 28.0),
                    &label,
                    TEXT + 1.0,
                    Anchor::Left,
                    Colour::INK,
                );
                for (column, bar) in row.bars.iter().enumerate() {
                    bar.draw(scene, x(column), pitch - GAP, row.colour);
                }
                scene.height += ROW;
            }
        })
    }
}

impl Bar {
    fn draw(&self, scene: &mut Scene, left: f64, width: f64, colour: Colour) {
        let (top, middle) = (scene.height + 22.0, scene.height + 29.0);
        let is_empty = self.length.is_none_or(|length| length.value <= 0.0);
        scene.text(
            (left, top - 9.0),
            &self.label,
            TEXT - 1.0,
            Anchor::Left,
            if is_empty { Colour::MUTED } else { Colour::INK },
        );
        let Some(length) = self.length.map(|length| length.map(|share| share.clamp(0.0, 1.0) * width)) else {
            return;
        };
        scene.rectangle((left, top), (width, 14.0), Colour::TRACK);
        if !is_empty {
            scene.rectangle((left, top), (length.value.max(1.0), 14.0), colour);
        }
        if let Some((low, high)) = length.interval.filter(|(low, high)| high - low >= 2.0) {
            let inside = if colour.is_dark() && !is_empty { Colour::WHITE } else { Colour::INK };
            for (end, colour) in [(low, inside), (high, Colour::INK)] {
                scene.line((left + length.value, middle), (left + end, middle), 1.0, colour);
                scene.line((left + end, middle - 3.0), (left + end, middle + 3.0), 1.0, colour);
            }
        }
    }
}
