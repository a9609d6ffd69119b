//! What lies behind the scene.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::rgb::{from_hex, to_hex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Background {
    #[default]
    Night,
    Studio,
    Transparent,
    Plain([u8; 3]),
}

impl Background {
    pub const NAMED: [(Self, &str); 3] =
        [(Self::Night, "night"), (Self::Studio, "studio"), (Self::Transparent, "transparent")];

    /// Where nothing can be transparent, as in the window, that is a grey.
    pub const fn colour(self) -> [u8; 3] {
        match self {
            Self::Night => [11, 14, 22],
            Self::Studio => [238, 237, 233],
            Self::Transparent => [96, 98, 104],
            Self::Plain(colour) => colour,
        }
    }
}

impl FromStr for Background {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMED.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        let background = named.map(|named| named.0).or_else(|| from_hex(text).map(Self::Plain));
        background.ok_or("write night, studio, transparent, or a colour such as '#f4efe6'")
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(named, _)| named == self) {
            Some((_, name)) => f.write_str(name),
            None => f.write_str(&to_hex(self.colour())),
        }
    }
}
