//! The world's size and its start.

use bevy_egui::egui::{self, ComboBox, DragValue, RichText, Slider, SliderClamping, Ui};
use voxlife::{
    formats::At,
    life::{Edges, Region, Size, Soup, Symmetries},
};

use super::{
    bars::spawn_bar,
    outlook::marks,
    view::{Pending, Shown, View},
    widgets::{choice, heading, remark, row},
};
use crate::game::{Action, Source};

pub fn spawn(ui: &mut Ui, app: &mut Shown) {
    let marks = marks(app, |forecast| &forecast.spawn);
    app.edit_soup(|soup| spawn_bar(ui, &mut soup.percent, marks));
    if app.game.source.soup().is_none() {
        row(ui, "Spawn", "The share of cells that start alive, in a random start", |ui| {
            let hint = "Replaces these cells; Undo brings them back";
            app.button(ui, "Use a random start", hint, Action::RandomStart);
        });
    }
}

#[derive(Default)]
pub struct SizeAndStart {
    size: Pending<Size>,
}

impl View for SizeAndStart {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "World", app.game.source.title());
        self.size(ui, app);
        let size = app.game.universe.size();
        app.edit_soup(|soup| start(ui, soup, size));
        pattern(ui, app);
    }
}

impl SizeAndStart {
    fn size(&mut self, ui: &mut Ui, app: &mut Shown) {
        let size = self.size.get(app.game.universe.size(), app);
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
            Ok(other) => self.size.set(other, app, Action::Resize),
            Err(error) => app.send(Action::Complain(error.to_string())),
        }
        let mut edges = app.game.universe.edges();
        let hint = "Beyond dead edges nothing lives; wrapped edges join the opposite side";
        let options = [(Edges::Dead, "Dead"), (Edges::Wrap, "Wrap")];
        if row(ui, "Edges", hint, |ui| choice(ui, &mut edges, &options)) {
            app.send(Action::SetEdges(edges));
        }
    }
}

fn start(ui: &mut Ui, soup: &mut Soup, size: Size) {
    row(ui, "Region", "Sows only a cube of this side in the middle", |ui| {
        let longest = size.sides().into_iter().fold(1, u32::max);
        let mut side =
            if let Region::Centre(side) = soup.region { side.min(longest) } else { longest };
        let field =
            DragValue::new(&mut side).range(1..=longest).speed(0.2).update_while_editing(false);
        let spelled =
            |side: f64, _| if side >= longest.into() { "whole".into() } else { side.to_string() };
        if ui.add(field.custom_formatter(spelled)).changed() {
            soup.region = if side < longest { Region::Centre(side) } else { Region::Whole };
        }
        ui.label("Symmetry")
            .on_hover_text("A symmetric start turns many noisy rules into ornaments");
        let groups: Vec<_> = Symmetries::ALL.iter().map(|&group| (group, group.name())).collect();
        ComboBox::from_id_salt("symmetry")
            .selected_text(soup.symmetry.name())
            .width(80.0)
            .show_ui(ui, |ui| choice(ui, &mut soup.symmetry, &groups));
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
        let field = DragValue::new(&mut width).range(0.0..=200.0).clamp_existing_to_range(false);
        if ui.add(field.speed(0.2).max_decimals(0)).changed() {
            soup.clumping = (width > 0.0).then_some(width);
        }
    });
}

#[derive(Default)]
pub struct PatternPosition(Pending<[i64; 3]>);

impl View for PatternPosition {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let Some(loaded) = app.game.source.loaded() else { return };
        heading(ui, "Pattern", &loaded.name);
        row(ui, "Position", "Moves the pattern with your edits, and restarts it", |ui| {
            let corner = self.0.get(loaded.corner, app);
            let mut at = corner;
            let axes = if app.game.universe.size().is_flat() { 2 } else { 3 };
            for (value, name) in at.iter_mut().zip(["x ", "y ", "z "]).take(axes) {
                ui.add(DragValue::new(value).prefix(name).speed(0.2).update_while_editing(false));
            }
            if at != corner {
                self.0.set(at, app, |[x, y, z]| Action::Place(At::Corner(x, y, Some(z))));
            }
            app.button(
                ui,
                "Centre",
                "Restart the pattern in the middle",
                Action::Place(At::Centre),
            );
        });
    }
}

fn pattern(ui: &mut Ui, app: &mut Shown) {
    if matches!(app.game.source, Source::Drawn) {
        remark(ui, "Reset returns to your first drawing.");
    } else if let Some(soup) = app.game.source.loaded().and_then(|loaded| loaded.soup) {
        remark(
            ui,
            &format!("Reset replays its start: spawn {}%, seed {}.", soup.percent, soup.seed),
        );
    }
    let comments = app.game.source.comments();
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
