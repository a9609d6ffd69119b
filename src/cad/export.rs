//! What an export asks for.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use super::Component;
use crate::{
    formats::{Axes, Layout, Numbering, padded},
    life::Soup,
};

/// A job that writes generations to files. The extension of the path picks the format.
///
/// Nothing appears under its real name until all of it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file. A `{}` stands for the generation, and gives one file each, unless it is in the
    /// name of a folder that exists.
    pub path: PathBuf,
    /// Takes the path as it is, even if it has a `{}`.
    pub literal: bool,
    /// The generations to write after the first.
    pub steps: u64,
    /// Writes only each this-many-th generation.
    pub every: u64,
    /// Piles the generations of a 2D run into one solid.
    pub stack: bool,
    /// A table's layout.
    pub layout: Layout,
    /// A table's axes.
    pub axes: Axes,
    /// The distance between cells, in the file's units.
    pub pitch: f64,
    /// The distance between a stack's layers, if it is not the pitch.
    pub layer_height: Option<f64>,
    /// The thickness of a plate under an STL solid.
    pub base: Option<f64>,
    /// What stands for a cell in DXF and glTF.
    pub component: Component,
    /// Comments, for the formats that keep them.
    pub comments: Vec<String>,
    /// The random start that the run grew from, which a save file keeps.
    pub soup: Option<Soup>,
    /// Whether existing files may be replaced.
    pub overwrite: bool,
    /// Files that are never replaced.
    pub inputs: Vec<PathBuf>,
    /// Set this from any thread to stop the job.
    pub cancel: Arc<AtomicBool>,
}

impl Export {
    /// An export of one generation, as points at a pitch of 1, that overwrites nothing.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            literal: false,
            steps: 0,
            every: 1,
            stack: false,
            layout: Layout::Points,
            axes: Axes::Grid,
            pitch: 1.0,
            layer_height: None,
            base: None,
            component: Component::cube(),
            comments: Vec::new(),
            soup: None,
            overwrite: false,
            inputs: Vec::new(),
            cancel: Arc::default(),
        }
    }

    /// The number of generations that are written.
    pub(super) fn count(&self) -> u64 {
        (self.steps / self.every).saturating_add(1)
    }

    fn generation(&self, first: u64, index: u64) -> u64 {
        first.saturating_add(index.saturating_mul(self.every))
    }

    /// A generation's number, padded alike for the whole job that starts at `first`.
    pub(super) fn padded(&self, first: u64, index: u64) -> String {
        padded(self.generation(first, index), self.generation(first, self.count() - 1))
    }

    pub(super) fn numbering(&self) -> Option<Numbering> {
        Numbering::of(&self.path).filter(|_| !self.literal)
    }

    pub(super) fn targets(&self, first: u64) -> impl Iterator<Item = PathBuf> + '_ {
        let numbering = self.numbering();
        let files = if numbering.is_some() { self.count() } else { 1 };
        let last = self.generation(first, self.count() - 1);
        (0..files).map(move |index| match &numbering {
            Some(numbering) => numbering.path(self.generation(first, index), last),
            None => self.path.clone(),
        })
    }
}

/// A change that lets a refused export go ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Replace the files that exist.
    Overwrite,
    /// Write a file for each generation.
    OneFileEach,
    /// Pile the generations into a time stack.
    Stack,
    /// Write the table as points.
    Points,
}

impl Remedy {
    pub(super) const ALL: [Self; 4] =
        [Self::Overwrite, Self::OneFileEach, Self::Stack, Self::Points];

    /// Words for a button.
    pub fn label(self) -> &'static str {
        match self {
            Self::Overwrite => "Overwrite",
            Self::OneFileEach => "Write one file each",
            Self::Stack => "Write a time stack",
            Self::Points => "Write points",
        }
    }

    /// Makes the change.
    pub fn apply(self, export: &mut Export) {
        match self {
            Self::Overwrite => export.overwrite = true,
            Self::OneFileEach => {
                let mut name = export.path.file_stem().unwrap_or_default().to_owned();
                name.push("-{}.");
                name.push(export.path.extension().unwrap_or_default());
                export.path.set_file_name(name);
            }
            Self::Stack => export.stack = true,
            Self::Points => export.layout = Layout::Points,
        }
    }
}
