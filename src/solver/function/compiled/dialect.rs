//! The compiled languages. They are so alike that most code treats them as one.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dialect {
    Cpp,
    Csharp,
    Java,
}

impl Dialect {
    /// What stands between a class or a namespace and a name in it.
    pub fn separator(self) -> &'static str {
        if self == Self::Cpp { "::" } else { "." }
    }
}
