//! The algorithms of the study notes. Their defects are the subject: do not repair them.

mod counter;
mod defect;
mod listing;
mod right_hand;
mod switched;
mod trail;

pub use defect::Defect;
pub(crate) use defect::Defects;
pub(crate) use listing::Listing;
pub(crate) use right_hand::RightHand;
pub(crate) use switched::Switched;

/// The most pops that the literal listing performs unless the user allows more.
pub(crate) const DEFAULT_BUDGET: u64 = 20_000;
/// The queue and the trail of this many pops fit in about 2 GB.
pub(crate) const LARGEST_BUDGET: u64 = 50_000_000;

#[cfg(test)]
mod tests;
