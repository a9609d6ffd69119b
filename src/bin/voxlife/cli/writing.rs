//! The options that shape tables and solids.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use voxlife::{
    cad::{Component, Export, Report},
    formats::{Axes, Layout},
};

use super::{WorldArgs, note_all, progress::interrupt_flag, say, values};
use crate::game::Source;

#[derive(Args, Clone)]
#[command(next_help_heading = "Writing files")]
pub struct WritingArgs {
    /// What a table's rows mean
    #[arg(long, value_parser = values::layout(), default_value = "points")]
    pub layout: Layout,
    /// The distance between cells in tables and solids; millimetres in STL
    #[arg(long, value_name = "UNITS", value_parser = values::length, default_value = "1")]
    pub pitch: f64,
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

impl WorldArgs {
    /// An export of one generation, as these options shape it. Ctrl+C cancels it.
    pub(super) fn export_to(&self, path: &Path, source: &Source) -> Result<Export> {
        let WritingArgs { layout, pitch, axes, ref component, base, layer_height } = self.writing;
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
        (export.layout, export.pitch, export.axes) = (layout, pitch, axes.unwrap_or_default());
        (export.base, export.layer_height, export.cancel) = (base, layer_height, interrupt_flag());
        export.comments = source.comments().to_vec();
        export.inputs = self.inputs().into_iter().chain([component.clone()]).collect();
        Ok(export)
    }
}

pub(super) fn report(export: &Export, report: &Report) {
    note_all(&report.notes);
    let files =
        if report.files == 1 { String::new() } else { format!("{} files as ", report.files) };
    let solid = report.solid.map(|solid| format!(": {solid}")).unwrap_or_default();
    say(format!(
        "wrote {files}{} ({}){solid}",
        export.path.display(),
        indicatif::HumanBytes(report.bytes)
    ));
}
