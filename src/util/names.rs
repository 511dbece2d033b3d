//! Values that users know by name, in flags, CSV cells and `run.json` alike.

use crate::error::{Error, Result};

/// Finds `text` among `choices`, whatever its letter case.
pub(crate) fn pick<T: Copy + ToString>(what: &str, text: &str, choices: &[T]) -> Result<T> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        Error::new(format!("unknown {what} `{}`; choose from {}", excerpt(text), names.join(", ")))
    })
}

/// The start of some foreign text, short and safe enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    excerpt_of(100, text)
}

pub(crate) fn excerpt_of(letters: usize, text: &str) -> String {
    let mut shown: String = text.chars().take(letters).map(printable).collect();
    if text.chars().nth(letters).is_some() {
        shown.push('…');
    }
    shown
}

/// Keeps foreign text from steering a terminal or spoiling XML.
pub(crate) fn printable(c: char) -> char {
    if c.is_control() && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}') {
        char::REPLACEMENT_CHARACTER
    } else {
        c
    }
}

/// Stores a type in JSON as its `Display` and `FromStr` text.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as_text;

/// Gives a plain enum its names: `ALL`, `name`, `Display`, `FromStr` and JSON. The second form calls the list something
/// other than `ALL`.
macro_rules! named {
    ($type:ident, $what:literal, { $($names:tt)+ }) => {
        $crate::util::names::named!($type, $what, pub ALL, { $($names)+ });
    };
    ($type:ident, $what:literal, $visibility:vis $list:ident, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every value, in the documented order.
            $visibility const $list: &'static [Self] = &[$(Self::$variant),+];

            /// The name used in flags and files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                $crate::util::names::pick($what, text, Self::$list)
            }
        }

        $crate::util::names::stored_as_text!($type);
    };
}
pub(crate) use named;
