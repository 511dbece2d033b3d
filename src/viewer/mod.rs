//! Recorded searches in a browser: side by side, step by step, with zoom. Reports and `play` both use it.
//!
//! [`scene`] turns a recording into JSON, and the scripts in `page/` draw that. They never search.

mod packed;
mod scene;

use maud::{Markup, html};

pub(crate) use self::scene::{replay_of, scene};
use crate::replay::Recording;

pub(crate) const STYLE: &str = include_str!("page/viewer.css");
/// It shows a viewer in each element that [`embed`] has made.
pub(crate) const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/packed.js"),
    include_str!("page/search.js"),
    include_str!("page/words.js"),
    include_str!("page/camera.js"),
    include_str!("page/cells.js"),
    include_str!("page/marks.js"),
    include_str!("page/numbers.js"),
    include_str!("page/gestures.js"),
    include_str!("page/panel.js"),
    include_str!("page/inspector.js"),
    include_str!("page/timeline.js"),
    include_str!("page/legend.js"),
    include_str!("page/layout.js"),
    include_str!("page/viewer.js"),
);

/// For a page that also holds [`STYLE`] and [`SCRIPT`].
pub(crate) fn embed(recording: &Recording) -> Markup {
    let replay = replay_of(recording);
    html! {
        .replay data-scene=(scene(&replay)) {
            noscript {
                p { (replay.subtitle()) }
                @for track in &replay.tracks { p { b { (track.trace.name) } " " (replay.caption(track).join("; ")) } }
                @for note in replay.notes() { p { (note) } }
            }
        }
    }
}
