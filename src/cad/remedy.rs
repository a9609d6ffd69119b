//! The changes that mend an export.

use super::{
    Export, Style,
    export::{PITCH_FOR_NECKS, USUAL_BASE},
};
use crate::formats::Layout;

/// A change that lets a refused export go ahead, or makes a print sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Overwrite,
    OneFileEach,
    Stack,
    Points,
    Base,
    /// Drop loose parts, and fill cavities.
    OnePiece,
    /// Print at a pitch that leaves room for strong joints.
    Enlarge,
    /// Build the time stack from struts, at their own layer height.
    Struts,
}

impl Remedy {
    pub(super) const OF_REFUSALS: [Self; 4] =
        [Self::Overwrite, Self::OneFileEach, Self::Stack, Self::Points];

    pub fn label(self) -> &'static str {
        match self {
            Self::Overwrite => "Overwrite",
            Self::OneFileEach => "Write one file each",
            Self::Stack => "Write a time stack",
            Self::Points => "Write points",
            Self::Base => "Add a base",
            Self::OnePiece => "Make one piece",
            Self::Enlarge => "Enlarge",
            Self::Struts => "Use struts",
        }
    }

    pub fn apply(self, export: &mut Export) {
        match self {
            Self::Overwrite => export.guard.overwrite = true,
            Self::OneFileEach => {
                let mut name = export.path.file_stem().unwrap_or_default().to_owned();
                name.push("-{}.");
                name.push(export.path.extension().unwrap_or_default());
                export.path.set_file_name(name);
            }
            Self::Stack => export.stack = true,
            Self::Points => export.layout = Layout::Points,
            Self::Base => export.base = Some(USUAL_BASE),
            Self::OnePiece => export.one_piece = true,
            Self::Enlarge => {
                let scale = (PITCH_FOR_NECKS / export.step()).max(1.0);
                export.set_pitch(export.pitch * scale);
                export.layer_height = export.layer_height.map(|height| height * scale);
                export.neck = None;
            }
            Self::Struts => {
                export.style = Style::Struts;
                export.layer_height = None;
            }
        }
    }
}
