//! Showing searches side by side: in the terminal, as a picture, or as a film.

mod film;
mod picture;
mod terminal;

pub(crate) use film::{Film, NEVER};
pub(crate) use picture::{COLOURS, explored_colour, ground_colour, image_extension, save_image};
pub(crate) use terminal::{Screen, legend};
