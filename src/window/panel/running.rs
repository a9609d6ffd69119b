//! Running, stepping and the timeline.

use std::time::Duration;

use bevy_egui::egui::{self, Button, DragValue, Sense, Shape, Slider, Stroke, Ui, pos2, vec2};

use super::{
    bars::NotchBar,
    view::{PanelView, Pending, Shown},
    widgets::{AMBER, BLUE, heading},
};
use crate::window::prelude::*;

pub fn header(ui: &mut Ui, app: &mut Shown) {
    ui.horizontal(|ui| {
        ui.label(egui::RichText::new("voxlife").size(19.0).strong());
        let is_flat = app.world.now.is_flat();
        for (label, flat, hint) in
            [("3D", false, "A world of cubes (M)"), ("2D", true, "Conway's Game of Life (M)")]
        {
            if ui.selectable_label(is_flat == flat, label).on_hover_text(hint).clicked() {
                app.send(WorldAction::SetFlat(flat));
            }
        }
        ui.add_space(8.0);
        ui.add_enabled_ui(app.world.can_undo, |ui| {
            app.button(ui, "Undo", "Ctrl+Z", WorldAction::Undo)
        });
        ui.add_enabled_ui(app.world.can_redo, |ui| {
            app.button(ui, "Redo", "Ctrl+Shift+Z", WorldAction::Redo)
        });
    });
}

pub fn run_buttons(ui: &mut Ui, app: &mut Shown) {
    let game = app.game;
    ui.horizontal(|ui| {
        let run = Button::new(if game.world.pace.running { "Pause" } else { "Resume" })
            .fill(ui.visuals().selection.bg_fill);
        if ui.add_sized([72.0, 20.0], run).on_hover_text("Space").clicked() {
            app.send(WorldAction::SetRunning(!game.world.pace.running));
        }
        app.button(ui, "Back", "One generation back (B)", WorldAction::Back);
        app.button(ui, "Step", "One generation on (N)", WorldAction::Step);
        let hint = "A new random start, or the pattern's own start (R)";
        app.button(ui, "Reset", hint, WorldAction::Reset);
        app.button(ui, "Explode", "Blow the scene up; it comes back (E)", Intent::Explode);
    });
}

pub fn speed(ui: &mut Ui, app: &mut Shown) {
    let pace = app.world.pace;
    let slowest = INTERVALS.len() - 1;
    // Past top speed come an endless world's jumps.
    let jumps: &[u32] =
        if app.world.now.is_endless() { &[FIRST_JUMP, 12, 16, 20, 30, 40] } else { &[] };
    let by_interval = slowest
        - INTERVALS
            .iter()
            .position(|&ms| ms >= pace.interval.as_millis() as u64)
            .unwrap_or(slowest);
    let notch = by_interval + jumps.iter().filter(|&&jump| jump <= pace.jump).count();
    let pace_at = |notch: usize| Pace {
        interval: Duration::from_millis(INTERVALS[slowest.saturating_sub(notch)]),
        jump: notch.checked_sub(INTERVALS.len()).map_or(0, |jump| jumps[jump]),
        ..pace
    };
    let bar = NotchBar {
        name: "Speed",
        hint: "The time between generations (+ and -)",
        value: pace.to_string(),
        notches: INTERVALS.len() + jumps.len(),
        notch,
    };
    match bar
        .show(ui, |notch| pace_at(notch).to_string())
        .map(pace_at)
        .filter(|&pressed| pressed != pace)
    {
        Some(Pace { jump: 0, interval, .. }) => app.send(WorldAction::SetInterval(interval)),
        Some(Pace { jump, .. }) => app.send(WorldAction::SetJump(jump)),
        None => {}
    }
}

/// A generation as people type it, such as `1,000,000`, `1e18` or `2^40`.
fn typed_generation(text: &str) -> Option<u64> {
    let text = text.replace([',', ' ', '_'], "").to_lowercase();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    match (text.split_once('e'), text.split_once('^')) {
        (Some((digits, exponent)), _) => {
            digits.parse::<u64>().ok()?.checked_mul(power(10, exponent)?)
        }
        (_, Some((base, exponent))) => power(base.parse().ok()?, exponent),
        _ => text.parse().ok(),
    }
}

pub fn verdict(ui: &mut Ui, app: &mut Shown) {
    let game = app.game;
    heading(ui, "Verdict", "what becomes of this world as a whole");
    ui.horizontal(|ui| {
        let hint = "Pause when the world dies out, stands still, cycles or flies";
        app.switch(
            ui,
            "Pause at verdict",
            hint,
            game.world.pace.pause_at_verdict,
            WorldAction::PauseAtVerdict,
        );
        let short = game.world.verdict.map(|verdict| match verdict.period() {
            Some(period @ 2..) => format!("{}, period {period}", verdict.kind()),
            _ => verdict.kind().into(),
        });
        match short.zip(game.world.verdict_text()) {
            Some((short, whole)) => {
                ui.add(egui::Label::new(egui::RichText::new(short).color(AMBER)).truncate())
                    .on_hover_text(whole);
            }
            None => {
                ui.weak("none yet");
            }
        }
    });
}

fn chart(ui: &mut Ui, app: &mut Shown, now: u64) {
    let timeline = &app.world.timeline;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width() - 4.0, 50.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    // The inset matches the slider's handle below.
    let mut plot = rect.shrink2(vec2(7.0, 3.0));
    plot.min.y += 16.0;
    let first = timeline.first();
    let span = (timeline.head() - first).max(1);
    let x = |generation: u64| {
        plot.left() + plot.width() * generation.saturating_sub(first) as f32 / span as f32
    };
    let highest =
        timeline.populations().iter().map(|&(_, population)| population).max().unwrap_or(0).max(1);
    let samples = timeline.populations().iter().step_by(timeline.populations().len() / 300 + 1);
    let points = samples.map(|&(generation, count)| {
        pos2(x(generation), plot.bottom() - plot.height() * count as f32 / highest as f32)
    });
    for edit in timeline.edits().skip(1) {
        painter.vline(x(edit), plot.y_range(), Stroke::new(1.0, AMBER.gamma_multiply(0.6)));
    }
    painter.add(Shape::line(points.collect(), Stroke::new(1.5, BLUE)));
    painter.vline(x(now), plot.y_range(), Stroke::new(1.0, egui::Color32::WHITE));
    let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink2(vec2(7.0, 2.0))));
    corner.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 15.0;
        ui.spacing_mut().button_padding.y = 0.0;
        ui.label("Generation");
        // A drag value goes through f64, so the exact number is taken from the text.
        let (now, typed) = (app.world.now.generation(), std::cell::Cell::new(None));
        let mut generation = now;
        let field = DragValue::new(&mut generation)
            .speed(0.0)
            .update_while_editing(false)
            .custom_formatter(|_, _| now.to_string());
        let field = field.custom_parser(|text| {
            typed.set(typed_generation(text));
            typed.get().map(|generation| generation as f64)
        });
        let field = ui
            .add(field)
            .on_hover_text("Click, and type a generation to go to it, such as 5000 or 1e12");
        if let Some(generation) =
            typed.get().filter(|&typed| typed != now && (field.changed() || field.lost_focus()))
        {
            app.send(WorldAction::GoTo(generation));
        }
        ui.add(egui::Label::new(format!("Population {}", app.world.whole_population)).truncate());
    });
}

/// The population chart, and the slider that goes to any generation of it.
#[derive(Default)]
pub struct TimelineSlider(Pending<u64>);

impl PanelView for TimelineSlider {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let game = app.game;
        let first = game.world.timeline.first();
        let head = game.world.timeline.head();
        let in_game = game.world.seeking.unwrap_or(game.world.now.generation());
        let mut generation = self.0.get(in_game, app).clamp(first, head);
        chart(ui, app, generation);
        ui.scope(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 4.0;
            let slider = Slider::new(&mut generation, first..=head.max(first.saturating_add(1)));
            let slider = ui.add(slider.show_value(false).smart_aim(false));
            if slider.on_hover_text("Timeline: drag to any earlier generation").changed() {
                self.0.set(generation, app, WorldAction::Seek);
            }
        });
    }
}
