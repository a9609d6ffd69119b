//! The world's size and its start.

use bevy_egui::egui::{self, DragValue, RichText, Slider, SliderClamping, Ui};
use voxlife::{
    formats::At,
    life::{Region, Size, Soup},
};

use super::{
    Panel,
    widgets::{heading, row},
};
use crate::game::{Action, Notice, Source};

impl Panel<'_> {
    pub(super) fn world(&mut self, ui: &mut Ui) {
        let origin = self.game.source.input().map(|input| input.name());
        let drawn = matches!(self.game.source, Source::Drawn);
        let origin =
            origin.unwrap_or_else(|| if drawn { "drawn by hand" } else { "a random start" }.into());
        heading(ui, "World", &origin.chars().take(44).collect::<String>());
        let size = self.state.draft.size;
        let mut sides = size.sides().map(u64::from);
        let hints = [
            ("Width", "Cells along x"),
            ("Height", "Cells along y"),
            ("Depth", "Cells along z; a depth of 1 is 2D"),
        ];
        for (axis, (name, hint)) in hints.into_iter().enumerate() {
            let longest = if size.is_flat() && axis < 2 { 4096 } else { 512 };
            let slider = Slider::new(&mut sides[axis], 1..=longest)
                .logarithmic(true)
                .clamping(SliderClamping::Never);
            row(ui, name, hint, |ui| ui.add(slider.smart_aim(false).update_while_editing(false)));
        }
        match Size::new(sides.map(|side| side.max(1))) {
            Ok(same) if same == size => {}
            Ok(other) => {
                self.state.draft.size = other;
                self.send(Action::Resize(other));
            }
            Err(error) => self.send(Notice::error(error.to_string())),
        }
        match self.state.draft.soup {
            Some(soup) => self.soup(ui, soup),
            None => self.pattern(ui),
        }
    }

    fn soup(&mut self, ui: &mut Ui, before: Soup) {
        let mut soup = before;
        row(ui, "Spawn", "The share of cells that start alive", |ui| {
            ui.add(
                Slider::new(&mut soup.percent, 0.0..=100.0)
                    .suffix("%")
                    .clamping(SliderClamping::Edits)
                    .smart_aim(true)
                    .update_while_editing(false),
            );
        });
        row(ui, "Seed", "One seed always gives the same start", |ui| {
            // A drag value goes through f64, which would round a long seed that nobody touched.
            let mut seed = soup.seed;
            if ui.add(DragValue::new(&mut seed).update_while_editing(false)).changed() {
                soup.seed = seed;
            }
            let mut width = soup.clumping.unwrap_or(0.0);
            ui.label("Clumping").on_hover_text(
                "Gathers the start into clumps about this many cells wide; 0 is an even scatter",
            );
            if ui
                .add(
                    DragValue::new(&mut width)
                        .range(0.0..=200.0)
                        .clamp_existing_to_range(false)
                        .speed(0.2)
                        .max_decimals(0),
                )
                .changed()
            {
                soup.clumping = (width > 0.0).then_some(width);
            }
        });
        if let Region::Centre(side) = soup.region {
            row(ui, "", "", |ui| {
                ui.weak(format!("only in the middle {side}³"));
                if ui.small_button("Fill the world").clicked() {
                    soup.region = Region::Whole;
                }
            });
        }
        if soup != before {
            self.state.draft.soup = Some(soup);
            self.send(Action::SetSoup(soup));
        }
    }

    fn pattern(&mut self, ui: &mut Ui) {
        if let Source::Loaded { corner, .. } = self.game.source {
            row(
                ui,
                "Position",
                "Where the pattern starts; changing it restarts the pattern",
                |ui| {
                    let (mut at, axes) =
                        (corner, if self.state.draft.size.is_flat() { 2 } else { 3 });
                    for (value, name) in at.iter_mut().zip(["x ", "y ", "z "]).take(axes) {
                        ui.add(
                            DragValue::new(value)
                                .prefix(name)
                                .speed(0.2)
                                .update_while_editing(false),
                        );
                    }
                    if at != corner {
                        self.send(Action::Place(At::Corner(at[0], at[1], Some(at[2]))));
                    }
                    self.button(
                        ui,
                        "Centre",
                        "Restart the pattern in the middle",
                        Action::Place(At::Centre),
                    );
                },
            );
        }
        row(ui, "Spawn", "The share of cells that start alive, in a random start", |ui| {
            self.button(
                ui,
                "Use a random start",
                "Replaces these cells; Undo brings them back",
                Action::RandomStart,
            );
        });
        if matches!(self.game.source, Source::Drawn) {
            row(ui, "", "", |ui| ui.weak("Reset returns to your first drawing."));
        }
        let comments = self.game.source.comments();
        if !comments.is_empty() {
            let shown: Vec<String> =
                comments.iter().take(500).map(|line| line.chars().take(2000).collect()).collect();
            egui::ScrollArea::vertical()
                .id_salt("comments")
                .max_height(56.0)
                .min_scrolled_height(0.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    ui.label(RichText::new(shown.join("\n")).size(11.5));
                });
        }
    }
}
