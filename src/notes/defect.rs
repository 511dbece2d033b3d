//! The five defects of the notes' A*, and the `max-heap` reading, as switches.

use std::fmt;

use crate::names::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Defect {
    ZeroH,
    StraightG,
    ManhattanH,
    Requeue,
    PopTrail,
    MaxHeap,
}

named!(Defect, "defect", {
    ZeroH => "zero-h",
    StraightG => "straight-g",
    ManhattanH => "manhattan-h",
    Requeue => "requeue",
    PopTrail => "pop-trail",
    MaxHeap => "max-heap",
});

/// The switches that are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Defects(u8);

impl Defects {
    pub const NONE: Self = Self(0);
    /// All five. `max-heap` is off: the notes' text asks for the lowest f.
    pub const LISTING: Self = Self(0b1_1111);
    /// What is left after the repair that the notes propose.
    pub const PATCHED: Self = Self::LISTING.without(Defect::Requeue).without(Defect::PopTrail);

    /// The 32 combinations of the five defects.
    pub fn combinations() -> impl Iterator<Item = Self> {
        (0..=Self::LISTING.0).map(Self)
    }

    pub const fn only(defect: Defect) -> Self {
        Self::NONE.with(defect)
    }

    pub const fn with(self, defect: Defect) -> Self {
        Self(self.0 | 1 << defect as u8)
    }

    pub const fn without(self, defect: Defect) -> Self {
        Self(self.0 & !(1 << defect as u8))
    }

    pub fn has(self, defect: Defect) -> bool {
        self.with(defect) == self
    }
}

impl fmt::Display for Defects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> =
            Defect::ALL.iter().filter(|&&defect| self.has(defect)).map(|on| on.name()).collect();
        f.pad(&if names.is_empty() { "none".into() } else { names.join("+") })
    }
}
