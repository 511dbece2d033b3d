//! Drawing with plotters: the kinds of chart, and pictures of searches.

mod axis;
mod backend;
mod bars;
mod bitmap;
mod drawing;
mod factors;
mod labels;
mod legend;
mod marker;
mod picture;
mod plot;
mod series;
mod sheet;
mod style;
mod text;

pub(crate) use axis::{Axis, Scale};
pub(crate) use bars::{Bar, BarRow, BarTable};
pub(crate) use drawing::{Drawing, Heading, Layout, NARROW, WIDE};
pub(crate) use factors::{Factor, FactorColumn, FactorRow, FactorTable};
pub(crate) use picture::{image_extension, save_image};
pub(crate) use plot::{Panel, Plot};
pub(crate) use series::{Line, Mark, Series};
pub(crate) use sheet::{Sheet, SheetRow};
