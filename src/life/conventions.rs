//! What a CAD program takes for granted about its coordinates: the axis that is up, and the unit.

use std::ops::Neg;

/// The axis that points up in a mesh or a cloud of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in CAD programs and slicers.
    #[default]
    Z,
    /// As in glTF, and in most OBJ files.
    Y,
}

impl Up {
    /// A point after the turn that makes Z the axis that is up.
    pub(crate) fn to_z<T: Neg<Output = T>>(self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self {
            Self::Z => [x, y, z],
            Self::Y => [x, -z, y],
        }
    }

    /// The reverse.
    pub(crate) fn of_z<T: Neg<Output = T>>(self, [x, y, z]: [T; 3]) -> [T; 3] {
        match self {
            Self::Z => [x, y, z],
            Self::Y => [x, z, -y],
        }
    }
}

/// The unit of a plot's lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Metre,
    Centimetre,
    Millimetre,
    Foot,
    Inch,
}

impl Unit {
    pub const ALL: [(Self, &str); 5] = [
        (Self::Metre, "m"),
        (Self::Centimetre, "cm"),
        (Self::Millimetre, "mm"),
        (Self::Foot, "ft"),
        (Self::Inch, "in"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == name).map(|&(unit, _)| unit)
    }

    /// The unit in which such a cell is about as large as a room.
    pub fn suiting(pitch: [f64; 3]) -> Self {
        match pitch.into_iter().fold(0.0, f64::max) {
            ..50.0 => Self::Metre,
            ..1000.0 => Self::Centimetre,
            _ => Self::Millimetre,
        }
    }

    /// The unit that buildings are measured in, and how many of those this one is.
    pub fn for_buildings(self) -> (Self, f64) {
        match self {
            Self::Metre | Self::Foot => (self, 1.0),
            Self::Centimetre => (Self::Metre, 0.01),
            Self::Millimetre => (Self::Metre, 0.001),
            Self::Inch => (Self::Foot, 1.0 / 12.0),
        }
    }

    /// Such as `12,400 m²`.
    pub fn area(self, area: f64) -> String {
        self.spelled(area, 2, '²')
    }

    pub fn volume(self, volume: f64) -> String {
        self.spelled(volume, 3, '³')
    }

    /// What is too small for a building keeps its own unit.
    fn spelled(self, value: f64, power: i32, sign: char) -> String {
        let (larger, share) = self.for_buildings();
        let (unit, value) = match value * share.powi(power) {
            large if large >= 10.0 || large == 0.0 => (larger, large),
            _ => (self, value),
        };
        let number = if value < 10.0 && value != 0.0 {
            format!("{value:.2}")
        } else {
            indicatif::HumanCount(value.round() as u64).to_string()
        };
        format!("{number} {}{sign}", unit.name())
    }
}

#[test]
fn measures_are_in_the_units_of_buildings_unless_they_are_small() {
    assert_eq!(Unit::suiting([3000.0, 3000.0, 3500.0]).area(12.4e9), "12,400 m²");
    assert_eq!(Unit::suiting([3.0, 3.0, 3.5]).volume(31.5), "32 m³");
    assert_eq!(Unit::Inch.area(14_400.0), "100 ft²");
    assert_eq!(Unit::Millimetre.volume(8000.0), "8,000 mm³");
}
