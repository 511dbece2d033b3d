//! Drawing: shapes, and the kinds of chart that are made of them. Nothing here knows about mazes.

mod axis;
mod bars;
mod plot;
mod render;
mod scene;

pub(crate) use axis::{Axis, Scale};
pub(crate) use bars::{Bar, BarRow, BarTable};
pub(crate) use plot::{Mark, Panel, Plot, Series};
pub(crate) use scene::{Colour, Heading, Marker, Scene, Style};
