//! What a cube's colour stands for, and the colour maps.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colouring {
    #[default]
    Health,
    Age,
    Distance,
    Height,
}

impl Colouring {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Health, "health"),
        (Self::Age, "age"),
        (Self::Distance, "distance"),
        (Self::Height, "height"),
    ];

    /// Words for the two ends of its colour map.
    pub fn ends(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Health => None,
            Self::Age => Some(["newborn", "63 or older"]),
            Self::Distance => Some(["centre", "far out"]),
            Self::Height => Some(["low", "high"]),
        }
    }
}

/// Each gets lighter from end to end, so that its order shows without colour vision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourMap {
    #[default]
    Sunset,
    Lagoon,
    Clay,
}

impl ColourMap {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Sunset, "sunset"), (Self::Lagoon, "lagoon"), (Self::Clay, "clay")];

    /// The colour at a place from 0 to 1.
    pub fn at(self, along: f32) -> [u8; 3] {
        let stops: [[u8; 3]; 5] = match self {
            Self::Sunset => {
                [[64, 60, 190], [160, 66, 176], [236, 92, 104], [255, 164, 66], [255, 236, 150]]
            }
            Self::Lagoon => {
                [[44, 66, 176], [28, 130, 196], [30, 188, 178], [134, 226, 142], [240, 250, 190]]
            }
            Self::Clay => {
                [[122, 66, 58], [178, 98, 66], [214, 150, 102], [232, 200, 162], [250, 244, 232]]
            }
        };
        let place = along.clamp(0.0, 0.9999) * 4.0;
        let [from, to] = [stops[place as usize], stops[place as usize + 1]];
        [0, 1, 2].map(|part| {
            (f32::from(from[part]) + (f32::from(to[part]) - f32::from(from[part])) * place.fract())
                as u8
        })
    }
}
