//! The searches whose paths go at any angle. They share no geometry with the judge.
//!
//! All of them see the floor as [`rectangles`]. [`smoothed`] and [`theta`] turn at grid points or at cell centres, and
//! promise a legal path.

mod lattice;
mod rectangles;
mod sight;
mod smoothed;
mod spot;
#[cfg(test)]
mod tests;
mod theta;

pub(super) use smoothed::Smoothed;
pub(super) use theta::Theta;
