//! The layout of a run's workbook, which its writer and its reader share.
//!
//! ```text
//!        A      B  C  D        A `Gen` sheet. Cell 0,0,0 is at B2.
//!   1   z=0     0  1  2   ◄─── the ruler, and the first layer's label
//!   2    0      .  .  .
//!   3    1      .  .  .
//!   4   z=1               ◄─── each later layer has a label above it
//!   5    0      .  .  .
//! ```

use super::text::after;
use crate::life::{CellIndex, Part, Size};

/// A box with no site is written in the first version, which every release opens.
pub const OF_A_BOX: u32 = 1;
pub const VERSION: u32 = 2;

pub const ABOUT: &str = "About";
/// The keys of the `About` sheet's rows.
pub const MARK: &str = "voxlife workbook";
pub const SIZE: &str = "Size";
pub const RULE: &str = "Rule";
pub const EDGES: &str = "Edges";
pub const COMMENT: &str = "Comment";
pub const ORIGIN: &str = "Origin";
pub const SHAPE: &str = "Shape";
pub const PLOT: &str = "Plot";

/// The sheets of a site, which are laid out as `Gen` sheets are.
pub const PARTS: [(Part, &str); 3] =
    [(Part::Room, "Site"), (Part::Walls, "Walls"), (Part::Fixed, "Fixed")];

/// The functions that only the rule's formula calls, at range 1 and with a range.
pub const LOOK_UPS: [&str; 2] = ["MID(", "MATCH("];

/// The two sheets of each generation.
#[derive(Clone, Copy)]
pub enum SheetKind {
    Grid,
    List,
}

impl SheetKind {
    fn prefix(self) -> &'static str {
        match self {
            Self::Grid => "Gen ",
            Self::List => "XYZ ",
        }
    }

    pub fn name(self, generation: u64) -> String {
        format!("{}{generation}", self.prefix())
    }

    pub fn generation_in(self, name: &str) -> Option<u64> {
        after(name, self.prefix())?.parse().ok()
    }
}

pub fn place(size: Size, [x, y, z]: CellIndex) -> (u32, u16) {
    (z * (size.height() + 1) + y + 1, x as u16 + 1)
}

pub fn layer_label(size: Size, z: u32) -> String {
    if size.is_flat() { "y \\ x".into() } else { format!("z={z}") }
}

pub fn layer_of(label: &str) -> Option<u32> {
    if label == "y \\ x" { Some(0) } else { label.strip_prefix("z=")?.parse().ok() }
}

pub fn unlabelled(column: u32) -> String {
    format!(
        "the 1 in column {} lies outside the world, in a row or column with no label",
        column + 1
    )
}
