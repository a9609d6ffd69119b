//! Running, stepping and the timeline.

use std::time::Duration;

use bevy_egui::egui::{self, Button, Sense, Shape, Slider, Stroke, Ui, pos2, vec2};

use super::{
    Panel,
    widgets::{AMBER, BLUE},
};
use crate::{
    game::{Action, INTERVALS},
    window::intent::Intent,
};

impl Panel<'_> {
    /// The buttons that stay in sight however the panel is scrolled.
    pub(super) fn transport(&mut self, ui: &mut Ui) {
        let game = self.game;
        ui.horizontal(|ui| {
            let run = Button::new(if game.running { "Pause" } else { "Resume" })
                .fill(ui.visuals().selection.bg_fill);
            if ui.add_sized([72.0, 20.0], run).on_hover_text("Space").clicked() {
                self.send(Action::TogglePause);
            }
            self.button(ui, "Back", "One generation back (B)", Action::Back);
            self.button(ui, "Step", "One generation on (N)", Action::Step);
            self.button(
                ui,
                "Reset",
                "A new random start, or the pattern's own start (R)",
                Action::Reset,
            );
            self.button(ui, "Explode", "Blow the scene up; it comes back (E)", Intent::Explode);
        });
    }

    pub(super) fn running(&mut self, ui: &mut Ui) {
        let game = self.game;
        ui.horizontal(|ui| {
            let mut auto = game.running;
            if ui
                .add_sized([60.0, 18.0], egui::Checkbox::new(&mut auto, "Auto"))
                .on_hover_text("Step on a timer")
                .changed()
            {
                self.send(Action::SetRunning(auto));
            }
            let slowest = INTERVALS.len() - 1;
            let mut notch = slowest
                - INTERVALS
                    .iter()
                    .position(|&ms| ms >= game.interval.as_millis() as u64)
                    .unwrap_or(slowest);
            if ui
                .add(Slider::new(&mut notch, 0..=slowest).show_value(false))
                .on_hover_text("The interval between generations (+ and -)")
                .changed()
            {
                self.send(Action::SetInterval(Duration::from_millis(INTERVALS[slowest - notch])));
            }
            ui.label(game.pace());
        });
        self.chart(ui);
        self.scrubber(ui);
        ui.horizontal(|ui| {
            let hint = "Pause when the world dies out, stands still, cycles or flies";
            self.switch(
                ui,
                "Pause at verdict",
                hint,
                game.pause_at_verdict,
                Action::PauseAtVerdict,
            );
            let short = game.verdict.map(|verdict| match verdict.period() {
                Some(period @ 2..) => format!("{}, period {period}", verdict.kind()),
                _ => verdict.kind().into(),
            });
            match short.zip(game.verdict_text()) {
                Some((short, whole)) => {
                    _ = ui
                        .add(egui::Label::new(egui::RichText::new(short).color(AMBER)).truncate())
                        .on_hover_text(whole)
                }
                None => _ = ui.weak("none yet"),
            }
        });
    }

    fn chart(&mut self, ui: &mut Ui) {
        let (timeline, now) = (&self.game.timeline, self.state.draft.generation);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width() - 4.0, 50.0), Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
        // The inset matches the slider's handle below.
        let mut plot = rect.shrink2(vec2(7.0, 3.0));
        plot.min.y += 16.0;
        let (first, span) = (timeline.first(), (timeline.head() - timeline.first()).max(1));
        let x = |generation: u64| {
            plot.left() + plot.width() * generation.saturating_sub(first) as f32 / span as f32
        };
        let highest = timeline
            .populations()
            .iter()
            .map(|&(_, population)| population)
            .max()
            .unwrap_or(0)
            .max(1);
        let samples = timeline.populations().iter().step_by(timeline.populations().len() / 300 + 1);
        let points = samples.map(|&(generation, count)| {
            pos2(x(generation), plot.bottom() - plot.height() * count as f32 / highest as f32)
        });
        for edit in timeline.edits().skip(1) {
            painter.vline(x(edit), plot.y_range(), Stroke::new(1.0, AMBER.gamma_multiply(0.6)));
        }
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, BLUE)));
        painter.vline(x(now), plot.y_range(), Stroke::new(1.0, egui::Color32::WHITE));
        let caption = format!(
            "Generation {}    Population {}",
            self.game.universe.generation(),
            self.game.population
        );
        let mut corner =
            ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink2(vec2(7.0, 2.0))));
        corner.add(egui::Label::new(caption).truncate());
    }

    fn scrubber(&mut self, ui: &mut Ui) {
        let timeline = &self.game.timeline;
        ui.scope(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 4.0;
            let mut generation =
                self.state.draft.generation.clamp(timeline.first(), timeline.head());
            let slider = Slider::new(
                &mut generation,
                timeline.first()..=timeline.head().max(timeline.first().saturating_add(1)),
            )
            .show_value(false)
            .smart_aim(false);
            if ui.add(slider).on_hover_text("Timeline: drag to any earlier generation").changed() {
                self.state.draft.generation = generation;
                self.send(Action::Seek(generation));
            }
        });
    }
}
