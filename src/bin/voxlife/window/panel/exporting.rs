//! The export form.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, ComboBox, DragValue, RichText, TextEdit, Ui};
use voxlife::{
    cad::{Component, Export},
    formats::{Axes, Layout},
};

use super::{
    FileOptions, Panel,
    dialogs::Purpose,
    job::Order,
    widgets::{choice, length, row},
};
use crate::game::Notice;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    Workbook,
    Drawing,
    Animation,
    Solid,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Table, "CSV point clouds"),
    (Kind::Workbook, "Workbook that runs Life"),
    (Kind::Drawing, "DXF drawing"),
    (Kind::Animation, "glTF animation"),
    (Kind::Solid, "STL for printing"),
];

pub struct Form {
    kind: Kind,
    /// The path without its extension or generation.
    pub stem: String,
    generations: [u64; 2],
    component_name: String,
    /// Holds the rest of the settings.
    export: Export,
}

impl Form {
    pub fn new(files: &FileOptions) -> Self {
        let mut export = Export::new("");
        (export.layout, export.pitch, export.axes) = (files.layout, files.pitch, files.axes);
        export.inputs.clone_from(&files.inputs);
        Self {
            kind: Kind::Table,
            stem: "life".into(),
            generations: [0, 10],
            component_name: "cube".into(),
            export,
        }
    }

    fn is_stacked(&self, is_flat: bool) -> bool {
        self.export.stack && is_flat && self.kind != Kind::Workbook
    }

    fn path(&self, is_flat: bool) -> PathBuf {
        let [from, to] = self.generations;
        let one_each = matches!(self.kind, Kind::Table | Kind::Solid)
            && !self.is_stacked(is_flat)
            && to - from >= self.export.every;
        let extension = ["csv", "xlsx", "dxf", "glb", "stl"][self.kind as usize];
        format!("{}{}.{extension}", self.stem.trim(), if one_each { "-{}" } else { "" }).into()
    }

    fn order(&self, is_flat: bool) -> Order {
        let (mut export, [from, to]) = (self.export.clone(), self.generations);
        (export.path, export.steps, export.stack) =
            (self.path(is_flat), to - from, self.is_stacked(is_flat));
        export.base = export.base.filter(|_| self.kind == Kind::Solid);
        if export.stack || !is_flat {
            export.layout = Layout::Points;
        }
        if self.kind == Kind::Workbook {
            export.every = 1;
        }
        Order { export, from }
    }
}

impl Panel<'_> {
    pub(super) fn exporting(&mut self, ui: &mut Ui) {
        let (game, form) = (self.game, &mut self.state.export);
        let (first, now, is_flat) =
            (game.timeline.first(), game.universe.generation(), game.universe.size().is_flat());
        row(ui, "Format", "What the files are for", |ui| {
            let name = KINDS[form.kind as usize].1;
            ComboBox::from_id_salt("format")
                .selected_text(name)
                .width(200.0)
                .show_ui(ui, |ui| choice(ui, &mut form.kind, &KINDS));
        });
        row(
            ui,
            "From",
            "The generations to write, as the timeline has them; later ones are computed",
            |ui| {
                let [from, to] = &mut form.generations;
                ui.add(DragValue::new(from).range(first..=game.timeline.head()));
                ui.label("to");
                ui.add(DragValue::new(to).range(*from..=from.saturating_add(1_000_000)));
                if ui.button("Now").on_hover_text("Only the present generation").clicked() {
                    form.generations = [now; 2];
                }
                if ui.button("So far").on_hover_text("From the start to the present").clicked() {
                    form.generations = [first, now];
                }
            },
        );
        if form.kind != Kind::Workbook {
            row(ui, "Every", "Writes only each this-many-th generation", |ui| {
                ui.add(DragValue::new(&mut form.export.every).range(1..=100_000).speed(0.1));
                let hint = "One solid, with time as height; T shows it";
                if is_flat
                    && ui
                        .checkbox(&mut form.export.stack, "As a time stack")
                        .on_hover_text(hint)
                        .changed()
                    && now > first
                {
                    form.generations = [first, now];
                }
            });
        }
        self.export_shape(ui, is_flat);

        row(ui, "Name", "The file's name, or a path, without its extension", |ui| {
            ui.add(TextEdit::singleline(&mut self.state.export.stem).desired_width(160.0));
            if ui.button("Folder…").clicked() {
                self.choose(Purpose::ExportFolder);
            }
        });
        let path = self.state.export.path(is_flat);
        row(ui, "", "", |ui| {
            let ready = self.state.job.is_none() && !self.state.export.stem.trim().is_empty();
            let clicked = ui
                .add_enabled(ready, Button::new("Write files").fill(ui.visuals().selection.bg_fill))
                .clicked();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ui.add(bevy_egui::egui::Label::new(RichText::new(name).size(11.5).weak()).truncate());
            if clicked {
                let mut order = self.state.export.order(is_flat);
                let input = game.source.input().and_then(|input| input.path());
                order.export.inputs.extend(input.map(PathBuf::from));
                self.start_job(order);
            }
        });
    }

    fn export_shape(&mut self, ui: &mut Ui, is_flat: bool) {
        let stacked = self.state.export.is_stacked(is_flat);
        let Form { kind, export, component_name, .. } = &mut self.state.export;
        row(ui, "Pitch", "The distance between cells; millimetres in STL", |ui| {
            length(ui, &mut export.pitch);
            let mut height = export.layer_height.unwrap_or(export.pitch);
            if stacked && ui.label("Layer height").union(length(ui, &mut height)).changed() {
                export.layer_height = Some(height);
            }
        });
        if *kind == Kind::Table && is_flat && !stacked {
            let hint = "Points: x,y,z of live cells. Heights: every cell, with z = 1 alive. Grid: a sheet of 0 and 1.";
            row(ui, "Layout", hint, |ui| choice(ui, &mut export.layout, &LAYOUTS));
        }
        match kind {
            Kind::Table | Kind::Workbook => {
                _ = row(ui, "Axes", AXES_HINT, |ui| choice(ui, &mut export.axes, &AXES))
            }
            Kind::Solid => row(
                ui,
                "Base",
                "A plate under the solid, which joins a time stack into one piece",
                |ui| {
                    let (mut wanted, mut thickness) =
                        (export.base.is_some(), export.base.unwrap_or(2.0));
                    ui.checkbox(&mut wanted, "Plate, mm");
                    ui.add_enabled_ui(wanted, |ui| length(ui, &mut thickness));
                    export.base = wanted.then_some(thickness);
                },
            ),
            Kind::Drawing | Kind::Animation => {
                let wants_file = row(ui, "Component", "The shape at each cell", |ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    let shapes = [
                        ("cube", Component::cube as fn() -> Component),
                        ("sphere", Component::sphere),
                        ("point", Component::point),
                    ];
                    for (name, shape) in shapes {
                        if ui.selectable_label(component_name == name, name).clicked() {
                            (*component_name, export.component) = (name.into(), shape());
                        }
                    }
                    ui.selectable_label(component_name.is_empty(), "STL…").clicked()
                });
                if wants_file {
                    self.choose(Purpose::Component);
                }
            }
        }
    }

    pub(super) fn use_component(&mut self, path: &Path) {
        match Component::from_stl(path) {
            Ok(component) => {
                let form = &mut self.state.export;
                (form.export.component, form.component_name) = (component, String::new());
                form.export.inputs.push(path.into());
            }
            Err(error) => self.send(Notice::error(format!("{}: {error}", path.display()))),
        }
    }
}

pub const LAYOUTS: [(Layout, &str); 3] =
    [(Layout::Points, "Points"), (Layout::Heights, "Heights"), (Layout::Grid, "Grid")];
pub const AXES: [(Axes, &str); 2] = [(Axes::Cad, "CAD, Z up"), (Axes::Grid, "Cell indices")];
pub const AXES_HINT: &str =
    "CAD axes match the drawings and solids; cell indices count x right, y down and z away";
