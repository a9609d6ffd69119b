//! The export form.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, ComboBox, DragValue, Label, RichText, TextEdit, Ui};
use voxlife::{
    cad::{Component, Export, Style},
    formats::{Axes, Format, Layout},
};

use super::{
    printing::{self, PrintReport},
    view::{PanelView, Shown},
    widgets::{choice, heading, length, row},
};
use crate::{folders::Output, window::prelude::*};

const TABLE: Format = Format::Table(b',');
const FORMATS: [(Format, &str); 7] = [
    (TABLE, "CSV point clouds"),
    (Format::Workbook, "Workbook that runs Life"),
    (Format::Dxf, "DXF drawing"),
    (Format::Glb, "glTF animation"),
    (Format::Obj, "OBJ mesh in colours"),
    (Format::Stl, "STL for printing"),
    (Format::ThreeMf, "3MF for printing in colours"),
];

/// The format that such a world is most often wanted in.
fn suiting(world: &WorldView) -> Format {
    /// Eleven generations of such a world fit in a workbook.
    const LARGEST_SHEET: u128 = 280;
    let (now, rule) = (&world.now, world.now.rule());
    let longest = if now.is_endless() {
        now.span()
    } else {
        now.size().sides().into_iter().fold(1, u32::max).into()
    };
    let fits_workbook =
        rule.states() == 2 && !rule.has_shapes() && !rule.is_wide() && longest <= LARGEST_SHEET;
    if world.stack.is_some() {
        Format::ThreeMf
    } else if now.plot().is_some() {
        Format::Obj
    } else if !now.is_flat() {
        Format::Glb
    } else if fits_workbook {
        Format::Workbook
    } else {
        Format::Dxf
    }
}

pub struct ExportForm {
    format: Format,
    /// Until the user has touched the format, it follows the world.
    is_format_chosen: bool,
    /// The path without its extension or generation.
    stem: String,
    generations: [u64; 2],
    /// The generation at which the run last stood still.
    present: u64,
    component_name: &'static str,
    component_file: Option<PathBuf>,
    /// The pitch of prints while another format is chosen, and the other way round.
    other_pitch: f64,
    /// Holds the rest of the settings.
    export: Export,
    report: PrintReport,
}

impl ExportForm {
    pub fn new(export: Export) -> Self {
        Self {
            format: TABLE,
            is_format_chosen: false,
            stem: Output::Documents.folder().join("life").display().to_string(),
            generations: [0, 10],
            present: 0,
            component_name: "cube",
            component_file: None,
            other_pitch: if export.pitch == 1.0 {
                Export::usual_pitch(Some(Format::Stl))
            } else {
                export.pitch
            },
            export,
            report: PrintReport::default(),
        }
    }

    fn is_stacked(&self, is_flat: bool) -> bool {
        self.export.stack && is_flat && self.format != Format::Workbook
    }

    fn path(&self, is_flat: bool) -> PathBuf {
        let [from, to] = self.generations;
        let one_each = matches!(self.format, TABLE | Format::Obj | Format::Stl | Format::ThreeMf)
            && !self.is_stacked(is_flat)
            && to - from >= self.export.every;
        let extension = self.format.extension();
        format!("{}{}.{extension}", self.stem.trim(), if one_each { "-{}" } else { "" }).into()
    }

    fn order(&self, is_flat: bool) -> ExportOrder {
        let mut export = self.export.clone();
        let [from, to] = self.generations;
        export.path = self.path(is_flat);
        export.steps = to - from;
        export.stack = self.is_stacked(is_flat);
        // The form keeps the settings that it hides, and they must not reach the export.
        if !self.format.is_print() {
            export.base = None;
            export.neck = None;
            export.one_piece = false;
        }
        if !self.format.is_print() || export.style == Style::Struts && !export.stack {
            export.style = Style::Cubes;
        }
        let has_component = self.format.holds(voxlife::formats::Holds::Components);
        if !has_component {
            export.component = Component::cube();
        }
        export.bands.take_if(|_| self.format != Format::ThreeMf);
        export.layer_height = export.layer_height.filter(|_| export.stack);
        if export.stack || !is_flat || self.format != TABLE {
            export.layout = Layout::Points;
        }
        if self.format == Format::Workbook {
            export.every = 1;
        }
        ExportOrder {
            export,
            from,
            component: self.component_file.clone().filter(|_| has_component),
        }
    }
}

impl PanelView for ExportForm {
    fn hear(&mut self, intent: &Intent) {
        match intent {
            Intent::Chosen(Purpose::ExportFolder, folder) => {
                let name = Path::new(&self.stem).file_name().unwrap_or_default();
                self.stem = folder.join(name).display().to_string();
            }
            Intent::Chosen(Purpose::Component, path) => {
                self.component_name = "";
                self.component_file = Some(path.clone());
            }
            _ => {}
        }
    }

    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "Export", "for a spreadsheet, CAD or a printer");
        let game = app.game;
        let first = game.world.timeline.first();
        let now = game.world.now.generation();
        let is_flat = game.world.now.is_flat();
        if !game.world.pace.running {
            // A choice of the present stays the present.
            if self.generations == [self.present; 2] {
                self.generations = [now; 2];
            }
            self.present = now;
        }
        row(ui, "Format", "What the files are for", |ui| {
            let was_print = self.format.is_print();
            if !self.is_format_chosen && self.format != suiting(&game.world) {
                self.format = suiting(&game.world);
                self.export.stack = game.world.stack.is_some();
                if self.export.stack {
                    self.generations = [first, now];
                }
            }
            let name =
                FORMATS.iter().find(|(format, _)| *format == self.format).map_or("", |row| row.1);
            let chosen = ComboBox::from_id_salt("format")
                .selected_text(name)
                .width(200.0)
                .show_ui(ui, |ui| choice(ui, &mut self.format, &FORMATS));
            self.is_format_chosen |= chosen.inner.is_some();
            if self.format.is_print() != was_print {
                let other = std::mem::replace(&mut self.other_pitch, self.export.pitch);
                self.export.set_pitch(other);
            }
            // A print is of what is on screen, unless it is a stack.
            if chosen.inner == Some(true) && self.format.is_print() && !self.is_stacked(is_flat) {
                self.generations = [now; 2];
            }
        });
        let hint = "The generations to write, as the timeline has them; later ones are computed";
        row(ui, "From", hint, |ui| {
            let [from, to] = &mut self.generations;
            ui.add(DragValue::new(from).range(first..=game.world.timeline.head()));
            ui.label("to");
            ui.add(DragValue::new(to).range(*from..=from.saturating_add(1_000_000)));
            if ui.button("Now").on_hover_text("Only the present generation").clicked() {
                self.generations = [now; 2];
            }
            if ui.button("So far").on_hover_text("From the start to the present").clicked() {
                self.generations = [first, now];
            }
        });
        if self.format != Format::Workbook {
            row(ui, "Every", "Writes only each this-many-th generation", |ui| {
                ui.add(DragValue::new(&mut self.export.every).range(1..=100_000).speed(0.1));
                let hint = "One solid, with time as height; T shows it";
                if is_flat
                    && ui
                        .checkbox(&mut self.export.stack, "As a time stack")
                        .on_hover_text(hint)
                        .changed()
                    && now > first
                {
                    self.generations = [first, now];
                }
            });
        }
        self.shape(ui, app, is_flat);
        if self.format.is_print() {
            self.report.show(ui, app, self.order(is_flat), &mut self.export);
        }

        row(ui, "Name", "The file's name, or a path, without its extension", |ui| {
            ui.add(TextEdit::singleline(&mut self.stem).desired_width(160.0));
            if ui.button("Folder…").clicked() {
                app.send(Intent::ChooseFile(Purpose::ExportFolder));
            }
        });
        let path = self.path(is_flat);
        row(ui, "", "", |ui| {
            let ready = !self.stem.trim().is_empty();
            let clicked = ui
                .add_enabled(ready, Button::new("Write files").fill(ui.visuals().selection.bg_fill))
                .clicked();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ui.add(Label::new(RichText::new(name).size(11.5).weak()).truncate());
            if clicked {
                app.send(FileAction::Export(Box::new(self.order(is_flat))));
            }
        });
    }
}

impl ExportForm {
    fn shape(&mut self, ui: &mut Ui, app: &mut Shown, is_flat: bool) {
        let stacked = self.is_stacked(is_flat);
        let mut height = self.order(is_flat).export.rise();
        let Self { format, export, component_name, component_file, .. } = self;
        row(ui, "Pitch", "The distance between cells; millimetres in a print", |ui| {
            let has_plot = app.world.now.plot().is_some() && !format.is_print();
            if has_plot {
                ui.checkbox(&mut export.follows_world, "On the plot")
                    .on_hover_text("With the site's own cell size and coordinates");
            }
            if !(has_plot && export.follows_world) {
                let mut pitch = export.pitch;
                if length(ui, &mut pitch).changed() {
                    export.set_pitch(pitch);
                }
            }
            if stacked && ui.label("Layer height").union(length(ui, &mut height)).changed() {
                export.layer_height = Some(height);
            }
        });
        if *format == TABLE && is_flat && !stacked {
            let hint = "Points: x,y,z of live cells. Heights: every cell, with z = 1 alive. Grid: a sheet of 0 and 1.";
            row(ui, "Layout", hint, |ui| choice(ui, &mut export.layout, &LAYOUTS));
        }
        match *format {
            TABLE | Format::Workbook => {
                row(ui, "Axes", AXES_HINT, |ui| choice(ui, &mut export.axes, &AXES));
            }
            Format::Stl | Format::ThreeMf => printing::settings(ui, export, stacked),
            _ => {
                let wants_file = row(ui, "Component", "The shape at each cell", |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    let shapes = [
                        ("cube", Component::cube as fn() -> Component),
                        ("sphere", Component::sphere),
                        ("point", Component::point),
                    ];
                    for (name, shape) in shapes {
                        if ui.selectable_label(*component_name == name, name).clicked() {
                            *component_name = name;
                            *component_file = None;
                            export.component = shape();
                        }
                    }
                    ui.selectable_label(component_name.is_empty(), "STL…").clicked()
                });
                if wants_file {
                    app.send(Intent::ChooseFile(Purpose::Component));
                }
            }
        }
    }
}

pub const LAYOUTS: [(Layout, &str); 3] =
    [(Layout::Points, "Points"), (Layout::Heights, "Heights"), (Layout::Grid, "Grid")];
pub const AXES: [(Axes, &str); 2] = [(Axes::Cad, "CAD, Z up"), (Axes::Grid, "Cell indices")];
pub const AXES_HINT: &str =
    "CAD axes match the drawings and solids; cell indices count x right, y down and z away";
