//! Small tools that know nothing of grids.

pub(crate) mod big_count;
pub(crate) mod colour;
pub(crate) mod files;
pub(crate) mod launch;
pub(crate) mod names;
pub(crate) mod random;
#[cfg(feature = "cli")]
pub(crate) mod shell;
pub(crate) mod stats;
pub(crate) mod words;
