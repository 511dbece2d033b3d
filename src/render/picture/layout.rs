//! The words around a replay's panels, and where each panel goes.

use std::cell::Cell;

use super::panel::{CAPTION, Panel};
use crate::render::backend::Drawn;
use crate::render::drawing::{Drawing, Heading, MARGIN, Page};
use crate::render::style::{OVERSIZE, Xy};
use crate::replay::Replay;

/// The side of a panel. More than six share the room of six, down to the width that a caption needs.
const PANEL: f64 = 414.0;
const LEAST_PANEL: f64 = 200.0;
const GAP: f64 = 24.0;

/// How much of each panel a [`Picture`] draws. The rest is added to its pixels or its SVG afterwards.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Layers {
    Name,
    AllButGround,
    All,
}

/// The last frame of a replay.
pub(super) struct Picture<'a> {
    replay: &'a Replay<'a>,
    layers: Layers,
    heading: Heading,
    /// Of a block, in pixels.
    side: f64,
    /// From one panel to the next.
    pitch: Xy,
    across: usize,
    /// Of the first panel. It depends on how the heading wraps, so drawing sets it.
    corner: Cell<Xy>,
}

impl<'a> Picture<'a> {
    pub fn new(replay: &'a Replay, title: &str, layers: Layers) -> Self {
        let (columns, rows) = (f64::from(replay.blocks.width), f64::from(replay.blocks.height));
        let panel = (PANEL * (6.0 / replay.tracks.len() as f64).sqrt()).clamp(LEAST_PANEL, PANEL);
        let side = (panel / columns.max(rows)).round().clamp(1.0, 44.0);
        let pitch = ((columns * side).max(LEAST_PANEL) + GAP, CAPTION + rows * side + 12.0);
        let across = ((2.2 * (PANEL + GAP) / pitch.0) as usize).max(2).min(replay.tracks.len());
        let across = replay.tracks.len().div_ceil(replay.tracks.len().div_ceil(across));
        let heading = Heading { title: title.into(), subtitle: replay.subtitle(), note: note(replay) };
        Self { replay, layers, heading, side, pitch, across, corner: Cell::default() }
    }

    pub fn width(&self) -> f64 {
        (self.across as f64 * self.pitch.0 - GAP).max(460.0) + 2.0 * MARGIN
    }

    /// They are in their places once the picture has been drawn.
    pub fn panels(&self) -> impl Iterator<Item = Panel<'a>> {
        let (Self { replay, side, pitch, across, .. }, (left, top)) = (self, self.corner.get());
        replay.tracks.iter().enumerate().map(move |(place, track)| Panel {
            replay,
            track,
            side: *side,
            width: pitch.0 - 8.0,
            corner: (left + (place % across) as f64 * pitch.0, top + (place / across) as f64 * pitch.1),
        })
    }
}

fn note(replay: &Replay) -> String {
    let has_jumps = replay.tracks.iter().any(|track| replay.jumps(track.route).next().is_some());
    let has_repeats = replay.tracks.iter().any(|track| !track.trace.repeated.is_empty());
    let costs = replay.tones.range().filter(|_| !replay.tones.are_costs());
    let costs = costs.map(|[least, most]| format!("; costs run from {least} to {most}")).unwrap_or_default();
    let terrain = format!("Darker brown is heavier floor{costs}.");
    let tint = format!("Tinted cells were {}. A thick line is the path.", replay.meaning_of_explored());
    let legend = [
        (true, tint.as_str()),
        (has_jumps, "A thin red line is a teleport."),
        (has_repeats, "A red ring is a cell that was expanded again."),
        (replay.recording.grid.has_terrain(), terrain.as_str()),
    ];
    let legend = legend.into_iter().filter(|line| line.0).map(|line| line.1.to_owned());
    legend.chain(replay.notes()).collect::<Vec<_>>().join(" ")
}

impl Drawing for Picture<'_> {
    fn heading(&self) -> &Heading {
        &self.heading
    }

    fn draw(&self, page: &mut Page) -> Drawn {
        let (rows, frame) = (self.replay.tracks.len().div_ceil(self.across), self.replay.last_frame);
        let room = page.take(rows as f64 * self.pitch.1);
        let (left, top) = room.get_base_pixel();
        self.corner.set((f64::from(left) / OVERSIZE, f64::from(top) / OVERSIZE));
        for panel in self.panels() {
            panel.draw_name(&room)?;
            if self.layers == Layers::All {
                panel.draw_ground(&room)?;
            }
            if self.layers >= Layers::AllButGround {
                panel.draw_caption(&room, frame)?;
                panel.draw_route(&room, panel.track.route)?;
                panel.draw_marks(&room, frame)?;
            }
        }
        Ok(())
    }
}
