//! Drawing: shapes, the kinds of chart that are made of them, and pictures of searches.

mod axis;
mod backend;
mod bars;
mod labels;
mod picture;
mod plot;
mod scene;
mod text;

pub(crate) use axis::{Axis, Scale};
pub(crate) use bars::{Bar, BarRow, BarTable};
pub(crate) use picture::{COLOURS, explored_colour, ground_colour, image_extension, save_image};
pub(crate) use plot::{Mark, Panel, Plot, Series};
pub(crate) use scene::{Heading, Scene, Xy};
