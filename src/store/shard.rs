//! One part of a split plan.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, bail};
use crate::util::names::{excerpt, stored_as_text};

const MOST_SHARDS: u32 = 10_000;

/// Batches are dealt to the shards in turn, like cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) && of <= MOST_SHARDS => {
                Ok(Self { number, of })
            }
            _ => bail!(
                "`{}` is not a shard; write K/N with K from 1 to N and N up to {MOST_SHARDS}, such as 2/8",
                excerpt(text)
            ),
        }
    }
}

stored_as_text!(Shard);
