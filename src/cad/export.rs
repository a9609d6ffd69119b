//! What an export asks for.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use super::Component;
use crate::formats::{Axes, Layout};

/// A job that writes generations to files. The extension of the path picks the format.
///
/// Nothing appears under its real name until all of it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file. A `{}` stands for the generation, and gives one file each.
    pub path: PathBuf,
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
            overwrite: false,
            inputs: Vec::new(),
            cancel: Arc::default(),
        }
    }

    /// The number of generations that are written.
    pub(super) fn count(&self) -> u64 {
        (self.steps / self.every).saturating_add(1)
    }

    /// A generation's number, padded alike for the whole job that starts at `first`.
    pub(super) fn padded(&self, first: u64, index: u64) -> String {
        let number = |index: u64| first.saturating_add(index.saturating_mul(self.every));
        let digits = number(self.count() - 1).to_string().len().max(4);
        format!("{:0digits$}", number(index))
    }

    pub(super) fn template(&self) -> Option<&str> {
        self.path.to_str().filter(|path| path.contains("{}"))
    }

    pub(super) fn targets(&self, first: u64) -> impl Iterator<Item = PathBuf> + '_ {
        let files = if self.template().is_some() { self.count() } else { 1 };
        (0..files).map(move |index| match self.template() {
            Some(template) => template.replace("{}", &self.padded(first, index)).into(),
            None => self.path.clone(),
        })
    }
}
