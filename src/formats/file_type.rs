//! The one table of formats: their extensions, and what each can hold.

use std::path::Path;

use super::PatternFormat::{self, *};
use Holds::*;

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
    /// Nothing, if it is only read.
    holds: &'static [Holds],
}

/// What a format can hold. A writer refuses, or makes a note of, what it cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    LiveCells,
    DyingCells,
    /// The size, the rule, the edges and the place of the cells.
    Settings,
    Site,
    /// An endless world's cells with no box round them.
    EndlessSpace,
    ManyGenerations,
    Stack,
    /// A shape that stands for each cell.
    Components,
    /// A watertight solid for a 3D printer.
    Print,
}

const fn row(
    extension: &'static str,
    title: &'static str,
    format: Format,
    holds: &'static [Holds],
) -> FileType {
    FileType { extension, title, format, holds }
}

#[rustfmt::skip]
static TYPES: &[FileType] = &[
    row("txt", "Save file, keeps everything", Format::Pattern(Save), &[LiveCells, DyingCells, Settings, Site, EndlessSpace]),
    row("rle", "RLE", Format::Pattern(Rle), &[LiveCells, DyingCells, Settings, EndlessSpace]),
    row("mc", "Macrocell", Format::Pattern(Macrocell), &[LiveCells, DyingCells, Settings, EndlessSpace]),
    row("cells", "Plain text", Format::Pattern(Cells), &[LiveCells, Settings]),
    row("rle3", "Golly 3D", Format::Pattern(Rle3), &[LiveCells, Settings]),
    row("jjba", "Matrix", Format::Pattern(Jjba), &[LiveCells]),
    row("vox", "MagicaVoxel", Format::Pattern(Vox), &[LiveCells, Settings]),
    row("lif", "Life 1.05 or 1.06", Format::Lif, &[]),
    row("csv", "Points", Format::Table(b','), &[LiveCells, Stack]),
    row("tsv", "Points with tabs", Format::Table(b'\t'), &[LiveCells, Stack]),
    row("xyz", "Points with spaces", Format::Table(b' '), &[LiveCells, Stack]),
    row("asc", "Points with spaces", Format::Table(b' '), &[LiveCells, Stack]),
    row("xlsx", "Workbook", Format::Workbook, &[LiveCells, Settings, Site, ManyGenerations]),
    row("dxf", "Drawing", Format::Dxf, &[LiveCells, Settings, ManyGenerations, Stack, Components]),
    row("glb", "glTF", Format::Glb, &[LiveCells, Settings, ManyGenerations, Stack, Components]),
    row("stl", "Solid", Format::Stl, &[LiveCells, Settings, Stack, Print]),
    row("3mf", "Solid in colours", Format::ThreeMf, &[LiveCells, Settings, Stack, Print]),
    row("gltf", "glTF as text", Format::Gltf, &[]),
    row("obj", "Wavefront mesh", Format::Obj, &[LiveCells, Settings, Stack, Components]),
    row("ply", "PLY mesh", Format::Ply, &[]),
];

impl FileType {
    /// The types that can be written, with the save file first.
    pub fn written() -> impl Iterator<Item = &'static Self> {
        TYPES.iter().filter(|known| known.format.holds(LiveCells))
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

    pub fn holds(self, what: Holds) -> bool {
        TYPES.iter().any(|known| known.format == self && known.holds.contains(&what))
    }

    pub fn is_print(self) -> bool {
        self.holds(Print)
    }
}
