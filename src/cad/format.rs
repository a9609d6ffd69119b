//! Which format a file name asks for.

use std::path::Path;

use crate::formats::{PatternFormat, WriteError};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Pattern(PatternFormat),
    /// With the byte between fields.
    Table(u8),
    Workbook,
    Dxf,
    Glb,
    Stl,
}

const EXTENSIONS: [(&str, Format); 14] = [
    ("txt", Format::Pattern(PatternFormat::Save)),
    ("cells", Format::Pattern(PatternFormat::Cells)),
    ("rle", Format::Pattern(PatternFormat::Rle)),
    ("rle3", Format::Pattern(PatternFormat::Rle3)),
    ("jjba", Format::Pattern(PatternFormat::Jjba)),
    ("vox", Format::Pattern(PatternFormat::Vox)),
    ("csv", Format::Table(b',')),
    ("tsv", Format::Table(b'\t')),
    ("xyz", Format::Table(b' ')),
    ("asc", Format::Table(b' ')),
    ("xlsx", Format::Workbook),
    ("dxf", Format::Dxf),
    ("glb", Format::Glb),
    ("stl", Format::Stl),
];

impl Format {
    pub fn of(path: &Path) -> Result<Self, WriteError> {
        let extension = path.extension().unwrap_or_default();
        match EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)) {
            Some(&(_, format)) => Ok(format),
            None => {
                let known = EXTENSIONS.map(|(name, _)| name).join(", .");
                WriteError::refuse(format!(
                    "the extension picks the format, and must be one of .{known}"
                ))
            }
        }
    }

    pub fn holds_many_generations(self) -> bool {
        matches!(self, Self::Workbook | Self::Dxf | Self::Glb)
    }

    pub fn can_stack(self) -> bool {
        !matches!(self, Self::Pattern(_) | Self::Workbook)
    }
}
