//! Points and lines on two axes, in one panel or several that share the axes.

use super::axis::{Axis, Fitted};
use super::labels::{Area, Room};
use super::scene::{Anchor, Heading, Scene, Xy};
use super::text::{shortened, text_width};
use crate::util::colour::{Colour, Style};

const WIDTH: f64 = 900.0;
const TEXT: f64 = 13.0;
const TICK_TEXT: f64 = 12.0;
const GAP: f64 = 22.0;

pub(crate) struct Plot {
    pub heading: Heading,
    pub x: Axis,
    pub y: Axis,
    pub panels: Vec<Panel>,
    pub panel_height: f64,
    /// Pixels by which each series stands aside from the last, so that equal values do not hide each other.
    pub dodge: Xy,
    pub joins_marks: bool,
    /// Whether each series is named at its mark, and not in a legend.
    pub names_marks: bool,
}

pub(crate) struct Panel {
    pub title: String,
    pub series: Vec<Series>,
}

pub(crate) struct Series {
    pub name: String,
    pub style: Style,
    pub dashed: bool,
    /// In the order in which a line joins them. A line breaks at a gap.
    pub marks: Vec<Option<Mark>>,
}

#[derive(Clone, Default)]
pub(crate) struct Mark {
    pub at: Xy,
    /// The ends of a line through the mark.
    pub whisker: Option<[Xy; 2]>,
    pub ringed: bool,
}

/// A panel's place in the scene.
struct Frame<'a> {
    corner: Xy,
    size: Xy,
    x: &'a Fitted,
    y: &'a Fitted,
}

impl Frame<'_> {
    fn place(&self, (x, y): Xy) -> Xy {
        (self.corner.0 + self.x.share(x) * self.size.0, self.corner.1 + (1.0 - self.y.share(y)) * self.size.1)
    }
}

impl Plot {
    fn series(&self) -> impl Iterator<Item = &Series> {
        self.panels.iter().flat_map(|panel| &panel.series)
    }

    /// `None` if there is nothing to show.
    pub fn scene(&self) -> Option<Scene> {
        let marks = || self.series().flat_map(|series| series.marks.iter().flatten());
        let points = || marks().flat_map(|mark| mark.whisker.into_iter().flatten().chain([mark.at]));
        marks().next()?;
        let (x, y) = (self.x.fit(points().map(|point| point.0)), self.y.fit(points().map(|point| point.1)));
        let tick_width =
            y.ticks.iter().map(|tick| text_width(&tick.1, TICK_TEXT)).fold(0.0, f64::max).min(260.0);
        let left = Scene::MARGIN + if self.y.label.is_empty() { 8.0 } else { 32.0 } + tick_width;
        let across = if self.panels.len() == 4 { 2 } else { self.panels.len().min(3) };
        let size = ((WIDTH - Scene::MARGIN - left + GAP) / across as f64 - GAP, self.panel_height);
        Some(Scene::titled(&self.heading, WIDTH, |scene| {
            if !self.names_marks {
                self.draw_legend(scene);
            }
            let top = scene.height;
            for row in self.panels.chunks(across) {
                scene.height += if row[0].title.is_empty() { 6.0 } else { 28.0 };
                for (column, panel) in row.iter().enumerate() {
                    let frame = Frame {
                        corner: (left + column as f64 * (size.0 + GAP), scene.height),
                        size,
                        x: &x,
                        y: &y,
                    };
                    draw_grid(scene, &frame, &panel.title, (column == 0).then_some(tick_width));
                    if self.names_marks {
                        draw_names(scene, &frame, &panel.series);
                    }
                    self.draw_series(scene, &frame, &panel.series);
                }
                scene.height += size.1 + 26.0;
            }
            scene.text(
                (Scene::MARGIN + 6.0, (top + scene.height) / 2.0),
                &self.y.label,
                TEXT,
                Anchor::Upright,
                Colour::INK,
            );
            scene.text(
                ((left + WIDTH - Scene::MARGIN) / 2.0, scene.height + 10.0),
                &self.x.label,
                TEXT,
                Anchor::Centre,
                Colour::INK,
            );
            scene.height += 20.0;
        }))
    }

    fn draw_legend(&self, scene: &mut Scene) {
        let (mut x, mut shown) = (Scene::MARGIN, Vec::new());
        for series in self.series().filter(|series| series.marks.iter().any(Option::is_some)) {
            if shown.contains(&&series.name) {
                continue;
            }
            shown.push(&series.name);
            let name = shortened(&series.name, TEXT, 320.0);
            let width = 34.0 + text_width(&name, TEXT);
            if x + width > WIDTH - Scene::MARGIN {
                (x, scene.height) = (Scene::MARGIN, scene.height + 22.0);
            }
            let y = scene.height + 10.0;
            self.join(scene, series, (x, y), (x + 28.0, y));
            scene.marker((x + 14.0, y), 4.5, series.style);
            scene.text((x + 34.0, y), &name, TEXT, Anchor::Left, Colour::INK);
            x += width + 20.0;
        }
        scene.height += 24.0;
    }

    fn join(&self, scene: &mut Scene, series: &Series, from: Xy, to: Xy) {
        match (self.joins_marks, series.dashed) {
            (false, _) => {}
            (true, false) => scene.line(from, to, 1.75, series.style.colour),
            (true, true) => scene.dashes(from, to, 1.75, series.style.colour),
        }
    }

    fn draw_series(&self, scene: &mut Scene, frame: &Frame, all: &[Series]) {
        for (place, series) in all.iter().enumerate() {
            let aside = (place as f64 - (all.len() - 1) as f64 / 2.0) * (5.0 / all.len() as f64).min(1.0);
            let place = |point| {
                let (x, y) = frame.place(point);
                (x + aside * self.dodge.0, y + aside * self.dodge.1)
            };
            for pair in series.marks.array_windows() {
                if let [Some(from), Some(to)] = pair {
                    self.join(scene, series, place(from.at), place(to.at));
                }
            }
            for mark in series.marks.iter().flatten() {
                if mark.ringed {
                    scene.disc(place(mark.at), 11.0, Colour::INK);
                    scene.disc(place(mark.at), 9.75, Colour::WHITE);
                }
                if let Some([from, to]) = mark.whisker {
                    scene.line(place(from), place(to), 1.0, series.style.colour);
                }
                scene.marker(place(mark.at), if self.joins_marks { 3.75 } else { 4.5 }, series.style);
            }
        }
    }
}

fn draw_grid(scene: &mut Scene, frame: &Frame, title: &str, y_label_width: Option<f64>) {
    let ((left, top), (width, height)) = (frame.corner, frame.size);
    let (right, bottom) = (left + width, top + height);
    scene.text(
        (left, top - 12.0),
        &shortened(title, TEXT + 1.0, width),
        TEXT + 1.0,
        Anchor::Left,
        Colour::INK,
    );
    for (value, label) in &frame.y.ticks {
        let y = frame.place((0.0, *value)).1;
        scene.line((left, y), (right, y), 1.0, Colour::RULE);
        let label = y_label_width.map(|width| shortened(label, TICK_TEXT, width)).unwrap_or_default();
        scene.text((left - 7.0, y), &label, TICK_TEXT, Anchor::Right, Colour::MUTED);
    }
    let mut free_from = f64::MIN;
    for (value, label) in &frame.x.ticks {
        let (x, reach) = (frame.place((*value, 0.0)).0, text_width(label, TICK_TEXT) / 2.0);
        scene.line((x, top), (x, bottom), 1.0, Colour::RULE);
        // A label may reach into the gap between panels, but not halfway across it.
        let x = x.min(right + GAP / 3.0 - reach).max(left - GAP / 3.0 + reach);
        if x - reach >= free_from {
            scene.text((x, bottom + 13.0), label, TICK_TEXT, Anchor::Centre, Colour::MUTED);
            free_from = x + reach + 6.0;
        }
    }
    scene.line((left, bottom), (right, bottom), 1.0, Colour::MUTED);
    scene.line((left, top), (left, bottom), 1.0, Colour::MUTED);
}

fn draw_names(scene: &mut Scene, frame: &Frame, all: &[Series]) {
    let named =
        || all.iter().flat_map(|series| series.marks.iter().flatten().map(move |mark| (series, mark)));
    let marks: Vec<Xy> = named().map(|(_, mark)| frame.place(mark.at)).collect();
    let whiskers = named()
        .filter_map(|(_, mark)| mark.whisker)
        .map(|[from, to]| Area::between(frame.place(from), frame.place(to)));
    let far_corner = (frame.corner.0 + frame.size.0, frame.corner.1 + frame.size.1);
    let mut room = Room {
        panel: Area::between(frame.corner, far_corner),
        taken: marks.iter().copied().map(Area::of_mark).chain(whiskers).collect(),
        marks,
    };
    for (series, mark) in named() {
        let (name, at) = (shortened(&series.name, TEXT, 260.0), frame.place(mark.at));
        let (half_width, half_height) = (text_width(&name, TEXT) / 2.0 + 1.0, 8.0);
        let label = room.label(at, (half_width, half_height));
        let (x, y) = label.area.centre;
        // No grid line runs through a name.
        scene.rectangle(
            (x - half_width, y - half_height),
            (2.0 * half_width, 2.0 * half_height),
            Colour::WHITE,
        );
        if let Some(end) = label.leader {
            scene.line(at, end, 0.75, series.style.colour);
        }
        scene.text((x, y), &name, TEXT, Anchor::Centre, Colour::INK);
    }
}
