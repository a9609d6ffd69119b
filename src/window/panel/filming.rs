//! Stills, recording, and films of the timeline.

use std::time::Duration;

use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::{
    view::{PanelView, Shown},
    widgets::{choice, heading, remark, row},
};
use crate::window::prelude::*;

const SIZES: [([u32; 2], &str); 6] = [
    ([640, 360], "640×360"),
    ([1280, 720], "1280×720"),
    ([1920, 1080], "1920×1080"),
    ([3840, 2160], "3840×2160"),
    ([1080, 1080], "1080×1080"),
    ([1080, 1920], "1080×1920"),
];
const FORMATS: [(FilmFormat, &str); 3] =
    [(FilmFormat::Mp4, "MP4"), (FilmFormat::Gif, "GIF"), (FilmFormat::Png, "Numbered PNGs")];

pub fn clip(ui: &mut Ui, app: &mut Shown) {
    row(ui, "Film", "The Look tab has stills, recording and longer films", |ui| {
        let hint = "Six seconds of this view, as an MP4 or a GIF";
        app.button(ui, "Save a clip", hint, Intent::Clip);
    });
}

pub struct FilmForm {
    generations: [u64; 2],
    turns: bool,
    explodes: bool,
}

impl Default for FilmForm {
    fn default() -> Self {
        Self { generations: [0, 99], turns: false, explodes: false }
    }
}

impl PanelView for FilmForm {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "Pictures and films", "of this view");
        let game = app.game;
        let settings = &mut *app.settings;
        row(ui, "Size", "In pixels", |ui| {
            let [width, height] = settings.picture_size;
            ComboBox::from_id_salt("picture size")
                .selected_text(format!("{width}×{height}"))
                .show_ui(ui, |ui| choice(ui, &mut settings.picture_size, &SIZES));
            ui.checkbox(&mut settings.hud_in_pictures, "With the HUD");
        });
        row(ui, "Films as", "MP4 needs the program ffmpeg", |ui| {
            choice(ui, &mut settings.film_format, &FORMATS)
        });
        row(ui, "", "", |ui| {
            app.button(ui, "Save a still", "A PNG of this view (F12)", Intent::Still);
            let label = if app.is_recording { "Stop recording" } else { "Record" };
            let hint = "Records what you do, and then draws it as a film (F9)";
            app.button(ui, label, hint, Intent::Record);
        });
        let first = game.world.timeline.first();
        row(ui, "From", "The generations to film; later ones are computed", |ui| {
            let [from, to] = &mut self.generations;
            ui.add(DragValue::new(from).range(first..=game.world.timeline.head()));
            ui.label("to");
            ui.add(DragValue::new(to).range(*from..=from.saturating_add(1_000_000)));
            if ui.button("So far").on_hover_text("From the start to the present").clicked() {
                self.generations = [first, game.world.now.generation()];
            }
        });
        row(ui, "", "", |ui| {
            ui.checkbox(&mut self.turns, "One turn")
                .on_hover_text("The camera circles the grid once");
            ui.checkbox(&mut self.explodes, "Explode at the end");
        });
        let [from, to] = self.generations;
        let interval = game.world.pace.interval;
        let plan = FilmPlan {
            first: from,
            steps: to.saturating_sub(from),
            interval: interval.clamp(Duration::from_millis(5), Duration::from_secs(60)),
            fps: Some(if app.settings.film_format == FilmFormat::Gif { 20 } else { 30 }),
            turns: self.turns.into(),
            explodes: self.explodes,
        };
        row(ui, "", "", |ui| {
            app.button(ui, "Make the film", "At the speed of the Play tab", Intent::Film(plan));
            let hint = "The same as a command of voxlife render";
            app.button(ui, "Copy flags", hint, Intent::CopyFlags(plan));
            remark(ui, &format!("{:.0} s", plan.frames() as f32 * plan.frame_time().as_secs_f32()));
        });
    }
}
