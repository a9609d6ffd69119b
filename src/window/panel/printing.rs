//! The export form's settings for a print, and its report before anything is written.

use bevy_egui::egui::{DragValue, RichText, Ui};
use voxlife::cad::{Export, Style};

use super::{
    view::Shown,
    widgets::{AMBER, RED, choice, length, remark, row},
};
use crate::window::prelude::*;

const STYLES: [(Style, &str); 3] =
    [(Style::Cubes, "Cubes"), (Style::Smooth, "Smooth"), (Style::Struts, "Struts")];

/// A length that may be left out, behind its checkbox.
fn optional(ui: &mut Ui, label: &str, value: &mut Option<f64>, usual: f64) {
    let mut wanted = value.is_some();
    let mut shown = value.unwrap_or(usual);
    ui.checkbox(&mut wanted, label);
    ui.add_enabled_ui(wanted, |ui| length(ui, &mut shown));
    *value = wanted.then_some(shown);
}

pub fn settings(ui: &mut Ui, export: &mut Export, is_stacked: bool) {
    row(ui, "Style", "The surface. Struts are for a time stack, and need no support", |ui| {
        choice(ui, &mut export.style, &STYLES[..if is_stacked { 3 } else { 2 }])
    });
    let hint = "The thickness of a plate that makes it stand, and the least width of a joint";
    row(ui, "In mm", hint, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut base = export.base.unwrap_or(-1.0);
        let spelled = |mm: f64, _| if mm < 0.0 { "if it tips".into() } else { format!("{mm:.1}") };
        ui.label("Base");
        let field = DragValue::new(&mut base).range(-0.1..=50.0).speed(0.05);
        if ui.add(field.clamp_existing_to_range(false).custom_formatter(spelled)).changed() {
            export.base = (base >= 0.0).then_some(base);
        }
        optional(ui, "Neck", &mut export.neck, 0.8);
    });
    row(ui, "", "", |ui| {
        ui.checkbox(&mut export.one_piece, "One piece")
            .on_hover_text("Drops loose parts, and fills closed cavities")
    });
}

/// Holds what the game was last asked to measure.
#[derive(Default)]
pub struct PrintReport(Option<(Subject, String)>);

impl PrintReport {
    /// A remedy's button changes `export`, which the order was made from.
    pub fn show(&mut self, ui: &mut Ui, app: &mut Shown, order: ExportOrder, export: &mut Export) {
        let asked = Some((app.world.subject, format!("{order:?}")));
        let is_new = std::mem::replace(&mut self.0, asked.clone()) != asked;
        match app.game.files.print.as_ref().filter(|_| !is_new) {
            None => remark(ui, "Measuring the print…"),
            Some(Err(reason)) => {
                ui.label(RichText::new(format!("No print: {reason}.")).size(11.5).color(RED));
            }
            Some(Ok(solid)) => {
                ui.label(RichText::new(solid.to_string()).size(11.5));
                for warning in solid.warnings(&order.export) {
                    ui.horizontal(|ui| {
                        if ui.small_button(warning.remedy.label()).clicked() {
                            warning.remedy.apply(export);
                        }
                        ui.label(RichText::new(warning.text).size(11.5).color(AMBER));
                    });
                }
            }
        }
        if is_new {
            app.send(FileAction::Measure(Box::new(order)));
        }
    }
}
