//! The options that shape tables and solids.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use voxlife::{
    cad::{Component, Export, Report},
    formats::{Axes, Layout},
};

use super::values;
use crate::{
    console::{note_all, say},
    signals::interrupt_flag,
};

#[derive(Args, Clone)]
#[command(next_help_heading = "Writing files")]
pub struct WritingArgs {
    /// What a table's rows mean
    #[arg(long, value_parser = values::layout(), default_value = "points")]
    layout: Layout,
    /// The distance between cells in tables and solids; millimetres in STL
    #[arg(long, value_name = "UNITS", value_parser = values::length, default_value = "1")]
    pitch: f64,
    /// A table's axes: the cells' own indices, or those of the solids, with Z up [default: grid]
    #[arg(long, value_parser = values::axes())]
    pub axes: Option<Axes>,
    /// What stands for a cell in .dxf and .glb
    #[arg(long, value_name = "cube|sphere|point|FILE.stl", default_value = "cube")]
    component: std::path::PathBuf,
    /// Adds a base plate this thick under an STL solid
    #[arg(long, value_name = "MM", value_parser = values::length)]
    base: Option<f64>,
    /// The distance between a stack's layers [default: the pitch]
    #[arg(long, value_name = "MM", value_parser = values::length)]
    layer_height: Option<f64>,
}

impl WritingArgs {
    /// Ctrl+C cancels it.
    pub fn export_to(&self, path: &Path) -> Result<Export> {
        let component = &self.component;
        let mut export = Export::new(path);
        export.component = match component.to_str() {
            Some("cube") => Component::cube(),
            Some("sphere") => Component::sphere(),
            Some("point") => Component::point(),
            _ => Component::from_stl(component).with_context(|| {
                format!(
                    "the component {} is not cube, sphere, point or an STL file",
                    component.display()
                )
            })?,
        };
        export.layout = self.layout;
        export.pitch = self.pitch;
        export.axes = self.axes.unwrap_or_default();
        export.base = self.base;
        export.layer_height = self.layer_height;
        export.cancel = interrupt_flag();
        export.inputs = vec![component.clone()];
        Ok(export)
    }
}

pub(super) fn report(export: &Export, report: &Report) {
    note_all(&report.notes);
    let files = match report.files {
        1 => report.path.display().to_string(),
        count => format!("{count} files as {}", export.path.display()),
    };
    let solid = report.solid.map(|solid| format!(": {solid}")).unwrap_or_default();
    say(format!("wrote {files} ({}){solid}", indicatif::HumanBytes(report.bytes)));
}
