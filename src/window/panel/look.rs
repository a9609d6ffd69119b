//! Colours, the camera, and what is drawn around the grid.

use bevy::math::Vec3;
use bevy_egui::egui::{DragValue, Rect, RichText, Sense, Slider, Ui, vec2};
use voxlife::life::Health;

use super::{
    tools,
    view::Shown,
    widgets::{choice, colour, heading, row},
};
use crate::window::prelude::*;

pub fn camera(ui: &mut Ui, app: &mut Shown) {
    ui.separator();
    row(ui, "Camera", "Drag and scroll to move it; P switches", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut orthographic = app.settings.orthographic[Mode::of(app.game) as usize];
        if choice(ui, &mut orthographic, &[(false, "Perspective"), (true, "Orthographic")]) {
            app.send(Intent::SwitchProjection);
        }
        ui.add_space(4.0);
        app.button(ui, "Frame", "The live cells, and then the whole grid (F)", Intent::Frame);
    });
}

/// A strip of colours from 0 to 1.
fn swatch(ui: &mut Ui, width: f32, colour_at: impl Fn(f32) -> [u8; 3]) {
    let (strip, _) = ui.allocate_exact_size(vec2(width, 10.0), Sense::hover());
    for x in 0..width as u32 {
        let column =
            Rect::from_min_size(strip.min + vec2(x as f32, 0.0), vec2(1.5, strip.height()));
        ui.painter().rect_filled(column, 0.0, colour(colour_at(x as f32 / width)));
    }
}

pub fn legend(ui: &mut Ui, app: &mut Shown) {
    let rule = app.world.now.rule();
    let settings = &*app.settings;
    let say = |ui: &mut Ui, text: &str| _ = ui.label(RichText::new(text).size(12.0));
    row(ui, "Colours", "What a cube's colour means; the Look tab has others", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some([low, high]) = settings.look.colouring.ends() {
            say(ui, low);
            swatch(ui, 90.0, |along| settings.look.map().at(along));
            return say(ui, high);
        }
        for (health, name) in [
            (Health::Lonely, "too few"),
            (Health::Surviving, "survives"),
            (Health::Crowded, "too many"),
        ] {
            swatch(ui, 10.0, |_| settings.look.palette().of_health(health));
            say(ui, name);
            ui.add_space(4.0);
        }
    });
    // The row is there even when empty, so that nothing below it moves.
    row(ui, "", "", |ui| {
        if rule.states() > 2 {
            let state = |along: f32| (2.0 + along * f32::from(rule.states() - 2)) as u8;
            swatch(ui, 40.0, |along| settings.look.of_dying(rule, state(along)));
            say(ui, "dying, and cooling");
        }
    });
}

pub fn colouring(ui: &mut Ui, app: &mut Shown) {
    let settings = &mut *app.settings;
    row(ui, "Colour by", "Age is the generations in a row that a cell has lived", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        choice(ui, &mut settings.look.colouring, &Colouring::ALL);
    });
    let look = &mut settings.look;
    let is_by_health = look.colouring == Colouring::Health;
    if is_by_health {
        row(ui, "Palette", "The colours of health", |ui| {
            choice(ui, &mut look.colour_blind, &[(false, "classic"), (true, "colour-blind")])
        });
    }
    if !is_by_health || app.world.now.rule().states() > 2 {
        colour_map(ui, look, is_by_health);
    }
}

fn colour_map(ui: &mut Ui, look: &mut Look, is_by_health: bool) {
    const MOST_STOPS: usize = 5;
    row(ui, if is_by_health { "Dying" } else { "Palette" }, "The colours to use", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        if is_by_health {
            ui.selectable_value(&mut look.colour_map, None, "pink");
        }
        let shown = look.colour_map.clone().or((!is_by_health).then(|| look.map().clone()));
        let stops = [0.0, 0.5, 1.0].map(|along| look.map().at(along));
        let own = shown.clone().filter(|map| matches!(map, ColourMap::Own(_)));
        let own = (own.unwrap_or(ColourMap::Own(stops.into())), "own");
        for (map, name) in ColourMap::NAMED.into_iter().chain([own]) {
            if ui.selectable_label(shown.as_ref() == Some(&map), name).clicked() {
                look.colour_map = Some(map);
            }
        }
    });
    if let Some(ColourMap::Own(stops)) = &mut look.colour_map {
        row(ui, "", "", |ui| {
            ui.spacing_mut().interact_size.x = (180.0 / stops.len() as f32 - 6.0).clamp(2.0, 30.0);
            for stop in stops.iter_mut() {
                ui.color_edit_button_srgb(stop);
            }
            if stops.len() < MOST_STOPS && ui.button("+").on_hover_text("One more colour").clicked()
            {
                stops.push([255; 3]);
            }
            if stops.len() > 2 && ui.button("−").on_hover_text("One colour less").clicked() {
                stops.pop();
            }
        });
    }
}

fn light(ui: &mut Ui, look: &mut Look) {
    row(ui, "Behind", "The background. Transparent is for PNG, and shows here as grey", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        choice(ui, &mut look.background, &Background::NAMED);
        let mut plain = look.background.colour();
        if ui.color_edit_button_srgb(&mut plain).on_hover_text("Any colour").changed() {
            look.background = Background::Plain(plain);
        }
    });
    row(ui, "Sun", "Drag its angles: round the grid, and above it", |ui| {
        let mut sun = look.sun.unwrap_or([-20.0, 53.0]);
        let mut follows = look.sun.is_none();
        ui.checkbox(&mut follows, "With the camera");
        for (angle, range) in sun.iter_mut().zip([-180.0..=180.0, 0.0..=90.0]) {
            let angle = DragValue::new(angle).range(range).clamp_existing_to_range(false);
            follows &= !ui.add(angle.max_decimals(0).suffix("°")).changed();
        }
        look.sun = (!follows).then_some(sun);
    });
}

pub fn scene(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Scene", "");
    let settings = &mut *app.settings;
    light(ui, &mut settings.look);
    for (name, hint) in
        [("Show", "What is drawn around the grid"), ("Motion", "What moves by itself")]
    {
        row(ui, name, hint, |ui| {
            for switch in &SWITCHES {
                if let Some([_, label, hint]) = switch.checkbox.filter(|[row, ..]| *row == name) {
                    ui.checkbox((switch.of)(&mut settings.look), label).on_hover_text(hint);
                }
            }
        });
    }
    row(ui, "HUD size", "The HUD grows in whole pixels, as far as it fits", |ui| {
        ui.add(Slider::new(&mut settings.hud_scale, 0.5..=3.0).step_by(0.25).suffix("×"));
    });
    row(ui, "Panel size", "Larger for a projector, up to half of the window", |ui| {
        ui.add(Slider::new(&mut settings.panel_scale, 0.75..=2.5).step_by(0.25).suffix("×"));
    });
    row(ui, "Turn", "Turns the grid 45° (arrows)", |ui| {
        for (label, axis) in
            [("Left", Vec3::NEG_Y), ("Right", Vec3::Y), ("Up", Vec3::NEG_X), ("Down", Vec3::X)]
        {
            app.button(ui, label, "Arrow keys", Intent::Turn(axis));
        }
    });
    row(ui, "", "", |ui| {
        app.button(ui, "Face the camera", "The . key", Intent::FaceCamera);
        app.button(ui, "Home", "Straightens the grid, and resets the camera (Home)", Intent::Home);
    });
}

pub fn inside(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Look inside", "point at a cell to learn its future");
    if app.world.now.is_flat() {
        let hint = "Pile up the generations, with time as height (T)";
        app.switch(ui, "Time stack", hint, app.world.stack.is_some(), WorldAction::ShowStack);
    } else {
        tools::cut(
            ui,
            app,
            "Cut",
            &[(Cut::Auto, "Auto"), (Cut::None, "None"), (Cut::Corner, "Corner")],
        );
    }
    let births = app.world.next.is_some();
    let hint = "As small white cubes";
    app.switch(ui, "Show cells about to be born", hint, births, WorldAction::ShowBirths);
}
