//! Bringing edited cells back, by hand or through a live link.

use bevy_egui::egui::{CollapsingHeader, DragValue, RichText, Ui};
use voxlife::formats::ReadOptions;

use super::{
    exporting::{AXES, AXES_HINT, LAYOUTS},
    view::{PanelView, Pending, Shown},
    widgets::{AMBER, choice, length, remark, row},
};
use crate::window::prelude::*;

#[derive(Default)]
pub struct ImportForm(Pending<ReadOptions>);

impl PanelView for ImportForm {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        ui.separator();
        // A link that is at work must not be out of sight.
        let is_linked = app.game.files.link.is_some();
        let fold = CollapsingHeader::new(RichText::new("Bring cells back in").strong());
        fold.open(is_linked.then_some(true)).show_unindented(ui, |ui| self.controls(ui, app));
    }
}

impl ImportForm {
    fn controls(&mut self, ui: &mut Ui, app: &mut Shown) {
        remark(ui, &format!("At generation {}.", app.world.now.generation()));
        ui.horizontal(|ui| {
            for (label, hint, purpose) in [
                ("Add…", "Adds a file's cells to these", Purpose::Import(Merge::Add)),
                ("Replace…", "Swaps all cells for a file's", Purpose::Import(Merge::Replace)),
                (
                    "Live link…",
                    "Whenever another program saves the file, the run returns here with its cells",
                    Purpose::Link,
                ),
            ] {
                if ui.button(label).on_hover_text(hint).clicked() {
                    app.send(WorldAction::SetRunning(false));
                    app.send(Intent::ChooseFile(purpose));
                }
            }
        });
        if let Some(link) = &app.game.files.link {
            let name = Input::File(link.path.clone()).name();
            let text = format!("{name} is linked to generation {}.", link.generation);
            ui.label(RichText::new(text).color(AMBER));
            app.button(ui, "Unlink", "Stop following the file", FileAction::Link(None));
        }
        let before = self.0.get(app.game.files.import_options.clone(), app);
        let mut options = before.clone();
        row(ui, "Layout", "What a table's rows mean; Auto tells by content", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            choice(ui, &mut options.layout, &[(None, "Auto")]);
            choice(ui, &mut options.layout, &LAYOUTS.map(|(layout, name)| (Some(layout), name)));
        });
        row(ui, "Pitch", "The distance between cells in the file", |ui| {
            let [mut pitch, ..] = options.spacing();
            if length(ui, &mut pitch).changed() {
                options.pitch = Some([pitch; 3]);
            }
            ui.checkbox(&mut options.snap, "Snap")
                .on_hover_text("Round points that lie between cells");
        });
        row(ui, "Columns", "The columns of x, y and z, counted from 1; 0 tells by content", |ui| {
            let mut numbers =
                options.columns.map_or([0; 3], |(x, y, z)| [x + 1, y + 1, z.map_or(0, |z| z + 1)]);
            let auto =
                |number: f64, _| if number == 0.0 { "–".into() } else { number.to_string() };
            for number in &mut numbers {
                ui.add(DragValue::new(number).range(0..=999).speed(0.05).custom_formatter(auto));
            }
            let [x, y, z] = numbers.map(|number| number.checked_sub(1));
            let z = if options.columns.is_none() { x.map(|x| x + 2) } else { z };
            options.columns = x.map(|x| (x, y.unwrap_or(x + 1), z));
        });

        row(ui, "Axes", AXES_HINT, |ui| choice(ui, &mut options.axes, &AXES));
        if options != before {
            self.0.set(options, app, FileAction::SetImportOptions);
        }
    }
}
