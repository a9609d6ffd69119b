//! The settings that tables were exported with, since a bare table cannot hold them.

use std::path::{self, Path};

use serde::{Deserialize, Serialize};
use voxlife::{
    cad::Export,
    formats::{Axes, Layout, Legend, ReadOptions},
    life::Universe,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportedTable {
    /// Absolute, with `{}` in the name of a series.
    pub path: String,
    layout: Layout,
    axes: Axes,
    legend: String,
}

impl ExportedTable {
    pub fn of(export: &Export, start: &Universe) -> Option<Self> {
        let world = if export.stack { Legend::default() } else { Legend::of(start) };
        Some(Self {
            path: path::absolute(&export.path).ok()?.into_os_string().into_string().ok()?,
            layout: export.layout,
            axes: export.axes,
            legend: Legend {
                pitch: Some(export.pitch),
                plot: export.for_world(start).plot,
                ..world
            }
            .to_string(),
        })
    }

    /// Sets the options that read a file back, and says whether it is this table or one of its series.
    pub fn settle(&self, file: &Path, options: &mut ReadOptions) -> bool {
        let matched = || {
            let mut legend: Legend = self.legend.parse().ok()?;
            let file = path::absolute(file).ok()?.into_os_string().into_string().ok()?;
            if file != self.path {
                let number = file.strip_prefix(self.path.split_once("{}")?.0)?;
                let number = number.split(|letter: char| !letter.is_ascii_digit()).next()?;
                if file != self.path.replace("{}", number) {
                    return None;
                }
                legend.generation = Some(number.parse().ok()?);
            }
            Some(legend)
        };
        let Some(legend) = matched() else { return false };
        options.layout = Some(self.layout);
        options.axes = self.axes;
        options.pitch = legend.pitch.map(|pitch| [pitch; 3]);
        options.world = legend.world.size;
        options.legend = Some(legend);
        true
    }
}
