//! The site: its shape, its files, its pitch, and the measures of the form in it.

use bevy_egui::egui::{CollapsingHeader, ComboBox, Ui};
use voxlife::life::{Edges, Envelope, Massing, Part, Unit};

use super::{
    view::{PanelView, Pending, Shown},
    widgets::{choice, fixed_row, heading, length, remark, row},
};
use crate::window::prelude::*;

const SHAPE_HEIGHT: f32 = 24.0;

const LOAD_SITE: &str =
    "Starts a new world that lives only inside the shape of a mesh, a table or a picture";

fn choose(part: Part) -> Intent {
    Intent::ChooseFile(Purpose::Import(Merge::Site(part)))
}

/// The way to a first site. Once there is one, the Edit tab has its form.
pub fn load(ui: &mut Ui, app: &mut Shown) {
    ui.menu_button("Load site…", |ui| {
        app.button(ui, "The plot…", LOAD_SITE, choose(Part::Room));
        parts(ui, app);
    });
}

fn parts(ui: &mut Ui, app: &mut Shown) {
    app.button(
        ui,
        "Walls…",
        "Adds cells that never live, such as a neighbour",
        choose(Part::Walls),
    );
    app.button(ui, "Fixed…", "Adds cells that always live, such as a core", choose(Part::Fixed));
}

pub fn shape(ui: &mut Ui, app: &mut Shown) {
    if app.world.now.is_endless() {
        return fixed_row(ui, SHAPE_HEIGHT, "Shape", "An endless world has none", |ui| {
            let hint = "Dead edges round the cells as they are now";
            app.button(ui, "Make it a box", hint, WorldAction::SetEdges(Edges::Dead));
        });
    }
    let site = app.world.now.site_or_open();
    let mut shape = site.envelope();
    let name = match site.part(Part::Room) {
        Some(_) => "from a file",
        None => shape.map_or("box", Envelope::name),
    };
    fixed_row(ui, SHAPE_HEIGHT, "Shape", "Cells live only inside it", |ui| {
        ComboBox::from_id_salt("shape").selected_text(name).width(120.0).show_ui(ui, |ui| {
            let is_box = ui.selectable_label(name == "box", "box").clicked();
            if is_box || choice(ui, &mut shape, &Envelope::ALL.map(|(it, name)| (Some(it), name))) {
                app.send(WorldAction::SetShape(shape.filter(|_| !is_box)));
            }
            if ui.selectable_label(false, "from a file…").on_hover_text(LOAD_SITE).clicked() {
                app.send(choose(Part::Room));
            }
        });
    });
}

pub fn brush(ui: &mut Ui, app: &mut Shown) {
    let brushes =
        [(None, "Cells"), (Some(Part::Walls), "Walls"), (Some(Part::Fixed), "Fixed cells")];
    row(ui, "Brush", "Walls never live. Fixed cells always live", |ui| {
        choice(ui, &mut app.settings.brush, &brushes)
    });
}

#[derive(Default)]
pub struct SiteForm {
    pitch: Pending<[f64; 3]>,
    /// With the cells that it measures.
    massing: Option<(Revision, Massing)>,
}

impl PanelView for SiteForm {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        if app.world.now.site().is_none() {
            return;
        }
        heading(ui, "Site", "from a mesh, a table or a picture");
        ui.horizontal(|ui| {
            app.button(ui, "Load site…", LOAD_SITE, choose(Part::Room));
            parts(ui, app);
            let hint = "Takes away the site, its walls and its fixed cells";
            app.button(ui, "Remove", hint, WorldAction::ClearSite);
        });
        let before = self.pitch.get(app.world.now.plot().map_or([1.0; 3], |plot| plot.pitch), app);
        let mut pitch = before;
        let site = app.world.now.site_or_open();
        let mut unit = site.unit();
        row(
            ui,
            "Pitch",
            "The width, depth and height of a cell, in the unit of your CAD program",
            |ui| {
                // The plot would stretch, and so leave its place.
                let is_from_files = site.plot().is_some() && site.part(Part::Room).is_some();
                for side in &mut pitch {
                    ui.add_enabled_ui(!is_from_files, |ui| {
                        length(ui, side)
                            .on_disabled_hover_text("Load the site again to give it another pitch")
                    });
                }
                ComboBox::from_id_salt("unit")
                    .selected_text(unit.name())
                    .width(44.0)
                    .show_ui(ui, |ui| choice(ui, &mut unit, &Unit::ALL));
            },
        );
        if pitch != before {
            self.pitch.set(pitch, app, WorldAction::SetPitch);
        }
        if unit != site.unit() {
            app.send(WorldAction::SetUnit(unit));
        }
        self.measures(ui, app);
    }
}

impl SiteForm {
    fn measures(&mut self, ui: &mut Ui, app: &Shown) {
        /// Measuring a larger world at every step would hold the window up.
        const MOST_CELLS_WHILE_RUNNING: u64 = 1 << 22;
        let WorldView { now, drawn, pace, .. } = app.world;
        if pace.running && now.size().cells() > MOST_CELLS_WHILE_RUNNING {
            return remark(ui, "Pause to measure the form.");
        }
        self.massing.take_if(|(of, _)| of != drawn);
        let (_, massing) = self.massing.get_or_insert_with(|| (*drawn, Massing::of(now, None)));
        let unit = now.site_or_open().unit();
        for (label, hint, value) in [
            ("Volume", "Of the live cells", unit.volume(massing.volume)),
            ("Floor area", "Of all levels", unit.area(massing.floor_areas.iter().sum())),
            (
                "Surface",
                "The faces that touch no cell, no wall and not the ground",
                unit.area(massing.exposed_surface),
            ),
        ] {
            row(ui, label, hint, |ui| ui.label(value));
        }
        CollapsingHeader::new("Floor area by level").show(ui, |ui| {
            for (level, area) in massing.floor_areas.iter().enumerate().take(500) {
                row(ui, &format!("Level {level}"), "Level 0 is the ground", |ui| {
                    ui.label(unit.area(*area))
                });
            }
        });
    }
}
