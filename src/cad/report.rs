//! What an export tells of its work.

use std::{fmt, path::PathBuf};

use super::{Export, Remedy, export::SOUND_NECK};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The file, or the first of a series.
    pub path: PathBuf,
    pub files: u64,
    pub bytes: u64,
    /// What the format did not keep, and the options that it did not use.
    pub notes: Vec<String>,
    /// The settings of the world that the file could not hold, and that a reader must be told.
    pub lost: Option<crate::formats::Legend>,
    /// The last print.
    pub solid: Option<Solid>,
}

/// A print, as a slicer will see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    /// Its length along X, Y and Z.
    pub size: [f64; 3],
    /// The thickness of its base plate, or 0.
    pub base: f64,
    /// The parts that do not touch each other, counting the body.
    pub pieces: u64,
    pub cavities: u64,
    /// A width that every joint has which holds a part on.
    pub thinnest_joint: f64,
    /// The tilt in degrees at which it falls over. At 0 it does not stand at all.
    pub tipping_angle: f64,
    /// The share of its area that overhangs by more than 50°.
    pub overhang: f64,
}

fn counted(count: u64, one: &str, many: &str) -> String {
    match count {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {many}"),
    }
}

impl fmt::Display for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.size;
        let loose = counted(self.pieces - 1, "loose part", "loose parts");
        let cavities = counted(self.cavities, "cavity", "cavities");
        let base = if self.base > 0.0 { " with its base" } else { "" };
        write!(f, "{x:.1} × {y:.1} × {z:.1} mm{base}, {loose}, {cavities}, ")?;
        write!(
            f,
            "thinnest joint {:.2} mm, tips at {:.0}°",
            self.thinnest_joint,
            self.tipping_angle.floor()
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub text: &'static str,
    pub remedy: Remedy,
}

impl Solid {
    pub fn warnings(&self, export: &Export) -> Vec<Warning> {
        let needs_base = export.stack && self.base == 0.0;
        let warnings = [
            (self.tipping_angle < SOUND_TILT, "it tips over easily", Remedy::Base),
            (
                self.pieces > 1,
                "loose parts will fall off",
                if needs_base { Remedy::Base } else { Remedy::OnePiece },
            ),
            (self.cavities > 0, "cavities trap resin and supports", Remedy::OnePiece),
            (
                self.thinnest_joint < SOUND_NECK - 1e-6,
                "joints under 0.8 mm snap easily",
                Remedy::Enlarge,
            ),
            (export.stack && self.overhang > 0.02, "its overhangs need support", Remedy::Struts),
        ];
        warnings
            .into_iter()
            .filter(|(holds, ..)| *holds)
            .map(|(_, text, remedy)| Warning { text, remedy })
            .collect()
    }
}

/// The tilt in degrees that a print must take.
pub(super) const SOUND_TILT: f64 = 15.0;
