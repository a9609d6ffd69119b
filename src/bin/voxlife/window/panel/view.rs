//! The camera, and what is drawn around the grid.

use bevy::math::Vec3;
use bevy_egui::egui::{Slider, Ui};
use voxlife::life::Palette;

use super::{
    Panel,
    widgets::{choice, row},
};
use crate::window::intent::Intent;

impl Panel<'_> {
    pub(super) fn camera(&mut self, ui: &mut Ui) {
        row(ui, "Camera", "Drag to orbit, right-drag to pan, scroll to zoom; P switches", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut orthographic = self.is_orthographic;
            if choice(ui, &mut orthographic, &[(false, "Perspective"), (true, "Orthographic")]) {
                self.send(Intent::SwitchProjection);
            }
            ui.add_space(4.0);
            self.button(ui, "Frame", "Bring the whole grid into view (F)", Intent::Frame);
        });
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        row(ui, "Turn", "Turns the grid 45° (arrows)", |ui| {
            for (label, axis) in
                [("Left", Vec3::NEG_Y), ("Right", Vec3::Y), ("Up", Vec3::NEG_X), ("Down", Vec3::X)]
            {
                self.button(ui, label, "Arrow keys", Intent::Turn(axis));
            }
        });
        row(ui, "", "", |ui| {
            self.button(ui, "Face the camera", "The . key", Intent::FaceCamera);
            self.button(
                ui,
                "Screenshot",
                "Saves a PNG in the working folder (F12)",
                Intent::Screenshot,
            );
        });
        let settings = &mut *self.settings;
        row(ui, "Show", "What is drawn around the grid", |ui| {
            ui.checkbox(&mut settings.hud, "HUD").on_hover_text("X");
            ui.checkbox(&mut settings.key_list, "Keys").on_hover_text("H");
            ui.checkbox(&mut settings.terrain, "Terrain");
        });
        row(ui, "HUD size", "The HUD grows in whole pixels, as far as it fits", |ui| {
            ui.add(Slider::new(&mut settings.hud_scale, 0.5..=3.0).step_by(0.25).suffix("×"));
        });
        row(ui, "Palette", "The colours of health", |ui| {
            choice(
                ui,
                &mut settings.palette,
                &[(Palette::Classic, "Classic"), (Palette::ColourBlind, "Colour-blind")],
            );
        });
    }
}
