//! Drawing: shapes, and the kinds of chart that are made of them. Nothing here knows about mazes.

mod axis;
mod bars;
mod labels;
mod plot;
mod render;
mod scene;
mod text;

pub(crate) use axis::{Axis, Scale};
pub(crate) use bars::{Bar, BarRow, BarTable};
pub(crate) use plot::{Mark, Panel, Plot, Series};
pub(crate) use scene::{Anchor, Colour, Heading, Marker, Scene, Style, Xy};
pub(crate) use text::shortened;
