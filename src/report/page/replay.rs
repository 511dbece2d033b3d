//! A replay on a page, with play and a slider. `page.js` paints it.

use maud::{Markup, html};
use serde_json::json;

use crate::grid::{FLOOR, HEAVIEST, Point};
use crate::render::{COLOURS, explored_colour, ground_colour};
use crate::replay::{Block, NEVER, Replay, jumps};
use crate::util::colour::Colour;

/// Keeps a page to a megabyte or two, however large the maze.
pub(crate) const MOST_BLOCKS: (u32, u32) = (384, 384);

pub(crate) fn replay(replay: &Replay) -> Markup {
    let (columns, rows) = (replay.blocks.width, replay.blocks.height);
    let is_tiny = columns.max(rows) <= 6;
    let side = if is_tiny { 96 } else { 900u32.div_ceil(columns.max(rows)) };
    let panel = if is_tiny || columns.max(rows) <= 48 || replay.tracks.len() > 6 { 200 } else { 400 };
    // In a small panel, the browser would scale thin walls away.
    let is_fine = columns.max(rows) > 160;
    html! {
        .replay data-replay=(data(replay)) {
            p.muted { (replay.subtitle()) }
            (legend(replay))
            .controls {
                button type="button" { "Play" }
                input type="range" min="0" max=(replay.last_frame) value=(replay.last_frame) aria-label="Frame";
                output.muted {}
            }
            .panels.fine[is_fine] style={ "--panel: " (panel) "px" } {
                @for track in &replay.tracks {
                    figure {
                        figcaption { b { (track.trace.name) } @for line in replay.caption(track) { span { (line) } } }
                        canvas width=(columns * side) height=(rows * side) style={ "width: " (columns * side / 2) "px" } {}
                    }
                }
            }
            @for note in replay.notes() { p.muted { (note) } }
        }
    }
}

/// Only what this replay has.
fn legend(replay: &Replay) -> Markup {
    let swatch = |colour: Colour| html! { i style={ "background: " (css(colour)) } {} };
    let floor = |weight| Block { weight, shade: 0, is_wall: false };
    let is_shown = |(tone, _): &(u8, String)| replay.ground.iter().any(|block| block.weight == *tone);
    let tracks = &replay.tracks;
    html! {
        ul.legend.muted style={ "--jump: " (css(COLOURS.jump)) } {
            li { "S start, G goal" }
            li { (swatch(COLOURS.wall)) "wall" }
            @for (tone, cost) in replay.tones.costs().filter(is_shown) {
                li { (swatch(ground_colour(floor(tone)))) @if tone == FLOOR && cost == "1" { "floor" } @else { "costs " (cost) "×" } }
            }
            li { @for track in tracks.iter().take(4) { (swatch(explored_colour(floor(FLOOR), track.colour))) } "expanded" }
            @if tracks.iter().any(|track| !track.trace.repeated.is_empty()) { li { i.again {} "expanded again" } }
            li { i.path style={ "background: " (css(tracks[0].colour)) } {} "path" }
            @if tracks.iter().any(|track| jumps(track.route).next().is_some()) { li { i.teleport {} "teleport" } }
        }
    }
}

fn css(colour: Colour) -> String {
    format!("#{:06x}", colour.0)
}

/// Every look that a block can have, in the order of [`look`].
fn looks() -> impl Iterator<Item = Block> {
    (0..=Block::SOLID)
        .flat_map(|shade| (0..=HEAVIEST).map(move |weight| Block { weight, shade, is_wall: false }))
}

fn look(block: &Block) -> u8 {
    block.shade * (HEAVIEST + 1) + block.weight
}

fn data(replay: &Replay) -> String {
    let letters = |numbers: &[u8]| {
        numbers
            .iter()
            .map(|&number| char::from(if number == NEVER { b'~' } else { b'0' + number }))
            .collect::<String>()
    };
    let pair = |point: &Point| [point.x, point.y];
    let frames = || 0..=replay.last_frame;
    let tracks = replay.tracks.iter().map(|track| {
        json!({
            "colour": css(track.colour),
            "colours": looks().map(|block| explored_colour(block, track.colour).rgb()).collect::<Vec<_>>(),
            "exploredAt": letters(&track.explored_at),
            "repeated": frames().map(|frame| replay.repeated(track, frame).map(|point| pair(&point)).collect()).collect::<Vec<Vec<_>>>(),
            "route": track.route.iter().map(pair).collect::<Vec<_>>(),
            "walked": frames().map(|frame| replay.walked(track, frame).len()).collect::<Vec<_>>(),
            "captions": frames().map(|frame| replay.caption_at(track, frame)).collect::<Vec<_>>(),
        })
    });
    let data = json!({
        "columns": replay.blocks.width,
        "rows": replay.blocks.height,
        "scale": replay.scale,
        "ground": letters(&replay.ground.iter().map(look).collect::<Vec<_>>()),
        "colours": looks().map(|block| ground_colour(block).rgb()).collect::<Vec<_>>(),
        "jump": css(COLOURS.jump),
        "start": pair(&replay.recording.query.start),
        "goal": pair(&replay.recording.query.goal),
        "searchFrames": replay.search_frames,
        "tracks": tracks.collect::<Vec<_>>(),
    });
    data.to_string()
}
