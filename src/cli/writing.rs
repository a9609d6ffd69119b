//! The options that shape tables and solids.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use voxlife::{
    cad::{Component, Export, Report, Style},
    formats::{Axes, Layout, parse_length, parse_pitch},
    life::Plot,
};

use super::{flags, values};
use crate::{
    console::{note_all, say},
    signals::interrupt_flag,
};

#[derive(Args, Clone)]
#[command(next_help_heading = "Writing files")]
pub struct WritingArgs {
    /// What a table's rows mean
    #[arg(
        long,
        value_name = "points|heights|grid",
        hide_possible_values = true,
        default_value = "points"
    )]
    layout: Layout,
    /// The distance between cells in tables and solids; millimetres in a print [default: 1, and 2.5 in a print]
    #[arg(long, value_name = "UNITS|X,Y,Z", value_parser = parse_pitch)]
    pub pitch: Option<[f64; 3]>,
    /// A table's axes: the cells' own indices, or those of the solids, with Z up [default: grid]
    #[arg(long, value_name = "grid|cad", hide_possible_values = true)]
    pub axes: Option<Axes>,
    /// What stands for a cell in .dxf, .glb and .obj
    #[arg(long, value_name = "cube|sphere|point|FILE.stl", default_value = "cube")]
    component: std::path::PathBuf,
    /// The thickness of a plate under a print; 0 is none [default: 2 if it would tip]
    #[arg(long, value_name = "MM", value_parser = values::thickness)]
    base: Option<f64>,
    /// The distance between a stack's layers [default: the pitch, or twice that for struts]
    #[arg(long, value_name = "MM", value_parser = parse_length)]
    layer_height: Option<f64>,
    /// A print's surface; struts are for a time stack, and need no support
    #[arg(
        long,
        value_name = "cubes|smooth|struts",
        hide_possible_values = true,
        ignore_case = true,
        default_value = "cubes"
    )]
    style: Style,
    /// The least width of a print's joints [default: 0.8 where the pitch allows]
    #[arg(long, value_name = "MM", value_parser = parse_length)]
    neck: Option<f64>,
    /// Drops a print's loose parts, and fills its closed cavities
    #[arg(long)]
    one_piece: bool,
    /// Divides a .3mf into N bodies by height [default: 4 for a stack, and else by health]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    bands: Option<u32>,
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
        export.pitch = self.pitch.map_or(export.pitch, |[x, y, _]| x.min(y));
        export.plot = self.pitch.and_then(Plot::if_uneven);
        export.follows_world = self.pitch.is_none();
        export.axes = self.axes.unwrap_or_default();
        export.base = self.base;
        export.layer_height = self.layer_height;
        export.style = self.style;
        export.neck = self.neck;
        export.one_piece = self.one_piece;
        export.bands = self.bands;
        export.cancel = interrupt_flag();
        export.guard.inputs = vec![component.clone()];
        Ok(export)
    }
}

pub(super) fn report(export: &Export, report: &Report) {
    note_all(&report.notes);
    if let Some(lost) = report.lost {
        let flags = flags::bringing_back(lost, export);
        say(format!("note: the file cannot hold all of its world; open it with {flags}"));
    }
    let files = match report.files {
        1 => report.path.display().to_string(),
        count => format!("{count} files as {}", export.path.display()),
    };
    let solid = report.solid.map(|solid| format!(": {solid}")).unwrap_or_default();
    say(format!("wrote {files} ({}){solid}", indicatif::HumanBytes(report.bytes)));
    for warning in report.solid.iter().flat_map(|solid| solid.warnings(export)) {
        say(format!("warning: {}; {}", warning.text, flags::for_remedy(warning.remedy)));
    }
}
