//! The camera, and what is drawn around the grid.

use bevy::math::Vec3;
use bevy_egui::egui::{Slider, Ui};
use voxlife::life::Palette;

use super::{
    tools,
    view::Shown,
    widgets::{choice, heading, remark, row},
};
use crate::{
    game::Action,
    window::{intent::Intent, settings::Mode},
};

pub fn camera(ui: &mut Ui, app: &mut Shown) {
    ui.separator();
    row(ui, "Camera", "Drag to orbit, right-drag to pan, scroll to zoom; P switches", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut orthographic = app.settings.orthographic[Mode::of(app.game) as usize];
        if choice(ui, &mut orthographic, &[(false, "Perspective"), (true, "Orthographic")]) {
            app.send(Intent::SwitchProjection);
        }
        ui.add_space(4.0);
        app.button(ui, "Frame", "Bring the whole grid into view (F)", Intent::Frame);
    });
}

pub fn turning(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "The grid", "turn it, and take its picture");
    row(ui, "Turn", "Turns the grid 45° (arrows)", |ui| {
        for (label, axis) in
            [("Left", Vec3::NEG_Y), ("Right", Vec3::Y), ("Up", Vec3::NEG_X), ("Down", Vec3::X)]
        {
            app.button(ui, label, "Arrow keys", Intent::Turn(axis));
        }
    });
    row(ui, "", "", |ui| {
        app.button(ui, "Face the camera", "The . key", Intent::FaceCamera);
        app.button(ui, "Screenshot", "Saves a PNG in the working folder (F12)", Intent::Screenshot);
    });
}

pub fn scene(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Scene", "these settings are remembered");
    let settings = &mut *app.settings;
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

pub fn inside(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Look inside", "");
    if app.game.universe.size().is_flat() {
        let hint = "Pile up the generations, with time as height (T)";
        app.switch(ui, "Time stack", hint, app.game.stack.is_some(), Action::ShowStack);
    } else {
        tools::cut(ui, app, "Cut", "None");
    }
    let label = "Show cells about to be born";
    let births = app.game.next.is_some();
    app.switch(ui, label, "As small pink cubes", births, Action::ShowBirths);
    remark(ui, "Point at a cell to see what happens to it next, and why.");
}
