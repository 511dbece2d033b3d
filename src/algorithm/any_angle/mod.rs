//! The searches whose paths go at any angle. They share no geometry with the judge.
//!
//! All of them see the floor as [`rectangles`]. [`smoothed`] and [`theta`] turn at grid points or at cell centres, and
//! promise a legal path. The two in [`optimal`] turn at the [`corner`]s of walls, which a [`scan`] joins into a
//! [`graph`]. `any-angle` searches that graph in [`taut`], and `any-angle-indexed` looks its paths up in [`hubs`].

mod access;
mod budget;
mod corner;
mod graph;
mod half_point;
mod hubs;
mod labelling;
mod landmarks;
mod lattice;
mod optimal;
mod ranking;
mod rectangles;
mod ring;
mod scan;
mod sight;
mod sight_cache;
mod smoothed;
mod taut;
#[cfg(test)]
mod tests;
mod theta;
mod ways;

pub(super) use optimal::Optimal;
pub(super) use smoothed::Smoothed;
pub(super) use theta::Theta;
