//! What a cube's colour stands for, and the colour maps.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::rgb::{from_hex, to_hex};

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

/// The named maps get lighter from end to end, so that their order shows without colour vision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourMap {
    Sunset,
    Lagoon,
    Clay,
    Own(Vec<[u8; 3]>),
}

impl ColourMap {
    pub const NAMED: [(Self, &str); 3] =
        [(Self::Sunset, "sunset"), (Self::Lagoon, "lagoon"), (Self::Clay, "clay")];

    #[rustfmt::skip]
    pub fn stops(&self) -> &[[u8; 3]] {
        match self {
            Self::Own(stops) if stops.len() >= 2 => stops,
            Self::Lagoon => &[[44, 66, 176], [28, 130, 196], [30, 188, 178], [134, 226, 142], [240, 250, 190]],
            Self::Clay => &[[122, 66, 58], [178, 98, 66], [214, 150, 102], [232, 200, 162], [250, 244, 232]],
            _ => &[[64, 60, 190], [160, 66, 176], [236, 92, 104], [255, 164, 66], [255, 236, 150]],
        }
    }

    /// The colour at a place from 0 to 1.
    pub fn at(&self, along: f32) -> [u8; 3] {
        let stops = self.stops();
        let place = along.clamp(0.0, 0.9999) * (stops.len() - 1) as f32;
        let [from, to] = [0, 1].map(|next| stops[place as usize + next].map(f32::from));
        [0, 1, 2].map(|part| (from[part] + (to[part] - from[part]) * place.fract()).round() as u8)
    }
}

impl FromStr for ColourMap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMED.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let own: Option<Vec<_>> = text.split(',').map(from_hex).collect();
        let own = own.filter(|stops| stops.len() >= 2).map(Self::Own);
        let advice = "write sunset, lagoon, clay, or two or more colours such as '#203a5c,#f4efe6'";
        named.map(|(map, _)| map).or(own).ok_or(advice)
    }
}

impl fmt::Display for ColourMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(named, _)| named == self) {
            Some((_, name)) => f.write_str(name),
            None => {
                f.write_str(&Vec::from_iter(self.stops().iter().copied().map(to_hex)).join(","))
            }
        }
    }
}

#[test]
fn a_map_of_ones_own_runs_through_its_colours_and_is_written_as_it_is_read() {
    let map: ColourMap = "#000, FF8000,#ffffff".parse().unwrap();
    assert_eq!(
        [0.0, 0.25, 0.5, 1.0].map(|along| map.at(along)),
        [[0; 3], [128, 64, 0], [255, 128, 0], [255; 3]]
    );
    assert_eq!(map.to_string(), "#000000,#ff8000,#ffffff");
    for bad in ["#ff8000", "#ff8000,", "#ff800,#000", "red,blue", "#+f8000,#000", "é,#000"] {
        assert!(bad.parse::<ColourMap>().is_err(), "{bad}");
    }
}
