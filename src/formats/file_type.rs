//! The one table of file extensions.

use std::path::Path;

use super::PatternFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One generation, which voxlife opens again.
    Pattern(PatternFormat),
    /// Life 1.05 or 1.06, which is only read.
    Lif,
    /// A table of numbers, with the byte between its fields.
    Table(u8),
    Workbook,
    Dxf,
    Glb,
    Stl,
    ThreeMf,
    /// glTF as text, which is only read.
    Gltf,
    /// A Wavefront mesh.
    Obj,
    /// A PLY mesh or cloud, which is only read.
    Ply,
}

/// An extension, and the format that it stands for.
#[derive(Debug, PartialEq, Eq)]
pub struct FileType {
    /// In lower case, with no dot.
    pub extension: &'static str,
    pub title: &'static str,
    /// What is written under it, and what breaks a tie when it is read.
    pub format: Format,
}

const fn row(extension: &'static str, title: &'static str, format: Format) -> FileType {
    FileType { extension, title, format }
}

static TYPES: &[FileType] = &[
    row("txt", "Save file, keeps everything", Format::Pattern(PatternFormat::Save)),
    row("rle", "RLE", Format::Pattern(PatternFormat::Rle)),
    row("mc", "Macrocell", Format::Pattern(PatternFormat::Macrocell)),
    row("cells", "Plain text", Format::Pattern(PatternFormat::Cells)),
    row("rle3", "Golly 3D", Format::Pattern(PatternFormat::Rle3)),
    row("jjba", "Matrix", Format::Pattern(PatternFormat::Jjba)),
    row("vox", "MagicaVoxel", Format::Pattern(PatternFormat::Vox)),
    row("lif", "Life 1.05 or 1.06", Format::Lif),
    row("csv", "Points", Format::Table(b',')),
    row("tsv", "Points with tabs", Format::Table(b'\t')),
    row("xyz", "Points with spaces", Format::Table(b' ')),
    row("asc", "Points with spaces", Format::Table(b' ')),
    row("xlsx", "Workbook", Format::Workbook),
    row("dxf", "Drawing", Format::Dxf),
    row("glb", "glTF", Format::Glb),
    row("stl", "Solid", Format::Stl),
    row("3mf", "Solid in colours", Format::ThreeMf),
    row("gltf", "glTF as text", Format::Gltf),
    row("obj", "Wavefront mesh", Format::Obj),
    row("ply", "PLY mesh", Format::Ply),
];

impl FileType {
    /// The types that can be written, with the save file first.
    pub fn written() -> impl Iterator<Item = &'static Self> {
        TYPES
            .iter()
            .filter(|known| !matches!(known.format, Format::Lif | Format::Gltf | Format::Ply))
    }
}

impl Format {
    /// The format that a name's extension stands for, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let known = TYPES.iter().find(|known| extension.eq_ignore_ascii_case(known.extension));
        known.map(|known| known.format)
    }

    pub fn extension(self) -> &'static str {
        TYPES.iter().find(|known| known.format == self).map_or("csv", |known| known.extension)
    }

    pub(crate) fn holds_many_generations(self) -> bool {
        matches!(self, Self::Workbook | Self::Dxf | Self::Glb)
    }

    /// Whether it holds an endless world's cells with no box round them.
    pub(crate) fn is_boxless(self) -> bool {
        matches!(self, Self::Pattern(format) if format.is_boxless())
    }

    pub(crate) fn can_stack(self) -> bool {
        matches!(self, Self::Table(_) | Self::Dxf | Self::Glb | Self::Obj) || self.is_print()
    }

    /// Whether a component stands for each cell in it.
    pub fn has_components(self) -> bool {
        matches!(self, Self::Dxf | Self::Glb | Self::Obj)
    }

    /// Whether it is a watertight solid for a 3D printer.
    pub fn is_print(self) -> bool {
        matches!(self, Self::Stl | Self::ThreeMf)
    }
}
