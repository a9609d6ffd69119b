//! The options that shape tables and solids.

use std::path::Path;

use anyhow::{Context, Result};
use voxlife::{
    cad::{Component, Export, Report, Style},
    formats::{Axes, Format},
    life::Plot,
};

use super::{
    flags,
    options::Options,
    values::{self, AXES, LAYOUTS, chosen},
};
use crate::{
    console::{note_all, say},
    signals::interrupt_flag,
};

/// An export that has no file yet. The usual pitch depends on the file, and the usual axes on the
/// command, so those stay open.
#[derive(Clone)]
pub struct Writing {
    export: Export,
    pub pitch: Option<[f64; 3]>,
    pub axes: Option<Axes>,
}

impl Default for Writing {
    fn default() -> Self {
        Self { export: Export::new(""), pitch: None, axes: None }
    }
}

impl Options for Writing {
    const HEADING: &str = "Writing files";
    #[rustfmt::skip]
    const FLAGS: &[[&str; 3]] = &[
        ["layout", "points|heights|grid", "What a table's rows mean [default: points]"],
        ["pitch", "UNITS|X,Y,Z", "The distance between cells in tables and solids; millimetres in a print [default: 1, and 2.5 in a print]"],
        ["axes", "grid|cad", "A table's axes: the cells' own indices, or those of the solids, with Z up [default: grid]"],
        ["base", "MM", "The thickness of a plate under a print; 0 is none [default: 2 if it would tip]"],
        ["layer-height", "MM", "The distance between a stack's layers [default: the pitch, or twice that for struts]"],
        ["style", "cubes|smooth|struts", "A print's surface; struts are for a time stack, and need no support [default: cubes]"],
        ["neck", "MM", "The least width of a print's joints [default: 0.8 where the pitch allows]"],
        ["one-piece", "", "Drops a print's loose parts, and fills its closed cavities"],
        ["bands", "N", "Divides a .3mf into N bodies by height [default: 4 for a stack, and else by health]"],
    ];

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let styles =
            [(Style::Cubes, "cubes"), (Style::Smooth, "smooth"), (Style::Struts, "struts")];
        match name {
            "layout" => self.export.layout = chosen(LAYOUTS, value)?,
            "pitch" => self.pitch = Some(values::pitch(value)?),
            "axes" => self.axes = Some(chosen(AXES, value)?),
            "base" => self.export.base = Some(values::within(value, 0.0..=1e6)?),
            "layer-height" => self.export.layer_height = Some(values::length(value)?),
            "style" => self.export.style = chosen(&styles, value)?,
            "neck" => self.export.neck = Some(values::length(value)?),
            "one-piece" => self.export.one_piece = true,
            "bands" => self.export.bands = Some(values::within(value, 1..=64)?),
            _ => unreachable!("--{name} is not among the flags"),
        }
        Ok(())
    }
}

impl Writing {
    /// Ctrl+C cancels it.
    pub fn export_to(&self, path: &Path, component: &Path) -> Result<Export> {
        let mut export = Export {
            path: path.into(),
            pitch: self.pitch.map_or(Export::usual_pitch(Format::of(path)), |[x, y, _]| x.min(y)),
            plot: self.pitch.and_then(Plot::if_uneven),
            follows_world: self.pitch.is_none(),
            axes: self.axes.unwrap_or_default(),
            cancel: interrupt_flag(),
            ..self.export.clone()
        };
        export.guard.inputs = vec![component.into()];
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
